"""The bar that plays a search: buttons, the timeline, the kind of step and the speed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from explorer.controls.scrubber import Scrubber
from explorer.controls.workspace import Workspace
from explorer.playback.pace import SPEEDS
from explorer.playback.playback import Playback
from explorer.ui.canvas import NOTE
from explorer.ui.layout import centred, cut_left, cut_right, inset
from explorer.ui.widgets import Button, Command, Widget, bar, label, segments

HEIGHT = 64


class Transport:
    def __init__(self, workspace: Workspace, playback: Playback | None) -> None:
        self.workspace, self.pace, self.playback = workspace, workspace.pace, playback

    def _command(
        self, text: str, act: Callable[[Playback], None], *keys: str, useful: bool = True
    ) -> Command:
        return (
            Command(text, partial(act, self.playback), keys, useful)
            if self.playback
            else Command(text, keys=keys, enabled=False)
        )

    def _buttons(self) -> dict[str, Command]:
        """By icon."""
        playback = self.playback
        running = bool(playback and (playback.playing or playback.skipping))
        can_go_back, can_go_on = (
            bool(playback and not playback.at_start),
            bool(playback and not playback.at_end),
        )
        back = self._command("Step back", lambda it: it.back(), "Left", "PageUp", useful=can_go_back)
        forward = self._command(
            "Step forward", lambda it: it.forward(), "Right", "PageDown", useful=can_go_on
        )
        return {
            "first": self._command("To the beginning", lambda it: it.rewind(), "Home", useful=can_go_back),
            "back": replace(back, repeats=True),
            "pause" if running else "play": self._command("Play or pause", lambda it: it.toggle(), "Space"),
            "forward": replace(forward, repeats=True),
            "last": self._command("Skip to the end", lambda it: it.skip(), "End", useful=can_go_on),
            "restart": self._command("Play again", lambda it: it.restart(), "R"),
        }

    def _set_speed(self, speed: float) -> None:
        self.pace.speed = speed

    def _set_step(self, by_square: bool) -> None:
        self.pace.by_square = by_square

    def keys(self) -> list[Command]:
        at = SPEEDS.index(self.pace.speed)
        return [
            *self._buttons().values(),
            Command("Step by layer or square", partial(self._set_step, not self.pace.by_square), ("S",)),
            Command("Slower", partial(self._set_speed, SPEEDS[max(0, at - 1)]), ("[",)),
            Command("Faster", partial(self._set_speed, SPEEDS[min(at + 1, len(SPEEDS) - 1)]), ("]",)),
        ]

    def widgets(self, rect: FRect) -> list[Widget]:
        row, pace, playback = inset(rect, 18, 15), self.pace, self.playback
        widgets = [bar(rect)]
        for icon, command in self._buttons().items():
            if icon in ("play", "pause"):
                widgets.append(Button(centred(cut_left(row, 52), 42, 42), command, kind="primary", icon=icon))
            else:
                widgets.append(Button(centred(cut_left(row, 39), 38, 38), command, kind="flat", icon=icon))
        speed, step, place = (
            cut_right(row, 88, gap=14),
            cut_right(row, 152, gap=6),
            cut_right(row, 146, gap=6),
        )
        timeline = playback.timeline() if playback else None
        widgets.append(Scrubber(inset(row, 4, 0), timeline, playback.seek if playback else float))
        widgets.append(label(place, timeline.label if timeline else "", NOTE))
        steps = {
            unit: Command(
                f"Step a {unit.lower()} at a time",
                partial(self._set_step, by_square),
                checked=by_square == pace.by_square,
            )
            for unit, by_square in (("Layer", False), ("Square", True))
        }
        speeds = [
            Command(f"{it:g}×", partial(self._set_speed, it), checked=it == pace.speed) for it in SPEEDS
        ]
        choose_speed = self.workspace.menu_button(
            speed, Command("Speed", keys=("[ and ]",)), f"{pace.speed:g}×", lambda: speeds
        )
        return [*widgets, *segments(step, steps, key="S"), choose_speed]
