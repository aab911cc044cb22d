"""A batch of runs, and what can be said of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core, intervals, tables
from .arguments import PathLike, Whole, whole
from .display import Pictured
from .errors import ScenarioError
from .intervals import Estimate
from .level import Level, generate, level_from_json
from .replay import Replay
from .scenario import Scenario

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMAT = "wieven-result"
NOT_MEASURES = ("run", "level_seed", "outcome", "ticks", "cause", "x", "y", "z", "section")
UNITS = dict.fromkeys(
    ("duration", "map_time", "light_time", "sprint_time", "first_sighting",
     "peak_gap", "rest_gap", "longest_lull", "longest_stress"), "s"
) | {"walked": "m", "length": "m", "damage": "points"}  # fmt: skip


@dataclass(frozen=True)
class Recipe:
    """What remakes any run of a batch from its number."""

    scenario: Scenario
    agent: str
    seed: int
    level: Level | None
    rules_version: int = _core.RULES_VERSION

    def about(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "rules_version": self.rules_version,
            "name": self.scenario.name,
            "scenario": self.scenario.to_toml(complete=True),
            "agent": self.agent,
            "seed": self.seed,
            "level": self.level and self.level.to_json(),
        }

    @classmethod
    def from_about(cls, about: dict[str, Any], path: PathLike) -> Recipe:
        if about.get("format") != FORMAT:
            raise ScenarioError(f"{path}: this holds {about.get('format')}, not a result")
        level = about["level"] and level_from_json(about["level"], about["name"])
        scenario = Scenario.from_toml(about["scenario"], about["name"])
        return cls(scenario, about["agent"], about["seed"], level, about["rules_version"])


def played(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs that had a level, with a column `failed`."""
    rows = runs[runs.outcome != "no_level"]
    return rows.assign(failed=rows.outcome != "escaped")


