"""The explorer's picture. It keeps one figure, and redraws the level only when that changes."""

from __future__ import annotations

import textwrap
from typing import Any

from matplotlib.ticker import PercentFormatter

from ..display import png_of
from ..plots import result as plots
from ..plots.level import draw_level
from ..plots.style import BLUE, ORANGE, Canvas, legend, literal, new_figure
from ..result import Result, played
from .estimator import Answer


class Dashboard:
    def __init__(self) -> None:
        self._figure = new_figure((10.5, 5.4), managed=False)
        self._figure.set_layout_engine("none")
        self._map = self._figure.add_axes((0.075, 0.09, 0.38, 0.85))
        self._tension = self._figure.add_axes((0.66, 0.57, 0.325, 0.37))
        self._survival = self._figure.add_axes((0.66, 0.09, 0.325, 0.37))
        plots.tension_axes(self._tension, "progress").set(xlim=(0, 1), xlabel="")
        self._survival.set(
            xlim=(0, 1),
            ylim=(0, 1.02),
            xlabel=plots.ALONG["progress"],
            ylabel="players not yet failed",
        )
        self._survival.yaxis.set_major_formatter(PercentFormatter(1))
        self._survival.spines[["top", "right"]].set_visible(False)
        self._canvas: Canvas | None = None
        self._level_key: object = None
        self._passing: list[Any] = []

    def draw(self, answer: Answer, baseline: Result | None) -> bytes:
        for artist in self._passing:
            artist.remove()
        fixed = {
            id(artist) for ax in (self._tension, self._survival) for artist in ax.get_children()
        }
        if not played(answer.result.runs).empty:
            self._curves(answer.result, baseline)
        self._passing = [
            a
            for ax in (self._tension, self._survival)
            for a in (*ax.lines, *ax.collections)
            if id(a) not in fixed
        ]
        self._level(answer)
        return png_of(self._figure, dpi=84)

    def _curves(self, result: Result, baseline: Result | None) -> None:
        if baseline is not None and not played(baseline.runs).empty:
            bands, alive = baseline.tension_bands(), baseline.survival()
            self._tension.plot(bands.progress, bands.q50, color=ORANGE, ls="--", label="baseline")
            self._survival.plot(
                alive.progress, alive.survival, color=ORANGE, ls="--", label="baseline"
            )
        plots.draw_tension_bands(result, self._tension, "progress")
        alive = result.survival()
        self._survival.fill_between(
            alive.progress, alive.low, alive.high, color=BLUE, alpha=0.2, lw=0
        )
        self._survival.plot(alive.progress, alive.survival, color=BLUE, label="now")
        legend(self._survival, loc="lower left")

    def _level(self, answer: Answer) -> None:
        if not isinstance(answer.held, Result):
            self._map.clear()
            self._level_key = None
            self._map.text(
                0.5,
                0.5,
                literal(textwrap.fill(f"No level: {answer.held}", 40)),
                ha="center",
                va="center",
                transform=self._map.transAxes,
            )
            return
        level = answer.held.level
        assert level is not None
        key = (
            level.seed,
            *(
                level.table(part).to_numpy().tobytes()
                for part in ("strips", "obstacles", "barrows")
            ),
            level.length,
        )
        if key != self._level_key or self._canvas is None:
            self._map.clear()
            self._canvas, self._level_key = draw_level(level, self._map), key
            self._map.set_title(
                f"Where players are caught (rings) on seed {level.seed}", fontsize="medium"
            )
            if (drawn := self._map.get_legend()) is not None:
                legend(
                    self._map,
                    loc="upper left",
                    bbox_to_anchor=(1, 1),
                    fontsize="x-small",
                    handles=drawn.legend_handles,
                    labels=[text.get_text() for text in drawn.get_texts()],
                )
        self._passing.append(plots.mark_caught(answer.held, self._canvas))
