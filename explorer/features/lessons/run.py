"""A class's way through a lesson: the current step, its search, and the answer to its question."""

import re
from dataclasses import replace

from explorer.board.square import Square
from explorer.errors import InputError, quoted
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import NUMBER_QUESTIONS, Lesson, LessonStep
from explorer.formats.fields import tidy
from explorer.playback.picture import Picture
from explorer.playback.pointing import fan_from
from explorer.playback.race import Race
from explorer.playback.solo import Solo
from explorer.questions.challenge import Challenge
from explorer.questions.marking import Marking, next_layer
from explorer.solver.layer import Squares
from explorer.words import shortened


class StepRun:
    """One step on screen. A question holds the search still; its answer plays it on."""

    def __init__(self, step: LessonStep, before: "StepRun | None" = None) -> None:
        self.step, self.facts = step, Facts(step)
        self.answered = False
        self.right: bool | None = None  # None where the answer was only shown
        self.verdict = ""
        self.feedback: list[str] = []
        self.typed = ""
        self.race = Race(step.scene, (step.compare, step.scene.search)) if step.compare else None
        self.playback = Solo(step.scene) if step.scene.start and not self.race else None
        if self.playback:
            self._wind(self.playback, before)
        elif self.race and step.layer is None:
            shown = (
                before
                and before.race
                and (before.step.scene, before.step.compare) == (step.scene, step.compare)
            )
            self.race.begin(at_once=bool(shown))
        elif self.race:
            for _ in range(min(step.layer or 0, 1000)):
                self.race.forward()
        self.challenge = (
            Challenge(step.scene) if step.ask == "route" and step.scene.start != step.scene.end else None
        )
        self.marking = self._marking()

    def _wind(self, playback: Solo, before: "StepRun | None") -> None:
        """Play to the step's position, from where the step before left the same scene."""
        step = self.step
        target = playback.step_after(step.layer, step.square)
        playback.all_routes = step.show == "routes"
        playback.pace.by_square = step.square > 0
        origin = 0
        if before and before.playback and before.step.scene == step.scene:
            origin = before.playback.stop_at or 0
        playback.stop_at = target
        playback.go_to(target if step.ask or origin > target else origin)
        if step.square > 0 and playback.step < target:
            playback.go_to(target - 1)
        if playback.step < target:
            playback.play()

    def _marking(self) -> Marking | None:
        step, scene = self.step, self.step.scene
        if step.ask == "click_next_layer" and self.playback:
            return next_layer(self.playback, step.layer or 0)[2]
        if step.ask == "click_jumps" and scene.start:
            return Marking(scene, scene.board.moves_from(scene.start), lambda _: "no jump lands there")
        if step.ask == "click_meeting":
            return Marking(
                scene, Squares(scene.board, self.facts.trace.meeting), lambda _: "not held by both sides"
            )
        return None

    @property
    def asking(self) -> bool:
        return bool(self.step.ask) and not self.answered

    @property
    def wants_number(self) -> bool:
        return self.asking and self.step.ask in NUMBER_QUESTIONS

    @property
    def tried(self) -> bool:
        """Whether there is an answer to check."""
        return bool(self.marking.marked if self.marking else self.typed.strip())

    def click(self, square: Square) -> None:
        if self.asking and self.marking:
            self.marking.click(square)
        elif self.asking and self.challenge:
            self.challenge.click(square)
            if self.challenge.finished:
                self._conclude(self.challenge.won, list(self.challenge.caption().lines))

    def _check_number(self, text: str) -> None:
        written = tidy(text)
        if not re.fullmatch(r"[0-9]{1,100}|[0-9]{1,3}([,. ][0-9]{3}){1,30}", written):
            raise InputError(f"{quoted(text)} is not a whole number")
        given, truth = int(re.sub(r"\D", "", written)), self.facts.number(self.step.ask)
        also = "" if given == truth else f", not {shortened(given)}"
        self._conclude(given == truth, [f"The answer is {shortened(truth)}{also}."])
        if 0 < 10 * abs(given - truth) <= truth:  # a good estimate
            self.verdict = "Close!"

    def reveal(self) -> None:
        """Check what has been marked or typed, or show the answer if nothing has been tried."""
        if self.marking:
            self.marking.checked = True
            if self.marking.marked:
                self._conclude(self.marking.perfect, self.marking.feedback())
            else:
                self.marking.marked = set(self.marking.answer)
                self._conclude(None, [])
        elif self.tried:
            self._check_number(self.typed)
        elif self.wants_number:
            self._conclude(None, [f"The answer is {shortened(self.facts.number(self.step.ask))}."])
        else:
            if self.challenge:
                self.challenge = challenge = Challenge(self.step.scene)
                for square in challenge.best_route(challenge.path[0])[1:]:
                    challenge.click(square)
            self._conclude(None, [])

    def _conclude(self, right: bool | None, feedback: list[str]) -> None:
        self.answered, self.right, self.feedback = True, right, feedback
        self.verdict = {True: "Right!", False: "Not quite.", None: ""}[right]
        ask = self.step.ask
        if self.race:
            if not self.race.at_end:
                self.race.play()
        elif self.playback and ask in NUMBER_QUESTIONS and ask != "jumps":
            self.playback.pace.by_square = False
            layers = (self.step.layer or 0) + 1 if ask == "next_layer" else None
            self.playback.stop_at = self.playback.step_after(layers)
            if self.playback.step < self.playback.stop_at:
                self.playback.play()

    def tick(self, dt: float) -> bool:
        moving = [part.tick(dt) for part in (self.playback, self.race, self.challenge) if part]
        return any(moving)

    def pictures(self) -> list[Picture]:
        step, scene = self.step, self.step.scene
        if self.race:
            return self.race.pictures()
        if self.challenge:
            return [replace(self.challenge.picture(), small_ends=True)]
        picture = self.playback.picture() if self.playback and not self.playback.at_start else Picture(scene)
        if scene.start and (step.show == "jumps" or (step.ask == "jumps" and self.answered)):
            picture = replace(picture, fan=fan_from(scene.board, scene.start), l_jumps=True)
        return [replace(picture, badges=self.marking.badges() if self.marking else {}, small_ends=True)]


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
            self.current.reveal()
            return
        self._record()
        if self.index + 1 == len(self.lesson.steps):
            self.finished = True
        else:
            self.index += 1
            self.current = StepRun(self.lesson.steps[self.index], self.current)

    def _record(self) -> None:
        if self.current.right is not None:
            self.results.setdefault(self.index, self.current.right)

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
