"""Tile levels through the Python interface."""

from pathlib import Path

import numpy as np
import pytest
import wieven as wv
from matplotlib.figure import Figure
from wieven.plots.level import draw_level

PARKOUR = Path(__file__).parents[2] / "examples" / "parkour.toml"


def legend_of(level: wv.Level) -> list[str]:
    figure = Figure()
    ax = level.plot(figure.subplots())
    figure.draw_without_rendering()
    return ax.get_legend_handles_labels()[1]


@pytest.mark.parametrize("source", [PARKOUR, "crypt", "tower"])
def test_each_door_lies_in_both_of_its_tiles(source: str | Path) -> None:
    level = wv.generate(source, seed=7)
    sills = level.doors[["x", "y", "z"]].to_numpy()
    for side in ("a", "b"):
        tiles = level.tiles.iloc[level.doors[side]]
        assert (tiles[["x0", "y0", "z0"]].to_numpy() <= sills).all()
        assert (tiles[["x1", "y1", "z1"]].to_numpy() >= sills).all()
    assert level.tiles.main_path.sum() == len(level.route)


def test_a_tiles_limit_has_an_address() -> None:
    scenario = wv.load(PARKOUR).replace({"tiles.red.limit": 0})
    assert scenario["tiles.red.limit"] == 0
    assert "red" in set(wv.generate(PARKOUR, seed=1).tiles.type)
    assert "red" not in set(wv.generate(scenario, seed=1).tiles.type)


def test_a_failure_names_the_rule_and_the_door() -> None:
    cramped = wv.load(PARKOUR).replace({"bounds.0.min": [0, -2, 0], "bounds.0.max": [30, 8, 4]})
    with pytest.raises(wv.GenerationError, match=r"bounds \d+.* at door \d of tile") as caught:
        wv.generate(cramped, seed=1)
    assert caught.value.reason == "no_fit"


def test_tiles_without_their_generator_are_told_so() -> None:
    text = PARKOUR.read_text().replace('generator = "tiles"', "")
    with pytest.raises(wv.ScenarioError, match='generator = "tiles"'):
        wv.Scenario.from_toml(text, "mine.toml")


def test_the_plot_names_types_main_path_locks_and_bounds(tmp_path: Path) -> None:
    wv.generate("tower", seed=3).save(tmp_path / "tower.json")
    level = wv.load_level(tmp_path / "tower.json")
    labels = legend_of(level)
    assert {"main path", "stairs", "bounds", "keep out", "brass lock", "brass key"} <= set(labels)
    assert set(level.tiles.type) <= {label.split()[-1] for label in labels}


def test_each_floor_has_a_panel_of_its_own() -> None:
    level = wv.generate("tower", seed=3)
    floors = np.unique(level.doors.z)
    x, y = draw_level(level, Figure().subplots()).project(0 * floors, 0 * floors, floors)
    apart = np.maximum(abs(x[:, None] - x), abs(y[:, None] - y))
    assert len(floors) == 5
    assert apart[np.triu_indices(5, 1)].min() > level.tiles.x1.max() - level.tiles.x0.min()
