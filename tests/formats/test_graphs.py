"""Graphs as people write them, their layout, and their scenes."""

import json
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import open_document, parse_document
from explorer.board import layout
from explorer.board.graph_editor import board_as_graph
from explorer.board.own_graph import MAX_EDGES, MAX_NODES
from explorer.errors import InputError
from explorer.formats.doubts import Doubt
from explorer.formats.kinds import parse_board
from explorer.formats.scenes import format_scene, parse_scene, scene_from
from explorer.view.camera import Camera, SheetView
from explorer.view.graph import plan_for
from explorer.view.rect import Rect
from explorer.view.text import VECTOR_RULER
from tests import oracle
from tests.formats.samples import VERSION_1
from tests.graph_oracle import TOWN, adjacency_of, written_graphs

TRIANGLE = {"A": {"B": 7, "C": 3}, "B": {"A": 7, "C": 2.5}, "C": {"A": 3, "B": 2.5}}
EDGES = [("A", "B", "7"), ("A", "C", "3"), ("B", "C", "2.5")]


def each(form, between="\n"):
    return between.join(form.format(*edge) for edge in EDGES)


SAME_TRIANGLE = [
    *map(
        each, ["{} {} {}", "{}-{}: {}", "{},{},{}", "{}\t{}\t{}", "{}; {}; {}", "{} - {} {}", "{} – {} = {}"]
    ),
    *map(each, ["  {}   {}  {} ", "{}-{} ({})", "{} <-> {} {}", "{}--{}:{}", "- {}, {}, {}", "({}, {}, {})"]),
    *map(
        each, ['"{}","{}","{}"', "{} {} {}  # miles", "{}\xa0{}\xa0{}", "{}-{} {}", "{} {}: {}", "{}-{}, {}"]
    ),
    each("{}-{} {}", ", "),
    *map(each, ["{}，{}，{}", "{}、{}、{}", "{}－{}：{}", "{}-{}（{}）", "{}；{}；{}", "{}؛ {}؛ {}"]),
    each("{}، {}، {}").translate(str.maketrans("2357.", "٢٣٥٧٫")),
    each("{0}-》{1}：{2}\n{1}－＞{0}：{2}"),
    "A：B 7、C 3\nB：A 7，C 2.5\nC：A 3、B 2.5",
    each("{}-{}: {}", ", "),
    each("{} {} {}", "; "),
    each("{};{};{}").replace(".", ","),
    each("{} {} {}").replace(".", ","),
    each("{} - {}: {}").replace(".", ","),
    each("{0} -> {1} {2}\n{1} → {0}: {2}"),
    "from,to,weight\n" + each("{},{},{}") + "\n,,\n",
    "| Node 1 | Node 2 | Cost |\n|---|---|---|\n" + each("| {} | {} | {} |"),
    "Map of the town\n\n" + each("{} {} {}"),
    "Roads\n\nid;Cost;To;From\n" + each("9;{2};{1};{0}"),
    *map(each, ["{}{} = {}", "{}{} {}", "{}{}: {}", "{} - {} - {}", "{}-{}-{}"]),
    "A: B - 7, C - 3\nB: A - 7, C - 2.5\nC: A - 3, B - 2.5",
    *map(each, ["{0} -> {1} - {2}\n{1} -> {0} - {2}", "1. {}-{} {}", "{} – {} – {}"]),
    each("{0} -> {1} {2}\n{1} -> {0} {2}").replace(".", ","),
    each("{}{} = {}", ", "),
    "Nodes: A, B, C\nEdges: " + each("{}-{} {}", ", "),
    "{" + each("('{0}', '{1}'): {2}, ('{1}', '{0}'): {2}", ", ") + "}",
    "3\n" + each("{} {} {}"),
    "Edges:\n" + each("{}-{}: {}"),
    "3 3\n" + each("{} {} {}"),
    "```\n" + each("{} {} {}") + "\n```",
    "A: B 7, C 3\nB: A 7, C 2.5\nC: A 3, B 2.5",
    "A: B(7) C(3)\nB: A(7) C(2.5)\nC: (A, 3), (B, 2.5)",
    "A -> B: 7, C: 3\nB -> A: 7, C: 2.5\nC -> A=3, B=2.5",
    json.dumps(TRIANGLE),
    json.dumps(TRIANGLE, indent=2).replace('"', "“"),
    f"graph = {TRIANGLE!r}  # as in the book",
    repr({node: list(own.items()) for node, own in TRIANGLE.items()}),
    "edges = [" + each("('{}', '{}', {})", ",\n  ") + "]",
    ",A,B,C\nA,-,7,3\nB,7,-,2.5\nC,3,2.5,-",
    "Town;A;B;C\nA;0;7;3\nB;7;0;2,5\nC;3;2,5;0",
    "\tA\tB\tC\nA\t\t7\t3\nB\t7\t\t2.5\nC\t3\t2.5",
    "   A  B   C\nA inf 7 3\nB 7 ∞ 2.5\nC 3 2.5 INF",
    "A,B,C\n0,7,3\n7,0,2.5\n3,2.5,0",
    "Distances in miles\n| | A | B | C |\n|--|--|--|--|\n"
    "| A | – | 7 | 3 |\n| B | 7 | – | 2.5 |\n| C | 3 | 2.5 | – |",
]


