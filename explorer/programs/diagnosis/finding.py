"""From a run that has failed to its cause, by experiments on the program."""

import os
import re
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from explorer.formats.folders import is_file
from explorer.programs.diagnosis.diagnoser import Diagnoser, Diagnosis
from explorer.programs.diagnosis.endings import slow_lookup
from explorer.programs.diagnosis.landmarks import Landmarks
from explorer.programs.diagnosis.mistake import Cause, Flaw, Mistake
from explorer.programs.diagnosis.shrinking import SHRINK_SECONDS, shrink
from explorer.programs.diagnosis.survey import surveyed
from explorer.programs.output import STACK_OVERFLOW, printable
from explorer.programs.room import temporary_folder
from explorer.programs.scenario import LARGEST, SAMPLE, TRIAL, VARIED, Case, Scenario, all_pairs, judge_text
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import RUNAWAY, Fault, Judged, Verdict

CORNER_TO_CORNER = Scenario(8, (0, 0), (7, 7))
REPEATS = 3  # one repeat could agree by chance
SMALL_BOARD = 8
GROWING, A_WHILE = (25, 35, 50, 70, 100, 140, 200), 0.4  # sides that double the squares; seconds
SYMPTOMS = (
    Flaw.CRASH,
    Flaw.UNREAD,
    Flaw.RUNAWAY,
    Flaw.OUTPUT,
    Flaw.NO_COMPILE,
    Flaw.UNKNOWN,
)  # which are no causes
USUAL_FILES = ("input.txt", "in.txt", "input.in", "in.in", "data.txt", "data.in", "test.txt", "test.in")
_FILE = r"[\w.-]+\.(?:txt|in|inp|dat)\b"
_WINDOWS_OVERFLOW = 0xC00000FD
LARGE_STACK = 500_000  # kilobytes


class Finding(NamedTuple):
    verdict: Verdict  # on the smallest input that was found to fail
    cut_short: bool = False  # whether shrinking was
    cause: Cause | None = None
    mistake: Mistake | None = None  # in the search
    showcase: Scenario | None = None  # that shows the mistake, if the failing one does not

    @property
    def place(self) -> int:
        """The place in the case of the first scenario that goes wrong."""
        rights = self.verdict.rights
        return rights.index(False) if False in rights else len(rights) - 1

    @property
    def scenario(self) -> Scenario:
        """The scenario to watch."""
        return self.showcase or self.verdict.case[self.place]

    @property
    def line(self) -> int:
        """The likeliest line to mend, or 0."""
        return (self.cause.line if self.cause else 0) or (self.mistake.line if self.mistake else 0)

    @property
    def can_be_watched(self) -> bool:
        """Whether one scenario shows the failure."""
        return len(self.verdict.case) == 1 or self.showcase is not None

    @property
    def flaws(self) -> list[Flaw]:
        """The causes or, failing those, the symptom."""
        if self.cause:
            return [flaw for flaw in (self.cause.flaw, self.cause.second) if flaw]
        if self.mistake and self.mistake.flaw is Flaw.NO_COMPILE:
            return [Flaw.NO_COMPILE]
        symptoms = {Fault.CRASH: Flaw.CRASH, Fault.WRONG_ANSWER: Flaw.UNKNOWN}
        symptoms |= dict.fromkeys((*RUNAWAY, Fault.ENDLESS_OUTPUT), Flaw.RUNAWAY)
        return [symptoms.get(self.verdict.fault or Fault.WRONG_ANSWER, Flaw.OUTPUT)]


