"""Experiments on a failing solver that may show why it fails."""

from explorer.features.grading.cases import LARGEST, Case, Scenario
from explorer.features.grading.patterns import SURVEY, known_mistake
from explorer.features.grading.verdict import Fault, Solver, Verdict

REPEATS = 3  # one repeat could agree by chance
SMALL_BOARD = 8


def likely_cause(solver: Solver, failure: Verdict) -> str | None:
    """Why the solver fails on this shrunk case, or None where the evidence is not clear."""
    if failure.fault not in (Fault.WRONG_ANSWER, Fault.CRASH, Fault.EXTRA_TEXT):
        return None
    if not _repeats(solver, failure):
        return (
            "the result changes from run to run on the same input. "
            "Look for memory that is uninitialised or out of bounds, or for random choices."
        )
    if len(failure.case) > 1:
        return _state_left_over(solver, failure)
    return _wrapped_count(failure) or _fixed_capacity(solver, failure.case[0]) or _surveyed(solver, failure)


def _repeats(solver: Solver, failure: Verdict) -> bool:
    """Whether the same case fails each time. How it fails may vary, as with a printed address or time."""
    return all(solver.judge(failure.case).fault for _ in range(REPEATS))


def _state_left_over(solver: Solver, failure: Verdict) -> str | None:
    # Not the cause of a fault that needs a long file, of bad formatting, or of right answers out of order.
    if len(failure.case) > 3 or failure.fault is not Fault.WRONG_ANSWER:
        return None
    if failure.answers[:-1] != failure.expected[:-1]:
        return None
    if any(solver.judge(failure.case[-1:]).fault for _ in range(REPEATS)):
        return None
    return (
        "state left over between scenarios. The last scenario is answered rightly when it stands alone: "
        "reset the visited squares, the queue and the counters for each one."
    )


def _wrapped_count(failure: Verdict) -> str | None:
    (moves,) = failure.expected
    if moves > 127 and failure.answers == [moves - 256]:
        return "a number type that is too small. The count wraps round after 127, as a signed byte does."
    return None


def _fixed_capacity(solver: Solver, scenario: Scenario) -> str | None:
    # A fault that begins at 10 is as likely to lie in reading two digits.
    if scenario.size <= SMALL_BOARD or scenario.size == 10:
        return None
    # Single jumps tell a lack of room from a mistake that only long routes show.
    if solver.judge(_far_jumps(SMALL_BOARD)).fault or not solver.judge(_far_jumps(LARGEST)).fault:
        return None
    return (
        f"an array or a number type that is too small. Single jumps work on {SMALL_BOARD} × {SMALL_BOARD} "
        f"and fail on {LARGEST} × {LARGEST}: there must be room for x and y up to {LARGEST - 1}."
    )


def _far_jumps(size: int) -> Case:
    last = size - 1
    corner, near = (last, last), (last - 1, last - 2)
    return Scenario(size, corner, near), Scenario(size, near, corner)


def _surveyed(solver: Solver, failure: Verdict) -> str | None:
    # The failing scenario is among the answers, so a mistake must explain it too.
    survey = solver.judge(SURVEY)
    if survey.run.status != 0 or len(survey.answers) != len(SURVEY) or len(failure.answers) != 1:
        return None
    answers = dict(zip((*SURVEY, *failure.case), (*survey.answers, *failure.answers), strict=True))
    return known_mistake(answers) if survey.fault and failure.run.status == 0 else None
