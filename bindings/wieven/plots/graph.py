"""A graph's rooms and doors."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from .. import _core
from ..errors import optional
from .style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY, axes, legend, literal

if TYPE_CHECKING:
    from ..graphs import Graph
    from ..solution import Solution

_MOST_LABELS = 100
_MOST_LETTERS = 250
"""With more in all the ids, only the marks are written."""
_MOST_FOR_A_FINE_LAYOUT = 300


def _places(graph: Graph) -> pd.DataFrame:
    """The rooms' own positions if they lie on one floor; otherwise a layout."""
    rooms = graph.rooms.set_index("id")
    if rooms.z.nunique() == 1:
        return rooms[["x", "y"]]
    nx = optional("networkx", "graphs")
    plain = nx.Graph([door[:2] for door in graph._doors])
    plain.add_nodes_from(rooms.index)
    # Loose parts hang on the start, or the layout would fling them far away.
    plain.add_edges_from(
        [
            (graph.start, min(part))
            for part in nx.connected_components(plain)
            if graph.start not in part
        ]
    )
    if len(plain) <= _MOST_FOR_A_FINE_LAYOUT:
        places = nx.kamada_kawai_layout(plain)
    else:
        places = nx.bfs_layout(plain, graph.start)
    return pd.DataFrame([places[name] for name in rooms.index], rooms.index, ["x", "y"])


def _lines(at: pd.DataFrame, doors: pd.DataFrame) -> Any:
    return np.stack([at.loc[doors[end]].to_numpy() for end in ("source", "target")], axis=1)


def _draw_doors(graph: Graph, at: pd.DataFrame, ax: Axes) -> None:
    doors, links = graph.doors, graph.links()
    marks = doors.label.map(_core.marks_in)
    asked = {mark for kind, mark, *_ in graph._native.deeds() if kind != "key"}
    shut = np.array(["s" in each for each in marks], bool)
    needs = marks.map(lambda each: ",".join(mark for mark in each if mark in asked))
    locked = ~shut & (needs != "").to_numpy()
    for chosen, look in (
        (shut, {"colors": GREY, "linestyles": ":", "label": "impassable"}),
        (~shut, {"colors": GREY}),
        (locked, {"colors": ORANGE, "linewidths": 2.5, "label": "locked"}),
    ):
        if chosen.any():
            ax.add_collection(LineCollection(list(_lines(at, doors[chosen])), **look))
    if len(at) <= _MOST_LABELS:
        middles = map(tuple, _lines(at, doors[locked]).mean(axis=1))
        below: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "zorder": 5}
        for middle, need in dict.fromkeys(zip(middles, needs[locked], strict=True)):
            ax.annotate(literal(need), middle, (0, -12), fontsize=7, style="italic", **below)
    for a, b in _lines(at, links[links.one_way]):
        arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", a + 0.7 * (b - a), a + 0.6 * (b - a), arrowprops=arrow)


def _draw(graph: Graph, ax: Axes | None) -> tuple[Axes, pd.DataFrame]:
    ax, at, rooms = axes(ax, (8, 6.5)), _places(graph), graph.reachability().set_index("id")
    _draw_doors(graph, at, ax)
    ax.scatter(at.x, at.y, s=30, color="white", edgecolors=INK, zorder=3)
    for label, chosen, marker, colour, size in (
        ("chokepoint", rooms.chokepoint, "D", SKY, 45),
        ("trap", rooms.trap, "v", PURPLE, 80),
        ("unreachable", ~rooms.reachable, "s", GREY, 45),
        ("start", rooms.index == graph.start, "o", GREEN, 100),
        ("goal", rooms.index.isin(graph.goals), "*", RED, 220),
    ):
        if chosen.any():
            ax.scatter(
                at.x[chosen], at.y[chosen], size, colour, marker=marker, label=label, zorder=4
            )
    named = sum(map(len, at.index)) <= _MOST_LETTERS
    for room in graph._rooms if len(at) <= _MOST_LABELS else ():
        marks = ",".join(_core.marks_in(room.label))
        text = literal(" ".join([room.id] * named + [f"[{marks}]"] * bool(marks)))
        ax.annotate(text, tuple(at.loc[room.id]), (5, 5), textcoords="offset points", fontsize=7)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_title(literal(graph.name))
    ax.set_axis_off()
    return ax, at


def draw_graph(graph: Graph, ax: Axes | None, shade: pd.Series | None) -> Axes:
    ax, at = _draw(graph, ax)
    if shade is not None:
        values = shade.reindex(at.index).astype(float)
        halos = ax.scatter(at.x, at.y, 300, values, cmap="cividis_r", zorder=2)
        ax.figure.colorbar(halos, ax=ax, label=literal(shade.name or ""), shrink=0.7)
    legend(ax)
    return ax


def draw_solution(solution: Solution, ax: Axes | None) -> Axes:
    ax, at = _draw(solution.graph, ax)
    if solution.solvable:
        way = at.loc[solution.path]
        ax.plot(way.x, way.y, color=BLUE, lw=8, alpha=0.3, zorder=1, label="shortest win")
    softlocks = solution._softlocks_within_budget()
    if softlocks is not None and softlocks.point_of_no_return.any():
        lost = at.loc[softlocks.room[softlocks.point_of_no_return].unique()]
        ax.scatter(lost.x, lost.y, 260, "none", edgecolors=RED, lw=2, label="point of no return")
    legend(ax)
    return ax
