"""A page of a set's puzzles, for children. The key has the same layout, with a best route on each board."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.utils import simpleSplit

from explorer.board.side import Side
from explorer.features.sharing.worksheets import marks
from explorer.features.sharing.worksheets.fonts import BOLD, REGULAR
from explorer.features.sharing.worksheets.grid import LABEL_ROOM, Grid
from explorer.features.sharing.worksheets.paper import MARGIN, Paper
from explorer.puzzles.answer import Answer
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.words import AIMS, conditions
from explorer.view.puzzle_pictures import numbered
from explorer.words import say, shortened

HEADER, FOOTER = 92, 4  # their heights
RULE = "Move only the piece in the frame. Draw its way, with as few moves as you can."
LONGEST_WRITTEN = 30  # moves of a route


@dataclass(frozen=True)
class PuzzlePage:
    paper: Paper
    per_page: int

    @property
    def _type_size(self) -> float:
        return 11 if self.per_page == 6 else 8.5

    def draw(self, answers: Sequence[Answer], first: int) -> None:
        """The first of them has this number."""
        paper, across = self.paper, 2 if self.per_page == 6 else 3
        paper.pen.write(MARGIN, paper.top - 74, RULE, 12)
        width = (paper.right - MARGIN + 8) / across
        height = (paper.top - HEADER - FOOTER - MARGIN) / (self.per_page // across)
        for number, answer in enumerate(answers):
            row, column = divmod(number, across)
            self._puzzle(
                first + number,
                answer,
                MARGIN + column * width,
                paper.top - HEADER - row * height,
                width - 8,
                height,
            )

    def _puzzle(
        self, number: int, answer: Answer, left: float, top: float, width: float, height: float
    ) -> None:
        """Its aim, its board, and the other words beside that."""
        pen, puzzle, size = self.paper.pen, answer.rules.puzzle, answer.rules.puzzle.scene.size
        pen.write(self.paper.number(left, top, number) + 6, top - 13, _aim(puzzle), self._type_size + 2, BOLD)
        side = min(height - 44, width * 0.66 if self.per_page == 6 else width * 0.63)
        top -= 23
        grid = Grid(
            pen,
            puzzle.scene,
            left + LABEL_ROOM,
            top - side * size.height / size.longest,
            side,
            puzzle.flipped,
        )
        grid.draw()
        if self.paper.is_key and puzzle.goal not in (Goal.IN_ORDER, Goal.TOUR):
            grid.route(answer.squares, weight=1, with_edge=2.2)
        _draw_figures(grid, puzzle)
        if self.paper.is_key and puzzle.goal is not Goal.IN_ORDER:
            _draw_numbers(grid, answer)
        words = left + LABEL_ROOM + side + 5
        self._words(answer, words, left + width, top - self._type_size, top - side)

    def _words(self, answer: Answer, left: float, right: float, y: float, bottom: float) -> None:
        pen, puzzle, size = self.paper.pen, answer.rules.puzzle, self._type_size
        if self.paper.is_key:
            self._key(answer, left, right, y, bottom)
            return
        for line in conditions(puzzle):
            y = pen.paragraph(left, right, y, line, size) - 4
        if puzzle.goal is not Goal.TOUR:
            pen.write(left, bottom + size * 2.2, "Moves", size)
            pen.rule(left, right - 4, bottom)

    def _key(self, answer: Answer, left: float, right: float, y: float, bottom: float) -> None:
        pen, size, name = self.paper.pen, self._type_size, answer.rules.puzzle.scene.name
        pen.write(left, y, say("{moves:# move|# moves}", moves=answer.moves), size + 0.5, BOLD)
        y -= size * 1.5
        if answer.routes:
            ways = say("{count} best {routes:way|ways}", count=shortened(answer.routes), routes=answer.routes)
            y = pen.paragraph(left, right, y, ways, size - 1.5) - 3
        route = " ".join(map(name, answer.squares)) if len(answer.route) <= LONGEST_WRITTEN + 1 else ""
        rows = len(simpleSplit(route, REGULAR, size, right - left))
        pen.paragraph(left, right, y, route, min(size, (y - bottom + size) / (1.25 * max(1, rows))))


def _aim(puzzle: Puzzle) -> str:
    """A flag on a man is small on paper, so its square is named."""
    if flag := puzzle.scene.end:
        return f"Go to the flag on {puzzle.scene.name(flag)}"
    return "Visit 1, 2, 3… in order" if puzzle.goal is Goal.IN_ORDER else AIMS[puzzle.goal]


def _draw_figures(grid: Grid, puzzle: Puzzle) -> None:
    pen, pitch, scene = grid.pen, grid.pitch, puzzle.scene
    for number, star in enumerate(puzzle.stars, 1):
        if puzzle.goal is Goal.STARS:
            marks.star(pen, *grid.centre(star), pitch)
        else:
            pen.stamp(*grid.centre(star), str(number), pitch * 0.55)
    if scene.end:
        x, y = grid.centre(scene.end)
        if scene.end in puzzle.men:
            marks.end(pen, x + 0.36 * pitch, y + 0.36 * pitch, 0.75 * pitch)
        else:
            marks.flag(pen, x, y, 1.25 * pitch)
    x, y = grid.centre(puzzle.start)
    pen.setLineWidth(pitch / 9)
    pen.rect(x - pitch / 2, y - pitch / 2, pitch, pitch)
    marks.man(pen, x, y, 0.94 * pitch, scene.piece.name, puzzle.is_white)


def _draw_numbers(grid: Grid, answer: Answer) -> None:
    """In a corner where something stands."""
    puzzle, pitch = answer.rules.puzzle, grid.pitch
    is_tour = puzzle.goal is Goal.TOUR
    for square, move in numbered(answer.squares[1:], 1 + is_tour).items():
        x, y = grid.centre(square)
        if is_tour:
            grid.pen.stamp(x, y, move, pitch * 0.55)
        elif square in puzzle.targets or square == puzzle.start:
            marks.number(
                grid.pen, x + 0.24 * pitch, y - 0.24 * pitch, 0.56 * pitch, Side.START, move, solid=True
            )
        else:
            marks.number(grid.pen, x, y, 0.62 * pitch, Side.START, move, solid=True)
