"""The mistakes that show only in how a run ends: a crash, a hang, or a wrong answer after a sound search."""

import re
from pathlib import Path

from explorer.board.side import Side
from explorer.board.square import Square, on_board
from explorer.programs.following.explaining import actor
from explorer.programs.following.landmarks import Landmarks
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.following.notes import without_events
from explorer.programs.following.steps import Steps
from explorer.programs.following.suspicions import Truth
from explorer.programs.following.witness import Witness
from explorer.programs.harmless import harmless, how_it_ended
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Verdict
from explorer.words import as_sentence, say


def has_crashed(verdict: Verdict) -> bool:
    """Python ends with status 0 when it is a second thread that has crashed."""
    in_a_thread = verdict.fault is Fault.TOO_FEW and "Traceback (most recent" in verdict.run.errors
    return verdict.fault is Fault.CRASH or in_a_thread


def crash(solver: Solver, verdict: Verdict, search: Steps) -> Mistake:
    errors = without_events(verdict.run.errors)
    name = re.escape(solver.script.name if solver.script else Path(solver.command[0]).name)
    lines = re.findall(rf'File "(?:[^"\n]*[/\\])?{name}", line (\d+)', errors)[-1:]
    lines += re.findall(r"\tat (?!java)[^(\n]+\([^():\n]+\.java:(\d+)\)", errors)[:1]
    named = re.findall(
        r'(?m)^(?:Exception in thread "\w+" )?([\w.]*(?:Error|Exception|Empty)\b(?! in thread).*)', errors
    )
    said = named[-1] if named else errors.strip().rpartition("\n")[2]
    line, ended = int(lines[0]) if lines else 0, as_sentence(how_it_ended(verdict.run.status or 0))
    headline, reason = (
        f"Line {line} crashes" if line else "The program crashes",
        harmless(said).rstrip(".") + "." if said else ended,
    )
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


def runaway(verdict: Verdict, line: int | None) -> Mistake:
    headline = {
        Fault.OUT_OF_MEMORY: "It runs out of memory",
        Fault.ENDLESS_OUTPUT: "It prints without end",
    }.get(verdict.fault or Fault.HANG, f"It is still running after {verdict.run.seconds:.0f} s")
    reason = f"It was stopped on line {line}." if line else "It was stopped."
    return Mistake(Flaw.RUNAWAY, headline, reason, "Look for a loop that does not end.", line=line or 0)


def wrong_headline(verdict: Verdict) -> str:
    (scenario,) = verdict.case
    if len(verdict.answers) != 1:
        return say("It prints {lines:# line|# lines}, not one answer", lines=len(verdict.lines))
    given, moves = harmless(verdict.given(0), 24), scenario.moves
    if moves is None:
        return f"It answers {given}, but there is no route"
    if (verdict.answers[0] or 0) > moves:
        return say("It answers {given}, but {moves:# move|# moves} will do", given=given, moves=moves)
    return say("It answers {given}, but it takes {moves:# move|# moves}", given=given, moves=moves)


def _lengths_found(search: Steps, truth: Truth) -> set[int]:
    """Of the routes that the search holds when it stops, counting the jumps from the square in its hand."""
    depths: dict[Side, dict[Square, int]] = {side: {origin: 0} for side, origin in truth.origins.items()}
    for entry in search.entries:
        depths[entry.side].setdefault(entry.square, entry.depth)
    ours, theirs = depths.values()
    lengths = {ours[square] + theirs[square] for square in ours.keys() & theirs.keys()}
    for last in (step.taken for step in search.steps[-1:]):
        other = depths[last.side.other]
        lengths |= {last.depth + 1 + other[to] for to in truth.moves_from(last.square) if to in other}
    return lengths


def swapped_end(verdict: Verdict, witness: Witness) -> Mistake | None:
    """If this end and its mirror image each get the other's answer."""
    (scenario,) = verdict.case
    mirrored = scenario.between(scenario.start, (scenario.end[1], scenario.end[0]))
    if (
        scenario.ground
        or verdict.answers != [mirrored.moves]
        or witness.judge(mirrored).answers != [scenario.moves]
    ):
        return None
    end, other = map(scenario.setting.name, (scenario.end, mirrored.end))
    reason = f"That is the answer for {other}, which is {end} with x and y swapped."
    return Mistake(Flaw.SWAPPED, wrong_headline(verdict), reason, "Read both squares in the same order.")


def wrong_count(
    verdict: Verdict, search: Steps, truth: Truth, landmarks: Landmarks, witness: Witness
) -> Mistake | None:
    """If the search has found all that a right one would."""
    (scenario,), line, headline = verdict.case, search.result_line, wrong_headline(verdict)
    end, who = scenario.setting.name(scenario.end), actor(search.result_line)
    if len(verdict.answers) != 1:
        reason = "One scenario needs one line, with the number of moves."
        return Mistake(Flaw.OUTPUT, headline, reason, "Notes can go to standard error.", line=line)
    (answer,), is_off_by_one = verdict.answers, bool(witness.slip)
    if scenario.moves == 0 and not is_off_by_one:
        reason = f"{who} must give 0 where the start is the end."
        return Mistake(
            Flaw.START_IS_END, headline, reason, "Test for the end before the first jump.", line=line
        )
    if scenario.moves is None:
        reason = f"{who} must return None when the frontier runs empty."
        return Mistake(Flaw.NO_ROUTE, headline, reason, line=line)
    lengths = _lengths_found(search, truth)
    if scenario.moves not in lengths or answer in lengths:
        return None
    found = say(
        "The search is right: it reaches {end} in {moves:# move|# moves}.", end=end, moves=scenario.moves
    )
    name, rising = landmarks.counter(line)
    if answer is None:
        advice = f"{who} does not give that number."
    elif is_off_by_one:
        advice = f"{who} gives a count that is off by one. The start has depth 0, and each jump adds 1."
    elif rising:
        advice, line = f"Line {rising} raises {name}, which must rise once a layer and no more often.", rising
    else:
        advice = f"{who} gives another number. A square’s depth is its parent’s depth + 1."
    return Mistake(Flaw.MISCOUNT, headline, found, advice, line=line)


def unexplained(verdict: Verdict, search: Steps, truth: Truth) -> Mistake:
    line, lengths = search.result_line, _lengths_found(search, truth)
    way = tuple(truth.way(Side.START, truth.scenario.end))
    if len(search.names) > 1 and verdict.answers[0] in lengths:
        reason = f"{actor(line)} stops where the two sides first touch."
        advice = "A shorter route may touch later in the same layer: finish it, and take the best."
        return Mistake(Flaw.STOPS_EARLY, wrong_headline(verdict), reason, advice, line=line, better=way)
    if not lengths and not search.is_cut:
        reason = f"{actor(line)} answers before the search has reached the end."
        return Mistake(Flaw.STOPS_EARLY, wrong_headline(verdict), reason, line=line, better=way)
    reason = "No single step of its search is to blame."
    return Mistake(Flaw.UNKNOWN, wrong_headline(verdict), reason, line=line, better=way)
