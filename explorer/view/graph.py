"""One picture of a teacher's graph: its edges, the search on them, its nodes and their figures."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from explorer.board.graph import Node, Side
from explorer.board.own_graph import Edge, plain
from explorer.playback.graph_captions import too_high
from explorer.playback.picture import Landing, Picture, search_of
from explorer.view import symbols
from explorer.view.camera import SheetView
from explorer.view.drawing import Drawing
from explorer.view.graph_plan import Plan, Track, as_point, plan_of
from explorer.view.rect import Rect, around, cut_top
from explorer.view.route import compact
from explorer.view.shapes import Box, Clip, Line, Polygon, Stamps, Text
from explorer.view.text import Font, Ruler
from explorer.view.theme import Colour, mix

FINER = 1.5


class Word(NamedTuple):
    text: str
    colour: Colour
    is_struck: bool = False


def plan_for(view: SheetView, ruler: Ruler) -> Plan:
    return plan_of(view.graph, view.across, view.up, view.scale, ruler)


def legible_view(view: SheetView, ruler: Ruler, finest: float) -> SheetView:
    """Return the view with smaller marks and type if it needs them, down to this scale."""
    while not plan_for(view, ruler).is_legible and view.scale / FINER >= finest:
        view = SheetView(view.area.scaled(FINER), view.scale / FINER, view.graph, view.camera)
    return view


class GraphPen:
    """Draws a plan's parts where one view has them."""

    def __init__(self, drawing: Drawing, view: SheetView) -> None:
        self.add, self.theme, self.ruler, self.view = drawing.add, drawing.theme, drawing.ruler, view
        self.plan, self.corner = plan_for(view, drawing.ruler), view.corner
        self.width = max(view.scale, self.plan.radius / (22 if self.theme.is_paper else 11))

    def placed(self, rect: Rect) -> Rect | None:
        """Return where it lies in the view, if it shows."""
        rect = rect.move(*as_point(self.corner))
        return rect if rect.overlaps(self.view.rect) else None

    def lines(self, tracks: Iterable[Track], colour: Colour, weight: float = 1) -> None:
        x, y = as_point(self.corner)
        if runs := [[(x + at.real, y + at.imag) for at in track.points()] for track in tracks]:
            self.add(Line(runs, colour, self.width * weight))

    def arrows(self, tracks: Iterable[Track], colour: Colour, weight: float = 1, share: float = 1) -> None:
        """They have come this share of their way."""
        shafts, heads = [], []
        for track in tracks:
            length = abs(track.last - track.first) + 1e-9
            head = min(0.45 * length, max(self.plan.radius * (0.36 + 0.14 * weight), 5 * self.view.scale))
            until = max(head, share * length - 0.12 * self.plan.radius) / length
            *shaft, base = (self.corner + at for at in track.points(until - head / length))
            tip = self.corner + track.at(until)
            aside = (tip - base) * 0.48j
            corners = [base + aside, tip, base - aside]
            if weight > 1:  # as one outline, since a wide line that bends would show its joints
                half = 0.5j * self.width * weight
                sides = [
                    (at, half * (to - at) / (abs(to - at) + 1e-9)) for at, to in pairwise([*shaft, base, tip])
                ]
                corners = [*(at + off for at, off in sides), *corners, *(at - off for at, off in sides[::-1])]
            else:
                shafts.append([as_point(at) for at in (*shaft, base)])
            heads.append(Polygon(list(map(as_point, corners)), colour))
        self.add(*([Line(shafts, colour, self.width * weight)] if shafts else []), *heads)

    def edges(self, edges: Iterable[Edge], colour: Colour, weight: float = 1) -> None:
        edges, tracks = list(edges), self.plan.tracks
        self.lines((tracks[edge] for edge in edges if not edge.is_one_way), colour, weight)
        self.arrows((tracks[edge] for edge in edges if edge.is_one_way), colour, weight)

    def ring(self, node: Node, colour: Colour, away: float, thickness: float) -> None:
        """Both lengths are in radii."""
        radius = self.plan.radius
        if at := self.placed(self.plan.nodes[node].inflate(2 * away * radius, 2 * away * radius)):
            self.add(Box(at.x, at.y, at.w, at.h, None, at.h / 2, colour, max(1.5, thickness * radius)))

    def words(self, words: list[Word], at: Rect, size: int, beside: Node | None = None) -> None:
        """Write them side by side, if they can be read. Beside a node they keep near it, on a patch."""
        if size < self.plan.smallest:
            return
        fonts = [Font.REGULAR if word.is_struck else Font.BOLD for word in words]
        widths = [self.ruler.measure(word.text, size, own) for word, own in zip(words, fonts, strict=True)]
        gaps = [size * (0.7 if word.is_struck else 0.25) for word in words]  # or 6 and 5 read as 65
        whole = sum(widths) + sum(gaps[:-1])
        left = at.centerx - whole / 2
        if beside is not None:
            near = (self.corner + self.plan.centres[beside]).real - whole / 2
            left = min(max(at.x, near), at.right - whole) if whole < at.w else left
            self.add(
                Box(left - 1, at.centery - 0.45 * size, whole + 2, 0.9 * size, self.theme.card, size / 4)
            )
        for word, own, width, gap in zip(words, fonts, widths, gaps, strict=True):
            self.add(Text(word.text, left, at.centery, width, size, own, word.colour))
            if word.is_struck:
                over, rise = 0.15 * size, 0.3 * size  # aslant, as a level stroke is lost in a 6 or an 8
                stroke = (left - over, at.centery + rise), (left + width + over, at.centery - rise)
                self.add(Line([stroke], self.theme.bad, max(1, size / 10)))
            left += width + gap


