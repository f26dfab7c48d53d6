"""Drawing on one view of a board: symbols on its squares, and lines and arrows between them."""

from collections.abc import Sequence
from itertools import chain, pairwise
from math import dist

import numpy as np

from explorer.board.board import Board, Cells, Mask
from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.square import Square
from explorer.view import symbols
from explorer.view.camera import Floats, Viewport
from explorer.view.drawing import Drawing
from explorer.view.paths import Bends
from explorer.view.rect import Point
from explorer.view.shapes import Line, Polygon, Stamps, Symbol
from explorer.view.theme import Colour

MARKS_FROM = 17  # pixels a square: from here on, squares have room for marks and arrows
MOST_POINTS = 2500  # of one line


class Pen:
    def __init__(self, drawing: Drawing, view: Viewport, l_jumps: bool = False) -> None:
        self.add, self.theme, self.ruler = drawing.add, drawing.theme, drawing.ruler
        self.view, self.l_jumps = view, l_jumps
        self.is_roomy = view.cell >= MARKS_FROM
        self.width = max(
            self.theme.line * view.scale, min(view.cell / 13, 2.5 * self.theme.line * view.scale)
        )

    def size(self, squares: float = 1) -> int:
        """Return so many squares as whole pixels."""
        return round(self.view.cell * squares)

    def put(self, symbol: Symbol, pixel: Point) -> None:
        self.add(Stamps(symbol, [pixel[0]], [pixel[1]]))

    def put_many(self, symbol: Symbol, xs: Floats, ys: Floats) -> None:
        if len(xs):
            self.add(Stamps(symbol, xs.tolist(), ys.tolist()))

    def stamp(self, symbol: Symbol, square: Point, right: float = 0, down: float = 0) -> None:
        """Put a symbol on a square, or some part of a square away from its middle."""
        x, y = self.view.centre(square)
        self.put(symbol, (x + right * self.view.cell, y + down * self.view.cell))

    def stamp_cells(self, symbol: Symbol, board: Board, cells: Cells) -> None:
        self.put_many(symbol, *self.view.centres(*board.coordinates(cells)))

    def landing(self, square: Square, colour: Colour) -> None:
        self.stamp(symbols.disc(max(4, self.size(0.28)), colour), square)

    def plate(self, text: str, colour: Colour, height: int, widest: int) -> Symbol:
        return symbols.plate(text, colour, height, widest, self.theme, self.ruler)

    def mark(self, side: Side, waits: bool, text: str, size: int) -> Symbol:
        return symbols.mark(side, waits, text, size, self.theme, self.ruler)

    def links(self, board: Board, firsts: Cells, lasts: Cells, colour: Colour, weight: float) -> None:
        """Draw many straight lines at once."""
        ends = [self.view.centres(*board.coordinates(cells)) for cells in (firsts, lasts)]
        self.add(Line(np.transpose(ends, (2, 0, 1)).tolist(), colour, self.width * weight))

    def line(self, way: Squares, colour: Colour, dotted: bool = False) -> None:
        """Draw a whole way as one line with a halo, for squares too small for arrows."""
        (xs, ys), view = way.bends.coordinates, self.view
        seen = np.flatnonzero(_passes(xs, view.columns) & _passes(ys, view.rows))
        skip = 1 + len(seen) // MOST_POINTS  # a maze's route has more bends than the view has room for
        begins = seen[::skip]
        ends = (begins + skip).clip(max=len(xs) - 1)
        firsts, lasts = (np.array(view.centres(xs[at], ys[at])).T.tolist() for at in (begins, ends))
        breaks = [0, *(np.flatnonzero(begins[1:] != ends[:-1]) + 1).tolist(), len(begins)]
        runs = [[firsts[first], *lasts[first:stop]] for first, stop in pairwise(breaks) if first < stop]
        if dotted:
            self._dots(runs, colour, self.width)
        else:
            self.add(Line(runs, self.theme.card, round(self.width) + 2 * round(view.scale + 0.2)))
            self.add(Line(runs, colour, self.width))

    def arrow(
        self, path: Bends, colour: Colour, clear: Point, weight: float = 1.0, dotted: bool = False
    ) -> None:
        """It keeps so many squares clear of the path's first point and of its last."""
        view, width = self.view, self.width * weight
        points = [complex(*view.centre(point)) for point in path]  # so that times 1j is a quarter turn
        onward, inward = (step / abs(step) for step in (points[1] - points[0], points[-1] - points[-2]))
        points[0] += onward * clear[0] * view.cell
        tip = points[-1] - inward * clear[1] * view.cell
        length = min(2.2 * width + 4 * view.scale, max(3.0, ((tip - points[-2]) / inward).real))
        points[-1] = base = tip - inward * length
        shaft = [[(point.real, point.imag) for point in points]]
        if dotted:
            self._dots(shaft, colour, width)
        else:
            if len(path) > 2:  # a halo, so that an L is seen to pass over what it crosses
                self.add(Line(shaft, self.theme.card, round(width) + 2 * round(view.scale)))
            self.add(Line(shaft, colour, width))
        across = inward * 1j * max(length * 0.55, width)
        self.add(Polygon([(at.real, at.imag) for at in (tip, base + across, base - across)], colour))

    def _dots(self, runs: Sequence[Sequence[Point]], colour: Colour, width: float) -> None:
        size, frame = max(2, round(width * 1.4)), self.view.rect.inflate(20, 20)
        for first, last in chain.from_iterable(map(pairwise, runs)):
            xs, ys = np.linspace(first, last, 2 + int(dist(first, last) / size / 1.9)).T
            seen = (frame.x < xs) & (xs < frame.right) & (frame.y < ys) & (ys < frame.bottom)
            self.put_many(symbols.disc(size, colour), xs[seen], ys[seen])


def _passes(stops: Cells, part: range) -> Mask:
    """Return which legs between these stops come into a part of the board, along one axis."""
    before, beyond = stops < part.start, stops >= part.stop
    return ~((before[:-1] & before[1:]) | (beyond[:-1] & beyond[1:]))