def read(text, name="a.txt"):
    return parse_document(text, Path(name))


@pytest.mark.parametrize("text", SAME_TRIANGLE)
def test_the_same_graph_in_many_ways(text):
    scene, account = read(text)
    assert adjacency_of(scene.own_graph) == TRIANGLE and scene == read(SAME_TRIANGLE[0]).scene
    assert scene.search == "dijkstra" and "3 nodes and 3 edges" in account


@pytest.mark.parametrize(
    "text",
    [
        "A -> B\nB -> C\nC -> B",
        "A→B→C\nB <- C",
        "A -> B, B - C",
        "A: B\nB: C\nC: B",
        "A: [B]\nB: [C]\nC: [B]",
        '{"A": ["B"], "B": ["C"], "C": ["B"]}',
        "{'A': {'B'}, 'B': ('C',), 'C': ['B'],}",
        ",A,B,C\nA,0,1,0\nB,0,0,1\nC,0,1,0",
    ],
)
def test_an_entry_whose_reverse_is_absent_is_one_way(text):
    scene, account = read(text, "a.json" if text[0] == "{" else "a.txt")
    assert adjacency_of(scene.own_graph) == {"A": {"B": 1}, "B": {"C": 1}, "C": {"B": 1}}
    assert scene.search == "bfs" and "One-way: A → B." in account


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("A B 7", {"A": {"B": 7}, "B": {"A": 7}}),
        ("A B 7\nC D 2", {"A": {"B": 7}, "B": {"A": 7}, "C": {"D": 2}, "D": {"C": 2}}),
        ("A B\nB C", {"A": {"B": 1}, "B": {"A": 1, "C": 1}, "C": {"B": 1}}),
        ("1: 2 3\n2: 3", {"1": {"2": 1, "3": 1}, "2": {"3": 1}, "3": {}}),
        ("1 -> 2, 3, 4", {"1": {"2": 1, "3": 1, "4": 1}, "2": {}, "3": {}, "4": {}}),
        (
            "Room 1 -> Room 2\nRoom 2 -> Room 3",
            {"Room 1": {"Room 2": 1}, "Room 2": {"Room 3": 1}, "Room 3": {}},
        ),
        ("Room 1 -> Room 2 5", {"Room 1": {"Room 2": 5}, "Room 2": {}}),
        ("Room 1: Room 2", {"Room 1": {"Room 2": 1}, "Room 2": {}}),
        (
            "Node 1, Node 2\nNode 2, X",
            {"Node 1": {"Node 2": 1}, "Node 2": {"Node 1": 1, "X": 1}, "X": {"Node 2": 1}},
        ),
        ("Road map\nA B\nB C", {"A": {"B": 1}, "B": {"A": 1, "C": 1}, "C": {"B": 1}}),
        ("A: B, C.", {"A": {"B": 1, "C": 1}, "B": {}, "C": {}}),
        ("A -> B\nStart: A\nGoal: B", {"A": {"B": 1}, "B": {}}),
        ("Start: A\nA: Goal", {"Start": {"A": 1}, "A": {"Goal": 1}, "Goal": {}}),
        ("S -> 1\n1 -> T", {"S": {"1": 1}, "1": {"T": 1}, "T": {}}),
        ("Directed graph\nA B 7\nB C 2", {"A": {"B": 7}, "B": {"C": 2}, "C": {}}),
        ("Undirected\nA B 7", {"A": {"B": 7}, "B": {"A": 7}}),
        ("Source,Target,Type,Weight\nA,B,Directed,7", {"A": {"B": 7}, "B": {}}),
        ("Edge,Weight\nAB,7", {"A": {"B": 7}, "B": {"A": 7}}),
        ("A: B\nStart: A\nGoal: B", {"A": {"B": 1}, "B": {}}),
        ("1-2: 4", {"1": {"2": 4}, "2": {"1": 4}}),
        ("{0: [(1, 5)], 1: []}", {"0": {"1": 5}, "1": {}}),
        ("New York -> St. John's: 0", {"New York": {"St. John's": 0}, "St. John's": {}}),
        ("Stoke-on-Trent Köln 9", {"Stoke-on-Trent": {"Köln": 9}, "Köln": {"Stoke-on-Trent": 9}}),
        ("a1 b3 2\nb3 d4 1", {"a1": {"b3": 2}, "b3": {"a1": 2, "d4": 1}, "d4": {"b3": 1}}),
        ("start end 4", {"start": {"end": 4}, "end": {"start": 4}}),
        ("{'start': {'fin': float('inf'), 'a': 2}}", {"start": {"a": 2}, "a": {}}),
    ],
)
def test_what_could_be_taken_for_something_else(text, edges):
    assert adjacency_of(read(text).scene.own_graph) == edges


