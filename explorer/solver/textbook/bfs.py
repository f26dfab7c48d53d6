"""Breadth-first search from the start only.

Squares leave the queue in the order that they joined it, so all of one depth are taken before any
of the next. The first visit to a square is therefore by a shortest route, and following `parent`
back from the end gives that route. The yields only tell the window what to draw: without them,
this is an ordinary function.
"""

from collections import deque

from explorer.board.board import Cell
from explorer.solver.events import Add, Events, Take
from explorer.solver.graph import Graph


def bfs(board: Graph, start: Cell, end: Cell) -> Events:
    frontier = deque([start])
    depth, parent = {start: 0}, {start: start}
    while frontier:
        if end in depth:
            return depth[end]
        for _ in range(len(frontier)):  # one whole layer
            square = frontier.popleft()
            yield Take(square)
            for landing in board.moves_from(square):
                if landing not in depth:
                    depth[landing] = depth[square] + 1
                    parent[landing] = square
                    frontier.append(landing)
                    yield Add(landing, parent[landing], depth[landing])
    return None
