"""A live page's pictures, as SVG. Each symbol is sent once, with the first picture that has it."""

from base64 import b64encode
from dataclasses import astuple
from itertools import chain

from explorer.live.stage import Stage
from explorer.playback.picture import Picture
from explorer.playback.pointing import pointed
from explorer.view.board import Extras, advise_zoom, draw_board, frame_square, label_square
from explorer.view.camera import SheetView, Viewport
from explorer.view.drawing import Drawing
from explorer.view.pages.pictures import (
    Data,
    chart_of,
    css_inset,
    frame_of,
    inset_of,
    palette_of,
    shapes_and_cells,
    squares_in,
)
from explorer.view.pages.spoken import MOST_SQUARES, described, rows_in
from explorer.view.rect import Rect
from explorer.view.shapes import Mosaic
from explorer.view.svg import SvgPainter
from explorer.view.theme import Theme

MOST_DEFINITIONS = 3000  # then the page drops them all, as each size of a zoom has its own


class LivePictures:
    def __init__(self, stage: Stage, theme: Theme, extras: Extras) -> None:
        self.stage, self.theme, self.extras = stage, theme, extras
        self.painter, self._sent = SvgPainter(), 0
        self._squares: tuple[object, Data] = None, {}  # with the view that they are of

    def new_definitions(self) -> tuple[int, str]:
        """Return how many the page keeps of those that it has, and those that it lacks."""
        first, new = self._sent, self.painter.definitions_from(self._sent)
        self._sent += len(new)
        if self._sent > MOST_DEFINITIONS:
            self.painter, self._sent = SvgPainter(), 0
        return first, "".join(new)

    def chart(self, picture: Picture) -> Data:
        shapes, frame = chart_of(picture, self.theme, self.stage.ruler)
        return {"frame": astuple(frame), "tags": list(self.painter.tags(shapes))}

    def board(self, picture: Picture) -> Data:
        stage, view, note = self.stage, self.stage.view, ""
        drawing, has_cursor = Drawing(self.theme, stage.ruler, view.scale), not isinstance(view, SheetView)
        if stage.pointing and has_cursor:
            picture, note = pointed(picture, stage.cursor, not stage.editor.painting)
        draw_board(drawing, view, picture, self.extras)
        advise_zoom(drawing, view, picture)
        if note and view.shows(stage.cursor):
            is_keyed = stage.pointing == "keys"
            frame_square(
                drawing,
                view,
                stage.cursor,
                self.theme.focus if is_keyed else self.theme.ink,
                2 + 3 * is_keyed,
            )
            label_square(drawing, view, stage.cursor, note)
        shapes, cells = shapes_and_cells(drawing, view)
        board: Data = {"frame": astuple(frame_of(view)), "tags": list(self.painter.tags(shapes))}
        return board | {"inset": inset_of(view), "mosaic": _cells(cells, view)} if cells else board

    def notes(self, picture: Picture) -> dict[str, str]:
        """Return what a screen reader says of each square that has a button, or else of the keys' cursor."""
        stage = self.stage
        squares = tuple(chain(*rows_in(stage.view))) or (stage.cursor,) * (stage.pointing == "keys")
        return dict(zip(map(picture.scene.name, squares), described(picture, squares), strict=True))

    def squares(self) -> Data:
        """Return the buttons that lie over the picture. Where there would be too many, one has the board."""
        view, scene = self.stage.view, self.stage.scene
        key = scene.own_graph, scene.size, self.stage.room, self.stage.camera
        if key != self._squares[0]:
            self._squares = key, self._buttons(view) | {"isZoomed": view.zoom > 1}
        return self._squares[1]

    def _buttons(self, view: Viewport) -> Data:
        if isinstance(view, SheetView):
            return squares_in(view, self.stage.ruler)
        columns, rows = view.columns, view.rows
        if len(columns) * len(rows) > MOST_SQUARES:
            return {"inset": inset_of(view), "names": []}
        left, top = view.centre((columns[0] - 0.5, rows[-1] + 0.5))
        grid = Rect(left, top, len(columns) * view.cell, len(rows) * view.cell)
        return squares_in(view, self.stage.ruler) | {"place": css_inset(grid, view.rect)}


def _cells(mosaic: Mosaic, view: Viewport) -> Data:
    down, across = mosaic.rows.shape
    place = Rect(mosaic.x, mosaic.y, across * mosaic.side, down * mosaic.side)
    return {
        "shape": (down, across),
        "cells": b64encode(mosaic.codes).decode(),
        "palette": palette_of(mosaic),
        "place": css_inset(place, view.rect),
    }
