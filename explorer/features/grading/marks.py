"""Part marks: every round is run, and each is worth its weight."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from explorer.programs.building import CompileError
from explorer.programs.checking.finding import Finding, examine
from explorer.programs.checking.rounds import Round, rounds
from explorer.programs.following.mistake import Flaw
from explorer.programs.solver import Solver
from explorer.programs.source import Source, Task
from explorer.programs.verdict import RUNAWAY, Fault, Verdict

FOR_LABELS = 5  # marks that are taken off, once
SHORT_TIMEOUT = 2.0  # seconds, for the run after one that ran out of time
SHRINK_SECONDS = 4.0
_ENDINGS: dict[Fault | None, str] = {
    Fault.HANG: "out of time",
    Fault.OUT_OF_MEMORY: "out of memory",
    Fault.ENDLESS_OUTPUT: "endless output",
    Fault.CRASH: "a crash",
    Fault.TOO_FEW: "too few answers",
    Fault.TOO_MANY: "too many answers",
}


class RoundMarks(NamedTuple):
    round: Round
    right: int = 0  # scenarios
    is_clean: bool = False  # whether no run had a fault
    ending: str = ""  # how a run came to leave scenarios unanswered

    @property
    def marks(self) -> int:
        """A round with a fault earns half of its weight at most: the share of it that was right."""
        weight = self.round.weight
        return weight if self.is_clean else weight * self.right // (2 * self.round.scenarios)

    @property
    def remark(self) -> str:
        return "; ".join(filter(None, (f"{self.right:,} of {self.round.scenarios:,} right", self.ending)))


@dataclass(frozen=True)
class Marks:
    rounds: list[RoundMarks]
    source: Source | None = None
    label: str = ""  # a line of its output that has text around the answer
    finding: Finding | None = None
    compiler_said: str = ""

    @property
    def lost_for_labels(self) -> int:
        return min(FOR_LABELS, sum(it.marks for it in self.rounds)) if self.label else 0

    @property
    def score(self) -> int:
        return sum(it.marks for it in self.rounds) - self.lost_for_labels

    @property
    def flaws(self) -> list[Flaw]:
        flaws = [Flaw.NO_COMPILE] if self.compiler_said else []
        return flaws + ([self.finding.flaw] if self.finding else []) + ([Flaw.LABELS] if self.label else [])


def uncompiled(source: Source | None, error: CompileError) -> Marks:
    return Marks([RoundMarks(it) for it in rounds(Task.JUDGE)], source, compiler_said=str(error))


def mark(solver: Solver) -> Marks:
    solver, verdicts, marked = replace(solver, forgives_labels=True), list[Verdict](), []
    for round_ in rounds(solver.task):
        first = len(verdicts)
        for case in round_.cases:
            # So that an endless program does not take the whole limit in every round.
            is_stuck = bool(verdicts) and verdicts[-1].fault in RUNAWAY
            timeout = min(solver.timeout, SHORT_TIMEOUT) if is_stuck else solver.timeout
            verdicts.append(replace(solver, timeout=timeout).judge(case))
            if verdicts[-1].fault in RUNAWAY:
                break
        own = verdicts[first:]
        ending = next((_ENDINGS[it.fault] for it in own if it.fault in _ENDINGS), "")
        marked.append(
            RoundMarks(round_, sum(sum(it.rights) for it in own), not any(it.fault for it in own), ending)
        )
    labels = (line for it in verdicts if it.has_labels for line in it.lines if not line.isdecimal())
    return Marks(marked, solver.source, next(labels, ""), _finding(solver, verdicts))


def _finding(solver: Solver, verdicts: list[Verdict]) -> Finding | None:
    failure = next((it for it in verdicts if it.fault), None)
    startup = min((it.run.seconds for it in verdicts if it.fault is not Fault.HANG), default=0.0)
    return examine(solver, failure, startup, SHRINK_SECONDS) if failure else None
