"""Scenarios and their parameters."""

from __future__ import annotations

import html
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core, tables
from .arguments import PathLike, plain, system_path

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

PRESETS: tuple[str, ...] = tuple(_core.PRESETS)
AGENTS: tuple[str, ...] = tuple(_core.AGENTS)


class Scenario:
    """Everything that makes and plays a level, but for the seed. Immutable; get one from `load`."""

    def __init__(self, native: _core.Scenario) -> None:
        self._native = native

    @classmethod
    def from_toml(cls, text: str, name: str = "scenario") -> Scenario:
        return cls(_core.Scenario.parse(text, name))

    @classmethod
    def from_dict(cls, tree: Mapping[str, Any], name: str = "scenario") -> Scenario:
        """From nested dicts and lists, shaped like the TOML."""
        return cls(_core.Scenario(plain(tree), name))

    @property
    def name(self) -> str:
        """The preset's name, or the file's without its folder and ending."""
        return os.path.basename(self._native.name()).removesuffix(".toml")

    def __getitem__(self, address: str) -> Any:
        return self.describe(address)["value"]

    def describe(self, address: str) -> dict[str, Any]:
        """One row of `parameters`."""
        return dict(self._native.value(address))

    def replace(self, changes: Mapping[str, Any]) -> Scenario:
        """A copy with new values by address: `{"wieven.speed": 4, "tiles.red.limit": 2}`."""
        return Scenario(self._native.replace(_flattened(plain(changes))))

    def changes(self, other: Scenario | None = None) -> dict[str, Any]:
        """The values that differ from `other`'s, or else from the defaults."""
        rows = self._native.settings()
        base = {row["name"]: row["default"] for row in rows}
        if other is not None:
            base = {row["name"]: row["value"] for row in other._native.settings()}
        return {
            row["name"]: row["value"]
            for row in rows
            if row["value"] != base.get(row["name"]) and (other is not None or not _is_item(row))
        }

    def check(self) -> list[str]:
        """The reasons why it can never give a level, found without generating one."""
        return self._native.check()

    def to_toml(self, complete: bool = False) -> str:
        """As written and changed; with `complete`, every default is spelt out too."""
        return self._native.complete_toml() if complete else self._native.toml()

    def save(self, path: PathLike, complete: bool = False) -> None:
        tables.write(path, self.to_toml(complete))

    def plot(self, ax: Axes | None = None, seed: int = 0) -> Axes:
        """Draw the level that `seed` gives."""
        from .level import generate

        return generate(self, seed=seed).plot(ax)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self._values() == other._values()

    def _values(self, of_level: bool = False) -> list[tuple[str, Any]]:
        """In order, since the order of tiles or waypoints changes what a seed gives."""
        rows = self._native.settings()
        return [
            (row["name"], row["value"])
            for row in rows
            if not of_level or _core.shapes_level(row["name"])
        ]

    def makes_same_levels(self, other: Scenario) -> bool:
        return self._values(of_level=True) == other._values(of_level=True)

    def __hash__(self) -> int:
        return hash(repr(self._values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario.from_toml, (self.to_toml(), self._native.name())

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"<Scenario {self.name}: {changes or 'all defaults'}>"

    def _repr_html_(self) -> str:
        table = parameters(self).set_index("name").loc[list(self.changes())]
        body = table[["value", "default", "unit", "meaning"]].to_html() if len(table) else ""
        return f"<p>Scenario <b>{html.escape(self.name)}</b>{body and ', where it is not at its defaults:'}</p>{body}"


Source: TypeAlias = Scenario | PathLike


def _is_item(row: dict[str, Any]) -> bool:
    """Whether it describes one of the things that a level is made of."""
    head, _, rest = row["name"].partition(".")
    return head != "agents" and "." in rest


def _flattened(changes: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """`{"wieven": {"speed": 4}}` changes the speed, and leaves the rest of that table alone."""
    flat: dict[str, Any] = {}
    for key, value in changes.items():
        flat |= (
            _flattened(value, f"{prefix}{key}.")
            if isinstance(value, dict)
            else {prefix + key: value}
        )
    return flat


def load(source: Source = "trail") -> Scenario:
    """A preset by name, or a TOML file. Raises ScenarioError with every problem in it."""
    if isinstance(source, Scenario):
        return source
    if not isinstance(source, str | os.PathLike):
        hint = "; pass its .scenario" if hasattr(source, "scenario") else ""
        hint += ", and to play a level, level=…" if hasattr(source, "route") else ""
        raise TypeError(
            f"a scenario, a preset's name or a path is needed, not a {type(source).__name__}{hint}"
        )
    return Scenario(_core.Scenario.load(system_path(source)))


def agent_named(agent: str) -> str:
    if not isinstance(agent, str):
        raise TypeError(
            f"agent must be one name, not {agent!r}; for several, sweep over {{'agent': [...]}}"
        )
    return _core.agent_name(agent)


def parameters(scenario: Source = "trail") -> pd.DataFrame:
    """A row for each parameter: name, value, default, unit, min, max, kind, choices, meaning."""
    import pandas as pd

    return pd.DataFrame(load(scenario)._native.settings())
