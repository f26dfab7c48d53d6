"""Playing the moves of a chess game, as far as is needed to know where the men stand."""

from dataclasses import dataclass
from typing import NamedTuple

from explorer.board.chess import CHESS_SIZE, Position, attacks, man_name
from explorer.board.square import Square
from explorer.errors import InputError

Men = dict[Square, str]


class Written(NamedTuple):
    """What a written move says. Where it names no kind of man, the file and the rank tell which one moves."""

    kind: str  # a FEN letter in lower case, or nothing
    file: int | None
    rank: int | None
    landing: Square
    promotion: str = ""


@dataclass(frozen=True)
class Played:
    """A position, and the move that led to it. An impossible move raises InputError."""

    position: Position
    move: tuple[Square, ...] = ()  # from where and to where
    guards_king: bool = True  # in antichess, nobody does

    def _own(self, kind: str) -> str:
        return kind.upper() if self.position.white_to_move else kind

    def _then(self, men: Men, *move: Square) -> "Played":
        position = Position(frozenset(men.items()), not self.position.white_to_move)
        return Played(position, move, self.guards_king)

    def after_pass(self) -> "Played":
        return self._then(dict(self.position.men))

    def after_drop(self, kind: str, square: Square) -> "Played":
        """In crazyhouse."""
        if self.position.man_at(square):
            raise InputError("that square is taken")
        return self._then(dict(self.position.men) | {square: self._own(kind)}, square)

    def after_castling(self, is_short: bool) -> "Played":
        """In Chess960 too, where king and rook may start anywhere on their rank."""
        men, rank = dict(self.position.men), 0 if self.position.white_to_move else CHESS_SIZE - 1
        row = [(x, rank) for x in (range(CHESS_SIZE) if is_short else reversed(range(CHESS_SIZE)))]
        king = next((it for it in row if men.get(it) == self._own("k")), None)
        rook = next((it for it in row[row.index(king) + 1 :] if it in men), None) if king else None
        king_to, rook_to = ((6, rank), (5, rank)) if is_short else ((2, rank), (3, rank))
        if not (king and rook and men[rook] == self._own("r")) or {king_to, rook_to} & men.keys() - {
            king,
            rook,
        }:
            raise InputError("the king cannot castle on that side")
        del men[king], men[rook]
        return self._then(men | {king_to: self._own("k"), rook_to: self._own("r")}, king, king_to)

    def after(self, move: Written) -> "Played":
        men = dict(self.position.men)
        named = [
            square
            for square, man in men.items()
            if man == self._own(move.kind or man.lower())
            and move.file in (None, square[0])
            and move.rank in (None, square[1])
        ]
        if not move.kind and named and self._is_castling(men, named[0], move.landing):
            return self.after_castling(is_short=move.landing > named[0])
        results = {it: self._moved(men, it, move) for it in named if self._reaches(men, it, move.landing)}
        legal = [square for square, result in results.items() if not self._exposes_king(result)]
        mover = man_name(self._own(move.kind)) if move.kind else "man"
        if len(legal) > 1:
            raise InputError(f"more than one {mover} can go there")
        if not legal:
            raise InputError("it leaves the king in check" if results else f"no {mover} can go there")
        return self._then(results[legal[0]], legal[0], move.landing)

    def _is_castling(self, men: Men, square: Square, landing: Square) -> bool:
        """Engines write it as a move of the king by two squares, or onto its rook."""
        is_far = abs(landing[0] - square[0]) > 1 or men.get(landing) == self._own("r")
        return men[square] == self._own("k") and landing[1] == square[1] and is_far

    def _reaches(self, men: Men, square: Square, landing: Square) -> bool:
        man, captured = men[square], men.get(landing)
        if captured and captured.isupper() == man.isupper():
            return False
        if man.lower() != "p" or captured:
            return landing in attacks(square, man, men)
        if landing in attacks(square, man, men):
            return self._may_take_in_passing(men, (landing[0], square[1]))
        (x, y), forward = square, 1 if man.isupper() else -1
        is_at_home = y <= 1 if man.isupper() else y >= CHESS_SIZE - 2
        is_double = landing == (x, y + 2 * forward) and is_at_home and (x, y + forward) not in men
        return landing == (x, y + forward) or is_double

    def _may_take_in_passing(self, men: Men, square: Square) -> bool:
        """At a game's first position the move before is not known, and is taken on trust."""
        has_just_come = not self.move or (self.move[-1] == square and abs(self.move[0][1] - square[1]) == 2)
        rank = 4 if self.position.white_to_move else 3
        return square[1] == rank and men.get(square) == self._own("p").swapcase() and has_just_come

    def _moved(self, before: Men, square: Square, move: Written) -> Men:
        men, (x, y) = dict(before), move.landing
        man = men.pop(square)
        promotes = man.lower() == "p" and y in (0, CHESS_SIZE - 1)
        if promotes != bool(move.promotion):
            raise InputError(
                "it must say what the pawn becomes, as in e8=Q" if promotes else "it is no promotion"
            )
        if man.lower() == "p" and x != square[0] and move.landing not in men:
            del men[x, square[1]]
        return men | {move.landing: self._own(move.promotion) if promotes else man}

    def _exposes_king(self, men: Men) -> bool:
        kings = {square for square, man in men.items() if man == self._own("k") and self.guards_king}
        enemies = ((square, man) for square, man in men.items() if man != self._own(man.lower()))
        return any(not kings.isdisjoint(attacks(square, man, men)) for square, man in enemies)
