"""A teacher's own assignment: cases of text, and how an output is compared with an answer."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from math import isclose
from os.path import commonprefix
from typing import NamedTuple

from explorer.errors import NotMarked
from explorer.programs.assignments.assignment import Assignment, Round
from explorer.programs.run import Run
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Judged, waits_for_enter

_DECIMAL = re.compile(r"-?[0-9]{1,300}\.[0-9]{1,300}(?:[eE][-+]?[0-9]{1,2})?")
_PLAIN_NUMBER = re.compile(rf"-?[0-9]+|{_DECIMAL.pattern}")
_NUMBER = re.compile(r"(?<![\w.#])(?:(?<![^\s,\[(])-)?[0-9]+(?:\.[0-9]+)?(?![0-9A-Za-z]|\.[0-9])")
_LABEL_ENDS = ":=?>"
_PIECE = re.compile(rf"[^{_LABEL_ENDS}]*[{_LABEL_ENDS}]+|[^{_LABEL_ENDS}]+")
_STRING_OR_WORD = re.compile(r'"(?:[^"\\]|\\.)*+"?|\w++')
_IN_PYTHON = {"null": "None", "true": "True", "false": "False"}
SAMPLES, KEPT_IF_ENDLESS = 4, 10_000
MOST_CUTS = 4
DIGITS = 10  # in which two decimal numbers must agree


def plain_json(text: str) -> str:
    """Returns the one spelling of a JSON value. What is not JSON stays as it is."""

    def number(digits: str) -> float:
        return int(value) if (value := float(digits)).is_integer() else float(f"{value:.{DIGITS}g}")

    try:
        return json.dumps(json.loads(text, parse_float=number), sort_keys=True, ensure_ascii=False)
    except (ValueError, RecursionError):
        return text.strip()


def agree(got: list[str], wanted: list[str]) -> bool:
    """Returns whether the tokens are the same. A decimal answer counts by its value: 0.50 is 0.5."""

    def is_close(ours: str, theirs: str) -> bool:
        are_numbers = _DECIMAL.fullmatch(theirs) and _PLAIN_NUMBER.fullmatch(ours)
        return bool(are_numbers) and isclose(float(ours), float(theirs), rel_tol=10**-DIGITS)

    return len(got) == len(wanted) and all(a == b or is_close(a, b) for a, b in zip(got, wanted, strict=True))


def fixed_text(outputs: list[str]) -> tuple[list[str], list[str]]:
    """Returns what all outputs begin with, to each line's or prompt's end, and the lines they end with."""
    if len(set(outputs)) < 2:
        return [""], [""]
    opening, closing = commonprefix(outputs), commonprefix([output[::-1] for output in outputs])[::-1]  # noqa: RUF071
    openings = [opening[: end.end()] for end in re.finditer(f"[\n{_LABEL_ENDS}]", opening)]
    closings = [closing[end.start() :] for end in re.finditer("\n", closing)]
    return [*openings[::-1][:MOST_CUTS], ""], [*closings[:MOST_CUTS], ""]


class Vocabulary:
    """What an assignment's answers are made of, all taken together. It knows no single answer."""

    def __init__(self, answers: Iterable[str]) -> None:
        tokens = {token for answer in answers for token in answer.split()}
        self._words = {token.casefold() for token in tokens if not _PLAIN_NUMBER.fullmatch(token)}
        self._has_decimals = any(map(_DECIMAL.fullmatch, tokens))

    def is_word(self, token: str) -> bool:
        return token.casefold() in self._words

    def could_be_in_an_answer(self, token: str) -> bool:
        return self.is_word(token) or bool(_PLAIN_NUMBER.fullmatch(token))

    def prompts_in(self, outputs: Iterable[str]) -> set[str]:
        """Returns the lines that several outputs share, and that hold no part of any answer."""
        counts = Counter(line for output in set(outputs) for line in set(output.split("\n")))
        shared = (line for line, count in counts.items() if count > 1)
        return {line for line in shared if not any(map(self.could_be_in_an_answer, self.without_text(line)))}

    def without_text(self, output: str) -> list[str]:
        """Returns the tokens less labels, and less words around a number. "not" beside an answer stays."""
        tokens = []
        for line in output.split("\n"):
            rest = list(self._without_labels(line))
            numbers = [number for token in rest for number in _NUMBER.findall(token)]
            if any(map(self.is_word, rest)) or (self._words and not numbers):
                tokens += rest
            else:
                tokens += (
                    numbers if self._has_decimals else [re.sub(r"\.0+$", "", number) for number in numbers]
                )
        return tokens

    def _without_labels(self, line: str) -> Iterator[str]:
        """Yields the tokens that are in no label: the words up to a sign, as in "Enter row 2:"."""
        waiting: list[str] = []
        for token in line.split():
            for piece in [token] if self.is_word(token) else _PIECE.findall(token):
                bare = piece if self.is_word(piece) else piece.rstrip(".!")
                if self.is_word(bare) or (piece[-1] not in _LABEL_ENDS and _NUMBER.search(piece)):
                    yield from (*waiting, bare)
                    waiting = []
                elif piece[-1] in _LABEL_ENDS:
                    waiting = []
                else:
                    waiting.append(piece)
        yield from waiting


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
    is_returned: bool = False  # by a function, so that the answers are JSON

    def spelled(self, answer: str) -> str:
        """A function is Python's, so it returns None and not null."""
        if not self.is_returned:
            return answer
        return _STRING_OR_WORD.sub(lambda found: _IN_PYTHON.get(found[0], found[0]), answer)

    @property
    def returns_none(self) -> bool:
        return self.is_returned and self.got == "null"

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


