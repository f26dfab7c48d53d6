"""Layers, and `expand`, the one step of a search that needs NumPy."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import overload

import numpy as np

from explorer.solver.board import Board, Cells
from explorer.solver.square import Square


class Side(StrEnum):
    START = "start"
    END = "end"

    @property
    def other(self) -> "Side":
        return Side.END if self is Side.START else Side.START


class Squares(Sequence[Square]):
    """A read-only sequence of (x, y), made from cells only as it is read."""

    def __init__(self, board: Board, cells: Cells) -> None:
        self.board, self.cells = board, cells

    @classmethod
    def of(cls, board: Board, squares: Iterable[Square]) -> "Squares":
        return cls(board, np.array([board.cell(square) for square in squares], np.intp))

    def __len__(self) -> int:
        return len(self.cells)

    @overload
    def __getitem__(self, index: int) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> "Squares": ...
    def __getitem__(self, index: int | slice) -> "Square | Squares":
        if isinstance(index, slice):
            return Squares(self.board, self.cells[index])
        return self.board.square(self.cells[index])

    def __iter__(self) -> Iterator[Square]:
        xs, ys = self.board.coordinates(self.cells)
        return zip(xs.tolist(), ys.tolist(), strict=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


class Reached:
    """What one side remembers between layers."""

    def __init__(self, board: Board, side: Side) -> None:
        self.board, self.side = board, side
        self.unreached = board.open.copy()
        self.first_jump = np.empty(len(board.open), np.int32)  # scratch space for `expand`


class Layer:
    """The squares that one side first reaches at one depth, in queue order, each with its parent."""

    __slots__ = ("cells", "depth", "expanded", "jumps", "reached")

    def __init__(self, reached: Reached, depth: int, cells: Cells, expanded: Cells, jumps: Cells) -> None:
        self.reached = reached
        self.depth = depth
        self.cells = cells
        self.expanded = expanded  # the cells taken from the queue to find these
        self.jumps = jumps  # for each cell, the number of the jump that found it, counting through `expanded`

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
        return Squares(self.reached.board, self.expanded[self.parent_places] if self.depth else self.cells)

    @property
    def parent_places(self) -> Cells:
        """Where each square's parent stands in `expanded`."""
        return self.jumps // max(1, len(self.reached.board.offsets))

    def part(self, first: int, stop: int) -> "Layer":
        return Layer(self.reached, self.depth, self.cells[first:stop], self.expanded, self.jumps[first:stop])

    def holds(self, square: Square) -> bool:
        return self.reached.board.cell(square) in self.cells

    def touches(self, other: "Layer") -> bool:
        """Whether the side of `other` has reached any of these squares."""
        return b"\0" in other.reached.unreached.take(self.cells).tobytes()  # far quicker than .all()


def first_layer(board: Board, origin: Square, side: Side) -> Layer:
    """Depth 0: the origin alone."""
    reached = Reached(board, side)
    cells = np.array([board.cell(origin)], np.intp)
    reached.unreached[cells] = False
    return Layer(reached, 0, cells, expanded=cells[:0], jumps=np.array([-1], np.intp))


def expand(layer: Layer) -> Layer:
    """Make every jump from every square of the layer, and keep the landings that are new."""
    reached = layer.reached
    landings = np.add.outer(reached.board.offsets, layer.cells).T.ravel()
    jumps = reached.unreached.take(landings, mode="clip").nonzero()[0]
    cells = landings.take(jumps)
    # Several jumps may land on one square, and a queue keeps the first. Written in reverse, the
    # first is the one that stays. (np.unique would sort the squares out of queue order.)
    reached.first_jump[cells[::-1]] = jumps[::-1].astype(np.int32)
    jumps = jumps.compress(reached.first_jump.take(cells) == jumps)
    cells = landings.take(jumps)
    reached.unreached[cells] = False
    return Layer(reached, layer.depth + 1, cells, layer.cells, jumps)
