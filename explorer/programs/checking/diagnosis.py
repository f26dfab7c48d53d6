"""Experiments on a failing solver that may show why it fails."""

from dataclasses import replace
from functools import partial

from explorer.programs.checking.patterns import (
    ALONG_EDGES,
    FAR_FROM_EDGES,
    SURVEY,
    Cause,
    known_mistake,
    wrong_bound,
)
from explorer.programs.checking.rounds import all_pairs
from explorer.programs.checking.surroundings import reads_a_file, stack_overflow
from explorer.programs.following.endings import slow_lookup
from explorer.programs.following.follower import Follower
from explorer.programs.following.landmarks import Landmarks
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.following.witness import TRIAL
from explorer.programs.labels import VARIED
from explorer.programs.scenario import LARGEST, Case, Scenario
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import Fault, Verdict

REPEATS = 3  # one repeat could agree by chance
SMALL_BOARD = 8
GROWING, A_WHILE = (25, 35, 50, 70, 100, 140, 200), 0.4  # sides that double the squares; seconds
SYMPTOMS = (Flaw.CRASH, Flaw.RUNAWAY, Flaw.OUTPUT, Flaw.NO_COMPILE, Flaw.UNKNOWN)  # which are no causes


def likely_cause(
    solver: Solver, failure: Verdict, unshrunk: Verdict | None = None, mistake: Mistake | None = None
) -> Cause | None:
    """Why the solver fails on this shrunk case, or None where the evidence is not clear."""
    solver = replace(solver, timeout=min(solver.timeout, 2 + 10 * failure.run.seconds))
    seen = Cause(mistake.flaw, f"{mistake.flaw.value}.") if mistake and mistake.flaw not in SYMPTOMS else None
    if cause := reads_a_file(solver, failure) or stack_overflow(solver, unshrunk or failure):
        return cause
    suits_experiments = failure.fault in (Fault.WRONG_ANSWER, Fault.CRASH, Fault.EXTRA_TEXT)
    if not suits_experiments or (seen and seen.flaw in (Flaw.SHARED_ROWS, Flaw.NEGATIVE_INDEX)):
        return seen
    if not _repeats(solver, failure):
        return Cause(
            Flaw.VARIES,
            "the result changes from run to run on the same input. "
            "Look for memory that is uninitialised or out of bounds, or for random choices.",
        )
    if len(failure.case) > 1:
        return _state_left_over(solver, failure)
    if solver.task is Task.FUNCTION:
        return seen
    cause = _wrapped_count(failure) or _fixed_capacity(solver, failure.case[0])
    return cause or _surveyed(solver, failure) or seen


def slowness(solver: Solver) -> tuple[Cause, Mistake | None] | None:
    """A program that is slow, and not stuck, takes a while over a smaller board and gets it right."""
    brisk = replace(solver, timeout=min(solver.timeout, 12 * A_WHILE))
    for size in GROWING:
        verdict = brisk.judge((Scenario(size, (0, 0), (size - 1, size - 1)),))
        if verdict.fault:
            return None
        if verdict.run.seconds > A_WHILE:
            text = f"the search is right but slow. {size} × {size} alone takes {verdict.run.seconds:.1f} s."
            if lookup := Landmarks(solver.source.tree if solver.source else None).list_lookup():
                mistake = Mistake(Flaw.SLOW, "It is right but slow", slow_lookup(*lookup), line=lookup[0])
                return Cause(Flaw.SLOW, f"{text} {mistake.reason}"), mistake
            return Cause(Flaw.SLOW, f"{text} Look for work that is done again for each square."), None
    return None


def _repeats(solver: Solver, failure: Verdict) -> bool:
    """Whether the same case fails each time. How it fails may vary, as with a printed address or time."""
    return all(solver.judge(failure.case).fault for _ in range(REPEATS))


