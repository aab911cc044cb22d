import json
import pickle

import jsonschema
import numpy as np
import pandas as pd
import pytest
import wieven as wv
from scipy import stats
from wieven import intervals


@pytest.fixture(scope="module")
def result():
    return wv.simulate("trail", 120, seed=2)


def test_a_result_survives_its_file_and_replays(result, tmp_path):
    result.save(tmp_path / "runs.parquet")
    loaded = wv.load_result(tmp_path / "runs.parquet")
    pd.testing.assert_frame_equal(loaded.runs, result.runs)
    pd.testing.assert_frame_equal(loaded.tension_bands("time"), result.tension_bands("time"))
    assert loaded.replay(17).runs.equals(result.runs.iloc[[17]].reset_index(drop=True))


def test_a_row_agrees_with_its_replay(result):
    replay, row = result.replay(3), result.runs.iloc[3]
    events, states = replay.events.kind.value_counts(), replay.states
    assert wv.generate("trail", row.level_seed).route == replay.level.route
    assert (events.shot, events.hit, events.sighting, events.wrong_turn) == (
        row.shots,
        row.hits,
        row.sightings,
        row.wrong_turns,
    )
    assert (len(states) - 1, states.tension.max(), states.x.iloc[-1]) == (
        row.ticks,
        row.tension_peak,
        row.x,
    )
    assert states.tension.mean() == pytest.approx(row.tension_mean, abs=0.002)
    assert (states["map"] > 0).sum() / 30 == pytest.approx(row.map_time, abs=1)


def test_bands_are_the_quantiles_of_the_replays(result):
    row = result.tension_bands("time").iloc[29]
    at_that_time = [
        states.tension[round(row.time * 30)]
        for states in (result.replay(i).states for i in range(120))
        if states.time.max() >= row.time
    ]
    assert row.runs == len(at_that_time)
    assert row["mean"] == pytest.approx(np.mean(at_that_time), abs=1e-6)
    assert [row["mean"], row.q50, row.q90] == pytest.approx(
        [np.mean(at_that_time), *np.quantile(at_that_time, [0.5, 0.9], method="inverted_cdf")],
        abs=0.006,
    )


def test_survival_hazard_and_causes_add_up(result):
    escaped = 1 - result.failure_rate.estimate
    assert (
        result.survival().survival.iloc[-1]
        == result.survival("time").survival.iloc[-1]
        == pytest.approx(escaped)
    )
    assert (1 - result.hazard().hazard).prod() == pytest.approx(escaped)
    assert result.causes().estimate.sum() == pytest.approx(1)


def test_a_fixed_level_is_played_with_different_luck(tmp_path):
    level = wv.generate("tower", 5)
    held = wv.simulate(level=level, runs=60)
    assert set(held.runs.level_seed) == {5} and held.runs.ticks.nunique() > 40
    assert held.hazard().failed.sum() == (held.runs.outcome != "escaped").sum()
    entered = np.bincount(
        np.concatenate([held.replay(run).states.section.unique() for run in range(60)])
    )
    assert list(held.hazard().reached) == list(entered[entered > 0])
    held.save(tmp_path / "held.parquet")
    assert wv.load_result(tmp_path / "held.parquet").replay(9).hash == held.replay(9).hash


def test_a_run_that_would_now_play_differently_is_refused(result):
    changed = pickle.loads(pickle.dumps(result))
    changed.runs.loc[4, "walked"] += 1
    with pytest.raises(wv.ScenarioError, match="plays out differently"):
        changed.replay(4)


def test_intervals_agree_with_scipy():
    values = np.random.default_rng(0).normal(size=25)
    assert intervals.rate(values > 1)[1:] == pytest.approx(
        tuple(stats.binomtest(int((values > 1).sum()), 25).proportion_ci(method="wilson"))
    )
    assert intervals.mean(values)[1:] == pytest.approx(
        tuple(stats.ttest_1samp(values, 0).confidence_interval())
    )


