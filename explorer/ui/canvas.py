"""A Surface measured in layout units, so that one layout serves every window size and text size."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Rect

from explorer.ui import sprites
from explorer.ui.fonts import Weight, fitting, render, width_of, wrap
from explorer.ui.theme import Colour, Theme, mix

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
LEADING = 1.36
CODE_MARK = "\xa0"  # a space at which no line breaks, and which gives the tint its margin
LARGEST_SPRITE = 20_000  # pixels


class Style(NamedTuple):
    size: float
    weight: Weight = Weight.REGULAR
    role: Literal["ink", "muted", "good", "bad", "focus"] = "ink"  # a colour of the theme


BODY = Style(18)
NOTE = Style(15.5, role="muted")
SMALL = Style(14, role="muted")
CONTROL = Style(16, Weight.SEMIBOLD)
TITLE = Style(21, Weight.BOLD)
HEADLINE = Style(29, Weight.BOLD)


class Paragraph(NamedTuple):
    text: str
    style: Style = BODY
    gap: float = 2  # above it
    indent: float = 0  # in sizes of the type
    bullet: str = ""  # stands in the indent
    is_code: bool = (
        False  # a whole line of it, on a tint. Within other text, a pair of CODE_MARK tints a part.
    )


class _Line(NamedTuple):
    """Of a paragraph, placed in pixels."""

    text: str
    style: Style
    middle: float
    indent: int
    bullet: str
    is_code: bool
    begins_in_code: bool


class Written(NamedTuple):
    text: str
    pixels: Rect
    whole: bool  # False if there was no room for all of it


def text_width(text: str, style: Style) -> float:
    return width_of(text, round(style.size * 4), style.weight) / 4


def prose_height(paragraphs: Sequence[Paragraph], width: float) -> float:
    """Measured a little narrow, as letters are wider at some scales than at others."""
    height = -paragraphs[0].gap if paragraphs else 0.0
    for text, style, gap, indent, *_ in paragraphs:
        lines = wrap(
            text, round(style.size * 2), style.weight, round((width - indent * style.size) * 2 * 0.97)
        )
        height += gap + len(lines) * style.size * LEADING
    return height


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, theme: Theme) -> None:
        self.surface, self.scale, self.theme = surface, scale, theme
        self._bounds = surface.get_rect()
        self.written: list[Written] = []  # so that tests can read the screen

    def pixels(self, rect: FRect) -> Rect:
        return in_pixels(rect, self.scale)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def box(self, rect: FRect, colour: Colour, radius: float = 0, border: Colour | None = None) -> None:
        pixels, corner, line = self.pixels(rect), round(radius * self.scale), self.px(1)
        if not (corner or border):
            self._fill(pixels, colour)
            return
        if pixels.w * pixels.h <= LARGEST_SPRITE or min(pixels.size) <= 2 * (corner + line):
            self.surface.blit(sprites.box(*pixels.size, corner, colour, border, line), pixels)
            return
        # A large box is plain fills, and the four quarters of a small one as its corners.
        side = corner + line
        small = sprites.box(2 * side, 2 * side, corner, colour, border, line)
        self._fill(pixels.inflate(0, -2 * side), colour)
        for y, top, edge in ((pixels.top, 0, pixels.top), (pixels.bottom - side, side, pixels.bottom - line)):
            self._fill(Rect(pixels.left + side, y, pixels.w - 2 * side, side), colour)
            self._fill(Rect(pixels.left + side, edge, pixels.w - 2 * side, line), border or colour)
            self.surface.blit(small, (pixels.left, y), (0, top, side, side))
            self.surface.blit(small, (pixels.right - side, y), (side, top, side, side))
        for x in (pixels.left, pixels.right - line):
            self._fill(Rect(x, pixels.top + side, line, pixels.h - 2 * side), border or colour)

    def _fill(self, rect: Rect, colour: Colour) -> None:
        rect = rect.clip(self._bounds)
        if rect.w * rect.h > 1000 and self.surface.get_bytesize() == 4:  # NumPy is four times as fast
            pixel = self.surface.map_rgb(colour) & 0xFFFFFFFF
            pygame.surfarray.pixels2d(self.surface)[rect.left : rect.right, rect.top : rect.bottom] = pixel
        else:
            self.surface.fill(colour, rect)

    def clear(self, colour: Colour, covered: Iterable[FRect] = ()) -> None:
        """All but what will be covered anyway, which on a large screen saves a tenth of a frame."""
        parts = [self._bounds]
        for hole in map(self.pixels, covered):
            parts = [rest for part in parts for rest in _around(part, part.clip(hole))]
        for part in parts:
            self._fill(part, colour)

    def ring(self, rect: FRect, colour: Colour, radius: float, thickness: float) -> None:
        pixels = self.pixels(rect)
        sprite = sprites.shape(*pixels.size, radius * self.scale, colour, thickness * self.scale)
        self.surface.blit(sprite, pixels)

    def stamp(self, sprite: pygame.Surface, centre: Point) -> None:
        self.surface.blit(sprite, sprite.get_rect(center=(centre[0] * self.scale, centre[1] * self.scale)))

    def icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        self.stamp(sprites.icon(name, self.px(size), colour), centre)

    def text(
        self, text: str, rect: FRect, style: Style, align: Align = "left", colour: Colour | None = None
    ) -> None:
        """One line. If it is too long it shrinks by up to a quarter, and then loses its end."""
        pixels = self.pixels(rect)
        shown, size = _fitted(text[:500], self.px(style.size), style.weight, pixels.w)
        line = render(shown, size, style.weight, colour or getattr(self.theme, style.role))
        spare = {"left": 0, "centre": 0.5, "right": 1}[align] * (pixels.w - line.width)
        self._write(text, line, pixels.x + round(spare), pixels.centery, shown == text)

    def styled_text(self, parts: Sequence[tuple[str, Style]], rect: FRect) -> None:
        """One line in several styles. What does not fit is cut off."""
        pixels = self.pixels(rect)
        line = _joined(tuple(parts), self.scale, self.theme)
        shown = line.subsurface(0, 0, min(line.width, pixels.w), line.height)
        self._write(
            "".join(text for text, _ in parts), shown, pixels.x, pixels.centery, line.width <= pixels.w
        )

    def prose(self, paragraphs: Sequence[Paragraph], rect: FRect) -> None:
        """Wrapped paragraphs, as large as their styles ask or as the rectangle allows."""
        pixels = self.pixels(rect)
        for shrink in (1.0, 0.95, 0.9, 0.85, 0.8, 0.74, 0.68, 0.6):
            lines: list[_Line] = []
            y = pixels.y - paragraphs[0].gap * shrink * self.scale if paragraphs else 0.0
            for paragraph in paragraphs:
                style = paragraph.style._replace(size=paragraph.style.size * shrink)
                height, indent = (
                    style.size * self.scale * LEADING,
                    round(paragraph.indent * style.size * self.scale),
                )
                y += paragraph.gap * shrink * self.scale
                in_code, bullet = False, paragraph.bullet
                for text in wrap(
                    paragraph.text, self.px(style.size), style.weight, max(1, pixels.w - indent)
                ):
                    lines.append(
                        _Line(text, style, y + height / 2, indent, bullet, paragraph.is_code, in_code)
                    )
                    in_code, bullet = in_code ^ bool(text.count(CODE_MARK) % 2), ""
                    y += height
            if y <= pixels.bottom + 2:
                break
        for line in lines:
            if line.middle < pixels.bottom:
                self._write_line(line, pixels, whole=y <= pixels.bottom + 2)

    def _write_line(self, line: _Line, pixels: Rect, whole: bool) -> None:
        font, ink = (self.px(line.style.size), line.style.weight), getattr(self.theme, line.style.role)
        left, tint = pixels.x + line.indent, mix(self.theme.card, self.theme.focus, 0.13)
        if line.is_code:
            height = ceil(line.style.size * self.scale * LEADING) + 1
            self._fill(Rect(pixels.x, round(line.middle - height / 2), pixels.w, height), tint)
        elif CODE_MARK in line.text or line.begins_in_code:
            marks = [0] * line.begins_in_code + [at for at, it in enumerate(line.text) if it == CODE_MARK]
            for first, last in zip(marks[::2], [*marks[1::2], len(line.text)], strict=False):
                x, right = (width_of(line.text[:at], *font) for at in (first, last + 1))
                span = sprites.shape(right - x, round(font[0] * 1.22), font[0] / 5, tint)
                self.surface.blit(span, span.get_rect(left=left + x, centery=round(line.middle)))
        if line.bullet:
            self._write(
                line.bullet,
                render(line.bullet, *font, ink),
                pixels.x + font[0] // 6,
                round(line.middle),
                whole,
            )
        self._write(line.text, render(line.text, *font, ink), left, round(line.middle), whole)

    def _write(self, text: str, line: pygame.Surface, left: int, middle: int, whole: bool) -> None:
        place = line.get_rect(left=left, centery=middle)
        self.surface.blit(line, place)
        self.written.append(Written(text, place, whole))


def _around(rect: Rect, hole: Rect) -> list[Rect]:
    if not hole:
        return [rect]
    above = Rect(rect.left, rect.top, rect.w, hole.top - rect.top)
    below = Rect(rect.left, hole.bottom, rect.w, rect.bottom - hole.bottom)
    left = Rect(rect.left, hole.top, hole.left - rect.left, hole.h)
    right = Rect(hole.right, hole.top, rect.right - hole.right, hole.h)
    return [part for part in (above, below, left, right) if part]


@lru_cache(maxsize=256)
def _joined(parts: tuple[tuple[str, Style], ...], scale: float, theme: Theme) -> pygame.Surface:
    pieces = [
        render(text, max(1, int(style.size * scale)), style.weight, getattr(theme, style.role))
        for text, style in parts
    ]
    size = sum(piece.width for piece in pieces), max((piece.height for piece in pieces), default=0)
    line, x = pygame.Surface(size, pygame.SRCALPHA), 0
    for piece in pieces:
        line.blit(piece, (x, 0))
        x += piece.width
    return line


@lru_cache(maxsize=1024)
def _fitted(text: str, size: int, weight: Weight, width: int) -> tuple[str, int]:
    smallest = max(1, size * 3 // 4)
    while size > smallest and width_of(text, size, weight) > width:
        size -= 1
    if width_of(text, size, weight) > width:
        text = text[: fitting(text, size, weight, width - size)] + "…"
    return text, size


def in_pixels(rect: FRect, scale: float) -> Rect:
    left, top = round(rect.left * scale), round(rect.top * scale)
    return Rect(left, top, max(0, round(rect.right * scale) - left), max(0, round(rect.bottom * scale) - top))
