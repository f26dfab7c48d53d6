"""Which atoms of an item are its state and its square. The keys that the program looks up tell.

Small numbers often agree by chance, so it counts for more if the source has the same words for both.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, permutations, product
from operator import itemgetter
from typing import NamedTuple

from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, StateOf
from explorer.programs.following.world import Spelling

FEW, ENOUGH = 12, 120  # moves: below the first, values alone prove little
SURE = 0.8  # of the moves
OFFSETS = {0: "", 1: " Sub 1", -1: " Add 1"}  # by which an item is above its key, and the words for that

Places = tuple[int, ...]  # in an item. One that holds a path is counted from its end too
Words = tuple[str, ...]
When = tuple[int, int]  # a search, and a step of it


class Keys(NamedTuple):
    state: Places
    squares: dict[str, Spelling]  # by the name of each table that has them for its two indices
    sites: set[int]  # one for each table that has states for its keys
    tests_late: bool = False  # whether it looks a square up only when it takes it
    is_packed: bool = False  # whether an item is several numbers in one, and no key of any table

    @property
    def state_of(self) -> StateOf:
        first, last = self.state[0], self.state[-1]
        is_a_run = self.state == tuple(range(first, last + 1))
        return itemgetter(slice(first, last + 1 or None)) if is_a_run else itemgetter(*self.state)


class _Table:
    """The keys of one length that were looked up in it."""

    def __init__(self) -> None:
        self.keys, self.words, self.site = defaultdict[When, set[Item]](set), set[Words](), 0

    @property
    def length(self) -> int:
        return len(next(iter(self.keys[min(self.keys)])))

    @property
    def is_a_matrix(self) -> bool:
        """Whether it is looked through a row at a time. Then only the row tells of the state."""
        rows = [{key[:1] for key in keys} for keys in self.keys.values()]
        scans = sum(len(keys) > 1 for keys in self.keys.values())
        return max(map(len, rows)) == 1 < len(set().union(*rows)) and 2 * scans > len(rows)

    def keep_only_rows(self) -> None:
        self.keys = defaultdict(set, {when: {key[:1] for key in keys} for when, keys in self.keys.items()})
        self.words = {words[:1] for words in self.words}

    def share(self, items: list[tuple[When, Item]], places: Places, offset: int) -> float:
        """Returns how many of them were looked up in their step."""
        last, hits, count = max(self.keys), 0, 0
        for when, item in items:
            key = tuple(item[at] - offset if isinstance(item[at], int) else item[at] for at in places)
            hits, count = hits + (key in self.keys.get(when, ())), count + (when <= last)
        return hits / count if count else 0

    def surrounds(self, when: When, item: Item, places: Places, offset: int) -> bool:
        """Returns whether it has looked just at the neighbours of this square."""
        keys, square = self.keys.get(when, ()), [item[place] for place in places]
        if not keys or not {int}.issuperset(type(atom) for key in (*keys, square) for atom in key):
            return False
        return all(
            abs(row + offset - square[0]) + abs(column + offset - square[1]) <= 1 for row, column in keys
        )


def _spread(words: Words, length: int) -> Iterator[Words]:
    """Yields the ways in which the words can stand for so many atoms, if one of them holds several."""
    if len(words) == length:
        yield words
    for place, word in enumerate(words if len(words) < length else ()):
        parts = (f"{word}[{number}]" for number in range(length - len(words) + 1))
        yield *words[:place], *parts, *words[place + 1 :]


def _choices(places: Sequence[int], length: int) -> list[Places]:
    """Returns first the places that stand side by side, in their order."""
    if length > 3:
        return [tuple(places[first : first + length]) for first in range(len(places) - length + 1)]
    some = places if len(places) <= 8 else [*places[:4], *places[-4:]]
    return sorted(
        permutations(some, length), key=lambda each: (max(each) - min(each), [*each] != sorted(each))
    )


class _Match(NamedTuple):
    is_stated: bool  # by the words of the source
    share: float
    places: Places
    offset: int
    is_early: bool  # whether items are looked up when they are added


class _Evidence:
    def __init__(self, searches: list[Search], words: Collection[Words]) -> None:
        numbered = [(number, entry) for number, search in enumerate(searches) for entry in search.entries]
        children = list(islice(((at, entry, entry.parent) for at, entry in numbered if entry.parent), ENOUGH))
        parents: dict[Entry, int] = {parent: at for at, _, parent in children}
        parents = parents or {search.steps[0].taken: at for at, search in enumerate(searches[:ENOUGH])}
        self.added = [((at, entry.added_at), entry.item) for at, entry, _ in children]
        self.taken = [((at, entry.taken_at), entry.item) for entry, at in parents.items()]
        self.moves = [(parent.item, entry.item) for _, entry, parent in children]
        lengths = {len(entry.item) for _, entry in numbered}
        self.has_paths, least = len(lengths) > 1, min(lengths)
        self.places = [*range(least), *range(-least * self.has_paths, 0)]
        self.words = [] if self.has_paths else [each for written in words for each in _spread(written, least)]
        self.changing = [place for place in self.places if not self._is_always(place, place, 0)]
        self.counters = {place for place in self.changing if self._is_always(place, place, 1)}
        pairs = permutations(self.changing, 2) if len(self.moves) > 2 else ()
        self.pointers = {place for place, other in pairs if self._is_always(place, other, 0)}  # to the parent

    def _is_always(self, place: int, other: int, more: int) -> bool:
        """Returns whether a child has at one place what its parent has at another, and so much more."""
        pairs = ((child[place], parent[other]) for parent, child in self.moves)
        return all(ours == (theirs + more if isinstance(theirs, int) else theirs) for ours, theirs in pairs)

    def _stated(self, table: _Table) -> set[tuple[Places, int]]:
        """Returns the places and the offset for which an item's words are those of a key."""
        keys, stated = [key for words in table.words for key in _spread(words, table.length)], set()
        for key, words, (offset, more) in product(keys, self.words, OFFSETS.items()):
            item = [word + more for word in words]
            if {*key} <= {*item}:
                stated.add((tuple(map(item.index, key)), offset))
        return stated

    def match(self, table: _Table, allowed: Collection[int]) -> _Match | None:
        """Returns the places that are its keys. Those that the source does not state must be allowed."""
        length, stated, found = table.length, self._stated(table), list[_Match]()
        key_sets = {frozenset(keys) for keys in table.keys.values()}
        is_fixed = length != 2 and len(key_sets) == 1 < len(table.keys)  # such as the table of moves
        is_a_lone_square = length == 2 and not self.moves
        usable = [place for place in allowed if length > 1 or place not in self.counters] or [*allowed]
        guesses = [] if is_fixed or is_a_lone_square else _choices(usable, length)
        for places, offset in [*sorted(stated), *((each, offset) for offset in OFFSETS for each in guesses)]:
            early, late = (table.share(items, places, offset) for items in (self.added, self.taken))
            is_stated = (places, offset) in stated
            if is_a_lone_square and is_stated and table.surrounds(*self.taken[0], places, offset):
                late = max(late, SURE)
            if max(early, late) >= SURE:
                share = early + late - 2 * (not self.pointers.isdisjoint(places))
                found.append(_Match(is_stated, share, places, offset, early >= SURE))
        best = max(found, key=lambda match: match[:2], default=None)
        if best and length == 2 and self.moves and not best.is_stated:
            is_a_toss_up = best._replace(places=best.places[::-1]) in found
            return None if is_a_toss_up else best
        return best


