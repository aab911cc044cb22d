import html.parser
import sys

import numpy as np
import pytest
import wieven as wv
from wieven import comparison, tables

NASTY = "<script>alert(1)</script> $\\frac{$ =1+1"
SHORT = {"world.area_count": 4, "player.health": 6}
VARY = {"wieven.speed": (2, 8), "wieven.max_active": (1, 8), "flashlight.cooldown": (0.3, 3)}


def test_compare_pairs_runs_and_tells_real_from_chance():
    trail = wv.load()
    faster = wv.compare(trail, trail.replace({"wieven.speed": 6}), 200)
    assert faster.a.runs.level_seed.equals(faster.b.runs.level_seed) and faster.same_levels
    assert "harder" in faster.verdict and "is real" in faster.verdict
    same = wv.compare(trail, trail, 200)
    assert "may be chance" in same.verdict and not same.table.real.any()
    assert not wv.compare(trail, "crypt", 5).same_levels


def test_the_paired_interval_covers():
    random, covered = np.random.default_rng(0), []
    for _ in range(1000):
        luck = random.random(150)
        _, low, high = comparison.paired_rate(
            luck < 0.5, np.where(random.random(150) < 0.3, random.random(150), luck) < 0.55
        )
        covered.append(low <= 0.05 <= high)
    assert 0.93 < np.mean(covered) < 0.98


def test_a_sweeps_cell_is_that_simulation():
    sweep = wv.sweep(
        "trail",
        {"wieven.speed": np.array([4, 6]), "director.kind": ["timer", "menace"]},
        40,
        seed=3,
    )
    alone = wv.simulate(
        wv.load().replace({"wieven.speed": 6, "director.kind": "timer"}), 40, seed=3
    )
    assert (
        tuple(sweep.table.loc[2, ["failure_rate", "failure_rate_low", "failure_rate_high"]])
        == alone.failure_rate
    )
    assert (
        sweep.plot().get_xlabel()
        == sweep.heatmap(measure="peaks").get_xlabel()
        == "wieven.speed (m/s)"
    )
    with pytest.raises(wv.ScenarioError, match="wieven.speed is 99"):
        wv.sweep("trail", {"wieven.speed": [4, 99]}, 10**7)


def test_sensitivity_ranks_what_matters_above_what_cannot():
    ranking = wv.sensitivity(
        "trail", ["tension.decay", "wieven.speed", "player.health"], runs=40, trajectories=3
    ).table
    assert (ranking.index[0], ranking.index[-1]) == ("wieven.speed", "tension.decay")
    assert ranking.estimate["tension.decay"] == 0 and ranking.direction["player.health"] < 0


def test_tune_meets_a_rate_and_a_duration_on_fresh_seeds():
    tuning = wv.tune(
        wv.load().replace(SHORT),
        {"wieven.speed": (3, 7), "player.speed": (2.5, 6)},
        0.35,
        duration=80,
        seed=1,
    )
    runs = wv.simulate(tuning.scenario, 3000, seed=999).runs
    assert tuning.reached
    assert (runs.outcome != "escaped").mean() == pytest.approx(0.35, abs=0.03)
    assert runs.duration[runs.outcome == "escaped"].mean() == pytest.approx(80, rel=0.05)


def test_tune_says_when_a_target_is_out_of_reach():
    tuning = wv.tune(wv.load().replace({"world.area_count": 2}), {"wieven.speed": (1, 2)}, 0.95)
    assert not tuning.reached and "Out of reach" in repr(tuning)


@pytest.mark.long
@pytest.mark.parametrize("preset", ["trail", "crypt"])
@pytest.mark.parametrize("target", [0.2, 0.5, 0.8])
def test_tune_lands_within_three_points(preset, target):
    tuning = wv.tune(preset, VARY, target, seed=1)
    assert tuning.reached and tuning.trials.runs.sum() <= 30_000
    assert wv.simulate(tuning.scenario, 10_000, seed=999).failure_rate.estimate == pytest.approx(
        target, abs=0.03
    )


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_tune_finds_its_way_past_jumps(root, seed):
    # Damage only matters where it changes the number of strikes that the player survives.
    vary = {"wieven.speed": (2, 8), "wieven.damage": (1, 8)}
    assert wv.tune(root / "examples/parkour.toml", vary, 0.35, seed=seed).reached


