"""The steps at which a search does what a right one would not: breadth-first search, or a teacher's solution.

No step alone proves a program wrong: A* gives squares too high a depth and mends it later. So a step
counts only beside a run that fails.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from explorer.board.graph import Side
from explorer.board.square import Square
from explorer.programs.following.boards import BoardWorld
from explorer.programs.following.grids import GridWorld, jumps_of
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, way_to
from explorer.programs.following.world import Followed, jump_between
from explorer.programs.scenario import Scenario
from explorer.trace.snapshot import NEVER, SideSnapshot
from explorer.trace.trace import flood

MOST_OF_A_KIND = 4  # as each costs a run to confirm


class Oddity(Enum):
    FALSE_JUMP = auto()
    OFF_THE_BOARD = auto()
    TOO_DEEP = auto()
    NEVER_TRIED = auto()
    AGAIN = auto()


class Suspicion(NamedTuple):
    oddity: Oddity
    step: int
    square: Item
    parent: Entry
    entry: Entry | None = None  # None for a square that was not added


class Truth(ABC):
    """What a right search finds."""

    jumps: set[Item]

    @abstractmethod
    def depth(self, side: Side, square: Item) -> int:
        """Returns NEVER for a square that it does not reach."""

    @abstractmethod
    def way(self, side: Side, square: Item) -> list[Item]: ...

    @abstractmethod
    def moves_from(self, square: Item) -> list[Item]:
        """Returns the squares that must be reached once this one is taken."""

    @abstractmethod
    def oddity(self, entry: Entry, parent: Entry) -> Oddity | None:
        """Returns what is wrong with a move that ends inside the edges."""


class BoardTruth(Truth):
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.board, self.world = scenario, scenario.board, BoardWorld(scenario)
        self.jumps = set(self.board.piece.jumps)
        self.origins = {Side.START: scenario.start, Side.END: scenario.end}
        self._floods: dict[Side, SideSnapshot] = {}
        self._depths: dict[Side, list[int]] = {}

    def _flood(self, side: Side) -> SideSnapshot:
        if side not in self._floods:
            ground = self.scenario.ground  # in a chess position, the board depends on the ends
            setting = ground if ground and ground.start else self.scenario.scene
            self._floods[side] = flood(setting, self.origins[side]).finish().sides[Side.START]
            self._depths[side] = self._floods[side].first_depths().tolist()
        return self._floods[side]

    def depth(self, side: Side, square: Item) -> int:
        self._flood(side)
        return self._depths[side][self.board.cell(square)]

    def way(self, side: Side, square: Item) -> list[Item]:
        return list(self._flood(side).way_back(square))[::-1] if self.depth(side, square) != NEVER else []

    @cached_property
    def _open(self) -> set[Square]:
        ys, xs = self.board.grid(self.board.open).nonzero()
        return set(zip(xs.tolist(), ys.tolist(), strict=True))

    def moves_from(self, square: Item) -> list[Item]:
        if self.board.piece.slides:
            return list(self.board.open_landings(square))
        (x, y), is_open = square, self._open
        return [to for dx, dy in self.board.piece.jumps if (to := (x + dx, y + dy)) in is_open]

    def oddity(self, entry: Entry, parent: Entry) -> Oddity | None:
        (x, y), (a, b) = parent.square, entry.square
        is_a_jump = (a - x, b - y) in self.jumps and (a, b) in self._open
        if not (entry.square in self.moves_from(parent.square) if self.board.piece.slides else is_a_jump):
            return Oddity.FALSE_JUMP if self.world.holds(parent.square) else None
        return Oddity.TOO_DEEP if entry.depth > self.depth(entry.side, entry.square) else None


class SolutionTruth(Truth):
    """What the solution has done on the same case. It may stop early, and need not go by layers."""

    def __init__(self, solution: Followed, unfinished: set[Entry], ours: Search, depths_matter: bool) -> None:
        search, is_a_grid, self._depths_matter = solution.search, solution.world.kind == "grid", depths_matter
        self.jumps = set(jumps_of(search)) if is_a_grid else set()
        self._our_jumps = jumps_of(ours) if is_a_grid else Counter[Item]()
        self._best, self._ours = best_entries(search), best_entries(ours)
        self._finished = {step.taken.square for step in search.steps} - {each.square for each in unfinished}
        # On a grid the floods, such as islands, are the same wherever each is begun.
        self._floods, self._our_floods = (_floods(each) if is_a_grid else {} for each in (search, ours))
        self._next = defaultdict[Item, list[Item]](list)
        has_several_floods = any(self._our_floods.values())
        for entry in self._best.values():
            if entry.parent:
                self._next[entry.parent.square].append(entry.square)
            if entry.parent and has_several_floods:
                self._next[entry.square].append(entry.parent.square)

    def depth(self, side: Side, square: Item) -> int:
        return self._best[square].depth if square in self._best else NEVER

    def way(self, side: Side, square: Item) -> list[Item]:
        return [entry.square for entry in way_to(self._best[square])] if square in self._best else []

    def moves_from(self, square: Item) -> list[Item]:
        return [to for to in self._next[square] if self._is_missed(square, to)]

    def _is_missed(self, source: Item, to: Item) -> bool:
        if to not in self._ours or self._our_floods.get(to) != self._our_floods.get(source):
            return True
        is_worse = self._depths_matter and self._ours[to].depth > self._best[to].depth
        return is_worse and bool(self.jumps) and jump_between(source, to) not in self._our_jumps

    def oddity(self, entry: Entry, parent: Entry) -> Oddity | None:
        right, source = self._best.get(entry.square), self._best.get(parent.square)
        if right is None:
            return Oddity.FALSE_JUMP if parent.square in self._finished else None
        if source and self._floods.get(entry.square) != self._floods.get(parent.square):
            return Oddity.FALSE_JUMP
        if not (self._depths_matter and source and self._ours[entry.square] is entry):
            return None
        if entry.depth < right.depth and parent.square in self._finished and parent.depth >= source.depth:
            return Oddity.FALSE_JUMP
        return Oddity.TOO_DEEP if entry.depth > right.depth else None


class GridTruth(Truth):
    """Where there is no solution: breadth-first search with the program's own moves, over its own floor."""

    def __init__(self, search: Search, world: GridWorld) -> None:
        self.jumps = set(jumps_of(search))
        self._ways: dict[Item, tuple[int, Item | None]] = {each.square: (0, None) for each in search.starts}
        queue = deque(self._ways)
        while queue:
            row, column = square = queue.popleft()
            for to in ((row + down, column + right) for down, right in sorted(self.jumps)):
                if to not in self._ways and world.block.sign(to) not in (None, *world.walls):
                    self._ways[to] = self._ways[square][0] + 1, square
                    queue.append(to)

    def depth(self, side: Side, square: Item) -> int:
        return self._ways.get(square, (NEVER,))[0]

    def way(self, side: Side, square: Item) -> list[Item]:
        way = [square]
        while before := self._ways[way[-1]][1]:
            way.append(before)
        return way[::-1]

    def moves_from(self, square: Item) -> list[Item]:
        return []  # the problem may forbid a move for a reason that the grid does not show

    def oddity(self, entry: Entry, parent: Entry) -> Oddity | None:
        return Oddity.TOO_DEEP if entry.depth > self.depth(entry.side, entry.square) else None


