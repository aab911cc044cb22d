"""Plays each of many levels many times, to find those that fit a brief and those that are unfair."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from . import _core, intervals, jobs
from .arguments import Whole, whole
from .batches import simulate
from .display import Pictured
from .errors import GenerationError, ScenarioError
from .intervals import Estimate
from .level import generate
from .result import NOT_MEASURES, played
from .scenario import Source, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SECOND_LOOK = 3
"""Times as many runs, for a level that stands out."""


@dataclass(frozen=True, repr=False)
class SeedSearch(Pictured):
    """`table` has a row for each level: `level_seed`, `failure_rate` with `low` and `high`, the mean
    of each measure, `fits` and `unfair`. `failure_rate` is over all levels, clustered by level."""

    table: pd.DataFrame
    failure_rate: Estimate

    _picture_size = (7.5, 4.5)

    @property
    def fitting(self) -> pd.DataFrame:
        return self.table[self.table.fits]

    @property
    def unfair(self) -> pd.DataFrame:
        return self.table[self.table.unfair].sort_values("failure_rate", ascending=False)

    def plot(self, ax: Axes | None = None) -> Axes:
        from .plots.studies import draw_seeds

        return draw_seeds(self.table, ax)

    def __repr__(self) -> str:
        def listed(rows: pd.DataFrame) -> str:
            return (
                ", ".join(map(str, rows.level_seed[:5])) + (", …" if len(rows) > 5 else "")
                if len(rows)
                else "none"
            )

        return (
            f"{len(self.table)} levels, failure rate {self.failure_rate.text()}.\n"
            f"Fit the brief ({len(self.fitting)}): {listed(self.fitting)}\n"
            f"Unfair ({len(self.unfair)}): {listed(self.unfair)}"
        )


def find_seeds(
    scenario: Source = "trail",
    brief: Mapping[str, tuple[float, float]] | None = None,
    levels: Whole = 100,
    runs: Whole = 100,
    agent: str = "novice",
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    unfair_by: float = 0.1,
    progress: bool = True,
) -> SeedSearch:
    """`brief` gives a (low, high) for any of `failure_rate`, `length` and the measures of a run.

    `duration` is that of escapes. A level is unfair if its failure rate is surely more than
    `unfair_by` above the usual one. A level that seems to fit or to be unfair is played afresh, and
    judged on those runs alone, so that luck cannot put it on either list.
    """
    scenario, seed, wanted = load(scenario), whole("seed", seed), dict(brief or {})
    count, runs = whole("levels", levels, 1, 10**6), whole("runs", runs, 2, 10**6)

    def measure(level_seed: int, look: int) -> tuple[dict[str, Any], Any]:
        level = generate(scenario, level_seed)
        result = simulate(
            scenario,
            runs * (_SECOND_LOOK if look else 1),
            agent,
            _core.level_seed(level_seed, look),
            threads,
            level=level,
            progress=False,
        )
        rows, rate = played(result.runs), result.failure_rate
        row = {
            "level_seed": level_seed,
            "runs": len(rows),
            "failure_rate": rate.estimate,
            "low": rate.low,
            "high": rate.high,
            "length": level.length,
        }
        row |= rows.drop(columns=[*NOT_MEASURES, "failed"]).mean().to_dict() | {
            "duration": rows.duration[~rows.failed].mean()
        }
        if unknown := wanted.keys() - row.keys():
            raise ScenarioError(
                f"{unknown.pop()} is not a measure; they are failure_rate, {', '.join(list(row)[5:])}"
            )
        return row, rows.failed

    first = []
    with jobs.progress_bar(count, " levels", progress) as tell:
        for index in range(count):
            try:
                first.append(measure(_core.level_seed(seed, index), 0))
            except GenerationError:
                if index == count - 1 and not first:
                    raise
            tell(index + 1)
    failed = pd.concat([runs_failed for _, runs_failed in first], keys=range(len(first)))
    overall = intervals.rate(failed, clusters=failed.index.get_level_values(0))

    def fits(row: dict[str, Any]) -> bool:
        return bool(wanted) and all(
            low <= row[name] <= high for name, (low, high) in wanted.items()
        )

    rows = []
    for row, _ in first:
        stands_out = fits(row) or row["failure_rate"] > overall.estimate + unfair_by
        judged = measure(row["level_seed"], 1)[0] if stands_out else row
        rows.append(
            judged | {"fits": fits(judged), "unfair": judged["low"] > overall.estimate + unfair_by}
        )
    return SeedSearch(pd.DataFrame(rows), overall)
