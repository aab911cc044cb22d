"""One run: its timeline, its path and an animation from above."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes
from matplotlib.patches import Wedge

from ..intervals import Z
from ..replay import Replay
from .level import draw_level
from .result import tension_axes
from .style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    YELLOW,
    axes,
    legend,
    new_figure,
    series,
)

_PHASES = {"build_up": YELLOW, "peak": RED, "fade": PURPLE, "relax": SKY}
_EVENTS = {
    "sighting": ("o", GREY),
    "shot": ("|", ORANGE),
    "flashbang": ("*", ORANGE),
    "strike": ("X", RED),
    "map_raised": ("s", GREEN),
    "wrong_turn": ("v", PURPLE),
}
_ROW = 0.065
_WINDOW = 32
"""Metres round the player that an animation shows."""


def draw_timeline(replay: Replay, ax: Axes | None = None) -> Axes:
    ax = tension_axes(ax or new_figure((10, 4.5)).subplots(), "time")
    states, events = replay.states, replay.events
    for phase, colour in _PHASES.items() if states.phase.nunique() > 1 else ():
        if (during := states.phase == phase).any():
            ax.fill_between(
                states.time,
                0,
                1,
                where=during,
                color=colour,
                alpha=0.2,
                lw=0,
                label=phase.replace("_", "-"),
            )
    ax.plot(states.time, states.tension, color=BLUE, label="tension")
    ax.plot(
        states.time,
        states.health / replay.scenario["player.health"],
        color=INK,
        lw=1,
        ls="--",
        label="health",
    )
    rows = -_ROW * np.arange(1, len(_EVENTS) + 1)
    for row, (kind, (marker, colour)) in zip(rows, _EVENTS.items(), strict=True):
        times = events.time[events.kind == kind]
        ax.scatter(times, np.full(len(times), row), marker=marker, color=colour, s=20)
    for time in replay.marks:
        ax.axvline(time, color=INK, lw=0.8)
    levels = np.linspace(0, 1, 6)
    ax.set_yticks(
        [*rows, *levels],
        [*(kind.replace("_", " ") for kind in _EVENTS), *(f"{y:.1f}" for y in levels)],
        fontsize="small",
    )
    ax.set(
        ylim=(rows[-1] - _ROW, 1.16), title=f"{replay.player}: {replay.outcome}".replace("$", "")
    )
    ax.margins(x=0.01)
    legend(ax, loc="upper left", ncols=6, borderpad=0.1)
    return ax


def draw_suspense(table: pd.DataFrame, ax: Axes | None) -> Axes:
    ax, margin = axes(ax, (10, 4)), Z * table.escape_error
    ax.fill_between(
        table.time, table.escape - margin, table.escape + margin, color=BLUE, alpha=0.2, lw=0
    )
    for index, (column, name) in enumerate(
        (("escape", "chance of escape"), ("suspense", "suspense"), ("surprise", "surprise"))
    ):
        ax.plot(table.time, table[column], label=name, **series(index))
    ax.set(xlabel="time (s)", ylabel="probability", ylim=(0, 1.1))
    legend(ax, loc="upper left", ncols=3)
    return ax


def draw_path(replay: Replay, ax: Axes | None = None) -> Axes:
    canvas = draw_level(replay.level, ax)
    states = replay.states.iloc[::3]
    dots = canvas.ax.scatter(
        *canvas.project(states.x, states.y, states.z),
        c=states.tension,
        s=9,
        cmap="magma_r",
        vmin=0,
        vmax=1,
        zorder=3,
    )
    canvas.ax.figure.colorbar(dots, ax=canvas.ax, label="tension (0 to 1)", shrink=0.6)
    return canvas.ax


class _Animation(FuncAnimation):
    def _repr_html_(self) -> str:
        return self.to_jshtml()


def animate(replay: Replay, start: float, end: float | None, frames: int) -> FuncAnimation:
    figure = new_figure((5, 5), managed=False)
    figure.set_dpi(72)
    canvas = draw_level(replay.level, figure.subplots())
    ax, states, wieven = canvas.ax, replay.states, replay.wieven
    ax.set_adjustable("box")
    cone = replay.scenario["flashlight.cone"] / 2
    beam = ax.add_patch(
        Wedge((0, 0), replay.scenario["flashlight.range"], -cone, cone, color=YELLOW, alpha=0.5)
    )
    player = ax.scatter([], [], s=60, color=INK, zorder=6, label="player")
    ghosts = ax.scatter(
        [],
        [],
        s=110,
        marker="d",
        edgecolors=INK,
        zorder=6,
        label="Wief (red: attacking)",
        color="white",
    )
    legend(ax, handles=[player, ghosts], loc="lower left")
    span = states[states.time.between(start, np.inf if end is None else end)]
    if span.empty:
        raise ValueError(
            f"the run lasts {states.time.max():.0f} s, and has nothing between those times"
        )

    def draw(tick: int) -> list[Any]:
        now, abroad = states.iloc[tick], wieven[wieven.tick == tick]
        x, y = canvas.project(now.x, now.y, now.z)
        player.set_offsets([[x, y]])
        ghosts.set_offsets(np.column_stack(canvas.project(abroad.x, abroad.y, abroad.z)))
        ghosts.set_facecolor(
            [RED if state in ("hunting", "striking") else "white" for state in abroad.state]
        )
        yaw = np.degrees(np.arctan2(now.facing_y, now.facing_x))
        beam.set(center=(x, y), theta1=yaw - cone, theta2=yaw + cone, visible=bool(now.lit))
        ax.set(
            xlim=(x - _WINDOW, x + _WINDOW),
            ylim=(y - _WINDOW, y + _WINDOW),
            title=f"{now.time:.0f} s, health {now.health:g}, tension {now.tension:.2f}",
        )
        return []

    ticks = np.linspace(span.tick.min(), span.tick.max(), frames).astype(int)
    draw(ticks[0])
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    return _Animation(figure, draw, list(ticks), interval=100)
