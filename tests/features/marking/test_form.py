"""Marking a class in the window."""

import pytest

from tests.features.marking.test_gradebook import CANVAS
from tests.programs.library import (
    MOODLE_SHEET,
    SUM,
    SUMS,
    WRONG,
    all_saved,
    faulty_line,
    rows_in,
    saved,
    scores_in,
    zipped,
)
from tests.support import until
from tests.user import User

CLASS = {
    "Ada L_57_assignsubmission_file/x.py": SUM,
    "Bo M_58_assignsubmission_file/x.py": SUM.replace("a + b", "a + b if a < 99 else 'no idea'"),
    "Cy N_59_assignsubmission_file/x.ipynb": "",
}


@pytest.fixture
def user(monkeypatch):
    monkeypatch.setattr("explorer.features.marking.ui.form.why_unconfined", lambda: "")
    user = User(window_size=(1024, 768))
    yield user
    user.close()


def dropped(user, folder, files):
    (folder / "class.zip").write_bytes(zipped(files))
    user.drop(folder / "class.zip")


def marked(user):
    until(lambda: (user.frame(), not user.app.screen.class_form.desk.is_busy)[1])
    user.frame()
    user.check_layout()
    return user.text


def test_a_drop_and_a_click_fill_the_gradebook_and_a_row_opens_the_failing_case(user, tmp_path):
    user.drop(saved(tmp_path, MOODLE_SHEET, "sheet.csv"))
    dropped(user, tmp_path, CLASS)
    user.drop(all_saved(tmp_path / "sums", SUMS))
    assert "Found 3 submissions" in user.text and not (tmp_path / "class-marks").exists()
    user.click("Mark")
    text = marked(user)
    assert "2 of 3 submissions marked" in text and text.index("Cy N not marked") < text.index(
        "Ada L 100"
    ) < text.index("Bo M 75")
    assert ",20.00,20.00," in (tmp_path / "class-marks/gradebook.csv").read_text("utf-8")
    user.click("Bo M")
    user.check_layout()
    assert all(part in user.text for part in ("data/secret/2.in", "Expected 7431", "Got no idea"))
    user.press("Esc")
    user.click("Mark again")
    assert "Replace the marks?" in user.text
    user.press("Enter", "Esc")
    assert (tmp_path / "class-marks/gradebook.csv").exists() and not user.app.screen.class_form.desk.is_busy
    dropped(user, tmp_path, CLASS)
    assert "class-marks-2" in user.text


def test_a_knights_row_opens_its_first_mistake_and_leads_back(user, tmp_path, short_rounds):
    user.drop(
        all_saved(
            tmp_path / "class",
            {"Ada/old.py": "", "Ada/x.py": WRONG["a stack"], "Bo.ipynb": "", "Cy.ipynb": ""},
        )
    )
    user.click("Mark")
    marked(user)
    user.click("Ada")
    user.settle()
    assert f"Line {faulty_line(WRONG['a stack'])} takes the newest square" in user.text
    assert f"Ada: {rows_in(tmp_path / 'class-marks')['Ada']['score']}" in user.text
    user.check_layout()
    user.click("The class")
    assert "1 of 3 submissions marked" in user.text


def test_with_no_sandbox_nothing_runs_until_the_teacher_agrees(user, tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.features.marking.ui.form.why_unconfined", lambda: "there is no sandbox")
    dropped(user, tmp_path, CLASS)
    user.click("Assignment", "A folder of my own…")
    user.fill("File name", str(all_saved(tmp_path / "sums", SUMS)))
    user.click("Open", "Mark")
    user.press("Enter")
    assert not user.app.screen.class_form.desk.is_busy
    user.click("Mark", "Run them")
    marked(user)
    assert scores_in(rows_in(tmp_path / "class-marks")) == {"Ada L": 100, "Bo M": 75, "Cy N": None}


def test_a_layout_is_asked_about_and_a_broken_assignment_is_named(user, tmp_path):
    dropped(user, tmp_path, dict.fromkeys(["7a/ada.py", "7a/bob.py", "7b/cy.py", "7b/di.py"], SUM))
    user.click("No, the students are inside them: ada.py, bob.py")
    user.drop(all_saved(tmp_path / "sums", {"1.in": ""}))
    assert "Found 4 submissions" in user.text
    user.click("Mark")
    assert "1.in has no answer" in marked(user)


def test_stop_ends_the_programs_and_keeps_what_is_done(user, tmp_path):
    dropped(user, tmp_path, {"a.ipynb": "", "b.py": "while True: pass"})
    user.click("Mark")
    until(lambda: user.app.screen.class_form.desk.grades)
    user.click("Stop")
    assert "Stopped" in marked(user) and [*rows_in(tmp_path / "class-marks")] == ["a"]


def test_zeros_follow_what_is_not_marked_and_keys_turn_the_page(user, tmp_path):
    dropped(user, tmp_path, {f"n{n}.ipynb": "" for n in range(20)} | {"ada.py": SUM, "bob.py": "pass"})
    user.drop(all_saved(tmp_path / "sums", SUMS))
    user.click("Mark")
    assert "bob" not in marked(user)
    user.press("PageDown")
    assert user.text.index("n19") < user.text.index("bob 0") < user.text.index("ada 100")


def test_the_menus_choose_a_ready_assignment_and_a_column_of_canvass_sheet(user, tmp_path):
    dropped(user, tmp_path, {"lovelaceada_4711_1_x.py": SUM})
    user.click("Assignment", "Maze")
    user.drop(saved(tmp_path, CANVAS, "sheet.csv"))
    user.click("Its column")
    user.press("Enter")
    desk = user.app.screen.class_form.desk
    assert desk.assignment.endswith("maze") and desk.column == "11"
    user.click("Gradebook", "None")
    assert desk.gradebook is None and "Its column" not in user.text
