"""Lessons made and changed in the window."""

import os
import shutil
import tomllib
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import open_document
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.lessons.drafts import QUESTIONS, Draft
from explorer.features.lessons.format import BOARD_QUESTIONS, CHOICE, NUMBER_QUESTIONS
from explorer.features.lessons.shelf import is_ready
from explorer.features.lessons.writing import LessonFile
from explorer.formats.scenes import scene_from
from tests.formats.samples import VERSION_1
from tests.graph_oracle import TOWN
from tests.support import ROOT
from tests.user import User

ENDS = {"graph": TOWN, "start": "A", "end": "F"}
OWN = '''# My notes on week 3.
version = 3
title = "Week 3"  # keep it short

# The opening.
[[step]]
title = "One"
text = """
A line that
runs on.

[[step]] is only text here.
"""
scene = { start = "a1", end = "h8" }  # the corners

# It has the same scene.
[[step]]
title = "Two"
text = "Second."  # reword this

[[step]]
title = "Three"
text = "Third."

[step.scene]
size = 5
'''


def add(user, text, *question, title=None):
    user.click("More", "Add to a lesson")
    if title:
        user.type(title)
    user.fill("Text", text)
    if question:
        user.click("Which question", *question)
    user.check_layout()
    user.click("Add the step")
    if title:
        user.click("Save")


@pytest.fixture
def own(tmp_path):
    (path := tmp_path / "own.toml").write_text(OWN, encoding="utf-8")
    user = User()
    user.drop(path)
    return user, path


def test_from_a_paste_to_a_lesson_and_a_sheet_with_no_terminal_or_editor(settings_folder):
    user = User(window_size=(1024, 768))
    user.paste(TOWN)
    user.click("@A", "@F")
    user.press("Home", "Right")
    add(user, "A is taken.", "Which node does the search take next?", title="The town")
    add(user, "Now C.\nLook at B.", "What is the distance of a node")
    user.result()
    add(user, 'It costs {cost}, "at best" \\ no less.')
    user.click("Export", "Worksheet of this graph", "Save as", "Save")
    user.wait_for(lambda: "Saved" in user.text)
    key = pdfium.PdfDocument(settings_folder / "graph-a-f-key.pdf")[0].get_textpage().get_text_range()
    assert "A → C → B → D → E → F" in key
    user.click("Lessons", "Begin The town")
    assert "A is taken." in user.text and "Distance" in user.text
    user.click("@C", "Check")
    assert "Right!" in user.text
    user.press("PageDown")
    assert "Now C. Look at B. What is the distance of B once the next node is taken?" in user.text
    user.type("5,0")
    user.press("Enter")
    assert "Right! The answer is 5." in user.text
    user.check_layout()
    user.press("PageDown")
    assert 'It costs 12, "at best" \\ no less.' in user.text
    assert open_document(settings_folder / "the-town.toml").steps[1].text == "Now C.\nLook at B."


@pytest.mark.parametrize(
    ("scene", "keys", "kept"),
    [
        ({}, "", {}),
        ({"start": "a1", "end": "h8"}, "Home Right Right", {"layer": 2, "show": "layers"}),
        ({"start": "a1", "end": "h8"}, "Home S Right Right Right", {"square": 3, "show": "queue"}),
        ({"start": "a1", "end": "h8"}, "End A", {"layer": "end", "show": "routes"}),
        ({"start": "a1", "end": "h8"}, "2 End", {"layer": "end", "compare": "bfs"}),
        ({"size": 4, "piece": "rook", "map": ["####"] * 3 + [".#9."], "start": "a1"}, "", {}),
        ({"fen": "7N/8/8/3q4/8/8/8/8", "end": "a1", "avoid_attacks": True}, "End", {"layer": "end"}),
        (ENDS | {"search": "astar", "estimates": {"B": 0.5}}, "Home Right", {"square": 1, "show": "table"}),
    ],
)
def test_a_step_keeps_the_scene_the_place_and_the_pane(settings_folder, scene, keys, kept):
    user = User(**scene)
    for key in keys.split():
        user.press(key)
        user.wait(3 * (key == "End"))
    add(user, "Look.", title="T")
    (step,) = tomllib.loads((settings_folder / "t.toml").read_text(encoding="utf-8"))["step"]
    step.pop("scene", None)
    assert (
        step == {"text": "Look.", **kept}
        and open_document(settings_folder / "t.toml").steps[0].scene == user.scene
    )


