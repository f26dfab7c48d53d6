"""Runs the user's file as Python would, or calls a function of it. It is rewritten if notes are wanted."""

from __future__ import annotations
import __future__

# Every run waits for these imports, so ast and typing, which are slow, are left out.
import _ast
import builtins
import itertools
import json
import os
import sys
import traceback
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType, TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MOST_QUESTIONS = 20
A_LIST = "a list of"
# What a class Solution may use there without importing it.
LEETCODE = """
import bisect, collections, functools, heapq, itertools, math, string, sys
from typing import *
from bisect import *
from collections import *
from functools import *
from heapq import *
from itertools import *
from math import ceil, floor, gcd, inf, sqrt
from string import ascii_lowercase
"""


def main() -> None:
    settings = json.loads(sys.argv[1])
    source = settings["source"]
    sys.excepthook = lambda kind, error, stack: _print_crash(error, stack)
    with open(source, "rb") as file:  # noqa: PTH123
        text = file.read()
    code = compile(text, source, "exec", dont_inherit=True)
    tree: Any = compile(text, source, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    if "notes" in settings:
        from .notebook import take_notes

        take_notes(tree, settings)
    sys.argv[:] = source, *settings["arguments"]
    sys.path[0] = os.path.dirname(source)  # noqa: PTH120  (pathlib is slow to import)
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]  # the user may have a module of this name
    name = "solution" if settings["function"] else "__main__"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = source
    if settings["is_in_a_package"]:  # for `from . import board`
        sys.modules["__its_folder__"] = package = ModuleType("__its_folder__")
        package.__path__, module.__spec__ = [sys.path[0]], ModuleSpec(f"{package.__name__}.{name}", None)
    if settings["function"].startswith("Solution."):
        exec(LEETCODE, vars(builtins))
    if settings["function"]:
        flags = code.co_flags & __future__.annotations.compiler_flag
        statements = [compile(_ast.Module([node], []), source, "exec", flags, True) for node in tree.body]
        _answer_all(statements, vars(module), settings["function"])
    else:
        exec(compile(tree, source, "exec", dont_inherit=True), vars(module))


def _print_crash(error: BaseException, stack: TracebackType | None) -> None:
    """Prints it as Python does, without our own frames."""
    ours = os.path.dirname(__file__), "<string>"  # noqa: PTH120
    frames = [frame for frame in traceback.extract_tb(stack) if not frame.filename.startswith(ours)]
    lines = [*traceback.format_list(frames), *traceback.format_exception_only(type(error), error)]
    sys.stdout.flush()
    sys.stderr.write("".join(["Traceback (most recent call last):\n", *lines]))


def _neighbours_on(board: dict[str, Any]) -> Callable[[tuple[int, int]], list[tuple[int, int]]]:
    """Returns a board's `neighbours`. A slider's moves come as a table, and any other piece's as jumps."""
    rows, jumps, table = board["open"], board["jumps"], board["table"]
    width, height = len(rows[0]), len(rows)

    def is_open(x: int, y: int) -> bool:
        return bool(0 <= x < width and 0 <= y < height and rows[y][x] == "1")

    def neighbours(square: tuple[int, int]) -> list[tuple[int, int]]:
        x, y = square
        if not is_open(x, y):
            return []
        if table:
            return [(a, b) for a, b in table[y][x]]
        return [(x + dx, y + dy) for dx, dy in jumps if is_open(x + dx, y + dy)]

    return neighbours


def _as_moves(value: Any) -> str:
    if isinstance(value, list):
        return f"{A_LIST} {len(value)}"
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


def _answer_all(statements: list[CodeType], names: dict[str, Any], name: str) -> None:
    """Prints only what the function returns. What the program prints goes to standard error."""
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
        """Gives no input. A menu may catch that and ask for ever, so in the end we answer from here."""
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
