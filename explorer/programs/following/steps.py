"""A program's searches as steps: each take, with the adds that follow it. Depths come from the parents."""

import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter

from explorer.board.graph import Side
from explorer.programs.following.notes import Item, Note, Notes
from explorer.programs.following.reading import Reading, joined
from explorer.programs.probe.notebook import RUN_OUT
from explorer.programs.probe.rewriting import Operation, Site

ENOUGH = 2000  # entries, to judge by
MOST_REPEATS = 200  # of one state. An endless search has by then shown all that it has to show.

StateOf = Callable[[Item], Item]  # leaves out what an item only carries along, such as its depth


@dataclass(slots=True, eq=False)
class Entry:
    """One joining of a frontier."""

    item: Item
    state: Item
    parent: "Entry | None"
    depth: int
    added_at: int  # the step, from 1. A start waits from before its search's first step
    line: int = 0  # 0 where it is not known
    taken_at: int = 0  # 0 for never
    side: Side = Side.START
    square: Item = ()  # as its world has it. It may lie outside
    is_dropped: bool = False  # whether the program tests a square only when it takes it, and this one fails

    @property
    def others(self) -> list[object]:
        """What its state holds beside its square, such as the walls that it has broken."""
        others = list(self.state)
        for number in self.square:
            if number in others:
                others.remove(number)
        return others if len(others) == len(self.state) - len(self.square) else []

    if sys.platform == "emscripten":

        def __del__(self, _parents: "list[Entry | None]" = []) -> None:  # noqa: B006
            """Frees a chain of parents in a loop. Python would recurse, further than a browser lets it."""
            _parents.append(self.parent)
            self.parent, is_first = None, len(_parents) == 1
            while is_first and _parents:
                _parents[0] = None
                del _parents[0]


def way_to(entry: Entry | None) -> list[Entry]:
    way = []
    while entry:
        way.append(entry)
        entry = entry.parent
    return way[::-1]


@dataclass(slots=True, eq=False)
class Step:
    taken: Entry
    site: int
    added: list[Entry] = field(default_factory=list)


@dataclass
class Search:
    sites: list[Site] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # in the order of joining
    looks: list[tuple[int, Note]] = field(default_factory=list)  # each with its step
    add_line: int = 0  # even if this run has added nothing
    result_line: int = 0  # at which the answer left the search
    is_cut: bool = False  # whether the program went on after the last step
    has_gaps: bool = False  # whether squares were taken that were not seen to be added
    counts_costs: bool = False  # in its depths
    looks_late: bool = False  # whether it looks up only what it takes

    def line(self, step: Step) -> int:
        return self.sites[step.site].line

    def figure(self, entry: Entry) -> str:
        return f"cost {entry.depth:,}" if self.counts_costs else f"depth {entry.depth:,}"

    @property
    def is_recursive(self) -> bool:
        return bool(self.steps) and self.sites[self.steps[0].site].kind is Operation.ENTER

    @property
    def starts(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.parent]

    @property
    def parents(self) -> set[Entry]:
        """The entries that it has gone on from."""
        return {entry.parent for entry in self.entries if entry.parent}

    @property
    def in_hand(self) -> list[Entry]:
        """Its last take, or its last calls: they may not have had all their moves tried."""
        last = self.steps[-1].taken
        return way_to(last) if self.is_recursive else [last]

    @property
    def names(self) -> dict[Side, str]:
        """The program's names for its frontiers."""
        starts = (entry for entry in reversed(self.starts) if entry.taken_at)
        names = {entry.side: self.sites[self.steps[entry.taken_at - 1].site].name for entry in starts}
        return {side: names[side] for side in Side if side in names}

    def shift(self, steps: int) -> None:
        for entry in self.entries if steps else ():
            entry.added_at += steps
            entry.taken_at += steps if entry.taken_at else 0

    def go_on_with(self, other: "Search") -> None:
        other.shift(len(self.steps))
        self.steps += other.steps
        self.entries += other.entries
        self.result_line, self.is_cut = other.result_line, other.is_cut
        self.has_gaps |= other.has_gaps


def tests_late(search: Search) -> bool:
    """Returns whether it adds a square untested, as it does if it adds the one that it has come from."""
    moves = [(entry, entry.parent) for entry in search.entries[:ENOUGH] if entry.parent]
    parents = {parent for _, parent in moves if parent.parent}
    back = {parent for entry, parent in moves if parent.parent and entry.state == parent.parent.state}
    children = set(Counter(parent for _, parent in moves).values())
    always_calls = search.is_recursive and len(children) == 1 and min(children) >= 3
    return search.looks_late or always_calls or 2 * len(back) >= len(parents) > 0


