"""Following programs as people write them: every right one is followed and never accused."""

import json
import shutil
import subprocess
import sys
from itertools import product

import pytest

from explorer.cli import main
from explorer.programs import probe
from explorer.programs.choosing import built, chosen_for
from explorer.programs.diagnosis.diagnoser import Diagnoser
from explorer.programs.diagnosis.mistake import Flaw
from explorer.programs.scenario import TRIAL, Scenario, all_pairs
from explorer.programs.solver import _machines_python
from explorer.programs.source import read_source
from tests import oracle
from tests.programs.library import (
    BEGIN,
    BFS,
    OTHERS,
    PRINT,
    RIGHT,
    WRONG,
    changed,
    faulty_line,
    give_up_early,
    needs,
    saved,
)

CORNERS = Scenario(8, (0, 0), (7, 7))
SCENARIOS = CORNERS, Scenario(4, (3, 0), (2, 1)), Scenario(13, (6, 1), (7, 3)), Scenario(5, (2, 2), (2, 2))
TELLING = changed(
    "queue.append((a, b))\n",
    'queue.append((a, b)); print("add", a, b, file=sys.stderr)\n',
    "import sys\n" + changed("popleft()\n", 'popleft(); print("take", x, y, file=sys.stderr)\n'),
)


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    monkeypatch.setattr("explorer.programs.diagnosis.diagnoser.LEAST_SECONDS", 1.5)


def follow(folder, text, *scenarios):
    with built(read_source(saved(folder, text))) as solver:
        diagnoser = Diagnoser(chosen_for(solver))
        return [diagnoser.on_board(scenario) for scenario in scenarios]


@pytest.fixture
def watch(capsys, tmp_path):
    """Runs `watch --json` on a text, or on a command. Gives the object."""

    def run(program, options="--start a1 --end h8", name="solver.py"):
        given = ["--", *program] if isinstance(program, list) else [str(saved(tmp_path, program, name))]
        words = [*options.split(), "--json"]
        assert main(["watch", *words, *given]) == 0
        printed, run.errors = capsys.readouterr()
        return json.loads(printed)

    return run


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_followed_and_not_accused(name, tmp_path):
    with built(read_source(saved(tmp_path, RIGHT[name]))) as solver:
        assert not solver.judge(tuple(all_pairs(5))).fault
        diagnoses = list(map(Diagnoser(solver).on_board, SCENARIOS))
    for (size, start, end, _), diagnosis in zip(SCENARIOS, diagnoses, strict=True):
        assert diagnosis.following.is_followed and diagnosis.mistake is None and not diagnosis.verdict.fault
        entries = diagnosis.followed.search.entries if start != end else []
        assert {entry.square for entry in entries if not entry.parent} <= {start, end}
        for entry in (it for it in entries if it.parent):
            (x, y), (a, b) = entry.parent.square, entry.square
            assert entry.line and abs((x - a) * (y - b)) == 2, (size, entry.square)
    assert len(diagnoses[0].followed.search.steps) >= 15 and len(diagnoses[0].followed.search.entries) >= 40


@pytest.mark.parametrize(
    "name", ["a square as one number", "reads the front and then deletes it", "Dijkstra"]
)
def test_the_takes_are_the_programs_own_whatever_their_spelling(name, watch):
    taken = [tuple(it) for it in watch(RIGHT[name], "--size 21 --start 3,17 --end 20,0")["taken"]]
    depths, layer = {(3, 17): 0}, [(3, 17)]
    for square in layer:
        for x, y in product(range(21), repeat=2):
            if abs((x - square[0]) * (y - square[1])) == 2 and (x, y) not in depths:
                depths[x, y] = depths[square] + 1
                layer.append((x, y))
    seen = [depths[square] for square in taken]
    assert seen == sorted(seen) and len(set(taken)) == len(taken) and (20, 0) in taken
    assert {it for it in depths if depths[it] < depths[20, 0]} <= set(taken)


