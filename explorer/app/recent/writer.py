"""Writes recent work on a thread of its own, so that a slow disk never holds up a frame."""

from pathlib import Path
from threading import Event, Lock, Thread
from time import sleep

from explorer.app.recent.files import RecentScene, write_recent
from explorer.errors import InputError

PAUSE = 0.5  # seconds between writes, so that a long stroke of the brush is not a hundred of them
TRIES, BEFORE_RETRY = 3, 0.1  # on Windows, a virus scanner may hold the file for a moment


class RecentWriter:
    """The thread lives only while there is something to write. Python waits for it before it exits."""

    def __init__(self) -> None:
        self.trouble = ""  # why the last write failed for good
        self._waiting: dict[Path, RecentScene] = {}
        self._lock, self._hurry = Lock(), Event()
        self._thread: Thread | None = None

    def put(self, path: Path, recent: RecentScene) -> None:
        with self._lock:
            self._waiting[path] = recent
            self._start()

    def finish(self, seconds: float | None = None) -> None:
        """Write what is waiting now, and wait for that for up to so long."""
        with self._lock:
            self._start()
            thread = self._thread
        if thread:
            self._hurry.set()
            thread.join(seconds)

    def _start(self) -> None:
        if self._waiting and not (self._thread and self._thread.is_alive()):
            self._hurry.clear()
            self._thread = Thread(target=self._run, name="recent work")
            self._thread.start()

    def _run(self) -> None:
        failures = 0
        while batch := self._next_batch(give_up=failures == TRIES):
            trouble = self._write(batch)
            failures = failures + 1 if trouble else 0
            if failures in (0, TRIES):
                self.trouble = trouble
            if trouble:
                sleep(BEFORE_RETRY)  # even in a hurry
            self._hurry.wait(PAUSE)

    def _next_batch(self, give_up: bool) -> dict[Path, RecentScene]:
        """What has failed stays waiting, for the next change or for closing to try again."""
        with self._lock:
            if give_up or not self._waiting:
                self._thread = None
                return {}
            return dict(self._waiting)

    def _write(self, batch: dict[Path, RecentScene]) -> str:
        trouble = ""
        for path, recent in batch.items():
            try:
                write_recent(path, recent)
            except InputError as error:
                trouble = str(error)
                continue
            with self._lock:
                if self._waiting[path] is recent:
                    del self._waiting[path]
        return trouble
