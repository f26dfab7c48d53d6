"""A program's first mistake: where it is, what to draw, and what to say."""

from enum import Enum
from typing import NamedTuple

from explorer.board.square import Square
from explorer.programs.following.notes import Item
from explorer.programs.following.world import World


class Flaw(Enum):
    """A kind of mistake, as a class's summary names it."""

    WRONG_ORDER = "squares are taken in the wrong order"
    MARKS_LATE = "a square is marked when it is taken, not when it is added"
    MISTYPED_JUMP = "a mistyped move"
    MISSING_JUMP = "a missing move"
    REFUSED_SQUARE = "a reachable square is never added"
    FALSE_SQUARE = "a square is added that no move leads to"
    WRONG_EDGES = "the graph is built with the wrong edges"
    LEAVES_BOARD = "the search leaves the board"
    NEGATIVE_INDEX = "an index can be negative"
    WRONG_BOUND = "a bound that is off by one"
    FIXED_BOUND = "a fixed bound instead of the board size"
    REPEATS = "squares are added again and again"
    SHARED_ROWS = "every row of the grid is the same list"
    MISCOUNT = "a right search with a wrong count"
    START_IS_END = "start = end is not handled"
    NO_ROUTE = "a scenario with no route is not handled"
    SWAPPED = "x and y are swapped in one of the two squares"
    SWAPPED_JUMP = "x and y are swapped in each move"
    MISSES_THE_END = "every scenario gets the same answer"
    STOPS_EARLY = "the search stops too early"
    LEFT_OVER = "state left over between scenarios"
    CACHE = "answers are cached without the board size"
    TOO_SMALL = "an array or a number type that is too small"
    STACK_OVERFLOW = "the stack overflows"
    READS_A_FILE = "it reads a file, not standard input"
    VARIES = "the result changes from run to run"
    LABELS = "text around the answers"
    OUTPUT = "not one answer for each scenario"
    NO_COMPILE = "it does not compile"
    UNREAD = "it cannot read its input"
    CRASH = "a crash"
    SLOW = "right but slow"
    RUNAWAY = "out of time or memory"
    UNKNOWN = "wrong answers with no clear cause"


class Mistake(NamedTuple):
    flaw: Flaw
    headline: str
    reason: str
    advice: str = ""
    step: int = 0
    square: Item | None = None
    line: int = 0  # 0 where it is not known
    source: Item | None = None  # where the jump to the square begins, if there is one to draw
    better: tuple[Item, ...] = ()  # a way that the search should have found
    depth: int | None = None  # that the square was given
    is_at_end: bool = False  # whether it shows only after the last step

    @property
    def text(self) -> str:
        return " ".join(filter(None, (f"{self.headline}.", self.reason, self.advice)))

    @property
    def is_at_a_square(self) -> bool:
        """Whether its square is at fault, and not only the last that was taken."""
        return not self.is_at_end or self.flaw is not Flaw.UNKNOWN

    def placed(self, world: World) -> tuple[Square | None, Square | None, int | None, list[Square]]:
        """Returns its square, source, depth and better way, where the world's scene has them."""
        square, source = (None if at is None else world.place(at) for at in (self.square, self.source))
        better = list(filter(None, map(world.place, self.better)))
        return square, source, self.depth, better if len(better) == len(self.better) else []


def actor(line: int) -> str:
    """Returns the subject of a sentence about what a program does."""
    return f"Line {line}" if line else "The program"


class Cause(NamedTuple):
    """Why a program fails, as its answers show it."""

    flaw: Flaw
    text: str
    second: Flaw | None = None  # where there are two
    line: int = 0  # where no step shows one
    shift: int = 0  # by which every answer is too high
