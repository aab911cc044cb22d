"""A batch's tension, survival and deaths."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .. import _core
from ..result import Result, played
from .level import draw_level
from .style import BLUE, GREY, INK, RED, Canvas, axes, legend, literal, new_figure, series

ALONG = {"progress": "progress along the route (0 to 1)", "time": "time (s)"}
_RINGS_ACROSS = 30
_FEWEST_RUNS = 0.02
"""Bands end where fewer than this share of the runs are still going."""


def tension_axes(ax: Axes | None, over: str) -> Axes:
    ax = axes(ax)
    ax.set(xlabel=ALONG[over], ylabel="tension (0 to 1)", ylim=(0, 1))
    for level in (_core.REST_LEVEL, _core.PEAK_LEVEL):
        ax.axhline(level, color=GREY, lw=0.6, ls=":")
    return ax


def draw_tension(result: Result, ax: Axes | None = None, over: str = "progress") -> Axes:
    return draw_tension_bands(result, tension_axes(ax, over), over)


def draw_tension_bands(result: Result, ax: Axes, over: str) -> Axes:
    bands = result.tension_bands(over)
    bands = bands[bands.runs >= bands.runs.max() * _FEWEST_RUNS]
    ax.fill_between(
        bands[over], bands.q10, bands.q90, color=BLUE, alpha=0.15, lw=0, label="80% of runs"
    )
    ax.fill_between(
        bands[over], bands.q25, bands.q75, color=BLUE, alpha=0.3, lw=0, label="half of runs"
    )
    ax.plot(bands[over], bands.q50, color=BLUE, label="median")
    if over == "progress" and result.scenario["director.kind"] == "curve":
        ax.plot(*np.array(result.scenario["director.curve"]).T, color=INK, ls="--", label="target")
    ax.margins(x=0)
    legend(ax, loc="upper left", ncols=2)
    return ax


def draw_survival(
    results: Sequence[Result],
    ax: Axes | None = None,
    over: str = "progress",
    names: Sequence[str] | None = None,
) -> Axes:
    ax = axes(ax)
    for index, result in enumerate(results):
        if played(result.runs).empty:
            continue
        curve, look = result.survival(over), series(index)
        ax.fill_between(curve[over], curve.low, curve.high, color=look["color"], alpha=0.2, lw=0)
        ax.plot(
            curve[over],
            curve.survival,
            label=literal(names[index] if names else result.agent),
            **look,
        )
    ax.set(xlabel=ALONG[over], ylabel="players not yet failed", ylim=(0, 1.02))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.margins(x=0)
    if ax.lines:
        legend(ax, loc="lower left")
    return ax


def mark_caught(result: Result, canvas: Canvas) -> Any:
    caught = result.runs[result.runs.outcome == "caught"]
    x, y = canvas.project(caught.x, caught.y, caught.z)
    # One ring for each few metres, as large as its share of the deaths.
    places = pd.DataFrame({"x": x, "y": y})
    reach = max(canvas.ax.dataLim.size) / _RINGS_ACROSS
    rings = places.groupby([places.x // reach, places.y // reach])
    middle, sizes = rings.mean(), 20 + 3000 * rings.size() / max(len(caught), 30)
    return canvas.ax.scatter(
        middle.x,
        middle.y,
        s=sizes.clip(upper=500),
        facecolors=(RED, 0.7),
        edgecolors=INK,
        lw=0.6,
        zorder=5,
    )


def draw_caught(result: Result, ax: Axes | None = None) -> Axes:
    if result.level is not None:
        canvas = draw_level(result.level, ax)
        mark_caught(result, canvas)
        canvas.ax.set_title(f"Where the {result.agent} was caught (larger rings: more often)")
        return canvas.ax
    ax, hazard = axes(ax), result.hazard()
    errors = [hazard.hazard - hazard.low, hazard.high - hazard.hazard]
    ax.bar(hazard.progress + 0.05, hazard.hazard, width=0.09, yerr=errors, color=RED, alpha=0.8)
    ax.set(
        xlabel=ALONG["progress"],
        ylabel="fail here, of those who reach it",
        xlim=(0, 1),
        title=f"Where the {result.agent} was caught",
    )
    ax.set_ylim(bottom=0)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def draw_causes(result: Result, ax: Axes | None = None) -> Axes:
    ax, causes = axes(ax), result.causes().fillna(0)
    errors = [causes.estimate - causes.low, causes.high - causes.estimate]
    ax.barh(
        [name.replace("_", " ") for name in causes.index], causes.estimate, xerr=errors, color=BLUE
    )
    ax.invert_yaxis()
    ax.set(xlabel="share of those caught", title="At the last strike")
    ax.set_xlim(left=0)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def overview(result: Result, managed: bool = True) -> Figure:
    figure = new_figure((12, 7), managed)
    panels = figure.subplot_mosaic("CT;CS;CW" if result.level else "TS;CW")
    figure.suptitle(literal(result._caption()))
    draw_tension(result, panels["T"]).set_title("Tension")
    draw_survival([result], panels["S"]).set_title("Survival")
    draw_caught(result, panels["C"])
    draw_causes(result, panels["W"])
    return figure
