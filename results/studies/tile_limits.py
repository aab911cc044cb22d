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
    wide, narrow = found[loose, SIDES[0]].estimate, found[loose, SIDES[-2]].estimate
    return Finding(
        "What do repeat limits and tight bounds do to generation?",
        f"Bounds change the levels long before they break the generator. In a plot of {SIDES[-2]} m, "
        f"{narrow.failure_rate:.1%} of seeds fail, but the search takes back {narrow.backtracks:,.0f} tiles where "
        f"one of {SIDES[0]} m needs {wide.backtracks:,.0f}, and the smallest tile's share goes from {wide.green:.0%} "
        f"to {narrow.green:.0%}: what fits overrules the weights. At {SIDES[-1]} m, "
        f"{found[loose, SIDES[-1]].estimate.failure_rate:.0%} fail. The tighter repeat limits rule out large tiles, "
        f"and so take back {found[tight, SIDES[-2]].estimate.backtracks:,.0f} at {SIDES[-2]} m.",
        figure,
        pd.DataFrame(rows),
        f"`examples/parkour.toml` in square plots, {LAYOUTS:,} layouts each, seed {SEED}.",
    )
