"""The search behind `tune`."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .arguments import plain
from .errors import ScenarioError, optional
from .intervals import Estimate
from .scenario import Scenario

# Runs for each agent. Optuna surveys the ranges on small batches; Newton steps on a local linear
# model of its trials then close in on larger ones, which alone are exact enough to land on a rate.
_SURVEY_RUNS, _STEP_RUNS, _CONFIRM_RUNS = 150, 2500, 5000
_MOST_STEPS = 5
_BISECTION_STARTS, _BISECTION_RUNS = 5, (200, 200, 400, 400, 600, 600, 600)
_PROBE_STARTS, _PROBE_ROUNDS, _PROBE_RUNS, _PROBE = 3, 5, 800, 0.06
CLOSE = 0.4
"""Of a tolerance: near enough to go on to the confirmation."""
HOPELESS = 1e3
USUAL_LATER_TRIALS = _MOST_STEPS + 2


class Space:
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
class Trial:
    stage: str
    values: dict[str, Any]
    runs: int
    found: list[Estimate]
    misses: NDArray[Any]

    @property
    def loss(self) -> float:
        return float(np.sqrt((self.misses**2).sum()))


_Attempt: TypeAlias = Callable[[str, dict[str, Any], int], Trial]


def _newton_step(space: Space, now: Trial, trials: list[Trial]) -> dict[str, Any]:
    from scipy.optimize import lsq_linear

    neighbourhood, damping = 0.35, 0.3
    sound = [trial for trial in trials if trial.loss < HOPELESS]
    if not space.numbers or now.loss >= HOPELESS:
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


def _bisect(space: Space, attempt: _Attempt, trials: list[Trial]) -> Trial | None:
    """For a response with jumps or plateaus, where a linear model misleads: from each of the best
    trials, look along one parameter at a time for a crossing of the target, and halve toward it."""
    starts = sorted(
        (trial for trial in trials if trial.stage == "survey"), key=lambda trial: trial.loss
    )
    for start in starts[:_BISECTION_STARTS]:
        for axis, end in itertools.product(np.flatnonzero(~space.whole).tolist(), (0.0, 1.0)):

            def at(x: float, runs: int, start: Trial = start, axis: int = axis) -> Trial:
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
                    and (middle := at((near + far) / 2, _STEP_RUNS)).loss < 2 * CLOSE
                ):
                    return middle
                near, far = (
                    ((near + far) / 2, far)
                    if middle.misses[0] * start.misses[0] > 0
                    else (near, (near + far) / 2)
                )
    return None


def _probe(space: Space, attempt: _Attempt, trials: list[Trial]) -> Trial:
    """For several targets, which need truer slopes than the survey gives: measure them round the
    present point before each step, starting from the best trial of each set of whole numbers."""
    starts: dict[str, Trial] = {}
    for trial in sorted(trials, key=lambda trial: trial.loss):
        starts.setdefault(
            str([value for value in trial.values.values() if not isinstance(value, float)]), trial
        )
    ends = []
    for start in list(starts.values())[:_PROBE_STARTS]:
        now = attempt("step", start.values, _PROBE_RUNS)
        for _ in range(_PROBE_ROUNDS):
            here, probes = space.point(now.values), [now]
            for nudge in np.eye(len(here))[~space.whole] * _PROBE:
                points = (np.clip(here + sign * nudge, 0, 1) for sign in (1, -1))
                probes += [
                    attempt("step", space.values(point, now.values), _PROBE_RUNS)
                    for point in points
                ]
            move = space.point(_newton_step(space, now, probes)) - here
            tries = (
                attempt("step", space.values(here + move * part, now.values), _PROBE_RUNS)
                for part in (1, 0.5, 0.25)
            )
            if (better := next((trial for trial in tries if trial.loss < now.loss), None)) is None:
                break
            if (now := better).loss < CLOSE:
                break
        ends.append(attempt("step", now.values, _STEP_RUNS))
        if ends[-1].loss < 1:
            break
    return min(ends, key=lambda trial: trial.loss)


def search(
    space: Space,
    attempt: _Attempt,
    trials: list[Trial],
    count: int,
    seed: int,
) -> Trial:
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
    while len(steps) < _MOST_STEPS and steps[-1].loss > CLOSE:
        values = _newton_step(space, min(steps, key=lambda trial: trial.loss), trials)
        if any(values == step.values for step in steps):
            break
        steps.append(attempt("step", values, _STEP_RUNS))
    best = min(steps, key=lambda trial: trial.loss)
    if best.loss > 1 and len(best.misses) == 1:
        best = _bisect(space, attempt, trials) or best
    elif best.loss > 1:
        best = min(best, _probe(space, attempt, trials), key=lambda trial: trial.loss)
    first = attempt("confirmation", best.values, _CONFIRM_RUNS)
    if not CLOSE < first.loss < 3 or (values := _newton_step(space, first, trials)) == first.values:
        return first
    second = attempt("confirmation", values, _CONFIRM_RUNS)
    return first if first.loss <= 1 < second.loss else second
