"""Stacks, priority queues, costs, rectangles, sliders and mazes, through the real window."""

import json

import pygame
import pytest
from PIL import Image

from explorer.cli import main
from explorer.view.shapes import Stamps, Text
from explorer.view.theme import DARK, LIGHT
from tests import eyes, oracle
from tests.formats.samples import scene_text, winding
from tests.strategies import blocked, costs_of, rules_of
from tests.user import GAMES, User
from tests.view.test_board import numbers_on

MARSH = {
    "size": "7x5",
    "piece": "step",
    "start": "a3",
    "end": "g3",
    "map": [".......", ".33#...", ".33#...", "...#...", "......."],
}
DETOUR = {"size": "3x2", "piece": "step", "start": "a1", "end": "c1", "map": ["...", ".9."]}


def finished(user):
    user.press("End")
    user.wait(9)
    return user.text


def test_the_first_screen_has_nothing_of_the_unit_but_one_word():
    text = User().text
    assert "Costs" in text and not any(word in text for word in ("Estimate", "A*", "Maze", "Brush", "Stack"))


def test_a_star_shows_its_keys_a_cheaper_way_and_the_stale_entry_and_rewinds():
    user = User(**MARSH)
    user.click("Which search", "A*")
    user.press("Right", "Right")
    user.wait(1)
    before = eyes.colours(user.surface())[:720]  # all but the timeline
    assert numbers_on(user)[1, 3] == 6
    user.press("Right")
    user.wait(1)
    assert "Take a4: 1 + 7 = 8" in user.text and "A cheaper way: b4 for 4, not 6." in user.text
    assert (
        "a2 1 + 7 c3 6 + 4 b2 4 + 6 b4 4 + 6 a5 2 + 8 b4 6 + 6" in user.text and numbers_on(user)[1, 3] == 4
    )
    x, y = user.view.centre((1.3, 3.3))
    assert eyes.colour_at(user.surface(), (x + user.view.cell * 0.15, y)) == LIGHT.focus
    fresh, stale = (
        eyes.colours(user.surface().subsurface(it.pixels))
        for it in user.written()
        if it.text == "b4" and it.pixels.x < user.view.rect.right
    )
    assert (stale == LIGHT.bad).all(axis=2).any() and not (fresh == LIGHT.bad).all(axis=2).any()
    user.press("Left")
    assert (eyes.colours(user.surface())[:720] == before).all()
    user.press(*["Right"] * 6)
    assert "Skip b2: it is stale" in user.text


def test_a_stack_is_shown_from_its_top_and_a_square_that_joins_again_is_not_called_new():
    user = User(size=5, piece="step", start="b2", end="b5", search="dfs")
    user.press("Right", "Right", "Right")
    assert "Take a1 from the stack" in user.text and "Added again, at depth 3: b1." in user.text
    assert "top b1 3 a3 2 b1 1 c2 1 b3 1 bottom" in user.text and "Layer" not in user.text.split()


@pytest.mark.parametrize("search", ["dfs", "astar", "greedy"])
@pytest.mark.parametrize("window", [(1280, 800), (880, 640)])
def test_a_long_frontier_shows_its_next_square_and_all_its_newcomers(search, window):
    user = User(window_size=window, size=26, start="m13", end="z1", search=search, blocks=["x2", "y3"])
    for _ in range(25):
        user.press("Right")
        snapshot = user.solo.snapshot
        shown = {line.text for line in user.written()}
        assert {user.scene.name(it) for it in (*snapshot.added, snapshot.sides["start"].frontier[0])} <= shown
    user.check_layout()


