"""Whole frames at 1920 × 1080: events, search, layout and drawing, beside a rectangle per square."""

from functools import partial

import numpy as np
import pygame

from explorer.board.side import Side
from explorer.ui import canvas, fonts, sprites
from explorer.ui.theme import LIGHT
from explorer.view import cells, marks, men, stamps
from tests.benchmarks.timing import least_times, seconds, versus
from tests.user import User

WINDOW, DT, PASSES = (1920, 1080), 1 / 60, 5
PEER = "a rectangle per square, 300 × 300"


def corner_to_corner(size):
    return User(window_size=WINDOW, size=size, start="0,0", end=f"{size - 1},{size - 1}")


def rectangle_per_square(user):
    """The board alone, as a first program would draw it, from ready lists."""
    snapshot, view = user.solo.snapshot, user.view
    owner = np.zeros((view.size, view.size), int)
    for number, side in enumerate(Side, 1):
        owner[snapshot.sides[side].area(slice(None), slice(None))[0]] = number
    rows, colours = owner.tolist(), (LIGHT.light_square, LIGHT.start.tint, LIGHT.end.tint)
    surface, cell = pygame.Surface(WINDOW, depth=32), view.cell

    def draw():
        surface.fill(LIGHT.page)
        for y, row in enumerate(rows):
            for x, owner in enumerate(row):
                pygame.draw.rect(surface, colours[owner], (x * cell, y * cell, cell + 1, cell + 1))

    return draw


def timed(user, *events):
    """A frame that takes these events, and is drawn whether or not it had to be."""
    for kind, attributes in events:
        pygame.event.post(pygame.Event(kind, attributes))
    user.app.invalidate()
    return seconds(partial(user.frame, DT))


def playing(user):
    while not user.solo.revealed or user.solo.routes.count is None:
        yield timed(user)


def scrubbing(user):
    track, scale = user.widget("Timeline").track, user.app.workspace.scale
    user.down("Timeline")
    for share in np.random.default_rng(1).random(300):
        yield timed(user, (pygame.MOUSEMOTION, {"pos": ((track.x + track.w * share) * scale, 0)}))
    user.up()
    user.result()


def zooming(user):
    for square in ("1000,1000", "300,500", "1500,600"):
        user.point(square)
        for turns in [0.5] * 50 + [-0.5] * 50:
            yield timed(user, (pygame.MOUSEWHEEL, {"y": turns}))


def all_routes(user):
    user.press("A")
    yield from zooming(user)


def forget_sprites():
    """So that every pass pays for the fonts and marks that a new zoom needs."""
    for module in (canvas, cells, fonts, marks, men, sprites, stamps):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def run():
    user = corner_to_corner(300)
    user.wait(3.5)
    peer = rectangle_per_square(user)
    ours, theirs = {}, []
    for _ in range(PASSES):
        for _ in range(4):
            forget_sprites()
            user = corner_to_corner(300)
            user.wait(3)
            ours.setdefault("", []).append([timed(user) for _ in range(60)])
        user = corner_to_corner(2000)
        for doing in (playing, scrubbing, zooming, all_routes):
            ours.setdefault(doing.__name__.replace("_", " "), []).append(list(doing(user)))
            theirs += least_times(1, peer)
    # Every pass draws the same frames. Each frame keeps its best time, as the peer does.
    frames = {doing: np.min(passes, axis=0) for doing, passes in ours.items()}
    versus("a frame in mid-search, 300 × 300, median", np.median(frames.pop("")), PEER, min(theirs), 10)
    for doing, times in frames.items():
        versus(
            f"a frame on 2000 × 2000, {doing}, 99th percentile",
            np.percentile(times, 99),
            PEER,
            min(theirs),
            4,
        )
