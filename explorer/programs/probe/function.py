"""Calls a user's function with what is on standard input: scenarios on boards, or lists of arguments."""

from __future__ import annotations

import builtins
import itertools
import json
import os
import sys
from types import CodeType
from typing import Any, Callable, List, Tuple

Square = Tuple[int, int]
Neighbours = Callable[[Square], List[Square]]
MOST_QUESTIONS = 20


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


def _as_moves(value: Any) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    return str(value) if is_whole else " ".join(repr(value)[:80].split())


def _as_json(value: object) -> str:
    def plain(part: Any) -> object:
        if hasattr(part, "tolist"):  # NumPy's
            return part.tolist()
        return sorted(part) if isinstance(part, (set, frozenset)) else list(part)

    try:
        return json.dumps(value, default=plain, ensure_ascii=False)
    except (TypeError, ValueError):
        return repr(value)


def answer_all(statements: list[CodeType], names: dict[str, Any], name: str) -> None:
    """Only what the function returns reaches standard output. What the program prints is for debugging."""
    case, answers = json.load(sys.stdin), sys.stdout
    # In blocks, or a print for each square would take longer than the search.
    sys.stdout = os.fdopen(sys.stderr.fileno(), "w", 65536, "utf-8", "replace", closefd=False)
    holder, _, method = name.partition(".")

    def answer() -> None:
        builtins.input = ask
        function = getattr(names[holder](), method) if method else names[holder]
        for arguments in case.get("calls", ()):
            print(_as_json(function(*arguments)), file=answers, flush=True)
        boards = [_neighbours_on(board) for board in case.get("boards", ())]
        for board, start, end in case.get("scenarios", ()):
            print(_as_moves(function(tuple(start), tuple(end), boards[board])), file=answers, flush=True)

    def ask_no_more(prompt: object = "") -> str:
        """A menu may catch every error and ask again for ever, so after a few tries we go on from here."""
        if next(questions) > MOST_QUESTIONS and holder in names:
            answer()
            os._exit(0)
        raise EOFError

    ask, questions = builtins.input, itertools.count()
    builtins.input = ask_no_more
    for statement in statements:  # a demonstration or a test around the function must not cost its marks
        try:
            exec(statement, names)
        except (EOFError, SystemExit):
            pass
        except Exception:
            sys.excepthook(*sys.exc_info())
    if holder not in names:
        sys.exit(f"NameError: the program does not define {holder}")
    answer()
