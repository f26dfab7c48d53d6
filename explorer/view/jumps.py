"""Lines between many squares: parent links, all the routes' jumps, and the fan from one square."""

import numpy as np

from explorer.board.board import Board
from explorer.board.cells import Squares
from explorer.board.scene import Scene
from explorer.playback.picture import Fan, Landing, Picture
from explorer.trace.routes import Routes
from explorer.view.marks import mark_share
from explorer.view.paths import fan_paths
from explorer.view.pen import Pen
from explorer.view.route import draw_arrows
from explorer.view.theme import mix

LINKS_FROM = 9  # pixels a square
MOST_JUMPS = 300  # of all the routes; beyond that their tinted squares say more than a thicket of lines


def draw_links(pen: Pen, picture: Picture) -> None:
    board = picture.scene.board
    if picture.links and picture.snapshot and pen.view.cell >= LINKS_FROM:
        cells = pen.view.cells(board, margin=4)  # a child just out of view has its parent in it
        for side, searched in picture.snapshot.sides.items():
            held = cells[searched.holds(cells)]
            pen.links(board, held, searched.parents_of(held), mix(*pen.theme.shades(side), 0.15), 0.42)
    if picture.graph and pen.is_roomy:
        _draw_graph(pen, picture.scene)
    if picture.routes and pen.is_roomy:
        _draw_every_route(pen, board, picture.routes)


def _draw_graph(pen: Pen, scene: Scene) -> None:
    board, cells = scene.board, pen.view.cells(scene.board)
    cells = cells[board.open[cells]]
    landings = board.jumps_from(cells)
    once = (landings > cells[:, None]) | ~np.isin(landings, cells)
    sources, jumps = (board.open.take(landings, mode="clip") & once).nonzero()
    pen.links(board, cells[sources], landings[sources, jumps], pen.theme.focus, 0.42)
    for square in Squares(board, cells):
        if square not in (scene.start, scene.end):
            pen.landing(square, pen.theme.focus)


def _draw_every_route(pen: Pen, board: Board, routes: Routes) -> None:
    cells = pen.view.cells(board)
    cells = cells[routes.stages[cells] > 0]
    landings = board.jumps_from(cells)
    theirs, own = routes.stages.take(landings, mode="clip"), routes.stages[cells][:, None]
    # A jump between two squares in view is taken once, from its earlier square.
    joined = (theirs == own + 1) | ((theirs == own - 1) & (theirs > 0) & ~np.isin(landings, cells))
    sources, jumps = joined.nonzero()
    if len(sources) <= MOST_JUMPS:
        colour = mix(pen.theme.focus, pen.theme.on_route, 0.5)
        pen.links(board, cells[sources], landings[sources, jumps], colour, 0.3)


def draw_jumps(pen: Pen, picture: Picture) -> None:
    """Draw the fan from one square, and the ways back from the square that is pointed at."""
    if picture.fan:
        _draw_fan(pen, picture, picture.fan)
    for side, way in picture.ways_back.items():
        draw_arrows(pen, picture, way[::-1], pen.theme.shades(side).solid, weight=0.8)


def _draw_fan(pen: Pen, picture: Picture, fan: Fan) -> None:
    """A landing that is added gets a full arrow, and any other a dotted one."""
    theme, jumps = pen.theme, [(fan.square, landing) for landing in fan.landings]
    colours = {
        Landing.NEW: theme.shades(fan.side).solid,
        Landing.AGAIN: theme.focus,
        Landing.CHEAPER: theme.focus,
        Landing.REACHED: theme.muted,
        Landing.BLOCKED: theme.bad,
    }
    clear = mark_share(pen.view, picture) / 2 if picture.snapshot else 0.18
    for (landing, kind), path in zip(fan.landings.items(), fan_paths(jumps, pen.l_jumps), strict=True):
        colour, is_new = colours[kind], kind not in (Landing.REACHED, Landing.BLOCKED)
        if pen.is_roomy:
            pen.arrow(path, colour, (0.2, 0.45 if kind is Landing.BLOCKED else clear), 0.55, not is_new)
        else:
            pen.line(Squares.of(picture.scene.board, (fan.square, landing)), colour, dotted=not is_new)
        if is_new and not picture.snapshot:  # or else its mark is there
            pen.landing(landing, colour)
