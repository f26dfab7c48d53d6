"""The kinds of mistake that real solutions have, each in a program of our own. And source files."""

import json
import re
import sys

import pytest

from explorer.cli import main
from explorer.programs.assignments.assignment import Round
from explorer.programs.scenario import Scenario
from tests.programs.library import (
    BEGIN,
    BFS,
    BOUNDS,
    OTHERS,
    PRINT,
    WRONG,
    changed,
    faulty_line,
    give_up_early,
    needs,
    saved,
)

SHORT_TIMEOUT = "--timeout=3" if sys.platform == "win32" else "--timeout=0.7"


@pytest.fixture
def check(capsys, tmp_path):
    def run(text, *options, name="solver.py", as_command=False):
        given = (
            ["--", sys.executable, "-I", "-S", "-c", text]
            if as_command
            else [str(saved(tmp_path, text, name))]
        )
        status, printed = main(["check", *options, *given]), capsys.readouterr().out
        return status, json.loads(printed) if "--json" in options else " ".join(printed.split())

    return run


def cause_in(said):
    return said.partition("Likely cause: ")[2]


SQUARE_BY_SQUARE = changed(
    "range(len(qs[side]))", "range(bool(qs[side]))", WRONG["two-sided, with bounds that count from 1"]
)
FIXED_300 = (
    WRONG["a fixed bound"].replace("< 8", "< 300").replace("while q and e not in d", "while e not in d")
)
BY_ANSWERS_ALONE = {
    "a call for each square": "recursion overflows the stack",
    "> for >= in the bound, with an array that is not cleared": "a bound that is off by one",
    "two-sided, with bounds that count from 1": "numbered from 1",
    "the count rises for each square taken": "the count rises for each square",
    "the count rises for each square taken, and the end is tested before the add": "the count rises",
    "the count rises for each jump tried": "each move that is tried",
    "a fixed bound": "a fixed bound",
    "answers are cached without the side": "cached without the board size",
}
VARIANTS = {
    "a square at a time, from 1": (SQUARE_BY_SQUARE, "numbered from 1"),
    "a bound of 300": (FIXED_300, "a fixed bound"),
    "swapped": (changed(PRINT, "print(solve(size, start, end[::-1]))"), "x and y are swapped"),
}
KINDS = {name: (WRONG[name], cause) for name, cause in BY_ANSWERS_ALONE.items()} | VARIANTS


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_is_named_with_no_source_to_read(name, check, monkeypatch):
    if name == "a call for each square":
        monkeypatch.setattr("explorer.cli.check.SHRINK_SECONDS", 0.3)
    text, cause = KINDS[name]
    status, said = check(text, as_command=True)
    assert status == 1 and cause in cause_in(said), said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WRONG["every row of the grid is the same list"], "every row of the grid is the same list"),
        (WRONG["A* with squares across plus squares up"], "taken in the wrong order"),
        (WRONG["marks when it takes, and skips nothing"], "added again and again"),
        (OTHERS["function that marks when it takes"], "marked when it is taken"),
        (OTHERS["function that stops at first contact"], "stops too early"),
    ],
    ids=["rows", "estimate", "repeats", "marks late", "first contact"],
)
def test_the_trace_names_what_the_answers_cannot(text, cause, check, monkeypatch):
    if cause == "added again and again":
        give_up_early(monkeypatch)
    status, said = check(text, SHORT_TIMEOUT)
    assert status == 1 and cause in cause_in(said) and f"Line {faulty_line(text)} " in said, said


TWO_BUGS = changed(
    BEGIN,
    f"    if start == end: return 2\n{BEGIN}",
    changed("(-2, -1), (-2, 1), (-1, 2)]", "(-2, 1), (-1, 2)]  # here"),
)
WITH_A_LINE = WRONG | {
    "two bugs": TWO_BUGS,
    "a file": f"import sys\nsys.stdin = open('in.txt')  # here\n{BFS}",
}


@pytest.mark.parametrize("name", WITH_A_LINE)
def test_each_kind_has_a_cause_and_its_true_line(name, check, monkeypatch):
    give_up_early(monkeypatch)
    if sys.platform != "win32":  # where only a few processes start in that time
        monkeypatch.setattr("explorer.cli.check.SHRINK_SECONDS", 2)
    status, said = check(WITH_A_LINE[name], SHORT_TIMEOUT)
    explanation = cause_in(said) or said.partition("First mistake")[2]
    assert status == 1 and re.search(rf"[Ll]ine {faulty_line(WITH_A_LINE[name])}\b", explanation), said


def test_the_route_is_that_of_the_failing_input_and_not_of_the_search_that_is_shown(check):
    assert "A shortest route: (0,0) Watch" in check(TWO_BUGS)[1]


def test_a_hint_about_lists_and_tuples_is_given_only_where_they_meet(check):
    assert "compares a list with a tuple" in check(changed("(x, y) == end", "[x, y] == end"))[1]
    assert "tuple" not in check(changed("(x, y) == end", "(x, y, 0) == end"))[1]


@pytest.mark.parametrize("is_there", [False, True])
@pytest.mark.parametrize("as_command", [False, True])
def test_reading_a_file_is_named(check, tmp_path, monkeypatch, is_there, as_command):
    monkeypatch.chdir(tmp_path)
    if is_there:
        saved(tmp_path, "2\n8\n0 0\n7 0\n8\n0 0\n1 2\n", "input.txt")
    status, said = check(f"import sys; sys.stdin = open('input.txt')\n{BFS}", as_command=as_command)
    assert status == 1 and "reads input.txt, not standard input" in cause_in(said)


