"""Searches for the parameter values that meet a designer's targets."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core, intervals, jobs
from .arguments import Whole, plain, whole
from .batches import simulate
from .display import Pictured
from .errors import ScenarioError, optional
from .intervals import Estimate
from .jobs import Executor
from .result import Result
from .scenario import Scenario, Source, agent_named, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Runs for each agent. Optuna surveys the ranges on small batches; Newton steps on a local linear
# model of its trials then close in on larger ones, which alone are exact enough to land on a rate.
_SURVEY_RUNS, _STEP_RUNS, _CONFIRM_RUNS = 150, 2500, 5000
_MOST_STEPS, _MOST_CONFIRMATIONS = 5, 2
_DURATION_TOLERANCE, _CURVE_TOLERANCE = 0.05, 0.1
_CLOSE = 0.4
"""Of a tolerance: near enough to go on to the confirmation."""
_BISECTION_STARTS, _BISECTION_RUNS = 5, (200, 200, 400, 400, 600, 600, 600)
_HOPELESS = 1e3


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
            return _HOPELESS
        if self.measure == "failure_rate":
            angle = np.arcsin(np.sqrt([found, self.value, abs(self.value - self.tolerance)]))
            return float((angle[0] - angle[1]) / max(abs(angle[1] - angle[2]), self.tolerance))
        slack = self.tolerance * (1 - _CLOSE) if self.measure == "curve_distance" else 0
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


class _Space:
    """The ranges. Numbers are also seen as a point in the unit cube."""

    def __init__(self, scenario: Scenario, vary: Mapping[str, Sequence[Any]]) -> None:
        if not isinstance(vary, Mapping) or not vary:
            raise ScenarioError('vary must give ranges by name, such as {"wieven.speed": (2, 8)}')
        self.spans: dict[str, list[Any]] = plain(vary)
        self.kinds = {name: scenario.describe(name)["kind"] for name in self.spans}
        self.numbers = [name for name, kind in self.kinds.items() if kind in ("number", "integer")]
        for name, span in self.spans.items():
            for value in span if isinstance(span, list) else ():
                scenario.replace({name: value})
            if (
                not isinstance(span, list)
                or not span
                or (name in self.numbers and (len(span) != 2 or span[0] >= span[1]))
            ):
                raise ScenarioError(
                    f"{name} needs {'(low, high)' if name in self.numbers else 'a list of choices'}, not {span!r}"
                )
        self.low, self.high = (
            np.array([self.spans[name][end] for name in self.numbers], float) for end in (0, 1)
        )
        self.whole = np.array([self.kinds[name] == "integer" for name in self.numbers], bool)

    def suggest(self, trial: Any) -> dict[str, Any]:
        def one(name: str, span: list[Any]) -> Any:
            if self.kinds[name] == "integer":
                return trial.suggest_int(name, int(span[0]), int(span[1]))
            if self.kinds[name] == "number":
                return self._tidy(name, trial.suggest_float(name, *span))
            return span[trial.suggest_categorical(name, list(range(len(span))))]

        return {name: one(name, span) for name, span in self.spans.items()}

    def _tidy(self, name: str, value: float) -> float:
        return (
            round(value)
            if self.kinds[name] == "integer"
            else float(np.clip(float(f"{value:.4g}"), *self.spans[name]))
        )

    def point(self, values: dict[str, Any]) -> NDArray[Any]:
        return (np.array([values[name] for name in self.numbers], float) - self.low) / (
            self.high - self.low
        )

    def values(self, point: NDArray[Any], like: dict[str, Any]) -> dict[str, Any]:
        numbers = (self.low + point * (self.high - self.low)).tolist()
        return like | {
            name: self._tidy(name, x) for name, x in zip(self.numbers, numbers, strict=True)
        }


@dataclass(frozen=True)
class _Trial:
    stage: str
    values: dict[str, Any]
    runs: int
    found: list[Estimate]
    misses: NDArray[Any]

    @property
    def loss(self) -> float:
        return float(np.sqrt((self.misses**2).sum()))


_Attempt: TypeAlias = Callable[[str, dict[str, Any], int], _Trial]


def _newton_step(space: _Space, now: _Trial, trials: list[_Trial]) -> dict[str, Any]:
    from scipy.optimize import lsq_linear

    neighbourhood, damping = 0.35, 0.3
    sound = [trial for trial in trials if trial.loss < _HOPELESS]
    if not space.numbers or now.loss >= _HOPELESS:
        return now.values
    here = space.point(now.values)
    offsets = np.array([space.point(trial.values) for trial in sound]) - here
    weights = (
        np.sqrt([trial.runs for trial in sound])
        / (1 + ((offsets / neighbourhood) ** 2).sum(axis=1)) ** 1.5
    )
    changes = np.array([trial.misses for trial in sound]) - now.misses
    slopes = np.linalg.lstsq(offsets * weights[:, None], changes * weights[:, None], rcond=None)[
        0
    ].T

    def solve(free: NDArray[Any], move: NDArray[Any]) -> NDArray[Any]:
        if free.any():
            rows = np.vstack([slopes[:, free], damping * np.eye(free.sum())])
            wanted = np.concatenate(
                [-now.misses - slopes[:, ~free] @ move[~free], np.zeros(free.sum())]
            )
            move[free] = lsq_linear(rows, wanted, (-here[free], 1 - here[free])).x
        return move

    # Whole numbers move in jumps, so they move only if the others cannot do it alone.
    move = solve(~space.whole, np.zeros(len(here)))
    if np.linalg.norm(now.misses + slopes @ move) > 1:
        move = solve(np.ones(len(here), bool), move)
        move = solve(~space.whole, space.point(space.values(here + move, now.values)) - here)
    return space.values(here + move, now.values)


def _bisect(space: _Space, attempt: _Attempt, trials: list[_Trial]) -> _Trial | None:
    """For a response with jumps or plateaus, where a linear model misleads: from each of the best
    trials, look along one parameter at a time for a crossing of the target, and halve toward it."""
    starts = sorted(
        (trial for trial in trials if trial.stage == "survey"), key=lambda trial: trial.loss
    )
    for start in starts[:_BISECTION_STARTS]:
        for axis, end in itertools.product(np.flatnonzero(~space.whole).tolist(), (0.0, 1.0)):

            def at(x: float, runs: int, start: _Trial = start, axis: int = axis) -> _Trial:
                point = space.point(start.values)
                point[axis] = x
                return attempt("step", space.values(point, start.values), runs)

            near, far = float(space.point(start.values)[axis]), end
            if at(far, _SURVEY_RUNS).misses[0] * start.misses[0] > 0:
                continue
            for runs in _BISECTION_RUNS:
                middle = at((near + far) / 2, runs)
                if (
                    middle.loss < 1
                    and (middle := at((near + far) / 2, _STEP_RUNS)).loss < 2 * _CLOSE
                ):
                    return middle
                near, far = (
                    ((near + far) / 2, far)
                    if middle.misses[0] * start.misses[0] > 0
                    else (near, (near + far) / 2)
                )
    return None


def _search(
    space: _Space,
    attempt: _Attempt,
    trials: list[_Trial],
    count: int,
    seed: int,
) -> _Trial:
    optuna = optional("optuna", "tune")
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(
        sampler=optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=count // 2)
    )
    optuna.logging.set_verbosity(verbosity)
    for _ in range(count):
        asked = study.ask()
        study.tell(asked, attempt("survey", space.suggest(asked), _SURVEY_RUNS).loss)

    steps = [attempt("step", min(trials, key=lambda trial: trial.loss).values, _STEP_RUNS)]
    while len(steps) < _MOST_STEPS and steps[-1].loss > _CLOSE:
        values = _newton_step(space, min(steps, key=lambda trial: trial.loss), trials)
        if any(values == step.values for step in steps):
            break
        steps.append(attempt("step", values, _STEP_RUNS))
    best = min(steps, key=lambda trial: trial.loss)
    if best.loss > 1 and len(best.misses) == 1:
        best = _bisect(space, attempt, trials) or best
    first = attempt("confirmation", best.values, _CONFIRM_RUNS)
    if (
        not _CLOSE < first.loss < 3
        or (values := _newton_step(space, first, trials)) == first.values
    ):
        return first
    second = attempt("confirmation", values, _CONFIRM_RUNS)
    return first if first.loss <= 1 < second.loss else second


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
    space, base = _Space(scenario, vary), scenario
    count = 16 + 8 * min(len(space.spans), 8)
    trials: list[_Trial] = []

    with jobs.progress_bar(count + _MOST_STEPS + _MOST_CONFIRMATIONS, " trials", progress) as tell:

        def attempt(stage: str, values: dict[str, Any], runs: int) -> _Trial:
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
            trials.append(_Trial(stage, values, runs, found, misses))
            tell(len(trials))
            return trials[-1]

        best = _search(space, attempt, trials, count, seed)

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
