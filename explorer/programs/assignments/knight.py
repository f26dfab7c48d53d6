"""The two knight tasks. Their cases are made by rule, so that a failure can be shrunk and explained."""

from collections.abc import Sequence

from explorer.formats.files import asset
from explorer.programs.assignments.assignment import Assignment, Round
from explorer.programs.checking.diagnosis import one_slip
from explorer.programs.checking.rounds import rounds
from explorer.programs.labels import VARIED
from explorer.programs.scenario import Case
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import Verdict


class KnightTask(Assignment[Case, Verdict]):
    title = "Knight Moves"

    def __init__(self, task: Task, starter: str) -> None:
        self.task, self.starters = task, [(asset("programs") / starter).read_text("utf-8")]
        if task is Task.FUNCTION:
            self.function, self.parameters = "search", 3

    @property
    def rounds(self) -> Sequence[Round[Case]]:
        return rounds(self.task)

    @property
    def sample(self) -> Sequence[Case]:
        return [VARIED]

    def judge(self, solver: Solver, case: Case) -> Verdict:
        return solver.judge(case)

    def slip(self, solver: Solver) -> str:
        return one_slip(solver)


KNIGHT_TASKS = {
    Task.JUDGE: KnightTask(Task.JUDGE, "solver.py"),
    Task.FUNCTION: KnightTask(Task.FUNCTION, "search.py"),
}
EITHER_TASK = tuple(KNIGHT_TASKS.values())
