"""Statistics of many layouts, with no forest built for them."""

from __future__ import annotations

import csv
import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from . import _core, intervals, jobs, tables
from .arguments import MOST_ROWS, PathLike, Whole, thread_count, whole
from .errors import ScenarioError
from .jobs import Checkpoint, Executor
from .level import Level
from .scenario import Scenario, Source, load

NOT_MEASURES = ("level_seed", "world_seed", "ok", "reason", "layout_id", "area_order", "route")
_CHECKPOINT_PART = 100_000
_MOST_PAIRS = 20_000


def _sample_part(
    scenario: Scenario,
    seed: int,
    levels: list[Level],
    each: int,
    threads: int,
    span: jobs.Span,
    progress: jobs.Progress,
) -> jobs.Part:
    """Each of `levels` in turn has `each` rows."""
    if not levels:
        return tables.frame(
            _core.routes(scenario._native, seed, *span, None, threads, progress)
        ), {}
    blocks = []
    for index in range(span[0] // each, (sum(span) - 1) // each + 1):
        first, last = max(span[0], index * each), min(sum(span), (index + 1) * each)
        tell = progress and partial(_tell_after, progress, first - span[0])
        columns = _core.routes(
            scenario._native, seed, first, last - first, levels[index]._native, threads, tell
        )
        blocks.append(tables.frame(columns).assign(world_seed=levels[index].seed))
    return tables.concatenate(blocks), {}


def _tell_after(progress: Callable[[int], object], before: int, done: int) -> None:
    progress(before + done)


def routes(
    scenario: Source = "trail",
    n: Whole = 10_000,
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    level: Level | Sequence[Level] | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """A row for each of `n` generations. Row i is the level of run i in `simulate` with this seed.

    With `level`, every route is walked on that trail's world; several levels share the rows
    equally, and `world_seed` tells them apart. `executor` and `checkpoint` are as in `simulate`.
    """
    scenario, total, seed = load(scenario), whole("n", n, 1, MOST_ROWS), whole("seed", seed)
    levels = [level] if isinstance(level, Level) else list(level or ())
    if any("tiles" in (scenario["generator"], one.scenario["generator"]) for one in levels):
        raise ScenarioError("routes can be walked again on a trail's world, but not on tiles")
    each = math.ceil(total / max(len(levels), 1))
    about = {
        "format": "wieven-routes",
        "rules_version": _core.RULES_VERSION,
        "scenario": scenario.to_toml(complete=True),
        "seed": seed,
    }
    store = None if checkpoint is None else Checkpoint(checkpoint)
    if store:
        shares = each if len(levels) > 1 else None
        store.begin(about | {"level": [one.to_json() for one in levels], "rows_a_level": shares})
    size = _CHECKPOINT_PART if store else jobs.part_size(total, executor, 1000, _CHECKPOINT_PART)
    work = partial(
        _sample_part,
        scenario,
        seed,
        levels,
        each,
        thread_count(1 if executor and threads is None else threads),
    )
    with jobs.progress_bar(total, " routes", progress) as tell:
        parts = jobs.run_parts(work, jobs.spans(total, size), executor, store, tell)
        return tables.concatenate([rows for rows, _ in parts])


def waypoints_of(route: str) -> list[str]:
    """The ids in a cell of `route` or `area_order`, where one with a space in it is quoted."""
    return next(csv.reader([route], delimiter=" "))


def _clusters(table: pd.DataFrame) -> pd.Series | None:
    """What ties rows together: a shared world among several, or a seed that occurs again."""
    if "world_seed" in table and table.world_seed.nunique() > 1:
        return table.world_seed
    return None if table.level_seed.is_unique else table.level_seed


def route_summary(table: pd.DataFrame) -> pd.DataFrame:
    """The failure rates of a table from `routes`, and each measure's mean over its successes.

    Columns: estimate, low, high (95%), clustered by level where levels are reused. `distinct`
    counts different layouts, and has no interval.
    """
    good, clusters = table[table.ok], _clusters(table)
    rows = {"failure_rate": intervals.rate(~table.ok, clusters)}
    for reason in table.reason.dropna().unique():
        rows[reason] = intervals.rate(table.reason == reason, clusters)
    rows["distinct"] = intervals.UNKNOWN._replace(estimate=good.layout_id.nunique())
    if "route" in table:
        rows["overlap"] = _overlap(good)
    clusters = None if clusters is None else clusters[table.ok]
    for name in table:
        if name not in NOT_MEASURES:
            rows[name] = intervals.mean(good[name], clusters)
    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="measure"))


def _overlap(good: pd.DataFrame) -> intervals.Estimate:
    """Links in common over links in either, for independent pairs of routes on one world."""

    def links(route: str) -> set[tuple[str, str]]:
        ids = waypoints_of(route)
        return set(zip(ids, ids[1:], strict=False))

    good = good.drop_duplicates(good.columns.intersection(["level_seed", "world_seed"]))
    worlds = np.asarray(good.get("world_seed", np.zeros(len(good))))
    firsts = np.arange(0, len(good) - 1, 2 * (len(good) // (2 * _MOST_PAIRS) + 1))
    firsts = firsts[worlds[firsts] == worlds[firsts + 1]]
    one, other = (map(links, good.route.iloc[rows]) for rows in (firsts, firsts + 1))
    shares = [len(a & b) / len(a | b) for a, b in zip(one, other, strict=True)]
    return intervals.mean(shares, worlds[firsts] if len(set(worlds[firsts])) > 1 else None)
