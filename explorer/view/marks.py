"""What sits on the squares when they are large enough: depth marks, the meeting, blocks and badges."""

from functools import lru_cache

import numpy as np
import pygame

from explorer.board.board import Cells
from explorer.playback.picture import Badge, Picture
from explorer.solver.layer import Side, Squares
from explorer.trace.trace import Snapshot
from explorer.ui import sprites
from explorer.ui.fonts import Weight, render, width_of
from explorer.ui.theme import LIGHT, Colour, Theme, mix
from explorer.view.camera import Floats, Viewport

MARKS_FROM = 17  # pixels a square
SMALLEST_DIGITS = 10  # pixels


@lru_cache(maxsize=2048)
def mark(theme: Theme, side: Side, solid: bool, text: str, size: int) -> pygame.Surface:
    """Round for the start's side and square for the end's, with its text if there is room."""
    digits = round(min(size * 0.66, max(size * 0.5, 20)))
    size = size if side is Side.START else round(size * 0.92)
    colour = theme.of(side).solid if solid else theme.of(side).tint
    sprite = sprites.shape(size, size, size / (2 if side is Side.START else 7), colour)
    while digits >= SMALLEST_DIGITS and width_of(text, digits, Weight.SEMIBOLD) > size * 0.86:
        digits -= 1
    if digits >= SMALLEST_DIGITS:
        sprite = sprite.copy()
        line = render(text, digits, Weight.SEMIBOLD, theme.card if solid else theme.ink)
        sprite.blit(line, ((size - line.width + 1) // 2, (size - line.height + 1) // 2))
    return sprite


def cells_in_view(view: Viewport, picture: Picture) -> Cells:
    board = picture.scene.board
    rows, columns = np.array(view.rows)[:, None], np.array(view.columns)
    cells: Cells = (rows + 1) * board.stride + columns
    return cells.ravel()


def stamp(surface: pygame.Surface, sprite: pygame.Surface, centre: tuple[float, float]) -> None:
    surface.blit(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)))


def _stamp_cells(
    surface: pygame.Surface, view: Viewport, picture: Picture, cells: Cells, sprite: pygame.Surface
) -> None:
    _stamp_many(surface, sprite, *view.centres(*picture.scene.board.coordinates(cells)))


def _stamp_many(surface: pygame.Surface, sprite: pygame.Surface, xs: Floats, ys: Floats) -> None:
    corners = np.rint([xs - sprite.width / 2, ys - sprite.height / 2]).T.tolist()
    surface.fblits([(sprite, corner) for corner in corners])


