"""Greedy best-first search: the square that looks nearest to the end leaves first.

It pays no heed to the way so far, so it is often quick, and its route can be long and dear. Of equal
squares, the one that has waited longest goes first.
"""

from heapq import heappop, heappush
from itertools import count

from explorer.board.board import Cell
from explorer.solver.estimates import Estimate
from explorer.solver.events import Add, Events, Take
from explorer.solver.graph import Graph


def greedy(board: Graph, start: Cell, end: Cell, estimate: Estimate) -> Events:
    frontier = [(estimate(start), 0, start)]  # a heap
    depth, order = {start: 0}, count(1)
    while frontier:
        _, _, square = heappop(frontier)
        yield Take(square)
        if square == end:
            return depth[end]
        for landing in board.moves_from(square):
            if landing not in depth:
                depth[landing] = depth[square] + 1
                heappush(frontier, (estimate(landing), next(order), landing))
                yield Add(landing, square, depth[landing])
    return None
