"""Many squares, held as an array of cells."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import NDArray

from explorer.board.board import Board, Cells
from explorer.board.square import Square

STRETCHES = 32


class Squares(Sequence[Square]):
    """A read-only sequence of (x, y), made from cells only as it is read."""

    def __init__(self, board: Board, cells: Cells) -> None:
        self.board, self.cells = board, cells

    @classmethod
    def of(cls, board: Board, squares: Iterable[Square]) -> "Squares":
        return cls(board, np.array([board.cell(square) for square in squares], np.intp))

    @cached_property
    def coordinates(self) -> tuple[Cells, Cells]:
        """Kept, as a maze's route can have a million squares and is drawn again and again."""
        xs, ys = self.board.coordinates(self.cells)
        return xs.astype(np.int16), ys.astype(np.int16)  # a quarter as much to look through

    @cached_property
    def bends(self) -> "Squares":
        """Read as a way: its ends, and the squares at which it changes direction."""
        bends = np.ones(len(self), np.bool_)
        bends[1:-1] = np.diff(self.cells, 2) != 0
        return Squares(self.board, self.cells[bends])

    @cached_property
    def stretches(self) -> NDArray[np.uint8]:
        """Read as a way, by cell: in which of its STRETCHES equal parts the cell lies, from 1. 0 off it."""
        stretches = np.zeros(len(self.board.open), np.uint8)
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
            return Squares(self.board, self.cells[index])
        return self.board.square(self.cells[index])

    def __iter__(self) -> Iterator[Square]:
        xs, ys = self.coordinates
        return zip(xs.tolist(), ys.tolist(), strict=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))
