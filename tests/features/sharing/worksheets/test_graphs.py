"""Worksheets on graphs, read back from the PDFs."""

import re

import networkx as nx
import pytest
from hypothesis import given

from explorer.app.documents import parse_document
from explorer.cli import main
from explorer.features.sharing.worksheets.exam import exercises_on
from explorer.features.sharing.worksheets.exercise_page import _legend
from explorer.features.sharing.worksheets.exercises import versions
from explorer.features.sharing.worksheets.graph_page import _rows
from explorer.features.sharing.worksheets.graph_rules import instructions
from explorer.features.sharing.worksheets.options import PAPERS, ExerciseKind, Options
from explorer.features.sharing.worksheets.paper import Paper
from explorer.formats.kinds import parse_board
from explorer.formats.scenes import scene_from
from explorer.playback.table import table_of
from explorer.view import symbols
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
    assert main(["worksheet", str(tmp_path / "no.pdf"), "--from", str(large), "--start", "n0"]) == 2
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


def rules_for(text, **fields):
    scene = scene_from(fields, parse_document(text).scene)
    return instructions(exercises_on(scene, Options())[0].snapshot)


def by_the_rules(edges, start, end, search):
    """The rows that a student writes, who has only the printed rules: what is taken, waiting and visited."""
    backwards = {node: [other for other in edges if node in edges[other]] for node in edges}
    sides = [([start], [] if search == "dfs" else [start], edges), ([end], [end], backwards)]
    rows, turn = [], 0
    while sides[0][0] and sides[1][0] and (search == "dfs" or not set(sides[0][1]) & set(sides[1][1])):
        if search == "smaller-first":
            turn = len(sides[1][0]) < len(sides[0][0])
        waiting, visited, ways = sides[turn]
        for _ in range(1 if search == "dfs" else len(waiting)):
            node = waiting.pop(0)
            new = sorted(set(ways[node]) - set(visited), key=oracle.order)
            if search != "dfs":
                waiting += new
                visited += new
            elif node in visited:
                continue
            else:
                visited.append(node)
                waiting[:0] = [] if node == end else new
            rows.append([node, " ".join(waiting) or "–", " ".join(visited)])
            if search == "dfs" and node == end:
                return rows
        turn = search == "bidirectional" and not turn
    return rows


@pytest.mark.parametrize("search", ["bfs", "dfs", "bidirectional", "smaller-first"])
@given(oracle.written_graphs())
def test_the_printed_rules_lead_to_the_key(search, written):
    text, edges, start, end = written
    scene = scene_from({"start": start, "end": end, "search": search}, parse_board(text, "", "graph").scene)
    result = exercises_on(scene, Options())[0].snapshot
    rows = [[cell.text for cell in row.cells[-3:]] for row in _rows(result, table_of(result), True)[1:]]
    assert [row for row in rows if row[0]] == by_the_rules(edges, start, end, search)


def test_the_rules_say_when_to_stop_and_give_an_order_that_is_not_evident():
    rules = rules_for("北京 - 上海\n北京 - 西安\n上海 - 南京", start="北京", end="南京")
    assert "When 南京 joins the queue, take the rest of the current layer, and then stop." in rules
    assert rules.endswith("in this order: 1st 上海, 2nd 北京, 3rd 南京, 4th 西安.")
    assert "1st Åre, 2nd Bo" in rules_for("Bo - Åre", start="Bo")
    assert rules_for(oracle.TOWN, start="A").endswith("A before B, and 2 before 10.")


def test_a_maze_keeps_its_own_ends_beside_a_graph(tmp_path, town, capsys):
    (maze := tmp_path / "maze.txt").write_text("S.#\n#.E\n")
    command = ["worksheet", str(tmp_path / "no.pdf"), "--from", str(town[1]), str(maze)]
    assert main(command) == 2 and "add --start A, or the line “Start: A”" in capsys.readouterr().err
    assert main([*command, "--start", "Q"]) == 2 and "no node 'Q'" in capsys.readouterr().err
    sheet = words(printed(tmp_path, *town[:2], maze, *town[2:])[0])
    assert "Start at A." in sheet and "from a2 to c1" in sheet and "1 square up, down, left or right" in sheet
    town[1].write_text(f"Start: B\nEnd: E\n{oracle.TOWN}")
    assert "Start at B. Stop as soon as you take E" in words(printed(tmp_path, *town[:2], maze)[0])


def test_every_list_has_commas_if_any_name_has_a_space(tmp_path):
    (path := tmp_path / "ports.txt").write_text("Acre: Eilat, Haifa\nHaifa -> Tel Aviv")
    assert "Acre Eilat, Haifa Acre, Eilat, Haifa" in words(
        printed(tmp_path, "--from", path, "--start", "Acre")[1]
    )


def test_greedy_search_lists_its_queue_by_estimate_and_then_by_name(tmp_path):
    (path := tmp_path / "star.txt").write_text("A: B, C, D, E")
    ends = "--start", "A", "--end", "E", "--search", "greedy"
    key = printed(tmp_path, "--from", path, *ends, "--estimate", "B=5", "C=2", "D=2")[1]
    assert "1 A E C D B A B C D E 2 E C D B A B C D E" in words(key)


@pytest.mark.parametrize("piece", ["knight", "step"])
def test_the_legend_shows_the_piece_that_is_on_the_board(piece):
    paper = Paper(PAPERS["a4"], "Test", None)
    _legend(paper, 100, [scene_from({"piece": piece})], False, True)
    drawn = repr(paper.drawing.shapes)
    for name in ("knight", "step"):
        assert (repr(symbols.piece(name, paper.drawing.px(12), False, True)) in drawn) == (name == piece)
