"""Graphs of rooms and doors, a level's or someone else's: reachability, locks and keys, export."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import _core, tables
from .arguments import PathLike, Whole, system_path, whole
from .display import Pictured
from .dot import read_dot, write_dot
from .errors import ScenarioError, optional
from .graph_parts import Door, Draft, Entry, Room, attributes_of
from .graphml import read_graphml, write_graphml
from .level import Level, generate
from .scenario import Scenario, Source, load
from .solution import Solution
from .tables import frame
from .world import World, world_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

BUDGET = 3_000_000
"""Doors tried, in a search through keys and locks."""
STRUCTURE_BUDGET = 2_000_000_000
_DOT_ENDINGS, _GRAPHML_ENDINGS = (".dot", ".gv"), (".graphml", ".xml")
_SHORTEST_USUAL_LINK = 2.0
"""Metres. Trails are about this wide, so shorter links run into one another."""


class Graph(Pictured):
    """Rooms and one-way doors, with marks in their labels. Immutable.

    Get one from `load_graph`, `Level.graph`, `graph_of` or `Graph.from_networkx`.
    """

    def __init__(
        self, name: str, rooms: list[Room], doors: list[Door], scenario: Scenario | None = None
    ) -> None:
        self.name, self._rooms, self._doors, self._scenario = name, rooms, doors, scenario
        self._index = {room.id: index for index, room in enumerate(rooms)}
        try:
            self._native = _core.Dungeon(
                [(room.id, room.label) for room in rooms],
                [(self._index[a], self._index[b], label, length) for a, b, label, length in doors],
            )
        except ScenarioError as error:
            raise ScenarioError(f"{name}: {error}") from None
        self.start = rooms[self._native.start].id
        self.goals = self._named(self._native.goals)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        start: Any = None,
        goal: Any = None,
        *,
        pos: Mapping[Any, Any] | None = None,
    ) -> Graph:
        """From any networkx graph, with the attributes of a file. Ids become text."""
        draft = Draft(str(graph.name or "graph"))
        draft.rooms = [
            Entry((str(node),), {"pos": pos.get(node), **_without_pos(data)} if pos else data)
            for node, data in graph.nodes(data=True)
        ]
        draft.doors = [
            Entry((str(a), str(b)), data, both_ways=not graph.is_directed())
            for a, b, data in graph.edges(data=True)
        ]
        return cls(draft.name, *draft.finish(start, goal))

    def _named(self, rooms: Iterable[int]) -> list[str]:
        return [self._rooms[room].id for room in rooms]

    @cached_property
    def _structure(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        rooms, links = self._native.structure()
        return frame(rooms), frame(links).astype({"source": str, "target": str})

    @property
    def rooms(self) -> pd.DataFrame:
        """id, label, area, x, y, z."""
        return pd.DataFrame(self._rooms, columns=Room._fields)

    @property
    def doors(self) -> pd.DataFrame:
        """source, target, label, length. A door that leads both ways has two rows."""
        return pd.DataFrame(self._doors, columns=Door._fields)

    def reachability(self) -> pd.DataFrame:
        """With every lock open: id, area, reachable, trap, from_start, to_goal, dominator,
        chokepoint, articulation."""
        table = self._structure[0].copy()
        table.insert(1, "area", self.rooms.area)
        return table

    def links(self) -> pd.DataFrame:
        """Each passable way between two rooms: source, target, one_way, into_trap, chokepoint,
        bridge."""
        return self._structure[1].copy()

    def areas(self) -> pd.DataFrame:
        """area, rooms, reachable (any of them), trap (all of those that are reachable)."""
        rooms = self.reachability()
        counts = rooms[rooms.area != ""].groupby("area", sort=False)
        reached, trapped = counts.reachable.sum(), counts.trap.sum()
        columns = {"rooms": counts.size(), "reachable": reached > 0}
        return pd.DataFrame(columns | {"trap": (reached > 0) & (trapped == reached)}).reset_index()

    def centrality(self, *, budget: Whole = STRUCTURE_BUDGET) -> pd.DataFrame:
        """id, degree, betweenness, closeness; by doors walked, and scaled as in networkx."""
        return frame(self._native.centrality(whole("budget", budget, 1)))

    def escape_routes(
        self, room: Any = None, *, share_rooms: bool = False, budget: Whole = STRUCTURE_BUDGET
    ) -> list[list[str]]:
        """As many ways to a goal from `room`, or the start, as can have no room in common.

        With `share_rooms`, they need only have no door in common.
        """
        name = self.start if room is None else str(room)
        if name not in self._index:
            raise ScenarioError(f"{name!r} is not a room of {self.name}")
        routes = self._native.escape_routes(
            self._index[name], share_rooms, whole("budget", budget, 1)
        )
        return [self._named(route) for route in routes]

    def solve(self, *, budget: Whole = BUDGET) -> Solution:
        """Search through its keys and locks: `.solvable`, `.path`, `.softlocks`."""
        return Solution(self, whole("budget", budget, 1))

    def why_no_route(self) -> str:
        """What blocks the way, in a sentence; empty if nothing does. A trail's route rules count."""
        if self._scenario is not None and self._scenario["generator"] == "trail":
            return "; ".join(why.removeprefix("no route: ") for why in self._scenario.check())
        return self.solve().obstacle

    def wander(
        self, mistake: ArrayLike = 0.25, speed: float | None = None, *, budget: Whole = BUDGET
    ) -> pd.DataFrame:
        """How a player fares who picks wrongly at a fork with the chance `mistake`; a row for each.

        mistake, escape_probability, and the mean length, doors, wrong_turns and time of the walks
        that escape. `speed` is `player.speed` unless given.
        """
        chances = np.asarray(mistake, dtype=float).ravel()
        if not ((chances >= 0) & (chances <= 1)).all():
            raise ScenarioError(f"mistake is {mistake!r}, but must be from 0 to 1")
        pace = (self._scenario or load())["player.speed"] if speed is None else speed
        if not 0 < pace < math.inf:
            raise ScenarioError(f"speed is {speed!r}, but must be above 0")
        columns = self._native.wander(chances.tolist(), whole("budget", budget, 1))
        return frame({"mistake": chances.copy(), **columns, "time": columns["length"] / pace})

    def to_networkx(self) -> Any:
        """A DiGraph, or a MultiDiGraph if two doors join the same rooms the same way."""
        nx = optional("networkx", "graphs")
        doubled = len({door[:2] for door in self._doors}) < len(self._doors)
        graph = (nx.MultiDiGraph if doubled else nx.DiGraph)(name=self.name)
        graph.add_nodes_from((room.id, attributes_of(room)) for room in self._rooms)
        graph.add_edges_from((*door[:2], attributes_of(door)) for door in self._doors)
        return graph

    def to_dot(self) -> str:
        return write_dot(self.name, self._rooms, self._doors)

    def to_graphml(self) -> str:
        return write_graphml(self.to_networkx()).decode()

    def save(self, path: PathLike) -> None:
        """As DOT (`.dot`, `.gv`) or GraphML (`.graphml`, `.xml`)."""
        tables.write(path, self.to_dot() if _is_dot(path) else self.to_graphml())

    def to_scenario(self, scale: float = 1) -> Scenario:
        """A forest on these rooms and doors, with `scale` metres to a unit of their positions.

        `route.strict_turns` is off in it, as few graphs that were not made for that rule obey it.
        """
        if math.isnan(self._rooms[0].x):
            raise ScenarioError(
                f"{self.name}: its rooms have no positions; give each pos, or x and y"
            )
        if len(self.goals) > 1:
            raise ScenarioError(f"{self.name}: a forest has one exit; choose one of {self.goals}")
        if any(kind != "key" for kind, *_ in self._native.deeds()):
            warnings.warn(f"{self.name}: a forest has no locks, so all are open", stacklevel=2)
        at = {room.id: np.array(room.at[:2]) * scale for room in self._rooms}
        onward: dict[str, list[str]] = {name: [] for name in at}
        lengths = []
        for source, target in self.links()[["source", "target"]].to_numpy():
            onward[source].append(target)
            lengths.append(math.dist(at[source], at[target]))
        if lengths and (usual := np.median(lengths)) < _SHORTEST_USUAL_LINK:
            warnings.warn(
                f"{self.name}: its links are about {usual:.2g} m long; pass a larger scale",
                stacklevel=2,
            )
        areas = self.rooms.query("area != ''").groupby("area", sort=False).id
        world = {
            "start": self.start,
            "exit": self.goals[0],
            "waypoints": [{"id": name, "at": at[name], "to": onward[name]} for name in at],
            "areas": [{"id": area, "waypoints": list(ids)} for area, ids in areas],
        }
        return Scenario.from_dict({"world": world, "route": {"strict_turns": False}}, self.name)

    def plot(self, ax: Axes | None = None, shade: pd.Series | None = None) -> Axes:
        """Draw the marks, traps, chokepoints and locks. `shade` colours rooms by a value for each id."""
        from .plots.graph import draw_graph

        return draw_graph(self, ax, shade)

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.name, self._rooms, self._doors, self._scenario)

    def __repr__(self) -> str:
        rooms = self._structure[0]
        return (
            f"<Graph {self.name}: {len(rooms)} rooms, {len(self._doors)} one-way doors; "
            f"{(~rooms.reachable).sum()} unreachable, {rooms.trap.sum()} in traps, "
            f"{rooms.chokepoint.sum()} chokepoints>"
        )


