"""What the map is worth, and what reading it costs."""

import pandas as pd
import wieven as wv

from .finding import RUNS, SEED, Finding, change, panels, signed


def study() -> Finding:
    trail = wv.load("trail")
    rows, worth = [], {}
    for agent in wv.AGENTS:
        without = wv.compare(trail, trail.replace({"map.enabled": False}), RUNS, agent, SEED)
        instant = {"map.raise_time": 0.05, f"agents.{agent}.map_time": 0}
        free = wv.compare(trail, trail.replace(instant), RUNS, agent, SEED)
        worth[agent] = (change(without).estimate, change(free).estimate)
        rows.append({
            "agent": agent,
            "fails": without.a.failure_rate.text(),
            "with no map (points)": signed(change(without)),
            "more wrong turns": signed(change(without, "wrong_turns")),
            "if reading took no time (points)": signed(change(free)),
            "caught with it up": f"{without.a.causes().estimate['map_up']:.1%}",
        })  # fmt: skip
    figure, (left, right) = panels(2)
    wv.sweep(trail, {"agents.novice.map_use": [0, 0.25, 0.5, 0.75, 1]}, RUNS, seed=SEED).plot(left)
    wv.sweep(trail, {"agents.novice.map_time": [0, 1, 2, 4, 6]}, RUNS, seed=SEED).plot(right)
    gains, costs = zip(*worth.values(), strict=True)
    return Finding(
        "What is looking at the map worth, and what does it cost?",
        f"Without a map, failure rises by {min(gains):.0f} to {max(gains):.0f} points. The time spent reading costs "
        f"{-max(costs):.0f} to {-min(costs):.0f}. These agents lower it before a Wief arrives, "
        "so the cost is the seconds that it adds "
        "to a run, in which another wave can come.",
        figure,
        pd.DataFrame(rows),
        f"`trail`, {RUNS:,} runs for each figure, seed {SEED}. The plots are the novice's.",
    )
