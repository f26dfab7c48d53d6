"""A teacher's graph in the window: pasted, drawn, stepped through beside its table, and exported."""

import pygame
import pytest

from explorer.app.documents import open_document
from explorer.board.graph import Side
from explorer.cli import main
from explorer.formats.scenes import scene_from
from explorer.playback.table import plain_rows
from explorer.solver.searches import scene_searches
from explorer.trace.trace import Trace
from explorer.view.shapes import Box
from explorer.view.theme import LIGHT
from tests import eyes
from tests.graph_oracle import TOWN, adjacency_of
from tests.user import User

SMALL = 1024, 768
ENDS = {"graph": TOWN, "start": "A", "end": "F"}
PLACES = (120, 450), (420, 750), (420, 150), (780, 750), (780, 150), (1080, 450)


def edges(user):
    return adjacency_of(user.scene.own_graph)


def table(user):
    """Its rows as they are read, with ~ before a value that has a line through it."""
    head = next(
        line.pixels for line in user.written() if line.text in ("Node", "Step") and line.pixels.y < 650
    )
    strokes = [pygame.Rect(it[:4]) for it in user.shapes() if isinstance(it, Box) and it.fill == LIGHT.muted]
    rows = {}
    for text, at, _ in user.written():
        if at.x >= head.x - 2 and head.bottom <= at.centery < user.app.size[1] - 70:
            row = next((y for y in rows if abs(y - at.centery) < 6), at.centery)
            rows.setdefault(row, []).append("~" * (at.collidelist(strokes) >= 0) + text)
    return [" ".join(cells).strip() for cells in rows.values()]


def fill_of(user, name):
    x, y = user.position(name)
    return eyes.colour_at(user.surface(), (x - 18, y + 8))


def test_a_pasted_graph_is_two_clicks_from_its_table():
    user = User(window_size=SMALL)
    user.paste(TOWN)
    assert "Click a start node" in user.text and "6 nodes and 9 edges" in user.text
    user.click("@A", "@F")
    user.press("Home", *["Right"] * 5)
    user.wait(2)
    assert (
        "Take D: distance 9 Through D, E costs 9 + 1 = 10, which beats 11. "
        "F is reached for the first time: 9 + 6 = 15. B and C are done, so they stay as they are."
    ) in user.text
    assert table(user) == [
        "A 0 – 1st",
        "B ~7 5 ~A C 3rd",
        "C 3 A 2nd",
        "D ~12 9 ~C B 4th",
        "E ~11 10 ~C D",
        "F 15 D",
    ]
    assert "E 10 E 11 D 12 F 15" in user.text
    solid, tint = LIGHT.start
    assert [fill_of(user, f"@{name}") for name in "BEF"] == [tint, solid, solid]
    user.check_layout()
    user.press("Left")
    assert "Skip the old entry for B" in user.text and table(user)[4:] == ["E 11 C", "F ∞ –"]
    assert fill_of(user, "@F") == LIGHT.card
    assert user.result() == "A → F: 5 moves, cost 12"
    user.wait(3)
    on_route, off_route = ([user.position(f"@{name}") for name in pair] for pair in ("CB", "AB"))
    assert (
        eyes.share_in(user.surface(), LIGHT.ink, *on_route)
        > 0.4
        > 0.1
        > eyes.share_in(user.surface(), LIGHT.ink, *off_route)
    )


def test_the_other_searches_have_a_row_for_each_step():
    user = User(**ENDS, search="bfs")
    user.press("Home", "Right", "Right")
    assert table(user) == ["0 – A A", "1 A B C A B C", "2 B C D A B C D"]
    assert "D joins the queue, at 1 + 1 = 2 moves. A and C have already been visited." in user.text
    user.click("Which search", "Depth first")
    user.press("Home", "Right", "Right")
    assert table(user)[1:] == ["1 A B C A", "2 B C D C A B"] and "with C on top" in user.text


@pytest.mark.parametrize("search", scene_searches())
@pytest.mark.parametrize("size", [SMALL, (1280, 800)])
def test_every_search_fits_and_speaks_of_nodes(search, size):
    user = User(window_size=size, **ENDS, search=search, estimates={"B": 6, "C": 7.5, "D": 3})
    for keys in ("Home", "Right Right", "Right", "End", "A", "H H", "Q", "F5", "Esc 2 End"):
        user.press(*keys.split())
        user.wait(0.3)
        user.check_layout()
        assert "square" not in user.text.lower() and "jump" not in user.text


