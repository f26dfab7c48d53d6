"""The board as plain coloured cells: a byte for each square in view, and a table of colours."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from explorer.board.board import Board, Cells, Value
from explorer.board.cells import STRETCHES, Squares
from explorer.board.costs import MAX_COST
from explorer.board.graph import Side
from explorer.board.pieces import STEP
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.pace import expected_layers
from explorer.playback.picture import Picture
from explorer.trace.snapshot import Snapshot
from explorer.view import symbols
from explorer.view.camera import Viewport
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, around, centred
from explorer.view.shapes import Mosaic, Stamps, Symbol
from explorer.view.theme import Colour, Theme, mix

CHECKERED_FROM = 9  # pixels a square; below that the pattern only flickers
CHECKERED_MAZE_FROM = 34
COUNTABLE = 26  # squares a side
DENSE_BELOW = 12
LONG_ROUTE = 1000  # squares
LEVELS = 9  # of green, from a cost of 1 to the board's highest
BAND = 50_000  # squares

# Entries of the colour table. Each side has a frontier, an arriving layer, and a cycle of tints by depth.
# Where squares have costs, the tints go by those, so that the ground shows through.
LIGHT, DARK, BLOCK, MEETING, ON_ROUTE = range(5)
TINTS = 32
FRONTIER = {Side.START: 6, Side.END: 8}
FIRST_MARSH = 10
FIRST_TINT = {Side.START: TINTS, Side.END: 2 * TINTS}
FIRST_STRETCH = 3 * TINTS


class Sample:
    """The squares in view, or every so many of them where several share a pixel."""

    def __init__(self, board: Board, view: Viewport) -> None:
        self.board, self.columns, self.rows = board, view.columns, view.rows
        # The stride is odd, or it would see squares of one colour only.
        self.stride = 1 if view.cell >= 0.9 else ceil(1.6 / view.cell) | 1
        rows, columns = (slice(part.start, part.stop, self.stride) for part in (self.rows, self.columns))
        self.part = rows, columns
        self.codes = np.zeros(self.of(board.open).shape, np.uint8)

    def of(self, by_cell: NDArray[Value]) -> NDArray[Value]:
        return self.board.grid(by_cell)[self.part]

    def bands(self) -> Iterator["Sample"]:
        """Some rows at a time. Their arrays stay in the processor's cache, which is twice as quick."""
        (rows, columns), height = self.part, max(1, BAND // len(self.codes[0]))
        for first in range(0, len(self.codes), height):
            band, top = copy(self), rows.start + first * self.stride
            band.part = slice(top, min(rows.stop, top + height * self.stride), self.stride), columns
            band.codes = self.codes[first : first + height]
            yield band

    def cover(self, where: NDArray[np.bool_], codes: NDArray[np.uint8] | int) -> None:
        # Arithmetic, as a masked copy is several times slower on a speckled mask.
        self.codes += (codes - self.codes) * where.view(np.uint8)

    def scatter(self, cells: Cells, code: int) -> None:
        """Colour these cells, even those between the sampled ones: a thin frontier must not vanish."""
        xs, ys = self.board.coordinates(cells)
        xs, ys = xs - self.columns.start, ys - self.rows.start
        seen = (xs >= 0) & (xs < len(self.columns)) & (ys >= 0) & (ys < len(self.rows))
        self.codes[ys[seen] // self.stride, xs[seen] // self.stride] = code


@lru_cache(maxsize=2)
def levels(board: Board) -> NDArray[np.uint8]:
    """Return how green each cell is. Only a cost of 1 has the level 0."""
    highest, costs = int(board.costs.max()), np.arange(MAX_COST + 1).clip(1)
    by_cost = costs - 1
    if highest > LEVELS:  # by ratio, or one very dear square would make all the rest look alike
        by_cost = np.ceil(np.log(costs) / np.log(highest) * (LEVELS - 1))
    by_cell: NDArray[np.uint8] = by_cost.clip(0, LEVELS - 1).astype(np.uint8).take(board.costs)
    return by_cell


def marsh_colour(theme: Theme, ground: Colour, level: int) -> Colour:
    return mix(ground, theme.marsh, 0.2 + 0.8 * level / (LEVELS - 1)) if level else ground


def mosaic(view: Viewport, picture: Picture, theme: Theme, with_search: bool) -> Mosaic:
    """Return the squares and their costs and, if asked, the blocks and what the search has reached."""
    board = picture.scene.board
    sample = Sample(board, view)
    if _is_checkered(view, picture.scene):
        sample.codes[:] = (np.add.outer(view.rows, view.columns) + 1) % 2
    if board.has_costs:
        ground = sample.of(levels(board))
        sample.cover(ground > 0, ground + np.uint8(FIRST_MARSH))
    snapshot = picture.snapshot if with_search else None
    if snapshot:
        for band in sample.bands():
            _tint_reached(band, snapshot)
    if with_search and board.open_count < board.shape.area:
        sample.cover(~sample.of(board.open), BLOCK)
    if snapshot:
        _colour_frontiers(sample, snapshot, picture.before)
    if picture.routes:
        sample.cover(sample.of(picture.routes.stages) > 0, ON_ROUTE)
    if snapshot and snapshot.two_sided:
        sample.scatter(snapshot.meeting.cells, MEETING)
    if picture.route and is_dense(view, picture.route):
        stretches = sample.of(picture.route.stretches)
        sample.cover(stretches > 0, stretches + np.uint8(FIRST_STRETCH - 1))
    fade, glow, settle = (round(share, 1) for share in (picture.fade, picture.glow, picture.settle))
    palette = _colour_table(theme, fade, glow, 1.0 if picture.links else settle, with_search, board.has_costs)
    down, across = len(sample.codes), len(sample.codes[0])
    first = view.columns.start - 0.5, view.rows.start - 0.5
    last = first[0] + across * sample.stride, first[1] + down * sample.stride
    left, top = view.centre((last[0], first[1]) if view.flipped else (first[0], last[1]))
    codes = sample.codes[:, ::-1] if view.flipped else sample.codes[::-1]
    return Mosaic(left, top, view.cell * sample.stride, across, codes.tobytes(), palette)


def _is_checkered(view: Viewport, scene: Scene) -> bool:
    """In a large maze the pattern would hide the corridors. In a small one, it lets squares be counted."""
    is_maze = scene.piece == STEP and scene.board.open_count < 0.8 * scene.size.area
    is_large = scene.size.longest > COUNTABLE
    return view.cell >= (CHECKERED_MAZE_FROM if is_maze and is_large else CHECKERED_FROM)


def is_dense(view: Viewport, route: Squares) -> bool:
    """Whether a line along it would blot out the board. Then its squares are coloured in its place."""
    return view.cell < DENSE_BELOW and len(route) > max(LONG_ROUTE, view.size.area * view.cell / 40)


def _tint_reached(sample: Sample, snapshot: Snapshot) -> None:
    """A square's tint depends on its depth alone, so it never changes, and GIFs stay small."""
    shift = (expected_layers(snapshot.scene) // len(snapshot.sides) // TINTS).bit_length()
    for side, searched in snapshot.sides.items():
        held, depths = searched.area(*sample.part)
        if not held.any():
            continue
        if snapshot.board.has_costs:
            tints = sample.of(levels(snapshot.board)).copy()
        else:
            tints = (depths >> shift).astype(np.uint8)
            tints &= TINTS - 1
        tints += FIRST_TINT[side]
        sample.cover(held, tints)


def _colour_frontiers(sample: Sample, snapshot: Snapshot, before: Snapshot | None) -> None:
    for side, searched in snapshot.sides.items():
        sample.scatter(searched.fringe, FRONTIER[side])
        if before and snapshot.search.has_layers:
            new = searched.added_after(max(searched.taken, before.sides[side].added))
            sample.scatter(new.cells, FRONTIER[side] + 1)


@lru_cache(maxsize=64)
def _colour_table(
    theme: Theme, fade: float, glow: float, paleness: float, search: bool, costs: bool
) -> list[Colour]:
    """A search turns pale where lines are to be read on top of it."""
    table = [theme.light_square] * 3 * TINTS
    table[DARK], table[BLOCK] = theme.dark_square, theme.block
    table[ON_ROUTE] = mix(theme.light_square, theme.on_route, 1 if search else 0.4)  # paler under marks
    for level in range(LEVELS):
        table[FIRST_MARSH + level] = marsh_colour(theme, theme.light_square, level)
    table[MEETING] = mix(theme.ink, theme.meeting, glow)
    for side in Side:
        solid, tint = (mix(colour, theme.light_square, 0.45 * paleness) for colour in theme.shades(side))
        table[FRONTIER[side]] = solid
        table[FRONTIER[side] + 1] = mix(theme.light_square, solid, 0.4 + 0.6 * fade)
        for n in range(TINTS):
            table[FIRST_TINT[side] + n] = mix(tint, solid, 0.34 * (1 - abs(2 * n / TINTS - 1)))
        for level in range(LEVELS) if costs else ():
            table[FIRST_TINT[side] + level] = mix(
                mix(tint, solid, 0.12), marsh_colour(theme, tint, level), 0.62
            )
    return table + _route_colours(theme)


def _route_colours(theme: Theme) -> list[Colour]:
    """From the start's colour to the end's. In one dark colour, a dense route would look like walls."""
    half = STRETCHES // 2
    legs = (theme.start.solid, theme.on_route), (theme.on_route, theme.end.solid)
    return [mix(first, last, n / half) for first, last in legs for n in range(half)]


def draw_thumbnail(drawing: Drawing, rect: Rect, scene: Scene) -> None:
    """Draw a scene small, to pick it out from a list."""
    side = drawing.px(rect.h)
    cell = side / scene.size.longest
    at = centred(rect.scaled(drawing.scale), scene.size.width * cell, scene.size.height * cell).in_pixels()
    drawing.add(_small_mosaic(scene, side, drawing.theme)._replace(x=at.x, y=at.y))

    def put(symbol: Symbol, square: Square) -> None:
        centre = at.x + (square[0] + 0.5) * cell, at.bottom - (square[1] + 0.5) * cell
        x, y = around(centre, symbol.w, symbol.h).clamp(rect.scaled(drawing.scale)).center
        drawing.add(Stamps(symbol, [x], [y]))

    for end, square in ((Side.END, scene.end), (Side.START, scene.start)):
        if square:
            put(symbols.side_shape(end, round(max(cell, side / 7)), drawing.theme.shades(end).solid), square)
    for square, man in scene.position.men if scene.position else ():
        put(symbols.chessman(man, round(cell)), square)


@lru_cache(maxsize=48)
def _small_mosaic(scene: Scene, side: int, theme: Theme) -> Mosaic:
    """Where squares share a pixel, it is as dark as their blocks are many, and a thin wall still shows."""
    stride = ceil(scene.size.longest / side)
    across, up = (np.arange(0, squares, stride) for squares in scene.size)
    grounds = (np.add.outer(up, across) + 1) % 2 * (side >= 4 * scene.size.longest)
    if scene.costs:
        grounds[scene.cost_grid()[::stride, ::stride] > 1] = 2
    blocks = np.add.reduceat(np.add.reduceat(scene.block_mask(), up, 0, np.int32), across, 1)
    darkness = np.ceil(4 * blocks / stride**2)
    colours = theme.light_square, theme.dark_square, theme.marsh
    palette = [mix(ground, theme.block, quarters / 4) for quarters in range(5) for ground in colours]
    codes = (grounds + len(colours) * darkness).astype(np.uint8)[::-1]
    return Mosaic(0, 0, side / scene.size.longest * stride, len(across), codes.tobytes(), palette)
