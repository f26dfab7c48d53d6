"""What the tab has its runner do."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from explorer.board.scene import NEEDS_A_BOARD, Scene
from explorer.errors import InputError
from explorer.features.your_code import words
from explorer.features.your_code.given import Given
from explorer.features.your_code.recording import Recording
from explorer.features.your_code.runner import Built, Shelf
from explorer.features.your_code.words import Report
from explorer.programs.assignments.assignment import SECONDS_IF_STUCK, run_rounds
from explorer.programs.assignments.knight import KNIGHT_TASKS
from explorer.programs.assignments.own import Pair
from explorer.programs.choosing import has_a_bad_name, wants_its_own_input
from explorer.programs.diagnosis.diagnoser import Diagnosis
from explorer.programs.diagnosis.finding import Finding, examine
from explorer.programs.diagnosis.mistake import Mistake
from explorer.programs.exercise import diagnosed
from explorer.programs.own_input import tidy_input
from explorer.programs.scenario import TRIAL, Case, check_suits, is_contests, scenario_for
from explorer.programs.source import Task
from explorer.programs.verdict import Fault

# Someone is waiting, so small boards get less time than in `check`, and a hang is not waited out twice.
SMALL, SECONDS_IF_SMALL = 20, 5.0


class Outcome(NamedTuple):
    task: Task | None  # None for an input of its own
    recording: Recording | None = None
    misfit: Report | None = None
    cases: list[Pair] | None = None
    is_sure: bool = False  # of what the program is for, so that a broken save changes nothing
    unreadable: Mistake | None = None  # a syntax error, where there is no run on the board to show it


def on_the_board(scene: Scene, otherwise: Callable[[Built], Outcome] | None, built: Built) -> Outcome:
    """`otherwise` is for a program that turns out to be for another problem."""
    diagnoser = built.for_the_knight()
    if otherwise and wants_its_own_input(diagnoser.solver):
        return otherwise(built)
    task, source = diagnoser.solver.task, built.solver.source
    is_broken = source and built.solver.script and not source.tree
    outcome = Outcome(task, is_sure=not is_broken)
    if is_broken and not (scene.start and scene.end and is_contests(scene)):
        return outcome._replace(unreadable=diagnoser.on_board(TRIAL).mistake)
    try:
        if scene.own_graph:
            raise InputError(NEEDS_A_BOARD)
        check_suits(scene, task)
    except InputError as error:
        return outcome._replace(misfit=words.of_trouble("It cannot run on this board", error))
    if not (scene.start and scene.end):
        return outcome
    diagnosis = diagnoser.on_board(scenario_for(scene, task))
    return Outcome(
        task, Recording(diagnosis), is_sure=not (is_broken or has_a_bad_name(diagnosis.verdict.run))
    )


def on_its_input(given: Given, shelf: Shelf, built: Built) -> Outcome:
    """With no input there is a recording only if it needs none, as with a maze in its source."""
    exercise = shelf.exercise(given.assignment) if given.assignment else None
    text = given.text and tidy_input(given.text)
    recording = None
    if text == "":
        with suppress(InputError):
            diagnosis = diagnosed(built.solver, text, None)
            recording = Recording(diagnosis) if diagnosis.followed or _only_prints(diagnosis, built) else None
    else:
        recording = Recording(diagnosed(built.solver, text, exercise))
    return Outcome(None, recording, cases=exercise and exercise.cases)


def _only_prints(diagnosis: Diagnosis, built: Built) -> bool:
    source = built.solver.source
    may_read = not (source and source.tree) or re.search(r"input|stdin|open|argv|read|def ", source.text)
    return bool(diagnosis.verdict.lines and not may_read)


def another_search(diagnosis: Diagnosis, number: int, built: Built) -> Outcome:
    return Outcome(None, Recording(diagnosis, number))


def _patience(case: Case) -> float:
    return SECONDS_IF_SMALL if max(scenario.size for scenario in case) <= SMALL else inf


class Hunt:
    """The checker, as a job whose progress the window can read."""

    def __init__(self) -> None:
        self.round, self.share = "", 0.0
        self.scenarios, self.has_labels = 0, False  # that have passed

    def run(self, built: Built) -> Finding | None:
        """Return the smallest failure, or None if the program passes every round."""
        solver, startup = built.for_the_knight().solver, 0.2
        self.scenarios = 0  # a live page begins a job again after each run
        for round_, verdict, _, share in run_rounds(KNIGHT_TASKS[solver.task], solver, _patience):
            self.round, self.share = round_.name, share
            if verdict.fault is Fault.HANG and _patience(verdict.case) < inf:
                solver = replace(solver, timeout=SECONDS_IF_STUCK)
            if verdict.fault:
                self.round = "making the failing input smaller"
                alone = solver.judge((verdict.case[Finding(verdict).place],))
                return examine(solver, alone if alone.fault else verdict, startup, built.shrink_seconds)
            startup = min(startup, verdict.run.seconds)
            self.scenarios += len(verdict.case)
            self.has_labels |= bool(verdict.label)
        return None
