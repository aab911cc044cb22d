"""Wieven generates horror levels, plays them thousands of times, and measures their pacing."""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each name is imported when it is first used, so that `import wieven` needs neither pandas nor
# matplotlib.
_HOMES = {
    "arousal": ["TensionFit", "fit_tension", "tension"],
    "batches": ["simulate"],
    "comparison": ["Comparison", "compare"],
    "errors": ["GenerationError", "MissingExtraError", "ScenarioError"],
    "exact": ["ExactRoutes", "exact_routes"],
    "expressive": ["ExpressiveRange", "Response", "contact_sheet", "expressive_range", "response"],
    "game": ["Game", "Input", "Observation"],
    "graphs": ["Graph", "from_networkx", "graph_of", "load_graph"],
    "intervals": ["Estimate"],
    "lab.explorer": ["Explorer", "explore"],
    "level": ["Level", "generate", "level_schema", "load_level"],
    "replay": ["Replay", "load_replay"],
    "reports": ["report"],
    "result": ["Result", "load_result"],
    "sampling": ["route_summary", "routes"],
    "scenario": ["AGENTS", "PRESETS", "Scenario", "load", "parameters"],
    "seeds": ["SeedSearch", "find_seeds"],
    "solution": ["Solution"],
    "sweeps": ["Sensitivity", "Sweep", "sensitivity", "sweep"],
    "tuning": ["Tuning", "tune"],
    "world": ["World", "world_of"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

if TYPE_CHECKING:
    from .arousal import TensionFit as TensionFit
    from .arousal import fit_tension as fit_tension
    from .arousal import tension as tension
    from .batches import simulate as simulate
    from .comparison import Comparison as Comparison
    from .comparison import compare as compare
    from .errors import GenerationError as GenerationError
    from .errors import MissingExtraError as MissingExtraError
    from .errors import ScenarioError as ScenarioError
    from .exact import ExactRoutes as ExactRoutes
    from .exact import exact_routes as exact_routes
    from .expressive import ExpressiveRange as ExpressiveRange
    from .expressive import Response as Response
    from .expressive import contact_sheet as contact_sheet
    from .expressive import expressive_range as expressive_range
    from .expressive import response as response
    from .game import Game as Game
    from .game import Input as Input
    from .game import Observation as Observation
    from .graphs import Graph as Graph
    from .graphs import from_networkx as from_networkx
    from .graphs import graph_of as graph_of
    from .graphs import load_graph as load_graph
    from .intervals import Estimate as Estimate
    from .lab.explorer import Explorer as Explorer
    from .lab.explorer import explore as explore
    from .level import Level as Level
    from .level import generate as generate
    from .level import level_schema as level_schema
    from .level import load_level as load_level
    from .replay import Replay as Replay
    from .replay import load_replay as load_replay
    from .reports import report as report
    from .result import Result as Result
    from .result import load_result as load_result
    from .sampling import route_summary as route_summary
    from .sampling import routes as routes
    from .scenario import AGENTS as AGENTS
    from .scenario import PRESETS as PRESETS
    from .scenario import Scenario as Scenario
    from .scenario import load as load
    from .scenario import parameters as parameters
    from .seeds import SeedSearch as SeedSearch
    from .seeds import find_seeds as find_seeds
    from .solution import Solution as Solution
    from .sweeps import Sensitivity as Sensitivity
    from .sweeps import Sweep as Sweep
    from .sweeps import sensitivity as sensitivity
    from .sweeps import sweep as sweep
    from .tuning import Tuning as Tuning
    from .tuning import tune as tune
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
