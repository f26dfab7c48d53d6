"""A class's way through a lesson: the step that it is at, the answer to its question, and the score."""

import re
from dataclasses import replace
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from explorer.board.cells import Squares
from explorer.board.square import Square
from explorer.errors import InputError, quoted
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import NUMBER_QUESTIONS, Lesson
from explorer.formats.fields import tidy
from explorer.formats.graphs.said import IN_THOUSANDS
from explorer.formats.results import UNTRIED, FirstTry
from explorer.playback.challenge import Challenge
from explorer.playback.picture import Bookmark, Pane, Picture, Show
from explorer.playback.pointing import fan_from, open_landings
from explorer.playback.questions import ANSWER, Marking, NextLayer, NextSquare, Slip
from explorer.playback.race import Race
from explorer.playback.results import route_text
from explorer.playback.solo import Solo
from explorer.solver.searches import Frontier
from explorer.trace.routes import Routes
from explorer.trace.work import FRAME_WORK, Task, work_on
from explorer.words import say, shortened

AT_ONCE = 12 * FRAME_WORK  # a step that needs more, such as a long maze, comes some frames later
PLAIN_HOP = 0.6  # seconds
_SHOWS = {
    "routes": Show.ALL_ROUTES,
    "queue": Show.SEARCH,
    "frontier": Show.SEARCH,
    "layers": Show.SEARCH,
    "tree": Show.TREE,
}


class Outcome(Enum):
    RIGHT = auto()
    CLOSE = auto()  # a good estimate, which scores as a miss
    WRONG = auto()
    SHOWN = auto()  # with nothing tried


VERDICTS = {
    Outcome.RIGHT: "Right!",
    Outcome.CLOSE: "Close, but not right.",
    Outcome.WRONG: "Not quite.",
    Outcome.SHOWN: "",
}
MISSED_NUMBER = "The answer is {answer}, not {attempt}."


def quoted_choice(choice: str) -> str:
    """Return it as the end of a sentence. A mark that states its direction of writing stays in front."""
    mark = choice[:1] if choice.startswith(("\u200e", "\u200f")) else ""
    return f"{mark}“{choice.removeprefix(mark)}”" + ("" if choice.endswith(tuple(".?!。؟")) else ".")


