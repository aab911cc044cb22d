"""Levels: generating, looking at, saving and walking one."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any

from . import _core, tables
from .arguments import PathLike, Whole, system_path, whole
from .display import Pictured
from .scenario import Scenario, Source, load
from .tables import frame
from .world import World, failure_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from .graphs import Graph
    from .replay import Replay


class Level(Pictured):
    """A forest or a dungeon. Immutable; get one from `generate` or `load_level`."""

    def __init__(self, native: _core.Level, scenario: Scenario) -> None:
        self._native = native
        self.scenario = scenario

    @property
    def seed(self) -> int:
        return self._native.layout.seed

    @property
    def length(self) -> float:
        """Metres from start to exit, keys fetched."""
        return self._native.solution_length

    @property
    def world(self) -> World:
        native = self._native.layout.world
        assert native is not None
        return World(native, (getattr, (self, "world")))

    @property
    def route(self) -> list[str]:
        """Waypoint ids, from start to exit."""
        ids = self.world._native.table("waypoints")["id"]
        return [ids[index] for index in self._native.layout.route]

    @property
    def decisions(self) -> pd.DataFrame:
        """A trail's steps: at, left, right, taken, turn, rule."""
        return frame(self._native.layout.decisions())

    @property
    def events(self) -> pd.DataFrame:
        """The generator's event. Sections are enabled in play: see `Replay.events`."""
        return frame(_core.generation_events(self._native.layout))

    @property
    def tiles(self) -> pd.DataFrame:
        """type, x0, y0, z0, x1, y1, z1, main_path; empty for a trail."""
        return frame(_core.tiles(self._native))

    @property
    def doors(self) -> pd.DataFrame:
        """`a` and `b` are connected rows of `tiles`."""
        return frame(_core.doors(self._native))

    def table(self, part: str) -> pd.DataFrame:
        """`obstacles`, `spots`, `strips`, `sections`, `barrows`, `pickups` or `props`."""
        parts = ("obstacles", "spots", "strips", "sections", "barrows", "pickups", "props")
        if part not in parts:
            raise ValueError(f"a level has no {part!r}; its parts are {', '.join(parts)}")
        return frame(self._native.table(part))

    @property
    def graph(self) -> Graph:
        """For analysis and for export to DOT, GraphML and networkx."""
        from .graphs import graph_of

        return graph_of(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw it from above; floors lie side by side."""
        from .plots.level import draw_level

        return draw_level(self, ax).ax

    def play(self, scenario: Source | None = None) -> Replay | None:
        """Walk it in the viewer, under its own rules or `scenario`'s, and return the last run."""
        from .walking import walk

        return walk(self, load(scenario or self.scenario))

    def to_json(self) -> str:
        return _core.write_level(self._native, self.scenario.to_toml(complete=True))

    def save(self, path: PathLike) -> None:
        tables.write(path, self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return level_from_json, (self.to_json(), self.scenario.name)

    def __repr__(self) -> str:
        tiles = len(_core.tiles(self._native)["x0"])
        size = f"{tiles} tiles" if tiles else f"{len(self._native.layout.route)} waypoints"
        return f"<Level {self.scenario.name}, seed {self.seed}: {size}, {self.length:.0f} m>"


def generate(scenario: Source = "trail", seed: Whole = 0) -> Level:
    """The level of a seed, such as a row's `level_seed`. Raises GenerationError if it has none."""
    scenario = load(scenario)
    layout = _core.lay_out(scenario._native, whole("seed", seed))
    if layout.reason():
        raise failure_of(layout)
    return Level(_core.build(scenario._native, layout), scenario)


def level_from_json(text: bytes | str, name: str) -> Level:
    native, scenario = _core.read_level(text, name)
    return Level(native, Scenario.from_toml(scenario, name))


def load_level(path: PathLike) -> Level:
    return level_from_json(
        _core.read_file(system_path(path), _core.MOST_LEVEL_BYTES), os.fspath(path)
    )


def level_schema() -> dict[str, Any]:
    """The JSON Schema of a saved level."""
    return dict(json.loads(_core.level_schema()))
