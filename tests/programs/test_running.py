"""Running a program that misbehaves: nothing blocks, and nothing is left behind."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from explorer.programs import usage
from explorer.programs.run import Limits, run_program
from tests.support import ROOT, windows_only

pytestmark = pytest.mark.usefixtures("real_starts")
linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere, orphans vanish only after a delay"
)
not_under_wine = pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine gives no CPU time")


def python(source, *arguments):
    return [sys.executable, "-I", "-S", "-c", source, *arguments]


def parent(pid_file, then, new_session=False):
    """A program that starts a sleeping child, and records both process ids."""
    sleeper = python("import time; time.sleep(60)")
    return python(
        "import os, subprocess, sys, time\n"
        f"child = subprocess.Popen({sleeper}, start_new_session={new_session})\n"
        "with open(sys.argv[1] + '.part', 'w') as file: print(os.getpid(), child.pid, file=file)\n"
        f"os.rename(file.name, sys.argv[1])\n{then}",
        str(pid_file),
    )


def assert_ended(pid_file):
    program, child = map(int, pid_file.read_text().split())
    for pid in (program, child):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_arguments_reach_the_program_as_given():
    arguments = ["$HOME", "*", "a b", "--", ";"]
    run = run_program(python("import sys; print(sys.argv[1:])", *arguments), "", Limits())
    assert run.output == f"{arguments}\n"


def test_a_program_need_not_read_its_input():
    run = run_program(python("print(1)"), "0 0\n" * 500_000, Limits())
    assert (run.status, run.output) == (0, "1\n")


def test_a_flood_on_standard_error_is_no_fault_and_its_end_is_kept():
    run = run_program(python("import sys; sys.stderr.write('x' * 5_000_000 + 'end'); print(1)"), "", Limits())
    assert (run.status, run.output, run.overflowed) == (0, "1\n", False)
    assert len(run.errors) == Limits().output and run.errors.endswith("end")


@linux_only
@pytest.mark.parametrize("new_session", [False, True])
@pytest.mark.parametrize("then", ["print(0)", "1 / 0", "while True: print('0' * 99)"])
def test_no_process_outlives_a_run(tmp_path, then, new_session):
    run_program(parent(tmp_path / "pids", then, new_session), "", Limits())
    assert_ended(tmp_path / "pids")


@linux_only
def test_other_children_are_left_alone():
    with subprocess.Popen(python("import sys; sys.stdin.read()"), stdin=subprocess.PIPE) as bystander:
        run_program(python(""), "", Limits())
        assert bystander.poll() is None


@linux_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_no_process_outlives_an_interrupted_check(tmp_path, name):
    pids, number = tmp_path / "pids", signal.Signals[name]
    command = [sys.executable, ROOT / "main.py", "check", "--", *parent(pids, "time.sleep(60)")]

    def as_in_a_terminal():
        signal.signal(number, signal.SIG_DFL)  # a background job inherits an ignored SIGINT

    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as checker:
        while not pids.exists() and checker.poll() is None:
            time.sleep(0.01)
        checker.send_signal(number)
        assert (checker.stderr.read(), checker.wait()) == (b"", 128 + number)
    assert_ended(pids)


@linux_only
@pytest.mark.parametrize(("own", "too_much"), [(0, False), (25, True)])
def test_pages_that_nine_processes_share_count_once(own, too_much):
    source = (
        "import os, time\n"
        "shared = b'x' * 120_000_000\n"
        "any(os.fork() == 0 for _ in range(8))\n"
        f"own = b'y' * {own} * 1_000_000\n"
        f"time.sleep({60 if too_much else 1})"
    )
    assert run_program(python(source), "", Limits(memory=250_000_000)).out_of_memory == too_much


@not_under_wine
@pytest.mark.parametrize("has_lists", sorted({False, usage._LISTS_CHILDREN}))
def test_a_grandchild_that_a_thread_has_started_counts(monkeypatch, has_lists):
    monkeypatch.setattr(usage, "_LISTS_CHILDREN", has_lists)
    child = python(f"import subprocess; subprocess.run({python('while True: pass')})")
    program = python(
        f"import subprocess, threading; threading.Thread(None, subprocess.run, args=[{child}]).start()"
    )
    run = run_program(program, "", Limits(seconds=0.3))
    assert run.status is None and run.seconds >= 0.3


@not_under_wine
def test_the_limit_is_on_cpu_time_with_that_of_children():
    assert run_program(python("import time; time.sleep(1)"), "", Limits(seconds=0.5)).status == 0
    spinning = python(f"import subprocess; subprocess.run({python('while True: pass')})")
    run = run_program(spinning, "", Limits(seconds=0.3))
    assert (run.status, run.was_held_up) == (None, False) and run.seconds >= 0.3


@not_under_wine
@pytest.mark.parametrize(
    ("source", "was_held_up"), [("import time; time.sleep(60)", False), ("while True: pass", True)]
)
def test_the_clock_stops_a_program_that_waits_and_tells_it_from_one_that_is_held_up(
    monkeypatch, source, was_held_up
):
    monkeypatch.setattr(Limits, "clock", 1.0)
    monkeypatch.setattr("explorer.programs.run.ASLEEP", 0.08)
    run = run_program(python(source), "", Limits())
    assert (run.status, run.was_held_up) == (None, was_held_up)


@windows_only
def test_a_program_is_found_on_the_path_and_not_beside_our_interpreter(tmp_path, monkeypatch):
    shutil.copy(os.environ["COMSPEC"], tmp_path / "python.exe")
    monkeypatch.setenv("PATH", f"{tmp_path};{os.environ['PATH']}")
    assert run_program(["python", "/c", "echo", "theirs"], "", Limits()).output.strip() == "theirs"


@windows_only
@pytest.mark.parametrize("name", ["launch", "launch.cmd", "R&D tools\\launch", "R&D tools/launch.cmd"])
def test_a_cmd_launcher_runs_with_its_input_and_arguments(tmp_path, monkeypatch, name):
    folder = tmp_path / "R&D tools"
    folder.mkdir()
    (tmp_path / "echo.py").write_text("import sys; print(input(), sys.argv[1:]); sys.exit(3)")
    (folder / "launch").write_text("#!/bin/sh")  # as npm and Gradle leave beside their .cmd
    (folder / "launch.cmd").write_text(f'@"{sys.executable}" echo.py %*\n')
    monkeypatch.setenv("PATH", f"{os.environ['PATH']};{folder}")
    monkeypatch.chdir(tmp_path)
    arguments = ["a b", "c&d", "e f\\"]
    run = run_program([name, *arguments], "input\n", Limits())
    assert (run.status, run.output) == (3, f"input {arguments}\n")


@linux_only
@pytest.mark.parametrize("original", ["", "/opt/mine"])
def test_the_built_programs_libraries_are_not_passed_on(monkeypatch, original):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original)
    assert run_program(["sh", "-c", "echo $LD_LIBRARY_PATH"], "", Limits()).output == f"{original}\n"
