"""Marks: each round earns its weight times the share of it that is right."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from explorer.playback.picture import Picture
from explorer.programs.assignments.assignment import Round
from explorer.programs.assignments.own import Comparison
from explorer.programs.diagnosis.finding import SYMPTOMS, Finding
from explorer.programs.diagnosis.mistake import Flaw, Mistake
from explorer.programs.run import Limits
from explorer.programs.source import Source
from explorer.programs.verdict import Fault, Judged

FOR_LABELS = 5  # marks that are taken off, once
WITH_A_SLIP = 0.6  # of the marks for the runs that end within their limits, at least
CONSTANT, UNTOUCHED = "it gives the same answer to every case", "it is the starter code, unchanged"
WRONG_STATUS = "an exit status that is not 0"
_ENDINGS: dict[Fault | None, str] = {
    Fault.HANG: "out of time",
    Fault.OUT_OF_MEMORY: "out of memory",
    Fault.ENDLESS_OUTPUT: "endless output",
    Fault.CRASH: "a crash",
    Fault.TOO_FEW: "too few answers",
    Fault.TOO_MANY: "too many answers",
    Fault.UNCLEAR: "too many answers",
}


class RoundMarks(NamedTuple):
    name: str
    weight: float
    right: int = 0
    in_time: int = 0  # asked in runs that did not have to be stopped
    questions: int = 0  # none if it was not run
    ending: str = ""  # how a run came to leave questions unanswered

    @property
    def marks(self) -> float:
        return self.weight * self.right / max(1, self.questions)

    @property
    def is_clean(self) -> bool:
        return 0 < self.right == self.questions and not self.ending

    @property
    def remark(self) -> str:
        count = f"{self.right:,} of {self.questions:,} right" if self.questions else ""
        return "; ".join(filter(None, (count, self.ending)))


def round_marks(round_: Round[object], verdicts: Sequence[Judged]) -> RoundMarks:
    right = sum(sum(verdict.rights) for verdict in verdicts)
    in_time = sum(len(verdict.wanted) for verdict in verdicts if verdict.run.status is not None)
    ending = next(filter(None, map(_ending, verdicts)), "")
    questions = sum(len(verdict.wanted) for verdict in verdicts)
    return RoundMarks(round_.name, round_.weight, right, in_time, questions, ending)


class CaseFinding(NamedTuple):
    """The smallest case of a teacher's assignment that fails."""

    verdict: Comparison
    mistake: Mistake | None = None  # in its search, if that could be followed
    picture: Picture | None = None  # never of a secret case


@dataclass(frozen=True)
class Marks:
    rounds: list[RoundMarks]
    limits: Limits
    source: Source | None = None
    label: str | None = None  # a line of its output that has text around the answer; empty if that is secret
    failure: Finding | CaseFinding | None = None
    compiler_said: str = ""
    slip: str = ""  # the one small mistake that explains its wrong answers
    void: str = ""  # why what it has right earns nothing

    @property
    def adjustments(self) -> dict[str, float]:
        """What is added to the rounds' marks, or taken off, under its heading."""
        earned = sum(round_.marks for round_ in self.rounds)
        if self.void:
            return {self.void: -earned} if earned else {}
        in_time = sum(round_.weight * round_.in_time / max(1, round_.questions) for round_ in self.rounds)
        lift = max(0, WITH_A_SLIP * in_time - earned) if self.slip else 0
        loss = min(FOR_LABELS, earned + lift) if self.label is not None else 0
        changes = {"a right search with one slip": lift, Flaw.LABELS.value: -loss}
        return {heading: change for heading, change in changes.items() if change}

    @property
    def score(self) -> int:
        """The marks out of 100. Only a program with no fault has them all."""
        total = sum(round_.marks for round_ in self.rounds) + sum(self.adjustments.values())
        return min(int(total + 0.5 + 1e-9), 100 if all(round_.is_clean for round_ in self.rounds) else 99)

    @property
    def causes(self) -> list[str]:
        """Why it has lost marks, as a class's summary names that."""
        causes = [Flaw.NO_COMPILE.value] if self.compiler_said else []
        if isinstance(self.failure, Finding):
            causes += [flaw.value for flaw in self.failure.flaws]
        elif self.failure:
            flaw = self.failure.mistake.flaw if self.failure.mistake else Flaw.UNKNOWN
            causes.append(_symptom(self.failure.verdict) if flaw in SYMPTOMS else flaw.value)
        if causes in (["wrong answers"], [Flaw.UNKNOWN.value], [Flaw.OUTPUT.value]) or self.void == UNTOUCHED:
            causes = [self.void or self.slip or causes[0]]
        return causes if self.label is None else [*causes, Flaw.LABELS.value]


