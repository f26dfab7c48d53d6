"""What a trace needs from whatever runs a search and keeps its log."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from explorer.board.board import Cells
from explorer.board.side import Side
from explorer.trace.snapshot import Reach


class Turn(NamedTuple):
    side: Side
    steps: int
    work: int  # what recording it cost, in squares of a layered search


class Ending(NamedTuple):
    moves: int | None
    meeting: Cells
    ran_out: Side | None = None


class Recorder(ABC):
    ending: Ending | None = None

    @abstractmethod
    def pull(self) -> Turn:
        """Run the search for one more turn."""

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
