"""The game's tension model on outside traces, and fitting it to people's ratings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arguments import PathLike, Whole, whole
from .display import Pictured
from .errors import ScenarioError
from .intervals import Estimate
from .scenario import Scenario, Source, load

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from .ratings import Trace

FIT_RANGES: Mapping[str, tuple[float, float]] = {
    "tension.rise": (2.0, 4.0),
    "tension.decay": (14.0, 22.0),
    "tension.near": (1.5, 4.0),
    "tension.crowd": (0.0, 0.3),
    "tension.damage": (0.1, 1.0),
}
"""The score ignores scale, so the ranges are what keeps a run swinging between rest and peak."""

_WINDOW = 3.0
_RESAMPLES = 2000


def tension(
    distance: ArrayLike,
    dt: float,
    enemies: ArrayLike | None = None,
    damage: ArrayLike | None = None,
    scenario: Source = "trail",
) -> NDArray[np.float64]:
    """Tension, 0 to 1, after each step of `dt` seconds, by the code that the game runs.

    `distance` is metres to the nearest enemy in sight, NaN for none; `enemies` how many are in
    sight (one, if not given); `damage` the share of full health lost in that step.
    """
    metres = np.asarray(distance, dtype=float)
    if metres.ndim != 1 or not 0 < dt < np.inf:
        raise ScenarioError("distance must be a list of numbers, and dt more than 0 seconds")
    seen = np.isfinite(metres)
    traces = {"distance": np.where(seen, metres, 0)}
    for name, given, usual in (("enemies", enemies, 1), ("damage", damage, 0)):
        traces[name] = np.asarray(usual if given is None else given, dtype=float)
        if traces[name].shape not in ((), metres.shape):
            raise ScenarioError(
                f"{name} has {traces[name].size} values, but distance has {metres.size}"
            )
    traces["enemies"] = np.where(seen, traces["enemies"], 0)
    traces["damage"] = np.broadcast_to(traces["damage"], metres.shape)
    for name, values in traces.items():
        if (
            wrong := np.flatnonzero(~((values >= 0) & (values <= (1 if name == "damage" else 1e9))))
        ).size:
            limit = "a share of full health, 0 to 1" if name == "damage" else "0 or more"
            raise ScenarioError(f"{name}[{wrong[0]}] is {values[wrong[0]]}, but must be {limit}")
    return _core.tension(load(scenario)._native, dt, *traces.values())


def _agreement(trace: Trace, models: NDArray[Any]) -> NDArray[Any]:
    """For each row of `models`: Spearman's correlation of its changes with the rating's."""
    from scipy.stats import rankdata

    lag = max(1, round(_WINDOW / trace.dt))
    rows = np.vstack([trace.arousal, models])
    ranks = rankdata(rows[:, lag:] - rows[:, :-lag], axis=1)
    ranks -= ranks.mean(axis=1, keepdims=True)
    size = np.sqrt((ranks**2).sum(axis=1))
    return np.divide(
        ranks[1:] @ ranks[0], size[1:] * size[0], out=np.zeros(len(models)), where=size[1:] > 0
    )


def _varies(trace: Trace) -> bool:
    lag = max(1, round(_WINDOW / trace.dt))
    changes = trace.arousal[lag:] - trace.arousal[:-lag]
    return bool(changes.size and np.ptp(changes) > 0)


def _modelled(trace: Trace, scenario: Scenario) -> NDArray[Any]:
    return tension(trace.distance, trace.dt, trace.enemies, trace.damage, scenario)


@dataclass(frozen=True, repr=False)
class TensionFit(Pictured):
    """`scenario` has the fitted `values`. `score` is cross-validated by player; `table` sets it
    beside the baselines; `by_trace` has each trace's held-out score."""

    scenario: Scenario
    values: dict[str, float]
    score: Estimate
    table: pd.DataFrame
    by_trace: pd.DataFrame

    _picture_size = (7.5, 3)

    def plot(self, ax: Axes | None = None) -> Axes:
        from .plots.studies import draw_estimates

        return draw_estimates(self.table, ax, "median correlation of changes over 3 s")

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value:g}" for name, value in self.values.items())
        return f"<Tension fit to {len(self.by_trace)} traces: score {self.score}; {values}>"


def fit_tension(
    ratings: PathLike | pd.DataFrame,
    scenario: Source = "trail",
    vary: Mapping[str, tuple[float, float]] = FIT_RANGES,
    candidates: Whole = 256,
    seed: Whole = 0,
) -> TensionFit:
    """Fit the seen-enemy and damage terms to playtest ratings: a CSV file or a DataFrame.

    Columns: player, time (s), distance (m; empty for none) and arousal, and optionally level,
    enemies and health. A trace's score is the rank correlation of the model's and the rating's
    changes over 3 s; the overall score is the median. Each player is scored by the candidate that
    does best on all the others, and the interval resamples players.
    """
    import pandas as pd
    from scipy.stats import qmc

    from .ratings import read_traces

    scenario, seed = load(scenario), whole("seed", seed)
    traces = [trace for trace in read_traces(ratings) if _varies(trace)]
    players = np.unique([trace.player for trace in traces], return_inverse=True)[1]
    if len(set(players)) < 2:
        raise ScenarioError("a fit needs at least two players whose ratings vary over 3 s")
    low, high = np.array(list(vary.values()), dtype=float).T
    points = qmc.Halton(len(vary), seed=seed).random(whole("candidates", candidates, 1, 10**5))
    tried = [
        dict(zip(vary, row.round(2).tolist(), strict=True)) for row in low + points * (high - low)
    ]
    models = [scenario.replace(values) for values in tried]
    scores = np.array(
        [
            _agreement(trace, np.array([_modelled(trace, model) for model in models]))
            for trace in traces
        ]
    )

    # Candidates are chosen by the mean, which is less noisy than the median that is reported.
    held_out = np.array(
        [
            row[scores[players != player].mean(axis=0).argmax()]
            for row, player in zip(scores, players, strict=True)
        ]
    )
    baselines = {
        "the scenario as it was": lambda trace: _modelled(trace, scenario),
        "nearness alone": lambda trace: np.nan_to_num(1 / (1 + trace.distance / 5)),
        "square-root clock": lambda trace: np.sqrt(np.arange(len(trace.arousal))),
    }
    columns = {"fitted, cross-validated": held_out}
    for name, model in baselines.items():
        columns[name] = np.array([_agreement(trace, model(trace)[None])[0] for trace in traces])

    rows_of = [np.flatnonzero(players == player) for player in range(players.max() + 1)]
    draws = np.random.default_rng(seed).integers(len(rows_of), size=(_RESAMPLES, len(rows_of)))
    resamples = [np.concatenate([rows_of[player] for player in draw]) for draw in draws]
    estimates = [
        Estimate(
            float(np.median(column)),
            *np.quantile([np.median(column[rows]) for rows in resamples], [0.025, 0.975]).tolist(),
        )
        for column in columns.values()
    ]
    best = int(scores.mean(axis=0).argmax())
    by_trace = pd.DataFrame(
        {
            "player": [t.player for t in traces],
            "level": [t.level for t in traces],
            "score": held_out,
        }
    )
    return TensionFit(
        models[best],
        tried[best],
        estimates[0],
        pd.DataFrame(estimates, index=list(columns)),
        by_trace,
    )
