"""One side of a layered search: its squares in queue order. The queue at any step is a slice of them."""

from array import array
from bisect import bisect_left, bisect_right

import numpy as np

from explorer.board.board import Board, Cells, Mask
from explorer.board.cells import Squares
from explorer.board.square import Square
from explorer.solver.layer import Layer
from explorer.trace.snapshot import NEVER, Entry, Reach


class LayerLog:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.taken = self.length = 0
        self.cells, self.parents = np.empty((2, board.open_count), np.int32)  # by entry; a parent is an entry
        self.entries, self.depths = np.full((2, len(board.open)), NEVER, np.int32)  # by cell
        self.layer_starts = array("I")  # by depth
        self._plain = [it.data for it in (self.cells, self.parents, self.entries, self.depths)]
        self._jumps = max(1, len(board.offsets))

    def append(self, layer: Layer) -> None:
        entry, found = self.length, layer.cells
        self.layer_starts.append(entry)
        self.length += len(found)
        if isinstance(found, list):
            cells, parents, entries, depths = self._plain
            for place, cell in enumerate(found):
                cells[entry], parents[entry] = cell, self.taken + layer.jumps[place] // self._jumps
                entries[cell], depths[cell] = entry, layer.depth
                entry += 1
        else:
            self.cells[entry : self.length] = found
            self.parents[entry : self.length] = self.taken + layer.parent_places
            self.depths[found] = layer.depth
            self.entries[found] = np.arange(entry, self.length, dtype=np.int32)
        self.taken += len(layer.taken)

    def depth_of(self, entry: int) -> int:
        return bisect_right(self.layer_starts, entry) - 1

    def layer_end(self, depth: int) -> int:
        return self.layer_starts[depth + 1] if depth + 1 < len(self.layer_starts) else self.length


class LayerReach(Reach):
    def __init__(self, log: LayerLog, taken: int) -> None:
        self._log, self.board, self.origin = log, log.board, log.board.square(log.cells[0])
        self.taken = taken
        self.added = self.reached = bisect_left(log.parents.data, taken, hi=log.length)
        self._deepest = log.depth_of(self.added - 1)
        self._layer_is_whole = self.added == log.layer_end(self._deepest)  # then depths alone say all

    def _squares(self, first: int, stop: int) -> Squares:
        return Squares(self.board, self._log.cells[first : min(stop, self.added)])

    @property
    def deepest(self) -> int:
        return self._deepest

    @property
    def frontier(self) -> Squares:
        return self._squares(self.taken, self.added)

    @property
    def fringe(self) -> Cells:
        return self.frontier.cells

    def entry(self, number: int) -> Entry:
        return Entry(self.board.square(self._log.cells[number]), self._log.depth_of(number), number)

    def waiting_entries(self) -> Cells:
        return np.arange(self.taken, self.added)

    def waiting_after(self, takes: int) -> int:
        return LayerReach(self._log, takes).waiting

    @property
    def last_entry(self) -> Entry | None:
        return self.entry(self.taken - 1) if self.taken else None

    def added_after(self, entries: int) -> Squares:
        return self._squares(entries, self.added)

    def layer(self, depth: int) -> Squares:
        if depth > self.deepest:
            return self._squares(0, 0)
        return self._squares(self._log.layer_starts[depth], self._log.layer_end(depth))

    def layer_sizes(self) -> Cells:
        return np.diff(self._log.layer_starts[: self.deepest + 1], append=self.added)

    def layer_size(self, depth: int) -> int:
        if depth > self.deepest:
            return 0
        return min(self._log.layer_end(depth), self.added) - self._log.layer_starts[depth]

    def layer_waits(self, depth: int) -> bool:
        return depth <= self.deepest and self._log.layer_end(depth) > self.taken

    def holds(self, cells: Cells) -> Mask:
        return self._log.entries.take(cells, mode="clip") < self.added

    def waits(self, cells: Cells) -> Mask:
        return self._log.entries[cells] >= self.taken

    def depths_of(self, cells: Cells) -> Cells:
        depths = self._log.depths.take(cells, mode="clip")
        if self.added < self._log.length:
            depths[~self.holds(cells)] = NEVER
        return depths

    def first_depths(self) -> Cells:
        return self._log.depths

    def parents_of(self, cells: Cells) -> Cells:
        log = self._log
        parents: Cells = log.cells[log.parents[log.entries[cells]].clip(0)]
        return parents

    def area(self, rows: slice, columns: slice) -> tuple[Mask, Cells]:
        # A copy, so that entries that lie far apart are fetched only once.
        depths = np.ascontiguousarray(self.board.grid(self._log.depths)[rows, columns])
        if self._layer_is_whole:
            return depths <= self.deepest, depths
        return self.board.grid(self._log.entries)[rows, columns] < self.added, depths

    def way_back(self, square: Square, limit: int = NEVER) -> Squares:
        log = self._log
        entry, way = int(log.entries[self.board.cell(square)]), array("i")
        parents = log.parents.data  # plain integers are quicker to follow
        while entry >= 0 and len(way) < limit:
            way.append(entry)
            entry = parents[entry]
        return Squares(self.board, log.cells[np.asarray(way)])
