"""Takes the notes that a rewritten program makes, and writes them down as lines of JSON."""

from __future__ import annotations

import ast
import atexit
import builtins
import dis
import json
import os
import re
import sys
import threading
import time
from collections import Counter
from math import isfinite
from types import FrameType
from typing import Any, Iterable, Iterator

from .rewriting import Operation, Rewriter, Site

MOST_NUMBERS = 8
DEEPEST = 3
FLUSH_EVERY = 0.1  # seconds: a program that is killed loses no more than this
BATCH = 1000


def numbers_in(item: Any, level: int = 0) -> list[int]:
    if isinstance(item, (tuple, list)):
        if len(item) <= MOST_NUMBERS and all(type(part) is int for part in item):
            return list(item)
        return _in_parts(item, level)
    if isinstance(item, bool) or item is None:
        return []
    if isinstance(item, int):
        return [int(item)]
    if isinstance(item, float):
        return [round(item) if isfinite(item) else 0]
    if isinstance(item, complex):
        return numbers_in((item.real, item.imag))
    if isinstance(item, str):
        return [int(digits) for digits in re.findall(r"-?[0-9]{1,9}", item[:80])][:MOST_NUMBERS]
    if type(item).__module__ == "numpy":
        return (
            numbers_in(item.tolist(), level)
            if getattr(item, "size", MOST_NUMBERS + 1) <= MOST_NUMBERS
            else []
        )
    return _in_parts(_fields(item), level)


def _fields(item: Any) -> list[Any]:
    """Returns its fields but a parent. It reads past any property, so none of the program's code runs."""
    if isinstance(item, dict):
        return list(item.values()) if len(item) <= MOST_NUMBERS else []
    try:
        fields = list(object.__getattribute__(item, "__dict__").values())
    except AttributeError:
        slots = getattr(type(item), "__slots__", ())
        fields = [getattr(item, name, None) for name in slots]
    return [field for field in fields if type(field) is not type(item)]


def _in_parts(parts: Any, level: int) -> list[int]:
    if not parts or level > DEEPEST:
        return []
    if all(isinstance(part, (tuple, list)) for part in (parts[0], parts[-1])) and _is_path(parts):
        parts = parts[0], parts[-1]  # so that its last square has the same place, however long it grows
    return [number for part in parts[:MOST_NUMBERS] for number in numbers_in(part, level + 1)][:MOST_NUMBERS]


def _is_path(parts: Any) -> bool:
    return len(parts) != 3 or isinstance(parts[1], (tuple, list))


def take_notes(tree: ast.Module, settings: dict[str, Any]) -> None:
    """Rewrites the tree in place, and opens the notebook to which its sites report."""
    rewriter = Rewriter(tree, settings["sites"])
    ast.fix_missing_locations(rewriter.visit(tree))
    book = Notebook(settings["notes"], rewriter.sites, settings["most"], is_trial=settings["sites"] is None)
    hooks = {"one": book.one, "each": book.each, "many": book.many, "grid": book.grid, "call_of": book.enter}
    vars(builtins).update({f"__{name}__": hook for name, hook in hooks.items()})
    atexit.register(book.flush)
    threading.Thread(
        target=book.keep_time, args=(settings["seconds"], settings["source"]), daemon=True
    ).start()
    sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # for our own calls


class Notebook:
    """A note is a site, a container and the item's numbers."""

    def __init__(self, path: str, sites: list[Site], most: int, is_trial: bool) -> None:
        """A trial keeps the first few notes of every site. A real run keeps so many in all."""
        self._file = open(path, "w", encoding="ascii")  # noqa: SIM115, PTH123  (open until the process ends)
        self._lock = threading.RLock()
        self._sites, self._left, self._is_trial = sites, most, is_trial
        self._notes: list[list[int]] = []
        self._counts: Counter[int] = Counter()
        self._held: list[object] = []  # in a trial, so that no two containers have the same id
        self.write("sites", sites)

    def write(self, word: str, value: object) -> None:
        with self._lock:
            count = len(self._notes)
            lines = [["notes", self._notes[:count]], [word, value]]
            self._file.write("".join(json.dumps(line) + "\n" for line in lines))
            self._file.flush()
            del self._notes[:count]

    def flush(self) -> None:
        self.write("notes", [])

    def one(self, site: int, container: object, item: Any) -> Any:
        if self._has_room(site, container):
            self._notes.append([site, 0 if container is None else id(container), *numbers_in(item)])
            if len(self._notes) >= BATCH:
                self.flush()
        return item

    def _has_room(self, site: int, container: object) -> bool:
        if not self._is_trial:
            self._left -= 1
            if self._left == -1:
                self.write("full", True)
            return self._left >= 0
        self._counts[site] += 1
        if self._counts[site] <= self._left:
            self._held.append(container)
            return True
        if self._sites[site].kind is Operation.POP:  # enough has been seen of a search that may never end
            self.leave("full", True)
        return False

    def each(self, site: int, items: Iterable[Any], container: object = None) -> Iterator[Any]:
        holder = items if container is None else container
        return (self.one(site, holder, item) for item in items)

    def many(self, site: int, container: object, items: Any) -> Any:
        if isinstance(items, Iterator):
            return self.each(site, items, container)
        if isinstance(items, (list, tuple, set, dict)):
            for item in items:
                self.one(site, container, item)
        return items

    def grid(self, site: int, rows: Any, key: Any) -> None:
        self.one(site, rows, key)
        if self._counts[site] == 1 and isinstance(rows, list) and len(rows) > 2 and rows[1] is rows[2]:
            self.write("shared", self._sites[site].name)

    def enter(self, site: int, arguments: Any) -> None:
        """The container is this call's frame, and the first number is its caller's."""
        frame = sys._getframe(1)
        caller = frame.f_back
        while caller and caller.f_code is not frame.f_code:
            caller = caller.f_back
        self.one(site, frame, (id(caller), *(value for value in arguments if len(numbers_in(value)) <= 3)))

    def leave(self, word: str, value: object) -> None:
        self.write(word, value)
        os._exit(1)

    def keep_time(self, seconds: float, source: str) -> None:
        """Says where the program stands once its CPU time is up, or once it has slept for far longer."""
        deadline = time.monotonic() + 4 * seconds
        while time.process_time() < seconds and time.monotonic() < deadline:
            time.sleep(FLUSH_EVERY)
            self.flush()
        lines = (_line_in(frame, source) for frame in sys._current_frames().values())
        self.leave("stuck", max(lines))


def _line_in(frame: FrameType | None, source: str) -> int:
    while frame and frame.f_code.co_filename != source:
        frame = frame.f_back
    if frame is None:
        return 0
    # A thread often gives way at the jump back in a loop, which can have no line.
    starts = [line for offset, line in dis.findlinestarts(frame.f_code) if line and offset <= frame.f_lasti]
    return frame.f_lineno or max(starts, default=0)
