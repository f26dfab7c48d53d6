"""A program on an input of its own, held against an assignment if there is one."""

from contextlib import ExitStack
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from explorer.programs.assignments.opening import opened
from explorer.programs.assignments.own import OwnAssignment, Pair
from explorer.programs.choosing import chosen_for
from explorer.programs.diagnosis.diagnoser import Diagnoser, Diagnosis
from explorer.programs.room import Terms
from explorer.programs.run import Limits
from explorer.programs.solver import Solver


class Exercise(NamedTuple):
    assignment: OwnAssignment
    limits: Limits

    @property
    def cases(self) -> list[Pair]:
        """The samples first, and the smallest first."""
        return sorted(self.assignment.pairs, key=lambda pair: (pair.is_secret, len(pair.given)))


def open_exercise(name: str, cleanup: ExitStack, stop: Event | None = None) -> Exercise:
    (assignment, *_), terms = cleanup.enter_context(opened(name, Terms(), stop=stop))
    assert isinstance(assignment, OwnAssignment)
    return Exercise(assignment, terms.limits)


def solver_for(program: Solver, exercise: Exercise) -> Solver:
    assignment, limits = exercise
    return chosen_for(replace(program, timeout=limits.seconds, limits=limits), [assignment])


def diagnosed(program: Solver, text: str | None, exercise: Exercise | None) -> Diagnosis:
    """With no text, the input is the smallest case that fails, or else the first."""
    if exercise is None:
        return Diagnoser(program).on_input(text or "")
    assignment, solver = exercise.assignment, solver_for(program, exercise)
    if text is None:
        failing = (case for case in exercise.cases if assignment.judge(solver, case).fault)
        return Diagnoser(solver).on_case(assignment, next(failing, exercise.cases[0]))
    case = assignment.case_for(text)
    return Diagnoser(solver).on_case(assignment, case) if case else Diagnoser(program).on_input(text)