def test_a_deep_tree_shows_the_rows_around_the_square_that_was_taken_with_their_names():
    user = User(start="a1", end="h1", search="dfs")
    user.press("H", *["Right"] * 35)
    reach, current = user.solo.snapshot.sides["start"], user.solo.snapshot.current
    at = {line.text: line.pixels for line in user.written() if line.pixels.x > user.view.rect.right + 20}
    child, parent = (at[user.scene.name(it)] for it in reach.way_back(current)[:2])
    assert child.centery > parent.centery and at[str(reach.depth(current))].centery == child.centery


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        ({"start": "a1", "end": "h1", "search": "dfs"}, "45 moves, but 5 will do"),
        (
            {"start": "a1", "end": "h1", "search": "greedy"},
            "5 moves The fewest moves, this time. This search does not always",
        ),
        ({"start": "a1", "end": "h1", "search": "astar"}, "5 moves The fewest moves. Every square costs 1"),
        (DETOUR, "2 moves, cost 10 Fewest moves, but not the cheapest: the best costs 4."),
        (DETOUR | {"search": "dijkstra"}, "4 moves, cost 4 The cheapest route. There is a route of 2 moves"),
        (DETOUR | {"search": "dijkstra", "blocks": ["b1", "b2"]}, "No route"),
    ],
)
def test_a_result_claims_only_what_is_so(scene, said):
    assert said in finished(User(**scene))


def test_the_cost_follows_the_chosen_one_of_the_shortest_routes():
    user = User(size=2, piece="step", start="a1", end="b2", map=["9.", ".."])
    assert "cost 10" in finished(user)
    user.press("N")
    user.wait(1)
    assert "2 moves, cost 2 The cheapest route, this time." in user.text


def test_an_estimate_that_is_too_high_can_be_chosen_and_stays_out_of_the_title_and_the_file(tmp_path):
    user = User(start="a1", end="g4", search="astar")
    user.click("Which estimate", "Too high")
    assert "5 moves, but 3 will do" in finished(user) and user.title == "Knight Explorer"
    user.press("Ctrl+S")
    user.fill("File name", str(tmp_path / "a"))
    user.press("Enter")
    assert json.loads((tmp_path / "a.json").read_text())["search"] == "astar" and "be saved" in user.text
    user.click("Which estimate", "Safe")
    assert user.result() == "a1 → g4: 3 moves"


def test_compare_states_work_and_quality_side_by_side():
    user = User(**DETOUR)
    user.click("Compare", "Search on the right", "Dijkstra")
    text = finished(user)
    assert (
        "2 moves, cost 10 · 5 squares reached Fewest moves, but not the cheapest: the best costs 4"
        in text.replace("Explore this ", "")
    )
    assert "4 moves, cost 4 · 6 squares reached The cheapest route" in text.replace("Explore this ", "")
    assert "But its route is worse." in text and user.title.startswith("a1 → c1: 4 moves, cost 4")


def test_mark_when_taken_is_among_the_faulty_searches():
    user = User(piece="king", start="a1", end="d1")
    user.click("Compare", "Search on the left", "Faulty: mark when taken")
    assert "The faulty search is wrong here" in finished(user) and "the answer is 3" in user.text


def test_costs_are_painted_erased_and_undone_and_the_result_follows_at_once():
    user = User(size="6x3", piece="step", start="a1", end="f1", search="dijkstra")
    user.click("Costs")
    user.fill("The cost to paint", "120")
    user.press("Enter")
    user.drag("c1", "c3")
    assert costs_of(user.scene) == {(2, y): 120 for y in range(3)} and "5 moves, cost 124" in user.text
    user.click("c3")
    assert "9 moves, cost 9" in user.text
    user.press("Ctrl+Z", "Ctrl+Z")
    assert not user.scene.costs
    user.fill("The cost to paint", "1000")
    user.press("Enter")
    assert "from 1 to 999" in user.text


@pytest.mark.parametrize(("keys", "theme"), [([], LIGHT), (["Ctrl+D"], DARK)], ids=["light", "dark"])
def test_a_cost_can_be_read_in_its_corner_and_a_dearer_square_is_greener(keys, theme):
    user = User(size="12x9", costs=["1 3 5 9 1 1 1 1 1 1 1 1", *["1" * 12] * 8])
    user.press(*keys)
    surface, view = user.surface(), user.view
    for x, cost in ((1, 3), (2, 5), (3, 9)):
        square = view.rect_of((x, 8))
        assert eyes.number_at(surface, (square.x + 10, square.y + 10), 9) == cost
    colours = [eyes.colour_at(surface, view.centre((x, 8))) for x in (1, 2, 3)]
    assert len(set(colours)) == 3 and colours[-1] == theme.marsh


