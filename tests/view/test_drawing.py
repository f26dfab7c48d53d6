from math import dist

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size
from explorer.formats.scenes import scene_from
from explorer.playback.picture import Picture, Show
from explorer.playback.solo import Solo
from explorer.trace.trace import Trace
from explorer.ui.fonts import RULER
from explorer.ui.painter import paint, sprite_of
from explorer.view import symbols
from explorer.view.board import draw_board
from explorer.view.camera import Camera, Viewport
from explorer.view.cells import LEVELS, marsh_colour, mosaic
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect
from explorer.view.shapes import Clip
from explorer.view.text import Paragraph
from explorer.view.theme import DARK, LIGHT
from tests import eyes, oracle

AREA = Rect(0, 0, 640, 628)


def contrast(*colours):
    """As WCAG 2 defines it."""
    shares = np.array(colours) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ [0.2126, 0.7152, 0.0722])
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_all_text_has_a_contrast_of_four_and_a_half(theme):
    pairs = [
        (ink, ground) for ink in (theme.ink, theme.muted) for ground in (theme.page, theme.card, theme.track)
    ]
    grounds = (
        theme.raised,
        theme.highlight,
        theme.light_square,
        theme.dark_square,
        theme.start.tint,
        theme.end.tint,
    )
    pairs += [(theme.ink, ground) for ground in grounds]
    pairs += [
        (theme.card, it) for it in (theme.start.solid, theme.end.solid, theme.good, theme.bad, theme.focus)
    ]
    pairs += [(theme.on_marsh, marsh_colour(theme, theme.light_square, level)) for level in range(1, LEVELS)]
    pairs.append((LIGHT.ink, theme.meeting))
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def drawn(layers, camera=Camera(), **scene):  # noqa: B008
    playback = Solo(Trace(scene_from(scene)))
    playback.go_to(playback.trace.pull_to(layers))
    drawing, surface = Drawing(LIGHT, RULER), pygame.Surface((640, 640), depth=32)
    view = Viewport(AREA, 1, playback.trace.scene.size, camera)
    draw_board(drawing, view, playback.picture(Show.SEARCH))
    paint(surface, drawing.shapes)
    return surface, view


def test_every_cell_has_the_colour_that_a_plain_bfs_gives_it():
    surface, view = drawn(9, size=100, start="50,50", end="0,0", search="bfs", blocks=["70,70"])
    for square, depth in oracle.distances(100, (50, 50), blocked={(70, 70)}).items():
        if max(abs(square[0] - 50), abs(square[1] - 50)) > 2 and max(square) > 2:  # clear of the pins
            colour = tuple(surface.get_at(view.centre(square)))[:3]
            assert (colour == LIGHT.start.solid, colour == LIGHT.light_square) == (depth == 9, depth > 9)
    assert surface.get_at(view.centre((70, 70)))[:3] == LIGHT.block


@pytest.mark.parametrize("layers", [200, 201])
def test_the_frontier_shows_on_either_colour_when_squares_share_a_pixel(layers):
    surface, _ = drawn(layers, size=2000, start="1000,1000", end="0,0", search="bfs")
    assert (pygame.surfarray.array3d(surface) == LIGHT.start.solid).all(axis=2).sum() > 1000


def test_the_sides_differ_in_shape_and_a_shared_square_shows_both():
    surface, view = drawn(6, start="a1", end="h8")

    def at(square, dx, dy):
        x, y = view.centre(square)
        return tuple(surface.get_at((x + dx * view.cell, y + dy * view.cell)))[:3]

    assert at((0, 5), 0.25, 0) == LIGHT.start.solid != at((0, 5), 0.24, 0.24)
    assert at((2, 7), 0.25, 0) == LIGHT.end.solid == at((2, 7), 0.24, 0.24)
    shared = at((1, 6), -0.4, 0), at((1, 6), 0.4, 0), at((1, 6), 0, 0.35)
    assert shared == (LIGHT.start.solid, LIGHT.end.solid, LIGHT.meeting)


cameras = st.builds(Camera, st.floats(1, 400), st.floats(-1, 2), st.floats(-1, 2), st.booleans())


@given(
    st.builds(Size, st.integers(1, 2000), st.integers(1, 2000)),
    cameras,
    st.floats(0, 0.999),
    st.floats(0, 0.999),
)
def test_a_click_hits_the_square_that_is_drawn_under_it(size, camera, across, down):
    view = Viewport(AREA, 1, size, camera)
    pixel = view.rect.x + int(across * view.rect.w) + 0.5, view.rect.y + int(down * view.rect.h) + 0.5
    square = view.square_at(pixel)
    assert view.shows(square) and dist(view.centre(square), pixel) <= view.cell * 0.71 + 0.71
    if view.cell > 3 and dist(view.centre(square), pixel) < view.cell / 2 - 1:
        surface = pygame.Surface((640, 640), depth=32)
        picture = Picture(Scene(size, blocks=pack_blocks([square], size)))
        paint(surface, [Clip(view.rect), mosaic(view, picture, LIGHT, with_search=True)])
        assert eyes.colour_at(surface, pixel) == LIGHT.block


def test_every_piece_has_a_picture_of_its_own():
    names = [*(piece.name for piece in PIECES.values()), "pawn", "2,5"]
    assert len({pygame.image.tobytes(sprite_of(symbols.piece(name, 40)), "RGBA") for name in names}) == len(
        names
    )


def test_a_paragraph_that_reads_leftwards_stands_on_the_right_with_its_bullet():
    drawing = Drawing(LIGHT, RULER)
    drawing.prose([Paragraph("הפרש קופץ אל e4 ואז חוזר " * 3, indent=1, bullet="1.")], Rect(10, 0, 200, 400))
    bullet, *lines = drawing.shapes
    assert {round(line.left + line.width) for line in lines} == {192} and len(lines) > 1
    assert 192 < bullet.left < bullet.left + bullet.width <= 210
