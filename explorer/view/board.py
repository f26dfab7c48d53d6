"""One picture of the board, from its cells up to its coordinates. Every board anywhere is drawn here."""

from typing import NamedTuple

from explorer.board.square import FILES, Square, has_names
from explorer.playback.picture import Picture
from explorer.view import marks, symbols
from explorer.view.camera import SheetView, Viewport
from explorer.view.cells import mosaic
from explorer.view.drawing import Drawing
from explorer.view.graph import draw_graph, plan_for
from explorer.view.jumps import LINKS_FROM, draw_jumps, draw_links
from explorer.view.pen import Pen
from explorer.view.puzzle import draw_puzzle
from explorer.view.rect import Rect, around
from explorer.view.route import draw_misstep, draw_route, draw_tallies, has_untallied, round_step, tallies_fit
from explorer.view.shapes import Clip
from explorer.view.text import Font, Style
from explorer.view.theme import Colour

TAG = Style(15, Font.SEMIBOLD)
LEAST_ROOM = 300, 110  # that a tag has, even on a thin board


class Extras(NamedTuple):
    names: bool = False  # on every square
    l_jumps: bool = False


PLAIN = Extras()


def draw_board(drawing: Drawing, view: Viewport, picture: Picture, extras: Extras = PLAIN) -> None:
    if isinstance(view, SheetView):
        draw_graph(drawing, view, picture)
        return
    pen = Pen(drawing, view, (extras.l_jumps or picture.l_jumps) and not picture.routes)
    pen.add(Clip(view.rect), mosaic(view, picture, pen.theme, with_search=not pen.is_roomy))
    if pen.is_roomy:
        marks.draw_ground(pen, picture)
    draw_links(pen, picture)
    if not pen.l_jumps:
        draw_jumps(pen, picture)
    if pen.is_roomy and picture.snapshot and not picture.routes:
        marks.draw_depths(pen, picture, picture.snapshot)
    if pen.l_jumps:  # an L turns on a square, and under that one's mark it would seem to land there
        draw_jumps(pen, picture)
    if pen.is_roomy:
        marks.draw_numbers(pen, picture)
        marks.draw_emblems(pen, picture)
    marks.draw_men(pen, picture)
    draw_route(pen, picture)
    if not pen.is_roomy:
        pen.add(Clip(None if view.zoom == 1 else view.rect))  # a pin on the edge may stand out over it
        marks.draw_pins(pen, picture)
    marks.draw_signs(pen, picture)
    marks.draw_piece(pen, picture)
    if pen.is_roomy and picture.scene.costs:
        marks.draw_cost_of_the_end(pen, picture)
    marks.draw_estimates(pen, picture)
    if picture.puzzle:
        draw_puzzle(pen, picture, picture.puzzle)
    if picture.fan and picture.snapshot:
        frame_square(drawing, view, picture.fan.square, pen.theme.ink)
        pen.add(Clip(view.rect))
    if picture.misstep:
        draw_misstep(pen, picture, picture.misstep)
    if pen.is_roomy and picture.routes:
        draw_tallies(pen, picture, picture.routes)
    if pen.is_roomy and extras.names and not picture.signs:
        marks.draw_names(pen, picture)
    pen.add(Clip(None))
    _draw_coordinates(drawing, view, from_the_top=bool(picture.signs))


def frame_square(
    drawing: Drawing, view: Viewport, square: Square, colour: Colour, thickness: float = 4
) -> None:
    pen, size = Pen(drawing, view), round(max(view.cell, 11 * view.scale))
    ring = min(thickness * view.scale, size / 6)
    pen.add(Clip(view.rect))
    pen.stamp(symbols.frame(size, ring, colour, ring), square)
    pen.add(Clip(None))


def label_square(drawing: Drawing, view: Viewport, square: Square, text: str) -> None:
    """Draw a tag above the square, or below it where the board ends."""
    board = view.area.inflate(max(0, LEAST_ROOM[0] - view.area.w), max(0, LEAST_ROOM[1] - view.area.h))
    x, y = (along / view.scale for along in view.centre(square))
    away = max(view.cell / view.scale / 2, 12) + 16
    tag = around((x, y - away), min(drawing.ruler.text_width(text, TAG) + 20, board.w), 26)
    _draw_tag(drawing, tag.move(0, 2 * away * (tag.y < board.y)).clamp(board), text)


def advise_zoom(drawing: Drawing, view: Viewport, picture: Picture) -> None:
    """Say so where the squares are too small for what the user has asked to see."""
    pen = Pen(drawing, view)
    if isinstance(view, SheetView):
        if plan_for(view, drawing.ruler).is_legible:
            return
        text = "Zoom in (+) to read every name and weight"
    elif (picture.links and view.cell < LINKS_FROM) or (picture.graph and not pen.is_roomy):
        text = "Zoom in (+) to see the links"
    elif picture.routes and not tallies_fit(pen, picture.routes):
        text = "Zoom in (+) to read the numbers of routes"
    elif picture.routes and has_untallied(view, picture.scene.board, picture.routes):
        text = "Only the squares nearer the start are numbered"
    else:
        return
    centre = view.area.centerx, view.area.bottom - (6 if isinstance(view, SheetView) else 23)
    _draw_tag(drawing, around(centre, drawing.ruler.text_width(text, TAG) + 20, 26), text)


def _draw_tag(drawing: Drawing, tag: Rect, text: str) -> None:
    drawing.box(tag, drawing.theme.ink, 7)
    drawing.text(text, tag.inflate(-8, 0), TAG, "centre", drawing.theme.card)


def _draw_coordinates(drawing: Drawing, view: Viewport, from_the_top: bool) -> None:
    named, cell, area = has_names(view.size) and not from_the_top, view.cell / view.scale, view.area
    style = Style(min(17, max(12, cell * 0.6)) if named else 13.5, Font.SEMIBOLD, "muted")
    widest = drawing.ruler.text_width(str(max(view.columns[-1], view.rows[-1])), style)
    spacing = 8 if cell > 20 else 30
    step = round_step((13 if named else widest + spacing) / cell)
    for x in view.columns[-view.columns.start % step :: step]:
        middle = view.centre((x, 0))[0] / view.scale
        if area.x - 1 <= middle <= area.right + 1:
            drawing.text(
                FILES[x] if named else str(x), around((middle, area.bottom + 15), 50, 22), style, "centre"
            )
    last = view.size.height - 1
    for y in view.rows[((last if from_the_top else 0) - view.rows.start) % step :: step]:
        middle, number = view.centre((0, y))[1] / view.scale, last - y if from_the_top else y + named
        if area.y <= middle <= area.bottom:
            drawing.text(str(number), around((area.x - 29, middle), 40, 22), style, "right")
