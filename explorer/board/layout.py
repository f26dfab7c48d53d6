"""Places for a graph's nodes: far apart, clear of the edges, and with few crossings.

Stress majorisation makes distances on the sheet follow distances in the graph. A small graph is laid out
from many seeded beginnings, and the best are untangled by moving one node at a time. NetworkX's layouts
heed neither crossings nor nodes that lie on an edge, and Graphviz is a program to install.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import sqrt
from random import Random

import numpy as np
from numpy.typing import NDArray

from explorer.board.graph import Nodes, Place
from explorer.board.own_graph import SHEET, Edge, OwnGraph, Vertex, check_counts, name_order, usual_radius

Points = NDArray[np.complex128]  # x + yj, so that a turn is a product
Floats = NDArray[np.float64]
BEGINNINGS, FINALISTS, SWEEPS = 24, 8, 6
MOST_UNTANGLED = 32, 64  # nodes and edges: more would take over half a second
MARGIN = 2.3  # radii, for what is written beside a node
MOST_STRETCH = 1.7  # of one axis against the other, to fill the sheet
TIDY = 0.5  # the cost below which a layout is left alone
CROSSING, CROWDING = 3.0, 6.0  # what each costs, beside the stress


def laid_out(names: Iterable[str], edges: Sequence[Edge]) -> OwnGraph:
    """Return the graph of these edges and any further nodes. The order of either makes no difference."""
    every = {*names, *(name for edge in edges for name in (edge.first, edge.second))}
    check_counts(len(every), len(edges))
    node = {name: number for number, name in enumerate(sorted(every, key=name_order))}
    pairs = {(min(ends), max(ends)) for ends in ((node[edge.first], node[edge.second]) for edge in edges)}
    return OwnGraph(tuple(map(Vertex, node, _places(len(node), tuple(sorted(pairs))))), tuple(edges))


@lru_cache(maxsize=32)
def _places(count: int, pairs: tuple[tuple[int, int], ...]) -> list[Place]:
    if count < 2:
        return [(SHEET.width // 2, SHEET.height // 2)] * count
    sheet, chance = _Sheet(count, np.array(pairs, np.intp).reshape(-1, 2)), Random(0)
    is_small = count <= MOST_UNTANGLED[0] and len(pairs) <= MOST_UNTANGLED[1]
    # Of Random's methods, only random() is promised to stay the same in every Python.
    noise = np.array([chance.random() - 0.5 for _ in range(2 * count * (BEGINNINGS if is_small else 1))])
    beginnings = noise.view(np.complex128).reshape(-1, count)
    beginnings[0] = beginnings[0] / 10 + _by_main_axes(sheet.hops)
    layouts = [sheet.spread(sheet.fitted(points)) for points in _relaxed(beginnings, sheet.hops)]
    if is_small:
        layouts = [sheet.best_of(layouts, shake=60 * beginnings[1])]
    places: dict[Place, None] = {}
    for point in layouts[0].tolist():
        x, y = round(point.real), round(point.imag)
        while (x, y) in places:
            x = (x + 1) % SHEET.width
        places[x, y] = None
    return list(places)


def _hops(count: int, pairs: Nodes) -> Floats:
    """Return the edges between every two nodes. Far ones count as nearer, so a long chain curls up."""
    hops = np.full((count, count), np.inf)
    hops[pairs[:, 0], pairs[:, 1]] = hops[pairs[:, 1], pairs[:, 0]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    hops[np.isinf(hops)] = min(1 + 0.7 * hops[np.isfinite(hops)].max(), 1.4 * sqrt(count))
    return hops.clip(max=2.2 * sqrt(count))


def _by_main_axes(hops: Floats) -> Points:
    """Return the classical scaling of the distances, which is a good beginning for most graphs."""
    squares = hops**2
    sizes, axes = np.linalg.eigh(squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean())
    points: Points = (axes[:, -2:] * np.sqrt(sizes[-2:].clip(0) / 2)) @ [1j, 1]
    return points


def _relaxed(layouts: Points, hops: Floats) -> Points:
    """Return each layout with its nodes about as far apart as their hops say, the near ones above all."""
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    solve, pull = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1), weights * hops
    for _ in range(60):
        forces = pull / (abs(layouts[:, :, None] - layouts[:, None]) + 1e-9)
        layouts = (forces.sum(2) * layouts - np.einsum("lab,lb->la", forces, layouts)) @ solve
    return layouts


def distance_to(point: Points, first: Points, second: Points) -> Floats:
    """Return how far each point is from the line between two others."""
    along = ((point - first) / (second - first + 1e-9)).real.clip(0, 1)
    distance: Floats = abs(first + along * (second - first) - point)
    return distance


def cross(a: Points, b: Points, c: Points, d: Points) -> NDArray[np.bool_]:
    """Return whether the line from a to b crosses that from c to d. Lines that share an end do not."""

    def parts(first: Points, second: Points, one: Points, other: Points) -> NDArray[np.bool_]:
        way = (second - first).conjugate()
        return (way * (one - first)).imag * (way * (other - first)).imag < -1

    return parts(a, b, c, d) & parts(c, d, a, b)


class _Sheet:
    """One graph's nodes as they are moved about on the sheet."""

    def __init__(self, count: int, pairs: Nodes) -> None:
        self.count, self.pairs, self.hops = count, pairs, _hops(count, pairs)
        self.crossing = (
            CROSSING * min(1, 1.8 * count / max(1, len(pairs))) ** 3
        )  # a dense graph cannot help it
        self.radius = usual_radius(count)
        self.middle = complex(*SHEET) / 2
        self.half = self.middle - MARGIN * self.radius * (1 + 1j)
        self.apart = min(4.6 * self.radius, 1.9 * sqrt(self.half.real * self.half.imag / count))

    def fitted(self, points: Points) -> Points:
        """Return them lying lengthwise across the sheet, with the first names on the left and at the top."""
        points = points - points.mean()
        points = points * np.exp(-0.5j * np.angle((points**2).sum()))
        ways = np.diff(points[self.pairs]).ravel()
        turns = np.exp(1j * np.radians(sorted(range(-24, 25), key=abs)))
        level = np.exp(-((4 * np.sin(np.angle(np.outer(turns, ways)))) ** 2)).sum(1)
        upright = np.exp(-((4 * np.cos(np.angle(np.outer(turns, ways)))) ** 2)).sum(1)
        points = points * turns[(level + 0.8 * upright).round(2).argmax()]  # as a hand would draw them
        across = points.real * (-1 if points[0].real > points[-1].real else 1)
        return self.filled(across + 1j * points.imag * (-1 if points[1].imag < 0 else 1))

    def filled(self, points: Points) -> Points:
        """Return them in the middle of the sheet, and stretched to its margins."""
        xs, ys = (axis - (axis.max() + axis.min()) / 2 for axis in (points.real, points.imag))
        across, up = self.half.real / (xs.max() + 1e-9), self.half.imag / (ys.max() + 1e-9)
        across, up = min(across, MOST_STRETCH * up), min(up, MOST_STRETCH * across)
        filled: Points = self.middle + xs * across + 1j * ys * up
        return filled

    def best_of(self, layouts: list[Points], shake: Points) -> Points:
        """Return the best one, untangled if it needs that."""
        by_cost = {self.cost(points): points for points in reversed(layouts)}  # so each shape is tried once
        if min(by_cost) < TIDY:
            return by_cost[min(by_cost)]
        finalists = FINALISTS // (1 + len(self.pairs) // 32)
        best = min((self.untangled(by_cost[cost]) for cost in sorted(by_cost)[:finalists]), key=self.cost)
        if self.crossings(best) and len(self.pairs) <= 3 * self.count - 6:  # with more, some must cross
            framed = sorted((self.framed(ring, shake) for ring in self.rings()), key=self.crossings)
            best = min([best, *map(self.untangled, framed[:finalists])], key=self.cost)
        return self.filled(best)

    def rings(self) -> Iterator[list[int]]:
        """Yield the shortest cycle through each edge, each once."""
        seen = set()
        for first, last in self.pairs.tolist():
            ways = {first: [first]}
            for node in (waiting := [first]):
                for other in np.flatnonzero(self.hops[node] == 1).tolist():
                    if other not in ways and (node, other) != (first, last):
                        ways[other] = [*ways[node], other]
                        waiting.append(other)
            if last in ways and frozenset(ways[last]) not in seen:
                seen.add(frozenset(ways[last]))
                yield ways[last]

    def framed(self, ring: list[int], shake: Points) -> Points:
        """Return Tutte's layout: the ring round the outside, and each other node amid its neighbours."""
        joined = (self.hops == 1) + 1e-6
        system, pinned = np.diag(joined.sum(1)) - joined, np.zeros(self.count, complex)
        system[ring], pinned[ring] = (
            np.eye(self.count)[ring],
            np.exp(2j * np.pi * (np.arange(len(ring)) + 0.5) / len(ring)),
        )
        points = np.linalg.solve(system, pinned).astype(complex)
        return self._within(self.filled(points * abs(points + 1e-9) ** -0.3) + shake)

    def crossings(self, points: Points) -> int:
        firsts, seconds = points[self.pairs.T]
        return int(cross(firsts[:, None], seconds[:, None], firsts, seconds).sum()) // 2

    def _within(self, points: Points) -> Points:
        (x, y), off = (self.half.real, self.half.imag), points - self.middle
        within: Points = self.middle + off.real.clip(-x, x) + 1j * off.imag.clip(-y, y)
        return within

    def spread(self, points: Points) -> Points:
        """Return them with those that are too close pushed apart."""
        for turn in range(40):
            gaps = points[:, None] - points
            lacking = (self.apart - abs(gaps)).clip(0) * ~np.eye(self.count, dtype=np.bool_)
            if lacking.max() < self.apart / 10:
                break
            aside = np.exp(1j * (np.arange(self.count) * 2.4 + turn))  # or a crowded row would stay a row
            pushes = (gaps * (lacking / (abs(gaps) + 1e-9))).sum(1) + 0.2 * aside * lacking.max(1)
            points = self._within(points + 0.4 * pushes)
        return points

    def _costs(self, points: Points, node: int, places: Points) -> Floats:
        """Return, for each place, how bad the picture around this node would be if it stood there."""
        others, is_own = np.arange(self.count) != node, (self.pairs == node).any(1)
        neighbours = self.pairs[is_own].sum(1) - node
        at, ends = places[:, None, None], points[neighbours][:, None]
        firsts, seconds = points[self.pairs[~is_own].T]
        is_passed = others & (np.arange(self.count) != neighbours[:, None])
        clear, gaps = 1.9 * self.radius, abs(places[:, None] - points[others])
        crowding = (
            ((1 - gaps / self.apart).clip(0) ** 2).sum(1) * 3
            + ((1 - distance_to(places[:, None], firsts, seconds) / clear).clip(0) ** 2).sum(1)
            + ((1 - distance_to(points, at, ends) / clear).clip(0) ** 2 * is_passed).sum((1, 2))
        )
        hop = abs(points[:, None] - points).sum() / self.hops.sum()
        stress = ((gaps / hop / self.hops[node, others] - 1) ** 2).sum(1) / sqrt(self.count)
        costs: Floats = (
            self.crossing * cross(at, ends, firsts, seconds).sum((1, 2)) + CROWDING * crowding + stress
        )
        return costs

    def cost(self, points: Points) -> float:
        """It is rounded, so that of two mirror images the earlier one wins on any machine."""
        firsts, seconds = points[self.pairs.T]
        is_passed = (self.pairs[:, :, None] != np.arange(self.count)).all(1)
        gaps = distance_to(points, firsts[:, None], seconds[:, None])
        crowding = ((1 - gaps / (1.9 * self.radius)).clip(0) ** 2 * is_passed).sum()
        crowding += (
            (1 - abs(points[:, None] - points) / (3.6 * self.radius)).clip(0) ** 2
        ).sum() - self.count
        lengths = abs(firsts - seconds)
        unevenness = lengths.std() / lengths.mean() if len(lengths) else 0
        return round(float(self.crossing * self.crossings(points) + CROWDING * crowding + unevenness), 2)

    def untangled(self, points: Points) -> Points:
        """Return them after each node has moved to a better place, wherever that gains enough."""
        points, rings = points.copy(), np.exp(2j * np.pi * np.arange(10) / 10)
        nearby = np.outer([0.5, 1.2, 2.2], rings * self.radius).ravel()
        anywhere = np.add.outer(
            np.linspace(-1, 1, 10) * self.half.real, np.linspace(-1j, 1j, 8) * self.half.imag
        )
        for _ in range(SWEEPS):
            before = points.copy()
            for node in range(self.count):
                places = np.concatenate(
                    [points[[node]], points[node] + nearby, self.middle + anywhere.ravel()]
                )
                costs = self._costs(points, node, places := self._within(places)).round(3)
                if costs.min() < costs[0] - 0.15:
                    points[node] = places[costs.argmin()]
            if np.array_equal(points, before):
                break
        return points
