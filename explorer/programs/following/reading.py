"""Which of a program's sites are its takes and its adds. This knows no problem.

A frontier gives back what it was given, and grows after a take.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import merge
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from explorer.programs.following.notes import ADD, START, TAKE, Item, Note, Notes
from explorer.programs.probe.notebook import RUN_OUT
from explorer.programs.probe.rewriting import Operation, Site

# In each, the likeliest comes first. A search with no container of its own takes a node by marking it done.
TAKING = (Operation.READ, Operation.LOOP), (Operation.ASK, Operation.GATHER, Operation.MARK)
ADDING = (Operation.PUSH, Operation.GATHER, Operation.MARK)
_kind_and_name, _kind_and_scope = attrgetter("kind", "name"), attrgetter("kind", "scope")
ENOUGH = 300  # notes of one site, to judge it by


@dataclass
class Reading:
    frontiers: dict[int, int] = field(default_factory=dict)  # by each site, the one that takes its items
    adds: set[int] = field(default_factory=set)
    starts: set[int] = field(default_factory=set)  # which add before a search, and not in it
    lasting: set[int] = field(default_factory=set)  # whose items leave the very container that they joined
    widths: dict[int, int] = field(default_factory=dict)  # the atoms in common, where takes and adds differ
    partners: dict[int, int] = field(default_factory=dict)  # for x and y in two queues: by y's site, x's

    @property
    def takes(self) -> set[int]:
        return set(self.frontiers.values())

    @property
    def sites(self) -> set[int]:
        used = set(self.frontiers)
        return used | {self.partners[site] for site in used & self.partners.keys()}


PRINTED = Reading(dict.fromkeys((TAKE, ADD, START), TAKE), {ADD}, {START})


def joined(notes: list[Note], partners: dict[int, int]) -> Iterator[Note]:
    """Yields the notes, with each pair of partners as one."""
    last, firsts = dict[int, Item](), set(partners.values())
    for site, container, item in notes:
        if site in firsts:
            last[site] = item
        else:
            yield site, container, last.get(partners[site], ()) + item if site in partners else item


class _Timed(NamedTuple):
    time: int
    site: int
    container: int
    item: Item


class _Feed(NamedTuple):
    """How some sites that add suit one that takes."""

    given_back: int  # takes of an item that they have added
    from_its_own: int  # those that had joined the same container
    parents: int  # takes after which they have added something that is taken later
    adds: int  # after a take
    early: int  # adds before any take
    width: int | None


_NO_FEED = _Feed(0, 0, 0, 0, 0, None)


class _Frontier(NamedTuple):
    take: int
    adds: list[int]
    starts: list[int]
    feed: _Feed


class _Chooser:
    def __init__(self, sites: list[Site], notes: Iterable[Note]) -> None:
        self.sites, self.notes = sites, defaultdict[int, list[_Timed]](list)
        for time, note in enumerate(notes):
            if len(self.notes[note[0]]) < ENOUGH and (note[2] or note[1] == RUN_OUT):
                self.notes[note[0]].append(_Timed(time, *note))

    def of_kind(self, *kinds: Operation) -> list[int]:
        """Returns the sites that the run has passed, in the order in which it came to them."""
        passed = (site for site, notes in self.notes.items() if notes and self.sites[site].kind in kinds)
        return [site for site in passed if self.notes[site][0].item]

    def _containers(self, site: int) -> set[int]:
        return {note.container for note in self.notes[site]} - {0, RUN_OUT}

    def feed(self, take: int, adds: list[int]) -> _Feed:
        lengths = [{len(note.item) for note in self.notes[site]} - {0} for site in (take, *adds)]
        width = min(map(min, lengths)) if max(map(len, lengths)) == 1 < len(set().union(*lengths)) else None
        waiting = defaultdict[Item, list[tuple[_Timed | None, int]]](list)
        last: _Timed | None = None
        parents, given_back, own, late, early = set(), 0, 0, 0, 0
        for note in merge(*(self.notes[site] for site in (take, *adds))):
            key = note.item[:width]
            is_an_echo = last is not None and last.item[:width] == key and note.container != last.container
            if note.site != take and not is_an_echo:
                waiting[key].append((last, note.container))
                late, early = late + bool(last), early + (note.time < self.notes[take][0].time)
            elif note.site == take:
                last = note if note.container != RUN_OUT else None
                if waiting[key]:
                    parent, container = waiting[key].pop()
                    given_back, own = given_back + 1, own + (container == note.container != 0)
                    parents.add(parent)
        return _Feed(given_back, own, len(parents - {None}), late, early, width)

    def frontier(self, take: int) -> _Frontier | None:
        feeds = {add: self.feed(take, [add]) for add in self.of_kind(*ADDING) if add != take}
        site, containers = self.sites[take], self._containers(take)
        own = [add for add in feeds if self.sites[add].kind is not Operation.MARK]
        own = [add for add in own if self._containers(add) & containers]
        is_own = any(feeds[add].adds for add in own)
        if not is_own and site.kind is Operation.POP and self._never_grows(site):
            return _Frontier(take, [], own, _NO_FEED)
        if not is_own:
            fertile = [add for add, feed in feeds.items() if feed.parents]
            if not fertile or site.kind is Operation.READ:
                return None
            best = max(fertile, key=lambda add: self._worth(add, feeds[add]))
            like_it = _kind_and_name(self.sites[best])
            own = [add for add in feeds if _kind_and_name(self.sites[add]) == like_it]
        starts = [add for add in own if feeds[add].early or not feeds[add].adds]
        if starts == own:  # one line adds the starts and all the rest
            starts = [add for add in own if not feeds[add].adds]
        feed, takes = self.feed(take, own), sum(bool(note.item) for note in self.notes[take])
        if site.kind is Operation.POP:
            holds = feed.parents or (feed.adds and takes <= max(1, feed.early) + 1)
            holds = holds and (is_own or feed.given_back >= 0.6 * takes)
        else:
            ends = [number for number, note in enumerate(self.notes[take]) if note.container == RUN_OUT]
            roots = max(len(ends) / 2, *ends[:1], 1)  # a first layer, or the starts of several searches
            if site.kind is Operation.READ:  # the top of a stack is read many times
                takes = len({note.item for note in self.notes[take]})
            holds = (feed.parents and feed.given_back >= 0.8 * (takes - roots)) or (is_own and takes == 1)
        return _Frontier(take, [add for add in own if add not in starts], starts, feed) if holds else None

    def _never_grows(self, pop: Site) -> bool:
        """Returns whether the line that adds to its container has not been reached in this run."""
        adds = (
            number
            for number, site in enumerate(self.sites)
            if _kind_and_name(site) == (Operation.PUSH, pop.name)
        )
        return any(number not in self.notes and self.sites[number].line > pop.line for number in adds)

    def _worth(self, add: int, feed: _Feed) -> tuple[int, float, int]:
        share = round(feed.given_back / max(1, feed.adds + feed.early), 1)
        return feed.parents > 1, share, -ADDING.index(self.sites[add].kind)

    def is_an_echo(self, site: int, other: int) -> bool:
        """Returns whether both tell of one take, as do a method and the pop inside it."""
        pairs = list(zip(self.notes[site], self.notes[other], strict=False))
        return all(
            abs(ours.time - theirs.time) < 9
            and ({*ours.item} <= {*theirs.item} or {*ours.item} > {*theirs.item})
            for ours, theirs in pairs
        )

    def _peeks_first(self, pop: _Frontier) -> bool:
        """Returns whether it reads an item, and pops it only after its adds, or not if it is the goal."""
        popped = self.notes[pop.take]
        reads = [self.notes[site] for site in self.of_kind(Operation.READ)]
        peeks = [notes for notes in reads if notes[0].container == popped[0].container]
        adds = [note.time for site in (*pop.adds, *pop.starts) for note in self.notes[site]]
        is_late = any(notes[0].time < time < popped[0].time for notes in peeks for time in adds)
        items = [note.item for note in popped]
        return is_late or any([note.item for note in notes[:-1]] == items for notes in peeks)

    def frontiers(self) -> list[_Frontier]:
        calls = [site for site in self.of_kind(Operation.ENTER) if len(self.notes[site][0].item) > 2]
        recursive = {self.sites[site].scope for site in calls}  # a pop there only undoes a step of its path
        pops = (self.frontier(site) for site in self.of_kind(Operation.POP))
        likely = [pop for pop in pops if pop and self.sites[pop.take].scope not in recursive]
        likely = [pop for pop in likely if not self._peeks_first(pop)]
        chosen: list[_Frontier] = []
        for pop in sorted(likely, key=lambda pop: (-pop.feed.parents, not pop.starts)):
            if not any(self.is_an_echo(pop.take, other.take) for other in chosen):
                chosen.append(pop)
        chosen += [_Frontier(site, [], [], _NO_FEED) for site in calls]
        return chosen or self._without_pops()

    def _without_pops(self) -> list[_Frontier]:
        for kinds in TAKING:
            if found := [each for kind in kinds for each in map(self.frontier, self.of_kind(kind)) if each]:
                break
        most = max((frontier.feed.parents for frontier in found), default=0)
        found.sort(key=lambda frontier: not frontier.feed.from_its_own)
        chosen = [next(each for each in found if 2 * each.feed.parents >= most)] if found else []
        for other in found:  # such as the second side
            is_alike = _kind_and_scope(self.sites[other.take]) == _kind_and_scope(self.sites[chosen[0].take])
            is_apart = not any({*other.adds} & {*each.adds} for each in chosen)
            if is_alike and is_apart and other.feed.from_its_own:
                chosen.append(other)
        # A search that adds nothing still has its first take.
        pushed = {self.notes[site][-1].item for site in self.of_kind(Operation.PUSH)}
        lone = [site for site in self.of_kind(Operation.POP) if len(self.notes[site]) == 1]
        lone = [site for site in lone if self.notes[site][0].item not in pushed]
        return chosen or [_Frontier(site, [], [], _NO_FEED) for site in lone[-1:]]

    def partners(self) -> dict[int, int]:
        """Returns the pairs of like sites, on neighbouring lines, that single values pass in step."""
        pairs = {}
        for kind in (Operation.POP, Operation.READ, Operation.PUSH):
            for first, second in pairwise(sorted(self.of_kind(kind))):
                ours, theirs = self.notes[first], self.notes[second]
                is_near = self.sites[second].line - self.sites[first].line <= 2 and first not in pairs
                in_step = len(ours) == len(theirs) and ours[0].container != theirs[0].container
                if is_near and in_step and len(ours[0].item) == len(theirs[0].item) == 1:
                    pairs[second] = first
        return pairs


def reading_of(notes: Notes) -> Reading | None:
    """Returns it from a trial."""
    sites, chooser = notes.sites, _Chooser(notes.sites, notes.notes)
    reading, frontiers = Reading(), list[_Frontier]()
    if partners := chooser.partners():
        frontiers = _Chooser(sites, joined(notes.notes, partners)).frontiers()
        if any(each.take in partners and {*each.adds} & partners.keys() for each in frontiers):
            reading.partners = partners
    for take, adds, starts, feed in frontiers if reading.partners else chooser.frontiers():
        # Sites that this run has not passed, and that fill the same container.
        names = {_kind_and_name(sites[site]) for site in adds} | {(Operation.PUSH, sites[take].name)}
        unseen = {site for site in range(len(sites)) if not chooser.notes[site] and sites[site].name}
        adds = adds + [site for site in unseen if _kind_and_name(sites[site]) in names]
        reading.frontiers = dict.fromkeys((*adds, *starts), take) | reading.frontiers | {take: take}
        reading.adds.update(adds)
        reading.starts.update(starts)
        if feed.from_its_own == feed.given_back > 0:
            reading.lasting.update((take, *adds, *starts))
        if feed.width:
            reading.widths |= dict.fromkeys((take, *adds, *starts), feed.width)
    reading.starts -= reading.adds
    return reading if reading.takes else None