MISTAKES = {
    "a stack": (
        CORNERS,
        Flaw.WRONG_ORDER,
        (2, 4),
        "c5 gets depth 4, but 2 moves will do. Line 8 takes the newest",
    ),
    "recursion in place of a queue": (CORNERS, Flaw.WRONG_ORDER, (6, 4), "follows one route to its end"),
    "A* with squares across plus squares up": (
        Scenario(9, (0, 0), (8, 4)),
        Flaw.WRONG_ORDER,
        (6, 3),
        "estimate",
    ),
    "a mistyped jump": (CORNERS, Flaw.MISTYPED_JUMP, (3, 0), "A knight cannot move from b3 to d1"),
    "a jump twice, and so one missing": (
        CORNERS,
        Flaw.MISSING_JUMP,
        (3, 1),
        "(+2, -1) is missing from line 3",
    ),
    "> for >= in the bound, with an array that is not cleared": (
        CORNERS,
        Flaw.WRONG_BOUND,
        (4, 8),
        "off the board",
    ),
    "two-sided, with bounds that count from 1": (SCENARIOS[2], Flaw.WRONG_BOUND, (8, 0), "on the edge"),
    "the count rises for each square taken": (CORNERS, Flaw.MISCOUNT, (7, 7), "The search is right"),
    "the count rises for each jump tried": (
        Scenario(4, (0, 0), (2, 1)),
        Flaw.MISCOUNT,
        (2, 1),
        "adds 1 to “moves”",
    ),
    "counts squares, not moves": (CORNERS, Flaw.MISCOUNT, (7, 7), "off by one"),
    "every row of the grid is the same list": (CORNERS, Flaw.SHARED_ROWS, (3, 1), "every row of far"),
    "a fixed bound": (SCENARIOS[1], Flaw.FIXED_BOUND, (4, 2), "run from 0 to 3"),
    "marks when it takes, and skips nothing": (CORNERS, Flaw.REPEATS, (4, 5), "again and again"),
    "an index past the end of the grid": (CORNERS, Flaw.CRASH, (3, 6), "IndexError"),
    "start = end is not handled": (SCENARIOS[3], Flaw.START_IS_END, (2, 2), "must give 0"),
    "a call for each square": (Scenario(60, (0, 0), (59, 59)), Flaw.STACK_OVERFLOW, None, "RecursionError"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_has_its_square_its_line_and_its_reason(name, tmp_path, monkeypatch):
    scenario, flaw, square, words = MISTAKES[name]
    if flaw is Flaw.REPEATS:
        give_up_early(monkeypatch)
    (diagnosis,) = follow(tmp_path, WRONG[name], scenario)
    mistake = diagnosis.mistake
    assert mistake.flaw is flaw and words in mistake.text, mistake.text
    if square:
        assert (mistake.square, mistake.line) == (square, faulty_line(WRONG[name]))
    assert diagnosis.witness.fault and diagnosis.followed.search.steps


def test_a_depth_that_is_too_high_comes_with_a_true_shorter_way(tmp_path):
    (diagnosis,) = follow(tmp_path, WRONG["a stack"], CORNERS)
    way = list(diagnosis.mistake.better)
    assert oracle.is_route(8, way) and (way[0], way[-1], len(way)) == ((0, 0), (2, 4), 3)


@pytest.mark.parametrize("end", [(3, 0), (4, 2), (7, 1), (0, 6)])
def test_an_answer_that_is_off_by_one_by_chance_does_not_move_the_blame(end, tmp_path):
    (diagnosis,) = follow(tmp_path, changed("(1, -2)", "(1, -1)"), Scenario(8, (0, 0), end))
    assert diagnosis.mistake.line == 3


SKIPPING = "if a < 0 or b < 0 or a >= size or b >= size: break\n            if (a, b) not in depth:"
BREAKING = changed("if 0 <= a < size and 0 <= b < size and (a, b) not in depth:", SKIPPING)


@pytest.mark.parametrize(
    ("text", "end", "flaw", "line"),
    [
        (changed("(x, y) == end", "[x, y] == end"), (0, 0), Flaw.MISSES_THE_END, 10),
        (changed("(x, y) == end", "[x, y] == end"), (3, 3), Flaw.MISSES_THE_END, 10),
        (
            changed(
                "(x, y) == end:\n            return depth[end]",
                "x == end[0]:\n            return depth[x, y]",
            ),
            (0, 1),
            Flaw.STOPS_EARLY,
            10,
        ),
        (
            changed(
                "(x, y) == end:\n            return depth[end]",
                "x == end[0]:\n            return depth[x, y]",
            ),
            (4, 7),
            Flaw.STOPS_EARLY,
            10,
        ),
        (changed("in JUMPS:", "in JUMPS[::2]:"), (2, 1), Flaw.MISSING_JUMP, 12),
        (changed("x + dx, y + dy", "x + dx, y + dx"), (2, 1), Flaw.MISTYPED_JUMP, 13),
        (changed("x + dx, y + dy", "start[0] + dx, start[1] + dy"), (0, 2), Flaw.REFUSED_SQUARE, 13),
        (changed("    return -1", "        return -1"), (0, 2), Flaw.STOPS_EARLY, 17),
        (changed("    return -1", "        return -1"), (1, 2), Flaw.STOPS_EARLY, 17),
        (changed("{start: 0}", "{start: 1}"), (0, 2), Flaw.MISCOUNT, 6),
        (changed("depth[x, y] + 1", "depth[x, y] + 2"), (0, 2), Flaw.MISCOUNT, 15),
        (changed("depth[x, y] + 1", "depth[x, y]"), (0, 2), Flaw.MISCOUNT, 15),
        (changed("return depth[end]", "return depth[end] * 2 + 3"), (0, 0), Flaw.UNKNOWN, 11),
        (BREAKING, (2, 0), Flaw.REFUSED_SQUARE, 14),
    ],
)
def test_a_symptom_is_not_taken_for_the_cause(tmp_path, text, end, flaw, line):
    (diagnosis,) = follow(tmp_path, text, Scenario(8, (0, 0), end))
    assert (diagnosis.mistake.flaw, diagnosis.mistake.line) == (flaw, line)


def test_swapped_coordinates_are_not_called_a_miscount(tmp_path):
    (diagnosis,) = follow(
        tmp_path, changed(PRINT, "print(solve(size, start, end[::-1]))"), Scenario(8, (1, 0), (0, 2))
    )
    assert diagnosis.mistake.flaw is Flaw.SWAPPED


@pytest.mark.usefixtures("real_starts")
def test_the_json_is_as_the_manual_says(watch):
    said = watch(WRONG["a stack"], "--start a1 --end e5")
    assert list(said) == ["answer", "expected", "taken", "mistake"] and said["expected"] == 4
    assert said["taken"][:4] == [[0, 0], [2, 1], [1, 3], [0, 5]]
    assert said["mistake"] | {"text": ""} == {"square": [2, 4], "line": 8, "text": ""}
    assert watch(BFS, "--start a1 --end b3") == {
        "answer": 1,
        "expected": 1,
        "taken": [[0, 0], [1, 2]],
        "mistake": None,
    }


def test_a_program_that_cannot_be_followed_has_its_answer_checked_and_is_told_how(watch):
    said = watch("input(); print(7)")
    assert (said["answer"], said["expected"], said["taken"]) == (7, 6, [])
    assert said["mistake"]["text"].startswith("It answers 7, but 6 moves will do.")
    assert "take X Y" in watch.errors


def test_any_command_takes_part_by_printing(watch):
    command = [sys.executable, "-c"]
    assert watch([*command, TELLING]) == watch(BFS)
    mistake = watch([*command, changed("popleft", "pop", TELLING)])["mistake"]
    assert (mistake["square"], mistake["line"]) == ([2, 4], None) and "That is a stack" in mistake["text"]


def test_takes_alone_are_enough_to_be_watched(watch):
    assert watch([sys.executable, "-c", changed('"add"', '"note"', TELLING)]) == watch(BFS)


def test_python_in_a_command_is_followed_like_a_file(watch, tmp_path):
    assert watch([sys.executable, str(saved(tmp_path, WRONG["a stack"]))])["mistake"]["line"] == 8


@needs("gcc")
def test_c_is_compiled_and_followed_by_what_it_prints(watch):
    text = changed("/* take */", 'fprintf(stderr, "take %d %d\\n", x, y);', OTHERS["C"])
    text = changed("/* add */", 'fprintf(stderr, "add %d %d\\n", a, b);', text)
    assert watch(text, name="solver.c")["taken"][:20] == watch(BFS)["taken"][:20]
    assert "is off the board" in watch(changed("a >= n", "a > n", text), name="solver.c")["mistake"]["text"]


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ("--piece king --start a1 --end d1", 3),
        ("--block b3 c2 --start a1 --end h8", None),
        ("--size 9x4 --piece queen --block b2 --start a1 --end d4", 2),
        ("--fen 7N/8/8/3q4/8/8/8/8 --avoid-attacks --end a1", 8),
        ("--size 3 --start a1 --end b2", None),
    ],
)
def test_a_function_is_watched_on_any_board(watch, options, moves):
    said = watch(OTHERS["function"], options)
    assert (said["answer"], said["expected"], said["mistake"]) == (moves, moves, None) and said["taken"]


