"""Depth-first search: the newest node leaves first, so it follows one way as far as that goes.

It finds a route if there is one, but promises nothing about its length. A node is marked when it is
taken, and until then it can join the stack again. Marking it when it is added would give another
order, which is not depth-first.
"""

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, take
from explorer.solver.textbook.tools import Parents, route_to


def dfs(graph: Graph, start: Node, end: Node) -> Events:
    frontier = [start]  # a stack
    depth, taken = {start: 0}, set()
    parent: Parents = {start: None}
    while frontier:
        node = frontier.pop()
        yield take(node)
        if node == end:
            return route_to(end, parent)
        if node in taken:  # a stale entry
            continue
        taken.add(node)
        children = graph.moves_from(node)
        if graph.ties_by_name:  # the first on top
            children = children[::-1]
        for child in children:
            if child not in taken:
                depth[child] = depth[node] + 1
                parent[child] = node
                frontier.append(child)
                yield add(child, depth[child])
    return None