class Result(Pictured):
    """Get one from `simulate` or `load_result`."""

    def __init__(
        self,
        recipe: Recipe,
        parts: Callable[[], Iterable[pd.DataFrame]],
        counts: dict[str, NDArray[Any]],
    ) -> None:
        self._recipe = recipe
        self._parts = parts
        self._counts = counts
        self.scenario = recipe.scenario
        self.agent = recipe.agent
        self.seed = recipe.seed
        self.level = recipe.level

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run. A checkpointed study's are read when first asked for."""
        return tables.concatenate(list(self._parts()))

    @cached_property
    def _outcomes(self) -> dict[str, int]:
        return pd.DataFrame(part.outcome.value_counts() for part in self._parts()).sum().to_dict()

    def __len__(self) -> int:
        return int(sum(self._outcomes.values()))

    @property
    def failure_rate(self) -> Estimate:
        """Caught or lost, among the runs that had a level."""
        ended = self._outcomes
        return intervals.share(ended["caught"] + ended["lost"], len(self) - ended["no_level"])

    def summary(self) -> pd.DataFrame:
        """Rates, then the mean of each measure, with 95% intervals: estimate, low, high, unit."""
        ended, moments = self._outcomes, intervals.Moments()
        for part in self._parts():
            names = [name for name in part if name not in NOT_MEASURES]
            moments.add(part[names].to_numpy(float)[(part.outcome != "no_level").to_numpy()])
        rows = {"failure_rate": self.failure_rate}
        for name in ("escaped", "caught", "lost"):
            rows[name] = intervals.share(ended[name], len(self) - ended["no_level"])
        rows["no_level"] = intervals.share(ended["no_level"], len(self))
        rows |= dict(zip(names, moments.means(), strict=True))
        table = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="measure"))
        return table.assign(unit=[UNITS.get(name, "") for name in rows])

    def tension_bands(
        self, over: str = "progress", quantiles: Sequence[float] = (0.1, 0.25, 0.5, 0.75, 0.9)
    ) -> pd.DataFrame:
        """Tension over `progress` or `time`, among the runs that got so far: mean and quantiles."""
        if over not in ("progress", "time"):
            raise ValueError(f"over is {over!r}, but must be 'progress' or 'time'")
        counts = self._counts[over][:, :-2]
        sums, squares = self._counts[over][counts.any(axis=1), -2:].T * _core.BAND_UNIT
        bins, levels = counts.shape
        place = (np.arange(bins) + 0.5) / bins
        if over == "time":
            place = np.arange(1, bins + 1) * _core.time_step(self.scenario._native)
        place, counts = place[counts.any(axis=1)], counts[counts.any(axis=1)]
        runs, level = counts.sum(axis=1), (np.arange(levels) + 0.5) / levels
        mean = sums / runs
        half = intervals.Z * np.sqrt(np.maximum(squares / runs - mean**2, 0) / runs)
        table = {over: place, "runs": runs, "mean": mean, "low": mean - half, "high": mean + half}
        below = counts.cumsum(axis=1) / runs[:, None]
        return pd.DataFrame(
            table | {f"q{q * 100:g}": level[(below >= q).argmax(axis=1)] for q in quantiles}
        )

    def survival(self, over: str = "progress", points: Whole = 101) -> pd.DataFrame:
        """The share of players who have not yet failed, over `progress` or `time`."""
        runs = played(self.runs)
        column = {"progress": runs.progress, "time": runs.duration}[over]
        place = np.linspace(
            0, 1 if over == "progress" else column.max(), whole("points", points, 2)
        )
        alive = 1 - np.searchsorted(np.sort(column[runs.failed]), place, side="right") / len(runs)
        low, high = intervals.wilson(alive, len(runs))
        return pd.DataFrame({over: place, "survival": alive, "low": low, "high": high})

    def hazard(self, stretches: Whole = 10) -> pd.DataFrame:
        """Of those who reach a part of the level, the share who fail there.

        On one fixed level the parts are its sections; otherwise equal stretches of progress.
        """
        runs = played(self.runs)
        if self.level is None:
            count = whole("stretches", stretches, 1, 1000)
            part = np.minimum(runs.progress * count, count - 1).astype(int)
            starts = np.arange(count) / count
            reached = np.bincount(part, minlength=count)[::-1].cumsum()[::-1]
        else:
            starts, part = self.level.table("sections").progress.to_numpy(), runs.section
            reached = self._counts["section"]
        failed = np.bincount(part[runs.failed], minlength=len(starts))
        table = pd.DataFrame({"progress": starts, "reached": reached, "failed": failed})
        table = table[table.reached > 0].rename_axis("section").reset_index()
        table["hazard"] = table.failed / table.reached
        table["low"], table["high"] = intervals.wilson(table.hazard, table.reached)
        return table

    def causes(self) -> pd.DataFrame:
        """What held at the last strike, as a share of the runs that were caught."""
        cause = self.runs.cause[self.runs.outcome == "caught"]
        names = pd.Index(list(cause.cat.categories), name="cause")
        return pd.DataFrame([intervals.rate(cause == name) for name in names], index=names)

    def replay(self, run: Whole) -> Replay:
        """Play run number `run` again, tick by tick."""
        number = whole("run", run)
        stored = self.runs[self.runs.run == number]
        if stored.empty:
            raise ScenarioError(f"there is no run {number}; they go up to {self.runs.run.max()}")
        if self.level is None:
            generate(self.scenario, seed=stored.level_seed.iloc[0])  # Says why, if it had no level.
        level = self.level._native if self.level else None
        replay = Replay(
            _core.replay_run(self.scenario._native, self.agent, self.seed, number, level)
        )
        traces = ["ticks", "walked", "tension_mean", "x", "y"]
        if (replay.runs[traces].to_numpy() != stored[traces].to_numpy()).any():
            raise ScenarioError(
                f"run {number} was made under rules version {self._recipe.rules_version}, and plays "
                f"out differently under version {_core.RULES_VERSION}"
            )
        return replay

    def plot(self, ax: Axes | None = None) -> Any:
        """Draw the tension bands on `ax`; without one, make a figure of the whole result."""
        from .plots import result

        return result.overview(self) if ax is None else result.draw_tension(self, ax)

    def plot_tension(self, ax: Axes | None = None, over: str = "progress") -> Axes:
        from .plots.result import draw_tension

        return draw_tension(self, ax, over)

    def plot_survival(self, ax: Axes | None = None, over: str = "progress") -> Axes:
        from .plots.result import draw_survival

        return draw_survival([self], ax, over)

    def plot_caught(self, ax: Axes | None = None) -> Axes:
        """Draw where players were caught: on the map of a fixed level, else along the route."""
        from .plots.result import draw_caught

        return draw_caught(self, ax)

    def picture(self) -> Figure:
        from .plots.result import overview

        return overview(self, managed=False)

    def save(self, path: PathLike) -> None:
        """As Parquet, with all that `load_result` needs; a `.csv` name gets the rows alone."""
        tables.save_table(path, self.runs, self._recipe.about() | {"counts": self._counts})

    def __reduce__(self) -> tuple[Any, ...]:
        return in_memory, (self._recipe, self.runs, self._counts)

    def __repr__(self) -> str:
        missing = self._outcomes["no_level"]
        return (
            f"<Result of {len(self):,} runs of {self.agent} on {self.scenario.name}: failure rate "
            f"{self.failure_rate.text()}{f'; {missing:,} had no level' if missing else ''}>"
        )


def in_memory(recipe: Recipe, runs: pd.DataFrame, counts: dict[str, Any]) -> Result:
    return Result(
        recipe, lambda: [runs], {over: np.asarray(values) for over, values in counts.items()}
    )


def load_result(path: PathLike) -> Result:
    """A saved result, or the folder of a checkpointed study, as far as it has come."""
    if os.path.isdir(os.path.expanduser(path)):
        from .batches import open_study

        return open_study(path)
    runs, about = tables.load_table(path)
    recipe = Recipe.from_about(about, path)
    return in_memory(recipe, runs, about["counts"])
