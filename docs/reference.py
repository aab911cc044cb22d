"""Remakes the pages that derive from the code: the parameter reference and the level schema."""

import json
from pathlib import Path

import pandas as pd
import wieven as wv

HERE = Path(__file__).parent
HEAD = """# Parameters

`./run docs` makes this page from the parameter table. `wv.parameters(scenario)` and `wieven parameters`
list the same for any scenario, with its tiles and areas; [tiles](tiles.md) explains those.
"""


def _table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [head, ["---"] * len(head), *rows])


def _takes(row: pd.Series) -> str:
    if row.choices:
        return ", ".join(f"`{choice}`" for choice in row.choices)
    return (
        ""
        if pd.isna(row["min"])
        else f"{row['min']:,.10g} to {row['max']:,.10g} {row.unit}".strip()
    )


def _shown(value: object) -> str:
    return f"`{json.dumps(value)}`"


def parameter_page() -> str:
    table = wv.parameters("trail")
    parts = table.name.str.rpartition(".")
    table = table.assign(group=parts[0], key=parts[2])
    page = HEAD
    for group, rows in table[(table.group != "") & ~table.group.str.startswith("agents.")].groupby(
        "group", sort=False
    ):
        lines = [
            [f"`{row.key}`", _shown(row.default), _takes(row), row.meaning]
            for _, row in rows.iterrows()
        ]
        page += f"\n## [{group}]\n\n{_table(['name', 'default', 'range', 'meaning'], lines)}\n"
    habits = table[table.group.str.startswith("agents.")].groupby("key", sort=False)
    lines = [
        [f"`{key}`", *map(_shown, rows.default), _takes(rows.iloc[0]), rows.meaning.iloc[0]]
        for key, rows in habits
    ]
    return (
        page + f"\n## [agents.NAME]\n\n{_table(['name', *wv.AGENTS, 'range', 'meaning'], lines)}\n"
    )


if __name__ == "__main__":
    (HERE / "parameters.md").write_text(parameter_page(), encoding="utf-8")
    (HERE / "level.schema.json").write_text(json.dumps(wv.level_schema(), indent=1) + "\n")