def test_all_routes_are_counted_on_the_nodes():
    user = User(**ENDS, search="bfs")
    user.result()
    user.press("A", "N")
    user.wait(1)
    assert "Route 2 of 3" in user.text and "A → C → D → F" in user.text
    tallies = [
        it.text for it in user.shapes() if getattr(it, "colour", None) == LIGHT.focus and hasattr(it, "text")
    ]
    assert tallies == [*"111213"]


def test_the_town_is_drawn_with_the_mouse_and_undone():
    user = User(window_size=SMALL)
    user.click("New", "Draw a graph")
    user.click(*(user.view.centre(place) for place in PLACES), "Edges")
    for first, second, weight in map(str.split, TOWN.splitlines()):
        user.drag(f"@{first}", user.view.centre((600, 450)), f"@{second}")
        user.type(weight)
    user.click("Ends", "@A", "@F")
    assert edges(user) == adjacency_of(scene_from(ENDS).own_graph)
    assert user.result() == "A → F: 5 moves, cost 12"
    user.press(*["Ctrl+Z"] * 4)
    assert "F" not in edges(user)["E"]
    user.press(*["Ctrl+Z"] * 30)
    assert user.scene.own_graph is None and "Click a start square" in user.text


def test_nodes_and_edges_are_named_turned_joined_and_deleted():
    user = User(**ENDS)
    user.click("Nodes", "@F")
    user.type("H")
    user.type("ome")
    user.press("Enter")
    user.drag("@A", "@B", "@Home")  # dropped on another, it goes back
    assert edges(user)["A"]["Home"] == 1 and user.scene.start == scene_from(ENDS).start
    user.type("1")
    user.type("1.5")
    user.press("Enter")
    assert user.result() == "A → Home: 1 move, cost 11.5"
    ways = []
    for _ in range(3):
        user.click("One-way")
        ways.append(("Home" in edges(user)["A"], "A" in edges(user)["Home"]))
    assert ways == [(True, False), (False, True), (True, True)]
    user.fill("Weight", "-3")
    user.press("Enter")
    assert "cannot be negative" in user.text and edges(user)["A"]["Home"] == 11.5
    user.click("Delete the node or edge", "@B")
    user.fill("Name", "C")
    user.press("Enter")
    assert "There is already a node" in user.text
    user.press("Esc")
    user.click("@Home")
    user.press("Delete")
    assert sorted(edges(user)) == [*"ABCDE"] and user.scene.end is None


def test_the_keyboard_alone_draws_a_graph():
    user = User()
    user.press("Ctrl+K", "Up", "Enter", *["Right"] * 5, "Enter", *["Up"] * 4, "Enter", "T")
    for way, weight in (("Down", "4"), ("Left", "2")):
        user.press("Enter", way, "Enter", weight, "Enter")
    user.press("O", "Shift+Up", "T", "Enter", "Right", "Up", "Enter")
    assert edges(user) == {"A": {}, "B": {"A": 2, "C": 4}, "C": {"B": 4}}
    assert user.result() == "A → C: no route" and user.scene.start == (78, 103)


def test_moving_a_node_keeps_the_step_and_is_saved(settings_folder):
    user = User(**ENDS)
    user.press("Home", "Right", "Right")
    user.drag("@A", user.view.centre((200, 700)), user.view.centre((100, 800)))
    x, y = user.scene.start
    assert abs(x - 100) < 4 > abs(y - 800) and "Take C: distance 3" in user.text
    user.click("Save the scene", "Save")
    assert open_document(settings_folder / "graph-a-f.json") == (moved := user.scene)
    user.close()
    assert User().recent_work() == [moved]


def test_an_estimate_that_is_too_high_is_marked_and_misleads():
    user = User(**ENDS, search="astar")
    user.click("Nodes", "@B")
    user.type("2")
    user.type("0")
    user.click("Ends")
    assert "h = 20 too high" in user.text and user.text.count("too high") == 2
    assert "the best costs 12" in user.text and table(user)[1] == "B ~7 5 ~A C 20 ~27 25"
    user.press("2", "End")
    user.wait(3)
    assert "Not the cheapest: the best costs 12" in user.text.replace("Fewest moves, but n", "N")
    assert user.title.startswith("A → F: 5 moves, cost 12")


