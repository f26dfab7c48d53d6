"""What each pygame event means, given what lies on top of the screen."""

from collections.abc import Callable
from math import dist
from pathlib import Path

import pygame

from explorer.app.focus import Input
from explorer.app.keyboard import Keyboard, Stroke
from explorer.app.screen import Screen
from explorer.ui.dialogs import Dialog
from explorer.ui.field import Field
from explorer.view.rect import Point

SOONEST = 0.04  # seconds; the quickest double click takes twice as long
NEAR = 8  # layout units


class Taps:
    """Some touch screens report one tap twice (pygame issue 2992). This tells the echo from a new tap.

    Events carry no time. The whole frames between two of them give the least that can have passed.
    """

    def __init__(self) -> None:
        self._last: tuple[Point, int] | None = None
        self._seconds: float | None = None  # None during the frame of the last press

    def tick(self, dt: float) -> None:
        self._seconds = 0.0 if self._seconds is None else self._seconds + dt

    def is_echo(self, point: Point, button: int) -> bool:
        """Take note of a press, and return whether it only repeats the last one."""
        if self._last and (self._seconds or 0) < SOONEST:
            where, which = self._last
            if which == button and dist(point, where) < NEAR:
                return True
        self.touch(point, button)
        return False

    def touch(self, point: Point, button: int) -> None:
        """Take note of a press, or of a finger that lifts, which is when Windows sends its echo."""
        self._last, self._seconds = (point, button), None


class Events:
    def __init__(self, screen: Screen, input: Input, catch_up: Callable[[], None]) -> None:
        self.workspace, self.screen, self.input, self._catch_up = screen.workspace, screen, input, catch_up
        self.keyboard, self.taps = Keyboard(), Taps()
        self._began_typing = False  # whether the key that is held went into a field when it was pressed

    def dispatch(self, event: pygame.Event, density: float) -> bool:
        """Act on the event, and return whether anything may have changed."""
        input, dialog = self.input, self.workspace.dialogs[-1] if self.workspace.dialogs else None
        match event.type:
            case pygame.MOUSEMOTION if getattr(event, "rel", None) == (0, 0) and not input.pointing:
                return False  # the window has moved under a parked mouse, as it does for the full screen
            case pygame.MOUSEMOTION:
                release_was_lost = bool(input.held) and not any(getattr(event, "buttons", (True,)))
                if release_was_lost:
                    self._let_go()
                return input.move(self._point(event.pos, density)) or release_was_lost
            case pygame.WINDOWLEAVE:
                return input.move(None)
            case pygame.WINDOWFOCUSLOST if input.held:
                self._let_go()
            case pygame.MOUSEBUTTONDOWN if event.button <= 3:  # the wheel sends 4 and 5 as well
                point, is_second = self._point(event.pos, density), getattr(event, "clicks", 1) == 2
                if not self.taps.is_echo(point, event.button) and not (is_second and input.is_stray(point)):
                    self._press(point, event.button, dialog)
            case pygame.MOUSEBUTTONUP if event.button <= 3:
                if getattr(event, "touch", False):
                    self.taps.touch(self._point(event.pos, density), event.button)
                input.release()
            case pygame.MOUSEWHEEL if dialog:
                dialog.wheel(event.y)
            case pygame.MOUSEWHEEL if input.hot and input.pointer:
                # SDL adds a trackpad's fractions up in y. pygame drops the events in between, so precise_y
                # is only the last of those fractions.
                input.pointing = True
                input.hot.wheel(input.pointer, event.y)
            case pygame.KEYDOWN:
                stroke = self.keyboard.key_down(event)
                composing = input.field and input.field.composition  # then the keys are the input method's
                return bool(stroke and not composing and self._strike(stroke, dialog))
            case pygame.KEYUP:
                self.keyboard.key_up(event)
                return False
            case pygame.TEXTINPUT if event.text:
                stroke = self.keyboard.text_input(event.text)
                return bool(stroke and self._strike(stroke, dialog))
            case pygame.TEXTEDITING if input.field:
                input.field.composition = event.text
            case pygame.TEXTEDITING if event.text:
                self.keyboard.has_input_method = True
            case pygame.KEYMAPCHANGED:
                self.keyboard.has_input_method = False
            case pygame.DROPFILE:
                if not any(one.takes_file(Path(event.file)) for one in self.workspace.dialogs[:]):
                    self.workspace.dialogs.clear()
                    self.screen.files.open(Path(event.file))
            case pygame.DROPTEXT if not dialog:
                self.screen.paste(event.text)
            case _:
                return event.type == pygame.WINDOWEXPOSED
        return True

    def _point(self, position: Point, density: float) -> Point:
        """Return the middle of the pixel, in layout units."""
        x, y = ((along * density + 0.5) / self.workspace.scale for along in position)
        return x, y

    def _press(self, point: Point, button: int, dialog: Dialog | None) -> None:
        input = self.input
        self.screen.tab.board.cancel()
        input.pointer, input.held, input.by_keyboard = point, "", False
        if self.screen.blank:
            self.screen.blank = False
        elif dialog and not input.widgets[0].rect.holds(point):
            dialog.closed = dialog.closes_on_click_outside
        else:
            if isinstance(input.hot, Field) or not dialog:
                input.set_focus(input.hot.id if isinstance(input.hot, Field) else "")
                self._catch_up()  # leaving a field may have changed the scene
            elif not input.field:  # or the next Enter would press a button whose focus no longer shows
                input.set_focus(dialog.first_focus)
            input.press(button)

    def _let_go(self) -> None:
        """End a drag where it is, with none of what a release would do."""
        self.screen.tab.board.cancel()
        self.input.held = ""

    def _strike(self, stroke: Stroke, dialog: Dialog | None) -> bool:
        """Type the stroke or do its command. Return False if it is passed over."""
        input = self.input
        if stroke.text and not (stroke.repeated or input.field):
            input.lend_focus(stroke.text)
        field = input.field if stroke.text and not self.screen.blank else None
        if not stroke.repeated:
            self._began_typing = field is not None
        elif not (self._began_typing if field else self._repeats(stroke.key, dialog)):
            return False
        if field:
            field.type(stroke.text)
        else:
            self._key(stroke.key, dialog)
        return True

    def _repeats(self, key: str, dialog: Dialog | None) -> bool:
        if dialog:
            return key in ("Up", "Down", "Left", "Right") or self.input.repeats(key, [])
        return self.input.repeats(key, self.screen.commands())

    def _key(self, key: str, dialog: Dialog | None) -> None:
        input = self.input
        input.pointing = False
        if input.held:  # a key in mid-drag could change the scene under the pointer
            self._let_go()
        if self.screen.blank:
            self.screen.blank = False
        elif dialog:
            self._dialog_key(key, dialog)
        elif key == "Esc" and input.focused and not self.workspace.presenting:
            input.focus = ""
        else:
            if self.screen.tab.unhide(key):
                self._catch_up()
            input.key(key, self.screen.commands())

    def _dialog_key(self, key: str, dialog: Dialog) -> None:
        input = self.input
        own_keys = [own for widget in input.widgets if widget.command for own in widget.command.keys]
        if key == "Esc":
            dialog.close()
        elif (key in ("Left", "Right") and key in own_keys) or (input.field and input.field.takes_arrows):
            input.key(key, [])
        elif key in ("Up", "Down") or (key in ("Left", "Right") and not input.field):
            input.key("Tab" if key in ("Down", "Right") else "Shift+Tab", [])
        else:
            input.by_keyboard = True
            input.key(key, [])
