"""Styles of type, and the ruler that fits text into its room."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from explorer.errors import InputError, quoted

Align = Literal["left", "centre", "right"]

LEADING = 1.36
BASELINE = 0.35  # below the middle of a line, in sizes of the type
CODE_MARK = "\xa0"  # a space at which no line breaks. A pair of them tints the code between them.
LONGEST_LINE = 500  # letters: no more are ever measured
_BREAK = re.compile(r"(?<![×+]) (?![0-9]+\)|[×+] )")  # not inside (3, 4), 8 × 8 or 3 + 3


class Font(StrEnum):
    REGULAR = "SourceSansPro"
    SEMIBOLD = "SourceSansProSemibold"
    BOLD = "SourceSansProBold"
    CODE = "Inconsolata"

    @cached_property
    def file(self) -> str:
        import fontpkg_inconsolata  # only now: a live page has the letters' widths, and no font
        from font_source_sans_pro import font_files_ttf

        if self is Font.CODE:
            return str(next(fontpkg_inconsolata.ROOT.glob("files/*.ttf")))
        return str(font_files_ttf[self])


class Style(NamedTuple):
    size: float
    font: Font = Font.REGULAR
    role: Literal["ink", "muted", "good", "bad", "focus"] = "ink"  # a colour of the theme


BODY = Style(18)
NOTE = Style(15.5, role="muted")
SMALL = Style(14, role="muted")
CONTROL = Style(16, Font.SEMIBOLD)
TITLE = Style(21, Font.BOLD)
HEADLINE = Style(29, Font.BOLD)


class Paragraph(NamedTuple):
    text: str
    style: Style = BODY
    gap: float = 2  # above it
    indent: float = 0  # in sizes of the type
    bullet: str = ""  # stands in the indent
    is_code: bool = False  # a whole line of it, on a tint


class Ruler:
    """Fits text by one `measure`, which gives the width of a text in a font at a size in pixels."""

    def __init__(self, measure: Callable[[str, int, Font], float]) -> None:
        self.measure = lru_cache(maxsize=8192)(measure)
        self.shrunk = lru_cache(maxsize=1024)(self._shrunk)
        self.wrap = lru_cache(maxsize=512)(self._wrap)

    def text_width(self, text: str, style: Style) -> float:
        return self.measure(text, round(style.size * 4), style.font) / 4

    def prose_height(self, paragraphs: Sequence[Paragraph], width: float) -> float:
        """Measured a little narrow, as letters are wider at some scales than at others."""
        height = -paragraphs[0].gap if paragraphs else 0.0
        for text, style, gap, indent, *_ in paragraphs:
            room = round((width - indent * style.size) * 2 * 0.97)
            height += (
                gap + len(self.wrap(text, round(style.size * 2), style.font, room)) * style.size * LEADING
            )
        return height

    def fitting(self, text: str, size: int, font: Font, width: float) -> int:
        """Return how many of the text's first letters fit the width."""
        lengths = range(1, min(len(text), LONGEST_LINE) + 1)
        return bisect_right(lengths, width, key=lambda length: self.measure(text[:length], size, font))

    def _shrunk(self, text: str, size: int, font: Font, width: float) -> tuple[str, int]:
        """Return the text and its size. If it is too long it shrinks by a quarter, then loses its end."""
        smallest = max(1, size * 3 // 4)
        while size > smallest and self.measure(text, size, font) > width:
            size -= 1
        if self.measure(text, size, font) > width:
            text = text[: self.fitting(text, size, font, width - size)] + "…"
        return text, size

    def _wrap(self, text: str, size: int, font: Font, width: float) -> tuple[str, ...]:
        """Return its lines. They break at spaces, and anywhere in a script or a path that has none."""
        lines = []
        while self.measure(text[:LONGEST_LINE], size, font) > width:
            most = max(1, self.fitting(text, size, font, width))
            spaces = [space.start() for space in _BREAK.finditer(text[: most + 12])]
            cut = max((space for space in spaces if 0 < space <= most), default=most)
            next_word = text[cut:LONGEST_LINE].lstrip(" ").partition(" ")[0]
            if cut <= most // 2 and self.measure(next_word, size, font) > width:
                cut = most  # what follows has to be broken anyway
            lines.append(text[:cut])
            text = text[cut:].lstrip(" ")
        return (*lines, text) if text or not lines else tuple(lines)


@cache
def letter_widths(font: Font) -> dict[str, float]:
    """Return the width at size 1 of each letter that the font has."""
    from fontTools.ttLib import TTFont  # only now: the window has a ruler of its own

    with TTFont(font.file, lazy=True) as file:
        advances, em = file["hmtx"].metrics, file["head"].unitsPerEm
        return {chr(code): advances[glyph][0] / em for code, glyph in file.getBestCmap().items()}


def check_letters(text: str, font: Font, what: str = "") -> None:
    """Refuse a text that a PDF would print with gaps."""
    for letter in text:
        if letter not in letter_widths(font):
            raise InputError(
                f"{what or quoted(text)} has {quoted(letter)} (U+{ord(letter):04X}), "
                "which the PDF’s font lacks: it has Latin, Greek and Cyrillic letters"
            )


def ruler_of(widths_in: Callable[[Font], Mapping[str, float]]) -> Ruler:
    def measure(text: str, size: int, font: Font) -> float:
        widths = widths_in(font)
        return size * sum(widths.get(letter, 1) for letter in text)

    return Ruler(measure)


VECTOR_RULER = ruler_of(letter_widths)  # for SVG and PDF, whose letters are not fitted to pixels
