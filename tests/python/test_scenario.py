import pickle

import numpy as np
import pytest
import wieven as wv


def test_replace_leaves_the_original_alone_and_survives_a_file(tmp_path):
    scenario = wv.load("crypt")
    harder = scenario.replace(
        {
            "flashlight.cooldown": 2.5,
            "tiles.hall.weight": 0.1,
            "agents": {"novice": {"reaction": 1}},
        }
    )
    assert (scenario["flashlight.cooldown"], harder["flashlight.cooldown"]) == (1.2, 2.5)
    assert harder.changes(scenario) == {
        "flashlight.cooldown": 2.5,
        "tiles.hall.weight": 0.1,
        "agents.novice.reaction": 1,
    }
    harder.save(tmp_path / "härder one.toml")
    assert (
        wv.load(tmp_path / "härder one.toml")
        == harder
        == pickle.loads(pickle.dumps(harder))
        != scenario
    )


@pytest.mark.parametrize("preset", wv.PRESETS)
def test_a_scenario_with_its_defaults_spelt_out_gives_the_same_runs(preset):
    scenario = wv.load(preset)
    complete = wv.Scenario.from_toml(scenario.to_toml(complete=True))
    assert complete == scenario
    assert wv.simulate(complete, 5).runs.equals(wv.simulate(scenario, 5).runs)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"wieven.sped": 4}, ["wieven.sped", "nearest is wieven.speed", "0.5 to 15 m/s"]),
        ({"wiven.speed": 4}, ["wiven.speed", "nearest is wieven.speed"]),
        ({"area_count": 4}, ["nearest is world.area_count"]),
        ({"wieven.speed": 99}, ["wieven.speed is 99", "0.5 to 15 m/s"]),
        ({"wieven.speed": float("nan")}, ["wieven.speed is nan"]),
        ({"wieven.speed": True}, ["wieven.speed is true"]),
        ({"wieven.speed": "4,5"}, ["decimal comma"]),
        ({"wieven.speed": None}, ["speed is None"]),
        ({"wieven.max_active": 2.5}, ["whole number"]),
        ({"director.kind": "timmer"}, ['"timer", "intensity"']),
        ({"director.curve": [[0.5, 0], [0.2, 1]]}, ["in order"]),
        ({"world.area_count": 1001}, ["2 to 1000"]),
    ],
)
def test_a_bad_value_is_named_with_what_would_be_right(change, words):
    with pytest.raises(wv.ScenarioError) as error:
        wv.load("trail").replace(change)
    assert all(word in str(error.value) for word in words), error.value


def test_numpy_values_are_plain_values():
    changes = {
        "wieven.speed": np.float32(4.5),
        "wieven.max_active": np.int64(2),
        "map.enabled": np.False_,
        "director.curve": np.array([[0, 0.1], [1, 1]]),
    }
    plain = {
        "wieven.speed": 4.5,
        "wieven.max_active": 2,
        "map.enabled": False,
        "director.curve": [[0, 0.1], [1, 1]],
    }
    assert wv.load().replace(changes) == wv.load().replace(plain)
    assert wv.simulate("trail", np.int32(4), seed=np.uint64(3), threads=np.int8(1)).runs.equals(
        wv.simulate("trail", 4.0, seed=3).runs
    )


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace('"trail"', '"Trail"'),
        lambda text: (
            text + "\n[wieven]\nspeed = 5\nmax_active = 4.0\n[route]\nlookahead = ' COMPLETE'"
        ),
        lambda text: text.replace('"w1', '"één, $w1').replace('"a0"', '"=A0"'),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(root, tmp_path, retyped):
    clean = root / "examples/glade.toml"
    path = tmp_path / "my wörld (2).toml"
    path.write_bytes(retyped(clean.read_text()).encode())
    assert wv.simulate(path, 20).runs.equals(wv.simulate(clean, 20).runs)


