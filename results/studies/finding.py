"""What a study gives, and how its numbers are written."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import wieven as wv
from matplotlib.figure import Figure

SEED = 1
RUNS = 4000


@dataclass
class Finding:
    question: str
    answer: str
    figure: Figure
    table: pd.DataFrame
    method: str


def panels(count: int) -> tuple[Figure, Any]:
    figure = Figure(figsize=(5.5 * count, 3.8), layout="constrained")
    return figure, figure.subplots(1, count)


def cell(row: Any, measure: str = "failure_rate", style: str = "{:.1%}") -> str:
    """A measure of one row of a sweep, with its interval."""
    return wv.Estimate(row[measure], row[f"{measure}_low"], row[f"{measure}_high"]).text(style)


def change(comparison: wv.Comparison, measure: str = "failure_rate") -> wv.Estimate:
    """B less A; a rate in points."""
    scale = 100 if measure == "failure_rate" else 1
    return wv.Estimate(*(scale * comparison.table.loc[measure, ["difference", "low", "high"]]))


def signed(estimate: wv.Estimate) -> str:
    return estimate.text("{:+.1f}")
