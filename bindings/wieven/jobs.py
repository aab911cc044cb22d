"""Splits a study into parts, runs them here or on an executor, and keeps them on disk."""

from __future__ import annotations

import json
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from . import tables
from .arguments import PathLike
from .errors import ScenarioError

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
Progress: TypeAlias = Callable[[int], object] | None
Span: TypeAlias = tuple[int, int]
"""The first row of a part, and how many it has."""
Part: TypeAlias = "tuple[pd.DataFrame, dict[str, Any]]"
"""A part's rows, and whatever else it counted."""

_MOST_IN_FLIGHT = 512


class Executor(Protocol):
    """A `concurrent.futures` executor or a Dask client."""

    def submit(self, fn: Any, /, *args: Any) -> Any: ...


def in_order(tasks: Iterable[Callable[[], T]], executor: Executor | None) -> Iterator[T]:
    """Each task's result, in the tasks' order. If the executor breaks, the rest are done here."""
    if executor is None:
        yield from (task() for task in tasks)
        return
    waiting = iter(tasks)
    flying: deque[tuple[Callable[[], T], Any]] = deque()
    try:
        while True:
            while len(flying) < _MOST_IN_FLIGHT and (task := next(waiting, None)):
                flying.append((task, None))
                flying[-1] = (task, executor.submit(task))
            if not flying:
                return
            yield flying[0][1].result()
            flying.popleft()
    except BrokenExecutor:
        warnings.warn("the executor lost a worker; finishing in this process", stacklevel=2)
        yield from (task() for task, _ in flying)
        yield from (task() for task in waiting)
    finally:
        for _, future in flying:
            if future is not None:
                future.cancel()


def spans(total: int, size: int) -> Iterator[Span]:
    return ((first, min(size, total - first)) for first in range(0, total, size))


@contextmanager
def progress_bar(total: int, unit: str, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to tell how much is done. The bar shows only after half a second."""
    if not wanted:
        yield lambda done: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its monitor is a thread, which would make a later fork unsafe.
    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    with tqdm(total=total, unit=unit, delay=0.5, leave=False, disable=not watched) as bar:
        yield lambda done: bar.update(done - bar.n)


class Checkpoint:
    """A folder with `_study.json`, which says what is being run, and a Parquet file for each part."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder).expanduser()
        self._manifest = self.folder / "_study.json"

    def about(self) -> dict[str, Any]:
        try:
            about = dict(json.loads(self._manifest.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ScenarioError(f"{self.folder}: not the folder of a study ({error})") from error
        tables.check_version(self._manifest, about)
        return about

    def begin(self, about: dict[str, Any]) -> None:
        """Start a study here, or make sure that the one here is the same."""
        about = json.loads(json.dumps({"version": tables.FORMAT_VERSION, **about}))
        if self._manifest.exists():
            before = self.about()
            if changed := _differences(before, about):
                raise ScenarioError(
                    f"{self.folder} holds a different study ({'; '.join(changed)}); use another folder"
                )
            for draft in self.folder.glob("part-*.parquet.*.tmp"):
                draft.unlink()
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        if any(not path.name.startswith(self._manifest.name) for path in self.folder.iterdir()):
            raise ScenarioError(
                f"{self.folder} already holds other files; a study needs a folder of its own"
            )
        tables.write(self._manifest, json.dumps(about, indent=1))

    def _path(self, first: int) -> Path:
        return self.folder / f"part-{first:012}.parquet"

    def has(self, span: Span) -> bool:
        import pyarrow.parquet as pq

        path = self._path(span[0])
        return path.exists() and pq.read_metadata(path).num_rows == span[1]

    def put(self, span: Span, part: Part) -> None:
        import pyarrow.parquet as pq

        path = self._path(span[0])
        if path.exists() and pq.read_metadata(path).num_rows > span[1]:
            raise ScenarioError(
                f"{self.folder} already holds a longer study; ask for at least as many rows"
            )
        tables.save_table(path, *part)

    def get(self, first: int) -> Part:
        return tables.load_table(self._path(first))

    def firsts(self) -> list[int]:
        return sorted(
            int(path.stem.removeprefix("part-")) for path in self.folder.glob("part-*.parquet")
        )


def _differences(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    from .scenario import Scenario

    changed = [
        f"its {key} differs"
        for key in now
        if key not in ("name", "scenario") and before.get(key) != now[key]
    ]
    old, new = (Scenario.from_toml(about["scenario"]) for about in (before, now))
    names = list(old.changes(new) | new.changes(old)) or ["the order of its items"] * (old != new)
    return changed + [f"its scenario differs in {', '.join(names[:5])}"] * bool(names)


def run_parts(
    work: Callable[[Span, Progress], Part],
    parts: Iterable[Span],
    executor: Executor | None,
    checkpoint: Checkpoint | None,
    tell: Callable[[int], object],
) -> Iterator[Part]:
    """Each part in order: from the checkpoint if it is there, else worked out and put there."""

    def task(span: Span) -> Callable[[], Part]:
        return partial(work, span, None if executor else lambda done: tell(span[0] + done))

    plan = [(span, checkpoint is not None and checkpoint.has(span)) for span in parts]
    fresh = in_order((task(span) for span, kept in plan if not kept), executor)
    for span, kept in plan:
        part = checkpoint.get(span[0]) if checkpoint and kept else next(fresh)
        if checkpoint and not kept:
            checkpoint.put(span, part)
        tell(sum(span))
        yield part


def part_size(total: int, executor: Executor | None, least: int, most: int) -> int:
    """Rows to a part: all of them at once here, else enough parts to keep a cluster busy."""
    return total if executor is None else max(least, min(most, total // 64))
