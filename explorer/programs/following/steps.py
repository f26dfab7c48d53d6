"""A program's search as steps: each take, with the adds that follow it. Depths come from the parents."""

from collections import defaultdict
from dataclasses import dataclass, field

from explorer.board.graph import Side
from explorer.board.square import Square
from explorer.programs.following.notes import Notes
from explorer.programs.following.reading import Item, Reading, items_of
from explorer.programs.probe.rewriting import Operation, Site
from explorer.programs.scenario import Scenario

MOST_REPEATS = 200  # of one square. A search that gets there has shown all that it has to show.


@dataclass(slots=True, eq=False)
class Entry:
    """One joining of a frontier. Its square may be off the board."""

    square: Square
    side: Side
    parent: "Entry | None"
    depth: int
    added_at: int  # the step, from 1; 0 for an end that waits from the beginning
    item: Item | None = None  # None where no add was seen
    line: int = 0  # 0 where it is not known
    taken_at: int | None = None


@dataclass(slots=True)
class Step:
    taken: Entry
    line: int
    added: list[Entry] = field(default_factory=list)


@dataclass
class Steps:
    steps: list[Step] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # in the order of joining
    names: dict[Side, str] = field(default_factory=dict)  # of the frontiers, in the program
    add_line: int = 0  # even if this run has added nothing
    result_line: int = 0  # at which the answer left the search
    is_cut: bool = False  # whether the program went on after the last of them
    is_recursive: bool = False

    @property
    def has_gaps(self) -> bool:
        """Whether squares were taken that were not seen to be added."""
        return any(entry.parent and entry.item is None for entry in self.entries)


class _Builder:
    def __init__(self, sites: list[Site], scenario: Scenario) -> None:
        self.sites, self.scenario, self.search = sites, scenario, Steps()
        self.board, self.jumps = scenario.board, set(scenario.setting.piece.jumps)
        self.by_square: defaultdict[Square, list[Entry]] = defaultdict(list)
        self.last_from: dict[int, Step] = {}  # by container
        self.last_of: dict[Side, Step] = {}
        self.results: list[Site] = []  # since the last take
        self.may_vanish: list[Entry] = []
        self.is_looping = False  # over a layer, which may be sifted before its turn

    def _join(self, entry: Entry) -> Entry:
        self.search.entries.append(entry)
        self.by_square[entry.square].append(entry)
        if entry.added_at:
            self.search.steps[entry.added_at - 1].added.append(entry)
        self.search.is_cut |= len(self.by_square[entry.square]) >= MOST_REPEATS
        return entry

    def add(self, square: Square, item: Item) -> None:
        steps, site = self.search.steps, self.sites[item.site]
        if not steps:
            return  # an end, which joins when it is first taken
        step = steps[-1]
        if len(self.last_of) > 1 and item.container in self.last_from and not self._is_jump(step, square):
            step = self.last_of[self.last_from[item.container].taken.side]  # both have a square in hand
        parent = step.taken
        entry = Entry(square, parent.side, parent, parent.depth + 1, parent.taken_at or 0, item, site.line)
        if self.by_square[square] and (site.kind is not Operation.PUSH or self.is_looping):
            self.may_vanish.append(entry)
        self._join(entry)

    def _is_jump(self, step: Step, square: Square) -> bool:
        x, y = step.taken.square
        return (square[0] - x, square[1] - y) in self.jumps

    def take(self, square: Square, item: Item) -> None:
        site, steps = self.sites[item.site], self.search.steps
        self.is_looping = site.kind is Operation.LOOP
        if site.kind is Operation.ENTER:
            entry = self._called(square, item)
        else:
            entry = self._waiting(square, item) or self._unseen(square)
        if entry:
            steps.append(step := Step(entry, site.line))
            entry.taken_at = len(steps)
            self.results.clear()
            self.last_of[entry.side] = step
            if item.container:
                self.last_from[item.container] = step
            self.search.names.setdefault(entry.side, site.name)

    def _waiting(self, square: Square, item: Item) -> Entry | None:
        waiting = [entry for entry in self.by_square[square] if entry.taken_at is None]
        if len(waiting) < 2:
            return waiting[0] if waiting else None

        def unlikeness(entry: Entry) -> tuple[bool, bool, int]:
            _, container, numbers = entry.item or item
            return container != item.container, numbers != item.numbers, entry.depth

        return min(waiting, key=unlikeness)

    def _called(self, square: Square, item: Item) -> Entry | None:
        """Returns the entry of a recursive call, which adds its square and takes it at once."""
        self.search.is_recursive = True
        if not (caller := self.last_from.get(item.numbers[0])):
            return self._unseen(square)
        parent, line = caller.taken, self.sites[item.site].line
        return self._join(
            Entry(square, parent.side, parent, parent.depth + 1, len(self.search.steps), item, line)
        )

    def _unseen(self, square: Square) -> Entry | None:
        """Returns an end, or a square whose add has passed us by."""
        scenario, now = self.scenario, len(self.search.steps)
        for side, origin in ((Side.START, scenario.start), (Side.END, scenario.end)):
            is_new = side not in self.last_of
            if square == origin and (is_new or side is Side.START) and not self._is_reached_late(side):
                return self._join(Entry(square, side, None, 0, 0 if is_new else now))
        if not now:
            return None
        near = (entry for to in self.board.landings(square) for entry in self.by_square[to] if entry.taken_at)
        parent = min(near, key=lambda entry: entry.depth, default=self.search.steps[-1].taken)
        return self._join(Entry(square, parent.side, parent, parent.depth + 1, now))

    def _is_reached_late(self, side: Side) -> bool:
        """Returns whether the end has simply been found, in a search whose adds are not seen."""
        return side is Side.END and len(self.search.steps) > 1 and self.search.entries[-1].item is None

    def finish(self) -> Steps:
        """Returns the steps, less the second copies that were never taken, as a set has dropped those."""
        search = self.search
        returns = [site for site in self.results if site.name]  # a print before one is only for debugging
        search.result_line = next((site.line for site in returns or self.results), 0)
        gone = {entry for entry in self.may_vanish if entry.taken_at is None}
        search.entries = sorted(
            (entry for entry in search.entries if entry not in gone), key=lambda entry: entry.added_at
        )
        for number in {entry.added_at for entry in gone}:
            step = search.steps[number - 1]
            step.added = [entry for entry in step.added if entry not in gone]
        return search


def steps_of(notes: Notes, reading: Reading, scenario: Scenario) -> Steps:
    builder, side = _Builder(notes.sites, scenario), scenario.size
    search, takes, adds = builder.search, reading.takes, reading.adds
    for item in items_of(notes, reading.partners):
        if item.site in takes and (square := takes[item.site].square(item.numbers, side)):
            builder.take(square, item)
        elif item.site in adds and (square := adds[item.site].square(item.numbers, side)):
            builder.add(square, item)
        elif item.site in reading.results:
            builder.results.append(notes.sites[item.site])
        if search.is_cut:
            break
    search.add_line = max((notes.sites[site].line for site in adds), default=0)
    search.is_cut |= notes.is_full or notes.stuck_at is not None
    return builder.finish()