def best_entries(search: Search) -> dict[Item, Entry]:
    """Returns each square's entry of the lowest depth."""
    best: dict[Item, Entry] = {}
    for entry in search.entries:
        if not entry.is_dropped and entry.depth < best.setdefault(entry.square, entry).depth:
            best[entry.square] = entry
    return best


def _floods(search: Search) -> dict[Item, int]:
    """Returns, for each square, the step at which the first flood to reach it has begun."""
    floods: dict[Item, int] = {}
    for entry in search.entries:
        if not entry.is_dropped:
            floods.setdefault(
                entry.square, floods.get(entry.parent.square, 0) if entry.parent else entry.added_at
            )
    return floods


def shortest_route(scenario: Scenario) -> list[Item]:
    """Returns the squares of a shortest route, or none if there is no route."""
    return BoardTruth(scenario).way(Side.START, scenario.end)


def repeats(search: Search) -> Iterator[Suspicion]:
    """Yields each move that is made once more, and for no lower depth."""
    depths: dict[tuple[Side, Item, Item], int] = {}
    for entry in search.entries:
        if (parent := entry.parent) and not entry.is_dropped:
            if depths.get(move := (entry.side, parent.state, entry.state), NEVER) <= entry.depth:
                yield Suspicion(Oddity.AGAIN, entry.added_at, entry.square, parent, entry)
            depths[move] = entry.depth


def _odd_steps(followed: Followed, truth: Truth, unfinished: set[Entry]) -> Iterator[Suspicion]:
    search, world = followed
    held = {entry.square for entry in search.starts if not entry.added_at}
    for number, step in enumerate(search.steps, 1):
        taken = step.taken
        held.add(taken.square)
        for entry in step.added:
            held.add(entry.square)
            if (parent := entry.parent) and not entry.is_dropped and not search.has_gaps:
                oddity = truth.oddity(entry, parent) if world.holds(entry.square) else Oddity.OFF_THE_BOARD
                if oddity:
                    yield Suspicion(oddity, number, entry.square, parent, entry)
        if taken not in unfinished and not taken.is_dropped and world.holds(taken.square):
            for square in truth.moves_from(taken.square):
                if square not in held or search.counts_costs:
                    yield Suspicion(Oddity.NEVER_TRIED, number, square, taken)


def suspicions(followed: Followed, truth: Truth, unfinished: set[Entry]) -> list[Suspicion]:
    """Returns the first few of each kind, by step. Some entries may not have had all their moves tried."""
    found: dict[Oddity, dict[Item, Suspicion]] = {oddity: {} for oddity in Oddity}
    for suspicion in _odd_steps(followed, truth, unfinished):
        if len(alike := found[suspicion.oddity]) < MOST_OF_A_KIND:
            alike.setdefault(suspicion.square, suspicion)
    kept = (suspicion for alike in found.values() for suspicion in alike.values())
    return sorted(kept, key=lambda suspicion: (suspicion.step, suspicion.oddity.value))
