"""The real source of the search that is running, with its live line."""

import re
import tokenize
from functools import lru_cache
from io import StringIO
from itertools import groupby
from keyword import iskeyword

from pygame import FRect

from explorer.solver.listing import Listing
from explorer.ui.canvas import Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import cut_left, cut_top
from explorer.ui.theme import mix

PLAIN, KEYWORD, COMMENT = Style(1), Style(1, Weight.BOLD, "focus"), Style(1, role="muted")
INDENT, GUTTER, LEADING = 0.27, 1.9, 1.24  # in sizes of the type: a space, the line numbers, a line
LARGEST = 21  # size of the type
HANGING = 9  # spaces before each further row of a line
SHRINK = 0.85  # type gives way by this much before a line is wrapped
OVERHANG = 1.25  # of the longest line, so that only a few are wrapped

_WORD = re.compile(r" *\S{1,20}(?!\S)| *\S{1,19}\(| *\S{1,20}| +")  # a long one breaks after a bracket

Parts = tuple[tuple[str, Style], ...]


@lru_cache(maxsize=8)
def highlighted(listing: Listing) -> list[tuple[int, Parts]]:
    """Each line's indentation in spaces, and its text in styles of size 1."""
    styles = [[PLAIN] * len(line) for line in listing.lines]
    for token in tokenize.generate_tokens(StringIO("\n".join(listing.lines)).readline):
        if token.type == tokenize.COMMENT or iskeyword(token.string):
            (row, first), (_, stop) = token.start, token.end
            styles[row - 1][first:stop] = [COMMENT if token.type == tokenize.COMMENT else KEYWORD] * (
                stop - first
            )
    lines = []
    for line, by_letter in zip(listing.lines, styles, strict=True):
        indent = len(line) - len(line.lstrip())
        runs = groupby(zip(line[indent:], by_letter[indent:], strict=True), lambda pair: pair[1])
        lines.append((indent, tuple(("".join(letter for letter, _ in run), style) for style, run in runs)))
    return lines


def parts_width(parts: Parts) -> float:
    """At size 1, and a little generous, as letters are wider at some sizes than at others."""
    return sum(text_width(text, style._replace(size=20)) for text, style in parts) / 19.2


@lru_cache(maxsize=8)
def _width(listing: Listing) -> float:
    return GUTTER + max(indent * INDENT + parts_width(parts) for indent, parts in highlighted(listing))


@lru_cache(maxsize=512)
def wrapped(line: tuple[int, Parts], room: float) -> list[tuple[int, Parts]]:
    """The rows of a line, in so much room at size 1."""
    indent, parts = line
    indent = min(indent, int(room / INDENT / 2))
    rows: list[tuple[int, Parts]] = [(indent, ())]
    for text, style in parts:
        for word in _WORD.findall(text):
            at, row = rows[-1]
            if row and at * INDENT + parts_width((*row, (word, style))) > room:
                rows.append((indent + HANGING, ((word.lstrip(), style),)))
            elif row and row[-1][1] == style:
                rows[-1] = at, (*row[:-1], (row[-1][0] + word, style))
            else:
                rows[-1] = at, (*row, (word, style))
    return rows


def draw_code(canvas: Canvas, rect: FRect, listing: Listing, live: int | None, smallest: float) -> None:
    """All of it if there is room for type of the smallest size, and else the rows around the live line."""
    rect, lines, fitting = rect.copy(), highlighted(listing), rect.w / _width(listing)
    wraps = fitting < SHRINK * smallest
    size = min(LARGEST, fitting, max(smallest, rect.h / len(lines) / LEADING))
    if wraps:
        size = min(smallest, fitting * OVERHANG)
    rows = [
        (number, at, row)
        for number, line in enumerate(lines, listing.first_line)
        for at, row in enumerate(wrapped(line, round(rect.w / size - GUTTER, 1)) if wraps else [line])
    ]
    shown = max(1, min(len(rows), int(rect.h / size / LEADING + 0.01)))
    anchor = next((index for index, (number, _, _) in enumerate(rows) if number == live), 0)
    first = max(0, min(anchor - shown * 2 // 3, len(rows) - shown))
    height = min(size * 1.5, rect.h / shown)
    for number, at, row in rows[first : first + shown]:
        draw_line(canvas, cut_top(rect, height), 0 if at else number, row, size, is_live=number == live)


def draw_line(
    canvas: Canvas,
    row: FRect,
    number: int,
    line: tuple[int, Parts],
    size: float,
    is_live: bool,
    is_faulty: bool = False,
) -> None:
    """A row that goes on from the one above has the number 0."""
    theme, (indent, parts) = canvas.theme, line
    if is_live:
        canvas.box(row.inflate(16, 0), mix(theme.card, theme.bad, 0.18) if is_faulty else theme.highlight, 5)
    if is_live and number:
        icon, colour = ("cross", theme.bad) if is_faulty else ("play", theme.ink)
        canvas.icon(icon, (row.x - 1, row.centery), size * 0.7, colour)
    width = GUTTER - 0.55 + 0.4 * max(0, len(str(number)) - 3)
    gutter = cut_left(row, size * width, gap=size * (0.55 + indent * INDENT))
    canvas.text(str(number or ""), gutter, Style(size * 0.8, role="ink" if is_live else "muted"), "right")
    canvas.styled_text([(text, style._replace(size=size)) for text, style in parts], row)
