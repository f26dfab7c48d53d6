"""What an author can put into a lesson, and how the author's own lessons open and stay."""

import os
import shutil

import pytest

from explorer.app.documents import open_document, parse_document
from explorer.errors import InputError
from explorer.trace.trace import Trace
from explorer.view.theme import LIGHT, mix
from tests import eyes
from tests.formats.samples import CORNERS, VERSION_1, lesson_text, winding
from tests.user import User

CHOICE = {"ask": "choice", "question": "Which?", "choices": ["A queue", "A stack"], "right": 2}
NEXT = {"ask": "click_next_square", "question": "Which?"}
MARKUP = "Use `pop` here:\n- first\n- second\n\n```\nwhile x:\n    y = {start}\n```"


def lesson(*steps, **head):
    return parse_document(lesson_text(*steps, **{"version": 2} | head))


def test_lists_and_code_are_set_as_such():
    user = User(lesson({"text": MARKUP}))
    at = {line.text: line.pixels for line in user.written()}
    assert at["•"].centery == at["second"].centery > at["first"].centery and at["•"].right < at["second"].x
    assert at["y = {start}"].x > at["while x:"].x + 15
    tint, first = mix(LIGHT.card, LIGHT.focus, 0.13), at["Use \xa0pop\xa0 here:"]
    assert eyes.colour_at(user.surface(), at["while x:"].move(30, 0).midright) == tint
    tinted = (eyes.colours(user.surface().subsurface(first)) == tint).all(axis=2).any(axis=0)
    assert tinted[first.w // 2] and not tinted[5] and not tinted[-5]


def test_what_markdown_would_change_stays_as_it_was_written():
    user = User(lesson({"text": "# a *b* _c_ <i>\n7) seven\n2. two\n  • dot"}))
    assert "# a *b* _c_ <i> 7. seven 2. two • dot" in user.text


def test_in_version_1_they_are_plain_text_as_they_always_were():
    user = User(lesson({"text": "Use `pop`:\n- first\n- {Cost}"}, version=1))
    assert "Use `pop`: - first - {Cost}" in user.text


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("2", "Right! The answer is “A stack”."),
        ("1", "Not quite. The answer is “A stack”."),
        ("PageDown", "Which? The answer is “A stack”."),
    ],
)
def test_a_choice_is_answered_by_its_number_or_shown_by_a_clicker(answer, said):
    user = User(lesson(CHOICE))
    user.press(answer)
    assert said in user.text and "A queue" not in user.text


def test_five_long_choices_fit_the_smallest_page():
    user = User(
        lesson(CHOICE | {"choices": [f"Choice {n}: " + "long words " * 6 for n in "abcde"]}), (880, 640)
    )
    user.check_layout()


@pytest.mark.parametrize(
    ("search", "square", "said"),
    [
        ("bfs", "c4", "Right!"),
        ("bfs", "b3", "Not quite. c4 was ahead of b3, so it was taken first."),
        ("dfs", "b3", "Right!"),
        ("dfs", "a1", "Not quite. b3 was next. Before it was taken, a1 was not in the frontier."),
        ("dijkstra", "c2", "Right! c2 tied with d3"),
        ("dijkstra", "c4", "Not quite. d3 was ahead of c4"),
    ],
)
def test_which_square_leaves_next(search, square, said):
    scene = {
        "size": 5,
        "piece": "step",
        "start": "c3",
        "end": "e5",
        "search": search,
        "map": [".....", "..9..", *["....."] * 3],
    }
    user = User(lesson(NEXT | {"scene": scene, "square": 1}))
    if search == "dijkstra":  # sorted, it would give the answer away
        assert "c4 9 d3 1 c2 1 b3 1" in user.text
    user.click("e1", square, "Check")
    assert said in user.text


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (CHOICE | {"right": 3}, "from 1 to 2"),
        (CHOICE | {"choices": ["One"]}, "2 to 5 choices"),
        (CHOICE | {"choices": ["One", " "]}, "choice 2 is missing"),
        (CHOICE | {"choices": ["One", "{moves}"]}, "{moves} needs a route"),
        ({"choices": ["One", "Two"]}, 'need ask = "choice"'),
        (NEXT | {"scene": CORNERS, "layer": "end"}, "no next square to take"),
        ({"text": "```\nx = 1"}, "text: code that begins with a line ``` must end with one"),
        ({"run": "faulty"}, "run needs a start and an end"),
        ({"text": "{routes}", "scene": CORNERS | {"search": "astar"}}, "does not count routes"),
        ({"scene": {"file": "none.txt"}}, "there is no file none.txt"),
        ({"scene": {"file": "../secret.txt"}}, "in the lesson’s folder"),
        ({"scene": {"file": "..\\secret.txt"}}, "in the lesson’s folder"),
        ({"scene": {"file": "/secret.txt"}}, "in the lesson’s folder"),
        ({"scene": {"file": "C:secret.txt"}}, "in the lesson’s folder"),
        (
            {"scene": {"file": "mazes/bits.txt"}},
            'mazes/bits.txt: it can be read in more than one way: .* zero = "wall"',
        ),
        ({"scene": {"file": "mazes\\bits.txt", "zero": "wall", "end": "z9"}}, "z9 is off the 3 × 2 board"),
        ({"scene": {"file": "mine.toml"}}, "scene: mine.toml: "),
    ],
)
def test_a_mistake_names_the_step_and_the_cause(tmp_path, step, cause):
    (tmp_path / "class" / "mazes").mkdir(parents=True)
    (tmp_path / "secret.txt").write_text("S..\n..E")
    (tmp_path / "class/mazes/bits.txt").write_text("S10\n00E")
    (path := tmp_path / "class/mine.toml").write_text(lesson_text({}, step, version=2), encoding="utf-8")
    with pytest.raises(InputError, match=f"^mine.toml: step 2: .*{cause}"):
        open_document(path)


