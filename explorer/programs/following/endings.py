"""A run that does not end well: a crash, or a program that had to be stopped."""

import re
from pathlib import Path

from explorer.board.square import on_board
from explorer.programs.following.explaining import actor
from explorer.programs.following.landmarks import Landmarks
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.following.notes import without_events
from explorer.programs.following.steps import Steps
from explorer.programs.harmless import harmless, how_it_ended
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Verdict
from explorer.words import as_sentence

SAME_TAKES = 100  # in a row


def has_crashed(verdict: Verdict) -> bool:
    """Python ends with status 0 when it is a second thread that has crashed."""
    in_a_thread = verdict.fault is Fault.TOO_FEW and "Traceback (most recent" in verdict.run.errors
    return verdict.fault is Fault.CRASH or in_a_thread


def crash_line(errors: str, file: str) -> int:
    """Of this file, in Python's or Java's account of a crash. 0 if there is none."""
    lines = re.findall(rf'File "(?:[^"\n]*[/\\])?(?:my_)?{re.escape(file)}", line (\d{{1,9}})', errors)[-1:]
    lines += re.findall(r"\tat (?!java)[^(\n]+\([^():\n]+\.java:(\d{1,9})\)", errors)[:1]
    return int(lines[0]) if lines else 0


def crash(solver: Solver, verdict: Verdict, search: Steps) -> Mistake:
    errors = without_events(verdict.run.errors)
    line = crash_line(errors, solver.script.name if solver.script else Path(solver.command[0]).name)
    named = re.findall(
        r'(?m)^(?:Exception in thread "\w+" )?([\w.]*(?:Error|Exception|Empty)\b(?! in thread).*)', errors
    )
    said = named[-1] if named else ""
    headline = f"Line {line} crashes" if line else "The program crashes"
    reason = f"{harmless(said).rstrip('.')}." if said else as_sentence(how_it_ended(verdict.run.status or 0))
    if re.match(r"(Syntax|Indentation|Tab)Error", said):
        return Mistake(Flaw.NO_COMPILE, f"Python cannot read line {line}", reason, line=line)
    if "FileNotFoundError" in said or "FileNotFoundException" in said:
        return Mistake(Flaw.READS_A_FILE, headline, reason, "Read standard input, not a file.", line=line)
    if "RecursionError" in said or "StackOverflow" in said:
        advice = "The calls go too deep: use a loop and a queue."
        return Mistake(Flaw.STACK_OVERFLOW, headline, reason, advice, line=line)
    advice, (scenario,) = "", verdict.case
    if search.steps and on_board(square := search.steps[-1].taken.square, scenario.board.shape):
        advice = f"The last square that it took was {scenario.setting.name(square)}."
    elif search.steps:
        advice = f"The last square that it took was {square}, which is off the board."
    return Mistake(Flaw.CRASH, headline, reason, advice, line=line)


def slow_lookup(line: int, name: str) -> str:
    return f"Line {line} looks through the whole list “{name}” for each jump: make it a set."


def runaway(verdict: Verdict, search: Steps, line: int | None, landmarks: Landmarks) -> Mistake:
    last, (scenario,) = search.steps[-SAME_TAKES:], verdict.case
    if (
        len(last) == SAME_TAKES
        and len({step.taken.square for step in last}) == 1
        and scenario.board.is_open(last[0].taken.square)
    ):
        name = scenario.setting.name(last[0].taken.square)
        reason, advice = (
            f"{actor(last[0].line)} reads {name}, but it stays in the frontier.",
            "Remove a square when it is taken.",
        )
        return Mistake(Flaw.RUNAWAY, f"{name} is taken again and again", reason, advice, line=last[0].line)
    is_getting_on = len({step.taken.square for step in search.steps}) == len(search.steps) > SAME_TAKES
    if (
        is_getting_on
        and line
        and landmarks.is_in_the_loop(line, last[-1].line)
        and (lookup := landmarks.list_lookup())
    ):
        headline = f"It is right so far, but slow: {verdict.run.seconds:.0f} s is not enough"
        return Mistake(Flaw.SLOW, headline, slow_lookup(*lookup), line=lookup[0])
    headline = {
        Fault.OUT_OF_MEMORY: "It runs out of memory",
        Fault.ENDLESS_OUTPUT: "It prints without end",
    }.get(verdict.fault or Fault.HANG, f"It is still running after {verdict.run.seconds:.0f} s")
    reason = f"It was stopped on line {line}." if line else "It was stopped."
    return Mistake(Flaw.RUNAWAY, headline, reason, "Look for a loop that does not end.", line=line or 0)
