"""Lines between many squares: parent links, all the routes' jumps, and the fan from one square."""

import numpy as np

from explorer.board.cells import Squares
from explorer.playback.picture import Fan, Landing, Picture
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.ui.theme import mix
from explorer.view.marks import MARKS_FROM, cells_in_view, mark_share
from explorer.view.paths import fan_paths
from explorer.view.pen import Pen
from explorer.view.shades import shades
from explorer.view.stamps import sign, stamp

LINKS_FROM = 9  # pixels a square
MOST_JUMPS = 300  # of all the routes; beyond that their tinted squares say more than a thicket of lines


def draw_links(pen: Pen, picture: Picture) -> None:
    if picture.links and picture.snapshot and pen.view.cell >= LINKS_FROM:
        _draw_parents(pen, picture, picture.snapshot)
    if picture.graph and pen.view.cell >= MARKS_FROM:
        _draw_graph(pen, picture)
    if picture.routes and pen.view.cell >= MARKS_FROM:
        _draw_every_route(pen, picture, picture.routes)


def _draw_parents(pen: Pen, picture: Picture, snapshot: Snapshot) -> None:
    cells = cells_in_view(pen.view, picture, margin=4)  # a child just out of view has its parent in it
    for side, reach in snapshot.sides.items():
        held = cells[reach.holds(cells)]
        pen.links(snapshot.board, held, reach.parents_of(held), mix(*shades(pen.theme, side), 0.15), 0.42)


def _draw_graph(pen: Pen, picture: Picture) -> None:
    board, cells = picture.scene.board, cells_in_view(pen.view, picture)
    cells = cells[board.open[cells]]
    landings = board.jumps_from(cells)
    once = (landings > cells[:, None]) | ~np.isin(landings, cells)
    sources, jumps = (board.open.take(landings, mode="clip") & once).nonzero()
    pen.links(board, cells[sources], landings[sources, jumps], pen.theme.focus, 0.42)
    for square in Squares(board, cells):
        if square not in (picture.scene.start, picture.scene.end):
            pen.landing(square, pen.theme.focus)


def _draw_every_route(pen: Pen, picture: Picture, routes: Routes) -> None:
    board, cells = routes.board, cells_in_view(pen.view, picture)
    cells = cells[routes.stages[cells] > 0]
    landings = board.jumps_from(cells)
    theirs, own = routes.stages.take(landings, mode="clip"), routes.stages[cells][:, None]
    # A jump between two squares in view is taken once, from its earlier square.
    joined = (theirs == own + 1) | ((theirs == own - 1) & (theirs > 0) & ~np.isin(landings, cells))
    sources, jumps = joined.nonzero()
    if len(sources) <= MOST_JUMPS:
        colour = mix(pen.theme.focus, pen.theme.on_route, 0.5)
        pen.links(board, cells[sources], landings[sources, jumps], colour, 0.3)


def draw_fan(pen: Pen, picture: Picture, fan: Fan) -> None:
    """A landing that is added gets a full arrow, and any other a dotted one."""
    theme, jumps = pen.theme, [(fan.square, landing) for landing in fan.landings]
    colours = {
        Landing.NEW: shades(theme, fan.side).solid,
        Landing.AGAIN: theme.focus,
        Landing.CHEAPER: theme.focus,
        Landing.REACHED: theme.muted,
        Landing.BLOCKED: theme.bad,
    }
    clear = mark_share(pen.view, picture) / 2 if picture.snapshot else 0.18
    for (landing, kind), path in zip(fan.landings.items(), fan_paths(jumps, pen.l_jumps), strict=True):
        colour, is_new = colours[kind], kind not in (Landing.REACHED, Landing.BLOCKED)
        if pen.view.cell < MARKS_FROM:
            pen.line(Squares.of(picture.scene.board, (fan.square, landing)), colour, dotted=not is_new)
        else:
            pen.arrow(
                path, colour, (0.2, 0.45 if kind is Landing.BLOCKED else clear), 0.55, dotted=not is_new
            )
        if is_new and not picture.snapshot:  # or else its mark is there
            pen.landing(landing, colour)


def draw_second_visits(pen: Pen, fan: Fan) -> None:
    """A sign on each square that this step has added again: down for a lower cost, and else a plus."""
    size = max(12, round(pen.view.cell * 0.4))
    for square, kind in fan.landings.items():
        if icon := {Landing.CHEAPER: "lower", Landing.AGAIN: "plus"}.get(kind):
            x, y = pen.view.centre((square[0] + 0.3, square[1] + 0.3))
            stamp(pen.surface, sign(icon, pen.theme.focus, pen.theme, size), (x, y))
