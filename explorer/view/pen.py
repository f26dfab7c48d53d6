"""Lines and arrows between squares."""

from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2

from explorer.board.board import Board, Cells, Mask
from explorer.board.cells import Squares
from explorer.board.square import Square
from explorer.ui import sprites
from explorer.ui.canvas import Point
from explorer.ui.theme import Colour, Theme
from explorer.view.camera import Viewport
from explorer.view.paths import Path
from explorer.view.stamps import stamp

MOST_SMOOTH = 300  # segments; beyond that they are too short for smoothing to show
MOST_POINTS = 2500
Segment = tuple[Point, Point]


class Pen:
    def __init__(self, surface: pygame.Surface, view: Viewport, theme: Theme, l_jumps: bool) -> None:
        self.surface, self.view, self.theme, self.l_jumps = surface, view, theme, l_jumps
        self.width = max(2.8 * view.scale, min(view.cell / 13, 7 * view.scale))

    def _stroke(self, segments: list[Segment], colour: Colour, width: float) -> None:
        thickness = max(1, round(width))
        if len(segments) > MOST_SMOOTH:
            for a, b in segments:
                pygame.draw.line(self.surface, colour, a, b, thickness)
            return
        joint = sprites.shape(thickness, thickness, thickness, colour)
        for a, b in segments:
            pygame.draw.aaline(self.surface, colour, a, b, thickness)
            stamp(self.surface, joint, (b[0] + 0.5, b[1] + 0.5))

    def _dot(self, segments: list[Segment], colour: Colour, width: float) -> None:
        size = max(2, round(width * 1.4))
        dot = sprites.shape(size, size, size, colour)
        for a, b in segments:
            for x, y in np.linspace(a, b, 2 + int(Vector2(a).distance_to(b) / size / 1.9)).tolist():
                stamp(self.surface, dot, (x, y))

    def _clipped(self, segments: list[Segment]) -> list[Segment]:
        frame = pygame.FRect(self.view.rect.inflate(20, 20))
        return [clipped for a, b in segments if (clipped := frame.clipline(a, b))]

    def links(self, board: Board, firsts: Cells, lasts: Cells, colour: Colour, weight: float) -> None:
        """Many straight lines at once."""
        ends = (
            np.array(self.view.centres(*board.coordinates(cells))).T.tolist() for cells in (firsts, lasts)
        )
        self._stroke(list(zip(*ends, strict=True)), colour, self.width * weight)

    def line(self, way: Squares, colour: Colour, dotted: bool = False) -> None:
        """A whole way as one line with a halo, for squares too small for arrows."""
        (xs, ys), columns, rows = way.bends.coordinates, self.view.columns, self.view.rows
        seen = np.flatnonzero(_passes(xs, columns) & _passes(ys, rows))
        skip = 1 + len(seen) // MOST_POINTS  # a maze's route has more bends than the view has room for
        begins = seen[::skip]
        ends = (begins + skip).clip(max=len(xs) - 1)
        firsts, lasts = (np.array(self.view.centres(xs[at], ys[at])).T.tolist() for at in (begins, ends))
        halo = round(self.width) + 2 * round(self.view.scale + 0.2)
        if len(begins) > MOST_SMOOTH and not dotted:  # one call for each unbroken run of them
            breaks = [0, *(np.flatnonzero(begins[1:] != ends[:-1]) + 1).tolist(), len(begins)]
            runs = [[firsts[first], *lasts[first:stop]] for first, stop in pairwise(breaks)]
            for ink, width in ((self.theme.card, halo), (colour, round(self.width))):
                for run in runs:
                    pygame.draw.lines(self.surface, ink, False, run, width)
            return
        segments = self._clipped(list(zip(firsts, lasts, strict=True)))
        if dotted:
            self._dot(segments, colour, self.width)
        else:
            self._stroke(segments, self.theme.card, halo)
            self._stroke(segments, colour, self.width)

    def arrow(
        self,
        path: Path,
        colour: Colour,
        clear: tuple[float, float],
        weight: float = 1.0,
        dotted: bool = False,
    ) -> None:
        """It keeps so many squares clear of the path's first point and of its last."""
        points, width = [Vector2(self.view.centre(point)) for point in path], self.width * weight
        onward, inward = (points[1] - points[0]).normalize(), (points[-1] - points[-2]).normalize()
        points[0] += onward * clear[0] * self.view.cell
        tip = points[-1] - inward * clear[1] * self.view.cell
        length = min(2.2 * width + 4 * self.view.scale, max(3.0, (tip - points[-2]).dot(inward)))
        points[-1] = base = tip - inward * length
        segments = self._clipped([((a.x, a.y), (b.x, b.y)) for a, b in pairwise(points)])
        if len(path) > 2 and not dotted:  # a halo, so that an L is seen to pass over what it crosses
            self._stroke(segments, self.theme.card, round(width) + 2 * round(self.view.scale))
        (self._dot if dotted else self._stroke)(segments, colour, width)
        across = inward.rotate(90) * max(length * 0.55, width)
        head = [tip, base + across, base - across]
        pygame.draw.polygon(self.surface, colour, head)
        pygame.draw.aalines(self.surface, colour, True, head)

    def landing(self, square: Square, colour: Colour) -> None:
        size = max(4, round(self.view.cell * 0.28))
        stamp(self.surface, sprites.shape(size, size, size, colour), self.view.centre(square))


def _passes(stops: Cells, part: range) -> Mask:
    """Along one axis, which legs between these stops come into a part of the board."""
    before, beyond = stops < part.start, stops >= part.stop
    return ~((before[:-1] & before[1:]) | (beyond[:-1] & beyond[1:]))
