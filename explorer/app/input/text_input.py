"""Switches the system's text input, and with it any input method or keyboard on the screen."""

import pygame
from pygame import Rect

from explorer.app.app import App


class TextInput:
    def __init__(self) -> None:
        self._on = True  # as SDL starts
        self._field: tuple[str, Rect] | None = None

    def follow(self, app: App) -> None:
        """Call this between two gatherings of events, so that all of one have the same setting."""
        field = app.focused_field()
        on = app.events.keyboard.wants_text(in_field=field is not None)
        moved = bool(field and self._field and field[0] != self._field[0])
        if (self._on and not on) or moved:  # stopping also drops a half-made composition
            pygame.key.stop_text_input()
        if on and (not self._on or moved):
            pygame.key.start_text_input()
        if field and field != self._field:
            pygame.key.set_text_input_rect(field[1])  # for the list of candidates
        self._on, self._field = on, field
        app.events.keyboard.takes_text = on
