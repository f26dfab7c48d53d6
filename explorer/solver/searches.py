"""The searches on offer. Each declares what it is, so no other code needs to know one by its name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE
from explorer.solver import estimates, waves
from explorer.solver.estimates import Estimator
from explorer.solver.events import Events
from explorer.solver.textbook.astar import astar
from explorer.solver.textbook.bfs import bfs
from explorer.solver.textbook.bidirectional import bidirectional
from explorer.solver.textbook.dfs import dfs
from explorer.solver.textbook.dijkstra import dijkstra
from explorer.solver.textbook.first_contact import first_contact
from explorer.solver.textbook.greedy import greedy
from explorer.solver.textbook.mark_when_taken import mark_when_taken
from explorer.solver.textbook.smaller_first import smaller_first

MAX_TEXTBOOK_SIZE = 1024  # a square at a time gains nothing from NumPy
ONE_SIDE, BOTH_SIDES = (Side.START,), (Side.START, Side.END)


class Frontier(Enum):
    QUEUE = auto()
    STACK = auto()
    PRIORITY_QUEUE = auto()  # by the cost so far, the estimate or their sum, whichever the search has


class Promise(Enum):
    FEWEST_MOVES = auto()
    LEAST_COST = auto()
    A_ROUTE = auto()
    NOTHING = auto()  # it is wrong on purpose


@dataclass(frozen=True)
class Search:
    name: str  # in flags and files
    label: str
    textbook: Callable[..., Events]  # takes a graph, both ends and, if it has one, its estimate
    promise: Promise
    frontier: Frontier = Frontier.QUEUE
    sides: tuple[Side, ...] = ONE_SIDE
    has_layers: bool = False  # whether a side takes all of one depth in one go
    twin: waves.TurnRule | None = None  # with which `Waves` is the same search, but fast
    counts_costs: bool = False  # whether its depths are costs so far, and not moves
    estimator: Estimator | None = None

    @property
    def max_size(self) -> int:
        return MAX_SIZE if self.twin else MAX_TEXTBOOK_SIZE

    @property
    def is_faulty(self) -> bool:
        return self.promise is Promise.NOTHING

    @property
    def finds_all_routes(self) -> bool:
        """Whether every shortest route lies within what it reaches."""
        return self.has_layers and self.promise is Promise.FEWEST_MOVES


BFS = Search(
    "bfs", "BFS from the start", bfs, Promise.FEWEST_MOVES, has_layers=True, twin=waves.only_the_start
)
BIDIRECTIONAL = replace(
    BFS,
    name="bidirectional",
    label="From both ends",
    textbook=bidirectional,
    sides=BOTH_SIDES,
    twin=waves.in_turn,
)
SMALLER_FIRST = replace(
    BIDIRECTIONAL,
    name="smaller-first",
    label="Smaller side first",
    textbook=smaller_first,
    twin=waves.the_smaller,
)
DFS = Search("dfs", "Depth first", dfs, Promise.A_ROUTE, Frontier.STACK)
GREEDY = Search(
    "greedy", "Greedy best-first", greedy, Promise.A_ROUTE, Frontier.PRIORITY_QUEUE, estimator=estimates.safe
)
DIJKSTRA = Search(
    "dijkstra", "Dijkstra", dijkstra, Promise.LEAST_COST, Frontier.PRIORITY_QUEUE, counts_costs=True
)
ASTAR = replace(DIJKSTRA, name="astar", label="A*", textbook=astar, estimator=estimates.safe)
TOO_HIGH = replace(
    ASTAR,
    name="too-high",
    label="A*, estimate too high",
    promise=Promise.NOTHING,
    estimator=estimates.too_high,
)
FAULTY = Search("faulty", "Faulty: first contact", first_contact, Promise.NOTHING, sides=BOTH_SIDES)
MARK_WHEN_TAKEN = Search("mark-when-taken", "Faulty: mark when taken", mark_when_taken, Promise.NOTHING)

_ALL = BIDIRECTIONAL, SMALLER_FIRST, BFS, DFS, GREEDY, DIJKSTRA, ASTAR, TOO_HIGH, FAULTY, MARK_WHEN_TAKEN
SEARCHES = {search.name: search for search in _ALL}


def scene_searches() -> dict[str, Search]:
    """Return the searches that a scene can name. A faulty one is there to be shown, and no file keeps it."""
    return {name: search for name, search in SEARCHES.items() if not search.is_faulty}


def by_estimate(search: Search) -> list[Search]:
    """Return the same search with each estimate that it can have, the safe one first."""
    return [other for other in SEARCHES.values() if other.estimator and other.textbook is search.textbook]


def named_in_scenes(search: Search, scene: Scene) -> str:
    """Return the name that the scene keeps while this search runs on it."""
    return next((kept.name for kept in (search, *by_estimate(search)) if not kept.is_faulty), scene.search)
