"""One side of any search, as flat arrays of entries. A square can be added twice, and taken in any order."""

from array import array
from functools import cached_property

import numpy as np

from explorer.board.board import Board, Cells, Mask
from explorer.board.cells import Squares
from explorer.board.square import Square
from explorer.solver.events import Add
from explorer.solver.searches import Frontier
from explorer.trace.snapshot import NEVER, Entry, Reach


class EventLog:
    def __init__(self, board: Board, origin: Square, frontier: Frontier) -> None:
        self.board, self.frontier = board, frontier
        cell = board.cell(origin)
        # By entry. A parent is an entry too.
        self.cells, self.parents, self.depths = array("i", [cell]), array("i", [-1]), array("i", [0])
        self.takes = array("i")  # entries, in the order of taking
        # By the number of takes so far.
        self.added, self.reached, self.deepest = array("i", [1]), array("i", [1]), array("i", [0])
        self.first_entries = np.full(len(board.open), NEVER, np.int32)  # by cell
        self.first_entries[cell] = 0
        self._waiting, self._taken = {cell: [0]}, {cell: 0}  # by cell: its entries, and its last one taken

    def next_entry(self, square: Square) -> int:
        """The entry that leaves when this square is taken."""
        entries = self._waiting.get(self.board.cell(square))
        if not entries:
            raise LookupError(f"the search takes {square}, which it has not added")
        return entries[-1] if self.frontier is Frontier.STACK else entries[0]

    def take(self, square: Square) -> None:
        cell, entry = self.board.cell(square), self.next_entry(square)
        self._waiting[cell].remove(entry)
        self._taken[cell] = entry
        self.takes.append(entry)
        for tally in (self.added, self.reached, self.deepest):
            tally.append(tally[-1])

    def add(self, event: Add) -> None:
        cell, entry = self.board.cell(event.square), len(self.cells)
        self.cells.append(cell)
        self.parents.append(self._taken[self.board.cell(event.parent)])
        self.depths.append(event.depth)
        if cell not in self._waiting:
            self.first_entries[cell] = entry
            self.reached[-1] += 1
        self._waiting.setdefault(cell, []).append(entry)
        self.added[-1] += 1
        self.deepest[-1] = max(self.deepest[-1], event.depth)


class EventReach(Reach):
    """The counts cost nothing. The arrays are made only for a snapshot that is looked at."""

    def __init__(self, log: EventLog, taken: int) -> None:
        self._log, self.board, self.origin = log, log.board, log.board.square(log.cells[0])
        self.taken = taken
        self.added, self.reached, self.deepest = log.added[taken], log.reached[taken], log.deepest[taken]

    @cached_property
    def _cells(self) -> Cells:
        return np.array(self._log.cells[: self.added], np.intp)

    @cached_property
    def _takes(self) -> Cells:
        return np.array(self._log.takes[: self.taken], np.intp)

    @cached_property
    def _is_waiting(self) -> Mask:
        waiting = np.ones(self.added, np.bool_)
        waiting[self._takes] = False
        return waiting

    @cached_property
    def _frontier_entries(self) -> Cells:
        entries = np.flatnonzero(self._is_waiting)
        return entries[::-1] if self._log.frontier is Frontier.STACK else entries

    @cached_property
    def _shown(self) -> Cells:
        """By cell, the entry that stands for it: the first that was taken, or else the latest."""
        shown, last_to_first = np.full(len(self.board.open), -1, np.intp), self._takes[::-1]
        shown[self._cells] = np.arange(self.added)  # where an index repeats, NumPy keeps the last value
        shown[self._cells[last_to_first]] = last_to_first
        return shown

    @cached_property
    def _depths(self) -> Cells:
        """By cell."""
        return np.where(self._shown < 0, NEVER, np.array(self._log.depths[: self.added])[self._shown])

    @cached_property
    def _by_depth(self) -> tuple[Cells, Cells]:
        """The reached cells sorted by depth, and those depths."""
        cells = self._cells[self._shown[self._cells] == np.arange(self.added)]
        cells = cells[self._depths[cells].argsort(kind="stable")]
        return cells, self._depths[cells]

    @property
    def frontier(self) -> Squares:
        return Squares(self.board, self._cells[self._frontier_entries])

    def waiting_at(self, place: int) -> Entry:
        entry = int(self._frontier_entries[place])
        return Entry(self.board.square(self._log.cells[entry]), self._log.depths[entry], entry)

    @property
    def last_taken(self) -> Square | None:
        return self.board.square(self._log.cells[self._log.takes[self.taken - 1]]) if self.taken else None

    def added_after(self, entries: int) -> Squares:
        return Squares(self.board, np.array(self._log.cells[entries : self.added], np.intp))

    def layer(self, depth: int) -> Squares:
        cells, depths = self._by_depth
        first, stop = depths.searchsorted([depth, depth + 1])
        return Squares(self.board, cells[first:stop])

    def layer_waits(self, depth: int) -> bool:
        return bool(self.waits(self.layer(depth).cells).any())

    def holds(self, cells: Cells) -> Mask:
        return self._log.first_entries.take(cells, mode="clip") < self.added

    def waits(self, cells: Cells) -> Mask:
        return self._is_waiting[self._shown[cells]]

    def depths_of(self, cells: Cells) -> Cells:
        return self._depths.take(cells, mode="clip")

    def parents_of(self, cells: Cells) -> Cells:
        parents = np.array(self._log.parents[: self.added]).clip(0)
        return self._cells.take(parents[self._shown[cells]])

    def area(self, rows: slice, columns: slice) -> tuple[Mask, Cells]:
        depths = self.board.grid(self._depths)[rows, columns]
        return depths < NEVER, depths

    def way_back(self, square: Square, limit: int = NEVER) -> Squares:
        entry, way = int(self._shown[self.board.cell(square)]), array("i")
        while entry >= 0 and len(way) < limit:
            way.append(entry)
            entry = self._log.parents[entry]
        return Squares(self.board, self._cells[np.asarray(way)])
