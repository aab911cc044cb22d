"""Starts the real viewer, works it with xdotool, and reads back what its frames show."""

from __future__ import annotations

import json
import queue
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from wieven.viewer import find_viewer

ROOT = Path(__file__).parents[2]
LANE = Path(__file__).with_name("lane.toml")
HANG = 90  # Seconds. It only ends a test that would never end; nothing here is timed.
# One Wief rises at once, hears the player, and hunts without stalking.
HAUNTED = [
    f"--set={change}"
    for change in (
        "wieven.max_active=1",
        "wieven.stalk_time=0",
        "wieven.sight=80",
        "wieven.step_sense=80",
        "wieven.decoy_chance=0",
        "director.kind=timer",
        "director.grace=0",
        "director.interval=0.1",
        "director.furthest=20",
    )
]


def run_viewer(
    *arguments: object, timeout: float | None = HANG
) -> subprocess.CompletedProcess[str]:
    command = [find_viewer(), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout)


def parse(line: str) -> Any:
    return json.loads(line, object_hook=lambda fields: SimpleNamespace(**fields))


def unattended(*arguments: object, size: str = "160x90") -> list[Any]:
    """The lines that a successful run prints; the last is its summary."""
    done = run_viewer(*arguments, "--json", "--size", size)
    assert (done.returncode, done.stderr) == (0, "")
    return [parse(line) for line in done.stdout.splitlines()]


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


class Viewer:
    def __init__(self, *arguments: object) -> None:
        size = [] if "--size" in arguments else ["--size", "256x144"]
        xdotool("mousemove", 640, 360)
        self.process = subprocess.Popen(
            [find_viewer(), *map(str, arguments), "--trace", "--json", *size],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.summaries: list[Any] = []
        self.frame: Any = None
        self._frames: queue.Queue[Any] = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in map(parse, lines):
                if hasattr(line, "screen"):
                    self._frames.put(line)
                else:
                    self.summaries.append(line)
        self._frames.put(None)

    def until(self, wanted: Callable[[Any], object]) -> Any:
        """The next frame that is as wanted."""
        deadline = time.monotonic() + HANG
        while time.monotonic() < deadline:
            frame = self._frames.get(timeout=HANG)
            assert frame, f"the viewer ended after {self.frame}"
            self.frame = frame
            if wanted(frame):
                return frame
        raise AssertionError(f"still waiting, at {self.frame}")

    def settle(self, frames: int = 3) -> Any:
        """A frame drawn after everything that was sent so far has been taken in."""
        for _ in range(self._frames.qsize() + frames):
            self.until(lambda frame: True)
        return self.frame

    def press(self, key: str, wanted: Callable[[Any], object]) -> Any:
        xdotool("key", key)
        return self.until(wanted)

    def hold(self, key: str, wanted: Callable[[Any], object]) -> Any:
        xdotool("keydown", key)
        try:
            return self.until(wanted)
        finally:
            xdotool("keyup", key)

    def begin(self) -> Any:
        assert (self.frame.screen, self.frame.tick) == ("title", 0)
        return self.press("Return", lambda frame: frame.tick > 0)

    @property
    def window(self) -> str:
        return xdotool("search", "--pid", self.process.pid, "--all", "--name", "^Wieven$")

    def click(self, x: int, y: int) -> Any:
        xdotool("mousemove", "--window", self.window, x, y)
        self.settle()
        xdotool("click", 1)
        return self.settle(5)

    def close(self) -> Any:
        """SDL makes the same event of this signal as of the window's close button."""
        self.process.terminate()
        assert self.process.wait(HANG) == 0
        self._reader.join(HANG)
        return self.summaries[-1]
