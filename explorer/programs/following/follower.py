"""Runs a program on one scenario, and gives its search, its answer and its first mistake."""

from dataclasses import dataclass, replace

from explorer.board.pieces import KNIGHT
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.programs.following.explaining import Explainer, actor, crash, has_crashed, runaway
from explorer.programs.following.landmarks import Landmarks
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.following.notes import MOST_PRINTED, Notes, most_notes, printed_notes, probed_notes
from explorer.programs.following.reading import Reading, reading_of
from explorer.programs.following.steps import Steps, steps_of
from explorer.programs.following.suspicions import TRIAL, Oddity, Suspicion, Truth, Witness, suspicions
from explorer.programs.following.wrong_answers import WrongAnswer
from explorer.programs.run import Limits
from explorer.programs.scenario import LARGEST, SMALLEST, Scenario
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import RUNAWAY, Fault, Verdict

LEAST_SECONDS = 4.0  # on a small board. The largest has the checker's limit.
HOW_TO_BE_FOLLOWED = (
    "To see its search, have it print “take X Y” on standard error for each square that it takes, "
    "and “add X Y” for each that it adds."
)


@dataclass(frozen=True)
class Following:
    verdict: Verdict
    search: Steps  # with no steps if it could not be followed
    mistake: Mistake | None
    witness: Verdict | None = None  # a run that the mistake spoils, as this one may be right by luck
    is_followed: bool = True

    @property
    def scenario(self) -> Scenario:
        return self.verdict.case[0]


def scenario_for(scene: Scene, task: Task) -> Scenario:
    """Returns the scenario of a scene with both ends. Raises InputError if the task cannot take it."""
    assert scene.start and scene.end
    check_suits(scene, task)
    return Scenario(scene.size.longest, scene.start, scene.end, None if _is_contests(scene) else scene)


def _is_contests(scene: Scene) -> bool:
    is_bare = scene.piece == KNIGHT and not (scene.blocks or scene.position)
    return is_bare and scene.size.is_square and SMALLEST <= scene.size.width <= LARGEST


def check_suits(scene: Scene, task: Task) -> None:
    if task is Task.JUDGE and not _is_contests(scene):
        raise InputError(
            f"a program for the judge knows only a knight on an empty square board, "
            f"of side {SMALLEST} to {LARGEST}"
        )
    if scene.size.longest > LARGEST:
        raise InputError(f"a program is followed on boards up to {LARGEST} × {LARGEST}, not on {scene.size}")


