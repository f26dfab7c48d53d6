"""Runs the user's file as Python itself would, but rewritten if notes are wanted."""

from __future__ import annotations
import __future__

import ast
import atexit
import builtins
import json
import os
import sys
import threading
import traceback
from importlib.machinery import ModuleSpec
from types import ModuleType, TracebackType
from typing import Any

from .function import answer_all


def main() -> None:
    settings = json.loads(sys.argv[1])
    source = settings["source"]
    sys.excepthook = lambda kind, error, stack: _print_crash(error, stack)
    threading.excepthook = lambda it: _print_crash(it.exc_value, it.exc_traceback)
    with open(source, "rb") as file:  # noqa: PTH123
        text = file.read()
    code = compile(text, source, "exec", dont_inherit=True)
    tree = _rewritten(ast.parse(text), source, settings) if "notes" in settings else ast.parse(text)
    sys.argv[:], sys.path[0] = [source], os.path.dirname(source)  # noqa: PTH120  (pathlib is slow to import)
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]  # the user may have a module of this name
    name = "solution" if settings["function"] else "__main__"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = source
    if settings["is_in_a_package"]:  # for `from . import board`
        sys.modules["__its_folder__"] = package = ModuleType("__its_folder__")
        package.__path__, module.__spec__ = [sys.path[0]], ModuleSpec(f"{package.__name__}.{name}", None)
    if settings["function"]:
        parts, flags = (
            (ast.Module([it], []) for it in tree.body),
            code.co_flags & __future__.annotations.compiler_flag,
        )
        answer_all(
            [compile(it, source, "exec", flags, True) for it in parts], vars(module), settings["function"]
        )
    else:
        exec(compile(tree, source, "exec", dont_inherit=True), vars(module))


def _rewritten(tree: ast.Module, source: str, settings: dict[str, Any]) -> ast.Module:
    from .notebook import Notebook  # only now, as a run that is marked needs neither
    from .rewriting import Rewriter

    rewriter = Rewriter(tree, settings["sites"])
    ast.fix_missing_locations(rewriter.visit(tree))  # in place
    book = Notebook(settings["notes"], rewriter.sites, settings["most"], is_trial=settings["sites"] is None)
    vars(builtins).update(
        __one__=book.one, __each__=book.each, __many__=book.many, __grid__=book.grid, __call_of__=book.enter
    )
    atexit.register(book.flush)
    threading.Thread(target=book.keep_time, args=(settings["seconds"], source), daemon=True).start()
    sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # for our own calls
    return tree


def _print_crash(error: BaseException | None, stack: TracebackType | None) -> None:
    """As Python does, without our own frames."""
    ours = os.path.dirname(__file__)  # noqa: PTH120
    frames = [it for it in traceback.extract_tb(stack) if not it.filename.startswith((ours, "<string>"))]
    lines = [*traceback.format_list(frames), *traceback.format_exception_only(type(error), error)]
    sys.stdout.flush()
    sys.stderr.write("".join(["Traceback (most recent call last):\n", *lines]))
