"""Names for keys, as commands list them, on any layout."""

import sys
from string import ascii_lowercase

import pygame

_NAMES = {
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
    """The scancode of the key that types this without Shift on the layout in use, or 0."""
    return _SCANCODES[ord(letter)]  # the wrapper looks a keycode up by its scancode


def has_american_signs() -> bool:
    """Then Shift is known to give < > and ?. Chinese, Japanese and Korean are typed on such layouts."""
    return all(_AMERICAN.get(place_of(sign)) == sign for sign in ",./")


def key_name(event: pygame.Event) -> str:
    """Empty for a key that types."""
    name = _NAMES.get(event.key, "")
    command_held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    if command_held and (letter := _latin(event)).isalpha():  # Ctrl with Alt is AltGr, which types
        name = letter.upper()
    if event.mod & pygame.KMOD_SHIFT and name in ("Tab", "Z", "Left", "Right", "Up", "Down"):
        name = f"Shift+{name}"
    return f"Ctrl+{name}" if name and command_held else name


def plain_text(event: pygame.Event) -> str:
    """What a key stands for where no text tells: a Latin letter, a digit or an American sign."""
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
    """The key's own letter or sign. On a layout of another script, the American one in its place."""
    american = _AMERICAN.get(getattr(event, "scancode", 0), "")
    missing_letter = american.isalpha() and not place_of(american)  # Greek has a ; where Q would be
    return chr(event.key) if ord(" ") <= event.key <= ord("~") and not missing_letter else american


def typed_name(letter: str) -> str:
    return {" ": "Space", "-": "−"}.get(letter, letter.upper())
