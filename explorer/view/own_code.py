"""A user's source, which may be long, wide, unfinished and in any of several languages."""

import re
from functools import lru_cache
from keyword import kwlist

from pygame import FRect

from explorer.playback.picture import OwnCode
from explorer.solver.listing import Listing
from explorer.ui.canvas import Canvas
from explorer.ui.layout import cut_top
from explorer.view.code import (
    COMMENT,
    GUTTER,
    INDENT,
    KEYWORD,
    LEADING,
    PLAIN,
    Parts,
    draw_line,
    parts_width,
    wrapped,
)

SMALLEST, LARGEST = 16, 18  # sizes of the type
LONGEST = 400  # letters of a line
DEEPER = 1.5  # indents, as a wrong one is a common bug
NEAR = 10  # lines on each side of the anchor, which the type is made to suit
_C_WORDS = "break case class const continue do else for if int new public return static struct void while"


@lru_cache(maxsize=512)
def _highlighted(line: str, is_python: bool, is_prose: bool = False) -> tuple[int, Parts]:
    """A line at a time, so that no error in the source can upset it."""
    line = "".join(it if it.isprintable() else " " for it in line[:LONGEST].expandtabs(4)).rstrip()
    indent = round((len(line) - len(line.lstrip())) * DEEPER)
    if is_prose:
        return indent, ((line.lstrip(), COMMENT),)
    comment, keywords = ("#", kwlist) if is_python else ("//", _C_WORDS.split())
    code, parts, plain = line.lstrip(), [], ""
    for token in re.findall(rf"""{comment}.*|"[^"]*"|'[^']*'|\w+|.""", code):
        if token.startswith(comment) or token in keywords:
            parts += [(plain, PLAIN), (token, KEYWORD if token in keywords else COMMENT)]
            plain = ""
        else:
            plain += token
    return indent, tuple(part for part in (*parts, (plain, PLAIN)) if part[0])


@lru_cache(maxsize=4)
def _docstrings(listing: Listing) -> set[int]:
    """The numbers of their lines."""
    numbers, is_open = set(), False
    for number, line in enumerate(listing.lines, 1):
        if is_open or line.lstrip().startswith('"""'):
            numbers.add(number)
        is_open ^= line.count('"""') % 2 == 1
    return numbers


class CodeLayout:
    """Which lines a pane shows: from the first that is asked for, or else around the anchor."""

    def __init__(self, rect: FRect, own: OwnCode, first: int | None = None) -> None:
        self.rect, self.own, self._is_python = rect, own, ".py" in own.listing.file.lower()
        self._prose = _docstrings(own.listing)
        near = own.listing.lines[max(0, own.anchor - NEAR) : own.anchor + NEAR]
        widths = (
            indent * INDENT + parts_width(parts)
            for indent, parts in (_highlighted(it, self._is_python) for it in near)
        )
        self.size = max(SMALLEST, min(LARGEST, int(rect.w / (GUTTER + max(widths, default=0)))))
        self._room = max(1, int(rect.h / self.size / LEADING))
        self.shown = self._around(own.anchor) if first is None else self._around(first, share_above=0)
        if first is None and own.live and own.live not in self.shown:
            self.shown = self._around(own.live)

    def _rows(self, number: int) -> list[tuple[int, Parts]]:
        line = _highlighted(self.own.listing.lines[number - 1], self._is_python, number in self._prose)
        return wrapped(line, round(self.rect.w / self.size - GUTTER - 0.8, 1))

    def _around(self, line: int, share_above: float = 0.5) -> range:
        count = len(self.own.listing.lines)
        first = stop = max(1, min(line, count))
        if not count:
            return range(0)
        left, stop = self._room - len(self._rows(first)), stop + 1
        for goes_up, spared in ((True, self._room * (1 - share_above)), (False, 0), (True, 0)):
            while 1 <= (number := first - 1 if goes_up else stop) <= count:
                if left - len(self._rows(number)) < spared:
                    break
                left -= len(self._rows(number))
                first, stop = min(first, number), max(stop, number + 1)
        return range(first, stop)

    def draw(self, canvas: Canvas) -> None:
        own, shown, rect, area = self.own, self.shown, self.rect, self.rect.copy()
        rows = [(number, at, row) for number in shown for at, row in enumerate(self._rows(number))][
            : self._room
        ]
        height = min(self.size * 1.4, rect.h / max(1, len(rows)))
        for number, at, row in rows:
            is_live = number == own.live
            draw_line(
                canvas, cut_top(area, height), 0 if at else number, row, self.size, is_live, own.is_faulty
            )
        if len(shown) < (count := len(own.listing.lines)):
            length = max(20, rect.h * len(shown) / count)
            top = rect.y + (rect.h - length) * (shown.start - 1) / (count - len(shown))
            canvas.box(FRect(rect.right + 10, top, 4, length), canvas.theme.outline, 2)
