"""What a generator can make, and how that answers to its parameters (after Cook's Danesh)."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import _core, intervals, jobs
from .arguments import Whole, plain, whole
from .display import Pictured
from .errors import ScenarioError
from .level import Level, generate
from .sampling import NOT_MEASURES, routes
from .scenario import Scenario, Source, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

MOST_ON_A_SHEET = 100
_MOST_BINS = 1000
_MOST_SETTINGS = 10_000


def _check_measures(names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise ScenarioError(f"{name!r} is not a measure; the measures are {', '.join(known)}")


def _measures_of(table: pd.DataFrame) -> list[str]:
    return [name for name in table if name not in NOT_MEASURES]


def _edges(values: pd.Series, bins: int) -> NDArray[Any]:
    """Counts get bins that each hold the same number of whole values, so that none is striped."""
    if not pd.api.types.is_integer_dtype(values):
        return np.histogram_bin_edges(values, bins)
    width = math.ceil((values.max() - values.min() + 1) / bins)
    return np.arange(values.min(), values.max() + width + 1, width) - 0.5


class ExpressiveRange(Pictured):
    """Generated levels, placed by two measures. Get one from `expressive_range`."""

    def __init__(self, scenario: Scenario, table: pd.DataFrame, x: str, y: str, bins: int) -> None:
        _check_measures((x, y), _measures_of(table))
        self.scenario, self.x, self.y = scenario, x, y
        self.table = table
        """The rows of `routes`, failures included."""
        self._levels = table[table.ok & np.isfinite(table[x]) & np.isfinite(table[y])]
        if self._levels.empty:
            raise ScenarioError(f"none of {len(table)} seeds of {scenario.name} gave a level")
        self._edges = [_edges(self._levels[name], bins) for name in (x, y)]
        self._counts = np.histogram2d(self._levels[x], self._levels[y], self._edges)[0].astype(int)

    @property
    def histogram(self) -> pd.DataFrame:
        """A row for each cell: x0, x1, y0, y1, count, and share with its interval, low to high."""
        across, up = (index.ravel() for index in np.indices(self._counts.shape))
        (xs, ys), count = self._edges, self._counts.ravel()
        share = count / count.sum()
        low, high = intervals.wilson(share, count.sum())
        cells = {"x0": xs[across], "x1": xs[across + 1], "y0": ys[up], "y1": ys[up + 1]}
        return pd.DataFrame(cells | {"count": count, "share": share, "low": low, "high": high})

    @property
    def coverage(self) -> float:
        """The share of the cells that hold a level."""
        return float((self._counts > 0).mean())

    def _apart(self, x: float, y: float) -> NDArray[Any]:
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ScenarioError(f"({x}, {y}) is not a point")
        offsets = self._levels[[self.x, self.y]].to_numpy() - (x, y)
        return np.hypot(*(offsets / [np.ptp(edges) for edges in self._edges]).T)

    def nearest(self, x: float, y: float) -> int:
        """The `level_seed` nearest to a point, with both axes scaled to the histogram's size."""
        return int(self._levels.level_seed.iloc[self._apart(x, y).argmin()])

    def level_at(self, x: float, y: float) -> Level:
        return generate(self.scenario, self.nearest(x, y))

    def contact_sheet(self, rows: Whole = 3, columns: Whole = 4) -> Figure:
        """Different levels from across the range, laid out as in the histogram."""
        high = whole("rows", rows, 1, MOST_ON_A_SHEET)
        wide = whole("columns", columns, 1, MOST_ON_A_SHEET // high)
        levels, unused, chosen = self._levels, np.ones(len(self._levels), bool), []
        xs, ys = (
            levels[name].min() + np.ptp(levels[name]) * (np.arange(count) + 0.5) / count
            for name, count in ((self.x, wide), (self.y, high))
        )
        for y, x in itertools.product(ys[::-1], xs):
            if unused.any():
                chosen.append(int(np.where(unused, self._apart(x, y), np.inf).argmin()))
                unused &= (levels.layout_id != levels.layout_id.iloc[chosen[-1]]).to_numpy()
        shown = levels.iloc[chosen]
        notes = [
            f"{self.x} {x:.4g}, {self.y} {y:.4g}"
            for x, y in zip(shown[self.x], shown[self.y], strict=True)
        ]
        from .plots.expressive import draw_sheet

        return draw_sheet(self.scenario, list(shown.level_seed), wide, notes)

    def plot(self, ax: Axes | None = None) -> Axes:
        from .plots.expressive import draw_range

        return draw_range(self, ax)

    def __repr__(self) -> str:
        return (
            f"<Expressive range of {self.scenario.name}, {self.x} by {self.y}: "
            f"{len(self._levels):,} levels fill {self.coverage:.0%} of the cells>"
        )


def expressive_range(
    scenario: Source = "trail",
    x: str = "length",
    y: str = "sinuosity",
    n: Whole = 10_000,
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    bins: Whole = 30,
    table: pd.DataFrame | None = None,
) -> ExpressiveRange:
    """A histogram of two columns of `routes`. Pass its `table` to reuse it, or to add measures."""
    scenario, count = load(scenario), whole("bins", bins, 1, _MOST_BINS)
    if table is None:
        _check_measures((x, y), _measures_of(routes(scenario, 1, seed)))
        table = routes(scenario, n, seed, threads)
    return ExpressiveRange(scenario, table, x, y, count)


def contact_sheet(
    scenario: Source = "trail",
    seeds: Whole | Iterable[Whole] = 12,
    seed: Whole = 0,
    *,
    columns: Whole = 4,
) -> Figure:
    """Levels side by side: those of some `level_seed`s, or the first so many of the batch `seed`."""
    if isinstance(seeds, Iterable):
        chosen = [whole("a seed", one) for one in itertools.islice(seeds, MOST_ON_A_SHEET + 1)]
        whole("the number of seeds", len(chosen), 1, MOST_ON_A_SHEET)
    else:
        count = whole("seeds", seeds, 1, MOST_ON_A_SHEET)
        chosen = [_core.level_seed(whole("seed", seed), index) for index in range(count)]
    from .plots.expressive import draw_sheet

    wide = whole("columns", columns, 1, MOST_ON_A_SHEET)
    return draw_sheet(load(scenario), chosen, wide, [""] * len(chosen))


class Response(Pictured):
    """How measures answer to one parameter or two. Get one from `response`."""

    def __init__(self, name: str, values: dict[str, list[Any]], table: pd.DataFrame) -> None:
        self.name, self.values = name, values
        self.table = table
        """The parameters, measure, estimate, low, high (95%), and sd between levels."""

    @property
    def measures(self) -> list[str]:
        return list(self.table.measure.unique())

    def grid(self, measure: str, column: str = "estimate") -> NDArray[Any]:
        """A measure's column, with an axis for each parameter."""
        _check_measures([measure], self.measures)
        rows = self.table[self.table.measure == measure]
        return rows[column].to_numpy().reshape([len(values) for values in self.values.values()])

    def summary(self) -> pd.DataFrame:
        """A row for each measure and parameter, from the estimates alone, so their noise counts.

        `effect` is the span that the parameter gives, averaged over the other. `smoothness` is 1
        when each value in turn moves the measure by the same step, and 0 for a jump or a zigzag.
        `codependence` is the share of the variance that the two parameters' separate effects leave.
        """
        rows = []
        for measure in self.measures:
            grid = self.grid(measure)
            for axis, name in enumerate(self.values):
                lines = np.moveaxis(grid, axis, -1).reshape(-1, grid.shape[axis])
                row: dict[str, Any] = {"measure": measure, "parameter": name}
                row |= {"effect": np.ptp(lines, axis=1).mean(), "smoothness": _smoothness(lines)}
                rows.append(row | ({"codependence": _codependence(grid)} if grid.ndim > 1 else {}))
        return pd.DataFrame(rows)

    def plot(self, ax: Axes | None = None, measure: str = "length") -> Axes:
        """Draw one measure against the first parameter, with a line for each value of a second."""
        from .plots.expressive import draw_response

        return draw_response(self, ax, measure)

    def plot_all(self, measures: Sequence[str] | None = None) -> Figure:
        """Draw these measures, or each that moves."""
        from .plots.expressive import draw_responses

        moving = [name for name in self.measures if np.ptp(np.nan_to_num(self.grid(name))) > 0]
        return draw_responses(self, measures or moving or ["length"])

    def __repr__(self) -> str:
        return f"<Response of {len(self.measures)} measures of {self.name} to {' and '.join(self.values)}>"


def _smoothness(lines: NDArray[Any]) -> float:
    steps = np.diff(lines)
    size = (abs(steps[:, 1:]) + abs(steps[:, :-1])).sum()
    return float(1 - abs(np.diff(steps)).sum() / size) if size > 0 else math.nan


def _codependence(grid: NDArray[Any]) -> float:
    left = grid - grid.mean(axis=0) - grid.mean(axis=1, keepdims=True) + grid.mean()
    return float(left.var() / grid.var()) if np.ptp(grid) > 0 else math.nan


def response(
    scenario: Source,
    vary: Mapping[str, Iterable[Any]],
    n: Whole = 2000,
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    progress: bool = True,
) -> Response:
    """Every measure of `routes` over the values of one parameter or two, on the same `n` seeds."""
    scenario = load(scenario)
    listed = all(isinstance(each, Iterable) and not isinstance(each, str) for each in vary.values())
    values = {name: plain(list(each), name) for name, each in vary.items()} if listed else {}
    if len(values) not in (1, 2) or not 0 < math.prod(map(len, values.values())) <= _MOST_SETTINGS:
        raise ScenarioError(
            "vary must give a list of values for one parameter or two, as in "
            f"{{'world.area_count': [4, 8, 16]}}, with at most {_MOST_SETTINGS} settings in all"
        )
    settings = [dict(zip(values, one, strict=True)) for one in itertools.product(*values.values())]
    changed = [scenario.replace(setting) for setting in settings]
    rows = []
    with jobs.progress_bar(len(settings), " settings", progress) as tell:
        for done, (setting, each) in enumerate(zip(settings, changed, strict=True), 1):
            table = routes(each, n, seed, threads, progress=False)
            failed, good = intervals.rate(~table.ok), table[table.ok]
            rows.append(setting | {"measure": "failure_rate", **failed._asdict(), "sd": math.nan})
            for name in _measures_of(table):
                mean = intervals.mean(good[name])
                rows.append(setting | {"measure": name, **mean._asdict(), "sd": good[name].std()})
            tell(done)
    return Response(scenario.name, values, pd.DataFrame(rows))
