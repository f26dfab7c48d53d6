"""Estimates of the cost from every square to the end, by cell."""

from collections.abc import Callable

import numpy as np

from explorer.board.board import Board, Cell, Cells
from explorer.board.pieces import STEP, Piece
from explorer.board.square import Square

Estimate = Callable[[Cell], int]
Estimator = Callable[[Board, Square], Cells]


def safe(board: Board, end: Square) -> Cells:
    """The fewest moves that the distance allows, each at the lowest cost. It is never too high.

    >>> board = Board(8)
    >>> [int(safe(board, (0, 0))[board.cell(it)]) for it in [(0, 0), (1, 2), (1, 1), (6, 3), (7, 7)]]
    [0, 1, 2, 3, 6]
    """
    across, up = _distances(board, end)
    jumps = board.piece.jumps
    if board.piece.slides:
        in_line = ((across == up) & ((1, 1) in jumps)) | ((across * up == 0) & ((0, 1) in jumps))
        moves = np.where(in_line, np.sign(across + up), 2)
    else:
        straight, both = max(dx for dx, _ in jumps), max(dx + dy for dx, dy in jumps)
        moves = np.maximum(_divided_up(across, straight), _divided_up(up, straight))
        moves = np.maximum(moves, _divided_up(across + up, both))
        if all((dx + dy) % 2 for dx, dy in jumps):  # each move changes colour
            moves += (moves + across + up) & 1
    return _by_cell(board, moves, board.lowest_cost)


def too_high(board: Board, end: Square) -> Cells:
    """Squares across plus squares up, which forgets that one move can cover several."""
    across, up = _distances(board, end)
    return _by_cell(board, across + up, board.lowest_cost * overdone(board.piece))


def overdone(piece: Piece) -> int:
    """For a piece that takes one step, across plus up is safe, so it is multiplied."""
    return 3 if piece == STEP else 1


def _distances(board: Board, end: Square) -> tuple[Cells, Cells]:
    """A row of distances across, and a column of distances up."""
    across, up = (
        abs(np.arange(side, dtype=np.int32) - at) for side, at in zip(board.shape, end, strict=True)
    )
    return across[None, :], up[:, None]


def _divided_up(distances: Cells, by: int) -> Cells:
    return (distances + (by - 1)) // by


def _by_cell(board: Board, moves: Cells, cost: int) -> Cells:
    estimates = np.zeros(len(board.open), np.int32)
    board.grid(estimates)[:] = moves * cost
    return estimates
