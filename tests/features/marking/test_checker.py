"""The checker against solvers as students write them: one right, the others that one with a mistake."""

import re
import sys

import pytest

from explorer.cli import main
from explorer.features.marking.report import as_text, failure_report
from explorer.programs.assignments.knight import rounds
from explorer.programs.diagnosis.finding import Finding, likely_cause
from explorer.programs.diagnosis.shrinking import shrink
from explorer.programs.run import Limits, Run
from explorer.programs.scenario import SIMPLEST, Scenario, judge_text
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import Fault, Verdict
from tests import oracle
from tests.programs.library import BEGIN, BFS, BOUNDS, PRINT, changed
from tests.support import ROOT


def python(source):
    return [sys.executable, "-I", "-S", "-c", source]  # without `site` it starts in half the time


def mistaken(old, new):
    return python(changed(old, new))


def first_doing(line):
    return mistaken(BEGIN, f"    {line}\n{BEGIN}")


@pytest.fixture
def check(capsys):
    """Runs the command. Gives its status, and all that it printed as one line."""

    def run(command, *options):
        status = main(["check", *options, "--", *command])
        return status, " ".join("".join(capsys.readouterr()).split())

    return run


def test_a_plain_bfs_passes(check):
    status, said = check(python(BFS))
    assert status == 0
    assert "Passed" in said and "FAIL" not in said


def test_the_cases_stay_in_the_contests_range_and_are_the_same_each_time():
    scenarios = [scenario for it in rounds() for case in it.cases for scenario in case]
    sizes = {scenario.size for scenario in scenarios}
    assert (min(sizes), max(sizes)) == (4, 300)
    assert all(0 <= value < size for size, start, end, _ in scenarios for value in (*start, *end))
    assert rounds() == rounds.__wrapped__()


def test_the_sample_is_the_contests():
    (sample,) = next(it.cases for it in rounds() if it.name == "the sample")
    assert judge_text(sample) == "3\n8\n0 0\n7 0\n100\n0 0\n30 50\n10\n1 1\n1 1\n"


MISTAKES = {
    "missing jump": (mistaken("(-2, -1), ", ""), "1 4 2 1 0 0", "cannot move (-2, -1)"),
    "mistyped jump": (mistaken("(2, -1)", "(2, -2)"), "1 4 0 1 2 0", "moves (+2, -2) in place of (+2, -1)"),
    "infinite board": (mistaken(f"{BOUNDS} and ", ""), "1 4 0 0 1 1", "right for an infinite board"),
    "start is end": (first_doing("if start == end: return 2"), "1 4 0 0 0 0", "start = end is not handled"),
    "counts squares": (mistaken("{start: 0}", "{start: 1}"), "1 4 0 0 0 0", "counts squares"),
    "misses a move": (mistaken("depth[end]", "max(0, depth[end] - 1)"), "1 4 0 0 1 2", "last move"),
    "loose bound": (mistaken(BOUNDS, BOUNDS.replace("< ", "<= ")), "1 4 0 3 1 2", "one more row and column"),
    "tight bound": (
        mistaken(BOUNDS, BOUNDS.replace("<=", "<")),
        "1 4 0 1 2 0",
        "never steps on x = 0 or y = 0",
    ),
    "one tight bound": (mistaken("a < size", "a < size - 1"), "1 4 1 0 3 1", "never steps on x = size - 1."),
    "state left over": (
        mistaken(f"end):\n{BEGIN}", "end, depth={}):\n    depth[start] = 0\n"),
        "2 4 0 0 0 0 4 1 2 0 0",
        "state left over",
    ),
    "depth first": (
        mistaken("popleft", "pop"),
        "1 4 0 0 2 0",
        "routes that are not the shortest",
    ),
    "small array": (first_doing("([0] * 100)[max(*start, *end)]"), "1 101 0 100 0 100", "too small"),
    "small array, no crash": (
        mistaken(BOUNDS, "0 <= a < min(size, 12) and 0 <= b < min(size, 12)"),
        "1 13 0 10 1 12",
        "too small",
    ),
}


