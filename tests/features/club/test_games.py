import pygame
import pytest

from explorer.features.club.rounds import LEVELS, round_for
from explorer.puzzles.set_files import read_set
from tests import oracle
from tests.strategies import blocked
from tests.user import GAMES, User


def shortest(size, start, end, blocks=()):
    parent, route = oracle.flood(size, end, blocked=blocks)[1], [start]
    while route[-1] != end:
        route.append(parent[route[-1]])
    return [f"{x},{y}" for x, y in route[1:]]


def playing(**scene):
    user = User(**scene)
    user.click(*GAMES, "Play the scene in Explore")
    return user


def predicting(**scene):
    user = User(**scene)
    user.click(*GAMES, "Predict the layer", "Round", "The scene in Explore")
    return user


@pytest.mark.parametrize("seed", [0, 1, 2026])
def test_rounds_rise_are_solvable_and_depend_on_the_seed_alone(seed):
    scenes = [round_for(seed, level) for level in range(1, len(LEVELS) + 1)]
    moves = [oracle.moves(it.size, it.start, it.end, blocked=blocked(it)) for it in scenes]
    assert moves == sorted(moves) == [least for _, least, _ in LEVELS]
    assert scenes[5] == round_for(seed, 6) != round_for(seed + 1, 6)


def test_a_seed_keeps_the_rounds_that_classes_know():
    assert [(it.start, it.end, len(blocked(it))) for it in (round_for(7, 1), round_for(7, 12))] == [
        ((3, 2), (0, 1), 0),
        ((3, 0), (12, 9), 111),
    ]


def test_the_rounds_of_a_seed_are_flag_puzzles_with_stars_and_the_last_leads_to_new_ones():
    user = User()
    user.click(*GAMES, "Beat the solver")
    user.fill("Type a seed", "7")
    user.press("Enter")
    for level in range(1, len(LEVELS) + 1):
        scene = round_for(7, level)
        assert "Go to the flag" in user.text
        user.click(*shortest(scene.size, scene.start, scene.end, blocked(scene)))
        assert "Perfect!" in user.text and user.app.screen.tab.state.stars[:level] == [3] * level
        user.press("Space")
    assert "Same seed, same game 8" in user.text and user.app.screen.tab.scene == round_for(8, 1)
    user.click("New rounds")
    assert user.app.screen.tab.scene == round_for(9, 1)


def test_the_rounds_are_saved_and_exported_as_any_set_is(settings_folder):
    user = User()
    user.click(*GAMES, "Beat the solver", "Save the set")
    user.press("Enter")
    (saved,) = settings_folder.glob("beat*.json")
    assert [it.scene for it in read_set(saved).puzzles] == [round_for(1, level) for level in range(1, 13)]
    user.click("Export")
    assert user.widget("This set, to print").enabled and user.widget("This set, for any phone").enabled


def test_a_longer_route_is_told_its_first_wasted_move_and_offers_the_search():
    user = playing(start="a1", end="b1")
    assert "Watch" not in user.text
    user.click("b3", "c5", "e4", "c3", "b1")
    assert "5 moves. It can be done in 3. Look again at move 2." in user.text
    user.click("Watch the solver’s search")
    user.wait_for(lambda: user.title.startswith("a1 → b1: 3 moves"))


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"size": 8}, "Choose a start"),
        ({"size": 3, "start": "a1", "end": "b2"}, "cannot be done"),
        ({"size": 27, "start": "0,0", "end": "1,2"}, "up to 26 × 26"),
        ({"graph": "A-B", "start": "A", "end": "B"}, "a graph"),
        ({"size": "3x2", "start": "a1", "end": "c2", "map": [".9.", "..."]}, "Go to the flag"),
    ],
)
def test_any_scene_is_played_or_refused_with_the_reason(scene, message):
    assert message in playing(**scene).text


def test_a_prediction_tells_right_missed_and_each_kind_of_wrong():
    user = predicting(start="a1", end="b1", search="bfs", blocks=["c5"])
    user.click("b3", "c2", "Check")
    assert "Exactly right!" in user.text
    user.click("Next layer", "d4", "a1", "c5", "h8", "Check")
    for words in ("found 1 of 8. You missed a3, a5", "already reached a1", "blocked at c5", "leads to h8"):
        assert words in user.text
    user.press("Space", "Space", "Space")
    user.wait(2)
    assert "3 moves" in user.text and "1 of 3" in user.text


def test_the_knight_can_be_carried_to_a_square_or_put_back():
    user = playing(start="a1", end="b1")
    user.drag("a1", "b3", "a1")
    user.drag("a1", "b3", (900, 500))
    assert "0 moves" in user.text
    user.drag("a1", "b2", "b3")
    assert [state.square for state in user.app.screen.tab.state.attempt.route] == [(0, 0), (1, 2)]


def test_a_double_click_marks_once_and_does_not_skip_the_verdict():
    user = predicting(start="a1", end="b1")
    for target in ("b3", "c2", "Check"):
        position = user.position(target)
        for clicks in (1, 2):
            user.pause_hand()
            user.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1, clicks=clicks)
            user.up()
    assert "Exactly right!" in user.text


def test_a_message_goes_when_the_player_moves_on():
    user = playing(size=8)
    user.click("a1")
    assert "Choose a start" not in user.text


def test_a_game_waits_while_another_game_or_tab_is_used():
    user, scene = User(), round_for(1, 1)
    user.click(*GAMES, "Beat the solver", shortest(scene.size, scene.start, scene.end)[0])
    user.click("Class games", "Predict the layer", "a1", "b2", "Lessons", "Play")
    assert "Marked 2" in user.text
    user.click("Back to the puzzles", "Class games", "Beat the solver")
    assert "1 move" in user.text
    user.click("Class games", "Predict the layer", "Round", "Level 1")
    assert "Marked 2" in user.text


def test_a_prediction_takes_a_seed_and_refuses_what_is_none():
    user = User()
    user.click(*GAMES, "Predict the layer", "Round", "Level 5")
    for text in ("7", "seven"):
        user.fill("Type a seed", text)
        user.press("Enter")
        assert user.app.screen.tab.scene == round_for(7, 5)
    assert "must be a whole number" in user.text


@pytest.mark.parametrize(
    ("before", "new_round"),
    [
        ([*GAMES, "Predict the layer", "Round", "Level 3"], ["Round", "Level 4"]),
        ([*GAMES, "Predict the layer", "Round", "Level 3"], ["Back to the puzzles", "Puzzle 8"]),
        ([*GAMES, "Predict the layer", "Round", "Level 3"], ["Start over"]),
        (["Lessons", "Begin lesson 1"], ["All lessons", "Begin lesson 2"]),
        (["Explore", "a1"], ["New", "Empty chessboard"]),
    ],
)
def test_a_new_round_or_scene_on_a_board_of_the_same_size_is_shown_whole(before, new_round):
    user = User()
    user.click(*before)
    user.press("+")
    assert user.view.zoom > 1
    user.click(*new_round)
    view = user.view
    assert (view.size, view.zoom) == ((8, 8), 1)


def test_a_round_of_the_scene_in_explore_follows_it_until_it_is_begun():
    user = predicting(start="a1", end="h8")
    user.press("1", ">", "3")
    user.click("b3")
    user.press("1", ">", "3")
    assert user.app.screen.tab.scene.size == (9, 9) and "Marked 1" in user.text
