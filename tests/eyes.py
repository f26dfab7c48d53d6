"""Reads a drawing's shapes, and reads pixels as a person would."""

from functools import cache
from math import dist
from typing import NamedTuple

import numpy as np
import pygame
from font_source_sans_pro import font_files_ttf
from PIL import Image

from explorer.view.shapes import Stamps, Text
from explorer.view.text import Font

GLYPH = (36, 20)  # the size to which a number is scaled before it is compared


def colours(surface):
    """Indexed [y, x]."""
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def colour_at(surface, point):
    return tuple(surface.get_at((int(point[0]), int(point[1]))))[:3]


def _shape(ink):
    """The ink cut to its bounds and scaled, and its width over its height."""
    rows, columns = np.nonzero(ink > 0.4)
    ink = ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    scaled = Image.fromarray(ink.astype(np.float32)).resize(GLYPH, Image.Resampling.BILINEAR)
    return np.asarray(scaled), ink.shape[1] / ink.shape[0]


@cache
def _numbers():
    pygame.font.init()
    fonts = [pygame.Font(font_files_ttf[name], 60) for name in ("SourceSansProSemibold", "SourceSansProBold")]
    return [
        (number, *_shape(colours(font.render(str(number), True, "white", "black"))[:, :, 0] / 255))
        for number in range(130)
        for font in fonts
    ]


def number_at(surface, centre, radius, height=None):
    """The number from 0 to 129 that is written within a plain disc or oval, or None if nothing is."""
    x, y, radius = round(centre[0]), round(centre[1]), round(radius)
    patch = colours(surface.subsurface(x - radius, y - radius, 2 * radius, 2 * radius))
    down, across = np.mgrid[-radius:radius, -radius:radius] + 0.5
    inside = np.hypot(down / (height or radius), across / radius) <= 1
    found, counts = np.unique(patch[inside], axis=0, return_counts=True)
    ink = abs(patch - found[counts.argmax()]).sum(axis=2) * inside
    if ink.max() < 150:
        return None
    seen, aspect = _shape(ink / ink.max())
    return min(_numbers(), key=lambda it: abs(it[1] - seen).mean() + abs(it[2] - aspect) / 4)[0]


def share_in(surface, colour, first, last):
    """How much of the straight line between two points has this colour."""
    return np.mean([colour_at(surface, point) == colour for point in np.linspace(first, last, 40)])


def difference(first, second, lenient=()):
    """How far apart the least alike 3 × 3 pixels are, from 0 to 255. In some rectangles that counts half."""
    gap = np.asarray(first.convert("RGB"), float) - np.asarray(second.convert("RGB"), float)
    weights = np.ones(gap.shape)
    for rect in lenient:
        weights[max(0, rect.top) : rect.bottom, max(0, rect.left) : rect.right] = 0.5
    gap *= weights
    patches = np.lib.stride_tricks.sliding_window_view(gap, (3, 3), axis=(0, 1))
    return abs(patches.mean(axis=(3, 4))).max()


@cache
def line_height(size):
    pygame.font.init()
    return pygame.Font(font_files_ttf["SourceSansPro"], size).render("x", True, "black").height


class Written(NamedTuple):
    text: str
    pixels: pygame.Rect
    whole: bool


def written(shapes):
    """The lines of text among the shapes. The coloured parts of a line of code are joined."""
    lines, before = [], None
    for shape in shapes:
        if isinstance(shape, Text):
            height = line_height(shape.size)
            pixels = pygame.Rect(round(shape.left), shape.middle - height // 2, shape.width, height)
            line = Written(shape.text, pixels, shape.is_whole)
            if before and before.font == shape.font == Font.CODE and before.middle == shape.middle:
                first = lines.pop()
                line = Written(first.text + line.text, first.pixels.union(pixels), True)
            lines.append(line)
            before = shape
    return lines


def stamped(shapes):
    """Each symbol that is stamped, with the place of its middle."""
    stamps = (shape for shape in shapes if isinstance(shape, Stamps))
    return [(it.symbol, place) for it in stamps for place in zip(it.xs, it.ys, strict=True)]


def numbers_on(shapes, view):
    """By square, the number that lies on top in its middle."""
    numbers = {}
    for symbol, place in stamped(shapes):
        square, texts = view.square_at(place), [part.text for part in symbol.parts if isinstance(part, Text)]
        if square and texts and dist(place, view.centre(square)) < 1:
            numbers[square] = int(texts[0]) if texts[0].isdecimal() else texts[0]
    return numbers
