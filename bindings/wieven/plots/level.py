"""A level from above."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from numpy.typing import NDArray

from ..level import Level
from .style import BLUE, GREEN, INK, PURPLE, RED, Canvas, dots, legend, literal, plan_axes

_TREES, _GROUND = "#9db8a0", "#e2cfa5"
_MOST_TREES = 60_000
"""More than this are too small to make out."""


def capsules(a: NDArray[Any], b: NDArray[Any], radius: NDArray[Any]) -> NDArray[Any]:
    """The outline round each line from `a` to `b`."""
    heading = np.arctan2(*(b - a).T[::-1])[:, None]
    half_turn = np.linspace(-np.pi / 2, np.pi / 2, 9)
    ends = []
    for centre, angle in ((b, heading + half_turn), (a, heading + half_turn + np.pi)):
        ends.append(
            centre[:, None] + radius[:, None, None] * np.stack([np.cos(angle), np.sin(angle)], -1)
        )
    return np.concatenate(ends, axis=1)


def _draw_forest(level: Level, ax: Axes) -> Canvas:
    trees, spots, strips = (level.table(part) for part in ("obstacles", "spots", "strips"))
    if len(trees) <= _MOST_TREES:
        size = trees.radius.to_numpy() * 3.5  # About a crown; trunks alone would not show.
        ax.add_collection(
            EllipseCollection(
                size,
                size,
                0,
                units="xy",
                offsets=trees[["x", "y"]],
                offset_transform=ax.transData,
                facecolors=_TREES,
            )
        )
        ax.update_datalim(trees[["x", "y"]].to_numpy())
    at = spots[["x", "y"]].to_numpy()
    a, b = at[strips.source], at[strips.target]
    ax.add_collection(
        PolyCollection(
            list(capsules(a, b, strips.radius.to_numpy())), facecolors=_GROUND, edgecolors=_GROUND
        )
    )
    on_route = (strips.target <= level._native.exit).to_numpy()
    lines = np.stack([a, b], axis=1)
    ax.add_collection(
        LineCollection(list(lines[on_route]), colors=BLUE, linewidths=1.6, label="route")
    )
    ax.add_collection(
        LineCollection(
            list(lines[~on_route]), colors=INK, linewidths=0.8, linestyles=":", label="blind trail"
        )
    )
    barrows = level.table("barrows")
    ax.scatter(barrows.x, barrows.y, s=14, marker="^", color=PURPLE, label="barrow")
    dots(
        ax, at[level._native.start], s=70, color=GREEN, edgecolors="white", label="start", zorder=4
    )
    dots(
        ax,
        at[level._native.exit],
        s=150,
        marker="*",
        color=RED,
        edgecolors="white",
        label="exit",
        zorder=4,
    )
    ax.autoscale_view()
    legend(ax, loc="best" if len(strips) < 2000 else "upper right")
    return Canvas(ax, lambda x, y, z: (x, y))


def draw_level(level: Level, ax: Axes | None = None) -> Canvas:
    ax = plan_axes(ax)
    ax.set_title(literal(f"{level.scenario.name}, seed {level.seed}"))
    if len(level.tiles):
        from .tiles import draw_tiles

        return draw_tiles(level, ax)
    return _draw_forest(level, ax)
