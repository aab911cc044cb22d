"""The exact distribution of routes, against a plain reading of the rules and against sampling."""

import math
import pickle
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import wieven as wv
from scipy import stats

ROOT = Path(__file__).parents[2]
WORLDS = {
    "hellhound": ROOT / "../shared/data/hellhound.toml",
    "glade": ROOT / "examples/glade.toml",
}


def ruled(source, lookahead, same, strict):
    route = {"lookahead": lookahead, "max_same_turns": same, "strict_turns": strict}
    return wv.load(source).replace({"route": route})


@pytest.mark.parametrize(
    ("world", "rules", "failure", "count", "entropy"),
    [  # From an independent enumeration.
        ("hellhound", ("complete", 1, True), 0, 2, 1.000),
        ("hellhound", ("complete", 1, False), 0, 49, 5.250),
        ("hellhound", ("complete", 2, False), 0, 240, 7.508),
        ("hellhound", ("reachable", 1, False), 0.8125, 14, 3.543),
        ("hellhound", ("reachable", 2, False), 0.5, 200, 7.160),
        ("hellhound", ("none", 0, False), 0.625, 356, 7.991),
        ("glade", ("complete", 1, True), 0, 8, 3.000),
        ("glade", ("complete", 1, False), 0, 37, 4.781),
        ("glade", ("reachable", 2, False), 0.125, 56, 5.557),
    ],
)
def test_known_worlds_give_the_known_figures(world, rules, failure, count, entropy):
    if not WORLDS[world].exists():
        pytest.skip("hellhound.toml is outside data, and is not here")
    exact = wv.exact_routes(ruled(WORLDS[world], *rules))
    assert exact.failure_probability == failure
    assert exact.route_count == len(exact.routes) == count
    assert round(exact.entropy, 3) == entropy


