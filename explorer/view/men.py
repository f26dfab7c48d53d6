"""The pictures of the pieces and the chessmen."""

from functools import lru_cache

import pygame

from explorer.formats.drawings import piece_svg
from explorer.ui.sprites import from_svg


@lru_cache(maxsize=64)
def man_sprite(name: str, size: int, white: bool = False) -> pygame.Surface:
    return from_svg(piece_svg(name, white), size)