def test_a_rectangle_is_typed_drawn_and_clicked_to_its_corners():
    user = User()
    user.fill("Board size", "12x5")
    user.press("Enter")
    user.click("a1", "l5")
    assert user.result() == "a1 → l5: 7 moves" and user.view.rect.w * 5 == user.view.rect.h * 12
    user.press(">")
    assert user.scene.size == (13, 6)


@pytest.mark.parametrize("size", ["2000x1", "1x2000", "3x300", "26x2"])
def test_thin_boards_can_be_zoomed_raced_and_presented(size):
    user = User(size=size, piece="step", start="0,0", end="0,0")
    for key in ("+", "+", "+", "+", "+", "+", "+", "+", "+", "0", "2", "F5"):
        user.press(key)
        user.check_layout()
        assert user.view.square_at(user.view.rect.center)


def test_the_rook_slides_and_the_one_step_piece_does_not_pass_for_it():
    user = User(start="a1", end="a4", piece="step")
    assert "One step" in user.text and "Rook" not in user.text and user.result() == "a1 → a4: 3 moves"
    user.click("Piece", "Rook")
    assert user.result() == "a1 → a4: 1 move"
    user.fill("Board size", "33")
    user.press("Enter")
    assert "The rook can be used on boards up to 32 × 32" in user.text


def test_a_slider_in_a_game_cannot_pass_a_block():
    user = User(piece="queen", start="a1", end="h8", blocks=["d4"])
    user.click(*GAMES, "Play the scene in Explore", "h8")
    assert "Something is in the way" in user.text
    user.click("a8", "h8")
    assert "Perfect!" in user.text


@pytest.mark.parametrize("kind", ["Corridors", "Rooms"])
@pytest.mark.parametrize("size", ["20x13", "300x200"])
def test_a_made_maze_joins_the_ends(kind, size):
    user = User(size=size, piece="step", start="1,1", end="19,12")
    user.click("Blocks", "Maze", kind)
    user.wait_for(lambda: user.scene.blocks)
    moves = oracle.moves(user.scene.size, (1, 1), (19, 12), *rules_of(user.scene))
    assert user.result().endswith(f": {moves} moves")


def test_a_marsh_leaves_the_blocks_and_a_knight_is_told_that_it_jumps_walls():
    user = User(size=20)
    user.press("J")
    user.click("Corridors")
    walls = blocked(user.scene)
    assert "The knight jumps over walls" in user.text
    user.click("Costs", "Marsh")
    assert blocked(user.scene) == walls and set(costs_of(user.scene).values()) == {3, 5, 9}


def test_a_pasted_maze_is_searched_and_the_window_says_how_it_was_read():
    user = User()
    pygame.scrap.put_text("#####\r\n#A #B\r\n#    \r\n#####\r\n")
    user.press("Ctrl+V")
    assert "Read as a maze of 5 × 4" in user.text and user.result() == "b3 → e3: 5 moves"
    pygame.scrap.put_text("See you on Monday")
    user.press("Ctrl+V")
    assert "does not look like a scene" in user.text


@pytest.mark.parametrize(
    ("answer", "walls"),
    [("0 is floor", {(1, 1)}), ("0 is a wall", {(2, 1), (0, 0), (1, 0)}), ("Cancel", set())],
)
def test_the_window_asks_about_a_grid_of_0_and_1(tmp_path, answer, walls):
    (tmp_path / "bits.txt").write_text("S10\n00E\n")
    user = User()
    user.drop(tmp_path / "bits.txt")
    user.check_layout()
    user.click(tuple(user.widget(answer).rect.center))
    assert blocked(user.scene) == walls


