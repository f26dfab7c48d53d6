"""A player moving the piece by hand: to the flag, or round the queen."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import pairwise

from explorer.model.picture import Badge, Caption, Picture
from explorer.model.pointing import obstacle
from explorer.model.words import counted, listed
from explorer.solver.chess import Position, man_name
from explorer.solver.errors import InputError
from explorer.solver.layer import Squares
from explorer.solver.pieces import KNIGHT
from explorer.solver.scene import Scene
from explorer.solver.search import bfs, min_moves
from explorer.solver.square import Square

MAX_PLAY_SIZE = 300
HOP = 0.25  # seconds


def playable_ends(scene: Scene) -> tuple[Square, Square]:
    if scene.start is None or scene.end is None or scene.start == scene.end:
        raise InputError("choose a start and a different end in Explore first")
    if scene.size > MAX_PLAY_SIZE:
        raise InputError(f"games are played on boards up to {MAX_PLAY_SIZE} × {MAX_PLAY_SIZE}")
    return scene.start, scene.end


class Walk(ABC):
    """The squares stood on so far, and the rules of a jump."""

    def __init__(self, scene: Scene, start: Square) -> None:
        self.scene, self.board = scene, scene.board
        self.path = [start]
        self.remark = ""  # why the last click did nothing
        self.seconds = 0.0  # from the first move to the last
        self.hint = 0  # how many hints are showing
        self._flight = 0.0  # how much of the last hop is still to fly

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def caption(self) -> Caption: ...

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def hop(self) -> float:
        return self.moves - self._flight

    def click(self, square: Square) -> None:
        if not self.finished and square != self.path[-1]:
            self.remark = self._objection(square)
            if not self.remark:
                self.path.append(square)
                self.hint, self._flight = 0, 1.0

    def _objection(self, square: Square) -> str:
        here, name, piece = self.path[-1], self.scene.name(square), self.scene.piece
        if square not in self.board.landings(here):
            short, long = min(jump for jump in piece.jumps if min(jump) >= 0)
            rule = f"{long} one way and {short} the other" if short else f"{long} in a straight line"
            rule = "1 in any direction" if piece.name == "king" else rule
            across, up = abs(square[0] - here[0]), square[1] - here[1]
            legs = ((across, "across"), (abs(up), "down" if up < 0 else "up"))
            gap = " and ".join(f"{length} {way}" for length, way in legs if length)
            return f"{name} is {gap} from {self.scene.name(here)}. The {piece.noun} moves {rule}."
        why = obstacle(self.scene, square)
        return f"{name} is {why}, so the {piece.noun} cannot land there." if why else ""

    def undo(self) -> None:
        if self.moves:
            self.path.pop()
        self.remark, self.hint, self._flight = "", 0, 0.0

    def tick(self, dt: float) -> bool:
        """True while the piece is in the air."""
        if self.moves and not self.finished:
            self.seconds += dt
        flying, self._flight = self._flight > 0, max(0.0, self._flight - dt / HOP)
        return flying


class Challenge(Walk):
    """Reach the flag in as few moves as the solver."""

    HINTS = 3

    def __init__(self, scene: Scene) -> None:
        start, self.end = playable_ends(scene)
        super().__init__(scene, start)
        layers = bfs(self.board, self.end) if self.board.is_open(self.end) else ()
        self._to_go = {square: layer.depth for layer in layers for square in layer.squares}
        if start not in self._to_go:
            raise InputError("this scene has no route to play")
        self.least = self._to_go[start]
        self.hints_taken = 0

    @property
    def finished(self) -> bool:
        return self.path[-1] == self.end

    @property
    def won(self) -> bool:
        return self.finished and self.moves == self.least

    def good_moves(self, square: Square) -> list[Square]:
        return [to for to in self.board.moves_from(square) if self._to_go[to] < self._to_go[square]]

    def best_route(self, square: Square) -> list[Square]:
        route = [square]
        while route[-1] != self.end:
            route.append(self.good_moves(route[-1])[0])
        return route

    @property
    def first_waste(self) -> int | None:
        """The number, from 1, of the first move after which as many moves were needed as before, or more."""
        moves = enumerate(pairwise(self.path), 1)
        return next((n for n, (a, b) in moves if self._to_go[b] >= self._to_go[a]), None)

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
        )

    def caption(self) -> Caption:
        name, here = self.scene.name, self.path[-1]
        if self.won:
            helped = f", with {counted(self.hints_taken, 'hint')}" if self.hints_taken else ""
            return Caption(
                "You win!",
                (f"{counted(self.moves, 'move')}{helped}. Not even the solver has a shorter route.",),
            )
        if self.finished and (waste := self.first_waste):
            before, after = self.path[waste - 1 : waste + 1]
            rest = counted(self._to_go[before], "move")
            return Caption(
                f"{self.moves} moves, but {self.least} will do",
                (
                    f"Move {waste}, {name(before)} → {name(after)}, was the first wasted one.",
                    f"The dotted route gets from {name(before)} to {name(self.end)} in {rest}.",
                ),
            )
        hints = (
            f"Click where the {self.scene.piece.noun} should jump, or drag it. Any shortest route wins.",
            f"From {name(here)}, {name(self.end)} is {counted(self._to_go[here], 'move')} away.",
            f"Good places to jump to: {listed([name(square) for square in self.good_moves(here)])}.",
            "The dotted line is a shortest route from here.",
        )
        man = self.scene.position and self.scene.position.man_at(self.end)
        aim = f"Capture the {man_name(man)}" if man else "Reach the flag"
        return Caption(f"{aim} on {name(self.end)}", (self.remark or hints[self.hint],))


class QueenDrill(Walk):
    """Visit every square that a queen on d5 does not attack, in order, never landing where she could take."""

    def __init__(self) -> None:
        queen = Position(frozenset({((3, 4), "q")}))
        super().__init__(Scene(8, KNIGHT, start=(7, 7), position=queen, avoid_attacks=True), (7, 7))
        from_top_right = ((x, y) for y in reversed(range(8)) for x in reversed(range(8)))
        self.targets = [square for square in from_top_right if self.board.is_open(square)]
        self.legs = [min_moves(self.board, a, b) or 0 for a, b in pairwise(self.targets)]

    def _arrivals(self) -> list[int]:
        """The move on which each target so far was reached."""
        arrivals: list[int] = []
        for move, square in enumerate(self.path):
            if square in self.targets[len(arrivals) : len(arrivals) + 1]:
                arrivals.append(move)
        return arrivals

    @property
    def visited(self) -> int:
        return len(self._arrivals())

    @property
    def finished(self) -> bool:
        return self.visited == len(self.targets)

    def picture(self) -> Picture:
        first = min(self._arrivals()[-1], int(self.hop))  # the trail covers only this leg
        return Picture(
            replace(
                self.scene, start=self.path[first], end=None if self.finished else self.targets[self.visited]
            ),
            route=Squares.of(self.board, self.path[first:]),
            hop=self.hop - first,
            badges=dict.fromkeys(self.targets[: self.visited], Badge.VISITED),
        )

    def caption(self) -> Caption:
        least, total = sum(self.legs[: self.visited - 1]), len(self.targets)
        if self.finished:
            verdict = (
                "A perfect score."
                if self.moves == least
                else f"That is {self.moves - least} to save next time."
            )
            return Caption(
                f"All {total} in {self.moves} moves", (f"The least possible is {least}. {verdict}",)
            )
        rule = "Visit the safe squares from right to left, row by row. Never land on a shaded one."
        taken = counted(self._arrivals()[-1], "move")
        score = f"The squares so far took {taken}; the least possible is {least}."
        lines = (self.remark, rule, score if least else "")
        return Caption(f"Next: {self.scene.name(self.targets[self.visited])}", tuple(filter(None, lines)))
