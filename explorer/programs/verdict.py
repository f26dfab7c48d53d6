"""Judging one run: did the program answer a case, and rightly?"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from explorer.programs.labels import without_labels
from explorer.programs.running.run import Run
from explorer.programs.scenario import Case
from explorer.programs.source import Task


class Fault(Enum):
    ENDLESS_OUTPUT = auto()
    OUT_OF_MEMORY = auto()
    HANG = auto()
    CRASH = auto()
    EXTRA_TEXT = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    WRONG_ANSWER = auto()


RUNAWAY = (Fault.HANG, Fault.OUT_OF_MEMORY)  # the faults that take long to show


@dataclass(frozen=True)
class Verdict:
    case: Case
    run: Run
    task: Task = Task.JUDGE
    forgives_labels: bool = False

    @cached_property
    def lines(self) -> list[str]:
        """The output without blank lines and outer spaces, which a judge forgives too."""
        return [line for line in map(str.strip, self.run.output.split("\n")) if line]

    @cached_property
    def _as_printed(self) -> list[int | None]:
        return [int(line) if re.fullmatch(r"-?[0-9]{1,40}", line) else None for line in self.lines]

    @cached_property
    def answers(self) -> list[int | None]:
        """One for each line: None where it is not a whole number."""
        if self.forgives_labels and self.task is Task.JUDGE and None in self._as_printed:
            return [*(without_labels(self.lines, self.expected) or self._as_printed)]
        return self._as_printed

    @property
    def answer(self) -> int | None:
        """To a case of one scenario. None unless it has printed one whole number."""
        return self.answers[0] if len(self.answers) == 1 else None

    @property
    def has_labels(self) -> bool:
        """Whether any were forgiven."""
        return self.answers != self._as_printed

    @cached_property
    def expected(self) -> list[int | None]:
        return [scenario.moves for scenario in self.case]

    @property
    def rights(self) -> list[bool]:
        """For each scenario. What was printed before a crash counts."""
        if self.task is Task.FUNCTION:
            rights = [line == str(moves) for line, moves in zip(self.lines, self.expected, strict=False)]
        else:
            rights = [given == moves for given, moves in zip(self.answers, self.expected, strict=False)]
        return rights + [False] * (len(self.case) - len(rights))

    def given(self, place: int) -> str:
        """An answer as the program has put it."""
        return self.lines[place] if self.answers[place] is None else str(self.answers[place])

    @property
    def fault(self) -> Fault | None:
        if self.run.overflowed:
            return Fault.ENDLESS_OUTPUT
        if self.run.out_of_memory:
            return Fault.OUT_OF_MEMORY
        if self.run.status is None:
            return Fault.HANG
        if self.run.status != 0:
            return Fault.CRASH
        if None in self.answers and self.task is Task.JUDGE:
            return Fault.EXTRA_TEXT
        if len(self.answers) != len(self.case):
            return Fault.TOO_FEW if len(self.answers) < len(self.case) else Fault.TOO_MANY
        return None if all(self.rights) else Fault.WRONG_ANSWER
