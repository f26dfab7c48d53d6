"""The trace of a user's program, which has run elsewhere and is told to us a step at a time."""

from array import array
from dataclasses import replace

import numpy as np

from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.solver.searches import BFS, BOTH_SIDES, ONE_SIDE, Promise
from explorer.trace.events import EventLog, EventSide
from explorer.trace.snapshot import NEVER, Question, SideSnapshot, Snapshot


class ProgramTrace:
    """It takes any order of events, as a faulty search keeps no rules. Both ends wait from the beginning."""

    def __init__(self, scene: Scene, two_sided: bool) -> None:
        assert scene.start and scene.end
        sides = BOTH_SIDES if two_sided else ONE_SIDE
        self._question, self._board = Question.of(scene), scene.board
        self._search = replace(BFS, promise=Promise.NOTHING, sides=sides, has_layers=False, twin=None)
        origins = zip(sides, map(self._board.cell, (scene.start, scene.end)), strict=False)
        self._logs = {side: EventLog(self._board, cell, self._search) for side, cell in origins}
        self._counts = {side: array("I", [0, 1]) for side in sides}  # by step: the takes, and the entries

    def take(self, side: Side, square: Square) -> None:
        log = self._logs[side]
        entry = log.lasts[self._board.cell(square)]
        if entry != NEVER and log.taken_at[entry] == NEVER:
            log.taken_at[entry] = len(log.takes)
            log.takes.append(entry)

    def add(self, side: Side, square: Square, parent: Square, depth: int) -> None:
        """The parent has been added."""
        log, cell = self._logs[side], self._board.cell(square)
        lasts = log.lasts
        log.parents.append(lasts[self._board.cell(parent)])
        log.earlier.append(lasts[cell])
        lasts[cell] = len(log.nodes)
        log.nodes.append(cell)
        log.depths.append(depth)
        log.taken_at.append(NEVER)

    def end_step(self) -> None:
        for side, log in self._logs.items():
            self._counts[side].extend((len(log.takes), len(log.nodes)))

    def finish(self) -> None:
        for log in self._logs.values():
            log.index()

    def at(self, step: int) -> Snapshot:
        sides: dict[Side, SideSnapshot] = {
            side: EventSide(log, *self._counts[side][2 * step : 2 * step + 2])
            for side, log in self._logs.items()
        }
        none = Squares(self._board, np.empty(0, np.intp))
        return Snapshot(self._question, self._search, sides, step, step, Side.START, none, none, self.at)
