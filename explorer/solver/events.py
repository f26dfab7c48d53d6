"""The two things that any search does. A textbook search yields them as it goes."""

from collections.abc import Generator
from dataclasses import dataclass

from explorer.board.board import Cell
from explorer.board.side import Side

START, END = Side.START, Side.END


@dataclass(slots=True)
class Take:
    """A square leaves a side's frontier."""

    square: Cell
    side: Side = START


@dataclass(slots=True)
class Add:
    """A square joins the frontier that the last square was taken from."""

    square: Cell
    parent: Cell
    depth: int  # the moves so far or, in a search that counts costs, the cost so far


# A frontier begins with its own end in it. The search returns the end's depth, or None for no route.
Events = Generator[Take | Add, None, int | None]