def test_a_distance_map_by_dijkstra_shows_least_costs():
    user = User(**MARSH | {"end": None, "search": "dijkstra"})
    user.press("D")
    assert "lowest cost from a3" in finished(user)
    least = oracle.least_costs((7, 5), (0, 2), *rules_of(user.scene), costs_of(user.scene))
    assert numbers_on(user) == {square: cost for square, cost in least.items() if cost}


def test_a_route_that_fills_a_maze_does_not_hide_its_walls():
    user = User(**winding(120) | {"search": "dfs"})
    finished(user)
    surface, view = user.surface(), user.view
    seen = [eyes.colour_at(surface, view.centre((50, y))) for y in range(120)]
    assert seen[1::2].count(LIGHT.block) > 45 and LIGHT.block not in seen[::2]
    assert seen[2] == LIGHT.start.solid and seen[-2][0] > 180 > 60 > seen[-2][2]  # blue, and at last orange


def test_on_small_squares_the_costs_come_back_when_the_marks_step_back():
    user = User(size=24, piece="step", start="a1", end="x24", search="dijkstra", costs=["7" * 24] * 24)
    finished(user)
    view, route = user.view, set(user.solo.routes.route)
    squares = {(3, 5), (11, 4), (15, 9), (6, 17)} - route
    assert view.cell < 34 and squares
    assert {eyes.number_at(user.surface(), view.centre(it), view.cell * 0.26) for it in squares} == {7}


def test_compare_races_the_scenes_search_against_a_queue_until_another_is_chosen():
    user = User(**MARSH | {"search": "astar"})
    user.click("Compare")
    assert [user.widget(f"Search on the {side}").text for side in ("left", "right")] == [
        "BFS from the start",
        "A*",
    ]
    user.click("Search on the right", "Greedy", "Explore", "Which search", "Dijkstra", "Compare")
    assert user.widget("Search on the right").text == "Greedy best-first"


@pytest.mark.parametrize("search", ["dfs", "greedy", "dijkstra", "astar"])
def test_each_search_is_exported_and_a_wide_board_leaves_no_blank_half(tmp_path, search):
    (path := tmp_path / "a.json").write_text(scene_text(**MARSH | {"search": search}))
    for name in ("a.png", "a.gif"):
        assert not main(["export", str(tmp_path / name), str(path), "--width=300", "--no-caption"])
        with Image.open(tmp_path / name) as image:
            assert image.height < 240 and (name == "a.png" or image.n_frames > 10)


def test_compare_keeps_the_estimate_that_explore_has():
    user = User(start="a1", end="g4", search="astar")
    user.click("Which estimate", "Too high", "Compare")
    assert user.widget("Search on the right").text == "A*, estimate too high"
    assert "Not the fewest moves: 3 will do" in finished(user)


def test_no_tooltip_covers_an_answer_about_a_maze(tmp_path):
    (path := tmp_path / "a.txt").write_text("010\n000\n")
    user = User()
    user.press("Tab")
    user.drop(path)
    user.wait(3)
    assert user.text.count("0 is floor, and 1 is a wall") == 1 and "0 is a wall" in user.text


def test_the_ends_cost_is_shown_as_it_is_paid_and_the_starts_is_not():
    user = User(size="3x1", piece="step", start="a1", end="c1", costs=["71 5 83"])
    assert "cost 88" in finished(user)
    user.wait(5)
    stamps = [shape for shape in user.shapes() if isinstance(shape, Stamps)]
    texts = [part.text for stamp in stamps for part in stamp.symbol.parts if isinstance(part, Text)]
    assert "5" in texts and "71" not in texts and texts[-1] == "83"  # above the piece


def test_one_very_dear_square_leaves_the_other_costs_their_own_greens():
    user = User(size="6x1", piece="step", costs=["2 5 9 20 150 1"])
    greens = [eyes.colour_at(user.surface(), user.view.centre((x, 0))) for x in range(5)]
    assert len(set(greens)) == 5 and greens[0][0] > greens[2][0] > greens[4][0]
