"""Explore this position, from every place that offers it."""

from dataclasses import replace

import pytest

from explorer.app.documents import open_document
from explorer.features.sharing.storyboard import storyboard
from explorer.features.sharing.ui import images
from explorer.solver.searches import FAULTY
from tests import oracle
from tests.features.lessons.test_tab import PATHS
from tests.user import GAMES, User
from tests.view.test_board import numbers_on
from tests.view.test_code import live_line


def position(snapshot):
    return snapshot.search, snapshot.step, snapshot.scene.start, snapshot.scene.end


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_every_lesson_step_opens_in_explore_as_it_stands_and_the_lesson_waits(path):
    lesson = open_document(path)
    user = User(lesson, window_size=(1024, 768))
    for number, step in enumerate(lesson.steps, 1):
        user.wait(0.8)
        pictures = user.app.screen.tab.slide().pictures
        for key, picture in zip("IO"[-len(pictures) :], pictures, strict=True):
            user.press(key)
            assert (
                user.widget("Explore").checked and replace(user.scene, search=step.scene.search) == step.scene
            )
            if picture.snapshot and picture.snapshot.step:
                while user.solo.skipping:
                    user.frame()
                assert position(user.solo.snapshot) == position(picture.snapshot) and not user.solo.playing
            user.press("4")
            assert f"{number} of {len(lesson.steps)}" in user.text
        user.press(*["PageDown"] * (1 + bool(step.ask)))


def test_a_lane_of_a_race_opens_with_its_own_search_at_its_own_step():
    user = User(start="a1", end="h8")
    user.press("2", "Right", "Right", "Right")
    seen = [numbers_on(user, view=view) for view in user.views]
    for side, search, marks in zip(("left", "right"), ("bfs", "bidirectional"), seen, strict=True):
        user.click(f"Explore the {side} position")
        user.wait(1)
        assert user.scene.search == search and numbers_on(user) == marks
        user.press("2")
        assert [numbers_on(user, view=view) for view in user.views] == seen


def test_the_faulty_search_comes_along_with_its_code_and_never_into_the_title():
    lesson = open_document(PATHS[5])
    scene = lesson.steps[5].scene
    least, user = oracle.moves(scene.size, scene.start, scene.end, oracle.KING), User(scene)
    user.click("Compare", "Search on the left", "Faulty")
    user.result()
    user.press("I", "Q")
    user.wait(3)
    assert (
        f"{least + 1} moves" in user.text
        and "search is faulty" in user.text
        and user.title == "Knight Explorer"
    )
    assert "first_contact.py" in user.text and live_line(user)[1].startswith("return route_via(child")
    user.press("Q")
    user.click("Faulty: first contact", "From both ends")
    assert user.result().endswith(f": {least} moves")


def test_a_scene_that_is_opened_runs_its_own_search():
    user = User(start="a1", end="h8")
    user.click("Compare", "Search on the left", "Faulty", "Explore the left position")
    user.press("Ctrl+N")
    user.click("a1", "h1")
    assert user.result() == "a1 → h1: 5 moves"


def test_a_game_opens_from_where_the_piece_stands_and_undo_brings_back_the_scene():
    user = User(start="a1", end="h8")
    user.click(*GAMES, "Play the scene in Explore", "b3", "d4", "More options", "Explore this position")
    assert user.result() == "d4 → h8: 4 moves"
    user.press("Ctrl+Z")
    assert user.scene.start == (0, 0)
    user.press("3")
    assert "2 moves" in user.text


def test_a_prediction_opens_at_its_layer_and_the_drill_at_its_leg():
    user = User(start="a1", end="h8")
    user.click(*GAMES, "Predict the layer", "Round", "The scene in Explore", *["Check", "Next layer"] * 2)
    user.press("O")
    user.wait(1)
    assert numbers_on(user) == {(1, 2): 1, (2, 1): 1, (6, 5): 1, (5, 6): 1}
    user.click("Play", "Back to the puzzles", "Choose the puzzles", "Hard ones", "Puzzle 8", "g6", "f8")
    user.click("More options", "Explore this position")
    assert user.result() == "f8 → e8: 3 moves" and user.scene.avoid_attacks


def test_a_position_that_is_only_looked_at_stays_out_of_recent_work():
    user = User()
    user.click(*GAMES, "Predict the layer", "Explore this position")
    assert user.scene.end and user.recent_work() == []


def test_an_animation_is_of_the_search_that_explore_is_running(tmp_path, monkeypatch):
    searches = []
    monkeypatch.setattr(
        images, "storyboard", lambda solo: searches.append(solo.trace.search) or storyboard(solo)
    )
    user = User(start="a1", end="b3")
    user.click("Compare", "Search on the left", "Faulty", "Explore the left position", "Export", "Animation")
    user.fill("Width", "200")
    user.press("Enter")
    user.fill("File name", str(tmp_path / "faulty.gif"))
    user.press("Enter")
    user.wait_for((tmp_path / "faulty.gif").exists)
    assert searches == [FAULTY]


def test_explore_shows_what_the_lesson_or_the_race_showed():
    user = User(start="a1", end="h8")
    user.result()
    user.click("Tree", "Compare")
    user.result()
    user.click("All routes", "Explore the right position")
    user.wait(1)
    assert user.widget("All routes").checked and "counts the shortest routes from a1" in user.text
    user.click("Lessons", "Begin lesson 6")
    user.wait(4)
    user.press("O")
    user.wait(1)
    assert user.widget("Search").checked and "Queue from h8" in user.text


def test_the_step_that_makes_contact_says_what_the_search_does_about_it():
    user = User(size=5, piece="king", start="a1", end="d1")
    user.click("Compare", "Search on the left", "Faulty")
    user.result()
    user.press("I")
    user.wait(1)
    user.press("Left")
    assert "Both sides have reached c3. It stops with 2 moves untried." in user.text
    user.click("Faulty: first contact", "From both ends")
    user.press("Right", "Right", "S", "Right", "Right")
    assert "Both sides have reached c2, c1, but we finish the layer first." in user.text
