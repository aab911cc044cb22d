"""What an agent is given, and what it gives back: the same as for the built-in agents."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from . import _core
from .errors import ScenarioError

Vector: TypeAlias = tuple[float, float]
"""East and north."""
Keys: TypeAlias = tuple[int, int, int, int, bool, bool, bool, bool, bool]

BUTTONS = ("sprint", "light", "map", "fire", "flashbang")
_HALF_CIRCLE = round(math.pi * _core.TURN_UNITS_PER_RADIAN)
_STRAIGHT_UP = 90


@dataclass(frozen=True)
class Input:
    """All that a player can do in one tick. Numbers are clipped to their range, then quantised."""

    forward: float = 0
    """From -1 to 1, along the facing before the turn."""
    left: float = 0
    turn: float = 0
    """Radians anticlockwise, from -π to π."""
    sprint: bool = False
    light: bool = False
    map: bool = False
    fire: bool = False
    flashbang: bool = False
    pitch: float = 0
    """Degrees above level. The viewer shows it; no rule reads it."""

    def _keys(self) -> Keys:
        def steps(name: str, to_a_unit: float, most: int) -> int:
            if not math.isfinite(value := float(getattr(self, name))):
                raise ScenarioError(f"an input's {name} is {value}, but must be a finite number")
            return round(max(-most, min(most, value * to_a_unit)))

        turn = steps("turn", _core.TURN_UNITS_PER_RADIAN, _HALF_CIRCLE)
        sprint, light, raised, fire, flashbang = (bool(getattr(self, name)) for name in BUTTONS)
        return (
            steps("forward", _core.FULL_STICK, _core.FULL_STICK),
            steps("left", _core.FULL_STICK, _core.FULL_STICK),
            -turn if turn == _HALF_CIRCLE else turn,
            steps("pitch", 1, _STRAIGHT_UP),
            sprint, light, raised, fire, flashbang,
        )  # fmt: skip

    @classmethod
    def _from_keys(cls, keys: Keys) -> Input:
        forward, left, turn, pitch, sprint, light, raised, fire, flashbang = keys
        return cls(
            forward / _core.FULL_STICK, left / _core.FULL_STICK, turn / _core.TURN_UNITS_PER_RADIAN,
            sprint, light, raised, fire, flashbang, pitch,
        )  # fmt: skip


class Figure(NamedTuple):
    """A pale figure in sight: a Wief or a decoy."""

    id: int
    bearing: Vector
    distance: float
    pose: str
    silent: bool
    """Near enough to be heard, yet not whispering."""


class Whisper(NamedTuple):
    """The nearest Wief that is heard and not seen."""

    loudness: float
    bearing: Vector
    """To the nearest of eight directions."""
    rushing: bool


class Way(NamedTuple):
    """A way that can be taken from one spot in sight to the next, which lies `at`."""

    source: int
    target: int
    at: Vector
    on_loop: bool
    blind: bool
    """It can be seen to end, with nothing to fetch."""


class MapSpot(NamedTuple):
    spot: int
    at: Vector
    fork: bool


@dataclass(frozen=True)
class Observation:
    """What a person at the screen could know in one tick. It never changes."""

    tick: int
    at: Vector
    facing: Vector
    spot: int
    moved: float
    health: float
    hurt: bool
    stamina: float
    winded: bool
    sprinting: bool
    lit: bool
    map: float
    """From 0, stowed, to 1, raised and legible."""
    flashlight_ready: float
    """The cooldown's progress, from 0 to 1."""
    flashbang_ready: float
    winding_up: bool
    light_dead: bool
    keys: tuple[int, ...]
    sight: float
    figures: tuple[Figure, ...]
    whisper: Whisper
    ways: tuple[Way, ...]
    route: tuple[MapSpot, ...]
    """From the player's spot onward; empty unless the map is raised."""

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Observation:
        for name, kind in (("figures", Figure), ("ways", Way), ("route", MapSpot)):
            fields[name] = tuple(kind(*row) for row in fields[name])
        fields |= {"whisper": Whisper(*fields["whisper"]), "keys": tuple(fields["keys"])}
        return cls(**fields)

    def relative(self, direction: Vector) -> Vector:
        """A direction as the player sees it: ahead and left."""
        (east, north), (x, y) = self.facing, direction
        return east * x + north * y, east * y - north * x

    def offset(self, point: Vector) -> Vector:
        """Metres ahead and left to a point."""
        return self.relative((point[0] - self.at[0], point[1] - self.at[1]))

    def turn_to(self, point: Vector) -> float:
        """The `Input.turn` that faces a point."""
        ahead, left = self.offset(point)
        return math.atan2(left, ahead)
