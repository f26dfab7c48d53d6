"""A recent scene as something to click: its picture, a few words and its time."""

from datetime import datetime

from explorer.app.recent.words import time_words, work_words
from explorer.app.recent.work import Recent
from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.cells import draw_thumbnail
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, cut_left, grid, inset
from explorer.view.text import CONTROL, SMALL
from explorer.view.theme import mix


class RecentTile(Widget):
    def __init__(self, rect: Rect, command: Command, recent: Recent, heading: str = "") -> None:
        super().__init__(rect, command)
        self.scene, self.heading = recent.scene, heading
        self.lines = [*work_words(recent), time_words(recent.changed, datetime.now())]

    def tip(self, state: State) -> str:
        return super().tip(state) if self.heading else ""  # in a list it would cover the next tile

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner = drawing.theme, inset(self.rect, 6, 6)
        if state.pointer or self.heading:
            fill = mix(theme.card, theme.ink, 0.07 * bool(state.pointer))
            drawing.box(self.rect, fill, RADIUS, theme.border if self.heading else None)
        picture = cut_left(inner, inner.h, gap=12 if self.heading else 8)
        draw_thumbnail(drawing, picture, self.scene)
        lines = [self.heading, " · ".join(self.lines)] if self.heading else self.lines
        rows = grid(centred(inner, inner.w, 20 * len(lines)), 1, len(lines))
        for row, text, style in zip(rows, lines, (CONTROL, SMALL, SMALL), strict=False):
            drawing.text(text, row, style)
        super().draw(drawing, state)
