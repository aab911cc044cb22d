"""Repeat limits and tight bounds."""

from pathlib import Path

import pandas as pd
import wieven as wv
from wieven.plots.style import legend, series

from .finding import SEED, Finding, panels

LAYOUTS = 1000
SIDES = (80, 50, 40, 34, 30, 26)
LIMITS = {"red ≤ 3 in a row, 4 yellow": {}, "red ≤ 1, no yellow, green ≤ 2 in a row": {
    "tiles.red.limit": 1, "tiles.yellow.limit": 0, "tiles.green.repeat": "max_in_row", "tiles.green.limit": 2,
}}  # fmt: skip


def study() -> Finding:
    parkour = wv.load(Path(__file__).parents[2] / "examples/parkour.toml")
    figure, axes = panels(3)
    rows, found = [], {}
    for index, (name, limits) in enumerate(LIMITS.items()):
        for side in SIDES:
            square = {"shape": "box", "min": [0, 3 - side / 2, 0], "max": [side, 3 + side / 2, 4]}
            table = wv.routes(parkour.replace({**limits, "bounds": [square]}), LAYOUTS, SEED)
            summary = found[name, side] = wv.route_summary(
                table.assign(green=table.tiles_green / table.tiles)
            )
            rows.append({
                "limits": name, "plot's side (m)": side,
                "fails": wv.Estimate(*summary.loc["failure_rate"]).text(),
                "tiles taken back": wv.Estimate(*summary.loc["backtracks"]).text("{:,.0f}"),
                "share of the smallest tile": wv.Estimate(*summary.loc["green"]).text(),
            })  # fmt: skip
        for ax, measure in zip(axes, ("failure_rate", "backtracks", "green"), strict=True):
            line = pd.DataFrame([found[name, side].loc[measure] for side in SIDES])
            errors = [line.estimate - line.low, line.high - line.estimate]
            ax.errorbar(SIDES, line.estimate, errors, marker="o", label=name, **series(index))
    labels = (
        "share of seeds that fail",
        "tiles taken back, for a success",
        "share of the smallest tile",
    )
    for ax, label in zip(axes, labels, strict=True):
        ax.set(xlabel="side of the square plot (m)", ylabel=label)
    axes[1].set_yscale("log")
    legend(axes[0])
    loose, tight = LIMITS
    wide, narrow = found[loose, SIDES[0]].estimate, found[loose, SIDES[3]].estimate
    return Finding(
        "What do repeat limits and tight bounds do to generation?",
        f"Bounds change the levels long before they break the generator. From a plot of {SIDES[0]} m to one of "
        f"{SIDES[3]} m, failures go from {wide.failure_rate:.1%} to {narrow.failure_rate:.1%}, but the search takes back "
        f"{narrow.backtracks:,.0f} tiles in place of {wide.backtracks:,.0f}, and the smallest tile's share goes from "
        f"{wide.green:.0%} to {narrow.green:.0%}: what fits overrules the weights. With tight repeat limits as well, "
        f"{found[tight, SIDES[3]].estimate.failure_rate:.1%} fail there.",
        figure,
        pd.DataFrame(rows),
        f"`examples/parkour.toml` in square plots, {LAYOUTS:,} layouts each, seed {SEED}.",
    )
