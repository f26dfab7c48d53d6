"""Your code in a live page. The page keeps the text, and nothing runs until the student has pressed Run."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from explorer.board.editor import Editor, Tool
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.your_code import words
from explorer.features.your_code.close_up import CloseUp
from explorer.features.your_code.examples import WITH_A_BUG
from explorer.features.your_code.given import Given
from explorer.features.your_code.runner import Shelf
from explorer.features.your_code.watching import Watching
from explorer.features.your_code.words import Report
from explorer.formats.files import MB
from explorer.live import controls, samples
from explorer.live.controls import Control, button, choice
from explorer.live.runs import PageRunner, Request
from explorer.live.samples import Mark
from explorer.live.stage import Stage
from explorer.live.tabs import Controls, Lane, Tab
from explorer.playback.pace import Pace
from explorer.playback.picture import Caption, OwnCode, Picture
from explorer.playback.playback import Playback
from explorer.programs.assignments.own import Pair
from explorer.programs.output import printable
from explorer.programs.source import MAX_SOURCE, Language, Program, Source, Task
from explorer.view.pages.content import Markup
from explorer.view.pages.panes import caption_markup
from explorer.view.pages.pictures import Data

ASSIGNED = "assigned"  # the name of the page's own assignment on the shelf
SHOWN_OUTPUT = 10_000  # characters
PRESS_RUN = Report(
    Caption("Press Run", ("You will see how your program searches, and any mistake that it makes.",))
)
STOPPED = Report(Caption("Stopped", ("Press Run to begin again.",)))
GIVE_INPUT = "Type or paste your program’s input into the box. For a function, write its arguments as JSON."
CHANGED = "You have changed the code since this run."


class YourCodeTab(Tab):
    def __init__(
        self,
        editor: Editor,
        pace: Pace,
        stage: Stage,
        carried: dict[str, Any] | None,
        tell: Callable[..., None],
    ) -> None:
        super().__init__(editor, pace)
        self.stage, self._tell, self._close_up = stage, tell, CloseUp()
        self.exercise = samples.exercise_of(carried) if carried else None
        shelf = Shelf(**{ASSIGNED: self.exercise}) if self.exercise else Shelf()
        self.state = Watching(editor, pace, self._runner_of, shelf)
        self.samples = self.exercise.assignment.pairs if self.exercise else []
        self.file, self.text, self.typed = "program.py", "", ""
        self._is_riddle, self._idle = False, PRESS_RUN  # what it says while nothing has been run
        self._is_typing = False  # an input of their own, though it may be the same as a sample
        self._has_chosen = bool(self.exercise)  # between the board and an input. If not, running it tells
        self._runner: PageRunner | None = None
        self._asked: Request | None = None  # the run that the page is making
        self._requests = 0
        self._testing: Future[dict[Pair, Mark]] | None = None
        self._marks: dict[Pair, Mark] = {}
        self.state.given = self._given(self.samples[0].given if self.samples else "")
        self.state.has_own_input = bool(self.exercise)

    def _given(self, text: str) -> Given:
        return Given(text, assignment=ASSIGNED if self.exercise else "")

    def _runner_of(self, program: Program) -> PageRunner:
        assert isinstance(program, Source)
        self._runner = PageRunner(program)
        return self._runner

    @property
    def scene(self) -> Scene:
        return Scene() if self.state.has_own_input and not self.state.replay else self.state.shown_scene

    @property
    def is_editable(self) -> bool:  # type: ignore[override]
        return not self.state.has_own_input

    @property
    def playback(self) -> Playback | None:
        return self.state.replay

    @property
    def _is_changed(self) -> bool:
        return isinstance(self.state.program, Source) and self.state.program.text != self.text

    def load(self, file: str, text: str, typed: str, is_untouched: bool, is_chosen: bool) -> None:
        """Another program is in the editor. One with a bug to find brings its board, when it is chosen."""
        self.file, self.text, self.typed = file, text, typed
        if self._is_typing:
            self.state.given = self._given(typed)
        examples = [example for example in WITH_A_BUG if example.file == file]
        self._is_riddle, self._marks = bool(examples) and is_untouched, {}
        if not self.exercise:
            self.state.given, self._has_chosen = self._given(typed), False
            self.state.has_own_input = bool(typed.strip())
        if examples and is_chosen:
            self.editor.begin_work(examples[0].scene)
        self.stop()
        self._tell("input", self.state.given.text)

    def edit(self, text: str) -> None:
        self.text, self._is_riddle, self._marks = text, False, {}

    def run(self, at_once: bool = False) -> None:
        if len(self.text) > MAX_SOURCE:
            raise InputError(f"a program can have up to {MAX_SOURCE / MB:g} MB")
        state, place, text = self.state, PurePosixPath(self.file), self.text.replace("\xa0", " ")
        source = Source(Path(place), Language.PYTHON, text, handed_in={place: b""})
        self.text, wants_input = text, state.has_own_input
        self.stop()
        if self._is_riddle and not wants_input:
            state.open_riddle(source)
        else:
            state.open(source, at_once, given=state.given if wants_input and self._has_chosen else None)
        if self._has_chosen and not wants_input:
            state.use_the_board(at_once)

    def stop(self, then: Report = PRESS_RUN) -> None:
        wants_input, self._testing, self._idle = self.state.has_own_input, None, then
        self.state.open(None)
        self.state.has_own_input = wants_input

    def _renew(self) -> None:
        """What has been run once runs again as it now is, as the window's does after a save."""
        if self._is_changed or self._testing:
            self.run(at_once=True)

    def _give(self, text: str) -> None:
        self._has_chosen = True
        self.state.give(self._given(text))
        self._renew()
        self._tell("input", text)

    def take_input(self, text: str) -> None:
        self.typed = text
        self._choose(None)
        self._tell("typed", text)

    def type_input(self, text: str) -> None:
        self.typed, self._has_chosen = text, True
        if self._is_changed or self._testing:
            self.stop()
        self.state.type_input(text)

    def _run_on(self, own_input: bool) -> None:
        if own_input:
            self._give(self.typed)
        else:
            self._has_chosen = True
            self.state.use_the_board()
            self._renew()

    def _test_the_samples(self) -> None:
        self.run()
        assert self._runner and self.exercise
        self._testing = self._runner.start(partial(samples.marks_of, self.exercise))

    def _find_a_failure(self) -> None:
        self._is_riddle = False
        self.run()
        self.state.find_a_failure()

    def ran(self, number: int, told: str) -> None:
        if (
            self._runner
            and self._asked
            and self._runner.room.wanted is self._asked
            and number == self._requests
        ):
            self._runner.room.take(told)

    def follow(self) -> None:
        state, editor = self.state, self.editor
        if state.task is not Task.FUNCTION or editor.tool is Tool.COSTS:
            editor.tool = Tool.ENDS
        is_another_scene = editor.scene != state.scene and not state.has_own_input
        if is_another_scene and self._is_changed:
            self.run()
        state.follow()
        self.stage.follow(self.scene, self.is_editable)
        self.stage.camera = self._close_up.camera(state, self.stage.camera)

    def tick(self, dt: float) -> bool:
        if self._runner:
            self._runner.go_on()
        if self._testing and self._testing.done():
            tested, self._testing = self._testing, None
            self._marks = {} if tested.exception() else tested.result()
            failing = (sample for sample, mark in self._marks.items() if mark is not Mark.RIGHT)
            self._choose(next(failing, self.samples[0]))
        has_changed, wanted = self.state.tick(dt), self._runner.room.wanted if self._runner else None
        if wanted is not self._asked:
            self._asked, self._requests = wanted, self._requests + 1
            self._tell("run", self._requests, wanted)
        return has_changed or (self.state.is_busy and not wanted)

    def lanes(self) -> list[Lane]:
        return [Lane(self.state.picture() if self.state.program else Picture(self.scene))]

    @property
    def _own_code(self) -> OwnCode | None:
        """While one of its lines is lit."""
        code = self.state.picture().own_code if self.state.program and not self._is_changed else None
        return code if code and code.live else None

    def _report(self) -> Report:
        state, replay = self.state, self.state.replay
        if not state.program:
            return self._idle
        report = state.report()
        if report is words.NEEDS_INPUT:
            lines = (GIVE_INPUT,) if self._has_chosen else (report.caption.lines[0], GIVE_INPUT)
            return Report(report.caption._replace(lines=lines))
        diagnosis = replay.recording.diagnosis if replay and replay.at_end and not state.is_busy else None
        if diagnosis and diagnosis.case and samples.mark_of(diagnosis.verdict) is Mark.UNKNOWN:
            return Report(Caption("It may be right", (samples.MANY_ANSWERS,)))
        return report

    def caption(self) -> list[Markup]:
        (headline, lines, _), tone = self._report()
        sentences = Caption("", (*lines, *[CHANGED] * self._is_changed))
        code = self._own_code
        quote: list[Markup] = []
        if (
            code and code.is_faulty and code.live <= len(code.listing.lines)
        ):  # for where the editor is out of sight
            quote = [["pre", f"{code.live}  {printable(code.listing.lines[code.live - 1].strip(), 80)}"]]
        return [[f"h2.{tone}", headline], *caption_markup(sentences), *quote]

    def _input_switch(self) -> Control:
        state = self.state
        if not self.exercise:
            names = {False: "The board", True: "Its own input"}
            return choice("switch", "Run it on", names, state.has_own_input, self._run_on)
        texts: dict[Pair | None, str] = {
            sample: f"{self._marks.get(sample, '')} {number}".strip()
            for number, sample in enumerate(self.samples, 1)
        }
        return choice("switch", "Sample", texts | {None: "My own"}, self._sample, self._choose)

    def _choose(self, sample: Pair | None) -> None:
        self._is_typing = sample is None
        self._give(sample.given if sample else self.typed)

    def _next_steps(self) -> list[Control]:
        state, replay = self.state, self.state.replay
        if state.misfit or (self.is_editable and state.scene.own_graph):
            return [button("Use a knight on an empty board", state.plain_board)]
        steps = []
        if state.program and not self._has_chosen and state.report() is words.NEEDS_INPUT:
            steps.append(button("No, it is for the knight", partial(self._run_on, False)))
        if replay and replay.mistake_at is not None and not (replay.at_mistake or replay.playing):
            steps.append(button("Show the first mistake", replay.show_mistake))
        if replay and (count := len(replay.recording.diagnosis.following.searches)) > 1:
            numbers = {number: f"{number + 1} of {count}" for number in range(count)}
            steps.append(choice("menu", "Search", numbers, replay.recording.number, state.choose_search))
        return steps

    def controls(self) -> Controls:
        state, editor = self.state, self.editor
        if self._asked:
            other = button("Stop", partial(self.stop, STOPPED))
        elif self.exercise:
            other = button("Test the samples", self._test_the_samples)
        else:
            other = button("Find a failure", self._find_a_failure, self.is_editable)
        is_free = self.is_editable and state.task is Task.FUNCTION and not editor.scene.own_graph
        board = [*controls.board_controls(editor)[: 1 + is_free], *controls.tool_controls(editor)]
        return {
            "program": [other],
            "source": [self._input_switch()],
            "tools": controls.tools(editor, with_costs=False) if is_free else [],
            "scene": board if self.is_editable else [],
            "next": self._next_steps(),
        }

    @property
    def _sample(self) -> Pair | None:
        """The one that is chosen."""
        is_shown = (sample for sample in self.samples if sample.given == self.state.given.text)
        return None if self._is_typing else next(is_shown, None)

    def _output(self) -> list[Markup]:
        recording = self.state.replay.recording if self.state.replay else None
        sample = self._sample
        expected = sample and sample.expected
        if expected and recording:
            expected = recording.diagnosis.verdict.spelled(expected)
        texts = {"Output": recording and recording.output, "The sample’s answer": expected}
        return [
            [
                "div",
                ["b", heading],
                ["pre", "\n".join(printable(line, 400) for line in text[:SHOWN_OUTPUT].rstrip().split("\n"))],
            ]
            for heading, text in texts.items()
            if text
        ]

    def more(self) -> Data:
        state = self.state
        code = self._own_code
        return {
            "line": [code.live, code.is_faulty] if code else None,
            "isASample": self._sample is not None,
            "hasOwnInput": state.has_own_input,
            "hasPicture": self.is_editable or bool(state.replay and state.replay.recording.world),
            "output": self._output(),
            "marks": samples.summary(self._marks, len(self.samples)) if self._marks else "",
        }
