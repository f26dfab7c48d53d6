"""The timeline: a track in the colours of the sides, with a knob to scrub."""

from explorer.playback.playback import Playback
from explorer.ui.widgets import Command, State, Widget
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, centred
from explorer.view.theme import mix


class Scrubber(Widget):
    def __init__(self, rect: Rect, playback: Playback | None) -> None:
        tip = "Drag to any point already played (Left, Right)"
        super().__init__(rect, Command("timeline", "Timeline", enabled=playback is not None, tip=tip))
        self._playback, self.timeline = playback, playback.timeline() if playback else None
        self.track = centred(rect, rect.w - 20, 10)

    def key(self, key: str) -> bool:
        return False

    def press(self, point: Point, button: int) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        if self._playback:
            self._playback.seek(min(max(0.0, (point[0] - self.track.x) / self.track.w), 1.0))

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, track = drawing.theme, self.track
        drawing.box(track, theme.track, 5)
        if self.timeline:
            knob = track.x + track.w * self.timeline.knob
            for first, last, side in self.timeline.segments:
                solid, tint = theme.shades(side) if side else (theme.muted, mix(theme.muted, theme.card, 0.6))
                part = Rect(track.x + track.w * first, track.y, track.w * (last - first) - 2, track.h)
                drawing.box(part, tint, 4)
                part.w = max(0, min(part.w, knob - part.x))
                drawing.box(part, solid, 4)
            if self.timeline.mark is not None:
                place = track.x + track.w * self.timeline.mark
                drawing.box(Rect(place - 1.5, track.y - 8, 3, track.h + 12), theme.bad, 1.5)
                drawing.stamp(symbols.sign("cross", theme.bad, theme, drawing.px(17)), (place, track.y - 14))
            handle = Rect(knob - 10, track.centery - 10, 20, 20)
            drawing.box(handle, theme.bad if self.timeline.mark == self.timeline.knob else theme.ink, 10)
            drawing.box(handle.inflate(-6, -6), theme.card, 7)
        super().draw(drawing, state)
