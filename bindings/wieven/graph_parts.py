"""Rooms and doors as a file or networkx gives them, checked and made into tables."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _core
from .errors import ScenarioError

_MOST_PROBLEMS_SHOWN = 50


class Room(NamedTuple):
    id: str
    label: str = ""
    area: str = ""
    x: float = math.nan
    y: float = math.nan
    z: float = math.nan

    @property
    def at(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z


class Door(NamedTuple):
    """It leads one way."""

    source: str
    target: str
    label: str = ""
    length: float = 1


class Entry(NamedTuple):
    """A room's id or a door's two ends, with its attributes. Line 0 is no line."""

    ids: tuple[str, ...]
    attributes: Mapping[Any, Any]
    line: int = 0
    both_ways: bool = False

    def get(self, name: str) -> Any:
        """An attribute in any letter case; None if it is absent or blank."""
        found = [value for key, value in self.attributes.items() if str(key).lower() == name]
        return (
            None if not found or (isinstance(found[0], str) and not found[0].strip()) else found[0]
        )

    def text(self, name: str) -> str:
        value = self.get(name)
        return "" if value is None else str(value)

    def __str__(self) -> str:
        return ("room " if len(self.ids) == 1 else "door ") + " to ".join(map(repr, self.ids))


@dataclass
class Draft:
    """What a reader found, and what is wrong with it."""

    name: str
    rooms: list[Entry] = field(default_factory=list)
    doors: list[Entry] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)

    def problem(self, entry: Entry, cause: str) -> None:
        self.problems.append((entry.line, f"{entry}: {cause}"))

    def error(self, line: int = 0, cause: str = "") -> ScenarioError:
        """Every problem so far, and this one."""
        found = sorted(dict.fromkeys(self.problems + [(line, cause)] * bool(cause)))
        lines = [f"{self.name}{f':{at}' if at else ''}: {text}" for at, text in found]
        if len(lines) > _MOST_PROBLEMS_SHOWN:
            lines[_MOST_PROBLEMS_SHOWN:] = [f"and {len(lines) - _MOST_PROBLEMS_SHOWN} more"]
        return ScenarioError("\n".join(lines))

    def check_size(self, rooms: int, doors: int) -> None:
        for count, most, things in (
            (rooms, _core.MOST_ROOMS, "rooms"),
            (doors, _core.MOST_DOORS, "doors"),
        ):
            if count > most:
                raise self.error(0, f"has more than the limit of {most} {things}")

    def finish(self, start: Any = None, goal: Any = None) -> tuple[list[Room], list[Door]]:
        """`start` and `goal` name rooms to take the place of those marked so."""
        self.check_size(len(self.rooms), sum(1 + door.both_ways for door in self.doors))
        entries: dict[str, Entry] = {}
        for entry in self.rooms:
            if (first := entries.setdefault(entry.ids[0], entry)) is not entry:
                self.problem(entry, "is a duplicate of another id" + _on_line(first))
        rooms = {
            name: Room(name, entry.text("label"), entry.text("area"), *self._position(entry))
            for name, entry in entries.items()
        }
        self._check_positions(rooms.values(), entries)
        self._mark(rooms, "s", "start", start)
        self._mark(rooms, "t", "goal", goal)
        starts = [entries[room.id] for room in rooms.values() if "s" in _core.marks_in(room.label)]
        for entry in starts[1:]:
            self.problem(entry, f"is a second start, after {starts[0]}{_on_line(starts[0])}")
        doors = [door for entry in self.doors for door in self._doors(entry, rooms)]
        if self.problems:
            raise self.error()
        return list(rooms.values()), doors

    def _number(self, entry: Entry, name: str, value: Any) -> float:
        try:
            if math.isfinite(number := float(value)):
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        hint = " with a decimal point, not a comma" if "," in str(value) else ""
        self.problem(entry, f"{name} is {value!r}, but must be a finite number{hint}")
        return math.nan

    def _position(self, entry: Entry) -> list[float]:
        pos = entry.get("pos")
        if pos is None:
            values = [
                entry.get(axis) for axis in "xyz" if axis != "z" or entry.get("z") is not None
            ]
            if all(value is None for value in values):
                return []
        elif isinstance(pos, str):
            values = pos.strip(" ()[]!").split(",")
        else:
            values = list(pos) if isinstance(pos, Iterable) else [pos]
        if len(values) not in (2, 3):
            self.problem(entry, f"pos is {pos!r}, but must be x,y or x,y,z, with decimal points")
            return []
        return [self._number(entry, *pair) for pair in zip("xyz", [*values, 0], strict=False)]

    def _check_positions(self, rooms: Iterable[Room], entries: dict[str, Entry]) -> None:
        spots: dict[tuple[float, ...], Room] = {}
        unplaced = []
        for room in rooms:
            entry = entries[room.id]
            if all(entry.get(name) is None for name in ("pos", *"xyz")):
                unplaced.append(entry)
            elif not math.isnan(sum(room.at)) and spots.setdefault(room.at, room) is not room:
                self.problem(entry, f"is on the same spot as room {spots[room.at].id!r}")
        for entry in unplaced if spots else ():
            self.problem(entry, "has no position, though other rooms do")

    def _mark(self, rooms: dict[str, Room], mark: str, role: str, chosen: Any) -> None:
        if chosen is None:
            if not any(mark in _core.marks_in(room.label) for room in rooms.values()):
                self.problems.append(
                    (0, f"has no {role}: put {mark} in a room's label, or name one")
                )
            return
        if str(chosen) not in rooms:
            self.problems.append((0, f"the {role}, {str(chosen)!r}, is not one of its rooms"))
        for name, room in rooms.items():
            marks = _core.marks_in(room.label)
            if mark in marks or name == str(chosen):
                kept = [other for other in marks if other != mark]
                rooms[name] = room._replace(label=",".join(kept + [mark] * (name == str(chosen))))

    def _doors(self, entry: Entry, rooms: dict[str, Room]) -> list[Door]:
        given = entry.get("length")
        length = None if given is None else self._number(entry, "length", given)
        if length is not None and length <= 0:
            self.problem(entry, f"length is {given!r}, but must be above 0")
        if missing := [name for name in entry.ids if name not in rooms]:
            self.problem(entry, f"{missing[0]!r} is not a room")
            return []
        a, b = entry.ids
        if length is None:
            apart = math.dist(rooms[a].at, rooms[b].at)
            length = apart if apart > 0 else 1.0
        ends = [(a, b), (b, a)] if entry.both_ways and a != b else [(a, b)]
        return [Door(source, target, entry.text("label"), length) for source, target in ends]


def _on_line(entry: Entry) -> str:
    return f" on line {entry.line}" if entry.line else ""


def attributes_of(part: Room | Door) -> dict[str, Any]:
    """What an export writes beside a room's id or a door's ends."""
    return {
        name: value
        for name, value in part._asdict().items()
        if name not in ("id", "source", "target")
        and (value != "" or name == "label")
        and not (isinstance(value, float) and math.isnan(value))
    }
