"""From what one student has handed in to marks, or to the reason why there can be none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from threading import Event
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.features.marking.marks import (
    CONSTANT,
    UNTOUCHED,
    WITH_A_SLIP,
    Marks,
    is_constant,
    round_marks,
    slip_in,
    unrun,
)
from explorer.programs.assignments.assignment import AnyAssignment, run_rounds
from explorer.programs.assignments.own import Comparison
from explorer.programs.building import Build, building, check_language
from explorer.programs.checking.diagnosis import Finding, examine, file_in_place_of_input
from explorer.programs.choosing import (
    MOST_TRIED,
    Candidate,
    Standing,
    all_candidates,
    candidates_in,
    promising,
    refusal_in,
    standing_of,
)
from explorer.programs.room import Terms
from explorer.programs.solver import Solver
from explorer.programs.source import Folder, Program, Source
from explorer.programs.verdict import Fault, Judged, Verdict
from explorer.words import as_sentence, listed

UNCLEAR_SHARE = 0.25  # of the runs
_MISREADS = r"\b(ValueError|EOFError|StopIteration|(?:InputMismatch|NumberFormat|NoSuchElement)Exception)\b"
_MISSING = r"(?m)^(?:ModuleNotFound|Import)Error: (?:No module named '([\w.]{1,40})'|attempted relative)"
_REFUSED = r"PermissionError|AccessDenied|Permission denied|Operation not permitted"
_NEWER_MAIN = r"(?m)^Error: Main method (?:not found|is not static)"


class Unjudged(NotMarked):
    """With what the teacher needs to judge it by hand."""

    def __init__(self, reason: str, source: Source | None, failure: Judged | None = None) -> None:
        super().__init__(reason)
        self.source, self.failure = source, failure


def check_can_be_marked(solver: Solver, verdicts: Sequence[Judged], terms: Terms) -> None:
    name = solver.source.name if solver.source else "the program"
    crashes = [verdict.run.errors for verdict in verdicts if verdict.fault is Fault.CRASH]
    unclear = sum(verdict.fault is Fault.UNCLEAR for verdict in verdicts)
    if any(verdict.run.was_held_up for verdict in verdicts):
        raise NotMarked(f"this computer was too busy to give {name} its time: mark it again")
    if unclear >= UNCLEAR_SHARE * len(verdicts) and not is_constant(verdicts):
        raise NotMarked(
            f"{name} prints two or more numbers or words for an answer, and which is meant is not certain"
        )
    if solver.room and solver.source and len(crashes) == len(verdicts):
        check_language(solver.source.language, terms)
    for errors in crashes:
        if lack := _lack(solver, errors, terms):
            raise NotMarked(f"{name} {lack}")
    failures = [verdict for verdict in verdicts if verdict.fault]
    has_read = any(verdict.run.has_read for verdict in verdicts)
    if failures and not has_read and file_in_place_of_input(solver, failures[0]):
        raise NotMarked(f"{name} reads a file and not standard input, so no case has reached it")
    misreads = [found[1] for errors in crashes if (found := re.search(_MISREADS, errors))]
    is_right_somewhere = any(any(verdict.rights) for verdict in verdicts)
    if len(misreads) == len(verdicts) > 1 and not (solver.function or is_right_somewhere):
        raise NotMarked(
            f"{name} can read none of the cases ({misreads[0]}), so it looks made for another problem"
        )


def _lack(solver: Solver, errors: str, terms: Terms) -> str:
    """What a crash shows that the program misses here, and may have had on its author's computer."""
    text = solver.source.text if solver.source else ""
    if missing := re.search(_MISSING, errors):
        if not missing[1]:
            return "imports from a package above its own folder"
        # A name that is made as it runs could carry a secret answer to the student.
        module = missing[1] if missing[1] in text else "a module"
        return f"imports {module}, which is neither among its files nor on this computer"
    if re.search(_NEWER_MAIN, errors):
        return "has a kind of main that needs a newer Java than this computer's"
    # C's tmpfile insists on /tmp, and says nothing when it cannot have it.
    if solver.room and terms.is_confined and ("tmpfile(" in text or re.search(_REFUSED, errors)):
        return "crashes on something that the sandbox refuses, such as a file outside its folder"
    return ""


SHRINK_SECONDS = 4.0
MOST_MARKED = 8  # of one student's programs
GOOD_ENOUGH = 90  # to stand, though another of them could not be judged


class Marked(NamedTuple):
    marks: Marks
    remark: str = ""  # what a teacher should know of how the program was chosen


class _Tally(NamedTuple):
    marks: Marks
    solver: Solver
    verdicts: list[Judged]


