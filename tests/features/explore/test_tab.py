import pygame
import pytest

from explorer.app.documents import parse_document
from tests import oracle
from tests.strategies import blocked
from tests.user import User


def test_two_clicks_play_the_search_and_only_then_comes_the_count():
    user = User()
    assert "Click a start square" in user.text
    user.click("a1", "h8")
    seconds = 0
    while "6 moves" not in user.text:
        assert user.title == "Knight Explorer"
        assert "of 6 " not in user.text and "Route 1" not in user.text
        assert user.solo.timeline().knob < 0.9
        user.wait(0.1)
        seconds += 0.1
    assert 4 < seconds < 6
    assert user.title == "a1 → h8: 6 moves · Knight Explorer"
    for words in (
        "14 squares: 3 moves from a1 + 3 from h8",
        "so 5 moves are too few",
        "Route 1 of 108",
        "50 of 64",
    ):
        assert words in user.text


def test_the_window_pulls_layers_only_as_it_plays():
    user = User(size=300, start="0,0", end="299,299")
    user.wait(1)
    assert 0 < user.solo.trace.turns == user.solo.snapshot.turn < 60


@pytest.mark.parametrize(
    "scene",
    [
        {"size": 300, "start": "0,0", "end": "299,299"},
        {"size": 200, "start": "0,0", "end": "1,0", "piece": "camel"},
    ],
)
def test_no_search_plays_for_more_than_about_ten_seconds(scene):
    user = User(**scene)
    assert user.wait_for(lambda: "·" in user.title) < 11


def test_a_further_click_begins_a_new_pair():
    user = User(start="a1", end="h8")
    user.click("d4")
    assert (user.scene.start, user.scene.end, user.solo) == ((3, 3), None, None)
    user.click("d4")
    assert user.result() == "d4 → d4: 0 moves"


def test_dragging_an_end_gives_the_result_at_once_and_is_one_undo():
    user = User(start="a1", end="h8", blocks=["c3"])
    user.down("h8")
    for square, moves in (("h1", "5 moves"), ("c3", "4 moves"), ("b3", "1 move")):
        user.point(square)
        assert user.title.startswith(f"a1 → {square}: {moves} ")
    user.up()
    assert blocked(user.scene) == {(2, 2)}
    user.press("Ctrl+Z")
    assert user.scene.end == (7, 7)
    user.press("Ctrl+Y")
    assert user.scene.end == (1, 2)


def test_size_and_ends_can_be_typed():
    user = User()
    for field, text in (("Board size", "100"), ("Type the start", "0,0"), ("Type the end", "(30, 50)")):
        user.fill(field, text)
        user.press("Enter")
    assert user.result() == "(0, 0) → (30, 50): 28 moves"
    user.click("Smaller board", "Smaller board", "Larger board")
    assert user.scene.size == (99, 99)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [("Board size", "2001", "1 to 2000"), ("Type the end", "8,0", "0 to 7"), ("Type the end", "?", "e4")],
)
def test_a_bad_entry_is_explained_and_changes_nothing(field, text, message):
    user = User(start="a1", end="h8")
    before = user.scene
    user.fill(field, text)
    user.press("Enter")
    assert message in user.app.workspace.notice.text
    assert user.scene == before


def test_a_smaller_board_never_piles_the_ends_on_one_square():
    user = User(size=9, start="i8", end="i9")
    user.press("<")
    assert (user.scene.start, user.scene.end) == ((7, 7), None)


def test_no_route_says_which_side_ran_out():
    user = User(size=3, start="a1", end="b2")
    assert user.result() == "a1 → b2: no route"
    assert "No route The search from the end, b2, could reach only" in user.text


def test_clicks_beside_the_board_choose_nothing_and_its_last_pixel_is_its_last_square():
    user = User()
    rect = user.view.rect
    user.click((rect.right, rect.y), (rect.x - 1, rect.y), (rect.x, rect.bottom), (900, 600), (0, 0))
    assert user.scene.start is None
    user.click((rect.right - 1, rect.y), (rect.x, rect.bottom - 1))
    assert (user.scene.start, user.scene.end) == ((7, 7), (0, 0))


