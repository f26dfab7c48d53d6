"""PGN and EPD, read by python-chess. No other module imports that, and this is loaded only for a game."""

import re
from io import StringIO
from itertools import islice

import chess
import chess.pgn

from explorer.board.chess import Position
from explorer.board.game import Moves, Ply
from explorer.board.square import Square
from explorer.errors import InputError, quoted
from explorer.formats.fields import one_line
from explorer.words import run_together

MAX_PLIES = 3000  # in one game, with its variations
MAX_COMMENT = 500  # characters

_WORD = re.compile(
    r"(?m);.*+|^%.*+|\$\d++|\d++\s*+[.…]++|e\.\s?p\.?|(?:1[-–:]0|0[-–:]1|1/2[-–]1/2|½[-–:]½)(?![\w/-])"
    r"|(\{[^}]*+\}?|[()]|(?:--|[\w@♔-♟])(?:(?!e\.p)[^\s(){};$!?.,])*+)"
)
_SIGNS = str.maketrans("♔♕♖♗♘♚♛♜♝♞–—−×", "KQRBNKQRBN---x", "P♙♟:/=+#±∓⩲⩱∞")
_OTHER_MOVES = re.compile(r"O-O(-O)?|[QRBN]?@[a-h][1-8]|--|Z0|0000")
_NO_MOVE = "a1a1"  # legal in no position


def _standard(word: str) -> str:
    """Return the word as python-chess should see it. Left to itself, it would play the German Sf3 as f3."""
    if word[0] in "{()":
        return run_together(word)
    if word != "0000" and (castling := re.fullmatch(r"[O0o][-–]?[O0o]([-–]?[O0o])?[+#]*", word)):
        return "O-O-O" if castling[1] else "O-O"
    move = word.translate(_SIGNS).rstrip("-") or word
    return move if chess.SAN_REGEX.match(move) or _OTHER_MOVES.fullmatch(move) else _NO_MOVE


def _is_remark(word: str) -> bool:
    """Return whether it is a move's number that lacks its full stop, or a sign such as N for a novelty."""
    return word in ("", "N", "ep") or (word.isdecimal() and bool(word.strip("0")))


def _square(square: chess.Square) -> Square:
    return chess.square_file(square), chess.square_rank(square)


def _position(board: chess.Board) -> Position:
    men = frozenset((_square(square), man.symbol()) for square, man in board.piece_map().items())
    return Position(men, board.turn)


class _Reader(chess.pgn.BaseVisitor[Moves]):
    """Gathers the plies of a game. A line stops at a move that cannot be made, and the others go on."""

    def __init__(self, words: list[str], tags: dict[str, str]) -> None:
        head = [f'[{name} "{tags[name.lower()]}"]' for name in ("Variant", "FEN") if tags.get(name.lower())]
        self._written = head + words  # a line for each, so that a message can quote it
        self.text = StringIO("\n".join([*head, *map(_standard, words), ""]))
        self._plies: list[Ply] = []
        self._lines = [0]  # the last ply of the main line, and of each variation that is open
        self._move: chess.Move | None = None
        self._san, self._number, self._fault, self._lost = "", 0, "", ""

    def begin_parse_san(self, board: chess.Board, san: str) -> None:
        self._number = board.fullmove_number

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self._move, self._san = move, board.san(move)

    def visit_board(self, board: chess.Board) -> None:
        move, self._move = self._move, None
        if not self._plies:
            self._plies.append(Ply(_position(board)))
        elif move is not None:
            squares = (_square(move.from_square), _square(move.to_square)) if move and not move.drop else ()
            at, depth = self._lines[-1], len(self._lines) - 1
            self._lines[-1] = len(self._plies)
            self._plies.append(Ply(_position(board), squares, self._san, self._number, at, depth))

    def visit_comment(self, comment: str | list[str]) -> None:
        """Keep it, without the clock times, arrows and scores that sites put in, as in [%clk 0:03:00]."""
        ply, words = self._plies[self._lines[-1]], re.sub(r"\[%[^\]]*+\]?", " ", "".join(comment)[:2000])
        if len(ply.comment) < MAX_COMMENT:
            joined = one_line(f"{ply.comment} {words}")[:MAX_COMMENT]
            self._plies[self._lines[-1]] = ply._replace(comment=joined)

    def begin_variation(self) -> None:
        self._lines.append(self._plies[self._lines[-1]].before)

    def end_variation(self) -> None:
        self._lines.pop()

    def handle_error(self, error: Exception) -> None:
        if not self._plies:
            raise InputError(f"its position or its variant cannot be read ({str(error)[:200]})")
        word = self._written[self.text.getvalue().count("\n", 0, self.text.tell()) - 1]
        why = "it is not a legal move there"
        if isinstance(error, chess.AmbiguousMoveError):
            why = "more than one piece can go there"
        elif _standard(word) == _NO_MOVE:
            why = "it is not a move; the piece letters must be the English K, Q, R, B and N"
        fault = f"move {self._number}, {quoted(word)}: {why}"
        if len(self._lines) > 1:
            self._lost = self._lost or fault
        else:
            self._fault = fault

    def result(self) -> Moves:
        if len(self._lines) > 1:
            self._fault = self._fault or "a variation begins with ( and never ends"
        return Moves(self._plies, self._fault, self._lost)


def read_moves(tags: dict[str, str], text: str) -> Moves:
    """Return the moves of one game. The names of its tags are in lower case."""
    words = [word for word in _WORD.findall(text) if not _is_remark(word)]
    moves_so_far = (at for at, word in enumerate(words) if word[0] not in "{()")
    too_many = next(islice(moves_so_far, MAX_PLIES, None), None)
    if words.count("(") > MAX_PLIES:
        raise InputError(f"a game can have up to {MAX_PLIES:,} variations")
    reader = _Reader([*words[:too_many], "{}"], tags)  # with no text at all, there would be no game
    chess.pgn.read_game(reader.text, Visitor=lambda: reader)
    moves, fault = reader.result(), ""
    if too_many:
        fault = f"a game can have up to {MAX_PLIES:,} moves, counting each side’s and the variations"
    elif words and words[-1][0] == "{" and words[-1][-1] != "}":
        fault = "a comment begins with { and never ends"
    return moves._replace(fault=fault or moves.fault)


def read_epd(line: str) -> Moves:
    """Return a line of EPD, or a FEN, as a game with no moves. Its best moves go into the comment."""
    board = chess.Board()
    try:
        operations = board.set_epd(re.sub(r"\s+\d+\s+\d+(?=\s|;|$)", " ", line, count=1))
    except ValueError as error:
        raise InputError(f"its position cannot be read ({str(error)[:200]})") from None
    best = operations.get("bm")
    words = [f"Best: {', '.join(map(board.san, best))}."] if best and isinstance(best, list) else []
    comment = one_line(" ".join([*words, str(operations.get("c0") or "")]))[:MAX_COMMENT]
    return Moves([Ply(_position(board), comment=comment)])
