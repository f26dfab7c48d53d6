"""From what one student has handed in to marks, or to the reason why there can be none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from threading import Event
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.features.marking.diagram import picture_of
from explorer.features.marking.marks import (
    CONSTANT,
    UNTOUCHED,
    WITH_A_SLIP,
    CaseFinding,
    Marks,
    RoundMarks,
    is_constant,
    round_marks,
    slip_in,
)
from explorer.programs.assignments.assignment import AnyAssignment, run_rounds
from explorer.programs.assignments.own import Comparison, OwnAssignment, smallest
from explorer.programs.building import Build, building, check_language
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
from explorer.programs.diagnosis.diagnoser import Diagnoser
from explorer.programs.diagnosis.finding import Finding, examine, file_in_place_of_input
from explorer.programs.room import Terms
from explorer.programs.solver import Solver
from explorer.programs.source import Folder, Program, Source
from explorer.programs.verdict import Fault, Judged, Verdict
from explorer.words import as_sentence, listed

SHRINK_SECONDS = 4.0
MOST_MARKED = 8  # of one student's programs
GOOD_ENOUGH = 90  # to stand, though another of them could not be judged
UNCLEAR_SHARE = 0.25  # of the runs
_MISREADS = r"\b(ValueError|EOFError|StopIteration|(?:InputMismatch|NumberFormat|NoSuchElement)Exception)\b"
_MISSING = r"(?m)^(?:ModuleNotFound|Import)Error: (?:No module named '([\w.]{1,40})'|attempted relative)"
_REFUSED = r"PermissionError|AccessDenied|Permission denied|Operation not permitted"
_NEWER_MAIN = r"(?m)^Error: Main method (?:not found|is not static)"


class Unjudged(NotMarked):
    """A program is not marked. This holds what the teacher needs to judge it by hand."""

    def __init__(self, reason: str, source: Source | None, failure: Judged | None = None) -> None:
        super().__init__(reason)
        self.source, self.failure = source, failure


class _Tally(NamedTuple):
    marks: Marks
    candidate: Candidate
    verdicts: list[Judged]

    @property
    def solver(self) -> Solver:
        return self.candidate.solver


def mark(
    handed_in: Program | Folder, assignments: Sequence[AnyAssignment], terms: Terms, stop: Event | None = None
) -> tuple[Marks, str]:
    """Returns the marks of the best program that answers the sample, and a remark on how it was chosen.

    Raises NotMarked if a low mark may be our fault.
    """
    with building(handed_in, terms, stop) as build:
        tallies, doubts = list[_Tally](), list[NotMarked]()
        candidates = candidates_in(build, assignments)
        for number, candidate in enumerate(promising(candidates)):
            if number == MOST_MARKED:
                reason = f"more than {number} programs give answers, and the rest were not tried"
                doubts.append(NotMarked(reason))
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
            rounds = [RoundMarks(round_.name, round_.weight) for round_ in assignments[0].rounds]
            return Marks(rounds, terms.limits, refusal.source, compiler_said=str(refusal)), ""
        marks = replace(best.marks, failure=failure_in(best.candidate, best.verdicts, SHRINK_SECONDS))
        troubles = [*map(str, doubts), *build.troubles][:2]
        return marks, " ".join([*_choice(best.solver, build, assignments), *map(as_sentence, troubles)])


def _check_no_other_is_right(function: Solver, build: Build, assignments: Sequence[AnyAssignment]) -> None:
    """Raises Unjudged if another function is right. That may be the work, or only a test's helper."""
    for other in all_candidates(build, assignments)[:MOST_TRIED]:
        is_another_function = other.solver.function and not other.has_the_function
        if is_another_function and standing_of(other) is Standing.RIGHT_ANSWERS:
            reason = f"{function.function}() is wrong, but {other.solver.function}() is right on the sample"
            raise Unjudged(reason, other.solver.source)


def _tally(candidate: Candidate, terms: Terms) -> _Tally:
    assignment, solver = candidate
    verdicts = list[Judged]()
    try:
        results = list(run_rounds(assignment, solver))
        verdicts = [result.verdict for result in results]
        _check_can_be_marked(solver, verdicts, terms)
    except NotMarked as error:
        failures = (verdict for verdict in verdicts if verdict.fault)
        shown = min(failures, key=lambda verdict: verdict.fault is Fault.WRONG_ANSWER, default=None)
        raise Unjudged(str(error), solver.source, shown) from None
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
    return _Tally(marks, candidate, verdicts)


