"""A person at the real window."""

import math
import tomllib
from pathlib import Path

import pytest
import wieven as wv
from viewer_driver import HAUNTED, LANE, xdotool


def test_the_player_moves_turns_and_shoots_and_the_run_replays_headless(start):
    viewer = start("trail", "--seed", 7)
    first = viewer.begin()
    walked = viewer.hold("w", lambda f: math.dist((f.x, f.y), (first.x, first.y)) > 1)
    assert math.atan2(walked.y - first.y, walked.x - first.x) == pytest.approx(first.yaw, abs=0.1)

    xdotool("mousemove_relative", "--", 100, -40)
    turned = viewer.until(lambda f: f.yaw != first.yaw)
    assert math.sin(turned.yaw - first.yaw) < 0, "the mouse went right"
    assert turned.pitch > 0
    viewer.hold("Left", lambda f: math.sin(f.yaw - first.yaw) > 0.1)

    assert viewer.frame.shot == 1
    xdotool("click", 1)
    viewer.until(lambda f: f.shot < 1)
    viewer.press("f", lambda f: not f.lit)
    xdotool("key", "m", "click", 3)
    viewer.until(lambda f: f.flashbang < 1)

    summary = viewer.close()
    assert Path(summary.recording).parent == Path("data/wieven/runs").absolute()
    replay = wv.load_replay(summary.recording)
    assert replay.verify() == summary.hash
    assert (replay.player, replay.outcome, len(replay.marks)) == ("human", "playing", 1)
    assert (replay.runs.shots[0], replay.runs.flashbangs[0]) == (1, 1)
    bot = wv.simulate(wv.load("trail"), runs=1, seed=7).replay(0)
    assert list(replay.runs) == list(bot.runs)
    assert list(replay.states) == list(bot.states)


def test_a_wief_keeps_closing_while_the_map_is_up(start):
    viewer = start(LANE, "--seed", 1, "--section", 1, *HAUNTED)
    xdotool("keydown", "space")  # Any key begins the game.
    try:
        far = viewer.until(lambda f: f.map == 1 and f.wieven)
        near = viewer.until(lambda f: f.map < 1 or f.wieven[0].apart < far.wieven[0].apart - 3)
    finally:
        xdotool("keyup", "space")
    assert (near.map, near.x, near.y) == (1, far.x, far.y)
    viewer.until(lambda f: f.map == 0)


def test_a_short_level_is_escaped_by_keys_alone_and_no_recording_is_overwritten(start):
    Path("run.json").write_text("an earlier run")
    viewer = start(LANE, "--seed", 1, "--record", "run.json", "--set", "player.speed=7")
    viewer.begin()
    viewer.hold("shift+w", lambda f: f.screen == "ended")
    viewer.press("r", lambda f: f.screen == "title" and f.seed == 1)
    viewer.begin()
    viewer.press("Escape", lambda f: f.screen == "menu")
    viewer.press("n", lambda f: f.screen == "title" and f.seed == 2)
    viewer.close()

    assert Path("run.json").read_text() == "an earlier run"
    assert [run.recording for run in viewer.summaries] == ["run-2.json", "run-3.json", None]
    replay = wv.load_replay("run-2.json")
    assert replay.outcome == "escaped"
    assert replay.states.sprinting.any()
    assert replay.verify() == viewer.summaries[0].hash


def test_the_menu_pauses_rebinds_and_keeps_the_settings(start):
    Path("mine.toml").write_text("invert = true\n")
    viewer = start(LANE, "--seed", 1, "--settings", "mine.toml", "--size", "640x360")
    viewer.begin()
    paused = viewer.press("Escape", lambda f: f.screen == "menu")
    viewer.settle()
    keys_tab, forward_button = (206, 110), (170, 128)
    viewer.click(*keys_tab)
    viewer.click(*forward_button)
    xdotool("key", "s")
    assert viewer.settle().tick == paused.tick

    viewer.press("Escape", lambda f: f.screen == "playing")
    viewer.hold("s", lambda f: f.x > 0.5)
    xdotool("mousemove_relative", "--", 0, -60)
    assert viewer.until(lambda f: f.pitch != 0).pitch < 0
    xdotool("windowsize", viewer.window, 300, 400)
    viewer.until(lambda f: f.size == [300, 400])
    viewer.close()
    saved = tomllib.loads(Path("mine.toml").read_text())
    assert saved == {"invert": True, "keys": {"forward": "S", "back": "W"}}


def test_a_watched_run_can_be_paused_sped_up_sought_and_flown_over(start):
    viewer = start("trail", "--seed", 7, "--agent", "expert", "--at", 20, "--overlay")
    paused = viewer.press("p", lambda f: f.speed == 0)
    assert paused.tick >= 600
    viewer.press("comma", lambda f: f.tick == paused.tick - 150)
    back = viewer.press("period", lambda f: f.tick == paused.tick)
    assert (back.x, back.y) == (paused.x, paused.y)

    xdotool("key", "c")
    flown = viewer.hold("w", lambda f: math.dist(f.camera, back.camera) > 3)
    assert (flown.tick, flown.x) == (paused.tick, paused.x)
    viewer.press("c", lambda f: math.dist(f.camera[:2], back.camera[:2]) < 0.3)

    xdotool("key", "equal", "equal")
    viewer.press("p", lambda f: f.speed == 4 and f.tick > paused.tick)
    assert viewer.close().recording is None


def test_it_plays_without_an_audio_device(start, monkeypatch, capfd):
    monkeypatch.setenv("ALSOFT_DRIVERS", "absent")
    viewer = start(LANE, "--seed", 1)
    viewer.begin()
    viewer.hold("w", lambda f: f.x > 2)
    assert viewer.close().ticks > 0
    assert capfd.readouterr().err == ""
