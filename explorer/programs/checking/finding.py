"""From a run that has failed to all that can be said of it."""

from typing import NamedTuple

from explorer.programs.checking.diagnosis import likely_cause, slowness
from explorer.programs.checking.patterns import Cause
from explorer.programs.checking.shrinking import SHRINK_SECONDS, shrink
from explorer.programs.following.follower import Follower
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.scenario import Scenario
from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Fault, Verdict

CORNER_TO_CORNER = Scenario(8, (0, 0), (7, 7))


class Finding(NamedTuple):
    verdict: Verdict  # on the smallest input that was found to fail
    cut_short: bool = False  # whether shrinking was
    cause: Cause | None = None
    mistake: Mistake | None = None  # in the search
    showcase: Scenario | None = None  # that shows the mistake, if the failing one is too large to watch

    @property
    def place(self) -> int:
        """Of the first scenario that goes wrong."""
        rights = self.verdict.rights
        return rights.index(False) if False in rights else len(rights) - 1

    @property
    def scenario(self) -> Scenario:
        """The one to watch."""
        return self.showcase or self.verdict.case[self.place]

    @property
    def can_be_watched(self) -> bool:
        """Not if it takes several scenarios to fail."""
        return len(self.verdict.case) == 1 or self.showcase is not None

    @property
    def flaws(self) -> list[Flaw]:
        return [self.flaw, *([self.cause.second] if self.cause and self.cause.second else [])]

    @property
    def flaw(self) -> Flaw:
        """The cause or, failing that, the symptom."""
        if self.cause:
            return self.cause.flaw
        if self.mistake and self.mistake.flaw is Flaw.NO_COMPILE:
            return Flaw.NO_COMPILE
        symptoms = {Fault.CRASH: Flaw.CRASH, Fault.WRONG_ANSWER: Flaw.UNKNOWN}
        symptoms |= dict.fromkeys((*RUNAWAY, Fault.ENDLESS_OUTPUT), Flaw.RUNAWAY)
        return symptoms.get(self.verdict.fault or Fault.WRONG_ANSWER, Flaw.OUTPUT)


def examine(solver: Solver, failure: Verdict, startup: float, seconds: float = SHRINK_SECONDS) -> Finding:
    """`startup` is how long the solver takes on a trivial input, and `seconds` how long shrinking may."""
    is_large_runaway = (
        failure.fault in RUNAWAY and max(it.size for it in failure.case) > CORNER_TO_CORNER.size
    )
    if is_large_runaway:  # which is slow to shrink, and may show its cause on a small board in no time
        mistake = Follower(solver).follow(CORNER_TO_CORNER).mistake
        if mistake and mistake.flaw is Flaw.REPEATS:
            return Finding(
                failure, True, likely_cause(solver, failure, None, mistake), mistake, CORNER_TO_CORNER
            )
        if not mistake and failure.fault is Fault.HANG and (slow := slowness(solver)):
            return Finding(failure, True, *slow)
    verdict, cut_short = shrink(solver, failure, startup, seconds)
    mistake = None
    if len(verdict.case) == 1 and not is_large_runaway:
        following = Follower(solver).follow(verdict.case[0])
        mistake = following.mistake if following.is_followed or solver.script else None
    return Finding(verdict, cut_short, likely_cause(solver, verdict, failure, mistake), mistake)