@pytest.mark.long
def test_tune_meets_a_rate_for_each_agent_and_a_curve():
    rates = wv.tune("trail", VARY, {"novice": 0.6, "expert": 0.15}, seed=1)
    assert rates.reached, rates
    paced = wv.tune(
        "trail",
        {"director.kind": ["timer", "curve"], "wieven.speed": (4, 7)},
        curve=[[0, 0.1], [1, 0.8]],
    )
    assert paced.reached and paced.values["director.kind"] == "curve"


def test_the_seed_finder_lists_levels_that_hold_up():
    search = wv.find_seeds(
        "trail",
        {"length": (0, 620), "failure_rate": (0.3, 0.6)},
        levels=16,
        runs=40,
        unfair_by=0.01,
    )
    assert 0 < len(search.fitting) < 16
    for seed in search.fitting.level_seed:
        assert wv.generate("trail", seed).length <= 620
    assert len(search.unfair) > 0
    worst = wv.generate("trail", search.unfair.level_seed.iloc[0])
    assert wv.simulate(level=worst, runs=400).failure_rate.estimate > search.failure_rate.estimate


def test_a_report_is_self_contained_and_names_stay_text(root, tmp_path):
    text = (root / "examples/parkour.toml").read_text().replace('"red"', f"'{NASTY}'")
    scenario = wv.Scenario.from_toml(text, "<b>$x^$")
    wv.report(
        scenario.replace({f"tiles.{NASTY}.weight": 2}), tmp_path / "r.html", scenario, runs=20
    )
    tags = []
    parser = html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page := (tmp_path / "r.html").read_text())
    assert not {"script", "link", "b"} & {tag for tag, _ in tags}
    assert [found["src"][:15] for tag, found in tags if tag == "img"] == ["data:image/png;"] * 4
    assert html.escape(NASTY) in page


def test_names_stay_text_in_csv_and_plots(root):
    text = (
        (root / "examples/glade.toml")
        .read_text()
        .replace('"w0"', "'=cmd($\\frac{$)'")
        .replace('"a1"', '"@a1"')
    )
    scenario = wv.Scenario.from_toml(text)
    assert ",'=cmd(" in tables.as_csv(wv.routes(scenario, 5))
    wv.world_of(scenario).plot().figure.canvas.draw()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(wv.MissingExtraError, match=r"optuna: pip install 'wieven\[tune\]'"):
        wv.tune("trail", VARY, 0.5)


def test_the_explorer_answers_the_newest_question_pins_and_saves(tmp_path):
    explorer = wv.explore(wv.load().replace({"world.area_count": 2}), seed=2)
    for speed in (3, 4, 7):
        explorer.controls.by_address["wieven.speed"].value = speed
    result = explorer.wait()
    assert (
        result.runs.equals(wv.simulate(explorer.scenario, 4000, seed=2).runs)
        and result.scenario["wieven.speed"] == 7
    )
    explorer.pin.click()
    assert f"Baseline (novice): {result.failure_rate.text()}" in explorer.headline.value
    for group in explorer.controls.group.options:
        explorer.controls.group.value = group
    assert explorer.scenario == result.scenario  # No slider moved a value by being shown.

    path = tmp_path / "mine.toml"
    path.write_text("# precious")
    explorer.file.value = str(path)
    explorer.save.click()
    assert path.read_text() == "# precious"
    explorer.save.click()
    assert wv.load(path) == explorer.scenario


def test_a_sweep_on_a_fixed_level_refuses_what_cannot_change_it():
    level = wv.generate("trail", 1)
    with pytest.raises(wv.ScenarioError, match="world.area_count.*already made"):
        wv.sweep("trail", {"agent": ["expert"], "world.area_count": [3, 4]}, 5, level=level)
    assert (
        len(wv.sweep("trail", {"agent": ["expert"], "map.speed": [0, 1]}, 5, level=level).table)
        == 2
    )