@pytest.mark.parametrize(("keys", "weight"), [(".5", 0.5), ("-3", 7)])
def test_a_weight_keeps_its_first_sign(keys, weight):
    user = User(**ENDS)
    user.click("Edges", "@A", "@B")
    user.press(*keys, "Enter")
    assert edges(user)["A"]["B"] == weight and ("cannot be negative" in user.text) == (weight == 7)


def test_half_a_table_is_made_two_way_and_estimates_are_pasted_onto_it():
    user = User()
    user.paste(",A,B,C\nA\nB,4\nC,9,2")
    user.click("More", "Make every edge two-way")
    user.paste("h(A)=6, h(B)=2.5")
    assert edges(user)["A"] == {"B": 4, "C": 9} and user.scene.search == "astar" and "h = 2.5" in user.text


def test_a_node_that_is_taken_again_is_explained():
    user = User(graph="S A 1; S B 4; A B 1; B G 9", start="S", end="G", search="astar", estimates={"A": 9})
    user.press("Home", *["Right"] * 3)
    assert "B was already done, but must now be taken again." in user.text


def test_a_race_that_needs_no_step():
    user = User(**ENDS | {"end": "A", "search": "bfs"})
    user.press("2", "End")
    assert "A tie: each search took 0 steps." in user.text


def test_the_table_is_copied_for_a_spreadsheet():
    user = User(**ENDS)
    user.result()
    user.click("Copy this table")
    assert pygame.scrap.get_text().splitlines()[2].split("\t") == ["B", "5", "C", "3", "7", "A"]


def test_a_long_table_follows_the_search_and_scrolls():
    user = User(start="a1", end="h8", search="dijkstra")
    user.result()
    user.click("Table")
    assert table(user)[-1].startswith("h8 6 ")
    user.wheel("Scroll the table", 30)
    assert table(user)[:2] == ["a1 0 – 1st", "b3 1 a1 2nd"]
    user.click("Scene")
    assert user.widget("Which search") and table(user)


def test_a_boards_table_has_each_square_once_though_some_were_added_twice():
    marsh = {"size": "7x5", "piece": "step", "map": [".......", ".33#...", ".33#...", "...#...", "......."]}
    result = Trace(scene_from(marsh | {"start": "a3", "end": "g3", "search": "astar"})).finish()
    _, *rows = plain_rows(result)
    names = list(map(result.graph.name, result.sides[Side.START].added_after(0).cells.tolist()))
    assert [row[0] for row in rows] == list(dict.fromkeys(names)) != names
    assert [row[1:3] + row[6:] for row in rows if row[0] == "b4"] == [["4", "a4", "6", "b3"]]


def test_a_small_board_becomes_a_graph_and_comes_back():
    user = User(start="a1", end="b1")
    user.click("New", "See this board as a graph")
    assert "up to 5 × 5" in user.text
    user.fill("Board size", "3")
    user.press("Enter")
    user.click("New", "See this board as a graph")
    assert len(edges(user)) == 9 and user.result() == "a1 → b1: 3 moves"
    user.press("Ctrl+Z")
    assert user.scene.size == (3, 3)


def test_what_needs_a_board_says_so_and_leaves_the_graph():
    user = User(**ENDS)
    user.press("5")
    assert "A program brings its own graph" in user.text and user.scene.own_graph
    user.click("Use the chessboard")
    assert user.scene.size == (8, 8)


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf", "gif", "html"])
def test_every_export(tmp_path, suffix):
    (town := tmp_path / "town.txt").write_text(TOWN)
    out, more = tmp_path / f"out.{suffix}", ["--table", "--layer", "2"] * (suffix == "svg")
    assert main(["export", str(out), str(town), "--start", "A", "--end", "F", "--width", "800", *more]) == 0
    assert out.stat().st_size > 3000
    if more:
        assert all(
            f">{text}<" in out.read_text(encoding="utf-8")
            for text in ("Previous", "Take C: distance 3", "12")
        )
