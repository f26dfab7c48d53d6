"""One run of a program, with its time, its output and its memory capped.

Memory is watched, not limited: a limit on address space keeps Java, Go and sanitisers from starting.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryFile
from threading import Event, Thread
from time import monotonic
from typing import IO, NamedTuple

from explorer.errors import InputError, cause
from explorer.formats.files import MB
from explorer.formats.text import decode
from explorer.programs.process_tree import Place, process_tree

LOOK_EVERY = 0.05  # seconds
ASLEEP = 0.02  # a program that uses less than this share of a core is waiting, and not held up


class Limits(NamedTuple):
    """The limits of one run."""

    seconds: float = 15.0  # of CPU time, so that a busy machine gives the same marks
    memory: int = 1000 * MB  # a queue that grows without end fills a laptop well within the time limit
    output: int = 1 * MB

    @property
    def clock(self) -> float:
        """The seconds by the clock, which stop a program that sleeps or waits."""
        return 5 * self.seconds + 5


class Stopped(Exception):
    """Nobody wants the result any more."""


class Run(NamedTuple):
    status: int | None  # None if the program had to be stopped
    output: str
    errors: str
    overflowed: bool
    out_of_memory: bool
    seconds: float  # of CPU time; by the clock if it was too quick for that to be read
    has_read: bool = True  # any of its input
    was_held_up: bool = False  # by a machine so busy that the clock ran out first

    @property
    def has_stray_status(self) -> bool:
        """Whether it is not 0 with no sign of a crash, as from C's `void main`."""
        return 0 < (self.status or 0) < 256 and not self.errors


class _Reader(Thread):
    """Empties a pipe, so that the program never waits on it, and keeps so many bytes of it."""

    def __init__(self, pipe: IO[bytes] | None, limit: int, *, keep_end: bool = False) -> None:
        super().__init__(daemon=True)
        assert pipe
        self.pipe, self.limit, self.keep_end = pipe, limit, keep_end
        self.data = bytearray()
        self.overflowed = False
        self.start()

    def run(self) -> None:
        surplus = slice(None, -self.limit) if self.keep_end else slice(self.limit, None)
        with self.pipe:
            while chunk := self.pipe.read(65536):
                self.data += chunk
                self.overflowed |= len(self.data) > self.limit
                del self.data[surplus]

    def text(self) -> str:
        self.join(timeout=1)  # a process out of our reach may hold the pipe open
        return decode(bytes(self.data))


def run_program(
    command: Sequence[str],
    text: str,
    limits: Limits,
    place: Place | None = None,
    stop: Event | None = None,
    first_errors: int = 0,
) -> Run:
    """Runs the command, with no shell, on this input. Raises InputError if it cannot be started.

    Of standard error the end is kept, unless so many of its first bytes are asked for.
    """
    from explorer.programs import usage  # only now: a live page has no psutil, and starts no process

    place = place or Place()
    with ExitStack() as cleanup:
        # A file, as a judge gives it: writing to a pipe would block on a program that does not read.
        try:
            stdin = cleanup.enter_context(TemporaryFile(dir=place.scratch))
            stdin.write(text.encode())
            stdin.seek(0)
            if place.scratch and sys.platform != "win32":
                os.fchmod(stdin.fileno(), 0o444)  # it may run as another user
        except OSError as error:
            raise InputError(
                f"cannot write the program's input to a temporary file: {cause(error)}"
            ) from None
        try:
            process = cleanup.enter_context(process_tree(command, stdin, place))
        except (OSError, ValueError) as error:
            raise InputError(_why_not_started(command[0], error)) from None
        began = monotonic()
        output = _Reader(process.stdout, limits.output)
        errors = _Reader(process.stderr, first_errors or MB, keep_end=not first_errors)
        status, used, out_of_memory, looked = None, 0.0, False, began
        while status is None and not (output.overflowed or out_of_memory):
            if stop and stop.is_set():
                raise Stopped
            if used >= limits.seconds or looked - began >= limits.clock:
                break
            with suppress(TimeoutExpired):
                status = process.wait(0.01)
            if status is None and monotonic() - looked > LOOK_EVERY:
                family, looked = usage.family_of(process.pid), monotonic()
                used = max(used, usage.cpu_seconds(family))
                out_of_memory = usage.holds_more_than(limits.memory, family)
        seconds = used if looked > began else monotonic() - began
        was_held_up = looked - began >= limits.clock and ASLEEP * limits.clock < used < limits.seconds
        has_read = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0  # the program shares our place in the file
    printed = output.text(), errors.text()
    return Run(status, *printed, output.overflowed, out_of_memory, seconds, has_read, was_held_up)


def _why_not_started(name: str, error: OSError | ValueError) -> str:
    with suppress(OSError, ValueError):
        if Path(name).is_file():
            return (
                f"cannot run {name!r}: the file is there, but it does not start as a program. "
                "Name a script's interpreter (python solver.py); "
                "give a compiled program with its folder (./solver)"
            )
    if not isinstance(error, FileNotFoundError):
        return f"cannot run {name!r}: {cause(error)}"
    hint = "no shell is used, so do not quote the whole command" if " " in name else "check its name and path"
    return f"the program {name!r} was not found: {hint}"
