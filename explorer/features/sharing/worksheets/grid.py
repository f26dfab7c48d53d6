"""A board on paper: its squares, blocks, costs and men, and the names along its edges."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise, product

from explorer.board.chess import MAN_NAMES
from explorer.board.scene import Scene
from explorer.board.square import FILES, Square
from explorer.features.sharing.worksheets import marks
from explorer.features.sharing.worksheets.fonts import REGULAR
from explorer.features.sharing.worksheets.pen import BLACK, WHITE, Pen

DARK_SQUARE = 0.91  # pale enough for pencil; if a copier loses it, the grid lines remain
SHADED = 0.72
LABEL_ROOM = 14


@dataclass(frozen=True)
class Grid:
    pen: Pen
    scene: Scene
    left: float
    bottom: float
    width: float  # of the longer side
    flipped: bool = False

    @property
    def pitch(self) -> float:
        """The width of one square."""
        return self.width / self.scene.size.longest

    def centre(self, square: Square) -> tuple[float, float]:
        (x, y), (last_x, last_y) = square, self.scene.size.last_square
        x, y = (last_x - x, last_y - y) if self.flipped else square
        return self.left + (x + 0.5) * self.pitch, self.bottom + (y + 0.5) * self.pitch

    def draw(self, shaded: Collection[Square] = ()) -> None:
        """All but the mover."""
        self._squares(shaded)
        self._lines()
        for square, man in sorted(self.scene.position.men) if self.scene.position else ():
            if square != self.scene.start:
                marks.man(
                    self.pen, *self.centre(square), 1.06 * self.pitch, MAN_NAMES[man.lower()], man.isupper()
                )

    def route(self, squares: Iterable[Square], weight: float, with_edge: float) -> None:
        """A line whose white edge shows it against blocks and men."""
        moves = [(*self.centre(here), *self.centre(there)) for here, there in pairwise(squares)]
        for grey, width in ((WHITE, with_edge), (BLACK, weight)):
            self.pen.setStrokeGray(grey)
            self.pen.setLineWidth(width)
            self.pen.lines(moves)

    def _fill(self, square: Square, grey: float) -> None:
        x, y = self.centre(square)
        self.pen.setFillGray(grey)
        self.pen.rect(x - self.pitch / 2, y - self.pitch / 2, self.pitch, self.pitch, stroke=False, fill=True)

    def _squares(self, shaded: Collection[Square]) -> None:
        scene, board = self.scene, self.scene.board
        for square in product(range(scene.size.width), range(scene.size.height)):
            x, y = self.centre(square)
            if scene.has_block(square):
                marks.block(self.pen, x, y, self.pitch)
                continue
            if square in shaded:
                self._fill(square, SHADED)
            elif sum(square) % 2 == 0:
                self._fill(square, DARK_SQUARE)
            if (cost := board.cost_at(square)) > 1:
                size = min(11, self.pitch * 0.45)
                self.pen.write(x - self.pitch / 2 + 1.5, y + self.pitch / 2 - size * 0.85, str(cost), size)

    def _lines(self) -> None:
        pen, size = self.pen, self.scene.size
        across, up = ([line * self.pitch for line in range(side + 1)] for side in size)
        pen.setLineWidth(0.5)
        pen.grid([self.left + edge for edge in across], [self.bottom + edge for edge in up])
        pen.setLineWidth(1.4)
        pen.rect(self.left, self.bottom, *(self.width * side / size.longest for side in size))
        letters = min(10, self.pitch * 0.65)
        for line in range(size.longest):
            x, y = self.centre((line, line))
            if line < size.width:
                pen.stamp(x, self.bottom - 9, FILES[line], letters, REGULAR)
            if line < size.height:
                pen.stamp(self.left - 9, y, str(line + 1), letters, REGULAR)
