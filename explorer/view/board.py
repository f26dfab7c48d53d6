"""One picture of the board, from its cells up to its coordinates."""

from itertools import count
from typing import NamedTuple

import numpy as np
from pygame import FRect

from explorer.board.square import FILES, Square, has_names
from explorer.playback.picture import Picture
from explorer.ui import sprites
from explorer.ui.canvas import Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.theme import Colour
from explorer.view.badges import draw_badges
from explorer.view.camera import Viewport
from explorer.view.cells import draw_cells
from explorer.view.costs import IN_A_CORNER_FROM, draw_costs
from explorer.view.figures import draw_emblems, draw_end_squares, draw_men, draw_piece, draw_pins
from explorer.view.jumps import LINKS_FROM, draw_fan, draw_links, draw_second_visits
from explorer.view.marks import MARKS_FROM, cells_in_view, draw_ground, draw_marks, draw_names
from explorer.view.misstep import draw_misstep
from explorer.view.pen import Pen
from explorer.view.puzzle import draw_puzzle
from explorer.view.route import draw_route, draw_tallies, draw_ways_back, has_untallied, tallies_fit
from explorer.view.stamps import stamp

TAG = Style(15, Weight.SEMIBOLD)
LEAST_ROOM = 300, 110  # that a tag has, even on a thin board


class Extras(NamedTuple):
    names: bool = False  # on every square
    l_jumps: bool = False


def draw_board(canvas: Canvas, view: Viewport, picture: Picture, extras: Extras) -> None:
    surface, theme = canvas.surface, canvas.theme
    pen = Pen(surface, view, theme, (extras.l_jumps or picture.l_jumps) and not picture.routes)
    roomy = view.cell >= MARKS_FROM
    draw_cells(surface, view, picture, theme, search=not roomy)
    surface.set_clip(view.rect)
    if roomy:
        draw_ground(surface, view, picture, theme)
        draw_end_squares(surface, view, picture, theme)
        _draw_costs(canvas, view, picture)
    draw_links(pen, picture)
    if not pen.l_jumps:
        _draw_jumps(pen, picture)
    if roomy and picture.snapshot and not picture.routes:
        draw_marks(surface, view, picture, picture.snapshot, theme)
    if pen.l_jumps:  # an L turns on a square, and under that one's mark it would seem to land there
        _draw_jumps(pen, picture)
    if roomy:
        draw_emblems(surface, view, picture, theme)
    draw_men(surface, view, picture)
    draw_route(pen, picture)
    if not roomy:
        surface.set_clip(None if view.zoom == 1 else view.rect)  # a pin on the edge may stand out over it
        draw_pins(surface, view, picture, theme)
    if roomy and picture.fan:
        draw_second_visits(pen, picture.fan)
    draw_badges(surface, view, picture, theme)
    draw_piece(surface, view, picture)
    if picture.puzzle:
        draw_puzzle(pen, picture, picture.puzzle)
    if picture.misstep:
        draw_misstep(pen, picture, picture.misstep)
    if roomy and picture.routes:
        draw_tallies(pen, picture, picture.routes)
    if picture.fan and picture.snapshot:
        frame_square(canvas, view, picture.fan.square, theme.ink)
    if roomy and extras.names:
        surface.set_clip(view.rect)
        draw_names(surface, view, picture, theme)
    surface.set_clip(None)
    _draw_coordinates(canvas, view)


def _draw_costs(canvas: Canvas, view: Viewport, picture: Picture) -> None:
    scene = picture.scene
    if scene.costs:
        cells, board = cells_in_view(view, picture), scene.board
        ends = [board.cell(square) for square in (scene.start, scene.end) if square]
        cells = cells[~np.isin(cells, ends)]
        if picture.snapshot and view.cell < IN_A_CORNER_FROM and picture.settle <= 0.5:
            for reach in picture.snapshot.sides.values():
                cells = cells[~reach.holds(cells)]
        draw_costs(canvas.surface, view, board, cells, canvas.theme)


def _draw_jumps(pen: Pen, picture: Picture) -> None:
    if picture.fan:
        draw_fan(pen, picture, picture.fan)
    draw_ways_back(pen, picture)


def frame_square(
    canvas: Canvas, view: Viewport, square: Square, colour: Colour, thickness: float = 4
) -> None:
    size = round(max(view.cell, 11 * view.scale))
    ring = min(thickness * view.scale, size / 6)
    canvas.surface.set_clip(view.rect)
    stamp(canvas.surface, sprites.shape(size, size, ring, colour, ring), view.centre(square))
    canvas.surface.set_clip(None)


def label_square(canvas: Canvas, view: Viewport, square: Square, text: str) -> None:
    """A tag above the square, or below it where the board ends."""
    board = FRect([edge / view.scale for edge in view.rect])
    board.inflate_ip(max(0, LEAST_ROOM[0] - board.w), max(0, LEAST_ROOM[1] - board.h))
    x, y = (along / view.scale for along in view.centre(square))
    reach = max(view.cell / view.scale / 2, 12) + 3
    tag = FRect(0, y - reach - 26, min(text_width(text, TAG) + 20, board.w), 26)
    tag.centerx = x
    if tag.top < board.top:
        tag.top = y + reach
    tag.clamp_ip(board)
    _draw_tag(canvas, tag, text)


def _draw_tag(canvas: Canvas, tag: FRect, text: str) -> None:
    canvas.box(tag, canvas.theme.ink, 7)
    canvas.text(text, tag.inflate(-8, 0), TAG, "centre", canvas.theme.card)


def advise_zoom(canvas: Canvas, view: Viewport, picture: Picture) -> None:
    """Say so where the squares are too small for what the user has asked to see."""
    if (picture.links and view.cell < LINKS_FROM) or (picture.graph and view.cell < MARKS_FROM):
        text = "Zoom in (+) to see the links"
    elif picture.routes and not tallies_fit(view, picture.routes):
        text = "Zoom in (+) to read the numbers of routes"
    elif picture.routes and has_untallied(view, picture, picture.routes):
        text = "Only squares nearer the start have their numbers"
    else:
        return
    tag = FRect(0, view.rect.bottom / view.scale - 36, text_width(text, TAG) + 20, 26)
    tag.centerx = view.rect.centerx / view.scale
    _draw_tag(canvas, tag, text)


def _draw_coordinates(canvas: Canvas, view: Viewport) -> None:
    named, cell = has_names(view.size), view.cell / view.scale
    style = Style(min(17, max(12, cell * 0.6)) if named else 13.5, Weight.SEMIBOLD, "muted")
    spacing = 8 if cell > 20 else 30
    room = 13 if named else text_width(str(max(view.columns[-1], view.rows[-1])), style) + spacing
    step = next(n * 10**power for power in count() for n in (1, 2, 5) if n * 10**power * cell >= room)
    left, top, right, bottom = (edge / view.scale for edge in (*view.rect.topleft, *view.rect.bottomright))
    for x in view.columns[-view.columns.start % step :: step]:
        middle = view.centre((x, 0))[0] / view.scale
        if left - 1 <= middle <= right + 1:
            canvas.text(
                FILES[x] if named else str(x), FRect(middle - 25, bottom + 4, 50, 22), style, "centre"
            )
    for y in view.rows[-view.rows.start % step :: step]:
        middle = view.centre((0, y))[1] / view.scale
        if top <= middle <= bottom:
            canvas.text(str(y + named), FRect(left - 49, middle - 11, 40, 22), style, "right")
