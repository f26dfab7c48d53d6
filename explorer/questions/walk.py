"""A player moving the piece by hand, by the rules of its jump."""

from abc import ABC, abstractmethod

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.playback.picture import Caption, Picture
from explorer.playback.pointing import obstacle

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
