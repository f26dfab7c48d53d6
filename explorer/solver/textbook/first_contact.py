"""A search that is WRONG on purpose, for the lesson on a tempting bug. Do not copy it.

It takes one square from each side in turn, and stops as soon as the sides touch. The rest of that
layer may hold a shorter way, so its answer is sometimes a move too long.
"""

from collections import deque

from explorer.board.board import Cell
from explorer.solver.events import END, START, Add, Events, Take
from explorer.solver.graph import Graph


def first_contact(board: Graph, start: Cell, end: Cell) -> Events:
    queues = {START: deque([start]), END: deque([end])}
    depths = {START: {start: 0}, END: {end: 0}}
    parents = {START: {start: start}, END: {end: end}}
    side = START
    while start != end and queues[side]:
        frontier, depth, parent = queues[side], depths[side], parents[side]
        square = frontier.popleft()
        yield Take(square, side)
        for landing in board.moves_from(square):
            if landing not in depth:
                depth[landing] = depth[square] + 1
                parent[landing] = square
                frontier.append(landing)
                yield Add(landing, parent[landing], depth[landing])
                if landing in depths[side.other]:  # the bug
                    return depth[landing] + depths[side.other][landing]
        side = side.other
    return 0 if start == end else None
