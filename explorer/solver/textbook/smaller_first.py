"""Breadth-first search from both ends, where the side with the shorter queue has the next turn.

Side 0 searches from the start. Side 1 searches from the end, so it makes its moves backwards.
"""

from collections import deque

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, end_of_layer, take
from explorer.solver.textbook.tools import Parents, route_via


def smaller_first(graph: Graph, start: Node, end: Node) -> Events:
    frontiers = deque([start]), deque([end])
    depths = {start: 0}, {end: 0}
    parents: tuple[Parents, Parents] = {start: None}, {end: None}
    moves = graph.moves_from, graph.moves_to
    frontier = frontiers[0]
    while frontier:
        for node in frontier:
            if node in depths[0] and node in depths[1]:
                return route_via(node, *parents)
        sizes = len(frontiers[0]), len(frontiers[1])
        side = 0 if sizes[0] <= sizes[1] else 1
        frontier = frontiers[side]
        depth, parent = depths[side], parents[side]
        for _ in range(len(frontier)):  # one layer
            node = frontier.popleft()
            yield take(node, side)
            for child in moves[side](node):
                if child not in depth:
                    depth[child] = depth[node] + 1
                    parent[child] = node
                    frontier.append(child)
                    yield add(child, depth[child])
        yield end_of_layer()
    return None
