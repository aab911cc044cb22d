"""A tile level from above, its floors side by side."""

from __future__ import annotations

import json
import math
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.colors import CSS4_COLORS, to_rgb
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ..level import Level
from .style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SERIES,
    YELLOW,
    Canvas,
    legend,
    literal,
)

if TYPE_CHECKING:
    import pandas as pd

_MOST_FLOORS = 16
"""With more heights than this, each panel holds a band of them."""
_MOST_NUMBERED = 150
_MOST_TYPES_LISTED = 24
_PANEL_GAP = 0.12
"""As a share of a panel's longer side."""
_HUES = [colour for colour in (*SERIES, YELLOW) if colour != INK]
_TINTS = (0.45, 0.18, 0.7)
_ACROSS = {"east": (0, 1), "west": (0, 1), "north": (1, 0), "south": (1, 0)}

Array = NDArray[Any]


class _Floors:
    """Lays out a panel for each height that doors stand at, the lowest at the top left."""

    def __init__(self, sills: Array, corners: Array) -> None:
        self.heights = np.unique(sills.round(3))
        self.banded = len(self.heights) > _MOST_FLOORS
        if self.banded:
            self.heights = np.linspace(self.heights[0], self.heights[-1], _MOST_FLOORS)
        self.low, self.high = corners.min(axis=0), corners.max(axis=0)
        size = self.high - self.low
        self.stride = size + _PANEL_GAP * size.max()
        square = math.sqrt(len(self.heights) * self.stride[1] / self.stride[0])
        self.columns = max(1, round(square))

    def nearest(self, z: Any) -> Any:
        return np.searchsorted((self.heights[1:] + self.heights[:-1]) / 2, z)

    def shift(self, floor: Any) -> Array:
        row, column = np.divmod(floor, self.columns)
        return np.asarray(np.stack([column, -row], axis=-1) * self.stride)

    def project(self, x: Any, y: Any, z: Any) -> tuple[Any, Any]:
        shift = self.shift(self.nearest(z))
        return x + shift[..., 0], y + shift[..., 1]

    def set_ticks(self, ax: Axes) -> None:
        """Each panel is labelled in the level's own metres."""
        counts = (min(self.columns, len(self.heights)), math.ceil(len(self.heights) / self.columns))
        for index, (axis, sign) in enumerate(((ax.xaxis, 1), (ax.yaxis, -1))):
            ticks = np.asarray(MaxNLocator(3).tick_values(self.low[index], self.high[index]))
            ticks = ticks[(ticks >= self.low[index]) & (ticks <= self.high[index])]
            places = [ticks + sign * panel * self.stride[index] for panel in range(counts[index])]
            axis.set_ticks(np.concatenate(places), [f"{tick:g}" for tick in ticks] * counts[index])

    def place(self, rows: pd.DataFrame) -> Array:
        return np.column_stack(self.project(*rows[["x", "y", "z"]].to_numpy(float).T))


def _corners(tiles: pd.DataFrame) -> Array:
    return tiles[["x0", "y0", "x1", "y0", "x1", "y1", "x0", "y1"]].to_numpy().reshape(-1, 4, 2)


def _tint(code: int, name: str) -> Array:
    """A type called "red" is red."""
    turn, hue = divmod(code, len(_HUES))
    colour = CSS4_COLORS.get(name, _HUES[hue])
    return 1 - _TINTS[turn % len(_TINTS)] * (1 - np.array(to_rgb(colour)))


def _draw_rooms(ax: Axes, floors: _Floors, tiles: pd.DataFrame, doors: pd.DataFrame) -> None:
    """A tile shows on every floor that it has a doorway on, so stairs show on two."""
    sides = np.column_stack([np.r_[doors.a, doors.b], np.tile(floors.nearest(doors.z), 2)])
    tile, floor = np.unique(sides, axis=0).T
    outlines = _corners(tiles)[tile] + floors.shift(floor)[:, None]
    codes = tiles.type.cat.codes.to_numpy()[tile]
    few = len(tiles) <= _MOST_NUMBERED
    for listed, code in enumerate(np.unique(codes)):
        name = tiles.type.cat.categories[code]
        label = f"{code} {literal(name)}" if listed < _MOST_TYPES_LISTED else None
        rooms = list(outlines[codes == code])
        ax.add_collection(
            PolyCollection(
                rooms,
                facecolors=[_tint(code, name)],
                edgecolors=INK,
                linewidths=0.8 if few else 0.1,
                label=label,
            )
        )
    stairs = outlines[np.bincount(tile)[tile] > 1]
    if len(stairs):
        ax.add_collection(
            PolyCollection(
                list(stairs),
                facecolors="none",
                edgecolors=GREY,
                linewidths=0,
                hatch="////",
                label="stairs",
            )
        )
    for outline, code in zip(outlines, codes, strict=True) if few else ():
        ax.annotate(
            str(code),
            outline[3],
            xytext=(1.2, -1.2),
            textcoords="offset points",
            va="top",
            fontsize=5.5,
        )


