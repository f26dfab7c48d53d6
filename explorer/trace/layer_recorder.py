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
from explorer.trace.recorder import Ending, Recorder, Turn
from explorer.trace.snapshot import NEVER, Reach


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
    one_jump.pull()
    no_jump.pull()
    return Lines(
        one_jump.lines[0], no_jump.lines[1], one_jump.lines[1], one_jump.last_line, no_jump.last_line
    )


class LayerRecorder(Recorder):
    def __init__(self, search: Search, layers: Layers, board: Board, end: Square) -> None:
        self._layers, self._lines, self._board, self._end = layers, rehearse(search), board, end
        self._logs = {side: LayerLog(board) for side in search.sides}
        for _ in search.sides:
            self.pull()  # depth 0

    def pull(self) -> Turn:
        try:
            layer = next(self._layers)
        except StopIteration as stop:
            side, log = stop.value, self._logs[stop.value]
            steps, self.ending = log.length - log.taken, Ending(None, log.cells[:0], ran_out=side)
        else:
            side, steps = layer.side, len(layer.taken)
            self._logs[side].append(layer)
            self.ending = self._ending_in(layer)
        if self.ending:
            self._layers.close()  # frees the search's arrays
        return Turn(side, steps, work=steps)

    def _ending_in(self, layer: Layer) -> Ending | None:
        other = self._logs.get(layer.side.other)
        if other is None:
            end = self._board.cell(self._end)
            return (
                Ending(layer.depth, np.array([end])) if self._logs[layer.side].entries[end] < NEVER else None
            )
        entries = other.entries.take(layer.cells)
        if (first := int(entries.min())) == NEVER:
            return None
        return Ending(layer.depth + other.depth_of(first), layer.cells[entries < NEVER])

    def reach(self, side: Side, taken: int) -> Reach:
        return LayerReach(self._logs[side], taken)

    def line_after(self, step: int, has_added: bool) -> int:
        if not step:
            return self._lines.first
        return self._lines.add if has_added else self._lines.take

    @property
    def last_line(self) -> int:
        return self._lines.no_route if self.ending and self.ending.ran_out else self._lines.found
