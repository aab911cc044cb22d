"""The turn rule and the lookahead."""

import pandas as pd
import wieven as wv
from wieven import intervals
from wieven.plots.studies import draw_estimates

from .finding import Finding, panels

WORLDS = 200
TURNS = {"strict": (1, True), "soft": (1, False), "off": (0, False)}


def study() -> Finding:
    failure, entropy = {}, {}
    for lookahead in ("complete", "reachable", "none"):
        for turns, (most, strict) in TURNS.items():
            rules = {"lookahead": lookahead, "max_same_turns": most, "strict_turns": strict}
            scenario = wv.load("trail").replace({"route": rules})
            worlds = [wv.exact_routes(scenario, seed=seed) for seed in range(WORLDS)]
            name = f"{lookahead}, {turns}"
            failure[name] = intervals.mean([world.failure_probability for world in worlds])
            entropy[name] = intervals.mean([world.entropy for world in worlds if world.route_count])
    figure, (left, right) = panels(2)
    draw_estimates(
        pd.DataFrame(failure.values(), index=list(failure)), left, "chance that generation fails"
    )
    draw_estimates(
        pd.DataFrame(entropy.values(), index=list(entropy)),
        right,
        "variety: entropy given success (bits)",
    )
    table = pd.DataFrame({
        "lookahead, turn rule": list(failure),
        "generation fails": [value.text("{:.2%}") for value in failure.values()],
        "entropy (bits)": [value.text("{:.2f}") for value in entropy.values()],
    })  # fmt: skip
    cost = entropy["complete, off"].estimate - entropy["complete, strict"].estimate
    return Finding(
        "What do the turn rule and the lookahead cost in variety and failure?",
        f"The strict turn rule costs {cost:.1f} bits of variety, which is {2**cost:.0f} times fewer effective routes; "
        f"as a soft preference it costs {entropy['complete, off'].estimate - entropy['complete, soft'].estimate:.1f}. "
        "The complete lookahead is what makes either usable: with the original's check that something new can be "
        f"reached, {failure['reachable, soft'].estimate:.0%} of walks through ten areas fail under the soft rule, and "
        f"{failure['reachable, strict'].estimate:.1%} under the strict one.",
        figure,
        table,
        f"Exact distributions on the `trail` worlds of seeds 0 to {WORLDS - 1}; the intervals are over worlds.",
    )
