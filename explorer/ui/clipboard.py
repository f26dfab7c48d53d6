"""The system's clipboard."""

import pygame

from explorer.errors import InputError


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        raise InputError("the clipboard holds no text") from None
