"""Calls a user's `search(start, end, neighbours)` for each scenario on standard input."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, Callable, List, Tuple

Square = Tuple[int, int]
Neighbours = Callable[[Square], List[Square]]


def _neighbours_on(board: dict[str, Any]) -> Neighbours:
    """A slider's moves come as a table. Any other piece has its jumps, and the board its open squares."""
    rows, jumps, table = board["open"], board["jumps"], board["table"]
    width, height = len(rows[0]), len(rows)

    def is_open(x: int, y: int) -> bool:
        return bool(0 <= x < width and 0 <= y < height and rows[y][x] == "1")

    def neighbours(square: Square) -> list[Square]:
        x, y = square
        if not is_open(x, y):
            return []
        if table:
            return [(a, b) for a, b in table[y][x]]
        return [(x + dx, y + dy) for dx, dy in jumps if is_open(x + dx, y + dy)]

    return neighbours


def answer_all(load: Callable[[], dict[str, Any]]) -> None:
    """Only what the function returns reaches standard output. What the program prints is for debugging."""
    case = json.load(sys.stdin)
    boards = [_neighbours_on(board) for board in case["boards"]]
    answers = sys.stdout
    # In blocks, or a print for each square would take longer than the search.
    sys.stdout = os.fdopen(sys.stderr.fileno(), "w", 65536, "utf-8", "replace", closefd=False)
    search = load()["search"]
    for board, start, end in case["scenarios"]:
        moves = search(tuple(start), tuple(end), boards[board])
        is_whole = hasattr(moves, "__index__") and not isinstance(moves, bool)
        print(moves if is_whole else " ".join(repr(moves)[:80].split()), file=answers, flush=True)
