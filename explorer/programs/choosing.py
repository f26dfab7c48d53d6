"""Which of some files is the program, and for which task. Running each on the sample tells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from itertools import product
from threading import Event
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.programs.assignments.assignment import AnyAssignment
from explorer.programs.assignments.knight import EITHER_TASK
from explorer.programs.building import Build, building, calling, check_language, functions_in
from explorer.programs.compiling import CompileError
from explorer.programs.room import Terms
from explorer.programs.solver import Solver
from explorer.programs.source import Program
from explorer.programs.verdict import Fault, Judged
from explorer.words import say

SECONDS_ON_SAMPLE = 2.0
MOST_TRIED = 60


class Candidate(NamedTuple):
    assignment: AnyAssignment
    solver: Solver

    @property
    def name(self) -> str:
        return self.solver.source.name if self.solver.source else ""

    @property
    def has_the_function(self) -> bool:
        """By the name that the assignment gives it."""
        return bool(self.solver.function) and self.solver.bare_function == self.assignment.function

    @property
    def is_the_file(self) -> bool:
        return self.name.casefold() == self.assignment.file.casefold()

    @property
    def is_a_starter(self) -> bool:
        source = self.solver.source
        return bool(source and source.text.split() in (text.split() for text in self.assignment.starters))


class Showing(IntEnum):
    """On the sample."""

    NOTHING = 0
    A_HELPER = 1  # a function of another name, which gives no answers
    AN_ATTEMPT = 2
    ANSWERS = 3
    RIGHT_ANSWERS = 4


def candidates_in(build: Build, assignments: Sequence[AnyAssignment]) -> list[Candidate]:
    """Those that the assignment names come first. Where its function is there, no other function counts."""
    found = all_candidates(build, assignments)
    if any(candidate.has_the_function and not candidate.is_a_starter for candidate in found):
        return [
            candidate for candidate in found if candidate.has_the_function or not candidate.solver.function
        ]
    return found


def all_candidates(build: Build, assignments: Sequence[AnyAssignment]) -> list[Candidate]:
    found = []
    for assignment, solver in product(assignments, build.solvers):
        if not assignment.function:
            found.append(Candidate(assignment, solver))
        elif solver.script and (solver.room or len(assignments) == 1):  # a command runs as it is given
            names = functions_in(solver.source, assignment.parameters)
            if len(assignments) == 1 and not functions_in(
                solver.source
            ):  # so that running says what is wrong
                names = [assignment.function]
            found += [Candidate(assignment, calling(solver, name)) for name in names]
    return sorted(found, key=lambda it: (it.is_a_starter, not it.is_the_file, not it.has_the_function))


def promising(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Each that is right on the sample, then each that answers. Failing those, the one that does most."""
    if len(candidates) == 1:
        yield candidates[0]
        return
    others, has_found = list[tuple[Showing, Candidate]](), False
    for candidate in candidates[:MOST_TRIED]:
        showing = showing_of(candidate)
        if showing is Showing.RIGHT_ANSWERS or (showing is Showing.ANSWERS and candidate.is_the_file):
            has_found = True
            yield candidate
            if candidate.is_the_file:
                return
        else:
            others.append((showing, candidate))
    others.sort(key=lambda pair: -pair[0])
    answering = [candidate for showing, candidate in others if showing is Showing.ANSWERS]
    yield from answering if answering or has_found else [candidate for _, candidate in others[:1]]


def showing_of(candidate: Candidate) -> Showing:
    assignment, solver = candidate
    brisk = replace(solver, timeout=min(solver.timeout, SECONDS_ON_SAMPLE))
    verdicts = list[Judged]()
    for case in assignment.sample:
        try:
            verdicts.append(assignment.judge(brisk, case))
        except NotMarked:  # the teacher's test has failed on what it printed
            return Showing.AN_ATTEMPT
        if verdicts[-1].run.status is None:
            break
    if not any(verdict.fault for verdict in verdicts):
        return Showing.RIGHT_ANSWERS
    answers = {answer for verdict in verdicts for answer in verdict.printed}
    has_read = any(verdict.run.has_read for verdict in verdicts)
    is_meant = candidate.has_the_function or not solver.function
    if (
        has_read
        and len(answers) > 1
        and (is_meant or any(verdict.fault is Fault.WRONG_ANSWER for verdict in verdicts))
    ):
        return Showing.ANSWERS
    if not is_meant:
        return Showing.A_HELPER
    return (
        Showing.AN_ATTEMPT
        if has_read or any(verdict.fault is Fault.CRASH for verdict in verdicts)
        else Showing.NOTHING
    )


def refusal_in(build: Build, assignments: Sequence[AnyAssignment], terms: Terms) -> CompileError:
    """Of a build with nothing to run. Raises NotMarked unless the program's author is surely to blame."""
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
    name, parameters = assignments[0].function, assignments[0].parameters
    raise NotMarked(
        say(
            "there is no Python function with {n:# parameter|# parameters}, as {name} has",
            n=parameters,
            name=name,
        )
    )


@contextmanager
def built(program: Program, terms: Terms = Terms(), stop: Event | None = None) -> Iterator[Solver]:  # noqa: B008
    """One named program, for whichever knight task it turns out to answer."""
    with building(program, terms, stop) as build:
        if not (candidates := candidates_in(build, EITHER_TASK)):
            raise refusal_in(build, EITHER_TASK, terms)
        yield next(promising(candidates)).solver
