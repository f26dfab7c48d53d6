"""Puts drawings into a PDF, a page for each."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from itertools import product
from math import cos, sin, tau
from pathlib import Path
from tempfile import TemporaryDirectory

from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.fonts import TTFFont
from fpdf.svg import SVGObject

from explorer.view.rect import Point, Rect, inset
from explorer.view.scripts import has_leftward
from explorer.view.shapes import MOST_SQUARES, Art, Box, Clip, Line, Mosaic, Polygon, Shape, Stamps, Text
from explorer.view.shaping import Cluster
from explorer.view.text import BASELINE, Font, check_letters
from explorer.view.theme import Colour
from explorer.words import NAME

SEAM = 0.3  # pixels by which cells overlap, or viewers would show a hairline between them


class Pdf:
    def __init__(self, size: Point, pixel: float, title: str, subject: str = "") -> None:
        """The page's size is in the drawing's pixels, and a pixel is so many points."""
        self._file = file = FPDF(unit=pixel, format=size)
        self._pixel = pixel
        self._shaped: dict[str, dict[Cluster, str]] = {}  # by font, the letter that stands for each cluster
        file.set_auto_page_break(False)
        file.set_title(title)
        file.set_subject(subject)
        file.set_creator(NAME)
        file.set_producer(NAME)
        file.set_lang("en")
        # A fixed date, so that the same input gives the same bytes.
        file.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))

    def add_page(self, shapes: Sequence[Shape]) -> None:
        self._add_font_for(dict.fromkeys(_clusters(shapes)))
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

    def _add_font_for(self, clusters: Collection[Cluster]) -> None:
        if not clusters or any(codes.keys() >= set(clusters) for codes in self._shaped.values()):
            return
        from explorer.view.pdf_fonts import FIRST_CODE, font_file  # only now, as few files need it

        name = f"shaped{len(self._shaped)}"
        with TemporaryDirectory() as folder:
            (path := Path(folder, f"{name}.ttf")).write_bytes(font_file(list(clusters), name))
            self._file.add_font(name, fname=path)
            font = self._file.fonts[name]
            assert isinstance(font, TTFFont)
            font.ttfont.ensureDecompiled()  # before the file goes
            font.ttfont.close()
        self._shaped[name] = {cluster: chr(code) for code, cluster in enumerate(clusters, FIRST_CODE)}
        for code, cluster in enumerate(clusters, FIRST_CODE):
            if glyph := font.subset.get_glyph(unicode=code):  # for copying, which turns leftward text round
                glyph.unicode = tuple(
                    map(ord, cluster.letters[:: -1 if has_leftward(cluster.letters) else 1])
                )

    def _in_font(self, text: str, font: Font) -> tuple[str, str]:
        """Return the name of the file's font for the text, and the text in that font's letters."""
        if font.has_all(text):
            if font.lower() not in self._file.fonts:
                self._file.add_font(font, fname=font.file)
            return font, text
        if not (clusters := font.shaped(text)):  # all of it is invisible
            return self._in_font("", font)
        name = next(name for name, codes in reversed(self._shaped.items()) if codes.keys() >= set(clusters))
        return name, "".join(self._shaped[name][cluster] for cluster in clusters)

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
                name, letters = self._in_font(text, font)
                file.set_font(name, size=size * self._pixel)
                file.set_text_color(*colour)
                file.set_fill_color(*colour)
                file.text(left + right, middle + BASELINE * size + down, letters)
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


def _clusters(shapes: Iterable[Shape]) -> Iterator[Cluster]:
    for shape in shapes:
        if isinstance(shape, Stamps):
            yield from _clusters(shape.symbol.parts)
        elif isinstance(shape, Text) and not shape.font.has_all(shape.text):
            check_letters(shape.text, shape.font)
            yield from shape.font.shaped(shape.text)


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
