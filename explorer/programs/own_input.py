"""Giving a program an input of its own, in the way that it asks for. Running it tells which."""

import ast
import json
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from explorer.errors import InputError
from explorer.formats.files import MB
from explorer.formats.text import is_plain
from explorer.programs.following.notes import MOST_PRINTED
from explorer.programs.run import Run
from explorer.programs.solver import Solver
from explorer.programs.source import Source

MAX_INPUT = 5 * MB
FILE = "input.txt"  # for a program that takes the file's name as an argument
_MISSING = re.compile(r"FileNotFoundError: .*: '(?:\./)?((?:\w[\w -]*/)*\w[\w .-]*)'")
_NAME = re.compile(r"\s*,?\s*(?:Input:\s*)?(?:[A-Za-z_]\w*\s*=\s*)?")


class Fed(NamedTuple):
    solver: Solver  # as it must be started
    text: str  # for its standard input
    run: Run


def tidy_input(text: str) -> str:
    """Returns it with plain spaces and line ends, and one of those after the last line."""
    if len(text) > MAX_INPUT:
        raise InputError(f"an input can be at most {MAX_INPUT / MB:g} MB")
    if not is_plain(text):
        raise InputError("it is not plain text")
    return text.replace("\xa0", " ").removesuffix("\n") + "\n" if text.strip() else ""


def fed(solver: Solver, text: str) -> Fed:
    """Returns its run on standard input, on a file that it opens, or as a function of JSON values."""
    first = _run(solver, text)
    source, room = solver.source, solver.room
    if first.run.has_read or not (source and source.tree and room):
        return first
    names = _entry_points(source, None)
    if not text and not any(name.startswith("Solution.") for name in names):
        return first
    if "argv" in source.text and first.run.status:
        room.add({(solver.folder or room.files) / FILE: text.encode()})
        solver = replace(solver, arguments=(FILE,)).under_probe()
        return _run(solver, text)
    if missing := _MISSING.search(first.run.errors):
        room.add({(solver.folder or room.files) / PurePosixPath(missing[1]): text.encode()})
        return _run(solver, text)._replace(solver=solver)
    try:
        calls, trouble = _calls(source, text), "no function takes that number of arguments"
    except json.JSONDecodeError as error:
        calls, trouble = [], f"line {error.lineno} of the input is not JSON ({error.msg.lower()})"
    tried = []
    for name, arguments in calls:
        tried.append(_run(solver.under_probe(name), json.dumps({"calls": [arguments]})))
        if tried[-1].run.status == 0:
            return tried[-1]
    if not tried and not first.run.output and names:
        function = names[0].rpartition(".")[2]
        raise InputError(f"{trouble}: give the arguments of {function} as a JSON list, such as [[[0, 1]], 2]")
    return tried[0] if tried else first


def _run(solver: Solver, text: str) -> Fed:
    return Fed(solver, text, solver.run_on(text, first_errors=MOST_PRINTED))


def _entry_points(source: Source, parameters: int | None) -> list[str]:
    """Returns the functions that no other one calls, a Solution's first."""
    called = {
        getattr(call.func, "attr", getattr(call.func, "id", ""))
        for function in source.nodes
        if isinstance(function, ast.FunctionDef) and function.name != "main"
        for call in ast.walk(function)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") != function.name
    }
    names = [name for name in source.functions(parameters) if name.rpartition(".")[2] not in called]
    return [name for name in names if name.startswith("Solution.")] or [
        name for name in names if "." not in name
    ]


def _calls(source: Source, text: str) -> list[tuple[str, list[object]]]:
    """Returns the calls that a list of arguments can mean, or values in a row as LeetCode has them."""
    values, at, text = list[object](), 0, text.rstrip()
    while (at < len(text) or not values) and (name := _NAME.match(text, at)):
        try:
            value, at = json.JSONDecoder().raw_decode(text, name.end())
        except RecursionError:
            raise json.JSONDecodeError("it is nested too deeply", text, at) from None
        values.append(value)
    lists = [value for value in values if isinstance(value, list) and len(values) == 1] + [values]
    return [(name, each) for each in lists for name in _entry_points(source, len(each))[:3]]
