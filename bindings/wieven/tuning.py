"""Searches for the parameter values that meet a designer's targets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import _core, intervals, jobs
from .arguments import Whole, whole
from .batches import simulate
from .display import Pictured
from .errors import ScenarioError
from .intervals import Estimate
from .jobs import Executor
from .result import Result
from .scenario import Scenario, Source, agent_named, load
from .search import CLOSE, HOPELESS, USUAL_LATER_TRIALS, Space, Trial, search

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DURATION_TOLERANCE, _CURVE_TOLERANCE = 0.05, 0.1


@dataclass(frozen=True)
class _Target:
    agent: str
    measure: str
    value: float
    tolerance: float

    def of(self, result: Result) -> Estimate:
        runs = result.runs
        if self.measure == "failure_rate":
            return result.failure_rate
        if self.measure == "duration":
            return intervals.mean(runs.duration[runs.outcome == "escaped"])
        return intervals.mean(runs.curve_distance[runs.outcome != "no_level"])

    def miss(self, found: float) -> float:
        """In tolerances, on a scale on which it changes about linearly."""
        if np.isnan(found):
            return HOPELESS
        if self.measure == "failure_rate":
            angle = np.arcsin(np.sqrt([found, self.value, abs(self.value - self.tolerance)]))
            return float((angle[0] - angle[1]) / max(abs(angle[1] - angle[2]), self.tolerance))
        slack = self.tolerance * (1 - CLOSE) if self.measure == "curve_distance" else 0
        gap = found - self.value
        return float(max(gap - slack, 0) if slack else gap) / self.tolerance


@dataclass(frozen=True, repr=False)
class Tuning(Pictured):
    """`scenario` has the `values` found. `table` sets each target beside what fresh seeds gave, and
    `reached` says whether all were met. `trials` has everything that was tried."""

    scenario: Scenario
    values: dict[str, Any]
    table: pd.DataFrame
    trials: pd.DataFrame
    at_limit: tuple[str, ...]

    _picture_size = (7.5, 3.8)

    @property
    def reached(self) -> bool:
        return bool(self.table.met.all())

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the first target's measure, trial by trial."""
        from .plots.studies import draw_trials

        return draw_trials(self.trials, self.table.iloc[0], ax)

    def _straddled(self) -> bool:
        tried = [
            (self.trials[f"{row.agent}.{row.measure}"], row.target)
            for row in self.table.itertuples()
        ]
        return all(found.min() < target < found.max() for found, target in tried)

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        verdict = "Reached" if self.reached else "Out of reach in these ranges; the nearest is"
        if straddled := not self.reached and self._straddled():
            verdict = "Not found, though trials fell on both sides; the nearest is"
        lines = [f"{verdict}: {values}."]
        for row in self.table.itertuples():
            found = Estimate(row.estimate, row.low, row.high)
            lines.append(
                f"{row.agent}'s {row.measure}: {found} on fresh seeds, for {row.target:g} ± {row.tolerance:g}."
            )
        if straddled:
            lines.append(
                "The targets may conflict, or the measure jump past them; try varying another parameter."
            )
        elif not self.reached and self.at_limit:
            lines.append(f"At the end of its range: {', '.join(self.at_limit)}.")
        missed_curve = (~self.table.met & (self.table.measure == "curve_distance")).any()
        if missed_curve and self.scenario["director.kind"] != "curve":
            lines.append('Only director.kind = "curve" steers by the curve.')
        return "\n".join(lines)


def tune(
    scenario: Source,
    vary: Mapping[str, Sequence[Any]],
    failure_rate: float | Mapping[str, float] | None = None,
    agent: str = "novice",
    seed: Whole = 0,
    *,
    duration: float | None = None,
    curve: Sequence[Sequence[float]] | None = None,
    tolerance: float = 0.03,
    threads: Whole | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Tuning:
    """Find values in `vary` (a range for a number, a list for a choice) that meet every target.

    - `failure_rate`: for `agent`, or a rate for each of several agents; met within `tolerance`.
    - `duration`: the mean seconds of `agent`'s escapes; met within 5%.
    - `curve`: [progress, tension] points; met at a mean distance of 0.1 or less.

    The answer is confirmed on seeds that the search never saw.
    """
    scenario, seed, agent = load(scenario), whole("seed", seed), agent_named(agent)
    rates = (
        failure_rate
        if isinstance(failure_rate, Mapping)
        else {}
        if failure_rate is None
        else {agent: failure_rate}
    )
    if (
        not all(not isinstance(rate, str) and 0 <= rate <= 1 for rate in rates.values())
        or not 0 < tolerance < 1
    ):
        raise ScenarioError("failure_rate and tolerance are shares, from 0 to 1: 35% is 0.35")
    targets = [
        _Target(agent_named(name), "failure_rate", float(rate), tolerance)
        for name, rate in rates.items()
    ]
    if duration is not None:
        if not duration > 0:
            raise ScenarioError(f"duration is {duration}, but must be more than 0 seconds")
        targets.append(_Target(agent, "duration", float(duration), duration * _DURATION_TOLERANCE))
    if curve is not None:
        scenario = scenario.replace({"director.curve": curve})
        targets.append(_Target(agent, "curve_distance", 0, _CURVE_TOLERANCE))
    if not targets:
        raise ScenarioError("give a target: failure_rate, duration or curve")
    space, base = Space(scenario, vary), scenario
    count = 16 + 8 * min(len(space.spans), 8)
    trials: list[Trial] = []

    with jobs.progress_bar(count + USUAL_LATER_TRIALS, " trials", progress) as tell:

        def attempt(stage: str, values: dict[str, Any], runs: int) -> Trial:
            # The search keeps to one set of seeds, so that trials differ by their values alone.
            own_seed = _core.level_seed(seed, len(trials) if stage == "confirmation" else 0)
            results = {
                name: simulate(
                    base.replace(values),
                    runs,
                    name,
                    own_seed,
                    threads,
                    executor=executor,
                    progress=False,
                )
                for name in dict.fromkeys(target.agent for target in targets)
            }
            found = [target.of(results[target.agent]) for target in targets]
            misses = np.array(
                [
                    target.miss(estimate.estimate)
                    for target, estimate in zip(targets, found, strict=True)
                ]
            )
            trials.append(Trial(stage, values, runs, found, misses))
            tell(len(trials))
            return trials[-1]

        best = search(space, attempt, trials, count, seed)

    table = pd.DataFrame(
        {
            "agent": t.agent,
            "measure": t.measure,
            "target": t.value,
            "tolerance": t.tolerance,
            **found._asdict(),
        }
        for t, found in zip(targets, best.found, strict=True)
    )
    table["met"] = (table.estimate - table.target).abs() <= table.tolerance
    history = pd.DataFrame(
        {"stage": trial.stage, "runs": trial.runs, **trial.values}
        | {
            f"{t.agent}.{t.measure}": found.estimate
            for t, found in zip(targets, trial.found, strict=True)
        }
        for trial in trials
    )
    edge = 0.02
    at_limit = tuple(
        name
        for name, x in zip(space.numbers, space.point(best.values), strict=True)
        if min(x, 1 - x) < edge
    )
    return Tuning(base.replace(best.values), best.values, table, history, at_limit)
