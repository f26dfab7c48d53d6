"""Breadth-first search from both ends, where the side with the shorter queue has the next turn."""

from collections import deque

from explorer.board.board import Cell
from explorer.solver.events import END, START, Add, Events, Take
from explorer.solver.graph import Graph


def smaller_first(board: Graph, start: Cell, end: Cell) -> Events:
    queues = {START: deque([start]), END: deque([end])}
    depths = {START: {start: 0}, END: {end: 0}}
    parents = {START: {start: start}, END: {end: end}}
    while queues[START] and queues[END]:
        if shared := set(queues[START]) & set(queues[END]):
            return min(depths[START][s] + depths[END][s] for s in shared)
        side = min(queues, key=lambda side: len(queues[side]))
        frontier, depth, parent = queues[side], depths[side], parents[side]
        for _ in range(len(frontier)):  # one whole layer
            square = frontier.popleft()
            yield Take(square, side)
            for landing in board.moves_from(square):
                if landing not in depth:
                    depth[landing] = depth[square] + 1
                    parent[landing] = square
                    frontier.append(landing)
                    yield Add(landing, parent[landing], depth[landing])
    return None