class Follower:
    """The answer always comes from a run of the program as it is. The probe only adds the picture."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._reading: Reading | None = None
        self._shared_rows = ""

    def follow(self, scenario: Scenario) -> Following:
        seconds = LEAST_SECONDS + (Limits().seconds - LEAST_SECONDS) * scenario.size**2 / LARGEST**2
        solver = self.solver.within(seconds)
        verdict = solver.judge((scenario,), first_errors=MOST_PRINTED)
        run = verdict.run
        notes = printed_notes(run.errors, most_notes(scenario))
        reading = reading_of(notes, scenario)
        if not reading and solver.script:
            patience = 1.0 if verdict.fault in RUNAWAY else 3 + 10 * run.seconds
            notes, reading = self._probe(replace(solver, timeout=min(patience, 2 * seconds)), scenario)
        search = steps_of(notes, reading, scenario) if reading else Steps()
        mistake, witness = self._first_mistake(verdict, search, notes, is_followed=bool(reading))
        return Following(verdict, search, mistake, witness, is_followed=bool(reading))

    def _probe(self, solver: Solver, scenario: Scenario) -> tuple[Notes, Reading | None]:
        """Returns a probed run's notes. A trial finds the sites that matter, so no others slow it."""
        notes = Notes()
        for trial in (TRIAL, scenario):
            if self._reading:
                break
            notes = probed_notes(solver, trial, None)
            self._reading, self._shared_rows = reading_of(notes, trial), notes.shared_rows
            if notes.stuck_at or not notes.sites:
                break
        return probed_notes(solver, scenario, self._reading.sites) if self._reading else notes, self._reading

    def _first_mistake(
        self, verdict: Verdict, search: Steps, notes: Notes, is_followed: bool
    ) -> tuple[Mistake | None, Verdict | None]:
        (scenario,) = verdict.case
        truth, witness = Truth(scenario), Witness(self.solver, verdict)
        landmarks = Landmarks(self.solver.source)
        explainer = Explainer(search, truth, landmarks, witness)
        if (habit := explainer.habit()) and (failure := witness.any_failure()):
            return habit, failure
        if has_crashed(verdict):
            return _at_last_step(crash(self.solver, verdict, search), search), verdict
        wrong = WrongAnswer(verdict, search, truth, landmarks, witness)
        suspected = suspicions(search, truth, wrong.has_broken_off)
        if witness.has_run_away:  # then the repeats need no other run, and are what matters
            suspected.sort(key=lambda suspicion: suspicion.oddity is not Oddity.AGAIN)
        if self._shared_rows and suspected and (failure := witness.any_failure()):
            return self._with_rows(explainer.explain(suspected[0]), landmarks), failure
        fails_to_stand = scenario.start == scenario.end and verdict.fault  # which no step explains
        for suspicion in suspected:
            if not fails_to_stand and (failure := witness.confirming(suspicion)):
                return self._with_rows(explainer.explain(suspicion), landmarks), failure
        if verdict.fault in (*RUNAWAY, Fault.ENDLESS_OUTPUT):
            return _at_last_step(runaway(verdict, search, notes.stuck_at, landmarks), search), verdict
        if not (verdict.fault and is_followed):
            return None, None
        mistake = wrong.explained()
        if not mistake and (likely := _first_fault_on_route(verdict, suspected, search, truth)):
            return self._with_rows(explainer.explain(likely), landmarks), verdict
        mistake = self._with_rows(mistake or wrong.unexplained(), landmarks)
        return mistake._replace(step=len(search.steps), square=scenario.end, is_at_end=True), verdict

    def _with_rows(self, mistake: Mistake, landmarks: Landmarks) -> Mistake:
        if not (name := self._shared_rows):
            return mistake
        line = landmarks.grid(name)
        who = actor(line)
        advice = f"{who} makes every row of {name} the same list, so one mark covers a whole line of squares."
        return mistake._replace(flaw=Flaw.SHARED_ROWS, advice=advice, line=line or mistake.line)


def _at_last_step(mistake: Mistake, search: Steps) -> Mistake:
    square = search.steps[-1].taken.square if search.steps else None
    return mistake._replace(step=len(search.steps), square=square, is_at_end=True)


def _first_fault_on_route(
    verdict: Verdict, suspected: list[Suspicion], search: Steps, truth: Truth
) -> Suspicion | None:
    """Returns the first fault on the route that gave a wrong answer which no other run has explained."""
    (answer,), moves, end = verdict.answers, truth.scenario.moves, truth.scenario.end
    entry = next((entry for entry in search.entries if (entry.square, entry.depth) == (end, answer)), None)
    first = None
    while entry and entry.parent:
        if truth.board.is_open(entry.square) and entry.depth > truth.depth(entry.side, entry.square):
            first = Suspicion(Oddity.TOO_DEEP, entry.added_at, entry.square, entry.parent, entry)
        entry = entry.parent
    skipped = next((suspicion for suspicion in suspected if suspicion.oddity is Oddity.NEVER_TRIED), None)
    if answer is not None and moves and 0 < answer < moves:
        shortcuts = Oddity.FALSE_JUMP, Oddity.OFF_THE_BOARD
        return next((suspicion for suspicion in suspected if suspicion.oddity in shortcuts), skipped)
    return min(filter(None, (skipped, first)), key=lambda suspicion: suspicion.step, default=None)
