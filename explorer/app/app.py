"""The program without its window: events and time go in, and pictures come out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from explorer.app.events import Events
from explorer.app.focus import Input
from explorer.app.header import draw_tip
from explorer.app.recent_work import RecentWork
from explorer.app.screen import Screen
from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.settings import TEXT_SIZES
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Dialog
from explorer.ui.fonts import RULER
from explorer.ui.layout import scale_for
from explorer.ui.painter import clear, paint, whole_pixels
from explorer.ui.widgets import State, Widget
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect
from explorer.view.theme import BLACK, DARK, LIGHT
from explorer.words import NAME

if TYPE_CHECKING:
    from explorer.app.documents import Document


class App:
    def __init__(
        self, size: tuple[int, int], document: "Document | Path | None" = None, earlier: "App | None" = None
    ) -> None:
        """After an unexpected error, the work of the earlier app carries over."""
        self.workspace: Workspace = Workspace(earlier.workspace.editor if earlier else Editor(Scene()))
        self.recent: RecentWork = earlier.recent if earlier else RecentWork(self.workspace.editor)
        self.screen, self.input = Screen(self.workspace, self.recent), Input()
        self.events = Events(self.screen, self.input, self._catch_up)
        self.size = size  # of the surface, in pixels
        self.density = 1.0  # pixels for each unit of the pointer's position: 2 on many laptops
        self.changed = True  # since the last drawing
        self._layers: list[list[Widget]] = []  # the screen's widgets, then each dialog's; empty if stale
        self._covered: list[tuple[Dialog, str]] = []  # each open dialog, and the focus that it took away
        self._warned = False  # that recent work is not being kept
        self._measure()
        if document is not None:
            with self._changing():
                self.screen.bring_up(document, from_file=True)

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.screen.tab.title(), NAME)))

    def focused_field(self) -> tuple[str, pygame.Rect] | None:
        """Return its id, and where it was last drawn in the units of the pointer."""
        field, scale = self.input.field, self.workspace.scale / self.density
        return (field.id, whole_pixels(field.rect.scaled(scale))) if field else None

    def resize(self, size: tuple[int, int], density: float = 1.0) -> None:
        if (size, density) != (self.size, self.density):
            self.size, self.density = size, density
            self._measure()
            self.invalidate()

    def invalidate(self) -> None:
        self._layers, self.changed = [], True

    def _measure(self) -> None:
        workspace, (width, height) = self.workspace, self.size
        workspace.scale = scale_for(self.size, TEXT_SIZES[workspace.settings.text_size])
        workspace.page = Rect(0, 0, width / workspace.scale, height / workspace.scale)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wrap a change of state. Bad input, wherever it comes from, becomes a message."""
        try:
            yield
        except InputError as error:
            self.workspace.complain(error)
            self.invalidate()
        self.follow()

    def follow(self) -> None:
        """Bring everything in line with the last change, so that layout and drawing need only read."""
        self.recent.follow()
        self._measure()
        self._follow_dialogs()
        self.screen.tab.follow()
        if self.workspace.next_focus is not None and not self.workspace.dialogs:
            self.input.focus, self.workspace.next_focus = self.workspace.next_focus, None
            self.invalidate()

    def layout(self) -> list[list[Widget]]:
        if not self._layers:
            page = self.workspace.page
            layers: list[Screen | Dialog] = [self.screen, *self.workspace.dialogs]
            self._layers = [layer.widgets(page) for layer in layers]
            self.input.take(self._layers[-1])
        return self._layers

    def _catch_up(self) -> None:
        """Lay out anew, for an event that changes something and then goes on to the widgets."""
        self.follow()
        self.invalidate()
        self.layout()

    def _follow_dialogs(self) -> None:
        """A dialog takes the focus when it opens, and gives it back when it closes."""
        dialogs, input = [dialog for dialog in self.workspace.dialogs if not dialog.closed], self.input
        self.workspace.dialogs[:] = dialogs  # in place, as a command may hold the list
        if dialogs != [dialog for dialog, _ in self._covered]:
            self.invalidate()
            self.screen.tab.board.cancel()
            input.widgets, input.held = [], ""
        while self._covered and dialogs[: len(self._covered)] != [dialog for dialog, _ in self._covered]:
            input.focus = self._covered.pop()[1]
        for dialog in dialogs[len(self._covered) :]:
            self._covered.append((dialog, input.focus))
            input.focus = dialog.first_focus

    def tick(self, dt: float) -> None:
        workspace, tip = self.workspace, self.input.tip()
        self.input.rest += dt
        self.events.taps.tick(dt)
        self.changed |= self.input.tip() != tip
        if workspace.notice:
            workspace.notice.seconds -= dt
            if workspace.notice.seconds < 0:
                workspace.notice = None
                self.invalidate()
        self._warn_of_unkept_work()
        with self._changing():
            # The search waits behind a dialog, so that an export shows what was on screen.
            if workspace.dialogs[-1].tick() if workspace.dialogs else self.screen.tab.tick(dt):
                self.invalidate()

    def _warn_of_unkept_work(self) -> None:
        """Warn once, and only of work that would be missed: some school accounts can never keep anything."""
        workspace, trouble = self.workspace, self.recent.writer.trouble
        is_busy = workspace.presenting or workspace.editor.dragging or workspace.notice
        if trouble and workspace.editor.scene.has_own_work and not (self._warned or is_busy):
            self._warned = True
            workspace.warn(f"Save this scene if you want to keep it. Recent work is not kept: {trouble}")
            self.invalidate()

    def handle(self, event: pygame.Event) -> None:
        self.layout()
        scene, notice = self.workspace.editor.scene, self.workspace.notice
        with self._changing():
            if self.events.dispatch(event, self.density):
                self.invalidate()
        acted = event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.DROPFILE)
        moved_on = acted or self.workspace.editor.scene != scene
        if notice and self.workspace.notice is notice and moved_on and not notice.lasting:
            self.workspace.notice = None  # the user has moved on
            self.invalidate()

    def drawings(self) -> list[Drawing]:
        """Return the screen's drawing, and then each dialog's."""
        layers, workspace, states = self.layout(), self.workspace, self.input.states()
        theme = DARK if workspace.settings.dark else LIGHT
        drawings = [Drawing(theme, RULER, workspace.scale) for _ in layers]
        for drawing, widgets in zip(drawings, layers, strict=True):
            for widget in widgets:
                widget.draw(drawing, states.get(widget, State()))
        if (tip := self.input.tip()) and tip[1]:
            draw_tip(drawings[-1], workspace.page, tip[0].rect, tip[1], layers[-1])
        return drawings

    def draw(self, surface: pygame.Surface) -> None:
        self.changed = False
        if self.screen.blank:
            clear(surface, BLACK)
            return
        drawings = self.drawings()
        covered = [widget.covers.scaled(self.workspace.scale) for widget in self._layers[0] if widget.covers]
        clear(surface, drawings[0].theme.page, covered)
        for dialog, drawing in zip((None, *self.workspace.dialogs), drawings, strict=True):
            if dialog and dialog.dims:
                surface.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
            paint(surface, drawing.shapes)
