"""Puts a drawing on a pygame surface: the window, or a PNG to be."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from io import BytesIO
from itertools import chain, pairwise
from math import ceil, floor
from typing import Any

import numpy as np
import pygame

from explorer.ui.fonts import render
from explorer.view.rect import Rect
from explorer.view.shapes import Art, Box, Clip, Line, Mosaic, Polygon, Shape, Stamps, Symbol, Text
from explorer.view.theme import BLACK, Colour

LARGEST_SPRITE = 20_000  # pixels
MOST_SMOOTH = 300  # segments of a line; beyond that they are too short for smoothing to show


def paint(surface: pygame.Surface, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        _PAINTERS[type(shape)](surface, shape)


def whole_pixels(rect: Rect) -> pygame.Rect:
    rect = rect.in_pixels()
    return pygame.Rect(rect.x, rect.y, rect.w, rect.h)


def clear(surface: pygame.Surface, colour: Colour, covered: Iterable[Rect] = ()) -> None:
    """Fill all but what will be covered anyway, which on a large screen saves a tenth of a frame."""
    parts = [surface.get_rect()]
    for hole in map(whole_pixels, covered):
        parts = [rest for part in parts for rest in _around(part, part.clip(hole))]
    for part in parts:
        _fill(surface, part, colour)


def _around(rect: pygame.Rect, hole: pygame.Rect) -> list[pygame.Rect]:
    if not hole:
        return [rect]
    above = pygame.Rect(rect.left, rect.top, rect.w, hole.top - rect.top)
    below = pygame.Rect(rect.left, hole.bottom, rect.w, rect.bottom - hole.bottom)
    left = pygame.Rect(rect.left, hole.top, hole.left - rect.left, hole.h)
    right = pygame.Rect(hole.right, hole.top, rect.right - hole.right, hole.h)
    return [part for part in (above, below, left, right) if part]


def _fill(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    rect = rect.clip(surface.get_clip())
    if rect.w * rect.h > 1000 and surface.get_bytesize() == 4:  # NumPy is four times as fast
        pixel = surface.map_rgb(colour) & 0xFFFFFFFF
        pygame.surfarray.pixels2d(surface)[rect.left : rect.right, rect.top : rect.bottom] = pixel
    else:
        surface.fill(colour, rect)


def _rounded(width: int, height: int, radius: float, colour: Colour, ring: float = 0) -> pygame.Surface:
    """Return a smooth rounded rectangle, or only a ring of some thickness along its edge."""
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
def _box_sprite(
    width: int, height: int, fill: Colour | None, radius: float, border: Colour | None = None, line: float = 0
) -> pygame.Surface:
    sprite = _rounded(width, height, radius, border or fill or BLACK, 0 if fill else line)
    if fill and border:
        line = round(line)
        inner = max(0, width - 2 * line), max(0, height - 2 * line)
        sprite.blit(_rounded(*inner, max(0, radius - line), fill), (line, line))
    return sprite


def _box(surface: pygame.Surface, box: Box) -> None:
    at = pygame.Rect(round(box.x), round(box.y), round(box.w), round(box.h))
    fill, line = box.fill, round(box.thickness)
    side = round(box.radius) + line
    if fill and not (box.radius or box.border):
        _fill(surface, at, fill)
    elif not fill or at.w * at.h <= LARGEST_SPRITE or min(at.size) <= 2 * side:
        surface.blit(_box_sprite(at.w, at.h, fill, box.radius, box.border, box.thickness), at)
    else:  # a large box is plain fills, and the four quarters of a small one as its corners
        small, border = (
            _box_sprite(2 * side, 2 * side, fill, box.radius, box.border, line),
            box.border or fill,
        )
        _fill(surface, at.inflate(0, -2 * side), fill)
        for y, top, edge in ((at.top, 0, at.top), (at.bottom - side, side, at.bottom - line)):
            _fill(surface, pygame.Rect(at.left + side, y, at.w - 2 * side, side), fill)
            _fill(surface, pygame.Rect(at.left + side, edge, at.w - 2 * side, line), border)
            surface.blit(small, (at.left, y), (0, top, side, side))
            surface.blit(small, (at.right - side, y), (side, top, side, side))
        for x in (at.left, at.right - line):
            _fill(surface, pygame.Rect(x, at.top + side, line, at.h - 2 * side), border)


def _line(surface: pygame.Surface, line: Line) -> None:
    width = max(1, round(line.width))
    if sum(len(run) - 1 for run in line.runs) > MOST_SMOOTH:
        for run in line.runs:
            pygame.draw.lines(surface, line.colour, False, run, width)
        return
    frame = pygame.FRect(surface.get_clip().inflate(20, 20))
    joint = _box_sprite(width, width, line.colour, width)
    for first, last in chain.from_iterable(map(pairwise, line.runs)):
        if seen := frame.clipline(first, last):
            pygame.draw.aaline(surface, line.colour, *seen, width)
            if width > 1:
                surface.blit(joint, [round(along + 0.5 - width / 2) for along in seen[1]])


def _polygon(surface: pygame.Surface, polygon: Polygon) -> None:
    pygame.draw.polygon(surface, polygon.colour, polygon.corners)
    pygame.draw.aalines(surface, polygon.colour, True, polygon.corners)


def _text(surface: pygame.Surface, text: Text) -> None:
    line = render(text.text, text.size, text.font, text.colour)
    surface.blit(line, (floor(text.left + 0.5), ceil(text.middle - line.height / 2)))


def _art(surface: pygame.Surface, art: Art) -> None:
    surface.blit(pygame.image.load_sized_svg(BytesIO(art.svg.encode()), (art.side, art.side)), (art.x, art.y))


@lru_cache(maxsize=4096)
def sprite_of(symbol: Symbol) -> pygame.Surface:
    is_opaque = any(isinstance(part, Box) and part.fill and not part.radius for part in symbol.parts)
    sprite = pygame.Surface((symbol.w, symbol.h), 0 if is_opaque else pygame.SRCALPHA, depth=32)
    paint(sprite, symbol.parts)
    return sprite


def _stamps(surface: pygame.Surface, stamps: Stamps) -> None:
    sprite, left, up = sprite_of(stamps.symbol), stamps.symbol.w / 2, stamps.symbol.h / 2
    places = zip(stamps.xs, stamps.ys, strict=True)
    surface.fblits([(sprite, (round(x - left), round(y - up))) for x, y in places])


def _mosaic(surface: pygame.Surface, mosaic: Mosaic) -> None:
    """One blit, of a byte for each pixel that shows."""
    rows, side = mosaic.rows, mosaic.side
    at = whole_pixels(Rect(mosaic.x, mosaic.y, mosaic.across * side, len(rows) * side)).clip(
        surface.get_clip()
    )
    if at:
        xs = ((np.arange(at.left, at.right) + 0.5 - mosaic.x) / side).astype(np.intp)
        ys = ((np.arange(at.top, at.bottom) + 0.5 - mosaic.y) / side).astype(np.intp)
        pixels = rows.take(xs, axis=1, mode="clip").take(ys, axis=0, mode="clip")
        image = pygame.image.frombuffer(pixels.data, at.size, "P")
        image.set_palette(mosaic.palette)
        surface.blit(image, at)


def _clip(surface: pygame.Surface, clip: Clip) -> None:
    surface.set_clip(whole_pixels(clip.rect) if clip.rect else None)


_PAINTERS: dict[type, Callable[[pygame.Surface, Any], None]] = {
    Box: _box,
    Line: _line,
    Polygon: _polygon,
    Text: _text,
    Art: _art,
    Stamps: _stamps,
    Mosaic: _mosaic,
    Clip: _clip,
}
