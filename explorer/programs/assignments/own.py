"""A teacher's own assignment: cases of text, each with its answer."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.programs.assignments.assignment import Assignment, Round
from explorer.programs.labels import PLAIN, Layout, waits_for_enter
from explorer.programs.running.run import Run
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Judged

SAMPLES = 4
_NUMBER = re.compile(r"(?<![\w.#])(?:(?<![^\s:=\[(])-)?[0-9]+(?:\.[0-9]+)?(?![0-9A-Za-z:]|\.[0-9])")


class Pair(NamedTuple):
    """A case, and its answer."""

    name: str
    given: str
    expected: str
    is_secret: bool


Accept = Callable[[Pair, str], bool]  # given what a program has answered


def plain_json(text: str) -> str:
    """One spelling for each value. What is not JSON stays as it is."""

    def number(digits: str) -> float:
        return int(value) if (value := float(digits)).is_integer() else value

    try:
        return json.dumps(json.loads(text, parse_float=number), sort_keys=True, ensure_ascii=False)
    except (ValueError, RecursionError):
        return text.strip()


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
    def printed(self) -> list[str]:
        return [self.got] if self.got else []

    @property
    def rights(self) -> list[bool]:
        return [not self.fault]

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
    def _known(self) -> set[str]:
        """The tokens that answers are made of."""
        return {token for pair in self.pairs for token in pair.expected.split()}

    @cached_property
    def _has_one_length(self) -> bool:
        return not self._accept and len({len(pair.expected.split()) for pair in self.pairs}) == 1

    def may_show(self, verdict: Comparison) -> bool:
        return not verdict.case.is_secret

    def judge(self, solver: Solver, case: Pair) -> Comparison:
        run = solver.run_on(input_for(case, solver))
        has_ended = run.status == 0 or waits_for_enter(run)
        output = plain_json(run.output) if solver.function else run.output
        as_printed, wanted = output.split(), case.expected.split()
        if as_printed == wanted or solver.function or not has_ended:
            return Comparison(case, run, " ".join(as_printed), has_ended and self._is_right(case, output))
        tokens = self._without_text(output)
        if len(tokens) > len(wanted):
            first, _, others, _ = self._layout(solver)
            tokens = tokens[first : len(tokens) - others + first] if others < len(tokens) else tokens
        got, refusal = " ".join(tokens or as_printed), None
        for reading in dict.fromkeys((output, output if tokens == as_printed or not tokens else got)):
            try:
                if self._is_right(case, reading):
                    return Comparison(case, run, " ".join(reading.split()), True, reading != output)
                refusal = None
            except NotMarked as error:  # accept.py may well crash on a prompt
                refusal = error
        if refusal:
            raise refusal
        rest = iter(tokens)
        could_hold_it = self._has_one_length or all(token in rest for token in wanted)
        return Comparison(case, run, got, False, is_unclear=len(tokens) > len(wanted) > 0 and could_hold_it)

    def _is_right(self, case: Pair, output: str) -> bool:
        if output.split() == case.expected.split():
            return True
        return bool(self._accept and output.strip() and self._accept(case, output))

    def _without_text(self, output: str) -> list[str]:
        """The numbers, and the words that any answer has. "Row 1:" and "#1" are text."""
        tokens = []
        for token in output.split():
            after_prompt = re.split("[:=?>]", token)[-1]
            if known := [it for it in (token, after_prompt, after_prompt.rstrip(".!")) if it in self._known]:
                tokens.append(known[0])
            else:
                tokens += [re.sub(r"\.0+$", "", number) for number in _NUMBER.findall(token)]
        return tokens

    def _layout(self, solver: Solver) -> Layout:
        """How many tokens it always prints before and after the answer, as in a title."""
        if solver.learnt.layout is None:
            outputs = [self._without_text(solver.run_on(pair.given).output) for pair in self.sample]
            answers = [pair.expected.split() for pair in self.sample]
            before, after = (max(0, _shared(outputs, way) - _shared(answers, way)) for way in (1, -1))
            varies = any(output != outputs[0] for output in outputs)
            solver.learnt.layout = Layout(before, 1, before + after) if varies else PLAIN
        return solver.learnt.layout


def _shared(texts: list[list[str]], way: int) -> int:
    """How many tokens all have in common, at their beginning or at their end."""
    columns = zip(*(tokens[::way] for tokens in texts), strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
