"""A teacher's own graph: named nodes at places on a sheet, and edges with weights, as an immutable value."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import count, product
from math import sqrt
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from explorer.board.graph import Graph, Node, Nodes, Place
from explorer.board.square import Size, on_board
from explorer.errors import InputError, quoted
from explorer.words import listed

MAX_NODES, MAX_EDGES, MAX_NAME = 200, 1000, 24
SHEET = Size(1200, 900)  # on which the nodes have their places. Its y grows upwards, as on a board
LARGEST_RADIUS = 56  # of a node on that sheet
NO_WAY = 2**31 - 1  # as a cost. A trace keeps costs in 32 bits, so every real one must stay below it
ZERO, ONE = Decimal(0), Decimal(1)


class Vertex(NamedTuple):
    """All that the teacher says of one node."""

    name: str
    place: Place
    estimate: Decimal = ZERO


class Edge(NamedTuple):
    first: str
    second: str
    weight: Decimal = ONE
    is_one_way: bool = False

    @property
    def name(self) -> str:
        return f"{self.first} → {self.second}" if self.is_one_way else f"{self.first} – {self.second}"

    @property
    def ways(self) -> list[tuple[str, str]]:
        """From where to where it can be walked."""
        forwards = self.first, self.second
        return [forwards] if self.is_one_way else [forwards, (self.second, self.first)]


@lru_cache(maxsize=1024)
def name_order(name: str) -> tuple[list[str | int], str]:
    """Return what names are sorted by, as in a dictionary, but with 2 before 10.

    >>> sorted(["v10", "Z", "v2", "É", "a"], key=name_order)
    ['a', 'É', 'v2', 'v10', 'Z']
    """
    letters = unicodedata.normalize("NFD", name.casefold())
    parts = re.split(r"(\d+)", "".join(sign for sign in letters if not unicodedata.combining(sign)))
    return [int(part) if number % 2 else part for number, part in enumerate(parts)], name


def plain(number: Decimal) -> str:
    """Return it with no exponent and no spare zeros."""
    return f"{number.normalize():f}"


def usual_radius(nodes: int) -> float:
    """Return how large each of so many nodes can be on the sheet."""
    return min(LARGEST_RADIUS, 200 / sqrt(max(1, nodes)))


def check_counts(nodes: int, edges: int) -> None:
    if nodes > MAX_NODES:
        raise InputError(f"a graph can have up to {MAX_NODES} nodes, not {nodes:,}")
    if edges > MAX_EDGES:
        raise InputError(f"a graph can have up to {MAX_EDGES:,} edges, not {edges:,}")


@dataclass(frozen=True)
class OwnGraph(Graph):
    """One that exists is valid. Nodes are numbered in the order of their names, which settles every tie.

    Costs are counted in the smallest decimal place that any weight or estimate has, so sums are exact.
    """

    vertices: tuple[Vertex, ...] = ()
    edges: tuple[Edge, ...] = ()
    ties_by_name = True

    def __post_init__(self) -> None:
        check_counts(len(self.vertices), len(self.edges))
        vertices = sorted(self.vertices, key=lambda vertex: name_order(vertex.name))
        object.__setattr__(self, "vertices", tuple(vertices))
        self._check_vertices()
        edges = sorted(map(self._tidy, self.edges), key=self.ends_of)
        object.__setattr__(self, "edges", tuple(edges))
        if len(self._costs) < sum(len(edge.ways) for edge in edges):
            raise InputError("two edges lead from the same node to the same node")
        dearest_route = sum(sorted(self._costs.values())[-len(vertices) :])
        if dearest_route + 3 * max(self._estimates, default=0) >= NO_WAY:
            raise InputError("the weights have too many digits to add up exactly: round them")
        moves = map(len, (*self._from, *self._to))
        object.__setattr__(self, "node_limit", len(vertices))
        object.__setattr__(self, "most_moves", max([1, *moves]))
        object.__setattr__(self, "has_costs", any(cost != 1 for cost in self._costs.values()))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.vertices, self.edges))

    def _check_vertices(self) -> None:
        for node, (name, place, _) in enumerate(self.vertices):
            if not 0 < len(name) <= MAX_NAME:
                raise InputError(f"a node’s name must have 1 to {MAX_NAME} characters, not {quoted(name)}")
            if self._by_name[name] != node:
                raise InputError(f"there is already a node called {name}")
            if not on_board(place, SHEET):
                raise InputError(f"the place of {name} is off the sheet, which is {SHEET}")
            if self._by_place[place] != node:
                raise InputError(f"{name} and {self.name(self._by_place[place])} are in the same place")

    def _tidy(self, edge: Edge) -> Edge:
        """Return it with its ends in the order of their names, unless it has a direction."""
        first, second = self.named(edge.first), self.named(edge.second)
        if first == second:
            raise InputError(f"an edge cannot lead from {edge.first} to itself")
        if first > second and not edge.is_one_way:
            first, second = second, first
        return Edge(self.name(first), self.name(second), edge.weight, edge.is_one_way)

    @cached_property
    def _by_name(self) -> dict[str, Node]:
        return {vertex.name: node for node, vertex in enumerate(self.vertices)}

    @cached_property
    def _by_place(self) -> dict[Place, Node]:
        return {vertex.place: node for node, vertex in enumerate(self.vertices)}

    @cached_property
    def _decimals(self) -> int:
        numbers = {*(edge.weight for edge in self.edges), *(vertex.estimate for vertex in self.vertices)}
        return max((len(plain(number).partition(".")[2]) for number in numbers), default=0)

    @cached_property
    def _costs(self) -> dict[tuple[Node, Node], int]:
        return {way: int(edge.weight.scaleb(self._decimals)) for way, edge in self._by_way.items()}

    @cached_property
    def _estimates(self) -> list[int]:
        return [int(vertex.estimate * 10**self._decimals) for vertex in self.vertices]

    def _adjacency(self, moves: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
        lists: list[list[Node]] = [[] for _ in self.vertices]
        for node, neighbour in sorted(moves):
            lists[node].append(neighbour)
        return lists

    @cached_property
    def _from(self) -> list[list[Node]]:
        return self._adjacency(self._costs)

    @cached_property
    def _to(self) -> list[list[Node]]:
        return self._adjacency((second, first) for first, second in self._costs)

    # What a search asks.

    def name(self, node: Node) -> str:
        return self.vertices[node].name

    def place(self, node: Node) -> Place:
        return self.vertices[node].place

    def node_at(self, place: Place) -> Node:
        return self._by_place[place]

    def is_open(self, place: Place) -> bool:
        return place in self._by_place

    def moves_from(self, node: Node) -> list[Node]:
        return self._from[node].copy()

    def moves_to(self, node: Node) -> list[Node]:
        return self._to[node].copy()

    def cost(self, first: Node, second: Node) -> int:
        return self._costs[first, second]

    def estimates(self, end: Node) -> Nodes:
        """Return the typed ones, which may be too high."""
        return np.array(self._estimates, np.int32)

    def written(self, cost: int) -> str:
        return plain(Decimal(int(cost)).scaleb(-self._decimals))

    # What else the teacher asks.

    def named(self, name: str) -> Node:
        """Return the node of this name. Capitals matter only where they tell two nodes apart."""
        if name in self._by_name:
            return self._by_name[name]
        alike = [node for known, node in self._by_name.items() if known.casefold() == name.casefold()]
        if len(alike) != 1:
            names = listed(list(self._by_name), 12) or "none"
            raise InputError(f"there is no node {quoted(name)}: the graph has {names}")
        return alike[0]

    def place_of(self, name: str) -> Place:
        return self.place(self.named(name))

    def ends_of(self, edge: Edge) -> tuple[Node, Node]:
        return self._by_name[edge.first], self._by_name[edge.second]

    @cached_property
    def _by_way(self) -> dict[tuple[Node, Node], Edge]:
        node = self._by_name
        return {(node[first], node[second]): edge for edge in self.edges for first, second in edge.ways}

    def edge_between(self, first: Node, second: Node) -> Edge | None:
        """Return the edge that leads from the first to the second."""
        return self._by_way.get((first, second))

    @property
    def has_estimates(self) -> bool:
        return any(self._estimates)

    @cached_property
    def _costs_to(self) -> dict[Node, Nodes]:
        return {}

    def costs_to(self, end: Node) -> Nodes:
        """Return, by node, the least cost to the end, or NO_WAY. This is Bellman and Ford's way, which
        shares no code with the searches that it checks."""
        if end not in self._costs_to:
            firsts, seconds = np.array(list(self._costs), np.intp).reshape(-1, 2).T
            weights, costs = np.array(list(self._costs.values()), np.int64), np.full(self.node_limit, NO_WAY)
            costs[end] = 0
            while ((through := weights + costs[seconds]) < costs[firsts]).any():
                np.minimum.at(costs, firsts, through)
            self._costs_to[end] = costs
        return self._costs_to[end]

    # Each change gives a new graph.

    def with_node(self, place: Place) -> "OwnGraph":
        """Return it with one more node, whose name follows on: a number among numbers, and else letters."""
        is_numbered = self.vertices and all(name.isdecimal() for name in self._by_name)
        names = map(str, count(1)) if is_numbered else _letters()
        name = next(name for name in names if name not in self._by_name)
        return replace(self, vertices=(*self.vertices, Vertex(name, place)))

    def with_changed_node(self, name: str, vertex: Vertex) -> "OwnGraph":
        def renamed(end: str) -> str:
            return vertex.name if end == name else end

        edges = (edge._replace(first=renamed(edge.first), second=renamed(edge.second)) for edge in self.edges)
        return OwnGraph(tuple(vertex if old.name == name else old for old in self.vertices), tuple(edges))

    def without_node(self, name: str) -> "OwnGraph":
        edges = (edge for edge in self.edges if name not in (edge.first, edge.second))
        return OwnGraph(tuple(vertex for vertex in self.vertices if vertex.name != name), tuple(edges))

    def with_edge(self, edge: Edge, in_place_of: Edge | None = None) -> "OwnGraph":
        for way in edge.ways:
            if (other := self.edge_between(*map(self.named, way))) and other != in_place_of:
                raise InputError(f"the edge {other.name} is in the way: delete it first")
        return replace(self, edges=(*(old for old in self.edges if old != in_place_of), edge))

    def without_edge(self, edge: Edge) -> "OwnGraph":
        return replace(self, edges=tuple(old for old in self.edges if old != edge))

    def with_places(self, places: Mapping[str, Place]) -> "OwnGraph":
        moved = (vertex._replace(place=places.get(vertex.name, vertex.place)) for vertex in self.vertices)
        graph = copy(self)  # with all that is worked out from the edges, as a drag asks this in every frame
        object.__setattr__(graph, "vertices", tuple(moved))
        for stale in ("_by_place", "_hash"):
            vars(graph).pop(stale, None)
        graph._check_vertices()
        return graph

    def with_estimates(self, estimates: Mapping[str, Decimal]) -> "OwnGraph":
        """Those that are not given are 0."""
        by_node = {self.named(name): estimate for name, estimate in estimates.items()}
        vertices = (old._replace(estimate=by_node.get(node, ZERO)) for node, old in enumerate(self.vertices))
        return replace(self, vertices=tuple(vertices))

    @cached_property
    def meaning(self) -> object:
        """All that a search depends on, which is everything but the places."""
        return tuple((vertex.name, vertex.estimate) for vertex in self.vertices), self.edges


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
