"""Layers, and `expand`, the one step of a search that needs NumPy."""

import numpy as np

from explorer.board.board import Board, Cells
from explorer.board.cells import Squares
from explorer.board.side import Side
from explorer.board.square import Square

UNCLAIMED = np.int32(2**31 - 1)


class Claims:
    """What one side remembers between layers."""

    def __init__(self, board: Board, side: Side) -> None:
        self.board, self.side = board, side
        # By cell: UNCLAIMED, or 0 once it is reached or if it is closed. The zeros after the last cell
        # catch long jumps off the top and, as a negative index counts from the end, off the bottom.
        self.claims = np.zeros(len(board.open) + board.offsets.max(initial=0), np.int32)
        np.multiply(board.open, UNCLAIMED, out=self.claims[: len(board.open)])
        self._offsets, self._numbers = board.offsets[:0], self.claims[:0]

    def jumps_from(self, cells: Cells) -> tuple[Cells, Cells]:
        """Where each jump from each cell lands, in the order that a queue tries them, and their numbers."""
        landings = cells.repeat(len(self.board.offsets))
        count = len(landings)
        if count > len(self._offsets):  # kept between layers: flat arrays add twice as fast as a table
            self._offsets = np.tile(self.board.offsets, 2 * max(len(cells), self.board.size))
            self._numbers = np.arange(1, len(self._offsets) + 1, dtype=np.int32)
        landings += self._offsets[:count]
        return landings, self._numbers[:count]


class Layer:
    """The squares that one side first reaches at one depth, in queue order, each with its parent."""

    __slots__ = ("cells", "depth", "jumps", "reached", "taken")

    def __init__(self, reached: Claims, depth: int, cells: Cells, taken: Cells, jumps: Cells) -> None:
        self.reached = reached
        self.depth = depth
        self.cells = cells
        self.taken = taken  # the cells taken from the queue to find these
        self.jumps = jumps  # for each cell, the number of the jump that found it, counting through `taken`

    def __len__(self) -> int:
        return len(self.cells)

    def __repr__(self) -> str:
        return f"<Layer from the {self.side}, depth {self.depth}, {len(self)} squares>"

    @property
    def side(self) -> Side:
        return self.reached.side

    @property
    def squares(self) -> Squares:
        return Squares(self.reached.board, self.cells)

    @property
    def parents(self) -> Squares:
        """The square that each of `squares` was reached from. At depth 0 that is the square itself."""
        return Squares(self.reached.board, self.taken[self.parent_places] if self.depth else self.cells)

    @property
    def parent_places(self) -> Cells:
        """Where each square's parent stands in `taken`."""
        return self.jumps // max(1, len(self.reached.board.offsets))

    def holds(self, square: Square) -> bool:
        return self.reached.board.cell(square) in self.cells

    def touches(self, other: "Layer") -> bool:
        """Whether the side of `other` has reached any of these squares."""
        unclaimed = np.count_nonzero(other.reached.claims[self.cells])  # quicker than .all()
        return bool(unclaimed < len(self.cells))


def first_layer(board: Board, origin: Square, side: Side) -> Layer:
    """Depth 0: the origin alone."""
    reached = Claims(board, side)
    cells = np.array([board.cell(origin)], np.intp)
    reached.claims[cells] = 0
    return Layer(reached, 0, cells, taken=cells[:0], jumps=np.array([-1], np.intp))


def expand(layer: Layer) -> Layer:
    """Make every jump from every square of the layer, and keep the landings that are new."""
    reached = layer.reached
    landings, numbers = reached.jumps_from(layer.cells)
    # Several jumps may land on one square, and a queue keeps the first: the lowest number claims it.
    # (np.unique would sort the squares out of queue order.)
    np.minimum.at(reached.claims, landings, numbers)
    jumps = (reached.claims.take(landings) == numbers).nonzero()[0]
    cells = landings[jumps]
    reached.claims[cells] = 0
    return Layer(reached, layer.depth + 1, cells, layer.cells, jumps)
