"""What landing on each square costs, as a scene holds it."""

import numpy as np
from numpy.typing import NDArray

from explorer.board.square import Size
from explorer.errors import InputError

MAX_COST = 999
MAX_COSTS_SIZE = 1024  # as far as the searches that count costs go

CostGrid = NDArray[np.int16]  # indexed [y, x]
Costs = tuple[bytes, ...]  # a row each, so that the scenes in undo share those that a stroke left alone


def pack_costs(grid: CostGrid, earlier: Costs = ()) -> Costs:
    """Return each cost less one, with no zeros at the end: where all costs 1, there are no costs."""
    rows = [row.tobytes().rstrip(b"\0") for row in (grid - 1).astype("<i2")]
    while rows and not rows[-1]:
        rows.pop()
    known = {row: row for row in earlier}
    return tuple(known.get(row, row) for row in rows)


def unpack_costs(costs: Costs, size: Size) -> CostGrid:
    """Return a fresh grid, cut or padded to the size."""
    grid, length = np.ones((size.height, size.width), np.int16), 2 * size.width
    rows = b"".join(row[:length].ljust(length, b"\0") for row in costs[: size.height])
    grid[: len(costs)] += np.frombuffer(rows, "<i2").reshape(-1, size.width)
    return grid


def check_room_for_costs(size: Size) -> None:
    if size.longest > MAX_COSTS_SIZE:
        limit = Size(MAX_COSTS_SIZE, MAX_COSTS_SIZE)
        raise InputError(f"squares can have costs on boards up to {limit}, not on {size}")