def examine(solver: Solver, failure: Verdict, startup: float, seconds: float = SHRINK_SECONDS) -> Finding:
    """Returns the shrunk failure and its cause. `startup` is the time of a run on a trivial input."""
    is_large = any(scenario.size > CORNER_TO_CORNER.size for scenario in failure.case)
    is_large_runaway = is_large and failure.fault in RUNAWAY
    if is_large_runaway:  # which is slow to shrink, and may show its cause on a small board in no time
        small = Diagnoser(solver).on_board(CORNER_TO_CORNER)
        if (mistake := small.mistake) and mistake.flaw is Flaw.REPEATS:
            return Finding(
                failure, True, likely_cause(solver, failure, None, small), mistake, CORNER_TO_CORNER
            )
        if not mistake and failure.fault is Fault.HANG and (slow := slowness(solver)):
            return Finding(failure, True, *slow)
    verdict, cut_short = shrink(solver, failure, startup, seconds)
    is_one = len(verdict.case) == 1 and not is_large_runaway
    diagnosis = Diagnoser(solver).on_board(verdict.case[0]) if is_one else None
    cause, mistake = (
        likely_cause(solver, verdict, failure, diagnosis),
        diagnosis.mistake if diagnosis else None,
    )
    if (
        cause and (cause.second or cause.shift) and not (mistake and mistake.line)
    ):  # it has had no need to search
        first = Diagnoser(solver).on_board(TRIAL).mistake
        if first and first.flaw is cause.flaw:
            return Finding(verdict, cut_short, cause, first, TRIAL)
    return Finding(verdict, cut_short, cause, mistake)


def likely_cause(
    solver: Solver, failure: Verdict, unshrunk: Verdict | None = None, diagnosis: Diagnosis | None = None
) -> Cause | None:
    """Returns why the solver fails on this shrunk case, or None where the evidence is not clear."""
    solver, mistake = solver.within(2 + 10 * failure.run.seconds), diagnosis.mistake if diagnosis else None
    seen = Cause(mistake.flaw, f"{mistake.flaw.value}.") if mistake and mistake.flaw not in SYMPTOMS else None
    if cause := reads_a_file(solver, failure) or stack_overflow(solver, unshrunk or failure):
        return cause
    suits_experiments = failure.fault in (Fault.WRONG_ANSWER, Fault.CRASH, Fault.EXTRA_TEXT)
    if not suits_experiments or (seen and seen.flaw in (Flaw.SHARED_ROWS, Flaw.NEGATIVE_INDEX)):
        return seen
    # How it fails may vary, as with a printed address or time.
    if not all(solver.judge(failure.case).fault for _ in range(REPEATS)):
        return Cause(
            Flaw.VARIES,
            "the result changes from run to run on the same input. "
            "Look for memory that is uninitialised or out of bounds, or for random choices.",
        )
    if len(failure.case) > 1:
        return _state_left_over(solver, failure)
    cause = None if solver.function else _wrapped_count(failure) or _fixed_capacity(solver, failure.case[0])
    return cause or (diagnosis and diagnosis.cause) or seen


def slowness(solver: Solver) -> tuple[Cause, Mistake | None] | None:
    """Returns the cause if it is slow and not stuck: it takes a while over a smaller board, and is right."""
    brisk = solver.within(12 * A_WHILE)
    for size in GROWING:
        verdict = brisk.judge((Scenario(size, (0, 0), (size - 1, size - 1)),))
        if verdict.fault:
            return None
        if verdict.run.seconds > A_WHILE:
            text = f"the search is right but slow. {size} × {size} alone takes {verdict.run.seconds:.1f} s."
            if lookup := Landmarks(solver.source).list_lookup():
                mistake = slow_lookup("It is right but slow", *lookup)
                return Cause(Flaw.SLOW, f"{text} {mistake.reason}"), mistake
            return Cause(Flaw.SLOW, f"{text} Look for work that is done again for each square."), None
    return None


def _state_left_over(solver: Solver, failure: Verdict) -> Cause | None:
    # Not the cause of a fault that needs a long file, of bad formatting, or of right answers out of order.
    if len(failure.case) > 3 or failure.fault is not Fault.WRONG_ANSWER:
        return None
    if not all(failure.rights[:-1]):
        return None
    if any(solver.judge(failure.case[-1:]).fault for _ in range(REPEATS)):
        return None
    (*_, before, last), line = failure.case, Landmarks(solver.source).kept_between_runs()
    is_repeated = before[1:] == last[1:] and failure.answers[-1] == before.moves
    # Any other state would show on one board too.
    if is_repeated and not solver.judge(tuple(all_pairs(4))).fault:
        return Cause(
            Flaw.CACHE,
            "answers are cached without the board size. The same squares on another board get the earlier "
            "answer: put the size in the cache's key.",
            line=line,
        )
    return Cause(
        Flaw.LEFT_OVER,
        "state left over between scenarios. The last scenario gets the right answer on its own: "
        "reset the visited squares, the queue and the counters for each one.",
        line=line,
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
        f"an array or a number type that is too small. Single moves work on {SMALL_BOARD} × {SMALL_BOARD} "
        f"and fail on {LARGEST} × {LARGEST}: there must be room for x and y up to {LARGEST - 1}.",
    )