def test_loops_repeats_lone_nodes_and_twins_are_named():
    scene, account = read("A B 7\nA B 2\nB B 1\nb A 1\nZ\nh(A) = 2.5")
    assert adjacency_of(scene.own_graph) == {"A": {"B": 2, "b": 1}, "B": {"A": 2}, "b": {"A": 1}, "Z": {}}
    assert all(
        it in account for it in ("loop at B", "lowest weight: A – B", "Z has no edge", "B and b are two")
    )
    assert scene.own_graph.vertices[0].estimate == 2.5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A B 7\nB C -2\nC D 1", "line 2: a weight cannot be negative, but -2 is. Dijkstra"),
        ("A-B: 7\nB-C: −2", "line 2: a weight cannot be negative"),
        ("A - B: 7\nB - C -2", "line 2: a weight cannot be negative"),
        ("A,B,-7", "line 1: a weight cannot be negative"),
        ('{"A": {"B": -1}}', "line 1: a weight cannot be negative"),
        (",A,B\nA,0,-1\nB,1,0", "line 2, column B: a weight cannot be negative"),
        ("A B 7\nB C\nC D 1", "line 2: the edge from B to C has no weight"),
        ("A B 7\nB C seven\nC D 1", "line 2: a weight must be a number"),
        ("A B 7\nB C 1,200", "line 2: '1,200' could be a decimal or in the thousands"),
        ("A B 7\nNew York B 3\nC D 1", "line 2: it has 4 parts"),
        ("A -> B\nB ->", "line 2: a node is missing"),
        ('{"A": {"B": 7},\n"B": {"C" 2}}', "line 2: the dictionary is broken"),
        ("A -> B\n1 -> 2, 7", "line 2: '2, 7' could be two nodes, or a node and a weight"),
        ("A: B-7, C-3\nB: C-2\nC: A-1", "line 1: B-7 could be a node, or a node and a weight"),
        ("A -5-> B\nB -> C", "line 1: 'A -5' cannot be a node’s name"),
        ("from,to,km,minutes\nA,B,1,2", "line 1: several columns could be the weights"),
        ("Leeds York\nYork Hull 3\nHull Ely 4", "line 1: the edge from Leeds to York has no weight"),
        ("New York Los Angeles 27\nYork Hull 3\nHull Ely 4", "line 1: it has 5 parts"),
        *(
            (text, "or a node and a weight")
            for text in (
                "A-B: 7 km\nB-C: 2 km",
                "A -> B 7km",
                "A -> B weight 7",
                "A: B, 7, C, 3",
                "A-B - 7",
                "A: B7\nB: A7",
            )
        ),
        *((text, "does not look like a node") for text in ("A: B, C and D", "A: B and C", "A -> B -> None")),
        ("A -> B 1,200", "a decimal or in the thousands"),
        ("Hall - Room 2\nRoom 2 - Lab 3", "could be a weight, or part of a name"),
        ("Parent,Child\nAnn,Bob\nBob,Cy\nCy,Ann", "line 1 could be a heading or an edge"),
        ("{'A': [0, 7], 'B': [7, 0]}", "line 1: 0 could be a node or a weight"),
        ("A B 7km\nB C 2km", "line 1: a weight must be a number"),
        ("graph = {'A': {'B': 1}}\nprint(graph)", "line 2: there is more text after the graph"),
        ("A: B7, C3\nB: C2", "B7 could be a node, or a node and a weight"),
        ("A -> B -> C\nB -> A -> D\nC -> A\nD -> B", "line 1 could be a route or a list of neighbours"),
        ("A B 0.0000001", "6 decimals"),
        ("A B 999999999\nB C 0.5", "too many digits to add up exactly"),
        ("A B C\nA 0 1 2\nB 1 0\nC 1 1 0", "line 3 has 2 cells for 3 nodes"),
        ("\n".join(f"n{it} n{it + 1} 1" for it in range(MAX_NODES)), "up to 200 nodes, not 201"),
        (
            "\n".join(f"n{a} n{b} 1" for a, b in [*combinations(range(50), 2)][: MAX_EDGES + 1]),
            "up to 1,000 edges",
        ),
        ("A B 7\n" * 100_000, "up to 5,000 lines"),
    ],
    ids=lambda it: it[:30],
)
def test_a_mistake_is_named_with_its_place(text, cause):
    with pytest.raises(InputError) as error:
        read(text)
    assert cause in str(error.value)


