"""Graphs from a seed: no edges cross, one route is best, and a distance is lowered."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations
from random import Random
from string import ascii_uppercase

import numpy as np

from explorer.board.graph import Place, Side
from explorer.board.layout import cross, distance_to
from explorer.board.own_graph import LARGEST_RADIUS, SHEET, Edge, OwnGraph, Vertex
from explorer.board.scene import Scene
from explorer.solver.searches import DIJKSTRA
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace

COLUMNS = {  # by level: the ways in which the nodes can stand, from left to right
    1: ((1, 2, 2, 1), (1, 2, 1, 2), (2, 1, 2, 1)),
    2: ((1, 2, 3, 1), (1, 3, 2, 1), (2, 2, 2, 1)),
    3: ((1, 3, 3, 1), (1, 2, 3, 2), (2, 3, 2, 1)),
}
HEAVIEST = {1: 9, 2: 12, 3: 20}
MARGIN, SHAKE = 150, 25  # on the sheet


def made_up_graphs(random: Random, level: int) -> Iterator[Snapshot]:
    """Yield Dijkstra's finished search of each. Only `random()` is used, as that never changes."""
    while True:
        places = _places(random, COLUMNS[level][int(3 * random.random())])
        names = ascii_uppercase[: len(places)]
        edges = (
            Edge(names[first], names[second], Decimal(1 + int(HEAVIEST[level] * random.random())))
            for first, second in _pairs(random, places)
        )
        graph = OwnGraph(tuple(map(Vertex, names, places)), tuple(edges))
        result = Trace(Scene(own_graph=graph, start=places[0], end=places[-1], search=DIJKSTRA.name)).finish()
        if _is_worth_asking(graph, result, level):
            yield result


def _places(random: Random, columns: tuple[int, ...]) -> list[Place]:
    def along(share: float, side: int) -> int:
        return round(MARGIN + share * (side - 2 * MARGIN) + SHAKE * (2 * random.random() - 1))

    heights = {1: (0.5,), 2: (0.92, 0.08), 3: (1, 0.5, 0)}
    return [
        (along(column / (len(columns) - 1), SHEET.width), along(height, SHEET.height))
        for column, nodes in enumerate(columns)
        for height in heights[nodes]
    ]


def _pairs(random: Random, places: list[Place]) -> list[tuple[int, int]]:
    """Return edges that neither cross nor pass a node. Short ones are the likeliest."""
    points, chosen = np.array([complex(*place) for place in places]), list[tuple[int, int]]()
    lengths = {
        pair: abs(points[pair[0]] - points[pair[1]]) * (1 + 0.7 * random.random())
        for pair in combinations(range(len(places)), 2)
    }
    for pair in sorted(lengths, key=lengths.__getitem__):
        (first, second), others = points[list(pair), None], points[np.array(chosen, np.intp).reshape(-1, 2).T]
        is_clear = distance_to(np.delete(points, pair), first, second).min() > 2.6 * LARGEST_RADIUS
        if is_clear and not cross(first, second, *others).any() and len(chosen) < 2 * len(places) - 3:
            chosen.append(pair)
    return chosen


def _is_worth_asking(graph: OwnGraph, result: Snapshot, level: int) -> bool:
    """With no two distances alike, and no node that two ways reach for the same, there is one right table."""
    searched, nodes = result.sides[Side.START], range(graph.node_limit)
    if len(searched.taken_nodes) < len(nodes) or (result.moves or 0) < 3:
        return False
    costs = graph.costs_to(0)
    ways = (
        sum(costs[a] + graph.cost(a, node) == costs[node] for a in graph.moves_to(node)) for node in nodes
    )
    return (
        searched.added - searched.reached >= level
        and len(set(costs.tolist())) == len(nodes)
        and max(ways) == 1
    )
