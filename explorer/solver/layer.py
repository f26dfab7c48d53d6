"""Layers, and `expand`, the one step of a search that needs NumPy."""

import numpy as np

from explorer.board.board import Board, Cells
from explorer.board.cells import Squares
from explorer.board.side import Side
from explorer.board.square import Square

UNCLAIMED = np.int32(2**31 - 1)
FEW_JUMPS = 96  # up to so many, as in a maze, plain Python is done before NumPy has begun

Many = Cells | list[int]  # a list where there are few


def most_in_a_list(board: Board) -> int:
    """How many squares have few jumps. A slider's are not just additions, so it always uses NumPy."""
    return 0 if board.piece.slides else FEW_JUMPS // max(1, len(board.offsets))


class Claims:
    """What one side remembers between layers."""

    def __init__(self, board: Board, side: Side) -> None:
        self.board, self.side = board, side
        # By cell: UNCLAIMED, or 0 once it is reached or if it is closed. The zeros after the last cell
        # catch long jumps off the top and, as a negative index counts from the end, off the bottom.
        self.claims = np.zeros(len(board.open) + board.offsets.max(initial=0), np.int32)
        np.multiply(board.open, UNCLAIMED, out=self.claims[: len(board.open)])
        self.unclaimed, self.offsets = self.claims.data, board.offsets.tolist()  # for plain Python
        self.few = most_in_a_list(board)
        self._offsets, self._numbers = board.offsets[:0], self.claims[:0]

    def jumps_from(self, cells: Cells) -> tuple[Cells, Cells]:
        """Where each jump from each cell lands, in the order that a queue tries them, and their numbers."""
        count = len(cells) * len(self.offsets)
        if count > len(self._offsets):  # kept between layers: flat arrays add twice as fast as a table
            self._offsets = np.tile(self.board.offsets, 2 * max(len(cells), self.board.shape.longest))
            self._numbers = np.arange(1, len(self._offsets) + 1, dtype=np.int32)
        if self.board.piece.slides:
            return self.board.jumps_from(cells).ravel(), self._numbers[:count]
        landings = cells.repeat(len(self.offsets))
        landings += self._offsets[:count]
        return landings, self._numbers[:count]


class Layer:
    """The squares that one side first reaches at one depth, in queue order, each with its parent."""

    __slots__ = ("cells", "depth", "is_last", "jumps", "reached", "side", "taken")

    def __init__(self, reached: Claims, depth: int, cells: Many, taken: Many, jumps: Many) -> None:
        self.reached, self.side = reached, reached.side
        self.depth = depth
        self.cells = cells
        self.taken = taken  # the cells taken from the queue to find these
        self.jumps = jumps  # for each cell, the number of the jump that found it, counting through `taken`
        self.is_last = False  # whether it holds the goal, or touches the other side

    def __len__(self) -> int:
        return len(self.cells)

    def __repr__(self) -> str:
        return f"<Layer from the {self.side}, depth {self.depth}, {len(self)} squares>"

    @property
    def squares(self) -> Squares:
        return Squares(self.reached.board, np.asarray(self.cells))

    @property
    def parents(self) -> Squares:
        """The square that each of `squares` was reached from. At depth 0 that is the square itself."""
        if not self.depth:
            return self.squares
        return Squares(self.reached.board, np.asarray(self.taken)[self.parent_places])

    @property
    def parent_places(self) -> Cells:
        """Where each square's parent stands in `taken`."""
        jumps: Cells = np.asarray(self.jumps)
        return jumps // max(1, len(self.reached.offsets))

    def touches(self, other: "Layer") -> bool:
        """Whether the side of `other` has reached any of these squares."""
        if not isinstance(self.cells, list):
            return bool(np.count_nonzero(other.reached.claims[self.cells]) < len(self.cells))
        for cell in self.cells:  # noqa: SIM110  (any() would take three times as long)
            if not other.reached.unclaimed[cell]:
                return True
        return False


def first_layer(board: Board, origin: Square, side: Side) -> Layer:
    """Depth 0: the origin alone."""
    reached = Claims(board, side)
    reached.claims[board.cell(origin)] = 0
    return Layer(reached, 0, [board.cell(origin)], taken=[], jumps=[-1])


def expand(layer: Layer) -> Layer:
    """Make every jump from every square of the layer, and keep the landings that are new."""
    reached, taken = layer.reached, layer.cells
    if len(taken) > reached.few:
        return _expand_at_once(layer, np.asarray(taken))
    unclaimed, cells, jumps, number = reached.unclaimed, [], [], 0
    for cell in taken if isinstance(taken, list) else taken.tolist():
        for offset in reached.offsets:
            if unclaimed[cell + offset]:
                unclaimed[cell + offset] = 0
                cells.append(cell + offset)
                jumps.append(number)
            number += 1
    return Layer(reached, layer.depth + 1, cells, taken, jumps)


def _expand_at_once(layer: Layer, taken: Cells) -> Layer:
    reached = layer.reached
    landings, numbers = reached.jumps_from(taken)
    # Several jumps may land on one square, and a queue keeps the first: the lowest number claims it.
    # (np.unique would sort the squares out of queue order.)
    np.minimum.at(reached.claims, landings, numbers)
    jumps = (reached.claims.take(landings) == numbers).nonzero()[0]
    cells = landings[jumps]
    reached.claims[cells] = 0
    return Layer(reached, layer.depth + 1, cells, taken, jumps)