def smallest(failures: Iterable[Comparison]) -> Comparison | None:
    """Returns the failure to show: a wrong answer before a wrong status, and a sample before a secret."""
    return min(
        failures, key=lambda run: (run.is_right, run.case.is_secret, len(run.case.given)), default=None
    )


class OwnAssignment(Assignment[Pair, Comparison]):
    solution: Solver | None = None

    def __init__(self, title: str, groups: Sequence[Round[Pair]], accept: Accept | None) -> None:
        self.title, self._groups, self._accept = title, groups, accept
        self.pairs = [pair for group in groups for pair in group.cases]
        self._vocabulary = Vocabulary(pair.expected for pair in self.pairs)

    @property
    def rounds(self) -> Sequence[Round[Pair]]:
        return self._groups

    @cached_property
    def sample(self) -> Sequence[Pair]:
        """A few cases with different answers, so that a constant cannot pass."""
        in_order = sorted(self.pairs, key=lambda pair: (pair.is_secret, len(pair.given)))
        by_answer: dict[str, Pair] = {}
        for pair in in_order:
            by_answer.setdefault(pair.expected, pair)
        return list(islice(by_answer.values(), SAMPLES))

    @cached_property
    def _has_one_length(self) -> bool:
        return not self._accept and len({len(pair.expected.split()) for pair in self.pairs}) == 1

    def case_for(self, text: str) -> Pair | None:
        """Returns the case with this input, or else a new one with the solution's answer, if that has one."""
        known = next((pair for pair in self.pairs if pair.given.strip() == text.strip()), None)
        if known or not self.solution:
            return known
        run = self.solution.run_on(input_for(pair := Pair("", text, "", False), self.solution))
        expected = plain_json(run.output) if self.function else run.output
        return pair._replace(expected=expected) if run.status == 0 else None

    def may_show(self, verdict: Comparison) -> bool:
        return not verdict.case.is_secret

    def judge(self, solver: Solver, case: Pair, first_errors: int = 0) -> Comparison:
        run = solver.run_on(input_for(case, solver), first_errors)
        if run.overflowed:  # or each such case would hold on to megabytes
            run = run._replace(output=run.output[:KEPT_IF_ENDLESS])
        # A stray status stays a fault, but the answer counts.
        has_ended = run.status == 0 or waits_for_enter(run) or run.has_stray_status
        output = plain_json(run.output) if solver.function else run.output
        as_printed, wanted = output.split(), case.expected.split()
        if as_printed == wanted or solver.function or not has_ended:
            is_right = has_ended and self._is_right(case, output)
            return Comparison(case, run, " ".join(as_printed), is_right, is_returned=bool(solver.function))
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
        """Returns whether there are too many tokens, among which an answer could be."""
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
        """Returns its tokens, less as much as can go of what it always prints, such as a title."""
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
