"""An assignment as a live page has it: the samples, and no way to work out any other answer."""

from enum import StrEnum
from typing import Any

from explorer.errors import NotMarked
from explorer.features.your_code.runner import Built
from explorer.programs.assignments.assignment import Round
from explorer.programs.assignments.own import Comparison, OwnAssignment, Pair, agree
from explorer.programs.exercise import Exercise, solver_for
from explorer.programs.run import Limits
from explorer.programs.verdict import RUNAWAY, Judged
from explorer.words import in_words, say

LEAST_SECONDS, MOST_SECONDS = 4, 10
SLOWER = 3  # times as long as on the teacher's computer
MANY_ANSWERS = "This problem has more than one right answer, and this page knows only the one in the sample."


class Mark(StrEnum):
    RIGHT = "✓"
    WRONG = "✗"
    UNKNOWN = "?"


def exercise_of(carried: dict[str, Any]) -> Exercise:
    """The teacher's accept.py may hold a solution, so it stays behind. `mark_of` makes up for that."""
    samples = [Pair(name, given, expected, False) for name, given, expected in carried["samples"]]
    accept = (lambda pair, got: True) if carried["hasManyAnswers"] else None
    assignment = OwnAssignment(carried["title"], [Round("sample", 100, samples)], accept)
    assignment.function, assignment.parameters = carried["function"], carried["parameters"]
    return Exercise(assignment, Limits(min(max(LEAST_SECONDS, SLOWER * carried["seconds"]), MOST_SECONDS)))


def mark_of(verdict: Judged) -> Mark:
    if verdict.fault:
        return Mark.WRONG
    assert isinstance(verdict, Comparison)
    return Mark.RIGHT if agree(verdict.got.split(), verdict.case.expected.split()) else Mark.UNKNOWN


def marks_of(exercise: Exercise, built: Built) -> dict[Pair, Mark]:
    """Return a mark for each sample, up to the first on which it has to be stopped."""
    solver, marks = solver_for(built.solver, exercise), {}
    for sample in exercise.assignment.pairs:
        try:
            verdict = exercise.assignment.judge(solver, sample)
        except NotMarked:
            marks[sample] = Mark.UNKNOWN
            continue
        marks[sample] = mark_of(verdict)
        if verdict.fault in RUNAWAY:
            break
    return marks


def summary(marks: dict[Pair, Mark], samples: int) -> str:
    right = list(marks.values()).count(Mark.RIGHT)
    unknown = [f"sample {number}" for number, mark in enumerate(marks.values(), 1) if mark is Mark.UNKNOWN]
    sentences = [
        say("Your program gets {right} of {samples:# sample|# samples} right.", right=right, samples=samples)
    ]
    if unknown:
        sentences.append(f"This page cannot check {in_words(unknown)}.")
    if len(marks) < samples:
        sentences.append("We had to stop it, so the other samples were not tried.")
    if right == samples:
        sentences.append("Your teacher may mark it on other cases too.")
    return " ".join(sentences)
