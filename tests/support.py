"""Paths and helpers that several test files share."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT.parent / "shared" / "cases"

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")


def run_main(*arguments, stdin=b"", **options):
    """Run the real program. Returns its exit status, standard output and standard error."""
    command = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
    return done.returncode, *(out.decode().replace("\r\n", "\n") for out in (done.stdout, done.stderr))


def until(get):
    """Wait for another process or thread. The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + 90
    while not (value := get()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value
