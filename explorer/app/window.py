"""The real window: the only place that knows the display and the clock."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from explorer.app.app import App
from explorer.errors import InputError
from explorer.formats.settings import report_error
from explorer.ui.controls.workspace import Notice
from explorer.ui.painter import sprite_of
from explorer.view import symbols
from explorer.words import NAME

if TYPE_CHECKING:
    from explorer.app.documents import Document
    from explorer.features.your_code.given import Given
    from explorer.programs.source import Program

SIZE, SMALLEST = (1280, 800), (640, 480)
FRAMES_A_SECOND, IDLE_LOOKS_A_SECOND = 60, 25
TITLE_AND_TASK_BARS = 80  # pixels; with less to spare, the desktop knows best what fits
LONGEST_FRAME = 0.1  # seconds; after a stall the search goes on from where it was
MOST_FAILURES = 5  # in frames on end, before the window gives up
NO_DISPLAY = (
    "there is no display to open a window on. Start it from a desktop, or with ssh -X. "
    "The commands solve, route, export, worksheet, check and grade need no display: see --help"
)


def _too_tall(size: tuple[int, int]) -> bool:
    return size[1] + TITLE_AND_TASK_BARS > pygame.display.get_desktop_sizes()[0][1]


def open_window() -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows shows no list of candidates
    if sys.platform == "linux":  # OpenGL is often emulated there. Elsewhere SDL knows best: GDI on Windows.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()  # not pygame.init(), which complains where there is no sound card
        # With no display SDL falls back on a driver that shows nothing, and would wait for ever.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise InputError(NO_DISPLAY)
        width, height = pygame.display.get_desktop_sizes()[0]
        grow = max(1.0, min(width / 1920, height / 1200))  # Windows counts a dense screen's real pixels
        size = min(round(SIZE[0] * grow), width), min(round(SIZE[1] * grow), height)
        window = pygame.Window(NAME, size, resizable=True, allow_high_dpi=True, maximized=_too_tall(size))
    except pygame.error as error:
        raise InputError(f"{NO_DISPLAY} ({error})") from None
    window.minimum_size = SMALLEST
    window.set_icon(sprite_of(symbols.piece("knight", 64)))
    pygame.key.set_repeat(350, 45)
    return window


class Loop:
    def __init__(self, window: pygame.Window, app: App) -> None:
        self.window, self.app = window, app
        self.running = True
        self.quiet = 0.0  # seconds since anything was drawn
        self._full_screen = self._was_maximised = False
        self._failures = 0

    def frame(self, dt: float) -> None:
        try:
            self._frame(dt)
            self._failures = 0
        except Exception:  # whatever it is, the class must not lose its scene
            self._recover()

    def _frame(self, dt: float) -> None:
        app, window = self.app, self.window
        app.events.keyboard.switch_text_input(app.focused_field())
        events = pygame.event.get()
        for event, following in zip(events, [*events[1:], None], strict=False):
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.running = False
                return
            # Each move of a dragged end starts a search, so only the last of a run of moves counts.
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                app.handle(event)
        if app.workspace.presenting != self._full_screen:
            self._toggle_full_screen()
        surface = window.get_surface()
        app.resize(surface.size, surface.width / max(1, window.size[0]))
        app.tick(min(dt, LONGEST_FRAME))
        self.quiet = 0.0 if app.changed else self.quiet + dt
        if app.changed:
            app.draw(surface)
            window.flip()
            if window.title != app.title:
                window.title = app.title

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._was_maximised = _too_tall(self.window.size)
            self.window.set_fullscreen(desktop=True)
            return
        self.window.set_windowed()
        if self._was_maximised:
            self.window.maximize()  # SDL forgets it

    def _recover(self) -> None:
        """Write a report, and go on with a fresh screen and the same scene."""
        report = report_error(self.app.workspace.editor.scene)
        self.app.recent.follow()
        told = f"Something went wrong. Your scene is kept. {report}"
        self._failures += 1
        if self._failures >= MOST_FAILURES:
            raise InputError(told)
        self.app.workspace.editor.dragging = False
        self.app.screen.close()
        self.app = App(self.app.size, earlier=self.app)
        self.app.workspace.notice = Notice(told, is_error=True, lasting=True, seconds=float("inf"))
        with suppress(Exception):  # it may be the search that failed
            self.app.follow()
            if solo := self.app.screen.explore.state.solo:
                solo.pause()


def run_window(
    document: "Document | Path | None",
    watching: bool = False,
    program: "Program | None" = None,
    given: "Given | None" = None,
) -> None:
    """A program that `watch` has been given by name runs with no question."""
    window, clock = open_window(), pygame.Clock()
    loop = Loop(window, App(window.get_surface().size, document))
    try:
        if watching:
            loop.app.screen.your_code.state.open(program, given=given)
            loop.app.screen.switch(loop.app.screen.your_code)
        loop.frame(0)  # the clock would hold the first one back
        while loop.running:
            loop.frame(clock.tick(FRAMES_A_SECOND if loop.quiet < 1 else IDLE_LOOKS_A_SECOND) / 1000)
    finally:
        loop.app.screen.close()
        loop.app.recent.close()
        window.destroy()
