"""One run, tick by tick: a bot's or a person's."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _core, tables
from .arguments import PathLike, Whole, system_path, thread_count, whole
from .display import Pictured
from .level import Level
from .scenario import AGENTS, Scenario
from .tables import frame

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.animation import FuncAnimation
    from matplotlib.axes import Axes

_FLAGS = ("winded", "sprinting", "lit", "winding_up", "astray", "decoy", "in_beam")
_COUNTS = ("tick", "cell", "spot", "section", "slot", "seen")
_WORDS = {"outcome": _core.OUTCOMES, "phase": _core.PHASES, "state": _core.WIEF_STATES}


class Replay(Pictured):
    """It holds the states as well as the inputs, so it can be watched after the rules change."""

    _picture_size = (10, 4.5)

    def __init__(self, native: _core.Replay) -> None:
        self._native = native
        self.scenario = Scenario(native.scenario)
        self.level = Level(native.level, self.scenario)

    @property
    def player(self) -> str:
        """An agent's name, or `human`."""
        return self._native.player

    @property
    def hash(self) -> int:
        """Of every state in turn."""
        return self._native.hash

    @property
    def marks(self) -> list[float]:
        """The moments that the player marked, in seconds."""
        return [tick / _core.TICKS_PER_SECOND for tick in self._native.marks]

    @property
    def runs(self) -> pd.DataFrame:
        """One row, with the columns of `Result.runs`."""
        return frame(self._native.record())

    @property
    def outcome(self) -> str:
        return str(self.runs.outcome[0])

    @property
    def events(self) -> pd.DataFrame:
        """tick, time, kind, subject, value, cell, x, y."""
        return frame(self._native.events())

    @property
    def states(self) -> pd.DataFrame:
        """A row for each tick: position, health, stamina, light, map, tension, phase and more."""
        return self._sheet(*self._native.states())

    @property
    def wieven(self) -> pd.DataFrame:
        """A row for each tick and each Wief or decoy abroad in it."""
        return self._sheet(*self._native.wieven())

    def _sheet(self, names: list[str], values: Any) -> pd.DataFrame:
        columns: dict[str, Any] = dict(zip(names, values.astype(float).T, strict=True))
        columns["z"] = _core.floor_heights(
            self.level._native, columns["cell"], columns["x"], columns["y"]
        )
        for name, column in columns.items():
            if name in _WORDS:
                columns[name] = (column.astype(int), _WORDS[name])
            elif name in _FLAGS + _COUNTS:
                columns[name] = column.astype(bool if name in _FLAGS else int)
        return frame({"time": columns["tick"] / _core.TICKS_PER_SECOND, **columns})

    def verify(self) -> int:
        """Play the inputs again and return the hash; raises ScenarioError if anything differs."""
        return self._native.verify()

    def suspense(
        self,
        every: float = 5,
        futures: Whole = 100,
        agent: str | None = None,
        seed: Whole = 0,
        threads: Whole | None = None,
    ) -> pd.DataFrame:
        """The chance of escape every so many seconds, and the suspense and surprise that follow.

        Each moment is forked into `futures` next moments, each played out twice by `agent` (the
        run's own, or the novice for a person's). The `_squared` columns are free of sampling bias,
        so may be negative: average those, and take the root afterwards.
        """
        ticks = whole("every, in ticks,", round(every * _core.TICKS_PER_SECOND), 1, 2**30)
        agent = agent or (self.player if self.player in AGENTS else "novice")
        table = frame(
            self._native.suspense(
                agent,
                ticks,
                whole("futures", futures, 2, 10**6),
                whole("seed", seed),
                thread_count(threads),
                None,
            )
        )
        for name in ("suspense", "surprise"):
            table[name] = table[f"{name}_squared"].clip(lower=0) ** 0.5
        return table

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the timeline: tension, health, the director's phases and the events."""
        from .plots.replay import draw_timeline

        return draw_timeline(self, ax)

    def plot_suspense(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the chance of escape, suspense and surprise. `options` are those of `suspense`."""
        from .plots.replay import draw_suspense

        return draw_suspense(self.suspense(**options), ax)

    def plot_path(self, ax: Axes | None = None) -> Axes:
        """Draw the way walked, coloured by tension."""
        from .plots.replay import draw_path

        return draw_path(self, ax)

    def animate(
        self, start: float = 0, end: float | None = None, frames: Whole = 120
    ) -> FuncAnimation:
        """The run from above, between two times. Show it in a notebook, or `.save("run.gif")`."""
        from .plots.replay import animate

        return animate(self, start, end, whole("frames", frames, 2, 10**5))

    def play(self) -> None:
        """Watch it in the viewer."""
        from .walking import watch

        watch(self)

    def save(self, path: PathLike) -> None:
        tables.write(path, _core.write_replay(self._native))

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_json, (_core.write_replay(self._native), self.scenario.name)

    def __repr__(self) -> str:
        run = self.runs.iloc[0]
        return f"<Replay of {self.player} on level {self.level.seed}: {run.outcome} after {run.duration:.0f} s>"


def _from_json(text: bytes | str, name: str) -> Replay:
    return Replay(_core.read_replay(text, name))


def load_replay(path: PathLike) -> Replay:
    return _from_json(_core.read_file(system_path(path), _core.MOST_LEVEL_BYTES), os.fspath(path))
