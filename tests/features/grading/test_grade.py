"""`grade`, from what Moodle and Canvas hand out to the sheet and the pages."""

import csv
import io
import signal
import subprocess
import sys
import zipfile
from contextlib import suppress
from html.parser import HTMLParser
from xml.etree import ElementTree

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.cli import main
from explorer.errors import InputError
from explorer.features.grading.archive import File, open_zip, zip_files
from explorer.features.grading.diagram import diagram
from explorer.features.grading.submissions import Submission, submissions_in
from explorer.features.grading.unpacking import unpack
from explorer.programs.checking import rounds
from explorer.programs.scenario import Scenario
from tests import oracle
from tests.formats.samples import sample
from tests.formats.test_fuzz import mutated
from tests.programs.library import BFS, OTHERS, WRONG, changed, needs, saved
from tests.support import ROOT, until

ENDLESS = "import time; time.sleep(600)"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)  # with no date, so that runs repeat
    return data.getvalue()


def rows_in(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


@pytest.fixture
def grade(tmp_path, capsys, monkeypatch):
    """With the first case of each round only, which is quicker."""
    short = [it._replace(cases=it.cases[:1]) for it in rounds.rounds()[:-1]]
    short.append(rounds.rounds()[-1]._replace(cases=[(Scenario(40, (0, 0), (39, 39)),)]))
    monkeypatch.setattr("explorer.features.grading.marks.rounds", lambda task: short)

    def run(files, *options):
        (tmp_path / "class.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
        run.status = main(["grade", str(tmp_path / "class.zip"), "--out", str(tmp_path / "out"), *options])
        run.said = "".join(capsys.readouterr())
        return rows_in(tmp_path / "out") if run.status == 0 else None

    return run


def names_of(*paths):
    submissions, _ = submissions_in([File(tuple(it.split("/")), 0, bytes) for it in paths])
    return {it.name: (it.id, ["/".join(file.parts) for file in it.files]) for it in submissions}


def test_each_layout_gives_the_students_names():
    assert names_of(
        "week 3/b.py", "week 3/a/src/x.c", "week 3/c.py.txt", "week 3/README.md", "week 3/d.pdf"
    ) == {
        "a": ("", ["src/x.c"]),
        "b": ("", ["b.py"]),
        "c": ("", ["c.py.txt"]),
        "d": ("", ["d.pdf"]),
    }
    moodle = "A B_1_assignsubmission_file_/x.py", "A B_1_assignsubmission_onlinetext_/onlinetext.html"
    assert names_of(*moodle, "C_D_2_assignsubmission_file/y.py", "E_3_assignsubmission_file_z.c") == {
        "A B": ("1", ["x.py", "onlinetext.html"]),
        "C_D": ("2", ["y.py"]),
        "E": ("3", ["z.c"]),
    }
    assert names_of(*moodle[:1], "A B_1_assignsubmission_file_/y.py") == {"A B": ("1", ["x.py", "y.py"])}
    assert names_of(
        "ab_LATE_1_70_Main-2.java", "ab_LATE_1_8_Cell.java", "cd_2_9_hw_1_2_x.py", "ef_3_text.html"
    ) == {
        "ab": ("1", ["Cell.java", "Main.java"]),
        "cd": ("2", ["hw_1_2_x.py"]),
        "ef": ("3", ["ef_3_text.html"]),
    }


def test_names_that_only_look_like_a_layout_are_left_as_they_are():
    assert [*names_of("hw_1_2_a.py", "hw_1_2_b.py")] == ["hw_1_2_a", "hw_1_2_b"]
    assert [*names_of("a_2024_10_x.py", "b_2024_10_x.py")] == ["a_2024_10_x", "b_2024_10_x"]
    assert [*names_of("ada/solver.py", "ada/notes.txt")] == ["ada"]
    assert [*names_of("x/y/a.py", "x/y/b/c.py")] == ["a", "b"]


def test_students_of_one_name_stay_apart():
    assert [*names_of("P_1_assignsubmission_file_/x.py", "P_2_assignsubmission_file_/x.py")] == ["P 1", "P 2"]
    assert [*names_of("a.py", "a.c", "a/x.py", "s10.py", "s9.py")] == ["a", "a.c", "a.py", "s9", "s10"]


def test_the_program_is_found_among_its_files(tmp_path):
    texts = {
        "helper.py": "X = 1",
        "knight.py": BFS,
        "knight_old.py": BFS,
        "test_it.py": BFS,
        "report.pdf": "",
    }
    files = [File((name,), 1, text.encode) for name, text in texts.items()]
    source, remark = unpack(Submission("a", files=files), tmp_path)
    assert (source.name, remark) == ("knight.py", "knight.py was marked, and not knight_old.py, test_it.py.")


@needs("gcc")
def test_a_class_in_mixed_languages(grade, tmp_path):
    header = {
        "a/jumps.h": "#define ZERO 0",
        "a/main.c": '#include "jumps.h"\n' + OTHERS["C"],
        "__MACOSX/a/._main.c": "\0",
    }
    rows = grade(
        {
            "Zoë Ångström_1_assignsubmission_file_/solver.py": BFS,
            "Packed_2_assignsubmission_file_/work.zip": zipped(header),
            "Stack_3_assignsubmission_file_/solver.py": WRONG["a stack"],
            "Stack too_4_assignsubmission_file_/bfs.py": changed("popleft", "pop"),
            "Typo_5_assignsubmission_file_/x.c": "int main( {",
            "Essay_6_assignsubmission_file_/essay.pdf": "%PDF",
            "Torn_7_assignsubmission_file_/work.zip": "PK",
        }
    )
    scores = {name: int(row["score"]) for name, row in rows.items()}
    assert 0 < scores.pop("Stack") == scores.pop("Stack too") < 50
    assert scores == {"Essay": 0, "Packed": 100, "Torn": 0, "Typo": 0, "Zoë Ångström": 100}
    assert "only essay.pdf" in rows["Essay"]["remark"] and "work.zip is not a zip" in rows["Torn"]["remark"]
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfname,score,")
    assert "7/7" in grade.said and "2  squares are taken in the wrong order" in grade.said
    page = (tmp_path / "out" / rows["Stack"]["feedback"]).read_text("utf-8")
    assert "<svg" in page and "That is a stack" in page and "<mark>   8          x, y = q.pop()" in page
    assert "squares are taken in the wrong order</td><td>2" in (tmp_path / "out/index.html").read_text(
        "utf-8"
    )


def test_a_late_and_a_repeated_upload_are_remarked_on(grade):
    (row,) = grade({"ab_LATE_1_902_solver.py": "input()", "ab_LATE_1_1950_solver-1.py": BFS}).values()
    assert (row["score"], row["remark"]) == ("100", "Handed in late. The last of 2 versions was marked.")


def test_the_picture_shows_the_ends_and_a_shortest_route():
    picture = ElementTree.fromstring(diagram(Scenario(4, (0, 0), (3, 0)), None))
    discs = [(int(float(it.get("cx"))), int(4 - float(it.get("cy")))) for it in picture.iter("circle")]
    *between, end, start = discs
    assert (start, end, len(between)) == ((0, 0), (3, 0), 4) and oracle.is_route(4, [start, *between, end])
    assert len([*picture.iter("polygon")]) == 5


def test_one_endless_or_destructive_program_costs_only_its_own_mark(grade):
    wipe = "import os; [os.remove(it) for it in os.listdir()]; raise SystemExit(3)"
    rows = grade(
        {
            "a.py": changed("    depth = {", "    while start == end: pass\n    depth = {"),
            "b.py": wipe,
            "c.py": BFS,
        },
        "--timeout=1.5",
    )
    assert [int(it["score"]) for it in rows.values()] == [90, 0, 100]


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)


def test_names_and_output_stay_text(grade, tmp_path):
    loud = "input(); print('<script>=1</script>\x1b[2J')"
    rows = grade(
        {"=1+1.py": loud, '<img src=x>,"y".py': loud, "@a;=b/<b>.py": "<i>", "CON.py": "", "con.PY": ""}
    )
    assert {"'=1+1", '<img src=x>,"y"', "'@a,=b"} < set(rows) and "\x1b" not in grade.said
    assert not [cell for row in rows.values() for cell in row.values() if cell.startswith(("=", "@", "+"))]
    pages = list((tmp_path / "out").rglob("*.html"))
    assert len(pages) == 6 == len({it.name.lower() for it in pages})
    for page in pages:
        assert not Tags(page.read_text("utf-8")).tags & {"script", "img", "b", "i"}
    assert "&lt;script&gt;" in (tmp_path / "out" / rows["'=1+1"]["feedback"]).read_text("utf-8")


def test_a_zip_cannot_write_outside_its_folder(grade, tmp_path):
    outside = tmp_path / "outside.py"
    inner = zipped({str(outside): "", "../" * 20 + str(outside): "", "s.py": "input()"})
    rows = grade({"../outside.py": "", str(outside): "", "a/..\\..\\outside.py": "", "b.zip": inner})
    assert [*rows] == ["b"] and grade.said.count("points outside the zip") == 3 and not outside.exists()


def test_a_zip_does_not_unpack_past_its_limits(grade, monkeypatch):
    rows = grade(
        {"a.py": " " * 1_000_001, "b.zip": zipped({"b.py": "input()"}, zipfile.ZIP_BZIP2), "c.py": "input()"}
    )
    assert (
        "limit of 1 MB" in rows["a"]["remark"]
        and "unusual way" in rows["b"]["remark"]
        and not rows["c"]["remark"]
    )
    monkeypatch.setattr("explorer.features.grading.submissions.MAX_UNPACKED", 1_000_000)
    assert (
        "limit of 1 MB"
        in grade({"a.zip": zipped({"a.py": " " * 900_000, "b.py": " " * 900_000})})["a"]["remark"]
    )
    assert (
        grade({"a.py": " " * 900_000, "b.py": " " * 900_000}) is None and "would unpack to more" in grade.said
    )


@pytest.mark.parametrize(
    ("data", "message"), [(b"text", "is not a zip"), (zipped({"a.txt": ""}), "no submissions")]
)
def test_what_is_no_class_is_refused(grade, data, message, tmp_path):
    assert grade(data) is None and grade.status == 2 and message in grade.said
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="sends a signal")
def test_ctrl_c_keeps_the_rows_that_are_done_and_leaves_nothing_running(tmp_path):
    (
        saved(tmp_path, "input()", "class/a.py"),
        saved(tmp_path, ENDLESS, "class/b.py"),
        saved(tmp_path, ENDLESS, "class/c.py"),
    )
    command = [sys.executable, ROOT / "main.py", "grade", tmp_path / "class", "--out", tmp_path / "class/out"]

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal, **options) as grader:
        assert "1/3" in (grader.stdout.readline(), grader.stdout.readline())[1]
        children = until(psutil.Process(grader.pid).children)
        grader.send_signal(signal.SIGINT)
        assert "the row that was done" in grader.stderr.read() and grader.wait() == 130
    assert [*rows_in(tmp_path / "class/out")] == ["a"] and not any(it.is_running() for it in children)