def _without_pos(attributes: Mapping[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in attributes.items() if key != "pos"}


def _is_dot(path: PathLike) -> bool:
    name, endings = os.fspath(path), _DOT_ENDINGS + _GRAPHML_ENDINGS
    if not name.lower().endswith(endings):
        raise ScenarioError(f"{name}: a graph's name must end in one of {', '.join(endings)}")
    return name.lower().endswith(_DOT_ENDINGS)


def load_graph(path: PathLike, start: Any = None, goal: Any = None) -> Graph:
    """Read DOT or GraphML. `start` and `goal` name rooms in place of those marked `s` and `t`.

    Raises ScenarioError with the line and cause of every problem.
    """
    read = read_dot if _is_dot(path) else read_graphml
    draft = Draft(os.fspath(path))
    read(_core.read_file(system_path(path), _core.MOST_GRAPH_BYTES), draft)
    return Graph(os.path.basename(draft.name), *draft.finish(start, goal))


def from_networkx(
    graph: Any,
    start: Any = None,
    exit: Any = None,
    *,
    pos: Mapping[Any, Any] | None = None,
    scale: float = 1,
) -> Scenario:
    """A scenario whose world is a networkx graph, to simulate and play.

    Positions come from `pos`, or each node's `pos` or `x` and `y`, times `scale` metres. Nodes with
    the same `area` form one. `start` and `exit` default to the nodes labelled `s` and `t`.
    """
    return Graph.from_networkx(graph, start, exit, pos=pos).to_scenario(scale)


def _rooms_of(world: World, marks: Mapping[int, Sequence[str]], z: Iterable[float]) -> list[Room]:
    ends = {world._native.start: ["s"], world._native.exit: ["t"]}
    rows = world.waypoints.assign(z=z)[["id", "area", "x", "y", "z"]].to_numpy().tolist()
    return [
        Room(name, ",".join([*ends.get(index, ()), *marks.get(index, ())]), *rest)
        for index, (name, *rest) in enumerate(rows)
    ]


def _tile_graph(level: Level) -> tuple[list[Room], list[Door]]:
    def mark(key: str) -> str:
        return "k:" + key.replace("%", "%25").replace(",", "%2C")

    keys: dict[int, list[str]] = {}
    for tile, key in _core.placed_keys(level._native):
        keys.setdefault(tile, []).append(mark(key))
    rooms, doors = _rooms_of(level.world, keys, level.tiles.z0), []
    for door in level.doors.itertuples():
        a, b, sill = rooms[door.a], rooms[door.b], (door.x, door.y, door.z)
        label = "" if pd.isna(door.key) else mark(door.key)
        length = math.dist(a.at, sill) + math.dist(sill, b.at)
        doors += [Door(a.id, b.id, label, length), Door(b.id, a.id, label, length)]
    return rooms, doors


def graph_of(source: Level | Source, seed: Whole = 0) -> Graph:
    """The graph of a level, or of a scenario and seed: a trail's even if it has no route."""
    if not isinstance(source, Level) and load(source)["generator"] == "tiles":
        source = generate(source, seed)
    if isinstance(source, Level):
        scenario, world = source.scenario, source.world
        if len(source.tiles):
            return Graph(scenario.name, *_tile_graph(source), scenario)
    else:
        scenario = load(source)
        world = world_of(scenario, seed)
    doors = [Door(a, b, "", length) for a, b, length in world.links.to_numpy().tolist()]
    return Graph(
        scenario.name, _rooms_of(world, {}, np.zeros(len(world.waypoints))), doors, scenario
    )
