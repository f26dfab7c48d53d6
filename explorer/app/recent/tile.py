"""A recent scene as something to click: its picture, a few words and its time."""

from datetime import datetime

from pygame import FRect

from explorer.app.recent.words import time_words, work_words
from explorer.app.recent.work import Recent
from explorer.ui.canvas import CONTROL, SMALL, Canvas
from explorer.ui.layout import centred, cut_left, grid, inset
from explorer.ui.theme import mix
from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.thumbnail import thumbnail


class RecentTile(Widget):
    def __init__(self, rect: FRect, command: Command, recent: Recent, heading: str = "") -> None:
        super().__init__(rect, command)
        self.scene, self.heading = recent.scene, heading
        self.lines = [*work_words(recent), time_words(recent.changed, datetime.now())]

    def tip(self, state: State) -> str:
        return super().tip(state) if self.heading else ""  # in a list it would cover the next tile

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, inner = canvas.theme, inset(self.rect, 6, 6)
        if state.pointer or self.heading:
            fill = mix(theme.card, theme.ink, 0.07 * bool(state.pointer))
            canvas.box(self.rect, fill, RADIUS, theme.border if self.heading else None)
        picture = cut_left(inner, inner.h, gap=12 if self.heading else 8)
        canvas.stamp(thumbnail(self.scene, canvas.px(picture.h), theme), picture.center)
        lines = [self.heading, " · ".join(self.lines)] if self.heading else self.lines
        rows = grid(centred(inner, inner.w, 20 * len(lines)), 1, len(lines))
        for row, text, style in zip(rows, lines, (CONTROL, SMALL, SMALL), strict=False):
            canvas.text(text, row, style)
        super().draw(canvas, state)
