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
        self.state = state or rules.start
        self._jumps = {square: [move.square for move in rules.moves(square)] for square in rules.squares}
        self._tries = 0
        self.route: list[Square] = []
        self.proof = self._plain_proof(*self.state)
        self.is_known = False
        self.task = self._find()

    def onward(self) -> dict[Square, int]:
        """For each move, how many moves follow it. The fewest come first."""
        return {square: len(self._exits(square, self.state.left)) for square in self._moves(*self.state)}

    def advice(self) -> Square | None:
        """The move with the fewest onward moves (Warnsdorff's rule), unless that is known to fail."""
        return self.route[1] if len(self.route) > 1 else next(iter(self.onward()), None)

    def _exits(self, square: Square, left: Targets) -> list[Square]:
        return [landing for landing in self._jumps[square] if landing in left]

    def _moves(self, square: Square, left: Targets) -> list[Square]:
        """Of moves that tie, the one nearer the edge comes first."""
        return sorted(
            self._exits(square, left), key=lambda it: (len(self._exits(it, left)), len(self._jumps[it]))
        )

    def _plain_proof(self, square: Square, left: Targets) -> Proof | None:
        """One that needs no search."""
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
        dead_ends = [it for it in left if len(in_play.intersection(self._jumps[it])) == 1]
        if len(dead_ends) > 1:
            return Proof(Cause.DEAD_ENDS, tuple(sorted(dead_ends)))
        same_colour = sum((sum(it) - sum(square)) % 2 == 0 for it in left)
        return None if same_colour == len(left) // 2 else Proof(Cause.COLOURS)

    def _find(self) -> Iterator[int]:
        if not self.proof:
            self.route = yield from self._search(*self.state)
            if not self.route and self._tries < MOST_TRIES:
                self.proof = Proof(Cause.ALL_TRIED)
        self.is_known = True

    def _search(self, square: Square, left: Targets) -> Generator[int, None, list[Square]]:
        """Depth first."""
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