def test_every_problem_of_a_file_comes_at_once_with_its_line(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text("""[world]
start = "a"
exit = "z"
waypoints = [
  { id = "a", at = [0, 0], to = ["b", "nowhere"] },
  { id = "b", at = [0, 0] },
  { id = "b", at = [9, nan] },
  { id = "z", at = [1,5, 2,5], too = [] },
]
areas = [
  { id = "one", waypoints = ["a"] },
  { id = "two", from = [0, 0], to = [1, 0], radius = 0.5 },
]
[flashlight]
rang = 3
""")
    with pytest.raises(wv.ScenarioError) as error:
        wv.load(path)
    lines = str(error.value).splitlines()
    expected = [
        (5, '"nowhere"'),
        (6, "same spot as waypoint a"),
        (7, "duplicate"),
        (7, "nan"),
        (8, "decimal comma"),
        (8, "too"),
        (12, "overlaps area one"),
        (15, "flashlight.range"),
    ]
    assert len(lines) == len(expected), lines
    for number, words in expected:
        assert any(
            line.startswith(f"{path}, line {number}: ") and words in line for line in lines
        ), (number, lines)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\n[wieven]\nspeed = 4,5\n", "line 3.*decimal comma"),
        ("generator = “trail”".encode(), "line 1.*straight quotes"),
        ("[wieven]\nspeed = 4".encode("utf-16"), "line 1.*UTF-8"),
        ("# ok\n# café".encode("cp1252"), "line 2.*(?i:utf-8)"),
        (b"[\n]", "line 1"),
        (b"[[ ]]\n[$", "line 1"),
        (b"\ngenerator = trail", "line 2.*in quotes"),
        pytest.param(b"a." * 10**6 + b"b = 1", "line 1.*too many parts", id="an endless key"),
        (b"format_version = 2", "format_version is 2"),
    ],
)
def test_a_file_that_cannot_be_read_says_where_and_why(tmp_path, content, words):
    (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(wv.ScenarioError, match=f"a.toml, .*{words}"):
        wv.load(tmp_path / "a.toml")


def test_a_failed_generation_has_its_reason_and_history(root):
    blind = wv.load(root / "examples/glade.toml").replace(
        {"route.lookahead": "none", "route.strict_turns": False}
    )
    table = wv.routes(blind, 200, seed=4)
    row = table[~table.ok].iloc[0]
    with pytest.raises(wv.GenerationError) as error:
        wv.generate(blind, row.level_seed)
    copy = pickle.loads(pickle.dumps(error.value))
    assert (copy.reason, len(copy.history), list(copy.events.kind)) == (
        "dead_end",
        row.steps,
        ["path_failed"],
    )
    result = wv.simulate(blind, 200, seed=4)
    assert ((result.runs.outcome == "no_level") == ~table.ok).all()
    assert result.failure_rate.estimate == (result.runs.outcome[table.ok] != "escaped").mean()


TABLE = [
    ("hellhound", "complete", 1, True, 0, 2),
    ("hellhound", "complete", 1, False, 0, 49),
    ("hellhound", "complete", 2, False, 0, 240),
    ("hellhound", "reachable", 1, False, 0.8125, 14),
    ("hellhound", "reachable", 2, False, 0.5, 200),
    ("hellhound", "none", 0, False, 0.625, 356),
    ("glade", "complete", 1, True, 0, 8),
    ("glade", "complete", 1, False, 0, 37),
    ("glade", "reachable", 2, False, 0.125, 56),
]


@pytest.mark.parametrize(("world", "lookahead", "same", "strict", "failure", "count"), TABLE)
def test_sampled_routes_match_an_independent_enumeration(
    root, outside, world, lookahead, same, strict, failure, count
):
    path = outside("hellhound.toml") if world == "hellhound" else root / "examples/glade.toml"
    rules = {
        "route.lookahead": lookahead,
        "route.max_same_turns": same,
        "route.strict_turns": strict,
    }
    table = wv.routes(wv.load(path).replace(rules), 200_000, seed=1)
    assert (~table.ok).mean() == pytest.approx(failure, abs=0.004 if failure else 0)
    assert table.route[table.ok].nunique() == count
