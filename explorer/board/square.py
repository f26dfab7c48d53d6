"""Squares, their names, and the sizes that a board can have."""

from operator import index
from typing import NamedTuple

from explorer.errors import InputError, quoted

Square = tuple[int, int]

MAX_SIZE = 2000
FILES = "abcdefghijklmnopqrstuvwxyz"


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width} × {self.height}"

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def longest(self) -> int:
        return max(self)

    @property
    def is_square(self) -> bool:
        return self.width == self.height

    @property
    def last_square(self) -> Square:
        return self.width - 1, self.height - 1

    @property
    def written(self) -> str:
        """As `--size` takes it."""
        return str(self.width) if self.is_square else f"{self.width}x{self.height}"


def has_names(size: Size) -> bool:
    """Return whether the board is small enough for a letter on every file, and as many ranks."""
    return size.longest <= len(FILES)


def square_name(square: Square, size: Size) -> str:
    """Return what people call a square on a board of this size.

    >>> square_name((4, 3), Size(8, 8)), square_name((4, 3), Size(100, 5))
    ('e4', '(4, 3)')
    """
    x, y = square
    return f"{FILES[x]}{y + 1}" if has_names(size) else f"({x}, {y})"


def on_board(square: Square, size: Size) -> bool:
    return 0 <= square[0] < size.width and 0 <= square[1] < size.height


def limits_of(size: Size) -> str:
    x, y = size.last_square
    return f"x and y run from 0 to {x}" if size.is_square else f"x runs from 0 to {x}, and y from 0 to {y}"


def off_board_error(written: str, size: Size) -> InputError:
    limits, corner = limits_of(size), square_name(size.last_square, size)
    if has_names(size):
        return InputError(f"{written} is off the {size} board: {limits} (a1 to {corner})")
    return InputError(f"{written} is off the {size} board: {limits}")


def checked_size(size: int | tuple[int, int]) -> Size:
    """Return the size for a square board's side, or for a width and a height."""
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    return Size(*map(_checked_side, sides))


def _checked_side(side: object) -> int:
    if isinstance(side, bool) or not hasattr(side, "__index__") or not 1 <= index(side) <= MAX_SIZE:
        raise InputError(f"the board size must be a whole number from 1 to {MAX_SIZE}, not {quoted(side)}")
    return index(side)


def checked_square(square: Square, size: Size) -> Square:
    """Return the square as two plain integers, provided that it is on the board."""
    try:
        x, y = map(index, square)
    except (TypeError, ValueError):
        raise InputError(f"a square is two whole numbers (x, y), not {quoted(square)}") from None
    if not on_board((x, y), size):
        raise off_board_error(quoted((x, y)), size)
    return x, y
