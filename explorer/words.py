"""Numbers, lists and pieces as sentences use them."""

from collections.abc import Sequence
from math import log10

from explorer.board.pieces import PIECES, Piece

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(number: int) -> str:
    """A number in full while it can be read at a glance, and else as its first digits and a power of ten."""
    if number < 10**12:
        return f"{number:,}"
    power = int(log10(number)) - 3  # the logarithm may be rounded, so the digits settle the power
    digits = str(number // 10**power)
    return f"{digits[0]}.{digits[1:3]} × 10{str(power + len(digits) - 1).translate(_SUPERSCRIPT)}"


def listed(names: Sequence[str], most: int = 8) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} more"
    return ", ".join(names)


def piece_label(piece: Piece) -> str:
    return piece.noun.capitalize() if piece.name in PIECES else f"Leap {piece.name}"
