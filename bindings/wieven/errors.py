"""The errors that a user can cause."""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


class ScenarioError(ValueError):
    """A scenario, parameter or stored file is wrong. The message names the place and the cause."""


class GenerationError(RuntimeError):
    """A seed gave no level.

    `reason` is `dead_end`, `no_route`, `search_limit` or `no_fit`; `history` holds the decisions
    up to the failure, and `events` the `path_failed` event.
    """

    def __init__(
        self, message: str, reason: str, history: pd.DataFrame, events: pd.DataFrame
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.history = history
        self.events = events

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason, self.history, self.events)


class MissingExtraError(ImportError):
    """An optional package or the viewer is not installed."""


def optional(module: str, extra: str) -> ModuleType:
    """Import an optional package, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {module.partition('.')[0]}: pip install 'wieven[{extra}]'"
        ) from error
