"""Sliders, a picture and a failure rate that follow each other."""

from __future__ import annotations

import html
import os
import threading
from typing import TYPE_CHECKING, Any

from .. import _core
from ..arguments import Whole, whole
from ..errors import GenerationError, MissingExtraError, ScenarioError, optional
from ..level import generate
from ..replay import Replay
from ..result import Result
from ..scenario import AGENTS, Source, load
from .dashboard import Dashboard
from .estimator import Answer, Estimator, Question

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Explorer:
    """`scenario` is what the sliders say now, `result` the latest answer, `baseline` the pinned one."""

    def __init__(self, scenario: Source, agent: str, seed: int) -> None:
        widgets = optional("ipywidgets", "lab")
        from .controls import Controls

        self.scenario = load(scenario)
        self.result: Result | None = None
        self.baseline: Result | None = None
        self.last_walk: Replay | None = None
        self._answer: Answer | None = None
        self._drawing = threading.Lock()
        self._may_replace: set[str] = set()
        self._dashboard = Dashboard()
        self._estimator = Estimator(self._show, self._complain)

        self.controls = Controls(self.scenario, self._change)
        narrow = {"width": "190px"}
        kinds = self.scenario.describe("director.kind")["choices"]
        self.agent = widgets.Dropdown(
            options=AGENTS, value=agent, description="Agent", layout=narrow
        )
        self.director = widgets.Dropdown(
            options=kinds,
            value=self.scenario["director.kind"],
            description="Director",
            layout=narrow,
        )
        self.seed = widgets.BoundedIntText(
            seed, min=0, max=2**53, description="Seed", layout={"width": "240px"}
        )
        self.file = widgets.Text("tuned.toml", layout={"width": "150px"})
        self.pin, self.save, self.play = (
            widgets.Button(description=text)
            for text in ("Pin as baseline", "Save as TOML", "Play this level")
        )
        self.headline, self.message = widgets.HTML("Playing…"), widgets.HTML()
        self.image = widgets.Image(
            format="png", layout={"max_width": "100%", "object_fit": "contain"}
        )

        for control in (self.agent, self.seed):
            control.observe(lambda _: self._ask(), "value")
        self.director.observe(lambda change: self._change("director.kind", change.new), "value")
        self.pin.on_click(lambda _: self._pin())
        self.save.on_click(lambda _: self._save())
        self.play.on_click(lambda _: threading.Thread(target=self._play, daemon=True).start())
        answer = widgets.VBox([self.headline, self.image], layout={"flex": "1 1 500px"})
        wrapping = {"flex_flow": "row wrap"}
        self.widget = widgets.VBox([
            widgets.HBox([self.agent, self.director, self.seed], layout=wrapping),
            widgets.HBox([self.controls.panel, answer], layout=wrapping),
            widgets.HBox([self.pin, self.play, self.save, self.file], layout=wrapping),
            self.message,
        ])  # fmt: skip
        self._ask()

    def wait(self) -> Result:
        """Wait for the sharpest answer to what the sliders say now."""
        self._estimator.wait()
        if self.result is None:
            raise RuntimeError(html.unescape(self.message.value))
        return self.result

    def plot(self, ax: Axes | None = None) -> Any:
        return self.wait().plot(ax)

    def _say(self, text: str) -> None:
        self.message.value = (
            f'<span class="tex2jax_ignore mathjax_ignore">{html.escape(text)}</span>'
            if text
            else ""
        )

    def _complain(self, error: Exception) -> None:
        self._say(str(error))

    def _ask(self) -> None:
        self._estimator.ask(Question(self.scenario, self.agent.value, self.seed.value))

    def _change(self, address: str, value: Any) -> None:
        try:
            self.scenario = self.scenario.replace(
                {address: round(value, 9) if isinstance(value, float) else value}
            )
        except ScenarioError as error:
            return self._say(f"Not applied. {error}")
        self._say("")
        return self._ask()

    def _show(self, answer: Answer) -> None:
        with self._drawing:
            self._answer, self.result = answer, answer.result
            runs = answer.result.runs
            text = (
                f"<b style='font-size:1.3em'>Failure rate {answer.result.failure_rate.text()}</b>"
            )
            text += f" from {len(runs):,} runs{'' if answer.final else ', sharpening…'}"
            if missing := int((runs.outcome == "no_level").sum()):
                text += f"; {missing:,} seeds gave no level"
            if self.baseline is not None:
                text += f"<br>Baseline ({self.baseline.agent}): {self.baseline.failure_rate.text()}"
            self.headline.value = text
            self.image.value = self._dashboard.draw(answer, self.baseline)

    def _pin(self) -> None:
        if self._answer is not None:
            self.baseline = self._answer.result
            self._show(self._answer)

    def _save(self) -> None:
        path = os.path.abspath(os.path.expanduser(self.file.value.strip()))
        if os.path.exists(path) and path not in self._may_replace:
            self._may_replace.add(path)
            return self._say(f"{path} exists. Press Save again to replace it.")
        try:
            self.scenario.save(path)
        except OSError as error:
            return self._say(f"Not saved: {error}")
        self._may_replace.add(path)
        return self._say(f"Saved {path}")

    def _play(self) -> None:
        self._say("Opening the viewer; the first time, it has to be built.")
        try:
            replay = generate(self.scenario, self.seed.value).play()
        except (GenerationError, MissingExtraError, RuntimeError, OSError) as error:
            return self._complain(error)
        self.last_walk = replay
        return self._say(
            ""
            if replay is None
            else f"Your run: {replay.outcome}. It is this explorer's last_walk."
        )

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)


def explore(scenario: Source = "trail", agent: str = "novice", seed: Whole = 0) -> Explorer:
    """Sliders for every parameter, in a notebook. Keep what it returns to get at `.scenario`."""
    return Explorer(scenario, _core.agent_name(agent), whole("seed", seed, 0, 2**53))