def draw_graph(drawing: Drawing, view: SheetView, picture: Picture) -> None:
    pen, theme, graph = GraphPen(drawing, view), drawing.theme, view.graph
    pen.add(Clip(view.rect))
    pen.edges(graph.edges, theme.ink if theme.is_paper else mix(theme.outline, theme.muted, 0.25))
    _draw_search(pen, picture)
    for edge, rect in pen.plan.weights.items():
        if at := pen.placed(rect):
            border = None if theme.is_paper else theme.border
            pen.add(Box(at.x, at.y, at.w, at.h, theme.card, at.h / 4, border, view.scale))
            pen.words([Word(plain(edge.weight), theme.ink)], at, pen.plan.type_size)
    _draw_notes(pen, picture)
    _draw_nodes(pen, picture)
    if picture.misstep and picture.misstep.square:
        node = graph.node_at(picture.misstep.square)
        pen.ring(node, theme.bad, 0.3, 0.2)
        if at := pen.placed(pen.plan.nodes[node]):
            cross = symbols.sign("cross", theme.bad, theme, max(12, round(0.9 * pen.plan.radius)))
            pen.add(Stamps(cross, [at.right], [at.y]))
    pen.add(Clip(None))


def _walked(pen: GraphPen, way: Iterable[Node]) -> list[Track]:
    return [pen.plan.track_from(first, second) for first, second in pairwise(way)]


