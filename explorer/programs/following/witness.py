"""Confirms a suspicion with an input on which it must show in the answer. So no right program is accused."""

from dataclasses import replace
from functools import cached_property

from explorer.board.side import Side
from explorer.programs.following.suspicions import Oddity, Suspicion
from explorer.programs.scenario import Scenario
from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Fault, Verdict
from explorer.trace.snapshot import NEVER

# No coordinate of one end can be taken for another, and the search has room to show its habits.
TRIAL = Scenario(8, (5, 2), (0, 7))
ONE_JUMP, TWO_JUMPS = Scenario(8, (3, 3), (4, 5)), Scenario(12, (3, 3), (5, 7))
# It has too many shortest routes for any program that walks each of them, and is nothing to the others.
MANY_ROUTES = Scenario(70, (0, 0), (69, 69))
# A corner and its diagonal neighbour are 4 moves apart, but only 2 with more room.
CORNERS = [Scenario(4, (x, y), (abs(x - 1), abs(y - 1))) for x in (0, 3) for y in (0, 3)]
SECONDS = 2.0


class Witness:
    def __init__(self, solver: Solver, verdict: Verdict) -> None:
        """For the run that has raised the suspicions."""
        (self.scenario,) = verdict.case
        self.has_run_away = verdict.fault in RUNAWAY
        self.solver = replace(solver, timeout=SECONDS + (0 if self.has_run_away else 3 * verdict.run.seconds))
        self._hopeless: set[Oddity] = set()  # whose runs only hang, and so would each take the whole limit
        self.verdicts = {self.scenario: verdict}

    @cached_property
    def slip(self) -> int:
        """1 or -1 if every answer is off by that much, which is then no evidence of anything else."""
        for slip in (1, -1) if self.verdicts[self.scenario].fault is Fault.WRONG_ANSWER else ():
            verdicts = map(self.judge, (TRIAL, ONE_JUMP, CORNERS[0]))
            if all(it.answer == (it.expected[0] or 0) + slip for it in verdicts):
                return slip
        return 0

    def judge(self, scenario: Scenario) -> Verdict:
        if scenario not in self.verdicts:
            self.verdicts[scenario] = self.solver.judge((scenario,))
        return self.verdicts[scenario]

    def any_failure(self) -> Verdict | None:
        verdicts = map(self.judge, (self.scenario, *CORNERS, TRIAL, TWO_JUMPS))
        return next((it for it in verdicts if it.fault), None)

    def confirming(self, suspicion: Suspicion) -> Verdict | None:
        """A run that fails as the suspicion predicts."""
        for scenario in () if suspicion.oddity in self._hopeless else self._scenarios(suspicion):
            verdict = self.judge(scenario)
            if verdict.fault and self._fits(suspicion, verdict):
                return verdict
            if verdict.fault in RUNAWAY and scenario != self.scenario:
                self._hopeless.add(suspicion.oddity)
                break
        return None

    def _scenarios(self, suspicion: Suspicion) -> list[Scenario]:
        scenario, square = self.scenario, suspicion.square
        match suspicion.oddity:
            case Oddity.TOO_DEEP:
                origin = scenario.start if suspicion.parent.side is Side.START else scenario.end
                return [scenario.between(origin, square)]
            case Oddity.FALSE_JUMP | Oddity.NEVER_TRIED:
                is_open = scenario.board.is_open(suspicion.parent.square)
                return [scenario.between(suspicion.parent.square, square)] if is_open else []
            case Oddity.AGAIN:
                return [scenario if self.has_run_away else MANY_ROUTES]
            case Oddity.OFF_THE_BOARD:
                return [scenario, *CORNERS]

    def _fits(self, suspicion: Suspicion, verdict: Verdict) -> bool:
        answer, moves, lowered = verdict.answer, verdict.case[0].moves, min(0, self.slip)
        match suspicion.oddity:
            case Oddity.AGAIN:
                return verdict.fault in RUNAWAY
            case Oddity.NEVER_TRIED:
                return verdict.fault is not Fault.CRASH and answer != 1 + self.slip
            case Oddity.TOO_DEEP:
                return answer is not None and answer > max(moves or 0, suspicion.parent.depth + lowered)
            case Oddity.FALSE_JUMP | Oddity.OFF_THE_BOARD:
                is_shortcut = answer == 1 and suspicion.oddity is Oddity.FALSE_JUMP
                return is_shortcut or (answer is not None and 0 < answer < (moves or NEVER) + lowered)
