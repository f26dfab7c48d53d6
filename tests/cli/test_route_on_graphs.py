"""`route` on graphs, against NetworkX and plain references."""

import csv
import io
import json
from contextlib import redirect_stdout
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.cli import main
from tests import graph_oracle as oracle
from tests.graph_oracle import TOWN, written_graphs
from tests.support import CASES

CORMEN = "s t 10\ns y 5\nt x 1\nt y 2\nx z 4\ny t 3\ny x 9\ny z 2\nz s 7\nz x 6"  # Cormen et al.'s figure


@pytest.fixture(scope="module")
def route(tmp_path_factory):
    path = tmp_path_factory.mktemp("graphs") / "graph.txt"

    def run(text, *arguments, status=0):
        path.write_text(text, encoding="utf-8")
        with redirect_stdout(io.StringIO()) as out:
            assert main(["route", str(path), *arguments]) == status
        return json.loads(out.getvalue(), parse_float=Fraction) if "--json" in arguments else out.getvalue()

    return run


def rows(text):
    return list(csv.reader(text.splitlines()))


@pytest.mark.parametrize("name", ["town.txt", "town.csv"])
def test_the_known_values(name, capsys):
    if not (path := CASES / "graphs" / name).exists():
        pytest.skip("the shared cases are absent")
    told = {}
    for search in ([], ["--search", "bfs"], ["--search", "dfs"]):
        assert main(["route", str(path), "--start", "A", "--end", "F", "--json", *search]) == 0
        told["".join(search[1:])] = json.loads(capsys.readouterr().out)
    assert (told[""]["cost"], told[""]["route"], told[""]["taken"]) == (12, [*"ACBDEF"], [*"ACBDEF"])
    assert (told["bfs"]["moves"], told["bfs"]["route"], told["dfs"]["taken"]) == (3, [*"ABDF"], [*"ABCDEF"])


@given(written_graphs(), st.lists(st.sampled_from(["0", "0.5", "2", "9"]), min_size=7, max_size=7))
def test_all_seven_searches_on_random_graphs(route, written, guesses):
    text, edges, start, end = written
    peer = nx.DiGraph({node: {to: {"weight": it} for to, it in own.items()} for node, own in edges.items()})
    typed = dict(zip(edges, guesses, strict=False))
    estimates = {name: Fraction(guess) for name, guess in typed.items()}
    options = ["--start", start, "--end", end, "--json", "--estimate", *map("=".join, typed.items())]
    searches = ["dijkstra", "astar", "greedy", "dfs", "bfs", "bidirectional", "smaller-first"]
    told = {search: route(text, *options, "--search", search) for search in searches}
    references = {
        "dijkstra": oracle.best_first(edges, start, end)[::2],
        "astar": oracle.best_first(edges, start, end, estimates)[::2],
        "greedy": oracle.best_first(edges, start, end, estimates, counts_costs=False)[::2],
        "dfs": oracle.recursive(edges, start, end),
    }
    for search, (taken, previous) in references.items():
        assert (told[search]["taken"], told[search]["route"]) == (taken, oracle.way_to(end, previous)), search
    visits, previous = oracle.queue(edges, start)
    assert told["bfs"]["taken"] == visits[: len(told["bfs"]["taken"])]
    assert told["bfs"]["route"] == oracle.way_to(end, previous)
    if not nx.has_path(peer, start, end):
        assert {(it["moves"], it["cost"], len(it["route"])) for it in told.values()} == {(None, None, 0)}
        return
    assert told["dijkstra"]["cost"] == nx.dijkstra_path_length(peer, start, end)
    shortest = list(nx.all_shortest_paths(peer, start, end))
    for search in searches[4:]:
        assert told[search]["route"] in shortest and told[search]["routes"] == len(shortest)
    for it in told.values():
        assert (it["moves"], it["cost"]) == (len(it["route"]) - 1, oracle.cost_of(edges, it["route"]))


