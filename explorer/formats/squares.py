"""Squares and board sizes as people type them."""

import re

from explorer.board.square import FILES, MAX_SIZE, Size, Square, checked_size, off_board_error, on_board
from explorer.errors import InputError, quoted
from explorer.formats.fields import tidy

_NAME = re.compile(r"([a-z]) ?([0-9]{1,12})")
_PAIR = re.compile(r"[(\[]? ?(-?[0-9]{1,12})(?: ?[,;、] ?| )(-?[0-9]{1,12}) ?[)\]]?")


def parse_square(text: str, size: Size) -> Square:
    """Return a square that is written as `e4` or as `4,3`."""
    written = tidy(text).replace("−", "-")
    if match := _NAME.fullmatch(written):
        square = FILES.index(match[1]), int(match[2]) - 1
    elif match := _PAIR.fullmatch(written):
        square = int(match[1]), int(match[2])
    elif re.fullmatch(r"[^\W\d_a-z] ?[0-9]+", written):  # a Cyrillic с looks just like a c
        raise InputError(f"{quoted(text)} is not a square: its letter must be a Latin one, from a to z")
    else:
        raise InputError(f"{quoted(text)} is not a square: write a name such as e4, or x,y such as 4,3")
    if not on_board(square, size):
        raise off_board_error(written, size)
    return square


def parse_size(text: str) -> Size:
    """Return a size that is written as `8`, or as a width and a height such as `12x5`."""
    match = re.fullmatch(r"(-?[0-9]{1,12})(?: ?(?:[x×*х]|by) ?(-?[0-9]{1,12}))?", tidy(text))
    if not match:
        raise InputError(
            f"the board size must be a whole number from 1 to {MAX_SIZE}, "
            f"or two as in 12x5, not {quoted(text)}"
        )
    return checked_size((int(match[1]), int(match[2] or match[1])))
