"""Every shortest route of a finished search: marked, counted and stepped through, but never listed."""

from collections.abc import Iterator

import numpy as np

from explorer.board.board import Cells
from explorer.board.cells import Squares
from explorer.board.side import Side
from explorer.trace.snapshot import Reach, Snapshot

Task = Iterator[int]  # long work in small pieces; each yields the number of squares that it handled
MOST_TALLIES = 300 * 300  # squares whose own counts are remembered; far out, each is a very long number


class Routes:
    """The routes in the order of the piece's jumps, one of them chosen. Pull `task` to fill it in.

    A search that does not find them all has only its own route, and no count.
    """

    def __init__(self, result: Snapshot) -> None:
        self._result, self.board = result, result.board
        self.moves, self.are_all = result.moves or 0, result.search.finds_all_routes
        self.stages = np.zeros(len(self.board.open), np.int32)  # by cell: 1 + its move on a route, or 0
        self.tallies: dict[int, int] = {}  # by cell: the shortest routes from the start to there
        self.route = result.meeting[:0]
        self.number = 1  # of the chosen route
        self.count: int | None = None
        self.progress = 0.0
        self.task: Task | None = self._survey()

    def finish(self) -> "Routes":
        for _ in self.task or ():
            pass
        self.task = None
        return self

    def choose(self, direction: int) -> None:
        """Choose the next route (1) or the one before (-1), round and round. This, too, is a `task`."""
        if self.count and self.task is None:
            self.number = (self.number - 1 + direction) % self.count + 1
            self.task = self._choose(direction)

    def onward(self, cell: int) -> list[int]:
        """The cells that a shortest route can move to from this one."""
        stages = self.stages
        landings = (cell + offset for offset in self.board.offsets.tolist())
        return [to for to in landings if 0 <= to < len(stages) and stages[to] == stages[cell] + 1]

    def _survey(self) -> Task:
        result = self._result
        if result.moves is None:
            self.count = 0
        elif not self.are_all:
            self.route = result.route_by_parents()
        else:
            for side, reach in result.sides.items():
                yield from self._mark(side, reach)
            start = self.board.cell(result.sides[Side.START].origin)
            yield from self._complete(np.full(self.moves + 1, start), 0, 1)
            yield from self._count(start)

    def _mark(self, side: Side, reach: Reach) -> Task:
        """Walk from the meeting back to one origin, through every square that is a move nearer to it."""
        cells = self._result.meeting.cells
        for depth in range(int(reach.depths_of(cells)[0]), -1, -1):
            self.stages[cells] = 1 + (depth if side is Side.START else self.moves - depth)
            landings = np.add.outer(self.board.offsets, cells).ravel()
            landings = landings[reach.depths_of(landings) == depth - 1]
            # Each square once, without sorting: of all the jumps to it, one writes its number there last.
            numbers = self.stages[landings] = np.arange(len(landings), dtype=np.int32)
            cells = landings[self.stages[landings] == numbers]
            self.progress += 0.3 / (self.moves + 2)
            yield len(cells)

    def _count(self, start: int) -> Task:
        """The routes to a square are the sum of the routes to the squares before it."""
        cells: Cells = np.array([start])
        counts = np.array([1], object)  # Python integers: 83 × 83 already overflows 64 bits
        self.tallies[start] = 1
        for stage in range(2, self.moves + 2):
            landings = np.add.outer(self.board.offsets, cells).ravel()
            jumps = (self.stages.take(landings, mode="clip") == stage).nonzero()[0]
            sources, landings = jumps % len(cells), landings[jumps]
            order = np.arange(len(landings), dtype=np.int32)
            # Any one jump to a square can stand for it. The stages lend their room to find one.
            self.stages[landings] = order
            stands_for, self.stages[landings] = self.stages[landings], stage
            leads = stands_for == order
            counts = counts[sources]
            np.add.at(counts, stands_for[~leads], counts[~leads])
            cells, counts = landings[leads], counts[leads]
            if len(self.tallies) < MOST_TALLIES:
                self.tallies.update(zip(cells.tolist(), counts.tolist(), strict=True))
            self.progress += 0.7 / self.moves
            yield len(jumps) * (1000 + counts[0].bit_length()) // 1100  # long numbers add slowly
        self.count = int(counts[0])

    def _choose(self, direction: int) -> Task:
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

    def _complete(self, cells: Cells, settled: int, direction: int) -> Task:
        for move in range(settled, self.moves):
            cells[move + 1] = self.onward(int(cells[move]))[::direction][0]
            if move % 16 == 15:
                yield 1000
        self.route = Squares(self.board, cells)
