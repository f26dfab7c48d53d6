import pygame
import pytest

from explorer.features.club.games import LEVELS, round_for
from tests import oracle
from tests.strategies import blocked
from tests.user import GAMES, User


def shortest(size, start, end, blocks=()):
    parent, route = oracle.flood(size, end, blocked=blocks)[1], [start]
    while route[-1] != end:
        route.append(parent[route[-1]])
    return [f"{x},{y}" for x, y in route[1:]]


def playing(game="Beat the solver", **scene):
    user = User(**scene)
    user.click(*GAMES, game, "Round", "The scene in Explore")
    return user


@pytest.mark.parametrize("seed", [0, 1, 2026])
def test_rounds_rise_are_solvable_and_depend_on_the_seed_alone(seed):
    scenes = [round_for(seed, level) for level in range(1, len(LEVELS) + 1)]
    moves = [oracle.moves(it.size, it.start, it.end, blocked=blocked(it)) for it in scenes]
    assert moves == sorted(moves) == [least for _, least, _ in LEVELS]
    assert scenes[5] == round_for(seed, 6) != round_for(seed + 1, 6)


def test_any_shortest_route_wins_and_leads_to_the_next_level():
    user = User()
    user.click(*GAMES)
    user.fill("Type a seed", "7")
    user.press("Enter")
    for level in (1, 2, 3):
        scene = round_for(7, level)
        user.click(*shortest(scene.size, scene.start, scene.end))
        assert "You win!" in user.text
        user.click("Next level")


def test_an_illegal_jump_is_explained():
    user = playing(start="a1", end="h8", blocks=["b3"])
    user.click("c3")
    assert "c3 is 2 across and 2 up from a1" in user.text
    user.click("b3")
    assert "b3 is blocked" in user.text and "Your moves 0" in user.text


def test_hints_come_in_steps_and_a_move_can_be_undone():
    user = playing(start="a1", end="b1")
    for words in ("3 moves away", "Good places to jump to: b3, c2", "dotted line"):
        assert words not in user.text
        user.click("Hint")
        assert words in user.text
    user.click("b3", "Undo")
    assert "Your moves 0" in user.text


def test_a_longer_route_shows_its_first_wasted_move_and_offers_the_search():
    user = playing(start="a1", end="b1")
    user.click("b3", "c5", "e4", "c3", "b1")
    assert "5 moves, but 3 will do Move 2, b3 → c5, was the first" in user.text
    assert list(user.app.screen.tab.state.game.picture().advice) == [(1, 2), (3, 1), (1, 0)]
    user.click("Watch the search")
    user.wait_for(lambda: user.title.startswith("a1 → b1: 3 moves"))


def test_the_clock_is_optional_and_runs_from_the_first_move():
    user = playing(start="a1", end="b1")
    assert "Time" not in user.text
    user.click("Clock")
    user.wait(2)
    user.click("b3")
    user.wait(3.1)
    assert "Time 0:03" in user.text


@pytest.mark.parametrize(
    ("scene", "message"),
    [({"size": 8}, "Choose a start"), ({"size": 3, "start": "a1", "end": "b2"}, "no route to play")],
)
def test_a_scene_that_cannot_be_played_is_refused(scene, message):
    assert message in playing(**scene).text


def test_a_prediction_tells_right_missed_and_each_kind_of_wrong():
    user = playing("Predict the layer", start="a1", end="b1", search="bfs", blocks=["c5"])
    user.click("b3", "c2", "Check")
    assert "Exactly right!" in user.text
    user.click("Next layer", "d4", "a1", "c5", "h8", "Check")
    for words in ("1 of 8 found. Missed (+): a3, a5", "a1 (reached earlier)", "c5 (blocked)", "h8 (no jump"):
        assert words in user.text
    user.press("Space", "Space", "Space")
    user.wait(2)
    assert "3 moves" in user.text and "1 of 3" in user.text


def test_the_knight_can_be_carried_to_a_square_or_put_back():
    user = playing(start="a1", end="b1")
    user.drag("a1", "b3", "a1")
    user.drag("a1", "b3", (900, 700))
    assert "Your moves 0" in user.text
    user.drag("a1", "b2", "b3")
    assert user.app.screen.tab.state.game.path == [(0, 0), (1, 2)]


def test_a_double_click_marks_once_and_does_not_skip_the_verdict():
    user = playing("Predict the layer", start="a1", end="b1")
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
    user = playing(start="a1", end="h8")
    user.click("b3", "d4")
    for detour in (["Predict the layer", "Beat the solver"], ["Lessons", "Play"], ["Puzzles", *GAMES]):
        user.click(*detour)
        assert "Your moves 2" in user.text
    user.click("Predict the layer", "a1", "b2")
    user.press("Q", "Q")
    assert "Marked 2" in user.text


def test_each_game_keeps_its_level_and_one_not_begun_takes_up_the_seed():
    user = User()
    user.click(*GAMES, "Predict the layer", "Beat the solver", "Round", "Level 5")
    user.fill("Type a seed", "7")
    user.press("Enter")
    user.click("Predict the layer")
    assert user.app.screen.tab.scene == round_for(7, 1)
    user.click("Beat the solver")
    assert user.app.screen.tab.scene == round_for(7, 5)


@pytest.mark.parametrize(
    ("before", "new_round"),
    [
        ([*GAMES, "Round", "Level 3"], ["Round", "Level 4"]),
        ([*GAMES, "Round", "Level 3"], ["Puzzles", "Puzzle 8"]),
        ([*GAMES, "Round", "Level 3"], ["Start over"]),
        (["Lessons", "Begin lesson 1"], ["All lessons", "Begin lesson 2"]),
        (["Explore", "a1"], ["More options", "New empty board"]),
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


def test_a_game_changes_only_when_it_is_asked_to():
    user, scene = User(), round_for(1, 1)
    user.click(
        *GAMES, shortest(scene.size, scene.start, scene.end)[0], "Round", "Level 1", "Predict the layer"
    )
    user.fill("Type a seed", "42")
    user.press("Enter")
    user.click("Beat the solver")
    assert "Your moves 1" in user.text
    user.click("Round", "Level 12")
    user.press("Q", "Q")
    assert user.app.screen.tab.scene == round_for(1, 12)


def test_a_round_of_the_scene_in_explore_follows_it_until_it_is_begun():
    user = playing(start="a1", end="h8")
    user.press("1", ">", "3")
    user.click("b3")
    user.press("1", ">", "3")
    assert user.app.screen.tab.scene.size == (9, 9) and "Your moves 1" in user.text
