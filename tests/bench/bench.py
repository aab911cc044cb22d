"""Times Wieven beside its peers, as ratios within one run, and prints a Markdown table."""

import argparse
import json
import secrets
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

import wieven as wv

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/release/tests/bench"


def run(*command):
    return json.loads(subprocess.check_output([str(word) for word in command], cwd=ROOT))


def build_box2d():
    """Debian's libbox2d-dev belongs to the system's compiler, not the environment's."""
    program = PROGRAMS / "box2d_forest"
    source = Path(__file__).with_name("box2d_forest.cpp")
    command = ["/usr/bin/c++", "-std=c++20", "-O3", source, "-lbox2d", "-o", program]
    if (
        Path(command[0]).exists()
        and not subprocess.run(command, capture_output=True, env={"PATH": "/usr/bin"}).returncode
    ):
        return program
    print("Box2D 2.4 is not installed (Debian: libbox2d-dev), so its ratios are left out.\n")
    return None


def timed(work, clock=time.process_time):
    start = clock()
    result = work()
    return clock() - start, result


def play(scenario, runs, seed, threads=1, clock=time.process_time, **options):
    """Seconds and ticks."""
    took, result = timed(
        lambda: wv.simulate(scenario, runs, seed=seed, threads=threads, progress=False, **options),
        clock,
    )
    return took, int(result.runs.ticks.sum())


def peak_memory(changes, preset, runs):
    """MiB that a fresh process's peak grows by."""
    code = f"""
import ctypes, wieven as wv
peak = lambda: int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1024
scenario = wv.load({preset!r}).replace({changes!r})
wv.simulate({preset!r}, 50, threads=1)
ctypes.CDLL(None).malloc_trim(0)  # Or memory freed by now would hide part of the growth.
open('/proc/self/clear_refs', 'w').write('5')
before = peak()
wv.simulate(scenario, {runs}, threads=1)
print(peak() - before)"""
    return run(sys.executable, "-c", code)


