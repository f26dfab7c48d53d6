"""Which of a program's sites are its takes and its adds, and how each spells a square.

The reading that is chosen is the one under which the first take is an end, and the most adds are
a jump from the last take.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from explorer.board.square import Square
from explorer.programs.following.notes import TRIAL_NOTES, Notes
from explorer.programs.probe.notebook import MOST_NUMBERS
from explorer.programs.probe.rewriting import ADDING, TAKING, Operation
from explorer.programs.scenario import Scenario

MOST_PADDING = 2  # rows around a board whose squares are single numbers
ENOUGH = 150  # adds of one site, to judge it by
NEAR = 3  # squares: a jump that is mistyped lands no further away
_NEAR_STEPS = set(product(range(-NEAR, NEAR + 1), repeat=2)) - {(0, 0)}


class Spelling(NamedTuple):
    place: int  # of the first of its two numbers, or of its only one
    is_swapped: bool  # y comes first
    offset: int  # that the program adds to x and to y
    base: int = 0  # for one number, as in x * 1000 + y
    margin: int | None = None  # for a base that is the board's side and so many more

    def square(self, numbers: Sequence[int], side: int) -> Square | None:
        place, is_swapped, offset, base, margin = self
        if place + (0 if base else 1) >= len(numbers):
            return None
        if base:
            x, y = divmod(numbers[place], base if margin is None else side + margin)
        else:
            x, y = numbers[place], numbers[place + 1]
        return (y - offset, x - offset) if is_swapped else (x - offset, y - offset)

    def anywhere(self) -> list["Spelling"]:
        """Returns the same spelling at each place, its own first."""
        return [self, *(self._replace(place=place) for place in range(MOST_NUMBERS) if place != self.place)]


def spellings_of(square: Square, numbers: Sequence[int], side: int) -> Iterator[Spelling]:
    """Yields every way in which these numbers can mean this square, the plainest first."""
    for is_swapped, (first, second) in ((False, square), (True, square[::-1])):
        for place in range(len(numbers) - 1):
            if numbers[place] - first == numbers[place + 1] - second:
                yield Spelling(place, is_swapped, numbers[place] - first)
    for is_swapped, (first, second) in ((False, square), (True, square[::-1])):
        for place, number in enumerate(numbers):
            for offset in range(0 if first else 1, MOST_PADDING + 1):
                base, rest = divmod(number - second - offset, first + offset)
                if base >= side and not rest:
                    margin = base - side if base - side <= 2 * MOST_PADDING + 1 else None
                    yield Spelling(place, is_swapped, offset, base, margin)


Spellings = dict[int, Spelling]  # by site


class Item(NamedTuple):
    site: int
    container: int
    numbers: tuple[int, ...]


class Reading(NamedTuple):
    takes: Spellings
    adds: Spellings
    partners: Mapping[int, int]  # for x and y in two containers: by the second one's site, the first's
    results: frozenset[int]  # the sites at which the answer may leave the search

    @property
    def sites(self) -> set[int]:
        used = {*self.takes, *self.adds}
        return used | self.results | {self.partners[site] for site in used if site in self.partners}


def items_of(notes: Notes, partners: Mapping[int, int]) -> Iterator[Item]:
    last: dict[int, list[int]] = {}
    for site, container, *numbers in notes.notes:
        last[site] = numbers
        before = last.get(partners[site], ()) if site in partners else ()
        yield Item(site, container, (*before, *numbers))


def _partners(notes: Notes) -> dict[int, int]:
    """Returns the pairs of like sites, on neighbouring lines, through which single numbers pass."""
    singles = {note[0] for note in notes.notes if len(note) == 3}
    partners, last = {}, dict[Operation, int]()
    for number in sorted(singles):
        site = notes.sites[number]
        if site.kind in last and site.line - notes.sites[last[site.kind]].line <= 2:
            partners[number] = last[site.kind]
        last[site.kind] = number
    return partners


class _Fit(NamedTuple):
    """How well a site suits the takes, as the place where squares are added."""

    spelling: Spelling
    score: int
    is_sound: bool  # whether most of its squares are a true jump from the last take
    is_frontier: bool  # whether squares are taken from the same container
    jumps: frozenset[tuple[Square, Square | None]]


def _without_echoes(fits: dict[int, _Fit]) -> dict[int, _Fit]:
    """Returns one site for each add, which can pass two, as with a method around `append`."""
    kept, jumps = {}, set[object]()
    for site in sorted(fits, key=lambda site: (-fits[site].score, site)):
        fit = fits[site]
        if 2 * len(fit.jumps & jumps) < len(fit.jumps):
            kept[site] = fit
            jumps |= fit.jumps
    return kept


class _Chooser:
    def __init__(self, notes: Notes, scenario: Scenario) -> None:
        self.sites, self.scenario, self.partners = notes.sites, scenario, _partners(notes)
        self.items = list(islice(items_of(notes, self.partners), 20 * TRIAL_NOTES))
        self.jumps = set(scenario.setting.piece.jumps)

    def _operation(self, site: int) -> Operation:
        return self.sites[site].kind

    def candidates(self) -> list[tuple[int, Spelling]]:
        """Returns the sites whose first square can be an end, the likeliest first."""
        firsts = {item.site: item.numbers for item in reversed(self.items)}
        sites = sorted(
            (TAKING.index(self._operation(site)), site) for site in firsts if self._operation(site) in TAKING
        )
        found = [
            (site, spelling)
            for _, site in sites
            for origin in dict.fromkeys((self.scenario.start, self.scenario.end))
            for spelling in spellings_of(origin, firsts[site], self.scenario.size)
        ]
        return sorted(found, key=lambda pair: (bool(pair[1].base), bool(pair[1].offset)))

    def _worth(self, spelling: Spelling, adds: list[tuple[Item, tuple[Square, ...]]]) -> int:
        """Returns 3 for each add that is then a jump from one of its parents, and 1 for each that is near."""
        worth = 0
        for item, parents in adds:
            if square := spelling.square(item.numbers, self.scenario.size):
                steps = {(square[0] - x, square[1] - y) for x, y in parents}
                worth += 3 if steps & self.jumps else bool(steps & _NEAR_STEPS)
        return worth

    def fits(self, takes: Spellings) -> dict[int, _Fit]:
        side, last, by_container = self.scenario.size, None, dict[int, Square]()
        seen: defaultdict[int, list[tuple[Item, tuple[Square, ...]]]] = defaultdict(list)
        for item in self.items:
            if item.site in takes and (square := takes[item.site].square(item.numbers, side)):
                if self._operation(item.site) is Operation.ENTER and item.numbers[0] in by_container:
                    seen[item.site].append((item, (by_container[item.numbers[0]],)))
                last = by_container[item.container] = square
            elif last and self._operation(item.site) in ADDING:
                seen[item.site].append((item, (last, by_container.get(item.container, last))))
        spellings = list(dict.fromkeys(moved for spelling in takes.values() for moved in spelling.anywhere()))
        fits = {}
        for site, adds in seen.items():
            length = len(adds[0][0].numbers)
            scores = {way: self._worth(way, adds[:ENOUGH]) for way in spellings if way.place < length}
            is_frontier = any(item.container and item.container in by_container for item, _ in adds)
            if scores and 2 * max(scores.values()) >= (count := min(len(adds), ENOUGH)):
                best = max(scores, key=scores.__getitem__)
                jumps = frozenset((parents[0], best.square(item.numbers, side)) for item, parents in adds)
                fits[site] = _Fit(best, scores[best], scores[best] >= 2 * count, is_frontier, jumps)
        return fits

    def score(self, takes: Spellings) -> int:
        return sum(fit.score for fit in self.adds(takes).values())

    def adds(self, takes: Spellings) -> dict[int, _Fit]:
        """Returns the adds into the frontier itself, or else the best of the others, such as a mark."""
        fits = self.fits(takes)
        fits = {site: fit for site, fit in fits.items() if fit.is_sound} or fits
        if direct := {site: fit for site, fit in fits.items() if fit.is_frontier}:
            return _without_echoes(direct)
        if not fits:
            return {}
        best = max(fits, key=lambda site: (self._later_taken(site, fits[site], takes), fits[site].score))
        like_it = self.sites[best].kind, self.sites[best].name
        return {
            site: fit
            for site, fit in fits.items()
            if (self._operation(site), self.sites[site].name) == like_it
        }

    def _later_taken(self, site: int, fit: _Fit, takes: Spellings) -> float:
        """Returns the share of its squares that are taken afterwards, each once."""
        side, waiting, taken, added = self.scenario.size, Counter[Square | None](), 0, 0
        for item in self.items:
            if item.site == site:
                waiting[fit.spelling.square(item.numbers, side)] += 1
                added += 1
            elif item.site in takes and waiting[square := takes[item.site].square(item.numbers, side)]:
                waiting[square] -= 1
                taken += 1
        return round(taken / added, 1)

    def takes(self) -> Spellings:
        """Returns the best site, and each other that explains more adds, as the second side's does."""
        candidates, takes, best = self.candidates(), Spellings(), 0
        while scores := {
            choice: self.score(takes | dict([choice])) for choice in candidates if choice[0] not in takes
        }:
            leader = max(scores.values())
            if leader <= best * 1.2:
                break
            # A likelier kind of site wins over one that is only a little better.
            site, spelling = next(choice for choice, score in scores.items() if score >= 0.95 * leader)
            takes[site], best = spelling, leader
        # A search that adds nothing still has its first take.
        pops = [(site, way) for site, way in candidates if self._operation(site) is Operation.POP]
        return takes or dict([(site, way) for site, way in pops if not (way.offset or way.base)][:1])

    def _given_back(self, takes: Spellings) -> Spellings:
        """Returns the sites whose very items are taken later. They are adds, however wild their jumps."""
        pops = (
            item for item in self.items if item.site in takes and self._operation(item.site) is Operation.POP
        )
        taken = {(item.container, item.numbers): takes[item.site] for item in list(pops)[1:]}
        pushes = (item for item in self.items if self._operation(item.site) is Operation.PUSH)
        return {
            site: taken[holder, numbers] for site, holder, numbers in pushes if (holder, numbers) in taken
        }

    def reading(self) -> Reading | None:
        if not (takes := self.takes()):
            return None
        fits = self.adds(takes)
        adds = {site: fit.spelling for site, fit in fits.items()}
        if not any(fit.is_frontier for fit in fits.values()):
            adds = self._given_back(takes) or adds
        # Sites that this run has not passed, or only with wild jumps, and that fill the same container.
        for known, spelling in (adds or takes).copy().items():
            kind, _, name, _ = self.sites[known]
            adding = Operation.GATHER if kind is Operation.GATHER else Operation.PUSH
            for number, site in enumerate(self.sites):
                is_alike = name and kind is not Operation.MARK and (site.name, site.kind) == (name, adding)
                if is_alike and number not in self.partners.values():
                    adds.setdefault(number, spelling)
        scopes = {self.sites[site].scope for site in takes}
        results = (
            number
            for number, site in enumerate(self.sites)
            if site.kind is Operation.RESULT and (site.scope in scopes or not site.name)
        )
        return Reading(takes, adds, self.partners, frozenset(results))


def reading_of(notes: Notes, scenario: Scenario) -> Reading | None:
    return _Chooser(notes, scenario).reading()
