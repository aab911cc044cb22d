import os
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest

matplotlib.use("agg")

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def outside():
    """The path of a file of outside data, which is not part of the project."""

    def find(name):
        path = ROOT.parent / "shared/data" / name
        if not path.exists():
            pytest.skip(f"{name} is outside data, and is not in ../shared/data")
        return path

    return find


@pytest.fixture
def python():
    """Starts a fresh interpreter, which is killed at the end of the test if it is still going."""
    started = []

    def start(*words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        environment = os.environ | {"PYTHONUNBUFFERED": "1", "OPENBLAS_NUM_THREADS": "1"}
        started.append(
            subprocess.Popen([sys.executable, *map(str, words)], env=environment, **pipes | options)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
