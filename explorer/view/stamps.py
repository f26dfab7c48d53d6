"""Small round signs, and putting any sprite in its place."""

from functools import lru_cache

import numpy as np
import pygame

from explorer.ui import sprites
from explorer.ui.fonts import Weight, render, width_of
from explorer.ui.theme import Colour, Theme
from explorer.view.camera import Floats

SMALLEST_DIGITS = 10  # pixels


def stamp(surface: pygame.Surface, sprite: pygame.Surface, centre: tuple[float, float]) -> None:
    surface.blit(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)))


def stamp_many(surface: pygame.Surface, sprite: pygame.Surface, xs: Floats, ys: Floats) -> None:
    corners = np.rint([xs - sprite.width / 2, ys - sprite.height / 2]).T.tolist()
    surface.fblits([(sprite, corner) for corner in corners])


@lru_cache(maxsize=256)
def sign(what: str, colour: Colour, theme: Theme, size: int) -> pygame.Surface:
    """A disc with an icon on it, or a short text."""
    sprite = sprites.shape(size, size, size, colour).copy()
    if what in sprites.ICONS:
        inner = sprites.icon(what, size * 3 // 4, theme.card)
    else:
        inner = render(what, size * 2 // max(3, len(what) + 1), Weight.BOLD, theme.card)
    stamp(sprite, inner, (size / 2, size / 2))
    return sprite


def fits_a_plate(text: str, widest: float, digits: int = SMALLEST_DIGITS) -> bool:
    return width_of(text, digits, Weight.BOLD) <= widest * 0.88


@lru_cache(maxsize=1024)
def plate(text: str, colour: Colour, theme: Theme, height: int, widest: int) -> pygame.Surface:
    """A disc with a number on it, drawn out sideways for a long one. Blank if that cannot be read."""
    digits = max(SMALLEST_DIGITS, round(min(height * 0.68, max(height * 0.52, 20))))
    while digits >= SMALLEST_DIGITS and not fits_a_plate(text, widest, digits):
        digits -= 1
    if digits < SMALLEST_DIGITS:
        return sprites.shape(height // 2, height // 2, height, colour)
    line = render(text, digits, Weight.BOLD, theme.card)
    sprite = sprites.shape(min(widest, max(height, line.width + height // 3)), height, height, colour).copy()
    stamp(sprite, line, (sprite.width / 2, height / 2))
    return sprite
