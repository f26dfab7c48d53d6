"""The graph: all that a search, its trace, the route counts and the panes may ask. A board is one kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Node = int
Nodes = NDArray[np.signedinteger]
Place = tuple[int, int]


class Side(StrEnum):
    """The search from the start follows `moves_from`, and the one from the end follows `moves_to`."""

    START = "start"
    END = "end"

    @property
    def other(self) -> "Side":
        return Side.END if self is Side.START else Side.START


class Graph(ABC):
    """Nodes are small integers, and each has a name and a place of its own. A move may be one-way.

    Costs are whole numbers from 0, so that they add up exactly: count decimal weights in tenths or
    hundredths. A subclass needs only the abstract methods, and overrides the others to be quicker.
    """

    node_limit: int  # every node is below it, so it is the length of an array by node
    most_moves: int  # no node has more moves from it, or to it
    has_costs: bool  # whether a move can cost other than 1
    ties_by_name = False  # whether equals go in the order of their nodes, as on exam papers

    @abstractmethod
    def name(self, node: Node) -> str:
        """Return what people call the node."""

    @abstractmethod
    def place(self, node: Node) -> Place:
        """Return the node's x and y. On a board, that is its square."""

    @abstractmethod
    def moves_from(self, node: Node) -> list[Node]:
        """Return the nodes that one move leads to, each once, in the order in which a search tries them."""

    @abstractmethod
    def moves_to(self, node: Node) -> list[Node]:
        """Return the nodes from which one move leads to this one, in the same way."""

    @abstractmethod
    def cost(self, first: Node, second: Node) -> int:
        """Return the cost of the move from the first node to the second."""

    def nodes(self) -> Nodes:
        """Return all the nodes, in rising order."""
        return np.arange(self.node_limit)

    def node_at(self, place: Place) -> Node:
        """Return the node that has this place."""
        return next(node for node in map(int, self.nodes()) if self.place(node) == place)

    def is_open(self, place: Place) -> bool:
        """Return whether a node has this place."""
        return any(self.place(node) == place for node in map(int, self.nodes()))

    @property
    def open_count(self) -> int:
        """How many nodes there are."""
        return self.node_limit

    def written(self, cost: int) -> str:
        """Return a cost as people read it."""
        return f"{cost:,}"

    def short_name(self, node: Node) -> str:
        """Return the name as a chip of the frontier shows it."""
        return self.name(node)

    @cached_property
    def widest_name(self) -> str:
        """The short name that needs the most room."""
        return max(map(self.short_name, self.nodes().tolist()), key=len)

    def estimates(self, end: Node) -> Nodes:
        """Return, by node, a guess at the cost from there to the end."""
        return np.zeros(self.node_limit, np.int32)

    def route_cost(self, route: Nodes) -> int:
        """Return what the moves of a route cost in all."""
        return sum(self.cost(first, second) for first, second in pairwise(route.tolist()))

    def coordinates(self, nodes: Nodes) -> tuple[Nodes, Nodes]:
        """Return the x and the y of many nodes."""
        xs, ys = np.array([self.place(node) for node in nodes.tolist()], np.intp).reshape(-1, 2).T
        return xs, ys

    def jumps_from(self, nodes: Nodes) -> Nodes:
        """Return `moves_from` as a table, with a row for each node.

        A row is filled up with numbers that no search can find a move further on: the node itself, or
        numbers that are not nodes. Those may lie outside an array by node, so read one with mode="clip".
        """
        return self._table(nodes, self.moves_from)

    def jumps_to(self, nodes: Nodes) -> Nodes:
        """Return `moves_to` as such a table."""
        return self._table(nodes, self.moves_to)

    def _table(self, nodes: Nodes, moves: Callable[[Node], list[Node]]) -> Nodes:
        rows = [(moves(node) + [node] * self.most_moves)[: self.most_moves] for node in nodes.tolist()]
        return np.array(rows, np.intp)
