"""Results on their way from a page, in a real browser, to the coach's table."""

from datetime import date

from explorer.formats.results import parse_thread
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.progress import read_progress
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import format_set
from tests.browser import LAPTOP, ON_ITS_SIDE, PHONE, SMALL_PHONE, export
from tests.formats.samples import lesson_text, sample
from tests.user import User

WEEK = PuzzleSet("Week 1", ready_sets()[0].puzzles[:3])
# How to play the first puzzle, by the stars that it earns. With none, it is only begun.
PLAYS = {3: ["c3"], 2: ["d2", "e4", "c3"], 0: ["a3"]}
NAMES = ["Maya", "Zoë <b>", "李雷", "محمد", "דנה", "प्रिया", "민준", "=1+1", "__proto__", "O’Neil 🐴"]
NAMES += ["Ben", "Ann", "Kofi", "Ines", "W" * 30]
QUESTIONS = [
    {"text": "First.", "scene": {"start": "a1", "end": "h8"}, "ask": "moves", "question": "From {start}?"},
    {"text": "No question."},
    {"text": "Second.", "ask": "jumps", "question": "How many jumps?"},
]


def message(it):
    return it.page.get_by_label("The message to send").input_value()


def test_fifteen_children_on_three_devices_reach_one_table_with_one_paste(student, tmp_path, settings_folder):
    (path := tmp_path / "week.json").write_text(format_set(WEEK), encoding="utf-8")
    page, won, thread = export(tmp_path / "week.html", path), dict(zip(NAMES, [3, 2, 0] * 5, strict=True)), ""
    for first, size in enumerate((LAPTOP, SMALL_PHONE, ON_ITS_SIDE)):
        it = student(page, size)
        for name in NAMES[first * 5 :][:5]:
            it.page.get_by_label("Your name").fill(name)
            it.press("Enter")
            it.choose(*PLAYS[won[name]])
        it.click("Show my result", "Send my result")
        assert [sent.name for sent in parse_thread(message(it)).results] == [name]
        it.hit(it.page.get_by_label("everyone here (5)"))
        it.check_layout()
        assert it.sees("dialog button", "dialog textarea")
        thread += f"[18:0{first}] A parent: {message(it)}\n[18:0{first}] Coach: Thank you!\n"
    coach = User(WEEK)
    coach.paste(thread)
    assert "15 results came in" in coach.text and "Puzzle 1" in coach.text and "5 of 15" in coach.text
    children = read_progress(settings_folder).children
    assert {name: child.stars_in(WEEK) for name, child in children.items()} == {
        name: [stars, 0, 0] for name, stars in won.items()
    }
    assert "5 did not solve it" in coach.text
    assert abs(parse_thread(thread).results[0].day - date.today()).days <= 1  # it may have turned midnight


def test_a_lesson_sends_first_tries_for_all_who_shared_the_computer(student, tmp_path):
    (path := tmp_path / "own.toml").write_text(lesson_text(*QUESTIONS, version=2), encoding="utf-8")
    it = student(export(tmp_path / "own.html", path), PHONE)
    it.press("6", "Enter")
    it.click("Next", "Next", "Show the answer", "Finish", "Send my result")
    assert "Type your name first" in it.text() and not it.page.locator("dialog").count()
    it.press(*"Ada")
    it.page.goto((tmp_path / "own.html").as_uri())  # as the next student does
    assert "The answers here are Ada’s" in it.text("dialog")
    it.hit(it.page.locator("dialog").get_by_role("button", name="I am somebody else"))
    it.press("9", "Enter")
    it.click("Next", "Next")
    it.press("2", "Enter")
    it.click("Finish")
    it.page.get_by_label("Your name").fill(" Bo ")
    it.reload()
    it.click("Send my result")
    assert message(it).startswith("Bo: 1 of 2 right")
    it.hit(it.page.get_by_label("everyone here (2)"))
    it.context.grant_permissions(["clipboard-read", "clipboard-write"])
    it.click("Copy")
    it.page.get_by_text("Copied").wait_for()
    assert it.page.evaluate("navigator.clipboard.readText()") == message(it)
    with it.page.expect_download() as saving:
        it.click("Save a file")
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    coach = User()
    coach.drop(path)
    coach.settle()
    coach.drop(saved)
    assert "Ada 1 / 2" in coach.text and "Bo 1 / 2" in coach.text and "From a1?" in coach.text
    assert [sent.marks for sent in parse_thread(message(it)).results] == [(2, 4), (4, 0)]
    assert len({sent.device for sent in parse_thread(message(it)).results}) == 2
    key = it.page.evaluate("page.key")
    it.page.evaluate(
        "(text) => localStorage.setItem('knight-explorer results', text)",
        sample("page-results.json").replace("KEY", key),
    )
    it.click("Close", "Send my result")
    it.hit(it.page.get_by_label("everyone here (2)"))
    assert message(it).startswith("Bo: 1 of 2 right, Zoë: 2 of 2 right")
