"""On a knight task we can make up inputs. So a suspicion is tried on one where it must spoil the answer."""

from dataclasses import replace

from explorer.board.graph import Side
from explorer.programs.diagnosis.suspicions import Oddity, Suspicion
from explorer.programs.scenario import TRIAL, Scenario
from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Fault, Verdict
from explorer.trace.snapshot import NEVER

ONE_JUMP, TWO_JUMPS = Scenario(8, (3, 3), (4, 5)), Scenario(12, (3, 3), (5, 7))
# It has too many shortest routes for any program that walks each of them, and is nothing to the others.
MANY_ROUTES = Scenario(70, (0, 0), (69, 69))
# A corner and its diagonal neighbour are 4 moves apart, but only 2 with more room.
CORNERS = [Scenario(4, (x, y), (abs(x - 1), abs(y - 1))) for x in (0, 3) for y in (0, 3)]
SECONDS = 2.0


class Witness:
    def __init__(self, solver: Solver, verdict: Verdict) -> None:
        """The verdict is of the run that has raised the suspicions."""
        (self.scenario,) = verdict.case
        self.has_run_away = verdict.fault in RUNAWAY
        self.solver = replace(solver, timeout=SECONDS + (0 if self.has_run_away else 3 * verdict.run.seconds))
        self._hopeless: set[Oddity] = set()  # whose runs only hang, and so would each take the whole limit
        self.verdicts = {self.scenario: verdict}

    def judge(self, scenario: Scenario) -> Verdict:
        if scenario not in self.verdicts:
            self.verdicts[scenario] = self.solver.judge((scenario,))
        return self.verdicts[scenario]

    def any_failure(self) -> Verdict | None:
        verdicts = map(self.judge, (self.scenario, *CORNERS, TRIAL, TWO_JUMPS))
        return next((verdict for verdict in verdicts if verdict.fault), None)

    def confirming(self, suspicion: Suspicion) -> Verdict | None:
        """Returns a run that fails as the suspicion predicts."""
        if suspicion.oddity in self._hopeless:
            return None
        for scenario in self._scenarios(suspicion):
            verdict = self.judge(scenario)
            if verdict.fault and _fits(suspicion, verdict):
                return verdict
            if verdict.fault in RUNAWAY and scenario != self.scenario:
                self._hopeless.add(suspicion.oddity)
                break
        return None

    def _scenarios(self, suspicion: Suspicion) -> list[Scenario]:
        scenario, square, source = self.scenario, suspicion.square, suspicion.parent.square
        match suspicion.oddity:
            case Oddity.TOO_DEEP:
                origin = scenario.start if suspicion.parent.side is Side.START else scenario.end
                return [scenario.between(origin, square)]
            case Oddity.FALSE_JUMP | Oddity.NEVER_TRIED:
                return [scenario.between(source, square)] if scenario.board.is_open(source) else []
            case Oddity.AGAIN:
                return [scenario if self.has_run_away else MANY_ROUTES]
            case Oddity.OFF_THE_BOARD:
                return [scenario, *CORNERS]


def _fits(suspicion: Suspicion, verdict: Verdict) -> bool:
    answer, moves = verdict.answer, verdict.case[0].moves
    match suspicion.oddity:
        case Oddity.AGAIN:
            return verdict.fault in RUNAWAY
        case Oddity.NEVER_TRIED:
            return verdict.fault is not Fault.CRASH
        case Oddity.TOO_DEEP:
            return answer is not None and answer > max(moves or 0, suspicion.parent.depth)
        case Oddity.FALSE_JUMP | Oddity.OFF_THE_BOARD:
            return answer is not None and 0 < answer < (moves or NEVER)
