"""A search that is WRONG on purpose, for the lesson on a tempting bug. Do not copy it."""

from collections import deque
from itertools import cycle

from explorer.board.board import Board
from explorer.board.square import Square
from explorer.solver.layer import Side, expand, first_layer
from explorer.solver.layered import Search

MAX_FAULTY_SIZE = 300  # a square at a time gains nothing from NumPy


def first_contact(board: Board, start: Square, end: Square) -> Search:
    """Take one square from each side in turn and stop at first contact: sometimes a move too long."""
    origins = {Side.START: first_layer(board, start, Side.START), Side.END: first_layer(board, end, Side.END)}
    queues = {side: deque([origin]) for side, origin in origins.items()}
    yield from origins.values()
    turns = cycle(Side)
    while start != end:
        side = next(turns)
        if not queues[side]:
            return side
        found = expand(queues[side].popleft())
        for place in range(len(found)):
            square = found.part(place, place + 1)
            if square.touches(origins[side.other]):
                yield found.part(0, place + 1)
                return None  # the bug: the rest of this layer may hold a shorter way
            queues[side].append(square)
        yield found
    return None
