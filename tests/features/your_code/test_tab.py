"""Your code, through real events, with real programs in child processes."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from PIL import Image

from explorer.app.documents import open_document, parse_document
from explorer.errors import InputError
from explorer.features.your_code.examples import STARTERS, WITH_A_BUG
from explorer.programs.room import Terms
from explorer.programs.source import Invocation
from explorer.view.rect import Rect
from explorer.view.shapes import Box
from explorer.view.theme import LIGHT
from tests.eyes import colour_at, number_at, share_in, written
from tests.formats.samples import lesson_text
from tests.programs.library import BFS, OTHERS, RIGHT, WRONG, changed, needs, saved
from tests.support import ROOT, until
from tests.user import User

STACK = changed("popleft", "pop")


@pytest.fixture
def opened(tmp_path):
    users = []

    def open_(text=None, name="solver.py", **scene):
        users.append(user := User(**scene))
        user.press("5")
        if text is not None:
            user.drop(saved(tmp_path, text, name))
            user.click("Run")
            user.settle()
        return user

    yield open_
    for user in users:
        user.close()


def marked_line(user):
    """The number and the text of the line of code that has a tint."""
    pane, shapes = user.widget("Scroll the code").rect, user.shapes()
    boxes = (shape for shape in shapes if isinstance(shape, Box))
    tint = next(
        box for box in boxes if box.w > pane.w and pane.y - 1 <= box.y < box.y + box.h <= pane.bottom + 1
    )
    row = Rect(pane.x, tint.y, pane.w, tint.h)
    number, text = (line.text for line in written(shapes) if row.holds(line.pixels.center))
    return int(number), text


def test_from_a_dropped_file_and_two_clicks_to_the_faulty_line(opened, real_starts, tmp_path):
    user = opened()
    user.drop(saved(tmp_path, STACK))
    assert "sandbox" in user.text
    user.click("Run")
    user.click("a1", "e5")
    user.settle()
    user.wait(10)
    assert user.title == "solver.py: c5 gets depth 4, but 2 moves will do · Knight Explorer"
    assert "Line 9 takes the newest square, so b3 (depth 1) is still in the frontier." in user.text
    assert marked_line(user) == (9, "x, y = queue.pop()")
    assert (
        re.search("b3 1 d4 2 .* c7 4 c5 4 Your queue 12 waiting", user.text)
        and "Square 4: first mistake" in user.text
    )
    surface, centre = user.surface(), user.view.centre
    assert [number_at(surface, centre(it), 11) for it in ((2, 4), (1, 2), (0, 5), (5, 5))] == [4, 1, 3, None]
    assert share_in(surface, LIGHT.good, centre((1, 2)), centre((2, 4))) > 0.6
    assert share_in(surface, LIGHT.bad, centre((0, 5)), centre((2, 4))) > 0.6


def test_nothing_runs_before_the_answer_and_enter_does_not_give_it(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(Terms, "is_confined", False)  # so that a run would leave its mark
    user, ran = opened(start="a1", end="h8"), tmp_path / "ran"
    user.drop(saved(tmp_path, f"open({str(ran)!r}, 'w')"))
    user.wait(1)
    user.press("Enter")
    user.settle()
    assert not ran.exists() and "Watch your own program search" in user.text


def test_a_program_given_as_the_file_is_asked_about_too(tmp_path):
    assert "Run this program?" in User(open_document(saved(tmp_path, BFS))).text


def test_no_lesson_or_pasted_text_can_start_a_program(tmp_path):
    saved(tmp_path, BFS)
    with pytest.raises(InputError, match="does not look like a scene"):
        parse_document(lesson_text({"scene": {"file": "solver.py"}}, version=2), tmp_path / "lesson.toml")
    with pytest.raises(InputError):
        parse_document(BFS)


def test_stepping_and_rewinding_show_its_own_lines_and_queue(opened):
    user = opened(BFS, start="a1", end="h8")
    user.press("Right", "Right", "Right", "Left")
    assert "Line 9 takes b3, at depth 1. Line 16 adds c5, d4, d2, c1, a5." in user.text
    assert "c2 1 c5 2 d4 2 d2 2 c1 2 a5 2" in user.text and marked_line(user) == (16, "queue.append((a, b))")
    user.press("Right")
    assert marked_line(user)[0] == 9
    user.press("End")
    assert "6 moves: right" in user.title and marked_line(user) == (11, "return depth[end]")
    user.press("Home")
    assert number_at(user.surface(), user.view.centre((1, 2)), 11) is None and "1 waiting" in user.text


def test_the_timeline_marks_the_mistake_and_a_lucky_answer_is_not_praised(opened):
    user = opened(changed("(2, -1), ", ""), start="a1", end="h8")
    user.press("End")
    assert (
        "6 moves: right, but only here" in user.text
        and "From b3 to d2 on 8 × 8 it answers 5, not 1." in user.text
    )
    track = user.widget("Timeline").track
    assert colour_at(user.surface(), (track.x + track.w * 2 / 65, track.centery)) == LIGHT.bad
    user.click("Show the first mistake")
    assert "b3 → d2 is never tried" in user.title and marked_line(user)[0] == 3


def test_it_runs_again_when_it_is_saved_and_survives_a_broken_save(opened, tmp_path):
    user = opened(STACK, start="a1", end="e5")
    for text, title in (
        (BFS, "4 moves: right"),
        ("def (", "Python cannot read line 1"),
        (STACK, "c5 gets depth 4"),
    ):
        saved(tmp_path, text)
        user.settle()
        assert title in user.title
    (tmp_path / "solver.py").unlink()
    user.settle()
    assert "The file cannot be read" in user.text
    saved(tmp_path, BFS)
    user.settle()
    assert "4 moves: right" in user.title


def test_find_a_failure_puts_the_smallest_case_on_the_board(opened):
    user = opened(WRONG["a fixed bound"], blocks=["c3"])
    assert "It cannot run on this board" in user.text
    user.click("Find a failure")
    assert "Looking for a failure" in user.text
    user.settle()
    assert (user.scene.size, user.scene.start, user.scene.end) == ((4, 4), (0, 3), (1, 2))
    assert "is off the board" in user.title and marked_line(user)[0] == 10
    user.press("Ctrl+Z")
    assert user.scene.has_block((2, 2))
    user.settle()
    user.click("Use a knight")
    assert "Choose a start square" in user.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (OTHERS["function"], "No failure found"),
        (WRONG["answers are cached without the side"], "cached without the board size"),
        (OTHERS["function that marks when it takes"], "b2 gets depth 2, but 1 move will do"),
        ("import sys; print(*[0] * int(input()), sep='\\n')", "It answers 0, but it takes 1 move"),
        (changed("    print(solve", "print(solve"), "It prints 1 answer for 2 scenarios."),
        (changed("print(solve", "print('Moves:', solve"), "It prints text around its answers"),
    ],
    ids=["right", "cache", "king", "not followed", "last only", "labels"],
)
def test_find_a_failure_says_what_it_has_found(opened, text, words):
    user = opened(text)
    user.press("X")
    user.settle()
    assert words in user.text
    user.check_layout()


def is_the_program(process):
    with suppress(psutil.Error, OSError, IndexError):
        return "sleep(600)" in Path(process.cmdline()[-1]).read_text()


def test_the_window_answers_while_a_program_hangs_and_closing_ends_it(opened, real_starts, tmp_path):
    user = opened("")
    saved(tmp_path, "import time; time.sleep(600)")
    user.settle()
    user.click("a1", "h8")
    (child,) = until(lambda: [it for it in psutil.Process().children() if is_the_program(it)])
    assert "Running…" in user.text
    user.press("1")
    assert user.result() == "a1 → h8: 6 moves"
    user.close()
    assert not child.is_running()


def test_a_crash_shows_its_line_and_the_search_up_to_there(opened):
    user = opened(WRONG["an index past the end of the grid"], start="a1", end="h8")
    user.wait(12)
    assert "Line 12 crashes" in user.title and "IndexError" in user.text and marked_line(user)[0] == 12
    assert number_at(user.surface(), user.view.centre((1, 2)), 11) == 1


@needs("gcc")
def test_c_shows_its_compilers_error_and_then_how_to_be_followed(opened, tmp_path):
    user = opened(changed("return 0;", "return zero;", OTHERS["C"]), "solver.c", start="a1", end="h8")
    assert "Line 25 does not compile" in user.text and marked_line(user) == (25, "return zero;")
    saved(tmp_path, OTHERS["C"], "solver.c")
    user.settle()
    assert "6 moves: right" in user.title and "take X Y" in user.text


def test_two_sides_each_have_their_frontier(opened):
    user = opened(RIGHT["two-sided, with the code written twice"], start="a1", end="h8")
    user.press("Right", "Right")
    assert re.search("b3 1 c2 1 Your front, from a1 .* g6 1 f7 1 Your back, from h8", user.text)


@pytest.mark.parametrize("size", [(1280, 800), (1024, 768), (640, 480)])
def test_each_example_has_a_bug_to_find_and_every_screen_fits(opened, size):
    user = opened()
    user.window.size = size
    user.frame()
    for example, line in zip(WITH_A_BUG, (16, 5, 9, 19), strict=True):
        user.check_layout()
        user.click(example.title)
        user.settle()
        assert "Can you find the bug?" in user.text and "Line" not in user.text
        user.click("Show the first mistake")
        replay = user.app.screen.your_code.state.replay
        assert (
            replay.at_mistake
            and replay.recording.mistake.line == line
            and replay.recording.diagnosis.verdict.fault
        )
        for key in ("J", "End", "Home", "Right"):
            user.press(key)
            user.check_layout()
        user.press("Ctrl+W")


@pytest.mark.parametrize("starter", STARTERS, ids=lambda it: it.file)
def test_a_starter_is_copied_watched_and_right_once_it_is_filled_in(
    opened, real_starts, starter, settings_folder
):
    user = opened(start="a1", end="h8")
    user.click("Copy a starter", starter.title)
    user.press("Enter")
    user.settle()
    assert "nothing is added after it" in user.text
    path = settings_folder / starter.file
    loop = "for to in neighbours(square):"
    if starter is STARTERS[0]:
        landings = "[(x + a, y + b) for a, b in JUMPS if 0 <= x + a < size > y + b >= 0]"
        loop = f"square = x, y\n        for to in {landings}:"
    body = "if to not in depth: depth[to] = depth[square] + 1; frontier.append(to)"
    path.write_text(path.read_text().replace("# Your part", f"{loop}\n            {body}\n        #"))
    user.settle()
    assert "6 moves: right ·" in user.title


def test_a_large_board_is_zoomed_to_the_mistake_and_back(opened):
    user = opened(changed("(2, -1), ", ""), size=100, start="60,60", end="70,70")
    user.press("J")
    assert len(user.view.columns) < 20 and user.view.shows((62, 59))
    user.press("End")
    assert user.view.zoom == 1


def test_another_piece_gives_way_to_a_program_for_the_judge(opened):
    assert opened(BFS, piece="king").scene.piece.name == "knight"


def test_a_function_is_watched_among_painted_blocks_and_the_brush_goes_with_it(opened):
    user = opened(OTHERS["function"], start="a1", end="h8")
    user.click("Blocks")
    user.click("b3", "c2")
    user.settle()
    assert "No route: right" in user.title
    user.click("Close the program", "e4")
    assert user.scene.start == (4, 3)


def test_the_wheel_scrolls_the_code_until_the_next_step(opened):
    user = opened("# first line\n" + "\n" * 60 + BFS, start="a1", end="h8")
    user.press("Right")
    user.wheel("Scroll the code", 40)
    assert "# first line" in user.text
    user.press("Right")
    assert "# first line" not in user.text


def test_odd_source_is_drawn(opened):
    user = opened(BFS + "# \x1b\x0c\t骑士 " + "x" * 5000 + "\n'unclosed\n", start="a1", end="h8")
    assert "Python cannot read line 24" in user.title and "unclosed" in user.text


def test_a_command_runs_again_when_its_file_changes(opened, real_starts, tmp_path):
    user, path = opened(start="a1", end="e5"), saved(tmp_path, STACK)
    user.app.screen.your_code.state.open(Invocation((sys.executable, str(path))))
    user.settle()
    saved(tmp_path, BFS)
    user.settle()
    assert "4 moves: right" in user.title


def test_the_position_and_the_run_can_be_exported(opened, settings_folder):
    user = opened(STACK, start="a1", end="e5")
    for item in ("Picture", "Animation"):
        user.press("J", "Ctrl+E")
        user.click(item, "Save as")
        user.press("Enter")
        user.wait_for(lambda: "Saved" in user.text)
    for suffix, frames in (("png", 1), ("gif", 5)):
        with Image.open(settings_folder / f"knight-a1-e5.{suffix}") as image:
            assert image.n_frames == frames
            image.seek(frames - 1)
            colours = [it for count, it in image.convert("RGB").getcolors(10**6) if count > 300]
            assert any(abs(r - 0xB3) + abs(g - 0x26) + abs(b - 0x1E) < 30 for r, g, b in colours)


@pytest.mark.skipif(os.name != "posix", reason="needs an X server")
def test_watch_opens_the_real_window_on_the_program(desktop, tmp_path):
    path = saved(tmp_path, STACK)
    window = desktop.open(sys.executable, ROOT / "main.py", "watch", path, "--start=a1", "--end=e5")
    until(lambda: "c5 gets depth 4" in window.title)
    saved(tmp_path, BFS)
    until(lambda: "4 moves: right" in window.title)
    window.close()
    assert window.process.wait(60) == 0
