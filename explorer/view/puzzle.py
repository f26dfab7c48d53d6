"""A puzzle's board. Nothing fills a square, so that its colour can always be seen."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin, tau
from typing import NamedTuple

from explorer.board.graph import Side
from explorer.board.square import Square
from explorer.playback.picture import Picture, PuzzlePicture
from explorer.view import symbols
from explorer.view.marks import in_flight
from explorer.view.paths import route_paths
from explorer.view.pen import Pen
from explorer.view.puzzle_pictures import numbered
from explorer.view.shapes import Symbol
from explorer.view.theme import Colour, Theme, mix

SPARKS = 14
MOST_NUMBERED = 30  # moves of a route that is advised
ASIDE = 0.3  # squares: how far into its corner a sign goes where something stands


class Marks(NamedTuple):
    """What play puts on a square. A page is given the same, as it plays by itself."""

    mover: Symbol  # among other men, it must be plain which one moves
    attacked: Symbol
    landing: Symbol
    capture: Symbol  # a landing on which something stands
    hint: Symbol
    cross: Symbol
    star: Symbol
    flag: Symbol


@lru_cache(maxsize=8)
def marks_for(size: int, theme: Theme) -> Marks:
    ring = round(size * 0.94)
    return Marks(
        mover=symbols.frame(
            size, size / 20, theme.start.solid, size / 9 if theme.is_paper else max(2, size / 20)
        ),
        attacked=symbols.hatching(size, theme),
        landing=symbols.disc(max(4, round(size * 0.28)), mix(theme.good, theme.light_square, 0.2)),
        capture=symbols.frame(ring, ring, theme.good, ring * 0.055),
        hint=symbols.frame(ring, ring, theme.good, ring * 0.11),
        cross=symbols.sign("cross", theme.bad, theme, max(8, round(size * 0.44))),
        star=symbols.star(round(size * 0.8), theme),
        flag=symbols.flag(round(size * 0.84), theme),
    )


def draw_puzzle(pen: Pen, picture: Picture, figures: PuzzlePicture) -> None:
    theme, marks = pen.theme, marks_for(pen.size(), pen.theme)
    for square in figures.attacked:
        pen.stamp(marks.attacked, square)
    if figures.mover and not figures.flight:
        pen.stamp(marks.mover, figures.mover)
    _draw_trail(pen, figures)
    _draw_arrows(pen, figures, figures.advice, theme.good, dotted=not theme.is_paper)
    _draw_targets(pen, figures, marks)
    if (figures.is_picked_up or picture.carried) and not figures.flight:
        _draw_landings(pen, figures, marks)
    _draw_mover(pen, picture, figures)
    for square in figures.hints:
        pen.stamp(marks.hint, square)
    _draw_numbers(pen, figures)
    for jump in figures.red_arrows:
        pen.arrow(list(jump), theme.bad, (0.36, 0.26), 1.15)
    for square in figures.crosses:
        if _is_taken(figures, square) or picture.scene.has_block(square) or figures.flight:
            pen.stamp(symbols.sign("cross", theme.bad, theme, _sign_size(pen, True)), square, ASIDE, ASIDE)
        else:
            pen.stamp(marks.cross, square)
    if figures.mover and 0 < figures.celebration < 1:
        _draw_sparks(pen, figures.mover, figures.celebration)


def _is_taken(figures: PuzzlePicture, square: Square) -> bool:
    return square in (figures.mover, figures.flag) or square in figures.men or square in figures.stars


def _sign_size(pen: Pen, is_aside: bool) -> int:
    larger = 1.4 if pen.theme.is_paper else 1  # a printed diagram is small
    return max(8, pen.size(larger * (0.36 if is_aside else 0.44)))


def _draw_arrows(
    pen: Pen, figures: PuzzlePicture, way: Sequence[Square], colour: Colour, dotted: bool = False
) -> None:
    jumps = list(pairwise(way))
    for jump, path in zip(jumps, route_paths(jumps, pen.l_jumps), strict=True):
        first, last = (0.38 if _is_taken(figures, square) else 0.24 for square in jump)
        pen.arrow(path, colour, (first, last), 0.8 if dotted else 1.0, dotted)


def _draw_trail(pen: Pen, figures: PuzzlePicture) -> None:
    theme, size = pen.theme, pen.size(0.42)
    _draw_arrows(pen, figures, figures.trail, mix(theme.muted, theme.dark_square, 0.2))
    for square in figures.ticks:
        if square not in figures.numbers:
            pen.stamp(symbols.icon("tick", size, theme.good), square)
    if figures.trail and figures.numbers and not _is_taken(figures, figures.trail[0]):
        pen.landing(figures.trail[0], theme.muted)
    for square, text in figures.numbers.items():
        if not _is_taken(figures, square):
            pen.stamp(pen.plate(text, theme.muted, size, 2 * size), square)


def _draw_targets(pen: Pen, figures: PuzzlePicture, marks: Marks) -> None:
    for square in sorted(figures.stars):
        pen.stamp(marks.star, square)
    for square, man in sorted(figures.men.items()):
        pen.stamp(symbols.chessman(man, pen.size(0.9), pen.theme.is_paper), square)
    flag = figures.flag
    if flag and (flag in figures.men or (flag == figures.mover and not figures.flight)):
        if pen.theme.is_paper:  # where the flag is as black as the man
            side, theme = pen.size(0.62), pen.theme
            pen.stamp(symbols.side_shape(Side.START, side, theme.card, theme.ink), flag, 0.3, -0.27)
        pen.stamp(symbols.flag(pen.size(0.45), pen.theme), flag, 0.3, -0.27)
    elif flag:
        pen.stamp(marks.flag, flag)


def _draw_landings(pen: Pen, figures: PuzzlePicture, marks: Marks) -> None:
    for square in figures.landings:
        if _is_taken(figures, square) or square in figures.numbers or square in figures.ticks:
            pen.stamp(marks.capture, square)
        elif square not in figures.onward:
            pen.stamp(marks.landing, square)


def _draw_numbers(pen: Pen, figures: PuzzlePicture) -> None:
    theme = pen.theme
    for square, moves in figures.onward.items():
        size = pen.size(0.55 if theme.is_paper else 0.45)
        pen.stamp(symbols.letters(str(moves), size, theme.good, pen.ruler), square)
    steps = figures.advice[1:] if len(figures.advice) <= MOST_NUMBERED + 1 or theme.is_paper else ()
    for square, text in numbered(steps, figures.moves_made + 1).items():
        is_aside = _is_taken(figures, square)
        size = _sign_size(pen, is_aside)
        plate, aside = pen.plate(text, theme.good, size, 2 * size), ASIDE * is_aside
        if theme.is_paper and square in figures.men:  # a white rim parts it from a black man
            rim = size // 3
            pen.stamp(
                symbols.tile(plate.w + rim, plate.h + rim, (plate.h + rim) / 2, theme.card),
                square,
                aside,
                aside,
            )
        pen.stamp(plate, square, aside, aside)


def _draw_mover(pen: Pen, picture: Picture, figures: PuzzlePicture) -> None:
    piece, flight = picture.scene.piece, None if picture.carried else figures.flight
    if figures.mover is None:
        return
    (x, y), lift = pen.view.centre(picture.carried or figures.mover), float(bool(picture.carried))
    if flight and flight.is_refused:  # there in the first fifth of the time, a shake, and back in the last
        out = min(1.0, 5 * flight.part, 5 * (1 - flight.part))
        (x, y), _ = in_flight(pen, flight.first, flight.last, out, leaps=False)
        x += (out == 1) * 0.09 * pen.view.cell * sin(flight.part * 10 * pi)
    elif flight:
        (x, y), lift = in_flight(pen, flight.first, flight.last, flight.part, piece.leaps)
    pen.put(
        symbols.piece(piece.name, pen.size(0.9 * (1 + 0.15 * lift)), figures.is_white, pen.theme.is_paper),
        (x, y),
    )


def _draw_sparks(pen: Pen, square: Square, part: float) -> None:
    size = 4 * max(1, pen.size(0.11 * sin(pi * part)))  # in steps, so that few sizes are made
    for number in range(SPARKS):
        angle, far = tau * number / SPARKS, (1.2 + 0.7 * (number % 2)) * (1 - (1 - part) ** 3)
        pen.stamp(symbols.star(size, pen.theme), square, far * cos(angle), far * sin(angle) + 0.5 * part**2)
