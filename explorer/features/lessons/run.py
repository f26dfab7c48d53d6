"""A class's way through a lesson: which step it is at, and its score."""

from explorer.features.lessons.format import Lesson
from explorer.features.lessons.step_run import Outcome, StepRun


class LessonRun:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.index = 0
        self.current = StepRun(lesson.steps[0])
        self.results: dict[int, bool] = {}  # by step, for the questions that were tried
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
            self.index += 1
            self.current = StepRun(self.lesson.steps[self.index], self.current)

    def _record(self) -> None:
        """Only the first try counts."""
        if self.current.outcome not in (None, Outcome.SHOWN):
            self.results.setdefault(self.index, self.current.outcome is Outcome.RIGHT)

    def back(self) -> None:
        self._record()
        if self.finished:
            self.finished = False
        elif self.index:
            self.index -= 1
            self.current = StepRun(self.lesson.steps[self.index])

    def again(self) -> None:
        self._record()
        self.current = StepRun(self.current.step)
