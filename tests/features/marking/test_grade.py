"""`grade`, from what Moodle and Canvas hand out to the sheet and the pages."""

import io
import json
import signal
import subprocess
import sys
import zipfile
from contextlib import suppress
from functools import partial
from html.parser import HTMLParser
from xml.etree import ElementTree

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.cli import main
from explorer.errors import InputError
from explorer.features.marking.archive import File, open_zip, unpack, zip_files
from explorer.features.marking.diagram import board_picture, diagram
from explorer.features.marking.submissions import read_class, submissions_in
from explorer.formats.doubts import Doubt
from explorer.formats.files import asset
from explorer.programs.diagnosis.finding import Finding
from explorer.programs.run import Run
from explorer.programs.scenario import Scenario
from explorer.programs.source import Language
from explorer.programs.verdict import Verdict
from tests import oracle
from tests.formats.samples import sample
from tests.formats.test_fuzz import mutated
from tests.programs.library import (
    BEGIN,
    BFS,
    CONSENT,
    OTHERS,
    PRINT,
    SUM,
    SUMS,
    WRONG,
    all_saved,
    changed,
    give_up_early,
    needs,
    rows_in,
    saved,
    scores_in,
    zipped,
)
from tests.support import CASES, ROOT, until

ENDLESS = "import time; time.sleep(600)"
FAULTS = CASES / "faults"


@pytest.fixture
def sums(tmp_path):
    return "--assignment", all_saved(tmp_path / "sums", SUMS)