@pytest.mark.usefixtures("real_starts")
def test_a_king_shows_what_a_knight_hides(watch):
    text = OTHERS["function that marks when it takes"]
    assert watch(text)["mistake"] is None
    said = watch(text, "--piece king --start a1 --end d1")
    assert said["answer"] > 3 and said["mistake"]["line"] == faulty_line(text)


def test_a_function_must_say_none_where_there_is_no_route(watch):
    said = watch(changed("return None", "return -1", OTHERS["function"]), "--block b3 c2 --start a1 --end h8")
    assert "It answers -1, but there is no route" in said["mistake"]["text"]


def test_a_crash_has_its_line_and_the_search_up_to_there(watch):
    said = watch(changed("a, b = x + dx", "1 / (x - 3); a, b = x + dx"))
    assert (said["answer"], said["mistake"]["line"], said["taken"][-1][0]) == (None, 13, 3)
    assert (
        "ZeroDivisionError" in said["mistake"]["text"]
        and said["taken"] == watch(BFS)["taken"][: len(said["taken"])]
    )


@pytest.mark.usefixtures("real_starts")
def test_a_syntax_error_has_its_line(watch):
    assert watch(changed("while queue:", "while queue"))["mistake"]["line"] == 8


def test_an_endless_loop_is_stopped_with_its_line_and_its_search(watch, monkeypatch):
    give_up_early(monkeypatch)
    said = watch(changed("return depth[end]", "while True: x += 1"))
    assert (
        "still running" in said["mistake"]["text"]
        and said["mistake"]["line"] == 11
        and len(said["taken"]) == 64
    )


