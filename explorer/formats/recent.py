"""Recent work on the disk: ordinary scene files beside the settings, dated by their last change."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.files import DRAFTS, read_bytes, write_bytes
from explorer.formats.folders import make_folder, matching, newest_first
from explorer.formats.scenes import MAX_BYTES, format_scene, parse_scene
from explorer.formats.text import decode

FOLDER, KEPT = "recent", 200
RELEASE_1_FILES = ("unsaved.json", "unsaved-before.json")  # beside the folder; read, and never changed
OUR_NAMES = "????-??-?? ??.??.?? ????????.json"  # what a user saves into the folder is not ours to delete
DAY = 24 * 60 * 60
PAUSE = 0.5  # seconds between writes, so that a long stroke of the brush is not a hundred of them
TRIES, BEFORE_RETRY = 3, 0.1  # on Windows, a virus scanner may hold the file for a moment


class RecentScene(NamedTuple):
    scene: Scene
    changed: float  # seconds since 1970


def read_recent(home: Path) -> Iterator[RecentScene]:
    """Yield each scene once, the newest first. A file that cannot be read stays where it is."""
    paths = [*matching(home / FOLDER, "*.json"), *(home / name for name in RELEASE_1_FILES)]
    seen: set[Scene] = set()
    for changed, path in newest_first(paths):
        with suppress(InputError):
            if (scene := parse_scene(decode(read_bytes(path, MAX_BYTES)))) not in seen:
                seen.add(scene)
                yield RecentScene(scene, changed)


def write_recent(path: Path, recent: RecentScene) -> None:
    is_new = not os.path.lexists(path)
    make_folder(path.parent)
    write_bytes(path, format_scene(recent.scene).encode())
    with suppress(OSError):
        os.utime(path, (recent.changed, recent.changed))
    if is_new:
        _prune(path)


def _prune(newest: Path) -> None:
    """Delete the oldest scenes, and the drafts of a program that was killed while it wrote."""
    # The new file is spared by name: a school computer's clock can be years behind its older files.
    others = [path for _, path in newest_first(matching(newest.parent, OUR_NAMES)) if path != newest]
    drafts = newest_first(matching(newest.parent, DRAFTS))
    for path in others[KEPT - 1 :] + [path for changed, path in drafts if changed < time.time() - DAY]:
        with suppress(OSError):
            path.unlink()


class RecentWriter:
    """Writes on a thread of its own, so that a slow disk never holds up a frame."""

    def __init__(self) -> None:
        self.trouble = ""  # why the last write failed
        self._waiting: dict[Path, RecentScene] = {}
        self._thread, self._hurry = ThreadPoolExecutor(1), Event()
        self._job: Future[None] | None = None

    def put(self, path: Path, recent: RecentScene) -> None:
        self._waiting[path] = recent
        self._next_job()

    def finish(self, seconds: float | None = None) -> None:
        """Write what is waiting now, and wait for that for up to so long."""
        self._hurry.set()
        with suppress(TimeoutError):
            self._next_job().result(seconds)
        self._hurry.clear()

    def _next_job(self) -> Future[None]:
        """Return a job that had not begun, and so will find all that is waiting."""
        if not self._job or self._job.running() or self._job.done():
            self._job = self._thread.submit(self._write_waiting)
        return self._job

    def _write_waiting(self) -> None:
        if not self._waiting:
            return
        for tries_left in reversed(range(TRIES)):
            if not (trouble := self._try_to_write()) or not tries_left:
                break
            time.sleep(BEFORE_RETRY)
        self.trouble = trouble
        self._hurry.wait(PAUSE)

    def _try_to_write(self) -> str:
        """Return why it failed, if it did. What has failed stays waiting, for the next job."""
        trouble = ""
        for path in list(self._waiting):
            recent = self._waiting.pop(path)
            try:
                write_recent(path, recent)
            except InputError as error:
                self._waiting.setdefault(path, recent)  # unless a newer one has come
                trouble = str(error)
        return trouble
