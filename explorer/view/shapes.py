"""All that a drawing is made of, and so all that a painter must know. Lengths are in pixels."""

from collections.abc import Sequence
from io import BytesIO
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.view.rect import Point, Rect, inset
from explorer.view.text import Font
from explorer.view.theme import Colour

MOST_SQUARES = 300 * 300  # of a mosaic in SVG or PDF. One with more becomes an image.


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float
    fill: Colour | None
    radius: float = 0
    border: Colour | None = None  # lies inside the edge
    thickness: float = 1  # of the border

    def outline(self) -> tuple[Rect, float]:
        """Return the rectangle and the radius along the middle of its border."""
        half = self.thickness / 2 if self.border else 0
        rect = inset(Rect(self.x, self.y, self.w, self.h), half, half)
        return rect, max(0, min(self.radius - half, rect.w / 2, rect.h / 2))


class Line(NamedTuple):
    """One or more unbroken runs, with round ends and joints."""

    runs: Sequence[Sequence[Point]]
    colour: Colour
    width: float


class Polygon(NamedTuple):
    corners: Sequence[Point]
    colour: Colour


class Text(NamedTuple):
    text: str
    left: float
    middle: float
    width: float  # as the drawing's ruler measured it
    size: int
    font: Font
    colour: Colour
    is_whole: bool = True  # False if there was no room for all that was to be said


class Art(NamedTuple):
    """An SVG file of paths, which fills a square."""

    svg: str
    x: float
    y: float
    side: float


class Symbol(NamedTuple):
    """A small picture, measured from its own top left. It is a value, so a painter makes it only once."""

    w: int
    h: int
    parts: tuple[Box | Line | Text | Art, ...]


class Stamps(NamedTuple):
    """A symbol with its middle at each of these places."""

    symbol: Symbol
    xs: Sequence[float]
    ys: Sequence[float]


class Mosaic(NamedTuple):
    """Rows of square cells from the top left, each a byte that names a colour of the palette."""

    x: float
    y: float
    side: float
    across: int
    codes: bytes
    palette: Sequence[Colour]

    @property
    def rows(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.codes, np.uint8).reshape(-1, self.across)

    def strips(self) -> dict[Colour, list[tuple[int, int, int, int]]]:
        """Return it as rectangles of cells, by colour. The first is the ground, which lies under all."""
        rows = self.rows
        ground = self.palette[int(np.bincount(rows.ravel()).argmax())]
        strips = {ground: [(0, 0, self.across, len(rows))]}
        for y, row in enumerate(rows.tolist()):
            x = 0
            for colour, cells in groupby(self.palette[code] for code in row):
                width = len(list(cells))
                if colour != ground:
                    strips.setdefault(colour, []).append((x, y, width, 1))
                x += width
        return strips

    def png(self) -> bytes:
        """Return it as an image with a pixel for each cell."""
        from PIL import Image  # only now, to keep the start quick

        image, file = Image.frombytes("P", self.rows.shape[::-1], self.codes), BytesIO()
        image.putpalette(bytes(chain.from_iterable(self.palette)))
        image.remap_palette(sorted(set(self.codes))).save(file, "PNG", optimize=True)
        return file.getvalue()


class Clip(NamedTuple):
    """Until the next clip, only what lies in this rectangle shows. None shows all."""

    rect: Rect | None


Shape = Box | Line | Polygon | Text | Art | Stamps | Mosaic | Clip