def test_only_the_questions_that_fit_are_offered_and_every_kind_has_its_words():
    assert set(QUESTIONS) == {*NUMBER_QUESTIONS, *BOARD_QUESTIONS, CHOICE}
    user = User(**ENDS)
    user.press("Home", "Ctrl+L")
    user.click("Which question")
    assert "least that a route can cost" in user.text and "Multiple choice" in user.text
    assert not any(
        words in user.text for words in ("next layer", "Play a shortest", "two sides", "shortest routes")
    )


def test_the_next_node_and_the_next_distance_pass_over_a_stale_entry():
    user = User(**ENDS)
    user.press("Home", *["Right"] * 3)  # B has been taken at 5, and its entry at 7 leaves next
    add(user, "Who?", "Which node does the search take next?", title="T")
    add(user, "How far?", "What is the distance of a node")
    user.click("Lessons", "Begin T", "@B", "Check")
    assert "D was next. Before it was taken, B was not in the frontier." in user.text
    user.press("R")
    user.click("@D", "Check")
    assert "Right!" in user.text and "4th" in user.text
    user.press("PageDown")
    user.type("10")
    user.press("Enter")
    assert "distance of E" in user.text and "Right!" in user.text


def test_a_choice_needs_its_right_answer_and_a_refusal_loses_nothing(settings_folder):
    user = User(window_size=(800, 600))
    user.press("Ctrl+L")
    user.type("Quiz")
    user.fill("Text", "Think.")
    user.click("Which question", "Multiple choice")
    user.fill("Its words", "Which?")
    user.fill("Choices", "Stack\nQueue")
    user.click("Add the step")
    assert "put * before the right one" in user.text
    user.check_layout()
    user.click("Choices")
    user.press("Down", "Home")
    user.type("*")
    user.click("Add the step", "Save")
    (step,) = open_document(settings_folder / "quiz.toml").steps
    assert (step.choices, step.right, step.question) == (("Stack", "Queue"), 2, "Which?")


def test_what_is_typed_outlasts_escape_and_the_window():
    user = User(**ENDS)
    user.press("Ctrl+L")
    user.fill("Text", "Half a thought")
    user.press("Enter")
    user.type("and more")
    user.press("Esc")
    user.close()
    again = User()
    again.press("Ctrl+L")
    assert "Half a thought and more" in again.text


def test_version_1_of_the_drafts(settings_folder):
    shutil.copyfile(VERSION_1 / "lesson-drafts.json", settings_folder / "lesson-drafts.json")
    user = User()
    user.press("Ctrl+L")
    assert "Zoë’s heading" in user.text and "Half a thought" in user.text


def test_steps_are_edited_moved_and_deleted_and_the_comments_stay(own):
    user, path = own
    before = open_document(path).steps
    user.click("More", "Edit the steps", "Edit step 2", "Heading")
    user.type(" again")
    user.click("Save the step")
    assert path.read_text(encoding="utf-8") == OWN.replace('"Two"', '"Two again"')
    user.click("Move step 2 down", "Delete step 1")
    steps = open_document(path).steps
    assert [(it.title, it.scene) for it in steps] == [
        ("Three", before[2].scene),
        ("Two again", before[1].scene),
    ]
    assert '# It has the same scene.\n[[step]]\ntitle = "Two again"' in (
        text := path.read_text(encoding="utf-8")
    )
    assert all(
        comment in text for comment in ("# My notes", "# keep it short", "# the corners", "# reword this")
    )
    user.click("Undo", "Undo", "Close")
    assert path.read_text(encoding="utf-8") == OWN.replace('"Two"', '"Two again"')


def save_in_an_editor(path, text):
    path.write_text(text, encoding="utf-8")
    os.utime(path, (path.stat().st_mtime + 5,) * 2)


