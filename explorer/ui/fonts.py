"""Text as pixels: our font, a system font for the scripts that it lacks, and line wrapping."""

import re
import unicodedata
import warnings
from contextlib import suppress
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby

import pygame
from font_source_sans_pro import font_files_ttf

from explorer.ui.direction import visual_order
from explorer.ui.theme import Colour


class Weight(StrEnum):
    REGULAR = "SourceSansPro"
    SEMIBOLD = "SourceSansProSemibold"
    BOLD = "SourceSansProBold"


_BREAK = re.compile(r"(?<![×+]) (?![0-9]+\)|[×+] )")  # not inside (3, 4), 8 × 8 or 3 + 3
_FAVOURITES = ("notosans", "segoeui", "microsoftyahei", "pingfang", "arial", "dejavusans")
# Scripts whose letters change shape or order, by the first word of their Unicode names.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml"}
_LEFTWARD = ("Arab", "Hebr")


@lru_cache(maxsize=128)
def _font(path: str, size: int, script: str = "", bold: bool = False) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(path, max(1, size))
    font.bold = bold
    if script:
        with suppress(pygame.error):  # SDL_ttf can be built without text shaping
            font.set_script(script)
            font.set_direction(pygame.DIRECTION_RTL if script in _LEFTWARD else pygame.DIRECTION_LTR)
    return font


@cache
def _system_fonts() -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns where there is no fc-list
        names = sorted(pygame.font.get_fonts(), key=lambda name: (not name.startswith(_FAVOURITES), name))
        paths = list(dict.fromkeys(filter(None, map(pygame.font.match_font, names))))
    return [path for path in paths if "emoji" not in path.lower()]  # those come in one size only


def _has(path: str, letter: str) -> bool:
    """A font draws a letter that it lacks just as it draws one that does not exist."""
    try:
        glyphs = [_font(path, 16).render(f"{one} ", True, "black") for one in (letter, "\uffff")]
    except (pygame.error, OSError):
        return False
    return pygame.image.tobytes(glyphs[0], "RGBA") != pygame.image.tobytes(glyphs[1], "RGBA")


_stand_ins: list[str] = []  # the system fonts found useful so far, which are tried first


@cache
def _stand_in(letter: str) -> tuple[str, str]:
    """The system font and the script for a letter that our font lacks, or two empty strings."""
    if not _has(font_files_ttf[Weight.REGULAR], letter):
        for path in (*_stand_ins, *_system_fonts()):
            if _has(path, letter):
                if path not in _stand_ins:
                    _stand_ins.append(path)
                return path, _SHAPED.get(unicodedata.name(letter, "?").split()[0], "")
    return "", ""


def _runs(text: str, size: int, weight: Weight) -> list[tuple[pygame.Font, str]]:
    """The text in pieces of one font each, from left to right."""
    # SDL_ttf refuses NUL and lone surrogates.
    text = text if text.isprintable() else re.sub("[\0-\x1f\ud800-\udfff]", "?", text)
    if text.isascii():
        return [(_font(font_files_ttf[weight], size), text)]
    runs = []
    for (path, script), letters in groupby(visual_order(text), _stand_in):
        font = _font(path or font_files_ttf[weight], size, script, bool(path) and weight != Weight.REGULAR)
        run = "".join(letters)
        runs.append((font, run[::-1] if script in _LEFTWARD else run))  # shaping needs the order of reading
    return runs


@lru_cache(maxsize=8192)
def width_of(text: str, size: int, weight: Weight) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, weight))


@lru_cache(maxsize=1024)
def render(text: str, size: int, weight: Weight, colour: Colour) -> pygame.Surface:
    runs = [(font, run) for font, run in _runs(text, size, weight) if font.size(run)[0]]
    ours = _font(font_files_ttf[weight], size)
    if len(runs) == 1 and runs[0][0] is ours:
        return ours.render(runs[0][1], True, colour)
    line, x = pygame.Surface((width_of(text, size, weight), ours.get_height()), pygame.SRCALPHA), 0
    for font, run in runs:
        line.blit(font.render(run, True, colour), (x, ours.get_ascent() - font.get_ascent()))
        x += font.size(run)[0]
    return line


def fitting(text: str, size: int, weight: Weight, width: int) -> int:
    """How many of the text's first letters fit the width."""
    low, high = 0, min(len(text), 500)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width_of(text[:middle], size, weight) <= width else (low, middle - 1)
    return low


@lru_cache(maxsize=512)
def wrap(text: str, size: int, weight: Weight, width: int) -> tuple[str, ...]:
    """Break at spaces, and anywhere in a script or a path that has none."""
    lines = []
    while width_of(text[:500], size, weight) > width:
        most = max(1, fitting(text, size, weight, width))
        spaces = [space.start() for space in _BREAK.finditer(text[: most + 12])]
        cut = max((space for space in spaces if 0 < space <= most), default=most)
        if cut <= most // 2 and width_of(text[cut:500].lstrip(" ").partition(" ")[0], size, weight) > width:
            cut = most  # what follows has to be broken anyway
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return (*lines, text) if text or not lines else tuple(lines)
