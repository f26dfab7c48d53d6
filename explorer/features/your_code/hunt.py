"""The checker, as a job whose progress the window can read."""

from dataclasses import replace

from explorer.programs.checking.finding import Finding, examine
from explorer.programs.checking.rounds import rounds
from explorer.programs.following.follower import Follower
from explorer.programs.verdict import Fault

SHRINK_SECONDS = 6.0
# Someone is waiting, so small boards get less time than in `check`, and a hang is not waited out twice.
SMALL, SECONDS_IF_SMALL, SECONDS_IF_STUCK = 20, 5.0, 2.0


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
            is_small = max(scenario.size for scenario in case) <= SMALL
            verdict = (replace(solver, timeout=SECONDS_IF_SMALL) if is_small else solver).judge(case)
            if is_small and verdict.fault is Fault.HANG:
                solver, startup = replace(solver, timeout=SECONDS_IF_STUCK), min(startup, 0.2)
            if verdict.fault:
                self.round = "making the failing input smaller"
                return examine(solver, verdict, startup, SHRINK_SECONDS)
            startup = min(startup, verdict.run.seconds)
            self.scenarios += len(case)
            self.has_labels |= verdict.has_labels
        return None
