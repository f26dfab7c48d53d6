"""The public searches: generators of layers, which work only as far as they are pulled.

Each function checks its arguments first, because a generator's body would not run until the first next().
"""

from collections.abc import Generator

import numpy as np

from explorer.board.board import Board, checked_end
from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.pieces import KNIGHT
from explorer.board.square import Square
from explorer.solver.formula import SMALLEST_SIZE, knight_moves
from explorer.solver.waves import Many, TurnRule, Wave, Waves, in_turn, only_the_start, the_smaller


class Layer:
    """The squares that one side first reaches at one depth, in queue order, each with its parent."""

    __slots__ = ("_board", "_cells", "_jumps", "_taken", "depth", "side")

    def __init__(self, wave: Wave, taken: Many) -> None:
        self.side, self.depth = wave.side, wave.depth
        self._board, self._cells, self._jumps, self._taken = wave.board, wave.layer, wave.jumps, taken

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return f"<Layer from the {self.side}, depth {self.depth}, {len(self)} squares>"

    @property
    def squares(self) -> Squares:
        return Squares(self._board, np.asarray(self._cells))

    @property
    def parents(self) -> Squares:
        """The square that each of `squares` was reached from. At depth 0 that is the square itself."""
        if not self.depth:
            return self.squares
        return Squares(
            self._board, np.asarray(self._taken)[np.asarray(self._jumps) // self._board.most_moves]
        )


Layers = Generator[Layer, None, Side | None]  # it returns the side that ran out of squares, if one did


def _layers(board: Board, start: Square, end: Square | None, rule: TurnRule) -> Layers:
    waves = Waves(board, board.cell(start), None if end is None else board.cell(end), rule)
    yield Layer(waves.from_start, [])
    if rule is not only_the_start:
        yield Layer(waves.from_end, [])
    while not waves.is_over:
        wave = waves.next
        taken = wave.layer
        waves.advance(1)
        if not len(wave.layer):
            return wave.side
        yield Layer(wave, taken)
    return None


def bfs(board: Board, start: Square, end: Square | None = None) -> Layers:
    """Search from the start only. Without an end, flood the board.

    >>> [len(layer.squares) for layer in bfs(Board(8), (0, 0))]
    [1, 2, 9, 20, 21, 10, 1]
    """
    start = checked_end(board, start, "start")
    return _layers(board, start, None if end is None else checked_end(board, end, "end"), only_the_start)


def bidirectional(board: Board, start: Square, end: Square) -> Layers:
    """Search from both ends in turn, the start first.

    >>> [f"{layer.side} {layer.depth}" for layer in bidirectional(Board(8), (0, 0), (1, 0))]
    ['start 0', 'end 0', 'start 1', 'end 1', 'start 2']
    """
    return _layers(board, checked_end(board, start, "start"), checked_end(board, end, "end"), in_turn)


def smaller_first(board: Board, start: Square, end: Square) -> Layers:
    """Search from both ends, always growing the smaller frontier."""
    return _layers(board, checked_end(board, start, "start"), checked_end(board, end, "end"), the_smaller)


def moves_found(search: Layers) -> int | None:
    """Run a search to its end, and return its moves: the depths of its sides, added up."""
    depths: dict[Side, int] = {}
    while True:
        try:
            layer = next(search)
        except StopIteration as stop:
            return None if stop.value else sum(depths.values())
        depths[layer.side] = layer.depth


def min_moves(board: Board, start: Square, end: Square) -> int | None:
    """Return the least number of moves from start to end, or None where there is no route.

    >>> min_moves(Board(8), (0, 0), (7, 7)), min_moves(Board(3), (0, 0), (1, 1))
    (6, None)
    """
    start, end = checked_end(board, start, "start"), checked_end(board, end, "end")
    side, is_empty = board.shape.width, board.open_count == board.shape.area
    if board.piece == KNIGHT and board.shape.is_square and side >= SMALLEST_SIZE and is_empty:
        return knight_moves(side, *start, *end)
    return moves_found(bidirectional(board, start, end))
