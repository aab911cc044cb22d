"""Expressive ranges, contact sheets and responses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..errors import GenerationError
from ..level import generate
from ..scenario import Scenario
from .style import MARKERS, axes, labelled, legend, literal, new_figure, series

if TYPE_CHECKING:
    from ..expressive import ExpressiveRange, Response

_PANEL = 3.0
"""Inches."""


def _panels(count: int, columns: int, shape: float = 1) -> tuple[Figure, list[Axes]]:
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    figure = new_figure((_PANEL * shape * columns, _PANEL * rows))
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def draw_range(found: ExpressiveRange, ax: Axes | None) -> Axes:
    ax = axes(ax, (6.5, 5))
    counts = np.ma.masked_equal(found._counts.T, 0)
    cells = ax.pcolormesh(*found._edges, counts, cmap="viridis", vmin=0)
    ax.figure.colorbar(cells, ax=ax, label="levels")
    ax.set(xlabel=labelled(found.x), ylabel=labelled(found.y), title=literal(found.scenario.name))
    return ax


def draw_sheet(scenario: Scenario, seeds: list[int], columns: int, notes: list[str]) -> Figure:
    figure, panels = _panels(len(seeds), columns)
    for ax, seed, note in zip(panels, seeds, notes, strict=True):
        try:
            generate(scenario, seed).plot(ax)
        except GenerationError as error:
            ax.text(0.5, 0.5, f"no level: {error.reason}", ha="center", transform=ax.transAxes)
        if key := ax.get_legend():
            key.remove()
        ax.set_title(literal(f"seed {seed}\n{note}".strip()), fontsize="small")
        ax.set_axis_off()
    return figure


def draw_response(found: Response, ax: Axes | None, measure: str) -> Axes:
    (name, values), *others = found.values.items()
    estimate, low, high = (
        found.grid(measure, column).reshape(len(values), -1).T
        for column in ("estimate", "low", "high")
    )
    ax = axes(ax)
    numeric = all(type(value) in (int, float) for value in values)
    order = np.argsort(values) if numeric else np.arange(len(values))
    x = np.array(values)[order] if numeric else order
    if not numeric:
        ax.set_xticks(x, [literal(value) for value in values])
    elif x.dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    for line, label in enumerate(others[0][1] if others else [""]):
        look, marker = series(line), MARKERS[line % len(MARKERS)]
        ax.plot(x, estimate[line, order], marker=marker, label=literal(label), **look)
        ax.fill_between(
            x, low[line, order], high[line, order], color=look["color"], alpha=0.2, lw=0
        )
    if others:
        legend(ax, title=literal(others[0][0]))
    ax.set(xlabel=literal(name), ylabel=labelled(measure))
    return ax


def draw_responses(found: Response, measures: Sequence[str]) -> Figure:
    figure, panels = _panels(len(measures), 4, 1.2)
    for ax, measure in zip(panels, measures, strict=True):
        key = draw_response(found, ax, measure).get_legend()
        if key and ax is not panels[0]:
            key.remove()
    return figure