@pytest.mark.parametrize("text", ["1 2 7\n2 3 1\n1 3 9", "1,2\n2,3\n3,4\n", ",1,2\n1,0,5\n2,5,0"])
def test_numbers_alone_are_asked_about(text):
    readings = read(text).readings
    assert readings["graph"].read().scene.own_graph and "maze" in readings


@pytest.mark.parametrize(
    "text",
    [
        "XXXXX\nXS GX\nXXXXX",
        "S . .\n. # .\n. . G",
        "1 1 1\n1 9 1\n1 1 1",
        "S 1 2\n3 4 G",
        "Level one - easy\nXXXXX\nXS GX\nXXXXX",
        "Marsh: week two\n1 2 3\n4 5 6\n7 8 9",
    ],
)
def test_a_maze_stays_a_maze(text):
    assert read(text).scene.own_graph is None


@given(
    st.lists(st.sampled_from([*"AB12 ,;:-\n\t{}[]()'\"=.|#", "->", "inf", "h(A)"]), max_size=24).map("".join)
)
def test_any_text_gives_a_graph_that_can_be_saved_or_an_error(text):
    try:
        found = parse_board(text, "", "graph")
    except InputError:
        return
    scene = (found.readings["one-way"].read() if isinstance(found, Doubt) else found).scene
    assert parse_scene(format_scene(scene)) == scene


@given(written_graphs())
def test_a_scene_keeps_everything(written):
    text, edges, start, end = written
    scene = scene_from(
        {"graph": text, "start": start, "end": end, "estimates": {start: 0.125}, "places": {end: [3, 4]}}
    )
    assert adjacency_of(scene.own_graph) == edges and scene.end == (3, 4)
    assert parse_scene(format_scene(scene)) == scene


def test_version_3_of_a_graph():
    path = VERSION_1.with_name("version-3") / "graph.json"
    scene = open_document(path)
    assert adjacency_of(scene.own_graph) == {
        "A": {"B": 2.5},
        "B": {"A": 2.5, "Zoë": 0},
        "Lone": {},
        "Zoë": {},
    }
    assert format_scene(scene) == path.read_text(encoding="utf-8") and scene.end == (1000, 200)


def crossings(graph):
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = [tuple(map(graph.place, graph.ends_of(edge))) for edge in graph.edges]
    return sum(
        turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )


def text_of(peer):
    chance = Random(1)
    return "\n".join(
        [*(f"n{a} n{b} {chance.randint(1, 99)}" for a, b in peer.edges), *(f"n{it}" for it in peer)]
    )


