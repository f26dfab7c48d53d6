"""The two things that any search does. A textbook search yields them as it goes."""

from collections.abc import Generator
from typing import NamedTuple

from explorer.board.side import Side
from explorer.board.square import Square

START, END = Side.START, Side.END


class Take(NamedTuple):
    """A square leaves a side's frontier."""

    square: Square
    side: Side = START


class Add(NamedTuple):
    """A square joins the frontier that the last square was taken from."""

    square: Square
    parent: Square
    depth: int


# A frontier begins with its own end in it. The search returns its moves, or None for no route.
Events = Generator[Take | Add, None, int | None]
