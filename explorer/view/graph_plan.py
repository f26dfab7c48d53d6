"""Where a graph's parts go at one size: its nodes' outlines, its edges' lines, and room for what is written.

Points are in pixels from the sheet's corner, as x + yj, so a plan stays good while the view is panned.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import hypot, inf, sqrt
from typing import NamedTuple

import numpy as np

from explorer.board.graph import Node
from explorer.board.layout import distance_to
from explorer.board.own_graph import Edge, OwnGraph, plain, usual_radius
from explorer.view.rect import Rect, around
from explorer.view.text import Font, Ruler

LARGEST_RADIUS, SMALLEST_TYPE = 33, 7  # layout units
BULGE = 0.16  # of its length, for an edge that has another coming back
BENDS = 12  # of such an edge
ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8)  # the places on an edge that its weight tries
SHRINKS = (1.0, 0.88, 0.77, 0.67, 0.58, 0.5)
MOST_TRIED = 1000  # weights placed in all, so that a frame is not held up
MOST_CHECKED = 80  # edges: with more, a weight does not mind another edge passing under it
SIDES = (-1j, 1j, -1, 1, *(complex(x, y) / sqrt(2) for y, x in product((-1, 1), repeat=2)))


def as_point(at: complex) -> tuple[float, float]:
    return at.real, at.imag


class Track(NamedTuple):
    """An edge's line, from the outline of its first node to that of its second."""

    first: complex
    last: complex
    bulge: float = 0

    def at(self, share: float) -> complex:
        return self.first + (self.last - self.first) * (share + 2j * self.bulge * share * (1 - share))

    def points(self, until: float = 1) -> list[complex]:
        if not self.bulge:
            return [self.first, self.first + (self.last - self.first) * until]
        return [self.at(until * step / BENDS) for step in range(BENDS + 1)]

    @property
    def backwards(self) -> "Track":
        return Track(self.last, self.first, -self.bulge)


