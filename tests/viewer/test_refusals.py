"""Whatever is wrong gets one line and a non-zero exit."""

from pathlib import Path

import pytest
import wieven as wv
from matplotlib.image import imread
from viewer_driver import LANE, run_viewer
from wieven.viewer import find_viewer

FILES = {
    "cut.json": '{"format": "wieven-level", "version": 1, "cel',
    "other.json": '{"format": "spreadsheet", "version": 1}',
    "hollow.json": '{"format": "wieven-replay", "version": 1}',
    "wrong.toml": "[wieven]\nspeed = -1\nhealth = 'lots'",
    "dim.toml": "brightness = 0",
    "unbound.toml": "keys.fire = '%s%n'",
    "cut_off.toml": LANE.read_text().replace('to = ["b"]', "to = []"),
}


@pytest.fixture(autouse=True)
def bad_files(own_folders):
    for name, text in FILES.items():
        Path(name).write_text(text)


def assert_refused(done, reason):
    assert done.returncode in (1, 2)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert reason in done.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("trail", "no display"),
        ("missing.toml", "no such file or preset"),
        ("cut.json", "cut.json"),
        ("other.json", "spreadsheet"),
        ("hollow.json", "level is missing"),
        ("wrong.toml", "wieven.health"),
        ("cut_off.toml", "no_route"),
        ("--frobnicate", "--frobnicate"),
        ("--seed -1", "not a whole number"),
        ("--at nan", "--at"),
        ("--run 3", "--seed"),
        ("--set wieven.speed", "name=value"),
        ("--agent hero", "novice"),
        ("--section 9999", "has sections 0 to"),
        ("--record nowhere/run.json", "nowhere/run.json"),
        ("--settings dim.toml", "brightness"),
        ("--settings unbound.toml", "%s%n"),
    ],
)
def test_bad_input_is_refused_in_one_line(arguments, reason):
    assert_refused(run_viewer(*arguments.split()), reason)


def test_a_change_that_a_saved_level_would_ignore_is_refused():
    wv.generate("trail", 1).save("level.json")
    assert_refused(run_viewer("level.json", "--set", "world.area_count=3"), "already made")
    assert_refused(run_viewer("level.json", "--set", "wieven.speed=3"), "no display")


def test_a_failed_generation_shows_its_reason(display):
    assert_refused(run_viewer("cut_off.toml", "--screenshot", "why.png"), "no_route")
    lettering = imread("why.png")[..., :3].min(axis=2) > 0.5
    assert lettering.sum() > 500


@pytest.mark.parametrize("named", ["", "/no/such/viewer"])
def test_python_says_how_to_get_a_viewer(monkeypatch, named):
    monkeypatch.setenv("WIEVEN_VIEWER", named)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(wv.MissingExtraError, match="./run play"):
        find_viewer()
