"""One run of a program, with its time, its output and its memory capped."""

import os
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
from explorer.programs.running.memory import holds_more_than
from explorer.programs.running.process_tree import Place, process_tree

MAX_OUTPUT = 1 * MB
MAX_MEMORY = 1000 * MB  # a queue that grows without end fills a laptop well within the time limit
MEMORY_INTERVAL = 0.05  # seconds; finding the children means listing every process


HERE = Place()


class Stopped(Exception):
    """Nobody wants the result any more."""


class Run(NamedTuple):
    status: int | None  # None if the program had to be stopped
    output: str
    errors: str
    overflowed: bool
    out_of_memory: bool
    seconds: float
    has_read: bool = True  # any of its input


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
    timeout: float,
    place: Place = HERE,
    stop: Event | None = None,
    first_errors: int = 0,
) -> Run:
    """Run the command, with no shell, on this input. Raises InputError if it cannot be started.

    Of standard error the end is kept, unless so many of its first bytes are asked for.
    """
    with ExitStack() as cleanup:
        # A file, as a judge gives it: writing to a pipe would block on a program that does not read.
        try:
            stdin = cleanup.enter_context(TemporaryFile())
            stdin.write(text.encode())
            stdin.seek(0)
        except OSError as error:
            raise InputError(
                f"cannot write the program's input to a temporary file: {cause(error)}"
            ) from None
        try:
            process = cleanup.enter_context(process_tree(command, stdin, place))
        except (OSError, ValueError) as error:
            raise InputError(_why_not_started(command[0], error)) from None
        began = monotonic()
        output = _Reader(process.stdout, MAX_OUTPUT)
        errors = _Reader(process.stderr, first_errors or MAX_OUTPUT, keep_end=not first_errors)
        status, out_of_memory, looked = None, False, began
        while status is None and not (output.overflowed or out_of_memory) and monotonic() - began < timeout:
            if stop and stop.is_set():
                raise Stopped
            with suppress(TimeoutExpired):
                status = process.wait(0.01)
            if status is None and monotonic() - looked > MEMORY_INTERVAL:
                out_of_memory, looked = holds_more_than(MAX_MEMORY, process.pid), monotonic()
        seconds = monotonic() - began
        has_read = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0  # the program shares our place in the file
    return Run(status, output.text(), errors.text(), output.overflowed, out_of_memory, seconds, has_read)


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
