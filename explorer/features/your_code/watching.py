"""The tab's state: a program, its run on the scene in the editor, and the look-out for a save."""

import os
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.your_code import words
from explorer.features.your_code.recording import Recording
from explorer.features.your_code.replay import Replay
from explorer.features.your_code.runner import Hunt, Runner
from explorer.features.your_code.words import Report
from explorer.playback.pace import Pace
from explorer.playback.picture import OwnCode, Picture
from explorer.programs.checking.diagnosis import Finding
from explorer.programs.compiling import CompileError
from explorer.programs.following.follower import Follower, check_suits, scenario_for
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.source import Invocation, Program, Source, Task, read_source
from explorer.solver.listing import Listing

LOOK_EVERY = 0.25  # seconds, for a save


def _stamp(program: Program) -> list[tuple[int, int]]:
    """Return a value that changes when the file does or, for a command, any file that it names."""
    stamps: list[tuple[int, int]] = []
    if isinstance(program, Source) and program.handed_in:
        return stamps
    for path in program.words if isinstance(program, Invocation) else [program.path]:
        with suppress(OSError, ValueError):
            status = os.stat(path)  # noqa: PTH116
            stamps.append((status.st_mtime_ns, status.st_size))
    return stamps


def _listing(program: Program) -> Listing:
    source = program if isinstance(program, Source) else program.script
    return Listing(source.name, tuple(source.text.rstrip().split("\n"))) if source else Listing("", ())


def _explains_more(finding: Finding, mistake: Mistake | None) -> bool:
    """Return whether the checker has more to say than the one run on this board."""
    return not mistake or bool(finding.cause and (mistake.flaw is Flaw.UNKNOWN or finding.cause.second))


class _Outcome(NamedTuple):
    task: Task
    recording: Recording | None = None
    misfit: Report | None = None


class Watching:
    def __init__(self, editor: Editor, pace: Pace) -> None:
        self.editor, self.pace, self.scene = editor, pace, editor.scene
        self.program: Program | None = None
        self.task: Task | None = None  # known once it has been tried
        self.listing = Listing("", ())
        self.replay: Replay | None = None
        self.hunt: Hunt | None = None  # while it is under way
        self.misfit: Report | None = None  # why the program cannot be asked about this scene
        self._runner: Runner | None = None
        self._run: Future[_Outcome] | None = None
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

    @property
    def is_busy(self) -> bool:
        return bool(self._run or self._hunted)

    def open(self, program: Program | None, at_once: bool = False, may_clear: bool = False) -> None:
        """Run a program that the user has agreed to. None closes the one that is open."""
        self.close()
        if program and self.editor.scene.own_graph:
            self.plain_board()
        is_the_same = program and self.program and program.name == self.program.name
        self.task, self._may_clear = self.task if is_the_same else None, may_clear
        self.program, self.scene = program, self.editor.scene
        if program:
            self._stamp, self.listing, self._runner = _stamp(program), _listing(program), Runner(program)
        self._begin(at_once)

    def open_on_failure(self, program: Source, finding: Finding) -> None:
        self.editor.begin_work(finding.scenario.scene, from_file=True)
        self.open(program, at_once=True)
        self._finding = finding

    def open_riddle(self, program: Source) -> None:
        self.open(program)
        self._is_riddle = True

    def close(self, wait: bool = False) -> None:
        if self._runner:
            self._runner.close(wait)
        self._runner = None

    def run_again(self) -> None:
        """Run the file as it is now."""
        program = self.program
        try:
            if isinstance(program, Source) and not program.handed_in:
                program = read_source(program.path)
            self.open(program, at_once=True)
        except InputError as error:
            self._news = words.of_trouble("The file cannot be read", error)

    def follow(self) -> None:
        if (scene := self.editor.scene) != self.scene:
            at_once, self.scene = self.editor.is_adjusting(self.scene), scene
            self._begin(at_once)

    def _begin(self, at_once: bool) -> None:
        self.replay = self.hunt = self.misfit = self._run = self._hunted = self._finding = self._news = None
        self._at_once, self._is_riddle, self._faulty_line, scene = at_once, False, 0, self.scene
        if not (self.program and self._runner) or scene.own_graph:
            return

        def record(follower: Follower) -> _Outcome:
            task = follower.solver.task
            try:
                check_suits(scene, task)
            except InputError as error:
                return _Outcome(task, misfit=words.of_trouble("This board does not suit it", error))
            if not (scene.start and scene.end):  # then it is only built
                return _Outcome(task)
            return _Outcome(task, Recording(scene, follower.follow(scenario_for(scene, task))))

        self._run = self._runner.start(record)

    def find_a_failure(self) -> None:
        if self._runner:
            self.hunt, self._run, self._news = Hunt(), None, None
            self._hunted = self._runner.start(self.hunt.run)
            if self.replay:
                self.replay.pause()

    def stop_hunt(self) -> None:
        self._begin(at_once=True)

    def tick(self, dt: float) -> bool:
        before, self._since_look = self._signs, self._since_look + dt
        if self.program and self._since_look >= LOOK_EVERY:
            self._since_look = 0.0
            if (stamp := _stamp(self.program)) != self._stamp:
                self._stamp = stamp
                self.run_again()
        try:
            self._collect()
        except CompileError as error:
            self._news, self._faulty_line = words.of_compiler(error), error.line or 0
        except InputError as error:
            self._news = words.of_trouble("It cannot be run", error)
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
            (self.task, recording, self.misfit), may_clear = run.result(), self._may_clear
            self._may_clear = False
            if self.misfit and may_clear and not self.scene.has_own_work:
                self.plain_board()
            if recording:
                self.replay = Replay(recording, self.listing, self.pace)
                self.replay.begin(self._at_once)
                if self._is_riddle:
                    self.replay.skip()
        if self.hunt and self._hunted and self._hunted.done():
            hunt, hunted, self.hunt, self._hunted = self.hunt, self._hunted, None, None
            finding = hunted.result()
            if finding:
                failing = replace(finding.scenario.scene, search=self.scene.search)
                self.editor.begin_work(failing, from_file=True)
            self.scene = self.editor.scene
            self._begin(at_once=True)
            self._finding = finding
            self._news = None if finding else words.of_passing(hunt.scenarios, hunt.has_labels)

    def picture(self) -> Picture:
        if self.replay:
            return self.replay.picture()
        line, lines = self._faulty_line, enumerate(self.listing.lines, 1)
        loop = next((number for number, text in lines if text.lstrip().startswith("while")), 0)
        own_code = OwnCode(self.listing, line, is_faulty=True, anchor=line or loop + 4)
        return Picture(self.scene, own_code=own_code)

    def report(self) -> Report:
        replay = self.replay
        if self.hunt:
            return words.of_checking(self.hunt.round)
        if self._news and (replay is None or replay.step == replay.outcome_at):
            return self._news
        if replay is None:
            return self.misfit or words.of_waiting(self.scene, self.editor.painting)
        mistake, finding = replay.recording.mistake, self._finding
        if finding and replay.at_end and _explains_more(finding, mistake):
            return words.of_finding(finding, replay.recording.following.is_followed)
        if self._is_riddle and replay.at_end:
            return words.of_riddle(replay.recording)
        return replay.report()

    def plain_board(self) -> None:
        self.editor.begin_work(Scene(search=self.scene.search))
