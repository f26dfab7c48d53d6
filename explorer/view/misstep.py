"""A program's mistake on the board: the better way in green, and the wrong jump and its square in red."""

from itertools import pairwise

import pygame

from explorer.board.cells import Squares
from explorer.board.square import Square, on_board
from explorer.playback.picture import Misstep, Picture
from explorer.ui import sprites
from explorer.view.marks import MARKS_FROM, mark_share
from explorer.view.pen import Pen
from explorer.view.stamps import plate, sign, stamp


def draw_misstep(pen: Pen, picture: Picture, misstep: Misstep) -> None:
    theme, view, (square, source, depth, better) = pen.theme, pen.view, misstep
    share = mark_share(view, picture) * (0.8 if picture.links and view.cell > 36 else 1)
    is_roomy = view.cell >= MARKS_FROM
    if is_roomy:
        for jump in pairwise(better):
            pen.arrow(list(jump), theme.good, (share / 2, share / 2))
    elif len(better) > 1:
        pen.line(Squares.of(picture.scene.board, better), theme.good)
    if square is None:
        return
    place = _where(picture, square, source)
    if source and source != square and is_roomy and pygame.Vector2(place).distance_to(source) > 0.6:
        pen.arrow([source, place], theme.bad, (share / 2, share / 2 if place == square else 0.2))
    size, (x, y) = max(round(view.cell * share), round(18 * view.scale)), view.centre(place)
    is_an_end = square in (picture.scene.start, picture.scene.end)
    pen.surface.set_clip(view.rect.inflate(size, size) if view.zoom == 1 else view.rect)
    if not is_roomy or place != square:
        stamp(pen.surface, sign("cross", theme.bad, theme, min(size, round(30 * view.scale))), (x, y))
    else:
        if depth is not None and not is_an_end:
            stamp(pen.surface, plate(str(depth), theme.bad, theme, size + 1, size + 1), (x, y))
        elif not is_an_end:
            stamp(pen.surface, sprites.shape(size + 8, size + 8, size, theme.bad, max(2, size / 10)), (x, y))
        reach = view.cell * 0.33 if is_an_end else size * 0.42
        stamp(
            pen.surface, sign("cross", theme.ink, theme, max(10, round(size * 0.42))), (x + reach, y - reach)
        )
    pen.surface.set_clip(view.rect)


def _where(picture: Picture, square: Square, source: Square | None) -> tuple[float, float]:
    """The square or, if that is off the board, the point at which the jump to it crosses the edge."""
    if on_board(square, picture.scene.size):
        return square
    (x, y), (width, height) = square, picture.scene.size
    edge = min(max(x, -0.5), width - 0.5), min(max(y, -0.5), height - 0.5)
    if not (source and on_board(source, picture.scene.size)):
        return edge
    share = min((stop - a) / (b - a) for a, b, stop in zip(source, square, edge, strict=True) if b != stop)
    return source[0] + (x - source[0]) * share, source[1] + (y - source[1]) * share
