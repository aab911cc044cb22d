"""The faults that users of other simulators report."""

import ast
import gc
import multiprocessing
import pickle
import signal
import sys
import threading
from pathlib import Path

import pytest
import wieven as wv
from wieven import _core


def ticks(seed):
    return list(wv.simulate("trail", 20, seed=seed, threads=2).runs.ticks)


def test_runs_do_not_start_alike():
    first, second = (wv.simulate("trail", 50, seed=seed).runs for seed in (1, 2))
    assert len({*first.level_seed, *second.level_seed}) == 100
    assert first.first_sighting.nunique() > 25


def test_a_result_does_not_depend_on_earlier_calls(python):
    wv.simulate("trail", 200, seed=77)
    fresh = python(
        "-c", "import wieven as wv; print(list(wv.simulate('trail', 20, seed=5).runs.ticks))"
    )
    assert fresh.communicate()[0].strip() == str(ticks(5))


def test_everything_can_be_pickled():
    result = wv.simulate("crypt", 10)
    level = wv.generate("crypt", 1)
    for thing in (
        result,
        result.replay(1),
        result.scenario,
        level,
        level.world,
        wv.world_of("trail", 2),
        wv.compare("trail", "crypt", 10),
        wv.sweep("trail", {"wieven.speed": [4]}, 5),
    ):
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)


@pytest.mark.parametrize(
    "call",
    [
        "simulate('trail', 1e6)",
        "routes('trail', 5e6)",
        "simulate('trail', 1).replay(0).suspense(futures=1e6)",
    ],
)
def test_ctrl_c_stops_a_batch(python, call):
    # The child interrupts itself once the batch is under way; uninterrupted, it would take minutes.
    child = python("-c", f"""
import os, signal, threading, time, wieven as wv
signal.signal(signal.SIGINT, signal.default_int_handler)
wv.simulate('trail', 1).replay(0)
def interrupt():
    while len(os.listdir('/proc/self/task')) <= before: time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
before = len(os.listdir('/proc/self/task')) + 1
threading.Thread(target=interrupt).start()
wv.{call}""")  # fmt: skip
    assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
    assert child.returncode == -signal.SIGINT


def test_python_threads_run_during_a_batch():
    # With the switch interval this long, only a call that lets go of the GIL lets the other in.
    scenario, gate, order = wv.load()._native, threading.Event(), []
    other = threading.Thread(target=lambda: (gate.wait(), order.append("other thread")))
    _core.simulate(scenario, "novice", 0, 0, 1, None, 1, None)
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        gate.set()
        _core.simulate(scenario, "novice", 0, 0, 300, None, 1, None)
        order.append("batch")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert order == ["other thread", "batch"]


def test_arrays_outlive_what_they_came_from():
    result = wv.simulate("trail", 30)
    replay = result.replay(0)
    arrays = [
        result.runs.ticks.to_numpy(),
        replay.states.x.to_numpy(),
        replay.level.table("obstacles").x.to_numpy(),
    ]
    copies = [array.copy() for array in arrays]
    del result, replay
    gc.collect()
    wv.simulate("crypt", 30, seed=9).replay(3)
    assert all((array == copy).all() for array, copy in zip(arrays, copies, strict=True))


def test_memory_does_not_grow_call_by_call(python):
    child = python("-c", """
import gc, wieven as wv
def resident(calls):
    for seed in range(calls):
        wv.simulate(wv.load('crypt').replace({'wieven.speed': 4}), 2, seed=seed).replay(0).states
    gc.collect()
    return int(open('/proc/self/statm').read().split()[1]) * 4096 / 2**20
before = resident(30)
print(resident(100) - before)""")  # fmt: skip
    assert float(child.communicate()[0]) < 8  # One leaked replay a call would be 60 MiB.


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_can_simulate():
    expected = [ticks(1), ticks(2)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(ticks, [1, 2]).get(timeout=60) == expected


def test_importing_and_help_load_nothing_heavy(python):
    code = "import sys, wieven.cli; wieven.generate(); print({'numpy', 'pandas', 'matplotlib'} & set(sys.modules))"
    assert python("-c", code).communicate()[0].strip() == "set()"


def test_the_stubs_match_the_extension():
    tree = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
    declared = {
        getattr(node, "name", None) or node.target.id
        for node in tree.body
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.AnnAssign)
    }
    assert {name for name in declared if name[0] != "_"} == {
        name for name in dir(_core) if name[0] != "_"
    }
    assert all(getattr(wv, name) for name in wv.__all__)
