"""The board as a textbook search sees it: squares, the moves from each, and what a landing costs."""

from collections.abc import Callable

import numpy as np

from explorer.board.board import Board, Cell


class Graph:
    """A search never looks inside a square. So here each is its cell, which Python hashes fastest."""

    def __init__(self, board: Board) -> None:
        self._offsets: list[int] = board.offsets.tolist()
        # The zeros after the last cell catch long jumps off the top and, counted from the end, the bottom.
        self._open = np.pad(board.open, (0, max(self._offsets, default=0))).tobytes()
        self._board, self._slides = board, board.piece.slides
        self.cost: Callable[[Cell], int] = board.costs.tolist().__getitem__  # quicker to read than an array

    def moves_from(self, square: Cell) -> list[Cell]:
        is_open, moves = self._open, []
        if self._slides:
            return [to for to in self._board.jumps_from(np.array([square]))[0].tolist() if is_open[to]]
        for offset in self._offsets:
            if is_open[landing := square + offset]:
                moves.append(landing)
        return moves
