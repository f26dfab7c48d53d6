"""A page: header, exercises one under another, footer. The key has the same layout, filled in."""

import textwrap
from dataclasses import dataclass
from math import ceil

from reportlab.lib.utils import simpleSplit

from explorer.features.worksheets import marks
from explorer.features.worksheets.diagram import LABEL_ROOM, Diagram
from explorer.features.worksheets.exercises import Exercise
from explorer.features.worksheets.fonts import BOLD
from explorer.features.worksheets.options import Options
from explorer.features.worksheets.pen import BLACK, WHITE, Pen
from explorer.features.worksheets.wording import BLOCK_RULE, RULE, Blank, Wording, wording

ROWS = 2  # exercises on a page
MARGIN = 38
HEADER, FOOTER = 94, 10  # their heights
GAP = 16
TEXT = 11  # the font size of instructions
WRITING = 26  # from one line to write on to the next


def pages_per_version(options: Options) -> int:
    return ceil(options.count / ROWS)


@dataclass(frozen=True)
class Page:
    pen: Pen
    options: Options
    version: int  # from 1
    number: int  # within the version, from 1
    answers: bool

    @property
    def right(self) -> float:
        return self.pen.width - MARGIN

    def draw(self, exercises: list[Exercise]) -> None:
        """Draw this page's share of the version's exercises."""
        top = self.pen.height - MARGIN
        self._title(top)
        self._name_line(top - 52)
        self._legend(top - 78, any(exercise.scene.blocks for exercise in exercises))
        height = (top - HEADER - FOOTER - MARGIN) / ROWS
        first = (self.number - 1) * ROWS
        for row, exercise in enumerate(exercises[first : first + ROWS]):
            self._exercise(first + row + 1, exercise, top - HEADER - row * height, height)
        self._footer()
        self.pen.showPage()

    def _title(self, top: float) -> None:
        """On one line while that can stay large, else on two of about equal length."""
        title = self.options.heading

        def size_to_fit(line: str) -> float:
            return (self.right - MARGIN) / max(1, self.pen.stringWidth(line, BOLD, 1))

        if size_to_fit(title) >= 14:
            self.pen.write(MARGIN, top - 20, title, min(24, size_to_fit(title)), BOLD)
            return
        wraps = (textwrap.wrap(title, width) for width in range(len(title) // 2, len(title) + 1))
        lines = next(lines for lines in wraps if len(lines) <= 2)
        size = min(14, *map(size_to_fit, lines))
        for line, y in zip(lines, (top - 9, top - 25), strict=False):
            self.pen.write(MARGIN, y, line, size, BOLD)

    def _name_line(self, y: float) -> None:
        pen = self.pen
        if self.answers:
            pen.write(MARGIN, y + 2, f"Answer key for version {self.version}", 15, BOLD)
            return
        date = self.right - 150
        pen.rule(pen.write(MARGIN, y, "Name", TEXT) + 6, date - GAP, y - 2)
        pen.rule(pen.write(date, y, "Date", TEXT) + 6, self.right, y - 2)

    def _legend(self, y: float, blocks: bool) -> None:
        pen, x = self.pen, float(MARGIN)
        entries = [(marks.start, "start"), (marks.end, "end")] + [(marks.block, "block")] * blocks
        for mark, word in entries:
            mark(pen, x + 10, y + 3, 17 if mark is marks.block else 21)
            x = pen.write(x + 25, y, word, 10) + 14
        lines = [(RULE, y + 6), (BLOCK_RULE, y - 6)] if blocks else [(RULE, y)]
        for line, baseline in lines:
            pen.write(self.right, baseline, line, 10, align=1)

    def _footer(self) -> None:
        options, y = self.options, MARGIN - 6
        size = options.shape.written
        recipe = f"seed {options.seed} · count {options.count} · size {size} · level {options.level}"
        self.pen.write(MARGIN, y, f"Knight Explorer · {recipe}", 9)
        place = f"Version {self.version} · page {self.number} of {pages_per_version(options)}"
        self.pen.write(self.right, y, place, 9, BOLD, align=1)

    def _exercise(self, number: int, exercise: Exercise, top: float, height: float) -> None:
        pen, words = self.pen, wording(exercise)
        pen.rule(MARGIN, self.right, top)
        top -= 12
        width = height - LABEL_ROOM - 24  # of the board, with space above and below it
        size = exercise.scene.size
        Diagram(pen, exercise, MARGIN + LABEL_ROOM, top - width * (size.height / size.longest), width).draw(
            self.answers
        )
        left = MARGIN + LABEL_ROOM + width + GAP
        pen.setFillGray(BLACK)
        pen.roundRect(left, top - 18, 18, 18, 3, stroke=False, fill=True)
        pen.stamp(left + 9, top - 9, str(number), 12, grey=WHITE)
        pen.write(left + 24, top - 13, words.heading, 12, BOLD)
        self._text(words, left, top - 35)

    def _text(self, words: Wording, left: float, y: float) -> None:
        for step in words.steps:
            y = self.pen.paragraph(left, self.right, y, step, TEXT) - 6
        y -= 10
        for blank in words.blanks:
            y = self._blank(blank, left, y)
        if self.answers:
            self.pen.paragraph(left, self.right, y, words.note, 10)

    def _blank(self, blank: Blank, left: float, y: float) -> float:
        """Draw a label and its lines, and return the baseline after them."""
        pen = self.pen
        after_label = pen.write(left, y, blank.label, TEXT) + 6
        if not blank.lines:
            pen.rule(self.right - 56, self.right, y - 3)
            if self.answers:
                pen.write(self.right - 28, y, blank.answer, 13, BOLD, align=0.5)
            return y - WRITING
        for line in range(blank.lines):
            pen.rule(left if line else after_label, self.right, y - 3 - line * WRITING)
        if self.answers:
            for line, text in enumerate(simpleSplit(blank.answer, BOLD, TEXT, self.right - after_label)):
                pen.write(after_label, y - line * WRITING, text, TEXT, BOLD)
        return y - blank.lines * WRITING
