"""Records a textbook search: its takes and adds, and the line at which its generator stands."""

from array import array
from types import GeneratorType
from typing import Any, cast

import numpy as np

from explorer.board.board import Board
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.solver.events import Take
from explorer.solver.searches import Search
from explorer.trace.event_log import EventLog, EventReach
from explorer.trace.recorder import Ending, Recorder, Turn
from explorer.trace.snapshot import Reach

TAKE_WORK = 150  # a take in plain Python costs as much as so many in a layer


class EventRecorder(Recorder):
    """It reads one take ahead, as only that shows that a step or a turn is over."""

    def __init__(self, search: Search, board: Board, start: Square, end: Square) -> None:
        self._search, self._board, self._end = search, board, end
        origins = {Side.START: start, Side.END: end}
        self._logs = {side: EventLog(board, origins[side], search.frontier) for side in search.sides}
        self._events = search.textbook(board, start, end)
        # Held, as a generator lets go of its frame when it returns.
        self._frame: Any = cast("GeneratorType[object, None, object]", self._events).gi_frame
        self.lines = array("i")  # by step
        self._ahead = self._read_step(Side.START)

    def _read_step(self, side: Side) -> Take | None:
        """Log what follows a take, up to the next one."""
        self.lines.append(self._frame.f_lineno)
        try:
            while not isinstance(event := next(self._events), Take):
                self._logs[side].add(event)
                self.lines[-1] = self._frame.f_lineno
        except StopIteration as stop:
            self.ending = self._ending(stop.value, side)
            return None
        return event

    def _ending(self, moves: int | None, side: Side) -> Ending:
        reaches = {which: self.reach(which, len(log.takes)) for which, log in self._logs.items()}
        if moves is None:
            other_is_empty = side.other in reaches and not reaches[side.other].frontier
            ran_out = side.other if other_is_empty and reaches[side].frontier else side
            return Ending(None, np.empty(0, np.intp), ran_out)
        if side.other not in reaches:
            return Ending(moves, np.array([self._board.cell(self._end)]))
        cells = reaches[side].added_after(0).cells
        return Ending(moves, cells[reaches[side.other].holds(cells)])

    def _layer_of(self, take: Take) -> tuple[Side, int]:
        log = self._logs[take.side]
        return take.side, log.depths[log.next_entry(take.square)]

    def pull(self) -> Turn:
        steps, layer = 0, (Side.START, 0)
        while (take := self._ahead) and (not steps or self._goes_on_with(layer, take)):
            steps, layer = steps + 1, self._layer_of(take)
            self._logs[take.side].take(take.square)
            self._ahead = self._read_step(take.side)
        return Turn(layer[0], steps, work=steps * TAKE_WORK)

    def _goes_on_with(self, layer: tuple[Side, int], take: Take) -> bool:
        return self._search.has_layers and self._layer_of(take) == layer

    def reach(self, side: Side, taken: int) -> Reach:
        return EventReach(self._logs[side], taken)

    def line_after(self, step: int, has_added: bool) -> int:
        return self.lines[step]

    @property
    def last_line(self) -> int:
        return int(self._frame.f_lineno)
