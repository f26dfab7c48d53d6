"""A route as numbered arrows, the number of routes on each square, and a program's wrong jump."""

from itertools import count, pairwise
from math import ceil, dist, hypot

import numpy as np

from explorer.board.board import Board
from explorer.board.cells import Squares
from explorer.board.square import Size, Square, on_board
from explorer.playback.picture import Misstep, Picture
from explorer.trace.routes import Routes
from explorer.view import symbols
from explorer.view.camera import Viewport
from explorer.view.cells import LONG_ROUTE, is_dense
from explorer.view.marks import mark_share
from explorer.view.paths import Jump, route_paths
from explorer.view.pen import Pen
from explorer.view.rect import Point, around
from explorer.view.shapes import Clip
from explorer.view.theme import Colour
from explorer.words import scientific

END_CLEARANCE = 0.42  # squares, around the piece and the flag
IN_FULL = 10**6  # numbers of routes from here on are written as powers of ten
PLATE_WIDTH = 0.95  # squares, at most
MOST_ARROWS = 130  # in view; a longer way is a plain line
MILESTONES_APART = 80  # layout units
MOST_MILESTONES = 15  # along a whole route, where all of it is in view


def round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20 and so on that is at least so large."""
    return next(int(n * 10**power) for power in count() for n in (1, 2, 5) if n * 10**power >= least)


def draw_route(pen: Pen, picture: Picture) -> None:
    theme, route = pen.theme, picture.route
    if route and is_dense(pen.view, route):
        _draw_milestones(pen, picture, route)
        return
    if route and picture.snapshot and picture.settle < 1 and len(route) <= LONG_ROUTE:
        route = route[: 1 + ceil((len(route) - 1) * picture.settle)]  # it grows as the marks step back
    if picture.advice:
        draw_arrows(pen, picture, picture.advice, theme.good, dotted=True)
        for square in picture.advice[1:-1]:
            pen.landing(square, theme.good)
    if route:
        draw_arrows(pen, picture, route, theme.ink)
        if not pen.is_roomy:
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


def draw_arrows(
    pen: Pen, picture: Picture, way: Squares, colour: Colour, weight: float = 1.0, dotted: bool = False
) -> None:
    stops = _moves_in_view(pen, way) if pen.is_roomy else []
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
    """Each has its move's number. Where a maze's route crowds the view, only every tenth."""
    size, moves = pen.size(_stop_share(pen, picture)), _moves_in_view(pen, route)
    is_crowded = len(moves) > MOST_ARROWS
    for move in moves:
        if not (is_crowded and move % 10) and route[move] not in (picture.scene.start, picture.scene.end):
            pen.stamp(
                pen.plate(str(move), pen.theme.ink, size, pen.size(3 if is_crowded else 1)), route[move]
            )


def _draw_milestones(pen: Pen, picture: Picture, route: Squares) -> None:
    """Where squares are tiny, only every so many moves get their number."""
    view, apart = pen.view, MILESTONES_APART * pen.view.scale
    jump = hypot(*picture.scene.piece.jumps[0]) * view.cell
    step = round_step(max(apart / jump, len(route) / MOST_MILESTONES / view.zoom))
    taken: list[Point] = [view.centre(route[0]), view.centre(picture.scene.end or route[0])]
    size, milestones = round(22 * view.scale), route[::step]
    for number in _moves_in_view(pen, milestones):
        centre = view.centre(milestones[number])
        if all(dist(centre, other) > apart / 2 for other in taken):
            taken.append(centre)
            plate = pen.plate(f"{number * step:,}", pen.theme.ink, size, 4 * size)
            pen.put(plate, around(centre, plate.w, plate.h).clamp(view.rect).center)


def _on_routes(view: Viewport, board: Board, routes: Routes) -> list[int]:
    cells = view.cells(board)
    return list(map(int, cells[routes.stages[cells] > 0]))


def draw_tallies(pen: Pen, picture: Picture, routes: Routes) -> None:
    """They are all in one colour, which no move's number has."""
    scene, share, widest = picture.scene, _stop_share(pen, picture), pen.size(PLATE_WIDTH)
    for cell in _on_routes(pen.view, scene.board, routes):
        if tally := routes.tallies.get(cell):
            square = scene.board.square(cell)
            if square in (scene.start, scene.end):  # in a corner, so that piece and flag still show
                plate = pen.plate(compact(tally), pen.theme.focus, pen.size(share * 0.7), widest)
                at = pen.view.rect_of(square)
                pen.put(plate, (at.right - plate.w / 2, at.bottom - plate.h / 2))
            else:
                pen.stamp(pen.plate(compact(tally), pen.theme.focus, pen.size(share), widest), square)