CLASS = zipped({"A B_1_assignsubmission_file_/a.py": "input()", "c_2_3_d.zip": zipped({"d.c": "main(){}"})})


@pytest.mark.filterwarnings("ignore:Duplicate name")
@given(mutated([CLASS], st.binary(max_size=4)), st.text(min_size=1, max_size=12))
def test_a_damaged_zip_or_an_odd_name_is_unpacked_or_refused_with_a_cause(tmp_path_factory, data, name):
    for archive in (data, zipped({f"{name}.py": "input()", f"{name}/{name}.c": ""})):
        with suppress(InputError):
            files = list(zip_files(open_zip(io.BytesIO(archive), "class.zip"), refused=print))
            for submission in submissions_in(files)[0]:
                with suppress(InputError):
                    source, _ = unpack(submission, folder := tmp_path_factory.mktemp("student"))
                    assert source.path.resolve().is_relative_to(folder)


@pytest.mark.parametrize("name", ["grades.csv", "index.html", "feedback/Ann.html"])
def test_a_file_in_the_folder_is_replaced_only_if_we_wrote_it(grade, tmp_path, name):
    assert grade({"Ann.py": "print("}) == grade({"Ann.py": "print("}) and grade.status == 0
    (tmp_path / "out" / name).write_bytes(mine := (tmp_path / "out" / name).read_bytes() + b"My own note")
    assert grade({"Ann.py": "print("}) is None and "is in the way" in grade.said
    assert (tmp_path / "out" / name).read_bytes() == mine


def test_version_1_of_the_record_of_what_we_wrote(grade, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/grades.csv").write_text("old marks")
    assert grade({"Ann.py": "print("}) is None
    (tmp_path / "out/.knight-explorer-files.json").write_text(sample("graded-files.json"))
    assert list(grade({"Ann.py": "print("})) == ["Ann"]
