"""A game stepped from Python."""

import copy
import math
import pickle

import pandas as pd
import pytest
import wieven as wv

SHORT = wv.load("trail").replace({"world.area_count": 2})


@pytest.mark.parametrize("scenario", [SHORT, "crypt"], ids=["trail", "crypt"])
def test_following_an_agents_advice_repeats_its_simulated_run(scenario, tmp_path):
    simulated = wv.simulate(scenario, 1, "fighter", seed=5, progress=False).replay(0)
    game = wv.Game(scenario, simulated.level.seed, adviser="fighter")
    replay = game.run(lambda seen: game.advice)
    assert replay.hash == simulated.hash
    pd.testing.assert_frame_equal(replay.runs, simulated.runs)
    replay.save(tmp_path / "run.json")
    assert wv.load_replay(tmp_path / "run.json").verify() == simulated.hash


def map_reader():
    reached = set()

    def act(seen):
        reached.update(spot for spot, at, _ in seen.route if math.dist(at, seen.at) < 0.5)
        ahead = [at for spot, at, _ in seen.route if spot not in reached]
        if not ahead:
            return wv.Input(map=True)
        return wv.Input(forward=1, turn=seen.turn_to(ahead[0]), map=True)

    return act


def test_an_observation_is_enough_to_find_the_way_out():
    game = wv.Game(SHORT.replace({"wieven.max_active": 0}), seed=3)
    assert game.observation.route == () and game.observation.ways
    assert game.run(map_reader()).outcome == game.outcome == "escaped"


def test_an_observation_shows_only_the_wieven_that_are_seen():
    game, ticks_with_unseen = wv.Game("crowded", seed=1, adviser="rusher"), 0
    seen = [game.observation] + [game.step(game.advice) for _ in range(600)]
    replay = game.replay()
    abroad = replay.wieven.groupby("tick").size()
    for observation, state in zip(seen, replay.states.itertuples(), strict=False):
        assert len(observation.figures) == state.seen
        assert observation.at == pytest.approx((state.x, state.y), abs=0.01)
        ticks_with_unseen += abroad.get(state.tick, 0) > state.seen > 0
    assert ticks_with_unseen > 0


@pytest.mark.parametrize(
    "clone", [wv.Game.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_plays_on_alike_and_apart(clone):
    game = wv.Game(SHORT, seed=2, adviser="novice")
    for _ in range(30):
        game.step(game.advice, ticks=2)
    twin, before = clone(game), game.observation
    for _ in range(200):
        game.step(game.advice)
    assert twin.observation == before != game.observation
    for _ in range(200):
        twin.step(twin.advice)
    assert twin.replay().hash == game.replay().hash


def test_inputs_are_in_plain_units_and_events_cover_the_step():
    game = wv.Game(SHORT, seed=2)
    assert game.events[0].kind == "path_generated"
    before = game.observation
    after = game.step(wv.Input(turn=math.pi / 2))
    assert before.relative(after.facing) == pytest.approx((0, 1), abs=1e-4)
    assert game.step(wv.Input(forward=9)).moved == pytest.approx(SHORT["player.speed"] / 30, 1e-3)
    game.step(wv.Input(map=True), ticks=20)
    assert "map_raised" in [event.kind for event in game.events]
    with pytest.raises(wv.ScenarioError, match="turn is nan"):
        game.step(wv.Input(turn=math.nan))
