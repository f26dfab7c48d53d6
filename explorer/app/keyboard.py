"""Key presses and typed text as one stream of strokes, named as commands list them, on any layout.

An input method swallows keys while the system's text input is on, so that is on only for a text field. But
only text input tells what Shift and AltGr type on a German or a French layout, so on those it stays on.
"""

import sys
from string import ascii_lowercase
from typing import NamedTuple

import pygame

KEY_NAMES = {
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_F1: "F1",
    pygame.K_F5: "F5",
    pygame.K_F9: "F9",
    pygame.K_F11: "F11",
}
SIGNS = " +-=<>[]?."  # that are keys of commands
# What an American keyboard has in each place, by scancode.
_AMERICAN = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate(" -=[]", pygame.KSCAN_SPACE)),
    **dict(enumerate(",./", pygame.KSCAN_COMMA)),
}
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
_KEYPAD = dict(enumerate("/*-+", pygame.K_KP_DIVIDE))
_KEYPAD_DIGITS = dict(enumerate("1234567890.", pygame.K_KP_1))
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def place_of(letter: str) -> int:
    """Return the scancode of the key that types this without Shift on the layout in use, or 0."""
    return _SCANCODES[ord(letter)]  # the wrapper looks a keycode up by its scancode


def has_american_signs() -> bool:
    """Return whether Shift is known to give < > and ?, as it does for Chinese, Japanese and Korean too."""
    return all(_AMERICAN.get(place_of(sign)) == sign for sign in ",./")


def key_name(event: pygame.Event) -> str:
    """Return its name, or nothing for a key that types."""
    name = KEY_NAMES.get(event.key, "")
    command_held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    if command_held and (letter := _latin(event)).isalpha():  # Ctrl with Alt is AltGr, which types
        name = letter.upper()
    if event.mod & pygame.KMOD_SHIFT and name in ("Tab", "Z", "Left", "Right", "Up", "Down"):
        name = f"Shift+{name}"
    return f"Ctrl+{name}" if name and command_held else name


def plain_text(event: pygame.Event) -> str:
    """Return what a key stands for where no text tells: a Latin letter, a digit or an American sign."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT | pygame.KMOD_MODE):
        return ""
    if event.key in _KEYPAD_DIGITS:
        return _KEYPAD_DIGITS[event.key] if event.mod & pygame.KMOD_NUM or sys.platform == "darwin" else ""
    if event.key in _KEYPAD:
        return _KEYPAD[event.key]
    letter, shifted = _latin(event), bool(event.mod & pygame.KMOD_SHIFT)
    if letter.isalpha():
        return letter.upper() if shifted != bool(event.mod & pygame.KMOD_CAPS) else letter
    if not shifted:
        return letter
    if letter == ";" and not place_of("="):  # a Japanese keyboard
        return "+"
    return _SHIFTED.get(letter, letter)


def _latin(event: pygame.Event) -> str:
    """Return the key's letter or sign or, on a layout of another script, the American one in its place."""
    american = _AMERICAN.get(getattr(event, "scancode", 0), "")
    missing_letter = american.isalpha() and not place_of(american)  # Greek has a ; where Q would be
    return chr(event.key) if ord(" ") <= event.key <= ord("~") and not missing_letter else american


def typed_name(letter: str) -> str:
    return {" ": "Space", "-": "−"}.get(letter, letter.upper())


class Stroke(NamedTuple):
    key: str  # its name, as commands list it
    text: str = ""  # what it types in a field
    repeated: bool = False  # because the key is held down


class Keyboard:
    def __init__(self) -> None:
        self._takes_text: bool | None = None  # whether text input is on, once we have set it
        self._field: tuple[str, pygame.Rect] | None = None  # the id and the place of the one being typed in
        self._held: pygame.Event | None = None  # the last key pressed, until it comes up
        self._typed = ""  # what that key has typed
        self.has_input_method = False  # as shown by a composition outside any field

    def wants_text(self, in_field: bool) -> bool:
        return in_field or not (self.has_input_method or has_american_signs())

    def switch_text_input(self, field: tuple[str, pygame.Rect] | None) -> None:
        """Call this between two gatherings of events, so that all of one have the same setting."""
        on = self.wants_text(in_field=field is not None)
        moved = field and self._field and field[0] != self._field[0]
        if on != self._takes_text or moved:
            pygame.key.stop_text_input()  # which also drops a half-made composition
            if on:
                pygame.key.start_text_input()
        if field and field != self._field:
            pygame.key.set_text_input_rect(field[1])  # for the list of candidates
        self._takes_text, self._field = on, field

    def key_down(self, event: pygame.Event) -> Stroke | None:
        repeated = self._is_held(event)  # pygame does not say which presses are its own repeats
        if not repeated:
            self._held, self._typed = event, ""
        if name := key_name(event):
            return Stroke(name, repeated=repeated)
        # With text input on, the text follows in an event of its own.
        text = "" if self._takes_text else plain_text(event)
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
