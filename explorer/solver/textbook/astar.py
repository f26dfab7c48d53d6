"""A*: `dijkstra`, but by the cost so far plus an estimate of the rest.

If the estimate is never too high, no waiting node can lead to a route below its total. So when the end
leaves, its route is the cheapest. Of equal totals, the node with less to go leaves first: otherwise A*
would flood an open board. A node that has been taken can still be reached more cheaply, and is then
taken again.
"""

from explorer.board.graph import Graph, Node
from explorer.solver.events import Add, Events, Take
from explorer.solver.textbook.tools import Estimate, Parents, PriorityQueue, route_to


def astar(graph: Graph, start: Node, end: Node, estimate: Estimate) -> Events:
    frontier = PriorityQueue()
    frontier.push(start, 0)
    cost, taken = {start: 0}, set()
    parent: Parents = {start: None}
    while frontier:
        node = frontier.pop()
        yield Take(node)
        if node == end:
            return route_to(end, parent)
        if node in taken:  # a stale entry
            continue
        taken.add(node)
        for child in graph.moves_from(node):
            new = cost[node] + graph.cost(node, child)
            if child not in cost or new < cost[child]:
                cost[child] = new
                parent[child] = node
                taken.discard(child)
                rest = estimate(child)
                frontier.push(child, (new + rest, rest))
                yield Add(child, new)
    return None
