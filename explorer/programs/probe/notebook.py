"""Takes the notes that a rewritten program makes, and writes them down as lines of JSON."""

from __future__ import annotations

import ast
import atexit
import builtins
import dis
import json
import os
import sys
import threading
import time
from types import FrameType
from typing import Any, Iterable, Iterator

from .atoms import MOST_CELLS, SCALARS, atoms_of, cells_in, rows_of
from .rewriting import Operation, Site, guarded, rewrite

FLUSH_EVERY = 0.1  # seconds: a program that is killed loses no more than this
ALARM = 14  # SIGALRM, which Windows lacks
BATCH = 1000
TRIAL_NOTES = 600  # of each site
MOST_NOTES = 1_000_000
ALL_CELLS = 3 * MOST_CELLS  # of the tables that one run copies
AGAIN = 10  # times as much for another copy of one table, as a program may print in each step
RUN_OUT = -1  # in place of a container: the loop has had its last item
_INT = frozenset((int,))
_UNLIKE = ({list, tuple}, {str, int})  # which look alike, and are never equal


def take_notes(tree: ast.Module, settings: dict[str, Any]) -> None:
    """Rewrites the tree in place, and opens the notebook to which its sites report."""
    sites = rewrite(tree, settings["sites"])
    if settings["bounded"]:
        guarded(tree)
    ast.fix_missing_locations(tree)
    whole = Bounds if settings["bounded"] else Notebook
    book = (Trial if settings["sites"] is None else whole)(settings["notes"], sites)
    for name in ("one", "each", "many", "call_of", "look", "result", "compare"):
        setattr(builtins, f"__{name}__", getattr(book, name))
    vars(builtins)["__below_zero__"] = BelowZero
    atexit.register(book.flush)
    if sys.platform == "emscripten":
        book.keep_time_by_alarm(settings["seconds"], settings["source"])
    else:
        limit = settings["seconds"], settings["source"]
        threading.Thread(target=book.keep_time, args=limit, daemon=True).start()
    sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # for our own calls


