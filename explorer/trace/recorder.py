"""What a trace needs from whatever runs a search and keeps its log."""

from abc import ABC, abstractmethod
from array import array
from typing import NamedTuple

from explorer.board.board import Cells
from explorer.board.side import Side
from explorer.trace.snapshot import Reach


class Ending(NamedTuple):
    moves: int | None
    meeting: Cells
    ran_out: Side | None = None


class Recorder(ABC):
    def __init__(self) -> None:
        self.ending: Ending | None = None
        self.turn_ends = array("I", [0])  # the step that ends each turn
        self.start_takes = array("I", [0])  # how many of those steps were the start's

    @abstractmethod
    def pull(self, turns: int, budget: int) -> int:
        """Run the search for so many more turns, or until the budget is spent. Give the work done."""

    @abstractmethod
    def reach(self, side: Side, taken: int) -> Reach:
        """The side as it stood when it had taken so many squares."""

    @abstractmethod
    def line_after(self, step: int, has_added: bool) -> int:
        """The textbook search's live line at the end of a step."""

    @property
    @abstractmethod
    def last_line(self) -> int:
        """The line at which it returned."""
