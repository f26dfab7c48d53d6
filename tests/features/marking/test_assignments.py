"""A teacher's own assignment, and the ready ones."""

import json
import re
from contextlib import suppress
from functools import partial
from itertools import product
from math import inf
from textwrap import dedent
from zipfile import ZipFile

import pytest

from explorer.cli import main
from explorer.formats.files import asset
from explorer.programs.assignments.folder import read_description
from tests.formats.samples import sample
from tests.programs.library import MAZE, SUM, SUMS, all_saved, changed, saved, scores_in


@pytest.fixture
def check(tmp_path, capsys):
    """Gives the JSON for a program, on an assignment's name or its files."""

    def run(assignment, program):
        folder = assignment if isinstance(assignment, str) else all_saved(tmp_path / "task", assignment)
        run.status = main(["check", "--json", "--assignment", str(folder), str(saved(tmp_path, program))])
        return json.loads(capsys.readouterr().out)

    return run


def pairs(folder, *numbers):
    return {
        f"{folder}{n}.{suffix}": text
        for n in numbers
        for suffix, text in (("in", f"{n} 1"), ("out", f"{n + 1}\r\n"))
    }


def test_a_folder_of_pairs_is_enough(check):
    cases = pairs("", 1, 2, 3, 4)
    assert check(cases, SUM)["score"] == 100 and check.status == 0
    assert check(cases, SUM.replace("a + b", "a + b * (a > 1)"))["score"] == 75 and check.status == 1


def test_a_group_earns_its_weight_times_its_share_in_version_1(check):
    cases = pairs("data/sample/", 1) | pairs("data/secret/small/", 2, 3) | pairs("data/secret/big/", 40, 50)
    program = SUM.replace("a + b", "min(a + b, 45)")
    assert check(cases, program)["score"] == 83
    results = check(cases | {"assignment.toml": sample("assignment.toml")}, program)
    assert results["score"] == 65 and {it["name"]: it["max_score"] for it in results["tests"]} == {
        "sample": 0,
        "small": 30,
        "big": 70,
    }


@pytest.mark.usefixtures("real_starts")
def test_feedback_shows_the_smallest_failing_sample_and_nothing_of_a_secret_case(grade, tmp_path):
    task = all_saved(tmp_path / "task", SUMS | pairs("data/sample/", 100, 10))
    leak = "if a > 999: import sys; print(a, b, a + b, file=sys.stderr); print(a + b); {}[a]"
    tell = f"\n{SUM}".replace("print(a + b)", f"{leak}\nprint(a + b)")
    files = {
        "ab_1_2_x.py": SUM.replace("a + b", "a + b * (a < 5)"),
        "cd_3_4_x.py": tell,
        "ef_5_6_x.py": SUM.replace("a + b", "'sum' * (a > 999), a + b"),
    }
    assert scores_in(grade(files, "--assignment", task)) == {"ab": 17, "cd": 75, "ef": 95}
    pages = {
        name: re.sub(
            r"(?s)<style.*</style>|<.*?>", " ", (tmp_path / f"out/feedback/{name}.html").read_text("utf-8")
        )
        for name in ("ab", "cd", "ef")
    }
    assert re.search(r"sample/10\.in\.\s+Input\s+10 1\s+Expected\s+11\s+Got\s+10\s", pages["ab"])
    assert "secret/2.in, which is secret. Line 3 crashes with KeyError" in pages["cd"]
    with ZipFile(tmp_path / "out/feedback.zip") as returned:
        assert not re.search(
            "7000|431",
            "".join([*pages.values(), *(returned.read(it).decode() for it in returned.namelist())]),
        )


@pytest.mark.parametrize(
    ("printing", "score"),
    [
        ("print('Assignment 3'); print('Two numbers:Sum=', a + b, sep=''); print('Bye 4 now')", 95),
        ("print(f'Case 1: {a + b:.1f}.')", 95),
        ("print(a + b); input('Press Enter')", 95),
        ("print('Sum:', a + b + 1)", 60),
        ("print(3)", 0),
        ("print('Sum:', 3, 50, 7431)", 0),
        ("pass", 0),
        ("print(a + b); exit(2)", 99),
        ("print(a + b + 1, a + b)", None),
        ("print(a + b if a < 9 else 'no idea')", 50),
    ],
)
def test_output_is_read_without_the_key(check, printing, score):
    assert check(SUMS, changed("print(a + b)", printing, SUM))["score"] == score


