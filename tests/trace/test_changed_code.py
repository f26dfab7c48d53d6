"""A student changes a textbook file. The change shows, and nothing false is said of what it finds."""

import inspect
import json
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.cli import main
from explorer.formats.scenes import scene_from
from explorer.playback.picture import Show
from explorer.playback.race import Race
from explorer.playback.solo import Solo
from explorer.solver.listing import listing_of
from explorer.solver.searches import SEARCHES
from explorer.trace.trace import Trace
from tests.user import User

each_layered = pytest.mark.parametrize("name", ["bfs", "bidirectional", "smaller-first"])
CHANGED = "its code must have been changed"
SEEN, POP = "if child not in depth", "frontier.popleft()"


@pytest.fixture
def change(tmp_path, monkeypatch):
    def changed(name, old, new):
        search = SEARCHES[name]
        path = Path(inspect.getfile(search.textbook))
        source = path.read_text(encoding="utf-8")
        assert source.count(old) == 1
        (tmp_path / path.name).write_text(source.replace(old, new), encoding="utf-8")
        function = runpy.run_path(str(tmp_path / path.name))[search.textbook.__name__]
        monkeypatch.setitem(SEARCHES, name, replace(search, textbook=function))
        return SEARCHES[name]

    return changed


@each_layered
@pytest.mark.parametrize(("size", "moves"), [(8, 12), (100, 12), (101, 6)])
def test_a_change_changes_the_answer_up_to_100_a_side(change, name, size, moves, capsys):
    change(name, "+ 1", "+ 2")
    command = ["route", f"--size={size}", "--start=0,0", "--end=7,7", f"--search={name}"]
    assert not main([*command, "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["moves"], len(answer["route"])) == (moves, 7)
    assert answer["layers"][0] == {"side": "start", "depth": moves // 6, "size": 2}
    assert not main(command) and f": {moves} moves" in capsys.readouterr().out


@each_layered
def test_a_changed_search_can_be_exported(change, name, tmp_path):
    change(name, "+ 1", "+ 2")
    scene = ["--size=4", "--start=a1", "--end=d4", f"--search={name}"]
    assert not main(["export", str(tmp_path / "out.gif"), *scene, "--width=200"])


@each_layered
def test_a_changed_search_plays_to_its_end(change, name):
    changed, scene = change(name, "+ 1", "+ 2"), scene_from({"start": "a1", "end": "h8", "search": name})
    solo, race = Solo(Trace(scene)), Race(scene, (changed, SEARCHES["dijkstra"]))
    solo.play()
    race.play()
    while solo.tick(0.3) | race.tick(0.3):
        stands = {solo.picture(show).piece_square for show in Show}
        assert solo.caption().headline and stands <= {None, *solo.snapshot.route_by_parents(), scene.start}
    assert solo.title() == "a1 → h8: 12 moves, but 6 will do" and "+ 2" in "".join(listing_of(changed).lines)
    assert [lane.snapshot.moves for lane in race.lanes] == [12, 6]


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("bfs", POP, "frontier.pop()", "20 moves, but 6 will do"),
        ("bfs", "+ 1", "+ 0", "0 moves, but it takes 6"),
        ("bfs", "moves_from(node)", "moves_from(node)[:1]", "no route"),
        ("bidirectional", "+ 1", "+ 0", "0 moves, but it takes 6"),
        ("dijkstra", "so_far + graph", "so_far * 0 + 0 * graph", None),
    ],
)
def test_a_wrong_result_is_not_called_the_best(change, name, old, new, said, tmp_path, capsys):
    change(name, old, new)
    fields = {"format": "knight-explorer scene", "version": 3, "size": 8, "start": "a1", "end": "h8"}
    costs = {} if said else {"costs": ["11111111"] * 5 + ["19111111", "11111111", "11111111"]}
    (tmp_path / "scene.json").write_text(json.dumps(fields | costs))
    assert not main(["route", str(tmp_path / "scene.json"), f"--search={name}"])
    title, rest = capsys.readouterr().out.split("\n", 1)
    assert title.endswith(said or "6 moves, cost 14") and CHANGED in rest
    assert not any(claim in rest for claim in ("promises", "too few", "same square", "Shortest routes"))


def test_a_change_that_is_right_is_not_accused_but_its_routes_are_not_counted(change, capsys):
    change("bfs", "moves_from(node)", "moves_from(node)[:3]")
    assert not main(["route", "--start=a1", "--end=c5", "--search=bfs"])
    said = capsys.readouterr().out
    assert "2 moves\nThe fewest moves." in said and CHANGED not in said and "Shortest routes" not in said


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("= depth[node]", "= dept[node]", "line 27 in an editor: NameError: name 'dept' is not defined"),
        ("+ 1", "- 1", "line 30 in an editor: ValueError: a depth must be a whole number from 0, not -1"),
        ("+ 1", "+ 0.5", "line 30 in an editor: ValueError: a depth must be a whole number from 0, not 0.5"),
        (SEEN, "if True", "line 21 in an editor: AssertionError: the parents form a loop"),
        (POP, "frontier[0]", "RuntimeError: the search goes on without end"),
    ],
)
def test_code_that_fails_stops_the_search_and_names_the_line(change, old, new, said, capsys):
    change("bfs", old, new)
    assert main(["route", "--start=a1", "--end=d4", "--search=bfs"]) == 2
    assert said in (error := capsys.readouterr().err) and "bfs.py, line" in error
    user = User(start="a1", end="d4", search="bfs")
    user.press("Q")
    assert user.result() == "a1 → d4: stopped" and said in user.text
    user.press("Left", "Home", "Right")
    assert "def bfs" in user.text and said not in user.text


@pytest.mark.parametrize("cost", ["0", "(10 - graph.cost(node, child))"])
@pytest.mark.parametrize("name", ["dijkstra", "bfs"])
def test_a_change_to_the_search_that_checks_accuses_no_other(
    change, name, cost, tmp_path, capsys, monkeypatch
):
    fields = {"format": "knight-explorer scene", "version": 3, "size": "3x2", "piece": "step"}
    fields |= {"start": "a1", "end": "c2", "costs": ["222", "299"]}
    (tmp_path / "scene.json").write_text(json.dumps(fields))
    command = ["route", str(tmp_path / "scene.json"), f"--search={name}"]
    assert not main(command)
    before = capsys.readouterr().out
    assert "The cheapest route" in before
    monkeypatch.setattr("explorer.trace.best.ASTAR", change("astar", "graph.cost(node, child)", cost))
    assert not main(command) and capsys.readouterr().out == before
