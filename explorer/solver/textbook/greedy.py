"""Greedy best-first search: the node that looks nearest to the end leaves first.

It pays no heed to the way so far, so it is often quick, and its route can be long and dear.
"""

from explorer.board.graph import Graph, Node
from explorer.solver.events import Add, Events, Take
from explorer.solver.textbook.tools import Estimate, Parents, PriorityQueue, route_to


def greedy(graph: Graph, start: Node, end: Node, estimate: Estimate) -> Events:
    frontier = PriorityQueue()
    frontier.push(start, estimate(start))
    depth = {start: 0}
    parent: Parents = {start: None}
    while frontier:
        node = frontier.pop()
        yield Take(node)
        if node == end:
            return route_to(end, parent)
        for child in graph.moves_from(node):
            if child not in depth:
                depth[child] = depth[node] + 1
                parent[child] = node
                frontier.push(child, estimate(child))
                yield Add(child, depth[child])
    return None
