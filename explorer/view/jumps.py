"""Jumps drawn as lines, straight or as an L: routes, ways back, and the fan from one square."""

from itertools import pairwise
from math import dist

import numpy as np
import pygame

from explorer.board.board import Cells
from explorer.board.square import Square
from explorer.playback.picture import Fan, Landing, Picture
from explorer.solver.layer import Squares
from explorer.trace.routes import Routes
from explorer.ui import sprites
from explorer.ui.canvas import Point
from explorer.ui.theme import Colour, Theme, mix
from explorer.view.camera import Viewport
from explorer.view.marks import MARKS_FROM, cells_in_view, stamp

MOST_SMOOTH = 300  # segments; beyond that they are too short for smoothing to show
MOST_EDGES = 300  # of all the routes; beyond that their tinted squares say more than a thicket of lines
MOST_POINTS = 6000


class Pen:
    def __init__(self, surface: pygame.Surface, view: Viewport, theme: Theme, l_jumps: bool) -> None:
        self.surface, self.view, self.theme = surface, view, theme
        self.l_jumps = l_jumps and view.cell >= 4
        self.width = max(2.8 * view.scale, min(view.cell / 14, 7 * view.scale))

    def _bent(self, xs: Cells, ys: Cells) -> tuple[Cells, Cells]:
        """With a corner in each jump, the long leg first."""
        sideways = abs(np.diff(xs)) > abs(np.diff(ys))
        bent_xs, bent_ys = xs.repeat(2)[:-1], ys.repeat(2)[:-1]
        bent_xs[1::2], bent_ys[1::2] = (
            np.where(sideways, xs[1:], xs[:-1]),
            np.where(sideways, ys[:-1], ys[1:]),
        )
        return bent_xs, bent_ys

    def _segments(self, way: Squares) -> list[tuple[Point, Point]]:
        """The way's straight stretches that are in view, in pixels."""
        xs, ys = way.board.coordinates(way.cells)
        if self.l_jumps:
            xs, ys = self._bent(xs, ys)
        turns = np.ones(len(xs), np.bool_)
        turns[1:-1] = (np.diff(xs, 2) != 0) | (np.diff(ys, 2) != 0)
        points = np.array(self.view.centres(xs[turns], ys[turns])).T
        frame = self.view.rect.inflate(20, 20)
        low, high = np.minimum(points[:-1], points[1:]), np.maximum(points[:-1], points[1:])
        seen = np.flatnonzero(((high >= frame.topleft) & (low <= frame.bottomright)).all(axis=1))
        skip = 1 + len(seen) // MOST_POINTS  # a maze's route has more bends than the view has room for
        seen = seen[::skip]
        pairs = zip(
            points[seen].tolist(), points[(seen + skip).clip(max=len(points) - 1)].tolist(), strict=True
        )
        return [clipped for a, b in pairs if (clipped := pygame.FRect(frame).clipline(a, b))]

    def _stroke(self, segments: list[tuple[Point, Point]], colour: Colour, width: float) -> None:
        thickness = max(1, round(width))
        if len(segments) > MOST_SMOOTH:
            for a, b in segments:
                pygame.draw.line(self.surface, colour, a, b, thickness)
            return
        joint = sprites.shape(thickness, thickness, thickness, colour)
        for a, b in segments:
            pygame.draw.aaline(self.surface, colour, a, b, thickness)
            stamp(self.surface, joint, (b[0] + 0.5, b[1] + 0.5))

    def line(self, way: Squares, colour: Colour, weight: float = 1.0, halo: bool = True) -> None:
        segments = self._segments(way)
        if halo:
            self._stroke(
                segments, self.theme.card, round(self.width * weight) + 2 * round(self.view.scale + 0.2)
            )
        self._stroke(segments, colour, self.width * weight)

    def dotted(self, way: Squares, colour: Colour, weight: float = 1.0) -> None:
        size = max(2, round(self.width * weight * 1.4))
        dot = sprites.shape(size, size, size, colour)
        for a, b in self._segments(way):
            for x, y in np.linspace(a, b, 2 + int(dist(a, b) / size / 1.9)).tolist():
                stamp(self.surface, dot, (x, y))

    def landing(self, square: Square, colour: Colour) -> None:
        size = max(4, round(self.view.cell * 0.28))
        stamp(self.surface, sprites.shape(size, size, size, colour), self.view.centre(square))


def draw_lines(pen: Pen, picture: Picture) -> None:
    theme = pen.theme
    if picture.routes and pen.view.cell >= MARKS_FROM:
        _draw_every_route(pen, picture, picture.routes)
    if picture.fan:
        _draw_fan(pen, picture, picture.fan)
    if picture.route:
        pen.line(picture.route, theme.ink)
    if picture.advice:
        pen.dotted(picture.advice, theme.good)
        for square in picture.advice:
            pen.landing(square, theme.good)
    for side, way in picture.ways_back.items():
        pen.line(way, theme.of(side).solid)


def _draw_every_route(pen: Pen, picture: Picture, routes: Routes) -> None:
    board, cells = routes.board, cells_in_view(pen.view, picture)
    cells = cells[routes.stages[cells] > 0]
    landings = np.add.outer(cells, board.offsets)
    theirs, own = routes.stages.take(landings, mode="clip"), routes.stages[cells][:, None]
    # A jump between two squares in view is taken once, from its earlier square.
    joined = (theirs == own + 1) | ((theirs == own - 1) & (theirs > 0) & ~np.isin(landings, cells))
    sources, jumps = joined.nonzero()
    if len(sources) > MOST_EDGES:
        return
    ends = np.array([cells[sources], landings[sources, jumps]])
    ends = np.where(theirs[sources, jumps] > own[sources, 0], ends, ends[::-1])
    (from_xs, to_xs), (from_ys, to_ys) = pen.view.centres(*board.coordinates(ends))
    colour, width = mix(pen.theme.focus, pen.theme.ink, 0.3), max(1, round(pen.width / 3))
    for x1, y1, x2, y2 in np.array([from_xs, from_ys, to_xs, to_ys]).T.tolist():
        corner = (x2, y1) if abs(x2 - x1) > abs(y2 - y1) else (x1, y2)
        for a, b in pairwise([(x1, y1), corner, (x2, y2)] if pen.l_jumps else [(x1, y1), (x2, y2)]):
            pygame.draw.aaline(pen.surface, colour, a, b, width)


def _draw_fan(pen: Pen, picture: Picture, fan: Fan) -> None:
    """New landings get a line; those reached before, or blocked, get dots."""
    theme = pen.theme
    for landing, kind in fan.landings.items():
        jump = Squares.of(picture.scene.board, (fan.square, landing))
        if kind is not Landing.NEW:
            pen.dotted(jump, theme.muted if kind is Landing.REACHED else theme.bad, 0.55)
            continue
        pen.line(jump, theme.of(fan.side).solid, 0.55, halo=False)
        pen.landing(landing, theme.of(fan.side).solid)
