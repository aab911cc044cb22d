"""`./run demo`: every agent plays thousands of forests."""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from . import tables
from .batches import simulate
from .display import png_of
from .intervals import Estimate
from .level import generate
from .plots import result as plots
from .plots.style import new_figure
from .scenario import AGENTS, load


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run demo", description=__doc__)
    parser.add_argument("--runs", type=int, default=4000, help="for each agent")
    parser.add_argument("--out", type=Path, default=Path("out/demo.png"))
    options = parser.parse_args()

    scenario, began = load("trail"), time.perf_counter()
    print(f"{options.runs:,} generated forests for each agent, with 95% intervals\n")
    print(
        f"{'agent':10}{'escaped':26}{'failure rate':26}{'minutes':>8}{'shots':>7}{'map (s)':>9}{'tension':>9}"
    )
    results = []
    for agent in AGENTS:
        results.append(simulate(scenario, options.runs, agent, seed=1))
        table = results[-1].summary().drop(columns="unit")
        escaped, mean = Estimate(*table.loc["escaped"]), table.estimate
        print(
            f"{agent:10}{escaped.text():26}{results[-1].failure_rate.text():26}"
            f"{mean.duration / 60:8.1f}{mean.shots:7.1f}{mean.map_time:9.1f}{mean.tension_mean:9.2f}"
        )
    hours = sum(result.runs.duration.sum() for result in results) / 3600
    print(f"\n{hours:,.0f} hours of play in {time.perf_counter() - began:.1f} s")

    held = simulate(scenario, options.runs, "novice", seed=1, level=generate(scenario, seed=7))
    figure = new_figure((14, 9), managed=False)
    panels = figure.subplot_mosaic("MRR;MTS", width_ratios=[1.5, 1, 1])
    held.plot_caught(panels["M"])
    longest = held.runs.duration.argsort().iloc[len(held.runs) * 3 // 4]
    held.replay(longest).plot(panels["R"])
    held.plot_tension(panels["T"]).set_title("The novice's tension on this level")
    plots.draw_survival(results, panels["S"]).set_title("Survival over all levels")
    options.out.parent.mkdir(parents=True, exist_ok=True)
    tables.write(options.out, png_of(figure))
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()
