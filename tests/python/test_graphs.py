"""Locks, keys and reachability, against brute force, networkx and simulation."""

import csv
import itertools
import pickle
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import wieven as wv
from wieven.graphs import graph_of

ZELDA = Path(__file__).parents[3] / "shared" / "data" / "zelda"


def test_the_zelda_dungeons_match_an_independent_solver():
    if not ZELDA.exists():
        pytest.skip("the Zelda dungeons are outside data, and are not here")
    rows = list(csv.DictReader((ZELDA / "expected.csv").read_text().splitlines()))
    assert len(rows) == 18
    for row in rows:
        graph = wv.load_graph(ZELDA / row["file"])
        found = len(graph.rooms), len(graph.solve().path) - 1
        assert found == (int(row["rooms"]), int(row["shortest_solution"])), row["file"]


def random_dungeon(seed, room_marks=("",), door_marks=("",), most=9):
    rng = random.Random(seed)
    size = rng.randint(4, most)
    graph = nx.DiGraph()
    graph.add_nodes_from((str(room), {"label": rng.choice(room_marks)}) for room in range(size))
    for a, b in itertools.combinations(graph, 2):
        if rng.random() < 2.8 / size:
            for ends in rng.sample([(a, b), (b, a)], rng.choice([1, 2, 2])):
                graph.add_edge(*ends, label=rng.choice(door_marks), length=rng.randint(1, 3))
    graph.nodes["0"]["label"] += ",s"
    for goal in rng.sample(range(1, size), rng.choice([1, 1, 2])):
        graph.nodes[str(goal)]["label"] += ", t"
    return graph


def locked_dungeon(seed):
    rooms = ("", "e", "k", "k", "K", "S1,k", "k:red")
    return random_dungeon(seed, rooms, ("", "", "", "b", "k", "k", "K", "s", "S1,k", "k:red"))


def marks(part):
    return [mark.strip() for mark in part["label"].split(",")]


def states_of(graph):
    """A state is a room, the key rooms emptied, the locks opened and the marks held."""

    def enter(room, taken, opened, held):
        own = marks(graph.nodes[room])
        keys = {(room, mark) for mark in own if mark.startswith("k")}
        return room, taken | keys, opened, held | {"K", "S1"} & set(own)

    start = enter("0", frozenset(), frozenset(), frozenset())
    states, waiting = nx.DiGraph(), [start]
    states.add_node(start)
    for state in waiting:
        room, taken, opened, held = state
        for to, door in graph[room].items() if "t" not in marks(graph.nodes[room]) else ():
            locks = {(frozenset((room, to)), mark) for mark in marks(door) if mark.startswith("k")}
            spare = [mark for _, mark in taken]
            for _, mark in opened:
                spare.remove(mark)
            if {"s", "K", "S1"} & set(marks(door)) - held:
                continue
            if all(mark in spare for _, mark in locks - opened):
                after = enter(to, taken, opened | locks, held)
                waiting += [after] * (after not in states)
                states.add_edge(state, after, length=door["length"])
    return states, start, {state for state in states if "t" in marks(graph.nodes[state[0]])}


def follow(states, state, path):
    assert path[0] == state[0]
    for room in path[1:]:
        (state,) = (after for after in states[state] if after[0] == room)
    return state


def test_solutions_and_softlocks_agree_with_brute_force():
    winnable_with_softlocks = unwinnable = 0
    for seed in range(300):
        graph = locked_dungeon(seed)
        solution, (states, start, won) = wv.Graph.from_networkx(graph).solve(), states_of(graph)
        hopeful = won.union(*(nx.ancestors(states, state) for state in won))
        doors = nx.shortest_path_length(states, start)
        assert solution.solvable == bool(won) == (not solution.obstacle)
        if won:
            assert follow(states, start, solution.path) in won
            assert len(solution.path) - 1 == min(doors[state] for state in won)
        rows = list(solution.softlocks.itertuples())
        ends = [follow(states, start, row.path) for row in rows]
        assert len(ends) == len(set(ends)) and set(ends) == set(states) - hopeful
        for row, state in zip(rows, ends, strict=True):
            room, taken, opened, held = state
            assert (row.room, row.keys, set(row.holds)) == (room, len(taken) - len(opened), held)
            assert len(row.path) - 1 == doors[state]
            assert row.point_of_no_return == bool(hopeful & set(states.pred[state]))
        winnable_with_softlocks += bool(won and rows)
        unwinnable += not won
    assert winnable_with_softlocks > 30 and unwinnable > 30


