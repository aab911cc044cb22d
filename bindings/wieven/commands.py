"""What each command does. One returns what `--json` prints, and the text for a person."""

from __future__ import annotations

import json
import math
import os
from argparse import Namespace
from typing import TYPE_CHECKING, Any, TypeAlias

import wieven as wv

from . import _core, tables
from .arguments import plain
from .display import PICTURE_FORMATS, Pictured, picture_format
from .errors import GenerationError, ScenarioError

if TYPE_CHECKING:
    import pandas as pd


Answer: TypeAlias = tuple[dict[str, Any], str]

_TRIAL_SEEDS = 20


def _assignments(words: list[str], as_list: bool = False) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if not equals:
            raise ScenarioError(f"{word!r} is not of the form name=value")
        value = _core.parse_value(f"[{text}]" if as_list else text)
        if as_list and isinstance(value, str):
            value = [_core.parse_value(item.strip()) for item in text.split(",")]
        values[name] = value
    return values


def _table(table: pd.DataFrame) -> str:
    return str(table.to_string(float_format="{:.4g}".format, na_rep=""))


def _check_outputs(options: Namespace) -> None:
    """Before any work, so that none is lost to a mistyped name."""
    out, plot = getattr(options, "out", None), getattr(options, "plot", None)
    for path in filter(None, (out, plot)):
        if not os.path.isdir(os.path.dirname(os.path.expanduser(path)) or "."):
            raise ScenarioError(f"{path}: its folder does not exist")
        if os.path.isdir(os.path.expanduser(path)):
            raise ScenarioError(f"{path} is a folder; give a file's name")
        for source in filter(
            None,
            (options.scenario, getattr(options, "level", None), getattr(options, "against", None)),
        ):
            if os.path.realpath(path) == os.path.realpath(source):
                raise ScenarioError(f"{path} is an input; give the output another name")
    if plot:
        picture_format(plot)
    if out and out.lower().endswith(tuple(f".{ending}" for ending in PICTURE_FORMATS)):
        raise ScenarioError(f"{out}: --out is for data; a picture takes --plot")


def _draw(thing: Pictured, options: Namespace) -> None:
    if options.plot:
        thing.save_plot(options.plot)


def _generate(scenario: wv.Scenario, options: Namespace) -> Answer:
    level = wv.generate(scenario, options.seed)
    if options.out:
        level.save(options.out)
    _draw(level, options)
    return {
        "seed": level.seed,
        "length": level.length,
        "route": level.route,
    }, f"{repr(level)[1:-1]}\n{' '.join(level.route)}"


def _simulate(scenario: wv.Scenario, options: Namespace) -> Answer:
    level = wv.load_level(options.level) if options.level else None
    if level:
        for name in _assignments(options.set):
            _core.check_for_made_level(name)
    result = wv.simulate(
        scenario, options.runs, options.agent, options.seed, options.threads,
        level=level, precision=options.precision, checkpoint=options.checkpoint,
    )  # fmt: skip
    if options.out:
        result.save(options.out)
    if math.isnan(result.failure_rate.estimate):
        wv.generate(scenario, _core.level_seed(result.seed, 0))  # Raises the reason.
    _draw(result, options)
    summary = result.summary()
    about = {
        "scenario": scenario.name,
        "agent": result.agent,
        "seed": result.seed,
        "runs": len(result),
    }
    return about | {"summary": summary.to_dict("index")}, f"{repr(result)[1:-1]}\n{_table(summary)}"


def _routes(scenario: wv.Scenario, options: Namespace) -> Answer:
    answer: Answer
    if options.exact:
        exact = wv.exact_routes(scenario, seed=options.seed)
        answer = (
            {
                name: getattr(exact, name)
                for name in ("failure_probability", "route_count", "entropy")
            },
            repr(exact),
        )
        table = exact.routes if options.out else None
    else:
        table = wv.routes(scenario, options.n, options.seed, options.threads)
        summary = wv.route_summary(table)
        answer = {"n": len(table), "summary": summary.to_dict("index")}, _table(summary)
    if options.out:
        about = {
            "format": "wieven-routes",
            "scenario": scenario.to_toml(True),
            "seed": options.seed,
        }
        tables.save_table(options.out, table, about)
    return answer


def _sweep(scenario: wv.Scenario, options: Namespace) -> Answer:
    grid = _assignments(options.vary, as_list=True)
    sweep = wv.sweep(scenario, grid, options.runs, options.agent, options.seed, options.threads)
    if options.out:
        sweep.save(options.out)
    _draw(sweep, options)
    return {"rows": sweep.table.to_dict("records")}, repr(sweep)


def _tune(scenario: wv.Scenario, options: Namespace) -> Answer:
    tuning = wv.tune(
        scenario, _assignments(options.vary, as_list=True), failure_rate=options.failure_rate,
        duration=options.duration, agent=options.agent, seed=options.seed, threads=options.threads,
    )  # fmt: skip
    if options.out:
        tuning.scenario.save(options.out)
    _draw(tuning, options)
    return {
        "ok": tuning.reached,
        "values": tuning.values,
        "targets": tuning.table.to_dict("records"),
    }, repr(tuning)


def _report(scenario: wv.Scenario, options: Namespace) -> Answer:
    wv.report(
        scenario,
        options.out,
        options.against,
        options.runs,
        options.agent,
        options.seed,
        options.threads,
    )
    return {"out": options.out}, f"Wrote {options.out}"


def _check(scenario: wv.Scenario, options: Namespace) -> Answer:
    if problems := scenario.check():
        return {"ok": False, "problems": problems}, "\n".join(
            f"{options.scenario}: {text}" for text in problems
        )
    failures = []
    for index in range(_TRIAL_SEEDS):
        try:
            wv.generate(scenario, _core.level_seed(options.seed % 2**63, index))
        except GenerationError as error:
            failures.append(str(error))
    made = _TRIAL_SEEDS - len(failures)
    text = f"{options.scenario}: {made} of {_TRIAL_SEEDS} trial seeds gave a level"
    answer = {"ok": made > 0, "problems": failures[:1], "trials": _TRIAL_SEEDS, "levels": made}
    return (
        answer,
        f"{text}; the first failure was: {failures[0]}"
        if failures
        else f"{text}; no problems found",
    )


def _parameters(scenario: wv.Scenario, options: Namespace) -> Answer:
    rows = scenario._native.settings()
    lines = (
        f"{row['name']} = {json.dumps(row['value'], ensure_ascii=False)} {row['unit']}".ljust(48)
        + f"  {row['meaning']}"
        for row in rows
    )
    return {"parameters": rows}, "\n".join(lines)


def _strict(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return value if isinstance(value, int) else plain(value)


def run(options: Namespace) -> int:
    _check_outputs(options)
    level = getattr(options, "level", None)
    source = options.scenario or (wv.load_level(level).scenario if level else "trail")
    options.scenario = options.scenario or "trail"
    scenario = wv.load(source).replace(_assignments(options.set))
    answer, text = globals()[f"_{options.command}"](scenario, options)
    print(json.dumps(_strict(answer), indent=1) if options.json else text)
    return 0 if answer.get("ok", True) else 1