def label_in(assignment: AnyAssignment, verdicts: Sequence[Judged]) -> str | None:
    labelled = [verdict for verdict in verdicts if verdict.label]
    return (
        next((verdict.label for verdict in labelled if assignment.may_show(verdict)), "")
        if labelled
        else None
    )


def failure_in(
    candidate: Candidate, verdicts: Sequence[Judged], seconds: float
) -> Finding | CaseFinding | None:
    """Returns the failure to show. A knight's may be shrunk for so many seconds."""
    assignment, solver = candidate
    failures = [verdict for verdict in verdicts if verdict.fault]
    if failures and isinstance(failures[0], Verdict):
        startup = min(
            (verdict.run.seconds for verdict in verdicts if verdict.fault is not Fault.HANG), default=0.0
        )
        return examine(solver, failures[0], startup, seconds)
    failure = smallest(verdict for verdict in failures if isinstance(verdict, Comparison))
    if not (failure and isinstance(assignment, OwnAssignment)):
        return None
    diagnosis = Diagnoser(solver).on_case(assignment, failure.case)
    followed, mistake = diagnosis.followed, diagnosis.mistake
    if not (followed and mistake):
        return CaseFinding(failure)
    return CaseFinding(failure, mistake, None if failure.case.is_secret else picture_of(followed, mistake))


def _choice(solver: Solver, build: Build, assignments: Sequence[AnyAssignment]) -> Iterator[str]:
    """Yields which file and function were marked, if that does not go without saying."""
    sources = [other.source for other in build.solvers if other.source]
    sources = list(dict.fromkeys(sources + [refusal.source for refusal in build.refusals]))
    parts = {"__init__"}.union(*(source.imported_stems for source in sources))
    rivals = [source for source in sources if source != solver.source and source.path.stem not in parts]
    if solver.source and rivals:
        paths = [source.path for source in (solver.source, *rivals)]
        share_a_name = len({path.name for path in paths}) < len(paths)
        marked, *others = (path.as_posix() if share_a_name else path.name for path in paths)
        yield f"{marked} was marked, rather than {listed(others, 3)}."
    if solver.function and solver.bare_function != assignments[-1].function:
        yield f"The function {solver.function} was marked, as there is no {assignments[-1].function}."


def _check_can_be_marked(solver: Solver, verdicts: Sequence[Judged], terms: Terms) -> None:
    """Raises NotMarked if a low mark on these runs might be our failure, and not the student's."""
    name = solver.name
    crashes = [verdict.run.errors for verdict in verdicts if verdict.fault is Fault.CRASH]
    unclear = sum(verdict.fault is Fault.UNCLEAR for verdict in verdicts)
    if any(verdict.run.was_held_up for verdict in verdicts):
        raise NotMarked(f"this computer was too busy to run {name} fairly: mark it again")
    if unclear >= UNCLEAR_SHARE * len(verdicts) and not is_constant(verdicts):
        raise NotMarked(
            f"{name} prints two or more numbers or words for an answer, so it is not clear which it means"
        )
    if solver.room and solver.source and len(crashes) == len(verdicts):
        check_language(solver.source.language, terms)
    for errors in crashes:
        if lack := _lack(solver, errors, terms):
            raise NotMarked(f"{name} {lack}")
    failures = [verdict for verdict in verdicts if verdict.fault]
    has_read = any(verdict.run.has_read for verdict in verdicts)
    if failures and not has_read and file_in_place_of_input(solver, failures[0]):
        raise NotMarked(f"{name} reads a file instead of standard input, so it never saw the cases")
    if len(verdicts) > 1 and (error := misreading(solver, verdicts)):
        raise NotMarked(f"{name} cannot read any of the cases ({error}), so it may be for another problem")


def misreading(solver: Solver, verdicts: Sequence[Judged]) -> str:
    """Returns the error with which it fails to read its input, if it does so in every run."""
    errors = [
        re.search(_MISREADS, verdict.run.errors) if verdict.fault is Fault.CRASH else None
        for verdict in verdicts
    ]
    is_right_somewhere = any(any(verdict.rights) for verdict in verdicts)
    return errors[0][1] if errors[0] and all(errors) and not (solver.function or is_right_somewhere) else ""


def _lack(solver: Solver, errors: str, terms: Terms) -> str:
    """Returns what a crash shows to be missing here, which its author's computer may have had."""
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
        return (
            "crashes on something that the sandbox does not allow, such as opening a file outside its folder"
        )
    return ""
