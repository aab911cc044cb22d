"""The game as a whole. Seeds are fixed, so these are exact; the margins say how sure they are."""

import functools

import pytest
import wieven as wv


@functools.cache
def play(agent, preset="trail", runs=800, **changes):
    scenario = wv.load(preset).replace(
        {name.replace("__", "."): value for name, value in changes.items()}
    )
    return wv.simulate(scenario, runs, agent, seed=11)


def fails(*arguments, **changes):
    return play(*arguments, **changes).failure_rate.estimate


@pytest.mark.parametrize("preset", ["trail", "crypt", "tower"])
def test_the_agents_fail_within_their_bands(preset):
    novice, expert = fails("novice", preset), fails("expert", preset)
    assert 0.4 <= novice <= 0.7
    assert 0.05 <= expert <= 0.2
    for agent in ("cautious", "rusher", "fighter") if preset == "trail" else ():
        assert expert < fails(agent) < novice


def test_a_run_lasts_minutes_and_failures_are_nearly_all_caught():
    for agent in wv.AGENTS:
        runs = play(agent).runs
        assert 120 < runs.duration[runs.outcome == "escaped"].mean() < 330
        assert (runs.outcome[runs.outcome != "escaped"] == "caught").mean() >= 0.9


def test_the_agents_play_differently():
    mean = {agent: play(agent).runs.mean(numeric_only=True) for agent in wv.AGENTS}
    pace = {agent: row.walked / row.duration for agent, row in mean.items()}
    assert mean["fighter"].shots > 2 * mean["rusher"].shots
    assert mean["cautious"].map_time > 2 * mean["rusher"].map_time
    assert mean["cautious"].light_time < mean["novice"].light_time / 2
    assert pace["rusher"] > 1.2 * pace["fighter"]
    assert mean["novice"].wrong_turns > 3 * mean["expert"].wrong_turns


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("wieven__speed", 4, 6), ("wieven__max_active", 2, 7), ("flashlight__cooldown", 0.6, 2.4)],
)
def test_failure_rises_with_the_threat(name, low, high):
    assert fails("novice", **{name: low}) < fails("novice") < fails("novice", **{name: high})


@pytest.mark.parametrize("tool", ["flashlight", "flashbang", "map"])
@pytest.mark.parametrize("agent", ["novice", "expert"])
def test_each_tool_is_worth_five_points(agent, tool):
    assert fails(agent, **{f"{tool}__enabled": False}) >= fails(agent) + 0.05


def test_just_sprinting_does_worse_than_the_expert():
    sprinter = {
        "agents__expert__sprint": "always",
        "agents__expert__fight_range": 0,
        "agents__expert__flashbang_range": 0,
    }
    assert fails("expert", **sprinter) > fails("expert") + 0.1


def test_going_dark_pays_where_the_wieven_hunt_by_light():
    drawn = {"wieven__light_sense": 45, "wieven__sight": 6}
    assert (
        fails("cautious", **drawn, agents__cautious__light="never")
        < fails("cautious", **drawn, agents__cautious__light="always") - 0.1
    )


def test_a_typical_run_swings_between_rest_and_peak_more_than_once():
    runs = play("novice").runs
    assert ((runs.peaks >= 2) & (runs.rests >= 2)).mean() > 0.6
    assert 0.2 < runs.tension_mean.mean() < 0.6


CURVES = {
    "rise": [[0, 0.05], [1, 0.85]],
    "waves": [
        [0, 0.1],
        [0.17, 0.75],
        [0.33, 0.15],
        [0.5, 0.75],
        [0.67, 0.15],
        [0.83, 0.75],
        [1, 0.15],
    ],
    "spike": [[0, 0.08], [0.75, 0.08], [0.88, 0.85], [1, 0.85]],
}


@pytest.mark.parametrize("agent", ["novice", "expert"])
@pytest.mark.parametrize("curve", CURVES)
def test_the_curve_director_halves_the_distance_of_the_best_timer(curve, agent):
    def distance(runs, host=4, **director):
        changes = {"director": {"curve": CURVES[curve], **director}, "wieven.max_active": host}
        return wv.simulate(wv.load().replace(changes), runs, agent).runs.curve_distance.mean()

    timers = [
        distance(30, host, kind="timer", interval=interval, grace=grace)
        for interval, host in ((2, 8), (5, 4), (5, 1), (10, 2), (25, 2))
        for grace in (6, 120, 150)
    ]
    assert distance(100, kind="curve") < min(timers) / 2


@pytest.mark.long
@pytest.mark.parametrize(
    "preset", ["trail", "crypt", "tower", "examples/parkour.toml", "examples/glade.toml"]
)
@pytest.mark.parametrize("agent", wv.AGENTS)
def test_with_no_wieven_nearly_every_run_escapes(preset, agent):
    assert fails(agent, preset, 10_000, wieven__max_active=0) <= 0.001
