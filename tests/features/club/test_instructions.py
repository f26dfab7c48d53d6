"""The coach's own instruction: in the maker, in play, and in a set file that is opened again."""

import json

import pytest

from explorer.formats.settings import Settings, save_settings
from explorer.puzzles.set_files import FORMAT, read_set
from tests.user import User

WORDS = "Look before you leap!"


def making():
    user = User()
    user.click("Play", "Make puzzles", "Make your own set")
    user.drag("White knight", "a1")
    user.drag("Star", "b3")
    user.click("Your own instruction")
    user.press(*"look")
    user.press("Ctrl+A")
    user.type(WORDS + " ")
    user.press("Enter")
    return user


def set_file(folder, *instructions):
    ends = zip(("b3", "c2"), instructions, strict=False)
    puzzles = [{"start": "a1", "end": end, "instruction": text} for end, text in ends]
    path = folder / "week.json"
    path.write_text(json.dumps({"format": FORMAT, "version": 2, "title": "Week", "puzzles": puzzles}))
    return path


def instructions_in(puzzle_set):
    return [puzzle.instruction for puzzle in puzzle_set.puzzles]


def test_it_outlasts_edits_and_is_saved_and_played(settings_folder):
    user = making()
    user.drag("Star", "d4")
    user.drag("a1", "b1")
    user.click("Flip the board", "Clear the board", "Undo", "Add to the set", "Save the set as a file")
    user.press("Enter")
    assert instructions_in(read_set(next(settings_folder.glob("my*.json")))) == [WORDS]
    user.click("Play this set", "Hint")
    assert WORDS in user.text and "Go to a green ring" in user.text
    assert WORDS in user.app.screen.tab.slide().caption.lines


def test_one_undo_takes_back_the_typing_and_no_more():
    user = making()
    user.click("Undo")
    assert "ook" not in user.text and "Par: 1 move" in user.text


def test_an_unfinished_puzzle_keeps_it_for_the_next_day():
    making().close()
    user = User()
    user.click("Play", "Make puzzles", "Make your own set")
    assert WORDS in user.text


@pytest.mark.parametrize("way_out", ["Keep these words for puzzle 1", "Play this set", "Puzzle 1"])
def test_new_words_for_a_puzzle_change_it_and_add_no_twin(way_out):
    user = making()
    user.click("Add to the set")
    user.press("I", "Ctrl+A")
    user.type("Two lines,\nand far too long. " * 9)
    assert "room for 120 characters" in user.text
    user.press("Esc", "Esc")
    user.click(way_out)
    (kept,) = user.app.workspace.sets.own
    assert instructions_in(kept) == [("Two lines, and far too long. " * 9)[:119]]


@pytest.mark.parametrize(
    "text", ["Walk the knight round the wall. " * 4, "骑士" * 60, "קפוץ אל הדגל " * 10, "W" * 120]
)
def test_the_longest_is_shown_whole_and_large_on_the_smallest_page(text, tmp_path):
    save_settings(Settings(text_size="largest"))
    user, text = User(window_size=(1024, 768)), text[:120].strip()
    user.drop(set_file(tmp_path, text))
    user.click("Hint")
    user.check_layout()
    lines = [line for line in user.written() if len(line.text) > 1 and line.text in text]
    assert "".join(line.text for line in lines).replace(" ", "") == text.replace(" ", "")
    assert min(line.pixels.h for line in lines) >= 16


@pytest.mark.parametrize(
    ("before", "after", "sets"),
    [
        (["", ""], ["Go.", ""], {"Week": ["Go.", ""]}),
        (["Go."], ["Jump.", "Again."], {"Week": ["Jump.", "Again."]}),
        (["Go."], [""], {"Week": ["Go."], "Week 2": [""]}),
    ],
)
def test_a_file_with_new_instructions_updates_its_set_and_the_stars_stay(before, after, sets, tmp_path):
    user = User()
    user.drop(set_file(tmp_path, *before))
    user.click("b3")
    user.drop(set_file(tmp_path, *after))
    assert {it.title: instructions_in(it) for it in user.app.workspace.sets.own} == sets
    assert user.app.screen.tab.state.stars[0] == 3
