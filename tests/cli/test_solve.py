import io
import itertools
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from explorer.cli import main
from tests import oracle
from tests.support import CASES, ROOT, run_main

METHODS = ["formula", "bidirectional", "bfs"]
SAMPLE = b"3\n8\n0 0\n7 0\n100\n0 0\n30 50\n10\n1 1\n1 1\n"
ANSWERS = "5\n28\n0\n"
LIMIT = 100_000_000

needs_cases = pytest.mark.skipif(not (CASES / "judge").is_dir(), reason="the textbook's files are absent")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs pseudo-terminals and signals")


@pytest.fixture
def solve(capsys, monkeypatch):
    """Run the command in this process. Returns its exit status, standard output and standard error."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["solve", *map(str, arguments)]), *capsys.readouterr()

    return run


@contextmanager
def started(*arguments, **streams):
    command = [sys.executable, ROOT / "main.py", "solve", *arguments]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | streams
    with subprocess.Popen(command, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def terminal():
    """The two ends of a pseudo-terminal: the user's and the program's."""
    ends = os.openpty()
    yield ends
    for end in ends:
        os.close(end)


def read_until(screen, pattern):
    seen = b""
    while not re.search(pattern, seen):
        assert select.select([screen], [], [], 60)[0], seen
        seen += os.read(screen, 4096)
    return seen


@pytest.fixture
def long_run(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("50000\n" + "300 0 0 299 299\n" * 50_000)
    return path


def test_the_real_program_answers_without_slow_imports():
    status, out, err = run_main("solve", stdin=SAMPLE, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert (status, out) == (0, ANSWERS)
    imported = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert "explorer.solver.formula" in imported
    assert not imported & {"numpy", "pygame", "argparse", "dataclasses"}


@needs_cases
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", ["a1", "a2", "a3", "a4", "a5"])
def test_textbook_files(solve, name, method):
    path, flags = CASES / "judge" / f"{name}.in", ["--lenient"] * (name == "a3")
    status, out, err = solve(path, "--method", method, *flags)
    assert (status, out.split()) == (0, path.with_suffix(".out").read_text().split())
    assert err.startswith("warning: line 10, scenario 3: ") if flags else not err


@needs_cases
def test_the_textbook_file_with_a_square_off_the_board_is_refused(solve):
    status, out, err = solve(CASES / "judge" / "a3.in")
    assert (status, out) == (2, "")
    assert re.fullmatch(r"error: line 10, scenario 3: .*--lenient.*\n", err)


@pytest.mark.parametrize("method", METHODS)
def test_every_scenario_on_the_smallest_boards(solve, method):
    rows = [(size, *ends) for size in range(1, 5) for ends in itertools.product(range(size), repeat=4)]
    moves = [oracle.distances(row[0], row[1:3]).get(row[3:], -1) for row in rows]
    status, out, err = solve("--method", method, stdin=f"{len(rows)} {rows}".encode())
    assert (status, list(map(int, out.split())), err) == (0, moves, "")


def test_many_scenarios_and_none(solve):
    assert solve("-", stdin=b"45000\n" + SAMPLE[2:] * 15_000) == (0, ANSWERS * 15_000, "")
    assert solve(stdin=b"0\n") == (0, "", "")


def test_a_late_fault_prints_no_answers(solve):
    assert solve(stdin=b"4\n" + SAMPLE[2:] + b"8\n0 0\n0 x\n")[:2] == (2, "")


@pytest.mark.parametrize(("method", "limit"), [("formula", 10**9), ("bidirectional", 2000), ("bfs", 2000)])
def test_the_side_limit_from_both_sides(solve, method, limit):
    scenario = f"{limit - 1} {limit - 1} {limit - 2} {limit - 2}"
    assert solve("--method", method, stdin=f"1 {limit} {scenario}".encode()) == (0, "4\n", "")
    status, out, err = solve("--method", method, stdin=f"1 {limit + 1} {scenario}".encode())
    assert (status, out) == (2, "")
    assert f"from 1 to {limit:,}" in err
    assert ("--method formula" in err) == (method != "formula")


def test_the_size_limit_from_both_sides(solve, tmp_path):
    assert solve(stdin=SAMPLE.ljust(LIMIT)) == (0, ANSWERS, "")
    message = "error: {} is larger than the limit of 100 MB\n"
    assert solve(stdin=SAMPLE.ljust(LIMIT + 1)) == (2, "", message.format("standard input"))
    path = tmp_path / "large.txt"
    with path.open("wb") as file:
        file.truncate(LIMIT + 1)
    assert solve(path) == (2, "", message.format(path))
    path.unlink()


@needs_posix
def test_an_endless_pipe_is_refused():
    with started(bufsize=0) as process:
        with pytest.raises(BrokenPipeError):
            for _ in range(1000):
                process.stdin.write(b"1\n" * 500_000)
        assert process.wait(60) == 2
        assert b"100 MB" in process.stderr.read()


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_file(solve, tmp_path, name):
    status, out, err = solve(tmp_path / name)
    assert (status, out) == (2, "")
    assert err.startswith(f"error: cannot read {tmp_path / name}: ")


def test_an_unknown_method_is_bad_usage(solve):
    with pytest.raises(SystemExit, match="2"):
        solve("--method", "dfs")


@needs_posix
@pytest.mark.parametrize(("descriptor", "name"), [(0, "input"), (1, "output")])
def test_a_closed_standard_stream_is_reported(descriptor, name):
    status, _, err = run_main("solve", preexec_fn=lambda: os.close(descriptor))
    assert status == 2
    assert err.startswith(f"error: standard {name} is closed")


def test_a_closed_pipe_ends_quietly(long_run):
    with started(long_run) as process:
        assert process.stdout.readline().strip() == b"200"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@needs_posix
def test_waiting_on_a_terminal_says_so(terminal):
    user, program = terminal
    with started(stdin=program, stderr=program) as process:
        assert read_until(user, rb"Ctrl\+D").startswith(b"Waiting for judge text")
        os.write(user, SAMPLE + b"\x04")
        assert (process.wait(60), process.stdout.read().decode()) == (0, ANSWERS)


@needs_posix
def test_a_long_run_shows_progress_and_ctrl_c_ends_it_quietly(terminal, long_run):
    user, program = terminal
    # A shell's background job inherits an ignored SIGINT, so the child is given the usual one.
    usual = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with started(long_run, "--method", "bfs", stderr=program, **usual) as process:
        seen = read_until(user, rb"%\)")
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        os.write(program, b"$")
        seen += read_until(user, rb"\$")
        assert re.fullmatch(rb"(\rsolved [\d,]+ of 50,000 \(\d+%\))+\r +\r\$", seen)
        assert set(process.stdout.read().split()) == {b"200"}


def test_no_progress_without_a_terminal(solve, monkeypatch):
    monkeypatch.setattr("explorer.cli.streams.Progress.QUIET_SECONDS", 0)
    assert solve("--method", "bfs", stdin=SAMPLE) == (0, ANSWERS, "")


def test_the_examples_in_the_manual(solve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/student/judge.md").read_text("utf-8")
    examples = re.findall(r"(?m)^\$ (cat|knight-explorer solve) (.*)\n([^$`]*)", manual)
    assert len(examples) == manual.count("\n$ ") > 0
    for command, arguments, shown in examples:
        if command == "cat":
            Path(arguments).write_text(shown, "utf-8")
        else:
            _, out, err = solve(*arguments.split())
            assert err + out == shown
