"""Playing a scenario many times."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from . import _core, intervals, jobs, tables
from .arguments import MOST_ROWS, PathLike, Whole, thread_count, whole
from .errors import ScenarioError
from .jobs import Checkpoint, Executor
from .level import Level
from .result import Recipe, Result, in_memory
from .scenario import Source, agent_named, load

_CHECKPOINT_PART = 5_000
_PRECISION_PART = 250
_MOST_CHECKPOINTED = 10**10


def play_part(recipe: Recipe, threads: int, span: jobs.Span, progress: jobs.Progress) -> jobs.Part:
    level = recipe.level._native if recipe.level else None
    columns, counts = _core.simulate(
        recipe.scenario._native, recipe.agent, recipe.seed, *span, level, threads, progress
    )
    return tables.frame(columns), counts


def _add(counts: dict[str, Any], part: jobs.Part) -> None:
    for over in ("time", "progress", "section"):
        counts[over] = counts.get(over, 0) + np.asarray(part[1][over], np.int64)


def joined(recipe: Recipe, parts: Iterable[jobs.Part]) -> Result:
    rows: list[pd.DataFrame] = []
    counts: dict[str, Any] = {}
    for part in parts:
        rows.append(part[0])
        _add(counts, part)
    return in_memory(recipe, tables.concatenate(rows), counts)


def _stored(recipe: Recipe, checkpoint: Checkpoint, parts: Iterable[jobs.Part]) -> Result:
    spans = []
    counts: dict[str, Any] = {}
    for part in parts:
        spans.append((int(part[0].run.iloc[0]), len(part[0])))
        _add(counts, part)
    # A longer study may later add rows to the last part.
    return Result(
        recipe, lambda: (checkpoint.get(first)[0].head(rows) for first, rows in spans), counts
    )


def _until_precise(parts: Iterable[jobs.Part], precision: float) -> Iterable[jobs.Part]:
    failed = had_level = 0
    for part in parts:
        yield part
        outcome = part[0].outcome
        failed += int(outcome.isin(["caught", "lost"]).sum())
        had_level += int((outcome != "no_level").sum())
        if not had_level:
            return
        low, high = intervals.wilson(failed / had_level, had_level)
        if high - low <= 2 * precision:
            return


def simulate(
    scenario: Source | None = None,
    runs: Whole | None = None,
    agent: str = "novice",
    seed: Whole = 0,
    threads: Whole | None = None,
    *,
    level: Level | None = None,
    precision: float | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> Result:
    """Have an agent play `runs` levels (1,000 unless given), or one `level` that many times.

    Run i depends only on the scenario, the agent, the seed and i.

    - `precision`: stop once the failure rate's 95% interval is no wider than plus or minus this;
      `runs`, if given, is then the most.
    - `executor`: a Dask client or a `concurrent.futures` executor to spread the runs over, each
      task on one thread unless `threads` says otherwise.
    - `checkpoint`: a folder that the runs stream to. The same call resumes there.
    """
    if precision is not None and not 0.0002 <= precision <= 0.5:
        raise ScenarioError(f"precision is {precision}, but must be from 0.0002 to 0.5")
    if runs is None:
        runs = int((intervals.Z / 2 / precision) ** 2) + 1 if precision else 1000
    total = whole("runs", runs, 1, _MOST_CHECKPOINTED if checkpoint else MOST_ROWS)
    if not isinstance(level, Level | None):
        raise TypeError(f"level must be a Level, from wv.generate or wv.load_level, not {level!r}")
    scenario = load((level.scenario if level else "trail") if scenario is None else scenario)
    if (
        level
        and scenario["generator"] == level.scenario["generator"]
        and not scenario.makes_same_levels(level.scenario)
    ):
        warnings.warn(
            "the level is already built, so this scenario's world, forest or tiles have no effect",
            stacklevel=2,
        )
    recipe = Recipe(scenario, agent_named(agent), whole("seed", seed), level)

    store = None if checkpoint is None else Checkpoint(checkpoint)
    size = jobs.part_size(total, executor, 50, _CHECKPOINT_PART)
    if store or precision:
        size = _PRECISION_PART if precision else _CHECKPOINT_PART
    if store:
        store.begin(recipe.about() | {"part_size": size})
    work = partial(play_part, recipe, thread_count(1 if executor and threads is None else threads))
    with jobs.progress_bar(total, " runs", progress) as tell:
        parts: Iterable[jobs.Part] = jobs.run_parts(
            work, jobs.spans(total, size), executor, store, tell
        )
        if precision:
            parts = _until_precise(parts, precision)
        return _stored(recipe, store, parts) if store else joined(recipe, parts)


def open_study(folder: PathLike) -> Result:
    checkpoint = Checkpoint(folder)
    recipe = Recipe.from_about(checkpoint.about(), folder)
    if not (firsts := checkpoint.firsts()):
        raise ScenarioError(f"{folder}: the study has no finished runs yet")
    return _stored(recipe, checkpoint, map(checkpoint.get, firsts))
