"""One chess move as people and programs write it: Nf3, Ng1-f3, g1f3, ♘f3, 0-0 or N@f3."""

import re

from explorer.board.game import Played, Written
from explorer.board.square import FILES, Square
from explorer.errors import InputError

_SIGNS = str.maketrans("♔♕♖♗♘♚♛♜♝♞♙♟–—−×", "KQRBNKQRBNPP---x")
_MOVE = re.compile(r"([KQRBNP]?)([a-h]?)([1-8]?)[-x:]?([a-h][1-8]):?(?:[=/]?([KQRBNkqrbn]))?")


def _square(name: str) -> Square:
    return FILES.index(name[0]), int(name[1]) - 1


def play(played: Played, text: str) -> Played:
    text = text.translate(_SIGNS).rstrip("+#")
    if text in ("--", "Z0", "0000"):
        return played.after_pass()
    if castling := re.fullmatch(r"[O0o]-?[O0o](-?[O0o])?", text):
        return played.after_castling(is_short=not castling[1])
    if drop := re.fullmatch(r"([QRBNP]?)@([a-h][1-8])", text):
        return played.after_drop(drop[1].lower() or "p", _square(drop[2]))
    if not (move := _MOVE.fullmatch(text)):
        raise InputError("it is not a move; the men’s letters must be the English K, Q, R, B and N")
    kind, file, rank, landing, promotion = move.groups("")
    if not kind and not (file and rank):
        kind, file = "p", file or landing[0]
    x, y = FILES.index(file) if file else None, int(rank) - 1 if rank else None
    return played.after(Written(kind.lower(), x, y, _square(landing), promotion.lower()))
