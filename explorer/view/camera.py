"""Which part of the board shows, and where: the one mapping that drawing and clicking share."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.board.board import Board, Cells
from explorer.board.own_graph import SHEET, OwnGraph
from explorer.board.scene import Scene
from explorer.board.square import Size, Square, has_names
from explorer.view.rect import Point, Rect, around

Floats = NDArray[np.float64]
CLOSEST_GRAPH = 8  # times
FEWEST_SQUARES = 6  # across the view, at the closest zoom


class Camera(NamedTuple):
    zoom: float = 1.0  # 1 fits the whole board
    x: float = 0.5  # the middle of the view, as a share of the board
    y: float = 0.5
    flipped: bool = False  # seen from Black's side


class Viewport:
    """A board of some size in an area of the layout. All that it gives and takes is in pixels."""

    def __init__(self, area: Rect, scale: float, size: Size, camera: Camera) -> None:
        self.size, self.scale, self.flipped = size, scale, camera.flipped
        self.zoom = min(camera.zoom, self._closest)
        gutter = 28 if has_names(size) else 40  # for the coordinates
        room = Rect(area.x + gutter, area.y, area.w - gutter, area.h - 28).in_pixels(scale)
        # Not the room's own pixels, which would depend on where it lies.
        limits = [max(1, round(length * scale)) for length in (area.w - gutter, area.h - 28)]
        cell = min(limit / squares for limit, squares in zip(limits, size, strict=True))
        if cell % 1 < cell / 12:
            cell = floor(cell)  # whole pixels for each square look best, where that costs little room
        self.cell: float = cell * self.zoom
        # A closer look at a rectangle widens its short side, as far as there is room.
        width, height = (
            max(1, round(min(squares * self.cell, size.longest * cell, limit)))
            for limit, squares in zip(limits, size, strict=True)
        )
        self.rect = Rect(room.x + room.w // 2 - width // 2, room.y + room.h // 2 - height // 2, width, height)
        self.area = self.rect.scaled(1 / scale)  # the same in layout units
        self._across, self._up = width / self.cell, height / self.cell
        self.left = max(0.0, min(camera.x * size.width - self._across / 2, size.width - self._across))
        self.bottom = max(0.0, min(camera.y * size.height - self._up / 2, size.height - self._up))

    @property
    def _closest(self) -> float:
        return max(1, self.size.longest / FEWEST_SQUARES)

    @property
    def columns(self) -> range:
        return range(floor(self.left), min(self.size.width, ceil(self.left + self._across)))

    @property
    def rows(self) -> range:
        return range(floor(self.bottom), min(self.size.height, ceil(self.bottom + self._up)))

    def pixel_at(self, point: Point) -> Point:
        """Of a point in layout units."""
        return point[0] * self.scale, point[1] * self.scale

    def shows(self, square: Square) -> bool:
        return square[0] in self.columns and square[1] in self.rows

    def centre(self, square: Point) -> Point:
        x, y = square[0] + 0.5 - self.left, square[1] + 0.5 - self.bottom
        return self._turned((self.rect.x + x * self.cell, self.rect.bottom - y * self.cell))

    def _turned(self, pixel: Point) -> Point:
        """Half a turn about the middle, if the board is flipped."""
        rect, (x, y) = self.rect, pixel
        return (rect.x + rect.right - x, rect.y + rect.bottom - y) if self.flipped else pixel

    def centres(self, xs: Cells | Floats, ys: Cells | Floats) -> tuple[Floats, Floats]:
        (x, y), step = self.centre((0, 0)), np.float64(-self.cell if self.flipped else self.cell)
        return x + xs * step, y - ys * step

    def rect_of(self, square: Square) -> Rect:
        return around(self.centre(square), self.cell, self.cell).in_pixels()

    def _on_board(self, pixel: Point) -> Point:
        pixel = self._turned(pixel)
        x, y = pixel[0] - self.rect.x, self.rect.bottom - pixel[1]
        return self.left + x / self.cell, self.bottom + y / self.cell

    def nearest_square(self, pixel: Point) -> Square:
        (x, y), columns, rows = self._on_board(pixel), self.columns, self.rows
        return min(max(floor(x), columns[0]), columns[-1]), min(max(floor(y), rows[0]), rows[-1])

    def square_at(self, pixel: Point) -> Square | None:
        return self.nearest_square(pixel) if self.rect.holds(pixel) else None

    def cells(self, board: Board, margin: int = 0) -> Cells:
        """Return the cells in view, and so many more on each side."""
        rows, columns = (
            np.arange(max(0, part.start - margin), min(side, part.stop + margin))
            for part, side in ((self.rows, self.size.height), (self.columns, self.size.width))
        )
        cells: Cells = (rows[:, None] + 1) * board.stride + columns
        return cells.ravel()

    def zoomed(self, factor: float, pixel: Point) -> Camera:
        """Closer or further, with the same spot of the board under that pixel."""
        zoom = min(max(1.0, self.zoom * factor), self._closest)
        (x, y), (middle_x, middle_y) = self._on_board(pixel), self._on_board(self.rect.center)
        kept = self.zoom / zoom
        return self._looking_at(zoom, x + (middle_x - x) * kept, y + (middle_y - y) * kept)

    def panned(self, dx: float, dy: float) -> Camera:
        """The board dragged by so many pixels."""
        x, y = self.rect.center
        x, y = self._on_board((x - dx, y - dy))
        return self._looking_at(self.zoom, x, y)

    def _looking_at(self, zoom: float, x: float, y: float) -> Camera:
        return Camera(zoom, x / self.size.width, y / self.size.height, self.flipped)

    def including(self, square: Square, margin: float = 0) -> Camera:
        """Moved just far enough to show the square, and so many pixels around it."""
        (x, y), inner = self.centre(square), self.rect.inflate(*[-self.cell - 2 * margin] * 2)
        return self.panned(min(max(x, inner.x), inner.right) - x, min(max(y, inner.y), inner.bottom) - y)


class SheetView(Viewport):
    """A graph's sheet, stretched to fill its area. That moves the nodes, and leaves them round."""

    def __init__(self, area: Rect, scale: float, graph: OwnGraph, camera: Camera) -> None:
        self.graph, self.size, self.scale, self.camera, self.flipped = graph, SHEET, scale, camera, False
        self.zoom, self.area, self.rect = min(camera.zoom, self._closest), area, area.in_pixels(scale)
        self.whole = max(1, area.w * scale) * self.zoom, max(1, area.h * scale) * self.zoom
        self.across, self.up = self.whole[0] / SHEET.width, self.whole[1] / SHEET.height  # pixels a unit
        self.cell = min(self.across, self.up)
        self._across, self._up = SHEET.width / self.zoom, SHEET.height / self.zoom
        self.left = max(0.0, min(camera.x * SHEET.width - self._across / 2, SHEET.width - self._across))
        self.bottom = max(0.0, min(camera.y * SHEET.height - self._up / 2, SHEET.height - self._up))
        self.corner = complex(*self.centre((0, 0)))  # the pixel from which a plan counts

    @property
    def _closest(self) -> float:
        return CLOSEST_GRAPH

    def centre(self, square: Point) -> Point:
        x, y = square[0] - self.left, square[1] - self.bottom
        return self.rect.x + x * self.across, self.rect.bottom - y * self.up

    def _on_board(self, pixel: Point) -> Point:
        x, y = pixel[0] - self.rect.x, self.rect.bottom - pixel[1]
        return self.left + x / self.across, self.bottom + y / self.up


def view_of(scene: Scene, area: Rect, scale: float, camera: Camera) -> Viewport:
    if scene.own_graph:
        return SheetView(area, scale, scene.own_graph, camera)
    return Viewport(area, scale, scene.size, camera)
