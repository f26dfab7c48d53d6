"""What a person sees on the board and in the chart, held against a plain BFS."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from explorer.view.theme import LIGHT
from tests import eyes, oracle
from tests.user import User


def numbers_on(user, view=None):
    return eyes.numbers_on(user.shapes(), view or user.view)


@pytest.mark.parametrize("turns", [1, 3, 5])
def test_each_mark_shows_its_depth(turns):
    user = User(start="a1", end="h8")
    user.press(*["Right"] * turns)
    user.wait(1)
    assert numbers_on(user) == {
        square: depth
        for origin, deepest in (((0, 0), (turns + 1) // 2), ((7, 7), turns // 2))
        for square, depth in oracle.distances(8, origin).items()
        if 0 < depth <= deepest
    }


def test_the_route_that_is_written_is_the_route_that_is_drawn():
    user = User(start="a1", end="h8")
    user.result()
    user.wait(5)
    for _ in range(3):
        route = user.route_in_words()
        assert oracle.is_route(8, route) and len(route) == 7
        surface = user.surface()
        for a, b in pairwise(np.array([user.view.centre(square) for square in route])):
            assert eyes.share_in(surface, LIGHT.ink, a + (b - a) * 0.3, a + (b - a) * 0.7) > 0.5
        user.press(*"N" * 17)


def test_the_chart_has_a_bar_for_each_layer_with_its_size_and_in_proportion():
    user = User(start="a1", end="h8", search="bfs")
    user.result()
    sizes = Counter(oracle.distances(8, (0, 0)).values())
    legend = next(line.pixels for line in user.written() if line.text == "moves from a1")
    figures = [line for line in user.written() if line.text.isdecimal() and line.pixels.x >= legend.x]
    figures = [line for line in figures if 0 < legend.y - line.pixels.y < 220]
    axis = max(line.pixels.y for line in figures)
    depths = [line for line in figures if line.pixels.y == axis]
    tops = [line for line in figures if line.pixels.y < axis]
    assert {int(depth.text): int(top.text) for depth, top in zip(depths, tops, strict=True)} == sizes
    pixels = eyes.colours(user.surface())
    heights = [
        (pixels[top.pixels.bottom : axis + 2, top.pixels.centerx] != LIGHT.card).any(axis=1).sum()
        for top in tops
    ]
    assert heights == pytest.approx([max(heights) * size / 21 for size in sizes.values()], abs=3)


def test_new_marks_fly_in_from_their_parents_and_the_others_stay():
    user = User(start="a1", end="h8", search="bfs")
    user.press("Right")
    user.wait(1)
    user.press("Right")
    user.frame(0.1)
    home, parent = (np.array(user.view.centre(square)) for square in ((0, 4), (1, 2)))
    assert (0, 4) not in numbers_on(user) and eyes.number_at(user.surface(), (home + parent) / 2, 15) == 2
    assert eyes.colour_at(user.surface(), parent) != LIGHT.light_square and numbers_on(user)[2, 1] == 1


def test_on_small_squares_only_the_newcomers_fade_in():
    user = User(size=100, start="50,50", end="0,0", search="bfs")
    user.press(*["Right"] * 4, "S", "Right")
    user.wait(1)
    user.press("Right")
    snapshot, surface = user.solo.snapshot, user.surface()
    (reach,), taken = snapshot.sides.values(), np.array(snapshot.current)
    far = [square for square in reach.frontier if abs(square - taken).max() > 4]
    assert far and {eyes.colour_at(surface, user.view.centre(square)) for square in far} == {
        LIGHT.start.solid
    }


def test_the_flag_shows_the_depth_at_which_one_side_arrives():
    user = User(start="a1", end="h1", search="bfs")
    user.result()
    user.click("Search")
    corner = np.array(user.view.centre((7, 0))) + user.view.cell / 4
    assert eyes.number_at(user.surface(), corner, 13) == 5


def test_a_jump_to_a_new_square_is_a_full_line_and_a_skipped_one_is_dotted():
    user = User(start="a1", end="h8", search="bfs", blocks=["c5"])
    user.press("S", "Right", "Right")
    user.wait(1)
    b3, surface = np.array(user.view.centre((1, 2))), user.surface()

    def share(square, colour):
        way = np.array(user.view.centre(square)) - b3
        return eyes.share_in(surface, colour, b3 + way * 0.3, b3 + way * 0.65)

    assert share((3, 3), LIGHT.start.solid) > 0.75
    assert 0.1 < share((0, 0), LIGHT.muted) < 0.7 and 0.1 < share((2, 4), LIGHT.bad) < 0.7
