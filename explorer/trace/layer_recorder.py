"""Records a layered search, which gives the same snapshots as its textbook twin at a fraction of the cost."""

from functools import cache
from typing import NamedTuple

import numpy as np

from explorer.board.board import Board
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.solver.layer import Layer
from explorer.solver.layered import Layers
from explorer.solver.searches import Search
from explorer.trace.event_recorder import EventRecorder
from explorer.trace.layer_log import LayerLog, LayerReach
from explorer.trace.recorder import Ending, Recorder
from explorer.trace.snapshot import NEVER, Reach
from explorer.trace.work import ARRAYS, LOOP, PIECE, PLAIN_JUMP

LOGGING = 4  # the work for each square of a wide layer, beside its jumps


class Lines(NamedTuple):
    first: int
    take: int
    add: int
    found: int
    no_route: int


@cache
def rehearse(search: Search) -> Lines:
    """Run the textbook twin on 3 × 3, to see at which line it stands after each kind of step."""
    one_jump = EventRecorder(search, Board(3), (0, 0), (1, 2))
    no_jump = EventRecorder(search, Board(3), (1, 1), (0, 0))
    one_jump.pull(1, PIECE)
    no_jump.pull(1, PIECE)
    first, add = (one_jump.line_after(step, has_added=True) for step in (0, 1))
    return Lines(first, no_jump.line_after(1, has_added=False), add, one_jump.last_line, no_jump.last_line)


class LayerRecorder(Recorder):
    def __init__(self, search: Search, layers: Layers, board: Board, end: Square) -> None:
        super().__init__()
        self._layers, self._lines, self._board, self._end = layers, rehearse(search), board, end
        self._logs = {side: LayerLog(board) for side in search.sides}
        for log in self._logs.values():
            log.append(layer := next(layers))  # depth 0
        if layer.is_last:
            self._end_in(layer)

    def pull(self, turns: int, budget: int) -> int:
        layers, logs, work, jumps = self._layers, self._logs, 0, len(self._board.offsets)
        from_start, turn_ends, start_takes = logs[Side.START], self.turn_ends, self.start_takes
        for _ in range(turns):
            try:
                layer = next(layers)
            except StopIteration as stop:
                self._run_out(stop.value)
                break
            logs[layer.side].append(layer)
            steps = len(layer.taken)
            turn_ends.append(turn_ends[-1] + steps)
            start_takes.append(from_start.taken)
            if isinstance(layer.cells, list):
                work += LOOP + steps * jumps * PLAIN_JUMP
            else:
                work += ARRAYS + steps * (jumps + LOGGING)
            if layer.is_last:
                self._end_in(layer)
            if layer.is_last or work >= budget:
                break
        return work

    def _run_out(self, side: Side) -> None:
        """The last turn takes what is left, and finds nothing."""
        log = self._logs[side]
        steps, log.taken = log.length - log.taken, log.length
        self.turn_ends.append(self.turn_ends[-1] + steps)
        self.start_takes.append(self._logs[Side.START].taken)
        self.ending = Ending(None, log.cells[:0], ran_out=side)

    def _end_in(self, layer: Layer) -> None:
        self._layers.close()  # frees the search's arrays
        if other := self._logs.get(layer.side.other):
            entries = other.entries.take(cells := np.asarray(layer.cells))
            self.ending = Ending(layer.depth + other.depth_of(int(entries.min())), cells[entries < NEVER])
        else:
            self.ending = Ending(layer.depth, np.array([self._board.cell(self._end)]))

    def reach(self, side: Side, taken: int) -> Reach:
        return LayerReach(self._logs[side], taken)

    def line_after(self, step: int, has_added: bool) -> int:
        if not step:
            return self._lines.first
        return self._lines.add if has_added else self._lines.take

    @property
    def last_line(self) -> int:
        return self._lines.no_route if self.ending and self.ending.ran_out else self._lines.found
