"""Fuzzes each loader with libFuzzer, starting from small files that it accepts."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wieven as wv

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/fuzz"
LOADERS = ("scenario", "level", "replay", "graph")


def write_seeds():
    folders = {name: BUILD / "corpus" / name for name in LOADERS}
    for folder in folders.values():
        folder.mkdir(parents=True, exist_ok=True)
    for name in (*wv.PRESETS, *ROOT.glob("examples/*.toml")):
        wv.load(name).save(folders["scenario"] / f"{wv.load(name).name}.toml")
    brief = {"player.time_limit": 2, "director.grace": 0, "director.interval": 0.3}
    forest = wv.load().replace(
        {"world.area_count": 2, "forest.depth": 8, "forest.tree_density": 0.004}
    )
    forest.save(folders["scenario"] / "complete.toml", complete=True)
    rooms = wv.load(ROOT / "examples/parkour.toml").replace(
        {"flow.main_path": 6, "flow.branches": 2, "flow.branch_depth": 1, "locks": [{"id": "iron"}]}
    )
    for scenario in (forest, rooms):
        level = wv.generate(scenario, 1)
        level.save(folders["level"] / f"{scenario.name}.json")
        wv.simulate(scenario.replace(brief), 1).replay(0).save(
            folders["replay"] / f"{scenario.name}.json"
        )
        for ending in ("dot", "graphml"):
            level.graph.save(folders["graph"] / f"{scenario.name}.{ending}")
    (folders["graph"] / "plain.dot").write_text(
        'graph { node [label=k]; a [label=s]; z [label="t,I"]; a -- {b c} -- z [label=k] }'
    )


def fuzz(loader, seconds):
    program = [BUILD / "tests/fuzz/fuzzers"]
    if loader == "graph":
        program = [
            sys.executable,
            Path(__file__).with_name("graphs.py"),
            BUILD / "tests/fuzz/libengine.so",
        ]
    flags = [
        f"-max_total_time={seconds}",
        "-timeout=30",
        "-rss_limit_mb=4096",
        f"-artifact_prefix={BUILD}/{loader}-",
    ]
    log = BUILD / f"{loader}.log"
    with log.open("w") as out:
        command = [*program, *flags, BUILD / "corpus" / loader]
        status = subprocess.call(
            command, stdout=out, stderr=out, env=os.environ | {"WIEVEN_FUZZ_LOADER": loader}
        )
    print(
        f"{loader}: {f'FAILED, see {log}' if status else log.read_text().splitlines()[-1]}",
        flush=True,
    )
    return status


def main():
    parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=600)
    parser.add_argument("--only", choices=LOADERS, action="append")
    options = parser.parse_args()
    write_seeds()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(
            any(
                list(
                    pool.map(lambda loader: fuzz(loader, options.seconds), options.only or LOADERS)
                )
            )
        )


if __name__ == "__main__":
    main()
