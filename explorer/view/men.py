"""The pictures of the pieces and the chessmen."""

from functools import lru_cache

import pygame

from explorer.board.chess import MAN_NAMES
from explorer.formats.drawings import piece_svg
from explorer.ui.sprites import from_svg


@lru_cache(maxsize=64)
def man_sprite(name: str, size: int, white: bool = False) -> pygame.Surface:
    return from_svg(piece_svg(name, white), size)


def chessman_sprite(man: str, size: int) -> pygame.Surface:
    """By its FEN letter."""
    return man_sprite(MAN_NAMES[man.lower()], size, white=man.isupper())
