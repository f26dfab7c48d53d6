"""A program's own graph: its table of edges, if that holds every move, or else only its moves."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from explorer.board.layout import laid_out
from explorer.board.own_graph import MAX_EDGES, MAX_NAME, MAX_NODES, ONE, Edge
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.programs.following.costs import count, summed_costs
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Search
from explorer.programs.following.world import World
from explorer.programs.output import printable

DEAREST = 9999  # a weight above this stands for no edge, or is left unsaid

Edges = dict[tuple[Item, Item], Any]  # each with its weight, or None


def _readings(table: list[Any], length: int) -> Iterator[Edges]:
    """Yields the edges if a row lists neighbours, with a weight after or before each, or is a matrix's."""
    rows = [(tuple(key), row) for key, row in table if isinstance(row, list | str) and len(key) == length]
    parts = [(key, part if isinstance(part, list) else [part]) for key, row in rows for part in row]
    yield {
        (key, tuple(part[:length])): part[length] if len(part) == length + 1 else None for key, part in parts
    }
    yield {(key, tuple(part[-length:])): part[0] if len(part) == length + 1 else None for key, part in parts}
    cells = (((key, (to,)), cell) for key, row in rows for to, cell in enumerate(row))
    yield {
        ends: 1 if isinstance(cell, str | bool) else cell
        for ends, cell in cells
        if cell in ("1", "Y") or (isinstance(cell, int | float) and 0 < cell <= DEAREST)
    }


class Table(NamedTuple):
    name: str  # in the program
    edges: Edges
    nodes: list[Item]


def table_of_edges(copies: Mapping[str, list[Any]], search: Search) -> Table | None:
    """Returns the table in which each of its moves is an edge, and which has its start."""
    moves = {(entry.parent.state, entry.state) for entry in search.entries if entry.parent}
    start = search.steps[0].taken.state
    for name, copy in copies.items():
        nodes = [tuple(key) for key, row in copy if isinstance(row, list | str)]
        known = {*nodes, *(end for move in moves for end in move)}
        fitting = [edges for edges in _readings(copy, len(start)) if edges and moves <= edges.keys()]
        if fitting and start in nodes and (moves or start not in {first for first, _ in fitting[0]}):
            edges = min(fitting, key=lambda edges: sum(to not in known for _, to in edges) / len(edges))
            is_spare = start != (0,) and not any((0,) in pair for pair in edges)  # lists often count from 1
            return Table(name, edges, [node for node in nodes if node != (0,) or not is_spare])
    return None


class GraphWorld(World):
    kind, noun = "graph", "graph"

    def __init__(self, search: Search, table: Table | None, carried: list[int]) -> None:
        """It gives the search its squares, and its costs: its own, or the sums of whole weights."""
        self._search, self.table = search, table
        _, edges, self._nodes = table or Table("", {}, [])
        weights = set(edges.values())
        has_weights = all(type(weight) in (int, float) and 0 <= weight <= DEAREST for weight in weights)
        self._edges = edges if has_weights else dict.fromkeys(edges)
        for entry in search.entries:
            entry.square = entry.state
        if carried and not carried[0]:
            count(search, carried)
        elif has_weights and weights - {1} and {int}.issuperset(map(type, weights)):
            count(search, summed_costs(search, lambda parent, entry: edges[parent.state, entry.state])[0])

    @cached_property
    def _states(self) -> dict[Item, None]:
        reached = (entry.state for entry in self._search.entries)
        return dict.fromkeys((*reached, *self._nodes, *(end for pair in self._edges for end in pair)))

    @property
    def remark(self) -> str:
        if len(self._states) > MAX_NODES:
            return f"Only the first {MAX_NODES} of its {len(self._states):,} nodes are drawn."
        return "" if self._edges else "The arrows are the moves that it has made."

    @cached_property
    def _names(self) -> dict[Item, str]:
        names: dict[Item, str] = {}
        for number, state in enumerate(islice(self._states, MAX_NODES)):
            name = self.name(state).replace(", ", ",").strip("()")[:MAX_NAME].strip()
            names[state] = name if name and name not in names.values() else f"{name[:18]}…{number}"
        return names

    @cached_property
    def scene(self) -> Scene:
        moves = ((entry.parent.state, entry.state) for entry in self._search.entries if entry.parent)
        names, edges = self._names, list[Edge]()
        every = dict.fromkeys(moves) | self._edges
        drawn = (pair for pair in every if pair[0] != pair[1] and pair[0] in names and pair[1] in names)
        ways = {pair: every[pair] for pair in islice(drawn, MAX_EDGES)}
        for (first, second), weight in ways.items():
            is_two_way = ways.get((second, first), "none") == weight
            if names[first] < names[second] or not is_two_way:
                cost = ONE if weight is None else Decimal(f"{weight:.2f}")
                edges.append(Edge(names[first], names[second], cost, not is_two_way))
        return Scene(own_graph=laid_out(names.values(), edges))

    def place(self, square: Item) -> Square | None:
        graph = self.scene.own_graph
        return graph.place_of(self._names[square]) if graph and square in self._names else None

    def name(self, square: Item) -> str:
        words = ", ".join(map(str, square))
        return printable(words if len(square) == 1 else f"({words})", 40)

    def holds(self, square: Item) -> bool:
        return True

    def spelled(self, square: Item) -> object:
        return square[0] if len(square) == 1 else square
