"""A scene: one question for the solver, as an immutable value."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from explorer.board.board import Board, Mask, mask_of
from explorer.board.chess import CHESSBOARD, MAN_NAMES, Position, man_name
from explorer.board.costs import CostGrid, Costs, check_room_for_costs, unpack_costs
from explorer.board.own_graph import SHEET, OwnGraph
from explorer.board.pieces import KNIGHT, Piece, check_room
from explorer.board.square import Size, Square, checked_size, checked_square, square_name
from explorer.errors import InputError
from explorer.words import about_nodes, say

NEEDS_A_BOARD = "this needs a board, but the scene is a graph"


class Obstacle(Enum):
    """Why the piece cannot land on a square."""

    MAN = auto()
    BLOCK = auto()
    ATTACK = auto()


def pack_blocks(blocks: Iterable[Square] | Mask, size: Size | int) -> bytes:
    """Return blocks as `Scene` holds them: a bit a square, row by row, so that undo can keep many."""
    return np.packbits(mask_of(blocks, checked_size(size))).tobytes().rstrip(b"\0")


@dataclass(frozen=True)
class Scene:
    """Board size, piece, blocks, costs, ends and search. One that exists is valid.

    With a graph of the teacher's own there is no board. The size is then the sheet's, and a node's
    place on that stands for a square.
    """

    size: Size = CHESSBOARD
    piece: Piece = KNIGHT
    blocks: bytes = field(default=b"", repr=False)  # from pack_blocks
    start: Square | None = None
    end: Square | None = None
    search: str = "bidirectional"  # a name in solver.searches
    position: Position | None = None
    avoid_attacks: bool = False
    costs: Costs = field(default=(), repr=False)  # from pack_costs
    allow_protected: bool = False  # an attacked square is then safe if the mover's own men protect it
    own_graph: OwnGraph | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.own_graph:
            object.__setattr__(self, "size", SHEET)
            if self.piece != KNIGHT or self.blocks or self.costs or self.position or self.avoid_attacks:
                raise InputError("a graph has no piece, blocks, costs or chess position")
            if not all(map(self.own_graph.is_open, filter(None, (self.start, self.end)))):
                raise InputError("the start and the end must be nodes")
        object.__setattr__(self, "size", checked_size(self.size))  # a square board's side will do
        check_room(self.piece, self.size)
        if self.costs:
            check_room_for_costs(self.size)
        if self.position and self.size != CHESSBOARD:
            raise InputError(f"a chess position needs an 8 × 8 board, not {self.size}")
        if self.avoid_attacks and not self.position:
            raise InputError("avoiding attacks needs a chess position (a FEN)")
        if self.allow_protected and not self.avoid_attacks:
            raise InputError("protected squares can be allowed only when attacked squares are avoided")
        if self.start is not None and self.has_block(checked_square(self.start, self.size)):
            raise InputError(f"the start, {self.name(self.start)}, is blocked")
        if self.end is not None and self.has_block(checked_square(self.end, self.size)):
            raise InputError(f"the end, {self.name(self.end)}, is blocked")
        if self.position:
            self._check_men(self.position)

    def _check_men(self, position: Position) -> None:
        if self.start and (man := position.man_at(self.start)) and not self.can_start(man):
            mover = self.piece.name if self.piece.name in MAN_NAMES.values() else "knight"
            raise InputError(f"the start, {self.name(self.start)}, holds a {man_name(man)}, not a {mover}")
        man = position.man_at(self.end)
        if (
            self.end
            and man
            and self.end != self.start
            and man.isupper() == position.mover_is_white(self.start)
        ):
            raise InputError(
                f"the end, {self.name(self.end)}, holds a {man_name(man)} of the {self.piece.noun}’s own side"
            )

    def can_start(self, man: str) -> bool:
        """Return whether this man can be the mover. A knight stands in for any piece."""
        return MAN_NAMES[man.lower()] in ("knight", self.piece.name)

    def name(self, square: Square) -> str:
        if self.own_graph:
            return self.own_graph.name(self.own_graph.node_at(square))
        return square_name(square, self.size)

    def say(self, sentence: str, /, **values: object) -> str:
        """Return `say` of a sentence about squares and jumps, which on a graph are nodes and edges."""
        return say(about_nodes(sentence) if self.own_graph else sentence, **values)

    def with_graph(self, graph: OwnGraph) -> "Scene":
        """Return the scene with its graph changed. An end stays with a node that is moved or renamed."""
        places = {vertex.name: vertex.place for vertex in graph.vertices}
        start, end = (
            at and places.get(self.name(at), at if graph.is_open(at) else None)
            for at in (self.start, self.end)
        )
        return replace(self, own_graph=graph, start=start, end=end)

    @property
    def meaning(self) -> object:
        """What its search depends on. Moving a graph's node leaves it the same."""
        if not self.own_graph:
            return self
        return self.own_graph.meaning, self.search, [at and self.name(at) for at in (self.start, self.end)]

    @property
    def summary(self) -> str:
        """Such as "8 × 8" or "A graph of 6 nodes"."""
        if self.own_graph:
            return say("A graph of {nodes:# node|# nodes}", nodes=self.own_graph.node_limit)
        return str(self.size)

    @property
    def has_costs(self) -> bool:
        return self.own_graph.has_costs if self.own_graph else bool(self.costs)

    @property
    def graph(self) -> Board | OwnGraph:
        """What is searched."""
        return self.own_graph or self.board

    def has_block(self, square: Square) -> bool:
        byte, bit = divmod(square[1] * self.size.width + square[0], 8)
        return byte < len(self.blocks) and bool(self.blocks[byte] & (128 >> bit))

    @property
    def block_count(self) -> int:
        return int.from_bytes(self.blocks).bit_count()

    @property
    def is_white(self) -> bool:
        """Whether the piece is drawn white. Outside a chess position it is black."""
        return bool(self.position and self.position.mover_is_white(self.start))

    def block_squares(self) -> list[Square]:
        """Return the blocks of a small board, sorted. `block_mask` is for any board."""
        return [(x, y) for x, y in np.argwhere(self.block_mask().T).tolist()]

    def with_start(self, square: Square | None) -> "Scene":
        """Return the scene with this start. In a chess position the knight goes along to an empty square."""
        position, end = self.position, self.end
        if position and self.start and square and not position.man_at(square):
            men = frozenset((square if at == self.start else at, man) for at, man in position.men)
            position = Position(men, position.white_to_move)
        if position and end == self.start and position.man_at(end):
            end = None
        return replace(self, start=square, end=end, position=position)

    def man_name(self, square: Square) -> str:
        man = self.position and self.position.man_at(square)
        return man_name(man) if man else ""

    def obstacle(self, square: Square) -> Obstacle | None:
        if self.graph.is_open(square):
            return None
        if self.position and self.position.man_at(square) and square != self.end:
            return Obstacle.MAN
        return Obstacle.BLOCK if self.has_block(square) else Obstacle.ATTACK

    def block_mask(self, size: Size | None = None) -> Mask:
        """Return a fresh grid of the blocks, indexed [y, x], cut or padded if another size is asked for."""
        mask = _unpack(self.blocks, self.size)
        if size is None:
            return mask
        mask = mask[: size.height, : size.width]
        return np.pad(mask, ((0, size.height - len(mask)), (0, size.width - mask.shape[1])))

    def cost_grid(self, size: Size | None = None) -> CostGrid:
        """Return the same for the costs."""
        return unpack_costs(self.costs, size or self.size)

    @property
    def has_own_work(self) -> bool:
        """Whether it holds more than a few clicks would make again."""
        return bool(self.blocks or self.costs or self.position or self.own_graph)

    @property
    def attacked(self) -> set[Square]:
        """The squares barred because the enemy attacks them. The knight may leave an attacked start."""
        if self.position and self.avoid_attacks:
            allowed = self.position.protected(self.start) if self.allow_protected else set()
            return self.position.attacked(self.start) - allowed - {self.start}
        return set()

    @property
    def board(self) -> Board:
        """The board to search, with blocks, chessmen and attacked squares closed."""
        if self.own_graph:
            raise InputError(NEEDS_A_BOARD)
        men = {square for square, _ in self.position.men} if self.position else set()
        barred = (men - {self.start, self.end}) | self.attacked
        return _board(
            self.size, self.piece, self.blocks, self.costs, frozenset(barred), frozenset(men - {self.start})
        )


def _unpack(blocks: bytes, size: Size) -> Mask:
    whole = np.frombuffer(blocks.ljust((size.area + 7) // 8, b"\0"), np.uint8)
    return np.unpackbits(whole, count=size.area).view(np.bool_).reshape(size.height, size.width)


@lru_cache(maxsize=4)
def _board(
    size: Size, piece: Piece, blocks: bytes, costs: Costs, barred: frozenset[Square], men: frozenset[Square]
) -> Board:
    blocked = _unpack(blocks, size)
    return Board(
        size,
        piece,
        blocked | mask_of(barred, size),
        costs=unpack_costs(costs, size) if costs else None,
        occupied=blocked | mask_of(men, size) if men else None,
    )