def _draw_search(pen: GraphPen, picture: Picture) -> None:
    """Draw each node's edge to its parent, the edges that this step has used, and the routes."""
    graph, theme, snapshot, fan = pen.view.graph, pen.theme, picture.snapshot, picture.fan
    used = [to for to, kind in fan.landings.items() if kind is not Landing.REACHED] if fan else []
    for side, searched in snapshot.sides.items() if snapshot and not theme.is_paper else ():
        nodes = searched.reached_nodes[1:]
        links = (
            graph.edge_between(*((parent, node) if side is Side.START else (node, parent)))
            for node, parent in zip(nodes.tolist(), searched.parents_of(nodes).tolist(), strict=True)
            if not (fan and side is fan.side and graph.place(node) in used)
        )
        pen.edges(filter(None, links), mix(*theme.shades(side), picture.settle), 1.6)
    if fan:
        pairs = [(graph.node_at(fan.square), graph.node_at(to)) for to in used]
        if fan.side is Side.START:
            tracks = [pen.plan.track_from(*pair) for pair in pairs]
        else:
            tracks = [pen.plan.track_from(*pair[::-1]).backwards for pair in pairs]
        pen.arrows(tracks, theme.shades(fan.side).solid, 2.3, 1 - (1 - picture.fade) ** 3)
    if misstep := picture.misstep:
        wrong = [misstep.source, misstep.square] if misstep.source and misstep.square else []
        for way, colour in ((misstep.better, theme.good), (wrong, theme.bad)):
            moved = pairwise(map(graph.node_at, way))
            pen.arrows(
                (pen.plan.track_from(*pair) for pair in moved if graph.edge_between(*pair)), colour, 2.3
            )
    if routes := picture.routes:
        stages = routes.stages.tolist()
        moves = [(node, to) for node, stage in enumerate(stages) if stage for to in graph.moves_from(node)]
        pen.arrows(
            (pen.plan.track_from(a, b) for a, b in moves if stages[b] == stages[a] + 1), theme.on_route, 1.8
        )
    if route := picture.route:
        tracks = _walked(pen, route.cells.tolist())
        grown = len(tracks) * (picture.settle if snapshot else 1)
        for number, track in enumerate(tracks):
            if number < grown:
                pen.arrows([track], theme.ink, 3.4 if theme.is_paper else 2.3, min(1.0, grown - number))


def _ends(picture: Picture) -> Iterator[tuple[Side, Node]]:
    scene = picture.scene
    for side, place in ((Side.START, scene.start), (Side.END, scene.end)):
        if place:
            yield side, scene.graph.node_at(place)


def _draw_nodes(pen: GraphPen, picture: Picture) -> None:
    """A waiting node is solid, and a taken one pale. The end's side has corners, as on a board."""
    graph, theme, plan, snapshot = pen.view.graph, pen.theme, pen.plan, picture.snapshot
    states: dict[Node, tuple[Side, bool]] = {}
    for side, searched in reversed(snapshot.sides.items()) if snapshot else ():
        nodes = searched.reached_nodes
        states |= {
            node: (side, waits) for node, waits in zip(nodes.tolist(), searched.waits(nodes), strict=True)
        }
    for node in snapshot.meeting.cells.tolist() if snapshot and snapshot.two_sided and picture.glow else ():
        pen.ring(node, theme.meeting, 0.3 * picture.glow, 0.35)
    for node, rect in enumerate(plan.nodes):
        if at := pen.placed(rect):
            side, waits = states.get(node, (Side.START, False))
            fill = theme.shades(side)[not waits] if node in states else theme.card
            border = theme.ink if theme.is_paper else theme.muted
            corner, line = at.h / (2 if side is Side.START else 3.2), max(1.0, 0.6 * pen.width)
            pen.add(Box(at.x, at.y, at.w, at.h, fill, corner, None if fill != theme.card else border, line))
            pen.words([Word(graph.name(node), theme.card if waits else theme.ink)], at, plan.name_size)
    for side, node in _ends(picture):
        pen.ring(node, theme.shades(side).solid, 0.27, 0.06 if theme.is_paper else 0.12)
    if picture.fan and snapshot:
        pen.ring(graph.node_at(picture.fan.square), theme.ink, 0.08, 0.14)
    for place, badge in picture.badges.items():
        if at := pen.placed(plan.nodes[graph.node_at(place)]):
            sign = symbols.badge(badge, round(plan.radius * 2.7), theme)
            pen.add(Stamps(sign, [at.centerx], [at.centery]))


