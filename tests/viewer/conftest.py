from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from viewer_driver import Viewer, run_viewer


@pytest.fixture(scope="session")
def x_server() -> Iterator[str]:
    missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
    if missing:
        reason = f"the viewer's tests need {' and '.join(missing)}"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"
        server.terminate()


@pytest.fixture(scope="session", autouse=True)
def built() -> None:
    """A checkout's launcher builds on first use, which must not count as a hang in some test."""
    assert "--screenshot" in run_viewer("--help", timeout=None).stdout


@pytest.fixture(autouse=True)
def own_folders(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """No test sees the user's display, speakers, settings or recordings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def display(x_server: str, own_folders: None, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DISPLAY", x_server)


@pytest.fixture
def start(display: None) -> Iterator[Callable[..., Viewer]]:
    started: list[Viewer] = []

    def open_window(*arguments: object) -> Viewer:
        started.append(Viewer(*arguments))
        started[-1].until(lambda frame: True)
        return started[-1]

    yield open_window
    for viewer in started:
        viewer.process.kill()
        viewer.process.wait()