def test_a_lesson_that_is_saved_in_an_editor_reloads_at_the_same_step(own):
    user, path = own
    user.press("PageDown")
    save_in_an_editor(path, OWN.replace("Second.", "Better words."))
    user.wait(1)
    assert "Better words." in user.text and "2 of 3" in user.text
    save_in_an_editor(path, OWN.replace('"Second."', "Broken"))
    user.wait(1)
    assert "Better words." in user.text and "broken TOML" in user.text


def test_the_window_does_not_undo_what_an_editor_saved_meanwhile(own):
    user, path = own
    user.click("More", "Edit the steps", "Edit step 3", "Text")
    user.type(" Mine.")
    save_in_an_editor(path, OWN.replace("Second.", "Theirs."))
    user.click("Save the step")
    assert [it.text for it in open_document(path).steps[1:]] == ["Theirs.", "Third. Mine."]
    user.click("Edit step 2", "Text")
    user.type(" Mine too.")
    save_in_an_editor(path, OWN.replace("Second.", "Theirs again."))
    user.click("Save the step")
    assert "changed in an editor" in user.text and "Mine too." in user.text


@pytest.mark.parametrize("path", sorted((ROOT / "assets" / "lessons").glob("*.toml")), ids=lambda it: it.stem)
def test_any_step_of_a_ready_lesson_can_go_first(path):
    file, steps = LessonFile.read(path), open_document(path).steps
    assert file.text == path.read_text(encoding="utf-8")
    assert file.with_move(len(steps) - 1, 1 - len(steps)).lesson.steps == (steps[-1], *steps[:-1])


def test_an_older_lesson_keeps_its_meaning(tmp_path):
    (path := tmp_path / "old.toml").write_text(
        'version = 2\ntitle = "T"\n[[step]]\ntext = "x"\nscene = { piece = "rook" }'
    )
    file = LessonFile.read(path)
    assert file.with_step(scene_from(ENDS), {"text": "y"}).checked().steps[0].scene.piece.name == "step"
    with pytest.raises(InputError, match="older version"):
        file.with_step(scene_from({"piece": "rook"}), {"text": "y"}).checked()


@given(
    st.lists(st.text(st.sampled_from("a é\"'\\#[]=骑"), min_size=1).filter(str.strip), min_size=1, max_size=3)
)
def test_any_words_come_back_as_they_were_typed(lines):
    lines = [" ".join(line.split()) for line in lines]
    file = LessonFile.new(Path("a.toml"), "T").with_step(Scene(), Draft(text="\n".join(lines)).keys())
    assert file.checked().steps[0].text == "\n".join(lines)


def test_a_ready_lesson_is_not_changed_in_the_window_but_a_copy_is(tmp_path):
    ready = ROOT / "assets" / "lessons" / "1-how-the-knight-moves.toml"
    for path, is_own in (ready, False), (Path(shutil.copy(ready, tmp_path)), True):
        user = User()
        user.drop(path)
        user.settle()
        user.press("E")
        shelf = user.app.screen.lessons.state
        assert shelf.run.lesson.path == path
        assert ("Begin the lesson" in user.text) == is_own
        shelf.take_change(shelf.run.lesson)  # as when an editor saves it
        assert [listed.path for listed in shelf.own] == [path] * is_own


def test_a_lesson_saved_beside_the_ready_ones_is_the_users_own():
    assert is_ready(ROOT / "assets" / "lessons" / "1-how-the-knight-moves.toml")
    assert not is_ready(ROOT / "assets" / "lessons" / "week-3.toml")


def test_a_comma_that_may_mark_thousands_is_asked_about_and_not_marked():
    user = User(graph="A B 1200\nB C 5", start="A", end="C")
    user.press("Home")
    add(user, "How far?", "What is the distance of a node", title="T")
    user.click("Lessons", "Begin T")
    user.type("1,200")
    user.press("Enter")
    assert "a decimal or in the thousands" in user.text
    user.fill("Your answer", "1200")
    user.press("Enter")
    assert "Right!" in user.text
