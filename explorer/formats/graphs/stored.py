"""A graph's keys in a scene file or a lesson."""

from decimal import Decimal

from explorer.board.graph import Place
from explorer.board.layout import laid_out
from explorer.board.own_graph import ONE, Edge, OwnGraph, Vertex, check_counts, plain
from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.formats.doubts import Doubt
from explorer.formats.fields import Fields, field, within
from explorer.formats.graphs.reading import graph_of, read_graph
from explorer.formats.graphs.said import parse_name, parse_weight
from explorer.solver.searches import BFS, DIJKSTRA

_SIGNS = {"-": False, "->": True}  # by each, whether an edge is one-way


def graph_from(fields: Fields, base: Scene) -> Scene:
    """Return `base` with the graph, the places and the estimates that a scene's keys give."""
    places = {
        parse_name(name): _place(name, value) for name, value in field(fields, "places", dict, {}).items()
    }
    with within("the graph"):
        if isinstance(written := fields.get("graph"), str):
            found = graph_of(read_graph(written))
            if isinstance(found, Doubt):
                raise InputError(f"{found.why} Write -> for a one-way edge, or delete one")
            base = found.scene
        elif written is not None:
            listed_edges: list[object] = field(fields, "graph", list, [])
            check_counts(len(places), len(listed_edges))
            edges = tuple(map(_edge, listed_edges))
            if all(edge.first in places and edge.second in places for edge in edges):
                graph = OwnGraph(tuple(Vertex(name, place) for name, place in places.items()), edges)
            else:
                graph = laid_out(places, edges)
            base = Scene(own_graph=graph, search=(DIJKSTRA if graph.has_costs else BFS).name)
    if (own := base.own_graph) is None:
        raise InputError("places and estimates are for a graph, and this is a board")
    with within("the places"):
        own = own.with_places({own.name(own.named(name)): place for name, place in places.items()})
    if fields.get("estimates") is not None:
        with within("the estimates"):
            given: dict[str, object] = field(fields, "estimates", dict, {})
            own = own.with_estimates({name: _number(value, "an estimate") for name, value in given.items()})
    return base.with_graph(own)


def _number(value: object, what: str) -> Decimal:
    if not isinstance(value, str | float) and not (isinstance(value, int) and value.bit_length() < 64):
        raise InputError(f"{what} must be a number, not {quoted(value)}")
    return parse_weight(str(value), what)


def _place(name: str, value: object) -> Place:
    match value:
        case [int(x), int(y)]:
            return x, y
    raise InputError(f"the place of {quoted(name)} must be two whole numbers, as in [300, 450]")


def _edge(value: object) -> Edge:
    match value:
        case [str(first), str(sign), str(second), *weights] if sign in _SIGNS and len(weights) < 2:
            weight = _number(weights[0], "a weight") if weights else ONE
            return Edge(parse_name(first), parse_name(second), weight, _SIGNS[sign])
    raise InputError(f'{quoted(value)} is not an edge: write ["A", "-", "B", 7], or "->" for one way')


def _stored(number: Decimal) -> int | float:
    """A float gives back every digit that a weight may have."""
    return float(number) if "." in plain(number) else int(number)


def graph_fields(graph: OwnGraph) -> dict[str, object]:
    signs = {is_one_way: sign for sign, is_one_way in _SIGNS.items()}
    edges = [
        [first, signs[one_way], second, _stored(weight)] for first, second, weight, one_way in graph.edges
    ]
    fields: dict[str, object] = {"graph": edges, "places": {name: list(at) for name, at, _ in graph.vertices}}
    if graph.has_estimates:
        fields["estimates"] = {name: _stored(estimate) for name, _, estimate in graph.vertices}
    return fields
