"""Text as pixels: our fonts, and a system font for the scripts that they lack."""

import re
import unicodedata
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import bidirectional

import pygame
from bidi import get_display
from bidi.mirror import MIRRORED

from explorer.view.text import Font, Ruler
from explorer.view.theme import Colour

_FAVOURITES = ("notosans", "segoeui", "microsoftyahei", "pingfang", "arial", "dejavusans")
# Scripts whose letters change shape or order, by the first word of their Unicode names.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml"}
_LEFTWARD = ("Arab", "Hebr")
# get_display reorders, but does not turn brackets round. These two marks take the direction of the
# letter before them, so where they come out reversed, that letter is in a leftward stretch.
_TAG = "\u034f\ufe00"
_REVERSED_TAG = re.compile(_TAG[::-1] + "(.)")


def reads_leftwards(text: str) -> bool:
    """Return whether any part of it does."""
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


def visual_order(text: str) -> str:
    """Return the letters in the order in which they are seen, from the left."""
    if not reads_leftwards(text):
        return text
    tagged = "".join(letter + _TAG if letter in MIRRORED else letter for letter in text)
    seen = str(get_display(tagged))
    return _REVERSED_TAG.sub(lambda match: MIRRORED.get(match[1], match[1]), seen).replace(_TAG, "")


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
    if not _has(Font.REGULAR.file, letter):
        for path in (*_stand_ins, *_system_fonts()):
            if _has(path, letter):
                if path not in _stand_ins:
                    _stand_ins.append(path)
                return path, _SHAPED.get(unicodedata.name(letter, "?").split()[0], "")
    return "", ""


def _runs(text: str, size: int, ours: Font) -> list[tuple[pygame.Font, str]]:
    """The text in pieces of one font each, from left to right."""
    # SDL_ttf refuses NUL and lone surrogates.
    text = text if text.isprintable() else re.sub("[\0-\x1f\ud800-\udfff]", "?", text)
    if text.isascii():
        return [(_font(ours.file, size), text)]
    runs, is_bold = [], ours in (Font.SEMIBOLD, Font.BOLD)
    for (path, script), letters in groupby(visual_order(text), _stand_in):
        font = _font(path or ours.file, size, script, bool(path) and is_bold)
        run = "".join(letters)
        runs.append((font, run[::-1] if script in _LEFTWARD else run))  # shaping needs the order of reading
    return runs


def _measure(text: str, size: int, ours: Font) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, ours))


@lru_cache(maxsize=1024)
def render(text: str, size: int, ours: Font, colour: Colour) -> pygame.Surface:
    runs = [(font, run) for font, run in _runs(text, size, ours) if font.size(run)[0]]
    own = _font(ours.file, size)
    if len(runs) == 1 and runs[0][0] is own:
        return own.render(runs[0][1], True, colour)
    line, x = pygame.Surface((_measure(text, size, ours), own.get_height()), pygame.SRCALPHA), 0
    for font, run in runs:
        line.blit(font.render(run, True, colour), (x, own.get_ascent() - font.get_ascent()))
        x += font.size(run)[0]
    return line


RULER = Ruler(_measure)
text_width, prose_height = RULER.text_width, RULER.prose_height
