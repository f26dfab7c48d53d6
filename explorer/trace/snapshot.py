"""A trace read at one step. Every picture, caption and game is a function of a snapshot."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.board.board import Board, Cells, Mask
from explorer.board.cells import Squares
from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.solver.searches import Search

NEVER = np.iinfo(np.int32).max  # the depth of a square that has not been reached


class Entry(NamedTuple):
    """One joining of a frontier. A square that is added twice has two."""

    square: Square
    depth: int
    number: int  # from 0, in the order of joining


class Reach(ABC):
    """What one side has done by one step. The methods that take many cells are for drawing quickly."""

    board: Board
    origin: Square
    taken: int  # how many entries have left the frontier
    added: int  # how many have joined it, the origin included
    reached: int  # how many different squares those are
    deepest: int

    @property
    @abstractmethod
    def frontier(self) -> Squares:
        """The squares that wait, the next to be taken first."""

    @abstractmethod
    def waiting_at(self, place: int) -> Entry:
        """The entry at this place in `frontier`."""

    @property
    @abstractmethod
    def last_taken(self) -> Square | None: ...

    @abstractmethod
    def added_after(self, entries: int) -> Squares:
        """The squares that joined after so many had."""

    @abstractmethod
    def layer(self, depth: int) -> Squares:
        """The squares at this depth, in the order of joining."""

    @abstractmethod
    def layer_waits(self, depth: int) -> bool:
        """Whether any of them is in the frontier."""

    @abstractmethod
    def holds(self, cells: Cells) -> Mask: ...

    @abstractmethod
    def waits(self, cells: Cells) -> Mask:
        """Which of these reached cells have not been taken yet."""

    @abstractmethod
    def depths_of(self, cells: Cells) -> Cells:
        """NEVER for a cell that is not reached, or is off the board."""

    @abstractmethod
    def parents_of(self, cells: Cells) -> Cells:
        """Of reached cells. The origin is its own parent."""

    @abstractmethod
    def area(self, rows: slice, columns: slice) -> tuple[Mask, Cells]:
        """Which squares of a part of the board are reached, and the depths of those, indexed [y, x]."""

    @abstractmethod
    def way_back(self, square: Square, limit: int = NEVER) -> Squares:
        """A reached square, its parent, and so on to the origin or for `limit` squares."""

    def layer_size(self, depth: int) -> int:
        return len(self.layer(depth))

    def depth(self, square: Square) -> int | None:
        depth = int(self.depths_of(np.array([self.board.cell(square)]))[0])
        return None if depth == NEVER else depth


@dataclass(frozen=True, eq=False)
class Snapshot:
    scene: Scene
    search: Search
    sides: dict[Side, Reach]
    step: int
    turn: int  # the one that the step belongs to, from 1; 0 before the first step
    side: Side  # whose turn that is
    added: Squares  # by this step
    line: int  # in the textbook search's file: where it stands after this step
    meeting: Squares  # the squares that both sides hold, or the end once a single side has it
    done: bool  # past the last step. Only then is there an answer, so no picture can give it away.
    moves: int | None
    ran_out: Side | None

    @property
    def board(self) -> Board:
        return self.meeting.board

    @property
    def two_sided(self) -> bool:
        return len(self.sides) > 1

    @property
    def current(self) -> Square | None:
        """The square that this step took."""
        return None if self.done else self.sides[self.side].last_taken

    @property
    def reached(self) -> int:
        """How many different squares."""
        twice = len(self.meeting) if self.two_sided else 0
        return sum(reach.reached for reach in self.sides.values()) - twice

    def origin_name(self, side: Side) -> str:
        return self.scene.name(self.sides[side].origin)

    def route_by_parents(self) -> Squares:
        """The route that the search itself has found. Empty while there is none."""
        if self.moves is None:
            return self.meeting[:0]
        lengths = np.sum([reach.depths_of(self.meeting.cells) for reach in self.sides.values()], axis=0)
        middle = self.meeting[int(lengths.argmin())]
        first, *rest = (reach.way_back(middle).cells for reach in self.sides.values())
        return Squares(self.board, np.concatenate([first[::-1], *(way[1:] for way in rest)]))
