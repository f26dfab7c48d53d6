"""What every assignment has, and the one loop that runs its rounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Judged

CaseT = TypeVar("CaseT")
JudgedT = TypeVar("JudgedT", bound=Judged)

# So that an endless program does not take the whole limit on every case.
STUCK_AFTER, SECONDS_IF_STUCK = 2, 2.0


class Round(NamedTuple, Generic[CaseT]):
    """Cases that share a weight. A teacher's folder calls it a group."""

    name: str
    weight: float  # of 100 marks
    cases: Sequence[CaseT]  # each is the input of one run


class Assignment(ABC, Generic[CaseT, JudgedT]):
    title: str
    file = ""  # the name to prefer, where a student hands in several programs
    function = ""  # the name to prefer, if a function is asked for
    parameters = 0  # of that function
    starters: Sequence[str] = ()

    @property
    @abstractmethod
    def rounds(self) -> Sequence[Round[CaseT]]: ...

    @property
    @abstractmethod
    def sample(self) -> Sequence[CaseT]:
        """A few quick cases, which tell a program from the other files beside it."""

    @abstractmethod
    def judge(self, solver: Solver, case: CaseT) -> JudgedT: ...

    def may_show(self, verdict: JudgedT) -> bool:
        return True

    def slip(self, solver: Solver) -> str:
        """Returns the one small mistake that explains all wrong answers, where that takes more runs."""
        return ""


AnyAssignment = Assignment[Any, Any]


class Result(NamedTuple, Generic[CaseT, JudgedT]):
    round: Round[CaseT]
    verdict: JudgedT
    ends_round: bool
    share_done: float


def run_rounds(
    assignment: Assignment[CaseT, JudgedT],
    solver: Solver,
    patience: Callable[[CaseT], float] = lambda case: inf,
) -> Iterator[Result[CaseT, JudgedT]]:
    """Yields a result for each case. `patience` may shorten a case's time."""
    total, done, runaways = sum(len(round_.cases) for round_ in assignment.rounds), 0, 0
    for round_ in assignment.rounds:
        for number, case in enumerate(round_.cases, 1):
            hurried = solver.within(SECONDS_IF_STUCK) if runaways >= STUCK_AFTER else solver
            verdict = assignment.judge(hurried.within(patience(case)), case)
            done, runaways = done + 1, runaways + 1 if verdict.fault in RUNAWAY else 0
            yield Result(round_, verdict, number == len(round_.cases), done / total)
