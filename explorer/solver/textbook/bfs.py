"""Breadth-first search from the start only.

Nodes leave the queue in the order that they joined it, so all of one depth are taken before any
of the next. The first visit to a node is therefore by a shortest route, and following `parent`
back from the end gives that route.
"""

from collections import deque

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, end_of_layer, take
from explorer.solver.textbook.tools import Parents, route_to


def bfs(graph: Graph, start: Node, end: Node) -> Events:
    frontier = deque([start])
    depth = {start: 0}
    parent: Parents = {start: None}
    while frontier:
        if end in depth:
            return route_to(end, parent)
        for _ in range(len(frontier)):  # one layer
            node = frontier.popleft()
            yield take(node)
            for child in graph.moves_from(node):
                if child not in depth:
                    depth[child] = depth[node] + 1
                    parent[child] = node
                    frontier.append(child)
                    yield add(child, depth[child])
        yield end_of_layer()
    return None
