"""The trace: an append-only record of a search, which can be read at any step.

A *step* takes one square from a queue. A *turn* is the steps that found one layer. Rewinding
only changes the step that is asked for: nothing is copied and nothing is undone.
"""

from array import array
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from explorer.board.board import Board, Cells
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.solver.faulty import MAX_FAULTY_SIZE
from explorer.solver.layer import Layer, Side, Squares
from explorer.solver.layered import bfs
from explorer.solver.searches import COMPARABLE, FAULTY, FLOOD

NEVER = np.iinfo(np.int32).max  # the place, and the depth, of a square that is not in the log


class Log:
    """One side's squares in the order that they joined its queue. A square's *place* is its index."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.length = 0
        self.cells, self.parents = np.empty((2, board.open_count), np.int32)  # by place
        self.places, self.depths = np.full((2, len(board.open)), NEVER, np.int32)  # by cell
        self.layer_starts = array("i")  # by depth

    def append(self, layer: Layer, head: int) -> None:
        """Record a layer, found by expanding the squares from place `head` on."""
        first, self.length = self.length, self.length + len(layer)
        self.cells[first : self.length] = layer.cells
        self.parents[first : self.length] = head + layer.parent_places
        self.depths[layer.cells] = layer.depth
        self.places[layer.cells] = np.arange(first, self.length, dtype=np.int32)
        if layer and layer.depth == len(self.layer_starts):
            self.layer_starts.append(first)

    def tail(self, head: int) -> int:
        """How many squares had been found when `head` of them had been expanded."""
        return bisect_left(self.parents, head, hi=self.length)

    def place(self, square: Square) -> int:
        return int(self.places[self.board.cell(square)])

    def depth_at(self, place: int) -> int:
        return bisect_right(self.layer_starts, place) - 1

    def squares(self, first: int, stop: int) -> Squares:
        return Squares(self.board, self.cells[first:stop])

    def layer(self, depth: int) -> Squares:
        first, stop, *_ = (*self.layer_starts[depth : depth + 2], self.length, self.length)
        return self.squares(first, stop)

    def way_back(self, place: int, limit: int = NEVER) -> Squares:
        """The square at this place, its parent, and so on to the origin or for `limit` squares."""
        places, parents = array("i"), self.parents.data  # plain integers are quicker to follow
        while place >= 0 and len(places) < limit:
            places.append(place)
            place = parents[place]
        return Squares(self.board, self.cells[np.asarray(places)])


class Span(NamedTuple):
    """One side at one step: places below `head` are expanded, and from there to `tail` is the queue."""

    head: int
    tail: int
    depth: int  # of the last square found


class Snapshot(NamedTuple):
    """A trace as it stood at one step."""

    trace: "Trace"
    step: int
    turn: int  # the one that the step belongs to, from 1; 0 before the first step
    side: Side  # whose turn that is
    spans: dict[Side, Span]
    done: bool  # past the last step, where the answer is known

    def queue(self, side: Side) -> Squares:
        return self.trace.logs[side].squares(*self.spans[side][:2])

    def depth(self, side: Side, square: Square) -> int | None:
        """The square's depth, if this side has reached it by now."""
        log = self.trace.logs[side]
        place = log.place(square)
        return log.depth_at(place) if place < self.spans[side].tail else None

    @property
    def current(self) -> Square | None:
        """The square that this step took from its queue."""
        head = self.spans[self.side].head
        return self.trace.logs[self.side].squares(head - 1, head)[0] if self.turn else None

    @property
    def shared(self) -> Cells:
        """The cells that both sides hold by now."""
        cells = self.trace.meeting
        for side, log in self.trace.logs.items():
            cells = cells[log.places[cells] < self.spans[side].tail]
        return cells

    @property
    def reached(self) -> int:
        """Distinct squares."""
        twice = len(self.shared) if len(self.spans) > 1 and len(self.trace.meeting) else 0
        return sum(span.tail for span in self.spans.values()) - twice