def test_a_clustered_interval_covers_where_a_plain_one_does_not():
    random, clusters = np.random.default_rng(1), np.repeat(np.arange(30), 50)
    draws = [random.random(1500) < random.uniform(0.1, 0.9, 30)[clusters] for _ in range(400)]

    def coverage(groups):
        return np.mean(
            [
                low <= 0.5 <= high
                for _, low, high in (intervals.rate(draw, groups) for draw in draws)
            ]
        )

    assert 0.92 < coverage(clusters) < 0.99
    assert coverage(None) < 0.6


def test_precision_stops_when_the_interval_is_tight_enough():
    result = wv.simulate("trail", precision=0.04, agent="expert")
    assert (result.failure_rate.high - result.failure_rate.low) / 2 <= 0.04
    assert len(result.runs) < 600
    assert result.runs.equals(wv.simulate("trail", len(result.runs), "expert").runs)


def test_suspense_starts_at_the_levels_rate_and_ends_certain():
    level = wv.generate("crypt", 1)
    held = wv.simulate(level=level, runs=600)
    replay = held.replay(0)
    table = replay.suspense(every=30, futures=150)
    assert table.escape[0] == pytest.approx(1 - held.failure_rate.estimate, abs=0.1)
    assert (table.escape.iloc[-1], table.suspense.iloc[-1]) == (replay.outcome == "escaped", 0)
    assert table.equals(replay.suspense(every=30, futures=150, threads=1))


@pytest.mark.parametrize("preset", ["trail", "tower"])
def test_a_saved_level_meets_the_published_schema(root, preset):
    schema = json.loads((root / "docs/level.schema.json").read_text())
    assert schema == wv.level_schema()
    level = json.loads(wv.generate(preset, 1).to_json())
    jsonschema.validate(level, schema)
    del level["spots"][0]["at"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(level, schema)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda level: level.update(version=99), "version 99"),
        (lambda level: level.update(format="wieven-replay"), "not a wieven-level"),
        (lambda level: level["strips"][3].update(to=10**6), r"strips\[3\]"),
        (lambda level: level["spots"][2].update(at=[1, "2"]), r"spots\[2\].at must be a number"),
        (lambda level: level.pop("exit"), "exit is missing"),
    ],
)
def test_a_damaged_level_is_refused_with_the_place(tmp_path, spoil, words):
    level = json.loads(wv.generate("trail", 1).to_json())
    spoil(level)
    (tmp_path / "level.json").write_text(json.dumps(level))
    with pytest.raises(wv.ScenarioError, match=f"level.json: .*{words}"):
        wv.load_level(tmp_path / "level.json")


def test_files_of_the_first_format_versions_open_whole(root):
    samples = root / "tests/samples/v1"
    assert wv.load(samples / "scenario.toml")["flashlight.cooldown"] == 2.5
    for name in ("forest.json", "dungeon.json"):
        stored = json.loads((samples / name).read_text())
        again = json.loads(wv.load_level(samples / name).to_json())
        assert {key: again[key] for key in stored if key != "scenario"} == {
            key: stored[key] for key in stored if key != "scenario"
        }
    replay = wv.load_replay(samples / "replay.json")
    assert (len(replay.states), replay.outcome, replay.player) == (361, "lost", "fighter")
    assert len(replay.wieven) > 0
    result = wv.load_result(samples / "result.parquet")
    assert (len(result.runs), result.agent, result.seed, result.tension_bands().runs[0]) == (
        20,
        "rusher",
        3,
        20,
    )
    assert len(wv.load_result(samples / "study").runs) == 20


def test_everything_draws_with_labelled_axes(result):
    replay, level = result.replay(0), wv.generate("trail", 1)
    for draw in (
        level.plot,
        level.world.plot,
        replay.plot,
        replay.plot_path,
        result.plot_tension,
        result.plot_survival,
        result.plot_caught,
    ):
        ax = draw()
        ax.figure.canvas.draw()
        assert ax.get_xlabel() and ax.get_ylabel() and (ax.collections or ax.lines or ax.patches)
    assert len(result.plot().axes) == 4
    assert replay.animate(10, 20, frames=3)._repr_html_().count("data:image/png") == 3
