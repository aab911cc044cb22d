"""Hands levels and replays to the viewer."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

from .level import Level
from .replay import Replay, load_replay
from .scenario import Scenario
from .viewer import launch


def _show(*arguments: str | Path) -> list[str]:
    """The files that the viewer recorded runs to. They are in its own folder, and stay there."""
    with (
        tempfile.TemporaryFile("w+") as out,
        tempfile.TemporaryFile("w+", errors="replace") as errors,
    ):
        status = launch([*map(str, arguments), "--json"], out, errors)
        out.seek(0)
        errors.seek(0)
        if status:
            raise RuntimeError(f"the viewer stopped: {errors.read().strip()[-2000:]}")
        return [
            path
            for line in out
            if line.startswith("{") and (path := json.loads(line).get("recording"))
        ]


def walk(level: Level, scenario: Scenario) -> Replay | None:
    with tempfile.TemporaryDirectory() as folder:
        # The viewer shows the file's name.
        rules = Path(folder, f"{scenario.name}.toml")
        level.save(Path(folder, "level.json"))
        scenario.save(rules)
        recordings = _show(Path(folder, "level.json"), "--scenario", rules)
    for path in recordings:
        print(f"Recorded {path}")
    return load_replay(recordings[-1]) if recordings else None


def watch(replay: Replay) -> None:
    with tempfile.TemporaryDirectory() as folder:
        replay.save(Path(folder, "replay.json"))
        _show(Path(folder, "replay.json"))
