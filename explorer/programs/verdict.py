"""Judging one run: did the program answer a case, and rightly?"""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from explorer.programs.labels import PLAIN, Layout, values_in, waits_for_enter
from explorer.programs.running.run import Run
from explorer.programs.scenario import Case
from explorer.programs.source import Task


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
        """For each question."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A line of output that has more in it than an answer, if that was forgiven."""

    @abstractmethod
    def _fault_in_the_answers(self) -> Fault | None: ...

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
        """Python's way of not compiling."""
        return bool(self.run.status and re.search(r"(?m)^(Syntax|Indentation|Tab)Error", self.run.errors))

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
    """On a knight task, whose questions are scenarios."""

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
        """None for each that is not a whole number."""
        return list(map(_whole, self.printed))

    @property
    def answer(self) -> int | None:
        """To a case of one scenario. None unless it has printed one whole number."""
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
        """What was printed before a crash counts."""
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
