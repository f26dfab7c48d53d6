"""All the pictures of one page, as SVG. A tag that several of them share is stored once."""

from collections import deque
from collections.abc import Iterable
from dataclasses import astuple
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from explorer.board.scene import Scene
from explorer.board.square import has_names, square_name
from explorer.playback.picture import Badge, Picture
from explorer.view import symbols
from explorer.view.board import Extras, draw_board
from explorer.view.camera import Camera, SheetView, Viewport
from explorer.view.drawing import Drawing
from explorer.view.graph import legible_view, plan_for
from explorer.view.pages.spoken import described, rows_in
from explorer.view.panes import draw_layers_pane
from explorer.view.pen import MARKS_FROM
from explorer.view.puzzle import marks_for
from explorer.view.rect import Rect, inset
from explorer.view.shapes import Box, Mosaic, Shape, Stamps
from explorer.view.svg import NAMESPACES, STYLE, SvgPainter
from explorer.view.text import VECTOR_RULER, Ruler
from explorer.view.theme import Colour, Theme

AREA = Rect(0, 0, 380, 380)  # about a phone's width, so that digits are sized for one
MOST_MARKED = 51  # squares a side that get marks, which a large screen or a pinch can then read
COARSE = 1.8  # pixels a unit, for a larger board
EDGE = 9  # units, for a pin that stands out over the board
MOST_VECTORS = 32 * 32  # cells. More would change in every frame, so the page gets them as bytes.
GRAPH = Rect(0, 0, 400, 320)
OPENING = f"<svg {NAMESPACES} {STYLE}>"  # of every picture
CHART = Rect(0, 0, 380, 240)

Data = dict[str, object]  # as JSON holds it


class Pictures:
    def __init__(self, theme: Theme, extras: Extras, most_frames: int) -> None:
        self.theme, self.extras = theme, extras
        self.most_frames = most_frames  # of an animation
        self.longest_animation = 0
        self._painter = SvgPainter()
        self._tags: dict[str, int] = {}
        self._notes: dict[str, int] = {}
        self._mosaics: list[Data] = []
        self._recent: deque[tuple[int, NDArray[np.uint8]]] = deque(maxlen=2)  # one for each lane of a race
        self.cells = bytearray()  # of all the mosaics
        self._sprites = {  # that the page puts on the board itself, where a square is 100 wide
            **marks_for(100, theme)._asdict(),
            **{f"badge.{badge.name.lower()}": symbols.badge(badge, 100, theme) for badge in Badge},
            "no star": symbols.star(80, theme, is_full=False),
        }

    def _keep(self, shapes: Iterable[Shape], frame: Rect) -> Data:
        numbers = [self._tags.setdefault(tag, len(self._tags)) for tag in self._painter.tags(shapes)]
        return {"frame": astuple(frame), "tags": numbers}

    def _keep_mosaic(self, mosaic: Mosaic) -> int:
        """Return its number. Only its difference from a recent one is stored, as that packs well."""
        rows, number = mosaic.rows, len(self._mosaics)
        changes = [(base, rows ^ earlier) for base, earlier in self._recent if earlier.shape == rows.shape]
        base, change = min([(None, rows), *changes], key=lambda pair: np.count_nonzero(pair[1]))
        palette = palette_of(mosaic)
        self._mosaics.append({"at": len(self.cells), "shape": rows.shape, "base": base, "palette": palette})
        self._recent.append((number, rows))
        self.cells += change.tobytes()
        return number

    def board(self, picture: Picture, flipped: bool = False) -> Data:
        view = _view(picture.scene, flipped)
        drawing = Drawing(self.theme, VECTOR_RULER, view.scale)
        draw_board(drawing, view, picture, self.extras)
        shapes, cells = shapes_and_cells(drawing, view)
        board = self._keep(shapes, frame_of(view))
        return board | {"mosaic": self._keep_mosaic(cells), "inset": inset_of(view)} if cells else board

    def notes(self, picture: Picture, flipped: bool = False) -> list[list[int]]:
        """Return by row the number of what a screen reader says of each square."""
        rows = rows_in(_view(picture.scene, flipped))
        notes = iter(described(picture, tuple(chain(*rows))))
        return [[self._notes.setdefault(next(notes), len(self._notes)) for _ in row] for row in rows]

    def chart(self, picture: Picture) -> Data:
        return self._keep(*chart_of(picture, self.theme, VECTOR_RULER))

    def man(self, name: str, is_white: bool) -> str:
        """Return the name of its sprite."""
        sprite = f"white {name}" if is_white else f"black {name}"
        self._sprites[sprite] = symbols.piece(name, 90, is_white)
        return sprite

    def finish(self) -> Data:
        stamps = {name: Stamps(symbol, [0], [0]) for name, symbol in self._sprites.items()}
        return {
            "svg": OPENING,
            "tags": list(self._tags),
            "notes": list(self._notes),
            "mosaics": self._mosaics,
            "sprites": {name: next(self._painter.tags([stamp])) for name, stamp in stamps.items()},
            "definitions": self._painter.definitions,
        }


