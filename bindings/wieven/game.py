"""A game to step from Python, for agents of your own."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from .arguments import Whole, whole
from .display import Pictured
from .errors import ScenarioError
from .level import Level, generate
from .observation import Input, Keys, Observation, Vector
from .replay import Replay
from .scenario import Source, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Event", "Game", "Input", "Observation"]

_MOST_TICKS_A_STEP = 60 * _core.TICKS_PER_SECOND


class Event(NamedTuple):
    tick: int
    kind: str
    subject: int
    value: float
    at: Vector


class Game(Pictured):
    """One run, advanced by the same `step` as every simulation, and recorded as it goes.

    With a row's `level_seed`, it is that run's level and luck. `level` fixes the level, and
    `adviser` names a built-in agent that looks on and gives `advice`.
    """

    def __init__(
        self,
        scenario: Source | None = None,
        seed: Whole = 0,
        *,
        level: Level | None = None,
        adviser: str | None = None,
    ) -> None:
        self.scenario = load(scenario or (level.scenario if level else "trail"))
        self.seed, self.adviser = whole("seed", seed), adviser
        self.level = level or generate(self.scenario, self.seed)
        self._history: list[tuple[Keys, int]] = []
        self._begin()

    def _begin(self) -> None:
        self._native = _core.Session(
            self.scenario._native, self.level._native, self.seed, self.adviser
        )

    @property
    def observation(self) -> Observation:
        return Observation._from_fields(self._native.observe())

    def step(self, action: Input, ticks: Whole = 1) -> Observation:
        """Hold an input for some ticks of 1/30 s. Once the game is over, nothing happens."""
        step = action._keys(), whole("ticks", ticks, 1, _MOST_TICKS_A_STEP)
        if not self.over:
            self._history.append(step)
            self._native.step(*step)
        return self.observation

    def run(self, policy: Callable[[Observation], Input]) -> Replay:
        """Let a function play, a tick at a time, to the end."""
        seen = self.observation
        while not self.over:
            seen = self.step(policy(seen))
        return self.replay()

    @property
    def advice(self) -> Input:
        """What the adviser would do now."""
        if self.adviser is None:
            raise ScenarioError("this game has no adviser; start one with adviser='expert'")
        return Input._from_keys(self._native.advice())

    # These are the experimenter's: they tell more than the player can know.

    @property
    def outcome(self) -> str:
        """`playing`, `escaped`, `caught` or `lost`."""
        return self._native.outcome()

    @property
    def over(self) -> bool:
        return self.outcome != "playing"

    @property
    def time(self) -> float:
        return self._native.tick() / _core.TICKS_PER_SECOND

    @property
    def tension(self) -> float:
        return self._native.tension()

    @property
    def progress(self) -> float:
        """The furthest so far along the way out, from 0 to 1."""
        return self._native.progress()

    @property
    def events(self) -> list[Event]:
        """Those of the last `step`, or of the start."""
        return [Event(*row) for row in self._native.events()]

    def replay(self) -> Replay:
        """The run so far, with the same measures as a simulated one."""
        return Replay(self._native.replay())

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the way walked so far."""
        return self.replay().plot_path(ax)

    def copy(self) -> Game:
        """A game that plays on apart from this one, with the same luck."""
        return copy.copy(self)

    def __copy__(self) -> Game:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy(), _history=self._history.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"} | {
            "rules_version": _core.RULES_VERSION
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.pop("rules_version")) != _core.RULES_VERSION:
            raise ScenarioError(f"this game was begun under rules version {version}")
        vars(self).update(state)
        self._begin()
        for step in self._history:
            self._native.step(*step)

    def __repr__(self) -> str:
        return (
            f"<Game of {self.scenario.name}, seed {self.seed}: {self.outcome} at {self.time:.1f} s, "
            f"{self.progress:.0%} of the way>"
        )
