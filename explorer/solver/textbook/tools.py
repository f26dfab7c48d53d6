"""What the searches share: the walk back along `parent`, and a priority queue."""

from collections.abc import Callable
from heapq import heappop, heappush

from explorer.board.graph import Node

Parents = dict[Node, Node | None]
Estimate = Callable[[Node], int]


def route_to(end: Node, parent: Parents) -> list[Node]:
    """Return the route to a node, by walking back from it."""
    route = [end]
    while (before := parent[route[-1]]) is not None:
        route.append(before)
        assert len(route) <= len(parent), "the parents form a loop"
    return route[::-1]


def route_via(middle: Node, from_start: Parents, from_end: Parents) -> list[Node]:
    """Return the route through a node that both sides have reached."""
    second_half = route_to(middle, from_end)[::-1]
    return route_to(middle, from_start) + second_half[1:]


class PriorityQueue:
    """The lowest priority leaves first. Of equals, the first by name or the lowest `tie`, then the oldest."""

    def __init__(self, by_name: bool) -> None:
        self.by_name = by_name
        self.heap: list[tuple[int, int, int, Node]] = []
        self.pushes = 0

    def __bool__(self) -> bool:
        return bool(self.heap)

    def push(self, node: Node, priority: int, tie: int = 0) -> None:
        self.pushes += 1
        heappush(self.heap, (priority, node if self.by_name else tie, self.pushes, node))

    def pop(self) -> tuple[Node, int]:
        """Take out the next node, and return it with its priority."""
        priority, _, _, node = heappop(self.heap)
        return node, priority
