"""The runs on which a low mark might be our failure, and not the student's."""

import re
from collections.abc import Sequence

from explorer.errors import NotMarked
from explorer.features.marking.marks import is_constant
from explorer.programs.building import check_language
from explorer.programs.checking.surroundings import file_in_place_of_input
from explorer.programs.room import Terms
from explorer.programs.solver import Solver
from explorer.programs.source import Source
from explorer.programs.verdict import Fault, Judged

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
