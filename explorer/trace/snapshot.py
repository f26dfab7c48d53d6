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
LONGEST_POINTED_WAY = 5000  # a maze's way back can be millions of squares


class Entry(NamedTuple):
    """One joining of a frontier. A square that is added twice has two."""

    square: Square
    depth: int  # the moves so far or, in a search that counts costs, the cost so far
    number: int  # from 0, in the order of joining
    estimate: int = 0
    earlier_depth: int | None = None  # of the square's entry before this one
    is_stale: bool = False  # whether another entry of the square leaves first, so that this one is skipped

    def key(self, search: Search) -> int:
        """What a priority queue orders it by."""
        return self.depth * search.counts_costs + self.estimate


class Reach(ABC):
    """What one side has done by one step. The methods that take many cells are for drawing quickly."""

    board: Board
    origin: Square
    taken: int  # how many entries have left the frontier
    added: int  # how many have joined it, the origin included
    reached: int  # how many different squares those are
    _pointed: tuple[Square, Squares] | None = None

    def pointed_way(self, square: Square) -> Squares:
        """The near end of its way back. Kept, as the pointer rests on one square for many frames."""
        if not self._pointed or self._pointed[0] != square:
            self._pointed = square, self.way_back(square, LONGEST_POINTED_WAY)
        return self._pointed[1]

    @property
    @abstractmethod
    def deepest(self) -> int: ...

    @property
    @abstractmethod
    def frontier(self) -> Squares:
        """The squares that wait, the next to be taken first."""

    @property
    @abstractmethod
    def fringe(self) -> Cells:
        """The cells for which `waits` holds, in any order."""

    @abstractmethod
    def entry(self, number: int) -> Entry: ...

    @abstractmethod
    def waiting_entries(self) -> Cells:
        """The numbers of the entries in `frontier`."""

    @abstractmethod
    def waiting_after(self, takes: int) -> int:
        """How many entries waited at an earlier step."""

    @property
    @abstractmethod
    def last_entry(self) -> Entry | None:
        """The one that was taken last."""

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
    def first_depths(self) -> Cells:
        """By cell, the depth at which it is first reached. It may tell of later steps too."""

    @abstractmethod
    def parents_of(self, cells: Cells) -> Cells:
        """Of reached cells. The origin is its own parent."""

    @abstractmethod
    def area(self, rows: slice, columns: slice) -> tuple[Mask, Cells]:
        """Which squares of a part of the board are reached, and their first depths, indexed [y, x]."""

    @abstractmethod
    def way_back(self, square: Square, limit: int = NEVER) -> Squares:
        """A reached square, its parent, and so on to the origin or for `limit` squares."""

    @property
    def waiting(self) -> int:
        return self.added - self.taken

    def waiting_at(self, place: int) -> Entry:
        """The entry at this place in `frontier`."""
        return self.entry(int(self.waiting_entries()[place]))

    def layer_sizes(self) -> Cells:
        """By depth."""
        return np.array([self.layer_size(depth) for depth in range(self.deepest + 1)])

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
        entry = self.current_entry
        return entry.square if entry else None

    @property
    def current_entry(self) -> Entry | None:
        return None if self.done else self.sides[self.side].last_entry

    @property
    def added_entries(self) -> list[Entry]:
        reach = self.sides[self.side]
        return [reach.entry(number) for number in range(reach.added - len(self.added), reach.added)]

    @property
    def shows_costs(self) -> bool:
        """Whether its depths are costs, and differ from moves."""
        return self.search.counts_costs and self.board.has_costs

    @property
    def taken(self) -> int:
        return sum(reach.taken for reach in self.sides.values())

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
