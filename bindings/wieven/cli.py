"""The `wieven` command. It imports only what the chosen command needs."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from . import __version__
from .errors import GenerationError, MissingExtraError, ScenarioError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wieven",
        description="Generate horror levels, play them thousands of times, and measure their pacing.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, summary: str, seed: bool = True, runs: int = 0
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("scenario", nargs="?", help="a preset or a TOML file (default: trail)")
        sub.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change a parameter; may be repeated",
        )
        sub.add_argument("--json", action="store_true", help="print JSON")
        if seed:
            sub.add_argument("--seed", type=int, default=0, help="(default: 0)")
        if runs:
            sub.add_argument("--runs", type=int, default=runs, help=f"(default: {runs})")
            sub.add_argument(
                "--agent",
                default="novice",
                help="novice (default), cautious, rusher, fighter or expert",
            )
            sub.add_argument("--threads", type=int, help="(default: every core)")
        return sub

    def outputs(sub: argparse.ArgumentParser, out: str, plot: bool = True) -> None:
        sub.add_argument("--out", metavar="FILE", help=out)
        if plot:
            sub.add_argument("--plot", metavar="FILE", help="draw it to a .png, .svg or .pdf")

    outputs(command("generate", "Generate one level."), "save it as JSON")

    sub = command("simulate", "Have an agent play many levels.", runs=1000)
    sub.set_defaults(runs=None)  # So that --precision has no cap unless one is given.
    sub.add_argument(
        "--level",
        metavar="FILE",
        help="play this saved level every time, by its own rules if no scenario is given",
    )
    sub.add_argument("--precision", type=float, help="play until the failure rate is this exact")
    sub.add_argument(
        "--checkpoint", metavar="FOLDER", help="stream the runs there; the same command resumes"
    )
    outputs(sub, "save the runs as .parquet or .csv")

    sub = command("routes", "Statistics of many generations.")
    sub.add_argument("-n", type=int, default=10_000, help="how many (default: 10000)")
    sub.add_argument("--threads", type=int, help="(default: every core)")
    sub.add_argument(
        "--exact", action="store_true", help="work out the distribution on the world instead"
    )
    outputs(sub, "save the table as .parquet or .csv", plot=False)

    sub = command("sweep", "Simulate every combination of some values.", runs=1000)
    sub.add_argument(
        "--vary", action="append", required=True, metavar="NAME=A,B,C", help="may be repeated"
    )
    outputs(sub, "save the table as .parquet or .csv")

    sub = command("tune", "Search for the values that meet a target.")
    sub.add_argument(
        "--vary", action="append", required=True, metavar="NAME=LOW,HIGH", help="may be repeated"
    )
    sub.add_argument("--agent", default="novice")
    sub.add_argument("--threads", type=int, help="(default: every core)")
    sub.add_argument("--failure-rate", type=float, help="the target, 0 to 1")
    sub.add_argument("--duration", type=float, help="the target for an escape, in seconds")
    outputs(sub, "save the tuned scenario as TOML")

    sub = command("report", "Write one HTML page about a scenario.", runs=2000)
    sub.add_argument("--against", metavar="SCENARIO", help="a baseline to compare it with")
    sub.add_argument("--out", metavar="FILE", default="report.html", help="(default: report.html)")

    command("check", "Find what is wrong with a scenario, without playing it.")
    command("parameters", "List a scenario's parameters.", seed=False)
    commands.add_parser("play", help="Walk a level first-person; see wieven play --help.")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if words[:1] == ["play"]:
            from .viewer import launch

            return launch(words[1:])
        options = _parser().parse_args(words)
        from . import commands

        return commands.run(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ScenarioError, GenerationError, MissingExtraError, OSError, MemoryError) as error:
        print(f"wieven: {str(error) or 'out of memory'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("wieven: interrupted", file=sys.stderr)
        return 130