class Notebook:
    """A note is a site, a container and the item's atoms. It keeps so many in all."""

    def __init__(self, path: str, sites: list[Site]) -> None:
        self._file = open(path, "w", encoding="ascii")  # noqa: SIM115, PTH123  (open until the process ends)
        self._lock = threading.RLock()
        self._sites, self._left, self._cells_left = sites, MOST_NOTES, ALL_CELLS
        self._notes: list[Any] = []
        self._counts = [0] * len(sites)
        self._held: dict[int, tuple[int, object]] = {id(None): (0, None)}
        self._last: object = None
        self._number = 0
        self._tables: dict[int, object] = {}  # by site, as last copied
        self._said: set[Any] = set()
        self.write("sites", sites)

    def write(self, word: str, value: object) -> None:
        with self._lock:
            count = len(self._notes)
            lines = [["notes", self._notes[:count]], [word, value]]
            self._file.write("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
            self._file.flush()
            del self._notes[:count]

    def flush(self) -> None:
        self.write("notes", [])

    def _say_once(self, word: str, *values: object) -> None:
        if (word, values) not in self._said:
            self._said.add((word, values))
            self.write(word, values)

    def one(self, site: int, container: object, item: Any) -> Any:
        """Every take and add passes through here, so it makes few calls."""
        if container is not self._last:
            self._last, self._number = container, self._number_of(container)
        is_flat = type(item) is tuple and len(item) < 5 and _INT.issuperset(map(type, item))
        self._notes.append((site, self._number, item if is_flat else atoms_of(item)))
        if len(self._notes) >= BATCH:
            self._left -= BATCH
            self.flush()
            if self._left <= 0:
                self.leave("full", True)
        return item

    def _number_of(self, container: object) -> int:
        """It is kept, so that no later one has its id."""
        return self._held.setdefault(id(container), (len(self._held), container))[0]

    def each(self, site: int, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield self.one(site, items, item)
        if self._counts[site] < TRIAL_NOTES:
            self._notes.append((site, RUN_OUT, ()))

    def many(self, site: int, container: object, items: Any) -> Any:
        if isinstance(items, Iterator):
            return (self.one(site, container, item) for item in items)
        if isinstance(items, (list, tuple, set, dict)):
            for item in items:
                self.one(site, container, item)
        return items

    def call_of(self, site: int, arguments: Any) -> None:
        """The container is this call's frame. The first two atoms are the caller's frame and line."""
        frame = sys._getframe(1)
        caller = frame.f_back
        while caller and caller.f_code is not frame.f_code:
            caller = caller.f_back
        own = [value for value in arguments if type(value) in SCALARS or _is_a_state(value)]
        self.one(site, frame, (self._held.get(id(caller), (0,))[0], caller.f_lineno if caller else 0, *own))

    def look(self, site: int, table: Any, key: Any) -> Any:
        if self._tables.get(site) is not table:
            self._tables[site] = table
            cells = cells_in(table) if self._cells_left > 0 else 0
            self._cells_left -= (cells + 100) * (AGAIN if id(table) in self._held else 1)
            self._notes.append(
                (site, self._number_of(table), [rows_of(table) if 0 < cells <= MOST_CELLS else []])
            )
        return table

    def result(self, site: int, value: Any) -> Any:
        if self._sites[site].kind is Operation.PRINT:
            self._tables.clear()  # the next case may be read into the same table
        self.one(site, None, 0)
        return value

    def compare(self, site: int, first: Any, second: Any) -> Any:
        kinds = {type(first), type(second)}
        if kinds in _UNLIKE and str(first).strip("[]()") == str(second).strip("[]()"):
            self._say_once("unlike", self._sites[site].line, type(first).__name__, type(second).__name__)
        return second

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

    def keep_time_by_alarm(self, seconds: float, source: str) -> None:
        """A live page has no threads. It sends its programs an alarm several times a second."""
        import signal

        def on_alarm(number: int, frame: FrameType | None) -> None:
            # Only in the program's own code: ours may be in the middle of a line of notes.
            if frame and frame.f_code.co_filename == source and time.monotonic() > deadline:
                self.leave("stuck", _line_in(frame, source))
            if callable(pages_own):
                pages_own(number, frame)

        deadline, pages_own = time.monotonic() + seconds, signal.getsignal(ALARM)
        signal.signal(ALARM, on_alarm)


class Trial(Notebook):
    """It keeps the first few notes of every site, and the keys of each look."""

    def one(self, site: int, container: object, item: Any) -> Any:
        self._counts[site] += 1
        if self._counts[site] <= TRIAL_NOTES:
            super().one(site, container, item)
        elif self._counts[site] == TRIAL_NOTES + 1 and self._has_seen_enough():
            self.leave("full", True)
        return item

    def _has_seen_enough(self) -> bool:
        """Returns whether a search is well under way, and no other is still to begin."""
        searching = Operation.POP, Operation.ENTER
        counts = [count for count, site in zip(self._counts, self._sites) if site.kind in searching]
        return bool(counts) and min(counts) > 0 and max(counts) > TRIAL_NOTES

    def look(self, site: int, table: Any, key: Any) -> Any:
        is_of_lists = type(table) is list and len(table) > 1 and type(table[0]) is list
        if is_of_lists and table[0] is table[1] is table[len(table) // 2] is table[-1]:
            self._say_once("shared", self._sites[site].name)
        self.one(site, None, key)
        return table


class BelowZero(BaseException):
    """Ends the move that has made a negative index."""


class Bounds(Notebook):
    """It refuses a negative index, as the missing test would. It tells if one wraps to a place in use."""

    def look(self, site: int, table: Any, key: Any) -> Any:
        numbers = atoms_of(key)
        if not (isinstance(table, (list, tuple, str)) and {int}.issuperset(map(type, numbers))):
            return table
        if numbers and min(numbers) < 0:
            self._say_once("wrapped", self._sites[site].line)
            self._said.add((len(table) + numbers[0], *numbers[1:]))
            raise BelowZero
        if tuple(numbers) in self._said:
            self._say_once("aliased")
        return table


def _is_a_state(argument: Any) -> bool:
    """Returns whether it may say where a call is. A list or a dictionary is what all the calls share."""
    return not isinstance(argument, (list, dict)) and len(atoms_of(argument)) <= 4


def _line_in(frame: FrameType | None, source: str) -> int:
    while frame and frame.f_code.co_filename != source:
        frame = frame.f_back
    if frame is None:
        return 0
    # A thread often gives way at the jump back in a loop, which can have no line.
    starts = [line for offset, line in dis.findlinestarts(frame.f_code) if line and offset <= frame.f_lasti]
    return frame.f_lineno or max(starts, default=0)
