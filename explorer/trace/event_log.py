"""One side of any search, as flat arrays of entries. A square can be added twice, and taken in any order."""

from array import array
from collections.abc import Callable
from types import FrameType

import numpy as np

from explorer.board.board import Board, Cell, Cells
from explorer.solver.events import Add, Events, Take
from explorer.solver.searches import Frontier, Search
from explorer.trace.snapshot import NEVER


def as_cells(numbers: "array[int]") -> Cells:
    """A view, which must not be kept: the array could no longer grow."""
    return np.frombuffer(numbers, np.int32)


class EventLog:
    def __init__(self, board: Board, origin: Cell, search: Search, estimates: Cells | None) -> None:
        self.board, self.search, self.estimates = board, search, estimates
        # By entry. A parent is an entry too, and the origin is its own.
        self.cells, self.parents, self.depths = array("I", [origin]), array("I", [0]), array("I", [0])
        self.earlier = array("I", [NEVER])  # the same square's entry before this one
        self.taken_at = array("I", [NEVER])  # how many takes came before its own
        self.later = array("I")  # the same square's next entry
        self.repeats = array("I")  # the entries that have an earlier one
        # By take.
        self.takes = array("I")  # its entry
        self.added = array("I", [1])  # how many entries there are before it, and after the last
        # By cell: its first entry, that one's depth, and its last entry.
        self.firsts, self.first_depths, self.lasts = np.full((3, len(board.open)), NEVER, np.int32)
        self.lasts[origin] = 0
        self.index()

    def next_entry(self, cell: Cell) -> int:
        """The entry that leaves when this square is taken: a queue's oldest, and else the newest."""
        entry, found = int(self.lasts[cell]), NEVER
        while entry != NEVER and (found == NEVER or self.search.frontier is Frontier.QUEUE):
            if self.taken_at[entry] == NEVER:
                found = entry
            entry = self.earlier[entry]
        if found == NEVER:
            raise LookupError(f"the search takes {self.board.square(cell)}, which it has not added")
        return found

    def record(
        self, take: Take, steps: int, events: Events, frame: FrameType, mark: Callable[[int], None]
    ) -> Take:
        """Log this take and up to so many steps of its side. Give the take after them.

        `mark` is told where the search's frame stands at each step's last yield. Every event passes
        through this loop, so it makes no calls that it can do without.
        """
        cells, parents, depths, earlier = self.cells, self.parents, self.depths, self.earlier
        taken_at, takes, added, lasts, side = (
            self.taken_at,
            self.takes,
            self.added,
            self.lasts.data,
            take.side,
        )
        entries = len(cells)
        for taken in range(len(takes), len(takes) + steps):
            entry = lasts[take.square]
            if entry == NEVER or earlier[entry] != NEVER:
                entry = self.next_entry(take.square)
            taken_at[entry] = taken
            takes.append(entry)
            place = frame.f_lasti
            try:
                while isinstance(event := next(events), Add):
                    cell = event.square
                    cells.append(cell)
                    parents.append(lasts[event.parent])
                    depths.append(event.depth)
                    earlier.append(lasts[cell])
                    taken_at.append(NEVER)
                    lasts[cell] = entries
                    entries += 1
                    place = frame.f_lasti
            finally:  # also when the search returns
                added.append(entries)
                mark(place)
            take = event
            if take.side is not side:
                break
        return take

    def index(self) -> None:
        """Work out what follows from the new entries, for many of them at once."""
        new = np.arange(len(self.later), len(self.cells), dtype=np.int32)
        self.later.frombytes(np.full_like(new, NEVER).tobytes())
        earlier = as_cells(self.earlier)[new]
        firsts, repeats = new[earlier == NEVER], new[earlier != NEVER]
        cells = as_cells(self.cells)[firsts]
        self.firsts[cells], self.first_depths[cells] = firsts, as_cells(self.depths)[firsts]
        as_cells(self.later)[earlier[earlier != NEVER]] = repeats
        self.repeats.frombytes(repeats.tobytes())
