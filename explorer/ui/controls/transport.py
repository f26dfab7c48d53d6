"""The bar that plays a search: buttons, the timeline, the kind of step and the speed."""

from collections.abc import Callable
from functools import partial

from explorer.playback.pace import SPEEDS
from explorer.playback.playback import Playback
from explorer.ui.controls.scrubber import Scrubber
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Button, Command, Widget, bar, label, segments
from explorer.view.rect import Rect, centred, cut_left, cut_right, inset
from explorer.view.text import NOTE

HEIGHT = 64
REWIND = Command("rewind", "To the beginning", keys=("Home",))
BACK = Command("step-back", "Step back", keys=("Left", "PageUp"), repeats=True)
TOGGLE = Command("play-or-pause", "Play or pause", keys=("Space",))
FORWARD = Command("step-forward", "Step forward", keys=("Right", "PageDown"), repeats=True)
SKIP = Command("skip", "Skip to the end", keys=("End",))
RESTART = Command("restart", "Play again", keys=("R",))


class Transport:
    def __init__(self, workspace: Workspace, playback: Playback | None, offers_layers: bool = True) -> None:
        self.workspace, self.pace, self.playback = workspace, workspace.pace, playback
        self._has_layers = playback.has_layers if playback else offers_layers

    def _buttons(self) -> dict[str, Command]:
        """By icon."""
        playback = self.playback

        def acting(command: Command, act: Callable[[Playback], None], useful: bool = True) -> Command:
            if playback is None:
                return command._replace(enabled=False)
            return command._replace(run=partial(act, playback), enabled=useful)

        running = bool(playback and (playback.playing or playback.skipping))
        can_go_back, can_go_on = (
            bool(playback and not playback.at_start),
            bool(playback and not playback.at_end),
        )
        return {
            "first": acting(REWIND, lambda it: it.rewind(), can_go_back),
            "back": acting(BACK, lambda it: it.back(), can_go_back),
            "pause" if running else "play": acting(TOGGLE, lambda it: it.toggle()),
            "forward": acting(FORWARD, lambda it: it.forward(), can_go_on),
            "last": acting(SKIP, lambda it: it.skip(), can_go_on),
            "restart": acting(RESTART, lambda it: it.restart()),
        }

    def _set_speed(self, speed: float) -> None:
        self.pace.speed = speed

    def _set_step(self, by_square: bool) -> None:
        self.pace.by_square = by_square

    def _speeds(self) -> list[Command]:
        return [
            Command(f"speed-{it}", f"{it:g}×", partial(self._set_speed, it), checked=it == self.pace.speed)
            for it in SPEEDS
        ]

    def keys(self) -> list[Command]:
        at = SPEEDS.index(self.pace.speed)
        return [
            *self._buttons().values(),
            Command(
                "step-size",
                "Step by layer or square",
                partial(self._set_step, not self.pace.by_square),
                ("S",),
                self._has_layers,
            ),
            Command("slower", "Slower", partial(self._set_speed, SPEEDS[max(0, at - 1)]), ("[",)),
            Command(
                "faster", "Faster", partial(self._set_speed, SPEEDS[min(at + 1, len(SPEEDS) - 1)]), ("]",)
            ),
        ]

    def widgets(self, rect: Rect) -> list[Widget]:
        row, pace, playback = inset(rect, 18, 15), self.pace, self.playback
        widgets = [bar(rect)]
        for icon, command in self._buttons().items():
            if command.id == TOGGLE.id:
                widgets.append(Button(centred(cut_left(row, 52), 42, 42), command, kind="primary", icon=icon))
            else:
                widgets.append(Button(centred(cut_left(row, 39), 38, 38), command, kind="flat", icon=icon))
        speed, step, place = (
            cut_right(row, 88, gap=14),
            cut_right(row, 152 * self._has_layers, gap=6),
            cut_right(row, 146 if self._has_layers else 200, gap=6),
        )
        scrubber = Scrubber(inset(row, 4, 0), playback)
        widgets += [scrubber, label(place, scrubber.timeline.label if scrubber.timeline else "", NOTE)]
        by_layer, by_square = partial(self._set_step, False), partial(self._set_step, True)
        steps = [
            Command(
                "by-layer", "Step a layer at a time", by_layer, checked=not pace.by_square, short="Layer"
            ),
            Command(
                "by-square", "Step a square at a time", by_square, checked=pace.by_square, short="Square"
            ),
        ]
        choose_speed = Command("speed", "Speed", short=f"{pace.speed:g}×", tip="Speed ([ and ])")
        return [
            *widgets,
            *(segments(step, steps, key="S") if self._has_layers else ()),
            self.workspace.menu_button(speed, choose_speed, self._speeds),
        ]