@pytest.mark.parametrize(("command", "smallest", "cause"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_caught_shrunk_and_named(check, command, smallest, cause):
    status, said = check(command)
    assert status == 1, said
    assert re.search(r"The smallest input that fails: ([\d ]+) ", said)[1] == smallest
    assert cause in said.partition("Likely cause: ")[2]


UNKNOWN_MISTAKES = {
    "always 1": first_doing("return int(start != end)"),
    "gives up at once": mistaken("    return -1", "        return -1"),
    "one odd answer": first_doing("if (start, end) == ((1, 1), (2, 2)): return 4"),
    "long routes only": first_doing("if abs(start[0] - end[0]) > 10: return 5"),
    "answers in reverse": python(
        f"out = []\n{BFS.replace('print(', 'out.append(')}print(*out[::-1], sep='\\n')"
    ),
}


@pytest.mark.parametrize("command", UNKNOWN_MISTAKES.values(), ids=UNKNOWN_MISTAKES)
def test_an_unknown_mistake_gets_no_cause(check, command):
    status, said = check(command)
    assert status == 1, said
    assert "do not match any common mistake" in said and "Likely cause" not in said


def test_a_fault_that_does_not_repeat_is_said_to_vary(tmp_path):
    once = f"import os; p = {str(tmp_path / 'ran')!r}; print(0 if os.path.exists(p) else 7); open(p, 'w')"
    solver = Solver(python(once), 30)
    assert "changes from run to run" in likely_cause(solver, solver.judge((SIMPLEST,))).text


def test_a_count_that_wraps_round_is_named():
    solver = Solver(python("print(-128)"), 30)
    assert "signed byte" in likely_cause(solver, solver.judge((Scenario(191, (0, 0), (190, 190)),))).text


def test_a_wrong_answer_comes_with_a_route_and_the_command_that_shows_it(check, monkeypatch):
    monkeypatch.setattr("explorer.cli.check.program", lambda *words: " ".join(("knight-explorer", *words)))
    _, said = check(MISTAKES["infinite board"][0])
    route = [(int(x), int(y)) for x, y in re.findall(r"\((\d+),(\d+)\)", said.split("Watch it")[0])]
    assert "Expected 4, but the program answered 2." in said
    assert (route[0], route[-1], len(route)) == ((0, 0), (1, 1), 5) and oracle.is_route(4, route)
    assert "where (0,0) is a1 and (1,1) is b2" in said
    assert f"knight-explorer watch --size 4 --start 0,0 --end 1,1 -- {sys.executable} -I" in said


FAULTS = {
    "crash": (python("1 / 0"), "Crash: the program exited with status 1", "ZeroDivisionError"),
    "endless": (python("while True: print('0' * 99)"), "Endless output", "more than 1 MB"),
    "words": (python("print('none at all')"), "Extra text", "'none at all'"),
    "no value": (python("print(None)"), "No answer", "'None' in place of a number"),
    "silent": (python(""), "Too few answers", "0 answers for 1 scenario"),
    "first only": (mistaken(PRINT, f"{PRINT}; break"), "Too few answers", "1 answer for 2 scenarios"),
    "twice": (
        mistaken(PRINT, f"{PRINT}; start == end and print(9)"),
        "Too many answers",
        "2 answers for 1 scenario",
    ),
    "two": (mistaken(PRINT, f"{PRINT}; print(sum(end))"), "Too many answers", "could be the answer"),
}


@pytest.mark.parametrize(("command", "headline", "detail"), FAULTS.values(), ids=FAULTS)
def test_each_fault_has_its_own_message(check, command, headline, detail):
    status, said = check(command)
    assert status == 1, said
    assert headline in said and detail in said and "Likely cause" not in said


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
@pytest.mark.parametrize("name", ["SIGSEGV", "SIGABRT", "SIGKILL"])
@pytest.mark.parametrize("before", ["", BFS], ids=["at once", "after right answers"])
def test_death_by_a_signal_is_a_crash(check, name, before):
    dying = f"import os, signal, sys; sys.stdout.flush(); os.kill(os.getpid(), signal.{name})"
    no_core = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    status, said = check(python(f"{before}\n{no_core}\n{dying}"))
    assert status == 1 and f"Crash: the program was ended by {name}" in said


def test_the_example_in_the_manual(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("explorer.cli.check.program", lambda *words: " ".join(("knight-explorer", *words)))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solver.py").write_text(changed("(-2, -1), ", ""))
    manual = (ROOT / "docs/student/checker.md").read_text("utf-8")
    assert main(["check", "solver.py"]) == 1
    assert capsys.readouterr().out == re.search(r"check solver\.py\n([^`]+)```", manual)[1]


def test_a_hang_has_its_own_message(check):
    status, said = check(python("while True: pass"), "--timeout", "0.2")
    assert status == 1, said
    assert "Out of time: the program was still running after 0.2 s" in said


@pytest.mark.usefixtures("real_starts")
def test_a_child_that_holds_too_much_memory_has_its_own_message(check):
    hog = python("import time; held = b'x' * 80_000_000; time.sleep(60)")
    status, said = check(python(f"import subprocess; subprocess.run({hog})"), "--memory=60")
    assert status == 1, said
    assert "Out of memory" in said


class Slow(Solver):
    """A right solver that needs so many seconds for its largest board, told without a clock."""

    def judge(self, case):
        seconds = {4: 0, 5: 2}.get(max(scenario.size for scenario in case), 1000)
        answers = "\n".join(str(scenario.moves) for scenario in case)
        return Verdict(case, Run(0 if seconds < self.timeout else None, answers, "", False, False, seconds))


def test_a_hang_is_shrunk():
    solver = Slow([], 1)
    shrunk = shrink(solver, solver.judge((SIMPLEST, Scenario(9, (1, 2), (8, 8)))), startup=0)
    assert (shrunk.verdict.fault, shrunk.verdict.case) == (Fault.HANG, (SIMPLEST._replace(size=5),))


def test_a_slow_program_is_shown_one_scenario_that_misses_the_real_limit():
    solver, longest = Slow([], 10), Scenario(9, (1, 2), (8, 8))
    shrunk = shrink(solver, solver.judge((SIMPLEST, longest, SIMPLEST)), startup=0)
    assert (shrunk.verdict.fault, shrunk.verdict.case, shrunk.cut_short) == (Fault.HANG, (longest,), True)


@pytest.mark.parametrize(
    ("count", "words"),
    [(2, "found in the time allowed"), (114, "scenario 1 of a file of 114, which is:\n    8\n")],
)
def test_shrinking_that_runs_out_of_time_says_so_and_shows_no_long_input(count, words):
    solver = Solver(MISTAKES["counts squares"][0], 30)
    case = (Scenario(8, (0, 0), (7, 7)),) * count
    finding = Finding(*shrink(solver, solver.judge(case), startup=0, seconds=0))
    said = as_text([failure_report(finding, None, Limits())], " ".join)
    assert words in said and "smallest input" not in said and said.count("7 7") <= 2


def test_the_cause_comes_before_the_input(check):
    said = check(MISTAKES["missing jump"][0])[1]
    assert said.index("Likely cause") < said.index("The smallest input that fails")


def test_two_bugs_are_not_explained_as_a_third(check):
    counts_squares = changed("{start: 0}", "{start: 1}", changed("(-2, -1), ", ""))
    assert (
        "cannot move (-2, -1). There is a second mistake: the program counts squares"
        in check(python(counts_squares))[1]
    )
    # Every wrong answer is too high by an even number, as a stack's are.
    avoids = changed(BOUNDS, f"{BOUNDS} and ((a, b) != (1, 2) or end == (1, 2))", changed("(-2, -1), ", ""))
    assert "a stack" not in check(python(avoids))[1]


def test_the_programs_text_cannot_command_the_terminal(check):
    noise = "\x1b[2J\x1b]0;title\x07red\x08\x9b\u202e\x00!".encode()
    _, said = check(python(f"import os; os.write(1, {noise}); os.write(2, {noise})"))
    assert said.isprintable()
    assert "The program printed: red! On standard error: red!" in said


@pytest.mark.parametrize("output", [b"0\r\n", b"0", b" 0 \t\n\n", b"\xef\xbb\xbf0\n", "0\n".encode("utf-16")])
def test_line_ends_spaces_and_byte_order_marks_are_forgiven(output):
    assert Solver(python(f"import os; os.write(1, {output})"), 30).judge((SIMPLEST,)).fault is None


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("no-such-solver", "the program 'no-such-solver' was not found"),
        ("python solver.py", "do not quote the whole command"),
        ("solver.py", "Name a script's interpreter"),
    ],
)
def test_a_program_that_cannot_start_is_bad_usage(check, tmp_path, monkeypatch, name, message):
    (tmp_path / "solver.py").write_text(BFS)
    monkeypatch.chdir(tmp_path)
    status, said = check([name])
    assert status == 2
    assert message in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "after --"),
        (["python", "solver.py"], "after --"),
        (["--fast", "--", "x"], "'--fast' is not an option"),
        *((["--timeout", text, "--", "x"], "seconds above 0") for text in ("0", "nan", "inf", "soon")),
    ],
)
def test_bad_usage_is_explained(capsys, arguments, message):
    with pytest.raises(SystemExit) as stop:
        main(["check", *arguments])
    assert stop.value.code == 2
    assert message in capsys.readouterr().err


def test_the_manuals_tables_are_the_rounds():
    manual = (ROOT / "docs/student/checker.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| ([^|]+) \| (\d+) \| (\d+) \|", manual)
    assert listed == [
        (it.name, str(sum(map(len, it.cases))), str(it.weight)) for task in Task for it in rounds(task)
    ]
    assert [sum(it.weight for it in rounds(task)) for task in Task] == [100, 100]


def test_a_failure_of_several_scenarios_offers_no_single_one_to_watch(check):
    assert "Watch it" not in check(MISTAKES["state left over"][0])[1]
