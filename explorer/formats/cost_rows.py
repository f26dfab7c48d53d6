"""A scene's costs as it stores them: a string for each row, the top row first."""

import re

import numpy as np

from explorer.board.costs import MAX_COST, CostGrid
from explorer.board.square import Size
from explorer.errors import InputError

_COST = "[1-9][0-9]{0,2}"
# Each cost as text, flush right in four places.
_WRITTEN = np.array([f"{cost:4}" for cost in range(MAX_COST + 1)], "S4").view(np.uint8).reshape(-1, 4)


def parse_cost_rows(rows: list[object], size: Size) -> CostGrid:
    """A row is a digit for each square, or numbers with spaces between them."""
    if len(rows) != size.height:
        raise InputError(f"the costs have {len(rows)} rows, but the size is {size.written}")
    grid = np.ones((size.height, size.width), np.int16)
    for number, row in enumerate(rows, 1):
        if isinstance(row, str) and re.fullmatch(f"[1-9]{{{size.width}}}", row):
            grid[-number] = np.frombuffer(row.encode(), np.uint8) - ord("0")
        elif isinstance(row, str) and re.fullmatch(f" *+{_COST}(?: ++{_COST}){{{size.width - 1}}} *+", row):
            grid[-number] = np.fromstring(row, np.int16, sep=" ")
        else:
            raise InputError(
                f"row {number} of the costs must be text with {size.width} costs from 1 to {MAX_COST}, "
                "with spaces between them"
            )
    return grid


def format_cost_rows(grid: CostGrid) -> list[str]:
    digits = len(str(grid.max()))
    places = 1 if digits == 1 else digits + 1
    return [
        str(row.tobytes()[places - digits :], "ascii")
        for row in _WRITTEN[:, -places:].take(grid[::-1], axis=0)
    ]
