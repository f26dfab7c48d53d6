"""The searches on offer, with the words that the window and the commands use for them."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.board.board import Board
from explorer.board.square import Square
from explorer.solver.faulty import first_contact
from explorer.solver.layered import Search, bfs, bidirectional, smaller_first


class Method(NamedTuple):
    run: Callable[[Board, Square, Square], Search]
    label: str
    pseudocode: tuple[str, ...]  # a leading tab is one indent; `@take`, `@add`... name the live lines


_EXPAND = (
    "\t\tfor each jump from the square:",
    "\t\t\tif this side has not reached it: @skip",
    "\t\t\t\tmark it and add it to the queue @add",
)
_TWO_SIDES = (
    "\tfor each square in this side’s layer:",
    *_EXPAND,
    "\tif the sides share a square: add the two depths @check",
)
_ONE_SIDE = (
    "while the queue holds squares: @loop",
    "\ttake each square of this layer from the queue:",
    *(line.replace("this side", "the search") for line in _EXPAND),
)

FLOOD = "flood"
FLOOD_PSEUDOCODE = (*_ONE_SIDE, "every reached square now has its depth @check")

SEARCHES = {
    "bidirectional": Method(
        bidirectional,
        "From both ends",
        ("while both queues hold squares: @loop", *_TWO_SIDES, "\tswitch sides"),
    ),
    "smaller-first": Method(
        smaller_first,
        "Smaller side first",
        ("while both queues hold squares: @loop", "\tchoose the side with the shorter queue", *_TWO_SIDES),
    ),
    "bfs": Method(
        bfs, "From the start only", (*_ONE_SIDE, "\tif the end is reached: answer its depth @check")
    ),
}

# Kept out of SEARCHES, so that only lessons and Compare can offer it.
FAULTY = "faulty"
COMPARABLE = SEARCHES | {
    FAULTY: Method(
        first_contact,
        "Faulty: first contact",
        (
            "while both queues hold squares: @loop",
            "\ttake one square from this side’s queue",
            *(line[1:] for line in _EXPAND),
            "\t\t\tif the other side has it: stop (the bug) @check",
            "\tswitch sides",
        ),
    )
}
