"""The program without its window: events and time go in, and pictures come out."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect, Rect

from explorer.app.chrome import NAME, draw_tip
from explorer.app.desk import Desk, Notice
from explorer.app.dialogs.base import Dialog
from explorer.app.events import Events
from explorer.app.input import Input
from explorer.app.screen import Screen
from explorer.formats.documents import Document
from explorer.formats.settings import TEXT_SIZES
from explorer.solver.errors import InputError
from explorer.view.canvas import Canvas, in_pixels
from explorer.view.layout import scale_for
from explorer.view.theme import DARK, LIGHT
from explorer.view.widgets import State, Widget


class App:
    def __init__(
        self, size: tuple[int, int], document: Document | None = None, earlier: Desk | None = None
    ) -> None:
        self.desk = Desk(earlier)
        self.screen, self.input = Screen(self.desk), Input()
        self.events = Events(self.screen, self.input, self._lay_out_afresh)
        self.size = size  # of the surface, in pixels
        self.density = 1.0  # pixels for each unit of the pointer's position: 2 on many laptops
        self.changed = True  # since the last drawing
        self._layers: list[list[Widget]] = []  # the screen's widgets, then each dialog's; empty if stale
        self._covered: list[tuple[Dialog, str]] = []  # each open dialog, and the focus that it took away
        self._warned = False  # that recent work is not being kept
        if document is not None:
            with self._guard():
                self.screen.show(document, from_file=True)

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.screen.tab.title(), NAME)))

    @property
    def page(self) -> FRect:
        return FRect(0, 0, self.size[0] / self.desk.scale, self.size[1] / self.desk.scale)

    def focused_field(self) -> tuple[str, Rect] | None:
        """As last drawn: its name, and where it is in the units of the pointer."""
        field = self.input.field
        return (field.name, in_pixels(field.rect, self.desk.scale / self.density)) if field else None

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
            desk.scale = scale_for(self.size, TEXT_SIZES[desk.settings.text_size])
            self._layers = [
                self.screen.widgets(self.page),
                *(dialog.widgets(self.page) for dialog in desk.dialogs),
            ]
            self._follow_dialogs()
            self.input.take(self._layers[-1])
        return self._layers

    def _lay_out_afresh(self) -> None:
        self.invalidate()
        self.layout()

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
        self.events.taps.tick(dt)
        self.changed |= self.input.tip() != tip
        if desk.notice:
            desk.notice.seconds -= dt
            if desk.notice.seconds < 0:
                desk.notice = None
                self.invalidate()
        self._warn_of_unkept_work()
        desk.dialogs = [dialog for dialog in desk.dialogs if not dialog.closed]
        with self._guard():
            # The search waits behind a dialog, so that an export shows what was on screen.
            if desk.dialogs[-1].tick() if desk.dialogs else self.screen.tab.tick(dt):
                self.invalidate()

    def _warn_of_unkept_work(self) -> None:
        """Once, and only of work that would be missed: some school accounts can never keep anything."""
        desk, scene = self.desk, self.desk.editor.scene
        worth_it = (scene.blocks or scene.position) and not (desk.presenting or desk.editor.dragging)
        if desk.recent.trouble and worth_it and not (self._warned or desk.notice):
            text = f"Save this scene if you want to keep it. Recent work is not kept: {desk.recent.trouble}"
            self._warned, desk.notice = True, Notice(text, is_error=True, lasting=True)
            self.invalidate()

    def handle(self, event: pygame.Event) -> None:
        self.layout()
        scene, notice = self.desk.editor.scene, self.desk.notice
        with self._guard():
            if self.events.dispatch(event, self.density):
                self.invalidate()
        self.desk.recent.follow()
        acted = event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.DROPFILE)
        moved_on = acted or self.desk.editor.scene != scene
        if notice and self.desk.notice is notice and moved_on and not notice.lasting:
            self.desk.notice = None  # the user has moved on
            self.invalidate()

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