def tallies_fit(pen: Pen, routes: Routes) -> bool:
    """Return whether the longest of them can be read. An exponent needs larger type than a digit."""
    count, widest = routes.count or 0, pen.size(PLATE_WIDTH)
    if count >= IN_FULL:
        return symbols.fits_a_plate(compact(count), widest, pen.ruler, digits=14)
    return pen.is_roomy and symbols.fits_a_plate(str(count), widest, pen.ruler)


def has_untallied(view: Viewport, board: Board, routes: Routes) -> bool:
    return bool(routes.count) and any(cell not in routes.tallies for cell in _on_routes(view, board, routes))


def compact(number: int) -> str:
    return str(number) if number < IN_FULL else "×".join(scientific(number, decimals=0))


def draw_misstep(pen: Pen, picture: Picture, misstep: Misstep) -> None:
    """Draw a program's mistake: the better way in green, and the wrong jump and its square in red."""
    theme, view, (square, source, depth, better) = pen.theme, pen.view, misstep
    share = mark_share(view, picture) * (0.8 if picture.links and view.cell > 36 else 1)
    if pen.is_roomy:
        for jump in pairwise(better):
            pen.arrow(list(jump), theme.good, (share / 2, share / 2))
    elif len(better) > 1:
        pen.line(Squares.of(picture.scene.board, better), theme.good)
    if square is None:
        return
    place = _kept_on(picture.scene.size, square, source)
    if source and pen.is_roomy and dist(place, source) > 0.6:
        pen.arrow([source, place], theme.bad, (share / 2, share / 2 if place == square else 0.2))
    size = max(pen.size(share), round(18 * view.scale))
    is_an_end = square in (picture.scene.start, picture.scene.end)
    pen.add(Clip(view.rect.inflate(size, size) if view.zoom == 1 else view.rect))
    if not pen.is_roomy or place != square:
        pen.stamp(symbols.sign("cross", theme.bad, theme, min(size, round(30 * view.scale))), place)
    else:
        if depth is not None and not is_an_end:
            pen.stamp(pen.plate(str(depth), theme.bad, size + 1, size + 1), place)
        elif not is_an_end:
            pen.stamp(symbols.frame(size + 8, size, theme.bad, max(2, size / 10)), place)
        aside = 0.33 if is_an_end else 0.42 * size / view.cell
        pen.stamp(symbols.sign("cross", theme.ink, theme, max(10, round(size * 0.42))), place, aside, -aside)
    pen.add(Clip(view.rect))


def _kept_on(size: Size, square: Square, source: Square | None) -> Point:
    """Return the square or, if that is off the board, the point at which the jump to it crosses the edge."""
    if on_board(square, size):
        return square
    x, y = square
    edge = min(max(x, -0.5), size.width - 0.5), min(max(y, -0.5), size.height - 0.5)
    if not (source and on_board(source, size)):
        return edge
    share = min((stop - a) / (b - a) for a, b, stop in zip(source, square, edge, strict=True) if b != stop)
    return source[0] + (x - source[0]) * share, source[1] + (y - source[1]) * share
