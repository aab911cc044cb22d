"""Reads playtest ratings."""

from __future__ import annotations

import csv
import io
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core
from .arguments import PathLike, system_path
from .errors import ScenarioError

_REQUIRED = ("player", "time", "distance", "arousal")
_NUMBERS = ("time", "distance", "arousal", "enemies", "health")
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-")
_MOST_PROBLEMS = 20
_UNEVEN = 0.5
"""How far a time step may be from the usual one, as a share of it."""


@dataclass(frozen=True)
class Trace:
    """One player's ratings of one level, at even steps of `dt` seconds."""

    player: str
    level: str
    dt: float
    distance: NDArray[Any]
    enemies: NDArray[Any] | None
    damage: NDArray[Any] | None
    arousal: NDArray[Any]


def _read_csv(path: PathLike) -> pd.DataFrame:
    """Every cell as text, indexed by line. The header is the first row that names a player."""
    try:
        text = _core.read_file(system_path(path), _core.MOST_LEVEL_BYTES).decode("utf-8-sig")
        header = next(
            (
                line
                for line in text.splitlines()
                if "arousal" in line.lower() and "player" in line.lower()
            ),
            "",
        )
        delimiter = csv.Sniffer().sniff(header, ",;\t|").delimiter if header else ","
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        numbered = ((reader.line_num, row) for row in reader)
        rows = {line: row for line, row in numbered if any(cell.strip() for cell in row)}
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ScenarioError(
            f"{path}, line {line}: not UTF-8; save the file as CSV UTF-8"
        ) from error
    except csv.Error as error:
        raise ScenarioError(f"{path}: {error}") from error
    first = next(
        (line for line, row in rows.items() if "player" in (cell.strip().lower() for cell in row)),
        0,
    )
    names = rows.get(first, [])
    body = {line: row for line, row in rows.items() if line > first and row != names and names}
    for line, row in body.items():
        if len(row) < len([name for name in names if name.strip()]) or any(
            cell.strip() for cell in row[len(names) :]
        ):
            raise ScenarioError(
                f"{path}, line {line}: {len(row)} values under {len(names)} column names; if one has "
                "a decimal comma, write a point"
            )
    cells = [(row + [""] * len(names))[: len(names)] for row in body.values()]
    return pd.DataFrame(cells, index=list(body), columns=names, dtype=object)


def _numbers(table: pd.DataFrame, problems: list[tuple[Any, str]]) -> None:
    for name in (name for name in _NUMBERS if name in table):
        text = table[name].astype(str).fillna("").str.strip()
        values = pd.to_numeric(text, errors="coerce")
        sound = np.isfinite(values) & ((values >= 0) | (name not in ("distance", "enemies")))
        if name in ("distance", "enemies"):
            sound |= text.str.lower().isin(_MISSING)
        for line, cell in text[~sound].head(_MOST_PROBLEMS).items():
            hint = "; if that is a decimal comma, write a point" if "," in cell else ""
            least = " of 0 or more" if name in ("distance", "enemies") else ""
            problems.append((line, f"{name} is {cell!r}, but must be a number{least}{hint}"))
        table[name] = values


def _trace(
    player: str, level: str, rows: pd.DataFrame, full_health: float, problems: list[tuple[Any, str]]
) -> Trace:
    steps = rows.time.diff().iloc[1:]
    dt = float(steps.mean()) if len(steps) else 1.0
    for line, step in (
        steps[((steps / steps.median() - 1).abs() > _UNEVEN) | (steps <= 0)].head(1).items()
    ):
        problems.append(
            (
                line,
                f"time moves on by {step:g} s, where this trace's usual step is {steps.median():g} s",
            )
        )
    enemies = rows.enemies.fillna(1).clip(lower=1).to_numpy() if "enemies" in rows else None
    damage = (
        (-rows.health.diff().fillna(0) / full_health).clip(0, 1).to_numpy()
        if "health" in rows
        else None
    )
    return Trace(
        player,
        level,
        dt,
        rows.distance.to_numpy(float),
        enemies,
        damage,
        rows.arousal.to_numpy(float),
    )


def read_traces(ratings: PathLike | pd.DataFrame) -> list[Trace]:
    given = isinstance(ratings, pd.DataFrame)
    table = (
        ratings.reset_index(drop=True) if isinstance(ratings, pd.DataFrame) else _read_csv(ratings)
    )
    name = "the ratings" if given else ratings
    table = table.rename(columns=lambda column: str(column).strip().lower())
    if wrong := [column for column in _REQUIRED if list(table.columns).count(column) != 1]:
        raise ScenarioError(f"{name}: there must be one column each named {', '.join(wrong)}")
    table = table.loc[:, ~table.columns.duplicated()]

    problems: list[tuple[Any, str]] = []
    _numbers(table, problems)
    for column in ("player", "level"):
        table[column] = table[column].astype(str).fillna("").str.strip() if column in table else "1"
        problems += [(line, f"{column} is empty") for line in table.index[table[column] == ""][:1]]
    traces = []
    if not problems:
        # A row on its own, such as a spreadsheet's totals, is no trace.
        table = table[table.duplicated(["player", "level"], keep=False)]
        full_health = max(float(table.health.max()), 1e-9) if "health" in table else 1.0
        for (player, level), rows in table.groupby(["player", "level"]):
            traces.append(
                _trace(
                    player, level, rows.sort_values("time", kind="stable"), full_health, problems
                )
            )
    if problems:
        place = "row" if given else "line"
        raise ScenarioError(
            "\n".join(
                f"{name}, {place} {line}: {text}"
                for line, text in sorted(problems)[:_MOST_PROBLEMS]
            )
        )
    return traces
