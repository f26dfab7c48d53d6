"""The commands that we print can be pasted back."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from explorer.cli.command import program
from explorer.formats.quoting import Shell, command_line
from tests.support import ROOT, windows_only

OURS = Path(sys.executable)


@pytest.mark.parametrize("folder", ["plain", "Year 9 (Tom's R&D) $x"])
def test_the_checkers_command_runs_in_the_shell_as_printed(tmp_path, folder):
    script = tmp_path / folder / "main.py"
    script.parent.mkdir()
    shutil.copy(ROOT / "main.py", script)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(ROOT)}, "capture_output": True}
    said = subprocess.run([OURS, script, "check", "--", OURS, "-c", "print(9)"], **options).stdout.decode()
    command = said.splitlines()[-1].strip()
    done = subprocess.run(command.replace(" --size", " --json --size"), shell=True, **options)
    assert '"answer": 9, "expected": 0' in done.stdout.decode(), command


def test_python_has_its_bare_name_only_where_that_leads_to_this_one(monkeypatch, tmp_path):
    python = OURS.parent.resolve() / OURS.name  # the current folder is always given with its links followed
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(sys, "argv", ["main.py"])
    monkeypatch.chdir(python.parents[1])
    monkeypatch.setenv("PATH", str(python.parent))
    assert program() == f"{OURS.name.removesuffix('.exe')} main.py"
    monkeypatch.setenv("PATH", str(tmp_path))
    assert program() == f"{Path(*python.parts[-2:])} main.py"


def test_the_built_program_names_itself(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "KnightExplorer"))
    monkeypatch.chdir(tmp_path)
    assert program() == f".{os.sep}KnightExplorer"


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        (Shell.POSIX, r"""'C:\My Python\python.exe' 'Tom'"'"'s 100%\main.py'"""),
        (Shell.CMD, r'''"C:\My Python\python.exe" "Tom's 100"^%"\main.py"'''),
        (Shell.POWERSHELL, r"& 'C:\My Python\python.exe' 'Tom''s 100%\main.py'"),
    ],
)
def test_each_shell_gets_its_own_quotes(shell, line):
    assert command_line([r"C:\My Python\python.exe", r"Tom's 100%\main.py"], shell) == line
    assert command_line(["python", "main.py"], shell) == "python main.py"


@windows_only
@pytest.mark.parametrize(("shell", "quoted"), [("cmd", '"a b\\main.py"'), ("pwsh", "'a b\\main.py'")])
def test_the_quotes_are_those_of_the_shell_that_started_us(tmp_path, shell, quoted):
    (tmp_path / "a b").mkdir()
    shutil.copy(ROOT / "main.py", tmp_path / "a b")
    stand_in = shutil.copy(os.environ["COMSPEC"], tmp_path / f"{shell}.exe")
    command = f'"{stand_in}" /s /c ""{OURS}" "a b\\main.py" --help"'
    said = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert quoted in said.decode()
