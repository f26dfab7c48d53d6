"""Which of some files is the program, and for which task. Running each on the sample tells."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import product
from threading import Event
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.programs.assignments.assignment import AnyAssignment
from explorer.programs.assignments.knight import EITHER_TASK, KNIGHT_TASKS
from explorer.programs.building import Build, building, check_language
from explorer.programs.compiling import CompileError
from explorer.programs.following.follower import Follower
from explorer.programs.following.notes import MOST_PRINTED
from explorer.programs.room import Terms
from explorer.programs.run import Run
from explorer.programs.scenario import TRIAL, VARIED
from explorer.programs.solver import Solver
from explorer.programs.source import Program, Task
from explorer.programs.verdict import RUNAWAY, Fault, Judged
from explorer.words import say

SECONDS_ON_SAMPLE = 2.0
MOST_TRIED = 60


class Candidate(NamedTuple):
    assignment: AnyAssignment
    solver: Solver

    @property
    def has_the_function(self) -> bool:
        """Whether it is the function that the assignment names."""
        return bool(self.solver.function) and self.solver.bare_function == self.assignment.function

    @property
    def is_the_file(self) -> bool:
        return self.solver.name.casefold() == self.assignment.file.casefold()

    @property
    def is_a_starter(self) -> bool:
        source = self.solver.source
        return bool(source and source.text.split() in (text.split() for text in self.assignment.starters))


class Standing(IntEnum):
    """How well a candidate does on the sample."""

    NOTHING = 0
    A_HELPER = 1  # a function of another name, which gives no answers
    AN_ATTEMPT = 2
    ANSWERS = 3
    RIGHT_ANSWERS = 4


def candidates_in(build: Build, assignments: Sequence[AnyAssignment]) -> list[Candidate]:
    """Returns first those that the assignment names. Where its function is there, no other one counts."""
    found = all_candidates(build, assignments)
    if any(each.has_the_function and not each.is_a_starter for each in found):
        return [each for each in found if each.has_the_function or not each.solver.function]
    return found


def all_candidates(build: Build, assignments: Sequence[AnyAssignment]) -> list[Candidate]:
    found, is_only_one = [], len(assignments) == 1
    for assignment, solver in product(assignments, build.solvers):
        if not assignment.function:
            found.append(Candidate(assignment, solver))
        elif solver.source and solver.script and (solver.room or is_only_one):  # a command runs as given
            names = solver.source.functions(assignment.parameters)
            if is_only_one and not solver.source.functions():  # so that running says what is wrong
                names = [assignment.function]
            found += [Candidate(assignment, solver.under_probe(name)) for name in names]
    return sorted(
        found, key=lambda each: (each.is_a_starter, not each.is_the_file, not each.has_the_function)
    )


def promising(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yields each that is right on the sample, then each that answers, or else the one that does most."""
    if len(candidates) == 1:
        yield candidates[0]
        return
    others, has_found = list[tuple[Standing, Candidate]](), False
    for candidate in candidates[:MOST_TRIED]:
        standing = standing_of(candidate)
        if standing is Standing.RIGHT_ANSWERS or (standing is Standing.ANSWERS and candidate.is_the_file):
            has_found = True
            yield candidate
            if candidate.is_the_file:
                return
        else:
            others.append((standing, candidate))
    others.sort(key=lambda pair: -pair[0])
    answering = [candidate for standing, candidate in others if standing is Standing.ANSWERS]
    yield from answering if answering or has_found else [candidate for _, candidate in others[:1]]


def standing_of(candidate: Candidate) -> Standing:
    assignment, solver = candidate
    verdicts = list[Judged]()
    for case in assignment.sample:
        try:
            verdicts.append(assignment.judge(solver.within(SECONDS_ON_SAMPLE), case))
        except NotMarked:  # the teacher's test has failed on what it printed
            return Standing.AN_ATTEMPT
        if verdicts[-1].run.status is None:
            break
    if not any(verdict.fault for verdict in verdicts):
        return Standing.RIGHT_ANSWERS
    answers = {answer for verdict in verdicts for answer in verdict.printed}
    has_read = any(verdict.run.has_read for verdict in verdicts)
    is_meant = candidate.has_the_function or not solver.function
    faults = {verdict.fault for verdict in verdicts}
    if has_read and len(answers) > 1 and (is_meant or Fault.WRONG_ANSWER in faults):
        return Standing.ANSWERS
    if not is_meant:
        return Standing.A_HELPER
    return Standing.AN_ATTEMPT if has_read or Fault.CRASH in faults else Standing.NOTHING


def refusal_in(build: Build, assignments: Sequence[AnyAssignment], terms: Terms) -> CompileError:
    """Returns why a build has nothing to run. Raises NotMarked unless its author is surely to blame."""
    refusals = [] if all(assignment.function for assignment in assignments) else build.refusals
    for refusal in refusals:
        check_language(refusal.source.language, terms)
        if refusal.lacking:
            raise NotMarked(
                f"{refusal.source.name} needs {refusal.lacking}, which this computer does not have"
            )
    if build.troubles:
        raise NotMarked(build.troubles[0])
    if refusals:
        return refusals[0]
    sentence = "there is no Python function with {count:# parameter|# parameters}, as {name} has"
    raise NotMarked(say(sentence, count=assignments[0].parameters, name=assignments[0].function))


@contextmanager
def built(program: Program, terms: Terms = Terms(), stop: Event | None = None) -> Iterator[Solver]:  # noqa: B008
    """Yields one named program, as one that reads standard input."""
    with building(program, terms, stop) as build:
        if not build.solvers:
            raise refusal_in(build, EITHER_TASK, terms)
        yield build.solvers[0]


def chosen_for(solver: Solver, assignments: Sequence[AnyAssignment] = EITHER_TASK) -> Solver:
    """Returns the program, or the function of it that answers."""
    build = Build([solver])
    if not (candidates := candidates_in(build, assignments)):
        raise refusal_in(build, assignments, Terms())
    return next(promising(candidates)).solver


def has_a_bad_name(run: Run) -> bool:
    """Returns whether it has crashed on a name or an import, which says nothing of what it is for."""
    # A LeetCode solution lacks names such as List, and so crashes before it has read anything.
    errors = "Name|Import|ModuleNotFound" if run.has_read else "Import|ModuleNotFound"
    return bool(run.status and re.search(rf"(?m)^({errors})Error", run.errors))


def wants_its_own_input(solver: Solver, may_be_wrong: bool = False) -> bool:
    """Returns whether it makes nothing of a knight's input. If it may be wrong, any number will do."""
    hasty = solver.within(SECONDS_ON_SAMPLE)
    verdict = hasty.judge((TRIAL,), first_errors=MOST_PRINTED)
    is_an_answer = may_be_wrong and verdict.answer is not None
    if not verdict.fault or verdict.fault in RUNAWAY or verdict.is_unreadable or is_an_answer:
        return False
    if has_a_bad_name(verdict.run) or solver.bare_function == KNIGHT_TASKS[Task.FUNCTION].function:
        return False
    if (
        verdict.run.has_read
        and Follower().follow(hasty, hasty.text_of((TRIAL,)), verdict.run, TRIAL).searches
    ):
        return False
    several = hasty.judge(VARIED)
    return several.run.status != 0 or len(several.lines) % len(VARIED) != 0 or not several.lines
