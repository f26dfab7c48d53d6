"""Breadth-first search from both ends, which take turns.

Side 0 searches from the start. Side 1 searches from the end, so it makes its moves backwards. Each turn
is the inner loop of `bfs`, and finishes its layer before the sides are compared: `first_contact` shows
what goes wrong otherwise.
"""

from collections import deque

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, end_of_layer, take
from explorer.solver.textbook.tools import Parents, route_via


def bidirectional(graph: Graph, start: Node, end: Node) -> Events:
    frontiers = deque([start]), deque([end])
    depths = {start: 0}, {end: 0}
    parents: tuple[Parents, Parents] = {start: None}, {end: None}
    moves = graph.moves_from, graph.moves_to
    side, other = 0, 1
    while frontiers[side] and frontiers[other]:
        for node in frontiers[other]:
            if node in depths[side]:  # they meet
                return route_via(node, *parents)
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
        side, other = other, side
    return None
