"""What sits on the squares when they are large enough: depth marks, the meeting, blocks and names."""

from functools import lru_cache
from itertools import product

import numpy as np
import pygame

from explorer.board.board import Cells
from explorer.board.side import Side
from explorer.playback.picture import Picture
from explorer.trace.snapshot import Snapshot
from explorer.ui import sprites
from explorer.ui.fonts import Weight, render, width_of
from explorer.ui.theme import Colour, Theme, mix
from explorer.view.camera import Viewport
from explorer.view.costs import IN_A_CORNER_FROM
from explorer.view.shades import shades
from explorer.view.stamps import SMALLEST_DIGITS, stamp, stamp_many

MARKS_FROM = 17  # pixels a square
STEPPED_BACK = 0.25  # of a square: a mark's size behind a route


@lru_cache(maxsize=2048)
def mark(theme: Theme, side: Side, solid: bool, text: str, size: int) -> pygame.Surface:
    """Round for the start's side and square for the end's, with its text if there is room."""
    digits = round(min(size * 0.66, max(size * 0.5, 20)))
    size = size if side is Side.START else round(size * 0.92)
    colour = shades(theme, side).solid if solid else shades(theme, side).tint
    sprite = sprites.shape(size, size, size / (2 if side is Side.START else 7), colour)
    while digits >= SMALLEST_DIGITS and width_of(text, digits, Weight.SEMIBOLD) > size * 0.86:
        digits -= 1
    if digits >= SMALLEST_DIGITS:
        sprite = sprite.copy()
        line = render(text, digits, Weight.SEMIBOLD, theme.card if solid else theme.ink)
        sprite.blit(line, ((size - line.width + 1) // 2, (size - line.height + 1) // 2))
    return sprite


def mark_share(view: Viewport, picture: Picture) -> float:
    """Of a square's width. Small squares need more of it for their digits."""
    if view.cell > 56 or (picture.scene.costs and view.cell >= IN_A_CORNER_FROM):
        return 0.61
    return 0.74 if view.cell > 36 else 0.86


def cells_in_view(view: Viewport, picture: Picture, margin: int = 0) -> Cells:
    rows, columns = (
        np.arange(max(0, part.start - margin), min(side, part.stop + margin))
        for part, side in ((view.rows, view.size.height), (view.columns, view.size.width))
    )
    cells: Cells = (rows[:, None] + 1) * picture.scene.board.stride + columns
    return cells.ravel()


def _stamp_cells(
    surface: pygame.Surface, view: Viewport, picture: Picture, cells: Cells, sprite: pygame.Surface
) -> None:
    stamp_many(surface, sprite, *view.centres(*picture.scene.board.coordinates(cells)))


def draw_ground(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """What lies under the lines: blocks, attacked squares, and the meeting's light."""
    scene, cells, size = picture.scene, cells_in_view(view, picture), round(view.cell)
    closed = cells[~scene.board.open[cells]]
    if scene.position:
        for square in scene.attacked:
            stamp(surface, hatching(theme, size), view.centre(square))
        closed = np.array([cell for cell in closed if scene.has_block(scene.board.square(cell))], np.intp)
    _stamp_cells(
        surface,
        view,
        picture,
        closed,
        block_sprite(theme, size, is_wall=not (scene.piece.leaps or picture.puzzle)),
    )
    if picture.snapshot and picture.glow and picture.snapshot.two_sided and not picture.routes:
        lit = round(size * 0.95 * (1 - (1 - picture.glow) ** 2))
        shared = np.intersect1d(picture.snapshot.meeting.cells, cells, assume_unique=True)
        colour = mix(theme.meeting, theme.light_square, theme.meeting_fades * round(picture.settle, 1))
        _stamp_cells(surface, view, picture, shared, sprites.shape(lit, lit, size / 12, colour))


@lru_cache(maxsize=8)
def block_sprite(theme: Theme, size: int, is_wall: bool) -> pygame.Surface:
    """Walls join up. Blocks that can be jumped over stand alone."""
    if is_wall:
        wall = pygame.Surface((size + 1, size + 1), depth=32)  # opaque, which is much quicker to stamp
        wall.fill(theme.block)
        return wall
    sprite = sprites.box(size - 2, size - 2, size // 12, theme.block, theme.muted, 1).copy()
    stamp(
        sprite,
        sprites.icon("cross", size * 2 // 3, mix(theme.block, (255, 255, 255), 0.4)),
        (size / 2 - 1,) * 2,
    )
    return sprite


@lru_cache(maxsize=8)
def hatching(theme: Theme, size: int) -> pygame.Surface:
    """For an attacked square."""
    sprite = pygame.Surface((size, size), pygame.SRCALPHA)
    sprite.fill((*theme.bad, 90))
    sprite.blit(sprites.icon("hatch", size, theme.bad))
    sprite.set_alpha(120)
    return sprite


def draw_marks(
    surface: pygame.Surface, view: Viewport, picture: Picture, snapshot: Snapshot, theme: Theme
) -> None:
    """Each side's marks. New ones fly in from their parents, and a shared square shows both."""
    board, cells = snapshot.board, cells_in_view(view, picture)
    ends = [board.cell(square) for square in (picture.scene.start, picture.scene.end) if square]
    cells = cells[~np.isin(cells, ends)]
    held = {side: reach.holds(cells) for side, reach in snapshot.sides.items()}
    shared = np.logical_and.reduce(list(held.values())) & snapshot.two_sided
    share, settle = (
        mark_share(view, picture) * (0.8 if picture.links and view.cell > 36 and not board.has_costs else 1),
        picture.settle,
    )
    whole, half = (
        round(view.cell * (share + (STEPPED_BACK - share) * settle)),
        round(view.cell * 0.45 * (1 - settle)),
    )
    for side, reach in snapshot.sides.items():
        own, halved = cells[held[side]], shared[held[side]]
        xs, ys = view.centres(*board.coordinates(own))
        xs += halved * view.cell * (-0.225 if side is Side.START else 0.235)
        if picture.before:
            new, to_fly = ~picture.before.sides[side].holds(own), (1 - picture.fade) ** 3
            from_xs, from_ys = view.centres(*board.coordinates(reach.parents_of(own[new])))
            xs[new] += (from_xs - xs[new]) * to_fly
            ys[new] += (from_ys - ys[new]) * to_fly
        if settle > 0.5:
            if board.has_costs and view.cell < IN_A_CORNER_FROM:  # the cost has the middle again
                xs, ys, whole = xs + view.cell * 0.33, ys + view.cell * 0.33, round(view.cell * STEPPED_BACK)
            stamp_many(surface, _faint_mark(theme, side, whole), xs[~halved], ys[~halved])
            continue
        depths, waiting = reach.depths_of(own), reach.waits(own)
        for is_half, waits in product((False, True), repeat=2):
            alike = (halved == is_half) & (waiting == waits)
            for depth in np.unique(depths[alike]).tolist():  # marks that look the same are made once
                chosen = alike & (depths == depth)
                sprite = mark(theme, side, waits, str(depth), half if is_half else whole)
                stamp_many(surface, sprite, xs[chosen], ys[chosen])


def _faint_mark(theme: Theme, side: Side, size: int) -> pygame.Surface:
    solid, tint = shades(theme, side)
    size, radius = (size, size) if side is Side.START else (round(size * 0.92), size / 6)
    return sprites.shape(size, size, radius, mix(tint, solid, 0.18))


def draw_names(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """Each square's name in its corner, where that fits. It is drawn last, so that nothing hides it."""
    scene, size = picture.scene, round(min(max(view.cell * 0.22, SMALLEST_DIGITS), 16 * view.scale))
    if width_of(scene.name((view.columns[-1], view.rows[-1])), size, Weight.SEMIBOLD) + 10 < view.cell:
        for square in ((x, y) for x in view.columns for y in view.rows):
            ground = theme.light_square if sum(square) % 2 else theme.dark_square
            name = _name(scene.name(square), size, theme.ink, ground)
            down = view.cell - name.height - 1 if scene.costs else 1  # a cost has the top
            surface.blit(name, view.rect_of(square).move(1, down))


@lru_cache(maxsize=1024)
def _name(text: str, size: int, ink: Colour, ground: Colour) -> pygame.Surface:
    """On a patch of its square's own colour, which shows only where something else lies there."""
    line = render(text, size, Weight.SEMIBOLD, ink)
    patch = sprites.shape(line.width + size // 3, round(size * 1.1), size / 4, ground).copy()
    stamp(patch, line, (patch.width / 2, patch.height / 2))
    return patch