def _symptom(failure: Comparison) -> str:
    if failure.is_unreadable:
        return Flaw.NO_COMPILE.value
    if failure.has_only_a_wrong_status:
        return WRONG_STATUS
    if not failure.lines and failure.run.status == 0:
        return "no output"
    return _ENDINGS.get(failure.fault, "wrong answers")


def _ending(verdict: Judged) -> str:
    return WRONG_STATUS if verdict.has_only_a_wrong_status else _ENDINGS.get(verdict.fault, "")


def _answers(verdict: Judged) -> list[tuple[str, str]]:
    """Returns each printed answer with the right one."""
    return list(zip(verdict.printed, verdict.wanted, strict=False))


def is_constant(verdicts: Sequence[Judged]) -> bool:
    """Returns whether it prints the same whatever it is asked. The 0 for start = end does not count."""
    wholes = [
        (" ".join(verdict.printed), " ".join(verdict.wanted)) for verdict in verdicts if verdict.printed
    ]
    singles = [answer for verdict in verdicts for answer in _answers(verdict)]

    def never_varies(answers: list[tuple[str, str]], split: Callable[[str], Sequence[str]]) -> bool:
        printed, wanted = ({part for answer in answers for part in split(answer[side])} for side in (0, 1))
        return len(printed) == 1 < len(wanted)

    apart = [answer for answer in singles if answer[1] != "0"]
    return any(
        never_varies(answers, split)
        for answers in (wholes, singles, apart)
        for split in (lambda text: [text], str.split)
    )


def _is_off_by(step: int, printed: str, wanted: str) -> bool:
    ours, theirs = (re.split(r"(-?[0-9]{1,40})", text) for text in (printed, wanted))
    numbers = zip(map(int, ours[1::2]), map(int, theirs[1::2]), strict=False)
    return ours[::2] == theirs[::2] and all(
        got == right + step or got == right <= 0 for got, right in numbers
    )


def _is_a_route(printed: str, wanted: str) -> bool:
    length = None
    if found := re.fullmatch(r"a list of ([0-9]{1,9})", printed):
        length = int(found[1])
    with suppress(ValueError, RecursionError):
        length = len(route) if isinstance(route := json.loads(printed), list) else None
    return length is not None and wanted in (str(length), str(length - 1))


_SLIPS: dict[str, Callable[[str, str], bool]] = {
    "a count that is 1 too high": partial(_is_off_by, 1),
    "a count that is 1 too low": partial(_is_off_by, -1),
    "it gives the route instead of its length": _is_a_route,
    "capital and small letters are mixed up": lambda printed, wanted: printed.casefold() == wanted.casefold(),
}


def _renames_one_answer(verdicts: Sequence[Judged]) -> bool:
    """Returns whether it has its own word for one answer, such as "impossible" for each -1."""
    compared = [verdict for verdict in verdicts if isinstance(verdict, Comparison) and verdict.lines]
    lines = Counter(pair for verdict in compared for pair in zip_longest(verdict.lines, verdict.wanted_lines))
    wrong, wanted = [pair for pair in lines if pair[0] != pair[1]], {right for _, right in lines}
    is_always_so = len(wrong) == 1 < len(lines) == len(wanted) and lines[wrong[0]] > 1
    return is_always_so and None not in wrong[0] and wrong[0][0] not in wanted


def slip_in(verdicts: Sequence[Judged]) -> str:
    """Returns a slip that explains every answer but 0 and "no route", which often have their own line."""
    answers = [answer for verdict in verdicts for answer in _answers(verdict)]
    if 2 * len(answers) < sum(len(verdict.wanted) for verdict in verdicts):
        return ""
    if _renames_one_answer(verdicts):
        return "it uses different words for one of the answers"
    answers = [answer for answer in answers if answer[1] not in ("0", "-1", "None", "null")]
    if len({wanted for _, wanted in answers}) < 2 or all(printed == wanted for printed, wanted in answers):
        return ""
    # A word for "no route" stays right beside a wrong count.
    counted = [
        (printed, wanted) for printed, wanted in answers if printed != wanted or re.search("[1-9]", wanted)
    ]
    return next((name for name, explains in _SLIPS.items() if all(explains(*pair) for pair in counted)), "")
