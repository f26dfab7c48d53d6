"""Every command on an output that is closed, full, absent or in an old code page."""

import io
import os
import subprocess
import sys

import pytest

from explorer.cli import main
from tests.support import ROOT

PROGRAM = [sys.executable, str(ROOT / "main.py")]
JUDGE = b"1 8 0 0 7 0"
FULL = "error: cannot write to standard output: no space left on device\n"
COMMANDS = {
    "solve": ["solve"],
    "route": ["route", "--start=a1", "--end=h8"],
    "export": ["export", "out.png"],
    "worksheet": ["worksheet", "out.pdf", "--count=1"],
    "check": ["check", "--", *PROGRAM, "solve"],
    "help": ["--help"],
}


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a command in this process, on a given standard output. Gives its status and standard error."""

    def run_with(arguments, stdout, encoding="utf-8"):
        stderr = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(JUDGE)))
            patch.setattr(sys, "stdout", stdout)
            patch.setattr(sys, "stderr", stderr)
            return main(arguments), stderr.detach().getvalue().decode(encoding)

    return run_with


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", encoding="utf-8") as pipe:
        yield pipe


@pytest.fixture
def full_disk():
    if sys.platform != "linux":
        pytest.skip("needs a device that is always full")
    with open("/dev/full", "w", encoding="utf-8") as device:  # noqa: PTH123
        yield device


@pytest.mark.parametrize("name", COMMANDS)
def test_a_closed_pipe_ends_quietly(name, run, closed_pipe):
    assert run(COMMANDS[name], closed_pipe) == (141 if name == "check" else 0, "")
    assert closed_pipe.closed  # or Python would try the write again as it exits


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_output_is_reported(name, run, full_disk):
    assert run(COMMANDS[name], full_disk) == (2, FULL)
    assert full_disk.closed


@pytest.mark.parametrize(("output", "status", "said"), [("closed_pipe", 0, ""), ("full_disk", 2, FULL)])
def test_the_real_program_adds_nothing_as_it_exits(output, status, said, request):
    stdout = request.getfixturevalue(output)
    done = subprocess.run([*PROGRAM, "solve"], input=JUDGE, stdout=stdout, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.decode()) == (status, said)


def test_an_error_that_nobody_reads_still_gives_its_status(closed_pipe):
    assert subprocess.run([*PROGRAM, "solve"], input=b"x", stderr=closed_pipe).returncode == 2


@pytest.mark.parametrize(("encoding", "times"), [("ascii", "x"), ("cp437", "x"), ("cp1252", "×")])
def test_an_old_code_page_gets_plain_signs_and_loses_no_letter(encoding, times, run):
    stdout = io.TextIOWrapper(io.BytesIO(), encoding)
    assert run(COMMANDS["route"], stdout, encoding) == (0, "")
    assert stdout.buffer.getvalue().startswith(b"a1 -> h8: 6 moves")
    assert f"8 {times} 8" in run(["route", "--start=z9"], stdout, encoding)[1]
    assert r"cannot read \u044f.json" in run(["route", "я.json"], stdout, encoding)[1]


@pytest.fixture
def double_clicked(monkeypatch, tmp_path):
    """Runs the program with no console. Gives its status, and the text of each message box."""

    def start(*arguments):
        boxes = []
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setattr("explorer.cli.message_box.show", boxes.append)
            patch.setattr(sys, "frozen", True, raising=False)
            for name in ("stdin", "stdout", "stderr"):
                patch.setattr(sys, name, None)
            try:
                return main(arguments), boxes
            except SystemExit as stop:
                return stop.code, boxes

    return start


def test_with_no_console_the_window_closes_without_a_word(double_clicked, monkeypatch):
    monkeypatch.setattr("explorer.app.window.run_window", lambda *_: print("a warning", file=sys.stderr))
    assert double_clicked() == (0, [])


@pytest.mark.parametrize(
    ("argument", "status", "words"),
    [("gone.json", 2, "cannot read gone.json"), ("--colour", 2, "--colour"), ("--help", 0, "--size N")],
)
def test_with_no_console_an_error_at_the_start_gets_a_box(double_clicked, argument, status, words):
    ended, (box,) = double_clicked(argument)
    assert ended == status and words in box


def test_a_bug_at_the_start_gets_a_box_that_names_the_report(double_clicked, monkeypatch, settings_folder):
    monkeypatch.setattr("explorer.app.window.open_window", lambda: 1 / 0)
    status, (box,) = double_clicked()
    report = settings_folder / "error-report.txt"
    assert status == 2 and str(report) in box and "Traceback" not in box
    assert "ZeroDivisionError" in report.read_text()


def test_with_no_output_a_file_is_still_written_but_an_answer_is_refused(double_clicked, tmp_path):
    assert double_clicked("export", "out.png") == (0, []) and (tmp_path / "out.png").exists()
    assert double_clicked(*COMMANDS["route"])[0] == 2
