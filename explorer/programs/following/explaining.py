"""A confirmed suspicion, a crash or a runaway in plain words: the square, the line and the reason."""

import re
from pathlib import Path

from explorer.board.pieces import KNIGHT, Jump
from explorer.board.square import Square, limits_of, on_board
from explorer.programs.following.landmarks import Landmarks
from explorer.programs.following.mistake import Flaw, Mistake
from explorer.programs.following.steps import Entry, Steps
from explorer.programs.following.suspicions import ONE_JUMP, TWO_JUMPS, Oddity, Suspicion, Truth, Witness
from explorer.programs.output import (
    STACK_OVERFLOW,
    SYNTAX_ERROR,
    crash_line,
    how_it_ended,
    printable,
    without_events,
)
from explorer.programs.scenario import Scenario
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import Fault, Verdict
from explorer.words import as_sentence, say

SAME_TAKES = 100  # in a row


def actor(line: int) -> str:
    """Returns the subject of a sentence about what a program does."""
    return f"Line {line}" if line else "The program"


def _lines(lines: list[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} and {lines[1]}"


class Explainer:
    def __init__(self, search: Steps, truth: Truth, landmarks: Landmarks, witness: Witness) -> None:
        self.search, self.truth, self.landmarks, self.witness = search, truth, landmarks, witness
        self.setting, self._name = truth.scenario.setting, truth.scenario.name

    def explain(self, suspicion: Suspicion) -> Mistake:
        entry, parent = suspicion.entry, suspicion.parent
        if entry is None:
            mistake = self._never_tried(parent, suspicion.square)
        else:
            explain = {
                Oddity.TOO_DEEP: self._too_deep,
                Oddity.FALSE_JUMP: self._false_jump,
                Oddity.OFF_THE_BOARD: self._off_the_board,
                Oddity.AGAIN: self._again,
            }[suspicion.oddity]
            mistake = explain(entry, parent)._replace(source=parent.square, depth=entry.depth)
        return mistake._replace(step=suspicion.step, square=suspicion.square)

    def habit(self) -> Mistake | None:
        """Returns a fault in every step, which would pass for many others. It counts only if a run fails."""
        sources = {entry: entry.parent.square for entry in self.search.entries if entry.parent}
        moves_from = self.truth.moves_from
        false = [entry for entry, source in sources.items() if entry.square not in moves_from(source)]
        negative = [entry for entry in false if min(entry.square) < 0]
        if negative and (line := self.landmarks.upper_bounds_only(negative[0].line)):
            entry, flaw = negative[0], Flaw.NEGATIVE_INDEX
            headline = f"{entry.square} is off the board"
            reason = f"Line {line} lets an index be negative, and Python then counts from the far side."
            advice = "Test that x and y are at least 0."
        elif false and all(entry.square[::-1] in moves_from(source) for entry, source in sources.items()):
            entry, flaw = false[0], Flaw.SWAPPED_JUMP
            line = min(self.landmarks.landing(entry.line), default=entry.line)
            headline = self._no_such_move(sources[entry], entry.square)
            reason, advice = f"{actor(line)} swaps x and y in each jump.", "Keep x first and y second."
        else:
            return None
        mistake = Mistake(flaw, headline, reason, advice, entry.added_at, entry.square, line)
        return mistake._replace(source=sources[entry], depth=entry.depth)

    def _no_such_move(self, source: Square, square: Square) -> str:
        return f"No {self.setting.piece.noun} moves from {self._name(source)} to {self._name(square)}"

    def _entries_of(self, square: Square, like: Entry) -> list[Entry]:
        return [entry for entry in self.search.entries if entry.square == square and entry.side is like.side]

    def _too_deep(self, entry: Entry, parent: Entry) -> Mistake:
        name, way = self._name(entry.square), self.truth.way(entry.side, entry.square)
        sentence = "{name} gets {depth:,}, but {moves:# move|# moves} will do"
        headline = say(sentence, name=name, depth=entry.depth, moves=len(way) - 1)
        first = self._entries_of(entry.square, entry)[0]
        again = f"{actor(entry.line)} adds {name} again"
        if len(way) == 1:
            headline = f"{name} gets {entry.depth:,}, but it is the start"
            reason = f"{again}, though the search began there."
            advice = "Mark the start before the first jump, and test whether it is the end."
            return Mistake(Flaw.START_IS_END, headline, reason, advice, line=entry.line)
        if first.depth < entry.depth:
            reason = f"{again}, though it already has depth {first.depth:,}."
            advice = "Add only squares that have no depth yet: one that is still waiting is not new."
            return Mistake(Flaw.MARKS_LATE, headline, reason, advice, line=entry.line, better=tuple(way))
        line = self.search.steps[(parent.taken_at or 1) - 1].line
        deed, advice = self._wrong_order(parent, way)
        reason = f"{actor(line)} {deed}"
        return Mistake(Flaw.WRONG_ORDER, headline, reason, advice, line=line, better=tuple(way))

    def _wrong_order(self, parent: Entry, way: list[Square]) -> tuple[str, str]:
        """Returns what the program does where it takes the parent too early, and the advice."""
        now, rule = parent.taken_at or 1, "Breadth-first search takes the oldest square."
        if self.search.is_recursive:
            return "follows one route to its end before it tries the next.", f"That is depth first. {rule}"
        taking = f"takes {self._name(parent.square)} (depth {parent.depth:,})"
        ours = (entry for entry in self.search.entries if entry.side is parent.side)
        waiting = (entry for entry in ours if entry.added_at < now <= (entry.taken_at or now))
        shorter = set(enumerate(way[:-1][: parent.depth]))
        passed = [entry for entry in waiting if (entry.depth, entry.square) in shorter]
        if not passed:
            return f"{taking} before a shorter way has got there.", rule
        waits = f"{self._name(passed[-1].square)} (depth {passed[-1].depth:,}) is still waiting."
        if self._is_a_stack(now):
            return f"takes the newest square, so {waits}", f"That is a stack. {rule}"
        return f"{taking} while {waits}", f"{rule} With a heap, the estimate must never be too high."

    def _is_a_stack(self, until: int) -> bool:
        stack = [entry for entry in self.search.entries if not entry.added_at]
        for step in self.search.steps[:until]:
            if not stack or stack.pop() is not step.taken:
                return False
            stack += step.added
        return True

    def _false_jump(self, entry: Entry, parent: Entry) -> Mistake:
        dx, dy = jump = entry.square[0] - parent.square[0], entry.square[1] - parent.square[1]
        reason = f"{actor(entry.line)} adds {self._name(entry.square)} by the jump ({dx:+}, {dy:+})."
        headline = self._no_such_move(parent.square, entry.square)
        advice, lines = "Look for a mistyped jump.", self.landmarks.jumps(jump)
        if not lines and (lines := self.landmarks.landing(entry.line)):
            advice = f"Look at how the landing is worked out, on {_lines(lines)}."
        elif self.witness.solver.task is Task.FUNCTION:
            advice = "Add only the squares that neighbours gives."
        elif lines:
            advice = f"Look for a mistyped jump on {_lines(lines)}."
        return Mistake(Flaw.MISTYPED_JUMP, headline, reason, advice, line=min(lines, default=entry.line))

    def _off_the_board(self, entry: Entry, parent: Entry) -> Mistake:
        limits, line = limits_of(self.setting.size), self.landmarks.bounds(entry.line)
        reason = f"{actor(entry.line)} adds it from {self._name(parent.square)}, but {limits}."
        advice = f"The test on line {line} lets it through." if line else "Test all four edges before adding."
        headline = f"{entry.square} is off the board"
        return Mistake(Flaw.LEAVES_BOARD, headline, reason, advice, line=line or entry.line)

    def _again(self, entry: Entry, parent: Entry) -> Mistake:
        name, times = self._name(entry.square), len(self._entries_of(entry.square, entry))
        who, source = actor(entry.line), self._name(parent.square)
        reason = f"{who} adds {name} from {source} once more. It joins the frontier at least {times:,} times."
        advice = "On a large board that never ends. Mark a square when it is added, and add it only once."
        return Mistake(Flaw.REPEATS, f"{name} is added again and again", reason, advice, line=entry.line)

    def _never_tried(self, parent: Entry, square: Square) -> Mistake:
        name, source = self._name(square), self._name(parent.square)
        line = next((entry.line for entry in self.search.entries if entry.line), self.search.add_line)
        headline, way = f"{source} → {name} is never tried", (parent.square, square)
        if len(self.search.entries) == 1 and not line:
            reason = f"{actor(self.search.steps[0].line)} takes {source}, and nothing is added after it."
            advice = "Add each square that is one move away, on the board and new."
            return Mistake(Flaw.STOPS_EARLY, headline, reason, advice, better=way)
        reason = f"{actor(line)} never adds {name}, which is new and one move from {source}."
        flaw, advice, faulty = self._why_never(parent.square, square, line)
        return Mistake(flaw, headline, reason, advice, line=faulty or line, better=way)

    def _why_never(self, source: Square, square: Square, add_line: int) -> tuple[Flaw, str, int]:
        """Returns a missing jump or a refusing test. The same jump in mid-board tells them apart."""
        jump = square[0] - source[0], square[1] - source[1]
        refused, is_plain = Flaw.REFUSED_SQUARE, not self.truth.scenario.ground
        if line := self.landmarks.hasty_break(add_line):
            return refused, f"Line {line} gives up all the other jumps: use continue, not break.", line
        if self._only_the_start_adds():
            questions = "Do the jumps begin at the square taken? Does a test skip it?"
            line = min(self.landmarks.landing(add_line), default=0)
            return refused, f"Only the start adds squares. {questions}", line
        if is_plain and self._works(jump):
            if self._is_on_a_shunned_edge(square) and (line := self.landmarks.bounds(add_line)):
                return refused, f"It lies on the edge, so look at the bounds on line {line}.", line
        elif is_plain and any(map(self._works, KNIGHT.jumps)):
            return Flaw.MISSING_JUMP, *self._where_missing(jump, add_line)
        return refused, "Look at the tests that come before the add.", 0

    def _only_the_start_adds(self) -> bool:
        """Returns whether that is so far from the edges too, where tight bounds cannot be the cause."""
        later = self.search.steps[1:]
        if not later or any(step.added for step in later):
            return False
        return not self.witness.judge(ONE_JUMP).fault and bool(self.witness.judge(TWO_JUMPS).fault)

    def _where_missing(self, jump: Jump, add_line: int) -> tuple[str, int]:
        written = f"({jump[0]:+}, {jump[1]:+})"
        if lines := self.landmarks.jumps():
            return f"The jump {written} is missing from {_lines(lines)}.", lines[0]
        if line := self.landmarks.short_loop(add_line):
            return f"The loop on line {line} does not get to the jump {written}.", line
        if line := self.landmarks.made_jumps(add_line):
            return f"The jump {written} is missing from line {line}.", line
        if lines := self.landmarks.landing(add_line):
            return f"The jump {written} is never made: look at {_lines(lines)}.", lines[0]
        return f"The jump {written} is never made: look at the loop over the jumps.", 0

    def _works(self, jump: Jump) -> bool:
        verdict = self.witness.judge(Scenario(8, (3, 3), (3 + jump[0], 3 + jump[1])))
        return verdict.answers == [1 + self.witness.slip]

    def _is_on_a_shunned_edge(self, square: Square) -> bool:
        """Returns whether the square is on an edge on which the search has never landed."""
        landings = [entry.square for entry in self.search.entries if entry.parent]
        return any(
            square[axis] in (0, last) and all(landing[axis] != square[axis] for landing in landings)
            for axis, last in enumerate(self.setting.size.last_square)
        )


def has_crashed(verdict: Verdict) -> bool:
    """Returns whether it has, though Python ends with status 0 when a second thread crashes."""
    in_a_thread = verdict.fault is Fault.TOO_FEW and "Traceback (most recent" in verdict.run.errors
    return verdict.fault is Fault.CRASH or in_a_thread


def crash(solver: Solver, verdict: Verdict, search: Steps) -> Mistake:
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
    advice, (scenario,) = "", verdict.case
    if search.steps and on_board(square := search.steps[-1].taken.square, scenario.board.shape):
        advice = f"The last square that it took was {scenario.setting.name(square)}."
    elif search.steps:
        advice = f"The last square that it took was {square}, which is off the board."
    return Mistake(Flaw.CRASH, headline, reason, advice, line=line)


def slow_lookup(headline: str, line: int, name: str) -> Mistake:
    reason = f"Line {line} looks through the whole list “{name}” for each jump: make it a set."
    return Mistake(Flaw.SLOW, headline, reason, line=line)


def runaway(verdict: Verdict, search: Steps, line: int | None, landmarks: Landmarks) -> Mistake:
    (scenario,), seconds = verdict.case, verdict.run.seconds
    taken, last = [step.taken.square for step in search.steps], search.steps[-SAME_TAKES:]
    if taken and taken[-SAME_TAKES:].count(taken[-1]) == SAME_TAKES and scenario.board.is_open(taken[-1]):
        name, line = scenario.name(taken[-1]), last[0].line
        reason = f"{actor(line)} reads {name}, but it stays in the frontier."
        advice = "Remove a square when it is taken."
        return Mistake(Flaw.RUNAWAY, f"{name} is taken again and again", reason, advice, line=line)
    is_getting_on = len(set(taken)) == len(taken) > SAME_TAKES
    is_searching = is_getting_on and line and landmarks.is_in_the_loop(line, last[-1].line)
    if is_searching and (lookup := landmarks.list_lookup()):
        return slow_lookup(f"It is right so far, but slow: {seconds:.0f} s is not enough", *lookup)
    headlines = {Fault.OUT_OF_MEMORY: "It runs out of memory", Fault.ENDLESS_OUTPUT: "It prints without end"}
    headline = headlines.get(verdict.fault or Fault.HANG, f"It is still running after {seconds:.0f} s")
    reason = f"It was stopped on line {line}." if line else "It was stopped."
    return Mistake(Flaw.RUNAWAY, headline, reason, "Look for a loop that does not end.", line=line or 0)
