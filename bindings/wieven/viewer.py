"""Finds and starts the viewer."""

from __future__ import annotations

import os
import shutil
import subprocess

from .errors import MissingExtraError


def find_viewer() -> str:
    found = os.environ.get("WIEVEN_VIEWER") or shutil.which("wieven-viewer")
    if not found:
        raise MissingExtraError(
            "the viewer is not installed. In a checkout of Wieven, ./run play builds and starts it; "
            "to use that one from here, set WIEVEN_VIEWER to the checkout's viewer/launch"
        )
    return found


def launch(arguments: list[str]) -> int:
    """Run the viewer until its window is closed, and return its exit status."""
    return subprocess.call([find_viewer(), *arguments])
