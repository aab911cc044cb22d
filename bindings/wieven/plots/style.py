"""One look for every plot. The colours are Okabe and Ito's, which colour-blind readers tell apart."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY = "#222222", "#8a8a8a"
SERIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK)
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
MARKERS = ("o", "s", "^", "D", "v", "P", "X")


class Canvas(NamedTuple):
    """A drawn level, and where on it a point (x, y, z) of the level lies."""

    ax: Axes
    project: Callable[[Any, Any, Any], tuple[Any, Any]]


def new_figure(size: tuple[float, float], managed: bool = True) -> Figure:
    """A managed figure is pyplot's: a notebook or `plt.show()` shows it."""
    if not managed:
        return Figure(figsize=size, layout="constrained")
    from matplotlib import pyplot

    return pyplot.figure(figsize=size, layout="constrained")


def axes(ax: Axes | None, size: tuple[float, float] = (7.5, 4.2)) -> Axes:
    if not isinstance(ax, Axes | None):
        raise TypeError(
            f"ax must be a matplotlib Axes, not {ax!r}; to write a file, use .save_plot(path)"
        )
    ax = ax or new_figure(size).subplots()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plan_axes(ax: Axes | None) -> Axes:
    ax = axes(ax, (8, 7))
    ax.set_aspect("equal", adjustable="datalim")
    ax.set(xlabel="east (m)", ylabel="north (m)")
    return ax


def literal(text: object) -> str:
    """A user's text, which matplotlib will neither read as mathematics nor hide from a legend."""
    escaped = str(text).replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def dots(ax: Axes, points: Any, **look: Any) -> None:
    """Mark one [x, y], or rows of them."""
    rows = np.atleast_2d(np.asarray(points, dtype=float))
    ax.scatter(rows[:, 0], rows[:, 1], **look)


def series(index: int) -> dict[str, Any]:
    """A line's colour and dashes, so that colour is never the only difference."""
    return {"color": SERIES[index % len(SERIES)], "linestyle": DASHES[index % len(DASHES)]}


def legend(ax: Axes, **options: Any) -> None:
    ax.legend(**{"fontsize": "small", "framealpha": 0.85, "edgecolor": "none", **options})


def labelled(measure: str) -> str:
    from ..result import UNITS

    name = literal(measure.replace("_", " "))
    return f"{name} ({UNITS[measure]})" if measure in UNITS else name
