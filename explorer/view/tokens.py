"""The pictures of what a puzzle is made of, on the board and off it."""

from functools import lru_cache

import pygame

from explorer.playback.puzzle_pictures import star_points
from explorer.ui.sprites import from_svg
from explorer.ui.theme import Colour, Theme, mix

GOLD, DARK_GOLD = (243, 177, 31), (138, 90, 0)
_FRAME = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100"'


def _paint(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


@lru_cache(maxsize=128)
def star_sprite(size: int, theme: Theme, is_full: bool = True) -> pygame.Surface:
    """An empty one is only an outline, so that it differs in more than its colour."""
    fill, line = (GOLD, DARK_GOLD) if is_full else (theme.card, mix(theme.outline, theme.muted, 0.2))
    points = " ".join(f"{50 + x:.1f},{54 - y:.1f}" for x, y in star_points(47))
    pen = f'stroke="{_paint(line)}" stroke-width="{max(3, 100 / size):.1f}" stroke-linejoin="round"'
    return from_svg(f'<svg {_FRAME}><polygon points="{points}" fill="{_paint(fill)}" {pen}/></svg>', size)


@lru_cache(maxsize=16)
def flag_sprite(size: int, theme: Theme) -> pygame.Surface:
    pen = f'stroke="{_paint(theme.ink)}" stroke-linejoin="round" stroke-linecap="round"'
    cloth = f'<path d="M34 13 86 34 34 55Z" fill="{_paint(theme.end.solid)}" {pen} stroke-width="3"/>'
    pole = f'<path d="M32 11V87M20 88H44" fill="none" {pen} stroke-width="6"/>'
    return from_svg(f"<svg {_FRAME}>{cloth}{pole}</svg>", size)
