import pytest

from explorer.board.graph import Side
from explorer.formats.scenes import scene_from
from explorer.playback.questions import NextSquare
from explorer.trace.trace import Trace

# From b1 to e1. After the first take a1 has 1 + 4, b2 has 1 + 4 and c1 has 3 + 2, all of them 5.
EQUAL_TOTALS = {"size": "5x2", "costs": ["11111", "11311"]}
# Where all costs 1, they have the same cost so far, but only c1 has the lowest total.
EQUAL_COSTS = {"size": "5x2"}


def right_answers(fields):
    trace = Trace(scene_from(fields | {"piece": "step", "start": "b1", "end": "e1", "search": "astar"}))
    step, right = trace.pull_to(0, 1), {}
    for square in trace.at(step).sides[Side.START].frontier:
        question = NextSquare(trace, step)
        question.click(square)
        if question.perfect:
            right[trace.scene.name(square)] = question.feedback()
    return right


@pytest.mark.parametrize(("fields", "tied"), [(EQUAL_TOTALS, ["a1", "b2"]), (EQUAL_COSTS, [])])
def test_for_a_star_squares_tie_by_their_total_and_not_by_their_cost_so_far(fields, tied):
    ties = {name: [f"{name} tied with c1, which the search took first."] for name in tied}
    assert right_answers(fields) == {"c1": []} | ties
