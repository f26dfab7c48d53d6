"""Many squares, held as an array of cells."""

from collections.abc import Iterable, Iterator, Sequence
from typing import overload

import numpy as np

from explorer.board.board import Board, Cells
from explorer.board.square import Square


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
