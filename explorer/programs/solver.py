"""A program that is ready to be given cases, and the Python that runs it."""

import json
import marshal
import shutil
import sys
from ast import literal_eval
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from threading import Event

from explorer.errors import InputError, NotMarked
from explorer.programs.process_tree import Place
from explorer.programs.room import Room
from explorer.programs.run import Limits, Run, run_program
from explorer.programs.scenario import Case, function_text, judge_text
from explorer.programs.source import Source, Task
from explorer.programs.verdict import LEARNT_FROM, PLAIN, Layout, Verdict, layout_of, values_in

SECONDS_TO_LEARN = 3.0
READ_IF_ENDLESS = 100_000  # characters, which hold the answers of any round
NO_PYTHON = (
    "this computer has no Python 3.8 or later to run the program with. "
    "Install it from python.org, and start Knight Explorer again"
)
_PROBE = Path(__file__).with_name("probe")
_START = "import sys; sys.path[0] = sys.argv.pop(); from probe.start import main; main()"
_ASK = "from sys import *; assert version_info >= (3, 8); print(ascii([executable, prefix, base_prefix]))"


def our_python() -> list[str]:
    """Returns the path of the Python that runs programs, and the prefixes under which it is installed."""
    return _machines_python() if hasattr(sys, "frozen") else [sys.executable, sys.prefix, sys.base_prefix]


@cache
def _machines_python() -> list[str]:
    """Returns the first that works. Windows and macOS come with a `python3` that only offers an install."""
    for path in filter(None, map(shutil.which, ("py", "python3", "python"))):
        with suppress(InputError, ValueError, SyntaxError):
            return list(literal_eval(run_program([path, "-c", _ASK], "", Limits()).output))
    raise NotMarked(NO_PYTHON)


@cache
def probe_files() -> dict[Path, bytes]:
    """Returns the probe, to be copied into a room, as a program may not read our package.

    It comes with its bytecode, since compiling it would take longer than most runs.
    """
    files = {Path(_PROBE.name, path.name): path.read_bytes() for path in _PROBE.glob("*.py")}
    header = MAGIC_NUMBER + b"\1" + bytes(11)  # PEP 552: do not compare it with its source
    for path, text in list(files.items()):
        cached = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
        files[cached] = header + marshal.dumps(compile(text, path, "exec", dont_inherit=True))
    return files


@dataclass
class Learnt:
    """Where its answers stand in its output. All copies of a solver share this."""

    layout: Layout | None = None  # on a knight task
    # On any other, what it prints before them, after them, and as lines among them.
    fixed_text: tuple[list[str], list[str], set[str]] | None = None


@dataclass(frozen=True)
class Solver:
    command: Sequence[str]
    timeout: float = Limits().seconds  # of CPU time, for one run
    limits: Limits = field(default_factory=Limits)  # the others
    stop: Event | None = None
    source: Source | None = None
    script: Path | None = None  # the Python file that the command runs
    function: str = ""  # of that file, which the command calls
    arguments: tuple[str, ...] = ()  # that the command gives that file
    room: Room | None = None  # unless it is the user's own command
    folder: Path | None = None  # in which it runs
    learnt: Learnt = field(default_factory=Learnt)

    @property
    def name(self) -> str:
        return self.source.name if self.source else "the program"

    @property
    def task(self) -> Task:
        return Task.FUNCTION if self.function else Task.JUDGE

    @property
    def bare_function(self) -> str:
        """The function's name, without that of its class."""
        return self.function.rpartition(".")[2]

    def within(self, seconds: float) -> "Solver":
        """Returns the same program with at most so much CPU time for a run."""
        return replace(self, timeout=min(self.timeout, seconds))

    def under_probe(self, function: str = "", **settings: object) -> "Solver":
        """Returns this Python program as the probe starts it, which calls the function if one is named."""
        assert self.source and self.script
        settings |= {
            "source": str(self.script),
            "function": function,
            "arguments": self.arguments,
            "is_in_a_package": self.source.is_in_a_package,
        }
        beside = self.room.build if self.room else _PROBE.parent
        command = [
            self.source.python or our_python()[0],
            "-B",
            "-c",
            _START,
            json.dumps(settings),
            str(beside),
        ]
        return replace(self, command=command, function=function)

    def run_on(self, text: str, first_errors: int = 0) -> Run:
        limits = self.limits._replace(seconds=self.timeout)
        if self.room:
            return self.room.run(self.command, text, limits, self.stop, first_errors, self.folder)
        return run_program(self.command, text, limits, Place(self.folder), self.stop, first_errors)

    def text_of(self, case: Case) -> str:
        return function_text(case) if self.function else judge_text(case)

    def run(self, case: Case, first_errors: int = 0) -> Run:
        run = self.run_on(self.text_of(case), first_errors)
        return run._replace(output=run.output[:READ_IF_ENDLESS]) if run.overflowed else run

    def judge(self, case: Case, first_errors: int = 0) -> Verdict:
        return self.verdict(case, self.run(case, first_errors))

    def verdict(self, case: Case, run: Run) -> Verdict:
        """Returns the run judged. If it has more numbers than answers, more runs show where those stand."""
        has_more = not self.function and run.status is not None and len(values_in(run.output)) > len(case)
        if has_more and self.learnt.layout is None:
            self.learnt.layout = layout_of(map(self.within(SECONDS_TO_LEARN).run, LEARNT_FROM))
        return Verdict(case, run, self.task, self.learnt.layout or PLAIN)
