"""The trace: an append-only record of a search, which can be read at any step.

A *step* takes one square from a frontier, and adds what that finds. A *turn* is the steps that find
one layer or, in a search without layers, a single step. Rewinding only changes the step that is asked
for: nothing is copied and nothing is undone.
"""

from bisect import bisect_left, bisect_right

import numpy as np

from explorer.board.board import Board, Mask
from explorer.board.cells import Squares
from explorer.board.graph import Graph, Side
from explorer.board.scene import Scene
from explorer.board.square import Size, Square
from explorer.errors import InputError
from explorer.solver.searches import BFS, BIDIRECTIONAL, DIJKSTRA, ONE_SIDE, SEARCHES, Search
from explorer.trace.events import EventRecorder
from explorer.trace.layers import LayerRecorder
from explorer.trace.snapshot import NEVER, Question, Snapshot
from explorer.trace.work import PIECE, Task, complete

TWIN_ABOVE = 100  # on a board with a longer side, a search's fast twin runs in place of its textbook code


def is_small(graph: Graph) -> bool:
    """Return whether every search that is shown on it runs its textbook code."""
    return not isinstance(graph, Board) or graph.shape.longest <= TWIN_ABOVE


class Trace:
    """Pulls turns from a search when asked. A scene names its own search, unless another is given."""

    def __init__(self, asked: Scene | Question, search: Search | None = None, is_shown: bool = True) -> None:
        """A search that is not shown is only wanted for its answer, so its twin runs on any board."""
        self.question = question = Question.of(asked) if isinstance(asked, Scene) else asked
        graph, search = (
            question.graph,
            search or (SEARCHES[question.scene.search] if question.scene else BIDIRECTIONAL),
        )
        # On a board, a search with no end is a distance map. On a graph it is a traversal, as exams have it.
        if question.end is None and (
            isinstance(graph, Board) or search.estimator or search.sides != ONE_SIDE
        ):
            search = DIJKSTRA if search.counts_costs and graph.has_costs else BFS
        self.search, uses_twin = search, False
        if isinstance(graph, Board):
            if graph.shape.longest > search.max_size:
                limit = Size(search.max_size, search.max_size)
                raise InputError(
                    f"the search “{search.label}” runs on boards up to {limit}, not on {graph.shape}"
                )
            uses_twin = search.twin is not None and not (is_shown and is_small(graph))
        checks = is_small(graph) and not search.is_faulty
        self._recorder = (
            LayerRecorder(search, question) if uses_twin else EventRecorder(search, question, checks)
        )
        self.turn_ends = self._recorder.turn_ends  # the step that ends each turn
        self._start_takes = self._recorder.start_takes  # how many of those steps were the start's

    @property
    def scene(self) -> Scene:
        """Only for a search that was given a scene."""
        assert self.question.scene
        return self.question.scene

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
        """Record the search's next turns, or as much of them as the budget allows. Return the work."""
        return 0 if self.finished else self._recorder.pull(turns, budget)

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
        """Return the result. The search runs in large pieces, as no frame waits between them."""
        while not self.finished:
            self.pull(NEVER - self.turns, 100 * PIECE)
        return self.latest

    def pull_to(self, turns: int | None, steps: int = 0) -> int:
        """Do all of `pulls`, and return the step that it leads to."""
        complete(self.pulls(turns, steps))
        return min(self.end_of(self.turns if turns is None else turns) + steps, self.last_step)

    def next_take(self, step: int) -> int:
        """Return the first step after this one that does not skip a stale entry. It may be the answer."""
        while True:
            step = self.pull_to(0, step + 1)
            if not (entry := self.at(step).current_entry) or not entry.is_stale:
                return step

    def turn_sides(self) -> Mask:
        """Return, by turn from 1, whether it was the start's."""
        return np.diff(self._start_takes) > 0

    def turn_of(self, step: int) -> int:
        return min(bisect_left(self.turn_ends, step), self.turns)

    def side_of(self, turn: int) -> Side:
        return Side.END if turn and self._start_takes[turn] == self._start_takes[turn - 1] else Side.START

    def end_of(self, turn: int) -> int:
        """Return the step that shows a turn complete. For the last turn of all, that is the answer."""
        return self.last_step if turn >= self.turns else self.turn_ends[turn]

    def turn_after(self, step: int) -> int:
        """Return the first turn that is not complete at this step."""
        return bisect_right(self.turn_ends, step)

    def at(self, step: int) -> Snapshot:
        recorder, step = self._recorder, min(step, self.last_step)
        takes = min(step, self.turn_ends[-1])
        turn, done = self.turn_of(takes), step > takes
        side = self.side_of(turn)
        from_start = self._start_takes[turn] - (self.turn_ends[turn] - takes if side is Side.START else 0)
        taken = {Side.START: from_start, Side.END: takes - from_start}
        sides = {which: recorder.side_after(which, taken[which]) for which in self.search.sides}
        before = recorder.side_after(side, taken[side] - 1) if takes and not done else sides[side]
        added = sides[side].added_after(before.added)
        meeting = recorder.ending.meeting if recorder.ending else np.empty(0, np.intp)
        for own in sides.values() if len(meeting) else ():
            meeting = meeting[own.holds(meeting)]
        met, ending = Squares(self.question.graph, meeting), recorder.ending if done else None
        question, estimates = self.question, recorder.estimates
        return Snapshot(
            question, self.search, sides, step, turn, side, added, met, self.at, estimates, ending
        )


def flood(scene: Scene, origin: Square) -> Trace:
    """Return a trace that, once finished, has every square's moves from an open square of the board."""
    return Trace(Question(scene.graph, scene.graph.node_at(origin), None, scene), BFS, is_shown=False)