def chosen(table, column):
    rows = table[table[column]]
    return set(rows.id) if "id" in rows else set(zip(rows.source, rows.target, strict=True))


@pytest.mark.parametrize("seeds", [range(first, first + 30) for first in (0, 30, 60)])
def test_reachability_agrees_with_networkx(seeds):
    for seed in seeds:
        whole = random_dungeon(seed, most=20)
        graph = wv.Graph.from_networkx(whole)
        rooms, links = graph.reachability(), graph.links()
        walkable = nx.DiGraph(whole)
        walkable.remove_edges_from(list(whole.out_edges(graph.goals)))
        walkable.add_edges_from((goal, "out") for goal in graph.goals)
        reached = nx.shortest_path_length(walkable, "0")
        traps = reached.keys() - nx.ancestors(walkable, "out") - {"out"}
        assert chosen(rooms, "reachable") == reached.keys() - {"out"}
        assert chosen(rooms, "trap") == traps
        assert chosen(links, "into_trap") == {
            (a, b) for a, b in walkable.edges if b in traps and a in reached.keys() - traps
        }
        by_id = rooms.set_index("id")
        assert by_id.from_start.dropna().to_dict().items() <= reached.items()
        above = nx.immediate_dominators(walkable, "0")
        assert by_id.dominator.dropna().to_dict() == {
            room: above[room] for room in above.keys() - {"0", "out"}
        }

        def cuts_off(nodes, edges, walkable=walkable):
            without = nx.restricted_view(walkable, nodes, edges)
            return nx.has_path(walkable, "0", "out") and not nx.has_path(without, "0", "out")

        between = set(whole) - {"0", *graph.goals}
        assert chosen(rooms, "chokepoint") == {room for room in between if cuts_off([room], [])}
        assert chosen(links, "chokepoint") == {e for e in whole.edges if cuts_off([], [e])}
        plain = nx.Graph(whole)
        assert chosen(rooms, "articulation") == set(nx.articulation_points(plain))
        assert set(map(frozenset, chosen(links, "bridge"))) == set(
            map(frozenset, nx.bridges(plain))
        )
        central = graph.centrality().set_index("id")
        assert central.degree.to_dict() == dict(whole.degree)
        assert central.betweenness.to_dict() == pytest.approx(nx.betweenness_centrality(whole))
        assert central.closeness.to_dict() == pytest.approx(nx.closeness_centrality(whole))


@pytest.mark.parametrize("share_rooms", [False, True])
def test_escape_routes_are_apart_and_as_many_as_networkx_finds(share_rooms):
    counts = set()
    for seed in range(100):
        whole = random_dungeon(seed, most=14)
        graph = wv.Graph.from_networkx(whole, goal="1")
        routes = graph.escape_routes(share_rooms=share_rooms)
        most = nx.edge_connectivity if share_rooms else nx.node_connectivity
        assert len(routes) == most(whole, "0", "1")
        assert all(nx.is_simple_path(whole, r) and (r[0], r[-1]) == ("0", "1") for r in routes)
        parts = [p for r in routes for p in (nx.utils.pairwise(r) if share_rooms else r[1:-1])]
        assert len(parts) == len(set(parts))
        counts.add(len(routes))
    assert counts >= {0, 1, 2, 3}


def simulate_wandering(graph, mistake, walks, rng):
    states, start, won = states_of(graph)
    left = nx.multi_source_dijkstra_path_length(states.reverse(), won, weight="length")
    for _ in range(walks):
        before, state, length, wrong_turns = (None, *start[1:]), start, 0, 0
        while state in left and state not in won:
            ways = states[state]
            onward = [s for s in ways if s[0] != before[0]]
            right = [s for s in ways if left.get(s, np.inf) + ways[s]["length"] == left[state]]
            wrong = [s for s in onward if s not in right]
            if len(onward) < (2 if before[1:] == state[1:] else 1):
                options = onward or list(ways)
            else:
                options = wrong if wrong and rng.random() < mistake else right
            wrong_turns += options is wrong
            before, state = state, rng.choice(options)
            length += ways[state]["length"]
        yield state in won, length, wrong_turns


