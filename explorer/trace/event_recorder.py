"""Records a textbook search: its takes and adds, and the line at which its generator stands."""

from array import array
from types import FrameType, GeneratorType
from typing import cast

import numpy as np

from explorer.board.board import Board
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.solver.events import Take
from explorer.solver.graph import Graph
from explorer.solver.searches import Search
from explorer.trace.event_log import EventLog
from explorer.trace.event_reach import EventReach
from explorer.trace.recorder import Ending, Recorder
from explorer.trace.snapshot import Reach
from explorer.trace.work import ARRAYS, EVENT, LOOP, PLAIN_JUMP


class EventRecorder(Recorder):
    """It reads one take ahead, as only that shows that a step or a turn is over."""

    def __init__(self, search: Search, board: Board, start: Square, end: Square) -> None:
        super().__init__()
        self._search, self._board, self._end = search, board, end
        origins = {Side.START: board.cell(start), Side.END: board.cell(end)}
        estimates = search.estimator(board, end) if search.estimator else None
        self._logs = {side: EventLog(board, origins[side], search, estimates) for side in search.sides}
        estimate = () if estimates is None else (estimates.data.__getitem__,)
        self._events = search.textbook(Graph(board), *origins.values(), *estimate)
        # Held, as a generator lets go of its frame when it returns.
        self._frame = cast("FrameType", cast("GeneratorType[object, None, object]", self._events).gi_frame)
        self._first_line: int = self._frame.f_lineno
        self._places = array("I")  # by step: the frame's f_lasti, which is quicker to read than its line
        self._step_work = 2 * EVENT + len(board.offsets) * PLAIN_JUMP
        try:
            self._ahead = cast("Take", next(self._events))
        except StopIteration as stop:
            self.ending = self._ending(stop.value, Side.START)

    def pull(self, turns: int, budget: int) -> int:
        steps, before = max(1, budget // self._step_work), self._events_so_far()
        if self._search.has_layers or len(self._logs) > 1:
            work = self._pull_in_turns(turns, steps) * LOOP
        else:  # each step is a turn, so they can all be recorded in one go
            self._record(min(turns, steps))
            recorded = array("I", range(len(self.turn_ends), len(self._places) + 1))
            self.turn_ends += recorded
            self.start_takes += recorded
            work = len(recorded) * len(self._board.offsets) * PLAIN_JUMP
        for log in self._logs.values():
            log.index()
        return ARRAYS + work + (self._events_so_far() - before) * EVENT

    def _events_so_far(self) -> int:
        return sum(len(log.cells) + len(log.takes) for log in self._logs.values())

    def _pull_in_turns(self, turns: int, steps: int) -> int:
        """Give the number of steps."""
        first = len(self._places)
        for _ in range(turns):
            layer = self._layer_ahead()
            self._record(1)
            while self._search.has_layers and not self.ending and self._layer_ahead() == layer:
                self._record(1)
            self.turn_ends.append(len(self._places))
            self.start_takes.append(len(self._logs[Side.START].takes))
            if self.ending or len(self._places) >= first + steps:
                break
        return len(self._places) - first

    def _layer_ahead(self) -> tuple[Side, int]:
        log = self._logs[self._ahead.side]
        return self._ahead.side, log.depths[log.next_entry(self._ahead.square)]

    def _record(self, steps: int) -> None:
        side = self._ahead.side
        try:
            self._ahead = self._logs[side].record(
                self._ahead, steps, self._events, self._frame, self._places.append
            )
        except StopIteration as stop:
            self.ending = self._ending(stop.value, side)

    def _ending(self, depth: int | None, side: Side) -> Ending:
        for log in self._logs.values():
            log.index()
        reaches = {which: self.reach(which, len(log.takes)) for which, log in self._logs.items()}
        if depth is None:
            other_is_empty = side.other in reaches and not reaches[side.other].waiting
            ran_out = side.other if other_is_empty and reaches[side].waiting else side
            return Ending(None, np.empty(0, np.intp), ran_out)
        if side.other not in reaches:
            moves = len(reaches[side].way_back(self._end)) - 1 if self._search.counts_costs else depth
            return Ending(moves, np.array([self._board.cell(self._end)]))
        cells = reaches[side].added_after(0).cells
        return Ending(depth, cells[reaches[side.other].holds(cells)])

    def reach(self, side: Side, taken: int) -> Reach:
        return EventReach(self._logs[side], taken)

    def line_after(self, step: int, has_added: bool) -> int:
        if not step:
            return self._first_line
        place = self._places[step - 1]
        return next(line or 0 for first, stop, line in self._frame.f_code.co_lines() if first <= place < stop)

    @property
    def last_line(self) -> int:
        return int(self._frame.f_lineno)
