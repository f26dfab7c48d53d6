"""Many squares, held as an array of cells."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import NDArray

from explorer.board.graph import Graph, Nodes
from explorer.board.square import Square

STRETCHES = 32


class Squares(Sequence[Square]):
    """A read-only sequence of (x, y), made from cells only as it is read. On any graph, its nodes' places."""

    def __init__(self, graph: Graph, cells: Nodes) -> None:
        self.graph, self.cells = graph, cells

    @classmethod
    def of(cls, graph: Graph, squares: Iterable[Square]) -> "Squares":
        return cls(graph, np.array([graph.node_at(square) for square in squares], np.intp))

    @cached_property
    def coordinates(self) -> tuple[Nodes, Nodes]:
        """Kept, as a maze's route can have a million squares and is drawn again and again."""
        xs, ys = self.graph.coordinates(self.cells)
        return xs.astype(np.int16), ys.astype(np.int16)  # a quarter as much to look through

    @cached_property
    def bends(self) -> "Squares":
        """Read as a way: its ends, and the squares at which it changes direction."""
        bends = np.ones(len(self), np.bool_)
        bends[1:-1] = np.diff(self.cells, 2) != 0
        return Squares(self.graph, self.cells[bends])

    @cached_property
    def stretches(self) -> NDArray[np.uint8]:
        """Read as a way, by cell: in which of its STRETCHES equal parts the cell lies, from 1. 0 off it."""
        stretches = np.zeros(self.graph.node_limit, np.uint8)
        for number, cells in enumerate(np.array_split(self.cells, STRETCHES), 1):
            stretches[cells] = number
        return stretches

    def __len__(self) -> int:
        return len(self.cells)

    @overload
    def __getitem__(self, index: int) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> "Squares": ...
    def __getitem__(self, index: int | slice) -> "Square | Squares":
        if isinstance(index, slice):
            return Squares(self.graph, self.cells[index])
        return self.graph.place(self.cells[index])

    def __iter__(self) -> Iterator[Square]:
        xs, ys = self.coordinates
        return zip(xs.tolist(), ys.tolist(), strict=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))
