"""Agents, replays and saved levels, with no one at the window."""

import json
from pathlib import Path
from random import Random

import pytest
import wieven as wv
from viewer_driver import HAUNTED, LANE, ROOT, unattended

pytestmark = pytest.mark.usefixtures("display")

HELLHOUND = ROOT.parent / "shared/data/hellhound.toml"


def watch_to_the_end(source, seed, every):
    """Run 2 of a batch must end on screen as it does in the batch."""
    *frames, summary = unattended(
        source, "--agent", "expert", "--seed", seed, "--run", 2, "--every", every, "--trace"
    )
    replay = wv.simulate(wv.load(source), runs=3, agent="expert", seed=seed).replay(2)
    assert (summary.outcome, summary.hash) == (replay.outcome, replay.hash)
    assert (frames[-1].screen, frames[-1].tick) == ("ended", replay.runs.ticks[0])
    for frame in frames:
        assert frame.in_scene
        assert set(frame.in_scene) <= set(frame.enabled)


@pytest.mark.parametrize(
    "source",
    ["trail", "crypt", "tower", ROOT / "examples/parkour.toml", HELLHOUND],
    ids=lambda source: Path(source).stem,
)
def test_an_agent_plays_to_the_end(source):
    if source == HELLHOUND and not HELLHOUND.exists():
        pytest.skip("the original game's world is not beside this checkout")
    watch_to_the_end(source, seed=1, every=240)


def random_world(random):
    return wv.load("trail").replace(
        {
            "world.area_count": random.randint(2, 12),
            "forest.trail_width": random.uniform(1.5, 4),
            "forest.tree_density": random.uniform(0, 0.15),
            "forest.clearing_share": random.random(),
            "flashlight.range": random.uniform(5, 30),
        }
    )


def random_tile_set(random):
    tiles = []
    for index in range(random.randint(3, 6)):
        x, y = 2 * random.randint(3, 9), 2 * random.randint(2, 7)
        rise = random.choice([0, 0, 1.5, 3])
        tiles.append(
            f"""[[tiles]]
            id = "t{index}"
            size = [{x}, {y}, {rise + random.uniform(3.5, 6):.1f}]
            doors = [
              {{ at = [0, {y / 2}, 0], facing = "west" }},
              {{ at = [{x}, {y / 2}, {rise}], facing = "east" }},
              {{ at = [{x / 2}, {y}, 0], facing = "north" }},
            ]
            barrows = [[1, 1]]
            props = [{{ name = "{random.choice(["urn", "piano"])}", at = [{x - 1}, 1] }}]
            """
        )
    flow = '[flow]\nstart = "t0"\ngoal = "t1"\nmain_path = [6, 10]\nbranches = [1, 3]\n'
    Path("tiles.toml").write_text('generator = "tiles"\n' + flow + "\n".join(tiles))
    return wv.load("tiles.toml")


@pytest.mark.parametrize("make", [random_world, random_tile_set])
@pytest.mark.parametrize(
    ("seed", "every"),
    [(0, 240), *(pytest.param(seed, 10, marks=pytest.mark.long) for seed in range(1, 5))],
)
def test_an_agent_plays_a_random_scenario_to_the_end(make, seed, every):
    make(Random(seed)).save("random.toml")
    watch_to_the_end("random.toml", seed, every)


def test_a_saved_level_is_walked_unharmed_from_a_section_under_other_rules():
    level = wv.generate(wv.load("trail").replace({"world.area_count": 2}), seed=3)
    level.save("level.json")
    wv.load("trail").replace({"player.health": 4}).save("frail.toml")
    unattended(
        *("level.json", "--scenario", "frail.toml", "--section", 2, "--record", "run.json"),
        *HAUNTED,
        *("--every", 150, "--until", 30),
    )
    replay = wv.load_replay("run.json")
    assert replay.level.route == level.route
    assert replay.states.section[0] in (1, 2), "a section starts where the one before it ends"
    assert (replay.events.kind == "strike").any()
    assert (replay.states.health == 4).all()


def test_a_replay_is_still_watched_after_the_rules_change():
    replay = wv.simulate(wv.load(LANE), runs=1, seed=1).replay(0)
    replay.save("run.json")
    saved = json.loads(Path("run.json").read_text())
    wv.load(LANE).replace({"player.speed": 1}).save("slow.toml")
    saved["level"]["scenario"] = Path("slow.toml").read_text()
    Path("run.json").write_text(json.dumps(saved))
    with pytest.raises(wv.ScenarioError, match="plays out differently"):
        wv.load_replay("run.json").verify()

    *_, last, summary = unattended("run.json", "--every", 60, "--trace")
    assert summary.outcome == "escaped"
    assert last.x == pytest.approx(replay.states.x.iloc[-1])
