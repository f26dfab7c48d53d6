"""Every shortest route of a finished search: marked, counted and stepped through, but never listed."""

from collections.abc import Iterable

import numpy as np

from explorer.board.board import Cell, Cells
from explorer.board.cells import Squares
from explorer.board.side import Side
from explorer.solver.layer import Many, most_in_a_list
from explorer.trace.best import Best
from explorer.trace.snapshot import Reach, Snapshot
from explorer.trace.work import ARRAYS, LOOP, PIECE, PLAIN_JUMP, Task, complete

MOST_TALLIES = 300 * 300  # squares whose own counts are remembered; far out, each is a very long number
STRETCH = 64  # moves of one route in a piece of work


class Routes:
    """The routes in the order of the piece's jumps, one of them chosen. Pull `task` to fill it in.

    A search that does not find them all has only its own route, and no count. As in a search, a stage
    of few squares is worked in plain Python, and a wide one with NumPy.
    """

    def __init__(self, result: Snapshot, with_best: bool = True) -> None:
        self._result, self.board = result, result.board
        self.moves, self.are_all = result.moves or 0, result.search.finds_all_routes
        self._offsets: list[int] = self.board.offsets.tolist()
        self._few = most_in_a_list(self.board)
        # By cell: 1 + its move on a route, or 0. The zeros after the last cell catch jumps off the board.
        padded = np.zeros(len(self.board.open) + max(self._offsets, default=0), np.int32)
        self.stages, self._stages = padded[: len(self.board.open)], padded.data
        self.tallies: dict[Cell, int] = {}  # the shortest routes from the start to there
        self.route = result.meeting[:0]
        self.cost = 0  # of that route
        self.number = 1  # of the chosen route
        self.count: int | None = None
        self.best = Best(result)
        self.progress = 0.0
        self.task: Task | None = self._survey(with_best)

    def finish(self) -> "Routes":
        complete(self.task or iter(()))
        self.task = None
        return self

    def choose(self, direction: int) -> None:
        """Choose the next route (1) or the one before (-1), round and round. This, too, is a `task`."""
        if self.count and self.task is None:
            self.number = (self.number - 1 + direction) % self.count + 1
            self.task = self._choose(direction)

    def onward(self, cell: Cell) -> list[Cell]:
        """The cells that a shortest route can move to from this one."""
        stages, following = self._stages, self._stages[cell] + 1
        if self.board.piece.slides:
            return [
                to for to in self.board.jumps_from(np.array([cell]))[0].tolist() if stages[to] == following
            ]
        return [cell + offset for offset in self._offsets if stages[cell + offset] == following]

    def _take_route(self, route: Squares) -> None:
        self.route = route
        self.cost = int(self.board.costs[route.cells[1:]].sum()) if self.board.has_costs else self.moves

    def _survey(self, with_best: bool) -> Task:
        result = self._result
        if result.moves is None:
            self.count = 0
            return
        if self.are_all:
            for side, reach in result.sides.items():
                yield from self._mark(side, reach)
            start = self.board.cell(result.sides[Side.START].origin)
            yield from self._complete(np.full(self.moves + 1, start), 0, 1)
            yield from self._count(start)
        else:
            yield PIECE * self.moves // 5000  # so that a long walk back has a frame to itself
            self._take_route(result.route_by_parents())
        if with_best:
            yield from self.best.find()

    def _mark(self, side: Side, reach: Reach) -> Task:
        """Walk from the meeting back to one origin, through every square that is a move nearer to it."""
        meeting, depths = self._result.meeting.cells, reach.first_depths()
        plain_depths, stages, offsets, size = depths.data, self._stages, self._offsets, len(depths)
        cells: Many = meeting.tolist()
        work, from_start = 0, side is Side.START
        self.stages[meeting] = 1 + (depths[meeting[0]] if from_start else self.moves - depths[meeting[0]])
        for depth in reversed(range(depths[meeting[0]])):
            stage = 1 + (depth if from_start else self.moves - depth)
            if len(cells) > self._few:
                work += ARRAYS + 2 * len(cells) * len(offsets)
                cells = self._mark_at_once(np.asarray(cells), depths, depth, stage)
            else:
                work += LOOP // 3 + len(cells) * len(offsets) * PLAIN_JUMP
                further, cells = cells, []
                for cell in further:
                    for offset in offsets:
                        if 0 <= (to := cell + offset) < size and plain_depths[to] == depth and not stages[to]:
                            stages[to] = stage
                            cells.append(to)
            if work >= PIECE or not depth:
                self.progress = 0.15 * (2 - from_start - depth / self.moves)
                yield work
                work = 0

    def _mark_at_once(self, cells: Cells, depths: Cells, depth: int, stage: int) -> Many:
        landings = self.board.jumps_from(cells).ravel()
        landings = landings[depths.take(landings, mode="clip") == depth]
        # Each square once, without sorting: of all the jumps to it, one writes its number there last.
        numbers = self.stages[landings] = np.arange(len(landings), dtype=np.int32)
        cells = landings[self.stages[landings] == numbers]
        self.stages[cells] = stage
        return cells if len(cells) > self._few else list(cells.data)

    def _count(self, start: Cell) -> Task:
        """The routes to a square are the sum of the routes to the squares before it."""
        stages, offsets, work = self._stages, self._offsets, 0
        few: dict[Cell, int] = {start: 1}  # Python integers: 83 × 83 already overflows 64 bits
        cells, counts = np.empty(0, np.intp), np.empty(0, object)  # in place of `few`, while there are many
        self.tallies[start] = 1
        for stage in range(2, self.moves + 2):
            if len(few) > self._few:
                cells, counts, few = np.array(list(few)), np.array(list(few.values()), object), {}
            if few:
                before, few = few, {}
                for cell, count in before.items():
                    for offset in offsets:
                        if stages[cell + offset] == stage:
                            few[cell + offset] = few.get(cell + offset, 0) + count
                work += LOOP // 2 + len(before) * (len(offsets) * PLAIN_JUMP + count.bit_length() // 64)
                self._tally(few.items())
            else:
                cells, counts = self._count_at_once(cells, counts, stage)
                work += 2 * ARRAYS + len(cells) * len(offsets) * (6 + counts[0].bit_length() // 300)
                self._tally(zip(map(int, cells), counts, strict=True))
                if len(cells) <= self._few:
                    few = dict(zip(cells.tolist(), counts.tolist(), strict=True))
            if work >= PIECE:
                self.progress = 0.3 + 0.7 * (stage - 1) / self.moves
                yield work
                work = 0
        self.count = sum(few.values() or counts)

    def _tally(self, counts: Iterable[tuple[Cell, int]]) -> None:
        if len(self.tallies) < MOST_TALLIES:
            self.tallies.update(counts)

    def _count_at_once(self, cells: Cells, counts: Cells, stage: int) -> tuple[Cells, Cells]:
        landings = self.board.jumps_from(cells).ravel()
        jumps = (self.stages.take(landings, mode="clip") == stage).nonzero()[0]
        sources, landings = jumps // len(self._offsets), landings[jumps]
        order = np.arange(len(landings), dtype=np.int32)
        # Any one jump to a square can stand for it. The stages lend their room to find one.
        self.stages[landings] = order
        stands_for, self.stages[landings] = self.stages[landings], stage
        leads = stands_for == order
        counts = counts[sources]
        np.add.at(counts, stands_for[~leads], counts[~leads])
        return landings[leads], counts[leads]

    def _choose(self, direction: int) -> Task:
        """Like an odometer: change the last move that can change, and reset the ones after it."""
        cells = self.route.cells.copy()
        route, move = cells.data, self.moves
        while move:
            choices = self.onward(route[move - 1])[::direction]
            if route[move] != choices[-1]:
                route[move] = choices[choices.index(route[move]) + 1]
                break
            move -= 1
            if move % STRETCH == 0:
                yield self._stretch_work
        yield from self._complete(cells, move, direction)

    def _complete(self, cells: Cells, settled: int, direction: int) -> Task:
        route, choice = cells.data, 0 if direction > 0 else -1
        for first in range(settled, self.moves, STRETCH):
            for move in range(first, min(first + STRETCH, self.moves)):
                route[move + 1] = self.onward(route[move])[choice]
            yield self._stretch_work
        self._take_route(Squares(self.board, cells))

    @property
    def _stretch_work(self) -> int:
        return STRETCH * (LOOP // 4 + len(self._offsets) * PLAIN_JUMP // 2)
