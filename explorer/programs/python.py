"""The Python that runs a user's program, and the command that puts the probe around it."""

import json
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from explorer.errors import InputError
from explorer.programs.running.run import run_program
from explorer.programs.source import Source, Task

NO_PYTHON = (
    "this computer has no Python 3.8 or later to run the program with. "
    "Install it from python.org, and start Knight Explorer again"
)
_START = "import sys; sys.path[0] = sys.argv.pop(); from probe.start import main; main()"


def python_for(source: Source) -> list[str]:
    if source.python:
        return [source.python]
    return [_machines_python() if hasattr(sys, "frozen") else sys.executable]


@cache
def _machines_python() -> str:
    """Each is tried, as Windows and macOS come with a `python3` that only offers to install one."""
    for path in filter(None, map(shutil.which, ("py", "python3", "python"))):
        with suppress(InputError):
            run = run_program([path, "-c", "import sys; print(sys.version_info >= (3, 8))"], "", 20)
            if run.output.strip() == "True":
                return path
    raise InputError(NO_PYTHON)


def probe_command(python: Sequence[str], script: Path, task: Task, **settings: object) -> list[str]:
    settings |= {"source": str(script), "is_function": task is Task.FUNCTION}
    return [*python, "-B", "-c", _START, json.dumps(settings), str(Path(__file__).parent)]
