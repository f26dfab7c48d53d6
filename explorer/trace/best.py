"""The true answers, to hold a search's route against: the fewest moves, and the least cost."""

import numpy as np

from explorer.board.own_graph import OwnGraph
from explorer.solver.searches import ASTAR, BIDIRECTIONAL, DIJKSTRA, Promise
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace, is_small
from explorer.trace.work import Task


class Best:
    """On a large board, what the search promises is taken from its result, and `find` finds the rest.

    On a small one a student may have changed its code, so another search checks each promise.
    """

    def __init__(self, result: Snapshot) -> None:
        question, search = result.question, result.search
        self._question, self._by_cost = question, DIJKSTRA if search is ASTAR else ASTAR
        self.moves: int | None = None
        self.cost: int | None = None
        self.has_true_layers = True
        if (
            isinstance(graph := question.graph, OwnGraph)
            and result.moves is not None
            and question.end is not None
        ):
            self.cost = int(graph.costs_to(question.end)[question.start])  # as typed estimates may mislead A*
        if search.is_faulty or question.end is None:
            return
        if is_small(question.graph):
            twin = Trace(question, search if search.twin else BIDIRECTIONAL, is_shown=False).finish()
            self.moves, self.has_true_layers = twin.moves, bool(search.twin) and _are_alike(result, twin)
            return
        is_cheapest = search.promise is Promise.LEAST_COST
        if search.promise is Promise.FEWEST_MOVES or (is_cheapest and not result.shows_costs):
            self.moves = result.moves
        if is_cheapest:
            self.cost = _cost_of_its_route(result)

    def find(self) -> Task:
        """For a question that has a route."""
        if self.moves is None:
            trace = Trace(self._question, BIDIRECTIONAL, is_shown=False)
            yield from trace.pulls()
            self.moves = trace.latest.moves
        if self.cost is None and self._question.graph.has_costs:
            trace = Trace(self._question, self._by_cost)
            yield from trace.pulls()
            self.cost = _cost_of_its_route(trace.latest)


def _are_alike(first: Snapshot, second: Snapshot) -> bool:
    return first.moves == second.moves and all(
        np.array_equal(searched.first_depths(), second.sides[side].first_depths())
        for side, searched in first.sides.items()
    )


def _cost_of_its_route(result: Snapshot) -> int | None:
    """Add it up anew, as a search that has been changed may have counted wrongly."""
    return None if result.moves is None else result.graph.route_cost(result.route_by_parents().cells)
