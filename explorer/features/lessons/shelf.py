"""The Lessons tab's state: the ready lessons, the user's own, and the one that is open."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from explorer.board.square import Square
from explorer.errors import InputError
from explorer.features.lessons.checks import check_lesson
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import Lesson, parse_lesson
from explorer.features.lessons.run import LessonRun
from explorer.formats.fields import parse_json, within
from explorer.formats.files import read_bytes
from explorer.formats.folders import ready_files
from explorer.formats.scenes import MAX_BYTES
from explorer.formats.settings import read_home_file, write_home_file
from explorer.formats.text import decode
from explorer.trace.work import FRAME_WORK, complete, work_on

FILE, VERSION = "lessons.json", 1
KEPT = 200


class ListedLesson(NamedTuple):
    """What the shelf shows of a lesson, so that it need not open the file. Edits show when it does."""

    path: Path
    title: str
    summary: str
    steps: int

    @classmethod
    def of(cls, lesson: Lesson, path: Path) -> "ListedLesson":
        return cls(Path(os.path.abspath(path)), lesson.title, lesson.summary, len(lesson.steps))  # noqa: PTH100


def load_own() -> list[ListedLesson]:
    """Return the user's own lessons, the newest first. What makes no sense is passed over."""
    try:
        fields = parse_json(read_home_file(FILE))
    except InputError:
        return []
    entries = fields.get("lessons") if isinstance(fields, dict) else None
    found = {}
    for entry in entries[:KEPT] if isinstance(entries, list) else ():
        match entry:
            case {"path": str(path), "title": str(title), "summary": str(summary), "steps": int(steps)}:
                if path and "\0" not in path:
                    found[Path(path)] = ListedLesson(
                        Path(path), title[:200], summary[:200], min(max(steps, 0), 999)
                    )
    return list(found.values())


def save_own(lessons: list[ListedLesson]) -> None:
    entries = [listed._asdict() | {"path": str(listed.path)} for listed in lessons[:KEPT]]
    write_home_file(FILE, json.dumps({"version": VERSION, "lessons": entries}, indent=2) + "\n")


@cache
def ready_lessons() -> dict[Path, Lesson]:
    return {path: parse_lesson(path.read_text(encoding="utf-8")) for path in ready_files("lessons")}


@cache  # the menu asks in every frame
def is_ready(path: Path) -> bool:
    """Return whether the file is part of the program, and so not the user's to change."""
    return path.resolve() in [ready.resolve() for ready in ready_files("lessons")]


def _stamp(path: Path | None) -> tuple[int, int] | None:
    """Return nothing while the file is gone or empty, as it is for a moment when some editors save."""
    with suppress(OSError, ValueError):
        if path and (facts := path.stat()).st_size:
            return facts.st_mtime_ns, facts.st_size
    return None


class Shelf:
    def __init__(self) -> None:
        self.page = 0
        self.run: LessonRun | None = None
        self._last: Lesson | None = None
        self._stamp: object = None  # of the open lesson's file

    @cached_property
    def own(self) -> list[ListedLesson]:
        return load_own()

    @property
    def following(self) -> Lesson:
        """Return the ready lesson after the last one, which a clicker begins."""
        lessons = list(ready_lessons().values())
        return lessons[(lessons.index(self._last) + 1) % len(lessons) if self._last in lessons else 0]

    def begin(self, lesson: Lesson, first: Facts | None = None) -> None:
        self._last, self.run, self._stamp = lesson, LessonRun(lesson, first), _stamp(lesson.path)

    def take_change(self, lesson: Lesson) -> None:
        """List a lesson that has been saved. If it is open it shows as it is now, at the same step."""
        assert lesson.path
        listed = ListedLesson.of(lesson, lesson.path)
        self._list(lesson)
        if (run := self.run) and run.lesson.path and ListedLesson.of(lesson, run.lesson.path) == listed:
            self.run, self._stamp = run.on(lesson), _stamp(lesson.path)

    def reload(self) -> bool:
        """Take the open lesson's file anew if an editor has saved it, and return whether one had."""
        path = self.run.lesson.path if self.run else None
        if path is None or (stamp := _stamp(path)) in (None, self._stamp):
            return False
        self._stamp, data = stamp, read_bytes(path, MAX_BYTES)
        with within(path.name):
            lesson = parse_lesson(decode(data), path)
        complete(check_lesson(lesson))
        self.take_change(lesson)
        return True

    def opening(self, lesson: Lesson) -> Iterator[float]:
        """Check a lesson of the user's, a frame's share at a time, and then begin it and list it."""
        progress, first = [0.0], Facts(lesson.steps[0])
        work = chain(check_lesson(lesson, progress.append), first.prepare())
        while not work_on(work, 3 * FRAME_WORK):
            yield 0.95 * progress[-1]
        self.begin(lesson, first)
        self._list(lesson)

    def _list(self, lesson: Lesson) -> None:
        if lesson.path and not is_ready(lesson.path):
            listed = ListedLesson.of(lesson, lesson.path)
            self._change_own(listed.path, [listed])

    def forget(self, path: Path) -> None:
        """Take a lesson off the list. The file itself stays."""
        self._change_own(path, [])

    def _change_own(self, path: Path, new: list[ListedLesson]) -> None:
        """Change the list as it is on the disk, so that two windows do not undo each other."""
        self.own = new + [listed for listed in load_own() or self.own if listed.path != path]
        save_own(self.own)

    def turn_to(self, page: int) -> None:
        self.page = page

    def leave(self) -> None:
        self.run = None

    def click(self, square: Square) -> None:
        if self.run:
            self.run.current.click(square)

    def piece(self) -> Square | None:
        """Return where the piece stands, if the class can move it."""
        step = self.run.current if self.run else None
        return step.challenge.path[-1] if step and step.asking and step.challenge else None
