import json

import pandas as pd
import pytest
import wieven as wv
from wieven.cli import main


@pytest.fixture
def wieven(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        out, errors = capsys.readouterr()
        return json.loads(out) if "--json" in words else out + errors

    return run


def test_the_commands_give_what_python_gives(wieven, tmp_path):
    assert (
        wieven("generate", "--seed", 7, "--json", "--out", "l.json", "--plot", "l.png")["route"]
        == wv.generate("trail", 7).route
    )
    assert (tmp_path / "l.png").read_bytes().startswith(b"\x89PNG")
    answer = wieven(
        "simulate",
        "--runs",
        30,
        "--agent",
        "Expert",
        "--set",
        "wieven.speed=7",
        "--set",
        "director.kind=menace",
        "--level",
        "l.json",
        "--out",
        "r.csv",
        "--json",
    )
    result = wv.simulate(
        wv.load().replace({"wieven.speed": 7, "director.kind": "menace"}),
        30,
        "expert",
        level=wv.load_level("l.json"),
    )
    assert answer["summary"]["failure_rate"]["estimate"] == result.failure_rate.estimate
    assert list(pd.read_csv("r.csv").ticks) == list(result.runs.ticks)
    assert wieven("routes", "crypt", "-n", 50, "--json")["summary"]["distinct"]["estimate"] == 50
    rows = wieven(
        "sweep",
        "--vary",
        "director.kind=timer,curve",
        "--vary",
        "wieven.speed=4,5",
        "--runs",
        5,
        "--json",
    )["rows"]
    assert [(row["director.kind"], row["wieven.speed"]) for row in rows] == [
        ("timer", 4),
        ("timer", 5),
        ("curve", 4),
        ("curve", 5),
    ]
    assert "flashlight.range = 17.5 m" in wieven("parameters")


def test_tune_and_report_write_their_files(wieven, tmp_path):
    quick = ["--set", "world.area_count=2", "--set", "wieven.max_active=0"]
    answer = wieven(
        "tune", *quick, "--vary", "player.speed=3,9", "--duration", 30, "--out", "t.toml", "--json"
    )
    assert wv.load("t.toml")["player.speed"] == answer["values"]["player.speed"]
    wieven("report", "t.toml", "--runs", 10)
    assert "The novice fails 0.0%" in (tmp_path / "report.html").read_text()


def test_written_worlds_are_played(wieven, root, outside):
    assert wieven("routes", root / "examples/glade.toml", "--exact", "--json")["route_count"] == 8
    for world in (root / "examples/glade.toml", outside("hellhound.toml")):
        summary = wieven("simulate", world, "--runs", 100, "--json")["summary"]
        assert (
            summary["escaped"]["estimate"] > 0.5
            and summary["lost"]["estimate"] == summary["no_level"]["estimate"] == 0
        )


def test_check_finds_a_world_with_no_route(wieven, root, tmp_path):
    assert "no problems" in wieven("check", "tower")
    (tmp_path / "cut.toml").write_text(
        (root / "examples/glade.toml").read_text().replace(', "w17"', "")
    )
    assert "no links lead from the start" in wieven("check", "cut.toml", status=1)
    assert "no links lead from the start" in wieven("simulate", "cut.toml", status=1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulate", "trial"], "the presets are crowded, crypt, tower, trail"),
        (["simulate", "."], "directory"),
        (["simulate", "--set", "wieven.speed"], "name=value"),
        (["simulate", "--set", "wieven.speed=4,5"], "decimal comma"),
        (["simulate", "--set", "tiles.red.limit=2"], "is for tile levels"),
        (["simulate", "--agent", "noob"], "the agents are novice"),
        (["simulate", "--runs", "0"], "runs is 0"),
        (["simulate", "--runs", "9999999", "--out", "no/such.csv"], "folder does not exist"),
        (["generate", "--seed", "-1"], "seed is -1"),
        (["generate", "a.toml", "--out", "a.toml"], "is an input"),
        (["tune", "--vary", "wieven.speed=2,8", "--failure-rate", "35"], "35% is 0.35"),
    ],
)
def test_a_mistake_gets_a_message(wieven, words, message):
    assert message in wieven(*words, status=1)


def test_a_saved_level_is_played_by_its_own_rules(wieven):
    wieven("generate", "crypt", "--set", "wieven.speed=8", "--out", "l.json")
    rate = wieven("simulate", "--level", "l.json", "--runs", 40, "--json")["summary"][
        "failure_rate"
    ]["estimate"]
    assert rate == wv.simulate(level=wv.load_level("l.json"), runs=40).failure_rate.estimate
    assert "cannot change one that is already made" in wieven(
        "simulate", "--level", "l.json", "--set", "tiles.hall.safe=true", status=1
    )
    assert "saved level or replay" in wieven("simulate", "l.json", status=1)


def test_precision_is_not_cut_short(wieven):
    rate = wieven("simulate", "--set", "world.area_count=6", "--precision", 0.02, "--json")[
        "summary"
    ]["failure_rate"]
    assert rate["high"] - rate["low"] <= 0.04
