"""What the searches share: the walk back along `parent`, and a priority queue."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush

from explorer.board.graph import Node

Parents = dict[Node, Node | None]
Estimate = Callable[[Node], int]
Priority = int | tuple[int, int]


def route_to(end: Node, parent: Parents) -> list[Node]:
    """Return the route to a node, by walking back from it."""
    route = [end]
    while (before := parent[route[-1]]) is not None:
        route.append(before)
    return route[::-1]


def route_via(middle: Node, from_start: Parents, from_end: Parents) -> list[Node]:
    """Return the route through a node that both sides have reached."""
    second_half = route_to(middle, from_end)[::-1]
    return route_to(middle, from_start) + second_half[1:]


class PriorityQueue:
    """The lowest priority leaves first. Of equals, the one that has waited longest does."""

    def __init__(self) -> None:
        self.priorities: list[Priority] = []  # a heap
        self.queues: dict[Priority, deque[Node]] = {}  # one for each priority

    def __bool__(self) -> bool:
        return bool(self.priorities)

    def push(self, node: Node, priority: Priority) -> None:
        queue = self.queues.get(priority)
        if queue is None:
            queue = self.queues[priority] = deque()
            heappush(self.priorities, priority)
        queue.append(node)

    def pop(self) -> Node:
        queue = self.queues[self.priorities[0]]
        if len(queue) == 1:
            del self.queues[heappop(self.priorities)]
        return queue.popleft()
