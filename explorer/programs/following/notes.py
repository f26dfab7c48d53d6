"""What a run has told of itself: through the probe, or in lines on standard error."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace

from explorer.programs.output import EVENT_LINE
from explorer.programs.probe.rewriting import Operation, Site
from explorer.programs.room import temporary_folder
from explorer.programs.scenario import Scenario
from explorer.programs.solver import Solver

TRIAL_NOTES = 400  # of each site
MOST_NOTES = 1_000_000
MOST_PRINTED = 20 * MOST_NOTES  # bytes

Note = list[int]  # its site, its container, and then the item's numbers


@dataclass
class Notes:
    sites: list[Site] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    is_full: bool = False  # whether the program went on past the cap
    stuck_at: int | None = None  # the line at which time ran out
    shared_rows: str = ""  # the name of a grid whose rows are all one list


def most_notes(scenario: Scenario) -> int:
    """Returns enough notes for a search that adds every landing of every square, several times over."""
    board = scenario.board
    return min(MOST_NOTES, 20_000 + 4 * len(board.offsets) * board.open_count)


def printed_notes(errors: str, most: int) -> Notes:
    sites = [Site(Operation.POP, 0, "frontier", 0), Site(Operation.PUSH, 0, "frontier", 0)]
    notes: list[Note] = []
    for event in EVENT_LINE.finditer(errors):
        if len(notes) == most:
            return Notes(sites, notes, is_full=True)
        notes.append([0 if event[1].lower() == "take" else 1, 0, int(event[2]), int(event[3])])
    return Notes(sites, notes)


def probed_notes(solver: Solver, scenario: Scenario, sites: Collection[int] | None) -> Notes:
    """Returns the notes of these sites or, as a trial, the first few of every site."""
    with temporary_folder() as folder:
        path = (solver.room.home if solver.room else folder) / "notes"
        wanted, most = (None, TRIAL_NOTES) if sites is None else (sorted(sites), most_notes(scenario))
        probed = solver.under_probe(
            solver.function, notes=str(path), sites=wanted, most=most, seconds=solver.timeout
        )
        replace(probed, timeout=solver.timeout + 2).run((scenario,))
        notes = Notes()
        # A program that is killed leaves half a line, and one that does not compile leaves no file.
        if not path.is_symlink():
            with suppress(OSError, ValueError, TypeError), path.open(encoding="ascii") as lines:
                for line in lines:
                    _take_in(notes, line)
    return notes


def _take_in(notes: Notes, line: str) -> None:
    match json.loads(line):
        case "notes", more:
            notes.notes += more
        case "sites", sites:
            notes.sites = [Site(Operation(kind), *rest) for kind, *rest in sites]
        case "full", _:
            notes.is_full = True
        case "stuck", line_number:
            notes.stuck_at = line_number or None
        case "shared", name:
            notes.shared_rows = name
