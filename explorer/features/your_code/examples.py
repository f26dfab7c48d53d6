"""The programs that come with the tab: two starters, and some with a bug to find."""

from pathlib import Path
from typing import NamedTuple

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.formats.files import asset


class Example(NamedTuple):
    file: str
    title: str
    scene: Scene = Scene()  # on which its bug shows

    @property
    def path(self) -> Path:
        return asset("programs") / self.file


STARTERS = (
    Example("solver.py", "A program for an online judge"),
    Example("search.py", "A function, for any piece and blocks"),
)
KING_SCENE = Scene(piece=PIECES["king"], start=(0, 0), end=(3, 0))
WITH_A_BUG = (
    Example("long_way.py", "It takes the long way round", Scene(start=(0, 0), end=(4, 4))),
    Example("too_good.py", "It is too good to be true", Scene(start=(1, 1), end=(7, 7))),
    Example("nearly.py", "It is nearly always right", Scene(start=(7, 7), end=(6, 6))),
    Example("not_for_kings.py", "It is right for a knight, but not for a king", KING_SCENE),
)
