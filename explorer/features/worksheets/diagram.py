"""An exercise's board, bare for the pupil or filled in for the key."""

from dataclasses import dataclass
from itertools import pairwise, product

from explorer.board.side import Side
from explorer.board.square import FILES, Square
from explorer.features.worksheets import marks
from explorer.features.worksheets.exercises import Exercise, Kind
from explorer.features.worksheets.fonts import REGULAR
from explorer.features.worksheets.pen import BLACK, WHITE, Pen
from explorer.trace.routes import Routes

DARK_SQUARE = 0.91  # pale enough for pencil; if a copier loses it, the grid lines remain
SHADED = 0.72
LABEL_ROOM = 14


@dataclass(frozen=True)
class Diagram:
    pen: Pen
    exercise: Exercise
    left: float
    bottom: float
    width: float

    @property
    def pitch(self) -> float:
        """The width of one square."""
        return self.width / self.exercise.scene.size.longest

    def centre(self, square: Square) -> tuple[float, float]:
        return self.left + (square[0] + 0.5) * self.pitch, self.bottom + (square[1] + 0.5) * self.pitch

    def draw(self, answers: bool) -> None:
        self._squares(shaded=self.exercise.meeting if answers and self.exercise.kind is Kind.MEETING else [])
        self._grid()
        if answers:
            kinds = {Kind.LAYERS: self._layers, Kind.ROUTE: self._route, Kind.MEETING: self._meeting}
            kinds[self.exercise.kind]()
        for side, reach in self.exercise.snapshot.sides.items():
            mark = marks.start if side is Side.START else marks.end
            mark(self.pen, *self.centre(reach.origin), self.pitch)

    def _fill(self, square: Square, grey: float) -> None:
        x, y = self.centre(square)
        self.pen.setFillGray(grey)
        self.pen.rect(x - self.pitch / 2, y - self.pitch / 2, self.pitch, self.pitch, stroke=False, fill=True)

    def _squares(self, shaded: list[Square]) -> None:
        scene = self.exercise.scene
        for x, y in product(*map(range, scene.size)):
            if scene.has_block((x, y)):
                marks.block(self.pen, *self.centre((x, y)), self.pitch)
            elif (x, y) in shaded:
                self._fill((x, y), SHADED)
            elif (x + y) % 2 == 0:
                self._fill((x, y), DARK_SQUARE)

    def _grid(self) -> None:
        pen, size = self.pen, self.exercise.scene.size
        across, up = ([line * self.pitch for line in range(side + 1)] for side in size)
        pen.setLineWidth(0.5)
        pen.grid([self.left + edge for edge in across], [self.bottom + edge for edge in up])
        pen.setLineWidth(1.4)
        pen.rect(self.left, self.bottom, *(self.width * side / size.longest for side in size))
        for line in range(size.longest):
            x, y = self.centre((line, line))
            if line < size.width:
                pen.stamp(x, self.bottom - 9, FILES[line], 10, REGULAR)
            if line < size.height:
                pen.stamp(self.left - 9, y, str(line + 1), 10, REGULAR)

    def _layers(self) -> None:
        for depth, layer in enumerate(self.exercise.layers(), 1):
            for square in layer:
                marks.number(self.pen, *self.centre(square), 0.62 * self.pitch, Side.START, depth)

    def _route(self) -> None:
        """One route as a line, and the move on which any shortest route visits each square."""
        routes = Routes(self.exercise.snapshot).finish()
        jumps = [(*self.centre(here), *self.centre(there)) for here, there in pairwise(routes.route)]
        for grey, weight in ((WHITE, 4), (BLACK, 2)):  # the white edge shows it against blocks
            self.pen.setStrokeGray(grey)
            self.pen.setLineWidth(weight)
            self.pen.lines(jumps)
        for move in range(1, routes.moves):
            for cell in (routes.stages == 1 + move).nonzero()[0]:
                square = routes.board.square(cell)
                chosen = square == routes.route[move]
                width = (0.66 if chosen else 0.54) * self.pitch
                marks.number(self.pen, *self.centre(square), width, Side.START, move, solid=chosen)

    def _meeting(self) -> None:
        meeting = self.exercise.meeting
        for side, shift in ((Side.START, -0.2), (Side.END, 0.2)):
            for depth, layer in enumerate(self.exercise.layers(side), 1):
                for square in layer:
                    x, y = self.centre(square)
                    if square in meeting:
                        x, y = x + shift * self.pitch, y - shift * self.pitch
                        marks.number(self.pen, x, y, 0.5 * self.pitch, side, depth, solid=True)
                    else:
                        marks.number(self.pen, x, y, 0.62 * self.pitch, side, depth)
