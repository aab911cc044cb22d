"""Feeds `wv.load_graph` from libFuzzer: graphs.py ENGINE [libFuzzer's arguments]."""

import contextlib
import ctypes
import os
import sys
import tempfile
import traceback
import warnings
import zlib
from pathlib import Path

import wieven as wv

engine = ctypes.CDLL(sys.argv[1])
counters = (ctypes.c_uint8 * 2**16).in_dll(engine, "python_counters")
WATCHED = (os.path.dirname(wv.__file__), "pydot", "graphml", "/xml/")
folder = tempfile.TemporaryDirectory()


def count_branch(code, source, target):
    if not any(part in code.co_filename for part in WATCHED):
        return sys.monitoring.DISABLE
    slot = (zlib.crc32(code.co_qualname.encode()) + 31 * source + target) % len(counters)
    counters[slot] = min(counters[slot] + 1, 255)
    return None


def load(content):
    path = Path(folder.name, "fuzz.graphml" if content.lstrip()[:1] == b"<" else "fuzz.dot")
    path.write_bytes(content)
    with contextlib.suppress(wv.ScenarioError):
        graph = wv.load_graph(path)
        graph.solve(budget=20_000)
        graph.reachability()
        graph.to_dot()


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)
def one_input(data, size):
    try:
        load(ctypes.string_at(data, size))
    except Exception:
        traceback.print_exc()
        os.abort()
    return 0


warnings.simplefilter("ignore")
sys.monitoring.use_tool_id(1, "fuzz")
sys.monitoring.register_callback(1, sys.monitoring.events.BRANCH, count_branch)
sys.monitoring.set_events(1, sys.monitoring.events.BRANCH)
words = [word.encode() for word in (sys.argv[0], *sys.argv[2:])]
argv = ctypes.pointer(ctypes.cast((ctypes.c_char_p * (len(words) + 1))(*words), ctypes.c_void_p))
sys.exit(engine.LLVMFuzzerRunDriver(ctypes.byref(ctypes.c_int(len(words))), argv, one_input))
