"""Text as pixels. A script that none of our fonts has, such as Thai, comes from the system."""

import re
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from math import ceil

import pygame

from explorer.view.scripts import EM
from explorer.view.text import Font, Ruler
from explorer.view.theme import Colour

_FAVOURITES = ("notosans", "segoeui", "nirmala", "leelawadee", "arial", "dejavusans")


@lru_cache(maxsize=128)
def _font(font: Font, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(font.file, max(1, size))


@cache
def _system_fonts() -> list[str]:
    pygame.font.init()
    with warnings.catch_warnings(action="ignore"):  # pygame warns where there is no fc-list
        names = sorted(pygame.font.get_fonts(), key=lambda name: (not name.startswith(_FAVOURITES), name))
        paths = list(dict.fromkeys(filter(None, map(pygame.font.match_font, names))))
    return [path for path in paths if "emoji" not in path.lower()]  # those have no outlines


@cache
def _system_font(letter: str) -> str | None:
    import uharfbuzz as hb

    for path in _system_fonts():
        with suppress(hb.HarfBuzzError):
            if hb.Font(hb.Face(hb.Blob.from_file_path(path))).get_nominal_glyph(ord(letter)):
                return path
    return None


def _shown(text: str) -> str:
    """SDL_ttf refuses NUL and lone surrogates."""
    return text if text.isprintable() else re.sub("[\0-\x1f\x7f\ud800-\udfff]", "?", text)


def _measure(text: str, size: int, font: Font) -> int:
    if (text := _shown(text)).isascii() or font.has_all(text):
        return _font(font, size).size(text)[0]
    return ceil(size * sum(cluster.width for cluster in font.shaped(text, _system_font)) / EM)


@lru_cache(maxsize=1024)
def render(text: str, size: int, font: Font, colour: Colour) -> pygame.Surface:
    """Return a line whose middle is that of the surface."""
    if not _measure(text := _shown(text), size, font):
        return pygame.Surface((0, 0), pygame.SRCALPHA)
    if text.isascii() or font.has_all(text):
        return _font(font, size).render(text, True, colour)
    return _shaped_line(text, size, font, colour)


def _shaped_line(text: str, size: int, font: Font, colour: Colour) -> pygame.Surface:
    import uharfbuzz as hb

    from explorer.view.shaping import font_of

    own, spare = _font(font, size), size // 2 + 1  # for marks that stand far above and below their letters
    width, height = _measure(text, size, font) + spare, own.get_height() + 2 * spare
    raster, scale, left = hb.RasterDraw(), size / EM, 0
    for cluster in font.shaped(text, _system_font):
        for number, x, y in cluster.glyphs:  # upside down, as its rows run upwards
            raster.transform = scale, 0, 0, -scale, (left + x) * scale, spare + own.get_ascent() - y * scale
            raster.draw_glyph(font_of(cluster.face), number)
        left += cluster.width
    raster.extents = hb.RasterExtents(0, 0, width, height, width)
    pixels = bytearray((*colour, 0)) * (width * height)
    pixels[3::4] = raster.render().buffer
    return pygame.image.frombytes(bytes(pixels), (width, height), "RGBA")


RULER = Ruler(_measure)
text_width, prose_height = RULER.text_width, RULER.prose_height
