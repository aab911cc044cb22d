"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
import wieven as wv
from gymnasium.utils.env_checker import check_env
from wieven.gym import FASTEST_TURN, WievenEnv

SHORT = wv.load("trail").replace({"world.area_count": 2})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scenario", [SHORT, "crypt"], ids=["trail", "crypt"])
def test_it_passes_gymnasiums_checks(scenario):
    check_env(gymnasium.make("Wieven-v0", scenario=scenario).unwrapped)


def test_the_arrays_are_enough_to_escape_and_earn_the_whole_reward():
    env = WievenEnv(SHORT.replace({"wieven.max_active": 0}))
    (seen, info), total, done, cut_short = env.reset(seed=1), 0, False, False
    while not (done or cut_short):
        present, ahead, left, _ = seen["route"][1]
        turn = np.arctan2(left, ahead) / FASTEST_TURN / env.ticks_per_step
        action = [seen["route"][0, 0], 0, turn * present, -1, -1, 1, -1, -1]
        seen, reward, done, cut_short, info = env.step(action)
        assert seen in env.observation_space
        total += reward
    assert info["outcome"] == "escaped" and total == pytest.approx(2, abs=0.05)


def test_it_steps_the_same_game_and_time_running_out_truncates():
    scenario = SHORT.replace({"player.time_limit": 10, "wieven.max_active": 0})
    env, game = WievenEnv(scenario, ticks_per_step=30), wv.Game(scenario, 7)
    env.reset(options={"level_seed": 7})
    while not game.over:
        *_, done, cut_short, info = env.step(wv.Input(left=0.5))
        assert info["observation"] == game.step(wv.Input(left=0.5), 30)
    assert cut_short and not done


def test_each_episode_has_a_new_level_and_earlier_arrays_stay():
    env = WievenEnv(SHORT)
    first, info = env.reset(seed=3)
    kept = first["ways"].copy()
    env.step(np.ones(8))
    assert env.reset()[1]["level_seed"] != info["level_seed"]
    assert kept.any() and (first["ways"] == kept).all()
