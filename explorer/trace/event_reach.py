"""An event log, read at one step. A square stands as its latest entry says."""

from array import array
from bisect import bisect_left
from functools import cached_property

import numpy as np

from explorer.board.board import Cells, Mask
from explorer.board.cells import Squares
from explorer.board.square import Square
from explorer.solver.searches import Frontier
from explorer.trace.event_log import EventLog, as_cells
from explorer.trace.snapshot import NEVER, Entry, Reach


class EventReach(Reach):
    """The counts cost nothing. The arrays are made only for a snapshot that is looked at."""

    def __init__(self, log: EventLog, taken: int, added: int | None = None) -> None:
        self._log, self.board, self.origin = log, log.board, log.board.square(log.cells[0])
        self.taken, self.added = taken, added or log.added[taken]
        self.reached = self.added - bisect_left(log.repeats, self.added)

    def _so_far(self, by_entry: "array[int]") -> Cells:
        return as_cells(by_entry)[: self.added]

    def _latest(self, cells: Cells) -> Cells:
        """The entries of reached cells."""
        entries: Cells = self._log.lasts[cells]
        while (to_come := entries >= self.added).any():
            entries[to_come] = as_cells(self._log.earlier)[entries[to_come]]
        return entries

    @cached_property
    def deepest(self) -> int:
        return int(self._so_far(self._log.depths).max())

    @cached_property
    def _waiting(self) -> Cells:
        log = self._log
        entries = np.flatnonzero(self._so_far(log.taken_at) >= self.taken)
        if log.search.frontier is not Frontier.PRIORITY_QUEUE:
            return entries[::-1] if log.search.frontier is Frontier.STACK else entries
        costs = as_cells(log.depths)[entries] * log.search.counts_costs
        estimates = 0 if log.estimates is None else log.estimates[as_cells(log.cells)[entries]]
        return entries[np.lexsort((-costs, costs + estimates))]  # stable, so the oldest wins a tie

    def waiting_entries(self) -> Cells:
        return self._waiting

    def waiting_after(self, takes: int) -> int:
        return self._log.added[takes] - takes

    @property
    def frontier(self) -> Squares:
        return Squares(self.board, as_cells(self._log.cells)[self._waiting])

    @cached_property
    def fringe(self) -> Cells:
        log = self._log
        waits = (self._so_far(log.taken_at) >= self.taken) & (self._so_far(log.later) >= self.added)
        return self._so_far(log.cells).compress(waits)

    def entry(self, number: int) -> Entry:
        log = self._log
        cell, earlier = log.cells[number], log.earlier[number]
        is_queue = log.search.frontier is Frontier.QUEUE
        return Entry(
            self.board.square(cell),
            log.depths[number],
            number,
            estimate=0 if log.estimates is None else int(log.estimates[cell]),
            earlier_depth=None if earlier == NEVER else log.depths[earlier],
            is_stale=earlier != NEVER if is_queue else log.later[number] < self.added,
        )

    @property
    def last_entry(self) -> Entry | None:
        return self.entry(self._log.takes[self.taken - 1]) if self.taken else None

    def added_after(self, entries: int) -> Squares:
        return Squares(self.board, np.array(self._log.cells[entries : self.added], np.intp))

    def layer(self, depth: int) -> Squares:
        log = self._log
        chosen = (self._so_far(log.depths) == depth) & (self._so_far(log.later) >= self.added)
        return Squares(self.board, self._so_far(log.cells)[chosen])

    def layer_waits(self, depth: int) -> bool:
        return bool(self.waits(self.layer(depth).cells).any())

    def holds(self, cells: Cells) -> Mask:
        return self._log.firsts.take(cells, mode="clip") < self.added

    def waits(self, cells: Cells) -> Mask:
        return as_cells(self._log.taken_at)[self._latest(cells)] >= self.taken

    def depths_of(self, cells: Cells) -> Cells:
        depths, held = np.full(cells.shape, NEVER, np.int32), self.holds(cells)
        depths[held] = as_cells(self._log.depths)[self._latest(cells[held])]
        return depths

    def first_depths(self) -> Cells:
        return self._log.first_depths

    def parents_of(self, cells: Cells) -> Cells:
        parents: Cells = as_cells(self._log.cells)[as_cells(self._log.parents)[self._latest(cells)]]
        return parents

    def area(self, rows: slice, columns: slice) -> tuple[Mask, Cells]:
        log, grid = self._log, self.board.grid
        return grid(log.firsts)[rows, columns] < self.added, grid(log.first_depths)[rows, columns]

    def way_back(self, square: Square, limit: int = NEVER) -> Squares:
        entry, parents = int(self._latest(np.array([self.board.cell(square)]))[0]), self._log.parents
        way = array("I", [entry])
        for _ in range(limit - 1):
            if not entry:
                break
            way.append(entry := parents[entry])
        return Squares(self.board, as_cells(self._log.cells)[as_cells(way)])
