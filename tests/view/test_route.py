"""The Show switch's four pictures, read from the pixels."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given

from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from explorer.view.paths import LANE, fan_paths, route_paths
from explorer.view.route import compact
from explorer.view.theme import LIGHT
from tests import eyes, oracle
from tests.strategies import scenes
from tests.user import User
from tests.view.test_board import numbers_on


def finished(*keys, **scene):
    user = User(**{"start": "a1", "end": "h8"} | scene)
    user.press(*keys)
    user.result()
    user.wait(5)
    return user


def stops(route):
    return {square: move for move, square in enumerate(route[:-1]) if move}


def ink_across(user, first, last, share, colour=LIGHT.ink):
    """How many pixels wide the line from one square to another is, at this share of the way."""
    a, b = np.array(user.view.centre(first)), np.array(user.view.centre(last))
    across, surface = np.array([[0, -1], [1, 0]]) @ (b - a) / np.linalg.norm(b - a), user.surface()
    return sum(eyes.colour_at(surface, a + (b - a) * share + across * n) == colour for n in range(-14, 15))


@pytest.mark.parametrize("search", ["bidirectional", "bfs"])
def test_the_result_is_arrows_numbered_from_the_start_and_no_other_number(search):
    user = finished(search=search)
    route = user.route_in_words()
    assert numbers_on(user) == stops(route)
    for jump in pairwise(route[:-1]):
        assert ink_across(user, *jump, 0.78) > 2 * ink_across(user, *jump, 0.25) > 0  # its head is at its end


def test_the_meeting_has_its_moment_before_the_marks_step_back():
    user = User(start="a1", end="h8")
    user.wait_for(lambda: "6 moves" in user.text)
    user.wait(0.8)
    assert numbers_on(user)[0, 5] == 3 and ink_across(user, (0, 0), (1, 2), 0.5) == 0
    user.wait(1.5)
    assert (0, 5) not in numbers_on(user) and ink_across(user, (1, 2), (2, 4), 0.5) > 0


def test_search_brings_the_depths_back_and_next_route_the_route():
    user = finished()
    user.click("Search")
    assert numbers_on(user)[2, 4] == 2 and numbers_on(user)[6, 5] == 1
    user.press("N")
    assert numbers_on(user) == stops(user.route_in_words())


@pytest.mark.parametrize("ends", [("a1", "h8"), ("b7", "g2"), ("e4", "e5")])
def test_compare_draws_the_route_of_explore_on_both_boards(ends):
    user = finished(start=ends[0], end=ends[1])
    route = user.route_in_words()
    user.press("2")
    user.result()
    user.wait(1)
    for view in user.views:
        assert numbers_on(user, view=view) == stops(route)


def test_all_routes_writes_on_each_square_how_many_lead_there():
    user = finished()
    user.click("All routes")
    (depth, _, counts), back = oracle.flood(8, (0, 0)), oracle.distances(8, (7, 7))
    truth = {it: counts[it] for it in depth if depth[it] + back[it] == 6 and 0 < depth[it] < 6}
    assert {it: number for it, number in numbers_on(user).items() if it in truth} == truth
    corner = np.array(user.view.centre((7, 7))) + user.view.cell / 2 - (21, 15)
    assert eyes.number_at(user.surface(), corner, 18, height=11) == 108
    user.point("g6")
    assert "g6 · 54 shortest routes lead here" in user.text


def test_the_tree_links_every_square_to_its_parent_and_to_nothing_else():
    user = User(start="a1", end="h8", search="bfs")
    user.press(*["Right"] * 3)
    user.wait(1)
    before = eyes.colours(user.surface())
    user.click("Tree")
    changed = (eyes.colours(user.surface()) != before).any(axis=2)
    depth, parent, _ = oracle.flood(8, (0, 0))
    for square in (it for it in depth if 0 < depth[it] <= 3):
        for other in oracle.neighbours(8, square):
            a, b = np.array(user.view.centre(square)), np.array(user.view.centre(other))
            linked = all(
                changed[int(y), int(x)] for x, y in np.linspace(a + (b - a) * 0.4, a + (b - a) * 0.6, 20)
            )
            assert linked == (other == parent[square] or (parent[other] == square and depth[other] <= 3))


def test_beside_a_small_board_the_tree_has_a_row_for_each_depth_in_queue_order():
    user = finished(search="bfs", size=6, end="f6")
    user.click("Tree")
    depth, rows = oracle.distances(6, (0, 0)), {}
    for line in user.written():
        if len(line.text) == 2 and line.pixels.y > user.widget("Tree").rect.bottom and line.pixels.x > 720:
            rows.setdefault(line.pixels.centery, []).append((line.pixels.x, line.text))
    assert [[name for _, name in sorted(rows[y])] for y in sorted(rows) if y < 730] == [
        [user.scene.name(square) for square in depth if depth[square] == row] for row in range(5)
    ]


def test_in_mid_search_the_switch_gives_nothing_away_and_the_route_still_comes():
    user = User(start="a1", end="h8")
    user.press("Right", "Right")
    assert [user.widget(name).enabled for name in ("Route", "Search", "Tree", "All routes")] == [0, 1, 1, 0]
    user.press("A", "H", "H")
    user.result()
    user.wait(5)
    assert numbers_on(user) == stops(user.route_in_words())


@pytest.mark.parametrize(("keys", "advice"), [("A", "to read the numbers"), ("HH", "to see the links")])
def test_where_squares_are_too_small_the_board_says_to_zoom_in(keys, advice):
    user = finished(size=200, start="100,100", end="110,104")
    user.press(*keys)
    assert advice in user.text
    user.press(*"++++")
    assert advice not in user.text


def test_on_tiny_squares_every_so_many_moves_are_numbered():
    user = finished(size=100, start="0,0", end="60,90")
    route = user.solo.routes.route
    assert [eyes.number_at(user.surface(), user.view.centre(route[move]), 9) for move in (10, 20, 40)] == [
        10,
        20,
        40,
    ]


def assert_apart(paths):
    """No two legs that run side by side come closer than a lane."""
    legs = [np.array(leg, float) for path in paths for leg in pairwise(path)]
    for a, b in combinations(legs, 2):
        for along, across in ((0, 1), (1, 0)):
            if a[0, across] == a[1, across] and b[0, across] == b[1, across]:
                shared = min(a[:, along].max(), b[:, along].max()) - max(a[:, along].min(), b[:, along].min())
                assert shared < 0.5 or abs(a[0, across] - b[0, across]) > LANE * 0.99


@given(scenes(pieces=("knight", "camel", "zebra")))
def test_l_shaped_jumps_never_merge(scene):
    jumps = list(pairwise(Routes(Trace(scene).finish()).finish().route))
    fan = [(scene.start, landing) for landing in scene.board.landings(scene.start)]
    for these, paths in ((jumps + [(b, a) for a, b in jumps[:1]], route_paths), (fan, fan_paths)):
        assert_apart(paths(these, as_l=True))
        for (first, last), path in zip(these, paths(these, as_l=True), strict=True):
            assert len(path) == 3 and np.allclose([path[0], path[-1]], [first, last], atol=0.35)


def test_an_l_shaped_jump_ends_in_an_arrowhead():
    user = finished("L", end="c5")
    assert ink_across(user, (0, 0), (0, 2), 0.6) > 0
    assert ink_across(user, (0, 2), (1, 2), 0.5) > 2 * ink_across(user, (0, 2), (1, 2), 0.2) > 0


def test_a_square_that_is_pointed_at_shows_the_arrows_that_lead_to_it():
    user = User(start="a1", end="h8", search="bfs")
    user.press("Right", "Right")
    user.wait(1)
    user.point("c5")
    near_head, near_tail = (ink_across(user, (1, 2), (2, 4), it, LIGHT.start.solid) for it in (0.78, 0.25))
    assert near_head > 2 * near_tail > 0


@pytest.mark.parametrize(("count", "text"), [(999_999, "999999"), (10**6, "1×10⁶"), (29 * 10**11, "2×10¹²")])
def test_a_long_count_on_a_square_is_its_first_digit_and_a_power_of_ten(count, text):
    assert compact(count) == text


def test_far_from_the_start_the_board_says_why_squares_have_no_number(monkeypatch):
    monkeypatch.setattr("explorer.trace.routes.MOST_TALLIES", 10)
    assert "Only the squares nearer the start" in finished("End", "A").text


def test_an_l_passes_over_the_mark_on_which_it_turns():
    user = User(start="a1", end="h8")
    user.press("L", *["Right"] * 4, "S", "Right")
    user.wait(1)
    x, y = user.view.centre((4, 4))  # e5, between c5 and e6
    assert eyes.share_in(user.surface(), LIGHT.start.solid, (x - 12, y - 12), (x - 12, y)) > 0


def test_an_l_goes_round_the_routes_other_stops_where_it_can():
    route = [(6, 5), (5, 3), (7, 2), (5, 1), (6, 3), (4, 2)]
    corners = [tuple(map(round, path[1])) for path in route_paths(list(pairwise(route)), as_l=True)]
    assert corners[3:] == [(6, 1), (6, 2)]  # the long legs first would both run through f4