def random_case(seed):
    """Areas are scattered and many links lead one way, so that areas straddle the world's stages."""
    rng = random.Random(seed)
    size = rng.randint(7, 12)
    at = [(10.0 * w + rng.uniform(-9, 9), rng.uniform(-15, 15)) for w in range(size)]
    back = rng.choice([0, 0.15, 0.5])
    links = [
        [b for b in range(size) if 0 < abs(b - a) <= 3 and rng.random() < (0.8 if b > a else back)]
        for a in range(size)
    ]
    area = [rng.choice([None, (w + rng.randint(0, 3)) // 4, w // 4]) for w in range(size)]
    rules = rng.choice(["complete", "reachable", "none"]), rng.randint(0, 2), rng.random() < 0.3
    world = {
        "start": "0",
        "exit": str(size - 1),
        "waypoints": [
            {"id": str(w), "at": at[w], "to": [str(b) for b in links[w]]} for w in range(size)
        ],
        "areas": [
            {"id": f"a{name}", "waypoints": [str(w) for w in range(size) if area[w] == name]}
            for name in sorted(set(area) - {None})
        ],
    }
    return ruled(wv.Scenario.from_dict({"world": world}), *rules), (at, links, area, *rules)


def brute_force(at, links, area, lookahead, same, strict):
    """The chance of every walk, failed ones too. Nothing is merged or remembered."""
    end, areas = len(at) - 1, set(area) - {None}
    entries = {b for a, to in enumerate(links) for b in to if area[b] not in (None, area[a])}

    def angle(path, to):
        a, b = (path[-2], path[-1]) if len(path) > 1 else (0, end)
        heading, step = complex(*at[b]) - complex(*at[a]), complex(*at[to]) - complex(*at[path[-1]])
        return np.angle(step / heading, deg=True)

    def turn(path, to):
        return "S" if abs(degrees := angle(path, to)) <= 20 else "L" if degrees > 0 else "R"

    def repeats(path, to):
        turns = [turn(path[:i], path[i]) for i in range(1, len(path))]
        return same > 0 and turn(path, to) != "S" and turns[-same:] == [turn(path, to)] * same

    def unentered(path):
        return areas - {area[w] for w in path}

    def free(path, w):
        allowed = area[w] in (None, area[path[-1]], *unentered(path))
        return w not in path and allowed and (w != end or not unentered([*path, w]))

    def steps(path):
        return [w for w in links[path[-1]] if free(path, w) and not (strict and repeats(path, w))]

    def finishes(path):
        return path[-1] == end or any(finishes([*path, w]) for w in steps(path))

    def reaches(path):
        found = [path[-1]]
        for w in found:
            found += [b for b in links[w] if w != end and b not in found and free(path, b)]
        return any(w == end or area[w] in unentered(path) for w in found)

    def walks(path, struck, chance):
        keep = {"complete": finishes, "reachable": reaches, "none": bool}[lookahead]
        kept = [] if path[-1] == end else [w for w in steps(path) if keep([*path, w])]
        if not kept:
            yield tuple(map(str, path)), chance
            return
        sides = [pick(kept, key=lambda w: angle(path, w)) for pick in (min, max)]
        last = [
            w
            for w in sides
            if area[w] in unentered(path) and {e for e in entries - struck if area[e] == area[w]} == {w}
        ]  # fmt: skip
        taken = set(last[:1] or [w for w in sides if not repeats(path, w)] or sides)
        for w in taken:
            yield from walks([*path, w], struck | set(sides) - {w}, chance / len(taken))

    return dict(walks([0], set(), 1.0))


def total_by(pairs):
    totals = Counter()
    for key, chance in pairs:
        totals[key] += chance
    return pytest.approx(dict(totals))


def nonzero(table, keys, column):
    return table[table[column] > 0].set_index(keys)[column].to_dict()


def test_every_table_agrees_with_brute_force_on_random_worlds():
    with_choice = with_both = 0
    for seed in range(200):
        scenario, plain = random_case(seed)
        exact, walks, end = wv.exact_routes(scenario), brute_force(*plain), str(len(plain[0]) - 1)
        won = {walk: chance for walk, chance in walks.items() if walk[-1] == end}
        given = {walk: chance / sum(won.values()) for walk, chance in won.items()}
        assert nonzero(exact.routes, "route", "probability") == {" ".join(w): won[w] for w in won}
        assert (exact.route_count, exact.success_probability) == (len(won), sum(won.values()))
        assert exact.failure_probability == pytest.approx(1 - sum(won.values()))
        assert nonzero(exact.failures, "waypoint", "probability") == total_by(
            (walk[-1], walks[walk]) for walk in walks.keys() - won.keys()
        )
        assert nonzero(exact.waypoints, "id", "visited") == total_by(
            (w, walks[walk]) for walk in walks for w in walk
        )
        assert nonzero(exact.links, ["source", "target"], "used") == total_by(
            (link, given[walk]) for walk in won for link in zip(walk, walk[1:], strict=False)
        )
        assert nonzero(exact.steps, "steps", "probability") == total_by(
            (len(walk) - 1, given[walk]) for walk in won
        )
        if won:
            assert exact.entropy == pytest.approx(stats.entropy(list(given.values()), base=2))
            points = (np.array([plain[0][int(w)] for w in walk]) for walk in won)
            lengths = [np.hypot(*np.diff(p, axis=0).T).sum() for p in points]
            assert exact.lengths.to_numpy() == pytest.approx(
                np.array(sorted(zip(lengths, given.values(), strict=True)))
            )
        with_choice += len(won) > 2
        with_both += 0 < len(won) < len(walks)
    assert with_choice > 50 and with_both > 30


def test_sampling_passes_a_chi_square_test_on_random_worlds():
    statistic = freedom = 0
    for seed in range(60):
        scenario, n = random_case(seed)[0], 20_000
        exact, table = wv.exact_routes(scenario), wv.routes(scenario, n, seed, progress=False)
        expected = n * np.append(exact.routes.probability, exact.failure_probability)
        counts = table.route[table.ok].value_counts().reindex(exact.routes.route, fill_value=0)
        observed = np.append(counts, (~table.ok).sum())
        assert observed[expected > 0].sum() == n
        statistic += stats.chisquare(observed[expected > 0], expected[expected > 0]).statistic
        freedom += (expected > 0).sum() - 1
    print(f"chi-square {statistic:.1f} on {freedom} degrees of freedom")
    assert freedom > 100
    assert 0.001 < stats.chi2.sf(statistic, freedom) < 0.999


def test_totals_reach_a_world_too_large_to_list():
    scenario = wv.load("trail").replace({"world.area_count": 100, "route.strict_turns": False})
    exact = wv.exact_routes(scenario, seed=3)
    assert exact.route_count > 2**64
    assert 0 < exact.entropy <= math.log2(exact.route_count)
    with pytest.raises(wv.ScenarioError, match="too many to list.*wv.routes"):
        exact.routes  # noqa: B018
    sampled = wv.routes(scenario, 1000, level=wv.generate(scenario, 3), progress=False)
    assert len(exact.lengths) <= 1024
    assert exact.lengths.length @ exact.lengths.probability == pytest.approx(exact.mean_length)
    for name, table in (("length", exact.lengths), ("steps", exact.steps)):
        mean = table[name] @ table.probability
        spread = math.sqrt((table[name] - mean) ** 2 @ table.probability)
        assert sampled[name].mean() == pytest.approx(mean, abs=4 * spread / math.sqrt(1000))
        assert sampled[name].std() == pytest.approx(spread, rel=0.1)


def test_walks_that_missed_different_areas_are_merged():
    scenario = ruled("trail", "none", 0, False)
    few, many = (wv.exact_routes(scenario.replace({"world.area_count": n})) for n in (40, 160))
    assert many.state_count < 8 * few.state_count


def test_what_cannot_be_enumerated_points_to_sampling():
    with pytest.raises(wv.ScenarioError, match="budget of 50 steps.*wv.routes"):
        wv.exact_routes(WORLDS["glade"], budget=50)
    with pytest.raises(wv.ScenarioError, match="tiles.*wv.routes"):
        wv.exact_routes("crypt")


def test_a_search_limit_that_every_walk_meets_is_a_failure():
    scenario = wv.load(WORLDS["glade"]).replace({"route.search_limit": 1})
    assert wv.exact_routes(scenario).failures.to_numpy().tolist() == [["search_limit", "w0", 1]]
    assert set(wv.routes(scenario, 20).reason) == {"search_limit"}


def test_it_pickles_and_shows_itself():
    exact = wv.exact_routes(ruled(WORLDS["glade"], "reachable", 2, False))
    assert pickle.loads(pickle.dumps(exact)).routes.equals(exact.routes)
    assert f"dead_end at {exact.failures.waypoint[0]}" in repr(exact)
    ax = exact.picture().axes[0]
    assert "walks fail here" in ax.get_legend_handles_labels()[1]
    ax.clear()
    assert sum(bar.get_height() for bar in exact.plot_lengths(ax).patches) == pytest.approx(1)
