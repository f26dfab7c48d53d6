"""The checker, as a job whose progress the window can read."""

from dataclasses import replace
from math import inf

from explorer.programs.assignments.assignment import SECONDS_IF_STUCK, run_rounds
from explorer.programs.assignments.knight import KNIGHT_TASKS
from explorer.programs.checking.diagnosis import Finding, examine
from explorer.programs.following.follower import Follower
from explorer.programs.scenario import Case
from explorer.programs.verdict import Fault

SHRINK_SECONDS = 6.0
# Someone is waiting, so small boards get less time than in `check`, and a hang is not waited out twice.
SMALL, SECONDS_IF_SMALL = 20, 5.0


def _patience(case: Case) -> float:
    return SECONDS_IF_SMALL if max(scenario.size for scenario in case) <= SMALL else inf


class Hunt:
    def __init__(self) -> None:
        self.round, self.share = "", 0.0
        self.scenarios, self.has_labels = 0, False  # that have passed

    def run(self, follower: Follower) -> Finding | None:
        solver, startup = follower.solver, 0.2
        for round_, verdict, _, share in run_rounds(KNIGHT_TASKS[solver.task], solver, _patience):
            self.round, self.share = round_.name, share
            if verdict.fault is Fault.HANG and _patience(verdict.case) < inf:
                solver = replace(solver, timeout=SECONDS_IF_STUCK)
            if verdict.fault:
                self.round = "making the failing input smaller"
                return examine(solver, verdict, startup, SHRINK_SECONDS)
            startup = min(startup, verdict.run.seconds)
            self.scenarios += len(verdict.case)
            self.has_labels |= bool(verdict.label)
        return None
