"""Finds and starts the viewer."""

from __future__ import annotations

import os
import shutil
import subprocess
from typing import IO

from .errors import MissingExtraError


def find_viewer() -> str:
    """The program that WIEVEN_VIEWER names, or else `wieven-viewer` on the PATH."""
    named = os.environ.get("WIEVEN_VIEWER")
    if found := shutil.which(named or "wieven-viewer"):
        return found
    problem = (
        f"WIEVEN_VIEWER is {named}, which is no program" if named else "no viewer is installed"
    )
    raise MissingExtraError(
        f"{problem}. In a checkout of Wieven, ./run play builds and starts one; "
        "to use that from here, set WIEVEN_VIEWER to the checkout's viewer/launch"
    )


def launch(arguments: list[str], out: IO[str] | None = None, errors: IO[str] | None = None) -> int:
    """Run the viewer until its window is closed, and return its exit status."""
    with subprocess.Popen([find_viewer(), *arguments], stdout=out, stderr=errors) as viewer:
        try:
            return viewer.wait()
        except KeyboardInterrupt:
            # Asked rather than killed, it still records the run.
            viewer.terminate()
            viewer.wait()
            raise
