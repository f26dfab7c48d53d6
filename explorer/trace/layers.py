"""The record of a search's fast twin, on a board. It gives the same snapshots at a fraction of the cost."""

from bisect import bisect_left, bisect_right

import numpy as np

from explorer.board.board import Board, Cells, Mask
from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.solver.searches import Search
from explorer.solver.waves import Wave, Waves
from explorer.trace.snapshot import NEVER, Ending, Entry, Question, SideSnapshot
from explorer.trace.work import ARRAYS, LOGGING, LOOP, PLAIN_JUMP


class LayerLog:
    """One side's cells in queue order. The queue at any step is a slice of them."""

    def __init__(self, wave: Wave) -> None:
        self.board = board = wave.board
        self.taken = self.length = self._layers = 0
        self.cells, self.parents = np.empty((2, board.open_count), np.int32)  # by entry; a parent is an entry
        self.firsts, self.first_depths = np.full((2, board.node_limit), NEVER, np.int32)  # by cell
        self.layer_starts = wave.layer_starts  # by depth
        self.append(wave)

    def append(self, wave: Wave) -> None:
        """Log what the wave has just found: one wide layer, or many thin ones."""
        first, self.length = self.length, self.length + len(wave.found)
        found, entries = np.asarray(wave.found, np.intp), np.arange(first, self.length, dtype=np.int32)
        self.cells[first : self.length], self.firsts[found] = found, entries
        self.parents[first : self.length] = self.taken + np.asarray(wave.jumps) // (
            self.board.most_moves or 1
        )
        if wave.depth > self._layers:
            later_starts = np.array(self.layer_starts[self._layers + 1 :])
            self.first_depths[found] = self._layers + later_starts.searchsorted(entries, "right")
        else:
            self.first_depths[found] = wave.depth
        self.taken, self._layers = wave.taken, wave.depth + 1

    def by_entry(self) -> tuple[Cells, Cells]:
        return self.cells, self.parents

    def depth_of(self, entry: int) -> int:
        return bisect_right(self.layer_starts, entry) - 1

    def layer_end(self, depth: int) -> int:
        return self.layer_starts[depth + 1] if depth + 1 < len(self.layer_starts) else self.length


class LayerRecorder:
    """Runs a search's twin."""

    estimates = None

    def __init__(self, search: Search, question: Question) -> None:
        assert search.twin and isinstance(question.graph, Board)
        self._question = question
        self._waves = waves = Waves(question.graph, question.start, question.end, search.twin)
        self.turn_ends, self.start_takes = waves.turn_ends, waves.start_takes
        own_waves = (wave for wave in (waves.from_start, waves.from_end) if wave.side in search.sides)
        self._logs = {wave.side: LayerLog(wave) for wave in own_waves}
        self.ending = self._end() if waves.is_over else None

    def pull(self, turns: int, budget: int) -> int:
        """Record so many turns, or fewer if that is more work than the budget. Return the work."""
        waves, turn_ends, jumps = self._waves, self.turn_ends, self._question.graph.most_moves
        last_turn, work = len(turn_ends) + turns, 0
        while not waves.is_over and len(turn_ends) < last_turn and work < budget:
            first_turn, first_step = len(turn_ends), turn_ends[-1]
            thin_turns = 1 + (budget - work) // (LOOP + len(waves.next.layer) * jumps * PLAIN_JUMP)
            moved = waves.advance(min(last_turn - first_turn, thin_turns))
            for wave in moved:
                if wave.side in self._logs:
                    self._logs[wave.side].append(wave)
            step_work = jumps * PLAIN_JUMP if isinstance(waves.last.layer, list) else jumps + LOGGING
            work += (
                ARRAYS + (len(turn_ends) - first_turn - 1) * LOOP + (turn_ends[-1] - first_step) * step_work
            )
        if waves.is_over:
            self.ending = self._end()
        return work

    def _end(self) -> Ending:
        waves, last = self._waves, self._waves.last
        del self._waves  # which frees its arrays
        cells = np.asarray(last.layer, np.intp)
        if not len(cells):
            return Ending(None, cells, ran_out=last.side)
        other = waves.from_end if last is waves.from_start else waves.from_start
        return Ending(last.depth + other.depth, cells[other.claims[cells] == 0])

    def side_after(self, side: Side, taken: int) -> SideSnapshot:
        """Return the side as it stood when it had taken so many squares."""
        return LayerSide(self._logs[side], taken)


class LayerSide(SideSnapshot):
    """A log at one step."""

    _log: LayerLog

    def __init__(self, log: LayerLog, taken: int) -> None:
        self._log, self.graph, self.origin_node = log, log.board, int(log.cells[0])
        self.taken = taken
        self.added = self.reached = bisect_left(log.parents.data, taken, hi=log.length)

    @property
    def deepest(self) -> int:
        return self._log.depth_of(self.added - 1)

    @property
    def fringe(self) -> Cells:
        return self._log.cells[self.taken : self.added]

    def entry(self, number: int) -> Entry:
        cell = int(self._log.cells[number])
        return Entry(cell, self.graph.place(cell), self._log.depth_of(number), number)

    def waiting_entries(self) -> Cells:
        return np.arange(self.taken, self.added)

    @property
    def reached_nodes(self) -> Cells:
        return self._log.cells[: self.added]

    @property
    def taken_nodes(self) -> Cells:
        return self._log.cells[: self.taken]

    def history(self, node: int) -> list[Entry]:
        number = int(self._log.firsts[node])
        return [self.entry(number)] if number < self.added else []

    def take_number(self, entry: Entry) -> int:
        return entry.number + 1 if entry.number < self.taken else 0

    @property
    def last_entry(self) -> Entry | None:
        return self.entry(self.taken - 1) if self.taken else None

    def layer(self, depth: int) -> Squares:
        log = self._log
        first = log.layer_starts[depth] if depth <= self.deepest else self.added
        return Squares(self.graph, log.cells[first : min(log.layer_end(depth), self.added)])

    def layer_size(self, depth: int) -> int:
        log = self._log
        return (
            max(0, min(log.layer_end(depth), self.added) - log.layer_starts[depth])
            if depth <= self.deepest
            else 0
        )

    def layer_sizes(self) -> Cells:
        return np.diff(self._log.layer_starts[: self.deepest + 1], append=self.added)

    def waits(self, nodes: Cells) -> Mask:
        return self._log.firsts[nodes] >= self.taken

    def depths_of(self, nodes: Cells) -> Cells:
        depths = self._log.first_depths.take(nodes, mode="clip")
        if self.added < self._log.length:
            depths[~self.holds(nodes)] = NEVER
        return depths

    def _latest(self, nodes: Cells) -> Cells:
        return self._log.firsts.take(nodes)

    def area(self, rows: slice, columns: slice) -> tuple[Mask, Cells]:
        # A copy, so that entries that lie far apart are fetched only once.
        depths = np.ascontiguousarray(self.board.grid(self._log.first_depths)[rows, columns])
        if self.added == self._log.layer_end(self.deepest):  # after a whole layer, depths alone say all
            return depths <= self.deepest, depths
        return super().area(rows, columns)[0], depths
