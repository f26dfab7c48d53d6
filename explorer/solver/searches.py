"""The searches on offer. Each declares what it is, so no other code needs to know one by its name."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from explorer.board.board import Board
from explorer.board.side import Side
from explorer.board.square import MAX_SIZE, Square
from explorer.solver import layered
from explorer.solver.events import Events
from explorer.solver.layered import Layers
from explorer.solver.textbook.bfs import bfs
from explorer.solver.textbook.bidirectional import bidirectional
from explorer.solver.textbook.first_contact import first_contact
from explorer.solver.textbook.smaller_first import smaller_first

MAX_TEXTBOOK_SIZE = 300  # a square at a time gains nothing from NumPy
ONE_SIDE, BOTH_SIDES = (Side.START,), (Side.START, Side.END)


class Frontier(Enum):
    QUEUE = auto()
    STACK = auto()


class Promise(Enum):
    FEWEST_MOVES = auto()
    A_ROUTE = auto()
    NOTHING = auto()  # it is wrong on purpose


@dataclass(frozen=True)
class Search:
    name: str  # in flags and files
    label: str
    textbook: Callable[[Board, Square, Square], Events]
    promise: Promise
    frontier: Frontier = Frontier.QUEUE
    sides: tuple[Side, ...] = ONE_SIDE
    has_layers: bool = False  # whether a side takes all of one depth in one go
    layered: Callable[[Board, Square, Square], Layers] | None = None  # the same search, but fast

    @property
    def max_size(self) -> int:
        return MAX_SIZE if self.layered else MAX_TEXTBOOK_SIZE

    @property
    def is_faulty(self) -> bool:
        return self.promise is Promise.NOTHING

    @property
    def finds_all_routes(self) -> bool:
        """Whether every shortest route lies within what it reaches."""
        return self.has_layers and self.promise is Promise.FEWEST_MOVES


BIDIRECTIONAL = Search(
    "bidirectional",
    "From both ends",
    bidirectional,
    Promise.FEWEST_MOVES,
    sides=BOTH_SIDES,
    has_layers=True,
    layered=layered.bidirectional,
)
SMALLER_FIRST = Search(
    "smaller-first",
    "Smaller side first",
    smaller_first,
    Promise.FEWEST_MOVES,
    sides=BOTH_SIDES,
    has_layers=True,
    layered=layered.smaller_first,
)
BFS = Search(
    "bfs", "From the start only", bfs, Promise.FEWEST_MOVES, has_layers=True, layered=layered.from_the_start
)
FAULTY = Search("faulty", "Faulty: first contact", first_contact, Promise.NOTHING, sides=BOTH_SIDES)

SEARCHES = {search.name: search for search in (BIDIRECTIONAL, SMALLER_FIRST, BFS, FAULTY)}


def scene_searches() -> dict[str, Search]:
    """Those that a scene can name. A faulty one is offered only in a race, beside another."""
    return {name: search for name, search in SEARCHES.items() if not search.is_faulty}