class Table:
    def __init__(self, rounds):
        self.rounds = rounds
        self.missed = 0
        print("| work | Wieven | beside | ratio | target | |\n|---|---|---|---|---|---|")

    def row(self, work, ours, theirs, target, units, more=True, note=""):
        """Both are measured in turn, several times; the round with the median ratio is shown."""
        if theirs is None:
            print(f"| {work} | {units[0].format(ours())}{note} | | | | |", flush=True)
            return
        pairs = sorted(
            ((ours(), theirs()) for _ in range(self.rounds)), key=lambda pair: pair[0] / pair[1]
        )
        a, b = pairs[len(pairs) // 2]
        met = a / b >= target if more else a / b <= target
        self.missed += not met
        print(
            f"| {work} | {units[0].format(a)}{note} | {units[1].format(b)} | {a / b:,.2f} "
            f"| {'≥' if more else '≤'} {target:g} | {'met' if met else 'missed'} |",
            flush=True,
        )


def against_box2d(table, seed):
    program = build_box2d()
    peer = program and (lambda: run(program)["ticks_per_second"])
    ticks = ("{:,.0f} ticks/s", "Box2D 2.4.1: {:,.0f}")

    def crowded():
        scene = run(PROGRAMS / "game_bench", "crowded", seed)
        assert scene["fewest_trees"] >= 2000 and scene["surrounded"] >= 0.9, scene
        assert scene["escaped"] == 1 and scene["shots_per_second"] > 0.5 and scene["speed"] > 1, (
            scene
        )
        return scene["ticks_per_second"]

    table.row("whole `crowded` tick, C++", crowded, peer, 25, ticks)
    for preset in ("trail", "crypt"):
        play(preset, 2000, seed)  # The first runs of a process also search for cluster shapes.

        def rate(preset=preset):
            took, ticks = play(preset, 2000, seed + 1)
            return ticks / took

        took, _ = play(preset, 2000, seed + 2)
        table.row(
            f"`{preset}` through `wv.simulate`",
            rate,
            peer,
            40,
            ticks,
            note=f", {2000 / took:,.0f} runs/s",
        )
    for world in (ROOT.parent / "shared/data/hellhound.toml", ROOT / "examples/glade.toml"):
        if world.exists():
            loose = wv.load(world).replace({"route.strict_turns": False, "route.max_same_turns": 2})

            def routes(loose=loose):
                return (
                    500_000 / timed(lambda: wv.routes(loose, 500_000, seed, 1, progress=False))[0]
                )

            table.row(
                f"`wv.routes` on {world.name}", routes, peer, 2, ("{:,.0f} routes/s", ticks[1])
            )


def interfaces(table, seed):
    def speedup():
        one, two = (play("trail", 2000, seed, threads, time.perf_counter)[0] for threads in (1, 2))
        return one / two

    table.row(
        "two threads against one",
        speedup,
        lambda: 1,
        1.85,
        ("{:.2f}×", f"a plain loop: {run(PROGRAMS / 'game_bench', 'loop')['speedup']:.2f}×"),
    )
    for preset in ("trail", "crypt"):
        table.row(
            f"200 `{preset}` runs through Python",
            lambda preset=preset: 1000 * min(play(preset, 200, seed)[0] for _ in range(7)),
            lambda preset=preset: 1000 * run(PROGRAMS / "game_bench", "batch", preset, 200, seed)["seconds"],
            1.15, ("{:.1f} ms", "C++: {:.1f} ms"), more=False,
        )  # fmt: skip

    def start_up(*words):
        def once():
            return timed(
                lambda: subprocess.check_output([sys.executable, *words]), time.perf_counter
            )[0]

        return lambda: 1000 * statistics.median(once() for _ in range(5))

    for name, words in (
        ("import wieven", ("-c", "import wieven")),
        ("wieven --help", ("-m", "wieven", "--help")),
    ):
        table.row(
            f"`{name}`",
            start_up(*words),
            start_up("-c", "import numpy"),
            2,
            ("{:.0f} ms", "`import numpy`: {:.0f} ms"),
            more=False,
        )


def waits(table, seed):
    """What a person waits for, by the clock and on every core."""
    for preset in ("trail", "crypt"):
        sliders = wv.explore(preset, seed=seed)
        drawn = threading.Event()
        sliders.image.observe(lambda _, drawn=drawn: drawn.set(), "value")

        def drag(sliders=sliders, drawn=drawn):
            sliders.wait()
            drawn.clear()
            sliders.controls.by_address["wieven.speed"].value += 0.1
            return 1000 * timed(drawn.wait, time.perf_counter)[0]

        table.row(
            f"a slider's first rate and picture, `{preset}`",
            drag,
            lambda: 500,
            1,
            ("{:.0f} ms", "{:.0f} ms"),
            more=False,
        )
        sliders.wait()
    for words in ("generate crypt", "simulate trail --runs 10000"):
        command = [sys.executable, "-m", "wieven", *words.split(), "--seed", str(seed)]
        took, _ = timed(lambda command=command: subprocess.check_output(command), time.perf_counter)
        table.row(f"`wieven {words}`, start to end", lambda took=took: took, None, 0, ("{:.2f} s",))


def growth(table, seed):
    # Nobody is caught or runs out of time, so that ten times the level is ten times the play.
    endless = {"wieven.damage": 0, "player.time_limit": 36_000}

    def tiles(count):
        return {
            "bounds": [],
            "flow.main_path": count * 2 // 3,
            "flow.branches": count // 6,
            "flow.branch_depth": 2,
            "tiles.yellow.limit": count,
        }

    parkour = str(ROOT / "examples/parkour.toml")
    cases = {
        "100 areas against 10": ("trail", [({"world.area_count": n}, 200) for n in (100, 10)]),
        "1,000 areas against 100": ("trail", [({"world.area_count": n}, 20) for n in (1000, 100)]),
        "300 tiles against 30": (parkour, [(tiles(n), 400) for n in (300, 30)]),
        "3,000 tiles against 300": (parkour, [(tiles(n), 40) for n in (3000, 300)]),
        "5,000 runs against 500": ("trail", [({}, n) for n in (5000, 500)]),
    }
    for name, (preset, sizes) in cases.items():
        took = {}

        def measure(index, preset=preset, sizes=sizes, took=took):
            changes, runs = sizes[index]
            took[index] = play(wv.load(preset).replace(endless | changes), runs, seed)
            return took[index][0]

        table.row(
            f"{name}: time",
            lambda m=measure: m(0),
            lambda m=measure: m(1),
            12,
            ("{:.2f} s", "{:.3f} s"),
            more=False,
        )
        large, small = (1e9 * took[i][0] / took[i][1] for i in (0, 1))
        table.row(
            f"{name}: cost of a tick",
            lambda v=large: v,
            lambda v=small: v,
            1.5,
            ("{:.0f} ns", "{:.0f} ns"),
            more=False,
        )
        if Path("/proc/self/clear_refs").exists() and name.startswith(("1,000", "3,000", "5,000")):
            large, small = (
                max(peak_memory(endless | changes, preset, runs), 1) for changes, runs in sizes
            )
            table.row(
                f"{name}: peak memory, counted from 1 MiB",
                lambda v=large: v,
                lambda v=small: v,
                10,
                ("{:.1f} MiB", "{:.1f} MiB"),
                more=False,
            )


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="default: a new one"
    )
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print(f"Seed {options.seed}. Rates are per CPU-second on one thread, unless said.\n")
    table = Table(options.rounds)
    against_box2d(table, options.seed)
    rates = run(PROGRAMS / "tiles_bench")
    small = rates["tiles_30_layout"]
    table.row(
        "30-tile layouts, C++",
        lambda: small["tiles_per_second"],
        None,
        0,
        ("{:,.0f} tiles/s",),
        note=f", {small['levels_per_second']:,} layouts/s",
    )
    large = rates["tiles_3000_layout"]
    table.row(
        "cost of a tile at 3,000",
        lambda: 1e9 / large["tiles_per_second"],
        lambda: 1e9 / small["tiles_per_second"],
        2,
        ("{:.0f} ns", "at 30: {:.0f} ns"),
        more=False,
    )
    interfaces(table, options.seed)
    waits(table, options.seed)
    growth(table, options.seed)
    print(
        f"\nTargets missed: {table.missed}. Box2D's chasers collide with trees, which Wieven don't."
    )


if __name__ == "__main__":
    main()
