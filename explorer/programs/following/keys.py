"""Which atoms of an item are its state and its square. The keys that the program looks up tell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from operator import itemgetter
from typing import NamedTuple

from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, StateOf
from explorer.programs.following.world import Spelling

ENOUGH = 120  # moves, to judge by
SURE = 0.8  # of them

Places = tuple[int, ...]  # in an item. One that holds a path is counted from its end too


class Keys(NamedTuple):
    state: Places
    squares: dict[str, Spelling]  # by the name of each table that has them for its two indices
    sites: set[int]  # one for each table that has states for its keys
    tests_late: bool = False  # whether it looks a square up only when it takes it

    @property
    def state_of(self) -> StateOf:
        first, last = self.state[0], self.state[-1]
        is_a_run = self.state == tuple(range(first, last + 1))
        return itemgetter(slice(first, last + 1 or None)) if is_a_run else itemgetter(*self.state)


def _carried(moves: list[tuple[Item, Item]], places: Sequence[int]) -> tuple[set[int], set[int]]:
    """Returns the places that count the moves, and those that repeat a part of the parent."""

    def is_always(place: int, other: int, more: int) -> bool:
        pairs = ((child[place], parent[other]) for parent, child in moves)
        return all(ours == (theirs + more if isinstance(theirs, int) else theirs) for ours, theirs in pairs)

    varied = [place for place in places if len({item[place] for move in moves for item in move}) > 1]
    counters = {place for place in varied if is_always(place, place, 1)}
    pointers = {
        place for place in varied for other in varied if other != place and is_always(place, other, 0)
    }
    return counters, pointers if len(moves) > 2 else set()


def _choices(places: Sequence[int], length: int) -> Iterator[Places]:
    """Yields first the places that stand side by side, in their order."""
    if length <= 3:
        some = places if len(places) <= 8 else [*places[:4], *places[-4:]]
        return iter(
            sorted(
                permutations(some, length), key=lambda each: (max(each) - min(each), each != (*sorted(each),))
            )
        )
    return (tuple(places[first : first + length]) for first in range(len(places) - length + 1))


class _Table:
    """The keys of one length that were looked up in it, by step."""

    def __init__(self) -> None:
        self.keys, self.site = defaultdict[tuple[int, int], set[Item]](set), 0

    def tidy(self) -> None:
        """A matrix is looked through a row at a time, and only the row tells of the state."""
        rows = [{key[:1] for key in keys} for keys in self.keys.values()]
        scans = sum(len(keys) > 1 for keys in self.keys.values())
        if max(map(len, rows)) == 1 < len(set().union(*rows)) and 2 * scans > len(rows):
            self.keys = defaultdict(set, zip(self.keys, rows, strict=True))

    def share(self, entries: list[tuple[tuple[int, int], Entry]], places: Places, offset: int) -> float:
        """Returns how many of them were looked up in their step."""
        last = max(self.keys)
        items = [(step, entry.item) for step, entry in entries if step <= last]
        hits = 0
        for step, item in items:
            atoms = (item[place] for place in places)
            key = tuple(atom - offset if isinstance(atom, int) else atom for atom in atoms)
            hits += key in self.keys.get(step, ())
        return hits / len(items) if items else 0


def _looked_around(table: _Table, searches: list[Search], places: Sequence[int]) -> Places | None:
    """For searches that make no move: returns the places of the square around which the first has looked."""
    number, step = min(table.keys)
    item, keys = searches[number].steps[step - 1].taken.item, table.keys[number, step]
    if not all(type(atom) is int for key in (*keys, item) for atom in key):
        return None
    distances = {
        (one, other): max(abs(row - item[one]) + abs(column - item[other]) for row, column in keys)
        for one, other in permutations(places, 2)
        if abs(one - other) == 1
    }
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest and distances[nearest] == 1 else None


def keys_of(searches: list[Search]) -> Keys:
    """Returns them from a trial's searches, which all take at one site."""
    numbered = [(number, entry) for number, search in enumerate(searches) for entry in search.entries]
    added = list(islice((((at, entry.added_at), entry) for at, entry in numbered if entry.parent), ENOUGH))
    taken = list(
        {entry.parent: (at, entry.parent.taken_at) for (at, _), entry in added if entry.parent}.items()
    )
    taken = taken or [(search.steps[0].taken, (at, 1)) for at, search in enumerate(searches[:ENOUGH])]
    lengths = {len(entry.item) for _, entry in numbered}
    places = [*range(min(lengths)), *range(-min(lengths), 0)] if len(lengths) > 1 else [*range(min(lengths))]
    moves = [(entry.parent.item, entry.item) for _, entry in added if entry.parent]
    counters, pointers = _carried(moves, places)
    places = [place for place in places if place not in pointers] or places
    tables = defaultdict[tuple[str, int], _Table](_Table)
    for number, search in enumerate(searches[:ENOUGH]):
        for step, (site, _, key) in search.looks:
            table = tables[search.sites[site].name, len(key)]
            table.keys[number, step].add(key)
            table.site = table.site or site
    found, squares, sites = list[tuple[int, float, Places]](), {}, set()
    tests_early = len(added) < 4  # too few to tell
    for (name, length), table in tables.items():
        if added:
            table.tidy()
        if length != 2 and (
            len({frozenset(keys) for keys in table.keys.values()}) == 1 < len(table.keys) or not length
        ):
            continue  # such as the table of moves
        length, shares = len(next(iter(table.keys[min(table.keys)]))), {}
        usable = [place for place in places if length > 1 or place not in counters] or places
        for offset in (0, 1, -1):
            for choice in _choices(usable, length):
                windows = added, [(step, entry) for entry, step in taken]
                both = [table.share(entries, choice, offset) for entries in windows]
                if max(both) >= SURE:
                    shares[choice, offset] = sum(both)
                    tests_early |= both[0] >= SURE
        if not (added or shares) and length == 2 and (around := _looked_around(table, searches, places)):
            shares[around, 0] = 1
        if shares:
            choice, offset = max(shares, key=shares.__getitem__)
            found.append((length, shares[choice, offset], choice))
            sites.add(table.site)
            if length == 2:
                squares[name] = Spelling(choice[0], choice[1], offset)
    changing = [place for place in places if any(parent[place] != child[place] for parent, child in moves)]
    rest = [place for place in changing if place not in counters] or changing or places
    if found:
        keys = Keys(tuple(sorted(max(found)[2])), squares, sites, not tests_early)
        # A state that many moves leave as it is can only be a part of the true one.
        idle = [
            move
            for move in moves
            if keys.state_of(move[0]) == keys.state_of(move[1])
            and any(move[0][place] != move[1][place] for place in rest)
        ]
        if squares or 5 * len(idle) <= len(moves):
            return keys
    words = [place for place in rest if isinstance(numbered[0][1].item[place], str)] if not found else []
    return Keys(tuple(words[:1] or (rest if len(lengths) == 1 else rest[-1:])), {}, sites)
