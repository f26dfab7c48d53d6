"""What a run has told of itself: through the probe, or in lines on standard error."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import sub
from typing import Any

from explorer.programs.output import EVENT_LINE
from explorer.programs.probe.notebook import MOST_NOTES
from explorer.programs.probe.rewriting import Operation, Site
from explorer.programs.room import temporary_folder
from explorer.programs.run import Run
from explorer.programs.solver import Solver

MOST_PRINTED = 20 * MOST_NOTES  # bytes
TAKE, ADD, START = range(3)  # the sites of printed lines

Item = tuple[Any, ...]  # flattened to numbers and strings
Note = tuple[int, int, Item]  # a site, a container, and the item that has passed


@dataclass
class Notes:
    sites: list[Site] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    said: dict[str, Any] = field(default_factory=dict)  # the first of each thing that the notebook says once
    run: Run | None = None

    @property
    def stuck_at(self) -> int:
        """The line at which time ran out, or 0."""
        return int(self.said.get("stuck", 0))

    @property
    def is_cut(self) -> bool:
        return "full" in self.said or "stuck" in self.said


def printed_notes(errors: str) -> Notes:
    operations = Operation.POP, Operation.PUSH, Operation.PUSH
    notes = Notes([Site(operation, 0, "frontier", 0) for operation in operations])
    for word, rest in EVENT_LINE.findall(errors):
        words = re.findall(r"[^\s,():=]+", rest)
        item = tuple(int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else word[:80] for word in words[:16])
        if len(notes.notes) == MOST_NOTES:
            notes.said["full"] = True
            break
        notes.notes.append((TAKE if word.lower() == "take" else ADD, 0, item))
    _find_starts(notes.notes)
    return notes


def _find_starts(notes: list[Note]) -> None:
    """Tells the add of a later search's start from a move. It is taken at once, and is no usual jump away."""
    usual, unusual, last = set[Item](), dict[int, Item](), Item()
    for number, ((site, _, item), after) in enumerate(pairwise(notes)):
        if site == TAKE:
            last = item
        elif len(item) > 1 < len(last) and {int}.issuperset(map(type, (*item[:2], *last[:2]))):
            jump = tuple(sorted(map(abs, map(sub, item[:2], last[:2]))))
            if after == (TAKE, 0, item) and sum(jump) != 1:
                unusual[number] = jump
            else:
                usual.add(jump)
    for number, jump in unusual.items():
        if jump not in usual:
            notes[number] = START, 0, notes[number][2]


def probed_notes(solver: Solver, text: str, sites: Collection[int] | None, bounded: bool = False) -> Notes:
    """Returns the notes of these sites or, as a trial, the first few of every site.

    A bounded run refuses negative indices.
    """
    with temporary_folder() as folder:
        path = (solver.room.home if solver.room else folder) / "notes"
        wanted = None if sites is None else sorted(sites)
        probed = solver.under_probe(
            solver.function, notes=str(path), sites=wanted, seconds=solver.timeout, bounded=bounded
        )
        notes = Notes(run=replace(probed, timeout=solver.timeout + 2).run_on(text))
        # A program that is killed leaves half a line, and one that does not compile leaves no file.
        if not path.is_symlink():
            with suppress(OSError, ValueError, TypeError, LookupError), path.open(encoding="ascii") as lines:
                for line in lines:
                    _take_in(notes, *json.loads(line))
    return notes


def _take_in(notes: Notes, word: str, value: Any) -> None:
    match word, value:
        case "notes", _:
            notes.notes += [(site, container, tuple(item)) for site, container, item in value]
        case "sites", _:
            notes.sites = [
                Site(Operation(kind), int(line), str(name), scope, tuple(words))
                for kind, line, name, scope, words in value
            ]
        case (
            ("stuck", int()) | ("wrapped", [int()]) | ("shared", [str()]) | ("unlike", [int(), str(), str()])
        ):
            notes.said.setdefault(word, value)
        case "full" | "aliased", _:
            notes.said[word] = True
