"""A drawing: a list of shapes, and the ways to add to it in layout units, which suit any size of window."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from explorer.view import symbols
from explorer.view.rect import Point, Rect
from explorer.view.scripts import directed, reads_leftwards
from explorer.view.shapes import Box, Line, Shape, Stamps, Symbol, Text
from explorer.view.text import CODE_MARK, LEADING, LONGEST_LINE, Align, Paragraph, Ruler, Style
from explorer.view.theme import Colour, Theme, mix

SHRINKS = (1.0, 0.95, 0.9, 0.85, 0.8, 0.74, 0.68, 0.6)  # that prose tries, until it fits


class Drawing:
    def __init__(self, theme: Theme, ruler: Ruler, scale: float = 1) -> None:
        self.theme, self.ruler = theme, ruler
        self.scale = scale  # pixels in a layout unit
        self.shapes: list[Shape] = []

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def box(self, rect: Rect, colour: Colour, radius: float = 0, border: Colour | None = None) -> None:
        at = rect.in_pixels(self.scale)
        self.add(Box(at.x, at.y, at.w, at.h, colour, round(radius * self.scale), border, self.px(1)))

    def ring(self, rect: Rect, colour: Colour, radius: float, thickness: float) -> None:
        at = rect.in_pixels(self.scale)
        self.add(Box(at.x, at.y, at.w, at.h, None, radius * self.scale, colour, thickness * self.scale))

    def scroll_mark(self, track: Rect, shown: range, total: int, shortest: float = 20) -> None:
        """Show which of so many rows are in view, unless all are."""
        if total > len(shown):
            length = max(shortest, track.h * len(shown) / total)
            top = track.y + (track.h - length) * shown.start / (total - len(shown))
            self.box(Rect(track.x, top, track.w, length), self.theme.outline, track.w / 2)

    def line(self, points: Iterable[Point], colour: Colour, width: float = 1) -> None:
        self.add(Line([[(x * self.scale, y * self.scale) for x, y in points]], colour, width * self.scale))

    def stamp(self, symbol: Symbol, centre: Point) -> None:
        x, y = (int(along * self.scale) for along in centre)
        self.add(Stamps(symbol, [x + symbol.w % 2 / 2], [y + symbol.h % 2 / 2]))  # on whole pixels

    def icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        self.stamp(symbols.icon(name, self.px(size), colour), centre)

    def text(
        self, text: str, rect: Rect, style: Style, align: Align = "left", colour: Colour | None = None
    ) -> None:
        """Write one line. If it is too long it shrinks, and then loses its end."""
        at, colour = rect.in_pixels(self.scale), colour or getattr(self.theme, style.role)
        shown, size = self.ruler.shrunk(text[:LONGEST_LINE], self.px(style.size), style.font, at.w)
        width = self.ruler.measure(shown, size, style.font)
        left = at.x + round({"left": 0, "centre": 0.5, "right": 1}[align] * (at.w - width))
        self.add(Text(shown, left, at.y + at.h // 2, width, size, style.font, colour, shown == text))

    def prose(self, paragraphs: Sequence[Paragraph], rect: Rect, centred: bool = False) -> None:
        """Write wrapped paragraphs, as large as their styles ask or as the rectangle allows."""
        at = rect.in_pixels(self.scale)
        for shrink in SHRINKS:
            lines = list(self._set(paragraphs, at, shrink * self.scale))
            if fits := all(text.middle + height / 2 <= at.bottom + 2 for text, height, _ in lines):
                break
        for text, _, tints in lines:
            left = at.x + round((at.w - text.width) / 2) if centred else text.left
            if text.middle < at.bottom:
                self.add(*tints, text._replace(left=left, is_whole=fits))

    def _set(
        self, paragraphs: Sequence[Paragraph], at: Rect, scale: float
    ) -> Iterator[tuple[Text, float, list[Box]]]:
        """Yield each line or bullet, the height that it takes, and the tints behind its code."""
        y, tint = at.y, mix(self.theme.card, self.theme.focus, 0.13)
        for number, (words, style, gap, indent, bullet, is_code) in enumerate(paragraphs):
            size, height = max(1, round(style.size * scale)), style.size * scale * LEADING
            left, in_code = at.x + round(indent * style.size * scale), False
            y, is_leftward = y + gap * scale * bool(number), reads_leftwards(words) and not is_code
            if bullet:
                text = self._text_at(
                    directed(bullet, is_leftward), at.x + size // 6, y + height / 2, size, style
                )
                yield _mirrored(text, at) if is_leftward else text, height, []
            for line in self.ruler.wrap(words, size, style.font, max(1, at.right - left)):
                text = self._text_at(directed(line, is_leftward), left, y + height / 2, size, style)
                text = _mirrored(text, at) if is_leftward else text
                whole_line = Box(at.x, round(y), at.w, ceil(height) + 1, tint)
                yield text, height, [whole_line] if is_code else list(self._tints(text, in_code, tint))
                in_code ^= bool(line.count(CODE_MARK) % 2)
                y += height

    def _text_at(self, text: str, left: float, middle: float, size: int, style: Style) -> Text:
        width = self.ruler.measure(text, size, style.font)
        return Text(text, left, round(middle), width, size, style.font, getattr(self.theme, style.role))

    def _tints(self, line: Text, begins_in_code: bool, tint: Colour) -> Iterator[Box]:
        marks = [0] * begins_in_code + [mark.start() for mark in re.finditer(CODE_MARK, line.text)]
        for first, last in zip(marks[::2], [*marks[1::2], len(line.text)], strict=False):
            x, right = (self.ruler.measure(line.text[:at], line.size, line.font) for at in (first, last + 1))
            if reads_leftwards(line.text):
                x, right = line.width - right, line.width - x
            height = round(line.size * 1.22)
            yield Box(line.left + x, line.middle - height // 2, right - x, height, tint, line.size / 5)


def _mirrored(text: Text, room: Rect) -> Text:
    """Return it as far from the right of its room as it was from the left."""
    return text._replace(left=room.right - (text.left - room.x) - text.width)
