"""Judging one run: did the program answer a case, and rightly?"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from explorer.features.grading.cases import Case, judge_text
from explorer.features.grading.running import Run, run_program


class Fault(Enum):
    ENDLESS_OUTPUT = auto()
    OUT_OF_MEMORY = auto()
    HANG = auto()
    CRASH = auto()
    EXTRA_TEXT = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    WRONG_ANSWER = auto()


@dataclass(frozen=True)
class Verdict:
    case: Case
    run: Run

    @cached_property
    def lines(self) -> list[str]:
        """The output without blank lines and outer spaces, which a judge forgives too."""
        return [line for line in map(str.strip, self.run.output.split("\n")) if line]

    @cached_property
    def answers(self) -> list[int | None]:
        """One for each line: None where it is not a whole number."""
        return [int(line) if re.fullmatch(r"-?[0-9]{1,40}", line) else None for line in self.lines]

    @property
    def expected(self) -> list[int]:
        return [scenario.moves for scenario in self.case]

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
        if None in self.answers:
            return Fault.EXTRA_TEXT
        if len(self.answers) != len(self.case):
            return Fault.TOO_FEW if len(self.answers) < len(self.case) else Fault.TOO_MANY
        return Fault.WRONG_ANSWER if self.answers != self.expected else None


@dataclass(frozen=True)
class Solver:
    """The student's program, and the seconds that one run of it may take."""

    command: Sequence[str]
    timeout: float

    def judge(self, case: Case) -> Verdict:
        return Verdict(case, run_program(self.command, judge_text(case), self.timeout))
