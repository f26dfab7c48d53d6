"""A user's program, in a pane that scrolls."""

from collections.abc import Callable

from pygame import FRect

from explorer.playback.picture import OwnCode
from explorer.ui.canvas import Canvas, Point
from explorer.ui.widgets import Command, State, Widget
from explorer.view.own_code import CodeLayout

LINES_A_TURN = 3  # of the wheel


class CodePane(Widget):
    """The wheel and the arrow keys scroll it."""

    repeating_keys = ("Up", "Down")
    takes_focus = True

    def __init__(
        self, rect: FRect, own: OwnCode, first: int | None, scroll_to: Callable[[int], None]
    ) -> None:
        super().__init__(rect, Command("own-code", "Scroll the code", keys=("C",)))
        self.layout, self.scroll_to = CodeLayout(rect, own, first), scroll_to

    def tip(self, state: State) -> str:
        return ""

    def wheel(self, point: Point, turns: float) -> None:
        self.scroll_to(self.layout.shown.start - round(turns * LINES_A_TURN))

    def key(self, key: str) -> bool:
        if key in self.repeating_keys:
            self.scroll_to(self.layout.shown.start + (1 if key == "Down" else -1))
        return key in self.repeating_keys

    def draw(self, canvas: Canvas, state: State) -> None:
        self.layout.draw(canvas)
        super().draw(canvas, state)
