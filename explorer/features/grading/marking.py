"""From what one student has handed in to marks, or to the reason why there can be none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice
from threading import Event
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.features.grading.marks import (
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
from explorer.programs.checking.finding import Finding, examine
from explorer.programs.choosing import Candidate, candidates_in, promising, refusal_in
from explorer.programs.room import Terms
from explorer.programs.solver import Solver
from explorer.programs.source import Folder, Program
from explorer.programs.verdict import Fault, Judged, Verdict
from explorer.words import as_sentence, listed

SHRINK_SECONDS = 4.0
MOST_MARKED = 4  # of one student's programs
_MISREADS = r"\b(ValueError|EOFError|StopIteration|(?:InputMismatch|NumberFormat|NoSuchElement)Exception)\b"
_MISSING = r"(?m)^(?:ModuleNotFound|Import)Error: (?:No module named '([\w.]{1,40})'|attempted relative)"
_REFUSED = r"PermissionError|Permission denied|Operation not permitted"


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
        tallies, doubts = list[_Tally](), list(build.troubles)
        candidates = candidates_in(build, assignments)
        for candidate in islice(promising(candidates), MOST_MARKED):
            try:
                tallies.append(_tally(candidate, terms))
            except NotMarked as error:
                doubts.insert(0, str(error))
            if tallies and tallies[-1].marks.score == 100:
                break
        best = max(tallies, key=lambda tally: tally.marks.score, default=None)
        if doubts and (
            not best or not best.marks.score or (doubts != build.troubles and best.marks.score < 90)
        ):
            raise NotMarked(doubts[0])
        if not best or (build.refusals and not best.marks.score):
            refusal = refusal_in(build, assignments, terms)
            return Marked(
                Marks(unrun(assignments[0]), terms.limits, refusal.source, compiler_said=str(refusal))
            )
        marks = replace(best.marks, failure=failure_in(best.solver, best.verdicts, SHRINK_SECONDS))
        return Marked(marks, _remark(marks, build, doubts))


def _tally(candidate: Candidate, terms: Terms) -> _Tally:
    assignment, solver = candidate
    results = list(run_rounds(assignment, solver))
    verdicts = [result.verdict for result in results]
    check_can_be_marked(solver, verdicts, terms)
    by_round = groupby(results, key=lambda result: result.round.name)
    rounds = [
        round_marks(round_, [result.verdict for result in own])
        for round_, (_, own) in zip(assignment.rounds, by_round, strict=True)
    ]
    marks = Marks(rounds, terms.limits, solver.source, label_in(assignment, verdicts))
    if any(verdict.fault for verdict in verdicts):
        if candidate.is_a_starter or is_constant(verdicts):
            marks = replace(marks, void=UNTOUCHED if candidate.is_a_starter else CONSTANT, label=None)
        elif marks.score < 100 * WITH_A_SLIP and any(verdict.printed for verdict in verdicts):
            marks = replace(marks, slip=slip_in(verdicts) or assignment.slip(solver))
    return _Tally(marks, solver, verdicts)


def label_in(assignment: AnyAssignment, verdicts: Sequence[Judged]) -> str | None:
    labelled = [verdict for verdict in verdicts if verdict.label]
    return next((it.label for it in labelled if assignment.may_show(it)), "") if labelled else None


def check_can_be_marked(solver: Solver, verdicts: Sequence[Judged], terms: Terms) -> None:
    name = solver.source.name if solver.source else "the program"
    crashes = [verdict.run.errors for verdict in verdicts if verdict.fault is Fault.CRASH]
    if any(verdict.run.was_held_up for verdict in verdicts):
        raise NotMarked(f"this computer was too busy to give {name} its time: mark it again")
    if 4 * sum(verdict.fault is Fault.UNCLEAR for verdict in verdicts) >= len(verdicts) and not is_constant(
        verdicts
    ):
        raise NotMarked(f"{name} prints two or more numbers that could be the answer")
    if solver.room and solver.source and len(crashes) == len(verdicts):
        check_language(solver.source.language, terms)
    for errors in crashes:
        if missing := re.search(_MISSING, errors):
            module = missing[1] or "its own package"
            raise NotMarked(f"{name} imports {module}, which is neither among its files nor on this computer")
        if solver.room and terms.is_confined and re.search(_REFUSED, errors):
            raise NotMarked(
                f"{name} crashes on something that the sandbox refuses, such as a file outside its folder"
            )
    misreads = [found[1] for errors in crashes if (found := re.search(_MISREADS, errors))]
    is_right_somewhere = any(any(verdict.rights) for verdict in verdicts)
    if len(misreads) == len(verdicts) > 1 and not (solver.function or is_right_somewhere):
        raise NotMarked(
            f"{name} can read none of the cases ({misreads[0]}), so it looks made for another problem"
        )


def failure_in(solver: Solver, verdicts: Sequence[Judged], seconds: float) -> Finding | Comparison | None:
    """The one to show. A knight's may be shrunk for so many seconds."""
    failures = [verdict for verdict in verdicts if verdict.fault]
    if failures and isinstance(failures[0], Verdict):
        startup = min((it.run.seconds for it in verdicts if it.fault is not Fault.HANG), default=0.0)
        return examine(solver, failures[0], startup, seconds)
    compared = (verdict for verdict in failures if isinstance(verdict, Comparison))
    return min(compared, key=lambda it: (it.case.is_secret, len(it.case.given)), default=None)


def _remark(marks: Marks, build: Build, doubts: list[str]) -> str:
    sources = [*(solver.source for solver in build.solvers), *(refusal.source for refusal in build.refusals)]
    paths = {source.path.as_posix(): source for source in sources if source}
    imported = {part for source in paths.values() for name in source.imports for part in name.split(".")}
    others = [
        path
        for path, it in paths.items()
        if it != marks.source and it.path.stem not in {*imported, "__init__"}
    ]
    remarks = (
        [f"{marks.source.path.as_posix()} was marked, and not {listed(others, 3)}."]
        if marks.source and others
        else []
    )
    return " ".join([*remarks, *map(as_sentence, doubts[:2])])