def close_to(truth: int) -> range:
    """Return the good estimates of a number."""
    return range(truth - truth // 10, truth + truth // 10 + 1)


class StepRun:
    """One step as it stands. A question holds the search still, and its answer plays it on."""

    def __init__(self, facts: Facts, before: "StepRun | None" = None) -> None:
        self.step, self.facts = (step := facts.step), facts
        self.choices = list(map(facts.fill, step.choices))
        self.title, self.text, self.question = map(self.facts.fill, (step.title, step.text, step.question))
        self.after = ""  # until the question is answered
        self.outcome: Outcome | None = None
        self.feedback: list[str] = []
        self.typed = ""
        self.show = _SHOWS.get(step.show, Show.ROUTE)
        if before and (before.step.scene, before.step.search) != (step.scene, step.search):
            before = None
        self.race = Race(step.scene, (step.compare, step.search)) if step.compare else None
        self.solo = Solo(facts.trace) if step.scene.start and not self.race and step.show != "route" else None
        if self.solo:
            self._wind(self.solo, before)
        elif self.race:
            self._wind_race(self.race, before)
        self.challenge = Challenge(step.scene, facts.from_flag) if step.ask == "route" else None
        self._hop = 0.0  # how far the piece has come along a plain route
        self.marking = self._marking()

    def _wind(self, solo: Solo, before: "StepRun | None") -> None:
        """Play to the step's position, from where the step before left the same scene."""
        step = self.step
        solo.stop_at = target = solo.trace.pull_to(step.layer, step.square)
        solo.pace.by_square = step.square > 0
        origin = (before.solo.stop_at or 0) if before and before.solo else 0
        solo.go_to(target if step.ask or origin > target else origin)
        if step.square > 0 and solo.has_layers and solo.step < target:
            solo.go_to(target - 1)
        if solo.step < target:
            solo.play()

    def _wind_race(self, race: Race, before: "StepRun | None") -> None:
        if self.step.layer is not None:
            for _ in range(min(self.step.layer, 1000)):
                race.forward()
        elif before and before.step.compare == self.step.compare:
            race.begin(at_once=True)
            if before.race and (before.step.layer is None or before.race.at_end):
                self.show = Show.SEARCH  # the routes have been seen, so this step is about what led to them
        else:
            race.play()

    def _marking(self) -> Marking | None:
        step, scene = self.step, self.step.scene
        if step.ask == "click_next_layer" and self.solo:
            return NextLayer(self.solo.trace, step.layer or 0)
        if step.ask == "click_next_square" and self.solo:
            return NextSquare(self.solo.trace, self.solo.step)
        if step.ask == "click_jumps" and scene.start:
            return Marking(scene, open_landings(scene.graph, scene.start), lambda _: Slip.NO_JUMP)
        if step.ask == "click_meeting":
            return Marking(scene, self.facts.result().meeting, lambda _: Slip.NOT_SHARED)
        return None

    @property
    def asking(self) -> bool:
        return bool(self.step.ask) and self.outcome is None

    @property
    def wants_number(self) -> bool:
        return self.asking and self.step.ask in NUMBER_QUESTIONS

    @property
    def tried(self) -> bool:
        """Return whether there is an answer to check."""
        return bool(self.marking.marked if self.marking else self.typed.strip())

    @property
    def with_code(self) -> bool:
        return self.step.show == "queue"

    @property
    def with_frontier(self) -> bool:
        is_beside_a_table = self.with_table and bool(self.step.scene.own_graph)
        return (
            self.step.show in ("queue", "frontier")
            or self.step.ask == "click_next_square"
            or is_beside_a_table
        )

    @property
    def with_table(self) -> bool:
        return self.step.show == "table"

    @property
    def pane(self) -> Pane:
        return {"queue": Pane.CODE, "table": Pane.TABLE}.get(self.step.show, Pane.LAYERS)

    @property
    def is_exact(self) -> bool:
        """Whether its number is worked out and not guessed. Then it may have decimals, and none is close."""
        return bool(self.step.scene.own_graph) or self.step.ask == "distance"

    @property
    def shows_a_search(self) -> bool:
        return bool(self.race or (self.solo and not self.solo.at_start and not self.challenge))

    @property
    def routes(self) -> list[Routes]:
        """Return the routes that may be shown by now."""
        if self.race:
            return self.race.routes
        return [self.solo.routes] if self.solo and self.solo.routes else []

    def type(self, text: str) -> None:
        self.typed = text

    def mark_choice(self, number: int) -> tuple[Outcome, list[str]]:
        """Return the outcome of a choice, from 1 or 0 for none, and words that end with the author's."""
        outcome = {0: Outcome.SHOWN, self.step.right: Outcome.RIGHT}.get(number, Outcome.WRONG)
        return outcome, ["The answer is", quoted_choice(self.choices[self.step.right - 1])]

    def choose(self, number: int) -> None:
        outcome, words = self.mark_choice(number)
        self._conclude(outcome, *words)

    def choose_show(self, show: Show) -> None:
        self.show = show
        if playback := self.solo or self.race:
            playback.hurry()

    def click(self, square: Square) -> None:
        if self.asking and self.marking:
            self.marking.click(square)
        elif self.asking and self.challenge:
            self.challenge.click(square)
            if self.challenge.finished:
                outcome = Outcome.RIGHT if self.challenge.won else Outcome.WRONG
                self._conclude(outcome, *self.challenge.caption().lines)

    def check(self) -> None:
        """Check what has been marked or typed, or show the answer if nothing has been tried."""
        if self.marking:
            self._check_marks(self.marking)
        elif self.choices:
            self.choose(0)
        elif self.wants_number and self.is_exact:
            self._check_exactly(self.facts.written(self.step.ask))
        elif self.wants_number:
            self._check_number(self.facts.number(self.step.ask))
        else:
            self.challenge = challenge = Challenge(self.step.scene, self.facts.from_flag)
            challenge.path = challenge.best_route(challenge.path[0])
            route = route_text(self.step.scene, challenge.path, whole=False)
            self._conclude(Outcome.SHOWN, say("One shortest route is {route}.", route=route))

    def _check_marks(self, marking: Marking) -> None:
        marking.checked = True
        if marking.marked:
            self._conclude(Outcome.RIGHT if marking.perfect else Outcome.WRONG, *marking.feedback())
        else:
            marking.marked = set(marking.answer)
            self._conclude(Outcome.SHOWN, marking.solution())

    def _check_number(self, truth: int) -> None:
        given = _whole_number(self.typed) if self.tried else truth
        answer, attempt = shortened(truth), shortened(given)
        if given == truth:
            self._conclude(Outcome.RIGHT if self.tried else Outcome.SHOWN, say(ANSWER, answer=answer))
        else:
            outcome = Outcome.CLOSE if given in close_to(truth) else Outcome.WRONG
            self._conclude(outcome, say(MISSED_NUMBER, answer=answer, attempt=attempt))

    def _check_exactly(self, answer: str) -> None:
        typed = tidy(self.typed)
        if self.tried and not re.fullmatch(r"[0-9]{1,12}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9}", typed):
            raise InputError(f"{quoted(self.typed)} is not a number")
        if re.fullmatch(IN_THOUSANDS, typed):
            raise InputError(f"{typed} could be a decimal or in the thousands: use a point, or no comma")
        if not self.tried or Decimal(typed.replace(",", ".")) == self.facts.exactly(self.step.ask):
            self._conclude(Outcome.RIGHT if self.tried else Outcome.SHOWN, say(ANSWER, answer=answer))
        else:
            self._conclude(Outcome.WRONG, say(MISSED_NUMBER, answer=answer, attempt=typed))

    def _conclude(self, outcome: Outcome, *feedback: str) -> None:
        self.outcome, self.feedback, self.after = outcome, list(feedback), self.facts.fill(self.step.after)
        ask, solo = self.step.ask, self.solo
        if self.race and not self.race.at_end:
            self.race.play()
        elif solo and ask in ("click_next_square", "distance"):
            solo.pace.by_square = True
            solo.stop_at = (
                self.marking.step if isinstance(self.marking, NextSquare) else solo.trace.next_take(solo.step)
            )
            solo.go_to(solo.stop_at - 1)
            solo.forward()
        elif solo and ask in NUMBER_QUESTIONS and ask not in ("jumps", "edges"):
            solo.pace.by_square = solo.pace.by_square and bool(self.step.scene.own_graph)
            solo.stop_at = solo.trace.pull_to((self.step.layer or 0) + 1 if ask == "next_layer" else None)
            if solo.step < solo.stop_at:
                solo.play()

    def tick(self, dt: float) -> bool:
        moving = [part.tick(dt) for part in (self.solo, self.race, self.challenge) if part]
        before, route = self._hop, self._plain_route
        self._hop = min(before + dt * max(1 / PLAIN_HOP, len(route) / 6), len(route) - 1) if route else 0.0
        return any(moving) or self._hop != before

    @property
    def _plain_route(self) -> Squares | None:
        """Return the route that the step shows with no search. A question hides it until it is answered."""
        is_shown = self.step.show == "route" and not (self.asking or self.challenge)
        return self.facts.route() if is_shown else None

    def pictures(self, show: Show | None = None) -> list[Picture]:
        step, scene, show = self.step, self.step.scene, show or self.show
        if self.race:
            return self.race.pictures(show)
        if self.challenge:
            return [self.challenge.picture()]
        picture = self.solo.picture(show) if self.solo and not self.solo.at_start else Picture(scene)
        if scene.start and (step.show == "jumps" or (step.ask == "jumps" and self.outcome)):
            picture = replace(picture, fan=fan_from(scene.graph, scene.start), l_jumps=True)
        if route := self._plain_route:
            picture = replace(picture, route=route, hop=self._hop)
        badges = self.marking.badges() if self.marking else {}
        return [replace(picture, badges=badges, small_ends=True, graph=step.show == "graph")]

    def explained(self) -> Picture:
        """Return the picture for the code, the frontier and the chart of a step without a race."""
        if self.solo is None:
            return Picture(self.step.scene)
        asks_for_first = self.asking and self.step.ask == "click_next_square"
        is_sorted = self.step.search.frontier is Frontier.PRIORITY_QUEUE  # its order is the answer
        return replace(self.solo.picture(self.show), hides_order=asks_for_first and is_sorted)

    def bookmark(self) -> Bookmark:
        """Return the position of a step without a race. In a race, each lane has its own."""
        part = self.challenge or self.solo
        bookmark = part.bookmark() if part else Bookmark(self.step.scene)
        show = self.show if bookmark.step else Show.ROUTE
        return bookmark._replace(search=self.step.run, show=show, pane=self.pane)


def _whole_number(text: str) -> int:
    written = tidy(text)
    if not re.fullmatch(r"[0-9]{1,100}|[0-9]{1,3}([,.٬ ][0-9]{3}){1,30}", written):
        raise InputError(f"{quoted(text)} is not a whole number")
    return int(re.sub(r"\D", "", written))


class ComingStep(NamedTuple):
    """A step whose long work is still being done."""

    number: int  # from 0
    facts: Facts
    work: Task


class LessonRun:
    def __init__(self, lesson: Lesson, first: Facts | None = None) -> None:
        """Begin at the first step, whose facts can be given if they have been prepared."""
        self.lesson = lesson
        self.index = 0
        self.current = StepRun(first or Facts(lesson.steps[0]))
        self.coming: ComingStep | None = None
        self._first_tries: dict[int, FirstTry] = {}  # by step
        self.finished = False

    def on(self, lesson: Lesson) -> "LessonRun":
        """Return a run of the changed lesson, at the same step or as near as it has one."""
        step = self.current.step
        index = lesson.steps.index(step) if step in lesson.steps else min(self.index, len(lesson.steps) - 1)
        run = LessonRun(lesson, Facts(lesson.steps[index]))
        run.index = index
        return run

    def forward(self) -> None:
        """Show the answer if one is awaited, and else go on, as a clicker has but one button for both."""
        if self.current.asking:
            self.current.check()
            return
        self._record()
        if self.index + 1 == len(self.lesson.steps):
            self.finished = True
        else:
            self._go_to(self.index + 1)

    def _record(self) -> None:
        """Note the outcome. Only the first try counts, and only if the answer was not shown before it."""
        if (outcome := self.current.outcome) is None:
            return
        first = self._first_tries.setdefault(self.index, FirstTry[outcome.name])
        if first is FirstTry.SHOWN and outcome is not Outcome.SHOWN:
            self._first_tries[self.index] = FirstTry.LATE

    @property
    def marks(self) -> list[int]:
        """Return how each question went."""
        return [self._first_tries.get(at, UNTRIED) for at, step in enumerate(self.lesson.steps) if step.ask]

    @property
    def results(self) -> dict[int, bool]:
        """Return whether the first try was right, by step, for the questions that were tried."""
        return {at: mark is FirstTry.RIGHT for at, mark in self._first_tries.items() if mark > FirstTry.SHOWN}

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
        self.coming = ComingStep(number, facts, facts.prepare())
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
