"""The bar that plays a search: buttons, the timeline, the kind of step and the speed."""

from functools import partial

from explorer.playback.pace import SPEEDS
from explorer.playback.playback import Playback
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import (
    Button,
    Command,
    Group,
    State,
    Widget,
    bar,
    choices,
    in_group,
    label,
    next_choice,
    one_of,
    segments,
)
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, centred, cut_left, cut_right, inset
from explorer.view.text import NOTE
from explorer.view.theme import mix

HEIGHT = 64
_BUTTONS = {  # by icon
    "first": Command("rewind", "To the beginning", keys=("Home",)),
    "back": Command("step-back", "Step back", keys=("Left", "PageUp"), repeats=True),
    "play": Command("play-or-pause", "Play or pause", keys=("Space",)),
    "forward": Command("step-forward", "Step forward", keys=("Right", "PageDown"), repeats=True),
    "last": Command("skip", "Skip to the end", keys=("End",)),
    "restart": Command("restart", "Play again", keys=("R",)),
}
_STEPS = {  # by whether a step is a square
    False: Command("by-layer", "Step a layer at a time", short="Layer"),
    True: Command("by-square", "Step a square at a time", short="Square"),
}


class Scrubber(Widget):
    """The timeline: a track in the colours of the sides, with a knob to drag."""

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


class Transport:
    def __init__(self, workspace: Workspace, playback: Playback | None, offers_layers: bool = True) -> None:
        self.workspace, self.pace, self.playback = workspace, workspace.pace, playback
        self._has_layers = playback.has_layers if playback else offers_layers

    def _buttons(self) -> dict[str, Command]:
        if (playback := self.playback) is None:
            return {icon: command._replace(enabled=False) for icon, command in _BUTTONS.items()}
        actions = {
            "first": (playback.rewind, not playback.at_start),
            "back": (playback.back, not playback.at_start),
            "play": (playback.toggle, True),
            "forward": (playback.forward, not playback.at_end),
            "last": (playback.skip, not playback.at_end),
            "restart": (playback.restart, True),
        }
        return {
            icon: _BUTTONS[icon]._replace(run=run, enabled=useful) for icon, (run, useful) in actions.items()
        }

    def _steps(self) -> list[Command]:
        steps = _STEPS
        if self.workspace.editor.scene.own_graph:
            steps = _STEPS | {True: _STEPS[True]._replace(label="Step a node at a time", short="Node")}
        return one_of(steps, self.pace.by_square, partial(setattr, self.pace, "by_square"))

    def _speeds(self) -> list[Command]:
        labels = {speed: f"{speed:g}×" for speed in SPEEDS}
        return choices("speed", labels, self.pace.speed, partial(setattr, self.pace, "speed"))

    def keys(self) -> list[Command]:
        speeds, at, other_step = self._speeds(), SPEEDS.index(self.pace.speed), next_choice(self._steps())
        commands = [
            *self._buttons().values(),
            Command("step-size", "Step by layer or square", other_step.run, ("S",), self._has_layers),
            Command("slower", "Slower", speeds[max(0, at - 1)].run, ("[",)),
            Command("faster", "Faster", speeds[min(at + 1, len(speeds) - 1)].run, ("]",)),
        ]
        return in_group(Group.PLAYING, commands)

    def widgets(self, rect: Rect) -> list[Widget]:
        row, playback, widgets = inset(rect, 18, 15), self.playback, [bar(rect)]
        for icon, command in self._buttons().items():
            if icon == "play":
                icon = "pause" if playback and (playback.playing or playback.skipping) else "play"
                widgets.append(Button(centred(cut_left(row, 52), 42, 42), command, "primary", icon))
            else:
                widgets.append(Button(centred(cut_left(row, 39), 38, 38), command, "flat", icon))
        speed, step = cut_right(row, 88, gap=14), cut_right(row, 152 * self._has_layers, gap=6)
        place = cut_right(row, 146 if self._has_layers else 200, gap=6)
        scrubber = Scrubber(inset(row, 4, 0), playback)
        widgets += [scrubber, label(place, scrubber.timeline.label if scrubber.timeline else "", NOTE)]
        if self._has_layers:
            widgets += segments(step, self._steps(), key="S")
        choose_speed = Command("speed", "Speed", short=f"{self.pace.speed:g}×", tip="Speed ([ and ])")
        return [*widgets, self.workspace.menu_button(speed, choose_speed, self._speeds)]
