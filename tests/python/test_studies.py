"""Studies that are spread over workers, interrupted, or saved to a full disk."""

import math
import multiprocessing
import os
import re
import signal
import time
import tomllib
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
import wieven as wv
from distributed import Client, LocalCluster

GRID = {"wieven.speed": [4, 6], "agent": ["novice", "expert"]}


def assert_same(a, b):
    pd.testing.assert_frame_equal(a.runs, b.runs, check_exact=True)
    pd.testing.assert_frame_equal(
        a.tension_bands("time"), b.tension_bands("time"), check_exact=True
    )


class Saboteur:
    """Kills a worker as soon as the third task has been handed out."""

    def __init__(self, executor, find_worker):
        self.executor, self.find_worker, self.tasks = executor, find_worker, 0

    def submit(self, task):
        future = self.executor.submit(task)
        self.tasks += 1
        if self.tasks == 3:
            os.kill(self.find_worker(), signal.SIGKILL)
        return future


def test_a_dask_cluster_gives_the_local_results_even_if_a_worker_is_killed(root):
    glade = wv.load(root / "examples/glade.toml").replace(
        {"route.lookahead": "none", "route.strict_turns": False}
    )
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert wv.routes(glade, 5000, executor=client).equals(wv.routes(glade, 5000))
        assert wv.sweep("trail", GRID, 20, executor=client).table.equals(
            wv.sweep("trail", GRID, 20).table
        )
        victim = next(iter(client.run(os.getpid).values()))
        saboteur = Saboteur(client, lambda: victim)
        assert_same(wv.simulate("crypt", 600, executor=saboteur), wv.simulate("crypt", 600))
        assert victim not in client.run(os.getpid).values()


def test_a_process_pool_that_loses_a_worker_gives_the_local_result():
    level = wv.generate("trail", 3)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        worker = pool.submit(os.getpid).result()
        with pytest.warns(UserWarning, match="lost a worker"):
            spread = wv.simulate(level=level, runs=400, executor=Saboteur(pool, lambda: worker))
    assert_same(spread, wv.simulate(level=level, runs=400))


