"""The exact distribution of a world's routes."""

from __future__ import annotations

import math
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core
from .arguments import Whole, whole
from .display import Pictured
from .errors import ScenarioError
from .scenario import Scenario, Source, load
from .tables import frame
from .world import world_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

BUDGET = 10_000_000
_MOST_FAILURES_SHOWN = 5
_MOST_WRITTEN_OUT = 10**12


class ExactRoutes(Pictured):
    """Every walk that the route rules can make on one world. Get one from `exact_routes`."""

    def __init__(self, scenario: Scenario, seed: int, budget: int) -> None:
        self.scenario, self.seed, self._budget = scenario, seed, budget
        self.world = world_of(scenario, seed)
        self._native = _core.RouteStates(scenario._native, self.world._native, budget)
        totals = self._native.totals()
        self.failure_probability: float = totals["failure_probability"]
        self.success_probability: float = totals["success_probability"]
        """It keeps its digits where `failure_probability` rounds to 1."""
        self.route_count: int = int(totals["route_count"], 16)
        self.entropy: float = totals["entropy"]
        """In bits, given success; NaN if no route exists."""
        self.state_count: int = len(self._native)
        """How many states were left once the equal ones were merged."""
        self.failures: pd.DataFrame = frame(totals["failures"]).sort_values(
            "probability", ascending=False, kind="stable", ignore_index=True
        )
        """reason, waypoint, probability."""
        self.waypoints: pd.DataFrame = frame(totals["waypoints"])
        """id; `used`, the chance to be on a route; `visited`, the same with failed walks counted."""
        self.links: pd.DataFrame = frame(totals["links"])
        """source, target, used, visited."""

    @cached_property
    def routes(self) -> pd.DataFrame:
        """route, probability, steps, length; likeliest first. Failures have the rest of the chance.

        Raises ScenarioError if there are too many to list.
        """
        if self.route_count > self._budget:
            raise ScenarioError(
                f"{_count(self.route_count)} routes are too many to list within the budget of "
                f"{self._budget} steps, though the totals hold; sample with wv.routes"
            )
        return frame(self._native.routes(self._budget))

    @cached_property
    def steps(self) -> pd.DataFrame:
        """steps, probability; given success."""
        return frame(self._native.steps(self._budget))

    @cached_property
    def lengths(self) -> pd.DataFrame:
        """length, probability; given success. Past 1,024 lengths, neighbours pool at their mean."""
        return frame(self._native.lengths(self._budget))

    @property
    def mean_length(self) -> float:
        """Metres, given success."""
        return float(self.links.used @ self.world.links.length) if self.route_count else math.nan

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each link as thick as it is likely, and mark where walks fail."""
        from .plots.routes import draw_usage

        return draw_usage(self, ax)

    def plot_lengths(self, ax: Axes | None = None) -> Axes:
        from .plots.routes import draw_lengths

        return draw_lengths(self, ax)

    def __reduce__(self) -> tuple[Any, ...]:
        return ExactRoutes, (self.scenario, self.seed, self._budget)

    def __repr__(self) -> str:
        lines = [
            f"Exact routes of {self.scenario.name}: {_count(self.route_count)}",
            f"  failure probability {self.failure_probability:.6g}",
        ]
        lines += [
            f"    {row.reason} at {row.waypoint}: {row.probability:.6g}"
            for row in self.failures.head(_MOST_FAILURES_SHOWN).itertuples()
        ]
        if len(rest := self.failures.iloc[_MOST_FAILURES_SHOWN:]):
            lines.append(f"    at {len(rest)} more: {rest.probability.sum():.6g}")
        if not self.route_count:
            return "\n".join(lines + [f"  {why}" for why in self.scenario.check()])
        lines.append(f"  entropy given success {self.entropy:.3f} bits")
        lines.append(f"  mean length {self.mean_length:.1f} m in {self.links.used.sum():.2f} steps")
        return "\n".join(lines)


def _count(number: int) -> str:
    return f"{number:,}" if number < _MOST_WRITTEN_OUT else f"{Decimal(number):.3e}"


def exact_routes(
    scenario: Source = "trail", seed: Whole = 0, *, budget: Whole = BUDGET
) -> ExactRoutes:
    """Follow both sides of every coin. `seed` picks the world, unless the scenario writes one out.

    Raises ScenarioError past `budget` steps; a step is about one waypoint looked at.
    """
    scenario = load(scenario)
    if scenario["generator"] == "tiles":
        raise ScenarioError(
            f"{scenario.name} is made of tiles, whose route is laid with the level and not chosen "
            "in it: sample with wv.routes, or analyse one level through level.graph"
        )
    return ExactRoutes(scenario, whole("seed", seed), whole("budget", budget, 1))
