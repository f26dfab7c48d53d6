"""Depth-first search: the newest square leaves first, so it follows one way as far as that goes.

It finds a route if there is one, but promises nothing about its length. A square is marked when it is
taken, and until then it can join the stack again. Marking it when it is added would give another
order, which is not depth-first.
"""

from explorer.board.board import Cell
from explorer.solver.events import Add, Events, Take
from explorer.solver.graph import Graph


def dfs(board: Graph, start: Cell, end: Cell) -> Events:
    frontier = [start]  # a stack
    depth, taken = {start: 0}, set()
    while frontier:
        square = frontier.pop()
        yield Take(square)
        if square == end:
            return depth[end]
        if square not in taken:  # else it is stale
            taken.add(square)
            for landing in board.moves_from(square):
                if landing not in taken:
                    depth[landing] = depth[square] + 1
                    frontier.append(landing)
                    yield Add(landing, square, depth[landing])
    return None