def test_the_markov_figures_agree_with_simulation():
    scores = []
    for seed in range(50):
        graph = locked_dungeon(seed) if seed % 2 else random_dungeon(seed, most=14)
        sure, erring = wv.Graph.from_networkx(graph).wander([0, 0.3], speed=2).itertuples()
        states, start, won = states_of(graph)
        if not won:
            assert erring.escape_probability == 0 and np.isnan(erring.time)
            continue
        shortest = min(nx.dijkstra_path_length(states, start, state, "length") for state in won)
        assert (sure.time, sure.wrong_turns) == pytest.approx((shortest / 2, 0))
        walks = np.array(list(simulate_wandering(graph, 0.3, 1000, random.Random(seed))))
        escaped, (lengths, wrong_turns) = walks[:, 0], walks[walks[:, 0] == 1, 1:].T
        for values, expected in (
            (escaped, erring.escape_probability),
            (lengths, erring.length),
            (wrong_turns, erring.wrong_turns),
        ):
            if values.std() == 0:
                assert values.mean() == pytest.approx(expected, abs=0.01)
            else:
                scores.append((values.mean() - expected) / values.std() * len(values) ** 0.5)
    print(f"{len(scores)} figures, at most {np.abs(scores).max():.2f} standard errors off")
    assert len(scores) > 50 and np.abs(scores).max() < 4


def test_it_says_why_there_is_no_route():
    line = nx.DiGraph([("a", "b"), ("b", "c", {"label": "k,I"})])
    assert "b to c needs a key (k) and I" in wv.Graph.from_networkx(line, "a", "c").why_no_route()
    assert "no passable doors" in wv.Graph.from_networkx(line, "c", "a").why_no_route()
    assert wv.Graph.from_networkx(line, "a", "b").why_no_route() == ""
    places = {"a": (0, 0), "b": (10, 0), "c": (20, 0), "pit": (10, 10), "isle": (0, 10)}
    world = nx.DiGraph([("a", "b"), ("b", "c"), ("b", "pit"), ("isle", "b")])
    nx.set_node_attributes(world, {"pit": "bog", "isle": "lake", "b": "wood"}, "area")
    graph = graph_of(wv.from_networkx(world, "a", "c", pos=places))
    assert "area bog is a trap" in graph.why_no_route()
    areas = graph.areas().set_index("area")
    assert list(areas.index[areas.trap]) == ["bog"] and list(areas.index[~areas.reachable]) == [
        "lake"
    ]


@pytest.mark.parametrize("preset", ["crypt", "tower"])
def test_generated_dungeons_have_locks_and_no_softlocks(preset):
    for seed in range(5):
        level = wv.generate(preset, seed)
        solution = level.graph.solve()
        assert (level.graph.doors.label != "").sum() == 2 * level.doors.key.count() > 0
        assert solution.solvable and solution.softlocks.empty
        assert level.graph.wander(0.2).escape_probability[0] == pytest.approx(1)


def test_a_search_past_its_budget_is_refused():
    star = nx.star_graph(30)
    nx.set_node_attributes(star, "k", "label")
    solution = wv.Graph.from_networkx(star, 1, 2).solve(budget=10_000)
    assert solution.path == ["1", "0", "2"]
    with pytest.raises(wv.ScenarioError, match="budget of 10000 steps"):
        solution.softlocks  # noqa: B018


def test_a_chain_too_tangled_to_solve_is_refused():
    tangle = wv.Graph.from_networkx(nx.random_regular_graph(4, 8000, seed=1), 0, 1)
    with pytest.raises(wv.ScenarioError, match="too large and tangled"):
        tangle.wander()


def test_a_solution_pickles_and_draws_names_as_text():
    graph = nx.Graph([("$a^$", "b", {"label": "k"}), ("$a^$", "c", {"label": "k"})])
    graph.nodes["$a^$"]["label"] = "k"
    solution = pickle.loads(pickle.dumps(wv.Graph.from_networkx(graph, "$a^$", "c").solve()))
    figure = solution.picture()
    figure.draw_without_rendering()
    assert {"locked", "point of no return"} <= set(figure.axes[0].get_legend_handles_labels()[1])


def test_someone_elses_graph_can_be_simulated():
    grid = nx.grid_2d_graph(5, 4)
    places = {node: node for node in grid}
    scenario = wv.from_networkx(grid, (0, 0), (4, 3), pos=places, scale=20)
    assert nx.is_path(nx.relabel_nodes(grid, str), wv.generate(scenario, 1).route)
    runs = wv.simulate(scenario, 10, "expert", progress=False).runs
    assert (runs.outcome == "escaped").any() and runs.outcome.isin(["escaped", "caught"]).all()
    with pytest.warns(UserWarning, match="larger scale"):
        wv.from_networkx(grid, (0, 0), (4, 3), pos=places)
    with pytest.raises(wv.ScenarioError, match="no positions"):
        wv.from_networkx(grid, (0, 0), (4, 3))
