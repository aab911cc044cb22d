"""A world's waypoints, links and areas."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from ..world import World
from .level import capsules
from .style import GREEN, GREY, INK, RED, SERIES, dots, legend, literal, plan_axes

_MOST_LABELS = 150


def draw_world(world: World, ax: Axes | None = None, usage: pd.Series | None = None) -> Axes:
    """`usage`, by (source, target), draws each link as thick as it is likely."""
    ax = plan_axes(ax)
    points, links = world.waypoints.set_index("id"), world.links
    at = points[["x", "y"]]
    a, b = at.loc[links.source].to_numpy(), at.loc[links.target].to_numpy()
    lines = list(np.stack([a, b], axis=1))
    ax.add_collection(LineCollection(lines, colors=GREY, linewidths=0.7))
    pairs = pd.MultiIndex.from_frame(links[["source", "target"]])
    one_way = ~pairs.isin(pairs.swaplevel())
    middle, along = (a + b)[one_way] / 2, (b - a)[one_way]
    ax.quiver(
        *middle.T,
        *(along / np.hypot(*along.T)[:, None]).T,
        color=GREY,
        angles="xy",
        pivot="mid",
        units="dots",
        scale=0.09,
        width=1.2,
        headwidth=6,
        headlength=8,
        headaxislength=7,
    )
    if usage is not None:
        widths = 7 * usage.reindex(pairs, fill_value=0).to_numpy()
        ax.add_collection(
            LineCollection(lines, colors=INK, linewidths=widths, alpha=0.55, capstyle="round")
        )
        ax.plot([], [], color=INK, alpha=0.55, lw=7, label="on every route")

    labels = len(points) <= _MOST_LABELS
    for index, area in enumerate(world.areas.itertuples()):
        colour, own = SERIES[index % (len(SERIES) - 1)], at.loc[area.waypoints].to_numpy()
        if np.isnan(area.radius):
            shape = capsules(
                own, np.broadcast_to(own.mean(axis=0), own.shape), np.full(len(own), 2.0)
            )
        else:
            shape = capsules(
                np.array([[area.x0, area.y0]]),
                np.array([[area.x1, area.y1]]),
                np.array([area.radius]),
            )
        ax.add_collection(PolyCollection(list(shape), facecolors=colour, alpha=0.25))
        if labels:
            ax.annotate(
                literal(area.id),
                own.mean(axis=0),
                xytext=(0, -12),
                textcoords="offset points",
                color=colour,
                weight="bold",
                ha="center",
            )
    dots(ax, at[points.entry], s=26, color=INK, label="entry", zorder=3)
    dots(
        ax,
        at[~points.entry],
        s=22,
        color="white",
        edgecolors=INK,
        label="other waypoint",
        zorder=3,
    )
    dots(ax, at.loc[world.start], s=80, color=GREEN, label="start", zorder=4)
    dots(ax, at.loc[world.exit], s=160, marker="*", color=RED, label="exit", zorder=4)
    for name, x, y in at.itertuples() if labels else ():
        ax.annotate(literal(name), (x, y), xytext=(4, 4), textcoords="offset points", fontsize=7)
    ax.autoscale_view()
    legend(ax)
    return ax
