"""Dijkstra's search: the node with the lowest cost so far leaves first.

Every other way to that node leads through one that costs as much already, so its cost is final.
Where all costs are 1, this is `bfs`.

A cheaper way to a waiting node adds it again, and the stale entry is skipped in its turn. That needs
moves with costs of their own. On a board a square costs the same from every side, so the first way
to it is the cheapest.
"""

from math import inf

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, take
from explorer.solver.textbook.tools import Parents, PriorityQueue, route_to


def dijkstra(graph: Graph, start: Node, end: Node) -> Events:
    frontier = PriorityQueue(graph.ties_by_name)
    frontier.push(start, 0)
    cost = {start: 0}
    parent: Parents = {start: None}
    while frontier:
        node, so_far = frontier.pop()
        yield take(node)
        if node == end:
            return route_to(end, parent)
        if so_far > cost[node]:  # a stale entry
            continue
        for child in graph.moves_from(node):
            new = so_far + graph.cost(node, child)
            if new < cost.get(child, inf):
                cost[child] = new
                parent[child] = node
                frontier.push(child, new)
                yield add(child, new)
    return None
