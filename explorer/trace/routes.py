"""Every shortest route of a finished search: marked, counted and stepped through, but never listed."""

from collections.abc import Iterator

import numpy as np

from explorer.board.board import Cells
from explorer.solver.layer import Side, Squares
from explorer.trace.trace import NEVER, Trace

Work = Iterator[int]  # a long job in small pieces; each yields the number of squares that it handled


class Routes:
    """The routes in the order of the piece's jumps, one of them chosen. Pull `work` to fill it in."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.board = trace, trace.board
        self.moves = trace.moves or 0
        self.stages = np.zeros(len(self.board.open), np.int32)  # by cell: 1 + its move on a route, or 0
        self.route = Squares(self.board, trace.meeting[:0])
        self.number = 1  # of the chosen route
        self.count: int | None = None
        self.progress = 0.0
        self.work: Work | None = self._survey()

    def finish(self) -> "Routes":
        for _ in self.work or ():
            pass
        self.work = None
        return self

    def turn(self, direction: int) -> None:
        """Choose the next route (1) or the one before (-1), round and round. This, too, is `work`."""
        if self.count and self.work is None:
            self.number = (self.number - 1 + direction) % self.count + 1
            self.work = self._turn(direction)

    def onward(self, cell: int) -> list[int]:
        """The cells that a shortest route can move to from this one."""
        stages = self.stages
        landings = (cell + offset for offset in self.board.offsets.tolist())
        return [to for to in landings if 0 <= to < len(stages) and stages[to] == stages[cell] + 1]

    def _survey(self) -> Work:
        if self.trace.moves is None:
            self.count = 0
            return
        for side in self.trace.logs:
            yield from self._mark(side)
        start = self.board.cell(self.trace.origins[Side.START])
        yield from self._complete(np.full(self.moves + 1, start), 0, 1)
        yield from self._count(start)

    def _mark(self, side: Side) -> Work:
        """Walk from the meeting back to one origin, through every square that is a move nearer to it."""
        log, cells = self.trace.logs[side], self.trace.meeting
        for depth in range(len(log.layer_starts) - 1, -1, -1):
            self.stages[cells] = 1 + (depth if side is Side.START else self.moves - depth)
            places = log.places.take(np.add.outer(self.board.offsets, cells).ravel(), mode="clip")
            if depth:
                first, stop = log.layer_starts[depth - 1], log.layer_starts[depth]
                nearer = np.zeros(stop - first, np.bool_)
                nearer[places[places < stop] - first] = True
                cells = log.cells[first:stop][nearer]
            self.progress += 0.3 / (self.moves + 2)
            yield len(cells)

    def _count(self, start: int) -> Work:
        """The routes to a square are the sum of the routes to the squares before it."""
        cells: Cells = np.array([start])
        counts = np.array([1], object)  # Python integers: 83 × 83 already overflows 64 bits
        slots = np.full(len(self.stages), NEVER, np.int32)
        for stage in range(2, self.moves + 2):
            landings = np.add.outer(self.board.offsets, cells).ravel()
            jumps = (self.stages.take(landings, mode="clip") == stage).nonzero()[0]
            sources, landings = jumps % len(cells), landings[jumps]
            order = np.arange(len(landings), dtype=np.int32)
            slots[landings] = order  # any one jump to a square can stand for it
            stands_for = slots[landings]
            leads = stands_for == order
            counts = counts[sources]
            np.add.at(counts, stands_for[~leads], counts[~leads])
            cells, counts = landings[leads], counts[leads]
            self.progress += 0.7 / self.moves
            yield len(jumps) * (1000 + counts[0].bit_length()) // 1100  # long numbers add slowly
        self.count = int(counts[0])

    def _turn(self, direction: int) -> Work:
        """Like an odometer: change the last move that can change, and reset the ones after it."""
        cells = self.route.cells.copy()
        move = self.moves
        while move:
            choices = self.onward(int(cells[move - 1]))[::direction]
            if cells[move] != choices[-1]:
                cells[move] = choices[choices.index(int(cells[move])) + 1]
                break
            move -= 1
            if move % 16 == 0:
                yield 1000
        yield from self._complete(cells, move, direction)

    def _complete(self, cells: Cells, kept: int, direction: int) -> Work:
        for move in range(kept, self.moves):
            cells[move + 1] = self.onward(int(cells[move]))[::direction][0]
            if move % 16 == 15:
                yield 1000
        self.route = Squares(self.board, cells)
