"""Two scenarios on the same levels."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import intervals
from .arguments import Whole
from .batches import simulate
from .display import Pictured
from .intervals import Estimate
from .result import NOT_MEASURES, UNITS, Result, played
from .scenario import Source

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def paired_rate(a: Any, b: Any) -> Estimate:
    """b's share less a's, with Agresti and Min's interval, which has width even if they agree."""
    gained, lost, count = float(np.sum(b & ~a)), float(np.sum(a & ~b)), len(a)
    if not count:
        return intervals.UNKNOWN
    middle = (gained - lost) / (count + 2)
    half = (
        intervals.Z
        * math.sqrt((gained + lost + 1) - (gained - lost) ** 2 / (count + 2))
        / (count + 2)
    )
    difference = (gained - lost) / count
    return Estimate(
        difference, max(-1, min(difference, middle - half)), min(1, max(difference, middle + half))
    )


@dataclass(frozen=True, repr=False)
class Comparison(Pictured):
    """`a` and `b` are the two results. Every difference is b less a."""

    a: Result
    b: Result

    _picture_size = (7.5, 4)

    @property
    def names(self) -> tuple[str, str]:
        changes = self.b.scenario.changes(self.a.scenario)
        agents = self.a.agent != self.b.agent

        def name(letter: str, result: Result) -> str:
            words = [result.agent] * agents
            if self.a.scenario.name != self.b.scenario.name:
                words.append(result.scenario.name)
            elif len(changes) == 1:
                words += [f"{key} = {result.scenario[key]}" for key in changes]
            return f"{letter}: {', '.join(words)}" if words else letter

        return name("A", self.a), name("B", self.b)

    @property
    def same_levels(self) -> bool:
        return self.a.level is not None or self.a.scenario.makes_same_levels(self.b.scenario)

    @cached_property
    def table(self) -> pd.DataFrame:
        """By measure: a, b, difference, low, high (95%), real, unit. Over runs where both had a level."""
        a, b = played(self.a.runs), played(self.b.runs)
        both = a.index.intersection(b.index)
        a, b = a.loc[both], b.loc[both]
        rows = {
            "failure_rate": (a.failed.mean(), b.failed.mean(), *paired_rate(a.failed, b.failed))
        }
        for name in (name for name in self.a.runs if name not in NOT_MEASURES):
            known = a[name].notna() & b[name].notna()
            rows[name] = (
                a[name][known].mean(),
                b[name][known].mean(),
                *intervals.mean(b[name] - a[name]),
            )
        table = pd.DataFrame.from_dict(
            rows, "index", columns=["a", "b", "difference", "low", "high"]
        )
        table["real"] = (table.low > 0) | (table.high < 0)
        return table.assign(unit=[UNITS.get(name, "") for name in rows]).rename_axis("measure")

    @property
    def verdict(self) -> str:
        """A sentence on whether the failure rates differ."""
        row = self.table.loc["failure_rate"]
        if math.isnan(row.difference):
            return "No seed gave a level in both scenarios, so there is nothing to compare."
        basis = f"{len(self.a.runs):,} pairs of runs on the same {'levels' if self.same_levels else 'seeds'}"
        span = f"{100 * row.low:+.1f} to {100 * row.high:+.1f} points"
        if row.real:
            return (
                f"B is {'harder' if row.difference > 0 else 'easier'} than A: {row.b:.1%} of runs fail, against "
                f"{row.a:.1%}. The difference is real ({span}, from {basis})."
            )
        return (
            f"{row.b:.1%} of runs fail in B and {row.a:.1%} in A, which may be chance: the true difference could be "
            f"anything from {span} ({basis})."
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw both survival curves."""
        from .plots.result import draw_survival

        return draw_survival([self.a, self.b], ax, names=self.names)

    def __repr__(self) -> str:
        return self.verdict

    def _repr_html_(self) -> str:
        main = ["failure_rate", "duration", "damage", "tension_mean", "peaks", "rests"]
        return super()._repr_html_() + str(
            self.table.loc[main].to_html(float_format="{:.3g}".format)
        )


def compare(
    a: Source,
    b: Source,
    runs: Whole = 2000,
    agent: str | tuple[str, str] = "novice",
    seed: Whole = 0,
    threads: Whole | None = None,
    **options: Any,
) -> Comparison:
    """Play both scenarios on the same seeds. `agent` may be a pair, to compare two agents.

    `options` are `simulate`'s `level`, `executor` and `progress`.
    """
    if unknown := options.keys() - {"level", "executor", "progress"}:
        raise TypeError(f"compare() has no argument {unknown.pop()!r}")
    first, second = (agent, agent) if isinstance(agent, str) else agent
    return Comparison(
        simulate(a, runs, first, seed, threads, **options),
        simulate(b, runs, second, seed, threads, **options),
    )