@given(written_graphs())
def test_the_table_with_no_end_has_every_distance(route, written):
    text, edges, start, _ = written
    taken, distances, previous = oracle.best_first(edges, start, None)
    heading, *table = rows(route(text, "--start", start, "--table"))
    assert heading[:4] == ["node", "distance", "previous", "taken"]
    assert [row[0] for row in table] == sorted(edges, key=oracle.order)
    for name, distance, before, number, *_ in table:
        assert (Fraction(distance) if distance else None, before or None) == (
            distances.get(name),
            previous.get(name),
        )
        assert number == (str(taken.index(name) + 1) if name in taken else "")


def test_the_tables_of_the_town(route):
    ends = "--start", "A", "--end", "F", "--table"
    assert rows(route(TOWN, *ends))[4] == ["D", "9", "B", "4", "12", "C"]
    with_estimates = rows(route(TOWN, *ends, "--search", "astar", "--estimate", "D=2.5"))
    assert with_estimates[0][3:5] == ["estimate", "total"] and with_estimates[4][:5] == [
        "D",
        "9",
        "B",
        "2.5",
        "11.5",
    ]
    by_queue, by_stack = (rows(route(TOWN + "G", *ends, "--search", it)) for it in ("bfs", "dfs"))
    assert by_queue[0] == ["node", "distance", "previous", "step", "queue", "visited"]
    assert by_queue[2] == ["B", "1", "A", "2", "C D", "A B C D"] and by_queue[-2:] == [
        [*"F3D", *[""] * 3],
        ["G", *[""] * 5],
    ]
    assert by_stack[2] == ["B", "1", "A", "2", "C D C", "A B"]


def test_a_boards_table(capsys):
    assert main(["route", "--start", "a1", "--end", "b3", "--search", "dijkstra", "--table"]) == 0
    assert [row[:3] for row in rows(capsys.readouterr().out)[1:]] == [
        ["a1", "0", ""],
        ["b3", "1", "a1"],
        ["c2", "1", "a1"],
    ]


def test_a_list_with_a_weight_for_each_way_is_asked_about(route, capsys):
    route(CORMEN, "--start", "s", "--end", "x", status=2)
    assert "--edges one-way" in capsys.readouterr().err
    table = rows(route(CORMEN, "--start", "s", "--table", "--edges", "one-way"))[1:]
    assert [row[:2] for row in sorted(table, key=lambda row: row[3])] == [
        [*it] for it in ("s0", "y5", "z7", "t8", "x9")
    ]


def test_numbers_alone_may_be_a_maze_or_a_graph(route, capsys):
    text = "1 2 7\n2 3 1\n1 3 9\n"
    route(text, "--start", "1", "--end", "3", status=2)
    assert all(option in capsys.readouterr().err for option in ["--as graph"])
    assert route(text, "--start", "1", "--end", "3", "--as", "graph", "--json")["cost"] == 8
    assert route(text, "--start", "a3", "--end", "c3", "--json")["cost"] == 9  # a square is no node


def test_an_estimate_that_is_too_high_is_named_and_the_code_is_not_blamed(route):
    said = route(TOWN, "--start", "A", "--end", "F", "--search", "astar", "--estimate", "B=20")
    assert "cost 13" in said and "the best costs 12" in said and "changed" not in said
    assert "The estimate at B is too high: it says 20, and the true cost is 7." in said
    exact = route(TOWN, "--start", "A", "--end", "F", "--search", "astar", "--estimate", "B=7")
    assert "cost 12" in exact and "too high" not in exact


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--end", "Z"], "no node 'Z': the graph has A, B, C, D, E, F"),
        (["--estimate", "Q=1"], "no node 'Q'"),
        (["--estimate", "B=-1"], "an estimate cannot be negative"),
        (["--estimate", "B"], "as in A=7"),
        (["--estimate", "B=1", "B=2"], "appears twice"),
        (["--piece", "king"], "a graph has no piece"),
        (["--stars", "a1"], "needs a board"),
    ],
)
def test_options_that_do_not_fit(route, capsys, arguments, cause):
    route(TOWN, "--start", "A", *arguments, status=2)
    assert cause in capsys.readouterr().err
