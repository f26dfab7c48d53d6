"""Chess positions: where the men stand, and which squares they attack."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from explorer.board.pieces import KNIGHT, PIECES, lines_from
from explorer.board.square import Size, Square

CHESS_SIZE = 8
CHESSBOARD = Size(CHESS_SIZE, CHESS_SIZE)
MAN_NAMES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
MOVERS = {  # how each man but the pawn moves
    "n": KNIGHT,
    "b": PIECES["bishop"],
    "r": PIECES["rook"],
    "q": PIECES["queen"],
    "k": PIECES["king"],
}


@dataclass(frozen=True)
class Position:
    men: frozenset[tuple[Square, str]]  # FEN letters: capitals are white
    white_to_move: bool = True

    def man_at(self, square: Square | None) -> str | None:
        return dict(self.men).get(square) if square else None

    def first_knight(self) -> Square | None:
        """Return the first knight of the side to move, in the order that a FEN lists them."""
        return self._first("n")

    def first_mover(self) -> Square | None:
        """Return that knight or, failing one, that side's first bishop, rook, queen or king."""
        return next(filter(None, map(self._first, MOVERS)), None)

    def _first(self, kind: str) -> Square | None:
        found = [square for square, man in self.men if man == (kind.upper() if self.white_to_move else kind)]
        return min(found, key=lambda square: (-square[1], square[0]), default=None)

    def mover_is_white(self, start: Square | None) -> bool:
        man = self.man_at(start)
        return man.isupper() if man else self.white_to_move

    def attacked(self, start: Square | None) -> set[Square]:
        """Return the squares that the mover's enemy attacks, once the mover is lifted off `start`."""
        men = {square: man for square, man in self.men if square != start}
        return _attacked_by(men, not self.mover_is_white(start))

    def protected(self, start: Square | None) -> set[Square]:
        """Return the same for the other men of the mover's own side."""
        men = {square: man for square, man in self.men if square != start}
        return _attacked_by(men, self.mover_is_white(start))


def man_name(man: str) -> str:
    kind = MAN_NAMES[man.lower()]
    return f"white {kind}" if man.isupper() else f"black {kind}"


def attack_lines(square: Square, man: str) -> tuple[tuple[Square, ...], ...]:
    """Return what a man attacks on an empty board."""
    if piece := MOVERS.get(man.lower()):
        return lines_from(square, piece.jumps, piece.slides, CHESSBOARD)
    forward = 1 if man.isupper() else -1
    return lines_from(square, ((-1, forward), (1, forward)), False, CHESSBOARD)


def attacks(square: Square, man: str, men: Container[Square]) -> Iterator[Square]:
    for line in attack_lines(square, man):
        for hit in line:
            yield hit
            if hit in men:
                break


def _attacked_by(men: dict[Square, str], white: bool) -> set[Square]:
    return {hit for square, man in men.items() if man.isupper() == white for hit in attacks(square, man, men)}
