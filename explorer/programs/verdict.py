"""Judging one run: did the program answer a case, and rightly?

The right answers have no say in which of the numbers that it prints are taken for its own.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from explorer.programs.output import SYNTAX_ERROR
from explorer.programs.run import Run
from explorer.programs.scenario import VARIED, Case
from explorer.programs.source import Task

NO_VALUE = ("None", "null", "nil", "undefined", "inf", "Infinity")  # what a search that found nothing prints
_VALUE = re.compile(
    r"(?<![0-9A-Za-z.])(?:(?<!\S)-|(?<=[:=\[])-)?[0-9]{1,40}(?=(?:\.0+)?(?![0-9]|\.[0-9]))"
    rf"|\b(?:{'|'.join(NO_VALUE)})\b"
)
_SQUARE = re.compile(r"\( *-?[0-9]+ *, *-?[0-9]+ *\)")

LEARNT_FROM = VARIED, VARIED[::-1], VARIED[:3]


class Layout(NamedTuple):
    """Where the answers stand among all the numbers in an output."""

    first: int = 0  # the place of the first answer
    each: int = 1  # how many belong to each scenario
    others: int = 0  # how many belong to none, as in a title
    is_clear: bool = True  # not if two numbers could be the answer

    def answers(self, values: Sequence[str], scenarios: int) -> list[str]:
        answers = list(values[self.first :: self.each])
        return answers[:scenarios] if len(values) <= self.others + self.each * scenarios else answers


PLAIN, UNCLEAR = Layout(), Layout(is_clear=False)


def values_in(output: str) -> list[str]:
    return _VALUE.findall(_SQUARE.sub(" ", output))


def waits_for_enter(run: Run) -> bool:
    """Returns whether it has printed something, and then crashed on asking for more input than there is."""
    ran_dry = re.search(r"(?m)^(EOFError|Exception in .* java\.util\.NoSuchElementException)", run.errors)
    return bool(run.status and ran_dry and run.output.strip())


def layout_of(runs: Iterable[Run]) -> Layout:
    """Returns it from the runs on LEARNT_FROM. An answer moves with its scenario, and is no echo."""
    outputs = []
    for run in runs:
        if run.status != 0 and not waits_for_enter(run):
            return PLAIN
        outputs.append(values_in(run.output))
    forwards, backwards, few = outputs
    count = len(VARIED)
    each, uneven = divmod(len(forwards) - len(few), count - len(LEARNT_FROM[-1]))
    others = len(forwards) - each * count
    if len(forwards) == count or (each, uneven) == (0, 0):
        return PLAIN
    if uneven or each < 0 or others < 0 or len(forwards) != len(backwards):
        return UNCLEAR
    layouts = [Layout(first, each, others) for first in range(others + each)]
    if forwards == backwards:  # it gives all scenarios one answer, wherever that stands
        return min(layouts, key=lambda layout: len(set(layout.answers(forwards, count))))
    readings: dict[tuple[str, ...], Layout] = {}
    for layout in layouts:
        answers = layout.answers(forwards, count)
        if answers == layout.answers(backwards, count)[::-1] and not _is_given(answers):
            readings.setdefault(tuple(answers), layout)
    return readings.popitem()[1] if len(readings) == 1 else UNCLEAR


def _is_given(values: list[str]) -> bool:
    """Returns whether they are fixed text, or repeat a number of the input, perhaps counted from 1."""
    columns = zip(*((size, size**2, *start, *end) for size, start, end, _ in VARIED), strict=True)
    echoes = ([str(number + shift) for number in column] for column in columns for shift in (-1, 0, 1))
    return len(set(values)) == 1 or values in echoes


class Fault(Enum):
    ENDLESS_OUTPUT = auto()
    OUT_OF_MEMORY = auto()
    HANG = auto()
    CRASH = auto()
    UNCLEAR = auto()  # two numbers could be the answer
    EXTRA_TEXT = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    WRONG_ANSWER = auto()


RUNAWAY = (Fault.HANG, Fault.OUT_OF_MEMORY)  # the faults that take long to show


class Judged(ABC):
    """What marks are made from, whatever the assignment. A run answers one question, or several."""

    run: Run

    @property
    @abstractmethod
    def wanted(self) -> list[str]:
        """The answer to each question."""

    @property
    @abstractmethod
    def printed(self) -> list[str]:
        """The program's answers, without any text around them."""

    @property
    @abstractmethod
    def rights(self) -> list[bool]:
        """Whether each question is answered rightly."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A line of output that has more in it than an answer, if that was forgiven."""

    @abstractmethod
    def _fault_in_the_answers(self) -> Fault | None: ...

    def spelled(self, answer: str) -> str:
        """Returns an answer as the program's author would write it."""
        return answer

    @cached_property
    def lines(self) -> list[str]:
        """The output without blank lines and outer spaces, which a judge forgives too."""
        return [line for line in map(str.strip, self.run.output.split("\n")) if line]

    @property
    def fault(self) -> Fault | None:
        if self.run.overflowed:
            return Fault.ENDLESS_OUTPUT
        if self.run.out_of_memory:
            return Fault.OUT_OF_MEMORY
        if self.run.status is None:
            return Fault.HANG
        if self.run.status != 0 and not self._only_waits_for_enter():
            return Fault.CRASH
        return self._fault_in_the_answers()

    @property
    def is_unreadable(self) -> bool:
        """Whether Python has found a syntax error, which is its way of not compiling."""
        return bool(self.run.status and SYNTAX_ERROR.search(self.run.errors))

    @property
    def has_only_a_wrong_status(self) -> bool:
        return self.run.has_stray_status and all(self.rights)

    def _only_waits_for_enter(self) -> bool:
        has_answered = self._fault_in_the_answers() not in (Fault.TOO_FEW, Fault.EXTRA_TEXT)
        return has_answered and waits_for_enter(self.run)


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"-?[0-9]{1,40}", text) else None


