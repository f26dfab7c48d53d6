"""Set files, the list of sets, and the file of stars."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from filelock import FileLock

from explorer.app.documents import open_document, parse_document
from explorer.errors import InputError
from explorer.puzzles import progress
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import KeptSets, ready_sets
from explorer.puzzles.progress import Club
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import MAX_PUZZLES, MAX_TITLE, format_set
from tests.formats.samples import VERSION_1, sample
from tests.support import ROOT
from tests.user import User

WEEK = parse_document(sample("puzzles.json"))
FIRST, SECOND = WEEK.puzzles[:2]


def set_text(*puzzles, **fields):
    return json.dumps(
        {"format": "knight-explorer puzzles", "version": 1, "title": "A", "puzzles": puzzles} | fields
    )


def test_a_set_of_version_1_opens_whole():
    assert [answer_to(puzzle).moves for puzzle in WEEK.puzzles] == [2, 3, 4, 4, 3, 29]
    assert parse_document(format_set(WEEK)) == WEEK and WEEK.puzzles[2].flipped
    assert all(parse_document(format_set(it)) == it for it in ready_sets())


def test_a_set_as_people_type_it():
    typed = {"goal": " Capture All", "fen": "3r4/8/8/8/3P4/2P5/8/8 b", "avoid_attacks": True, "flipped": True}
    stars = {"piece": "Bishop", "start": [2, 0], "stars": ["H6", "a7", "h6"]}
    assert parse_document("// mine\n" + set_text(stars, typed)).puzzles == WEEK.puzzles[1:3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (set_text(), "1 to 120 puzzles, not 0"),
        (set_text(*[{}] * (MAX_PUZZLES + 1)), "not 121"),
        (set_text({"start": "a1", "end": "b3"}, 7), "puzzle 2: a puzzle is a table"),
        (set_text({"start": "a1", "star": ["b3"]}), "puzzle 1: 'star' is not a known key: did you mean sta"),
        (set_text({"start": "a1", "goal": "mate"}), "'mate' is not a known goal"),
        (set_text({"start": "a1"}), "the goal “flag” needs an end"),
        (set_text({"start": "a1", "end": "b3"}, version=3), "a newer Knight Explorer"),
        (set_text({"start": "a1", "end": "b3"}, title="x" * (MAX_TITLE + 1)), "1 to 60 characters"),
        (set_text({"start": "a1", "end": "b3"}) + " " * 10**6, "up to 1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_set(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_document(text)


def test_a_set_at_its_limits():
    text = set_text(*[{"size": 26, "start": "a1", "end": "z26"}] * MAX_PUZZLES, title="x" * MAX_TITLE)
    assert len(parse_document(text).puzzles) == MAX_PUZZLES


def fresh_list():
    sets = KeptSets()
    sets.refresh()
    return sets


def test_opening_a_file_loses_no_puzzle_and_lists_no_set_twice(tmp_path):
    def opened(title, *puzzles):
        (tmp_path / "puzzles.json").write_text(format_set(PuzzleSet(title, puzzles)), encoding="utf-8")
        User().drop(tmp_path / "puzzles.json")
        return {it.title: it.puzzles for it in fresh_list().own}

    assert opened(ready_sets()[0].title, *ready_sets()[0].puzzles) == {}
    assert opened("A", FIRST) == opened("A", FIRST) == {"A": (FIRST,)}
    assert opened("B", SECOND) == {"A": (FIRST,), "B": (SECOND,)}
    assert opened("B", FIRST) == opened("B", FIRST) == {"A": (FIRST,), "B": (SECOND,), "B 2": (FIRST,)}
    assert opened("A", SECOND, FIRST) == {"A": (SECOND, FIRST), "B": (SECOND,), "B 2": (FIRST,)}


def test_the_rook_of_a_set_of_version_1_takes_one_step():
    sets = [set_text({"piece": "Rook", "start": "a1", "end": "a8"}, version=it) for it in (1, 2)]
    assert [answer_to(parse_document(it).puzzles[0]).moves for it in sets] == [7, 1]


def test_no_star_that_release_2_stored_for_a_ready_puzzle_is_lost(settings_folder):
    shutil.copyfile(VERSION_1 / "ready-stars.json", settings_folder / "progress.json")
    for it in ready_sets():
        assert club_of("Owl").child.stars_in(it) == [1 + number % 3 for number in range(len(it.puzzles))]


def test_two_windows_that_change_one_set_keep_both_versions(settings_folder):
    fresh_list().replace(None, WEEK)
    one, other, versions = fresh_list(), fresh_list(), [PuzzleSet("A", (FIRST,)), PuzzleSet("B", (SECOND,))]
    one.replace(WEEK, versions[0])
    other.replace(WEEK, versions[1])
    assert {open_document(path) for path in settings_folder.glob("sets/*")} == set(versions)


def club_of(name="", warnings=None):
    club = Club(pytest.fail if warnings is None else warnings.append)
    club.refresh()
    if name:
        club.join(name)
    return club


def test_progress_of_version_1_opens_whole(settings_folder):
    shutil.copyfile(VERSION_1 / "progress.json", settings_folder / "progress.json")
    club = club_of("zoë")
    assert (club.name, club.names, club.child.lessons) == ("Zoë", ["Owl", "Zoë"], ["How the knight moves"])
    assert club.child.stars_in(WEEK) == [3, 2, 1, 3, 2, 1]


def test_stars_follow_a_puzzle_into_any_set_and_only_rise():
    club = club_of("Fox")
    for stars in (1, 3, 2):
        club.award(FIRST, stars)
    assert club_of("Fox").child.stars_in(PuzzleSet("B", (SECOND, replace(FIRST, flipped=True)))) == [0, 3]


def test_windows_that_write_at_once_lose_nothing():
    script = (
        "import sys; from explorer.puzzles.progress import Club\n"
        "from explorer.puzzles import progress; progress.WAIT = 90\n"  # however slow this machine is
        "club = Club(sys.exit); club.choose('Fox')\n"
        "for n in range(25): club.finish_lesson('', progress.Sheet(True, f'{sys.argv[1]} {n}', ()), [])"
    )
    windows = [subprocess.Popen([sys.executable, "-c", script, name], cwd=ROOT) for name in "abc"]
    assert [window.wait() for window in windows] == [0, 0, 0]
    assert len(club_of("Fox").child.lessons) == 75


def test_another_window_does_not_bring_back_a_deleted_name():
    club_of("Owl").award(FIRST, 3)
    fox = club_of("Fox")
    club_of().delete("Owl")
    fox.award(FIRST, 1)
    assert club_of().names == ["Fox"]


def test_what_cannot_be_written_now_is_written_next_time(settings_folder, monkeypatch):
    monkeypatch.setattr(progress, "WAIT", 0.01)
    club = club_of("Fox", warnings := [])
    with FileLock(settings_folder / "progress.lock"):
        club.award(FIRST, 3)
    club.award(SECOND, 2)
    assert len(warnings) == 1 and "another window holds the file" in warnings[0]
    assert club_of("Fox").child.stars_in(WEEK)[:2] == [3, 2]


@pytest.mark.parametrize(
    "damage", ["", "[]", sample("progress.json")[:99], sample("progress.json").replace(": 3", ": 9")]
)
def test_a_damaged_file_is_set_aside(settings_folder, damage):
    (settings_folder / "progress.json").write_text(damage, encoding="utf-8")
    club_of("Fox", warnings := [])
    (aside,) = settings_folder.glob("progress damaged *")
    assert aside.read_text(encoding="utf-8") == damage and str(aside) in warnings[-1]
    assert club_of().names == ["Fox"]


def test_the_file_of_a_newer_release_is_left_alone(settings_folder):
    newer = sample("progress.json").replace('"version": 1', '"version": 3')
    (settings_folder / "progress.json").write_text(newer, encoding="utf-8")
    club = club_of("Fox", warnings := [])
    club.award(FIRST, 3)
    assert (settings_folder / "progress.json").read_text(encoding="utf-8") == newer
    assert "a newer Knight Explorer" in warnings[-1] and club.child.stars_in(WEEK)[0] == 3


def test_names_from_both_sides_of_their_limits(monkeypatch):
    monkeypatch.setattr("explorer.puzzles.progress.MAX_CHILDREN", 2)
    assert club_of("x" * 30).name == "x" * 30 and club_of(" Zoe\u0308\u200b \t B\0").name == "Zoë B"
    for name, cause in (("x" * 31, "up to 30 letters"), (" \u200b", "type a name"), ("Third", "room for 2")):
        with pytest.raises(InputError, match=cause):
            club_of(name)
