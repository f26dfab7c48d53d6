"""Small anti-aliased pictures, made once for each size: rounded shapes and icons."""

from functools import lru_cache
from io import BytesIO

import numpy as np
import pygame

from explorer.ui.theme import Colour, in_hex

_LINE = 'fill="none" stroke-linecap="round" stroke-linejoin="round" stroke-width='
_SOLID = 'stroke-linejoin="round" stroke-width="1.5"'
ICONS = {  # each on a grid of 24 × 24
    "play": f'<path {_SOLID} d="M8 5 20 12 8 19Z"/>',
    "pause": f'<path {_SOLID} d="M7 5h3v14h-3ZM14 5h3v14h-3Z"/>',
    "first": f'<path {_SOLID} d="M5 5h1v14h-1ZM19 6 10 12 19 18Z"/>',
    "last": f'<path {_SOLID} d="M18 5h1v14h-1ZM5 6 14 12 5 18Z"/>',
    "back": f'<path {_LINE}"3" d="M15 5.5 8.5 12 15 18.5"/>',
    "forward": f'<path {_LINE}"3" d="M9 5.5 15.5 12 9 18.5"/>',
    "restart": f'<path {_LINE}"2.6" d="M6.4 8.3A7 7 0 1 1 5.3 14.6M5.2 3.8V9H10.4"/>',
    "down": f'<path {_SOLID} d="M7 9.5h10L12 15.5Z"/>',
    "lower": f'<path {_LINE}"3.2" d="M12 5V18M6.5 13 12 18.5 17.5 13"/>',
    "tick": f'<path {_LINE}"3.2" d="M5.5 12.5 10 17 18.5 7.5"/>',
    "cross": f'<path {_LINE}"3.2" d="M7 7 17 17M17 7 7 17"/>',
    "plus": f'<path {_LINE}"3.2" d="M12 6V18M6 12H18"/>',
    "flag": f'<path {_LINE}"1.3" d="M8 5.2V18.8"/><path stroke="none" d="M8 4.6 19 8.5 8 12.4Z"/>',
    "hatch": f'<path {_LINE}"0.9" d="M-2 10 10 -2M-2 18 18 -2M-2 26 26 -2M6 26 26 6M14 26 26 14"/>',
    "bin": f'<path {_LINE}"1.5" d="M5 7H19M10 7V4.5H14V7M7 7 8 20H16L17 7M10.5 10.5V16.5M13.5 10.5V16.5"/>',
    "folder": f'<path {_SOLID} d="M4 6h6l2 2h8v10h-16Z"/>',
    "drive": f'<path {_LINE}"1.6" d="M4 13 6.5 6h11L20 13v5H4ZM4 13h16M15.5 15.6h1.5"/>',
    "file": f'<path {_LINE}"1.6" d="M7 4h7l4 4v12h-11ZM14 4v4h4"/>',
}


@lru_cache(maxsize=512)
def shape(width: int, height: int, radius: float, colour: Colour, ring: float = 0) -> pygame.Surface:
    """A rounded rectangle, or only a ring of some thickness along its edge."""
    radius = min(radius, width / 2, height / 2)
    dx = np.abs(np.arange(width) + 0.5 - width / 2)[:, None] - (width / 2 - radius)
    dy = np.abs(np.arange(height) + 0.5 - height / 2)[None, :] - (height / 2 - radius)
    inside = radius - np.hypot(dx.clip(0), dy.clip(0)) - np.maximum(dx, dy).clip(max=0)
    cover = (inside + 0.5).clip(0, 1) - ((inside - ring + 0.5).clip(0, 1) if ring else 0)
    sprite = pygame.Surface((width, height), pygame.SRCALPHA)
    if width and height:
        sprite.fill(colour)
        pygame.surfarray.pixels_alpha(sprite)[:] = cover * 255
    return sprite


@lru_cache(maxsize=512)
def box(
    width: int, height: int, radius: int, colour: Colour, border: Colour | None, line: int
) -> pygame.Surface:
    if border is None:
        return shape(width, height, radius, colour)
    sprite = shape(width, height, radius, border).copy()
    sprite.blit(
        shape(max(0, width - 2 * line), max(0, height - 2 * line), max(0, radius - line), colour),
        (line, line),
    )
    return sprite


def from_svg(svg: str, size: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(BytesIO(svg.encode()), (max(2, size), max(2, size)))


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    paint = in_hex(colour)
    frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="24" height="24"'
    return from_svg(f'<svg {frame}><g fill="{paint}" stroke="{paint}">{ICONS[name]}</g></svg>', size)
