"""Key presses and typed text as one stream of strokes.

An input method swallows keys while the system's text input is on, so that is on only for a text field. But
only text input tells what Shift and AltGr type on a German or a French layout, so on those it stays on.
"""

from typing import NamedTuple

import pygame

from explorer.app.input.keys import SIGNS, has_american_signs, key_name, plain_text, typed_name


class Stroke(NamedTuple):
    key: str  # its name, as commands list it
    text: str = ""  # what it types in a field
    repeated: bool = False  # because the key is held down


class Keyboard:
    def __init__(self) -> None:
        self.takes_text = False  # whether text input was on when the events in hand were gathered
        self._held: pygame.Event | None = None  # the last key pressed, until it comes up
        self._typed = ""  # what that key has typed
        self._has_input_method = False  # as shown by a composition outside any field

    def wants_text(self, in_field: bool) -> bool:
        return in_field or not (self._has_input_method or has_american_signs())

    def notice_input_method(self, in_use: bool) -> None:
        self._has_input_method = in_use

    def key_down(self, event: pygame.Event) -> Stroke | None:
        repeated = self._is_held(event)  # pygame does not say which presses are its own repeats
        if not repeated:
            self._held, self._typed = event, ""
        if name := key_name(event):
            return Stroke(name, repeated=repeated)
        text = "" if self.takes_text else plain_text(event)  # or else the text follows in an event of its own
        self._typed = self._typed or text
        return Stroke(typed_name(text), text, repeated) if text else None

    def key_up(self, event: pygame.Event) -> None:
        if self._is_held(event):
            self._held, self._typed = None, ""

    def text_input(self, text: str) -> Stroke | None:
        if self._held and key_name(self._held) and [*map(ord, text.lower())] == [self._held.key]:
            return None  # X11 sends the Cyrillic letter of a Ctrl shortcut as text too
        repeated, letter = bool(self._held) and text == self._typed, text[0]
        self._typed = text
        if self._held and not ((letter.isascii() and letter.isalnum()) or letter in SIGNS):
            plain = plain_text(self._held)  # a Russian ы is on the key of S, but a German ; is no <
            letter = plain if plain and (plain.isalnum() or not letter.isascii()) else letter
        return Stroke(typed_name(letter), text, repeated)

    def _is_held(self, event: pygame.Event) -> bool:
        place = getattr(event, "scancode", 0)
        return bool(place and self._held and getattr(self._held, "scancode", 0) == place)