@dataclass(frozen=True)
class Verdict(Judged):
    """A run on a knight task, whose questions are scenarios."""

    case: Case
    run: Run
    task: Task = Task.JUDGE
    layout: Layout = PLAIN

    @cached_property
    def printed(self) -> list[str]:
        if self.task is Task.FUNCTION or not self.layout.is_clear:
            return self.lines
        values = values_in(self.run.output)
        if self.layout != PLAIN or len(values) == len(self.case):
            return self.layout.answers(values, len(self.case))
        # A line such as "no route" holds the place of an answer.
        return [found[0] if len(found := values_in(line)) == 1 else line for line in self.lines]

    @cached_property
    def answers(self) -> list[int | None]:
        """Its answers as numbers, with None for each that is not a whole number."""
        return list(map(_whole, self.printed))

    @property
    def answer(self) -> int | None:
        """Its answer to a case of one scenario, or None unless that is one whole number."""
        return self.answers[0] if len(self.answers) == 1 else None

    @property
    def label(self) -> str:
        if self.printed == self.lines:
            return ""
        return next((line for line in self.lines if _whole(line) is None), " ".join(self.lines[:3]))

    @cached_property
    def expected(self) -> list[int | None]:
        return [scenario.moves for scenario in self.case]

    @property
    def wanted(self) -> list[str]:
        return list(map(str, self.expected))

    @property
    def rights(self) -> list[bool]:
        """Whether each is right. What was printed before a crash counts."""
        given = self.printed if self.task is Task.FUNCTION else list(map(str, self.answers))
        rights = [answer == wanted for answer, wanted in zip(given, self.wanted, strict=False)]
        return rights + [False] * (len(self.case) - len(rights))

    def _fault_in_the_answers(self) -> Fault | None:
        if not self.layout.is_clear:
            return Fault.UNCLEAR
        if None in self.answers and self.task is Task.JUDGE:
            return Fault.EXTRA_TEXT
        if len(self.answers) != len(self.case):
            return Fault.TOO_FEW if len(self.answers) < len(self.case) else Fault.TOO_MANY
        return None if all(self.rights) else Fault.WRONG_ANSWER
