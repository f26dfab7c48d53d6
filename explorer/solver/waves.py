"""The fast twin of the breadth-first searches in `textbook`: a whole layer at a time, with NumPy."""

from array import array
from collections.abc import Callable

import numpy as np

from explorer.board.board import Board, Cell, Cells
from explorer.board.graph import Side

UNCLAIMED = np.int32(2**31 - 1)
FEW_JUMPS = 96  # up to so many, as in a maze, plain Python is done before NumPy has begun

Many = Cells | list[int]  # a list where there are few


class Wave:
    """One side of the search. `layer` is its frontier, in queue order."""

    def __init__(self, board: Board, side: Side, origin: Cell | None) -> None:
        self.board, self.side = board, side
        # By cell: UNCLAIMED, or 0 once it is reached or if it is closed. The zeros after the last cell
        # catch long jumps off the top and, as a negative index counts from the end, off the bottom.
        self.claims = np.zeros(board.node_limit + board.offsets.max(initial=0), np.int32)
        np.multiply(board.open, UNCLAIMED, out=self.claims[: board.node_limit])
        self.unclaimed = self.claims.data  # quicker for plain Python
        self.layer: Many = []
        if origin is not None:
            self.layer, self.unclaimed[origin] = [origin], 0
        self.depth = self.taken = 0
        self.layer_starts = array("I", [0])  # by depth: how many cells the layers before it hold
        # What the last `advance` has found, and the number of the jump that found each, counting through
        # all the jumps from the cells that it took. The origin is found by none.
        self.found: Many = self.layer
        self.jumps: Many = [-1]
        self.jumps_made = 0
        self._offsets, self._numbers = board.offsets[:0], self.claims[:0]

    def spread(self) -> None:
        """Make every jump from every cell of the layer at once, and keep the landings that are new."""
        self.depth, self.taken = self.depth + 1, self.taken + len(self.layer)
        self.layer_starts.append(self.taken)
        landings, numbers = self._jumps_from(np.asarray(self.layer))
        # Several jumps may land on one square, and a queue keeps the first: the lowest number claims it.
        # (np.unique would sort the squares out of queue order.)
        np.minimum.at(self.claims, landings, numbers)
        self.jumps = jumps = (self.claims.take(landings) == numbers).nonzero()[0]
        self.found = self.layer = landings[jumps]
        self.claims[self.layer] = 0

    def _jumps_from(self, cells: Cells) -> tuple[Cells, Cells]:
        """Return where each jump lands, in the order that a queue tries them, and the jumps' numbers."""
        board = self.board
        count = len(cells) * board.most_moves
        if count > len(self._offsets):  # kept between layers: flat arrays add twice as fast as a table
            self._offsets = np.tile(board.offsets, 2 * max(len(cells), board.shape.longest))
            self._numbers = np.arange(1, len(self._offsets) + 1, dtype=np.int32)
        if board.piece.slides:
            return board.jumps_from(cells).ravel(), self._numbers[:count]
        landings = cells.repeat(board.most_moves)
        landings += self._offsets[:count]
        return landings, self._numbers[:count]


TurnRule = Callable[[Wave, Wave], Wave]  # given the start's wave and the end's, returns whose turn it is


def only_the_start(from_start: Wave, from_end: Wave) -> Wave:
    return from_start


def in_turn(from_start: Wave, from_end: Wave) -> Wave:
    return from_start if from_start.depth == from_end.depth else from_end


def the_smaller(from_start: Wave, from_end: Wave) -> Wave:
    return from_start if len(from_start.layer) <= len(from_end.layer) else from_end


class Waves:
    """A wave from each end, until they touch or one runs out. With no end, the start's floods the board."""

    def __init__(self, board: Board, start: Cell, end: Cell | None, rule: TurnRule) -> None:
        self.from_start, self.from_end = Wave(board, Side.START, start), Wave(board, Side.END, end)
        self.last = self.next = self.from_start  # whose turn it was, and whose it is
        self.is_over = start == end
        self.turn_ends = array("I", [0])  # by turn: how many cells have been taken
        self.start_takes = array("I", [0])  # how many of those were the start's
        self._rule, self._offsets = rule, board.offsets.tolist()
        # A slider's jumps are not just additions, so it always uses NumPy.
        self._few = 0 if board.piece.slides else FEW_JUMPS // max(1, board.most_moves)

    def advance(self, most_turns: int) -> tuple[Wave, ...]:
        """Take one wide turn, or up to so many thin ones. Return the waves whose `found` is new."""
        wave, from_start, from_end = self.next, self.from_start, self.from_end
        if len(wave.layer) <= self._few:
            self._take_thin_turns(most_turns)
            return from_start, from_end
        wave.spread()
        other = from_end if wave is from_start else from_start
        self.is_over = not 0 < len(wave.layer) == np.count_nonzero(other.claims[wave.layer])
        self.turn_ends.append(from_start.taken + from_end.taken)
        self.start_takes.append(from_start.taken)
        self.last, self.next = wave, self._rule(from_start, from_end)
        return (wave,)

    def _take_thin_turns(self, most_turns: int) -> None:
        """The same in plain Python. A corridor has a turn for each square, so this loop makes few calls."""
        from_start, from_end, offsets, is_over = self.from_start, self.from_end, self._offsets, False
        sides = {}
        for wave, other in (from_start, from_end), (from_end, from_start):
            found, jumps = list[Cell](), list[int]()
            wave.found, wave.jumps, wave.jumps_made = found, jumps, 0
            sides[wave] = wave.unclaimed, other.unclaimed, found, jumps
        wave, rule, few, jumps_each = self.next, self._rule, self._few, len(offsets)
        for _ in range(most_turns):
            unclaimed, unclaimed_by_other, found, jumps = sides[wave]
            taken, layer = wave.layer, []
            for cell in taken if type(taken) is list else map(int, taken):
                for offset in offsets:
                    if unclaimed[cell + offset]:
                        landing = cell + offset
                        unclaimed[landing] = 0
                        layer.append(landing)
                        jumps.append(wave.jumps_made)  # the cell's first jump tells the parent as well
                        is_over = is_over or not unclaimed_by_other[landing]
                wave.jumps_made += jumps_each
            found += layer
            wave.layer, wave.depth, wave.taken = layer, wave.depth + 1, wave.taken + len(taken)
            wave.layer_starts.append(wave.taken)
            self.turn_ends.append(from_start.taken + from_end.taken)
            self.start_takes.append(from_start.taken)
            self.last, wave = wave, rule(from_start, from_end)
            if is_over or not layer or len(wave.layer) > few:
                break
        self.next, self.is_over = wave, is_over or not layer
