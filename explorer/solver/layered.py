"""The breadth-first searches of `textbook`, a whole layer at a time with NumPy.

Every search is a generator of layers, so it works only as far as it is pulled. It returns the
side that ran out of squares, if one did. The public functions check their arguments first,
because a generator's body would not run until the first next().
"""

from collections.abc import Callable, Generator

from explorer.board.board import Board, checked_end
from explorer.board.pieces import KNIGHT
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.solver.formula import SMALLEST_SIZE, knight_moves
from explorer.solver.layer import Layer, expand, first_layer

Layers = Generator[Layer, None, Side | None]


def one_side(board: Board, origin: Square, side: Side, goal: Square | None = None) -> Layers:
    """Spread from the origin, a layer at a time, until the goal or the last square is reached."""
    frontier, goal_cell = first_layer(board, origin, side), None if goal is None else board.cell(goal)
    while len(frontier.cells):
        frontier.is_last = goal_cell is not None and goal_cell in frontier.cells
        yield frontier
        if frontier.is_last:
            return None
        frontier = expand(frontier)
    return side


def two_sides(
    board: Board, start: Square, end: Square, start_is_next: Callable[[Layer, Layer], bool]
) -> Layers:
    """Search from each end, a whole layer at a time, until the frontiers touch."""
    from_start, from_end = first_layer(board, start, Side.START), first_layer(board, end, Side.END)
    from_end.is_last = start == end
    yield from_start
    yield (layer := from_end)
    while not layer.is_last:
        if start_is_next(from_start, from_end):
            layer = from_start = expand(from_start)
            other = from_end
        else:
            layer = from_end = expand(from_end)
            other = from_start
        if not len(layer.cells):
            return layer.side
        layer.is_last = layer.touches(other)
        yield layer
    return None


def from_the_start(board: Board, start: Square, end: Square) -> Layers:
    return one_side(board, start, Side.START, end)


def in_turn(from_start: Layer, from_end: Layer) -> bool:
    return from_start.depth == from_end.depth


def the_smaller(from_start: Layer, from_end: Layer) -> bool:
    return len(from_start) <= len(from_end)


def bfs(board: Board, start: Square, end: Square | None = None) -> Layers:
    """Search from the start only. Without an end, flood the board.

    >>> [len(layer.squares) for layer in bfs(Board(8), (0, 0))]
    [1, 2, 9, 20, 21, 10, 1]
    """
    start = checked_end(board, start, "start")
    return one_side(board, start, Side.START, None if end is None else checked_end(board, end, "end"))


def bidirectional(board: Board, start: Square, end: Square) -> Layers:
    """Search from both ends in turn, the start first.

    >>> [f"{layer.side} {layer.depth}" for layer in bidirectional(Board(8), (0, 0), (1, 0))]
    ['start 0', 'end 0', 'start 1', 'end 1', 'start 2']
    """
    return two_sides(board, checked_end(board, start, "start"), checked_end(board, end, "end"), in_turn)


def smaller_first(board: Board, start: Square, end: Square) -> Layers:
    """Search from both ends, always growing the smaller frontier."""
    return two_sides(board, checked_end(board, start, "start"), checked_end(board, end, "end"), the_smaller)


def moves_found(search: Layers) -> int | None:
    """Run a search to its end. The moves are the depths of its sides, added up."""
    depths: dict[Side, int] = {}
    while True:
        try:
            layer = next(search)
        except StopIteration as stop:
            return None if stop.value else sum(depths.values())
        depths[layer.side] = layer.depth


def min_moves(board: Board, start: Square, end: Square) -> int | None:
    """The least number of moves from start to end, or None where there is no route.

    >>> min_moves(Board(8), (0, 0), (7, 7)), min_moves(Board(3), (0, 0), (1, 1))
    (6, None)
    """
    start, end = checked_end(board, start, "start"), checked_end(board, end, "end")
    side, is_empty = board.shape.width, board.open_count == board.shape.area
    if board.piece == KNIGHT and board.shape.is_square and side >= SMALLEST_SIZE and is_empty:
        return knight_moves(side, *start, *end)
    return moves_found(bidirectional(board, start, end))
