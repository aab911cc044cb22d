"""Checks on what callers pass, so that a mistake is named where it is made."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, SupportsFloat, TypeAlias

from .errors import ScenarioError

PathLike: TypeAlias = str | os.PathLike[str]
Whole: TypeAlias = SupportsFloat
"""An int, a NumPy integer, or a float such as 1e5 that has no fraction."""

MOST_ROWS = 50_000_000
"""In one table in memory."""


def whole(name: str, value: Any, least: int = 0, most: int = 2**63 - 1) -> int:
    number = value.item() if hasattr(value, "item") else value
    if type(number) not in (int, float) or not least <= number <= most or number % 1:
        raise ScenarioError(
            f"{name} is {value!r}, but must be a whole number from {least} to {most}"
        )
    return int(number)


def thread_count(threads: Whole | None) -> int:
    """The number of threads, with 0 for every core."""
    return 0 if threads is None else whole("threads", threads, 1, 1024)


def plain(value: Any, name: str = "a value") -> Any:
    """A value made of bool, int, float, str, list and dict alone."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(item, str(key)) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item, name) for item in value]
    if isinstance(value, bool | str | float) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    raise ScenarioError(
        f"{name} is {value!r}, but must be a number, text, true or false, or a list"
    )


def system_path(path: PathLike) -> bytes:
    return os.fsencode(os.path.expanduser(path))
