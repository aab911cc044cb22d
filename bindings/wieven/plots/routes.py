"""The exact distribution of routes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from .style import BLUE, INK, RED, axes, legend, literal
from .world import draw_world

if TYPE_CHECKING:
    from ..exact import ExactRoutes


def draw_usage(exact: ExactRoutes, ax: Axes | None) -> Axes:
    ax = draw_world(exact.world, ax, exact.links.set_index(["source", "target"]).used)
    if len(exact.failures):
        at = exact.world.waypoints.set_index("id").loc[exact.failures.waypoint]
        size = 40 + 900 * exact.failures.probability
        ax.scatter(at.x, at.y, s=size, color="none", edgecolors=RED, lw=2, zorder=5)
        ax.scatter([], [], s=80, color="none", edgecolors=RED, lw=2, label="walks fail here")
        legend(ax)
    ax.set_title(literal(f"{exact.scenario.name}: {exact.failure_probability:.1%} of walks fail"))
    return ax


def draw_lengths(exact: ExactRoutes, ax: Axes | None) -> Axes:
    ax = axes(ax)
    ax.set(xlabel="length (m)", ylabel="probability, given success")
    ax.set_title(literal(exact.scenario.name))
    if exact.route_count:
        ax.hist(exact.lengths.length, 40, weights=exact.lengths.probability, color=BLUE)
        ax.axvline(exact.mean_length, color=INK, linestyle="--", label="mean")
        legend(ax)
    return ax
