"""What every page has: a title, a line for the name, and a footer."""

import textwrap
from dataclasses import dataclass

from explorer.features.sharing.worksheets.fonts import BOLD
from explorer.features.sharing.worksheets.pen import BLACK, WHITE, Pen

MARGIN = 38
GAP = 16
TEXT = 11  # the font size of instructions


@dataclass(frozen=True)
class Paper:
    pen: Pen
    is_key: bool

    @property
    def right(self) -> float:
        return self.pen.width - MARGIN

    @property
    def top(self) -> float:
        return self.pen.height - MARGIN

    def head(self, title: str, key_heading: str = "Answer key") -> None:
        pen, y = self.pen, self.top - 52
        self._title(title)
        if self.is_key:
            pen.write(MARGIN, y + 2, key_heading, 15, BOLD)
            return
        date = self.right - 150
        pen.rule(pen.write(MARGIN, y, "Name", TEXT) + 6, date - GAP, y - 2)
        pen.rule(pen.write(date, y, "Date", TEXT) + 6, self.right, y - 2)

    def _title(self, title: str) -> None:
        """On one line while that can stay large, else on two of about equal length."""
        top = self.top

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

    def number(self, left: float, top: float, number: int) -> float:
        """Of an exercise, in white on black. Returns its right edge."""
        width = max(18, 6 + 6 * len(str(number)))
        self.pen.setFillGray(BLACK)
        self.pen.roundRect(left, top - 18, width, 18, 3, stroke=False, fill=True)
        self.pen.stamp(left + width / 2, top - 9, str(number), 12, grey=WHITE)
        return left + width

    def finish(self, maker: str, place: str) -> None:
        self.pen.write(MARGIN, MARGIN - 6, maker, 9)
        self.pen.write(self.right, MARGIN - 6, place, 9, BOLD, align=1)
        self.pen.showPage()