def test_a_file_that_is_only_mentioned_is_not_blamed(check):
    text = f"# sys.stdin = open('input.txt')\n{changed('(-2, -1), ', '')}"
    assert "a missing move" in cause_in(check(text)[1])


@needs("g++")
@pytest.mark.skipif(sys.platform == "win32", reason="the stack is set by the linker there")
def test_a_native_stack_overflow_is_not_called_uninitialised_memory(check, monkeypatch):
    monkeypatch.setattr("explorer.cli.check.SHRINK_SECONDS", 0.3)  # at the stack's limit, chance leads it on
    status, said = check(OTHERS["C++ with a call for each square"], name="solver.cpp")
    assert status == 1 and "the stack overflows" in cause_in(said)


@needs("gcc")
def test_c_that_reads_a_missing_file_and_floods(check):
    text = changed('scanf("%d", &count);', 'freopen("in.txt", "r", stdin); for (;;) puts("0");', OTHERS["C"])
    assert "reads in.txt" in cause_in(check(text, name="solver.c")[1])


@pytest.mark.parametrize(
    ("kind", "name", "typo"),
    [
        pytest.param("C", "my solver.c", "return 0;", marks=needs("gcc")),
        pytest.param("Java", "smith_1_2_Knight-1.java", "far[x][y] = 1;", marks=needs("javac")),
    ],
)
def test_a_source_file_is_compiled_and_the_compilers_errors_are_shown(
    check, short_rounds, tmp_path, kind, name, typo
):
    status, said = check(OTHERS[kind], name=name)
    assert status == 0 and "Passed" in said
    status, said = check(changed(typo, "mistyped = 1;", OTHERS[kind]), name=name)
    assert status == 1 and "does not compile" in said and "mistyped" in said
    assert [it.name for it in tmp_path.iterdir()] == [name]


def test_a_missing_compiler_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["check", str(saved(tmp_path, OTHERS["C"], "solver.c"))]) == 2
    assert "install gcc" in capsys.readouterr().err


def test_a_function_passes_and_its_hint_is_a_command_that_shows_its_mistake(check, capsys, monkeypatch):
    assert check(OTHERS["function"])[0] == 0
    hints = []
    monkeypatch.setattr("explorer.cli.check.program", lambda *words: hints.append(words) or "")
    assert check(changed("return None", "return 0", OTHERS["function"]))[0] == 1
    assert main([*hints[-1], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mistake"]["line"] == 14


def test_json_has_gradescopes_shape(check, short_rounds):
    status, results = check(BFS, "--json")
    assert (status, results["score"], results["output_format"]) == (0, 100, "text")
    assert (
        sum(it["max_score"] for it in results["tests"]) == sum(it["score"] for it in results["tests"]) == 100
    )
    assert {*results["tests"][0]} == {"name", "score", "max_score", "status", "output"}


def test_start_is_end_costs_about_a_tenth_and_labels_a_little_more(check, short_rounds):
    text = changed(PRINT, 'print(f"Case #{number + 1}:", solve(size, start, end))')
    status, results = check(changed(BEGIN, f"    if start == end: 1 / 0\n{BEGIN}", text), "--json")
    assert (status, results["score"]) == (1, 86) and "'Case #1: " in results["output"]
    failed = [it["name"] for it in results["tests"] if it["status"] == "failed"]
    assert failed == ["one scenario", "the sample", "start = end", "text around the answers"]


@needs("gcc")
def test_json_is_printed_for_a_program_that_does_not_compile(check):
    status, results = check("int main( {", "--json", name="solver.c")
    assert (status, results["score"]) == (1, 0) and "error" in results["output"]


HABITS = {
    "a missing jump, and start = end": (
        changed(BEGIN, f"    if start == end: return 2\n{BEGIN}", changed("(-2, -1), ", "")),
        ["cannot move (-2, -1)", "a second mistake: start = end"],
    ),
    "a swap in each jump": (
        changed("a, b = x + dx", "b, a = x + dx"),
        ["swapped in each move", "Line 13 swaps x and y"],
    ),
    "no lower bound": (changed(BOUNDS, "a < size and b < size"), ["Line 14 lets an index be negative"]),
    "a prompt, and a jump that is sliced off": (
        changed("int(input()))", "int(input('1 to 9? ')))", changed("(-1, 2)]", "(-1, 2)][1:]")),
        ["(+1, +2) is missing from line 3", "Text around the answers"],
    ),
    "seen in a list": (
        changed(
            "not in depth:",
            "not in seen:\n                seen.append((a, b))",
            changed(BEGIN, f"{BEGIN}    seen = []\n"),
        ),
        ["right but slow", "Line 15 looks through the whole list “seen”"],
    ),
}


@pytest.mark.parametrize("name", HABITS)
def test_a_cause_that_could_pass_for_another(name, check, monkeypatch):
    text, parts = HABITS[name]
    if name == "seen in a list":
        large = [Round("large", 100, [(Scenario(300, (0, 0), (299, 299)),)])]
        monkeypatch.setattr("explorer.programs.assignments.knight.rounds", lambda task: large)
        monkeypatch.setattr("explorer.programs.diagnosis.finding.GROWING", (20, 28, 40, 56))
        monkeypatch.setattr("explorer.programs.diagnosis.finding.A_WHILE", 0.06)
    status, said = check(text, SHORT_TIMEOUT)
    assert status == 1 and all(part in said for part in parts), said
    assert "does not end" not in said and "same order" not in said
