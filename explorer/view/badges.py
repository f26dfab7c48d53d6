"""What a learner has marked, and the verdict on it."""

import pygame

from explorer.playback.picture import Badge, Picture
from explorer.ui import sprites
from explorer.ui.theme import Theme
from explorer.view.camera import Viewport
from explorer.view.stamps import sign, stamp


def draw_badges(surface: pygame.Surface, view: Viewport, picture: Picture, theme: Theme) -> None:
    """A frame and a sign in the corner, leaving the depth visible."""
    size = max(6, round(view.cell))
    signs = {
        Badge.MARKED: (theme.focus, "?"),
        Badge.RIGHT: (theme.good, "tick"),
        Badge.MISSED: (theme.ink, "plus"),
        Badge.WRONG: (theme.bad, "cross"),
    }
    for square, badge in picture.badges.items():
        x, y = centre = view.centre(square)
        if badge is Badge.HINT:
            stamp(surface, sprites.shape(size * 2 // 3, size * 2 // 3, size, theme.good, size / 11), centre)
        else:
            colour, what = signs[badge]
            stamp(surface, sprites.shape(size - 2, size - 2, size / 9, colour, max(2, size / 15)), centre)
            stamp(
                surface,
                sign(what, colour, theme, max(min(size, 17), round(size * 0.4))),
                (x + size * 0.28, y - size * 0.28),
            )