@pytest.mark.skipif(os.name != "posix", reason="makes a link")
def test_a_link_cannot_lead_out_of_the_lessons_folder(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "secret.txt").write_text("S..\n..E")
    (tmp_path / "class/maze.txt").symlink_to(tmp_path / "secret.txt")
    (path := tmp_path / "class/mine.toml").write_text(lesson_text({"scene": {"file": "maze.txt"}}))
    with pytest.raises(InputError, match="leads out"):
        open_document(path)


def test_own_lessons_stay_on_the_shelf_with_their_edits_until_they_are_taken_off(tmp_path):
    (path := tmp_path / "mine.toml").write_text(lesson_text({}, title="For Monday"))
    User().drop(path)
    path.write_text(lesson_text({"text": "Edited since."}, title="For Monday"))
    user = User()
    user.click("Lessons", "Begin For Monday")
    assert "Edited since." in user.text
    path.rename(tmp_path / "moved.toml")
    user.click("All lessons", "Begin For Monday")
    assert "cannot read" in user.text.lower()
    user.click("Take it off the list")
    again = User()
    again.click("Lessons")
    assert "For Monday" not in again.text and (tmp_path / "moved.toml").exists()


def test_many_own_lessons_fill_more_pages(tmp_path):
    user = User()
    for number in range(4):
        (path := tmp_path / f"{number}.toml").write_text(lesson_text({}, title=f"Week {number}"))
        user.drop(path)
    user.click("All lessons")
    assert "Week 3" in user.text and "Week 0" not in user.text
    user.click("Lessons: the next page")
    assert "Week 0" in user.text
    user.check_layout()


def test_version_1_of_the_list(settings_folder):
    shutil.copyfile(VERSION_1 / "lessons.json", settings_folder / "lessons.json")
    user = User()
    user.click("Lessons")
    assert "Mine Zoë’s own." in user.text


def test_a_lesson_of_five_long_mazes_is_searched_a_little_in_each_frame(tmp_path, monkeypatch):
    steps = [
        {"scene": winding(300) | {"start": [n, 0]}, "text": "It takes {moves} moves, {routes} way."}
        for n in range(5)
    ]
    (path := tmp_path / "mazes.toml").write_text(lesson_text(*steps))
    user, turns, pull, frame = User(), [0], Trace.pull, User.frame

    def counted_pull(trace, *arguments):
        before, work = trace.turns, pull(trace, *arguments)
        turns[-1] += trace.turns - before
        return work

    monkeypatch.setattr(Trace, "pull", counted_pull)
    monkeypatch.setattr(User, "frame", lambda *arguments: (turns.append(0), frame(*arguments)))
    user.drop(path)
    assert "Checking the lesson" in user.text
    user.wait_for(lambda: "It takes 45,149 moves, 1 way." in user.text)
    user.press("PageDown")
    assert "Searching…" in user.text
    user.wait_for(lambda: "It takes 45,148 moves" in user.text)
    assert sum(turns) > 5 * 45_000 and max(turns) < 16_000
