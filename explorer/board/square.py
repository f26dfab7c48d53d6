"""Squares, their names, and the sizes that a board can have."""

from operator import index

from explorer.errors import InputError, quoted

Square = tuple[int, int]

MAX_SIZE = 2000
FILES = "abcdefghijklmnopqrstuvwxyz"


def has_names(size: int) -> bool:
    """Whether the board is narrow enough for a letter on every file."""
    return size <= len(FILES)


def square_name(square: Square, size: int) -> str:
    """What people call a square on a board of this size.

    >>> square_name((4, 3), 8), square_name((4, 3), 100)
    ('e4', '(4, 3)')
    """
    x, y = square
    return f"{FILES[x]}{y + 1}" if has_names(size) else f"({x}, {y})"


def on_board(square: Square, size: int) -> bool:
    return 0 <= square[0] < size and 0 <= square[1] < size


def off_board_error(written: str, size: int) -> InputError:
    last, corner = size - 1, square_name((size - 1, size - 1), size)
    if has_names(size):
        return InputError(
            f"{written} is off the {size} × {size} board: x and y run from 0 to {last} (a1 to {corner})"
        )
    return InputError(f"{written} is off the {size} × {size} board: x and y run from 0 to {last}")


def checked_size(size: int) -> int:
    if isinstance(size, bool) or not hasattr(size, "__index__") or not 1 <= index(size) <= MAX_SIZE:
        raise InputError(f"the board size must be a whole number from 1 to {MAX_SIZE}, not {quoted(size)}")
    return index(size)


def checked_square(square: Square, size: int) -> Square:
    """The square as two plain integers, provided that it is on the board."""
    try:
        x, y = map(index, square)
    except (TypeError, ValueError):
        raise InputError(f"a square is two whole numbers (x, y), not {quoted(square)}") from None
    if not on_board((x, y), size):
        raise off_board_error(quoted((x, y)), size)
    return x, y
