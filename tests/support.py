"""Paths and helpers that several test files share."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT.parent / "shared" / "cases"


def run_main(*arguments, stdin=b"", **options):
    """Run the real program. Returns its exit status, standard output and standard error."""
    command = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
    return done.returncode, *(out.decode().replace("\r\n", "\n") for out in (done.stdout, done.stderr))
