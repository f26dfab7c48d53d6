"""The checker, as a job whose progress the window can read."""

from explorer.programs.checking.finding import Finding, examine
from explorer.programs.checking.rounds import rounds
from explorer.programs.following.follower import Follower

SHRINK_SECONDS = 6.0


class Hunt:
    def __init__(self) -> None:
        self.round, self.share = "", 0.0
        self.scenarios, self.has_labels = 0, False  # that have passed

    def run(self, follower: Follower) -> Finding | None:
        solver = follower.solver
        cases = [(round_.name, case) for round_ in rounds(solver.task) for case in round_.cases]
        startup = solver.timeout
        for number, (name, case) in enumerate(cases):
            self.round, self.share = name, number / len(cases)
            verdict = solver.judge(case)
            if verdict.fault:
                self.round = "making the failing input smaller"
                return examine(solver, verdict, startup, SHRINK_SECONDS)
            startup = min(startup, verdict.run.seconds)
            self.scenarios += len(case)
            self.has_labels |= verdict.has_labels
        return None
