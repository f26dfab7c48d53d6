"""The Python that runs a user's program, and the command that puts the probe around it."""

import json
import shutil
import sys
from ast import literal_eval
from contextlib import suppress
from functools import cache
from pathlib import Path

from explorer.errors import InputError, NotMarked
from explorer.programs.room import Room
from explorer.programs.running.run import Limits, run_program
from explorer.programs.source import Source

NO_PYTHON = (
    "this computer has no Python 3.8 or later to run the program with. "
    "Install it from python.org, and start Knight Explorer again"
)
_PROBE = Path(__file__).with_name("probe")
_START = "import sys; sys.path[0] = sys.argv.pop(); from probe.start import main; main()"
_ASK = "from sys import *; assert version_info >= (3, 8); print(ascii([executable, prefix, base_prefix]))"


def our_python() -> list[str]:
    """Its path, and the prefixes under which it is installed."""
    return _machines_python() if hasattr(sys, "frozen") else [sys.executable, sys.prefix, sys.base_prefix]


@cache
def _machines_python() -> list[str]:
    """Each is tried, as Windows and macOS come with a `python3` that only offers to install one."""
    for path in filter(None, map(shutil.which, ("py", "python3", "python"))):
        with suppress(InputError, ValueError, SyntaxError):
            return list(literal_eval(run_program([path, "-c", _ASK], "", Limits()).output))
    raise NotMarked(NO_PYTHON)


def add_probe(room: Room) -> None:
    """A copy, as the program may not read our package."""
    room.add({room.build / _PROBE.name / path.name: path.read_bytes() for path in _PROBE.glob("*.py")})


def probe_command(
    source: Source, script: Path, function: str, room: Room | None, **settings: object
) -> list[str]:
    settings |= {"source": str(script), "function": function, "is_in_a_package": source.is_in_a_package}
    beside = room.build if room else _PROBE.parent
    return [source.python or our_python()[0], "-B", "-c", _START, json.dumps(settings), str(beside)]