@pytest.mark.parametrize(
    ("printing", "score"),
    [
        ("print('Is it even? Answer:' + word + '.')", 95),
        ("print('Number:', word.title())", 60),
        ("print(word.replace('not even', 'odd'))", 60),
        ("print('Welcome to my even checker'); print('not even or even?', word)", 95),
        ("print('not even')", 0),
        ("print(word); input('Press Enter to exit')", 95),
        ("print('Type on\\n' * len(word) + word)", 95),
        ("print('never', word)", None),
        ("print(word.replace('even', 'never even'))", None),
    ],
)
def test_words_beside_an_answers_own_words_are_no_labels(check, printing, score):
    cases = {
        f"{n}.{suffix}": text
        for n in range(4)
        for suffix, text in (("in", str(n)), ("out", "not " * (n % 2) + "even"))
    }
    assert check(cases, f"word = 'not ' * (int(input()) % 2) + 'even'\n{printing}")["score"] == score


def test_a_prompt_for_each_number_of_a_large_case_is_no_endless_output(check):
    cases = {"1.in": "1\n5", "1.out": "5", "2.in": "30000\n" + "1\n" * 30000, "2.out": "30000"}
    prompt = "Please type the next of the numbers that are to be added: "
    assert check(cases, f"print(sum(int(input({prompt!r})) for _ in range(int(input()))))")["score"] == 95


def test_a_wrong_exit_status_is_not_called_a_crash(check):
    assert "Wrong exit status: the answer is right" in check(SUMS, f"{SUM}exit(1)")["output"]


def test_a_slip_is_named_even_if_it_costs_little(check):
    cases = pairs("", 1, 2, 3, 4) | {"5.in": "0 0", "5.out": "NONE", "6.in": "1 -1", "6.out": "NONE"}
    results = check(cases, changed("a + b", "a + b or 'nothing at all'", SUM))
    assert results["score"] == 67 and "different words for one of the answers" in results["output"]


@pytest.mark.parametrize(
    "leak", ["__import__(f'm{a + b}')", "raise type('seven'.title() + 'Error', (OSError,), {})"]
)
def test_a_name_that_is_made_up_on_a_secret_case_is_not_repeated(check, leak):
    said = json.dumps(check(SUMS, f"{SUM}if a > 999: {leak}"))
    assert re.search("imports a module|Line 3 crashes with an error", said) and not re.search(
        "7431|Seven", said
    )


def test_settings_that_notepad_has_given_a_txt_count(check):
    cases = pairs("data/secret/small/", 2, 3) | pairs("data/secret/big/", 50, 60)
    settings = {"assignment.toml.txt": sample("assignment.toml")}
    assert check(cases | settings, SUM.replace("a + b", "min(a + b, 45)"))["score"] == 30


def test_a_decimal_answer_counts_by_its_value(check):
    cases = {"1.in": "1", "1.out": "0.30 1", "2.in": "10", "2.out": "3.00 1"}
    forms = "n * 0.1 * 3, 1", "f'{n * 0.3:.2f},1'", "n * 0.3001, 1"
    assert [check(cases, f"n = int(input()); print({form})")["score"] for form in forms] == [100, 95, 0]


def test_the_solution_supplies_answers_and_accept_takes_other_right_ones(check):
    task = {
        "1.in": "6",
        "2.in": "35",
        "solution.py": "n = int(input()); print(next(d for d in range(2, n) if n % d == 0))",
        "accept.py": "def accept(n, expected, got):\n    return int(got) > 1 and int(n) % int(got) == 0",
    }
    largest = "n = int(input()); print(max(d for d in range(2, n) if n % d == 0))"
    assert [
        check(task, it)["score"]
        for it in (largest, largest.replace("print(", "print('d =', "), "print(int(input()) // 2)")
    ] == [100, 95, 50]
    results = check(task, "print('none')")
    assert (
        results["score"] is None
        and "accept.py crashes on the output for 1.in: ValueError at line 2" in results["output"]
    )


@pytest.mark.parametrize(
    ("program", "score"),
    [
        ("def pair(xs, y): return (min(xs), y / 1)\nprint(pair([int(input())], 1))", 100),
        ("class Solution:\n    def other_name(self, xs, y): return [min(xs), y]", 100),
        ("def helper(a, b): pass\ndef mine(xs, y): return [xs[0], y]", 50),
        ("def pair(xs, y): return [1, True]", 0),
        ("def pair(xs, y:", 0),
        ("def pair(xs, y): return [xs[0], y]\ndef oracle(xs, y): return [min(xs), y]", 50),
        ("def pair(xs, y): pass\ndef oracle(xs, y): return [min(xs), y]", None),
        ("input()\ndef pair(xs, y): return [min(xs), y]\nassert False", 100),
        ("def pair(xs, y): return [min(xs), y]\nwhile 1:\n try: input()\n except: pass", 100),
        ("def pair(xs): pass", None),
    ],
)
def test_a_function_takes_and_gives_json(check, program, score):
    cases = {"1.in": "[[1, 5], 1]", "1.ans": "[1,1]", "2.in": "[[4, 2],\n 3]", "2.ans": "[2, 3.0]"}
    assert check(cases | {"assignment.toml": 'version = 1\nfunction = "pair"'}, program)["score"] == score


