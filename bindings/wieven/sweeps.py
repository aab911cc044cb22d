"""A grid of parameter values, and which parameters matter."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import _core, jobs, tables
from .arguments import MOST_ROWS, PathLike, Whole, plain, whole
from .batches import simulate
from .display import Pictured
from .errors import ScenarioError, optional
from .jobs import Checkpoint, Executor
from .level import Level
from .scenario import Scenario, Source, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CELLS = 100_000
_LIKELY_TO_MATTER = (
    "wieven.speed", "wieven.max_active", "wieven.health", "wieven.damage", "wieven.stalk_time",
    "flashlight.cooldown", "flashlight.range", "flashbang.cooldown", "player.speed", "player.stamina",
    "director.interval",
)  # fmt: skip


@dataclass(frozen=True)
class Cells:
    """Some settings of a scenario, each played on the same seeds."""

    scenario: Scenario
    runs: int
    agent: str
    seed: int
    threads: Whole | None
    level: Level | None

    def measure(self, values: dict[str, Any]) -> dict[str, float]:
        scenario = self.scenario.replace(
            {key: value for key, value in values.items() if key != "agent"}
        )
        result = simulate(
            scenario,
            self.runs,
            values.get("agent", self.agent),
            self.seed,
            self.threads,
            level=self.level,
            progress=False,
        )
        summary = result.summary()
        return {
            name + ending: summary.at[name, column]
            for name in summary.index
            for column, ending in (("estimate", ""), ("low", "_low"), ("high", "_high"))
        }

    def _part(
        self, settings: dict[int, dict[str, Any]], span: jobs.Span, _: jobs.Progress
    ) -> jobs.Part:
        return pd.DataFrame([self.measure(settings[span[0]])]), {}

    def table(
        self,
        settings: list[dict[str, Any]],
        executor: Executor | None,
        store: Checkpoint | None,
        progress: bool,
    ) -> pd.DataFrame:
        """A row of measures for each setting. Every setting is checked before any is played."""
        for values in settings:
            changes = {key: value for key, value in values.items() if key != "agent"}
            self.scenario.replace(changes)
            if self.level:
                for name in changes:
                    _core.check_for_made_level(name)
            _core.agent_name(values.get("agent", self.agent))
        if store:
            store.begin(self.about() | {"settings": settings})
        with jobs.progress_bar(len(settings), " settings", progress) as tell:
            parts = jobs.run_parts(
                partial(self._part, dict(enumerate(settings))),
                jobs.spans(len(settings), 1),
                executor,
                store,
                tell,
            )
            return pd.concat([rows for rows, _ in parts], ignore_index=True)

    def about(self) -> dict[str, Any]:
        return {
            "format": "wieven-sweep",
            "rules_version": _core.RULES_VERSION,
            "scenario": self.scenario.to_toml(complete=True),
            "runs": self.runs,
            "agent": self.agent,
            "seed": self.seed,
            "level": self.level and self.level.to_json(),
        }


def _cells(
    scenario: Source,
    runs: Whole,
    agent: str,
    seed: Whole,
    threads: Whole | None,
    level: Level | None,
    executor: Executor | None,
) -> Cells:
    threads = 1 if executor and threads is None else threads
    return Cells(
        load(scenario),
        whole("runs", runs, 1, MOST_ROWS),
        agent,
        whole("seed", seed),
        threads,
        level,
    )


@dataclass(frozen=True, repr=False)
class Sweep(Pictured):
    """`table` has a row for each combination: its values, then each measure with `_low` and `_high`."""

    table: pd.DataFrame
    varied: tuple[str, ...]
    _cells: Cells

    _picture_size = (7.5, 4.5)

    def __getitem__(self, column: Any) -> Any:
        return self.table[column]

    def __len__(self) -> int:
        return len(self.table)

    def plot(self, ax: Axes | None = None, measure: str = "failure_rate") -> Axes:
        """Draw a measure against the first parameter, with a line for each value of the others."""
        from .plots.studies import draw_lines

        return draw_lines(self.table, self.varied, measure, self._cells.scenario, ax)

    def heatmap(self, ax: Axes | None = None, measure: str = "failure_rate") -> Axes:
        """Draw a measure over the first two parameters, averaged over any others."""
        from .plots.studies import draw_heatmap

        if len(self.varied) < 2:
            raise ScenarioError("a heat map needs a sweep of two parameters")
        return draw_heatmap(self.table, self.varied, measure, self._cells.scenario, ax)

    def save(self, path: PathLike) -> None:
        """As Parquet, with what remakes it in the metadata, or as `.csv`."""
        tables.save_table(path, self.table, self._cells.about())

    def __repr__(self) -> str:
        columns = [
            *self.varied,
            "failure_rate",
            "failure_rate_low",
            "failure_rate_high",
            "duration",
            "tension_mean",
        ]
        return str(
            self.table[columns].to_string(index=False, float_format="{:.3g}".format, max_rows=40)
        )

    def _caption(self) -> str:
        return f"{len(self)} settings of {', '.join(self.varied)}; {self._cells.runs:,} runs each"


def sweep(
    scenario: Source,
    grid: Mapping[str, Iterable[Any]],
    runs: Whole = 1000,
    agent: str = "novice",
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    level: Level | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> Sweep:
    """Simulate every combination of the values in `grid`, all on the same seeds.

    A key is a parameter's address, or `agent`. The other arguments are as in `simulate`.
    """
    for name, values in grid.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ScenarioError(f"{name} needs a list of values to sweep, not {values!r}")
    axes = {name: plain(list(values), name) for name, values in grid.items()}
    if not axes or not 0 < math.prod(map(len, axes.values())) <= _MOST_CELLS:
        raise ScenarioError(f"a sweep must have from 1 to {_MOST_CELLS:,} combinations")
    settings = [
        dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())
    ]
    cells = _cells(scenario, runs, agent, seed, threads, level, executor)
    measures = cells.table(
        settings, executor, None if checkpoint is None else Checkpoint(checkpoint), progress
    )

    def shown(name: str, value: Any) -> Any:
        if isinstance(value, list | dict):
            return str(value)
        return (
            _core.agent_name(value)
            if name == "agent"
            else cells.scenario.replace({name: value})[name]
        )

    varied = pd.DataFrame(
        itertools.product(*([shown(name, v) for v in axes[name]] for name in axes)),
        columns=list(axes),
    )
    return Sweep(pd.concat([varied, measures], axis=1), tuple(axes), cells)


@dataclass(frozen=True, repr=False)
class Sensitivity(Pictured):
    """`table`, most important first: `estimate` is how far the measure moves over a parameter's
    whole range (Morris's mu*), with `low` and `high`; `direction` is the signed mean."""

    table: pd.DataFrame
    measure: str

    _picture_size = (7.5, 4.5)

    def plot(self, ax: Axes | None = None) -> Axes:
        from .plots.studies import draw_estimates

        names = [
            f"{name}  {row.start:.3g} to {row.end:.3g}  {'↑' if row.direction > 0 else '↓'}"
            for name, row in self.table.iterrows()
        ]
        return draw_estimates(
            self.table.set_axis(names),
            ax,
            f"change in {self.measure.replace('_', ' ')} over the range (↑ raises it)",
        )

    def __repr__(self) -> str:
        return str(self.table.to_string(float_format="{:.3g}".format))

    def _caption(self) -> str:
        return f"{self.table.index[0]} matters most to {self.measure}"


def sensitivity(
    scenario: Source = "trail",
    vary: Mapping[str, tuple[float, float]] | Sequence[str] = _LIKELY_TO_MATTER,
    measure: str = "failure_rate",
    runs: Whole = 200,
    agent: str = "novice",
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    trajectories: Whole = 8,
    executor: Executor | None = None,
    progress: bool = True,
) -> Sensitivity:
    """Rank parameters by their effect on a measure, by Morris's screening in SALib.

    `vary` gives ranges, or names to vary by 30% either way of their present values.
    """
    sampler, analyser = (
        optional(f"SALib.{part}.morris", "sensitivity") for part in ("sample", "analyze")
    )
    cells = _cells(scenario, runs, agent, seed, threads, None, executor)
    if measure not in (known := Cells(cells.scenario, 1, agent, 0, 1, None).measure({})):
        raise ScenarioError(f"{measure} is not a measure; they are {', '.join(list(known)[::3])}")
    rows = {name: cells.scenario.describe(name) for name in vary}
    if wrong := [name for name, row in rows.items() if row["kind"] not in ("number", "integer")]:
        raise ScenarioError(
            f"only numbers can be varied over a range, which {', '.join(wrong)} is not"
        )
    ranges = vary if isinstance(vary, Mapping) else {
        name: (max(row["min"], row["value"] * 0.7), min(row["max"], row["value"] * 1.3)) for name, row in rows.items()
    }  # fmt: skip
    if flat := [name for name, (low, high) in ranges.items() if not low < high]:
        raise ScenarioError(f"give a range, from a lower value to a higher, for {', '.join(flat)}")
    problem = {
        "num_vars": len(ranges),
        "names": list(ranges),
        "bounds": [list(span) for span in ranges.values()],
    }
    design_seed = cells.seed % 2**31 + 1
    points = sampler.sample(problem, whole("trajectories", trajectories, 2, 1000), seed=design_seed)
    settings = [
        {
            name: round(x) if rows[name]["kind"] == "integer" else x
            for name, x in zip(ranges, point, strict=True)
        }
        for point in np.clip(points, *np.array(problem["bounds"]).T).tolist()
    ]
    found = analyser.analyze(
        problem,
        points,
        cells.table(settings, executor, None, progress)[measure].to_numpy(),
        seed=design_seed,
    )
    size, half = np.asarray(found["mu_star"]), np.asarray(found["mu_star_conf"])
    table = pd.DataFrame(
        {
            "estimate": size,
            "low": np.maximum(size - half, 0),
            "high": size + half,
            "direction": found["mu"],
        },
        index=list(ranges),
    )
    table[["start", "end"]] = problem["bounds"]
    return Sensitivity(table.sort_values("estimate", ascending=False), measure)
