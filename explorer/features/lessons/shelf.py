"""The Lessons tab's state: the lessons that come with the program, and the one that is open."""

from functools import cache
from pathlib import Path

from explorer.board.square import Square
from explorer.features.lessons.format import Lesson, parse_lesson
from explorer.features.lessons.run import LessonRun
from explorer.formats.files import asset


@cache
def ready_lessons() -> dict[Path, Lesson]:
    paths = sorted(asset("lessons").glob("*.toml"))
    return {path: parse_lesson(path.read_text(encoding="utf-8")) for path in paths}


class Shelf:
    def __init__(self) -> None:
        self.run: LessonRun | None = None
        self._last: Lesson | None = None

    @property
    def following(self) -> Lesson:
        """The ready lesson after the last one, which a clicker begins."""
        lessons = list(ready_lessons().values())
        return lessons[(lessons.index(self._last) + 1) % len(lessons) if self._last in lessons else 0]

    def begin(self, lesson: Lesson) -> None:
        self._last, self.run = lesson, LessonRun(lesson)

    def leave(self) -> None:
        self.run = None

    def click(self, square: Square) -> None:
        if self.run:
            self.run.current.click(square)

    def piece(self) -> Square | None:
        """Where it stands, if the class can move it."""
        step = self.run.current if self.run else None
        return step.challenge.path[-1] if step and step.asking and step.challenge else None
