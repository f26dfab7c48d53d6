"""The real source of the search that is running, with its live line."""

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


def draw_code(canvas: Canvas, rect: FRect, listing: Listing, live: int | None, smallest: float) -> None:
    """All of it if there is room for type of the smallest size, and else the lines around the live one."""
    rect, lines = rect.copy(), highlighted(listing)
    size = min(LARGEST, rect.w / _width(listing), max(smallest, rect.h / len(lines) / LEADING))
    shown = max(1, min(len(lines), int(rect.h / size / LEADING + 0.01)))
    at = live - listing.first_line if live else 0
    first = max(0, min(at - shown * 2 // 3, len(lines) - shown))
    height = min(size * 1.5, rect.h / shown)
    for number, line in enumerate(lines[first : first + shown], listing.first_line + first):
        draw_line(canvas, cut_top(rect, height), number, line, size, is_live=number == live)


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
