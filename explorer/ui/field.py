"""A one-line text field."""

from collections.abc import Callable

from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, inset
from explorer.view.text import CONTROL, Font
from explorer.words import run_together


class Field(Widget):
    """Typing edits a draft. `submit` gets it on Enter or on leaving or, in a live field, at each change."""

    takes_focus = True
    longest = 1000  # letters
    takes_arrows = False  # Up and Down, which else move the focus in a dialog
    repeating_keys: tuple[str, ...] = ("Left", "Right", "Backspace", "Delete")

    def __init__(
        self, rect: Rect, command: Command, value: str, submit: Callable[[str], object], live: bool = False
    ) -> None:
        super().__init__(rect, command)
        self.value, self._submit, self.live = value, submit, live
        self.enter_leaves = not live  # and so does Esc
        self.text, self.caret = value, len(value)
        self.selected = True  # all of the text, so that typing replaces it
        self.composition = ""  # what an input method has not yet settled on
        self.placeholder = ""
        self.centred = False
        self.takes: Callable[[str], bool] | None = None  # which letters, even without the focus

    def inherit(self, earlier: Widget) -> None:
        if isinstance(earlier, Field) and self.value == (earlier.text if self.live else earlier.value):
            self.text, self.caret, self.selected = earlier.text, earlier.caret, earlier.selected
            self.composition = earlier.composition

    def tip(self, state: State) -> str:
        return "" if state.focused else super().tip(state)

    def press(self, point: Point, button: int) -> None:
        self.caret, self.selected = len(self.text), True

    def commit(self) -> None:
        self.selected, self.composition = True, ""
        if self.text != self.value and not self.live:
            self._submit(self.text)
            self.text = self.value  # the next widget brings the value as it is spelled there

    def type(self, text: str) -> None:
        self.composition = ""
        self._replace(self.caret, self.caret, run_together(text))

    def _replace(self, first: int, stop: int, text: str) -> None:
        first, stop = (0, len(self.text)) if self.selected else (max(0, first), stop)
        self.text = (self.text[:first] + text + self.text[stop:])[: self.longest]
        self.caret, self.selected = min(first + len(text), len(self.text)), False
        if self.live:
            self._submit(self.text)

    def key(self, key: str) -> bool:
        carets = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        if key in carets:
            self.caret, self.selected = min(max(0, carets[key]), len(self.text)), False
        elif key == "Backspace":
            self._replace(self.caret - 1, self.caret, "")
        elif key == "Delete":
            self._replace(self.caret, self.caret + 1, "")
        elif key == "Ctrl+A":
            self.selected = True
        else:
            return False
        return True

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner = drawing.theme, inset(self.rect, 4 if self.centred else 11, 6)
        if not self.centred:
            drawing.box(self.rect, theme.card, RADIUS, theme.outline)
        if not self.text and not state.focused:
            drawing.text(self.placeholder, inner, CONTROL._replace(font=Font.REGULAR, role="muted"))
        elif not state.focused:
            drawing.text(self.text, inner, CONTROL, "centre" if self.centred else "left")
        else:
            self._draw_draft(drawing, inner)
        super().draw(drawing, state)

    def _draw_draft(self, drawing: Drawing, inner: Rect) -> None:
        """Draw the part of the text around the caret that fits."""
        font, room = (drawing.px(CONTROL.size), CONTROL.font), inner.in_pixels(drawing.scale).w - 2
        before, after = self.text[: self.caret], self.text[self.caret :]
        if self.composition and self.selected:  # it is about to replace all of the text
            before = after = ""
        before += self.composition
        before = before[len(before) - drawing.ruler.fitting(before[::-1], *font, room) :]
        shown = (before + after)[: drawing.ruler.fitting(before + after, *font, room)]
        width, caret, composed = (
            drawing.ruler.measure(part, *font) / drawing.scale for part in (shown, before, self.composition)
        )
        inner.x += (inner.w - width) / 2 * self.centred
        theme = drawing.theme
        if self.selected and shown and not self.composition:
            drawing.box(Rect(inner.x - 2, inner.y, width + 4, inner.h), theme.highlight, 3)
        else:
            drawing.box(Rect(inner.x + caret, inner.y + 1, 1.5, inner.h - 2), theme.ink)
        if underlined := min(composed, caret):
            drawing.box(Rect(inner.x + caret - underlined, inner.bottom - 1, underlined, 2), theme.focus)
        drawing.text(shown, inner, CONTROL)
