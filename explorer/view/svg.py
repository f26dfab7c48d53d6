"""Puts a drawing into SVG: a file of its own, a part of a feedback page, or the frames of a page."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from itertools import islice

from explorer.view.rect import Point
from explorer.view.scripts import reads_leftwards, with_marks
from explorer.view.shapes import (
    MOST_SQUARES,
    Art,
    Box,
    Clip,
    Line,
    Mosaic,
    Polygon,
    Shape,
    Stamps,
    Symbol,
    Text,
)
from explorer.view.text import BASELINE, Font
from explorer.view.theme import in_hex

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
# What all shapes inherit. Where the font is missing, a text is fitted to the width that it would have had.
STYLE = (
    "fill='none' stroke-linecap='round' stroke-linejoin='round' text-anchor='middle' "
    "font-family='Source Sans Pro, Source Sans 3, Segoe UI, Roboto, Helvetica, Arial, sans-serif'"
)
_FONTS = {
    Font.REGULAR: "",
    Font.SEMIBOLD: " font-weight='600'",
    Font.BOLD: " font-weight='700'",
    Font.CODE: " font-family='Inconsolata, Consolas, Menlo, monospace'",
}


def to_svg(shapes: Iterable[Shape], size: Point, title: str) -> str:
    painter, (width, height) = SvgPainter(), map(_number, size)
    body = "\n".join(painter.tags(shapes))
    frame = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return (
        f'<svg {NAMESPACES} {frame} role="img" {STYLE}>\n'
        f"<title>{escape(title)}</title>\n<defs>{painter.definitions}</defs>\n{body}\n</svg>\n"
    )


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


class SvgPainter:
    """Several drawings can share one painter, and then each symbol is defined once for all."""

    def __init__(self) -> None:
        self._defined: dict[str, str] = {}
        self._symbols: dict[Symbol, str] = {}

    @property
    def definitions(self) -> str:
        return "".join(self._defined.values())

    def definitions_from(self, first: int) -> list[str]:
        """Return those that were made after the first so many."""
        return list(islice(self._defined.values(), first, None))

    def tags(self, shapes: Iterable[Shape]) -> Iterator[str]:
        is_clipped = False
        for shape in (*shapes, Clip(None)):
            if not isinstance(shape, Clip):
                yield from self._tags(shape)
                continue
            if is_clipped:
                yield "</g>"
            is_clipped = shape.rect is not None
            if at := shape.rect:
                outline = self._define("clipPath", f"<rect {_place(at.x, at.y, at.w, at.h)}/>")
                yield f"<g clip-path='url(#{outline})'>"

    def name_of(self, symbol: Symbol) -> str:
        if symbol not in self._symbols:
            self._symbols[symbol] = self._define("g", "".join(self.tags(symbol.parts)))
        return self._symbols[symbol]

    def _define(self, tag: str, content: str) -> str:
        """Return its id, which depends on the content alone, so that pictures on one page never clash."""
        name = "s" + sha256(content.encode()).hexdigest()[:9]
        self._defined[name] = f"<{tag} id='{name}'>{content}</{tag}>"
        return name

    def _tags(self, shape: Shape) -> Iterator[str]:
        match shape:
            case Box():
                yield _box(shape)
            case Line(runs, colour, width):
                path = "".join(map(_path, runs))
                yield f"<path d='{path}' stroke='{in_hex(colour)}' stroke-width='{_number(width)}'/>"
            case Polygon(corners, colour):
                yield f"<path d='{_path(corners)}Z' fill='{in_hex(colour)}'/>"
            case Text():
                yield _text(shape)
            case Art(svg, x, y, side):
                head, _, paths = svg.strip().removesuffix("</svg>").partition(">")
                scale = side / float(re.findall(r'width="(\d+)"', head)[0])
                place = f"translate({_number(x)} {_number(y)}) scale({scale:.4g})"
                yield f"<g transform='{place}' stroke-linecap='butt'>{' '.join(paths.split())}</g>"
            case Stamps(symbol, xs, ys):
                name = self.name_of(symbol)
                for x, y in zip(xs, ys, strict=True):
                    left, top = _number(x - symbol.w / 2), _number(y - symbol.h / 2)
                    yield f"<use xlink:href='#{name}' x='{left}' y='{top}'/>"
            case Mosaic():
                yield from _squares(shape) if len(shape.codes) <= MOST_SQUARES else [_image(shape)]


def _number(value: float) -> str:
    return f"{round(value, 1):g}"


def _place(x: float, y: float, width: float, height: float) -> str:
    return f"x='{_number(x)}' y='{_number(y)}' width='{_number(width)}' height='{_number(height)}'"


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _box(box: Box) -> str:
    rect, radius = box.outline()
    paint = f" fill='{in_hex(box.fill)}'" if box.fill else ""
    if box.border:
        paint += f" stroke='{in_hex(box.border)}' stroke-width='{_number(box.thickness)}'"
    corners = f" rx='{_number(radius)}'" if radius else ""
    return f"<rect {_place(rect.x, rect.y, rect.w, rect.h)}{corners}{paint}/>"


def _text(text: Text) -> str:
    x, y = _number(text.left + text.width / 2), _number(text.middle + BASELINE * text.size)
    fitted = (
        f" textLength='{_number(text.width)}' lengthAdjust='spacingAndGlyphs'" if len(text.text) > 1 else ""
    )
    look = f"font-size='{text.size}' fill='{in_hex(text.colour)}'{_FONTS[text.font]}"
    if text.text != " ".join(text.text.split()):
        look += " xml:space='preserve'"  # browsers do not inherit it
    if reads_leftwards(text.text):
        look += " direction='rtl'"
    return f"<text x='{x}' y='{y}' {look}{fitted}>{escape(with_marks(text.text))}</text>"


def _squares(mosaic: Mosaic) -> Iterator[str]:
    """Yield a path for each colour. The first is the whole ground, so that no seam shows between cells."""
    place = f"translate({_number(mosaic.x)} {_number(mosaic.y)}) scale({mosaic.side:.5g})"
    for colour, strips in mosaic.strips().items():
        path = "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in strips)
        yield f"<path transform='{place}' d='{path}' fill='{in_hex(colour)}' shape-rendering='crispEdges'/>"


def _image(mosaic: Mosaic) -> str:
    place = _place(mosaic.x, mosaic.y, mosaic.across * mosaic.side, len(mosaic.rows) * mosaic.side)
    source = data_url("image/png", mosaic.png())
    return f"<image {place} style='image-rendering:pixelated' xlink:href='{source}'/>"
