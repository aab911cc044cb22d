"""Whether a graph can be won, and how it can be made unwinnable."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from .display import Pictured
from .errors import ScenarioError

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from .graphs import Graph


class Solution(Pictured):
    """Get one from `Graph.solve`."""

    def __init__(self, graph: Graph, budget: int) -> None:
        self.graph, self._budget = graph, budget
        path, obstacle = graph._native.solve(budget)
        self.solvable = bool(path)
        self.path = graph._named(path)
        """The rooms of a win through the fewest doors, in walking order; empty if there is none."""
        self.obstacle = obstacle
        """Why there is no win; empty if there is one."""

    @cached_property
    def softlocks(self) -> pd.DataFrame:
        """A row for each state that can be reached and not won from, nearest first.

        room; `path`, a shortest way there; `taken`, the rooms whose keys are gone; `opened`, the
        unlocked pairs of rooms; `holds`, the marks gained; `keys` in hand; and `point_of_no_return`,
        true if the game could still be won one door before.
        """
        import pandas as pd

        named, deeds = self.graph._named, self.graph._native.deeds()
        rows = []
        for path, done, first in self.graph._native.softlocks(self._budget):
            own = [deeds[bit] for bit in done]
            taken = named([room for kind, _, room, _ in own if kind == "key"])
            opened = [tuple(named([a, b])) for kind, _, a, b in own if kind == "lock"]
            holds = [mark for kind, mark, _, _ in own if kind == "mark"]
            way = named(path)
            rows.append((way[-1], way, taken, opened, holds, len(taken) - len(opened), first))
        columns = ["room", "path", "taken", "opened", "holds", "keys", "point_of_no_return"]
        return pd.DataFrame(rows, columns=columns).astype({"keys": int, "point_of_no_return": bool})

    def _softlocks_within_budget(self) -> pd.DataFrame | None:
        try:
            return self.softlocks
        except ScenarioError:
            return None

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the graph with the shortest win, and the rooms where the game can be lost."""
        from .plots.graph import draw_solution

        return draw_solution(self, ax)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self.graph, self._budget)

    def __repr__(self) -> str:
        if not self.solvable:
            return f"<{self.graph.name} cannot be won: {self.obstacle}>"
        softlocks = self._softlocks_within_budget()
        count = "too many states to count" if softlocks is None else len(softlocks) or "no"
        return f"<{self.graph.name} is won in {len(self.path) - 1} doors; {count} softlocks>"