def test_tuning_on_an_executor_gives_the_local_result():
    short = wv.load().replace({"world.area_count": 2, "player.health": 3, "player.time_limit": 30})
    with ThreadPoolExecutor(2) as pool:
        there, here = (
            wv.tune(short, {"player.speed": (3, 8)}, 0.5, executor=executor)
            for executor in (pool, None)
        )
    assert there.trials.equals(here.trials)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_study_resumes_to_the_table_of_an_unbroken_one(python, tmp_path, stop):
    short = wv.load().replace({"world.area_count": 2, "player.time_limit": 15})
    short.save(tmp_path / "short.toml")
    folder = tmp_path / "study"
    command = [
        "-m",
        "wieven",
        "simulate",
        tmp_path / "short.toml",
        "--checkpoint",
        folder,
        "--runs",
        10**7,
    ]
    child = python(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while len(list(folder.glob("part-*.parquet"))) < 2:
        assert child.poll() is None, child.communicate()
        time.sleep(0.01)
    child.send_signal(stop)
    assert "Traceback" not in child.communicate()[1]

    kept = {path: path.stat().st_mtime_ns for path in folder.glob("part-*.parquet")}
    total = len(wv.load_result(folder).runs) + 700
    assert_same(wv.simulate(short, total, checkpoint=folder), wv.simulate(short, total))
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    assert len(pd.read_parquet(folder)) == total


def longest_standstill(replay):
    """Seconds within one metre of a place, with the map down and no Wief abroad."""
    states = replay.states
    free = (states["map"] == 0) & ~states.tick.isin(replay.wieven.tick)
    longest, since, place = 0, 0, None
    for time_now, x, y, can_go in zip(states.time, states.x, states.y, free, strict=True):
        if not can_go or place is None or math.dist(place, (x, y)) > 1:
            since, place = time_now, (x, y)
        longest = max(longest, time_now - since)
    return longest


@pytest.mark.long
def test_a_million_runs_stream_to_disk_in_flat_memory_with_no_agent_stuck(python, tmp_path):
    child = python("-m", "wieven", "simulate", "trail", "--runs", 10**6, "--checkpoint", tmp_path)
    peaks = {}
    while child.poll() is None:
        status = Path(f"/proc/{child.pid}/status").read_text()
        if peak := re.search(r"VmHWM:\s+(\d+)", status):
            peaks[len(list(tmp_path.glob("part-*.parquet")))] = int(peak[1]) / 1024
        time.sleep(0.1)
    assert child.returncode == 0, child.communicate()
    after_a_tenth = peaks[min(parts for parts in peaks if parts >= 20)]
    while_playing = max(peak for parts, peak in peaks.items() if parts < 200)
    assert while_playing < 1.1 * after_a_tenth
    assert max(peaks.values()) < 1.5 * after_a_tenth

    result = wv.load_result(tmp_path)
    runs = result.runs
    assert (runs.run == range(10**6)).all() and runs.outcome.isin(["escaped", "caught"]).all()
    slowest = (runs.walked / runs.duration).nsmallest(200).index
    for run in {*slowest, *runs.duration.nlargest(200).index}:
        assert longest_standstill(result.replay(run)) < 3, run


def test_a_checkpoint_refuses_another_study_and_loses_nothing(tmp_path):
    first = wv.simulate("trail", 30, checkpoint=tmp_path / "a").runs
    for other, words in (
        ({"scenario": wv.load().replace({"wieven.speed": 6})}, "wieven.speed"),
        ({"seed": 1}, "seed"),
        ({"agent": "expert"}, "agent"),
        ({"runs": 10}, "longer"),
    ):
        with pytest.raises(wv.ScenarioError, match=words):
            wv.simulate(**{"scenario": "trail", "runs": 30, "checkpoint": tmp_path / "a"} | other)
    with pytest.raises(wv.ScenarioError, match="other files"):
        wv.simulate("trail", 30, checkpoint=tmp_path)
    assert wv.load_result(tmp_path / "a").runs.equals(first)
    assert wv.simulate("trail", 50, checkpoint=tmp_path / "a").runs.equals(
        wv.simulate("trail", 50).runs
    )


def test_sweeps_and_routes_resume_too(tmp_path):
    for name, study in (
        ("s", lambda **where: wv.sweep("trail", GRID, 10, **where).table),
        ("r", lambda **where: wv.routes("trail", 50, **where)),
    ):
        study(checkpoint=tmp_path / name)
        if name == "s":
            next((tmp_path / name).glob("part-*2.parquet")).unlink()
        pd.testing.assert_frame_equal(study(checkpoint=tmp_path / name), study(), check_exact=True)


def test_a_save_that_runs_out_of_room_leaves_the_old_file_whole(python, tmp_path):
    (tmp_path / "old").write_text("precious")
    child = python("-c", """
import resource, wieven as wv
result = wv.simulate('crypt', 50)
things = [result, result.replay(0), wv.generate(), result.scenario]
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
for thing in things:
    try:
        thing.save('old')
    except OSError as error:
        print('old' in str(error))""", cwd=tmp_path)  # fmt: skip
    assert child.communicate()[0].split() == ["True"] * 4
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old", "precious")]


def test_input_past_a_limit_is_refused_within_a_small_memory_cap(python, tmp_path):
    with open(tmp_path / "huge", "wb") as sparse:
        sparse.truncate(2**33)
    child = python("-c", """
import resource, wieven as wv
wv.simulate('trail', 1), wv.routes('trail', 1), wv.load_replay, wv.sweep
points = [{'id': str(i), 'at': [i % 200, i // 200]} for i in range(20_001)]
def world(points): return wv.Scenario.from_dict({'world': {'start': '0', 'exit': '1', 'waypoints': points}})
now = int(open('/proc/self/statm').read().split()[0]) * 4096
resource.setrlimit(resource.RLIMIT_AS, (now + 2**27,) * 2)
for attempt in (
    lambda: wv.load('huge'), lambda: wv.load_level('huge'), lambda: wv.load_replay('huge'),
    lambda: world(points), lambda: world([points[0], {'id': '1', 'at': [1e9, 0]}]),
    lambda: world([{'id': str(i), 'at': [4000 * (-1) ** i, i], 'to': [str((i + 1) % 99)]} for i in range(99)]),
    lambda: wv.load('crypt').replace({'flow.main_path': 10**8}),
    lambda: wv.load().replace({'forest.tree_density': 99}),
    lambda: wv.load().replace({'wieven.max_active': 17}), lambda: wv.load().replace({'player.time_limit': 1e9}),
    lambda: wv.simulate('trail', 10**12), lambda: wv.routes('trail', 10**12),
    lambda: wv.sweep('trail', {'wieven.speed': range(1000), 'player.speed': range(1000)}),
):
    try:
        attempt()
    except wv.ScenarioError:
        print('refused')""", cwd=tmp_path)  # fmt: skip
    out, errors = child.communicate()
    assert out.split() == ["refused"] * 13, errors


def test_a_checkpointed_result_keeps_to_its_own_runs_and_summarises_them_in_parts(tmp_path):
    quick = wv.load().replace({"world.area_count": 2, "player.time_limit": 20, "director.grace": 0})
    early = wv.simulate(quick, 5200, checkpoint=tmp_path)
    wv.simulate(quick, 5300, checkpoint=tmp_path)
    pd.testing.assert_frame_equal(early.summary(), wv.simulate(quick, 5200).summary(), rtol=1e-9)
    assert "runs" not in vars(early) and len(early.runs) == 5200


def test_the_order_of_tiles_is_part_of_a_scenario(tmp_path):
    tree = tomllib.loads(wv.load("crypt").to_toml())
    reordered = wv.Scenario.from_dict(tree | {"tiles": tree["tiles"][::-1]})
    wv.simulate("crypt", 5, checkpoint=tmp_path)
    with pytest.raises(wv.ScenarioError, match="order"):
        wv.simulate(reordered, 5, checkpoint=tmp_path)
