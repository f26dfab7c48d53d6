"""The Lessons tab's state: the lessons that come with the program, and the one that is open."""

from pathlib import Path

from explorer.board.square import Square
from explorer.features.lessons.format import Lesson, parse_lesson
from explorer.features.lessons.run import LessonRun
from explorer.formats.files import asset


class Shelf:
    def __init__(self) -> None:
        self.ready: dict[Path, Lesson] = {}
        self.run: LessonRun | None = None
        self._last: Lesson | None = None

    def stock(self) -> None:
        """Not at the start, which checking the lessons would slow."""
        if not self.ready:
            paths = sorted(asset("lessons").glob("*.toml"))
            self.ready = {path: parse_lesson(path.read_text(encoding="utf-8")) for path in paths}

    @property
    def following(self) -> Lesson:
        """The ready lesson after the last one, which a clicker begins."""
        lessons = list(self.ready.values())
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
