"""The game as a Gymnasium environment. Importing this registers `Wieven-v0`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arguments import Whole, whole
from .errors import GenerationError, ScenarioError, optional
from .game import Game
from .level import Level
from .observation import BUTTONS, Input, Observation
from .scenario import Source, load

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = optional("gymnasium", "gym")

Arrays = dict[str, NDArray[np.float32]]

BODY = (
    "stamina", "winded", "sprinting", "lit", "map", "flashlight_ready", "flashbang_ready",
    "winding_up", "light_dead", "hurt", "moved",
)  # fmt: skip
"""The first numbers of `body`. Health, sight and facing (east, north) follow."""
RANGE = 50.0
"""The metres that count as 1 in an observation."""
FASTEST_TURN = 2 * math.pi / _core.TICKS_PER_SECOND
"""Radians a tick, at an action of 1."""
_SHAPES = {
    "body": (len(BODY) + 4,),
    "keys": (_core.KEY_KINDS,),
    "whisper": (4,),
    "figures": (_core.MOST_FIGURES, 5 + len(_core.WIEF_STATES)),
    "ways": (48, 6),
    "route": (48, 4),
}
_KEYS_THAT_COUNT_AS_ONE = 8
_MOST_SEEDS_TRIED = 100
_SEEDS = 2**48
_ENDINGS = {"escaped": 1.0, "caught": -1.0}


def _padded(rows: Sequence[Any], shape: tuple[int, ...]) -> NDArray[np.float32]:
    array = np.zeros(shape, np.float32)
    if rows := rows[: shape[0]]:
        array[: len(rows)] = np.clip(rows, -1, 1)
    return array


def encode(seen: Observation, full_health: float) -> Arrays:
    """An observation as arrays of fixed shape from -1 to 1. docs/own-agents.md lays them out."""

    def near(point: tuple[float, float]) -> list[float]:
        return [metres / RANGE for metres in seen.offset(point)]

    body = [float(getattr(seen, name)) for name in BODY]
    whisper = seen.whisper
    rows: dict[str, Sequence[Any]] = {
        "body": [*body, seen.health / full_health, seen.sight / RANGE, *seen.facing],
        "keys": [count / _KEYS_THAT_COUNT_AS_ONE for count in seen.keys],
        "whisper": [whisper.loudness, *seen.relative(whisper.bearing), whisper.rushing],
        "figures": [
            [1, *seen.relative(figure.bearing), figure.distance / RANGE, figure.silent]
            + [figure.pose == pose for pose in _core.WIEF_STATES]
            for figure in sorted(seen.figures, key=lambda figure: figure.distance)
        ],
        "ways": [
            [1, *near(way.at), way.source == seen.spot, way.on_loop, way.blind] for way in seen.ways
        ],
        "route": [[1, *near(spot.at), spot.fork] for spot in seen.route],
    }
    return {name: _padded(rows[name], shape) for name, shape in _SHAPES.items()}


def decode(action: Any) -> Input:
    """forward, left, turn, then sprint, light, map, fire and flashbang, each pressed above 0."""
    forward, left, turn, *buttons = np.clip(np.asarray(action, dtype=float), -1, 1).tolist()
    pressed = {name: value > 0 for name, value in zip(BUTTONS, buttons, strict=True)}
    return Input(forward, left, turn * FASTEST_TURN, **pressed)


class WievenEnv(gymnasium.Env[Arrays, Any]):
    """Each episode is a new level of `scenario`, or else always `level`.

    A step holds an action, or an `Input`, for `ticks_per_step` ticks. Its reward is the progress
    gained, which sums to 1 over a level, with 1 more for escaping and 1 less for being caught.
    `info` holds the `Observation` itself, and `game` is the `Game` being played.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(
        self,
        scenario: Source | None = None,
        level: Level | None = None,
        ticks_per_step: Whole = 3,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ScenarioError(f"render_mode is {render_mode!r}, but must be 'rgb_array' or None")
        self.scenario = load(scenario or (level.scenario if level else "trail"))
        self.level, self.render_mode = level, render_mode
        self.ticks_per_step = whole("ticks_per_step", ticks_per_step, 1, _core.TICKS_PER_SECOND)
        self.metadata = self.metadata | {"render_fps": _core.TICKS_PER_SECOND / self.ticks_per_step}
        self.action_space = gymnasium.spaces.Box(-1, 1, (3 + len(BUTTONS),), np.float32)
        self.observation_space = gymnasium.spaces.Dict(
            {
                name: gymnasium.spaces.Box(-1, 1, shape, np.float32)
                for name, shape in _SHAPES.items()
            }
        )
        self._full_health = self.scenario["player.health"]
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._game

    def _new_game(self, tries: int = _MOST_SEEDS_TRIED) -> Game:
        try:
            return Game(self.scenario, self.np_random.integers(_SEEDS), level=self.level)
        except GenerationError:
            if tries == 1:
                raise
        return self._new_game(tries - 1)

    def _report(self, seen: Observation) -> tuple[Arrays, dict[str, Any]]:
        game = self.game
        return encode(seen, self._full_health), {
            "observation": seen,
            "level_seed": game.seed,
            "outcome": game.outcome,
            "progress": game.progress,
            "tension": game.tension,
        }

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Seeds that give no level are passed over. `options={"level_seed": n}` picks one run."""
        super().reset(seed=seed)
        if options and "level_seed" in options:
            self._game = Game(self.scenario, options["level_seed"], level=self.level)
        else:
            self._game = self._new_game()
        return self._report(self.game.observation)

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        game = self.game
        before, was_over = game.progress, game.over
        seen = game.step(
            action if isinstance(action, Input) else decode(action), self.ticks_per_step
        )
        reward = 0.0 if was_over else game.progress - before + _ENDINGS.get(game.outcome, 0)
        arrays, info = self._report(seen)
        return arrays, reward, game.outcome in _ENDINGS, game.outcome == "lost", info

    def render(self) -> Any:
        """The run so far from above. To see it first-person, `game.replay().play()`."""
        if self.render_mode is None:
            return None
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        canvas = FigureCanvasAgg(self.game.picture())
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())[..., :3].copy()


gymnasium.register("Wieven-v0", entry_point="wieven.gym:WievenEnv")