def mark(
    handed_in: Program | Folder, assignments: Sequence[AnyAssignment], terms: Terms, stop: Event | None = None
) -> Marked:
    """The best of the programs that answer the sample. Raises NotMarked if a low mark may be our fault."""
    with building(handed_in, terms, stop) as build:
        tallies, doubts = list[_Tally](), list[NotMarked]()
        candidates = candidates_in(build, assignments)
        for number, candidate in enumerate(promising(candidates)):
            if number == MOST_MARKED:
                doubts.append(
                    NotMarked(f"more than {number} programs give answers, and the rest were not tried")
                )
                break
            try:
                tallies.append(_tally(candidate, terms))
            except NotMarked as error:
                doubts.append(error)
            if tallies and tallies[-1].marks.score == 100:
                break
        best = max(tallies, key=lambda tally: tally.marks.score, default=None)
        score = best.marks.score if best else 0
        if doubts and score < GOOD_ENOUGH:
            raise doubts[0]
        if build.troubles and not score:
            raise NotMarked(build.troubles[0])
        if best and best.solver.function and not score:
            _check_no_other_is_right(best.solver, build, assignments)
        elif not best or (build.refusals and not score):
            refusal = refusal_in(build, assignments, terms)
            return Marked(
                Marks(unrun(assignments[0]), terms.limits, refusal.source, compiler_said=str(refusal))
            )
        marks = replace(best.marks, failure=failure_in(best.solver, best.verdicts, SHRINK_SECONDS))
        remarks = [
            _choice(best.solver, build, assignments),
            *map(as_sentence, [*map(str, doubts), *build.troubles][:2]),
        ]
        return Marked(marks, " ".join(filter(None, remarks)))


def _check_no_other_is_right(function: Solver, build: Build, assignments: Sequence[AnyAssignment]) -> None:
    """It could be the student's work beside the starter's empty function, or only a test's helper."""
    for other in all_candidates(build, assignments)[:MOST_TRIED]:
        if (
            other.solver.function
            and not other.has_the_function
            and standing_of(other) is Standing.RIGHT_ANSWERS
        ):
            reason = f"{function.function}() is wrong, but {other.solver.function}() is right on the sample"
            raise Unjudged(reason, other.solver.source)


def _tally(candidate: Candidate, terms: Terms) -> _Tally:
    assignment, solver = candidate
    verdicts = list[Judged]()
    try:
        results = list(run_rounds(assignment, solver))
        verdicts = [result.verdict for result in results]
        check_can_be_marked(solver, verdicts, terms)
    except NotMarked as error:
        failures = sorted((it for it in verdicts if it.fault), key=lambda it: it.fault is Fault.WRONG_ANSWER)
        raise Unjudged(str(error), solver.source, next(iter(failures), None)) from None
    by_round = groupby(results, key=lambda result: result.round.name)
    rounds = [
        round_marks(round_, [result.verdict for result in own])
        for round_, (_, own) in zip(assignment.rounds, by_round, strict=True)
    ]
    marks = Marks(rounds, terms.limits, solver.source, label_in(assignment, verdicts))
    if any(verdict.fault for verdict in verdicts):
        if candidate.is_a_starter or is_constant(verdicts):
            marks = replace(marks, void=UNTOUCHED if candidate.is_a_starter else CONSTANT, label=None)
        elif slip := slip_in(verdicts):
            marks = replace(marks, slip=slip)
        elif marks.score < 100 * WITH_A_SLIP and any(verdict.printed for verdict in verdicts):
            marks = replace(marks, slip=assignment.slip(solver))
    return _Tally(marks, solver, verdicts)


def label_in(assignment: AnyAssignment, verdicts: Sequence[Judged]) -> str | None:
    labelled = [verdict for verdict in verdicts if verdict.label]
    return next((it.label for it in labelled if assignment.may_show(it)), "") if labelled else None


def failure_in(solver: Solver, verdicts: Sequence[Judged], seconds: float) -> Finding | Comparison | None:
    """The one to show. A knight's may be shrunk for so many seconds."""
    failures = [verdict for verdict in verdicts if verdict.fault]
    if failures and isinstance(failures[0], Verdict):
        startup = min((it.run.seconds for it in verdicts if it.fault is not Fault.HANG), default=0.0)
        return examine(solver, failures[0], startup, seconds)
    compared = (verdict for verdict in failures if isinstance(verdict, Comparison))
    return min(compared, key=lambda it: (it.is_right, it.case.is_secret, len(it.case.given)), default=None)


def _choice(solver: Solver, build: Build, assignments: Sequence[AnyAssignment]) -> str:
    """Which file and function were marked, if that does not go without saying."""
    sources = [*(other.source for other in build.solvers), *(refusal.source for refusal in build.refusals)]
    imported = {stem for source in filter(None, sources) for stem in source.imported_stems}
    rivals = [
        it
        for it in dict.fromkeys(sources)
        if it and it != solver.source and it.path.stem not in {*imported, "__init__"}
    ]
    remarks = []
    if solver.source and rivals:
        is_shared = len({it.name for it in (solver.source, *rivals)}) <= len(rivals)
        marked, *others = (it.path.as_posix() if is_shared else it.name for it in (solver.source, *rivals))
        remarks.append(f"{marked} was marked, and not {listed(others, 3)}.")
    if solver.function and solver.bare_function != assignments[-1].function:
        remarks.append(
            f"The function {solver.function} was marked, as there is no {assignments[-1].function}."
        )
    return " ".join(remarks)