def test_the_file_that_is_named_is_preferred_unless_it_is_the_starter(grade, tmp_path):
    task = all_saved(
        tmp_path / "task",
        SUMS | {"assignment.toml": 'version = 1\nfile = "hw.py"', "starter.py": "input(); print(3)"},
    )
    files = {
        "a/hw.py": SUM.replace("a + b", "a + b - (a > 99)"),
        "a/a.py": SUM,
        "b/hw.py": "input(); print(3)",
        "b/a.py": SUM,
    }
    assert scores_in(grade(files, "--assignment", task)) == {"a": 75, "b": 100}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"data/secret/3.in": "1 1"}, "data/secret/3.in has no answer"),
        ({"data/secret/3.out": "1"}, "data/secret/3.out is an answer with no case"),
        ({"data/secret/1.out": "51"}, "data/secret/1.ans and data/secret/1.out differ"),
        ({"assignment.toml": "title = 'x'"}, "assignment.toml: the format version is missing"),
        ({"assignment.toml": "version = 2"}, "newer Knight Explorer"),
        ({"assignment.toml": "version = 1\nsecond = 1"}, "did you mean seconds?"),
        ({"assignment.toml": "version = 1\nseconds = nan"}, "seconds must be a number"),
        (
            {"assignment.toml": "version = 1\n[weights]\nsecrets = 1"},
            "weights: 'secrets' is not a known group",
        ),
        ({"assignment.toml": "version = 1\n[weights]\nsecret = 0"}, "at least one must be above 0"),
        (
            {"assignment.toml": "version = 1\nfunction = 'f'"},
            "data/sample/1.in: line 1, column 3: broken JSON",
        ),
        (
            {"solution.py": "print(3)"},
            "on data/secret/1.in, solution.py answers 3, but the answer file has 50",
        ),
        (
            {"data/x/1.in": "", "data/x/1.ans": "", "assignment.toml": "version = 1\n[weights]\nsecret = 70"},
            "the group 'x' is missing",
        ),
        ({"solution.py": "\n1 / 0"}, "solution.py crashes at line 2: ZeroDivisionError"),
        (
            {"solution.py": "while 1: pass", "assignment.toml": "version = 1\nseconds = 0.1"},
            "takes more than 0.1 s",
        ),
        ({"accept.py": "def accepts(a, b, c): pass"}, "accept.py must define accept"),
        (
            {"accept.py": "def accept(a, b, c): pass"},
            "accept.py rejects the expected answer to data/sample/1.in",
        ),
    ],
)
def test_a_broken_assignment_is_refused_before_any_student_is_run(grade, tmp_path, files, message):
    assert grade({"a.py": SUM}, "--assignment", all_saved(tmp_path / "task", SUMS | files)) is None
    assert message in grade.said and not (tmp_path / "out").exists()


def test_a_prompt_in_the_solution_does_not_become_part_of_the_answers(check):
    assert (
        "prints the prompt 'Two?'"
        in check({"1.in": "1 2", "solution.py": SUM.replace("input()", "input('Two? ')")}, SUM)["output"]
    )


@pytest.mark.parametrize(
    "arguments", [["no-such.py"], ["--assignment", "no-such", __file__], ["--timeout=0", "x.py"], []]
)
def test_json_is_printed_whatever_goes_wrong(capsys, arguments):
    with suppress(SystemExit):
        assert main(["check", "--json", *arguments]) == 2
    results = json.loads(capsys.readouterr().out)
    assert results["score"] is None and results["output"].startswith("Not marked. ")


USUAL_BUGS = {
    "maze": [
        ("popleft", "pop"),
        ("0 <= to_column", "-len(maze[0]) <= to_column"),
        ("(row - 1, column), ", ""),
        ("len(maze[0])", "len(maze)"),
    ],
    "islands": [
        ("(row - 1, column),", "(row - 1, column), (row + 1, column + 1), (row - 1, column - 1),"),
        ("(row, column - 1), ", ""),
    ],
    "cheapest-route": [
        ("import heappop, heappush", "import heappop; heappush, heappop = list.append, lambda it: it.pop(0)"),
        ("(row - 1, column), ", ""),
        ("costs[neighbour]", "costs[square]"),
    ],
}


