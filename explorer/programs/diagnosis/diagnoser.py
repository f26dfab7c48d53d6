"""The first mistake of one run: on our board, on a case of an assignment, or on an input of the user's own.

What is wrong for any problem comes first. Then the search is held against a right one, if there is one.
"""

from dataclasses import dataclass, replace
from itertools import islice

from explorer.programs.assignments.own import Comparison, OwnAssignment, Pair, input_for
from explorer.programs.diagnosis.endings import SAME_TAKES, crash, has_crashed, runaway
from explorer.programs.diagnosis.explaining import Explainer
from explorer.programs.diagnosis.landmarks import Landmarks
from explorer.programs.diagnosis.mistake import Cause, Flaw, Mistake, actor
from explorer.programs.diagnosis.solutions import SAME_SEARCH, first_difference
from explorer.programs.diagnosis.survey import surveyed
from explorer.programs.diagnosis.suspicions import BoardTruth, Oddity, repeats, suspicions
from explorer.programs.diagnosis.witness import Witness
from explorer.programs.diagnosis.wrong_answers import WrongAnswer, wrong_headline
from explorer.programs.following.follower import Follower, Following
from explorer.programs.following.notes import MOST_PRINTED, probed_notes
from explorer.programs.following.steps import MOST_REPEATS
from explorer.programs.following.world import Followed
from explorer.programs.own_input import fed
from explorer.programs.run import Limits
from explorer.programs.scenario import LARGEST, Scenario
from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Fault, Judged, Verdict

LEAST_SECONDS = 4.0  # on a small input. One as large as the largest board has the checker's limit.
OF_THE_ANSWER = (Flaw.MISCOUNT, Flaw.SWAPPED, Flaw.START_IS_END)  # the causes for which no step is to blame
_SHOWS_AS = {
    Flaw.MISSING_JUMP: Oddity.NEVER_TRIED,
    Flaw.MISTYPED_JUMP: Oddity.FALSE_JUMP,
    Flaw.SWAPPED_JUMP: Oddity.FALSE_JUMP,
    Flaw.FIXED_BOUND: Oddity.OFF_THE_BOARD,
    Flaw.WRONG_ORDER: Oddity.TOO_DEEP,
}


@dataclass
class Diagnosis:
    verdict: Judged
    following: Following
    mistake: Mistake | None = None  # never None if the verdict has a fault
    number: int = 0  # of the search that holds the mistake
    witness: Verdict | None = None  # a run that the mistake spoils, as this one may be right by luck
    cause: Cause | None = None  # as the answers to other inputs show it
    case: Pair | None = None  # of an assignment

    @property
    def followed(self) -> Followed | None:
        return self.following.searches[self.number] if self.following.searches else None


def _within_seconds(solver: Solver, squares: int) -> Solver:
    share = min(1, squares / LARGEST**2)
    return solver.within(LEAST_SECONDS + (Limits().seconds - LEAST_SECONDS) * share)


class Diagnoser:
    def __init__(self, solver: Solver) -> None:
        self.solver, self._follower, self._landmarks = solver, Follower(), Landmarks(solver.source)

    def on_input(self, text: str) -> Diagnosis:
        """No answer is known, so only what is wrong for any problem counts."""
        solver, given, run = fed(_within_seconds(self.solver, len(text)), text)
        case, got = Pair("", text, "", False), " ".join(run.output.split())
        verdict = Comparison(case, run, got, is_right=True, is_returned=bool(solver.function))
        diagnosis = Diagnosis(verdict, self._follower.follow(solver, given, run))
        _Examination(solver, given, diagnosis, self._landmarks).for_any_problem()
        return diagnosis

    def on_case(self, assignment: OwnAssignment, case: Pair) -> Diagnosis:
        solver, given = self.solver, input_for(case, self.solver)
        verdict = assignment.judge(solver, case, MOST_PRINTED)
        diagnosis = Diagnosis(verdict, self._follower.follow(solver, given, verdict.run), case=case)
        examination = _Examination(solver, given, diagnosis, self._landmarks)
        if verdict.fault and not examination.for_any_problem():
            examination.beside(assignment.solution and replace(assignment.solution, stop=solver.stop))
        return diagnosis

    def on_board(self, scenario: Scenario) -> Diagnosis:
        solver, given = _within_seconds(self.solver, scenario.size**2), self.solver.text_of((scenario,))
        verdict = solver.judge((scenario,), first_errors=MOST_PRINTED)
        following = self._follower.follow(solver, given, verdict.run, scenario)
        diagnosis = Diagnosis(verdict, following, witness=verdict if verdict.fault else None)
        examination = _Examination(solver, given, diagnosis, self._landmarks, Witness(self.solver, verdict))
        if not examination.for_any_problem():
            examination.beside_breadth_first(verdict)
        return diagnosis


