"""A route as numbered arrows, the same in every tab, and the number of routes on each square."""

from itertools import count
from math import ceil, dist, hypot

import numpy as np

from explorer.board.cells import Squares
from explorer.playback.picture import Picture
from explorer.trace.routes import Routes
from explorer.ui.canvas import Point
from explorer.ui.theme import Colour
from explorer.view.camera import Viewport
from explorer.view.cells import LONG_ROUTE, is_dense
from explorer.view.marks import MARKS_FROM, cells_in_view, mark_share
from explorer.view.paths import Jump, route_paths
from explorer.view.pen import Pen
from explorer.view.shades import shades
from explorer.view.stamps import fits_a_plate, plate, stamp
from explorer.words import scientific

END_CLEARANCE = 0.42  # squares, around the piece and the flag
IN_FULL = 10**6  # numbers of routes from here on are written as powers of ten
PLATE_WIDTH = 0.95  # squares, at most
MOST_ARROWS = 130  # in view; a longer way is a plain line
MILESTONES_APART = 80  # layout units
MOST_MILESTONES = 15  # along a whole route, where all of it is in view


def draw_ways_back(pen: Pen, picture: Picture) -> None:
    for side, way in picture.ways_back.items():
        _draw_arrows(pen, picture, way[::-1], shades(pen.theme, side).solid, weight=0.8)


def draw_route(pen: Pen, picture: Picture) -> None:
    theme, route = pen.theme, picture.route
    if route and is_dense(pen.view, route):
        _draw_milestones(pen, picture, route)
        return
    if route and picture.snapshot and picture.settle < 1 and len(route) <= LONG_ROUTE:
        route = route[: 1 + ceil((len(route) - 1) * picture.settle)]  # it grows as the marks step back
    if picture.advice:
        _draw_arrows(pen, picture, picture.advice, theme.good, dotted=True)
        for square in picture.advice[1:-1]:
            pen.landing(square, theme.good)
    if not route:
        return
    _draw_arrows(pen, picture, route, theme.ink)
    if pen.view.cell < MARKS_FROM:
        _draw_milestones(pen, picture, route)
    elif not picture.routes:
        _draw_stops(pen, picture, route)


def _stop_share(pen: Pen, picture: Picture) -> float:
    return mark_share(pen.view, picture) * 0.92


def _moves_in_view(pen: Pen, way: Squares) -> list[int]:
    xs, ys = way.coordinates
    columns, rows = pen.view.columns, pen.view.rows
    seen = (xs >= columns.start) & (xs < columns.stop) & (ys >= rows.start) & (ys < rows.stop)
    return list(np.flatnonzero(seen).data)


def _draw_arrows(
    pen: Pen, picture: Picture, way: Squares, colour: Colour, weight: float = 1.0, dotted: bool = False
) -> None:
    stops = _moves_in_view(pen, way) if pen.view.cell >= MARKS_FROM else []
    if not 0 < len(stops) <= MOST_ARROWS:
        pen.line(way, colour, dotted)
        return
    moves = sorted({move for stop in stops for move in (stop, stop + 1) if 0 < move < len(way)})
    jumps: list[Jump] = [(way[move - 1], way[move]) for move in moves]
    ends, clearance = (picture.scene.start, picture.scene.end), _stop_share(pen, picture) / 2 + 0.04
    for jump, path in zip(jumps, route_paths(jumps, pen.l_jumps), strict=True):
        first, last = (END_CLEARANCE if square in ends else clearance for square in jump)
        pen.arrow(path, colour, (first, last), weight, dotted)


def _draw_stops(pen: Pen, picture: Picture, route: Squares) -> None:
    """Each with its move's number. Where a maze's route crowds the view, only every tenth."""
    view, ends = pen.view, (picture.scene.start, picture.scene.end)
    size, moves = round(view.cell * _stop_share(pen, picture)), _moves_in_view(pen, route)
    is_crowded = len(moves) > MOST_ARROWS
    for move in moves:
        if not (is_crowded and move % 10) and route[move] not in ends:
            sprite = plate(str(move), pen.theme.ink, pen.theme, size, round(view.cell * (1 + 2 * is_crowded)))
            stamp(pen.surface, sprite, view.centre(route[move]))


def _draw_milestones(pen: Pen, picture: Picture, route: Squares) -> None:
    """Where squares are tiny, only every so many moves get their number."""
    view, apart = pen.view, MILESTONES_APART * pen.view.scale
    jump = hypot(*picture.scene.piece.jumps[0]) * view.cell
    least = max(apart / jump, len(route) / MOST_MILESTONES / view.zoom)
    step = next(n * 10**power for power in count() for n in (1, 2, 5) if n * 10**power >= least)
    taken: list[Point] = [view.centre(route[0]), view.centre(picture.scene.end or route[0])]
    size, milestones = round(22 * view.scale), route[::step]
    for number in _moves_in_view(pen, milestones):
        centre = view.centre(milestones[number])
        if all(dist(centre, other) > apart / 2 for other in taken):
            taken.append(centre)
            sprite = plate(f"{number * step:,}", pen.theme.ink, pen.theme, size, 4 * size)
            stamp(pen.surface, sprite, sprite.get_frect(center=centre).clamp(view.rect).center)


def _on_routes(view: Viewport, picture: Picture, routes: Routes) -> list[int]:
    cells = cells_in_view(view, picture)
    return list(map(int, cells[routes.stages[cells] > 0]))


def draw_tallies(pen: Pen, picture: Picture, routes: Routes) -> None:
    """All in one colour, which no move's number has."""
    view, theme, ends = pen.view, pen.theme, (picture.scene.start, picture.scene.end)
    size, widest = round(view.cell * _stop_share(pen, picture)), round(view.cell * PLATE_WIDTH)
    for cell in _on_routes(view, picture, routes):
        if tally := routes.tallies.get(cell):
            square = routes.board.square(cell)
            if square in ends:  # in a corner, so that piece and flag still show
                sprite = plate(_compact(tally), theme.focus, theme, round(size * 0.7), widest)
                pen.surface.blit(sprite, sprite.get_rect(bottomright=view.rect_of(square).bottomright))
            else:
                stamp(
                    pen.surface, plate(_compact(tally), theme.focus, theme, size, widest), view.centre(square)
                )


def tallies_fit(view: Viewport, routes: Routes) -> bool:
    """Whether the longest of them can be read. An exponent needs larger type than a digit."""
    count, widest = routes.count or 0, round(view.cell * PLATE_WIDTH)
    if count >= IN_FULL:
        return fits_a_plate(_compact(count), widest, digits=14)
    return view.cell >= MARKS_FROM and fits_a_plate(str(count), widest)


def has_untallied(view: Viewport, picture: Picture, routes: Routes) -> bool:
    return bool(routes.count) and any(
        cell not in routes.tallies for cell in _on_routes(view, picture, routes)
    )


def _compact(number: int) -> str:
    return str(number) if number < IN_FULL else "×".join(scientific(number, decimals=0))
