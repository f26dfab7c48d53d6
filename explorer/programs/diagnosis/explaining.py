"""A wrong step in plain words, for any problem: the square, the line and the reason."""

from explorer.board.graph import Side
from explorer.programs.diagnosis.landmarks import Landmarks
from explorer.programs.diagnosis.mistake import Cause, Flaw, Mistake, actor
from explorer.programs.diagnosis.suspicions import Oddity, SolutionTruth, Suspicion, Truth
from explorer.programs.following.boards import BoardWorld
from explorer.programs.following.graphs import GraphWorld
from explorer.programs.following.grids import GridWorld, jumps_of
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry
from explorer.programs.following.world import Followed, jump_between

OLDEST_FIRST = "Breadth-first search takes the oldest square."


def _lines(lines: list[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} and {lines[1]}"


def _written(jump: Item) -> str:
    return "({}, {})".format(*(f"{number:+}" if number else "0" for number in jump))


class Explainer:
    def __init__(
        self, followed: Followed, landmarks: Landmarks, truth: Truth | None = None, cause: Cause | None = None
    ) -> None:
        self.search, self.world = followed
        self.landmarks, self.truth, self._name = landmarks, truth, self.world.name
        self._flaw = cause.flaw if cause else None
        self._move = "move" if isinstance(self.world, BoardWorld) else "step"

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

    def below_zero(self, entry: Entry, parent: Entry, wraps_at: int) -> Mistake:
        """`wraps_at` is the line that uses the negative index, or 0 if none does."""
        line = self.landmarks.bounds(entry.line) or wraps_at or entry.line
        wraps = ", and Python then counts from the far side" if wraps_at else ""
        reason = f"{actor(line)} lets an index be negative{wraps}."
        headline = f"{self._name(entry.square)} is off the {self.world.noun}"
        advice = "Test that each index is at least 0."
        mistake = Mistake(Flaw.NEGATIVE_INDEX, headline, reason, advice, entry.added_at, entry.square, line)
        return mistake._replace(source=parent.square, depth=entry.depth)

    def _entries_like(self, like: Entry) -> list[Entry]:
        return [
            entry for entry in self.search.entries if entry.square == like.square and entry.side is like.side
        ]

    def _too_deep(self, entry: Entry, parent: Entry) -> Mistake:
        assert self.truth
        name, way = self._name(entry.square), self.truth.way(entry.side, entry.square)
        least = self.truth.depth(entry.side, entry.square)
        sentence = "{name} gets depth {depth:,}, but {least:# move|# moves} will do"
        if self.search.counts_costs:
            sentence = "Its route to {name} costs {depth:,}, but {least:,} will do"
        headline = self.world.say(sentence, name=name, depth=entry.depth, least=least)
        first, again = self._entries_like(entry)[0], f"{actor(entry.line)} adds {name} again"
        if len(way) == 1:
            headline = f"{name} gets {self.search.figure(entry)}, but it is the start"
            advice = f"Mark the start before the first {self._move}, and test whether it is the end."
            reason = f"{again}, though the search began there."
            return Mistake(Flaw.MARKS_LATE, headline, reason, advice, line=entry.line)
        if first.depth < entry.depth:
            reason = f"{again}, though it already has depth {first.depth:,}."
            advice = (
                "Add only squares that have no depth yet: one that is already in the frontier is not new."
            )
            return Mistake(Flaw.MARKS_LATE, headline, reason, advice, line=entry.line, better=tuple(way))
        line = self.search.line(self.search.steps[parent.taken_at - 1])
        deed, advice = self._wrong_order(parent, way)
        reason = f"{actor(line)} {deed}"
        if self.landmarks.has_a_heap and parent.line and not self.search.counts_costs:
            line = parent.line
            advice = f"Line {line} gives it that place in the heap. An estimate must never be too high."
        return Mistake(
            Flaw.WRONG_ORDER, headline, reason, self.world.say(advice), line=line, better=tuple(way)
        )

    def _wrong_order(self, parent: Entry, way: list[Item]) -> tuple[str, str]:
        """Returns what the program does where it takes the parent too early, and the advice."""
        now, search = parent.taken_at, self.search
        if search.is_recursive:
            return (
                "follows one route to its end before it tries the next.",
                f"That is depth first. {OLDEST_FIRST}",
            )
        taking = f"takes {self._name(parent.square)} ({search.figure(parent)})"
        if search.counts_costs:
            advice = (
                "Take the cheapest square first, and add a square again when a cheaper way to it turns up."
            )
            advice = (
                "Look at what it pushes, and at the test before that."
                if self.landmarks.has_a_heap
                else advice
            )
            return f"{taking}, and never uses the cheaper way from {self._name(way[-2])}.", advice
        ours = (entry for entry in search.entries if entry.side is parent.side)
        waiting = (entry for entry in ours if entry.added_at < now <= (entry.taken_at or now))
        shorter = set(enumerate(way[:-1][: parent.depth]))
        passed = [entry for entry in waiting if (entry.depth, entry.square) in shorter]
        if not passed:
            return f"{taking} before finding the shorter way to it.", OLDEST_FIRST
        waits = f"{self._name(passed[-1].square)} (depth {passed[-1].depth:,}) is still in the frontier."
        if self._is_a_stack(now):
            return (
                f"{self.world.say('takes the newest square')}, so {waits}",
                f"That is a stack. {OLDEST_FIRST}",
            )
        return f"{taking} while {waits}", OLDEST_FIRST

    def _is_a_stack(self, until: int) -> bool:
        stack = [entry for entry in self.search.entries if not entry.added_at]
        for step in self.search.steps[:until]:
            if not stack or stack.pop() is not step.taken:
                return False
            stack += step.added
        return True

    def _false_jump(self, entry: Entry, parent: Entry) -> Mistake:
        world, name, source = self.world, self._name(entry.square), self._name(parent.square)
        headline, adds = (
            f"The solution never goes from {source} to {name}",
            f"{actor(entry.line)} adds {name}",
        )
        if isinstance(world, BoardWorld):
            headline = f"A {world.scene.piece.noun} cannot move from {source} to {name}"
        jump, jumps = (
            jump_between(parent.square, entry.square) if world.kind == "grid" else (),
            self._right_jumps,
        )
        if isinstance(world, GridWorld) and (sign := world.block.sign(entry.square)) in world.walls:
            reason, advice = (
                f"{adds}, where the input has “{sign}”.",
                "Look at the conditions that are checked before it is added.",
            )
            line = max(self.landmarks.tests_before(entry.line), default=0)
            return Mistake(
                Flaw.FALSE_SQUARE,
                f"The search must not step on {name}",
                reason,
                advice,
                line=line or entry.line,
            )
        if line := self._line_of_its_table(parent.square, entry.square, has_it=True):
            reason = f"{adds}, because the program’s table has an edge from {source} to {name}."
            return Mistake(
                Flaw.WRONG_EDGES, headline, reason, f"Look at how line {line} fills it.", line=line
            )
        if not jump or jump in jumps:
            return Mistake(Flaw.FALSE_SQUARE, headline, f"{adds} anyway.", line=entry.line)
        reason = f"{adds} by the {self._move} {_written(jump)}."
        if self._flaw is Flaw.SWAPPED_JUMP:
            line = min(self.landmarks.landing(entry.line), default=entry.line)
            return Mistake(
                self._flaw, headline, reason, f"{actor(line)} swaps x and y in each move.", line=line
            )
        advice, lines = "", self.landmarks.jumps(jumps, len(jumps), jump)
        if lines:
            advice = f"Look for a mistyped {self._move} on {_lines(lines)}."
        elif lines := self.landmarks.landing(entry.line):
            advice = f"Look at how the next square is worked out, on {_lines(lines)}."
        return Mistake(Flaw.FALSE_SQUARE, headline, reason, advice, line=min(lines, default=entry.line))

    def _line_of_its_table(self, source: Item, square: Item, has_it: bool) -> int:
        """Returns where its table of edges is filled, if that has this edge, or lacks it."""
        table = self.world.table if isinstance(self.world, GraphWorld) else None
        return (
            self.landmarks.filled(table.name) if table and ((source, square) in table.edges) == has_it else 0
        )

    @property
    def _right_jumps(self) -> set[Item]:
        """A solution may not have needed each of its moves, so their mirror images count too."""
        jumps = self.truth.jumps if self.truth else set()
        if not isinstance(self.truth, SolutionTruth):
            return jumps
        return {
            (a * i, b * j) for pair in jumps for a, b in (pair, pair[::-1]) for i in (1, -1) for j in (1, -1)
        }

    def _off_the_board(self, entry: Entry, parent: Entry) -> Mistake:
        line, noun = self.landmarks.bounds(entry.line), self.world.noun
        reason = f"{actor(entry.line)} adds it from {self._name(parent.square)}, but {self.world.limits}."
        advice = f"The test on line {line} lets it through." if line else "Test all four edges before adding."
        headline = f"{self._name(entry.square)} is off the {noun}"
        return Mistake(Flaw.LEAVES_BOARD, headline, reason, advice, line=line or entry.line)

    def _again(self, entry: Entry, parent: Entry) -> Mistake:
        name, times = self._name(entry.square), len(self._entries_like(entry))
        who, source = actor(entry.line), self._name(parent.square)
        reason = f"{who} adds {name} from {source} once more. It is added at least {times:,} times."
        advice = self.world.say("Mark a square when it is added, and add it only once.")
        return Mistake(Flaw.REPEATS, f"{name} is added again and again", reason, advice, line=entry.line)

    def _never_tried(self, parent: Entry, square: Item) -> Mistake:
        name, source = self._name(square), self._name(parent.square)
        line = next((entry.line for entry in self.search.entries if entry.parent), self.search.add_line)
        headline, way = f"{source} → {name} is never tried", (parent.square, square)
        if filled := self._line_of_its_table(parent.square, square, has_it=False):
            reason = (
                f"The program’s table has no edge from {source} to {name}, and the solution goes that way."
            )
            return Mistake(
                Flaw.WRONG_EDGES, headline, reason, f"Look at how line {filled} fills it.", line=filled
            )
        if len(self.search.entries) == 1 and not line:
            who = actor(self.search.line(self.search.steps[0]))
            reason = f"{who} takes {source}, and nothing is added after it."
            advice = self.world.say(
                "Add each square that is one move away, not blocked, and not yet visited."
            )
            return Mistake(Flaw.STOPS_EARLY, headline, reason, advice, better=way)
        which = (
            "the solution reaches" if isinstance(self.truth, SolutionTruth) else "is unvisited and one move"
        )
        reason = f"{actor(line)} never adds {name}, which {which} from {source}."
        advice, faulty = self._why_never(parent.square, square, line)
        return Mistake(Flaw.REFUSED_SQUARE, headline, reason, advice, line=faulty or line, better=way)

    def _why_never(self, source: Item, square: Item, add_line: int) -> tuple[str, int]:
        """Returns advice that the run and the source both bear out, and its line."""
        landmarks, later = self.landmarks, self.search.steps[1:]
        if line := landmarks.hasty_break(add_line):
            return f"Line {line} skips all the remaining {self._move}s: use continue, not break.", line
        if (
            all(entry.state == entry.parent.state for entry in self.search.entries if entry.parent)
            and self.search.steps[0].added
        ):
            return self.world.say("It adds the square that it has just taken, instead of its neighbour."), 0
        if self.world.kind == "grid":
            jump = jump_between(source, square)
            if jump not in jumps_of(self.search) and (missing := self._where_missing(jump, add_line)):
                return missing
            if refusal := self._refused_sign(square, add_line):
                return refusal
            if self._is_on_a_shunned_edge(square) and (line := landmarks.tight_bounds(add_line)):
                return f"It lies on the edge, so look at the bounds on line {line}.", line
        if len(later) > 1 and not any(step.added for step in later):
            advice = "Only the start adds anything. Do the moves begin from the square just taken?"
            return self.world.say(advice), min(landmarks.landing(add_line), default=0)
        tests = landmarks.tests_before(add_line)
        return "Look at the conditions that are checked before it is added.", tests[0] if len(
            tests
        ) == 1 else 0

    def _refused_sign(self, square: Item, add_line: int) -> tuple[str, int] | None:
        """Returns the test that lets only another sign through, if the search never enters this one."""
        if not isinstance(self.world, GridWorld):
            return None
        block, entries = self.world.block, self.search.entries
        sign, entered = block.sign(square), {block.sign(each.square) for each in entries if each.parent}
        for line, floor in self.landmarks.signs_let_through(add_line) if sign not in entered else ():
            if floor != sign and floor not in self.world.walls:
                return f"The input has “{sign}” there, but line {line} accepts only “{floor}”.", line
        return None

    def _where_missing(self, jump: Item, add_line: int) -> tuple[str, int] | None:
        the_jump = f"{self._move} {_written(jump)}"
        if lines := self.landmarks.jumps({jump, jump[::-1]}, len(self._right_jumps)):
            return f"The {the_jump} is missing from {_lines(lines)}.", lines[0]
        if line := self.landmarks.short_loop(add_line, len(self._right_jumps)):
            return f"The loop on line {line} does not get to the {the_jump}.", line
        if self.search.is_recursive and 1 < self.landmarks.calls_of(self.search.names[Side.START]) < len(
            self._right_jumps
        ):
            return f"None of the calls makes the {the_jump}.", add_line
        if self._flaw is Flaw.MISSING_JUMP and (line := self.landmarks.made_jumps(add_line)):
            return f"The {the_jump} is missing from line {line}.", line
        return None

    def _is_on_a_shunned_edge(self, square: Item) -> bool:
        """Returns whether the square is on an edge on which the search has never landed."""
        landings = [entry.square for entry in self.search.entries if entry.parent]
        beyond = [(0, (-1, 0)), (0, (1, 0)), (1, (0, -1)), (1, (0, 1))]
        return any(
            not self.world.holds((square[0] + one, square[1] + other))
            and all(landing[axis] != square[axis] for landing in landings)
            for axis, (one, other) in beyond
        )
