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


def actor(line: int) -> str:
    """The subject of a sentence about what a program does."""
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
        """A fault in every step, which would pass for many other mistakes. It counts only if a run fails."""
        jumps = [(entry.parent, entry) for entry in self.search.entries if entry.parent]
        false = [
            (parent, it) for parent, it in jumps if it.square not in self.truth.moves_from(parent.square)
        ]
        negative = [(parent, entry) for parent, entry in false if min(entry.square) < 0]
        if negative and (line := self.landmarks.upper_bounds_only(negative[0][1].line)):
            parent, entry = negative[0]
            reason = f"Line {line} lets an index be negative, and Python then counts from the far side."
            advice = "Test that x and y are at least 0."
            mistake = Mistake(
                Flaw.NEGATIVE_INDEX, f"{entry.square} is off the board", reason, advice, line=line
            )
        elif false and all(it.square[::-1] in self.truth.moves_from(parent.square) for parent, it in jumps):
            parent, entry = false[0]
            line = min(self.landmarks.landing(entry.line), default=entry.line)
            source, name = self._name(parent.square), self._name(entry.square)
            headline = f"No {self.setting.piece.noun} moves from {source} to {name}"
            reason = f"{actor(line)} swaps x and y in each jump."
            mistake = Mistake(Flaw.SWAPPED_JUMP, headline, reason, "Keep x first and y second.", line=line)
        else:
            return None
        return mistake._replace(
            step=entry.added_at, square=entry.square, source=parent.square, depth=entry.depth
        )

    def _entries_of(self, square: Square, like: Entry) -> list[Entry]:
        return [it for it in self.search.entries if it.square == square and it.side is like.side]

    def _too_deep(self, entry: Entry, parent: Entry) -> Mistake:
        name, way = self._name(entry.square), self.truth.way(entry.side, entry.square)
        sentence = "{name} gets {depth:,}, but {moves:# move|# moves} will do"
        headline = say(sentence, name=name, depth=entry.depth, moves=len(way) - 1)
        first = self._entries_of(entry.square, entry)[0]
        if len(way) == 1:
            reason = f"{actor(entry.line)} adds {name} again, though the search began there."
            advice = "Mark the start before the first jump, and test whether it is the end."
            return Mistake(
                Flaw.START_IS_END,
                f"{name} gets {entry.depth:,}, but it is the start",
                reason,
                advice,
                line=entry.line,
            )
        if first.depth < entry.depth:
            reason = f"{actor(entry.line)} adds {name} again, though it already has depth {first.depth:,}."
            advice = "Add only squares that have no depth yet: one that is still waiting is not new."
            return Mistake(Flaw.MARKS_LATE, headline, reason, advice, line=entry.line, better=tuple(way))
        return Mistake(
            Flaw.WRONG_ORDER, headline, *self._order(entry, parent, way), better=tuple(way)
        )._replace(line=self.search.steps[(parent.taken_at or 1) - 1].line)

    def _order(self, entry: Entry, parent: Entry, way: list[Square]) -> tuple[str, str]:
        now, oldest_first = parent.taken_at or 1, "Breadth-first search takes the oldest square."
        who, taken = actor(self.search.steps[now - 1].line), self._name(parent.square)
        if self.search.is_recursive:
            return (
                f"{who} follows one route to its end before it tries the next.",
                f"That is depth first. {oldest_first}",
            )
        waiting = [
            it
            for it in self.search.entries
            if it.side is entry.side and it.added_at < now <= (it.taken_at or now)
        ]
        passed = [
            it for it in waiting if it.depth < min(parent.depth, len(way) - 1) and way[it.depth] == it.square
        ]
        if not passed:
            return (
                f"{who} takes {taken} (depth {parent.depth:,}) before a shorter way has got there.",
                oldest_first,
            )
        name, depth = self._name(passed[-1].square), passed[-1].depth
        if self._is_a_stack(now):
            reason = f"{who} takes the newest square, so {name} (depth {depth:,}) is still waiting."
            return reason, f"That is a stack. {oldest_first}"
        reason = (
            f"{who} takes {taken} (depth {parent.depth:,}) while {name} (depth {depth:,}) is still waiting."
        )
        return reason, f"{oldest_first} With a heap, the estimate must never be too high."

    def _is_a_stack(self, until: int) -> bool:
        stack = [entry for entry in self.search.entries if not entry.added_at]
        for step in self.search.steps[:until]:
            if not stack or stack.pop() is not step.taken:
                return False
            stack += step.added
        return True

    def _false_jump(self, entry: Entry, parent: Entry) -> Mistake:
        name, source, piece = self._name(entry.square), self._name(parent.square), self.setting.piece.noun
        dx, dy = jump = entry.square[0] - parent.square[0], entry.square[1] - parent.square[1]
        reason = f"{actor(entry.line)} adds {name} by the jump ({dx:+}, {dy:+})."
        headline = f"No {piece} moves from {source} to {name}"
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
        return Mistake(
            Flaw.LEAVES_BOARD, f"{entry.square} is off the board", reason, advice, line=line or entry.line
        )

    def _again(self, entry: Entry, parent: Entry) -> Mistake:
        name, times = self._name(entry.square), len(self._entries_of(entry.square, entry))
        who, source = actor(entry.line), self._name(parent.square)
        reason = f"{who} adds {name} from {source} once more. It joins the frontier at least {times:,} times."
        advice = "On a large board that never ends. Mark a square when it is added, and add it only once."
        return Mistake(Flaw.REPEATS, f"{name} is added again and again", reason, advice, line=entry.line)

    def _never_tried(self, parent: Entry, square: Square) -> Mistake:
        name, source = self._name(square), self._name(parent.square)
        line = next((it.line for it in self.search.entries if it.line), self.search.add_line)
        headline, way = f"{source} → {name} is never tried", (parent.square, square)
        if len(self.search.entries) == 1 and not line:
            reason = f"{actor(self.search.steps[0].line)} takes {source}, and nothing is added after it."
            advice = "Add each square that is one move away, on the board and new."
            return Mistake(Flaw.STOPS_EARLY, headline, reason, advice, better=way)
        reason = f"{actor(line)} never adds {name}, which is new and one move from {source}."
        flaw, advice, faulty = self._why_never(parent.square, square, line)
        return Mistake(flaw, headline, reason, advice, line=faulty or line, better=way)

    def _why_never(self, source: Square, square: Square, add_line: int) -> tuple[Flaw, str, int]:
        """The same jump in the middle of a board tells a missing jump from a test that refuses the square."""
        jump = square[0] - source[0], square[1] - source[1]
        if line := self.landmarks.hasty_break(add_line):
            return (
                Flaw.REFUSED_SQUARE,
                f"Line {line} gives up all the other jumps: use continue, not break.",
                line,
            )
        if self._only_the_start_adds():
            advice = (
                "Only the start adds squares. Do the jumps begin at the square taken? Does a test skip it?"
            )
            return Flaw.REFUSED_SQUARE, advice, min(self.landmarks.landing(add_line), default=0)
        if not self.truth.scenario.ground and self._works(jump):
            if self._is_on_a_shunned_edge(square) and (line := self.landmarks.bounds(add_line)):
                return (
                    Flaw.REFUSED_SQUARE,
                    f"It lies on the edge, so look at the bounds on line {line}.",
                    line,
                )
        elif not self.truth.scenario.ground and any(map(self._works, KNIGHT.jumps)):
            return Flaw.MISSING_JUMP, *self._where_missing(jump, add_line)
        return Flaw.REFUSED_SQUARE, "Look at the tests that come before the add.", 0

    def _only_the_start_adds(self) -> bool:
        """On a small board, tight bounds can look the same. So it must happen far from the edges too."""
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
        """One on which the search has never landed."""
        landings = [entry.square for entry in self.search.entries if entry.parent]
        return any(
            square[axis] in (0, last) and all(it[axis] != square[axis] for it in landings)
            for axis, last in enumerate(self.setting.size.last_square)
        )


SAME_TAKES = 100  # in a row


def has_crashed(verdict: Verdict) -> bool:
    """Python ends with status 0 when it is a second thread that has crashed."""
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
