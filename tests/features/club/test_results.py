import csv
import shutil
from dataclasses import replace
from datetime import date

import pytest

from explorer.features.lessons import homework as lessons
from explorer.features.lessons.shelf import ready_lessons
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.progress import read_progress
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.records import homework_of
from explorer.puzzles.set_files import format_set, puzzle_from
from explorer.view import symbols
from explorer.view.theme import LIGHT
from tests.codes import code
from tests.eyes import stamped
from tests.formats.samples import VERSION_1
from tests.programs.library import zipped
from tests.user import User

OWN = PuzzleSet("Week 3", tuple(puzzle_from({"start": "a1", "end": end}) for end in ("b3", "c2", "d4")))
WEEK = homework_of(OWN)
LATER = date(2027, 1, 15)


def coach(*texts, puzzle_set=OWN, **options):
    user = User(**options)
    if puzzle_set:
        user.paste(format_set(puzzle_set))
    for text in texts:
        user.paste(text)
    return user


def exported(user, folder):
    user.click("Export as CSV", "Save")
    (path,) = folder.glob("*results.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    path.unlink()
    return rows


def test_a_repeat_changes_nothing_and_the_best_result_stays_with_its_date(settings_folder):
    first = code(WEEK, {"Maya": (3, 1, -1)})
    user = coach(
        first, code(WEEK, {"maya": (2, 2, 0)}, LATER), code(WEEK, {"Maya": (3, 2, 0)}, date(2027, 2, 1))
    )
    assert "Maya 5 / 9 8 Jan 15 Jan 15 Jan unsolved" in user.text
    stars = [symbol for symbol, _ in stamped(user.shapes())]
    assert [stars.count(symbols.star(16, LIGHT, is_full=it)) for it in (True, False)] == [5, 1]
    kept = (settings_folder / "progress.json").read_bytes()
    user = coach(first)
    assert "1 result came, with nothing new" in user.text
    assert (settings_folder / "progress.json").read_bytes() == kept
    assert exported(user, settings_folder) == [
        ["name", "Week 3: stars (of 9)", *(f"puzzle {n}{date}" for n in "123" for date in ("", ": date"))],
        ["Maya", "5", "3", "2027-01-08", "2", "2027-01-15", "0", "2027-01-15"],
    ]
    user.click("Close", "Who is playing?", "Maya")
    assert user.app.screen.puzzles.state.stars == [3, 2, 0]


def test_who_is_missing_and_what_most_got_wrong(settings_folder):
    user = coach()
    user.click("Results")
    assert "No results yet" in user.text and "proves nothing against a determined child" in user.text
    user.click("Add names")
    user.paste("Ann\r\n\r\nben\r\nDee\r\n007\r\nJan 2\r\n@Eve\r\n")
    user.click("Add them")
    user.paste(code(WEEK, {"Ann": (3, 2, -1), "Ben": (3, 0, -1), "Cy": (1, 3, -1), "Dee": (-1, -1, -1)}))
    assert "4 results came in. New name: Cy." in user.text
    assert "Not answered yet 007, @Eve, Jan 2." in user.text
    assert "Most who tried lost a star on puzzle 2. Most have not tried puzzle 3." in user.text
    assert "Puzzle 2 Go to the flag • 1 won three stars • 1 won two stars • 1 did not solve it" in user.text
    user.check_layout()
    user.click("Puzzle 3")
    assert "Nobody has tried it" in user.text
    user.click("Go to puzzle 3")
    assert user.app.screen.puzzles.state.attempt.puzzle == OWN.puzzles[2] and not user.app.workspace.dialogs
    user.click("Results")
    totals = {row[0]: row[1] for row in exported(user, settings_folder)[1:]}
    assert totals == {"'007": "", "'@Eve": "", "Ann": "5", "ben": "3", "Cy": "4", "Dee": "0", "'Jan 2": ""}


def test_two_spellings_stay_joined_when_the_thread_is_pasted_again(settings_folder):
    thread = f"{code(WEEK, {'Maia': (3, 0, 0)})} {code(WEEK, {'Ben': (1, 1, 1), 'Maya': (1, 2, -1)})}"
    user = coach(thread)
    user.click("Maia", "Join with another name")
    assert user.text.endswith("Join with Maya Join with Ben")
    user.click("Join with Maya", "Join them")
    user = coach(thread, code(WEEK, {"MAIA": (3, 0, 3)}))
    assert list(read_progress(settings_folder).children) == ["Ben", "Maya"] and "Maya 8 / 9" in user.text


NEXT_WEEK = homework_of(PuzzleSet("Week 4", ready_sets()[0].puzzles[:2]))


def test_two_children_of_one_name_are_never_given_each_others_stars():
    first, second = code(WEEK, {"Sam": (3, 3, 1)}), code(WEEK, {"Sam": (1, 1, 3)}, device=2)
    coach(first)
    user = coach(second)
    user.check_layout()
    user.click("Keep Sam (2)")
    assert "Sam 7 / 9" in user.text and "Sam (2) 5 / 9" in user.text
    later = code(NEXT_WEEK, {"Sam": (1, 1)}, LATER, device=2) + code(NEXT_WEEK, {"Sam": (3, 3)}, LATER)
    user = coach(f"{second} {first} {later}")
    assert "Sam 6 / 6 7 / 9 Sam (2) 2 / 6 5 / 9" in user.text and "Keep" not in user.text


def test_one_child_on_two_devices_is_asked_about_once():
    user = coach(code(WEEK, {"Sam": (3, 3, 1)}) + code(WEEK, {"Sam": (1, 1, 3)}, device=2))
    user.click("It is Sam")
    assert "Sam 9 / 9" in user.text and "Sam (2)" not in user.text
    user = coach(code(NEXT_WEEK, {"Sam": (1, 3)}) + code(NEXT_WEEK, {"Sam": (3, 1)}, device=2))
    assert "Sam 6 / 6" in user.text and "Sam (2)" not in user.text


def test_a_namesake_is_found_out_though_the_first_homework_came_from_only_one():
    coach(code(WEEK, {"Sam": (3, 3, 1)}), code(NEXT_WEEK, {"Sam": (1, 1)}, device=2))
    assert "Keep Sam (2)" in coach(code(NEXT_WEEK, {"Sam": (3, 3)})).text


def test_a_name_that_is_spelt_nearly_as_in_the_list_is_asked_about(tmp_path):
    user = coach()
    user.click("Lessons", "See the results", "Add names")
    user.paste("Olivia\nZoe\nBen")
    user.click("Add them")
    (path := tmp_path / "chat.zip").write_bytes(
        zipped({"_chat.txt": code(WEEK, {"Olivai": (3, 3, 3), "Zoë!": (1, 1, 1), "Ann": (2, 2, 2)})})
    )
    user.drop(path)
    user.click("It is Olivia", "It is Zoe")
    assert "New name: Ann. Not answered yet Ben." in user.text and "Olivia 9 / 9" in user.text


def test_a_set_that_shares_puzzles_with_last_weeks_has_no_answers_until_it_is_sent(settings_folder):
    coach(code(WEEK, {"Ann": (3, 3, 3), "Ben": (2, 2, 2)}))
    grown = PuzzleSet("Week 3", (*OWN.puzzles, ready_sets()[1].puzzles[0]))
    user = coach(puzzle_set=grown)
    user.click("Results")
    assert "Name Week 3 Ann 9 / 9 Ben 6 / 9" in user.text
    user.paste(code(homework_of(grown), {"Ben": (2, 2, 2, 1)}, LATER))
    assert "Results Week 3 (2)" in user.text and "Not answered yet Ann." in user.text


def test_dropped_files_add_up_and_every_damaged_code_is_named(tmp_path):
    user = coach(window_size=(1024, 768))
    for number in range(9):
        whole = code(WEEK, {f"Child {number}": (3, 3, 3)})
        (path := tmp_path / f"{number}.txt").write_text(
            whole if number < 2 else whole[:-9], encoding="utf-16"
        )
        user.drop(path)
    (path := tmp_path / "maze.txt").write_text("S..\n..G")
    user.drop(path)
    assert "2 results came in" in user.text and "there is no result code in it" in user.text
    user.check_layout()
    user.wait(1)  # the button must outlast the frames in between
    user.click("See all 7 problems")
    seen = user.text
    user.click("Problems: the next page")
    assert all(f"line 1 of {number}.txt" in seen + user.text for number in range(2, 9))


@pytest.mark.parametrize(("more", "title"), [(ready_sets()[0].puzzles[:1], "Week 3"), ((), "Forks")])
def test_results_for_an_unknown_set_show_and_find_it_later_grown_or_renamed(more, title):
    user = coach(code(WEEK, {"Maya": (3, 2, 1)}), puzzle_set=None)
    assert "Week 3" in user.text and "Maya 6 / 9" in user.text and "Go to puzzle" not in user.text
    user = coach(puzzle_set=PuzzleSet("Forks", OWN.puzzles + more))
    user.click("Results")
    assert f"Name {title} Maya 6 / 9" in user.text
    user.click("Close", "Who is playing?", "Maya")
    assert user.app.screen.puzzles.state.stars[:3] == [3, 2, 1]


def test_results_never_go_to_other_puzzles_of_the_same_title():
    user = coach(code(WEEK, {"Maya": (3, 2, 1)}), puzzle_set=replace(OWN, puzzles=OWN.puzzles[::-1]))
    assert "Maya 6 / 9" in user.text
    user.click("Close", "Who is playing?", "Maya")
    assert user.app.screen.puzzles.state.stars == [0, 0, 0]


def test_a_lessons_questions_are_named_and_a_lesson_done_here_counts(settings_folder):
    lesson = next(iter(ready_lessons().values()))
    homework = lessons.homework_of(lesson)
    user = User()
    user.click("Lessons", "Who is playing?", "New name")
    user.type("Fox")
    user.press("Enter")
    while "That’s the lesson" not in user.text:
        user.press("PageDown")
    rest = [4] * (len(homework.numbers) - 1)
    user.paste(code(homework, {"Ann": (2, *rest), "Ben": (3, *rest)}))
    step = homework.numbers[0]
    assert f"Most who tried missed step {step}." in user.text and "{" not in user.text
    assert lesson.steps[step - 1].question.split("{")[0].strip() in user.text
    user.check_layout()
    rows = exported(user, settings_folder)
    assert [row[:3] for row in rows[1:]] == [
        ["Ann", str(len(rest)), "wrong"],
        ["Ben", str(len(rest)), "close"],
        ["Fox", "0", "shown"],
    ]


def test_stars_won_in_a_seeds_rounds_are_in_the_table_next_week():
    user = User()
    user.click("Play", "Class games", "Beat the solver", "Who is playing?", "New name")
    user.type("Fox")
    user.press("Enter")
    for x, y in answer_to(user.app.screen.puzzles.state.attempt.puzzle).squares[1:]:
        user.click(f"{x},{y}")
        user.wait(0.3)
    user = User()
    user.click("Play", "Results")
    assert "Beat the solver, seed 1" in user.text and "Fox 3 / 36" in user.text


def test_the_longest_set_and_the_longest_names_fit_the_smallest_page():
    homework = WEEK._replace(key="ff" * 5, title="W" * 30, numbers=tuple(range(1, 121)))
    user = coach(
        code(homework, {f"{n} Anna-Magdalena Lindqvist": [n % 4] * 120 for n in range(60)}),
        window_size=(880, 640),
    )
    user.click("Columns: the next page", "Names: the next page")
    assert "Columns: page 2" in user.text and "Names: page 2" in user.text


def test_codes_of_version_1_and_progress_of_version_2_open_whole(settings_folder):
    user = coach((VERSION_1 / "codes.txt").read_text(encoding="utf-8"), puzzle_set=None)
    stored = read_progress(settings_folder)
    shutil.copyfile(VERSION_1.with_name("version-2") / "progress.json", settings_folder / "progress.json")
    assert read_progress(settings_folder).children == stored.children
    user = coach(puzzle_set=None)
    user.click("Play", "Results")
    assert "First jumps" in user.text and "Zoë 1 / 3 5 / 24" in user.text
