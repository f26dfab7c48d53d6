"""Names for keys, as commands list them."""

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
    pygame.K_F11: "F11",
}


def key_name(event: pygame.Event) -> str:
    """Empty for a key that types: those sit elsewhere on other keyboards, so they are read as text."""
    name = _NAMES.get(event.key, "")
    command_held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    if command_held and pygame.K_a <= event.key <= pygame.K_z:  # Ctrl with Alt is AltGr, which types
        name = chr(event.key).upper()
    if event.mod & pygame.KMOD_SHIFT and name in ("Tab", "Z", "Left", "Right", "Up", "Down"):
        name = f"Shift+{name}"
    return f"Ctrl+{name}" if name and command_held else name


def typed_name(letter: str) -> str:
    return {" ": "Space", "-": "−"}.get(letter, letter.upper())