def _state_left_over(solver: Solver, failure: Verdict) -> Cause | None:
    # Not the cause of a fault that needs a long file, of bad formatting, or of right answers out of order.
    if len(failure.case) > 3 or failure.fault is not Fault.WRONG_ANSWER:
        return None
    if not all(failure.rights[:-1]):
        return None
    if any(solver.judge(failure.case[-1:]).fault for _ in range(REPEATS)):
        return None
    *_, before, last = failure.case
    is_repeated = before[1:] == last[1:] and failure.answers[-1] == before.moves
    # Any other state would show on one board too.
    if is_repeated and not solver.judge(tuple(all_pairs(4))).fault:
        return Cause(
            Flaw.CACHE,
            "answers are remembered without the side. The same squares on another board get the earlier "
            "answer: put the size in the cache's key.",
        )
    return Cause(
        Flaw.LEFT_OVER,
        "state left over between scenarios. The last scenario is answered rightly when it stands alone: "
        "reset the visited squares, the queue and the counters for each one.",
    )


def _wrapped_count(failure: Verdict) -> Cause | None:
    (moves,) = failure.expected
    if moves and moves > 127 and failure.answers == [moves - 256]:
        text = "a number type that is too small. The count wraps round after 127, as a signed byte does."
        return Cause(Flaw.TOO_SMALL, text)
    return None


def _fixed_capacity(solver: Solver, scenario: Scenario) -> Cause | None:
    # A fault that begins at 10 is as likely to lie in reading two digits.
    if scenario.size <= SMALL_BOARD or scenario.size == 10:
        return None
    # Single jumps tell a lack of room from a mistake that only long routes show.
    if solver.judge(_far_jumps(SMALL_BOARD)).fault or not solver.judge(_far_jumps(LARGEST)).fault:
        return None
    return Cause(
        Flaw.TOO_SMALL,
        f"an array or a number type that is too small. Single jumps work on {SMALL_BOARD} × {SMALL_BOARD} "
        f"and fail on {LARGEST} × {LARGEST}: there must be room for x and y up to {LARGEST - 1}.",
    )


def _far_jumps(size: int) -> Case:
    last = size - 1
    corner, near = (last, last), (last - 1, last - 2)
    return Scenario(size, corner, near), Scenario(size, near, corner)


def _surveyed(solver: Solver, failure: Verdict) -> Cause | None:
    if len(failure.answers) != 1 or failure.run.status != 0:
        return None
    # The failing scenario is among the answers, so a mistake must explain it too.
    failing, ask = {failure.case[0]: failure.answers[0]}, partial(_answer, solver)
    survey = solver.judge(SURVEY)
    is_whole = survey.run.status == 0 and len(survey.answers) == len(SURVEY)
    if is_whole and survey.fault:
        answers = dict(zip(SURVEY, survey.answers, strict=True)) | failing
        if cause := known_mistake(answers, ask):
            return cause
    if survey.fault is Fault.HANG or any(ask(scenario) != scenario.moves for scenario in FAR_FROM_EDGES):
        return None
    return wrong_bound({scenario: ask(scenario) for scenario in ALONG_EDGES} | failing, ask)


def one_slip(solver: Solver) -> str:
    """The small mistake in a right search that explains its answers. No deadline decides this."""
    mistake = Follower(solver).follow(TRIAL).mistake
    if mistake and mistake.flaw in (Flaw.NEGATIVE_INDEX, Flaw.SHARED_ROWS):
        return str(mistake.flaw.value)
    if solver.task is Task.FUNCTION:
        return ""
    if (
        not any(solver.judge((scenario,)).fault for scenario in VARIED)
        and solver.judge(VARIED).fault is Fault.WRONG_ANSWER
    ):
        return Flaw.LEFT_OVER.value
    survey = solver.judge(SURVEY)
    if survey.run.status != 0 or len(survey.answers) != len(SURVEY) or not survey.fault:
        return ""
    cause = known_mistake(dict(zip(SURVEY, survey.answers, strict=True)), partial(_answer, solver))
    return cause.flaw.value if cause and cause.flaw is not Flaw.WRONG_ORDER and not cause.second else ""


def _answer(solver: Solver, scenario: Scenario) -> int | None:
    """In a run of its own. The end may lie outside the board."""
    room = scenario._replace(size=max(scenario.size, max(scenario.end) + 1))
    return solver.verdict((room,), solver.run((scenario,))).answer