def test_on_a_dense_display_a_click_hits_the_square_under_the_pointer():
    user = User()
    user.app.resize((2560, 1600), density=2)
    x, y = user.position("f3")
    user.app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x // 2, y // 2), button=1))
    assert user.scene.start == (5, 2)


def test_the_wheels_button_events_are_no_clicks():
    user = User()
    user.down("d4", button=4)
    assert user.scene.start is None


def test_an_end_put_on_a_block_lifts_it():
    user = User()
    user.click("Blocks", "b3", "Ends", "a1", "b3")
    assert user.result() == "a1 → b3: 1 move"
    assert not user.scene.blocks


def test_a_stroke_paints_without_gaps_and_a_stroke_from_a_block_erases():
    user = User(size=20)
    user.press("T")
    user.drag("a1", "t20")
    painted = blocked(user.scene)
    assert (19, 19) in oracle.distances(
        20, (0, 0), oracle.KING[::2], set(oracle.distances(20, (0, 0))) - painted
    )
    user.drag("a1", "t20")
    assert not user.scene.blocks
    user.press("Ctrl+Z")
    assert blocked(user.scene) == painted


def test_scatter_and_clear():
    user = User(size=20, start="a1", end="t20")
    user.click("Blocks", "Scatter")
    assert 30 < len(blocked(user.scene)) < 140
    user.click("Clear")
    assert not user.scene.blocks


def test_pieces_and_searches_come_from_menus():
    user = User(start="a1", end="h8")
    user.click("Piece", "Camel", "Which search", "BFS from the start")
    assert user.result() == "a1 → h8: 5 moves"
    assert "of 26" in user.text and "in layer 5" in user.text
    user.click("Piece", "Another leap")
    user.type("0,0")
    user.press("Enter")
    assert "not both 0" in user.text
    user.fill("Leap", "7,7")
    user.press("Enter")
    assert user.result() == "a1 → h8: 1 move"


def test_explore_does_not_offer_the_faulty_search():
    user = User()
    user.click("Which search")
    assert "Faulty" not in user.text


@pytest.mark.parametrize("unit", ["Layer", "Square"])
def test_going_back_and_forward_again_gives_the_same_picture(unit):
    user = User(start="a1", end="h8")
    user.press("Space")
    user.click(unit)
    user.press(*["Right"] * 5, "Home")
    first = []
    for _ in range(4):
        user.press("PageDown")
        user.wait(0.6)
        first.append(user.pixels())
    assert len(set(first)) == 4
    for picture in first[-2::-1]:
        user.press("PageUp")
        assert user.pixels() == picture


def test_the_timeline_scrubs_but_not_beyond_what_was_played():
    user = User(start="a1", end="h8")
    user.press("Right", "Right", "Right")
    track = user.widget("Timeline").track
    left = track.x, track.centery
    user.drag(left, (track.x, 0))
    assert user.solo.at_start
    user.drag(left, (track.right, track.centery))
    assert user.solo.snapshot.turn == 3


def test_a_square_step_shows_the_sentence_the_live_line_and_the_true_queue():
    user = User(start="a1", end="h8", search="bfs", blocks=["c5"])
    user.press("S", "Right", "Right")
    assert "Take b3 from the queue 4 of its moves land on new squares: d4, d2, c1, a5" in user.text
    assert "Skipped: 1 already reached, 1 blocked." in user.text
    assert "front c2 1 d4 2 d2 2 c1 2 a5 2 back" in user.text
    assert "while frontier:" in user.text and "moves_to" not in user.text


def test_the_timeline_counts_turns_which_cannot_be_taken_for_depths():
    user = User(start="a1", end="h8")
    user.press(*["Right"] * 4)
    assert "2 moves from h8" in user.text and "Turn 4" in user.text and "Layer 4" not in user.text
    user.press("S", "Right", "Right")
    assert "Turn 5, square 2" in user.text
    user.result()
    assert "Turn 6 of 6" in user.text


def test_pointing_names_a_square_and_then_gives_its_depth():
    user = User()
    user.point("e4")
    assert "e4" in user.text
    user.click("a1", "h8")
    user.result()
    user.point("e4")
    assert "e4 · 3 moves from a1 · 3 moves from h8" in user.text


