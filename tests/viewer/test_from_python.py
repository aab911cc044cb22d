import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wieven as wv


def test_level_play_returns_the_run_and_its_recording_stays(display, monkeypatch, tmp_path):
    # The real viewer, in a small window, with its process id left behind.
    wrapper = tmp_path / "viewer"
    wrapper.write_text(
        f'#!/bin/sh\necho $$ >pid\nexec "{os.environ["WIEVEN_VIEWER"]}" --size 320x180 "$@"\n'
    )
    wrapper.chmod(0o755)
    monkeypatch.setenv("WIEVEN_VIEWER", str(wrapper))
    level = wv.generate("crypt", 3)
    brief = level.scenario.replace({"player.time_limit": 1})
    recordings = tmp_path / "data/wieven/runs"

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(level.play, brief)
        for _ in range(300):
            if playing.done() or any(path.stat().st_size for path in recordings.glob("*.json")):
                break
            subprocess.run(["xdotool", "mousemove", "640", "360", "key", "w"], check=True)
            time.sleep(0.2)
        if not playing.done():
            os.kill(int(Path("pid").read_text()), signal.SIGTERM)
        mine = playing.result()

    assert (mine.player, mine.outcome, mine.level.route) == ("human", "lost", level.route)
    assert list(mine.runs) == list(wv.simulate(level=level, runs=1).runs)
    assert [wv.load_replay(path).hash for path in recordings.glob("*.json")] == [mine.verify()]
