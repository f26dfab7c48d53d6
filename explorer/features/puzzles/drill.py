"""The queen drill: a walk over all the safe squares."""

from dataclasses import replace
from itertools import pairwise

from explorer.board.cells import Squares
from explorer.board.chess import Position
from explorer.board.scene import Scene
from explorer.playback.picture import Badge, Bookmark, Caption, Picture
from explorer.questions.walk import Walk
from explorer.solver.layered import min_moves
from explorer.words import say


class QueenDrill(Walk):
    """Visit every square that a queen on d5 does not attack, in order, never landing where she could take."""

    def __init__(self) -> None:
        queen = Position(frozenset({((3, 4), "q")}))
        super().__init__(Scene(start=(7, 7), position=queen, avoid_attacks=True), (7, 7))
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

    def bookmark(self) -> Bookmark:
        """The leg that is being played, or the last one."""
        here = self.targets[-2] if self.finished else self.path[-1]
        target = self.targets[-1] if self.finished else self.targets[self.visited]
        return Bookmark(replace(self.scene, start=here, end=target))

    def caption(self) -> Caption:
        least, total = sum(self.legs[: self.visited - 1]), len(self.targets)
        if self.finished:
            spare = self.moves - least
            verdict = f"The least possible is {least}. That is {spare} to save next time."
            if not spare:
                verdict = f"The least possible is {least}. A perfect score."
            return Caption(f"All {total} in {self.moves} moves", (verdict,))
        lines = [self.remark] if self.remark else []
        lines.append("Visit the safe squares from right to left, row by row. Never land on a shaded one.")
        if least:
            score = "The squares so far took {moves:# move|# moves}; the least possible is {least}."
            lines.append(say(score, moves=self._arrivals()[-1], least=least))
        target = self.scene.name(self.targets[self.visited])
        return Caption(f"Next: {target}", tuple(lines))
