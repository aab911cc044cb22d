import numpy as np
import pandas as pd
import pytest
import wieven as wv


def test_it_is_the_games_own_model():
    unfitted = {"tension": {"whisper": 0, "dark": 0, "dead_light": 0, "map": 0}}
    replay = wv.simulate(wv.load().replace(unfitted), 1).replay(0)
    states, wieven = replay.states.iloc[1:], replay.wieven
    nearest = wieven[wieven.seen == 1].groupby("tick").apart.min().reindex(states.tick)
    outside = wv.tension(nearest, 1 / 30, states.seen, states.wound / 10)
    assert outside == pytest.approx(states.tension, abs=1e-6)
    assert outside.max() > 0.3


def test_it_is_the_documented_formula_at_any_time_step():
    rise, decay, near = (wv.load()[f"tension.{name}"] for name in ("rise", "decay", "near"))
    load = near / (near + 6) * decay / rise * (1 - np.exp(-4 / decay)) * np.exp(-6 / decay)
    for dt in (1 / 60, 0.125, 2):
        distance = np.repeat([6, np.nan], [round(4 / dt), round(6 / dt)])
        assert wv.tension(distance, dt)[-1] == pytest.approx(load, abs=1e-4)


@pytest.mark.parametrize(
    "arguments",
    [([1, -2], 0.1), ([1, 2], 0), ([1, 2], 0.1, [1, 2, 3]), ([1, 2], 0.1, None, [0, 30])],
)
def test_a_bad_trace_is_refused(arguments):
    with pytest.raises(wv.ScenarioError):
        wv.tension(*arguments)


def test_the_defaults_are_the_fit_to_peoples_ratings(outside):
    fit = wv.fit_tension(outside("arousal.csv"))
    assert len(fit.by_trace) == 75
    assert fit.score.estimate >= 0.32
    assert fit.scenario == wv.load()
    assert list(fit.table.estimate[["nearness alone", "square-root clock"]].round(2)) == [
        0.05,
        0.06,
    ]


@pytest.fixture
def ratings():
    """Made up, by a model with a known decay."""
    random, truth = np.random.default_rng(0), wv.load().replace({"tension.decay": 5})
    traces = []
    for player in ("Zoë", "b", "c"):
        distance = np.repeat(
            np.where(random.random(30) < 0.5, np.nan, random.uniform(1, 12, 30).round(1)), 8
        )
        traces.append(
            pd.DataFrame(
                {
                    "player": player,
                    "time": np.arange(240) / 2,
                    "distance": distance,
                    "arousal": wv.tension(distance, 0.5, scenario=truth).round(5),
                }
            )
        )
    return pd.concat(traces)


def fit(ratings):
    return wv.fit_tension(ratings, vary={"tension.decay": (2, 20)}, candidates=24)


def test_a_fit_recovers_the_model_behind_the_ratings(ratings):
    assert fit(ratings).values["tension.decay"] == pytest.approx(5, abs=0.6)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";"),
        lambda text: "Playtest of May\n\n" + text.replace("player,time", "Player, Time") + ",,,\n",
        lambda text: text.replace(",,", ",NA,"),
        lambda text: text + "Total,99,99,99\n",
    ],
)
def test_ratings_as_people_save_them_give_the_clean_result(ratings, tmp_path, retyped):
    (tmp_path / "my ratings.csv").write_bytes(retyped(ratings.to_csv(index=False)).encode())
    assert fit(tmp_path / "my ratings.csv").by_trace.equals(fit(ratings).by_trace)


def test_bad_ratings_give_every_line_and_cause(tmp_path):
    (tmp_path / "r.csv").write_text("player;time;distance;arousal\na;0;1,5;1\na;1;2;\na;2;-1;1\n")
    with pytest.raises(
        wv.ScenarioError,
        match=r"(?s)r.csv, line 2.*decimal comma.*line 3: arousal.*line 4: distance",
    ):
        fit(tmp_path / "r.csv")
