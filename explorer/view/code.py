"""Source in a fixed-width font, with its live line: a textbook search, or a user's own program."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, groupby, islice, repeat
from operator import itemgetter
from pathlib import PurePath
from typing import Literal, NamedTuple

from explorer.playback.picture import OwnCode
from explorer.solver.listing import Listing
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, cut_top
from explorer.view.shapes import Text
from explorer.view.text import Font, Style
from explorer.view.theme import mix

LETTER, LINE = 0.5, 1.2  # the width of a letter and the least height of a line, in sizes of the type
GUTTER = 1.5  # letters beside a line's number
LARGEST = 22  # size of the type
SHRINK = 0.85  # type gives way by this much before a line is wrapped
HANGING = 4  # spaces before each further row of a line
LONGEST = 400  # letters of a line
NEAR = 25  # lines on each side of the anchor, which the type is made to suit
MOST_COLOURED = 40_000  # letters of a file: more would hold up the window

Role = Literal["ink", "focus", "muted"]  # plain code, a keyword, a comment
Parts = list[tuple[str, Role]]


def _printable(line: str) -> str:
    return "".join(
        letter if letter.isprintable() else " " for letter in line[:LONGEST].expandtabs(4)
    ).rstrip()


@lru_cache(maxsize=8)
def _roles(listing: Listing) -> list[list[Role]]:
    """Return the role of each letter of the first lines."""
    from pygments.lexers import get_lexer_by_name  # only now, to keep the start quick
    from pygments.token import Comment, Keyword, Operator, String, is_token_subtype

    source = "\n".join(map(_printable, listing.lines[: MOST_COLOURED // 10]))[:MOST_COLOURED]
    language = {".py": "python", ".java": "java"}.get(PurePath(listing.file.lower()).suffix, "cpp")
    lines: list[list[Role]] = [[]]
    for _, token, text in get_lexer_by_name(language).get_tokens_unprocessed(source + "\n"):
        role: Role = "focus" if is_token_subtype(token, Keyword) or token is Operator.Word else "ink"
        if is_token_subtype(token, Comment) or token is String.Doc:
            role = "muted"
        first, *rest = ([role] * len(part) for part in text.split("\n"))
        lines[-1] += first
        lines += rest
    return lines


def highlighted(listing: Listing, number: int, first: int = 0, stop: int = LONGEST) -> Parts:
    """Return some letters of a line, in runs of one role."""
    index, roles = number - 1, _roles(listing)
    by_letter: Iterable[Role] = chain(roles[index] if index < len(roles) else (), repeat("ink"))
    letters = islice(zip(_printable(listing.lines[index]), by_letter, strict=False), first, stop)
    return [("".join(letter for letter, _ in run), role) for role, run in groupby(letters, itemgetter(1))]


class Row(NamedTuple):
    number: int  # of its line
    indent: int
    first: int  # letter of the line
    stop: int
    goes_on: bool  # from the row above


class CodeLayout:
    """All of the code if type of the smallest size has room, and else the rows around its anchor."""

    def __init__(self, rect: Rect, code: OwnCode, smallest: float, first: int | None = None) -> None:
        """`first` is the top line, once the user has scrolled."""
        self.rect, self.code, listing = rect, code, code.listing
        self._numbers = range(1, len(listing.lines) + 1)
        self._gutter = GUTTER + max(2, len(str(self._numbers.stop)))
        at = max(0, code.anchor - 1)
        longest = max(map(len, map(_printable, listing.lines[max(0, at - NEAR) : at + NEAR])), default=0)
        by_width, by_height = (
            rect.w / LETTER / (self._gutter + longest),
            rect.h / LINE / max(1, len(listing.lines)),
        )
        self.size = (
            min(LARGEST, by_width, max(smallest, by_height)) if by_width >= SHRINK * smallest else smallest
        )
        self._letters = max(8, int(rect.w / LETTER / self.size + 0.01 - self._gutter))
        self._room = max(1, int(rect.h / self.size / LINE + 0.01))
        self.shown = self._around(code.anchor) if first is None else self._around(first, share_above=0)
        if first is None and code.live and code.live not in self.shown:
            self.shown = self._around(code.live)

    def _rows(self, number: int) -> list[Row]:
        line = _printable(self.code.listing.lines[number - 1])
        indent, rows, stop = min(len(line) - len(line.lstrip()), self._letters // 2), list[Row](), 0
        hanging = " " * (indent + HANGING)
        for text in textwrap.wrap(
            line.lstrip(), self._letters, initial_indent=" " * indent, subsequent_indent=hanging
        ):
            first = line.index(text.lstrip(), stop)
            stop = first + len(text.lstrip())
            rows.append(Row(number, len(hanging) if rows else indent, first, stop, bool(rows)))
        return rows or [Row(number, 0, 0, 0, False)]

    def _around(self, line: int, share_above: float = 0.5) -> range:
        if not self._numbers:
            return self._numbers
        first = max(self._numbers[0], min(line, self._numbers[-1]))
        left, stop = self._room - len(self._rows(first)), first + 1
        for goes_up, spared in ((True, self._room * (1 - share_above)), (False, 0), (True, 0)):
            while (number := first - 1 if goes_up else stop) in self._numbers:
                if left - len(self._rows(number)) < spared:
                    break
                left -= len(self._rows(number))
                first, stop = min(first, number), max(stop, number + 1)
        return range(first, stop)

    def draw(self, drawing: Drawing) -> None:
        rect, area, shown = self.rect, self.rect.copy(), self.shown
        rows = [row for number in shown for row in self._rows(number)][: self._room]
        size, room = max(1, int(self.size * drawing.scale)), rect.w + 6 - self._gutter * LETTER * self.size
        longest = "0" * max((row.indent + row.stop - row.first for row in rows), default=0)
        if drawing.ruler.measure(longest, size, Font.CODE) > room * drawing.scale:
            size = max(1, size - 1)  # letters that are fitted to pixels are wider at some sizes
        for row in rows:
            self._draw_row(drawing, cut_top(area, min(self.size * 1.45, rect.h / len(rows))), row, size)
        track = Rect(rect.right + 10, rect.y, 4, rect.h)
        drawing.scroll_mark(track, range(shown.start - 1, shown.stop - 1), len(self._numbers))

    def _draw_row(self, drawing: Drawing, rect: Rect, row: Row, size: int) -> None:
        theme, code, is_live = drawing.theme, self.code, row.number == self.code.live
        if is_live:
            tint = mix(theme.card, theme.bad, 0.18) if code.is_faulty else theme.highlight
            drawing.box(rect.inflate(16, 0), tint, 5)
        if is_live and not row.goes_on:
            icon, colour = ("cross", theme.bad) if code.is_faulty else ("play", theme.ink)
            drawing.icon(icon, (rect.x - 1, rect.centery), self.size * 0.7, colour)
        if not row.goes_on:
            gutter = Rect(rect.x, rect.y, (self._gutter - 0.9) * LETTER * self.size, rect.h)
            drawing.text(
                str(row.number), gutter, Style(self.size * 0.75, role="ink" if is_live else "muted"), "right"
            )
        at, measure = rect.in_pixels(drawing.scale), drawing.ruler.measure
        left = (
            at.x + drawing.px(self._gutter * LETTER * self.size) + measure("0" * row.indent, size, Font.CODE)
        )
        for text, role in highlighted(code.listing, row.number, row.first, row.stop):
            width = measure(text, size, Font.CODE)
            drawing.add(Text(text, left, at.y + at.h // 2, width, size, Font.CODE, getattr(theme, role)))
            left += width
