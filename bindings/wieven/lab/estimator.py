"""Plays ever more runs in the background, and drops them when a newer question comes."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass

from .. import jobs
from ..batches import joined, play_part
from ..errors import GenerationError
from ..level import generate
from ..result import Recipe, Result
from ..scenario import Scenario

TOTALS = (60, 300, 1200, 4000)
"""The runs behind each answer in turn. The first is small enough to come at once."""
_HELD_RUNS = 600


@dataclass(frozen=True)
class Question:
    scenario: Scenario
    agent: str
    seed: int


@dataclass(frozen=True)
class Answer:
    question: Question
    result: Result
    """On a new level for each run."""
    held: Result | GenerationError
    """On the level of the seed."""

    @property
    def final(self) -> bool:
        return len(self.result.runs) == TOTALS[-1]


class _SupersededError(Exception):
    pass


class Estimator:
    """`show` gets each answer, and `fail` any error, on the estimator's own thread."""

    def __init__(self, show: Callable[[Answer], None], fail: Callable[[Exception], None]) -> None:
        self._show, self._fail = show, fail
        self._lock = threading.Lock()
        self._newest: Question | None = None
        self._thread: threading.Thread | None = None

    def ask(self, question: Question | None) -> None:
        """None only stops the work in hand."""
        with self._lock:
            self._newest = question
            if self._thread is None and question is not None:
                self._thread = threading.Thread(target=self._work, name="wieven-explore")
                self._thread.start()

    def wait(self) -> None:
        while thread := self._thread:
            thread.join()

    def _work(self) -> None:
        answered = None
        while True:
            with self._lock:
                if self._newest is None or self._newest is answered:
                    self._thread = None
                    return
                answered = self._newest
            try:
                self._answer(answered)
            except _SupersededError:
                pass
            except Exception as error:
                self._fail(error)

    def _answer(self, question: Question) -> None:
        def still_wanted(_: int = 0) -> None:
            if self._newest is not question or not threading.main_thread().is_alive():
                raise _SupersededError

        everywhere = Recipe(question.scenario, question.agent, question.seed, None)
        here: Recipe | GenerationError
        try:
            here = Recipe(
                question.scenario,
                question.agent,
                question.seed,
                generate(question.scenario, question.seed),
            )
        except GenerationError as error:
            here = error
        parts: list[jobs.Part] = []
        held: list[jobs.Part] = []
        for first, total in zip((0, *TOTALS), TOTALS, strict=False):
            parts.append(play_part(everywhere, 0, (first, total - first), still_wanted))
            if isinstance(here, Recipe) and first < _HELD_RUNS:
                held.append(
                    play_part(here, 0, (first, min(total, _HELD_RUNS) - first), still_wanted)
                )
            still_wanted()
            self._show(
                Answer(
                    question,
                    joined(everywhere, parts),
                    joined(here, held) if isinstance(here, Recipe) else here,
                )
            )