@dataclass
class _Examination:
    """It fills in the diagnosis."""

    solver: Solver
    given: str
    diagnosis: Diagnosis
    landmarks: Landmarks
    witness: Witness | None = None

    def _blame(self, mistake: Mistake, number: int = 0) -> bool:
        diagnosis = self.diagnosis
        diagnosis.number, facts = number, diagnosis.following.facts
        if "shared" in facts and mistake.flaw not in (Flaw.CRASH, Flaw.NEGATIVE_INDEX):
            (name,) = facts["shared"]
            if line := self.landmarks.grid(name):
                advice = (
                    f"Line {line} makes every row of {name} the same list, so a change to one changes all."
                )
                mistake = mistake._replace(flaw=Flaw.SHARED_ROWS, advice=advice, line=line)
        elif "unlike" in facts and mistake.flaw not in (Flaw.CRASH, Flaw.NEGATIVE_INDEX, Flaw.REPEATS):
            line, first, second = facts["unlike"]
            advice = f"{actor(line)} compares a {first} with a {second}, and those are never equal."
            mistake = mistake._replace(advice=advice.replace("a int", "an int"), line=line)
        diagnosis.mistake = mistake
        return True

    def _at_the_end(self, mistake: Mistake) -> bool:
        searches = self.diagnosis.following.searches
        steps = searches[-1].search.steps if searches else []
        square = mistake.square or (steps[-1].taken.square if steps else None)
        mistake = mistake._replace(step=len(steps), square=square, is_at_end=True)
        return self._blame(mistake, max(0, len(searches) - 1))

    def for_any_problem(self) -> bool:
        """Returns whether it has found an index that wraps, a crash, or a search without end."""
        verdict, following = self.diagnosis.verdict, self.diagnosis.following
        last = following.searches[-1] if following.searches else None
        if self._below_zero():
            return True
        is_endless = verdict.fault in (*RUNAWAY, Fault.ENDLESS_OUTPUT)
        mistake = crash(self.solver, verdict, last) if has_crashed(verdict) else None
        is_stuck = bool(
            last
            and len({step.taken for step in last.search.steps[-SAME_TAKES:]}) == 1 < len(last.search.steps)
        )
        if last and not is_stuck and (is_endless or (mistake and mistake.flaw is Flaw.STACK_OVERFLOW)):
            again = list(islice(repeats(last.search), MOST_REPEATS))
            if len(again) == MOST_REPEATS:
                return self._blame(
                    Explainer(last, self.landmarks).explain(again[0]), len(following.searches) - 1
                )
        if is_endless and (is_stuck or not (self.witness and last)):  # on our board, a step may be to blame
            mistake = runaway(verdict, last, following.stuck_at, self.landmarks)
        return self._at_the_end(mistake) if mistake else False

    def _below_zero(self) -> bool:
        """Blames the first negative index, if it does harm. A run that refuses such indices tells."""
        diagnosis = self.diagnosis
        for number, followed in enumerate(diagnosis.following.searches if self.solver.script else ()):
            entry = followed.world.first_negative(followed.search)
            if not (entry and entry.parent):
                continue
            run, looks = diagnosis.verdict.run, diagnosis.following.looks
            bounded = probed_notes(self.solver.within(2 + 10 * run.seconds), self.given, looks, bounded=True)
            wraps_at = bounded.said["wrapped"][0] if "wrapped" in bounded.said else 0
            if self.witness:
                is_unbounded = wraps_at or self.landmarks.has_no_lower_bound
                diagnosis.witness = self.witness.any_failure() if is_unbounded else diagnosis.witness
                does_harm = bool(is_unbounded and diagnosis.witness)
            else:
                differs = bounded.run and bounded.run.status == 0 and bounded.run[:2] != run[:2]
                is_a_place = followed.world.kind == "grid" or "aliased" in bounded.said or run.status != 0
                does_harm = bool(wraps_at and differs and is_a_place)
            mistake = Explainer(followed, self.landmarks).below_zero(entry, entry.parent, wraps_at)
            return does_harm and self._blame(mistake, number)
        return False

    def beside(self, solution: Solver | None) -> None:
        """Holds a wrong answer's search against the solution's."""
        verdict, following = self.diagnosis.verdict, self.diagnosis.following
        assert isinstance(verdict, Comparison)
        found, reason = first_difference(following, solution, verdict, self.landmarks)
        if found:
            self._blame(*found)
        else:
            line = following.searches[-1].search.result_line if reason == SAME_SEARCH else 0
            self._at_the_end(Mistake(Flaw.UNKNOWN, wrong_headline(verdict), reason, line=line))

    def beside_breadth_first(self, verdict: Verdict) -> None:
        diagnosis, followed, witness = self.diagnosis, self.diagnosis.followed, self.witness
        assert witness
        truth = BoardTruth(witness.scenario)
        wrong = WrongAnswer(verdict, followed and followed.search, truth, self.landmarks, witness)
        suspected = suspicions(followed, truth, wrong.unfinished) if followed else []
        suspected += islice(repeats(followed.search), 1) if followed else ()
        proofs = ((suspicion, witness.confirming(suspicion)) for suspicion in suspected)
        proven, failure = next(
            (proof for proof in proofs if proof[1]), (None, verdict if verdict.fault else None)
        )
        if not failure:
            return
        cause = diagnosis.cause = surveyed(witness.solver, failure)
        diagnosis.witness = failure
        if cause and cause.flaw in OF_THE_ANSWER and not cause.second:
            proven = None
        elif cause and cause.flaw in _SHOWS_AS:
            proven = next((each for each in suspected if each.oddity is _SHOWS_AS[cause.flaw]), proven)
        elif not proven and verdict.fault not in RUNAWAY and not wrong.explained(cause):
            proven = wrong.first_fault_on_route(suspected)
        if followed and proven:
            mistake = Explainer(followed, self.landmarks, truth, cause).explain(proven)
            self._blame(mistake._replace(flaw=cause.flaw) if cause else mistake)
        elif verdict.fault in (*RUNAWAY, Fault.ENDLESS_OUTPUT):
            self._at_the_end(runaway(verdict, followed, diagnosis.following.stuck_at, self.landmarks))
        elif verdict.fault:
            diagnosis.witness = verdict
            mistake = wrong.explained(cause) or wrong.unexplained()
            self._at_the_end(mistake._replace(square=witness.scenario.end))
