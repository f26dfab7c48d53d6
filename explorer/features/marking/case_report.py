"""A failing case of a teacher's own assignment. Of a secret one, only its name and the kind of fault."""

import builtins
import re
from typing import NamedTuple

from explorer.programs.assignments.own import Comparison
from explorer.programs.following.endings import crash_line
from explorer.programs.harmless import harmless, shown_lines
from explorer.programs.source import Source
from explorer.programs.verdict import Fault

SHOWN_LINES = 24
_JAVAS = (
    *("ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException", "StringIndexOutOfBoundsException"),
    *("NullPointerException", "NumberFormatException", "InputMismatchException", "NoSuchElementException"),
    *("ArithmeticException", "StackOverflowError", "OutOfMemoryError"),
)


class CaseReport(NamedTuple):
    where: str
    blocks: dict[str, list[str]]  # by title
    line: int = 0  # of a crash


def case_report(failure: Comparison, source: Source | None, for_the_teacher: bool = False) -> CaseReport:
    case, errors = failure.case, failure.run.errors.strip()
    line = crash_line(errors, source.name) if source and failure.fault is Fault.CRASH else 0
    if case.is_secret and not for_the_teacher:
        # What a program prints on a secret case may give that case away, and so may an error's message.
        kinds = re.findall(
            r"(?m)^(?:Exception in thread \S+ java[\w.]*\.)?([A-Za-z]{1,30}(?:Error|Exception))\b", errors
        )
        kinds = [kind for kind in kinds if hasattr(builtins, kind) or kind in _JAVAS]  # not one made up
        crash = f" Line {line} crashes with {(kinds or ['an error'])[-1]}." if line else ""
        return CaseReport(
            f"The smallest case that fails is {harmless(case.name)}, which is secret.{crash}", {}, line
        )
    blocks = {
        "Input": case.given,
        "Expected": case.expected,
        "Got": failure.run.output,
        "On standard error": errors,
    }
    shown = {
        title: shown_lines(text, SHOWN_LINES)
        for title, text in blocks.items()
        if text or title != "On standard error"
    }
    where = f"The smallest case that fails and may be shown is {harmless(case.name)}."
    if case.is_secret:
        where = (
            f"The smallest case that fails is {harmless(case.name)}. It is secret: feedback only names it."
        )
    return CaseReport(where, {title: lines or ["(nothing)"] for title, lines in shown.items()}, line)
