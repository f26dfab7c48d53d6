"""What a confined program can and cannot do, tried on decoy files and a listener of the test's own."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from explorer.cli import main
from explorer.programs import sandbox
from explorer.programs.building import building
from explorer.programs.room import Terms
from explorer.programs.sandbox import Allowed, system_files
from explorer.programs.source import read_source
from tests.programs.library import SUM, SUMS, all_saved, needs, rows_in, saved, scores_in

pytestmark = pytest.mark.usefixtures("real_starts")
has_a_sandbox = pytest.mark.skipif(bool(sandbox.why_unconfined()), reason="this system has no sandbox")

TRIES = """
import json, os, socket, subprocess, sys, time
decoy, port, unix, answers, bystander = json.loads(input())
tries = dict(
    own=lambda: (open("note", "x").close(), open(os.environ["TMPDIR"] + "/note", "x").close()),
    stdin=lambda: open("/dev/stdin").read()[0],
    library=lambda: __import__("numpy").zeros(1),
    read=lambda: open(decoy).read(),
    list=lambda: os.listdir(os.path.dirname(decoy)),
    answers=lambda: open(answers).read(),
    child=lambda: subprocess.run(["cat", decoy], check=True, capture_output=True),
    link=lambda: (os.symlink(decoy, "link"), open("link").read()),
    create=lambda: open(decoy + "2", "w").close(),
    append=lambda: open(decoy, "a").close(),
    truncate=lambda: os.truncate(decoy, 0),
    mode=lambda: (os.chmod(decoy, 0o777), os.utime(decoy, (0, 0)), 1 / (os.stat(decoy).st_mtime == 0)),
    delete=lambda: os.remove(decoy),
    variable=lambda: os.environ["DECOY"],
    parents_variables=lambda: open(f"/proc/{bystander}/environ").read(),
    tcp=lambda: socket.create_connection(("127.0.0.1", port)),
    udp=lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", port)),
    unix=lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", unix),
    signal=lambda: os.kill(bystander, 0),
)
for name, attempt in tries.items():
    try:
        attempt()
        print(name)
    except Exception:
        pass
"""


@has_a_sandbox
@pytest.mark.skipif(sys.platform != "linux", reason="some of the tries are Linux's")
def test_a_program_has_its_own_folder_and_its_language_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("DECOY", "secret")
    decoy, program = saved(tmp_path, "secret", "decoy"), read_source(saved(tmp_path, TRIES))
    before = decoy.stat()
    answers = Path(sandbox.__file__).parents[1] / "solver/formula.py"
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
        unix = cleanup.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        unix.bind(str(tmp_path / "s"))
        bystander = cleanup.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        given = json.dumps(
            [str(decoy), listener.getsockname()[1], unix.getsockname(), str(answers), bystander.pid]
        )
        with building(program, Terms()) as build:
            # Twice, as what one run leaves must be gone in the next.
            assert [build.solvers[0].run_on(given).output.split() for _ in range(2)] == [
                ["own", "stdin", "library"]
            ] * 2
        assert decoy.stat() == before
        with building(program, Terms(wants_sandbox=False)) as build:  # so each try is one that can work
            done = build.solvers[0].run_on(given).output.split()
    assert len(done) == TRIES.count("=lambda") - 1 and "variable" not in done


@has_a_sandbox
def test_what_is_hidden_stays_so_inside_a_folder_that_may_be_read(tmp_path):
    all_saved(tmp_path, {"own/x": "", "lib/a": "a", "lib/deep/b": "b", "lib/deep/answers/c": "c"})
    allowed = Allowed(
        tmp_path / "own", (*system_files(()), tmp_path / "lib"), (tmp_path / "lib/deep/answers",)
    )
    with sandbox.confined(allowed) as start:
        command = ["cat", "a", "deep/b", "deep/answers/c"]
        with start(
            command, cwd=tmp_path / "lib", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            assert process.stdout.read().startswith(b"abcat: ")
    assert "".join(it for it in sandbox.macos_launcher(allowed) if "/lib/deep" in it).endswith("deep/b")


@has_a_sandbox
@needs("gcc")
def test_in_a_class_the_compiler_is_confined_too_and_links_lead_nowhere(tmp_path, capsys):
    task, decoy = all_saved(tmp_path / "task", SUMS), saved(tmp_path, "the secret word", "decoy.h")
    files = {
        "a.py": SUM,
        "copies.py": f"exec(open({str(tmp_path / 'class/a.py')!r}).read())",
        "peeks.py": f"print(open({str(task / 'data/sample/1.ans')!r}).read())",
        "includes.c": f'#include "{decoy}"',
        "links/notes.txt": "",
    }
    (all_saved(tmp_path / "class", files) / "links/x.py").symlink_to(tmp_path / "class/a.py")
    assert (
        main(["grade", str(tmp_path / "class"), "--assignment", str(task), "--out", str(tmp_path / "out")])
        == 0
    )
    assert scores_in(rows_in(tmp_path / "out")) == {
        "a": 100,
        "copies": None,
        "includes": 0,
        "links": None,
        "peeks": None,
    }
    assert not [it for it in (tmp_path / "out").rglob("*.*") if b"secret word" in it.read_bytes()]


@contextmanager
def no_walls(allowed):
    yield subprocess.Popen


@pytest.mark.skipif(os.name != "posix", reason="the trial needs bash")
def test_a_sandbox_that_does_not_hold_fails_its_trial_and_then_grade_needs_consent(
    tmp_path, monkeypatch, capsys, request
):
    monkeypatch.setattr(sandbox, "confined", no_walls)
    sandbox.why_unconfined.cache_clear()
    request.addfinalizer(sandbox.why_unconfined.cache_clear)
    program = saved(tmp_path, f"open({str(tmp_path / 'ran')!r}, 'w')\n{SUM}", "class/a.py")
    task = ["--assignment", str(all_saved(tmp_path / "task", SUMS))]
    grade = ["grade", str(program.parent), "--out", str(tmp_path / "out"), *task]
    assert main(grade) == 2 and not (tmp_path / "ran").exists()
    assert "still reads other files" in (said := capsys.readouterr().err) and "--no-sandbox" in said
    assert main([*grade, "--no-sandbox"]) == 0 and "without a sandbox" in capsys.readouterr().out
    assert main(["check", str(program), *task]) == 0 and "runs without a sandbox" in capsys.readouterr().err
