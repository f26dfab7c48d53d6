"""The sheets of Moodle and Canvas, filled in."""

import csv
import io

import pytest

from explorer.errors import InputError
from explorer.features.marking.course_sites import Site, Submission
from explorer.features.marking.gradebook import read_gradebook
from explorer.formats.doubts import Doubt
from tests.programs.library import MOODLE_SHEET, SUM, SUMS, all_saved, saved

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (11),Sums (12),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,5.00,8.00,(read only)
"Lovelace, Ada",4711,s1,ada,7a,4.00,,80.00
"Müller, Zoë",4712,s2,zm,7a,3.00,,60.00
"""


def filled(tmp_path, text, students, title="Sums", column=None):
    """The cells that have changed, by their rows' first cells. And the notes."""
    gradebook = read_gradebook(saved(tmp_path, text, "sheet.csv"), title, column)
    data, notes = gradebook.filled([it for it, _ in students], {it.name: score for it, score in students})
    before, after = (
        csv.reader(io.StringIO(it), delimiter=gradebook.delimiter) for it in (text, data.decode("utf-8-sig"))
    )
    rows = zip(before, after, strict=True)
    return {old[0]: b for old, new in rows for a, b in zip(old, new, strict=True) if a != b}, " ".join(notes)


def moodles(name, number):
    return Submission(name, id=number, site=Site.MOODLE)


def test_a_moodle_zip_comes_back_as_a_filled_sheet(grade, tmp_path):
    files = {
        "Ada L_57_assignsubmission_file/x.py": SUM,
        "Bo M_58_assignsubmission_file/x.py": SUM.replace("a + b", "a + b + 1"),
        "Cy N_59_assignsubmission_file/x.ipynb": "",
    }
    options = (
        "--assignment",
        all_saved(tmp_path / "sums", SUMS),
        "--gradebook",
        saved(tmp_path, MOODLE_SHEET, "sheet.csv"),
    )
    assert grade(files, *options)
    expected = list(csv.reader(io.StringIO(MOODLE_SHEET)))
    expected[1][5], expected[2][5] = "20.00", "12.00"
    assert list(csv.reader(io.StringIO((tmp_path / "out/gradebook.csv").read_text("utf-8-sig")))) == expected
    assert (
        grade({"Di O_3_assignsubmission_file/x.py": SUM}, *options) is None
        and "no row for Di O" in grade.said
    )


def test_a_class_that_was_set_another_assignment_gets_no_zeros_to_upload(grade, tmp_path):
    files = dict.fromkeys(
        ["Ada L_57_assignsubmission_file/x.py", "Bo M_58_assignsubmission_file/x.py"],
        "print(-int(input().split()[0]))",
    )
    task, sheet = all_saved(tmp_path / "sums", SUMS), saved(tmp_path, MOODLE_SHEET, "sheet.csv")
    assert grade(files, "--assignment", task, "--gradebook", sheet)
    assert "Is sums the right assignment" in grade.said
    assert {path.name for path in (tmp_path / "out").glob("[!.]*")} == {
        "grades.csv",
        "index.html",
        "feedback",
    }


def test_moodles_sheet_in_another_language_and_as_excel_saves_it(tmp_path):
    text = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n"
    text += "Teilnehmer/in57;Ada L;Abgegeben;;7,50;-\nTeilnehmer/in58;=Bo();;;7,50;-\n"
    assert filled(tmp_path, text, [(moodles("Ada L", "57"), 50)])[0] == {
        "Teilnehmer/in57": "3,75",
        "Teilnehmer/in58": "'=Bo()",
    }


def test_a_groups_number_is_not_taken_for_a_participants(tmp_path):
    changes, notes = filled(
        tmp_path, MOODLE_SHEET, [(moodles("Team 2", "57"), 50), (moodles("Team 9", "57"), 100)]
    )
    assert changes == {"Participant 58": "10.00", "Participant 59": "10.00"} and "by hand: Team 9." in notes


def test_a_grade_that_is_there_stays_and_is_named(tmp_path):
    changes, notes = filled(
        tmp_path, MOODLE_SHEET.replace("Team 1,,", "Team 1,17.00,"), [(moodles("Ada L", "57"), 50)]
    )
    assert not changes and "Ada L (17.00, not 10.00)" in notes


def test_canvass_rows_are_found_by_number_or_by_name_and_its_column_by_title(tmp_path):
    students = [(Submission("lovelaceada", id="4711", site=Site.CANVAS), 95), (Submission("zoe_muller"), 0)]
    assert filled(tmp_path, CANVAS, students)[0] == {"Lovelace, Ada": "7.60", "Müller, Zoë": "0.00"}
    assert filled(tmp_path, CANVAS, [(moodles("Bo M", "4711"), 50)], "Other", "12")[0] == {}
    doubt = read_gradebook(tmp_path / "sheet.csv", "Other")
    assert isinstance(doubt, Doubt) and [it.words for it in doubt.readings.values()] == ["“Week 2”", "“Sums”"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,col1,col2,col3\nrow1,1,2,5\nrow2,1,3,5\n", "neither Moodle"),
        ("PK\3\4\0\0\0\1\0", "not a CSV"),
        (MOODLE_SHEET.replace("20.00", '"Poor\nGood"'), "rather than a scale"),
        (CANVAS.replace("8.00", "0.00"), "no Points Possible"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=f"sheet.csv: .*{message}"):
        read_gradebook(saved(tmp_path, text, "sheet.csv"), "Sums")
