"""The board: its size, its piece, its blocks, and how squares are numbered for NumPy."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from explorer.board.pieces import Jump, Piece, piece_from
from explorer.board.square import Square, checked_size, checked_square, on_board, square_name
from explorer.errors import InputError, quoted

Cells = NDArray[np.signedinteger]
Mask = NDArray[np.bool_]
Value = TypeVar("Value", bound=np.generic)


class Board:
    """A square board on which one piece jumps over blocks but cannot land on them.

    A *cell* is a square as one number, so that a jump is one addition. Each row is padded on
    the right, and there is a spare row below and above: a jump off any edge finds a closed cell.
    """

    def __init__(
        self, size: int, piece: Piece | str | Jump = "knight", blocked: Iterable[Square] | Mask = ()
    ) -> None:
        self.size = checked_size(size)
        self.piece = piece_from(piece)
        jumps = [jump for jump in self.piece.jumps if max(map(abs, jump)) < self.size]
        self.stride = self.size + max((dx for dx, _ in jumps), default=0)
        self.offsets = np.array([dy * self.stride + dx for dx, dy in jumps], np.intp)
        self.open = np.zeros((self.size + 2) * self.stride, np.bool_)
        self.grid(self.open)[:] = ~mask_of(blocked, self.size)
        self.open.flags.writeable = False
        self.open_count = int(np.count_nonzero(self.open))

    def __repr__(self) -> str:
        blocks = self.size**2 - self.open_count
        return f"<Board {self.size} x {self.size}, {self.piece.name}, {blocks} blocked>"

    def cell(self, square: Square) -> int:
        return (int(square[1]) + 1) * self.stride + int(square[0])

    def square(self, cell: int) -> Square:
        row, x = divmod(int(cell), self.stride)
        return x, row - 1

    def coordinates(self, cells: Cells) -> tuple[Cells, Cells]:
        """The x and the y of many cells."""
        rows = cells // self.stride
        return cells - rows * self.stride, rows - 1

    def grid(self, by_cell: NDArray[Value]) -> NDArray[Value]:
        """A view, indexed [y, x], of an array that has an entry for each cell."""
        return by_cell.reshape(-1, self.stride)[1:-1, : self.size]

    def is_open(self, square: Square) -> bool:
        return on_board(square, self.size) and bool(self.open[self.cell(square)])

    def landings(self, square: Square) -> list[Square]:
        """Where the piece's jumps come down on the board, blocked squares included."""
        x, y = square
        return [(x + dx, y + dy) for dx, dy in self.piece.jumps if on_board((x + dx, y + dy), self.size)]

    def moves_from(self, square: Square) -> list[Square]:
        return [landing for landing in self.landings(square) if self.is_open(landing)]


def mask_of(squares: Iterable[Square] | Mask, size: int) -> Mask:
    """The squares as a grid of booleans, indexed [y, x]."""
    if isinstance(squares, np.ndarray) and squares.dtype == np.bool_:
        if squares.shape != (size, size):
            raise InputError(f"a grid of blocks must be {size} × {size}, not {squares.shape}")
        return squares
    if not isinstance(squares, Iterable):
        raise InputError(f"the blocks must be a collection of squares, not {quoted(squares)}")
    mask = np.zeros((size, size), np.bool_)
    for square in squares:
        x, y = checked_square(square, size)
        mask[y, x] = True
    return mask


def checked_end(board: Board, square: Square, role: str) -> Square:
    """The square, provided that a search can start or end there."""
    if not isinstance(board, Board):
        raise InputError(f"a search needs a Board, such as Board(8), not {quoted(board)}")
    try:
        square = checked_square(square, board.size)
    except InputError as error:
        raise InputError(f"the {role}: {error}") from None
    if not board.is_open(square):
        raise InputError(f"the {role}, {square_name(square, board.size)}, is blocked")
    return square
