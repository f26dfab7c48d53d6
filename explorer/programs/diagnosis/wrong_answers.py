"""A wrong answer for which no step of the search has been shown to be at fault."""

from functools import cached_property

from explorer.board.graph import Side
from explorer.programs.diagnosis.landmarks import Landmarks
from explorer.programs.diagnosis.mistake import Cause, Flaw, Mistake, actor
from explorer.programs.diagnosis.suspicions import BoardTruth, Oddity, Suspicion
from explorer.programs.diagnosis.witness import ONE_JUMP, Witness
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, way_to
from explorer.programs.output import printable
from explorer.programs.probe.start import A_LIST
from explorer.programs.scenario import TRIAL
from explorer.programs.verdict import Judged, Verdict
from explorer.words import capitalised, say


def wrong_headline(verdict: Judged) -> str:
    if not isinstance(verdict, Verdict):
        answers = (verdict.spelled("".join(words)) for words in (verdict.printed, verdict.wanted))
        got, wanted = (printable(answer, 24) or "nothing" for answer in answers)
        return f"It answers {got}, not {wanted}"
    (scenario,) = verdict.case
    if len(verdict.answers) != 1:
        return say("It prints {lines:# line|# lines}, not one answer", lines=len(verdict.lines))
    given, moves = printable(verdict.printed[0], 24), scenario.moves
    if moves is None:
        return f"It answers {given}, but there is no route"
    if (verdict.answers[0] or 0) > moves:
        return say("It answers {given}, but {moves:# move|# moves} will do", given=given, moves=moves)
    return say("It answers {given}, but it takes {moves:# move|# moves}", given=given, moves=moves)


