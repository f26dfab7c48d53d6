"""The steps at which a search does what plain breadth-first search would not.

None of them proves a program wrong: A* gives squares too high a depth and mends it later, and some
programs add any landing and throw the bad ones away when they take them.
"""

from collections import Counter
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from explorer.board.side import Side
from explorer.board.square import Square, on_board
from explorer.programs.following.steps import Entry, Step, Steps
from explorer.programs.scenario import Scenario
from explorer.trace.snapshot import NEVER, Reach
from explorer.trace.trace import flood

MOST = 4  # of each kind, as each costs a run to confirm


class Oddity(Enum):
    FALSE_JUMP = auto()
    OFF_THE_BOARD = auto()
    TOO_DEEP = auto()
    NEVER_TRIED = auto()
    AGAIN = auto()


class Suspicion(NamedTuple):
    oddity: Oddity
    step: int
    square: Square
    parent: Entry
    entry: Entry | None = None  # None for a square that was not added


class Truth:
    """What a right search would find."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.board = scenario, scenario.board
        self.origins = {Side.START: scenario.start, Side.END: scenario.end}
        self._floods: dict[Side, Reach] = {}
        self._depths: dict[Side, list[int]] = {}

    def _flood(self, side: Side) -> Reach:
        if side not in self._floods:
            ground = self.scenario.ground  # in a chess position, the board depends on the ends
            setting = ground if ground and ground.start else self.scenario.scene
            self._floods[side] = flood(setting, self.origins[side]).finish().sides[Side.START]
            self._depths[side] = self._floods[side].first_depths().tolist()
        return self._floods[side]

    def depth(self, side: Side, square: Square) -> int:
        """Of a square on the board. NEVER if it cannot be reached."""
        self._flood(side)
        return self._depths[side][self.board.cell(square)]

    def way(self, side: Side, square: Square) -> list[Square]:
        return list(self._flood(side).way_back(square))[::-1] if self.depth(side, square) != NEVER else []

    @cached_property
    def _open(self) -> set[Square]:
        ys, xs = self.board.grid(self.board.open).nonzero()
        return set(zip(xs.tolist(), ys.tolist(), strict=True))

    def moves_from(self, square: Square) -> list[Square]:
        """As the board's own, but quick enough for every square of a large one."""
        if self.board.piece.slides:
            return self.board.moves_from(square)
        x, y = square
        return [to for dx, dy in self.board.piece.jumps if (to := (x + dx, y + dy)) in self._open]


def shortest_route(scenario: Scenario) -> list[Square]:
    """Empty if there is none."""
    return Truth(scenario).way(Side.START, scenario.end)


class _Looker:
    def __init__(self, search: Steps, truth: Truth) -> None:
        self.search, self.truth, self.size = search, truth, truth.board.shape
        self.found: list[Suspicion] = []
        self.counts = Counter[Oddity]()
        self.held = set(truth.origins.values()) if len(search.names) > 1 else set()
        self.depths: dict[tuple[Side, Square, Square], int] = {}  # of each jump that has been made
        self.drops_strays = self._drops_strays()

    def _drops_strays(self) -> bool:
        """Whether it takes squares off the board only to throw them away, with new ones in reach."""
        strays = [step for step in self.search.steps[:-1] if not on_board(step.taken.square, self.size)]
        if not strays or any(step.added for step in strays):
            return False
        joined = {entry.square: entry.added_at for entry in reversed(self.search.entries)}
        return any(
            joined.get(square, NEVER) > (step.taken.taken_at or 0)
            for step in strays
            for square in self.truth.moves_from(step.taken.square)
        )

    def _note(self, oddity: Oddity, step: int, square: Square, parent: Entry, entry: Entry | None) -> None:
        if self.counts[oddity] < MOST and not any(
            it.oddity is oddity and it.square == square for it in self.found
        ):
            self.counts[oddity] += 1
            self.found.append(Suspicion(oddity, step, square, parent, entry))

    def _oddity(self, entry: Entry, parent: Entry, moves: list[Square]) -> Oddity | None:
        square = entry.square
        if square in moves:
            return Oddity.TOO_DEEP if entry.depth > self.truth.depth(entry.side, square) else None
        if on_board(square, self.size):
            return Oddity.FALSE_JUMP if on_board(parent.square, self.size) else None
        return None if self.drops_strays else Oddity.OFF_THE_BOARD

    def look(self, number: int, step: Step, is_whole: bool) -> None:
        taken, truth = step.taken, self.truth
        moves = truth.moves_from(taken.square)
        self.held.add(taken.square)
        for entry in step.added:
            self.held.add(entry.square)
            if not (parent := entry.parent) or entry.item is None:
                continue
            if oddity := self._oddity(
                entry, parent, moves if parent is taken else truth.moves_from(parent.square)
            ):
                self._note(oddity, number, entry.square, parent, entry)
            jump = entry.side, parent.square, entry.square
            if self.depths.get(jump, NEVER) <= entry.depth:
                self._note(Oddity.AGAIN, number, entry.square, parent, entry)
            self.depths[jump] = entry.depth
        is_goal = taken.square == truth.origins[taken.side.other]
        if is_whole and not is_goal and truth.board.is_open(taken.square):
            for square in moves:
                if square not in self.held:
                    self._note(Oddity.NEVER_TRIED, number, square, taken, None)


def suspicions(search: Steps, truth: Truth, has_broken_off: bool) -> list[Suspicion]:
    """In the order of the steps. The last one need not be whole, unless the frontier has run out."""
    looker = _Looker(search, truth)
    has_run_out = not (search.is_cut or has_broken_off)
    tells_all = not (search.is_recursive or search.has_gaps)
    for number, step in enumerate(search.steps, 1):
        looker.look(number, step, is_whole=tells_all and (number < len(search.steps) or has_run_out))
    return sorted(looker.found, key=lambda it: (it.step, it.oddity.value))
