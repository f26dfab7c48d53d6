"""The board as plain coloured cells: a byte for each square in view, a colour table and one blit."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from math import ceil

import numpy as np
import pygame
from numpy.typing import NDArray

from explorer.board.board import Board, Cells, Value
from explorer.board.cells import STRETCHES, Squares
from explorer.board.pieces import STEP
from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.playback.pace import expected_layers
from explorer.playback.picture import Picture
from explorer.trace.snapshot import Snapshot
from explorer.ui.theme import Colour, Theme, mix
from explorer.view.camera import Viewport
from explorer.view.costs import LEVELS, levels, marsh_colour
from explorer.view.shades import shades

CHECKERED_FROM = 9  # pixels a square; below that the pattern only flickers
CHECKERED_MAZE_FROM = 34
DENSE_BELOW = 12
LONG_ROUTE = 1000  # squares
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


def draw_cells(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme, search: bool) -> None:
    """The squares and the blocks and, if `search` is set, what the search has reached."""
    board = picture.scene.board
    sample = Sample(board, view)
    if _is_checkered(view, picture.scene):
        sample.codes[:] = (np.add.outer(view.rows, view.columns) + 1) % 2
    if board.has_costs:
        ground = sample.of(levels(board))
        sample.cover(ground > 0, ground + np.uint8(FIRST_MARSH))
    snapshot = picture.snapshot if search else None
    if snapshot:
        for band in sample.bands():
            _tint_reached(band, snapshot)
    if search and board.open_count < board.shape.area:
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
    xs, ys = view.squares_by_pixel()
    pixels = sample.codes.take((xs - view.columns.start) // sample.stride, axis=1)
    pixels = pixels.take((ys - view.rows.start) // sample.stride, axis=0)
    image = pygame.image.frombuffer(pixels.data, view.rect.size, "P")
    fade, glow, settle = (round(share, 1) for share in (picture.fade, picture.glow, picture.settle))
    image.set_palette(
        _colour_table(theme, fade, glow, 1.0 if picture.links else settle, search, board.has_costs)
    )
    surface.blit(image, view.rect)


def _is_checkered(view: Viewport, scene: Scene) -> bool:
    """Between the walls of a maze, the pattern would hide the corridors."""
    is_maze = scene.piece == STEP and scene.board.open_count < 0.8 * scene.size.area
    return view.cell >= (CHECKERED_MAZE_FROM if is_maze else CHECKERED_FROM)


def is_dense(view: Viewport, route: Squares) -> bool:
    """Whether a line along it would blot out the board. Then its squares are coloured in its place."""
    return view.cell < DENSE_BELOW and len(route) > max(LONG_ROUTE, view.size.area * view.cell / 40)


def _tint_reached(sample: Sample, snapshot: Snapshot) -> None:
    """A square's tint depends on its depth alone, so it never changes, and GIFs stay small."""
    shift = (expected_layers(snapshot.scene) // len(snapshot.sides) // TINTS).bit_length()
    for side, reach in snapshot.sides.items():
        held, depths = reach.area(*sample.part)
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
    for side, reach in snapshot.sides.items():
        sample.scatter(reach.fringe, FRONTIER[side])
        if before and snapshot.search.has_layers:
            new = reach.added_after(max(reach.taken, before.sides[side].added))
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
        solid, tint = (mix(colour, theme.light_square, 0.45 * paleness) for colour in shades(theme, side))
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
