"""A search that is WRONG on purpose, for the lesson on a tempting bug. Do not copy it.

It takes one node from each side in turn, and stops as soon as the sides touch. The rest of that
layer may hold a shorter way, so its answer is sometimes too long.
"""

from collections import deque

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, take
from explorer.solver.textbook.tools import Parents, route_via


def first_contact(graph: Graph, start: Node, end: Node) -> Events:
    if start == end:
        return [start]
    frontiers = deque([start]), deque([end])
    depths = {start: 0}, {end: 0}
    parents: tuple[Parents, Parents] = {start: None}, {end: None}
    moves = graph.moves_from, graph.moves_to
    side, other = 0, 1
    while frontiers[side]:
        frontier = frontiers[side]
        depth, parent = depths[side], parents[side]
        node = frontier.popleft()
        yield take(node, side)
        for child in moves[side](node):
            if child not in depth:
                depth[child] = depth[node] + 1
                parent[child] = node
                frontier.append(child)
                yield add(child, depth[child])
                if child in depths[other]:  # the bug
                    return route_via(child, *parents)
        side, other = other, side
    return None
