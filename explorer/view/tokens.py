"""The pictures of what a puzzle is made of, on the board and off it."""

from functools import lru_cache

import pygame

from explorer.ui.sprites import from_svg
from explorer.ui.theme import Theme, in_hex, mix
from explorer.view.puzzle_pictures import star_points

GOLD, DARK_GOLD = (243, 177, 31), (138, 90, 0)
_FRAME = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100"'


def star_svg(theme: Theme, is_full: bool = True, stroke: float = 3) -> str:
    """An empty one is only an outline, so that it differs in more than its colour."""
    fill, line = (GOLD, DARK_GOLD) if is_full else (theme.card, mix(theme.outline, theme.muted, 0.2))
    points = " ".join(f"{50 + x:.1f},{54 - y:.1f}" for x, y in star_points(47))
    pen = f'stroke="{in_hex(line)}" stroke-width="{stroke:.1f}" stroke-linejoin="round"'
    return f'<svg {_FRAME}><polygon points="{points}" fill="{in_hex(fill)}" {pen}/></svg>'


def flag_svg(theme: Theme) -> str:
    pen = f'stroke="{in_hex(theme.ink)}" stroke-linejoin="round" stroke-linecap="round"'
    cloth = f'<path d="M34 13 86 34 34 55Z" fill="{in_hex(theme.end.solid)}" {pen} stroke-width="3"/>'
    pole = f'<path d="M32 11V87M20 88H44" fill="none" {pen} stroke-width="6"/>'
    return f"<svg {_FRAME}>{cloth}{pole}</svg>"


@lru_cache(maxsize=128)
def star_sprite(size: int, theme: Theme, is_full: bool = True) -> pygame.Surface:
    return from_svg(star_svg(theme, is_full, stroke=max(3, 100 / size)), size)


@lru_cache(maxsize=16)
def flag_sprite(size: int, theme: Theme) -> pygame.Surface:
    return from_svg(flag_svg(theme), size)
