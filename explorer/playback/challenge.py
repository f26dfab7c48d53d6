"""Beat the solver: a walk to the flag, with hints and a verdict."""

from itertools import pairwise

from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.playback.picture import Badge, Bookmark, Caption, Picture
from explorer.playback.walk import HOP, objection, playable_ends
from explorer.trace.trace import Trace, flood
from explorer.words import listed, say

NO_ROUTE = "this scene has no route to play"
WON, NO_SHORTER = "{moves:# move|# moves}.", "No way is shorter."
WASTED = "Move {waste}, {before} → {after}, was the first wasted one."
BETTER = "The dotted route gets from {before} to {end} in {rest:# move|# moves}."
OWN_MOVES = 100  # of a hint that follow its first good squares; the rest follow the flood, which is quicker


class Challenge:
    """Reach the flag in as few moves as the solver."""

    HINTS = 3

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
        self.seconds = 0.0  # from the first move to the last
        self.hint = 0  # how many hints are showing
        self.hints_taken = 0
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
    def begun(self) -> bool:
        return bool(self.moves or self.hint or self.seconds)

    @property
    def hop(self) -> float:
        return self.moves - self._flight

    def click(self, square: Square) -> None:
        if not self.finished and square != self.path[-1]:
            self.remark = objection(self.scene, self.path[-1], square)
            if not self.remark:
                self.path.append(square)
                self.hint, self._flight = 0, 1.0

    def undo(self) -> None:
        if self.moves:
            self.path.pop()
        self.remark, self.hint, self._flight = "", 0, 0.0

    def tick(self, dt: float) -> bool:
        """Let time pass, and return whether the piece is in the air."""
        if self.moves and not self.finished:
            self.seconds += dt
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

    def next_hint(self) -> None:
        self.remark, self.hint = "", min(self.hint + 1, self.HINTS)
        self.hints_taken += 1

    def picture(self) -> Picture:
        advice, badges = None, {}
        if self.finished and (waste := self.first_waste):
            advice = self.best_route(self.path[waste - 1])
            badges = {self.path[waste]: Badge.WRONG}
        elif self.hint >= 2:
            advice = self.best_route(self.path[-1]) if self.hint == self.HINTS else None
            badges = dict.fromkeys(self.good_moves(self.path[-1]), Badge.HINT)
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
        if self.won:
            score = WON
            if self.hints_taken:
                score = "{moves:# move|# moves}, with {hints:# hint|# hints}."
            score = say(score, moves=self.moves, hints=self.hints_taken)
            return Caption("You win!", (" ".join((score, NO_SHORTER)),))
        if self.finished and (waste := self.first_waste):
            return self._too_long(waste)
        end, man = self.scene.name(self.end), self.scene.man_name(self.end)
        aim = f"Capture the {man} on {end}" if man else f"Reach the flag on {end}"
        costs = ("Only moves count in this game, not costs.",) if self.scene.costs else ()
        return Caption(aim, (self.remark or self._hints()[self.hint], *costs))

    def _too_long(self, waste: int) -> Caption:
        before, after, end = map(self.scene.name, (*self.path[waste - 1 : waste + 1], self.end))
        return Caption(
            f"{self.moves} moves, but {self.least} will do",
            (
                say(WASTED, waste=waste, before=before, after=after),
                say(BETTER, before=before, end=end, rest=self.to_go(self.path[waste - 1])),
            ),
        )

    def _hints(self) -> tuple[str, ...]:
        name, here, piece = self.scene.name, self.path[-1], self.scene.piece.noun
        good = listed([name(square) for square in self.good_moves(here)])
        distance = "From {here}, {end} is {moves:# move|# moves} away."
        return (
            f"Click where the {piece} should jump, or drag it. Any shortest route wins.",
            say(distance, here=name(here), end=name(self.end), moves=self.to_go(here)),
            f"Good places to jump to: {good}.",
            "The dotted line is a shortest route from here.",
        )
