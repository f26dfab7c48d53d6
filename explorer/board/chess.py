"""Chess positions: where the men stand, and which squares they attack."""

from collections.abc import Iterator
from dataclasses import dataclass

from explorer.board.pieces import KNIGHT, PIECES
from explorer.board.square import Size, Square, on_board

CHESS_SIZE = 8
CHESSBOARD = Size(CHESS_SIZE, CHESS_SIZE)
MAN_NAMES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}

_AROUND = PIECES["king"].jumps
_STEPS = {"k": _AROUND, "q": _AROUND, "r": _AROUND[::2], "b": _AROUND[1::2], "n": KNIGHT.jumps}


@dataclass(frozen=True)
class Position:
    men: frozenset[tuple[Square, str]]  # FEN letters: capitals are white
    white_to_move: bool = True

    def man_at(self, square: Square | None) -> str | None:
        return dict(self.men).get(square) if square else None

    def first_knight(self) -> Square | None:
        """The first knight of the side to move, in the order that a FEN lists them."""
        knights = [square for square, man in self.men if man == ("N" if self.white_to_move else "n")]
        return min(knights, key=lambda square: (-square[1], square[0]), default=None)

    def mover_is_white(self, start: Square | None) -> bool:
        man = self.man_at(start)
        return man.isupper() if man else self.white_to_move

    def attacked(self, start: Square | None) -> set[Square]:
        """The squares that the mover's enemy attacks, once the mover is lifted off `start`."""
        men = {square: man for square, man in self.men if square != start}
        white = self.mover_is_white(start)
        return {hit for square, man in men.items() if man.isupper() != white for hit in _attacks(square, men)}


def man_name(man: str) -> str:
    kind = MAN_NAMES[man.lower()]
    return f"white {kind}" if man.isupper() else f"black {kind}"


def _attacks(square: Square, men: dict[Square, str]) -> Iterator[Square]:
    man = men[square]
    forward = 1 if man.isupper() else -1
    for dx, dy in _STEPS.get(man.lower(), ((-1, forward), (1, forward))):
        hit = (square[0] + dx, square[1] + dy)
        while on_board(hit, CHESSBOARD):
            yield hit
            if hit in men or man.lower() not in "qrb":
                break
            hit = (hit[0] + dx, hit[1] + dy)
