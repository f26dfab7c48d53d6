"""A breadth-first search that is WRONG on purpose. Do not copy it.

It marks a node when it takes it, as `dfs` does. So a node that waits in the queue can be found
again from its own layer, and its depth is overwritten with a higher one. A knight hides this, as it
never jumps within a layer. A king does not.
"""

from collections import deque

from explorer.board.graph import Graph, Node
from explorer.solver.events import Events, add, take
from explorer.solver.textbook.tools import Parents, route_to


def mark_when_taken(graph: Graph, start: Node, end: Node) -> Events:
    frontier = deque([start])
    depth, taken = {start: 0}, set()
    parent: Parents = {start: None}
    while frontier:
        node = frontier.popleft()
        yield take(node)
        if node == end:
            return route_to(end, parent)
        if node in taken:  # a stale entry
            continue
        taken.add(node)
        for child in graph.moves_from(node):
            if child not in taken:  # the bug
                depth[child] = depth[node] + 1
                parent[child] = node
                frontier.append(child)
                yield add(child, depth[child])
    return None
