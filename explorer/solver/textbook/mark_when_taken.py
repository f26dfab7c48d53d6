"""A breadth-first search that is WRONG on purpose. Do not copy it.

It marks a square when it takes it, as `dfs` does. So a square that waits in the queue can be found
again from its own layer, and its depth is overwritten with a higher one. A knight hides this, as it
never jumps within a layer. A king does not.
"""

from collections import deque

from explorer.board.board import Cell
from explorer.solver.events import Add, Events, Take
from explorer.solver.graph import Graph


def mark_when_taken(board: Graph, start: Cell, end: Cell) -> Events:
    frontier = deque([start])
    depth, taken = {start: 0}, set()
    while frontier:
        square = frontier.popleft()
        yield Take(square)
        if square == end:
            return depth[end]
        if square not in taken:
            taken.add(square)
            for landing in board.moves_from(square):
                if landing not in taken:  # the bug
                    depth[landing] = depth[square] + 1
                    frontier.append(landing)
                    yield Add(landing, square, depth[landing])
    return None
