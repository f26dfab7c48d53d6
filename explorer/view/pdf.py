"""Puts drawings into a PDF, a page for each. fpdf2 can shape any script, and fall back on other fonts."""

from collections.abc import Iterable
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from itertools import product
from math import cos, sin, tau

from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.svg import SVGObject

from explorer.view.rect import Point, Rect, inset
from explorer.view.shapes import MOST_SQUARES, Art, Box, Clip, Line, Mosaic, Polygon, Shape, Stamps, Text
from explorer.view.text import BASELINE, check_letters
from explorer.view.theme import Colour
from explorer.words import NAME

SEAM = 0.3  # pixels by which cells overlap, or viewers would show a hairline between them


class Pdf:
    def __init__(self, size: Point, pixel: float, title: str, subject: str = "") -> None:
        """The page's size is in the drawing's pixels, and a pixel is so many points."""
        self._file = file = FPDF(unit=pixel, format=size)
        self._pixel = pixel
        file.set_auto_page_break(False)
        file.set_title(title)
        file.set_subject(subject)
        file.set_creator(NAME)
        file.set_producer(NAME)
        file.set_lang("en")
        # A fixed date, so that the same input gives the same bytes.
        file.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))

    def add_page(self, shapes: Iterable[Shape]) -> None:
        self._file.add_page()
        with (
            self._file.local_context(stroke_cap_style="round", stroke_join_style="round"),
            ExitStack() as clip,
        ):
            for shape in shapes:
                if not isinstance(shape, Clip):
                    self._paint(shape, 0, 0)
                    continue
                clip.close()
                if at := shape.rect:
                    clip.enter_context(self._file.local_context())
                    clip.enter_context(self._file.rect_clip(at.x, at.y, at.w, at.h))

    def finish(self) -> bytes:
        return bytes(self._file.output())

    def _paint(self, shape: Shape, right: float, down: float) -> None:
        """A part of a symbol is moved to where that is stamped."""
        file = self._file
        match shape:
            case Box():
                self._box(shape._replace(x=shape.x + right, y=shape.y + down))
            case Line(runs, colour, width):
                self._pen(colour, width)
                for run in runs:
                    file.polyline([(x + right, y + down) for x, y in run])
            case Polygon(corners, colour):
                file.set_fill_color(*colour)
                file.polygon(list(corners), style="F")
            case Text(text, left, middle, _, size, font, colour):
                check_letters(text, font)
                if font.lower() not in file.fonts:
                    file.add_font(font, fname=font.file)
                file.set_font(font, size=size * self._pixel)
                file.set_text_color(*colour)
                file.set_fill_color(*colour)
                file.text(left + right, middle + BASELINE * size + down, text)
            case Art(svg, x, y, side):
                placed = GraphicsContext()
                placed.add_item(_paths(svg), clone=False)
                placed.transform = Transform.scaling(side).translate(x + right, y + down)
                file.draw_path(placed, copy=False)
            case Stamps(symbol, xs, ys):
                for (x, y), part in product(zip(xs, ys, strict=True), symbol.parts):
                    self._paint(part, x - symbol.w / 2, y - symbol.h / 2)
            case Mosaic():
                self._mosaic(shape)

    def _pen(self, colour: Colour, width: float) -> None:
        self._file.set_draw_color(*colour)
        self._file.set_line_width(width)

    def _box(self, box: Box) -> None:
        file, (at, radius) = self._file, box.outline()
        if box.fill:
            file.set_fill_color(*box.fill)
        if box.border:
            self._pen(box.border, box.thickness)
        style = "D" * bool(box.border) + "F" * bool(box.fill)
        if not radius:
            file.rect(at.x, at.y, at.w, at.h, style)
        elif at.w == at.h == 2 * radius:
            file.ellipse(at.x, at.y, at.w, at.h, style)
        else:
            file.polygon(_rounded(at, radius), style=style)

    def _mosaic(self, mosaic: Mosaic) -> None:
        file, (left, top, side, across, codes, _) = self._file, mosaic
        if len(codes) > MOST_SQUARES:
            file.image(BytesIO(mosaic.png()), left, top, across * side, len(mosaic.rows) * side)
            return
        for colour, strips in mosaic.strips().items():
            file.set_fill_color(*colour)
            for x, y, width, height in strips:
                file.rect(left + x * side, top + y * side, width * side + SEAM, height * side + SEAM, "F")


def _rounded(rect: Rect, radius: float) -> list[Point]:
    """Return its outline in short steps. fpdf2's own rounded boxes show seams."""
    inner = inset(rect, radius, radius)
    centres = (inner.right, inner.bottom), (inner.x, inner.bottom), (inner.x, inner.y), (inner.right, inner.y)
    turns = (
        (centre, tau * (corner + step / 8) / 4) for corner, centre in enumerate(centres) for step in range(9)
    )
    return [(x + radius * cos(angle), y + radius * sin(angle)) for (x, y), angle in turns]


@lru_cache(maxsize=256)
def _paths(svg: str) -> GraphicsContext:
    """Return the picture, one unit wide."""
    return SVGObject(svg).transform_to_rect_viewport(1, 1, 1, ignore_svg_top_attrs=True)[2]