class _Builder:
    """Numbers the steps through the whole run. Starts whose steps mingle belong to one search."""

    def __init__(self, sites: list[Site], reading: Reading, states: Mapping[int, StateOf]) -> None:
        whole_items = {site: itemgetter(slice(reading.widths.get(site))) for site in reading.frontiers}
        self.sites, self.reading = sites, reading
        self.states: dict[int, StateOf] = {**whole_items, **states}
        self.whole, self.beginnings = Search(sites), [0]
        self.waiting = defaultdict[int, defaultdict[Item, list[Entry]]](lambda: defaultdict(list))
        self.stacks: dict[int, list[Entry] | None] = defaultdict(list)  # while a container is used as one
        self.last_from: dict[int, Step] = {}  # by container, or by a call's frame
        self.starts = defaultdict[int, list[Entry]](list)  # by container, until it is first taken from
        self.current: Step | None = None
        self.results: dict[int, Site] = {}  # by step
        self.has_printed = False  # since the last take, or unseen by us
        self.gaps: list[int] = []
        self.may_vanish: set[Entry] = set()
        self.repeats = defaultdict[Item, int](int)

    def _forget(self, holder: int) -> None:
        self.waiting.pop(holder, None)
        self.stacks.pop(holder, None)

    def add(self, site: int, container: int, item: Item) -> None:
        holder, state = container if site in self.reading.lasting else 0, self.states[site](item)
        step, kind, line = self.current, self.sites[site].kind, self.sites[site].line
        if step and site in self.reading.starts:
            self._forget(holder)
            step = self.current = None
        if step and holder and step is not (own := self.last_from.get(holder, step)):
            # Two sides may each have a square in hand. Two lists may also take turns as one side's layers.
            step = own if self.whole.steps[-2] is own and own.site != step.site else step
        if step and kind is not Operation.PUSH and state == step.taken.state:
            return
        parent, number = step.taken if step else None, len(self.whole.steps)
        entry = Entry(item, state, parent, parent.depth + 1 if parent else 0, number, line)
        if parent:
            self.whole.entries.append(entry)
            self.whole.steps[-1].added.append(entry)
        else:
            self.starts[holder].append(entry)
        self.repeats[state] += 1
        if self.repeats[state] > 1 and (kind is not Operation.PUSH or self._is_looping):
            self.may_vanish.add(entry)
        if kind is Operation.MARK:  # which overwrites
            self.waiting[holder][state].clear()
        self.waiting[holder][state].append(entry)
        if (stack := self.stacks[holder]) is not None:
            stack.append(entry)

    @property
    def _is_looping(self) -> bool:
        return bool(self.current) and self.sites[self.whole.steps[-1].site].kind is Operation.LOOP

    def take(self, site: int, container: int, item: Item) -> None:
        steps, holder = self.whole.steps, container if site in self.reading.lasting else 0
        for start in self.starts.pop(holder, ()):
            start.added_at = len(steps)
            self.whole.entries.append(start)
        if self.sites[site].kind is Operation.ENTER:
            entry = self._called(site, item)
        else:
            state = self.states[site](item)
            known = self._waiting(holder, state, item) or self._read_again(site, container, item)
            entry = known or self._unseen(holder, container, state, item)
        if not entry.parent and not entry.taken_at and entry.added_at > self.beginnings[-1]:
            self.beginnings.append(entry.added_at)
        while entry.parent and self.beginnings[-1] >= entry.parent.taken_at:
            self.beginnings.pop()
        steps.append(step := Step(entry, site))
        entry.taken_at = entry.taken_at or len(steps)
        self.current = self.last_from[container] = step
        self.has_printed = not self.sites[site].line

    def _waiting(self, holder: int, state: Item, item: Item) -> Entry | None:
        if not (waiting := self.waiting[holder].get(state)):
            return None
        stack = self.stacks[holder]
        if stack and stack[-1].item == item and stack[-1] in waiting:
            entry = stack.pop()
        else:
            self.stacks[holder], entry = None, waiting[0]
            if len(waiting) > 1:
                entry = min(waiting[:MOST_REPEATS], key=lambda entry: (entry.item != item, entry.depth))
        waiting.remove(entry)
        return entry

    def _called(self, site: int, item: Item) -> Entry:
        """Returns the entry of a recursive call, which adds its square and takes it at once."""
        caller, steps, line, item = self.last_from.get(item[0]), self.whole.steps, item[1], item[2:]
        parent, state = caller.taken if caller else None, self.states[site](item)
        entry = Entry(item, state, parent, parent.depth + 1 if parent else 0, len(steps), line)
        self.whole.entries.append(entry)
        self.repeats[state] += 1
        if parent:
            steps[-1].added.append(entry)
        return entry

    def _read_again(self, site: int, container: int, item: Item) -> Entry | None:
        """Returns an entry that has stayed in the frontier, as on a stack that is only looked at."""
        last = self.last_from.get(container) if self.sites[site].kind is Operation.READ else None
        earlier = last.taken if last and last is self.current else None
        while earlier and earlier.item != item:
            earlier = earlier.parent
        return earlier

    def _unseen(self, holder: int, container: int, state: Item, item: Item) -> Entry:
        """Returns a start. If a frontier has not run out, it may as well be an add that has passed us by."""
        if self.current and self.current.taken.parent and any(self.waiting[holder].values()):
            self._forget(holder)
            if holder or not self.has_printed:
                self.gaps.append(len(self.whole.steps))
        before = self.last_from.get(container) if container else None
        has_waited = before and before is self.current and not before.taken.parent  # behind another start
        added_at = before.taken.added_at if before and has_waited else len(self.whole.steps)
        self.whole.entries.append(entry := Entry(item, state, None, 0, added_at))
        return entry

    def note(self, note: Note) -> None:
        site, number = self.sites[note[0]], len(self.whole.steps)
        if site.kind is Operation.LOOK:
            self.whole.looks.append((number, note))
        elif site.kind is Operation.PRINT:
            self.results.setdefault(number, site)
            self.has_printed = True
        elif site.kind is Operation.RETURN and self.results.setdefault(number, site).kind is Operation.PRINT:
            self.results[number] = site  # a print before it is only for debugging

    def searches(self) -> list[Search]:
        whole, searches = self.whole, []
        gone = {entry for entry in self.may_vanish if not entry.taken_at}  # as a set has dropped those
        for number in {entry.added_at for entry in gone if entry.parent}:
            step = whole.steps[number - 1]
            step.added = [entry for entry in step.added if entry not in gone]
        entries = [entry for entry in whole.entries if entry not in gone]
        times = [entry.added_at - bool(entry.parent) for entry in entries]
        looked = [number for number, _ in whole.looks]
        for first, stop in pairwise([*self.beginnings, len(whole.steps)]):
            search = Search(self.sites, whole.steps[first:stop])
            search.entries = entries[bisect_left(times, first) : bisect_left(times, stop)]
            for start in search.starts:
                start.added_at = first
            search.entries.sort(key=lambda entry: entry.added_at)
            looks = whole.looks[bisect_right(looked, first) : bisect_right(looked, stop)]
            search.looks = [(number - first, note) for number, note in looks]
            search.result_line = self.results[stop].line if stop in self.results else 0
            search.has_gaps = bisect_left(self.gaps, first) < bisect_left(self.gaps, stop)
            search.shift(-first)
            searches.append(search)
        return [search for search in searches if search.steps]


def searches_in(
    notes: Notes, reading: Reading, states: Mapping[int, StateOf], is_endless: bool = False
) -> list[Search]:
    """Returns a search for each time that a frontier is begun. `states` go by site."""
    builder, is_cut = _Builder(notes.sites, reading, states), notes.is_cut
    takes, adds = reading.takes, reading.adds | reading.starts
    for note in joined(notes.notes, reading.partners) if reading.partners else notes.notes:
        site, container, item = note
        if site in takes and item:
            builder.take(site, container, item)
        elif site in takes and container == RUN_OUT:
            builder.current = None
        elif site in adds and item:
            builder.add(site, container, item)
        else:
            builder.note(note)
        if is_endless and builder.current and builder.repeats[builder.current.taken.state] >= MOST_REPEATS:
            is_cut = True
            break
    searches = builder.searches()
    add_line = max((notes.sites[site].line for site in reading.adds), default=0)
    for search in searches:
        search.add_line = add_line
        search.is_cut = is_cut and search is searches[-1]
    return searches
