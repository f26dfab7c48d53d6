"""A class's way through a lesson: which step it is at, and its score."""

from typing import NamedTuple

from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import Lesson
from explorer.features.lessons.step_run import Outcome, StepRun
from explorer.trace.work import FRAME_WORK, Task, work_on

AT_ONCE = 12 * FRAME_WORK  # a step that needs more, such as a long maze, comes some frames later


class Coming(NamedTuple):
    number: int  # from 0
    facts: Facts
    work: Task


class LessonRun:
    def __init__(self, lesson: Lesson, first: Facts | None = None) -> None:
        """The first step's facts can be given, if they have been prepared."""
        self.lesson = lesson
        self.index = 0
        self.current = StepRun(first or Facts(lesson.steps[0]))
        self.coming: Coming | None = None
        self.results: dict[int, bool] = {}  # by step, for the questions that were tried
        self._seen: set[int] = set()  # the steps whose answers have been on screen
        self.finished = False

    def forward(self) -> None:
        """A clicker's one button: show the answer if one is awaited, and else go on."""
        if self.current.asking:
            self.current.check()
            return
        self._record()
        if self.index + 1 == len(self.lesson.steps):
            self.finished = True
        else:
            self._go_to(self.index + 1)

    def _record(self) -> None:
        """Only the first try counts, and only if the answer was not shown before it."""
        if (outcome := self.current.outcome) is None:
            return
        if outcome is not Outcome.SHOWN:
            self.results.setdefault(self.index, outcome is Outcome.RIGHT and self.index not in self._seen)
        self._seen.add(self.index)

    def back(self) -> None:
        self._record()
        if self.finished:
            self.finished = False
        elif self.index:
            self._go_to(self.index - 1)

    def again(self) -> None:
        self._record()
        self.current, self.coming = StepRun(self.current.facts), None

    def _go_to(self, number: int) -> None:
        facts = Facts(self.lesson.steps[number])
        self.coming = Coming(number, facts, facts.prepare())
        self._prepare(AT_ONCE)

    def _prepare(self, budget: int) -> None:
        if (coming := self.coming) and work_on(coming.work, budget):
            self.current = StepRun(coming.facts, self.current if coming.number > self.index else None)
            self.index, self.coming = coming.number, None

    def tick(self, dt: float) -> bool:
        if not self.coming:
            return self.current.tick(dt)
        self._prepare(3 * FRAME_WORK)
        return True
