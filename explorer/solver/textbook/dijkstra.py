"""Dijkstra's search: the square with the lowest cost so far leaves first.

Every other way to that square leads through one that costs as much already, so its cost is final.
Of equal squares, the one that has waited longest goes first: where all costs are 1, this is `bfs`.

A cheaper way to a waiting square adds it again, and the stale entry is skipped in its turn. That needs
moves with costs of their own. Here a square costs the same from every side, so the first way to it
is the cheapest. In `astar` it is not.
"""

from heapq import heappop, heappush
from itertools import count

from explorer.board.board import Cell
from explorer.solver.events import Add, Events, Take
from explorer.solver.graph import Graph


def dijkstra(board: Graph, start: Cell, end: Cell) -> Events:
    frontier = [(0, 0, start)]  # a heap
    cost, order = {start: 0}, count(1)
    while frontier:
        so_far, _, square = heappop(frontier)
        yield Take(square)
        if square == end:
            return so_far
        if so_far == cost[square]:  # else it is stale
            for landing in board.moves_from(square):
                new = so_far + board.cost(landing)
                if landing not in cost or new < cost[landing]:
                    cost[landing] = new
                    heappush(frontier, (new, next(order), landing))
                    yield Add(landing, square, new)
    return None
