"""Statistics of many layouts, with no forest built for them."""

from __future__ import annotations

from functools import partial

import pandas as pd

from . import _core, intervals, jobs, tables
from .arguments import MOST_ROWS, PathLike, Whole, thread_count, whole
from .errors import ScenarioError
from .jobs import Checkpoint, Executor
from .level import Level
from .scenario import Scenario, Source, load

NOT_MEASURES = ("level_seed", "ok", "reason", "layout_id", "area_order", "route")
_CHECKPOINT_PART = 100_000


def _sample_part(
    scenario: Scenario,
    seed: int,
    level: Level | None,
    threads: int,
    span: jobs.Span,
    progress: jobs.Progress,
) -> jobs.Part:
    columns = _core.routes(
        scenario._native, seed, *span, level and level._native, threads, progress
    )
    return tables.frame(columns), {}


def routes(
    scenario: Source = "trail",
    n: Whole = 10_000,
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    level: Level | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """A row for each of `n` generations. Row i is the level of run i in `simulate` with this seed.

    With `level`, every route is walked on that trail's world. `executor` and `checkpoint` are as
    in `simulate`.
    """
    scenario, total, seed = load(scenario), whole("n", n, 1, MOST_ROWS), whole("seed", seed)
    if level is not None and "tiles" in (scenario["generator"], level.scenario["generator"]):
        raise ScenarioError("routes can be walked again on a trail's world, but not on tiles")
    about = {
        "format": "wieven-routes",
        "rules_version": _core.RULES_VERSION,
        "scenario": scenario.to_toml(complete=True),
        "seed": seed,
    }
    store = None if checkpoint is None else Checkpoint(checkpoint)
    if store:
        store.begin(about | {"level": level and level.to_json()})
    size = _CHECKPOINT_PART if store else jobs.part_size(total, executor, 1000, _CHECKPOINT_PART)
    work = partial(
        _sample_part,
        scenario,
        seed,
        level,
        thread_count(1 if executor and threads is None else threads),
    )
    with jobs.progress_bar(total, " routes", progress) as tell:
        parts = jobs.run_parts(work, jobs.spans(total, size), executor, store, tell)
        return tables.concatenate([rows for rows, _ in parts])


def route_summary(table: pd.DataFrame) -> pd.DataFrame:
    """The failure rates of a table from `routes`, and each measure's mean over its successes.

    Columns: estimate, low, high (95%). `distinct` counts different layouts, and has no interval.
    """
    good = table[table.ok]
    rows = {"failure_rate": intervals.rate(~table.ok)}
    rows |= {
        reason: intervals.rate(table.reason == reason) for reason in table.reason.dropna().unique()
    }
    rows["distinct"] = intervals.UNKNOWN._replace(estimate=good.layout_id.nunique())
    if "route" in table:
        rows["overlap"] = intervals.mean(_overlaps(good.route))
    rows |= {name: intervals.mean(good[name]) for name in table if name not in NOT_MEASURES}
    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="measure"))


def _overlaps(route: pd.Series, most_pairs: int = 20_000) -> list[float]:
    """Links in common over links in either, for independent pairs of routes."""
    steps = [text.split(" ") for text in route.iloc[: 2 * most_pairs]]
    links = [set(zip(ids, ids[1:], strict=False)) for ids in steps]
    return [len(a & b) / len(a | b) for a, b in zip(links[::2], links[1::2], strict=False)]
