"""All the pictures of one page, as SVG. A tag that several of them share is stored once."""

from collections import deque
from collections.abc import Iterable
from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from explorer.board.scene import Scene
from explorer.board.square import has_names
from explorer.playback.picture import Badge, Picture
from explorer.view import symbols
from explorer.view.board import Extras, draw_board
from explorer.view.camera import Camera, SheetView, Viewport
from explorer.view.drawing import Drawing
from explorer.view.graph import legible_view, plan_for
from explorer.view.panes import draw_layers_pane
from explorer.view.pen import MARKS_FROM
from explorer.view.puzzle import marks_for
from explorer.view.rect import Rect, inset
from explorer.view.shapes import Box, Mosaic, Shape, Stamps
from explorer.view.svg import NAMESPACES, STYLE, SvgPainter
from explorer.view.text import VECTOR_RULER
from explorer.view.theme import Theme

AREA = Rect(0, 0, 380, 380)  # about a phone's width, so that digits are sized for one
MOST_MARKED = 51  # squares a side that get marks, which a large screen or a pinch can then read
COARSE = 1.8  # pixels a unit, for a larger board
EDGE = 9  # units, for a pin that stands out over the board
MOST_VECTORS = 32 * 32  # cells. More would change in every frame, so the page gets them as bytes.
GRAPH = Rect(0, 0, 400, 320)
CHART = Rect(0, 0, 380, 240)

Data = dict[str, object]  # as JSON holds it


class Pictures:
    def __init__(self, theme: Theme, extras: Extras, most_frames: int) -> None:
        self.theme, self.extras = theme, extras
        self.most_frames = most_frames  # of an animation
        self.longest_animation = 0
        self._painter = SvgPainter()
        self._tags: dict[str, int] = {}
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
        palette = {code: mosaic.palette[code] for code in np.flatnonzero(np.bincount(rows.ravel())).tolist()}
        self._mosaics.append({"at": len(self.cells), "shape": rows.shape, "base": base, "palette": palette})
        self._recent.append((number, rows))
        self.cells += change.tobytes()
        return number

    def board(self, picture: Picture, flipped: bool = False) -> Data:
        view = _view(picture.scene, flipped)
        drawing = Drawing(self.theme, VECTOR_RULER, view.scale)
        draw_board(drawing, view, picture, self.extras)
        mosaic = next((shape for shape in drawing.shapes if isinstance(shape, Mosaic)), None)
        if mosaic is None:  # a graph, whose labels are made for a card
            at = view.rect
            return self._keep([Box(at.x, at.y, at.w, at.h, self.theme.card, at.w / 40), *drawing.shapes], at)
        if len(mosaic.codes) <= MOST_VECTORS:
            return self._keep(drawing.shapes, _frame(view))
        on_top = self._keep((shape for shape in drawing.shapes if shape is not mosaic), _frame(view))
        return on_top | {"mosaic": self._keep_mosaic(mosaic), "inset": _inset(view)}

    def chart(self, picture: Picture) -> Data:
        """Keep the layers' sizes, or the search tree."""
        drawing = Drawing(self.theme, VECTOR_RULER, 2)
        draw_layers_pane(drawing, inset(CHART, 2, 4), picture)
        return self._keep(drawing.shapes, CHART.scaled(2))

    def man(self, name: str, is_white: bool) -> str:
        """Return the name of its sprite."""
        sprite = f"white {name}" if is_white else f"black {name}"
        self._sprites[sprite] = symbols.piece(name, 90, is_white)
        return sprite

    def finish(self) -> Data:
        stamps = {name: Stamps(symbol, [0], [0]) for name, symbol in self._sprites.items()}
        return {
            "svg": f"<svg {NAMESPACES} {STYLE}>",
            "tags": list(self._tags),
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


def _frame(view: Viewport) -> Rect:
    """Return the board with its coordinates."""
    left, area = 28 if has_names(view.size) else 42, view.area
    return Rect(area.x - left, area.y - EDGE, area.w + left + EDGE, area.h + EDGE + 28).in_pixels(view.scale)


def _inset(view: Viewport) -> str:
    """Return where the squares lie in their picture, as CSS says it."""
    frame, rect = _frame(view), view.rect
    margins = (
        (rect.y - frame.y) / frame.h,
        (frame.right - rect.right) / frame.w,
        (frame.bottom - rect.bottom) / frame.h,
        (rect.x - frame.x) / frame.w,
    )
    return " ".join(f"{margin:.3%}" for margin in margins)


def squares_of(scene: Scene, flipped: bool = False) -> Data:
    """Return where the squares lie in a board's picture, and their names from the top left.

    A graph's nodes have centres of their own, in units of which a node's button has 100.
    """
    size, view = scene.size, _view(scene, flipped)
    if isinstance(view, SheetView):
        plan, corner = plan_for(view, VECTOR_RULER), view.corner
        unit = 2.7 * plan.radius / 100
        return {
            "size": [round(view.rect.w / unit), round(view.rect.h / unit)],
            "names": [vertex.name for vertex in view.graph.vertices],
            "centres": [
                [round(at.real), round(at.imag)] for at in ((corner + at) / unit for at in plan.centres)
            ],
            "inset": "0",
        }
    names = [scene.name((x, y)) for y in reversed(range(size.height)) for x in range(size.width)]
    return {
        "across": size.width,
        "names": names[::-1] if flipped else names,
        "inset": _inset(view),
    }
