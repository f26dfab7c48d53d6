"""Causes that show when a program is run in other surroundings: beside a file, or with a larger stack."""

import os
import re
import signal
import sys
from dataclasses import replace
from pathlib import Path

from explorer.formats.folders import is_file
from explorer.programs.checking.patterns import Cause
from explorer.programs.checking.rounds import SAMPLE
from explorer.programs.following.mistake import Flaw
from explorer.programs.harmless import harmless
from explorer.programs.room import temporary_folder
from explorer.programs.scenario import judge_text
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Judged, Verdict

USUAL_FILES = ("input.txt", "in.txt", "input.in", "in.in", "data.txt", "data.in", "test.txt", "test.in")
_FILE = r"[\w.-]+\.(?:txt|in|inp|dat)\b"
_OVERFLOW = re.compile(
    r"RecursionError|StackOverflowError|stack[ -]overflow|Maximum call stack|stack level too"
)
_WINDOWS_OVERFLOW = 0xC00000FD
LARGE_STACK = 500_000  # kilobytes


def file_in_place_of_input(solver: Solver, failure: Judged) -> str:
    """What a program that has read nothing names instead, in its source or in its error."""
    if not _leaves_its_input(solver, failure):
        return ""
    code = re.sub(r"(?m)^\s*(#|//).*", "", solver.source.text) if solver.source else ""
    missing = re.search(r"(?i)no such file|cannot find|FileNotFound", failure.run.errors)
    names = re.findall(_FILE, failure.run.errors) if missing else re.findall(rf"({_FILE})[\"']", code)
    if names:
        return harmless(names[-1], 60)
    return "a file that its command names" if re.search(r"\barg[sv]\[[01]\]", code) else ""


def _leaves_its_input(solver: Solver, failure: Judged) -> bool:
    return not (failure.run.has_read or solver.function or failure.is_unreadable)


def reads_a_file(solver: Solver, failure: Verdict) -> Cause | None:
    if not _leaves_its_input(solver, failure):
        return None
    name = file_in_place_of_input(solver, failure) or _file_that_helps(solver)
    text = f"the program reads {name}, not standard input. A judge gives it no files: read standard input."
    return Cause(Flaw.READS_A_FILE, text) if name else None


def _file_that_helps(solver: Solver) -> str:
    """For a command, whose source we cannot read."""
    if solver.room:
        return ""
    command = [str(Path(word).absolute()) if is_file(word) else word for word in solver.command]
    with temporary_folder() as folder:
        beside = replace(solver, command=command, folder=folder)
        for name in USUAL_FILES:
            (folder / name).write_text(judge_text(SAMPLE), encoding="ascii")
            verdict = beside.judge(SAMPLE)
            if not verdict.fault:
                return name
            if verdict.fault is Fault.HANG:
                break
    return ""


def stack_overflow(solver: Solver, failure: Verdict) -> Cause | None:
    """For a case that has not been shrunk: at the very limit, the same input overflows only sometimes."""
    if failure.fault is not Fault.CRASH:
        return None
    if _OVERFLOW.search(failure.run.errors) or failure.run.status == _WINDOWS_OVERFLOW:
        return Cause(
            Flaw.STACK_OVERFLOW,
            "recursion overflows the stack. A call for each square, or for each layer, goes too deep: "
            "use a loop and a queue.",
        )
    if sys.platform != "win32" and failure.run.status in (-signal.SIGSEGV, -signal.SIGBUS):
        widen = f'ulimit -s {LARGE_STACK} 2>{os.devnull} || ulimit -s "$(ulimit -H -s)"; exec "$@"'
        roomy = replace(solver, command=["sh", "-c", widen, "sh", *solver.command], timeout=5)
        if all(roomy.judge(failure.case).run.status == 0 for _ in range(2)):
            return Cause(
                Flaw.STACK_OVERFLOW,
                "the stack overflows: with a larger one, the crash is gone. Look for recursion once a square "
                "or a layer, which a loop can replace, or for a large array inside a function.",
            )
    return None
