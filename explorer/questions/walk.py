"""A learner moving the piece by hand, by the rules of its jump."""

from abc import ABC, abstractmethod

from explorer.board.pieces import KNIGHT, Piece
from explorer.board.scene import Obstacle, Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.words import say

MAX_PLAY_SIZE = 300
HOP = 0.25  # seconds
_CANNOT_LAND = {
    Obstacle.MAN: "{square} is held by a {man}, so the {piece} cannot land there.",
    Obstacle.BLOCK: "{square} is blocked, so the {piece} cannot land there.",
    Obstacle.ATTACK: "{square} is attacked, so the {piece} cannot land there.",
}
_SLIDES = {  # by whether it goes straight, and whether diagonally
    (True, False): "The {piece} slides in a straight line, and cannot pass anything.",
    (False, True): "The {piece} slides diagonally, and cannot pass anything.",
    (True, True): "The {piece} slides straight or diagonally, and cannot pass anything.",
}


def playable_ends(scene: Scene) -> tuple[Square, Square]:
    if scene.start is None or scene.end is None or scene.start == scene.end:
        raise InputError("choose a start and a different end in Explore first")
    if scene.size.longest > MAX_PLAY_SIZE:
        raise InputError(f"games are played on boards up to {MAX_PLAY_SIZE} × {MAX_PLAY_SIZE}")
    return scene.start, scene.end


def _distance(scene: Scene, first: Square, second: Square) -> str:
    here, there = scene.name(first), scene.name(second)
    across, up = abs(second[0] - first[0]), second[1] - first[1]
    down = -up
    if not up:
        return f"{there} is {across} across from {here}."
    if not across:
        return f"{there} is {up} up from {here}." if up > 0 else f"{there} is {down} down from {here}."
    if up > 0:
        return f"{there} is {across} across and {up} up from {here}."
    return f"{there} is {across} across and {down} down from {here}."


def rule_of(piece: Piece) -> str:
    if piece.slides:
        return say(_SLIDES[(0, 1) in piece.jumps, (1, 1) in piece.jumps], piece=piece.noun)
    if piece == KNIGHT:
        return "The knight jumps like an L: 2 straight, and 1 to the side."
    short, long = min(jump for jump in piece.jumps if min(jump) >= 0)
    if short:
        return f"The {piece.noun} moves {long} one way and {short} the other."
    if (long, long) in piece.jumps:
        return f"The {piece.noun} moves {long} in any direction."
    return f"The {piece.noun} moves {long} in a straight line."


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
            self.remark = self._objection(square)
            if not self.remark:
                self.path.append(square)
                self.hint, self._flight = 0, 1.0

    def _objection(self, square: Square) -> str:
        scene = self.scene
        if square not in self.board.landings(self.path[-1]):
            return " ".join((_distance(scene, self.path[-1], square), rule_of(scene.piece)))
        if obstacle := scene.obstacle(square):
            name, man = scene.name(square), scene.man_name(square)
            return say(_CANNOT_LAND[obstacle], square=name, man=man, piece=scene.piece.noun)
        return ""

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
