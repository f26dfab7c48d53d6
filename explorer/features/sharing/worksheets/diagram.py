"""An exercise's board, bare for the pupil or filled in for the key."""

from dataclasses import dataclass

from explorer.board.scene import Obstacle
from explorer.board.side import Side
from explorer.features.sharing.worksheets import marks
from explorer.features.sharing.worksheets.exercises import Exercise
from explorer.features.sharing.worksheets.grid import Grid
from explorer.features.sharing.worksheets.options import Kind
from explorer.trace.routes import Routes


@dataclass(frozen=True)
class Diagram:
    grid: Grid
    exercise: Exercise

    def draw(self, answers: bool) -> None:
        grid, scene, kind = self.grid, self.exercise.scene, self.exercise.kind
        grid.draw(shaded=self.exercise.meeting if answers and kind is Kind.MEETING else [])
        for square in sorted(scene.attacked):
            if scene.obstacle(square) is Obstacle.ATTACK:
                marks.hatching(grid.pen, *grid.centre(square), grid.pitch)
        if answers:
            kinds = {
                Kind.LAYERS: self._layers,
                Kind.ROUTE: self._route,
                Kind.MEETING: self._meeting,
                Kind.QUEUE: self._takes,
            }
            kinds[kind]()
        if scene.start:
            marks.start(grid.pen, *grid.centre(scene.start), grid.pitch, scene.piece.name, scene.is_white)
        if scene.end and scene.man_name(scene.end):
            x, y = grid.centre(scene.end)
            marks.end(grid.pen, x + 0.3 * grid.pitch, y + 0.3 * grid.pitch, 0.45 * grid.pitch)
        elif scene.end:
            marks.end(grid.pen, *grid.centre(scene.end), grid.pitch)

    def _takes(self) -> None:
        """The step in which each square is taken."""
        grid = self.grid
        for number, step in list(enumerate(self.exercise.steps, 1))[:0:-1]:
            if step.current:
                marks.number(grid.pen, *grid.centre(step.current), 0.62 * grid.pitch, Side.START, number)

    def _layers(self) -> None:
        for depth, layer in enumerate(self.exercise.layers(), 1):
            for square in layer:
                marks.number(
                    self.grid.pen, *self.grid.centre(square), 0.62 * self.grid.pitch, Side.START, depth
                )

    def _route(self) -> None:
        """One route as a line, and the move on which any shortest route visits each square."""
        routes = Routes(self.exercise.snapshot).finish()
        self.grid.route(routes.route, weight=2, with_edge=4)
        for move in range(1, routes.moves):
            cells = (routes.stages == 1 + move).nonzero()[0] if routes.are_all else ()
            for square in [routes.board.square(cell) for cell in cells] or [routes.route[move]]:
                chosen = square == routes.route[move]
                width = (0.66 if chosen else 0.54) * self.grid.pitch
                marks.number(self.grid.pen, *self.grid.centre(square), width, Side.START, move, solid=chosen)

    def _meeting(self) -> None:
        meeting = self.exercise.meeting
        for side, shift in ((Side.START, -0.2), (Side.END, 0.2)):
            for depth, layer in enumerate(self.exercise.layers(side), 1):
                for square in layer:
                    x, y = self.grid.centre(square)
                    if square in meeting:
                        x, y = x + shift * self.grid.pitch, y - shift * self.grid.pitch
                        marks.number(self.grid.pen, x, y, 0.5 * self.grid.pitch, side, depth, solid=True)
                    else:
                        marks.number(self.grid.pen, x, y, 0.62 * self.grid.pitch, side, depth)
