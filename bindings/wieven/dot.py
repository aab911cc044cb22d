"""Graphviz's DOT language, read with pydot's grammar."""

from __future__ import annotations

import bisect
import importlib.util
import re
import threading
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from .errors import optional
from .graph_parts import Door, Draft, Entry, Room, attributes_of

_GRAMMAR_IN_USE = threading.Lock()
_BLANKS = re.compile(r"(?:\s+|(?://|#).*|/\*[\s\S]*?\*/)*")
_BEFORE_PORT = re.compile(r'"(?:\\.|[^"\\])*"|<.*>|[^:]+', re.DOTALL)
_ESCAPES = {"n": "\n", "l": "\n", "r": "\n", '"': '"', "\\": "\\"}
_STEPS_TO_A_LETTER = 2
_SPARE_STEPS = 10_000
"""The grammar reads a block more than once, so nesting costs it exponentially many steps."""


@dataclass
class _Statement:
    """`kind` is `room`, `doors`, `block`, or what its defaults are for: `node`, `edge`, `graph`."""

    kind: str
    line: int
    parts: list[Any]
    attributes: dict[str, str | None]


@cache
def _grammar() -> Any:
    """A copy of our own to put actions on: pydot's keep no line numbers, and print their errors."""
    optional("pydot", "graphs")
    spec = importlib.util.find_spec("pydot.dot_parser")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        spec.loader.exec_module(module)
    return module.GraphParser


def _unquoted(word: str) -> str:
    if not word.startswith('"'):
        return word
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), word[1:-1])


def _parse(text: str, draft: Draft) -> Any:
    grammar, pyparsing = _grammar(), optional("pyparsing", "graphs")
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
    steps_left = _SPARE_STEPS + _STEPS_TO_A_LETTER * len(text)
    too_deep = "its subgraphs are nested too deeply to read"

    def line_at(place: int) -> int:
        blanks = _BLANKS.match(text, place)
        return bisect.bisect(line_starts, blanks.end() if blanks else place)

    def spend(_: str, place: int, *failure: object) -> None:
        nonlocal steps_left
        if (steps_left := steps_left - 1) < 0:
            raise draft.error(line_at(place), too_deep)

    def action(kind: str, parts: Any) -> Any:
        def make(source: str, place: int, tokens: Any) -> _Statement:
            spend(source, place)
            attributes = {
                _unquoted(name): value and _unquoted(value)
                for group in tokens.attr_l
                for name, value in group.attrs.items()
            }
            return _Statement(kind or tokens.dtype, line_at(place), list(parts(tokens)), attributes)

        return make

    with _GRAMMAR_IN_USE:
        grammar.node_stmt.set_parse_action(action("room", lambda t: [t[0]]))
        grammar.edge_stmt.set_parse_action(action("doors", lambda t: t.endpoints))
        grammar.default_stmt.set_parse_action(action("", lambda t: []))
        grammar.graph_stmt.set_parse_action(action("block", lambda t: t[0]))
        grammar.graph_stmt.set_fail_action(spend)  # Blocks that never close cost as much.
        grammar.subgraph.set_parse_action(action("block", lambda t: t.contents))
        grammar.parser.set_parse_action(None)
        grammar.parser.expr.set_parse_action(
            action("block", lambda t: [t[0].gtype, *t[0].contents])
        )
        try:
            return grammar.parser.parse_string(text, parse_all=True)
        except pyparsing.ParseBaseException as error:
            found = text[error.loc :].strip().partition("\n")[0][:40]
            cause = f"is not DOT at {found!r}" if found else "ends before a graph is complete"
            raise draft.error(error.lineno, cause) from None
        except RecursionError:
            raise draft.error(0, too_deep) from None


class _Reader:
    def __init__(self, draft: Draft, both_ways: bool) -> None:
        self.draft, self.both_ways = draft, both_ways
        self.rooms: dict[str, dict[str, Any]] = {}
        self.stated: dict[tuple[str, str], tuple[Any, int]] = {}

    def read(self, statement: _Statement, defaults: dict[str, dict[str, Any]]) -> list[str]:
        """Gives the rooms that the statement names."""
        for name, value in statement.attributes.items():
            if value is None:
                cause = f"{name!r} has no value; write name=value, and numbers with a decimal point"
                self.draft.problems.append((statement.line, cause))
        if statement.kind == "room":
            return [self.room(statement, defaults["node"])]
        if statement.kind == "doors":
            return self.doors(statement, defaults)
        if statement.kind != "block":
            defaults[statement.kind] = defaults.get(statement.kind, {}) | statement.attributes
            return []
        scope = dict(defaults)
        inner = (part for part in statement.parts if isinstance(part, _Statement))
        return list(dict.fromkeys(name for part in inner for name in self.read(part, scope)))

    def room(self, statement: _Statement, defaults: dict[str, Any]) -> str:
        name = _unquoted(_BEFORE_PORT.findall(statement.parts[0])[0])
        if name not in self.rooms:
            self.rooms[name] = dict(defaults)
            self.draft.rooms.append(Entry((name,), self.rooms[name], statement.line))
        for key, value in statement.attributes.items():
            before, line = self.stated.setdefault((name, key), (value, statement.line))
            if before != value and key.lower() in ("pos", *Room._fields):
                self.draft.problem(
                    Entry((name,), {}, statement.line),
                    f"is a duplicate of the id on line {line}, with another {key}",
                )
        self.rooms[name] |= statement.attributes
        return name

    def doors(self, statement: _Statement, defaults: dict[str, dict[str, Any]]) -> list[str]:
        parts = (
            _Statement("room", statement.line, [part], {}) if isinstance(part, str) else part
            for part in statement.parts
        )
        ends = [self.read(part, defaults) for part in parts]
        attributes = defaults["edge"] | statement.attributes
        both_ways = self.both_ways or attributes.get("dir") == "both"
        for sources, targets in zip(ends, ends[1:], strict=False):
            self.draft.check_size(0, len(self.draft.doors) + len(sources) * len(targets))
            self.draft.doors += [
                Entry((a, b), attributes, statement.line, both_ways)
                for a in sources
                for b in targets
            ]
        return [name for names in ends for name in names]


def read_dot(content: bytes, draft: Draft) -> None:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise draft.error(line, "is not UTF-8 text; save it as UTF-8") from None
    first, *others = _parse(re.sub(r"\r\n?", "\n", text).rstrip(), draft)
    if others:
        draft.problems.append((others[0].line, "holds a second graph; give each its own file"))
    _Reader(draft, first.parts[0] == "graph").read(first, {"node": {}, "edge": {}})


def _quoted(value: object) -> str:
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'


def write_dot(name: str, rooms: Iterable[Room], doors: Iterable[Door]) -> str:
    """Everything is quoted, so that no name can be taken for a keyword, a port or HTML."""

    def listed(attributes: dict[str, Any]) -> str:
        if "x" in attributes:
            attributes["pos"] = f"{attributes.pop('x')},{attributes.pop('y')},{attributes.pop('z')}"
        return ", ".join(f"{key}={_quoted(value)}" for key, value in attributes.items())

    lines = [f"  {_quoted(room.id)} [{listed(attributes_of(room))}]" for room in rooms]
    lines += [
        f"  {_quoted(door.source)} -> {_quoted(door.target)} [{listed(attributes_of(door))}]"
        for door in doors
    ]
    return "\n".join([f"digraph {_quoted(name)} {{", *lines, "}\n"])
