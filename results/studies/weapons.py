"""The flashlight against the flashbang."""

from typing import Any

import pandas as pd
import wieven as wv

from .finding import RUNS, SEED, Finding, change, panels, signed


def study() -> Finding:
    trail = wv.load("trail")
    lost: dict[str, dict[str, float]] = {
        "flashlight": {"flashlight.enabled": False},
        "flashbang": {"flashbang.enabled": False},
    }
    rows, costs = [], []
    for agent in wv.AGENTS:
        lost["shots"] = {f"agents.{agent}.fight_range": 0}
        found = {
            name: wv.compare(trail, trail.replace(changes), RUNS, agent, SEED)
            for name, changes in lost.items()
        }
        costs.append({name: change(comparison).estimate for name, comparison in found.items()})
        rows.append(
            {"agent": agent, "fails": found["shots"].a.failure_rate.text()}
            | {
                f"with no {name} (points)": signed(change(comparison))
                for name, comparison in found.items()
            }
        )
    figure, (left, right) = panels(2)
    agents: dict[str, Any] = {"agent": ["novice", "fighter", "expert"]}
    wv.sweep(
        trail, {"flashlight.cooldown": [0.4, 0.8, 1.2, 1.8, 2.6]} | agents, RUNS // 2, seed=SEED
    ).plot(left)
    wv.sweep(
        trail, {"flashbang.cooldown": [20, 40, 60, 90, 150]} | agents, RUNS // 2, seed=SEED
    ).plot(right)
    cost = pd.DataFrame(costs, index=wv.AGENTS)
    return Finding(
        "Flashlight against flashbang?",
        f"Losing the flashlight costs {cost.flashlight.min():.0f} to {cost.flashlight.max():.0f} points, and "
        f"the flashbang {cost.flashbang.min():.0f} to {cost.flashbang.max():.0f}. The flashlight is the greater "
        f"loss for {', '.join(cost.index[cost.flashlight > cost.flashbang])}.",
        figure,
        pd.DataFrame(rows),
        f"`trail`, seed {SEED}; {RUNS:,} runs for each figure in the table and {RUNS // 2:,} in the plots. "
        "With no shots, the agent keeps its light but runs instead of fighting.",
    )
