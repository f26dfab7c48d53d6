"""Whole frames at 1920 × 1080: events, search, layout and drawing, beside a rectangle per square."""

import gc
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pygame

from explorer.board import generators
from explorer.board.costs import pack_costs
from explorer.board.graph import Side
from explorer.board.pieces import STEP
from explorer.board.scene import Scene, pack_blocks
from explorer.formats.scenes import scene_from
from explorer.ui import fonts, painter
from explorer.view import cells, symbols
from explorer.view.theme import LIGHT
from tests.benchmarks.timing import row, seconds, versus
from tests.formats.samples import winding
from tests.user import WatchingUser

WINDOW, DT, PASSES = (1920, 1080), 1 / 60, 2
STRIP = 6  # of the peer's rows: short enough to draw between any two frames
PEER = "a rectangle per square, 300 × 300"


def corner_to_corner(size):
    return Scene(size, start=(0, 0), end=(size - 1, size - 1))


def corridors(size):
    blocks = np.zeros((size, size), bool)
    list(generators.corridors(blocks, Random(1)))
    return replace(corner_to_corner(size), piece=STEP, blocks=pack_blocks(blocks, size))


def marsh(size):
    scene = corner_to_corner(size)
    costs = pack_costs(generators.marsh(scene.size, np.random.default_rng(1)))
    return replace(scene, piece=STEP, search="astar", costs=costs)


def rectangle_per_square(user):
    """The board alone, as a first program would draw it, from ready lists."""
    snapshot, view = user.solo.snapshot, user.view
    owner = np.zeros(view.size[::-1], int)
    for number, side in enumerate(Side, 1):
        owner[snapshot.sides[side].area(slice(None), slice(None))[0]] = number
    rows, colours = owner.tolist(), (LIGHT.light_square, LIGHT.start.tint, LIGHT.end.tint)
    surface, cell = pygame.Surface(WINDOW, depth=32), view.cell

    def draw(height=None):
        if height is None:
            surface.fill(LIGHT.page)
        for y, owners in enumerate(rows[:height]):
            for x, owner in enumerate(owners):
                pygame.draw.rect(surface, colours[owner], (x * cell, y * cell, cell + 1, cell + 1))

    return draw


def timed(user, *events):
    """A frame that takes these events, and is drawn whether or not it had to be."""
    for kind, attributes in events:
        pygame.event.post(pygame.Event(kind, attributes))
    if events:
        user.app.changed = True  # they meet the last frame's layout, as in the program
    else:
        user.app.invalidate()
    return seconds(partial(user.frame, DT))


def playing(user):
    while not user.solo.revealed or user.solo.routes.task or not user.solo.picture().settle:
        yield timed(user)


def scrubbing(user):
    track, scale = user.widget("Timeline").track, user.app.workspace.scale
    user.down("Timeline")
    for share in np.random.default_rng(1).random(300):
        yield timed(user, (pygame.MOUSEMOTION, {"pos": ((track.x + track.w * share) * scale, 0)}))
    user.up()
    user.result()


def zooming(user):
    side = user.scene.size.width
    for across, up in ((0.5, 0.5), (0.15, 0.25), (0.75, 0.3)):
        user.point(f"{int(across * side)},{int(up * side)}")
        for turns in [0.5] * 50 + [-0.5] * 50:
            yield timed(user, (pygame.MOUSEWHEEL, {"y": turns}))


def all_routes(user):
    user.press("A")
    yield from zooming(user)


def forget_sprites():
    """So that every pass pays for the fonts and marks that a new zoom needs."""
    for module in (cells, fonts, painter, symbols):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def all_frames(scene):
    forget_sprites()
    user = WatchingUser(scene, WINDOW)
    return (time for doing in (playing, scrubbing, zooming, all_routes) for time in doing(user))


def beside(peer, frames):
    """Each frame's time, and the peer's at that instant: a shared machine's speed halves for a while.

    The peer's time is that of a strip of it before and after the frame, scaled up to the whole.
    """
    strip = partial(peer, STRIP)
    scale = np.median([seconds(peer) / np.mean([seconds(strip) for _ in range(20)]) for _ in range(9)])
    ours, strips = [], [seconds(strip)]
    for time in frames:
        ours.append(time)
        strips.append(seconds(strip))
    return np.array([ours, np.convolve(strips, [scale / 2] * 2, "valid")])


def percentile_row(work, frames, percent, needed=None):
    """Of each frame's ratio to the peer beside it. Our time is that ratio of the peer's median."""
    ours, theirs = np.hstack(frames)
    usual = np.median(theirs)
    versus(work, np.percentile(ours / theirs, percent) * usual, PEER, usual, needed)


def run():
    """Every frame counts, with the time that it took."""
    gc.collect()
    gc.freeze()  # as the program does after its imports
    user = WatchingUser(corner_to_corner(300), WINDOW)
    user.wait(3.5)
    peer = rectangle_per_square(user)
    scenes = {
        "2000 × 2000": corner_to_corner(2000),
        "a winding maze of 632 × 632": scene_from(winding(632)),
        "corridors of 1000 × 1000": corridors(1000),
        "A* on a marsh of 1024 × 1024": marsh(1024),
    }
    middles, frames = [], {name: [] for name in scenes}
    for _ in range(PASSES):
        for name, scene in scenes.items():
            frames[name].append(beside(peer, all_frames(scene)))
            forget_sprites()
            user = WatchingUser(corner_to_corner(300), WINDOW)
            user.wait(3)
            middles.append(beside(peer, map(timed, [user] * 60)))
    percentile_row("a frame in mid-search, 300 × 300, median", middles, 50, 10)
    for name, passes in frames.items():
        percentile_row(f"the frames of {name}, 99th percentile", passes, 99)
    pooled = [it for passes in frames.values() for it in passes]
    ours, theirs = np.hstack(pooled)
    percentile_row(f"all those {len(ours):,} frames, 99th percentile", pooled, 99, 4)
    versus("the same by the clock, slow spells and all", np.percentile(ours, 99), PEER, np.median(theirs))
    swing = np.percentile(theirs, 99) / np.median(theirs)
    row("the peer’s own 99th percentile", "", "its median", "", f"{swing:.1f}× the time", "")
    versus("the longest frame, by the clock", ours.max(), PEER, np.median(theirs), 1 / 2)
