"""The program without its window: events and time go in, and pictures come out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import FRect

from explorer.app.chrome import NAME, draw_tip
from explorer.app.desk import Desk
from explorer.app.dialogs.base import Dialog
from explorer.app.input import Input
from explorer.app.keys import key_name, typed_name
from explorer.app.screen import Screen
from explorer.formats.documents import Document, open_document
from explorer.formats.settings import TEXT_SIZES, load_settings
from explorer.solver.errors import InputError
from explorer.view.canvas import Canvas, Point
from explorer.view.field import Field
from explorer.view.layout import scale_for
from explorer.view.theme import DARK, LIGHT
from explorer.view.widgets import State, Widget


class App:
    def __init__(self, size: tuple[int, int], document: Document | None = None) -> None:
        self.desk = Desk(load_settings())
        self.screen, self.input = Screen(self.desk), Input()
        self.size = size  # of the surface, in pixels
        self.density = 1.0  # pixels for each unit of the pointer's position: 2 on many laptops
        self.changed = True  # since the last drawing
        self._layers: list[list[Widget]] = []  # the screen's widgets, then each dialog's; empty if stale
        self._covered: list[tuple[Dialog, str]] = []  # each open dialog, and the focus that it took away
        if document is not None:
            with self._guard():
                self.screen.show(document)
        if not self.desk.notice:
            self.screen.files.offer_unsaved()

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.screen.tab.title(), NAME)))

    @property
    def page(self) -> FRect:
        return FRect(0, 0, self.size[0] / self.desk.scale, self.size[1] / self.desk.scale)

    def resize(self, size: tuple[int, int], density: float = 1.0) -> None:
        if (size, density) != (self.size, self.density):
            self.size, self.density = size, density
            self.invalidate()

    def invalidate(self) -> None:
        self._layers, self.changed = [], True

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Bad input, wherever it comes from, becomes a message."""
        try:
            yield
        except InputError as error:
            self.desk.complain(error)
            self.invalidate()

    def layout(self) -> list[list[Widget]]:
        if not self._layers:
            desk = self.desk
            desk.dialogs = [dialog for dialog in desk.dialogs if not dialog.closed]
            desk.scale = scale_for(
                self.size, TEXT_SIZES[desk.settings.text_size] * (1.1 if desk.presenting else 1)
            )
            self._layers = [
                self.screen.widgets(self.page),
                *(dialog.widgets(self.page) for dialog in desk.dialogs),
            ]
            self._follow_dialogs()
            self.input.take(self._layers[-1])
        return self._layers

    def _follow_dialogs(self) -> None:
        """A dialog takes the focus when it opens, and gives it back when it closes."""
        dialogs, input = self.desk.dialogs, self.input
        if dialogs != [dialog for dialog, _ in self._covered]:
            self.screen.tab.board.cancel()
            input.widgets, input.held = [], ""
        while self._covered and dialogs[: len(self._covered)] != [dialog for dialog, _ in self._covered]:
            input.focus = self._covered.pop()[1]
        for dialog in dialogs[len(self._covered) :]:
            self._covered.append((dialog, input.focus))
            input.focus = dialog.first_focus

    def tick(self, dt: float) -> None:
        desk, tip = self.desk, self.input.tip()
        self.input.rest += dt
        self.changed |= self.input.tip() != tip
        if desk.notice:
            desk.notice.seconds -= dt
            if desk.notice.seconds < 0:
                desk.notice = None
                self.invalidate()
        desk.dialogs = [dialog for dialog in desk.dialogs if not dialog.closed]
        with self._guard():
            # The search waits behind a dialog, so that an export shows what was on screen.
            if desk.dialogs[-1].tick() if desk.dialogs else self.screen.tab.tick(dt):
                self.invalidate()

    def handle(self, event: pygame.Event) -> None:
        self.layout()
        scene, notice = self.desk.editor.scene, self.desk.notice
        with self._guard():
            if self._dispatch(event):
                self.invalidate()
        acted = event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.DROPFILE)
        if (
            notice
            and self.desk.notice is notice
            and (self.desk.editor.scene != scene or (acted and not notice.lasting))
        ):
            self.desk.notice = None  # the user has moved on
            self.invalidate()

    def _dispatch(self, event: pygame.Event) -> bool:
        """True if anything may have changed."""
        input, dialog = self.input, self.desk.dialogs[-1] if self.desk.dialogs else None
        match event.type:
            case pygame.MOUSEMOTION:
                return input.move(self._point(event.pos))
            case pygame.WINDOWLEAVE:
                return input.move(None)
            case pygame.MOUSEBUTTONDOWN if event.button <= 3:  # the wheel sends 4 and 5 as well
                point = self._point(event.pos)
                if getattr(event, "clicks", 1) != 2 or not input.is_stray(point):
                    self._press(point, event.button, dialog)
            case pygame.MOUSEBUTTONUP if event.button <= 3:
                input.release()
            case pygame.MOUSEWHEEL if dialog:
                dialog.wheel(event.y)
            case pygame.MOUSEWHEEL if input.hot and input.pointer:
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

    def _point(self, position: Point) -> Point:
        """The middle of the pixel, in layout units."""
        x, y = ((along * self.density + 0.5) / self.desk.scale for along in position)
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
                self.invalidate()
                self.layout()  # leaving a field may have changed the scene
            input.press(button)

    def _key(self, key: str, dialog: Dialog | None) -> None:
        input = self.input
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

    def draw(self, surface: pygame.Surface) -> Canvas:
        layers, desk = self.layout(), self.desk
        canvas, self.changed = Canvas(surface, desk.scale, DARK if desk.settings.dark else LIGHT), False
        canvas.clear((0, 0, 0) if self.screen.blank else canvas.theme.page)
        if self.screen.blank:
            return canvas
        states = self.input.states()
        for dialog, widgets in zip((None, *desk.dialogs), layers, strict=True):
            if dialog and dialog.dims:
                surface.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
            for widget in widgets:
                widget.draw(canvas, states.get(widget, State()))
        if (tip := self.input.tip()) and tip[1]:
            draw_tip(canvas, self.page, tip[0].rect, tip[1])
        return canvas
