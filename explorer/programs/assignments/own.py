"""A teacher's own assignment: cases of text, each with its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.programs.assignments.assignment import Assignment, Round
from explorer.programs.assignments.tokens import Vocabulary, agree, fixed_text, plain_json
from explorer.programs.labels import waits_for_enter
from explorer.programs.running.run import Run
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Judged

SAMPLES, KEPT_IF_ENDLESS = 4, 10_000


class Pair(NamedTuple):
    """A case, and its answer."""

    name: str
    given: str
    expected: str
    is_secret: bool


Accept = Callable[[Pair, str], bool]  # given what a program has answered


def input_for(pair: Pair, solver: Solver) -> str:
    return f'{{"calls": [{pair.given}]}}' if solver.function else pair.given


@dataclass(frozen=True)
class Comparison(Judged):
    case: Pair
    run: Run
    got: str  # its tokens, without any text around them
    is_right: bool
    has_labels: bool = False
    is_unclear: bool = False

    @property
    def wanted(self) -> list[str]:
        return [" ".join(self.case.expected.split())]

    @property
    def wanted_lines(self) -> list[str]:
        return [line for line in map(str.strip, self.case.expected.split("\n")) if line]

    @property
    def printed(self) -> list[str]:
        return [self.got] if self.got else []

    @property
    def rights(self) -> list[bool]:
        return [self.is_right]

    @property
    def label(self) -> str:
        known = set(self.case.expected.split())
        strange = (line for line in self.lines if not known.issuperset(line.split()))
        return next(strange, self.lines[0]) if self.has_labels else ""

    def _fault_in_the_answers(self) -> Fault | None:
        if self.is_right:
            return None
        if self.is_unclear:
            return Fault.UNCLEAR
        return Fault.WRONG_ANSWER if self.got else Fault.TOO_FEW

    def _only_waits_for_enter(self) -> bool:
        return self.is_right and waits_for_enter(self.run)


class OwnAssignment(Assignment[Pair, Comparison]):
    def __init__(self, title: str, groups: Sequence[Round[Pair]], accept: Accept | None) -> None:
        self.title, self._groups, self._accept = title, groups, accept
        self.pairs = [pair for group in groups for pair in group.cases]
        self._vocabulary = Vocabulary(pair.expected for pair in self.pairs)

    @property
    def rounds(self) -> Sequence[Round[Pair]]:
        return self._groups

    @cached_property
    def sample(self) -> Sequence[Pair]:
        """With different answers, so that a constant cannot pass."""
        in_order = sorted(self.pairs, key=lambda pair: (pair.is_secret, len(pair.given)))
        by_answer: dict[str, Pair] = {}
        for pair in in_order:
            by_answer.setdefault(pair.expected, pair)
        return list(islice(by_answer.values(), SAMPLES))

    @cached_property
    def _has_one_length(self) -> bool:
        return not self._accept and len({len(pair.expected.split()) for pair in self.pairs}) == 1

    def may_show(self, verdict: Comparison) -> bool:
        return not verdict.case.is_secret

    def judge(self, solver: Solver, case: Pair) -> Comparison:
        run = solver.run_on(input_for(case, solver))
        if run.overflowed:  # or each such case would hold on to megabytes
            run = run._replace(output=run.output[:KEPT_IF_ENDLESS])
        # A stray status stays a fault, but the answer counts.
        has_ended = run.status == 0 or waits_for_enter(run) or run.has_stray_status
        output = plain_json(run.output) if solver.function else run.output
        as_printed, wanted = output.split(), case.expected.split()
        if as_printed == wanted or solver.function or not has_ended:
            return Comparison(case, run, " ".join(as_printed), has_ended and self._is_right(case, output))
        tokens = self._vocabulary.without_text(output)
        if len(tokens) > len(wanted):
            tokens = self._without_fixed_text(output, solver, len(wanted))
        tokens, refusal = tokens or as_printed, None
        for reading in [output] if tokens == as_printed else [output, " ".join(tokens)]:
            try:
                if self._is_right(case, reading):
                    return Comparison(case, run, " ".join(reading.split()), True, reading != output)
                refusal = None
            except NotMarked as error:  # accept.py may well crash on a prompt
                refusal = error
        if refusal:
            raise refusal
        return Comparison(case, run, " ".join(tokens), False, is_unclear=self._is_unclear(tokens, wanted))

    def _is_unclear(self, tokens: list[str], wanted: list[str]) -> bool:
        """Whether there are too many, and an answer could be among them. It cannot be in "no idea"."""
        if not len(tokens) > len(wanted) > 0 or not any(map(self._vocabulary.could_be_in_an_answer, tokens)):
            return False
        if all(map(self._vocabulary.is_word, tokens)):  # it is a longer answer, and wrong
            return False
        rest = iter(tokens)
        return self._has_one_length or all(token in rest for token in wanted)

    def _is_right(self, case: Pair, output: str) -> bool:
        if agree(output.split(), case.expected.split()):
            return True
        return bool(self._accept and output.strip() and self._accept(case, output))

    def _without_fixed_text(self, output: str, solver: Solver, least: int) -> list[str]:
        """Its tokens, less as much as can go of what it prints whatever the sample, such as a title."""
        if solver.learnt.fixed_text is None:
            outputs = [solver.run_on(pair.given).output for pair in self.sample]
            solver.learnt.fixed_text = *fixed_text(outputs), self._vocabulary.prompts_in(outputs)
        openings, closings, prompts = solver.learnt.fixed_text
        cuts = {
            output.removeprefix(opening).removesuffix(closing): None
            for opening, closing in product(openings, closings)
        }
        cuts |= {"\n".join(line for line in cut.split("\n") if line not in prompts): None for cut in cuts}
        readings = (tokens for tokens in map(self._vocabulary.without_text, cuts) if len(tokens) >= least)
        return min(readings, key=lambda tokens: (len(tokens), -sum(map(self._vocabulary.is_word, tokens))))