class Trace:
    """Pulls layers from a scene's search when asked, and keeps them. With no end, it floods."""

    def __init__(self, scene: Scene, search: str | None = None) -> None:
        if scene.start is None:
            raise InputError("a search needs a start")
        if search == FAULTY and scene.size > MAX_FAULTY_SIZE:
            raise InputError(f"the faulty search runs on boards up to {MAX_FAULTY_SIZE} × {MAX_FAULTY_SIZE}")
        self.scene, self.board = scene, scene.board
        self.origins = {Side.START: scene.start}
        if scene.end is None or not self.board.is_open(scene.end):
            # No side can grow from an attacked end; the start's side shows how far it gets.
            self.search = FLOOD if scene.end is None else "bfs"
            self._layers = bfs(self.board, scene.start)
        else:
            self.search = search or scene.search
            self._layers = COMPARABLE[self.search].run(self.board, scene.start, scene.end)
            if self.search != "bfs":
                self.origins[Side.END] = scene.end
        self.logs = {side: Log(self.board) for side in self.origins}
        self.turn_ends = array("i", [0])  # the step that ends each turn
        self._start_heads = array("i", [0])  # how many of those steps were the start's
        self.meeting: Cells = np.empty(0, np.intp)
        self.moves: int | None = None
        self.ran_out: Side | None = None
        for _ in self.origins:
            self.pull()

    @property
    def finished(self) -> bool:
        return self.moves is not None or self.ran_out is not None

    @property
    def turns(self) -> int:
        return len(self.turn_ends) - 1

    @property
    def last_step(self) -> int:
        """The furthest step recorded. A finished search has one more than it took: the answer."""
        return self.turn_ends[-1] + self.finished

    @property
    def logged(self) -> int:
        return sum(log.length for log in self.logs.values())

    def pull(self) -> int:
        """Record the search's next layer, and say how many squares that expanded."""
        before = self.turn_ends[-1]
        try:
            layer = next(self._layers)
        except StopIteration as stop:
            self.ran_out = side = stop.value
            self._end_turn(side, self.logs[side].length - self._head(side))
        else:
            self.logs[layer.side].append(layer, self._head(layer.side))
            self._end_turn(layer.side, len(layer.expanded))
            self._look_for_meeting(layer)
        if self.finished:
            self._layers.close()  # frees the search's arrays
        return self.turn_ends[-1] - before

    def finish(self) -> "Trace":
        while not self.finished:
            self.pull()
        return self

    def _head(self, side: Side) -> int:
        return self._start_heads[-1] if side is Side.START else self.turn_ends[-1] - self._start_heads[-1]

    def _end_turn(self, side: Side, steps: int) -> None:
        if steps:
            self.turn_ends.append(self.turn_ends[-1] + steps)
            self._start_heads.append(self._start_heads[-1] + (steps if side is Side.START else 0))

    def _look_for_meeting(self, layer: Layer) -> None:
        if other := self.logs.get(layer.side.other):
            places = other.places.take(layer.cells)
            if places.min(initial=NEVER) < NEVER:
                self.meeting = layer.cells[places < NEVER]
                self.moves = layer.depth + other.depth_at(int(places.min()))
        elif self.scene.end and self.logs[Side.START].place(self.scene.end) < NEVER:
            self.meeting, self.moves = np.array([self.board.cell(self.scene.end)]), layer.depth

    def turn_of(self, step: int) -> int:
        return min(bisect_left(self.turn_ends, step), self.turns)

    def side_of(self, turn: int) -> Side:
        return Side.END if turn and self._start_heads[turn] == self._start_heads[turn - 1] else Side.START

    def end_of(self, turn: int) -> int:
        """The step that shows a turn complete. For the last turn of all, that is the answer."""
        return self.last_step if turn >= self.turns else self.turn_ends[turn]

    def turn_after(self, step: int) -> int:
        """The first turn that is not complete at this step."""
        return bisect_right(self.turn_ends, step)

    def at(self, step: int) -> Snapshot:
        step = min(step, self.last_step)
        taken = min(step, self.turn_ends[-1])
        turn = self.turn_of(taken)
        side = self.side_of(turn)
        start_head = self._start_heads[turn] - (self.turn_ends[turn] - taken if side is Side.START else 0)
        spans = {}
        for (which, log), head in zip(self.logs.items(), (start_head, taken - start_head), strict=False):
            tail = log.tail(head)
            spans[which] = Span(head, tail, log.depth_at(tail - 1))
        return Snapshot(self, step, turn, side, spans, done=step > taken)

    @property
    def latest(self) -> Snapshot:
        return self.at(self.last_step)

    def found_route(self) -> Squares:
        """The route that the parents give, through the first square of the meeting."""
        if self.moves is None:
            return Squares(self.board, self.meeting)
        first, *rest = (log.way_back(int(log.places[self.meeting[0]])).cells for log in self.logs.values())
        return Squares(self.board, np.concatenate([first[::-1], *(way[1:] for way in rest)]))
