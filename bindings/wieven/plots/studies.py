"""Sweeps, rankings, tuning and seed searches."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..errors import ScenarioError
from ..scenario import Scenario
from .style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    RED,
    axes,
    labelled,
    legend,
    literal,
    series,
)

_RATES = ("failure_rate", "escaped", "caught", "lost", "no_level")


def _parameter_label(name: str, scenario: Scenario) -> str:
    unit = "" if name == "agent" else scenario.describe(name)["unit"]
    return literal(f"{name} ({unit})" if unit else name)


def _need(table: pd.DataFrame, measure: str) -> None:
    if f"{measure}_low" not in table:
        known = (name.removesuffix("_low") for name in table if name.endswith("_low"))
        raise ScenarioError(f"{measure} is not a measure; they are {', '.join(known)}")


def _measure_axis(ax: Axes, measure: str) -> None:
    ax.set_ylabel(labelled(measure))
    if measure in _RATES:
        ax.set_ylim(0, 1)
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def draw_lines(
    table: pd.DataFrame, varied: Sequence[str], measure: str, scenario: Scenario, ax: Axes | None
) -> Axes:
    _need(table, measure)
    ax, (along, *others) = axes(ax), varied
    numeric = pd.api.types.is_any_real_numeric_dtype(table[along])
    groups = list(table.groupby(others, sort=False)) if others else [((), table)]
    for index, (values, rows) in enumerate(groups):
        rows, look = rows.sort_values(along) if numeric else rows, series(index)
        x = (
            rows[along]
            if numeric
            else np.arange(len(rows)) + 0.08 * (index - (len(groups) - 1) / 2)
        )
        errors = [rows[measure] - rows[f"{measure}_low"], rows[f"{measure}_high"] - rows[measure]]
        name = ", ".join(
            str(value) if key == "agent" else f"{key} = {value}"
            for key, value in zip(others, values, strict=True)
        )
        look |= {} if numeric else {"linestyle": ""}
        ax.errorbar(
            x,
            rows[measure],
            errors,
            marker=MARKERS[index % len(MARKERS)],
            ms=5,
            capsize=2,
            label=literal(name),
            **look,
        )
        if not numeric:
            ax.set_xticks(range(len(rows)), [literal(value) for value in rows[along]])
    ax.set_xlabel(_parameter_label(along, scenario))
    _measure_axis(ax, measure)
    if others:
        legend(ax)
    return ax


def draw_heatmap(
    table: pd.DataFrame, varied: Sequence[str], measure: str, scenario: Scenario, ax: Axes | None
) -> Axes:
    _need(table, measure)
    ax, rate = axes(ax, (7, 5)), measure in _RATES
    grid = table.pivot_table(measure, index=varied[1], columns=varied[0], sort=False, dropna=False)
    image = ax.imshow(
        grid,
        origin="lower",
        aspect="auto",
        cmap="cividis",
        vmin=0 if rate else None,
        vmax=1 if rate else None,
    )
    for axis, values, name in (
        (ax.xaxis, grid.columns, varied[0]),
        (ax.yaxis, grid.index, varied[1]),
    ):
        axis.set_ticks(
            range(len(values)), [literal(f"{v:.4g}" if isinstance(v, float) else v) for v in values]
        )
        axis.set_label_text(_parameter_label(name, scenario))
    for (row, column), value in np.ndenumerate(grid.to_numpy()) if grid.size <= 100 else ():
        colour = "white" if np.asarray(image.norm(value)) < 0.55 else INK
        ax.text(
            column,
            row,
            f"{value:.0%}" if rate else f"{value:.3g}",
            ha="center",
            va="center",
            color=colour,
        )
    ax.figure.colorbar(
        image, ax=ax, label=labelled(measure), format=PercentFormatter(1) if rate else None
    )
    return ax


def draw_estimates(table: pd.DataFrame, ax: Axes | None, label: str) -> Axes:
    """A dot and an interval for each row of estimate, low and high."""
    ax = axes(ax)
    errors = np.maximum([table.estimate - table.low, table.high - table.estimate], 0)
    ax.errorbar(table.estimate, range(len(table)), xerr=errors, fmt="o", color=BLUE, capsize=3)
    ax.axvline(0, color=GREY, lw=0.8)
    ax.set_yticks(range(len(table)), [literal(name) for name in table.index])
    ax.set(xlabel=literal(label), ylim=(len(table) - 0.5, -0.5))
    return ax


def draw_trials(trials: pd.DataFrame, target: pd.Series, ax: Axes | None) -> Axes:
    ax = axes(ax)
    ax.axhspan(
        target.target - target.tolerance,
        target.target + target.tolerance,
        color=GREEN,
        alpha=0.2,
        lw=0,
        label="target",
    )
    for stage, colour, marker, size in (
        ("survey", GREY, "o", 14),
        ("step", BLUE, "s", 28),
        ("confirmation", ORANGE, "*", 130),
    ):
        rows = trials[trials.stage == stage]
        ax.scatter(
            rows.index + 1,
            rows[f"{target.agent}.{target.measure}"],
            color=colour,
            marker=marker,
            s=size,
            label=stage,
        )
    ax.set(xlabel="trial", title=f"Tuning for the {target.agent}")
    _measure_axis(ax, target.measure)
    legend(ax, loc="upper right")
    return ax


def draw_seeds(table: pd.DataFrame, ax: Axes | None) -> Axes:
    ax = axes(ax)
    kinds = (
        ("other levels", ~table.fits & ~table.unfair, GREY, "o"),
        ("fit the brief", table.fits, BLUE, "s"),
        ("unfair", table.unfair, RED, "X"),
    )
    for name, chosen, colour, marker in kinds:
        if (rows := table[chosen]).empty:
            continue
        errors = [rows.failure_rate - rows.low, rows.high - rows.failure_rate]
        ax.errorbar(
            rows.length,
            rows.failure_rate,
            errors,
            fmt=marker,
            color=colour,
            elinewidth=0.5,
            ms=5,
            label=name,
        )
    ax.set_xlabel("length of the level (m)")
    _measure_axis(ax, "failure_rate")
    legend(ax, loc="lower right")
    return ax
