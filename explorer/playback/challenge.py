"""A lesson's route question: a walk to the flag, and the verdict on it."""

from itertools import pairwise

from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.playback.picture import Badge, Bookmark, Caption, Picture
from explorer.playback.walk import HOP, objection, playable_ends
from explorer.trace.trace import Trace, flood
from explorer.words import say

NO_ROUTE = "this scene has no route to play"
WON, NO_SHORTER = "{moves:# move|# moves}.", "No way is shorter."
WASTED = "Move {waste}, {before} → {after}, took you no closer."
BETTER = "The dotted route gets from {before} to {end} in {rest:# move|# moves}."
OWN_MOVES = 100  # of a route, that go to the first good square; the rest follow the flood, which is quicker


class Challenge:
    """Reach the flag in as few moves as the solver."""

    def __init__(self, scene: Scene, from_flag: Trace | None = None) -> None:
        """A flood from the flag can be given, if its work has been shared out over frames."""
        start, self.end = playable_ends(scene)
        self.scene, self.board = scene, scene.board
        if not self.board.is_open(self.end):
            raise InputError(NO_ROUTE)
        self._from_flag = (from_flag or flood(scene, self.end)).finish().sides[Side.START]
        if self._from_flag.depth(start) is None:
            raise InputError(NO_ROUTE)
        self.least = self.to_go(start)
        self.path = [start]
        self.remark = ""  # why the last click did nothing
        self._flight = 0.0  # how much of the last hop is still to fly

    def to_go(self, square: Square) -> int:
        return self._from_flag.depth(square) or 0

    @property
    def finished(self) -> bool:
        return self.path[-1] == self.end

    @property
    def won(self) -> bool:
        return self.finished and self.moves == self.least

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def hop(self) -> float:
        return self.moves - self._flight

    def click(self, square: Square) -> None:
        if not self.finished and square != self.path[-1]:
            self.remark = objection(self.scene, self.path[-1], square)
            if not self.remark:
                self.path.append(square)
                self._flight = 1.0

    def tick(self, dt: float) -> bool:
        """Let time pass, and return whether the piece is in the air."""
        flying, self._flight = self._flight > 0, max(0.0, self._flight - dt / HOP)
        return flying

    def good_moves(self, square: Square) -> list[Square]:
        return [to for to in self.board.open_landings(square) if self.to_go(to) < self.to_go(square)]

    def best_route(self, square: Square) -> list[Square]:
        route = [square]
        while route[-1] != self.end and len(route) < OWN_MOVES:
            route.append(self.good_moves(route[-1])[0])
        return route + list(self._from_flag.way_back(route[-1])[1:])

    @property
    def first_waste(self) -> int | None:
        """The number, from 1, of the first move after which as many moves were needed as before, or more."""
        moves = enumerate(pairwise(self.path), 1)
        return next((n for n, (a, b) in moves if self.to_go(b) >= self.to_go(a)), None)

    def picture(self) -> Picture:
        advice, badges = None, {}
        if self.finished and (waste := self.first_waste):
            advice = self.best_route(self.path[waste - 1])
            badges = {self.path[waste]: Badge.WRONG}
        return Picture(
            self.scene,
            route=Squares.of(self.board, self.path),
            hop=self.hop,
            advice=Squares.of(self.board, advice) if advice else None,
            badges=badges,
            small_ends=True,
        )

    def bookmark(self) -> Bookmark:
        return Bookmark(self.scene if self.finished else self.scene.with_start(self.path[-1]))

    def caption(self) -> Caption:
        """Return the verdict on a finished walk."""
        if not (waste := self.first_waste):
            return Caption("You win!", (" ".join((say(WON, moves=self.moves), NO_SHORTER)),))
        before, after, end = map(self.scene.name, (*self.path[waste - 1 : waste + 1], self.end))
        return Caption(
            f"{self.moves} moves, but {self.least} will do",
            (
                say(WASTED, waste=waste, before=before, after=after),
                say(BETTER, before=before, end=end, rest=self.to_go(self.path[waste - 1])),
            ),
        )
