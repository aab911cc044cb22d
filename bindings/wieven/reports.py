"""One self-contained HTML page about a scenario or a comparison."""

from __future__ import annotations

from collections.abc import Callable
from importlib import resources
from typing import Any

import jinja2
import pandas as pd

from . import __version__, _core, intervals, tables
from .arguments import PathLike, Whole
from .batches import simulate
from .comparison import Comparison, compare
from .display import image_address
from .level import generate
from .plots import result as plots
from .plots.style import new_figure
from .result import Result, played
from .scenario import AGENTS, Source, load

_MEASURES = {
    "failure_rate": "Failure rate",
    "duration": "Length of a run (s)",
    "damage": "Damage taken",
    "tension_mean": "Mean tension",
    "peaks": "Peaks in a run",
    "rests": "Rests in a run",
    "longest_lull": "Longest lull (s)",
    "longest_stress": "Longest stress (s)",
    "first_sighting": "First sighting (s)",
    "near_misses": "Near misses",
    "wrong_turns": "Wrong turns",
    "shots": "Shots",
    "map_time": "Time with the map up (s)",
}


def _picture(size: tuple[float, float], *draw: Callable[[Any], object]) -> str:
    figure = new_figure(size, managed=False)
    for ax, one in zip(figure.subplots(1, len(draw), squeeze=False)[0], draw, strict=True):
        one(ax)
    return image_address(figure, dpi=110)


def _cell(measure: str, *numbers: float, signed: bool = False) -> str:
    sign = "+" if signed else ""
    style = (
        f"{{:{sign}.1%}}"
        if measure == "failure_rate"
        else f"{{:{sign}.{1 if abs(numbers[0]) >= 10 else 2}f}}"
    )
    return (
        intervals.Estimate(*numbers).text(style) if len(numbers) == 3 else style.format(numbers[0])
    )


def _measure_table(result: Result, comparison: Comparison | None) -> dict[str, Any]:
    if comparison is None:
        rows = result.summary().drop(columns="unit")
        return {
            "head": ["Measure", "Mean (95% interval)"],
            "rows": [[text, _cell(name, *rows.loc[name])] for name, text in _MEASURES.items()],
        }
    body = []
    for name, text in _MEASURES.items():
        row = comparison.table.loc[name]
        difference = _cell(name, row.difference, row.low, row.high, signed=True)
        body.append(
            [
                text,
                _cell(name, row.a),
                _cell(name, row.b),
                difference,
                "yes" if row.real else "may be chance",
            ]
        )
    return {"head": ["Measure", "A", "B", "B less A (95% interval)", "Real?"], "rows": body}


def _agent_table(results: list[Result]) -> dict[str, Any]:
    def row(result: Result) -> list[str]:
        runs = played(result.runs)
        means = (
            runs.duration[~runs.failed].mean(),
            runs.shots.mean(),
            runs.map_time.mean(),
            runs.peaks.mean(),
        )
        return [
            result.agent,
            result.failure_rate.text(),
            *("-" if pd.isna(value) else f"{value:.1f}" for value in means),
        ]

    head = ["Agent", "Failure rate (95% interval)", "An escape (s)", "Shots", "Map (s)", "Peaks"]
    return {"head": head, "rows": [row(result) for result in results]}


def report(
    scenario: Source,
    path: PathLike = "report.html",
    against: Source | None = None,
    runs: Whole = 2000,
    agent: str = "novice",
    seed: Whole = 0,
    threads: Whole | None = None,
) -> None:
    """Write a page to send to a team. With `against`, it compares the scenario (B) to that (A)."""
    scenario = load(scenario)
    comparison = None if against is None else compare(against, scenario, runs, agent, seed, threads)
    result = comparison.b if comparison else simulate(scenario, runs, agent, seed, threads)
    had_level = played(result.runs)
    level = generate(scenario, (had_level if len(had_level) else result.runs).level_seed.iloc[0])
    held = simulate(scenario, runs, agent, seed, threads, level=level)
    everyone = [
        result if name == result.agent else simulate(scenario, runs, name, seed, threads)
        for name in AGENTS
    ]
    typical = int((held.runs.duration - held.runs.duration.median()).abs().idxmin())

    def tension_of(side: Result, title: str) -> Callable[[Any], object]:
        return lambda ax: side.plot_tension(ax).set_title(title)

    pacing = [tension_of(result, "Tension"), lambda ax: plots.draw_causes(result, ax)]
    if comparison:
        pacing = [tension_of(comparison.a, "A"), tension_of(comparison.b, "B"), comparison.plot]
    base = comparison.a.scenario if comparison else None
    changes = [scenario.describe(name) for name in scenario.changes(base)]
    before = {
        row["name"]: row["value" if base else "default"]
        for row in (base or scenario)._native.settings()
    }

    template = resources.files(__package__).joinpath("report.html.jinja").read_text("utf-8")
    page = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        template
    )
    tables.write(path, page.render(
        result=result, comparison=comparison, level=level, typical=typical,
        no_level=len(result.runs) - len(had_level), version=__version__, rules_version=_core.RULES_VERSION,
        measures=_measure_table(result, comparison), agents=_agent_table(everyone),
        changes={
            "head": ["Parameter", "A" if base else "Default", "B" if base else "Here", "Unit", "Meaning"],
            "rows": [[c["name"], before.get(c["name"]), c["value"], c["unit"], c["meaning"]] for c in changes],
        },
        pacing=_picture((11, 3.6), *pacing),
        survival=_picture((11, 3.6), lambda ax: plots.draw_survival(everyone, ax), result.plot_caught),
        caught=_picture((9, 7.5), held.plot_caught),
        timeline=_picture((11, 4.2), held.replay(typical).plot),
    ))  # fmt: skip
