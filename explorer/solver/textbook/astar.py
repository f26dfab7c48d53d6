"""A*: `dijkstra`, but by the cost so far plus an estimate of the rest.

If the estimate is never too high, no waiting node can lead to a route below its total. So when the end
leaves, its route is the cheapest. Of equal totals on a board, the square with the smaller rest leaves
first: otherwise A* would flood an open one.
"""

from math import inf

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, take
from explorer.solver.textbook.tools import Estimate, Parents, PriorityQueue, route_to


def astar(graph: Graph, start: Node, end: Node, estimate: Estimate) -> Events:
    frontier = PriorityQueue(graph.ties_by_name)
    frontier.push(start, estimate(start))
    cost = {start: 0}
    parent: Parents = {start: None}
    while frontier:
        node, total = frontier.pop()
        yield take(node)
        if node == end:
            return route_to(end, parent)
        so_far = cost[node]
        if total > so_far + estimate(node):  # stale
            continue
        for child in graph.moves_from(node):
            new = so_far + graph.cost(node, child)
            if new < cost.get(child, inf):
                cost[child] = new
                parent[child] = node
                rest = estimate(child)
                frontier.push(child, new + rest, rest)
                yield add(child, new)
    return None
