"""A page of exercises, one under another. The key has the same layout, filled in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reportlab.lib.utils import simpleSplit

from explorer.features.sharing.worksheets import marks
from explorer.features.sharing.worksheets.diagram import Diagram
from explorer.features.sharing.worksheets.exercises import Exercise
from explorer.features.sharing.worksheets.fonts import BOLD
from explorer.features.sharing.worksheets.grid import LABEL_ROOM, Grid
from explorer.features.sharing.worksheets.paper import GAP, MARGIN, TEXT, Paper
from explorer.features.sharing.worksheets.pen import Pen
from explorer.features.sharing.worksheets.wording import BLOCK_RULE, RULE, Blank, Wording, rules_of, wording

ROWS = 2  # exercises on a page
HEADER, FOOTER = 94, 10  # their heights
WRITING = 26  # from one line to write on to the next, where there is room


@dataclass(frozen=True)
class ExercisePage:
    paper: Paper
    is_exam: bool  # then each exercise has rules of its own

    def draw(self, exercises: Sequence[Exercise], first: int) -> None:
        """Its share of them begins at `first`."""
        top = self.paper.top
        self._legend(top - 78, any(exercise.scene.blocks for exercise in exercises))
        height = (top - HEADER - FOOTER - MARGIN) / ROWS
        for row, exercise in enumerate(exercises[first : first + ROWS]):
            self._exercise(first + row + 1, exercise, top - HEADER - row * height, height)

    def _legend(self, y: float, blocks: bool) -> None:
        pen, x = self.paper.pen, float(MARGIN)
        entries: list[tuple[Callable[[Pen, float, float, float], None], str]] = [
            (marks.start, "start"),
            (marks.end, "end"),
        ]
        for mark, word in entries + [(marks.block, "block")] * blocks:
            mark(pen, x + 10, y + 3, 17 if mark is marks.block else 21)
            x = pen.write(x + 25, y, word, 10) + 14
        lines = [(RULE, y + 6), (BLOCK_RULE, y - 6)] if blocks else [(RULE, y)]
        for line, baseline in () if self.is_exam else lines:
            pen.write(self.paper.right, baseline, line, 10, align=1)

    def _exercise(self, number: int, exercise: Exercise, top: float, height: float) -> None:
        paper, pen, words, size = self.paper, self.paper.pen, wording(exercise), exercise.scene.size
        pen.rule(MARGIN, paper.right, top)
        top, bottom = top - 12, top - height
        width = height - LABEL_ROOM - 24  # of the board, with space above and below it
        grid = Grid(
            pen, exercise.scene, MARGIN + LABEL_ROOM, top - width * (size.height / size.longest), width
        )
        Diagram(grid, exercise).draw(paper.is_key)
        left = MARGIN + LABEL_ROOM + width + GAP
        pen.write(paper.number(left, top, number) + 6, top - 13, words.heading, 12, BOLD)
        if self.is_exam:
            words = words._replace(steps=[rules_of(exercise.scene), *words.steps])
        self._text(words, left, top - 35, bottom)

    def _text(self, words: Wording, left: float, y: float, bottom: float) -> None:
        pen, right = self.paper.pen, self.paper.right
        size, gap = (10, 3) if self.is_exam else (TEXT, 6)
        for step in words.steps:
            y = pen.paragraph(left, right, y, step, size) - gap
        y -= 10
        lines = sum(blank.lines or 1 for blank in words.blanks) + 2 * bool(words.note)
        for blank in words.blanks:
            spacing = min(WRITING, (y - bottom + 8) / lines)
            self._blank(blank, left, y, spacing)
            y, lines = y - spacing * (blank.lines or 1), lines - (blank.lines or 1)
        if self.paper.is_key:
            pen.paragraph(left, right, y, words.note, 10)

    def _blank(self, blank: Blank, left: float, y: float, spacing: float) -> None:
        """A label and its lines."""
        pen, right = self.paper.pen, self.paper.right
        after_label = pen.write(left, y, blank.label, TEXT) + 6
        if not blank.lines:
            pen.rule(right - 56, right, y - 3)
            if self.paper.is_key:
                pen.write(right - 28, y, blank.answer, 13, BOLD, align=0.5)
        for line in range(blank.lines):
            pen.rule(left if line else after_label, right, y - 3 - line * spacing)
        if blank.lines and self.paper.is_key:
            self._long_answer(blank, after_label, y, spacing)

    def _long_answer(self, blank: Blank, left: float, y: float, spacing: float) -> None:
        """On the lines, or else smaller and two to a line."""
        for size, per_line in ((TEXT, 1), (9, 1), (8, 2), (6, 2), (5, 3)):
            rows = simpleSplit(blank.answer, BOLD, size, self.paper.right - left)
            if len(rows) <= blank.lines * per_line:
                break
        for number, text in enumerate(rows):
            line, row = divmod(number, per_line)
            self.paper.pen.write(
                left, y - line * spacing + (per_line - 1 - row) * (size + 1), text, size, BOLD
            )
