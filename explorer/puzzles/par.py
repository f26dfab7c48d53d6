"""A puzzle's par, by breadth-first search over (square, targets left), backwards from the goal.

Backwards, because that gives the moves to go from wherever a player may get to. Twelve targets make 4,096
sets of targets left. So each square has an array with an entry for each set, and a move is tried for all
of them at once.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import combinations, count
from operator import or_

import numpy as np

from explorer.board.board import Cells, Mask
from explorer.board.square import Square
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Rules, State, Targets

NEVER = -1
# What the work costs, in the units of trace/work.py.
MOVE, SET, STATE = 500, 80, 20_000


def sets_left(puzzle: Puzzle) -> list[Targets]:
    """Return every set of targets that can be left. The empty one is the first."""
    targets, sizes = puzzle.targets, range(len(puzzle.targets) + 1)
    if puzzle.goal is Goal.IN_ORDER:
        return [frozenset(targets[len(targets) - size :]) for size in sizes]
    return [frozenset(left) for size in sizes for left in combinations(targets, size)]


class Par:
    """Nothing is known until `task` has been done. It is in pieces, so that no frame waits for it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.rules = Rules(puzzle)
        self.is_known = False
        self.routes: int | None = None  # how many best ones there are, once they have been counted
        self._entry: dict[Targets, int] = {}  # which belongs to each set
        self._holds: dict[Square, Mask] = {}  # by target, the sets that it is in
        self._after: dict[Square, Cells] = {}  # by target, what each set becomes on landing there
        self._to_go: dict[Square, Cells] = {}
        self.task = self._find()

    @property
    def moves(self) -> int | None:
        """Return the par, or None if the puzzle is impossible."""
        return self.to_go(self.rules.start)

    @property
    def is_impossible(self) -> bool:
        return self.moves is None

    def to_go(self, state: State) -> int | None:
        moves = int(self._to_go[state.square][self._entry[state.left]])
        return None if moves == NEVER else moves

    def to_go_from(self, square: Square, sets: Iterable[Targets]) -> list[int]:
        """Return the moves to go with each of these sets left, and NEVER in place of None."""
        return list(map(int, self._to_go[square][[self._entry[left] for left in sets]]))

    def good_moves(self, state: State) -> list[State]:
        """Return the moves that begin a best route from here."""
        moves = self.to_go(state)
        return [to for to in self.rules.next_states(state) if self.to_go(to) == moves - 1] if moves else []

    def route_from(self, state: State) -> Iterator[State]:
        """Yield this state, and then those of a best route from it."""
        yield state
        while good := self.good_moves(state):
            yield (state := good[0])

    def best_route(self) -> list[State]:
        """Return a best route, which is empty if there is none."""
        return [] if self.is_impossible else list(self.route_from(self.rules.start))

    def _find(self) -> Iterator[int]:
        yield from self._list_sets()
        yield from self._search()
        self.is_known = True

    def _list_sets(self) -> Iterator[int]:
        rules, sets = self.rules, sets_left(self.rules.puzzle)
        self._entry = {left: number for number, left in enumerate(sets)}
        for target in rules.puzzle.targets:
            yield 4 * SET * len(sets)
            self._holds[target] = np.array([target in left for left in sets])
            self._after[target] = np.array([self._entry[rules.after(left, target).left] for left in sets])

    def _without(self, targets: Targets) -> Mask:
        """Return which sets hold none of these."""
        gone = np.ones(len(self._entry), np.bool_)
        for target in targets:
            gone &= ~self._holds[target]
        return gone

    def _safe(self, square: Square) -> Mask:
        """Return with which sets left the mover may land there."""
        safe = np.ones(len(self._entry), np.bool_)
        for threat in self.rules.threats.get(square, ()):
            stands = self.rules.stands(threat.man, frozenset()) or self._holds[threat.man]
            safe &= ~(stands & self._without(threat.passes))
        return safe

    def _search(self) -> Iterator[int]:
        rules, without = self.rules, cache(self._without)
        moves, safe, frontier = {}, {}, {}
        for square in rules.squares:
            moves[square], safe[square] = rules.moves(square), self._safe(square)
            self._to_go[square] = np.full(len(self._entry), NEVER, np.int16)
            if rules.is_done(State(square, frozenset())):
                self._to_go[square][0] = 0
                frontier[square] = self._to_go[square] == 0
            yield STATE
        for depth in count(1):
            # By square: with which targets left does a move onto it reach the frontier?
            arrives = {
                square: sets[self._after.get(square, slice(None))] & safe[square]
                for square, sets in frontier.items()
            }
            frontier = {}
            for square in rules.squares:
                useful = [arrives[to] & without(passes) for to, passes in moves[square] if to in arrives]
                if useful and (found := reduce(or_, useful) & (self._to_go[square] == NEVER)).any():
                    self._to_go[square][found] = depth
                    frontier[square] = found
                yield MOVE * (6 + len(useful)) if useful else MOVE
            if not frontier:
                return

    def count_routes(self) -> Iterator[int]:
        """Count the best routes. That can take longer than the par, and a player has no use for it."""
        yield from self.task
        layer = Counter([] if self.moves is None else [self.rules.start])
        for _ in range(self.moves or 0):
            following: Counter[State] = Counter()
            for state, routes in layer.items():
                following.update(dict.fromkeys(self.good_moves(state), routes))
                yield 2 * STATE
            layer = following
        self.routes = layer.total()
