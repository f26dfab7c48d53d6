"""The knight's tour: whether one can still be finished, and which move to advise."""

from collections.abc import Generator, Iterator
from enum import Enum, auto
from typing import NamedTuple

from explorer.board.square import Square
from explorer.puzzles.rules import Rules, State, Targets

MOST_TRIES = 20_000  # of a move, before the search gives up and says nothing
TRY = 500  # for each square left, in the units of trace/work.py


class Cause(Enum):
    """Why a tour cannot be finished."""

    STUCK = auto()  # the knight has no move
    CUT_OFF = auto()  # no way leads to some squares
    DEAD_ENDS = auto()  # two squares can be entered and not left, and only one can be the last
    COLOURS = auto()  # jumps alternate between light and dark, and one kind will run out
    ALL_TRIED = auto()


class Proof(NamedTuple):
    cause: Cause
    squares: tuple[Square, ...] = ()  # that show it


class Tour:
    """A look ahead from one state. It ends with a route, with a proof that there is none, or with neither."""

    def __init__(self, rules: Rules, state: State | None = None) -> None:
        self.rules, self.state = rules, state or rules.start
        self._jumps = {square: [move.square for move in rules.moves(square)] for square in rules.squares}
        self._tries = 0
        self.route: list[Square] = []
        self.proof = self._plain_proof(*self.state)
        self.is_known = False
        self.task = self._find()

    @property
    def is_impossible(self) -> bool:
        return self.proof is not None

    def best_route(self) -> list[State]:
        """Return the route as states, which are none if none was found."""
        left = self.state.left
        return [State(square, left := left - {square}) for square in self.route]

    def onward(self) -> dict[Square, int]:
        """Return for each move how many moves follow it. The fewest come first."""
        return {square: len(self._exits(square, self.state.left)) for square in self._moves(*self.state)}

    def _exits(self, square: Square, left: Targets) -> list[Square]:
        return [landing for landing in self._jumps[square] if landing in left]

    def _moves(self, square: Square, left: Targets) -> list[Square]:
        """Return the moves in Warnsdorff's order. Of those that tie, the one nearer the edge is first."""
        moves = self._exits(square, left)
        return sorted(moves, key=lambda to: (len(self._exits(to, left)), len(self._jumps[to])))

    def _plain_proof(self, square: Square, left: Targets) -> Proof | None:
        """Return a proof that needs no search, if there is one."""
        if left and not self._exits(square, left):
            return Proof(Cause.STUCK)
        unreached, waiting = set(left), [square]
        while waiting:
            found = unreached.intersection(self._jumps[waiting.pop()])
            unreached -= found
            waiting += found
        if unreached:
            return Proof(Cause.CUT_OFF, tuple(sorted(unreached)))
        in_play = left | {square}
        dead_ends = [other for other in left if len(in_play.intersection(self._jumps[other])) == 1]
        if len(dead_ends) > 1:
            return Proof(Cause.DEAD_ENDS, tuple(sorted(dead_ends)))
        same_colour = sum((sum(other) - sum(square)) % 2 == 0 for other in left)
        return None if same_colour == len(left) // 2 else Proof(Cause.COLOURS)

    def _find(self) -> Iterator[int]:
        if not self.proof:
            self.route = yield from self._search(*self.state)
            if not self.route and self._tries < MOST_TRIES:
                self.proof = Proof(Cause.ALL_TRIED)
        self.is_known = True

    def _search(self, square: Square, left: Targets) -> Generator[int, None, list[Square]]:
        """Search depth first, and return the rest of a tour, or no squares."""
        if not left:
            return [square]
        for landing in self._moves(square, left):
            if self._tries == MOST_TRIES:
                break
            self._tries += 1
            yield TRY * (len(left) + 10)
            rest = left - {landing}
            if not self._plain_proof(landing, rest) and (route := (yield from self._search(landing, rest))):
                return [square, *route]
        return []
