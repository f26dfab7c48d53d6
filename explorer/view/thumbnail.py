"""A scene as a small picture, to pick it out from a list."""

from functools import lru_cache

import numpy as np
import pygame

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.ui import sprites
from explorer.ui.canvas import Point
from explorer.ui.theme import Theme
from explorer.view.men import chessman_sprite
from explorer.view.stamps import stamp

CHECKERED_FROM = 4  # pixels a square
SAMPLES = 4  # along each side of a pixel


@lru_cache(maxsize=48)
def thumbnail(scene: Scene, side: int, theme: Theme) -> pygame.Surface:
    cell = side / scene.size.longest
    width, height = (max(1, round(squares * cell)) for squares in scene.size)
    board = pygame.transform.smoothscale(
        _squares(scene, width * SAMPLES, height * SAMPLES, theme, cell), (width, height)
    )
    picture, left, top = (
        pygame.Surface((side, side), pygame.SRCALPHA),
        (side - width) // 2,
        (side - height) // 2,
    )
    picture.blit(board, (left, top))

    def centre(square: Square) -> Point:
        return left + (square[0] + 0.5) * cell, top + height - (square[1] + 0.5) * cell

    pin = round(max(cell, side / 7))
    for square, colour, radius in (
        (scene.end, theme.end.solid, pin / 5),
        (scene.start, theme.start.solid, pin),
    ):
        if square:
            sprite = sprites.shape(pin, pin, radius, colour)
            picture.blit(sprite, sprite.get_rect(center=centre(square)).clamp(picture.get_rect()))
    for square, man in scene.position.men if scene.position else ():
        stamp(picture, chessman_sprite(man, round(cell)), centre(square))
    return picture


def _squares(scene: Scene, width: int, height: int, theme: Theme, cell: float) -> pygame.Surface:
    across, up = np.arange(width) * scene.size.width // width, np.arange(height) * scene.size.height // height
    shades = (np.add.outer(up, across) + 1) % 2 * (cell >= CHECKERED_FROM)
    if scene.costs:
        shades[scene.cost_grid()[np.ix_(up, across)] > 1] = 2
    mask = scene.block_mask()
    blocked = mask[np.ix_(up, across)]
    if cell * SAMPLES < 1:  # a thin wall would fall between the samples
        widened = np.logical_or.reduceat(np.logical_or.reduceat(mask, up, 0), across, 1)
        if widened.mean() < 0.5:  # but a scatter must stay a scatter
            blocked = widened
    colours = np.array([theme.light_square, theme.dark_square, theme.marsh, theme.block], np.uint8)
    return pygame.surfarray.make_surface(colours[np.where(blocked, 3, shades)[::-1].T])
