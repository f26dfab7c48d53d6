"""What each pygame event means, given what lies on top of the screen."""

from collections.abc import Callable
from pathlib import Path

import pygame

from explorer.app.dialogs.base import Dialog
from explorer.app.input import Input
from explorer.app.keys import key_name, typed_name
from explorer.app.screen import Screen
from explorer.formats.documents import open_document
from explorer.view.canvas import Point
from explorer.view.field import Field


class Events:
    def __init__(self, screen: Screen, input: Input, lay_out: Callable[[], None]) -> None:
        self.desk, self.screen, self.input, self._lay_out = screen.desk, screen, input, lay_out

    def dispatch(self, event: pygame.Event, density: float) -> bool:
        """True if anything may have changed."""
        input, dialog = self.input, self.desk.dialogs[-1] if self.desk.dialogs else None
        match event.type:
            case pygame.MOUSEMOTION:
                return input.move(self._point(event.pos, density))
            case pygame.WINDOWLEAVE:
                return input.move(None)
            case pygame.MOUSEBUTTONDOWN if event.button <= 3:  # the wheel sends 4 and 5 as well
                point = self._point(event.pos, density)
                if getattr(event, "clicks", 1) != 2 or not input.is_stray(point):
                    self._press(point, event.button, dialog)
            case pygame.MOUSEBUTTONUP if event.button <= 3:
                input.release()
            case pygame.MOUSEWHEEL if dialog:
                dialog.wheel(event.y)
            case pygame.MOUSEWHEEL if input.hot and input.pointer:
                input.pointing = True
                input.hot.wheel(input.pointer, getattr(event, "precise_y", event.y))
            case pygame.KEYDOWN if key := key_name(event):
                self._key(key, dialog)
            case pygame.TEXTINPUT:
                self._type(event.text, dialog)
            case pygame.DROPFILE:
                self.desk.dialogs.clear()
                self.screen.show(open_document(Path(event.file)))
            case pygame.DROPTEXT if not dialog:
                self.screen.paste(event.text)
            case _:
                return event.type == pygame.WINDOWEXPOSED
        return True

    def _point(self, position: Point, density: float) -> Point:
        """The middle of the pixel, in layout units."""
        x, y = ((along * density + 0.5) / self.desk.scale for along in position)
        return x, y

    def _press(self, point: Point, button: int, dialog: Dialog | None) -> None:
        input = self.input
        self.screen.tab.board.cancel()
        input.pointer, input.held, input.by_keyboard = point, "", False
        if self.screen.blank:
            self.screen.blank = False
        elif dialog and not input.widgets[0].rect.collidepoint(point):
            dialog.closed = dialog.closes_on_click_outside
        else:
            if isinstance(input.hot, Field) or not dialog:
                input.set_focus(input.hot.name if isinstance(input.hot, Field) else "")
                self._lay_out()  # leaving a field may have changed the scene
            input.press(button)

    def _key(self, key: str, dialog: Dialog | None) -> None:
        input = self.input
        input.pointing = False
        if input.held:  # a key in mid-drag could change the scene under the pointer
            self.screen.tab.board.cancel()
            input.held = ""
        if self.screen.blank:
            self.screen.blank = False
        elif dialog:
            self._dialog_key(key, dialog)
        elif key == "Esc" and input.focused and not self.desk.presenting:
            input.focus = ""
        else:
            if self.screen.tab.reveal(key):
                self._lay_out()
            input.key(key, self.screen.commands())

    def _dialog_key(self, key: str, dialog: Dialog) -> None:
        input = self.input
        if key == "Esc":
            dialog.close()
        elif key in ("Up", "Down") or (key in ("Left", "Right") and not isinstance(input.focused, Field)):
            input.key("Tab" if key in ("Down", "Right") else "Shift+Tab", [])
        else:
            input.by_keyboard = True
            input.key(key, [])

    def _type(self, text: str, dialog: Dialog | None) -> None:
        input = self.input
        for widget in input.widgets if text.isdecimal() else ():
            if isinstance(widget, Field) and widget.takes_digits:
                input.set_focus(widget.name)
        if isinstance(input.focused, Field) and not self.screen.blank:
            input.focused.type(text)
        elif text:
            self._key(typed_name(text[0]), dialog)