def test_a_square_that_never_leaves_the_queue_is_named(watch, monkeypatch):
    give_up_early(monkeypatch)
    mistake = watch(changed("queue.popleft()", "queue[0]"))["mistake"]
    assert mistake["line"] == 9 and "a1 is taken again and again" in mistake["text"]


def test_a_search_that_never_ends_is_capped(tmp_path, monkeypatch):
    give_up_early(monkeypatch)
    text = changed("(x, y) == end", "False", changed(" and (a, b) not in depth", ""))
    (diagnosis,) = follow(tmp_path, text, TRIAL)
    assert diagnosis.followed.search.is_cut and len(diagnosis.followed.search.entries) < 25_000
    assert diagnosis.mistake.flaw in (Flaw.REPEATS, Flaw.MARKS_LATE)


def test_the_largest_board_is_followed_to_the_end(tmp_path):
    (diagnosis,) = follow(tmp_path, BFS, Scenario(300, (0, 0), (299, 299)))
    assert (len(diagnosis.followed.search.entries), diagnosis.followed.search.is_cut, diagnosis.mistake) == (
        90_000,
        False,
        None,
    )


SAVED_AS = {
    "Windows": ("solver.py", BFS.replace("\n", "\r\n").encode("utf-8-sig")),
    "Notepad": ("solver.py.txt", BFS.encode("utf-16")),
    "old code page": ("SOLVER.PY", f"# 나이트\n{BFS}".encode("cp949")),
    "declared code page": ("my solver (1).py", f"# -*- coding: gbk -*-\n# 骑士\n{BFS}".encode("gbk")),
    "web page": ("-x.py", BFS.replace("    ", "\xa0" * 4).encode()),
    "a library's name": ("collections.py", BFS.encode()),
    "the probe's name": ("probe.py", BFS.encode()),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.usefixtures("real_starts")
def test_a_file_as_people_save_it_is_the_same_program(way, tmp_path):
    name, data = SAVED_AS[way]
    (tmp_path / name).write_bytes(data)
    with built(read_source(tmp_path / name)) as solver:
        diagnosis = Diagnoser(solver).on_board(CORNERS)
    assert (diagnosis.verdict.answers, len(diagnosis.followed.search.steps)) == ([6], 64)
    assert [it.name for it in tmp_path.iterdir()] == [name]


@pytest.mark.usefixtures("real_starts")
def test_its_own_modules_come_along(watch, tmp_path):
    saved(tmp_path, "ZERO = 0", "constants.py")
    assert (
        watch("from constants import ZERO\n" + changed(BEGIN, "    depth = {start: ZERO}\n"))["answer"] == 6
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solver.py --piece king --start a1 --end b2 --json", "handles only a knight"),
        ("solver.py --size 3 --start a1 --end b2 --json", "from 4 × 4 to 300 × 300"),
        ("solver.py --start a1 --json", "add --start and --end"),
        ("--start a1 --end b2 --json", "needs a program"),
        ("missing.py --json", "cannot read missing.py"),
        ("notes.md --json", "give its command after --"),
    ],
)
def test_bad_usage_is_explained(arguments, message, tmp_path, monkeypatch, capsys):
    saved(tmp_path, BFS), saved(tmp_path, BFS, "notes.md"), monkeypatch.chdir(tmp_path)
    assert main(["watch", *arguments.split()]) == 2 and message in capsys.readouterr().err


@pytest.mark.usefixtures("real_starts")
def test_the_built_program_uses_the_machines_python_or_says_that_there_is_none(tmp_path, monkeypatch, capsys):
    arguments = ["watch", str(saved(tmp_path, BFS)), "--start=a1", "--end=h8", "--json"]
    python = sys.executable
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "KnightExplorer")
    for found, status, words in ((None, 2, "no Python 3.8"), (python, 0, '"answer": 6')):
        _machines_python.cache_clear()
        monkeypatch.setattr(shutil, "which", lambda name, found=found: found)
        assert main(arguments) == status and words in "".join(capsys.readouterr())


def test_the_probe_needs_nothing_but_the_standard_library():
    script = f"import sys; sys.path.append({probe.__path__[0]!r} + '/..'); import probe.start"
    assert subprocess.run([sys.executable, "-I", "-S", "-B", "-c", script]).returncode == 0
