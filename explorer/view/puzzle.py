"""A puzzle's board. Nothing fills a square, so that its colour can always be seen."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, pi, sin, tau

from explorer.board.square import Square
from explorer.playback.picture import Flight, Picture, PuzzlePicture
from explorer.ui import sprites
from explorer.ui.canvas import Point
from explorer.ui.fonts import Weight, render
from explorer.ui.theme import Colour, mix
from explorer.view.figures import in_flight
from explorer.view.marks import hatching
from explorer.view.men import chessman_sprite, man_sprite
from explorer.view.paths import route_paths
from explorer.view.pen import Pen
from explorer.view.puzzle_pictures import numbered
from explorer.view.stamps import plate, sign, stamp
from explorer.view.tokens import flag_sprite, star_sprite

SPARKS = 14
MOST_NUMBERED = 30  # moves of a route that is advised


def draw_puzzle(pen: Pen, picture: Picture, figures: PuzzlePicture) -> None:
    surface, view, theme, size = pen.surface, pen.view, pen.theme, round(pen.view.cell)
    is_picked_up = figures.is_picked_up or bool(picture.carried)
    for square in figures.attacked:
        stamp(surface, hatching(theme, size), view.centre(square))
    if figures.mover and not figures.flight:  # among other men, it must be plain which one moves
        frame = sprites.shape(size, size, size / 20, theme.start.solid, max(2, size / 20))
        stamp(surface, frame, view.centre(figures.mover))
    _draw_trail(pen, figures)
    _draw_arrows(pen, figures, figures.advice, theme.good, dotted=True)
    _draw_targets(pen, figures)
    if is_picked_up and not figures.flight:
        _draw_landings(pen, figures)
    _draw_hints(pen, figures)
    _draw_mover(pen, picture, figures)
    for jump in figures.red_arrows:
        pen.arrow(list(jump), theme.bad, (0.36, 0.26), 1.15)
    for square in figures.crosses:
        is_aside = _is_taken(figures, square) or picture.scene.has_block(square) or bool(figures.flight)
        centre, width = _place(pen, square, is_aside)
        stamp(surface, sign("cross", theme.bad, theme, width), centre)
    if figures.mover and 0 < figures.celebration < 1:
        _draw_sparks(pen, view.centre(figures.mover), figures.celebration)


def _is_taken(figures: PuzzlePicture, square: Square) -> bool:
    return square in (figures.mover, figures.flag) or square in figures.men or square in figures.stars


def _place(pen: Pen, square: Square, is_aside: bool) -> tuple[Point, int]:
    """Where a sign goes, and how large: in the middle of the square, or in a corner."""
    (x, y), cell = pen.view.centre(square), pen.view.cell
    shift, size = (0.3 * cell, 0.36 * cell) if is_aside else (0, 0.44 * cell)
    return (x + shift, y + shift), max(8, round(size))


def _draw_arrows(
    pen: Pen, figures: PuzzlePicture, way: Sequence[Square], colour: Colour, dotted: bool = False
) -> None:
    jumps = list(pairwise(way))
    for jump, path in zip(jumps, route_paths(jumps, pen.l_jumps), strict=True):
        first, last = (0.38 if _is_taken(figures, square) else 0.24 for square in jump)
        pen.arrow(path, colour, (first, last), 0.8 if dotted else 1.0, dotted)


def _draw_trail(pen: Pen, figures: PuzzlePicture) -> None:
    theme, size = pen.theme, round(pen.view.cell * 0.42)
    _draw_arrows(pen, figures, figures.trail, mix(theme.muted, theme.dark_square, 0.2))
    for square in figures.ticks:
        if square not in figures.numbers:
            stamp(pen.surface, sprites.icon("tick", size, theme.good), pen.view.centre(square))
    if figures.trail and figures.numbers and not _is_taken(figures, figures.trail[0]):
        pen.landing(figures.trail[0], theme.muted)
    for square, text in figures.numbers.items():
        if not _is_taken(figures, square):
            stamp(pen.surface, plate(text, theme.muted, theme, size, 2 * size), pen.view.centre(square))


def _draw_targets(pen: Pen, figures: PuzzlePicture) -> None:
    surface, view, cell = pen.surface, pen.view, pen.view.cell
    for square in figures.stars:
        stamp(surface, star_sprite(round(cell * 0.8), pen.theme), view.centre(square))
    for square, man in figures.men.items():
        stamp(surface, chessman_sprite(man, round(cell * 0.9)), view.centre(square))
    if figures.flag:
        x, y = view.centre(figures.flag)
        if figures.flag in figures.men or (figures.flag == figures.mover and not figures.flight):
            stamp(surface, flag_sprite(round(cell * 0.45), pen.theme), (x + 0.3 * cell, y - 0.27 * cell))
        else:
            stamp(surface, flag_sprite(round(cell * 0.84), pen.theme), (x, y))


def _stamp_ring(pen: Pen, square: Square, thickness: float) -> None:
    size = round(pen.view.cell * 0.94)
    stamp(
        pen.surface,
        sprites.shape(size, size, size, pen.theme.good, size * thickness),
        pen.view.centre(square),
    )


def _draw_landings(pen: Pen, figures: PuzzlePicture) -> None:
    for square in figures.landings:
        if _is_taken(figures, square) or square in figures.numbers or square in figures.ticks:
            _stamp_ring(pen, square, 0.055)
        elif square not in figures.onward:
            pen.landing(square, mix(pen.theme.good, pen.theme.light_square, 0.2))


def _draw_hints(pen: Pen, figures: PuzzlePicture) -> None:
    for square in figures.hints:
        _stamp_ring(pen, square, 0.11)
    for square, moves in figures.onward.items():
        digit = render(str(moves), round(pen.view.cell * 0.45), Weight.BOLD, pen.theme.good)
        stamp(pen.surface, digit, pen.view.centre(square))
    steps = figures.advice[1:] if len(figures.advice) <= MOST_NUMBERED + 1 else ()
    for square, text in numbered(steps, figures.moves_made + 1).items():
        centre, size = _place(pen, square, is_aside=_is_taken(figures, square))
        stamp(pen.surface, plate(text, pen.theme.good, pen.theme, size, 2 * size), centre)


def _draw_mover(pen: Pen, picture: Picture, figures: PuzzlePicture) -> None:
    view, piece, flight = pen.view, picture.scene.piece, figures.flight
    if figures.mover is None:
        return
    centre, lift = view.centre(picture.carried or figures.mover), float(bool(picture.carried))
    if flight and flight.is_refused and not picture.carried:
        centre = _shaken(pen, flight)
    elif flight and not picture.carried:
        centre, lift = in_flight(view, flight.first, flight.last, flight.part, piece.leaps)
    size = round(view.cell * 0.9 * (1 + 0.15 * lift))
    stamp(pen.surface, man_sprite(piece.name, size, figures.is_white), centre)


def _shaken(pen: Pen, flight: Flight) -> Point:
    """There in the first fifth of the time, and back in the last."""
    out = min(1.0, 5 * flight.part, 5 * (1 - flight.part))
    (x, y), _ = in_flight(pen.view, flight.first, flight.last, out, leaps=False)
    return x + (out == 1) * 0.09 * pen.view.cell * sin(flight.part * 10 * pi), y


def _draw_sparks(pen: Pen, centre: Point, part: float) -> None:
    cell = pen.view.cell
    for number in range(SPARKS):
        angle, far = tau * number / SPARKS, cell * (1.2 + 0.7 * (number % 2)) * (1 - (1 - part) ** 3)
        size = 4 * max(1, round(cell * 0.11 * sin(pi * part)))  # in steps, so that few sizes are made
        place = centre[0] + far * cos(angle), centre[1] + far * sin(angle) + 0.5 * cell * part**2
        stamp(pen.surface, star_sprite(size, pen.theme), place)
