"""Hands levels and replays to the viewer."""

from __future__ import annotations

import tempfile
from pathlib import Path

from .level import Level
from .replay import Replay, load_replay
from .scenario import Scenario
from .viewer import launch


def _show(arguments: list[str | Path]) -> None:
    if status := launch([str(argument) for argument in arguments]):
        raise RuntimeError(f"the viewer stopped with status {status}; it says why above")


def walk(level: Level, scenario: Scenario) -> Replay | None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        level.save(folder / "level.json")
        scenario.save(folder / "rules.toml")
        recording = folder / "run.json"
        _show([folder / "level.json", "--scenario", folder / "rules.toml", "--record", recording])
        return load_replay(recording) if recording.exists() else None


def watch(replay: Replay) -> None:
    with tempfile.TemporaryDirectory() as name:
        replay.save(Path(name) / "replay.json")
        _show([Path(name) / "replay.json"])