class WrongAnswer:
    """Each rule gives a mistake only if the run bears it out."""

    def __init__(
        self,
        verdict: Verdict,
        search: Search | None,
        truth: BoardTruth,
        landmarks: Landmarks,
        witness: Witness,
    ) -> None:
        search = search or Search()
        self.verdict, self.search, self.truth = verdict, search, truth
        self.landmarks, self.witness, self.scenario = landmarks, witness, truth.scenario
        self.answer = verdict.answer
        self.who, self.name = actor(search.result_line), self.scenario.setting.name
        self.waiting = 0 if search.is_cut else sum(not entry.taken_at for entry in search.entries)

    def explained(self, cause: Cause | None) -> Mistake | None:
        """A cause that the survey has found comes first."""
        if cause and cause.flaw is Flaw.MISCOUNT and self.search.steps:
            return self._miscount(cause.shift)
        if cause and cause.flaw is Flaw.START_IS_END:
            reason = f"{self.who} must give 0 when the start is the end."
            return self._mistake(cause.flaw, reason, "Test for the end before the first move.")
        if cause:
            return self._mistake(cause.flaw, capitalised(cause.text), with_route=True)._replace(line=0)
        rules = self._misses_the_end, self._no_route, self._gives_up, self._stops_elsewhere
        found = (rule() for rule in (*rules, self._first_contact, self._wrong_count) if self.search.steps)
        return self._not_one_answer() or next(filter(None, found), None)

    def unexplained(self) -> Mistake:
        reason = (
            "No single step of its search is to blame." if self.search.steps else "The cause is not clear."
        )
        return self._mistake(Flaw.UNKNOWN, reason, with_route=True)

    @property
    def unfinished(self) -> set[Entry]:
        """The entries whose moves may not all have been tried, or not all seen."""
        search = self.search
        if search.is_recursive or search.has_gaps:
            return set(search.entries)
        origins = self.truth.origins
        goals = {entry for entry in search.entries if entry.square == origins[entry.side.other]}
        return goals | ({search.steps[-1].taken} if search.is_cut or self.has_broken_off else set())

    def first_fault_on_route(self, suspected: list[Suspicion]) -> Suspicion | None:
        """Returns the first fault on the route that gave a wrong answer which no other run has explained."""
        answer, moves, truth = self.answer, self.scenario.moves, self.truth
        skipped = next((each for each in suspected if each.oddity is Oddity.NEVER_TRIED), None)
        if answer is not None and moves and 0 < answer < moves:
            shortcuts = Oddity.FALSE_JUMP, Oddity.OFF_THE_BOARD
            return next((each for each in suspected if each.oddity in shortcuts), skipped)
        ends = (
            entry
            for entry in self.search.entries
            if (entry.square, entry.depth) == (self.scenario.end, answer)
        )
        too_deep = (
            Suspicion(Oddity.TOO_DEEP, entry.added_at, entry.square, entry.parent, entry)
            for entry in way_to(next(ends, None))
            if entry.parent
            and truth.board.is_open(entry.square)
            and entry.depth > truth.depth(entry.side, entry.square)
        )
        return min(filter(None, (skipped, next(too_deep, None))), key=lambda each: each.step, default=None)

    def _mistake(
        self, flaw: Flaw, reason: str, advice: str = "", line: int = 0, with_route: bool = False
    ) -> Mistake:
        way = self.truth.way(Side.START, self.scenario.end) if with_route else []
        headline, line = wrong_headline(self.verdict), line or self.search.result_line
        return Mistake(flaw, headline, reason, advice, line=line, better=tuple(way))

    @cached_property
    def has_broken_off(self) -> bool:
        """Whether it has left its loop of its own accord, and not for want of squares."""
        return bool(self.waiting) or self._answers_in_the_loop

    @property
    def _answers_in_the_loop(self) -> bool:
        steps = self.search.steps
        return bool(steps) and self.landmarks.is_in_the_loop(
            self.search.result_line, self.search.line(steps[-1])
        )

    @cached_property
    def _lengths(self) -> set[int]:
        """The lengths of the routes that it holds when it stops. It may see the end without adding it."""
        depths: dict[Side, dict[Item, int]] = {side: {at: 0} for side, at in self.truth.origins.items()}
        for entry in self.search.entries:
            depths[entry.side].setdefault(entry.square, entry.depth)
        ours, theirs = depths.values()
        lengths = {ours[square] + theirs[square] for square in ours.keys() & theirs.keys()}
        if self.search.steps and self.has_broken_off:
            last = self.search.steps[-1].taken
            other, landings = depths[last.side.other], self.truth.moves_from(last.square)
            lengths |= {last.depth + 1 + other[square] for square in landings if square in other}
        return lengths

    def _not_one_answer(self) -> Mistake | None:
        if self.witness.solver.function and "".join(self.verdict.printed).startswith(A_LIST):
            advice = "If that is the route, return its length minus 1."
            return self._mistake(
                Flaw.MISCOUNT, f"{self.who} returns a list, not the number of moves.", advice
            )
        if len(self.verdict.answers) == 1:
            return None
        reason = "Print one line for each scenario, with the number of moves."
        return self._mistake(Flaw.OUTPUT, reason, "Print anything else to standard error.")

    def _misses_the_end(self) -> Mistake | None:
        steps, end = self.search.steps, self.scenario.end
        others = map(self.witness.judge, (TRIAL, ONE_JUMP))
        goes_on = any(step.taken.square == end for step in steps[:-1])
        if not goes_on or any(other.lines != self.verdict.lines for other in others):
            return None
        reason = (
            f"The search takes {self.name(end)} but carries on, and it gives this same answer for other ends."
        )
        advice = "Look at the test for the end, and at how the answer gets to the output."
        if test := self.landmarks.end_test(self.search.line(steps[0])):
            advice = f"The test on line {test} does not notice the end."
        return self._mistake(Flaw.MISSES_THE_END, reason, advice, test)

    def _no_route(self) -> Mistake | None:
        if self.scenario.moves is not None or self.waiting:
            return None
        return self._mistake(Flaw.NO_ROUTE, f"{self.who} must return None when no squares are left to take.")

    @property
    def _is_at_the_end(self) -> bool:
        last = (step.taken for step in self.search.steps[-1:])
        return any(entry.square == self.truth.origins[entry.side.other] for entry in last)

    def _gives_up(self) -> Mistake | None:
        """Returns a mistake if it says that there is no route while squares are waiting."""
        is_a_count = self.answer is not None and self.answer > 0
        if is_a_count or not self.waiting or self._is_at_the_end or self.scenario.moves is None:
            return None
        if self.scenario.moves in self._lengths and not self._answers_in_the_loop:
            return None  # it has found the end, and only does not say so
        sentence = "{who} gives up while {waiting:# square is|# squares are} still in the frontier."
        reason = say(sentence, who=self.who, waiting=self.waiting)
        advice = "Should it come after the loop, instead of inside it?" if self._answers_in_the_loop else ""
        return self._mistake(Flaw.STOPS_EARLY, reason, advice)

    def _stops_elsewhere(self) -> Mistake | None:
        """Returns a mistake if it answers with the depth of another square than the end."""
        if len(self.search.names) != 1 or not self.has_broken_off or self._is_at_the_end:
            return None
        last = self.search.steps[-1]
        if self.answer != last.taken.depth or not self.truth.board.is_open(last.taken.square):
            return None
        test = self.landmarks.end_test(self.search.line(last))
        reason = f"{self.who} gives its answer at {self.name(last.taken.square)}, which is not the end."
        advice = f"Look at the test for the end on line {test}." if test else ""
        return self._mistake(Flaw.STOPS_EARLY, reason, advice, test, with_route=True)

    def _first_contact(self) -> Mistake | None:
        is_one_too_many = self.answer == (self.scenario.moves or 0) + 1
        has_met = len(self.search.names) > 1 and self.answer in self._lengths
        if not (has_met and is_one_too_many):
            return None
        reason = f"{self.who} stops as soon as the two sides meet."
        advice = "A shorter route may turn up later in the same layer: finish the layer, then pick the best."
        return self._mistake(Flaw.STOPS_EARLY, reason, advice, with_route=True)

    def _goes_by_layers(self) -> bool:
        sides = ([step.taken.depth for step in self.search.steps if step.taken.side is side] for side in Side)
        return all(depths == sorted(depths) for depths in sides)

    def _wrong_count(self) -> Mistake | None:
        moves = self.scenario.moves
        is_sound = moves in self._lengths and self.answer not in self._lengths and self._goes_by_layers()
        return self._miscount(0) if moves and is_sound else None

    def _miscount(self, slip: int) -> Mistake:
        sentence = "The search is right: it reaches {end} in {moves:# move|# moves}."
        reason = say(sentence, end=self.name(self.scenario.end), moves=self.scenario.moves or 0)
        return self._mistake(Flaw.MISCOUNT, reason, *self._how_it_miscounts(slip))

    def _how_it_miscounts(self, slip: int) -> tuple[str, int]:
        """Returns the advice, and its line."""
        take_line, result_line = self.search.line(self.search.steps[0]), self.search.result_line
        if self.answer is None:
            return f"{self.who} does not give that number.", 0
        if slip > 0 and (line := self.landmarks.first_count(take_line, result_line)):
            return f"The count is off by one: line {line} begins at 1, but the start has depth 0.", line
        if slip:
            rule = "The start has depth 0, and each move adds 1."
            return f"{self.who} gives a count that is off by one. {rule}", 0
        name, line = self.landmarks.counter(result_line)
        if line:
            return f"Line {line} adds 1 to “{name}”, which should go up only once for each layer.", line
        if line := self.landmarks.odd_depth(self.search.add_line):
            return f"Line {line} must give a new square its parent’s depth + 1.", line
        return f"{self.who} gives a different number. A square’s depth is its parent’s depth + 1.", 0
