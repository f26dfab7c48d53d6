"""A field of several lines, for text that takes thought: a click never selects it all."""

from collections.abc import Callable

from explorer.ui.field import Field
from explorer.ui.fonts import RULER
from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, inset
from explorer.view.text import Style
from explorer.words import run_together

TYPE, LINE = Style(16), 21
FINE = 4  # it is measured so many times larger, for the same lines at every scale


def _width(text: str) -> float:
    return RULER.text_width(text, TYPE)


class TextArea(Field):
    """It is live. With room for only one line, Enter is left to the form. With no breaks, Enter leaves it."""

    repeating_keys = (*Field.repeating_keys, "Up", "Down")

    def __init__(
        self,
        rect: Rect,
        command: Command,
        value: str,
        change: Callable[[str], object],
        has_breaks: bool = True,
    ) -> None:
        super().__init__(rect, command, value, change, live=True)
        self.selected, self.has_tip, self._inner = False, False, inset(rect, 11, 7)
        self._room = max(1, int(self._inner.h / LINE + 0.1))
        self.takes_arrows = self._room > 1
        self._takes_enter, self.enter_leaves = has_breaks and self._room > 1, not has_breaks

    def _lines(self) -> list[tuple[int, str]]:
        """Return each line with the number of letters before it."""
        lines, first = [], 0
        for paragraph in self.text.split("\n"):
            at = 0
            for line in RULER.wrap(
                paragraph, round(TYPE.size * FINE), TYPE.font, 0.96 * self._inner.w * FINE
            ):
                at = paragraph.index(line, at)
                lines.append((first + at, line))
                at += len(line)
            first += len(paragraph) + 1
        return lines

    def _row(self, lines: list[tuple[int, str]]) -> int:
        return max(row for row, (first, _) in enumerate(lines) if first <= self.caret)

    def _top(self, lines: list[tuple[int, str]]) -> int:
        return max(0, self._row(lines) + 1 - self._room)

    def _go_to(self, row: int, x: float) -> None:
        lines = self._lines()
        first, line = lines[min(max(0, row), len(lines) - 1)]
        self.caret = first + min(range(len(line) + 1), key=lambda letters: abs(_width(line[:letters]) - x))
        self.selected = False

    def press(self, point: Point, button: int) -> None:
        self._go_to(
            self._top(self._lines()) + int((point[1] - self._inner.y) // LINE), point[0] - self._inner.x
        )

    def commit(self) -> None:
        self.selected, self.composition = False, ""

    def type(self, text: str) -> None:
        self.composition = ""
        text = "\n".join(text.splitlines()) if self._takes_enter else run_together(text)
        room = self.longest - (
            0 if self.selected else len(self.text)
        )  # or its end would be pushed out unseen
        self._replace(self.caret, self.caret, text[:room])

    def key(self, key: str) -> bool:
        lines = self._lines()
        first, line = lines[row := self._row(lines)]
        x = _width(self.text[first : self.caret])
        places = {"Up": (row - 1, x), "Down": (row + 1, x), "Home": (row, 0.0), "End": (row, _width(line))}
        if key in places:
            self._go_to(*places[key])
        elif key == "Enter" and self._takes_enter:
            self._replace(self.caret, self.caret, "\n")
        else:
            return super().key(key)
        return True

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner, lines = drawing.theme, self._inner, self._lines()
        drawing.box(self.rect, theme.card, RADIUS, theme.outline)
        if not self.text and not self.composition:
            drawing.text(self.placeholder, Rect(inner.x, inner.y, inner.w, LINE), TYPE._replace(role="muted"))
        top = self._top(lines) if state.focused else 0
        for row, (first, line) in list(enumerate(lines))[top : top + self._room]:
            at, before = (
                Rect(inner.x, inner.y + (row - top) * LINE, inner.w, LINE),
                self.text[first : self.caret],
            )
            if state.focused and self.selected:
                drawing.box(Rect(at.x, at.y, _width(line), LINE), theme.highlight)
            if state.focused and row == self._row(lines):
                line, before = before + self.composition + line[len(before) :], before + self.composition
                caret = drawing.ruler.measure(before, drawing.px(TYPE.size), TYPE.font) / drawing.scale
                drawing.box(Rect(at.x + min(caret, at.w), at.y + 1, 1.5, LINE - 2), theme.ink)
            drawing.text(line, at.inflate(8, 0).move(4, 0), TYPE)
        track = Rect(self.rect.right - 7, inner.y, 3, inner.h)
        drawing.scroll_mark(track, range(top, top + self._room), len(lines), shortest=8)
        Widget.draw(self, drawing, state)