def _figures(pen: GraphPen, picture: Picture, node: Node) -> list[Word]:
    """Return its distance from each side, after the one that this step has beaten."""
    theme, snapshot, words = pen.theme, picture.snapshot, []
    if picture.routes:
        tally = picture.routes.tallies.get(node)
        return [Word(compact(tally), theme.focus)] if tally else []
    if (number := picture.numbers.get(pen.view.graph.place(node))) is not None:
        return [Word(str(number), theme.start.solid)]
    for side, searched in snapshot.sides.items() if snapshot else ():
        if snapshot and (history := searched.history(node)):
            entry, written = history[-1], pen.view.graph.written if snapshot.search.counts_costs else str
            if (
                entry.earlier_depth is not None
                and snapshot.search.counts_costs
                and node in snapshot.added.cells
            ):
                words.append(Word(written(entry.earlier_depth), theme.muted, is_struck=True))
            words.append(Word(written(entry.depth), theme.shades(side).solid))
    return words


def _labels(pen: GraphPen, picture: Picture) -> dict[Node, list[Word]]:
    """Return the lines that stay as they are during a search: which end a node is, and its estimate."""
    graph, theme, scene, search = pen.view.graph, pen.theme, picture.scene, search_of(picture)
    labels: dict[Node, list[Word]] = {}
    for side, node in _ends(picture):
        labels.setdefault(node, []).append(Word(side.value, theme.shades(side).solid))
    if search.estimator or (graph.has_estimates and not picture.snapshot and not theme.is_paper):
        estimates = search.estimator(graph, 0) if search.estimator else graph.estimates(0)
        wrong = {} if theme.is_paper else too_high(scene, search)
        for node, estimate in enumerate(estimates.tolist()):
            colour = theme.ink if theme.is_paper else theme.focus
            lines = [Word(f"h = {graph.written(estimate)}", theme.bad if node in wrong else colour)]
            labels.setdefault(node, []).extend(lines + [Word("too high", theme.bad)] * (node in wrong))
    return labels


def _draw_notes(pen: GraphPen, picture: Picture) -> None:
    """Every node keeps room for its distance from the beginning, so that nothing shifts in mid-search."""
    plan, view, labels = pen.plan, pen.view, _labels(pen, picture)
    large, small = (
        round(1.08 * plan.type_size),
        round(max(0.82 * plan.type_size, min(plan.type_size, 14 * view.scale))),
    )
    if small < plan.smallest:
        return
    sizes = [
        (
            node,
            max(pen.ruler.measure(line.text, small, Font.BOLD) for line in lines),
            1.1 * small * len(lines),
        )
        for node, lines in labels.items()
    ]
    widest = max((plain(edge.weight) for edge in view.graph.edges), key=len, default="")
    figure = pen.ruler.measure(f"0{widest}", large, Font.BOLD) * 1.5, 1.1 * large
    figured = () if pen.theme.is_paper else range(len(plan.nodes))
    rects = plan.notes((*((node, *figure) for node in figured), *sizes), view.whole)
    for node, rect in zip(figured, rects, strict=False):
        if (at := pen.placed(rect)) and (words := _figures(pen, picture, node)):
            pen.words(words, at, large, node)
    for (node, lines), rect in zip(labels.items(), rects[len(figured) :], strict=True):
        if at := pen.placed(rect):
            for line in lines:
                pen.words([line], cut_top(at, 1.1 * small), small, node)


def draw_graph_thumbnail(drawing: Drawing, view: SheetView) -> None:
    pen = GraphPen(drawing, view)
    pen.lines(pen.plan.tracks.values(), drawing.theme.muted)
    for centre in pen.plan.centres:
        at = around(as_point(pen.corner + centre), *[max(3, 2 * pen.plan.radius)] * 2)
        pen.add(Box(at.x, at.y, at.w, at.h, drawing.theme.start.solid, at.h / 2))
