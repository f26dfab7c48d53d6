"""The board: its size, its piece, its blocks and costs, and how squares are numbered for NumPy."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from explorer.board.costs import CostGrid
from explorer.board.graph import Graph, Node, Nodes
from explorer.board.pieces import Jump, Piece, check_room, piece_from
from explorer.board.square import Size, Square, checked_size, checked_square, on_board, square_name
from explorer.errors import InputError, quoted

Cell = Node  # what a board calls its nodes
Cells = Nodes
Mask = NDArray[np.bool_]
Value = TypeVar("Value", bound=np.generic)

CLOSED = 0  # a cell of the spare row


class Board(Graph):
    """A board on which one piece moves. It cannot land on a block, and a block stops a slider.

    A *cell* is a square as one number, so that a jump is one addition. Each row is padded on
    the right, and there is a spare row below and above: a jump off any edge finds a closed cell.
    The open cells are the graph's nodes. Every move can be made both ways, and costs what its landing does.
    """

    def __init__(
        self,
        size: int | tuple[int, int],
        piece: Piece | str | Jump = "knight",
        blocked: Iterable[Square] | Mask = (),
        *,
        costs: CostGrid | None = None,
        occupied: Mask | None = None,
    ) -> None:
        """`occupied` stops a slider in place of `blocked`: it passes attacked squares, but not a man."""
        self.shape = width, height = checked_size(size)
        self.piece = piece_from(piece)
        check_room(self.piece, self.shape)
        reach = self.shape.longest - 1 if self.piece.slides else 1
        jumps = [(dx * times, dy * times) for dx, dy in self.piece.jumps for times in range(1, reach + 1)]
        self._jumps = [(dx, dy) for dx, dy in jumps if abs(dx) < width and abs(dy) < height]
        self.stride = width + max((dx for dx, _ in self._jumps), default=0)
        self.offsets = np.array([dy * self.stride + dx for dx, dy in self._jumps], np.intp)
        self.node_limit, self.most_moves = (height + 2) * self.stride, len(self.offsets)
        # The zeros after the last cell catch long jumps off the top and, counted from the end, the bottom.
        padded = bytearray(self.node_limit + self.offsets.max(initial=0))
        self.open = np.frombuffer(padded, np.bool_, self.node_limit)
        self.grid(self.open)[:] = ~mask_of(blocked, self.shape)
        self.open.flags.writeable = False
        self.has_costs, self._costs, self._occupied = costs is not None, costs, occupied
        # The same in the forms that plain Python reads fastest.
        self._is_open, self._leaps = padded, [] if self.piece.slides else self.offsets.tolist()
        self._cost_list: list[int] = []

    def __repr__(self) -> str:
        (width, height), blocks = self.shape, self.shape.area - self.open_count
        return f"<Board {width} x {height}, {self.piece.name}, {blocks} blocked>"

    @property
    def size(self) -> int | tuple[int, int]:
        """For users' programs: a square board's side, or a rectangle's width and height."""
        return self.shape.width if self.shape.is_square else (self.shape.width, self.shape.height)

    @cached_property
    def costs(self) -> NDArray[np.int16]:
        """By cell."""
        costs = np.ones(len(self.open), np.int16)
        if self._costs is not None:
            self.grid(costs)[:] = self._costs
        return costs

    @cached_property
    def open_count(self) -> int:
        return int(np.count_nonzero(self.open))

    @cached_property
    def lowest_cost(self) -> int:
        return int(self.costs[self.open].min()) if self.has_costs and self.open_count else 1

    def cost_at(self, square: Square) -> int:
        """Return what landing on the square costs."""
        return int(self.costs[self.cell(square)]) if self.has_costs else 1

    def cell(self, square: Square) -> Cell:
        return (int(square[1]) + 1) * self.stride + int(square[0])

    def square(self, cell: Cell) -> Square:
        row, x = divmod(int(cell), self.stride)
        return x, row - 1

    def grid(self, by_cell: NDArray[Value]) -> NDArray[Value]:
        """Return a view, indexed [y, x], of an array that has an entry for each cell."""
        return by_cell.reshape(-1, self.stride)[1:-1, : self.shape.width]

    def is_open(self, place: Square) -> bool:
        return on_board(place, self.shape) and bool(self.open[self.cell(place)])

    def landings(self, square: Square) -> list[Square]:
        """Return where the piece comes down, blocks included. A slider goes no further than a block."""
        landings = []
        for dx, dy in self.piece.jumps:
            landing = square[0] + dx, square[1] + dy
            while on_board(landing, self.shape):
                landings.append(landing)
                if not self.piece.slides or self._stops[self.cell(landing)]:
                    break
                landing = landing[0] + dx, landing[1] + dy
        return landings

    def open_landings(self, square: Square) -> list[Square]:
        """Return the squares that the piece can move to. This is `moves_from`, for squares."""
        return [landing for landing in self.landings(square) if self.is_open(landing)]

    # The board as a graph.

    def nodes(self) -> Nodes:
        return np.flatnonzero(self.open)

    def place(self, node: Node) -> Square:
        return self.square(node)

    def node_at(self, place: Square) -> Node:
        return self.cell(place)

    def coordinates(self, nodes: Nodes) -> tuple[Nodes, Nodes]:
        rows = nodes // self.stride
        return nodes - rows * self.stride, rows - 1

    def name(self, node: Node) -> str:
        return square_name(self.square(node), self.shape)

    def short_name(self, node: Node) -> str:
        return self.name(node).strip("()").replace(" ", "")

    @cached_property
    def widest_name(self) -> str:
        return self.short_name(self.cell(self.shape.last_square))

    def moves_from(self, node: Node) -> list[Node]:
        is_open, moves = self._is_open, []
        for offset in self._leaps or self._slides_from(node):
            if is_open[landing := node + offset]:
                moves.append(landing)
        return moves

    def _slides_from(self, cell: Cell) -> list[int]:
        offsets: list[int] = (self._slides[cell] - cell).tolist()
        return offsets

    def cost(self, first: Node, second: Node) -> int:
        try:
            return self._cost_list[second]
        except IndexError:  # the list is made only now, as most boards are never asked
            self._cost_list = self.costs.tolist()
            return int(self.costs[second])

    def route_cost(self, route: Nodes) -> int:
        return int(self.costs[route[1:]].sum()) if self.has_costs else len(route) - 1

    def jumps_from(self, nodes: Nodes) -> Nodes:
        """Return a row for each cell, of where each offset leads."""
        return self._slides[nodes] if self.piece.slides else np.add.outer(nodes, self.offsets)

    moves_to, jumps_to = moves_from, jumps_from

    def estimates(self, end: Node) -> Nodes:
        """Return the fewest moves that the distance allows, each at the lowest cost.

        >>> board = Board(8)
        >>> board.grid(board.estimates(board.cell((0, 0)))).diagonal().tolist()
        [0, 2, 2, 2, 4, 4, 4, 6]
        """
        (across, up), jumps = self.distances(end), self.piece.jumps
        if self.piece.slides:
            in_line = ((across == up) & ((1, 1) in jumps)) | ((across * up == 0) & ((0, 1) in jumps))
            moves = np.where(in_line, np.sign(across + up), 2)
        else:
            straight, both = max(dx for dx, _ in jumps), max(dx + dy for dx, dy in jumps)
            moves = np.maximum(_divided_up(across, straight), _divided_up(up, straight))
            moves = np.maximum(moves, _divided_up(across + up, both))
            if all((dx + dy) % 2 for dx, dy in jumps):  # each move changes colour
                moves += (moves + across + up) & 1
        return self.by_cell(moves * self.lowest_cost)

    def distances(self, cell: Cell) -> tuple[Cells, Cells]:
        """Return a row of the squares' distances across from the cell, and a column of their distances up."""
        x, y = self.square(cell)
        columns, rows = (np.arange(side, dtype=np.int32) for side in self.shape)
        return abs(columns - x)[None, :], abs(rows - y)[:, None]

    def by_cell(self, grid: Cells) -> Cells:
        """Return a grid's numbers as an array by cell."""
        numbers = np.zeros(self.node_limit, np.int32)
        self.grid(numbers)[:] = grid
        return numbers

    @cached_property
    def _stops(self) -> Mask:
        """By cell, whether a slider can go no further."""
        stops = np.ones(len(self.open), np.bool_)
        self.grid(stops)[:] = ~self.grid(self.open) if self._occupied is None else self._occupied
        return stops

    @cached_property
    def _slides(self) -> Cells:
        slides = np.add.outer(np.arange(len(self.open)), self.offsets)
        for number, jump in enumerate(self._jumps):
            if max(map(abs, jump)) > 1:  # it goes on from the jump before it
                slides[self._stops.take(slides[:, number - 1], mode="clip"), number] = CLOSED
        return slides


def _divided_up(distances: Cells, by: int) -> Cells:
    return (distances + (by - 1)) // by


def mask_of(squares: Iterable[Square] | Mask, size: Size) -> Mask:
    """Return the squares as a grid of booleans, indexed [y, x]."""
    if isinstance(squares, np.ndarray) and squares.dtype == np.bool_:
        if squares.shape != (size.height, size.width):
            raise InputError(f"a grid of blocks must be {size}, row by row, not {squares.shape}")
        return squares
    if not isinstance(squares, Iterable):
        raise InputError(f"the blocks must be a collection of squares, not {quoted(squares)}")
    mask = np.zeros((size.height, size.width), np.bool_)
    for square in squares:
        x, y = checked_square(square, size)
        mask[y, x] = True
    return mask


def checked_end(board: Board, square: Square, role: str) -> Square:
    """Return the square, provided that a search can start or end there."""
    if not isinstance(board, Board):
        raise InputError(f"a search needs a Board, such as Board(8), not {quoted(board)}")
    try:
        square = checked_square(square, board.shape)
    except InputError as error:
        raise InputError(f"the {role}: {error}") from None
    if not board.is_open(square):
        raise InputError(f"the {role}, {square_name(square, board.shape)}, is blocked")
    return square
