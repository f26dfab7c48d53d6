"""The two ends, the piece that hops between them, and the men of a chess position."""

from math import pi, sin

import pygame

from explorer.board.side import Side
from explorer.board.square import Square
from explorer.playback.picture import Picture
from explorer.ui import sprites
from explorer.ui.canvas import Point
from explorer.ui.theme import Theme
from explorer.view.camera import Viewport
from explorer.view.marks import MARKS_FROM, mark
from explorer.view.men import chessman_sprite, man_sprite
from explorer.view.shades import shades
from explorer.view.stamps import stamp


def _ends(picture: Picture) -> list[tuple[Side, Square]]:
    ends = (Side.END, picture.scene.end), (Side.START, picture.scene.start)
    return [(side, square) for side, square in ends if square]


def draw_end_squares(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    size = round(view.cell)
    for side, square in _ends(picture):
        colour = shades(theme, side).solid
        if picture.small_ends:
            width, radius = (size * 5 // 6, size) if side is Side.START else (size * 3 // 4, size // 10)
            stamp(surface, sprites.shape(width, width, radius, colour), view.centre(square))
        elif view.shows(square):
            pygame.draw.rect(surface, colour, view.rect_of(square))


def draw_pins(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """The ends, where their squares are too small to be seen."""
    size = round(max(view.cell, 15 * view.scale))
    for side, square in _ends(picture):
        for width, colour in ((size + round(6 * view.scale), theme.card), (size, shades(theme, side).solid)):
            pin = sprites.shape(width, width, width / (2 if side is Side.START else 5), colour)
            stamp(surface, pin, view.centre(square))


def draw_men(surface: pygame.Surface, view: Viewport, picture: Picture) -> None:
    scene = picture.scene
    for square, man in scene.position.men if scene.position else ():
        if square != scene.start:
            stamp(surface, chessman_sprite(man, round(view.cell * 0.9)), view.centre(square))


def draw_emblems(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """The flag, the ring that the piece leaves behind, and the depth at which the other side has arrived."""
    scene, snapshot, size = picture.scene, picture.snapshot, round(view.cell)
    for side, square in _ends(picture):
        x, y = view.centre(square)
        if square == picture.piece_square:
            pass  # an emblem would poke out from behind
        elif side is Side.START:
            stamp(surface, sprites.shape(size // 3, size // 3, size, theme.card, size / 16), (x, y))
        elif not (scene.position and scene.position.man_at(square)):
            stamp(surface, sprites.icon("flag", size - size // 6 * picture.small_ends, theme.card), (x, y))
        other = snapshot.sides.get(side.other) if snapshot else None
        if other and (depth := other.depth(square)) and picture.fade == 1 and not picture.settle:
            if picture.glow:
                stamp(surface, sprites.shape(size, size, 0, theme.meeting, size / 14 * picture.glow), (x, y))
            corner = x + size * 0.25, y + size * 0.25
            stamp(surface, mark(theme, side.other, True, str(depth), round(size * 0.42)), corner)


def draw_piece(surface: pygame.Surface, view: Viewport, picture: Picture) -> None:
    scene = picture.scene
    if scene.start is None or picture.without_piece or (view.cell < MARKS_FROM and not picture.hop):
        return
    centre, lift = _whereabouts(view, picture, scene.start)
    size = max(view.cell * 0.94, 30 * view.scale if view.cell < MARKS_FROM else 0) * (1 + 0.15 * lift)
    stamp(surface, man_sprite(scene.piece.name, round(size), scene.is_white), centre)


def _whereabouts(view: Viewport, picture: Picture, start: Square) -> tuple[Point, float]:
    """Where the piece is on its route, and how high in its hop, from 0 to 1."""
    if picture.carried:
        return view.centre(picture.carried), 1.0
    if not picture.route:
        return view.centre(start), 0.0
    move, last = int(picture.hop), len(picture.route) - 1
    return in_flight(view, picture.route[move], picture.route[min(move + 1, last)], picture.hop % 1)


def in_flight(
    view: Viewport, first: Point, last: Point, part: float, leaps: bool = True
) -> tuple[Point, float]:
    """The same for a part of one move."""
    (x1, y1), (x2, y2) = view.centre(first), view.centre(last)
    eased, lift = part * part * (3 - 2 * part), sin(pi * part) * (leaps and view.cell >= MARKS_FROM)
    return (x1 + (x2 - x1) * eased, y1 + (y2 - y1) * eased - 0.3 * lift * view.cell), lift