SHAPES = {
    "town": TOWN,
    "complete": text_of(nx.complete_graph(6)),
    "star": text_of(nx.star_graph(12)),
    "chain": text_of(nx.path_graph(20)),
    "islands": text_of(nx.disjoint_union_all([nx.cycle_graph(3)] * 3 + [nx.empty_graph(3)])),
    "both ways": "s->t 10\nt->y 2\ny->t 3\ns->y 5\ny->z 2.75\nz->y 100",
    "long names": "Wolverhampton,Rimnicu Vilcea,140\nRimnicu Vilcea,Ayr,8\nAyr,Wolverhampton,1\nAyr,Ely,2",
    **{
        f"random {seed}": text_of(nx.gnm_random_graph(8 + 3 * seed, 12 + 5 * seed, seed)) for seed in range(4)
    },
}


@pytest.mark.parametrize("name", SHAPES)
def test_no_node_is_on_another_and_no_weight_is_hidden(name):
    graph = read(SHAPES[name]).scene.own_graph
    plan = plan_for(SheetView(Rect(0, 0, 590, 520), 0.92, graph, Camera()), VECTOR_RULER)  # as at 1024 × 768
    assert plan.is_legible and len(plan.weights) == len(graph.edges)
    assert not any(first.overlaps(second) for first, second in combinations(plan.weights.values(), 2))
    assert all(abs(first - second) > 2 * plan.radius for first, second in combinations(plan.centres, 2))
    assert all(
        plan.node_at(complex(*rect.center), slack=rect.h / 3) is None for rect in plan.weights.values()
    )


@pytest.mark.parametrize("peer", [nx.star_graph(MAX_NODES - 1), nx.gnm_random_graph(MAX_NODES, MAX_EDGES, 1)])
def test_at_the_limit_nodes_keep_apart(peer):
    graph = read(text_of(peer)).scene.own_graph
    assert graph.node_limit == MAX_NODES
    assert min(dist(first.place, second.place) for first, second in combinations(graph.vertices, 2)) > 28


def test_the_layout_is_the_same_each_time_and_in_any_order_of_the_lines():
    first = read(SHAPES["random 1"]).scene
    layout._places.cache_clear()
    assert read("\n".join(SHAPES["random 1"].split("\n")[::-1])).scene == first
    assert crossings(read(TOWN).scene.own_graph) == 0


@pytest.mark.parametrize(("size", "most"), [(3, 0), ("3x4", 0), (4, 2), (5, 30)])
def test_a_board_as_a_graph_has_its_moves_and_is_untangled(size, most):
    scene = scene_from({"size": size, "start": "a1", "end": "b3"})
    graph = (seen := board_as_graph(scene, with_estimates=False)).own_graph
    squares = [(x, y) for x in range(scene.size.width) for y in range(scene.size.height)]
    moves = {it: oracle.neighbours(scene.size, it, oracle.JUMPS["knight"], set()) for it in squares}
    assert adjacency_of(graph) == {
        scene.name(it): dict.fromkeys(map(scene.name, moves[it]), 1) for it in squares
    }
    assert crossings(graph) <= most and (seen.name(seen.start), seen.name(seen.end)) == ("a1", "b3")


def test_a_squares_cost_becomes_the_weight_of_the_edges_into_it():
    scene = scene_from({"size": "3x1", "piece": "step", "costs": ["141"]})
    edges = adjacency_of(board_as_graph(scene, with_estimates=False).own_graph)
    assert edges == {"a1": {"b1": 4}, "b1": {"a1": 1, "c1": 1}, "c1": {"b1": 4}}


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("1,0,0\nE,S,1\n", (3, 2)),
        ("1;0;1;0\nK;0;H;1\n0;0;1;1\n1;1;1;0\n", (4, 4)),
        ("1 2 2 8\nS 2 E 6\n", (4, 2)),
        ("#;1;1\nS;G;1\n", (3, 2)),
        ("S;E\n0;1\n1;0\n", (2, 3)),
        ("E S 2\n# # #\n", (3, 2)),
    ],
)
def test_a_small_grid_is_not_taken_for_a_graph_because_of_its_two_ends(text, size):
    found = parse_board(text, ".txt")
    while isinstance(found, Doubt):  # an older lesson takes the first reading
        found = next(iter(found.readings.values())).read()
    assert found.scene.size == size and found.scene.start and found.scene.end
