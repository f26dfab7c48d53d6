"""Plain searches on {node: {neighbour: weight}}, with ties as exam papers have them."""

import re
from collections import deque
from fractions import Fraction
from math import inf

from hypothesis import strategies as st

TOWN = "A B 7\nA C 3\nB C 2\nB D 4\nC D 9\nC E 8\nD E 1\nD F 6\nE F 2\n"
NAMES = ["A", "B", "C", "D", "E", "v2", "v10", "2", "10"]
WEIGHTS = ["0", "1", "1", "2", "3", "7", "0.1", "0.2", "0.3", "2.25"]


def order(name):
    letters, digits = re.fullmatch(r"(?s)(.*?)([0-9]*)", name).groups()
    return letters.lower(), int(digits or -1)


def adjacency_of(graph):
    """Of one of our graphs."""
    edges = {vertex.name: {} for vertex in graph.vertices}
    for first, second, weight, is_one_way in graph.edges:
        edges[first][second] = Fraction(weight)
        if not is_one_way:
            edges[second][first] = Fraction(weight)
    return edges


@st.composite
def written_graphs(draw):
    """A text with arrows, what it means, and two of its nodes."""
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=7, unique=True))
    pairs = st.permutations(names).map(lambda it: tuple(it[:2]))
    edges, lines = {name: {} for name in names}, list(names)
    for first, second in draw(st.lists(pairs, min_size=1, max_size=12, unique_by=frozenset)):
        weight, sign = draw(st.sampled_from(WEIGHTS)), draw(st.sampled_from(["-", "->"]))
        lines.append(f"{first} {sign} {second}: {weight}")
        edges[first][second] = Fraction(weight)
        if sign == "-":
            edges[second][first] = Fraction(weight)
    return "\n".join(lines), edges, draw(st.sampled_from(names)), draw(st.sampled_from(names))


def way_to(end, previous):
    route = [end] if end in previous else []
    while route and previous[route[-1]] is not None:
        route.append(previous[route[-1]])
    return route[::-1]


def best_first(edges, start, end, estimates=None, counts_costs=True, most=inf):
    """Dijkstra, A* and greedy search with no heap. Gives the order, the distances and the previous."""
    distance, previous, waiting, taken = {start: 0}, {start: None}, {start}, []
    while waiting and len(taken) < most:
        node = min(
            waiting, key=lambda it: (distance[it] * counts_costs + (estimates or {}).get(it, 0), order(it))
        )
        waiting.remove(node)
        taken.append(node)
        if node == end:
            break
        for other, weight in edges[node].items():
            if other not in distance or (counts_costs and distance[node] + weight < distance[other]):
                distance[other], previous[other] = distance[node] + weight, node
                waiting.add(other)
    return taken, distance, previous


def recursive(edges, start, end):
    previous = {}

    def visit(node, before):
        previous[node] = before
        return node == end or any(
            it not in previous and visit(it, node) for it in sorted(edges[node], key=order)
        )

    visit(start, None)
    return list(previous), previous


def queue(edges, start):
    previous, waiting = {start: None}, deque([start])
    while waiting:
        node = waiting.popleft()
        for other in sorted(edges[node].keys() - previous.keys(), key=order):
            previous[other] = node
            waiting.append(other)
    return list(previous), previous


def cost_of(edges, route):
    return sum(edges[first][second] for first, second in zip(route, route[1:], strict=False))  # noqa: RUF007
