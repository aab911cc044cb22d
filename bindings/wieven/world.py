"""The graph of waypoints, links and areas that a route runs through."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from .arguments import Whole, whole
from .display import Pictured
from .errors import GenerationError
from .scenario import Source, load
from .tables import frame

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class World(Pictured):
    """In a tile level, each tile is a waypoint and an area, and each door a link both ways."""

    def __init__(self, native: _core.World, origin: tuple[Any, ...]) -> None:
        self._native = native
        self._origin = origin

    @property
    def waypoints(self) -> pd.DataFrame:
        """id, x, y, area (empty for none), entry."""
        return frame(self._native.table("waypoints"))

    @property
    def links(self) -> pd.DataFrame:
        """source, target, length."""
        return frame(self._native.table("links"))

    @property
    def areas(self) -> pd.DataFrame:
        """id, waypoints, entries, safe, threat, scare, and a capsule's x0, y0, x1, y1, radius."""
        areas, points = frame(self._native.table("areas")), self.waypoints
        for place, (name, rows) in enumerate(
            [("waypoints", points), ("entries", points[points.entry])]
        ):
            ids = rows.groupby("area").id.agg(list)
            areas.insert(place + 1, name, [ids.get(area, []) for area in areas.id])
        return areas

    @property
    def start(self) -> str:
        return str(self.waypoints.id[self._native.start])

    @property
    def exit(self) -> str:
        return str(self.waypoints.id[self._native.exit])

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the links, and each area with its waypoints and entries."""
        from .plots.world import draw_world

        return draw_world(self, ax)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._origin

    def __repr__(self) -> str:
        lines = [f"World from {self.start} to {self.exit}; * marks an entry"]
        for area in self.areas.itertuples():
            names = (f"{name}*" if name in area.entries else name for name in area.waypoints)
            lines.append(f"  {area.id}: {' '.join(names)}")
        points = self.waypoints
        return "\n".join([*lines, f"  in no area: {' '.join(points.id[points.area == '']) or '-'}"])


def failure_of(layout: _core.Layout) -> GenerationError:
    events = frame(_core.generation_events(layout))
    return GenerationError(layout.explanation, layout.reason(), frame(layout.decisions()), events)


def world_of(scenario: Source = "trail", seed: Whole = 0) -> World:
    """The world of a scenario and seed, even if no route runs through it."""
    scenario = load(scenario)
    layout = _core.lay_out(scenario._native, whole("seed", seed))
    if layout.world is None:
        raise failure_of(layout)
    return World(layout.world, (world_of, (scenario, seed)))
