import json
import math
import os
import shlex
import sys

import pytest

from explorer.cli import main
from tests import oracle
from tests.formats.samples import VERSION_1, scene_text
from tests.support import run_main

QUEEN = "7N/8/8/3q4/8/8/8/8 w - - 0 1"


@pytest.fixture
def route(capsys):
    def run(options, *more):
        try:
            status = main(["route", *map(str, more), *shlex.split(options)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def answer(route):
    def run(options, *more):
        status, out, err = route(f"{options} --json", *more)
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


def test_the_json_object(answer):
    assert answer("--start a1 --end d4") == {
        "moves": 2,
        "route": [[0, 0], [1, 2], [3, 3]],
        "routes": 2,
        "reached": 10,
        "meeting": [[1, 2], [2, 1]],
        "layers": [{"side": "start", "depth": 1, "size": 2}, {"side": "end", "depth": 1, "size": 8}],
        "cost": 2,
    }


def test_the_text(route):
    status, out, err = route("--start a1 --end d4")
    lines = out.splitlines()
    assert (status, err, lines[0]) == (0, "", "a1 → d4: 2 moves")
    assert lines[-3:] == ["Route: a1 → b3 → d4", "Shortest routes: 2", "Squares reached: 10"]


def test_no_route_is_an_answer(route, answer):
    options = "--size 3 --start a1 --end b2"
    assert answer(options) == {
        "moves": None,
        "cost": None,
        "route": [],
        "routes": 0,
        "reached": 4,
        "meeting": [],
        "layers": [{"side": "start", "depth": 1, "size": 2}],
    }
    status, out, _ = route(options)
    assert (status, out.splitlines()[0]) == (0, "a1 → b2: no route")
    assert "could reach only" in out


@pytest.mark.parametrize("search", ["bidirectional", "smaller-first", "bfs"])
@pytest.mark.parametrize(
    ("options", "moves", "routes"),
    [
        ("--start a1 --end h8", 6, 108),
        ("--start e4 --end 4,3", 0, 1),
        ("--size 83 --start 0,0 --end 82,82", 56, 9961870432209101896),
        ("--piece king --start a3 --end d1", 3, 3),
        ("--piece 3,1 --start a1 --end h8", 5, 26),
        ("--piece camel --start a1 --end b1", None, 0),
        ("--block b3 --start a1 --end h8", 6, 54),
        ("--block b3 c2 --start a1 --end h8", None, 0),
        ("--block b3 --start a1 --block 2,1 --end h8", None, 0),
        (f"--fen '{QUEEN}' --avoid-attacks --end a1", 8, 4),
        (f"--fen '{QUEEN}' --avoid-attacks --end d1", None, 0),
    ],
)
def test_scene_options(answer, search, options, moves, routes):
    found = answer(f"{options} --search {search}")
    assert (found["moves"], found["routes"]) == (moves, routes)
    assert len(found["route"]) == (0 if moves is None else moves + 1)


def test_the_search_decides_the_work(answer):
    both, one = (answer(f"--start a1 --end h8 --search {search}") for search in ("bidirectional", "bfs"))
    assert (both["reached"], len(both["meeting"]), one["reached"]) == (50, 14, 64)
    assert [layer["size"] for layer in one["layers"]] == [2, 9, 20, 21, 10, 1]
    assert oracle.is_route(8, [tuple(square) for square in both["route"]])


def test_a_fen_as_flag_argument_or_file(answer, tmp_path):
    (tmp_path / "queen.fen").write_text(QUEEN)
    ways = (["--fen", QUEEN], [QUEEN], [QUEEN.split()[0]], [tmp_path / "queen.fen"])
    assert [answer("--end a1 --avoid-attacks", *way)["moves"] for way in ways] == [8] * 4


def test_options_override_the_file(answer):
    assert answer("", VERSION_1 / "fen.json")["moves"] == 8
    assert answer("--end c2", VERSION_1 / "blocks.json")["moves"] == 1
    assert answer("--block c2", VERSION_1 / "blocks.json")["moves"] is None  # b3 is blocked still
    assert answer("--size 4 --end d4", VERSION_1 / "blocks.json")["route"] == [[0, 0], [2, 1], [3, 3]]


def test_a_judge_file_gives_its_first_scenario(answer, tmp_path):
    (tmp_path / "a.in").write_text("2\n100\n0 0\n30 50\n8\n0 0\n7 0\n")
    assert answer("", tmp_path / "a.in")["moves"] == 28


def test_a_count_longer_than_python_prints_by_default(route, tmp_path):
    (tmp_path / "a.json").write_text(scene_text(size=1100, piece="rook", start="0,0", end="1099,1099"))
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)  # the least allowed; only a vast maze would pass the usual 4,300
    try:
        status, out, _ = route("--json", tmp_path / "a.json")
        assert sys.get_int_max_str_digits() == 640
    finally:
        sys.set_int_max_str_digits(usual)
    assert (status, json.loads(out)["routes"]) == (0, math.comb(2198, 1099))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 8 --start a1 --end 8,0", "the end: 8,0 is off the 8 × 8 board: x and y run from 0 to 7"),
        ("--start a1 --end b3 --block b3", "the end, b3, is blocked"),
        ("--start a1 --end b3 --block a1", "the start, a1, is blocked"),
        ("", "add --start and --end"),
        ("--start a1", "add --end"),
        ("--size 2001", "1 to 2000"),
        ("--size 33 --piece queen", "can be used on boards up to 32 × 32"),
        ("--size 1025 --search astar --start 0,0 --end 1,1", "up to 1024 × 1024"),
        ("--piece 0,0", "not both 0"),
        ("--avoid-attacks", "needs a chess position"),
        ("--search faulty", "invalid choice"),
        ("8/8/8/3x4/8/8/8/8", "FEN rank 5"),
        ("no/such/folder/a/b/c/scene", "cannot read"),
        (shlex.quote(str(VERSION_1 / "lesson.toml")), "a lesson opens only in the window"),
    ],
)
def test_bad_input_gives_status_2_and_the_cause(route, options, cause):
    status, out, err = route(options)
    assert (status, out) == (2, "")
    assert cause in err