class Taken:
    """The rectangles that are in use, filed by where they lie so that few need to be compared."""

    def __init__(self, side: float, rects: Sequence[Rect] = ()) -> None:
        self._side, self._by_tile = max(4.0, side), defaultdict[tuple[int, int], list[Rect]](list)
        for rect in rects:
            self.add(rect)

    def _tiles(self, rect: Rect) -> Iterator[tuple[int, int]]:
        side = self._side
        across = range(int(rect.x // side), int(rect.right // side) + 1)
        return product(across, range(int(rect.y // side), int(rect.bottom // side) + 1))

    def add(self, rect: Rect) -> None:
        for tile in self._tiles(rect):
            self._by_tile[tile].append(rect)

    def is_free(self, rect: Rect) -> bool:
        x, y, right, bottom = rect.x, rect.y, rect.right, rect.bottom
        for tile in self._tiles(rect):
            for other in self._by_tile[tile]:
                if other.x < right and other.y < bottom and x < other.x + other.w and y < other.y + other.h:
                    return False
        return True


class Plan:
    def __init__(self, graph: OwnGraph, across: float, up: float, scale: float, ruler: Ruler) -> None:
        """One unit of the sheet is so many pixels across, and so many up."""
        self.graph, self._ruler, self.smallest = graph, ruler, SMALLEST_TYPE * scale
        self.centres = [complex(x * across, -y * up) for _, (x, y), _ in graph.vertices]
        self._is_checked = len(graph.edges) <= MOST_CHECKED
        self.notes = lru_cache(maxsize=4)(self._notes)
        radius = min(LARGEST_RADIUS * scale, usual_radius(graph.node_limit) * sqrt(across * up))
        pairs, least_type = set(map(graph.ends_of, graph.edges)), 12 * scale
        # Nodes and weights give way together, until every weight has room or none could be read.
        for shrink in SHRINKS[: max(1, MOST_TRIED // max(1, len(graph.edges)))]:
            self._size_the_nodes(radius * shrink)
            self.type_size = round(min(max(0.7 * radius, least_type) * shrink, 0.95 * self.radius))
            self.tracks = {edge: self._track(*ends, ends[::-1] in pairs) for edge, ends in self._edges()}
            if self._is_checked:
                self._lines = np.array(
                    [[track.at(n / 2) for n in range(3)] for track in self.tracks.values()]
                ).T
            has_weights = graph.has_costs and self.type_size >= self.smallest
            self.weights = dict(self._place_weights()) if has_weights else {}
            if self.is_legible or 0.85 * min(self.type_size, self.name_size) < self.smallest:
                break

    def _edges(self) -> Iterator[tuple[Edge, tuple[Node, Node]]]:
        return ((edge, self.graph.ends_of(edge)) for edge in self.graph.edges)

    @property
    def is_legible(self) -> bool:
        """Whether every name and every weight is written."""
        has_weights = not self.graph.has_costs or len(self.weights) == len(self.graph.edges)
        return has_weights and self.name_size >= self.smallest

    def _size_the_nodes(self, radius: float) -> None:
        """A long name draws its node out sideways. All shrink until none is on another."""
        names, centres = [vertex.name for vertex in self.graph.vertices], np.array(self.centres, complex)
        longest = max(map(len, names), default=1)
        is_long, share = longest > 3, 0.9 if longest > 1 else 1.0  # of the radius: the size of a name
        widths = np.array([self._ruler.measure(name, 100, Font.BOLD) for name in names]) * share / 100
        drawn_out = (widths / 2 - 0.65).clip(0)  # from its middle to that of a round end, in radii
        self.radius: float = radius * (0.8 if is_long else 1)
        gaps = (centres[:, None] - centres)[np.triu_indices(len(names), 1)]
        reach = (drawn_out[:, None] + drawn_out)[np.triu_indices(len(names), 1)]
        while self.radius > 1:
            apart = np.hypot((abs(gaps.real) - reach * self.radius).clip(0), gaps.imag)
            if apart.min(initial=inf) >= 2.2 * self.radius:
                break
            self.radius *= 0.92
        self.name_size = round(share * self.radius)
        self._drawn_out: list[float] = (drawn_out * self.radius).tolist()
        self.nodes = [
            around(as_point(centre), 2 * (self.radius + more), 2 * self.radius)
            for centre, more in zip(self.centres, self._drawn_out, strict=True)
        ]

    def rim(self, node: Node, way: complex) -> complex:
        """Return where a line from the node's middle, in this direction, leaves it."""
        way, radius, more = way / abs(way), self.radius, self._drawn_out[node]
        across, up = abs(way.real), abs(way.imag)
        is_straight = radius * across < more * up
        length = radius / up if is_straight else more * across + sqrt(max(0, radius**2 - (more * up) ** 2))
        return self.centres[node] + way * length

    def _track(self, first: Node, second: Node, is_paired: bool) -> Track:
        way, bulge = self.centres[second] - self.centres[first], BULGE * is_paired
        return Track(
            self.rim(first, way * (1 + 2j * bulge)), self.rim(second, -way * (1 - 2j * bulge)), bulge
        )

    def track_from(self, first: Node, second: Node) -> Track:
        """Return the line of the edge that leads from the one to the other, in that direction."""
        edge = self.graph.edge_between(first, second)
        assert edge
        return self.tracks[edge] if self.graph.ends_of(edge)[0] == first else self.tracks[edge].backwards

    def _passing(self, places: Sequence[complex], reach: float) -> list[int]:
        """Return how many edges pass near each place."""
        if not (self.tracks and self._is_checked):
            return [0] * len(places)
        firsts, middles, lasts = self._lines
        at = np.array(places)[:, None]
        gaps = np.minimum(distance_to(at, firsts, middles), distance_to(at, middles, lasts))
        return list((gaps < reach).sum(1))

    def _place_weights(self) -> Iterator[tuple[Edge, Rect]]:
        """Short edges choose first. Each weight lies on its own edge, and if it can on no other."""
        size = self.type_size
        taken = Taken(3 * size, [node.inflate(-0.3 * self.radius, -0.3 * self.radius) for node in self.nodes])
        tracks = sorted(self.tracks.items(), key=lambda item: abs(item[1].last - item[1].first))
        for edge, track in tracks:
            width = max(1.3 * size, self._ruler.measure(plain(edge.weight), size, Font.BOLD) + 0.55 * size)
            places: Iterable[complex] = map(track.at, ALONG)
            if self._is_checked:
                passing = dict(zip(tried := list(places), self._passing(tried, 0.9 * size), strict=True))
                places = sorted(passing, key=passing.__getitem__)
            for at in places:
                if taken.is_free(rect := around(as_point(at), width, 1.3 * size)):
                    taken.add(rect)
                    yield edge, rect
                    break

    def _notes(self, sizes: tuple[tuple[Node, float, float], ...], frame: tuple[float, float]) -> list[Rect]:
        """Return a rectangle of each size beside its node, on the side where the least is in its way."""
        taken = Taken(3 * self.type_size, [*self.nodes, *self.weights.values()])
        sheet, rects = Rect(0, -frame[1], *frame), []
        for node, width, height in sizes:
            options = [
                self._beside(node, side, width, height) for side in SIDES[: None if self._is_checked else 4]
            ]
            passing = self._passing([complex(*rect.center) for rect in options], 0.3 * (width + height))
            troubles = [
                3 * (not taken.is_free(rect.inflate(-2, -2)))
                + 2 * (rect.clamp(sheet) != rect)
                + 0.7 * crossed
                + near
                for rect, crossed, near in zip(options, passing, self._nearness(node), strict=False)
            ]
            rects.append(options[troubles.index(min(troubles))].clamp(sheet))
            taken.add(rects[-1])
        return rects

    def _nearness(self, node: Node) -> list[float]:
        """Return how near each side of the node is to one of its edges. The first sides are preferred."""
        neighbours = {*self.graph.moves_from(node), *self.graph.moves_to(node)}
        ways = np.array([self.centres[other] - self.centres[node] for other in neighbours], complex)
        cosines = np.outer(np.conjugate(SIDES), ways / abs(ways)).real
        return list(cosines.max(1, initial=0.3) + 0.03 * np.arange(len(SIDES)))

    def _beside(self, node: Node, side: complex, width: float, height: float) -> Rect:
        at = self.rim(node, side) + side * (0.27 + 0.13 * abs(side.real)) * self.radius
        x, y = as_point(side * (1.13 if side.real and side.imag else 1))
        return around((at.real + x * width / 2, at.imag + y * height / 2), width, height)

    def node_at(self, at: complex, slack: float = 0, but: Node | None = None) -> Node | None:
        gaps = [
            inf if node == but else hypot(max(0, abs((at - centre).real) - more), (at - centre).imag)
            for node, (centre, more) in enumerate(zip(self.centres, self._drawn_out, strict=True))
        ]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= self.radius + slack else None

    def edge_at(self, at: complex, reach: float) -> Edge | None:
        """Return the edge whose weight is there, or else the nearest within reach."""
        for edge, rect in self.weights.items():
            if rect.holds(as_point(at)):
                return edge
        if not self.tracks:
            return None
        lines = np.array([[track.at(n / 4) for n in range(5)] for track in self.tracks.values()])
        gaps = distance_to(np.array(at), lines[:, :-1], lines[:, 1:]).min(1)
        return list(self.tracks)[gaps.argmin()] if gaps.min() <= reach else None


plan_of = lru_cache(maxsize=16)(Plan)
