"""The pieces, each a set of jumps."""

import re
from functools import lru_cache
from math import atan2, tau
from typing import NamedTuple

from explorer.board.square import MAX_SIZE, Size, Square, on_board
from explorer.errors import InputError, quoted

Jump = tuple[int, int]


MAX_SLIDING_SIZE = 32  # a queen has over a hundred moves there
_NOUNS = {"step": "one-step piece"}
_ALIASES = {
    **dict.fromkeys(("wazir", "one step", "one-step", "one-step rook", "one-step-rook"), "step"),
    **dict.fromkeys(("sliding-rook", "sliding rook"), "rook"),
}


class Piece(NamedTuple):
    name: str  # as `--piece` takes it, and as its picture is called
    jumps: tuple[Jump, ...]  # clockwise from straight up; this order decides the queue's
    slides: bool = False  # then it repeats a jump as often as it likes, until something stops it

    @property
    def noun(self) -> str:
        """What a sentence calls it."""
        return _NOUNS.get(self.name, self.name if self.name.isalpha() else "piece")

    @property
    def label(self) -> str:
        """What a menu calls it."""
        if self == STEP:
            return "One step"
        return self.noun.capitalize() if self.name in PIECES else f"Leap {self.name}"

    @property
    def leaps(self) -> bool:
        """Whether it passes over squares, blocked or not."""
        return any(max(map(abs, jump)) > 1 for jump in self.jumps)


def _piece(name: str, *leaps: Jump, slides: bool = False) -> Piece:
    """Return a piece that makes each leap in every direction."""
    turned = [*leaps, *((b, a) for a, b in leaps)]
    jumps = {(a * across, b * up) for a, b in turned for across in (1, -1) for up in (1, -1)}
    return Piece(name, tuple(sorted(jumps, key=lambda jump: atan2(*jump) % tau)), slides)


KNIGHT, STEP = _piece("knight", (1, 2)), _piece("step", (0, 1))
PIECES = {
    piece.name: piece
    for piece in (
        KNIGHT,
        STEP,
        _piece("king", (0, 1), (1, 1)),
        _piece("bishop", (1, 1), slides=True),
        _piece("rook", (0, 1), slides=True),
        _piece("queen", (0, 1), (1, 1), slides=True),
        _piece("camel", (1, 3)),
        _piece("zebra", (2, 3)),
        _piece("giraffe", (1, 4)),
    )
}


def piece_from(spec: Piece | str | Jump) -> Piece:
    """Return the piece with this name, or the one that leaps "A,B" or (A, B).

    >>> piece_from("3,1").name, piece_from((2, 5)).name
    ('camel', '2,5')
    """
    if isinstance(spec, Piece):
        return spec
    text = (spec if isinstance(spec, str) else quoted(spec)).strip().lower()
    text = _ALIASES.get(text, text)
    if text in PIECES:
        return PIECES[text]
    match = re.fullmatch(r"[(\[]? *([0-9]{1,9})(?: *, *| +)([0-9]{1,9}) *[)\]]?", text)
    if not match:
        raise InputError(f"{quoted(spec)} is not a piece: use {', '.join(PIECES)}, or a leap such as 2,5")
    a, b = sorted(map(int, match.groups()))
    if not 0 < b < MAX_SIZE:
        raise InputError(
            f"a leap is two numbers from 0 to {MAX_SIZE - 1}, not both 0, so it cannot be {text}"
        )
    leaper = _piece(f"{a},{b}", (a, b))
    named = (piece for piece in PIECES.values() if piece.jumps == leaper.jumps and not piece.slides)
    return next(named, leaper)


@lru_cache(maxsize=4096)
def lines_from(
    square: Square, jumps: tuple[Jump, ...], slides: bool, size: Size
) -> tuple[tuple[Square, ...], ...]:
    """Return the squares that each jump leads to on an empty board, the nearest first."""
    (x, y), steps = square, range(1, size.longest if slides else 2)
    lines = ([(x + dx * times, y + dy * times) for times in steps] for dx, dy in jumps)
    return tuple(tuple(landing for landing in line if on_board(landing, size)) for line in lines)


def check_room(piece: Piece, size: Size) -> None:
    if piece.slides and size.longest > MAX_SLIDING_SIZE:
        limit = Size(MAX_SLIDING_SIZE, MAX_SLIDING_SIZE)
        raise InputError(f"the {piece.noun} can be used on boards up to {limit}, not on {size}")
