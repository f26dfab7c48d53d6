"""Every search on graphs that are not boards: one-way edges, loops, lone nodes and weights from 0."""

from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from explorer.board.graph import Graph, Side
from explorer.solver.searches import ASTAR, DIJKSTRA, SEARCHES, Promise
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Question
from explorer.trace.trace import Trace


class Lettered(Graph):
    """Nodes A, B, C and so on, in a row."""

    has_costs = True

    def __init__(self, size, weights, guesses=None):
        self.node_limit = self.most_moves = size
        self.weights, self.guesses = weights, guesses

    def name(self, node):
        return chr(ord("A") + node)

    def place(self, node):
        return node, 0

    def moves_from(self, node):
        return sorted(second for first, second in self.weights if first == node)

    def moves_to(self, node):
        return sorted(first for first, second in self.weights if second == node)

    def cost(self, first, second):
        return self.weights[first, second]

    def estimates(self, end):
        return np.array(self.guesses) if self.guesses else super().estimates(end)


def written(edges, end, guesses=None):
    """The question from A, for edges such as "AB7 BC"."""
    number = "ABCDEFGH".index
    weights = {(number(edge[0]), number(edge[1])): int(edge[2:] or 1) for edge in edges.split()}
    return Question(Lettered(1 + max(map(max, weights)), weights, guesses), 0, number(end))


def all_routes(weights, route, end):
    """The oracle: every route that repeats no node, in the order of the alphabet."""
    if route[-1] == end:
        return [route]
    onward = sorted(second for first, second in weights if first == route[-1] and second not in route)
    return [whole for node in onward for whole in all_routes(weights, [*route, node], end)]


def cost_of(weights, route):
    return sum(weights[edge] for edge in pairwise(route))


@st.composite
def questions(draw):
    """Its estimates are never too high, but can fall by more than an edge weighs."""
    size, chance = draw(st.integers(1, 9)), draw(st.randoms(use_true_random=True))
    share = draw(st.sampled_from([0.2, 0.4, 0.7]))
    # Few edges go far ahead, so that routes are long, and many are equally short.
    edges = [
        (first, second)
        for first in range(size)
        for second in range(size)
        if chance.random() < (share if 0 < second - first <= 3 else 0.1)
    ]
    weights = {edge: chance.choice([0, 1, 1, 2, 3, 7, 20]) for edge in edges}
    start, end = (0, size - 1) if chance.random() < 0.7 else (chance.randrange(size), chance.randrange(size))
    to_go = [
        min((cost_of(weights, route) for route in all_routes(weights, [node], end)), default=50)
        for node in range(size)
    ]
    return Question(Lettered(size, weights, [chance.choice([0, cost]) for cost in to_go]), start, end)


@given(questions(), st.sampled_from([0, 96]), st.sampled_from([0, 16]))
@example(written("AB BC CD", "D"), 96, 16)
@example(written("AB CB", "C"), 96, 16)
@example(written("AB1 AC3 BC1 CD9", "D", guesses=[0, 9, 0, 0]), 96, 16)  # A* takes C twice
def test_every_search_keeps_its_promise(question, few_jumps, shortest_run):
    weights = question.graph.weights
    truth = all_routes(weights, [question.start], question.end)
    fewest = min((len(route) - 1 for route in truth), default=None)
    least = min((cost_of(weights, route) for route in truth), default=None)
    shortest = [route for route in truth if len(route) - 1 == fewest]
    for search in SEARCHES.values():
        result = Trace(question, search).finish()
        with (
            patch("explorer.solver.waves.FEW_JUMPS", few_jumps),
            patch("explorer.trace.routes.SHORTEST_RUN", shortest_run),
        ):
            routes = Routes(result).finish()
        route = routes.route.cells.tolist()
        if not truth:
            assert (result.moves, route, routes.count) == (None, [], 0)
            continue
        assert route in truth and result.route_by_parents().cells.tolist() in truth
        assert (result.moves, routes.cost) == (len(route) - 1, cost_of(weights, route))
        assert (routes.best.moves, routes.best.cost) == (fewest, least)
        assert search.promise is not Promise.LEAST_COST or routes.cost == least
        if search.promise is Promise.FEWEST_MOVES:
            assert (result.moves, routes.count) == (fewest, len(shortest))
            for expected in [*shortest, shortest[0]]:
                assert routes.route.cells.tolist() == expected
                routes.choose(1)
                routes.finish()


@pytest.mark.parametrize("name", ["bidirectional", "smaller-first", "faulty"])
def test_the_search_from_the_end_walks_edges_backwards(name):
    assert Trace(written("AB BC CD", "D"), SEARCHES[name]).finish().moves == 3
    assert Trace(written("AB CB", "C"), SEARCHES[name]).finish().moves is None


def steps_of(question, search):
    trace = Trace(question, search)
    return [trace.at(step) for step in range(1, trace.finish().taken + 1)]


def test_dijkstra_lowers_a_distance_and_skips_the_stale_entry():
    steps = steps_of(written("AB1 AC4 BC1 CD5", "D"), DIJKSTRA)
    taken = [step.current_entry for step in steps]
    assert [(steps[0].graph.name(entry.node), entry.depth, entry.is_stale) for entry in taken] == [
        ("A", 0, False),
        ("B", 1, False),
        ("C", 2, False),
        ("C", 4, True),
        ("D", 7, False),
    ]
    (lowered,) = steps[1].added_entries
    assert (lowered.earlier_depth, lowered.depth) == (4, 2) and not steps[3].added
    assert [step.sides[Side.START].depth((2, 0)) for step in steps[:2]] == [4, 2]


@given(questions(), st.sampled_from([DIJKSTRA, ASTAR]))
def test_a_priority_queue_is_shown_in_its_true_order_and_adds_a_node_again_only_for_less(question, search):
    before = Trace(question, search).at(0).sides[Side.START]
    for step in steps_of(question, search):
        entry = step.current_entry
        assert before.waiting_at(0).number == entry.number and not (entry.is_stale and step.added)
        assert all(new.earlier_depth is None or new.depth < new.earlier_depth for new in step.added_entries)
        before = step.sides[Side.START]


def test_a_snapshot_gives_the_panes_names_and_places_with_no_scene():
    result = Trace(written("AB AC BD CD DE", "E")).finish()
    graph, side = result.graph, result.sides[Side.START]
    assert [result.origin_name(side) for side in Side] == ["A", "E"] and len(graph.widest_name) == 1
    assert [graph.short_name(side.entry(number).node) for number in range(side.added)] == list("ABCD")
    assert side.layer_sizes().tolist() == [1, 2, 1] and side.layer(1) == [(1, 0), (2, 0)]
    assert side.parents_of(np.array([0, 2, 3])).tolist() == [0, 0, 1]
    assert Routes(result).finish().tallies == {0: 1, 1: 1, 2: 1, 3: 2, 4: 2}


def test_with_no_end_a_search_floods_the_graph():
    reached = Trace(written("AB4 AC1 CB1 DA", "D")._replace(end=None), ASTAR).finish().sides[Side.START]
    assert [reached.depth((node, 0)) for node in range(4)] == [0, 2, 1, None]