def found_in(files, **options):
    data = {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    return submissions_in(
        [File(tuple(name.split("/")), 0, partial(bytes, it)) for name, it in data.items()], "all", **options
    )


def names_of(*paths, **options):
    submissions = found_in(dict.fromkeys(paths, "main()"), **options)
    return {it.full_name: (it.id, ["/".join(file.parts) for file in it.files]) for it in submissions}


def test_each_layout_gives_the_students_names():
    assert names_of(
        "week 3/b.py", "week 3/a/src/x.c", "week 3/c.py.txt", "week 3/README.md", "week 3/d.pdf"
    ) == {
        "a": ("", ["src/x.c"]),
        "b": ("", ["b.py"]),
        "c": ("", ["c.py.txt"]),
        "d": ("", ["d.pdf"]),
        "README": ("", ["README.md"]),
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
    assert [*names_of("a.py", "a.c", "a/x.py", "s10.py", "s9.py")] == ["a", "a .c", "a .py", "s9", "s10"]


def test_canvass_anonymous_group_and_repeated_names():
    uuid = "3f2b8c1e-7a4d-4e0b-9c55-0d1e2f3a4b5c"
    files = (
        f"ab_471_903_main-{uuid}.py",
        "team_1_472_904_x.py",
        "LATE_anon_Zk91q_905_y.py",
        "anon_Qq7xY_text.html",
    )
    assert names_of(*files) == {
        "ab": ("471", ["main.py"]),
        "anon_Qq7xY": ("", ["anon_Qq7xY_text.html"]),
        "anon_Zk91q": ("", ["y.py"]),
        "team_1": ("472", ["x.py"]),
    }
    returned = [it.feedback_name for it in found_in(dict.fromkeys(files, ""))]
    assert returned == [
        "ab_471_903_feedback.txt",
        "",
        "anon_Zk91q_905_feedback.txt",
        "team1_472_904_feedback.txt",
    ]


def test_gradescopes_export():
    names = "submission_1:\n  :submitters:\n  - :name: A B\n    :sid: '007'\n  - :name: No\n  :score: !x 1\n"
    (pair,) = found_in({"export/submission_metadata.yml": names, "export/submission_1/x.py": ""})
    assert (pair.name, pair.id.strip(), [file.parts for file in pair.files]) == (
        "A B & No",
        "007",
        [("x.py",)],
    )
    with pytest.raises(InputError, match="does not name the students"):
        found_in({"submission_metadata.yml": "- [", "submission_1/x.py": ""})


def test_what_is_wrapped_around_a_class_is_taken_off_and_a_students_own_folder_is_not():
    assert [*names_of("readme.txt", "all/a.py", "all/b.py")] == ["a", "b", "readme"]
    inner = zipped({"ab_1_2_x.py": "", "cd_3_4_x.py": ""})
    assert [it.name for it in found_in({"download/class.zip": inner})] == ["ab", "cd"]
    assert [it.name for it in found_in({"ada/main.py": "import sys, board", "ada/board.py": ""})] == ["ada"]
    flat = {"ada.py": "import ada_board", "ada_board.py": "", "ada.pdf": "", "ada_lee.py": "", "bob.txt": ""}
    assert {it.name: len(it.files) for it in found_in(flat)} == {"ada": 3, "ada_lee": 1, "bob": 1}


@pytest.mark.parametrize(
    ("files", "readings"),
    [
        (
            dict.fromkeys(["7a/ada.py", "7a/bob.py", "7b/cy/main.py", "7b/di/main.py"], ""),
            {"students": ["7a", "7b"], "sections": ["ada", "bob", "cy", "di"]},
        ),
        (
            {
                "7a.zip": zipped({"ada.py": "", "bob.py": ""}),
                "7b.zip": zipped({"x/ada.py": "", "x/cy.py": "", "x/di.py": ""}),
            },
            {"students": ["7a", "7b"], "sections": ["ada 7a", "ada 7b", "bob", "cy", "di"]},
        ),
        (
            {"main.py": "from board import moves", "board.py": ""},
            {"students": ["board", "main"], "one": ["all"]},
        ),
    ],
)
def test_a_layout_that_could_mean_two_things_is_a_question(files, readings):
    doubt = found_in(files)
    assert isinstance(doubt, Doubt) and list(doubt.readings) == list(readings)
    for layout, names in readings.items():
        assert [it.full_name for it in found_in(files, layout=layout)] == names


def test_the_question_stops_the_command_and_its_answer_goes_on(grade, sums):
    files = dict.fromkeys(["7a/ada.py", "7a/bob.py", "7b/cy.py", "7b/di.py"], SUM)
    assert grade(files, *sums) is None and "--layout sections" in grade.said and "Marking" not in grade.said
    assert scores_in(grade(files, *sums, "--layout=sections")) == dict.fromkeys(
        ["ada", "bob", "cy", "di"], 100
    )
    assert grade.said.index("  di  ") < grade.said.index("Marking") < grade.said.index("1/4")


C_MAIN = """#include <stdio.h>
int add(int, int);
int main() { int a, b; scanf("%d%d", &a, &b); printf("%d", add(a, b)); }"""
C_ADD = "int add(int a, int b) { return a + b; }"
JAVA = """package hw;
public class Main { public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Latest.add(in.nextInt(), in.nextInt()));
} }"""
PROJECTS = {
    "python": {
        "backup_test.py": "import sys, reader\nfrom parts.sums import add\n"
        "print(add(*reader.read()), end=open('end.txt').read())",
        "reader.py": "read = lambda: map(int, input().split())",
        "parts/sums.py": "add = lambda a, b: a + b",
        "end.txt": "\n",
        "main.py": "input(); print(3)",
    },
    "package": {
        "sums/__main__.py": "from .core import run\nrun()",
        "sums/core.py": f"run = lambda: exec({SUM!r})",
    },
    "versions": {f"v{n}.py": SUM.replace("a + b", f"a + b + (a > 999) * {6 - n}") for n in range(1, 7)},
    "tidy": {"x.py": f"import os\n[os.remove(name) for name in os.listdir()]\n{SUM}"},
    "old zip": {"z.py": SUM, "old.zip": zipped({"z.py": SUM.replace("+", "-")}), "shots.zip": "PK"},
    "c": {
        "src/main.c": f'#include "empty.h"\n{C_MAIN}',
        "include/empty.h": "",
        "src/latest.c": C_ADD,
        "src/a.c": C_ADD.replace("+", "*"),
        "src/broken.c": "{",
    },
    "java": {
        "src/hw/Main (1).java": JAVA,
        "src/hw/Latest.java": f"package hw; class Latest {{ static {C_ADD} }}",
    },
}


@needs("gcc")
@needs("javac")
@pytest.mark.usefixtures("real_starts")
def test_the_program_is_found_by_running_whatever_the_files_are_called(grade, sums):
    files = {
        f"{student}_1_assignsubmission_file/{name}": text
        for student, own in PROJECTS.items()
        for name, text in own.items()
    }
    rows = grade(files, *sums)
    assert scores_in(rows) == dict.fromkeys(PROJECTS, 100)
    assert rows["python"]["remark"] == "backup_test.py was marked, rather than main.py."


@needs("gcc")
@pytest.mark.parametrize("named", ["", "src/main.c"])
def test_check_gives_the_score_of_grade_to_a_folder_and_to_a_file_in_it(tmp_path, capsys, sums, named):
    folder = all_saved(tmp_path / "c", PROJECTS["c"])
    assert main(["check", "--json", *map(str, sums), str(folder / named)]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == 100


@needs("g++")
@pytest.mark.usefixtures("real_starts")
def test_what_may_be_our_failure_is_not_marked_and_comes_first(grade, sums, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    saved(tmp_path / "bin", "#!/bin/sh\necho No Java runtime present >&2; exit 1", "javac").chmod(0o755)
    compilers = {
        Language.C: ("no-gcc",),
        Language.CPP: ("g++",),
        Language.JAVA: (str(tmp_path / "bin/javac"),),
    }
    monkeypatch.setattr("explorer.programs.compiling.COMPILERS", compilers)
    reasons = {
        "a.c": (C_MAIN, "needs a C compiler"),
        "b.java": (JAVA, "hello world"),
        "c.ipynb": ("{}", "notebook"),
        "d.py": (f"{SUM}print('The answer is', a + b + 1)", "two or more numbers"),
        "e.py": (f"import not_installed\n{SUM}", "imports not_installed"),
        "f.py": ("rows = int(input())", "another problem"),
        "g.cpp": ("#include <conio.h>", "needs conio.h"),
        "h.cpp": ('int main() { int a; scanf_s("%d", &a); }', "needs scanf_s"),
        "i.py": (f"import sys\nsys.stdin = open('input.txt')\n{SUM}", "reads a file"),
        "j.py": (f"import sys\nsys.stdin = open(sys.argv[1])\n{SUM}", "reads a file"),
    }
    rows = grade({name: text for name, (text, _) in reasons.items()} | {"0.py": SUM}, *sums)
    assert scores_in(rows) == {"0": 100} | dict.fromkeys("abcdefghij")
    assert [name for name, (_, reason) in reasons.items() if reason not in rows[name[0]]["remark"]] == []
    assert rows["d"]["file"] == "d.py" and "The answer is 4" in (tmp_path / "out/feedback/d.html").read_text(
        "utf-8"
    )
    for summary in (
        grade.said.partition("11/11")[2].partition("\n")[2],
        (tmp_path / "out/index.html").read_text("utf-8").partition("</p>")[2] + " marked, ",
    ):
        assert summary.index("Not marked") < summary.index("notebook") < summary.rindex(" marked, ")


@needs("javac")
def test_a_program_for_a_newer_java_is_right_or_not_marked(grade, sums):
    reading = "var in = new java.util.Scanner(System.in); int sum = in.nextInt() + in.nextInt();"
    programs = {
        "a.java": f"void main() {{ {reading} System.out.println(sum); }}",
        "b.java": f"class B {{ void main() {{ {reading} System.out.println(sum); }} }}",
        "c.java": f"class C {{ public static void main(String[] words) {{ {reading} "
        "System.out.println(java.util.List.of(sum).getFirst()); } }",
    }
    assert all(
        row["score"] == "100" or "newer Java" in row["remark"] for row in grade(programs, *sums).values()
    )


def test_versions_past_the_limit_give_no_low_mark(grade, sums, monkeypatch):
    monkeypatch.setattr("explorer.features.marking.marking.MOST_MARKED", 2)
    files = {f"Ada_1_assignsubmission_file/{name}": text for name, text in PROJECTS["versions"].items()}
    row = grade({name: text for name, text in files.items() if "v6" not in name}, *sums)["Ada"]
    assert row["score"] == "" and "the rest were not tried" in row["remark"]


def test_the_marks_are_not_put_among_the_submissions(tmp_path, capsys):
    folder = str(all_saved(tmp_path / "class", {"a.py": SUM, "b.py": SUM}))
    assert main(["grade", folder, "--out", folder, *CONSENT]) == 2
    assert "mixed in with the submissions" in capsys.readouterr().err


def test_nothing_and_constants_earn_0_and_one_slip_keeps_60(grade):
    function, starters = (
        OTHERS["function"],
        {f"starter {it}": (asset("programs") / it).read_text("utf-8") for it in ("solver.py", "search.py")},
    )
    zeros = {
        "empty.py": "",
        "three.py": changed(PRINT, "print(3)"),
        "sample.py": "print(5, 28, 0, sep='\\n')",
        **starters,
    }
    zeros["renamed.py"] = starters["starter search.py"].replace("depth", "far")
    slips = {
        "high.py": changed("return depth[end]", "return depth[end] + 1", function),
        "route.py": changed("return depth[end]", "return [start] * (depth[end] + 1)", function),
        "swap.py": changed(PRINT, "print('Moves:', solve(size, start, end[::-1]))"),
        "left.py": changed(f"end):\n{BEGIN}", "end, depth={}):\n    depth[start] = 0\n"),
    }
    scores = scores_in(grade(zeros | slips))
    assert [scores[name[:-3]] for name in zeros] == [0] * len(zeros)
    assert [scores[name[:-3]] for name in slips] == [60, 60, 64, 60]


@needs("g++")
@needs("javac")
@pytest.mark.skipif(not FAULTS.is_dir(), reason="needs the shared cases")
def test_the_submissions_that_were_marked_wrongly(tmp_path, short_rounds):
    assert main(["grade", str(FAULTS / "class"), "--out", str(tmp_path), *CONSENT]) == 0
    scores = scores_in(rows_in(tmp_path))
    labelled = ["title", "last_line", "echoes_the_side", "prompt_with_digits", "press_enter"]
    slips = [
        "fn_one_too_high",
        "fn_returns_route",
        "no_lower_bound",
        "swap_in_each_jump",
        "prompt_hides_missing_jump",
        "two_bugs",
    ]
    assert [scores.pop(name) for name in labelled] == [95] * 5
    assert all(55 <= scores.pop(name) < 95 for name in slips)
    assert scores.pop("wrong_with_debug_line") is scores.pop("other_exercise") is None
    assert set(scores.values()) == {100}


@pytest.mark.skipif(not FAULTS.is_dir(), reason="needs the shared cases")
@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("mac_readme", "ada bob cy readme"),
        ("zip_in_zip", "bob lada"),
        ("one_student", "ada"),
        ("mac", "ada bob cy Zoë"),
        ("canvas", "hoppergrace lovelaceada team_1 turingalan 王小明"),
        ("canvas-anonymous", "anon_aB3dE anon_Qq7xY anon_Zk91q"),
        ("gradescope-export", "Student One Student Two"),
    ],
)
def test_the_zips_that_were_misread(name, students):
    assert " ".join(it.name for it in read_class(FAULTS / f"zips/{name}.zip")) == students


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
    scores = scores_in(rows)
    assert 0 < scores.pop("Stack") == scores.pop("Stack too") < 50
    assert scores == {"Essay": None, "Packed": 100, "Torn": None, "Typo": 0, "Zoë Ångström": 100}
    for row in (row for row in rows.values() if row["score"]):
        assert sum(map(int, list(row.values())[6:-1])) == int(row["score"])
    assert "only essay.pdf" in rows["Essay"]["remark"] and "work.zip is not a zip" in rows["Torn"]["remark"]
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfname,score,")
    assert "7/7" in grade.said and "2  squares are taken in the wrong order" in grade.said
    page = (tmp_path / "out" / rows["Stack"]["feedback"]).read_text("utf-8")
    assert "<svg" in page and "That is a stack" in page and "<mark>   8          x, y = q.pop()" in page
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as returned:
        assert returned.read("Stack_3_assignsubmission_file_/feedback.html").decode() == page
    assert "squares are taken in the wrong order</td><td>2" in (tmp_path / "out/index.html").read_text(
        "utf-8"
    )


def test_a_late_and_a_repeated_upload_are_remarked_on(grade):
    (row,) = grade({"ab_LATE_1_902_solver.py": "print(0)", "ab_LATE_1_1950_solver-1.py": BFS}).values()
    assert (row["score"], row["remark"]) == (
        "100",
        "solver.py was marked, rather than earlier solver.py. Handed in late.",
    )


def test_the_picture_shows_the_ends_and_a_shortest_route(monkeypatch):
    drawn, run = [], Run(0, "1", "", False, False, 0)
    board = board_picture(Finding(Verdict((Scenario(4, (0, 0), (3, 0)),), run)))
    picture = ElementTree.fromstring(diagram(board))
    assert picture.findtext("{*}title") == "The 4 × 4 board, from a1 to d1"
    assert {"1", "2", "3", "4"} <= {text.text for text in picture.iterfind("{*}defs//{*}text")}
    monkeypatch.setattr(
        "explorer.features.marking.diagram.draw_board", lambda *given: drawn.append(given[-1])
    )
    diagram(board)
    route = list(drawn[0].misstep.better)
    assert (route[0], route[-1], len(route)) == ((0, 0), (3, 0), 6) and oracle.is_route(4, route)
    assert list(drawn[0].numbers) == route[1:-1]


def test_one_endless_or_destructive_program_costs_only_its_own_mark(grade, monkeypatch):
    give_up_early(monkeypatch)
    wipe = "import os; [os.remove(it) for it in os.listdir()]; raise SystemExit(3)"
    rows = grade(
        {
            "a.py": changed("    depth = {", "    while start == end: pass\n    depth = {"),
            "b.py": wipe,
            "c.py": BFS,
        },
        "--timeout=2" if sys.platform == "win32" else "--timeout=0.2",
    )
    assert [int(it["score"]) for it in rows.values()] == [91, 0, 100]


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
    assert "b" in rows and not outside.exists()


def test_a_zip_does_not_unpack_past_its_limits(grade, monkeypatch):
    rows = grade(
        {"a.py": " " * 1_000_001, "b.zip": zipped({"b.py": "input()"}, zipfile.ZIP_BZIP2), "c.py": "input()"}
    )
    assert (
        "limit of 1 MB" in rows["a"]["remark"]
        and "unusual way" in rows["b"]["remark"]
        and not rows["c"]["remark"]
    )
    monkeypatch.setattr("explorer.features.marking.archive.MAX_UNPACKED", 1_000_000)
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
    command = [
        sys.executable,
        ROOT / "main.py",
        "grade",
        tmp_path / "class",
        "--out",
        tmp_path / "class/out",
        *CONSENT,
    ]

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal, **options) as grader:
        assert any("1/3" in line for line in grader.stdout)
        children = until(psutil.Process(grader.pid).children)
        grader.send_signal(signal.SIGINT)
        assert "the row that was done" in grader.stderr.read() and grader.wait() == 130
    assert [*rows_in(tmp_path / "class/out")] == ["a"] and not any(it.is_running() for it in children)


CLASS = zipped({"A B_1_assignsubmission_file_/a.py": "input()", "c_2_3_d.zip": zipped({"d.c": "main(){}"})})


@pytest.mark.filterwarnings("ignore:Duplicate name")
@given(mutated([CLASS], st.binary(max_size=4)), st.text(min_size=1, max_size=12))
def test_a_damaged_zip_or_an_odd_name_is_unpacked_or_refused_with_a_cause(data, name):
    for archive in (data, zipped({f"{name}.py": "input()", f"{name}/{name}.c": ""})):
        with suppress(InputError):
            found = submissions_in(
                list(zip_files(open_zip(io.BytesIO(archive), "class.zip"))), "all", layout="students"
            )
            for submission in found:
                with suppress(InputError):
                    assert not [
                        it for it in unpack(submission.files).files if it.is_absolute() or ".." in it.parts
                    ]


@pytest.mark.parametrize(
    "name", ["grades.csv", "index.html", "feedback/Ann.html", "feedback.zip", "gradebook.csv"]
)
def test_a_file_in_the_folder_is_replaced_only_if_we_wrote_it(grade, tmp_path, name):
    assert grade({"Ann_1_assignsubmission_file/a.ipynb": ""})
    with (tmp_path / "out" / name).open("ab") as file:
        file.write(b"My own note")
    assert grade({"Bob.ipynb": ""}) is None and "already exists" in grade.said
    assert (tmp_path / "out" / name).read_bytes().endswith(b"My own note")


def test_no_page_of_another_class_is_left_behind(grade, tmp_path):
    assert grade({"Ann_1_assignsubmission_file/a.ipynb": ""}) and grade({"Bob.ipynb": ""})
    assert {it.name for it in (tmp_path / "out").rglob("[!.]*.*")} == {"grades.csv", "index.html", "Bob.html"}


def test_version_1_of_the_record_of_what_we_wrote(grade, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/grades.csv").write_text("old marks")
    assert grade({"Ann.ipynb": ""}) is None
    (tmp_path / "out/.knight-explorer-files.json").write_text(sample("graded-files.json"))
    assert list(grade({"Ann.ipynb": ""})) == ["Ann"]


def test_a_name_that_reads_leftwards_keeps_out_of_the_rest_of_its_heading(grade, tmp_path):
    page = grade({"محمد علي_1_assignsubmission_file/a.ipynb": ""})["محمد علي"]["feedback"]
    assert "<h1>\u200eمحمد علي\u200e: " in (tmp_path / "out" / page).read_text("utf-8")
