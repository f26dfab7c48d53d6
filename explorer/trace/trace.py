"""The trace: an append-only record of a search, which can be read at any step.

A *step* takes one square from a frontier, and adds what that finds. A *turn* is the steps that find
one layer or, in a search without layers, a single step. Rewinding only changes the step that is asked
for: nothing is copied and nothing is undone.
"""

from bisect import bisect_left, bisect_right

import numpy as np

from explorer.board.board import Mask
from explorer.board.cells import Squares
from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import Size, Square
from explorer.errors import InputError
from explorer.solver.searches import BFS, DIJKSTRA, SEARCHES, Search
from explorer.trace.event_recorder import EventRecorder
from explorer.trace.layer_recorder import LayerRecorder
from explorer.trace.recorder import Ending, Recorder
from explorer.trace.snapshot import NEVER, Snapshot
from explorer.trace.work import PIECE, Task, complete

NOWHERE = (0, -1)  # the end of a flood


class Trace:
    """Pulls turns from a scene's search, or from another, when asked. With no end, it floods."""

    def __init__(self, scene: Scene, search: Search | None = None, flood_from: Square | None = None) -> None:
        if scene.start is None:
            raise InputError("a search needs a start")
        board, start, end = scene.board, scene.start, scene.end or NOWHERE
        if flood_from:
            start, end = flood_from, NOWHERE
        search = search or SEARCHES[scene.search]
        # No search can reach an attacked end either. A flood shows how far the piece gets.
        if not board.is_open(end):
            search = DIJKSTRA if search.counts_costs and board.has_costs else BFS
        if scene.size.longest > search.max_size:
            limit = Size(search.max_size, search.max_size)
            raise InputError(f"the search “{search.label}” runs on boards up to {limit}, not on {scene.size}")
        self.scene, self.search, self._board = scene, search, board
        self._recorder: Recorder
        if search.layered:
            self._recorder = LayerRecorder(search, search.layered(board, start, end), board, end)
        else:
            self._recorder = EventRecorder(search, board, start, end)
        self.turn_ends, self._start_takes = self._recorder.turn_ends, self._recorder.start_takes

    @property
    def finished(self) -> bool:
        return self._recorder.ending is not None

    @property
    def turns(self) -> int:
        return len(self.turn_ends) - 1

    @property
    def last_step(self) -> int:
        """The furthest step recorded. A finished search has one more than it took: the answer."""
        return self.turn_ends[-1] + self.finished

    @property
    def latest(self) -> Snapshot:
        return self.at(self.last_step)

    def pull(self, turns: int = 1, budget: int = PIECE) -> int:
        """Record the search's next turns, or fewer if that is more work than the budget. Give the work."""
        return self._recorder.pull(turns, budget)

    def pulls(self, turns: int | None = None, steps: int = 0) -> Task:
        """Search until so many turns (None for all) and then steps are recorded."""
        turns = NEVER if turns is None else turns
        while not self.finished and self.turns < turns:
            yield self.pull(min(turns - self.turns, NEVER))
        step = self.end_of(turns) + steps
        while not self.finished and self.last_step < step:
            last_turn = self.last_step - self.turn_ends[max(0, self.turns - 1)]
            yield self.pull(max(1, min((step - self.last_step) // max(1, last_turn) // 2, PIECE)))

    def finish(self) -> Snapshot:
        """In large pieces, which is quicker, as no frame waits between them."""
        while not self.finished:
            self.pull(NEVER - self.turns, 100 * PIECE)
        return self.latest

    def pull_to(self, turns: int | None, steps: int = 0) -> int:
        """Do all of `pulls`, and give the step that it leads to."""
        complete(self.pulls(turns, steps))
        return min(self.end_of(self.turns if turns is None else turns) + steps, self.last_step)

    def turn_sides(self) -> Mask:
        """By turn, from 1: whether it was the start's."""
        return np.diff(self._start_takes) > 0

    def turn_of(self, step: int) -> int:
        return min(bisect_left(self.turn_ends, step), self.turns)

    def side_of(self, turn: int) -> Side:
        return Side.END if turn and self._start_takes[turn] == self._start_takes[turn - 1] else Side.START

    def end_of(self, turn: int) -> int:
        """The step that shows a turn complete. For the last turn of all, that is the answer."""
        return self.last_step if turn >= self.turns else self.turn_ends[turn]

    def turn_after(self, step: int) -> int:
        """The first turn that is not complete at this step."""
        return bisect_right(self.turn_ends, step)

    def at(self, step: int) -> Snapshot:
        recorder, step = self._recorder, min(step, self.last_step)
        takes = min(step, self.turn_ends[-1])
        turn, done = self.turn_of(takes), step > takes
        side = self.side_of(turn)
        from_start = self._start_takes[turn] - (self.turn_ends[turn] - takes if side is Side.START else 0)
        taken = {Side.START: from_start, Side.END: takes - from_start}
        sides = {which: recorder.reach(which, taken[which]) for which in self.search.sides}
        before = recorder.reach(side, taken[side] - 1) if takes and not done else sides[side]
        added = sides[side].added_after(before.added)
        ending = recorder.ending or Ending(None, np.empty(0, np.intp))
        meeting = ending.meeting
        for reach in sides.values() if len(meeting) else ():
            meeting = meeting[reach.holds(meeting)]
        return Snapshot(
            scene=self.scene,
            search=self.search,
            sides=sides,
            step=step,
            turn=turn,
            side=side,
            added=added,
            line=recorder.last_line if done else recorder.line_after(step, bool(added)),
            meeting=Squares(self._board, meeting),
            done=done,
            moves=ending.moves if done else None,
            ran_out=ending.ran_out if done else None,
        )


def flood(scene: Scene, origin: Square) -> Trace:
    """Finished, its one side has every square's moves from any open square of the scene's board."""
    return Trace(scene, BFS, flood_from=origin)
