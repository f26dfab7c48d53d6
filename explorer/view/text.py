"""Styles of type, and the ruler that fits text into its room."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from explorer.errors import InputError, quoted
from explorer.view.scripts import CODE_MARK as CODE_MARK
from explorer.view.scripts import EM, breaks_without_space, likely_width, splits_a_letter

if TYPE_CHECKING:
    from explorer.view.shaping import Cluster

Align = Literal["left", "centre", "right"]

LEADING = 1.36
BASELINE = 0.35  # below the middle of a line, in sizes of the type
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

    def has_all(self, text: str) -> bool:
        """Such a text is set letter by letter, and any other is shaped."""
        return letter_widths(self).keys() >= set(text)

    def shaped(
        self, line: str, last_resort: Callable[[str], str | None] | None = None
    ) -> "Sequence[Cluster]":
        from explorer.view.shaping import shaped

        weight = {Font.SEMIBOLD: 600, Font.BOLD: 700}.get(self, 400)
        return shaped(line, (self.file, Font.REGULAR.file), weight, last_resort)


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
        """Return how many of the text's first letters fit the width. None is parted from its marks."""
        lengths = range(1, len(self._enough(text, size, font, width)) + 1)
        most = bisect_right(lengths, width, key=lambda length: self.measure(text[:length], size, font))
        return next((at for at in range(most, 0, -1) if not splits_a_letter(text, at)), most)

    def _enough(self, text: str, size: int, font: Font, width: float) -> str:
        """Return as much of it as fills the width, or some more. To shape all the rest would be slow."""
        length = 32
        while length < min(len(text), LONGEST_LINE) and self.measure(text[:length], size, font) <= width:
            length *= 2
        return text[: min(length, LONGEST_LINE)]

    def _shrunk(self, text: str, size: int, font: Font, width: float) -> tuple[str, int]:
        """Return the text and its size. If it is too long it shrinks by a quarter, then loses its end."""
        smallest = max(1, size * 3 // 4)
        while size > smallest and self.measure(text, size, font) > width:
            size -= 1
        if self.measure(text, size, font) > width:
            text = text[: self.fitting(text, size, font, width - size)] + "…"
        return text, size

    def _wrap(self, text: str, size: int, font: Font, width: float) -> tuple[str, ...]:
        """Return its lines. They break where their script allows, and anywhere in a word that is too long."""
        lines = []
        while self.measure(self._enough(text, size, font, width), size, font) > width:
            most = max(1, self.fitting(text, size, font, width))
            spaces = [space.start() for space in _BREAK.finditer(text[: most + 12])]
            signs = (at for at in range(min(most, len(text) - 1), 0, -1) if breaks_without_space(text, at))
            sign = 0 if text.isascii() else next(signs, 0)
            cut = max([sign, *(space for space in spaces if space <= most)]) or most
            next_word = text[cut:LONGEST_LINE].lstrip(" ").partition(" ")[0]
            if sign < cut <= most // 2 and self.measure(next_word, size, font) > width:
                cut = most  # what follows has to be broken anyway
            lines.append(text[:cut])
            text = text[cut:].lstrip(" ")
        return (*lines, text) if text or not lines else tuple(lines)


@cache
def letter_widths(font: Font) -> dict[str, float]:
    """Return the width at size 1 of each letter that the font has."""
    from explorer.view.shaping import widths_in  # only now: a live page is given the widths

    return widths_in(font.file)


def check_letters(text: str, font: Font, what: str = "") -> None:
    """Refuse a text that a PDF would print with gaps."""
    for cluster in () if font.has_all(text) else font.shaped(text):
        if cluster.is_missing:
            letter = cluster.lacking
            raise InputError(
                f"{what or quoted(text)} has {quoted(letter)} (U+{ord(letter):04X}), which cannot be "
                "printed: a PDF can have Latin, Greek, Cyrillic, Arabic, Hebrew, Hindi, Chinese, Japanese "
                "and Korean letters"
            )


def ruler_of(widths_in: Callable[[Font], Mapping[str, float]]) -> Ruler:
    """For where there are no fonts."""

    def measure(text: str, size: int, font: Font) -> float:
        widths = widths_in(font)
        return size * sum(widths[letter] if letter in widths else likely_width(letter) for letter in text)

    return Ruler(measure)


def _exact_width(text: str, size: int, font: Font) -> float:
    if font.has_all(text):
        return size * sum(map(letter_widths(font).__getitem__, text))
    return size * sum(cluster.width for cluster in font.shaped(text)) / EM


VECTOR_RULER = Ruler(_exact_width)  # for SVG and PDF, whose letters are not fitted to pixels
