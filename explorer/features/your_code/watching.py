"""The tab's state: a program, its run on the board or on its own input, and the look-out for a save."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.your_code import words
from explorer.features.your_code.given import Given, read_given
from explorer.features.your_code.jobs import Hunt, Outcome, another_search, on_its_input, on_the_board
from explorer.features.your_code.replay import Replay
from explorer.features.your_code.runner import Jobs, Runner, Shelf
from explorer.features.your_code.words import Report
from explorer.playback.pace import Pace
from explorer.playback.picture import OwnCode, Picture
from explorer.programs.assignments.own import Pair
from explorer.programs.compiling import CompileError
from explorer.programs.diagnosis.finding import Finding
from explorer.programs.diagnosis.mistake import Flaw, Mistake
from explorer.programs.source import Invocation, Program, Source, Task, read_source
from explorer.solver.listing import Listing

LOOK_EVERY = 0.25  # seconds, for a save
PAUSE = 0.5  # seconds without a key, after which a typed input is run


def _stamp(program: Program | None, given: Given) -> list[tuple[int, int]]:
    """Return a value that changes with the file, its input, or any file that a command names."""
    paths: list[Path | str] = [*program.words] if isinstance(program, Invocation) else []
    if isinstance(program, Source) and not program.handed_in:
        paths.append(program.path)
    stamps = []
    for path in [*paths, given.path] if given.path else paths:
        with suppress(OSError, ValueError):
            status = os.stat(path)  # noqa: PTH116
            stamps.append((status.st_mtime_ns, status.st_size))
    return stamps


def _listing(program: Program) -> Listing:
    source = program if isinstance(program, Source) else program.script
    return Listing(source.name, tuple(source.text.rstrip().split("\n"))) if source else Listing("", ())


def _explains_more(finding: Finding, mistake: Mistake | None) -> bool:
    """Return whether the checker has more to say than the one run on this board."""
    cause = finding.cause
    return not mistake or bool(cause and (mistake.flaw is Flaw.UNKNOWN or cause.second))


class Watching:
    def __init__(
        self,
        editor: Editor,
        pace: Pace,
        runner_of: Callable[[Program], Jobs] = Runner,
        shelf: Shelf | None = None,
    ) -> None:
        self.editor, self.pace, self.scene = editor, pace, editor.scene
        self.program: Program | None = None
        self.task: Task | None = None  # on the board, known once it has been tried
        self.given, self.has_own_input = Given(), False  # the input is kept while the board is in use
        self.typed = ""  # the last input that is in no file, which a case or a file must not cost the user
        self.cases: list[Pair] = []  # of the assignment
        self.listing = Listing("", ())
        self.replay: Replay | None = None
        self.hunt: Hunt | None = None  # while it is under way
        self.misfit: Report | None = None  # why the program cannot be asked about this scene
        self._is_settled = False  # whether it is known which of the two it wants
        self._runner: Jobs | None = None
        self._runner_of, self._shelf = runner_of, shelf or Shelf()
        self._run: Future[Outcome] | None = None
        self._hunted: Future[Finding | None] | None = None
        self._finding: Finding | None = None  # that has put this scene on the board
        self._news: Report | None = None  # said in place of all else, until something changes
        self._faulty_line = 0
        self._progress: tuple[str, float] | None = None  # of the hunt, as last drawn
        self._at_once = False
        self._may_clear = False  # whether a board that does not suit the program gives way
        self._is_riddle = False  # then the wrong answer is shown first, and the mistake only when asked for
        self._stamp: list[tuple[int, int]] = []
        self._since_look = 0.0
        self._pause_left: float | None = None  # while an input is being typed

    @property
    def is_busy(self) -> bool:
        return bool(self._run or self._hunted) or self._pause_left is not None

    @property
    def is_on_its_input(self) -> bool:
        return bool(self.program) and self.has_own_input

    @property
    def shown_scene(self) -> Scene:
        """Neither knight task knows of costs, so the board shows none."""
        if self.replay:
            return self.replay.recording.scene
        return Scene() if self.is_on_its_input else replace(self.scene, costs=())

    def open(
        self,
        program: Program | None,
        at_once: bool = False,
        may_clear: bool = False,
        given: Given | None = None,
    ) -> None:
        """Run a program that the user has agreed to. None closes the one that is open."""
        self._end_runner()
        if not (program and self.program and program.name == self.program.name):
            self.task, self.has_own_input, self._is_settled, self.replay = None, False, False, None
        if given:
            self.given, self.has_own_input, self._is_settled = given, True, True
        self.program, self.scene, self._may_clear = program, self.editor.scene, may_clear
        if program:
            self.listing, self._runner = _listing(program), self._runner_of(program)
        self._begin(at_once)

    def open_on_failure(self, program: Source, finding: Finding) -> None:
        self.editor.begin_work(finding.scenario.scene, from_file=True)
        self.open(program)
        self.use_the_board()
        self._finding = finding

    def open_riddle(self, program: Source) -> None:
        self.open(program)
        self._is_riddle = True

    def _end_runner(self, wait: bool = False) -> None:
        if self._runner:
            self._runner.close(wait)
        self._runner = None

    def close(self) -> None:
        self._shelf.stop.set()
        self._end_runner(wait=True)
        self._shelf.close()

    def run_again(self) -> None:
        """Run the file as it is now, on its input as that is now."""
        program, path = self.program, self.given.path
        try:
            if isinstance(program, Source) and not program.handed_in:
                program = read_source(program.path)
            if path and self.has_own_input:
                self.given = read_given(path)._replace(assignment=self.given.assignment)
            self.open(program, at_once=True)
        except InputError as error:
            self._news = words.of_trouble("The file cannot be read", error)

    def give(self, given: Given, at_once: bool = False) -> None:
        self.given, self.has_own_input, self._is_settled = given, True, True
        self.cases = self.cases if given.assignment else []
        self._begin(at_once)

    def type_input(self, text: str) -> None:
        self.given, self._pause_left = self.given._replace(text=text, path=None), PAUSE
        self.typed = text

    def use_the_board(self, at_once: bool = True) -> None:
        self.has_own_input, self._is_settled = False, True
        self._begin(at_once)

    def choose_search(self, number: int) -> None:
        if self._runner and self.replay:
            self._at_once = False
            self._run = self._runner.start(partial(another_search, self.replay.recording.diagnosis, number))

    def follow(self) -> None:
        if (scene := self.editor.scene) != self.scene:
            at_once, self.scene = self.editor.is_adjusting(self.scene), scene
            if not self.has_own_input:
                self._begin(at_once)

    def _begin(self, at_once: bool) -> None:
        """An input's last picture stays until the next one is ready."""
        is_kept = self.has_own_input and self.replay and not self.replay.recording.scenario
        self.replay = self.replay if is_kept and self.program else None
        self.hunt = self.misfit = self._run = self._hunted = self._finding = self._news = self._pause_left = (
            None
        )
        self._at_once, self._is_riddle, self._faulty_line = at_once, False, 0
        self._stamp = _stamp(self.program, self.given)
        own = partial(on_its_input, self.given, self._shelf)
        if self._runner and self.has_own_input and self._is_settled:
            self._run = self._runner.start(own)
        elif self._runner:
            self._run = self._runner.start(
                partial(on_the_board, self.scene, None if self._is_settled else own)
            )

    def find_a_failure(self) -> None:
        if self.has_own_input:
            self.give(Given(None, assignment=self.given.assignment), at_once=True)
        elif self._runner:
            self.hunt, self._run, self._news = Hunt(), None, None
            self._hunted = self._runner.start(self.hunt.run)
            if self.replay:
                self.replay.pause()

    def stop_hunt(self) -> None:
        self._begin(at_once=True)

    def tick(self, dt: float) -> bool:
        before, self._since_look = self._signs, self._since_look + dt
        if self._pause_left is not None:
            self._pause_left -= dt
            if self._pause_left <= 0:
                self.give(self.given, at_once=True)
        elif self.program and self._since_look >= LOOK_EVERY:
            self._since_look = 0.0
            if (stamp := _stamp(self.program, self.given)) != self._stamp:
                self._stamp = stamp
                self.run_again()
        try:
            self._collect()
        except CompileError as error:
            self.replay, self._news, self._faulty_line = None, words.of_compiler(error), error.line or 0
        except InputError as error:
            self.replay, self._news = None, words.of_trouble("It cannot be run", error)
        if self.replay and self.replay.tick(dt):
            self._news = None
            return True
        self._progress = (self.hunt.round, self.hunt.share) if self.hunt else None
        return self._signs != before

    @property
    def _signs(self) -> object:
        """They change when the screen must, so that waiting draws nothing."""
        return self._run, self._hunted, self._news, self._progress

    def _collect(self) -> None:
        if self._run and self._run.done():
            run, self._run = self._run, None
            self._take(run.result())
        if self.hunt and self._hunted and self._hunted.done():
            hunt, hunted, self.hunt, self._hunted = self.hunt, self._hunted, None, None
            finding = hunted.result()
            if finding:
                failing = replace(finding.scenario.scene, search=self.scene.search)
                self.editor.begin_work(failing, from_file=True)
            self.scene = self.editor.scene
            self.use_the_board()
            self._finding = finding
            self._news = None if finding else words.of_passing(hunt.scenarios, hunt.has_labels)

    def _take(self, outcome: Outcome) -> None:
        may_clear, self._may_clear, recording = self._may_clear, False, outcome.recording
        self.task, self.misfit, self.has_own_input = outcome.task, outcome.misfit, outcome.task is None
        self._is_settled |= outcome.is_sure
        self.cases = outcome.cases or self.cases
        if outcome.unreadable:
            self._news, self._faulty_line = words.of_mistake(outcome.unreadable), outcome.unreadable.line
        if self.misfit and may_clear and not self.scene.has_own_work:
            self.plain_board()
        self.replay = Replay(recording, self.listing, self.pace) if recording else None
        if self.replay and recording:
            self.replay.begin(self._at_once)
            if self._is_riddle:
                self.replay.skip()
            if self.given.text is None and (case := recording.diagnosis.case):
                self.given = self.given._replace(text=case.given)
                if not recording.diagnosis.mistake:
                    self._news = words.of_passing(len(self.cases), has_labels=False)
                    self.replay.skip()

    def picture(self) -> Picture:
        replay, finding = self.replay, self._finding
        if replay is None:
            return Picture(self.shown_scene, own_code=self._own_code())
        if replay.at_end and finding and finding.line and not replay.recording.mistake:
            return replace(replay.picture(), own_code=self._own_code())
        return replay.picture()

    def _own_code(self) -> OwnCode:
        """Returns the listing, at its faulty line or else at its first loop."""
        line = self._finding.line if self._finding else self._faulty_line
        lines = enumerate(self.listing.lines, 1)
        loop = next((number for number, text in lines if text.lstrip().startswith("while")), 0)
        return OwnCode(self.listing, line, is_faulty=True, anchor=line or loop + 4)

    def report(self) -> Report:
        replay = self.replay
        if self.hunt:
            return words.of_checking(self.hunt.round)
        if self._news and (replay is None or replay.step == replay.outcome_at):
            return self._news
        if self.has_own_input and (self.is_busy or replay is None):
            return words.RUNNING if self.is_busy else words.NEEDS_INPUT
        if replay is None:
            return self.misfit or words.of_waiting(self.scene, self.editor.painting)
        mistake, finding = replay.recording.mistake, self._finding
        if finding and replay.at_end and _explains_more(finding, mistake):
            return words.of_finding(finding, bool(replay.steps))
        if self._is_riddle and replay.at_end:
            return words.of_riddle(replay.recording)
        return replay.report()

    def plain_board(self) -> None:
        """The ends stay, if they can."""
        scene, plain = self.scene, Scene(search=self.scene.search)
        keeps_ends = scene.size == plain.size and not scene.own_graph
        self.editor.begin_work(replace(plain, start=scene.start, end=scene.end) if keeps_ends else plain)
