"""Sampled route statistics, against the levels that the rows name."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import wieven as wv
from wieven.sampling import waypoints_of

GLADE = wv.load(Path(__file__).parents[2] / "examples/glade.toml").replace(
    {"route.strict_turns": False}
)


@pytest.mark.parametrize("scenario", [GLADE, "trail"], ids=["written", "generated"])
def test_a_trails_row_describes_the_level_of_its_seed(scenario):
    for row in wv.routes(scenario, 300, seed=2).tail(8).itertuples():
        level = wv.generate(scenario, row.level_seed)
        points, steps = level.world.waypoints.set_index("id").loc[level.route], level.decisions
        at = points.x.to_numpy() + 1j * points.y.to_numpy()
        assert row.length == pytest.approx(abs(np.diff(at)).sum())
        assert row.sinuosity == pytest.approx(row.length / abs(at[-1] - at[0]))
        assert (row.turns, row.left_turns) == ((steps.turn != "S").sum(), (steps.turn == "L").sum())
        streaks = [len(list(run)) for turn, run in itertools.groupby(steps.turn) if turn != "S"]
        assert row.longest_streak == max(streaks)
        assert row.forced_share == pytest.approx((steps.rule != "coin").mean())
        for rule, share in steps.rule.value_counts(normalize=True).items():
            assert getattr(row, f"by_{rule}") == pytest.approx(share)
        assert waypoints_of(row.area_order) == list(points.area[points.area != ""].unique())


def test_a_tile_row_describes_the_level_of_its_seed():
    for _, row in wv.routes("crypt", 6, seed=2).iterrows():
        level = wv.generate("crypt", row.level_seed)
        doors = nx.MultiGraph(level.doors[["a", "b"]].to_numpy().tolist())
        ends = (0, level.tiles.main_path.sum() - 1)
        assert row.loops == len(doors.edges) - len(doors) + 1
        assert row.dead_ends == sum(count == 1 and tile not in ends for tile, count in doors.degree)
        assert row.locks == level.doors.key.count()
        for kind, count in level.tiles.type.value_counts().items():
            assert row[f"tiles_{kind}"] == count


def test_overlap_and_distinct_agree_with_the_exact_routes():
    exact, summary = wv.exact_routes(GLADE).routes, wv.route_summary(wv.routes(GLADE, 20_000, 1))
    links = [set(itertools.pairwise(route.split())) for route in exact.route]
    overlaps = np.array([[len(a & b) / len(a | b) for b in links] for a in links])
    expected, overlap = exact.probability @ overlaps @ exact.probability, summary.loc["overlap"]
    assert overlap.estimate == pytest.approx(expected, abs=overlap.high - overlap.low)
    assert summary.estimate["distinct"] == len(exact)


def test_reused_levels_widen_the_intervals():
    levels = [wv.generate("trail", seed) for seed in range(6)]
    table = wv.routes("trail", 2400, level=levels)
    means = table.groupby("world_seed").length.mean()
    length = wv.route_summary(table).loc["length"]
    student_for_five = 2.5706
    assert length.high - length.estimate == pytest.approx(student_for_five * means.sem(), rel=1e-3)
    with ThreadPoolExecutor(2) as executor:
        pd.testing.assert_frame_equal(
            wv.routes("trail", 2400, level=levels, executor=executor), table
        )


def test_repeated_rows_add_no_certainty():
    table = wv.routes(GLADE.replace({"route.lookahead": "none"}), 2000)
    once, twice = wv.route_summary(table), wv.route_summary(pd.concat([table, table]))
    pd.testing.assert_frame_equal(once, twice, rtol=1e-3)


def test_ids_with_spaces_stay_whole():
    names = ["the gate", 'an "oak"', "exit"]
    places = {name: (20 * place, place**2) for place, name in enumerate(names)}
    scenario = wv.from_networkx(nx.path_graph(names), names[0], names[-1], pos=places)
    assert waypoints_of(wv.routes(scenario, 1).route[0]) == names
    assert waypoints_of(wv.exact_routes(scenario).routes.route[0]) == names