def test_the_real_program_on_an_old_code_page():
    old = os.environ | {"PYTHONIOENCODING": "ascii"}
    status, out, err = run_main("route", "--start", "a1", "--end", "h8", env=old)
    assert (status, err) == (0, "")
    assert out.startswith("a1 -> h8: 6 moves\n") and "Route: a1 -> b3 -> " in out


def test_the_json_of_a_maze_loads_only_what_it_needs(tmp_path):
    (tmp_path / "maze.txt").write_text("S..\n##.\nE..\n")
    listing = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    status, out, err = run_main("route", tmp_path / "maze.txt", "--json", env=listing)
    assert (status, json.loads(out)["moves"]) == (0, 6)
    imported = {line.rpartition("|")[2].strip().removeprefix("explorer.") for line in err.splitlines()}
    assert "formats.mazes" in imported
    assert not imported & {"app", "features", "view", "playback", "programs", "puzzles.rules", "pygame"}


def test_a_file_with_a_boards_suffix_may_hold_a_set_or_a_lesson(route, tmp_path):
    for name in ("puzzles.json", "lesson.toml"):
        (tmp_path / f"{name}.txt").write_bytes((VERSION_1 / name).read_bytes())
        assert route("", tmp_path / f"{name}.txt") == route("", VERSION_1 / name)


@pytest.mark.parametrize(("search", "moves"), [("dfs", 45), ("greedy", 5), ("dijkstra", 5), ("astar", 5)])
def test_the_searches_without_layers_tell_a_cost_and_count_no_routes(answer, search, moves):
    found = answer(f"--start a1 --end h1 --search {search}")
    assert (found["moves"], found["cost"], found["routes"], found["layers"]) == (moves, moves, None, [])
    assert oracle.is_route(8, [tuple(square) for square in found["route"]])
    assert answer(f"--size 3 --start a1 --end b2 --search {search}")["cost"] is None


def test_a_scene_with_costs_tells_the_cost_whatever_the_search(route, answer, tmp_path):
    (path := tmp_path / "a.json").write_text(
        scene_text(size="3x2", piece="step", start="a1", end="c1", map=["...", ".9."])
    )
    assert [(it["moves"], it["cost"]) for it in (answer("", path), answer("--search astar", path))] == [
        (2, 10),
        (4, 4),
    ]
    assert route("", path)[1].splitlines()[:2] == [
        "a1 → c1: 2 moves, cost 10",
        "Fewest moves, but not the cheapest: the best costs 4.",
    ]
    assert route("--search dfs --start a1 --end h1")[1].startswith("a1 → h1: 45 moves, but 5 will do")


def test_rectangles_and_the_names_of_the_pieces(answer):
    assert answer("--size 12x5 --start a1 --end l5")["moves"] == 7
    names = ("rook", "step", "sliding-rook", "queen", "bishop")
    assert [answer(f"--piece {name} --start a1 --end a4")["moves"] for name in names] == [1, 3, 1, 1, None]


def test_the_version(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, "Knight Explorer 3.0\n")


def test_ready_sets_have_names_and_a_file_of_that_name_comes_first(answer, route, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert answer("puzzles-5 --puzzle 7")["moves"] == 9
    assert "the ready ones are lesson-1 to lesson-12" in route("lesson-13")[2]
    (tmp_path / "puzzles-5").write_text(scene_text(start="a1", end="h8"))
    assert answer("puzzles-5")["moves"] == 6
