"""Wieven generates horror levels, plays them thousands of times, and measures their pacing."""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each name is imported when it is first used, so that `import wieven` needs neither pandas nor
# matplotlib.
_HOMES = {
    "batches": ["simulate"],
    "errors": ["GenerationError", "MissingExtraError", "ScenarioError"],
    "intervals": ["Estimate"],
    "level": ["Level", "generate", "level_schema", "load_level"],
    "replay": ["Replay", "load_replay"],
    "result": ["Result", "load_result"],
    "sampling": ["route_summary", "routes"],
    "scenario": ["AGENTS", "PRESETS", "Scenario", "load", "parameters"],
    "world": ["World", "world_of"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

if TYPE_CHECKING:
    from .batches import simulate as simulate
    from .errors import GenerationError as GenerationError
    from .errors import MissingExtraError as MissingExtraError
    from .errors import ScenarioError as ScenarioError
    from .intervals import Estimate as Estimate
    from .level import Level as Level
    from .level import generate as generate
    from .level import level_schema as level_schema
    from .level import load_level as load_level
    from .replay import Replay as Replay
    from .replay import load_replay as load_replay
    from .result import Result as Result
    from .result import load_result as load_result
    from .sampling import route_summary as route_summary
    from .sampling import routes as routes
    from .scenario import AGENTS as AGENTS
    from .scenario import PRESETS as PRESETS
    from .scenario import Scenario as Scenario
    from .scenario import load as load
    from .scenario import parameters as parameters
    from .world import World as World
    from .world import world_of as world_of
else:
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> Any:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'wieven' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f".{_HOME_OF[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
