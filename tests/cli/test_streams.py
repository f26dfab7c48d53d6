"""Every command on an output that is closed, full, absent or in an old code page."""

import os
import subprocess
import sys

import pytest

from explorer.cli import main
from tests.support import ROOT

PROGRAM = [sys.executable, str(ROOT / "main.py")]
COMMANDS = {
    "solve": ["solve"],
    "route": ["route", "--start=a1", "--end=h8"],
    "export": ["export", "out.png"],
    "worksheet": ["worksheet", "out.pdf", "--count=1"],
    "check": ["check", "--", *PROGRAM, "solve"],
    "help": ["--help"],
}


def run(arguments, folder, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*PROGRAM, *arguments], input=b"1 8 0 0 7 0", cwd=folder, timeout=120, **options)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_closed_pipe_ends_quietly(name, closed_pipe, tmp_path):
    done = run(COMMANDS[name], tmp_path, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (141 if name == "check" else 0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_output_is_reported(name, tmp_path):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = run(COMMANDS[name], tmp_path, stdout=full)
    assert done.returncode == 2
    assert done.stderr == b"error: cannot write to standard output: no space left on device\n"


def test_an_error_that_nobody_reads_still_gives_its_status(closed_pipe, tmp_path):
    assert run(["route", "--start=z9"], tmp_path, stderr=closed_pipe).returncode == 2


@pytest.mark.parametrize(("encoding", "times"), [("ascii", "x"), ("cp437", "x"), ("cp1252", "×")])
def test_an_old_code_page_gets_plain_signs_and_loses_no_letter(encoding, times, tmp_path):
    old = os.environ | {"PYTHONIOENCODING": encoding}
    assert run(COMMANDS["route"], tmp_path, env=old).stdout.startswith(b"a1 -> h8: 6 moves")
    assert f"8 {times} 8" in run(["route", "--start=z9"], tmp_path, env=old).stderr.decode(encoding)
    assert rb"cannot read \u044f.json" in run(["route", "я.json"], tmp_path, env=old).stderr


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
