"""The world of the knight tasks: our own board. A search there begins at an end, and makes short jumps."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square, limits_of, on_board
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, tests_late
from explorer.programs.following.world import Spelling, World, is_near, jump_between
from explorer.programs.scenario import Scenario

MOST_PADDING = 2  # rows around a board whose squares are single numbers
ENOUGH = 150  # moves, to judge a spelling by


class BoardWorld(World):
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.size = scenario, scenario.setting.size

    @cached_property
    def scene(self) -> Scene:
        return self.scenario.scene

    @property
    def limits(self) -> str:
        return limits_of(self.size)

    def place(self, square: Item) -> Square:
        return square[0], square[1]

    def name(self, square: Item) -> str:
        return self.scenario.name(self.place(square))

    def holds(self, square: Item) -> bool:
        return on_board(self.place(square), self.size)


def spellings_of(square: Item, item: Item, side: int) -> Iterator[Spelling]:
    """Yields every way in which an item can mean this square, the plainest first."""
    places = [place for place in (*range(len(item)), *range(-len(item), 0)) if type(item[place]) is int]
    for offset in range(-1, 10):
        for place in (place for place in places if place + 1 in places and place != -1):
            ways = Spelling(place, place + 1, offset), Spelling(place + 1, place, offset)
            yield from (way for way in ways if way.square(item) == square)
    for order in ((0, 1), (1, 0)):
        high, low = square[order[0]], square[order[1]]
        for place in places:
            for offset in range(0 if high else 1, MOST_PADDING + 1):
                base, rest = divmod(item[place] - low - offset, high + offset)
                if base >= side and not rest:
                    yield Spelling(*order, offset, base, place)


def spelling_on(scenario: Scenario, searches: list[Search]) -> Spelling | None:
    """Returns the one under which a search begins at an end, and the most adds are a jump from their take."""
    jumps = set(scenario.setting.piece.jumps)

    def worth(spelling: Spelling, moves: list[tuple[Item, Item]]) -> float:
        total = 0
        for source, to in (map(spelling.square, move) for move in moves):
            if source and to and source != to:
                jump = jump_between(source, to)
                total += 3 if jump in jumps else is_near(jump)
        return total + 0.5 * (not spelling.offset and not spelling.base)

    for search in searches[:ENOUGH]:
        every = ((entry.parent.item, entry.item) for entry in search.entries if entry.parent)
        moves, first = list(islice(every, ENOUGH)), search.steps[0].taken.item
        ways = [
            way for end in (scenario.start, scenario.end) for way in spellings_of(end, first, scenario.size)
        ]
        worths = {way: worth(way, moves) for way in ways}
        if (most := max(worths.values(), default=0)) >= 0.5:
            return next(way for way in ways if worths[way] == most)
    return None


def resized(spelling: Spelling, old: int, new: int) -> Spelling:
    """Returns it for another board. A base just above the side grows with it, and one such as 1000 stays."""
    is_the_side = 0 <= spelling.base - old <= 2 * MOST_PADDING + 1
    return spelling._replace(base=spelling.base - old + new) if is_the_side else spelling


def on_its_board(searches: list[Search], spelling: Spelling, scenario: Scenario) -> Search | None:
    """Returns all that it searches from the first take of an end, as one search with its sides."""
    whole, origins = None, {scenario.end: Side.END, scenario.start: Side.START}
    for search in filter(spelling.spell_out, searches):
        if whole:
            whole.go_on_with(search)
        elif search.steps[0].taken.square in origins:
            whole = search
    if whole is None:
        return None
    has_adds, taken = any(entry.parent for entry in whole.entries), dict[Item, Entry]()
    whole.entries = [entry for entry in whole.entries if entry.parent or entry.taken_at]
    for entry in whole.entries:
        if not entry.parent and entry.square in origins and (has_adds or entry.taken_at <= 2):
            entry.side = origins[entry.square[0], entry.square[1]]
        elif not entry.parent:
            _adopt(entry, whole, [taken[to] for to in scenario.board.landings(entry.square) if to in taken])
        if entry.parent:
            entry.side, entry.depth = entry.parent.side, entry.parent.depth + 1
        if entry.taken_at:
            taken.setdefault(entry.square, entry)
    if tests_late(whole):
        parents, board = whole.parents, scenario.board
        for entry in whole.entries:
            entry.is_dropped = entry not in parents and not board.is_open(entry.square)
    return whole


def _adopt(entry: Entry, search: Search, near: list[Entry]) -> None:
    """Gives a parent to a square whose add has passed us by."""
    before = search.steps[entry.taken_at - 2]
    entry.parent, entry.added_at = (
        min(near, key=lambda other: other.depth, default=before.taken),
        entry.taken_at - 1,
    )
    before.added.append(entry)
    search.has_gaps = True