def _far_jumps(size: int) -> Case:
    last = size - 1
    corner, near = (last, last), (last - 1, last - 2)
    return Scenario(size, corner, near), Scenario(size, near, corner)


def one_slip(solver: Solver) -> str:
    """Returns the small mistake in a right search that explains its answers. No deadline decides this."""
    mistake = Diagnoser(solver).on_board(TRIAL).mistake
    if mistake and mistake.flaw in (Flaw.NEGATIVE_INDEX, Flaw.SHARED_ROWS):
        return str(mistake.flaw.value)
    if solver.task is Task.FUNCTION:
        return ""
    is_right_alone = not any(solver.judge((scenario,)).fault for scenario in VARIED)
    if is_right_alone and solver.judge(VARIED).fault is Fault.WRONG_ANSWER:
        return Flaw.LEFT_OVER.value
    cause = surveyed(solver)
    return cause.flaw.value if cause and cause.flaw is not Flaw.WRONG_ORDER and not cause.second else ""


def file_in_place_of_input(solver: Solver, failure: Judged) -> str:
    """Returns the file that a program which has read nothing names, in its source or in its error."""
    if not _leaves_its_input(solver, failure):
        return ""
    code = re.sub(r"(?m)^\s*(#|//).*", "", solver.source.text) if solver.source else ""
    missing = re.search(r"(?i)no such file|cannot find|FileNotFound", failure.run.errors)
    names = re.findall(_FILE, failure.run.errors) if missing else re.findall(rf"({_FILE})[\"']", code)
    if names:
        return printable(names[-1], 60)
    return "a file that its command names" if re.search(r"\barg[sv]\[[01]\]", code) else ""


def _leaves_its_input(solver: Solver, failure: Judged) -> bool:
    return not (failure.run.has_read or solver.function or failure.is_unreadable)


def reads_a_file(solver: Solver, failure: Verdict) -> Cause | None:
    if not _leaves_its_input(solver, failure):
        return None
    name = file_in_place_of_input(solver, failure) or _file_that_helps(solver)
    text = f"the program reads {name}, not standard input. A judge gives it no files: read standard input."
    return Cause(Flaw.READS_A_FILE, text, line=Landmarks(solver.source).line_with(name)) if name else None


def _file_that_helps(solver: Solver) -> str:
    """Returns the file beside which a command, whose source we cannot read, answers rightly."""
    if solver.room:
        return ""
    command = [str(Path(word).absolute()) if is_file(word) else word for word in solver.command]
    with temporary_folder() as folder:
        beside = replace(solver, command=command, folder=folder)
        for name in USUAL_FILES:
            (folder / name).write_text(judge_text(SAMPLE), encoding="ascii")
            verdict = beside.judge(SAMPLE)
            if not verdict.fault:
                return name
            if verdict.fault is Fault.HANG:
                break
    return ""


def stack_overflow(solver: Solver, failure: Verdict) -> Cause | None:
    """Returns that cause. Give it the case unshrunk: at the very limit, a stack overflows only sometimes."""
    if failure.fault is not Fault.CRASH:
        return None
    if STACK_OVERFLOW.search(failure.run.errors) or failure.run.status == _WINDOWS_OVERFLOW:
        return Cause(
            Flaw.STACK_OVERFLOW,
            "recursion overflows the stack. A call for each square, or for each layer, goes too deep: "
            "use a loop and a queue.",
        )
    if sys.platform != "win32" and failure.run.status in (-signal.SIGSEGV, -signal.SIGBUS):
        widen = f'ulimit -s {LARGE_STACK} 2>{os.devnull} || ulimit -s "$(ulimit -H -s)"; exec "$@"'
        roomy = replace(solver, command=["sh", "-c", widen, "sh", *solver.command], timeout=5)
        if all(roomy.judge(failure.case).run.status == 0 for _ in range(2)):
            return Cause(
                Flaw.STACK_OVERFLOW,
                "the stack overflows: with a larger one, the crash is gone. Look for recursion on each "
                "square or layer, which a loop can replace, or for a large array inside a function.",
            )
    return None