def draw_ground(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """What lies under the lines: blocks, attacked squares, and the meeting's light."""
    scene, cells, size = picture.scene, cells_in_view(view, picture), round(view.cell)
    closed = cells[~scene.board.open[cells]]
    if scene.position:
        for square in scene.attacked:
            stamp(surface, _attacked(theme, size), view.centre(square))
        closed = np.array([cell for cell in closed if scene.has_block(scene.board.square(cell))], np.intp)
    _stamp_cells(surface, view, picture, closed, _block(theme, size))
    if picture.snapshot and picture.glow and len(picture.snapshot.spans) > 1:
        lit = round(size * 0.95 * (1 - (1 - picture.glow) ** 2))
        shared = np.intersect1d(picture.snapshot.shared, cells, assume_unique=True)
        _stamp_cells(surface, view, picture, shared, sprites.shape(lit, lit, size / 12, theme.meeting))


@lru_cache(maxsize=8)
def _block(theme: Theme, size: int) -> pygame.Surface:
    sprite = sprites.box(size - 2, size - 2, size // 12, theme.block, theme.muted, 1).copy()
    stamp(
        sprite,
        sprites.icon("cross", size * 2 // 3, mix(theme.block, (255, 255, 255), 0.4)),
        (size / 2 - 1,) * 2,
    )
    return sprite


@lru_cache(maxsize=8)
def _attacked(theme: Theme, size: int) -> pygame.Surface:
    sprite = pygame.Surface((size, size), pygame.SRCALPHA)
    sprite.fill((*theme.bad, 90))
    sprite.blit(sprites.icon("hatch", size, theme.bad))
    sprite.set_alpha(120)
    return sprite


def draw_marks(
    surface: pygame.Surface, view: Viewport, picture: Picture, snapshot: Snapshot, theme: Theme
) -> None:
    """Each side's marks. New ones fly in from their parents, and a shared square shows both."""
    board, cells, logs = picture.scene.board, cells_in_view(view, picture), snapshot.trace.logs
    held = {side: log.places[cells] < snapshot.spans[side].tail for side, log in logs.items()}
    shared = np.logical_and.reduce(list(held.values())) & (len(held) > 1)
    share = 0.61 if view.cell > 56 else 0.74 if view.cell > 36 else 0.86
    sizes = round(view.cell * share), round(view.cell * 0.45)
    flown = 1 - (1 - picture.fade) ** 3
    for side, log in logs.items():
        span, own, halved = snapshot.spans[side], cells[held[side]], shared[held[side]]
        places = log.places[own]
        xs, ys = view.centres(*board.coordinates(own))
        xs += halved * view.cell * (-0.225 if side is Side.START else 0.235)
        if picture.before:
            new = places >= picture.before.spans[side].tail
            from_xs, from_ys = view.centres(*board.coordinates(log.cells[log.parents[places[new]]]))
            xs[new] += (from_xs - xs[new]) * (1 - flown)
            ys[new] += (from_ys - ys[new]) * (1 - flown)
        # Marks that look the same are made once, and the deepest are drawn last, on top.
        looks = log.depths[own] * 4 + (places >= span.head) * 2 + halved
        for look in np.unique(looks).tolist():
            sprite, alike = mark(theme, side, bool(look & 2), str(look // 4), sizes[look & 1]), looks == look
            _stamp_many(surface, sprite, xs[alike], ys[alike])


def draw_names(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """Each square's name in its corner, where that fits."""
    lit = (
        set(Squares(picture.scene.board, picture.snapshot.shared))
        if picture.snapshot and picture.glow
        else ()
    )
    scene, size = picture.scene, round(min(max(view.cell * 0.19, SMALLEST_DIGITS), 16 * view.scale))
    if width_of(scene.name((view.columns[-1], view.rows[-1])), size, Weight.SEMIBOLD) + 10 < view.cell:
        for square in ((x, y) for x in view.columns for y in view.rows):
            on_colour = square in (scene.start, scene.end)
            colour = theme.card if on_colour else LIGHT.ink if square in lit else theme.ink
            if not scene.has_block(square):
                name = render(scene.name(square), size, Weight.SEMIBOLD, colour)
                surface.blit(name, view.rect_of(square).move(max(2, size // 4), 0))


def draw_badges(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """A learner's marks and their verdicts: a frame and a sign in the corner, leaving the depth visible."""
    size = max(6, round(view.cell))
    signs = {
        Badge.MARKED: (theme.focus, "?"),
        Badge.RIGHT: (theme.good, "tick"),
        Badge.MISSED: (theme.ink, "plus"),
        Badge.WRONG: (theme.bad, "cross"),
    }
    for square, badge in picture.badges.items():
        x, y = centre = view.centre(square)
        if badge is Badge.VISITED:
            colour = theme.card if square == picture.scene.start else theme.good
            stamp(surface, sprites.icon("tick", size // 2, colour), centre)
        elif badge is Badge.HINT:
            stamp(surface, sprites.shape(size * 2 // 3, size * 2 // 3, size, theme.good, size / 11), centre)
        else:
            colour, what = signs[badge]
            stamp(surface, sprites.shape(size - 2, size - 2, size / 9, colour, max(2, size / 15)), centre)
            stamp(
                surface,
                sign(what, colour, theme, max(min(size, 17), round(size * 0.4))),
                (x + size * 0.28, y - size * 0.28),
            )


@lru_cache(maxsize=256)
def sign(what: str, colour: Colour, theme: Theme, size: int) -> pygame.Surface:
    """A disc with an icon on it, or a short text."""
    sprite = sprites.shape(size, size, size, colour).copy()
    if what in sprites.ICONS:
        inner = sprites.icon(what, size * 3 // 4, theme.card)
    else:
        inner = render(what, size * 2 // max(3, len(what) + 1), Weight.BOLD, theme.card)
    stamp(sprite, inner, (size / 2, size / 2))
    return sprite
