"""A program's input or output: fixed-width lines that never wrap, so that a maze keeps its shape."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from explorer.programs.own_input import MAX_INPUT
from explorer.ui.field import Field
from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, inset
from explorer.view.shapes import Text
from explorer.view.text import NOTE, Font

SIZE, LINE = 16, 18
LETTER = SIZE / 2


@dataclass
class Scroll:
    """The first row and column in view. It outlives the box."""

    row: int = 0
    column: int = 0


@lru_cache(maxsize=4)
def _lines(text: str) -> list[str]:
    return text.split("\n")


class TextBox(Field):
    """With no `change`, it is only to be read and scrolled."""

    longest, takes_arrows, has_tip = MAX_INPUT, True, False
    repeating_keys = (*Field.repeating_keys, "Up", "Down", "Enter")
    done: Callable[[], None] | None = None  # gives the keys back
    paste: Callable[[str], None] | None = None  # takes a whole new text

    def __init__(
        self,
        rect: Rect,
        command: Command,
        text: str,
        scroll: Scroll,
        change: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(rect, command, text, change or (lambda text: None), live=True)
        self.selected, self.scroll, self._inner, self._can_change = (
            False,
            scroll,
            inset(rect, 10, 7),
            bool(change),
        )
        self._down, self._across = max(1, int(self._inner.h / LINE)), max(1, int(self._inner.w / LETTER) - 1)

    @property
    def _top(self) -> int:
        return max(0, min(self.scroll.row, len(_lines(self.text)) - self._down))

    @property
    def _place(self) -> tuple[int, int]:
        """The caret's row and column."""
        return self.text.count("\n", 0, self.caret), self.caret - self.text.rfind("\n", 0, self.caret) - 1

    def _go_to(self, row: int, column: int) -> None:
        lines = _lines(self.text)
        row = min(max(0, row), len(lines) - 1)
        self.caret = sum(map(len, lines[:row])) + row + min(max(0, column), len(lines[row]))
        self.selected = False

    def _show_caret(self) -> None:
        (row, column), scroll = self._place, self.scroll
        scroll.row = min(row, max(self._top, row + 1 - self._down))
        scroll.column = (
            0 if column <= self._across else min(column, max(scroll.column, column - self._across))
        )

    def _replace(self, first: int, stop: int, text: str) -> None:
        if self._can_change:
            super()._replace(first, stop, text)

    def press(self, point: Point, button: int) -> None:
        x, y = point[0] - self._inner.x, point[1] - self._inner.y
        self._go_to(self._top + int(y // LINE), self.scroll.column + round(x / LETTER))

    def wheel(self, point: Point, turns: float) -> None:
        self.scroll.row = max(0, self._top - round(3 * turns))

    def commit(self) -> None:
        self.selected, self.composition = False, ""

    def type(self, text: str) -> None:
        self.composition = ""
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if self.paste and len(text) > 1 and "\n" in text and (self.selected or not self.text):
            self.paste(text)
        else:
            self._replace(self.caret, self.caret, text)
            self._show_caret()

    def key(self, key: str) -> bool:
        row, column = self._place
        places = {
            "Up": (row - 1, column),
            "Down": (row + 1, column),
            "Home": (row, 0),
            "End": (row, self.longest),
        }
        if key in places:
            self._go_to(*places[key])
        elif key == "Esc" and self.done:
            self.done()
        elif key == "Enter":
            self._replace(self.caret, self.caret, "\n")
        elif not super().key(key):
            return False
        self._show_caret()
        return True

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner, lines, left = drawing.theme, self._inner, _lines(self.text), self.scroll.column
        drawing.box(self.rect, theme.card, RADIUS, theme.outline if self._can_change else theme.border)
        if not self.text:
            drawing.text(self.placeholder, Rect(inner.x + 4, inner.y, inner.w - 4, LINE), NOTE)
        size, (caret_row, caret_column) = drawing.px(SIZE), self._place
        letter = drawing.ruler.measure("0" * 20, size, Font.CODE) / 20 / drawing.scale
        across = int(inner.w / letter)
        for row in range(self._top, min(len(lines), self._top + self._down)):
            shown = "".join(sign if sign.isprintable() else " " for sign in lines[row][left : left + across])
            at = Rect(inner.x, inner.y + (row - self._top) * LINE, len(shown) * letter, LINE)
            if state.focused and self.selected:
                drawing.box(at, theme.highlight)
            if state.focused and row == caret_row and 0 <= caret_column - left <= across:
                drawing.box(Rect(at.x + (caret_column - left) * letter, at.y + 1, 1.5, LINE - 2), theme.ink)
            if shown.strip():
                pixels = at.in_pixels(drawing.scale)
                drawing.add(
                    Text(shown, pixels.x, pixels.y + pixels.h // 2, pixels.w, size, Font.CODE, theme.ink)
                )
        track = Rect(self.rect.right - 7, inner.y, 3, inner.h)
        drawing.scroll_mark(track, range(self._top, self._top + self._down), len(lines), shortest=8)
        Widget.draw(self, drawing, state)
