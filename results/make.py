"""Remakes results/: runs each study, and writes its figure, its table and the page of findings."""

import importlib
import sys
from pathlib import Path

from studies.finding import Finding

HERE = Path(__file__).parent
STUDIES = ("route_rules", "held_map", "light", "weapons", "directors", "tile_limits")
HEAD = """# Findings

`./run results` remakes this page, in some five minutes on two cores. Ranges in brackets are 95%
intervals, and differences are paired on the same levels. The players are simulated, so these are
findings about this game and these agents, not about people.
"""


def section(name: str, finding: Finding) -> str:
    finding.figure.savefig(HERE / f"{name}.png", dpi=80, metadata={"Software": None})
    finding.table.to_csv(HERE / f"{name}.csv", index=False)
    rows = [
        list(finding.table),
        ["---"] * finding.table.shape[1],
        *finding.table.to_numpy().tolist(),
    ]
    table = "\n".join("| " + " | ".join(map(str, row)) + " |" for row in rows)
    picture = f"![{finding.question}]({name}.png)"
    return (
        "\n"
        + "\n\n".join([f"## {finding.question}", finding.answer, picture, table, finding.method])
        + "\n"
    )


def main() -> None:
    page = HEAD
    for name in STUDIES:
        print(name, file=sys.stderr)
        page += section(name, importlib.import_module(f"studies.{name}").study())
    (HERE / "README.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