def printed_by(program, given):
    lines, printed = iter(given.splitlines()), []
    with suppress(IndexError):
        exec(program, {"input": partial(next, lines), "print": printed.append})
    return [*map(str, printed)]


@pytest.mark.parametrize("name", USUAL_BUGS)
def test_a_ready_assignments_samples_catch_the_usual_bugs_and_its_statement_is_true(name):
    described = read_description(asset("assignments") / name)
    samples, solution = described.groups["sample"].cases, described.solution.text
    for bug in USUAL_BUGS[name]:
        assert bug[0] in solution and any(
            printed_by(solution.replace(*bug), it.given) != it.expected.split() for it in samples
        ), bug
    example, answer = re.search(
        r"(?s)## Example\n\n(.*)\nThe answer is `(\d+)`",
        (asset("assignments") / name / "statement.md").read_text("utf-8"),
    ).groups()
    assert printed_by(solution, dedent(example)) == [answer]


@pytest.mark.parametrize("name", USUAL_BUGS)
def test_a_ready_assignments_solution_agrees_with_relaxing_every_square_until_nothing_changes(name):
    described = read_description(asset("assignments") / name)
    for pair in (it for group in ("sample", "small", "edges") for it in described.groups[group].cases):
        signs = {
            complex(x, y): sign for y, row in enumerate(pair.given.split()[2:]) for x, sign in enumerate(row)
        }
        open_ = [at for at, sign in signs.items() if (sign == "#") == (name == "islands")]
        start, end = (
            (next(at for at in open_ if signs[at] == it) for it in "SE")
            if name == "maze"
            else (0, max(signs, key=abs))
        )
        least = {at: number for number, at in enumerate(open_)} if name == "islands" else {start: 0}
        for _, at, step in product(open_, open_, (1, -1, 1j, -1j)):
            if at + step in least:
                price = int(signs[at]) if signs[at].isdecimal() else name == "maze"
                least[at] = min(least.get(at, inf), least[at + step] + price)
        answer = len(set(least.values())) if name == "islands" else least.get(end, -1)
        assert printed_by(described.solution.text, pair.given) == [str(answer)], pair.name


def test_a_ready_assignment_is_copied_out_once_and_its_starter_earns_nothing(check, tmp_path, capsys):
    assert [main(["assignment", "maze", str(tmp_path / "week3")]) for _ in range(2)] == [0, 2]
    assert "already exists" in capsys.readouterr().err
    assert {"statement.md", "starter.py", "solution.py", "assignment.toml"} < {
        it.name for it in (tmp_path / "week3").iterdir()
    }
    assert (
        check(str(tmp_path / "week3"), (tmp_path / "week3/starter.py").read_text("utf-8") + "x = 1")["score"]
        == 0
    )


def test_feedback_has_a_picture_of_the_first_difference_but_not_of_a_secret_case(grade, tmp_path):
    stack = changed("popleft", "pop", MAZE)
    narrow = changed("0 <= c < columns", "0 <= c < min(columns, 9)", MAZE)
    rows = grade({"ann.py": stack, "bo.py": narrow}, "--assignment", "maze")
    ann, bo = ((tmp_path / "out" / rows[name]["feedback"]).read_text("utf-8") for name in ("ann", "bo"))
    assert rows["ann"]["cause"] == "squares are taken in the wrong order"
    assert "<svg" in ann and "Line 10 takes the newest square" in ann and "<mark>  10 " in ann
    assert (
        "<svg" not in bo
        and "a reachable square is never added, at line 15." in bo
        and "never tried" not in bo
    )


@pytest.mark.parametrize(
    ("settings", "program", "said"),
    [
        ('function = "pair"', "def pair(a, b):\n    print(a)", "the function returns None"),
        ('function = "pair"', "def pair(a, b):\n    return [None, 'null']", '[None, "null"]'),
        ("", "input(); print('null')", "Wrong answer"),
    ],
)
def test_an_answer_is_spelled_as_its_program_has_it(capsys, tmp_path, settings, program, said):
    files = {"sample/1.in": "[1, 2]", "sample/1.ans": "3", "assignment.toml": f"version = 1\n{settings}"}
    task, path = all_saved(tmp_path / "task", files), all_saved(tmp_path / "hw", {"hw.py": program}) / "hw.py"
    main(["check", "--assignment", str(task), str(path)])
    report = capsys.readouterr().out
    assert said in report and ("None" in report) == bool(settings)
    main(["watch", str(path), "--assignment", str(task), "--json"])
    told = json.loads(capsys.readouterr().out)
    assert "null" in told["output"] and ("None" in told["mistake"]["text"]) == bool(settings)
