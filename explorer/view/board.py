"""One picture of the board, from its cells up to its coordinates."""

from itertools import count
from typing import NamedTuple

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
from explorer.view.figures import draw_emblems, draw_end_squares, draw_men, draw_piece, draw_pins
from explorer.view.jumps import LINKS_FROM, draw_fan, draw_links
from explorer.view.marks import MARKS_FROM, draw_ground, draw_marks, draw_names
from explorer.view.pen import Pen
from explorer.view.route import draw_route, draw_tallies, draw_ways_back, has_untallied, tallies_fit
from explorer.view.stamps import stamp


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
    draw_badges(surface, view, picture, theme)
    if roomy and extras.names:
        draw_names(surface, view, picture, theme)
    draw_piece(surface, view, picture)
    if roomy and picture.routes:
        draw_tallies(pen, picture, picture.routes)
    surface.set_clip(None)
    if picture.fan and picture.snapshot:
        frame_square(canvas, view, picture.fan.square, theme.ink)
    _draw_coordinates(canvas, view)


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
    style, board = Style(15, Weight.SEMIBOLD), FRect([edge / view.scale for edge in view.rect])
    x, y = (along / view.scale for along in view.centre(square))
    reach = max(view.cell / view.scale / 2, 12) + 3
    tag = FRect(0, y - reach - 26, min(text_width(text, style) + 20, board.w), 26)
    tag.centerx = x
    if tag.top < board.top:
        tag.top = y + reach
    tag.clamp_ip(board)
    canvas.box(tag, canvas.theme.ink, 7)
    canvas.text(text, tag.inflate(-8, 0), style, "centre", canvas.theme.card)


def advise_zoom(canvas: Canvas, view: Viewport, picture: Picture) -> None:
    """Say so where the squares are too small for what the user has asked to see."""
    if picture.links and view.cell < LINKS_FROM:
        text = "Zoom in (+) to see the links"
    elif picture.routes and not tallies_fit(view, picture.routes):
        text = "Zoom in (+) to read the numbers of routes"
    elif picture.routes and has_untallied(view, picture, picture.routes):
        text = "Only squares nearer the start have their numbers"
    else:
        return
    style = Style(15, Weight.SEMIBOLD)
    tag = FRect(0, view.rect.bottom / view.scale - 36, text_width(text, style) + 20, 26)
    tag.centerx = view.rect.centerx / view.scale
    canvas.box(tag, canvas.theme.ink, 7)
    canvas.text(text, tag, style, "centre", canvas.theme.card)


def _draw_coordinates(canvas: Canvas, view: Viewport) -> None:
    named, cell = has_names(view.size), view.cell / view.scale
    style = Style(min(17, max(12, cell * 0.6)) if named else 13.5, Weight.SEMIBOLD, "muted")
    spacing = 8 if cell > 20 else 30
    room = 13 if named else text_width(str(view.columns[-1]), style) + spacing
    step = next(n * 10**power for power in count() for n in (1, 2, 5) if n * 10**power * cell >= room)
    left, top, right, bottom = (edge / view.scale for edge in (*view.rect.topleft, *view.rect.bottomright))
    for x in view.columns[-view.columns.start % step :: step]:
        middle = view.centre((x, 0))[0] / view.scale
        if left <= middle <= right:
            canvas.text(
                FILES[x] if named else str(x), FRect(middle - 25, bottom + 4, 50, 22), style, "centre"
            )
    for y in view.rows[-view.rows.start % step :: step]:
        middle = view.centre((0, y))[1] / view.scale
        if top <= middle <= bottom:
            canvas.text(str(y + named), FRect(left - 49, middle - 11, 40, 22), style, "right")