def test_a_distance_map_needs_only_a_start():
    user = User()
    user.click("a1", "Distance map")
    assert user.result() == "a1: distance map"
    assert "farthest square is 6 moves from a1" in user.text
    user.click("h1")
    assert user.result() == "a1 → h1: 5 moves"


def test_a_distance_map_takes_the_end_away_and_undo_brings_it_back():
    user = User(start="a1", end="h1")
    user.press("D")
    assert user.result() == "a1: distance map"
    user.press("Ctrl+Z")
    assert user.result() == "a1 → h1: 5 moves"


def test_routes_can_be_stepped_through_and_drawn_in_other_ways():
    user = User(start="a1", end="b1")
    user.result()
    user.click("Previous route")
    assert "a1 → c2 → a3 → b1" in user.text and "Route 2 of 2" in user.text
    pictures = {user.pixels()}
    for key in "NLAG":
        user.press(key)
        pictures.add(user.pixels())
    assert len(pictures) == 5


def test_a_huge_route_count_is_shortened():
    user = User(size=300, start="0,0", end="299,299")
    user.result()
    assert "× 10⁶¹" in user.text


def test_the_wheel_zooms_about_the_pointer_and_clicks_still_hit():
    user = User(size=2000)
    spot = (200, 300)
    square = user.view.square_at(spot)
    for _ in range(3):
        user.wheel(spot, 7)
    view = user.view
    assert view.cell > 25
    assert max(abs(a - b) for a, b in zip(view.square_at(spot), square, strict=True)) <= 2
    user.click(spot)
    assert user.scene.start == view.square_at(spot)
    assert {str(number) for number in user.scene.start} <= {line.text for line in user.written()}
    user.drag((400, 400), (500, 400))
    assert user.scene.end is None
    assert user.view.left == pytest.approx(view.left - 100 / view.cell)
    user.press("0")
    assert user.view.zoom == 1


def test_on_the_largest_board_work_is_spread_over_frames_and_can_be_left_at_once():
    user = User(size=2000, start="0,0", end="1999,1999")
    user.press("End")
    assert "squares reached so far" in user.text
    assert user.solo.snapshot.reached < 200_000
    user.press("<")
    assert user.solo.snapshot.reached < 10
    user.press("End")
    user.close()
    assert not user.loop.running and not user.solo.trace.finished


def test_squares_can_be_chosen_with_the_keyboard_alone():
    user = User()
    before = user.pixels()
    user.press("Tab")
    assert user.pixels() != before
    user.press("Enter", "Right", "Up", "Enter")
    assert user.result() == "a1 → b2: 4 moves"


def test_nothing_is_drawn_while_nothing_changes():
    user = User(start="a1", end="b3")
    user.wait(5)
    user.point((900, 720))
    user.app.handle(pygame.Event(pygame.MOUSEMOTION, pos=(901, 720)))
    user.app.tick(0.1)
    assert not user.app.changed


def test_a_judge_file_is_stepped_through():
    user = User(parse_document("3\n8\n0 0\n7 0\n5000\n0 0\n1 1\n100\n0 0\n30 50\n"))
    assert user.result() == "a1 → h1: 5 moves"
    user.click("Next scenario")
    assert "Scenario 2: the board size must be" in user.text
    user.click("Next scenario")
    assert user.result() == "(0, 0) → (30, 50): 28 moves"
    assert "Scenario 3 of 3" in user.text


def test_a_pasted_fen_can_be_captured_in_and_its_attacks_avoided():
    user = User()
    pygame.scrap.put_text("7N/8/8/3q4/8/8/8/8")
    user.press("Ctrl+V")
    user.click("d5")
    assert user.result() == "h8 → d5: 3 moves"
    user.click("a1", "Avoid attacked squares")
    assert user.result() == "h8 → a1: 8 moves"
    pygame.scrap.put_text("7N/8/8/3q5/8/8/8/8")
    user.press("Ctrl+V")
    assert "rank 5" in user.app.workspace.notice.text


def test_an_odd_count_says_which_side_went_further():
    user = User(start="a1", end="h1")
    user.result()
    assert "3 moves from a1 + 2 from h1" in user.text


def test_a_large_board_goes_back_to_stepping_by_layer():
    user = User(start="a1", end="h8")
    user.press("S", "Z", "9", "0", "Enter")
    assert user.scene.size == (90, 90) and user.widget("Layer").checked