def keys_of(searches: list[Search], words: Collection[Words]) -> Keys:
    """Returns them from a trial's searches that take at one site. `words` are the source's for an item."""
    evidence, tables = _Evidence(searches, words), defaultdict[tuple[str, int], _Table](_Table)
    for number, search in enumerate(searches[:ENOUGH]):
        for step, (site, _, key) in (look for look in search.looks if look[1][2]):
            table = tables[search.sites[site].name, len(key)]
            table.keys[number, step].add(key)
            table.words.add(search.sites[site].words)
            table.site = table.site or site
    for table in tables.values():
        if table.is_a_matrix or (table.length == 2 and len(evidence.places) == 1):
            table.keep_only_rows()
    allowed = {
        place for table in tables.values() if (match := evidence.match(table, ())) for place in match.places
    }
    allowed_places = sorted(allowed) if allowed and len(evidence.moves) < FEW else evidence.places
    matches = {
        name: match for name, table in tables.items() if (match := evidence.match(table, allowed_places))
    }
    sites = {tables[name].site for name in matches}
    rest = [place for place in evidence.changing if place not in evidence.counters | evidence.pointers]
    rest = rest or evidence.changing or evidence.places
    if matches:
        pairs = {name: match for (name, _), match in matches.items() if len(match.places) == 2}
        squares = {
            name: Spelling(match.places[0], match.places[1], match.offset) for name, match in pairs.items()
        }
        widest = max(matches.values(), key=lambda match: (len(match.places), *match[:2]))
        is_late = (
            bool(squares) and len(evidence.moves) >= 4 and not any(each.is_early for each in matches.values())
        )
        keys = Keys(tuple(sorted(widest.places)), squares, sites, is_late)
        # A state that many moves leave as it is can only be a part of the true one.
        idle = [(one, other) for one, other in evidence.moves if keys.state_of(one) == keys.state_of(other)]
        if squares or 5 * len(idle) <= len(evidence.moves):
            return keys
    names = [place for place in rest if isinstance(evidence.taken[0][1][place], str) and not matches]
    is_packed = any(len(each) == 1 and ("Mult" in each[0] or "LShift" in each[0]) for each in evidence.words)
    return Keys(
        tuple(names[:1] or (rest[-1:] if evidence.has_paths else rest)), {}, sites, is_packed=is_packed
    )
