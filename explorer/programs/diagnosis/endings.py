"""A crash or a runaway in plain words, for any problem."""

import re
from pathlib import Path

from explorer.programs.diagnosis.landmarks import Landmarks
from explorer.programs.diagnosis.mistake import Flaw, Mistake, actor
from explorer.programs.following.world import Followed
from explorer.programs.output import (
    STACK_OVERFLOW,
    SYNTAX_ERROR,
    crash_line,
    how_it_ended,
    printable,
    without_events,
)
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Judged
from explorer.words import as_sentence

SAME_TAKES = 100  # in a row


def has_crashed(verdict: Judged) -> bool:
    """Returns whether it has, though Python ends with status 0 when a second thread crashes."""
    in_a_thread = not verdict.lines and "Exception in thread" in verdict.run.errors
    return verdict.fault is Fault.CRASH or in_a_thread


def crash(solver: Solver, verdict: Judged, followed: Followed | None) -> Mistake:
    errors = without_events(verdict.run.errors)
    line = crash_line(errors, solver.script.name if solver.script else Path(solver.command[0]).name)
    named = re.findall(
        r'(?m)^(?:Exception in thread "\w+" )?([\w.]*(?:Error|Exception|Empty)\b(?! in thread).*)', errors
    )
    said = named[-1] if named else ""
    headline = f"Line {line} crashes" if line else "The program crashes"
    reason = f"{printable(said).rstrip('.')}." if said else as_sentence(how_it_ended(verdict.run.status or 0))
    if SYNTAX_ERROR.match(said):
        return Mistake(Flaw.NO_COMPILE, f"Python cannot read line {line}", reason, line=line)
    if "FileNotFoundError" in said or "FileNotFoundException" in said:
        return Mistake(Flaw.READS_A_FILE, headline, reason, "Read standard input, not a file.", line=line)
    if STACK_OVERFLOW.search(said):
        advice = "The calls go too deep: use a loop and a queue."
        return Mistake(Flaw.STACK_OVERFLOW, headline, reason, advice, line=line)
    if not followed:
        if re.match("EOFError|ValueError|StopIteration", said) and line and not solver.function:
            problem = "wants more input" if said.startswith(("EOF", "Stop")) else "cannot read this input"
            return Mistake(Flaw.UNREAD, f"Line {line} {problem}", reason, line=line)
        return Mistake(Flaw.CRASH, headline, reason, line=line)
    world, square = followed.world, followed.search.steps[-1].taken.square
    advice = world.say("The last square that it took was {name}", name=world.name(square))
    around = ((square[0] + one, square[1] + other) for one, other in ((1, 0), (0, 1)))
    if not world.holds(square):
        advice += f", which is off the {world.noun}"
    elif world.kind == "grid" and "IndexError" in said and not all(map(world.holds, around)):
        advice += f", on the edge. Does it check the bounds first? Here, {world.limits}"
    return Mistake(Flaw.CRASH, headline, reason, f"{advice}.", line=line)


def slow_lookup(headline: str, line: int, name: str) -> Mistake:
    reason = f"Line {line} looks through the whole list “{name}” for each move: make it a set."
    return Mistake(Flaw.SLOW, headline, reason, line=line)


def runaway(verdict: Judged, followed: Followed | None, line: int, landmarks: Landmarks) -> Mistake:
    """`line` is where it was stopped, or 0."""
    seconds, advice = verdict.run.seconds, "It may be slow, or have a loop that does not end."
    if followed:
        search, world = followed
        taken, last = [step.taken.state for step in search.steps], search.steps[-1]
        name, take_line = world.name(last.taken.square), search.line(last)
        if taken[-SAME_TAKES:].count(taken[-1]) == SAME_TAKES and search.steps[-2].taken is last.taken:
            reason = f"{actor(take_line)} reads {name}, but it stays in the frontier."
            advice = world.say("Remove a square when it is taken.")
            return Mistake(Flaw.RUNAWAY, f"{name} is taken again and again", reason, advice, line=take_line)
        is_searching = len(set(taken)) == len(taken) > SAME_TAKES and landmarks.is_in_the_loop(
            line, take_line
        )
        if is_searching and world.holds(last.taken.square) and (lookup := landmarks.list_lookup()):
            return slow_lookup(f"It is right so far, but slow: {seconds:.0f} s is not enough", *lookup)
    headlines = {Fault.OUT_OF_MEMORY: "It runs out of memory", Fault.ENDLESS_OUTPUT: "It prints without end"}
    headline = headlines.get(verdict.fault or Fault.HANG, f"It is still running after {seconds:.0f} s")
    reason = f"It was stopped on line {line}." if line else "It was stopped."
    return Mistake(Flaw.RUNAWAY, headline, reason, advice, line=line)
