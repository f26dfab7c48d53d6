"""The pieces, each a set of jumps."""

import re
from math import atan2, tau
from typing import NamedTuple

from explorer.board.square import MAX_SIZE
from explorer.errors import InputError, quoted

Jump = tuple[int, int]


class Piece(NamedTuple):
    name: str  # as `--piece` takes it
    jumps: tuple[Jump, ...]  # clockwise from straight up; this order decides the queue's

    @property
    def noun(self) -> str:
        """What a sentence calls it."""
        return {"rook": "one-step rook"}.get(self.name, self.name if self.name.isalpha() else "piece")

    @property
    def label(self) -> str:
        """What a menu calls it."""
        return self.noun.capitalize() if self.name in PIECES else f"Leap {self.name}"


def _piece(name: str, *leaps: Jump) -> Piece:
    """A piece that makes each leap in every direction."""
    turned = [*leaps, *((b, a) for a, b in leaps)]
    jumps = {(a * across, b * up) for a, b in turned for across in (1, -1) for up in (1, -1)}
    return Piece(name, tuple(sorted(jumps, key=lambda jump: atan2(*jump) % tau)))


KNIGHT = _piece("knight", (1, 2))
PIECES = {
    piece.name: piece
    for piece in (
        KNIGHT,
        _piece("king", (0, 1), (1, 1)),
        _piece("camel", (1, 3)),
        _piece("zebra", (2, 3)),
        _piece("giraffe", (1, 4)),
        _piece("rook", (0, 1)),
    )
}


def piece_from(spec: Piece | str | Jump) -> Piece:
    """The piece with this name, or the one that leaps "A,B" or (A, B).

    >>> piece_from("3,1").name, piece_from((2, 5)).name
    ('camel', '2,5')
    """
    if isinstance(spec, Piece):
        return spec
    text = (spec if isinstance(spec, str) else quoted(spec)).strip().lower()
    text = {"wazir": "rook", "one-step rook": "rook", "one-step-rook": "rook"}.get(text, text)
    if text in PIECES:
        return PIECES[text]
    match = re.fullmatch(r"[(\[]? *([0-9]{1,9})(?: *, *| +)([0-9]{1,9}) *[)\]]?", text)
    if not match:
        raise InputError(f"{quoted(spec)} is not a piece: use {', '.join(PIECES)}, or a leap such as 2,5")
    a, b = sorted(map(int, match.groups()))
    if not 0 < b < MAX_SIZE:
        raise InputError(f"a leap is two numbers from 0 to {MAX_SIZE - 1}, not both 0; {text} is not one")
    leaper = _piece(f"{a},{b}", (a, b))
    return next((piece for piece in PIECES.values() if piece.jumps == leaper.jumps), leaper)
