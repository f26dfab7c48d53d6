"""Beat the solver: a walk to the flag, with hints and a verdict."""

from itertools import pairwise

from explorer.board.chess import man_name
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.playback.picture import Badge, Caption, Picture
from explorer.questions.walk import Walk, playable_ends
from explorer.solver.layer import Squares
from explorer.solver.layered import bfs
from explorer.words import counted, listed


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