def _view(scene: Scene, flipped: bool) -> Viewport:
    size = scene.size
    if graph := scene.own_graph:  # a large one has small type, for a pinch to read
        return legible_view(SheetView(GRAPH, 8, graph, Camera()), VECTOR_RULER, finest=1)
    scale = (
        max(1.0, (MARKS_FROM + 3) * size.longest / (AREA.w - 40)) if size.longest <= MOST_MARKED else COARSE
    )
    return Viewport(AREA, scale, size, Camera(flipped=flipped))


def shapes_and_cells(drawing: Drawing, view: Viewport) -> tuple[list[Shape], Mosaic | None]:
    """Return a board's shapes for SVG, and its cells if they are too many for that."""
    mosaic = next((shape for shape in drawing.shapes if isinstance(shape, Mosaic)), None)
    if mosaic is None:  # a graph, whose labels are made for a card
        at = view.rect
        return [Box(at.x, at.y, at.w, at.h, drawing.theme.card, at.w / 40), *drawing.shapes], None
    if len(mosaic.codes) <= MOST_VECTORS:
        return drawing.shapes, None
    return [shape for shape in drawing.shapes if shape is not mosaic], mosaic


def palette_of(mosaic: Mosaic) -> dict[int, Colour]:
    return {code: mosaic.palette[code] for code in np.flatnonzero(np.bincount(mosaic.rows.ravel())).tolist()}


def chart_of(picture: Picture, theme: Theme, ruler: Ruler) -> tuple[list[Shape], Rect]:
    """Return the layers' sizes, or the search tree, and its frame."""
    drawing = Drawing(theme, ruler, 2)
    draw_layers_pane(drawing, inset(CHART, 2, 4), picture)
    return drawing.shapes, CHART.scaled(2)


def frame_of(view: Viewport) -> Rect:
    """Return the board with its coordinates."""
    if isinstance(view, SheetView):
        return view.rect
    left, area = 28 if has_names(view.size) else 42, view.area
    return Rect(area.x - left, area.y - EDGE, area.w + left + EDGE, area.h + EDGE + 28).in_pixels(view.scale)


def css_inset(rect: Rect, frame: Rect) -> str:
    """Return where a rectangle lies in a frame, as CSS says it."""
    margins = (
        (rect.y - frame.y) / frame.h,
        (frame.right - rect.right) / frame.w,
        (frame.bottom - rect.bottom) / frame.h,
        (rect.x - frame.x) / frame.w,
    )
    return " ".join(f"{margin:.3%}" for margin in margins)


def inset_of(view: Viewport) -> str:
    return css_inset(view.rect, frame_of(view))


def squares_of(scene: Scene, flipped: bool = False) -> Data:
    return squares_in(_view(scene, flipped), VECTOR_RULER)


def squares_in(view: Viewport, ruler: Ruler) -> Data:
    """Return where the squares in view lie in a board's picture, and their names from the top left.

    A graph's nodes have centres of their own, in units of which a node's button has 100.
    """
    if isinstance(view, SheetView):
        plan, corner = plan_for(view, ruler), view.corner
        unit = 2.7 * plan.radius / 100
        return {
            "size": [round(view.rect.w / unit), round(view.rect.h / unit)],
            "names": [vertex.name for vertex in view.graph.vertices],
            "centres": [
                [round(at.real), round(at.imag)] for at in ((corner + at) / unit for at in plan.centres)
            ],
            "inset": "0",
        }
    names = [square_name(square, view.size) for square in chain(*rows_in(view))]
    return {"across": len(view.columns), "names": names, "inset": inset_of(view)}