def _draw_ways(ax: Axes, floors: _Floors, level: Level) -> None:
    tiles, doors = level.tiles, level.doors
    sills = floors.place(doors)
    half = (
        np.array([_ACROSS[facing] for facing in doors.facing]) * doors.width.to_numpy()[:, None] / 2
    )
    ax.add_collection(
        LineCollection(
            list(np.stack([sills - half, sills + half], 1)), colors="white", linewidths=1.6
        )
    )

    middles, shift = _corners(tiles).mean(axis=1), floors.shift(floors.nearest(doors.z))
    ways = np.stack([middles[doors.a] + shift, sills, middles[doors.b] + shift], axis=1)
    main = tiles.main_path.to_numpy()[doors.b] & (doors.b - doors.a == 1).to_numpy()
    ax.add_collection(
        LineCollection(list(ways[main]), colors=BLUE, linewidths=1.8, label="main path")
    )
    if not main.all():
        ax.add_collection(
            LineCollection(
                list(ways[~main]), colors=INK, linewidths=0.9, linestyles=":", label="side way"
            )
        )

    def mark(at: Array, label: str, marker: str, colour: str, size: float) -> None:
        if len(at):
            ax.scatter(
                at[:, 0],
                at[:, 1],
                s=size,
                marker=marker,
                color=colour,
                edgecolors=INK,
                linewidths=0.5,
                label=label,
                zorder=4,
            )

    pickups, spots = level.table("pickups"), level.table("spots")
    if len(tiles) <= _MOST_NUMBERED:
        mark(floors.place(level.table("barrows")), "barrow", "^", PURPLE, 10)
    mark(floors.place(pickups[pickups.kind == "health"]), "health", "P", "white", 35)
    for code, name in enumerate(doors.key.cat.categories):
        colour = (YELLOW, ORANGE, *SERIES[2:], BLUE)[code]
        mark(
            sills[(doors.key.cat.codes == code).to_numpy()],
            f"{literal(name)} lock",
            "s",
            colour,
            40,
        )
        mark(floors.place(pickups[pickups.key == code]), f"{literal(name)} key", "d", colour, 45)
    mark(floors.place(spots.iloc[[level._native.start]]), "start", "o", GREEN, 70)
    mark(floors.place(spots.iloc[[level._native.exit]]), "exit", "*", RED, 170)


def _draw_bounds(ax: Axes, floors: _Floors, bounds: list[dict[str, Any]]) -> None:
    for keep_out, label in ((False, "bounds"), (True, "keep out")):
        outlines = [
            np.array(shape["corners"]) + floors.shift(floor)
            for floor, z in enumerate(floors.heights)
            for shape in bounds
            if shape["keep_out"] == keep_out and shape["low"] <= z < shape["high"]
        ]
        if outlines:
            look: dict[str, Any] = (
                {"edgecolors": RED, "hatch": "xxx"}
                if keep_out
                else {"edgecolors": GREY, "linestyles": "--"}
            )
            ax.add_collection(
                PolyCollection(outlines, facecolors="#f4f4f4", zorder=0, label=label, **look)
            )


def draw_tiles(level: Level, ax: Axes) -> Canvas:
    tiles, doors = level.tiles, level.doors
    bounds = json.loads(level.to_json())["plan"]["bounds"]
    corners = np.concatenate([*_corners(tiles), *(np.array(shape["corners"]) for shape in bounds)])
    if (
        np.ptp(doors.z) > 0
        and np.ptp(corners, axis=0).prod()
        > 2 * np.ptp(np.concatenate(_corners(tiles)), axis=0).prod()
    ):
        # Bounds that leave this much room would shrink every floor to a speck.
        bounds, corners = [], np.concatenate(_corners(tiles))
    floors = _Floors(doors.z.to_numpy(), corners)
    _draw_rooms(ax, floors, tiles, doors)
    pillars = level.table("obstacles")
    if len(pillars):
        size = 2 * pillars.radius.to_numpy()
        ax.add_collection(
            EllipseCollection(
                size,
                size,
                0,
                units="xy",
                offsets=floors.place(pillars),
                offset_transform=ax.transData,
                facecolors=INK,
            )
        )
    _draw_ways(ax, floors, level)
    _draw_bounds(ax, floors, bounds)
    if len(floors.heights) > 1:
        floors.set_ticks(ax)
        for floor, z in enumerate(floors.heights):
            x, y = floors.shift(floor) + np.array([floors.low[0], floors.high[1]])
            ax.text(
                x, y, f"z {'≈' if floors.banded else '='} {z:.4g} m", va="bottom", fontsize="small"
            )
    ax.autoscale_view()
    legend(ax, loc="upper left", bbox_to_anchor=(1, 1), fontsize="x-small")
    return Canvas(ax, floors.project)
