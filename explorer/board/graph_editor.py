"""Drawing a graph: what is chosen, and the edits. The scene's editor can undo each."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from math import dist

from explorer.board.editor import Editor, Tool
from explorer.board.graph import Place
from explorer.board.layout import laid_out
from explorer.board.own_graph import SHEET, Edge, OwnGraph, Vertex, usual_radius
from explorer.board.scene import Scene
from explorer.board.square import Size
from explorer.errors import InputError

LARGEST_BOARD = Size(5, 5)  # that can be seen as a graph
UNWEIGHTED, WEIGHTED, ESTIMATING = "bfs", "dijkstra", "astar"  # the searches that a graph begins with
APART = 2.3  # radii between the middles of two nodes


def board_as_graph(scene: Scene, with_estimates: bool) -> Scene:
    """Return the scene with a node for each open square and an edge for each move, laid out afresh."""
    if scene.size.longest > LARGEST_BOARD.longest:
        raise InputError(
            f"only boards up to {LARGEST_BOARD} can be shown as a graph, and this one is {scene.size}: "
            "make it smaller first"
        )
    board, edges = scene.board, list[Edge]()
    for first, second in combinations(board.nodes().tolist(), 2):
        there, back = (
            Edge(board.name(a), board.name(b), Decimal(board.cost(a, b)), is_one_way=True)
            for a, b in ((first, second), (second, first))
        )
        if second in board.moves_from(first):
            edges += [there._replace(is_one_way=False)] if there.weight == back.weight else [there, back]
    graph = laid_out(map(board.name, board.nodes().tolist()), edges)
    if scene.end and with_estimates:
        guesses = board.estimates(board.cell(scene.end))
        graph = graph.with_estimates({board.name(at): Decimal(int(guesses[at])) for at in board.nodes()})
    start, end = (at and graph.place_of(scene.name(at)) for at in (scene.start, scene.end))
    return Scene(own_graph=graph, start=start, end=end, search=scene.search)


class GraphEditor:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self._chosen: tuple[Tool, list[str]] | None = None  # a node's name, or an edge's two, and with what

    @property
    def graph(self) -> OwnGraph:
        return self.editor.scene.own_graph or OwnGraph()

    @property
    def _names(self) -> list[str]:
        return self._chosen[1] if self._chosen and self._chosen[0] is self.editor.tool else []

    @property
    def vertex(self) -> Vertex | None:
        """The node that is chosen."""
        names = self._names
        return next((vertex for vertex in self.graph.vertices if [vertex.name] == names), None)

    @property
    def edge(self) -> Edge | None:
        """The edge that is chosen."""
        names = self._names
        if sum(vertex.name in names for vertex in self.graph.vertices) < 2:
            return None
        first, second = map(self.graph.named, names)
        return self.graph.edge_between(first, second) or self.graph.edge_between(second, first)

    def choose(self, *names: str) -> None:
        """Choose a node, an edge by its ends, or nothing."""
        self._chosen = self.editor.tool, list(names)

    def _set(self, graph: OwnGraph) -> None:
        scene = self.editor.scene.with_graph(graph)
        gains_weights = graph.has_costs and not self.graph.has_costs and scene.search == UNWEIGHTED
        self.editor.set(replace(scene, search=WEIGHTED) if gains_weights else scene)

    def click(self, vertex: Vertex) -> None:
        """It is an end, or is chosen, or completes an edge from the one that is chosen."""
        tool, first = self.editor.tool, self.vertex
        if tool is Tool.ENDS:
            self.editor.choose(vertex.place)
        elif tool is Tool.EDGES and first and first != vertex:
            self.join(first.name, vertex.name)
        elif tool is Tool.EDGES and first:
            self.choose()
        else:
            self.choose(vertex.name)

    def _free(self, place: Place, but: str = "") -> Place | None:
        """Return the place, kept on the sheet, unless another node is too near it."""
        radius = usual_radius(self.graph.node_limit + 1)
        x, y = (
            round(min(max(1.4 * radius, at), side - 1.4 * radius))
            for at, side in zip(place, SHEET, strict=True)
        )
        others = (vertex.place for vertex in self.graph.vertices if vertex.name != but)
        return (x, y) if all(dist((x, y), other) >= APART * radius for other in others) else None

    def add(self, place: Place, is_chosen: bool) -> None:
        self.choose()
        if free := self._free(place):
            self._set(self.graph.with_node(free))
            if is_chosen:
                self.choose(self.graph.name(self.graph.node_at(free)))

    def move(self, name: str, place: Place, even_if_crowded: bool = False) -> None:
        """A node that passes over another waits where it last had room."""
        if free := place if even_if_crowded else self._free(place, but=name):
            self._set(self.graph.with_places({name: free}))

    def join(self, first: str, second: str) -> None:
        """Choose the edge between them, which is made if there is none. Among one-way edges it is one too."""
        ends = self.graph.named(first), self.graph.named(second)
        if not self.graph.edge_between(*ends):
            is_directed = {edge.is_one_way for edge in self.graph.edges} == {True}
            is_one_way = is_directed or bool(self.graph.edge_between(*ends[::-1]))
            self._set(self.graph.with_edge(Edge(first, second, is_one_way=is_one_way)))
        self.choose(first, second)

    def rename(self, name: str) -> None:
        if vertex := self.vertex:
            self._set(self.graph.with_changed_node(vertex.name, vertex._replace(name=name)))
            self.choose(name)

    def set_estimate(self, estimate: Decimal) -> None:
        if vertex := self.vertex:
            self._set(self.graph.with_changed_node(vertex.name, vertex._replace(estimate=estimate)))

    def add_estimates(self, estimates: Mapping[str, Decimal]) -> None:
        """The other nodes keep theirs."""
        kept = {name: estimate for name, _, estimate in self.graph.vertices}
        scene = self.editor.scene.with_graph(self.graph.with_estimates({**kept, **estimates}))
        self.editor.set(
            replace(scene, search=ESTIMATING) if scene.search in (UNWEIGHTED, WEIGHTED) else scene
        )

    def make_two_way(self) -> None:
        graph = self.graph
        for edge in graph.edges:
            if (
                edge.is_one_way
                and (back := graph.edge_between(*graph.ends_of(edge)[::-1]))
                and back.weight != edge.weight
            ):
                raise InputError(f"{edge.name} and {back.name} have different weights: delete one first")
        edges = {frozenset(edge[:2]): edge._replace(is_one_way=False) for edge in graph.edges}
        self._set(replace(graph, edges=tuple(edges.values())))

    def set_weight(self, weight: Decimal) -> None:
        if edge := self.edge:
            self._set(self.graph.with_edge(edge._replace(weight=weight), in_place_of=edge))

    def turn(self) -> None:
        """Make the edge one-way as it was drawn, then the other way, and then two-way again."""
        if edge := self.edge:
            first, second = self._names
            if not edge.is_one_way:
                turned = Edge(first, second, edge.weight, is_one_way=True)
            elif edge.first == first:
                turned = Edge(second, first, edge.weight, is_one_way=True)
            else:
                turned = edge._replace(is_one_way=False)
            self._set(self.graph.with_edge(turned, in_place_of=edge))

    def delete(self) -> None:
        if edge := self.edge:
            self._set(self.graph.without_edge(edge))
        elif vertex := self.vertex:
            self._set(self.graph.without_node(vertex.name))
        self.choose()

    def lay_out(self) -> None:
        fresh = laid_out((vertex.name for vertex in self.graph.vertices), self.graph.edges)
        self._set(self.graph.with_places({vertex.name: vertex.place for vertex in fresh.vertices}))
