"""A*: `dijkstra`, but by the cost so far plus an estimate of the rest.

If the estimate is never too high, no waiting square can lead to a route below its total. So when the end
leaves, its route is the cheapest. Of equal totals the higher cost so far goes first, which the minus sign
does: otherwise A* would flood an open board.
"""

from heapq import heappop, heappush
from itertools import count

from explorer.board.board import Cell
from explorer.solver.estimates import Estimate
from explorer.solver.events import Add, Events, Take
from explorer.solver.graph import Graph


def astar(board: Graph, start: Cell, end: Cell, estimate: Estimate) -> Events:
    frontier = [(estimate(start), 0, 0, start)]  # a heap
    cost, order = {start: 0}, count(1)
    while frontier:
        _, minus_cost, _, square = heappop(frontier)
        yield Take(square)
        if square == end:
            return cost[end]
        so_far = -minus_cost
        if so_far == cost[square]:  # else it is stale
            for landing in board.moves_from(square):
                new = so_far + board.cost(landing)
                if landing not in cost or new < cost[landing]:
                    cost[landing], total = new, new + estimate(landing)
                    heappush(frontier, (total, -new, next(order), landing))
                    yield Add(landing, square, new)
    return None
