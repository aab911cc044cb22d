"""The four directors, at the same failure rate."""

import pandas as pd
import wieven as wv
from wieven import intervals

from .finding import RUNS, SEED, Finding, change, panels

RATE = 0.5
WAVES = [[0, 0.1], [0.2, 0.8], [0.36, 0.1], [0.56, 0.8], [0.72, 0.1], [1, 0.85]]
FORKED_RUNS, FUTURES, EVERY = 150, 8, 6


def _suspense(result: wv.Result) -> pd.DataFrame:
    """For each run, sums and means of unbiased squares, so that few futures are enough."""
    rows = []
    for run in range(FORKED_RUNS):
        moments = result.replay(run).suspense(EVERY, FUTURES, seed=run)
        doubt = moments.escape * (1 - moments.escape) + moments.escape_error**2
        late = moments.suspense_squared[moments.progress > 2 / 3].sum()
        rows.append({"doubt": 4 * doubt.iloc[:-1].mean(), "late": late})
    return pd.DataFrame(rows)


def study() -> Finding:
    results, speeds = {}, {}
    for kind in ("intensity", "menace", "curve", "timer"):
        scenario = wv.load("trail").replace({"director.kind": kind, "director.curve": WAVES})
        tuning = wv.tune(scenario, {"wieven.speed": (2, 10)}, RATE, seed=SEED, tolerance=0.02)
        speeds[kind] = tuning.values["wieven.speed"]
        results[kind] = wv.simulate(tuning.scenario, RUNS, seed=SEED)
    suspense = {kind: _suspense(result) for kind, result in results.items()}
    figure, axes = panels(4)
    figure.set_size_inches(14, 3.6)
    rows, swings = [], {}
    for ax, (kind, result) in zip(axes, results.items(), strict=True):
        result.plot_tension(ax, over="time" if kind != "curve" else "progress").set_title(kind)
        runs, paired = result.runs, wv.Comparison(results["intensity"], result)
        swings[kind] = intervals.rate((runs.peaks >= 2) & (runs.rests >= 2))

        def against_intensity(measure: str, paired: wv.Comparison = paired) -> str:
            mean = f"{paired.table.b[measure]:.2f}"
            return (
                mean
                if paired.a is paired.b
                else f"{mean}; {change(paired, measure).text('{:+.2f}')}"
            )

        def forked(measure: str, kind: str = kind) -> str:
            if kind == "intensity":
                return intervals.mean(suspense[kind][measure]).text("{:.3f}")
            difference = intervals.mean(suspense[kind][measure] - suspense["intensity"][measure])
            return f"{suspense[kind][measure].mean():.3f}; {difference.text('{:+.3f}')}"

        rows.append({
            "director": kind, "Wieven's speed": speeds[kind], "fails": result.failure_rate.text(),
            "peaks": against_intensity("peaks"), "rests": against_intensity("rests"),
            "longest stress (s)": against_intensity("longest_stress"), "two peaks and two rests": swings[kind].text(),
            "doubt": forked("doubt"), "late suspense": forked("late"),
        })  # fmt: skip
    order = ", ".join(
        f"{swings[kind].estimate:.0%} under `{kind}`"
        for kind in sorted(swings, key=lambda kind: -swings[kind].estimate)
    )
    late = {
        kind: intervals.mean(table.late - suspense["intensity"].late)
        for kind, table in suspense.items()
    }
    differing = (
        ", ".join(f"`{kind}`" for kind, gap in late.items() if gap.low > 0 or gap.high < 0)
        or "none"
    )
    return Finding(
        "Which director paces best?",
        f"At the same failure rate, a run has at least two peaks and two rests in {order}. In late suspense, "
        f"{differing} can be told from `intensity`. `curve` needs a curve drawn for the level; of the three that need "
        "nothing, the presets use the one that swings most.",
        figure,
        pd.DataFrame(rows),
        f"The novice on `trail`, with the Wieven's speed tuned for each director to a failure rate of {RATE:.0%}; "
        f"{RUNS:,} runs, seed {SEED}. After each mean comes its paired difference from `intensity`. The first "
        f"{FORKED_RUNS} runs are forked every {EVERY} s into {FUTURES} futures. *Doubt* is 4p(1 − p) for the chance of "
        "escape p, averaged over a run. *Late suspense* is squared suspense summed over the last third of the route; "
        "over a whole run that sum is about p(1 − p) under any director, so only its timing can differ.",
    )
