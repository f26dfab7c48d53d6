"""Finding the answers among prompts and labels, with no look at the right ones."""

import pytest

from explorer.programs.run import Run
from explorer.programs.scenario import Scenario
from explorer.programs.verdict import LEARNT_FROM, Fault, Verdict, layout_of

CASE = Scenario(8, (0, 0), (7, 0)), Scenario(100, (0, 0), (30, 50))


def verdict_of(form, slip=0):
    """The form is a title, what is printed for each scenario, and a last line, with | between them."""
    title, each, last = form.split("|")

    def run(case):
        answers = (
            each.format(
                n=n,
                size=it.size,
                a=it.start,
                b=it.end,
                moves=it.moves + slip,
                more=it.moves + 1,
                route=[it.end] * it.moves,
            )
            for n, it in enumerate(case, 1)
        )
        return Run(0, "\n".join([title, *answers, last.format(count=len(case))]), "", False, False, 0)

    return Verdict(CASE, run(CASE), layout=layout_of(map(run, LEARNT_FROM)))


@pytest.mark.parametrize("slip", [0, 1])
@pytest.mark.parametrize(
    "form",
    [
        "|Case #{n}: {moves}|",
        "|{moves} moves from {a}|",
        "|From {a[0]} {a[1]} to {b[0]} {b[1]} takes {moves} moves.|",
        "|Scenario #{n}:\n{moves}|",
        "POJ 1915|Moves: {moves}|Done with {count} in 3 ms",
        "1915|{moves}|",
        "How many?|Size (4-300): x1 y1: {moves}|Bye",
        "|{size}\n{moves}|",
        "|{moves} on {size}x{size}, that is {moves}|",
        "|{moves}: {route}|",
        "|{moves}.0|",
        "|最少{moves}步|",
    ],
)
def test_the_answers_are_found_whether_they_are_right_or_not(form, slip):
    verdict = verdict_of(form, slip)
    assert verdict.answers == [5 + slip, 28 + slip] and verdict.label


@pytest.mark.parametrize("form", ["|{moves}\nThe answer is {more}|", "|{more} squares, {moves} moves|"])
def test_two_numbers_that_could_be_the_answer_are_not_told_apart_by_the_key(form):
    assert verdict_of(form).fault is Fault.UNCLEAR
