"""The floors under a mark, and the ceiling over it."""

import pytest

from explorer.features.marking.marks import Marks, RoundMarks, round_marks
from explorer.programs.assignments.assignment import Round
from explorer.programs.run import Limits, Run
from explorer.programs.scenario import SAMPLE
from explorer.programs.verdict import Verdict


def score(right, in_time=100, ending="", **rulings):
    return Marks([RoundMarks("all", 100, right, in_time, 100, ending)], Limits(), **rulings).score


@pytest.mark.parametrize(("right", "kept"), [(0, 60), (59, 60), (60, 60), (61, 61), (90, 90)])
def test_one_slip_keeps_60_and_never_lowers_a_mark(right, kept):
    assert (score(right), score(right, slip="one too high")) == (right, kept)


def test_a_slip_lifts_only_the_cases_that_end_in_time():
    ended, stopped = (Verdict(SAMPLE, Run(status, "6\n29\n1", "", False, False, 0)) for status in (0, None))
    half = round_marks(Round("all", 100, []), [ended, stopped])
    assert Marks([half], Limits(), slip="one too high").score == 30
    assert score(0, in_time=0, slip="one too high") == 0


def test_labels_cost_5_after_the_lift_and_never_take_a_mark_below_0():
    assert [score(right, label="Moves: 3") for right in (0, 3, 6, 100)] == [0, 0, 1, 95]
    assert score(0, label="Moves: 3", slip="one too high") == 55


def test_no_floor_holds_under_a_constant():
    assert score(40, slip="one too high", void="a constant") == 0


def test_only_a_program_with_no_fault_has_100():
    assert (score(100), score(100, ending="a crash")) == (100, 99)
