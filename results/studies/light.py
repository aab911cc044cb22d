"""When the light gives the player away."""

import pandas as pd
import wieven as wv

from .finding import RUNS, SEED, Finding, cell, panels


def study() -> Finding:
    trail = wv.load("trail")
    figure, axes = panels(2)
    rows, gap = [], {}
    for ax, agent in zip(axes, ("cautious", "novice"), strict=True):
        light = f"agents.{agent}.light"
        sweep = wv.sweep(
            trail,
            {"wieven.sight": [4, 8, 12, 16, 20, 28], light: ["always", "never"]},
            RUNS,
            agent,
            SEED,
        )
        sweep.plot(ax).set_title(agent)
        for sight, pair in sweep.table.groupby("wieven.sight"):
            lit, dark = pair.iloc[0], pair.iloc[1]
            gap[agent, sight] = 100 * (dark.failure_rate - lit.failure_rate)
            rows.append(
                {
                    "agent": agent,
                    "she sees the unlit at (m)": sight,
                    "fails, lit": cell(lit),
                    "fails, dark": cell(dark),
                }
            )
    return Finding(
        "When is the light a liability?",
        "When the Wieven see much further by it than without it. They see a lit player at 28 m. If they see an unlit "
        f"one at only 4 m, going dark changes the cautious agent's failure by {gap['cautious', 4]:+.0f} points and the "
        f"novice's by {gap['novice', 4]:+.0f}; at the default of 16 m, by {gap['cautious', 16]:+.0f} and "
        f"{gap['novice', 16]:+.0f}. If darkness hides nothing, it only blinds: {gap['cautious', 28]:+.0f} and "
        f"{gap['novice', 28]:+.0f}.",
        figure,
        pd.DataFrame(rows),
        f"`trail`, {RUNS:,} runs for each figure, seed {SEED}. An agent in the dark still shoots at what it can see.",
    )
