"""Greedy best-first search: the node that looks nearest to the end leaves first.

It pays no heed to the way so far, so it is often quick, and its route can be long and dear.
"""

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, take
from explorer.solver.textbook.tools import Estimate, Parents, PriorityQueue, route_to


def greedy(graph: Graph, start: Node, end: Node, estimate: Estimate) -> Events:
    frontier = PriorityQueue(graph.ties_by_name)
    frontier.push(start, estimate(start))
    depth = {start: 0}
    parent: Parents = {start: None}
    while frontier:
        node, _ = frontier.pop()
        yield take(node)
        if node == end:
            return route_to(end, parent)
        for child in graph.moves_from(node):
            if child not in depth:
                depth[child] = depth[node] + 1
                parent[child] = node
                frontier.push(child, estimate(child))
                yield add(child, depth[child])
    return None
