"""Runs of a student's program, which a live page makes in a worker of their own.

Our code waits for each run, and a worker cannot wait for another. So a job is broken off at the first run
that has not been made yet, and begun again once that is in. Nothing from that worker is trusted.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path, PurePosixPath
from subprocess import Popen
from tempfile import gettempdir
from threading import Event
from typing import Any

from explorer.errors import InputError, NotMarked
from explorer.features.your_code.runner import Built, Result
from explorer.formats.files import MB
from explorer.programs.building import copy_into
from explorer.programs.compiling import PythonBuilder
from explorer.programs.room import Room, Terms
from explorer.programs.run import Limits, Run
from explorer.programs.solver import Solver
from explorer.programs.source import Source

MEMORY = 400 * MB  # which a phone can spare
TOO_DEEP = (
    "its recursion goes deeper than a browser allows. With a generator or a cache, that is only a few "
    "hundred calls, so the program may be right. If the recursion does end, try a smaller input, "
    "or run it on a computer"
)
Request = dict[str, Any]  # as guest.py takes it


class Awaited(BaseException):
    """A job needs a run that has not been made yet. No handler of ours may take this for an error."""


class PageRoom(Room):
    """Its files are laid out in the other worker. Only the notes of a run come back into its folder."""

    def __init__(self) -> None:
        super().__init__(Path(gettempdir(), "room"), Popen, Terms())
        self.wanted: Request | None = None
        self._runs: dict[object, tuple[Run, str] | None] = {}
        self._key: object = None

    def forget(self) -> None:
        self.wanted, self._runs = None, {}

    def _run(
        self,
        command: Sequence[str],
        text: str,
        limits: Limits,
        stop: Event | None,
        first_errors: int,
        folder: Path,
    ) -> Run:
        key = tuple(command), text, limits, first_errors, frozenset(self._contents.items())
        if key not in self._runs:
            self._key = key
            self.wanted = {
                "room": str(self.own),
                "files": {str(path): b64encode(data).decode() for path, data in self._contents.items()},
                "folder": str(folder),
                "command": command,
                "text": text,
                "seconds": limits.seconds,
                "memory": MEMORY,
                "output": limits.output,
                "firstErrors": first_errors,
            }
            raise Awaited
        if (made := self._runs[key]) is None:
            raise NotMarked(TOO_DEEP)
        run, notes = made
        self.home.mkdir(parents=True, exist_ok=True)
        (self.home / "notes").write_text(notes, encoding="ascii", errors="replace")
        return run

    def take(self, text: str) -> None:
        """Keep the run that was wanted."""
        told: dict[str, Any] = {}
        with suppress(ValueError, TypeError, RecursionError):
            told = dict(json.loads(text))

        def part(name: str, default: Any) -> Any:
            return told[name] if type(told.get(name)) is type(default) else default

        run = Run(
            status=told["status"] if type(told.get("status")) is int else None,
            output=part("output", ""),
            errors=part("errors", ""),
            overflowed=part("overflowed", False),
            out_of_memory=part("outOfMemory", False),
            seconds=min(max(0, part("milliseconds", 0)), 600_000) / 1000,
            has_read=part("hasRead", True),
        )
        self._runs[self._key] = None if part("isTooDeep", False) else (run, part("notes", ""))
        self.wanted = None


class PageRunner:
    """Runs one version of a program, a job at a time. A new job takes the place of the one before."""

    def __init__(self, source: Source) -> None:
        self.room = PageRoom()
        place = PurePosixPath(source.name)
        script = copy_into({place: source.text.encode(errors="replace")}, self.room)[place]
        (solver,) = PythonBuilder(Solver((), room=self.room), {source: script}).programs(only_first=True)
        assert isinstance(solver, Solver)
        # Shrinking goes by the clock, and so cannot begin again.
        self._built = Built(solver, shrink_seconds=0)
        self._job: tuple[Callable[[Built], Any], Future[Any]] | None = None

    def start(self, job: Callable[[Built], Result]) -> Future[Result]:
        self.room.forget()
        future = Future[Result]()
        self._job = job, future
        return future

    def close(self, wait: bool = False) -> None:
        self.room.forget()
        self._job = None

    def go_on(self) -> None:
        """Take the job as far as the runs so far allow."""
        if self._job and not self.room.wanted:
            (job, future), self._job = self._job, None
            try:
                future.set_result(job(self._built))
            except InputError as error:
                future.set_exception(error)
            except Awaited:
                self._job = job, future
