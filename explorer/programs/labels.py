"""Where a program's answers stand among its prompts and labels. The right answers have no say in that."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from explorer.programs.running.run import Run
from explorer.programs.scenario import Scenario

NO_VALUE = ("None", "null", "nil", "undefined", "inf", "Infinity")  # what a search that found nothing prints
_VALUE = re.compile(
    r"(?<![0-9A-Za-z.])(?:(?<!\S)-|(?<=[:=\[])-)?[0-9]{1,40}(?=(?:\.0+)?(?![0-9]|\.[0-9]))"
    rf"|\b(?:{'|'.join(NO_VALUE)})\b"
)
_SQUARE = re.compile(r"\( *-?[0-9]+ *, *-?[0-9]+ *\)")

# They are quick for any search, and none of their numbers goes up and down with their answers.
VARIED = (
    Scenario(9, (2, 5), (4, 4)),
    Scenario(8, (6, 1), (5, 1)),
    Scenario(12, (3, 7), (7, 9)),
    Scenario(10, (5, 2), (7, 4)),
    Scenario(13, (8, 8), (6, 7)),
    Scenario(11, (1, 6), (1, 4)),
    Scenario(14, (9, 3), (4, 5)),
)
LEARNT_FROM = VARIED, VARIED[::-1], VARIED[:3]


class Layout(NamedTuple):
    """Among all the numbers in an output."""

    first: int = 0  # the place of the first answer
    each: int = 1  # how many belong to each scenario
    others: int = 0  # how many belong to none, as in a title
    is_clear: bool = True  # not if two numbers could be the answer

    def answers(self, values: Sequence[str], scenarios: int) -> list[str]:
        answers = list(values[self.first :: self.each])
        return answers[:scenarios] if len(values) <= self.others + self.each * scenarios else answers


PLAIN, UNCLEAR = Layout(), Layout(is_clear=False)


def values_in(output: str) -> list[str]:
    return _VALUE.findall(_SQUARE.sub(" ", output))


def waits_for_enter(run: Run) -> bool:
    """Whether it has printed something, and then crashed on asking for more input than there is."""
    ran_dry = re.search(r"(?m)^(EOFError|Exception in .* java\.util\.NoSuchElementException)", run.errors)
    return bool(run.status and ran_dry and run.output.strip())


def layout_of(runs: Iterable[Run]) -> Layout:
    """From its runs on LEARNT_FROM. An answer moves with its scenario, and is no copy of the input."""
    outputs = []
    for run in runs:
        if run.status != 0 and not waits_for_enter(run):
            return PLAIN
        outputs.append(values_in(run.output))
    forwards, backwards, few = outputs
    count = len(VARIED)
    each, uneven = divmod(len(forwards) - len(few), count - len(LEARNT_FROM[-1]))
    others = len(forwards) - each * count
    if len(forwards) == count or (each, uneven) == (0, 0):
        return PLAIN
    if uneven or each < 0 or others < 0 or len(forwards) != len(backwards):
        return UNCLEAR
    layouts = [Layout(first, each, others) for first in range(others + each)]
    if forwards == backwards:  # it gives all scenarios one answer, wherever that stands
        return min(layouts, key=lambda layout: len(set(layout.answers(forwards, count))))
    readings: dict[tuple[str, ...], Layout] = {}
    for layout in layouts:
        answers = layout.answers(forwards, count)
        if answers == layout.answers(backwards, count)[::-1] and not _is_given(answers):
            readings.setdefault(tuple(answers), layout)
    return readings.popitem()[1] if len(readings) == 1 else UNCLEAR


def _is_given(values: list[str]) -> bool:
    """Whether they are fixed text, or repeat a number of the input, perhaps counted from 1."""
    columns = zip(*((size, size**2, *start, *end) for size, start, end, _ in VARIED), strict=True)
    echoes = ([str(number + shift) for number in column] for column in columns for shift in (-1, 0, 1))
    return len(set(values)) == 1 or values in echoes
