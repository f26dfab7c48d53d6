"""Worksheets on graphs, read back from the PDFs."""

import re

import networkx as nx
import pytest

from explorer.cli import main
from explorer.features.sharing.worksheets.exercises import versions
from explorer.features.sharing.worksheets.options import ExerciseKind, Options
from tests import graph_oracle as oracle
from tests.features.sharing.worksheets.test_own import check_margins, printed, words
from tests.formats.test_graphs import crossings, text_of


@pytest.fixture
def town(tmp_path):
    (path := tmp_path / "town.txt").write_text(oracle.TOWN)
    return "--from", path, "--start", "A", "--end", "F"


def test_the_sheet_has_an_empty_table_and_the_key_a_full_one(tmp_path, town):
    sheet, key = map(words, printed(tmp_path, *town))
    assert "Node Distance Previous Taken A B C D E F" in sheet and "12" not in sheet and "→" not in sheet
    assert "A 0 – 1st B 7 5 A C 3rd C 3 A 2nd D 12 9 C B 4th E 11 10 C D 5th F 15 12 D E 6th" in key
    assert "A → C → B → D → E → F" in key and "Cost 12" in key and "knight jumps" not in sheet


def test_an_a_star_scene_gets_an_a_star_question_with_its_estimates(tmp_path, town):
    sheet, key = map(words, printed(tmp_path, *town, "--search", "astar", "--estimate", "B=20", "D=2.5"))
    assert "Trace the search: A*" in sheet and "h = 2.5" in sheet and "too high" not in sheet
    assert "Estimate Total Taken A 0 B 20 C 0 D 2.5" in sheet and "The estimate at B is too high" in key


def test_a_star_on_a_board_too(tmp_path):
    (maze := tmp_path / "marsh.txt").write_text("S9E\n111\n")
    sheet, key = map(words, printed(tmp_path, "--from", maze, "--search", "astar", "--kinds", "queue"))
    assert "Trace A*" in sheet and re.search(r"3 2 1 2 1 0", sheet)
    assert "a2 adds b2:9+1 a1:1+3" in key


@pytest.mark.parametrize("search", ["bfs", "dfs", "greedy", "bidirectional"])
def test_a_table_of_steps(tmp_path, town, search):
    sheet, key = printed(tmp_path, *town, "--search", search)
    check_margins(key)
    assert "– A" in words(sheet) and "B C" not in words(sheet).split("Visited")[1] and "B C" in words(key)


def test_a_large_graph_has_a_page_to_itself_and_a_larger_one_is_refused(tmp_path, town, capsys):
    (large := tmp_path / "large.txt").write_text(
        text_of(nx.path_graph(26)).replace("n0", "A").replace("n25", "F")
    )
    _, key = printed(tmp_path, *town[:2], large, *town[2:])
    check_margins(key)
    assert len(key) == 2 and "26th" in words(key)
    large.write_text(text_of(nx.path_graph(27)))
    assert main(["worksheet", str(tmp_path / "no.pdf"), "--from", str(large)]) == 2
    assert "up to 26 nodes" in capsys.readouterr().err


@pytest.mark.parametrize("level", [1, 2, 3])
def test_made_up_graphs(level):
    options = Options(level=level, kinds=(ExerciseKind.GRAPH,), versions=5, count=4)
    scenes = [exercise.scene for version in versions(options) for exercise in version]
    assert len({scene.own_graph.edges for scene in scenes}) == 20
    for scene in scenes:
        edges, start, end = (
            oracle.adjacency_of(scene.own_graph),
            scene.name(scene.start),
            scene.name(scene.end),
        )
        peer = nx.Graph({node: {to: {"weight": it} for to, it in own.items()} for node, own in edges.items()})
        assert len(list(nx.all_shortest_paths(peer, start, end, "weight"))) == 1
        tables = [oracle.best_first(edges, start, end, most=steps)[1] for steps in range(len(edges) + 1)]
        assert any(distance > tables[-1][node] for table in tables for node, distance in table.items())
        assert crossings(scene.own_graph) == 0


def test_made_up_graphs_are_printed_with_a_title_of_their_own(tmp_path):
    sheet, key = printed(tmp_path, "--kinds", "graph", "--level", "3", "--versions", "2", "--count", "2")
    check_margins(key)
    assert len(sheet) == 2 and words(sheet).count("Searching a graph") == 2 and words(key).count("8th") == 4
