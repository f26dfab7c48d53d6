"""Mazes and grids of costs, as people have them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import parse_document
from explorer.cli import main
from explorer.errors import InputError
from explorer.formats.doubts import Doubt
from explorer.formats.judge import JudgeFile
from explorer.formats.mazes import ZEROS
from explorer.formats.scenes import scene_from
from tests.strategies import blocked, costs_of, scenes
from tests.user import User

ROWS = ["S..#.", ".#...", "...#E"]
MAZE = scene_from({"size": "5x3", "piece": "step", "start": "a3", "end": "e1", "blocks": ["d3", "b2", "d1"]})
COSTS = scene_from({"size": "3x2", "piece": "step", "search": "dijkstra", "costs": ["1 12 5", "999 1 2"]})


def read(text, name="a.txt", zero=None, read_as=None):
    found = parse_document(text, Path(name), read_as=read_as)
    if isinstance(found, Doubt) and list(found.readings) == ["maze", "graph"]:  # three columns may be edges
        found = found.readings["maze"].read()
    return found.settled({"zero": zero}, "--{} {}") if isinstance(found, Doubt) else found


def written(rows=ROWS, between="", **signs):
    text = "".join(between.join(row) + "\n" for row in rows)
    return text.translate({ord({"wall": "#", "floor": "."}.get(old, old)): new for old, new in signs.items()})


SAME_MAZE = {
    **{f"wall {it}": written(wall=it) for it in "#%*X@TOxo█"},
    **{f"start {it}": written(S=it) for it in "APs"},
    **{f"end {it}": written(E=it) for it in "GBHe"},
    "begin and end": written(S="B"),
    "spaces": written(floor=" "),
    "spaces, trimmed": "S  #\n #\n   #E",
    "a lone dot": written(floor=" ", E="."),
    "dots, trimmed": "S..#\n.#\n...#E",
    "rows and columns": "3 5\n" + written(),
    "columns and rows": "5 3\n" + written(),
    "a header of two lines": "3\n5\n" + written(),
    "a count of rows": "3\n" + written(),
    "a title and a header": "Maze 4, page 12\n\n3,5\n" + written() + "\nGood luck!\n",
    "blank lines": "\n\n" + written().replace("\n", "\n\n"),
    "indented": "".join(f"    {row}  \n" for row in ROWS),
    "spaced out": written(between=" "),
    "with commas": written(between=","),
    "from a spreadsheet": written(between="\t", floor=""),
    "a list of strings": "maze = [\n" + "".join(f'    "{row}",\n' for row in ROWS) + "]\n",
    "a list of strings on one line": f"maze = {list(ROWS)}",
    "a list of strings on one line, in Java": "String[] maze = {" + json.dumps(ROWS)[1:-1] + "};",
    "a list of strings, with spaces": "maze = [\n"
    + "".join(f'    "{row}",\n' for row in written(floor=" ").split("\n")[:3])
    + "]",
    "a count of rows above a sparse table": "3\n" + written(between=",", floor=""),
    "from a web page": written(floor="\xa0"),
    "from a chat": f"```\n{written()}```",
    "ones": written(floor="1"),
}


@pytest.mark.parametrize("way", SAME_MAZE)
def test_the_same_maze_in_many_ways(way):
    assert read(SAME_MAZE[way]).scene == MAZE


SAME_COSTS = {
    **{
        f"separator {it!r}": f"1{it}12{it}5\n999{it}1{it}2\n"
        for it in (",", ";", "\t", "|", " ", ", ", ":", "   ")
    },
    "quoted": '"1","12","5"\n"999","1","2"',
    "decimal points": "1.0,12.0,5.0\n999.0,1.0,2.0",
    "decimal commas": "1,0;12,0;5,0\n999,0;1,0;2,0",
    "exponents": "1E+00,1.2E+01,5E+00\n9.99E+02,1E+00,2E+00",
    "saved by NumPy": "\n".join(" ".join(f"{it:.18e}" for it in row) for row in ((1, 12, 5), (999, 1, 2))),
    "a title with a number": "Marsh,2,\n1,12,5\n999,1,2\n",
    "Excel's hint": "sep=;\n1;12;5\n999;1;2\n",
    "a title, padding and empty rows": "Costs of the marsh,,,\n,,,\n1,12,5,\n,,,\n999,1,2,\n,,,\n",
    "column names": "west,middle,east\n1,12,5\n999,1,2\n",
    "numbered by pandas": ",0,1,2\n0,1,12,5\n1,999,1,2\n",
    "a header": "2,3\n1,12,5\n999,1,2\n",
    "printed by NumPy": "[[  1.  12.   5.]\n [999.   1.   2.]]",
    "NumPy's repr": "array([[  1,  12,   5],\n       [999,   1,   2]], dtype=int16)",
    "Java, on one line": "int[][] costs = new int[][]{{1, 12, 5}, {999, 1, 2}};",
    "C, with comments": "{{1, 12, 5}, // the top\n {999, 1, 2}}; // the bottom",
    "an underlined title": "Costs\n=====\n1,12,5\n999,1,2\n",
    "a list of lists": "[[1, 12, 5], [999, 1, 2]]",
}


@pytest.mark.parametrize("way", SAME_COSTS)
def test_the_same_costs_in_many_ways(way):
    assert read(SAME_COSTS[way], "a.csv").scene == COSTS


@given(scenes(("step",), with_costs=True), st.sampled_from([",", ";", "\t"]))
def test_any_board_comes_back_from_a_table(scene, separator):
    (width, height), signs = scene.size, costs_of(scene) | dict.fromkeys(blocked(scene), "#")
    if min(scene.size) > 1:
        rows = (
            separator.join(str(signs.get((x, y), 1)) for x in range(width)) for y in reversed(range(height))
        )
        found = read("\n".join(rows), "a.csv", read_as="maze").scene
        assert (found.size, costs_of(found) | dict.fromkeys(blocked(found), "#")) == (scene.size, signs)


@pytest.mark.parametrize("text", [":", "|\n|", " | | "])
def test_a_table_of_separators_alone_is_refused(text):
    with pytest.raises(InputError, match="all its cells are empty"):
        parse_document(text, read_as="maze")


def test_numpys_numbers_need_no_suffix():
    assert read(SAME_COSTS["saved by NumPy"]).scene == COSTS


def test_digits_are_costs_and_k_is_a_knight():
    scene = read("K19\n2#H\n").scene
    assert (scene.piece.name, scene.start, scene.end) == ("knight", (0, 1), (2, 0))
    assert costs_of(scene) == {(2, 1): 9, (0, 0): 2}
    assert costs_of(read("12\n34\n").scene) == {(1, 1): 2, (0, 0): 3, (1, 0): 4}


def test_b_is_the_end_unless_it_stands_beside_an_e():
    assert {(it.start, it.end) for it in (read("A..B").scene, read("B..E").scene)} == {((0, 0), (3, 0))}


def test_moving_ais_g_and_s_are_ground_and_its_w_is_water():
    scene, account = read("type octile\nheight 2\nwidth 4\nmap\nG.S@\nWTG.\n", "a.map")
    assert (scene.size, scene.start, scene.end) == ((4, 2), None, None) and "Moving AI" in account
    assert blocked(scene) == {(3, 1), (0, 0), (1, 0)}


def test_rows_of_floor_that_an_editor_trimmed_come_back():
    assert read("S#\n\n#E\n").scene.size == (2, 3)
    assert read("4\nS #\n#E\n").scene.size == (4, 4)


def test_it_says_how_it_read_the_file():
    assert read("My maze\n%P%\n% %\n%.\n").account == (
        "Read as a maze of 3 × 3, top row first. Walls: %. The start is P, on b3. "
        "The end is the only dot, on b1. "
        "The piece moves one step at a time. Line 1 was left out, as it looks like a title. "
        "1 short row was filled with floor."
    )


@pytest.mark.parametrize(
    "text",
    [
        "011\n000\n",
        "0 1 1\n0 0 0",
        "2 3\n0,1,1\n0,0,0",
        "[[0,1,1],\n [0,0,0]]",
        "maze = [[0,1,1],\n        [0,0,0]]",
        "maze = [[0, 1, 1], [0, 0, 0]]",
        "grid = np.array([[0,1,1],\n [0,0,0]])",
        "int maze[2][3] = {{0,1,1},\n {0,0,0}};",
        "int maze[2][3] = {\n  0, 1, 1,\n  0, 0, 0,\n};\n",
        "int[][] maze = {{0,1,1}, {0,0,0}};",
    ],
)
def test_a_grid_of_0_and_1_is_not_guessed_at(text):
    with pytest.raises(InputError, match=r"more than one way: add --zero floor .* or --zero wall"):
        read(text)
    assert blocked(read(text, zero="floor").scene) == {(1, 1), (2, 1)}
    assert blocked(read(text, zero="wall").scene) == {(0, 1), (0, 0), (1, 0), (2, 0)}


def test_a_0_among_costs_is_asked_about_too():
    wall, floor = (read("1,0\n5,1", "a.csv", zero).scene for zero in ZEROS)
    assert (blocked(wall), blocked(floor)) == ({(1, 1)}, set()) and costs_of(wall) == costs_of(floor) == {
        (0, 0): 5
    }


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "S..#\n.Z..\n...E", "line 2, column 2: 'Z' is not a wall"),
        ("a.txt", "S..A\n...E", "more than one start: S in line 1, column 1, and A in line 1, column 4"),
        ("a.txt", "S..G\n\n\n...G", "more than one end: .* G in line 4, column 4"),
        ("a.txt", "2 4\nS..#\n....\n...E", "header says 2 and 4, but it has 3 rows of up to 4"),
        ("a.txt", "X#X#\n##XX", "all walls"),
        ("a.map", "type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "header says 3 and 2"),
        (
            "a.csv",
            "1,2,3\n4,1000,6",
            "line 2, column 2: a cost must be a whole number from 1 to 999, not '1000'",
        ),
        ("a.csv", "NaN,2,3\n4,1,6", "line 1, column 1: 'NaN' is not a wall"),
        ("a.csv", "1;2;3;4\n" * 9 + "4;#DIV/0!;6;7", "line 10, column 2: '#DIV/0!' is not a wall"),
        ("a.csv", "1,2\n3,4\n5,1.5e+00", "line 3, column 2: a cost"),
        ("a.csv", "1,2,3\n4,-1,6", "line 2, column 2: a cost"),
        ("a.csv", "1;2,5;3\n4;1;6", "line 1, column 2: a cost .* not '2,5'"),
        ("a.csv", "1,2,3\n4,5\n6,7,8", "line 2 has 2 numbers, where most rows have 3"),
        ("a.csv", "1,2,3\n4,,5\n6,7,8", "line 2 has 2 numbers"),
        (
            "a.txt",
            "Dear class,\nplease read chapter 4.\nThe test is on Monday.",
            "does not look like a scene",
        ),
        ("a.py", "import sys\nprint(1 + 2)\n", "does not look like a scene"),
        ("a.csv", "name,score\nx1,10\nx2,good", "line 2, column 1: 'x1' is not a wall"),
        ("a.txt", "# 4 5\n1 2 3 4 9\n5 6 7 8 9", "line 1 has 3 numbers, where most rows have 5"),
        ("a.csv", "S,1,E\n,1,\n,,\n1,,1", "blanks and 1s, but no wall"),
        ("a.txt", "hello", "does not look like a scene"),
        ("a.txt", "+--+--+\n|     |\n+--+--+", "its walls are drawn as lines between squares"),
        ("a.txt", "2\n8\n0 0\n7 0\n", "scenario 2 is missing"),
        ("a.txt", "1\n8\n0 0\n8 0\n", "off the 8 × 8 board"),
        ("a.txt", "8 0 0 7 0\n100 0 0 30 50\n", "the count is missing"),
        ("a.txt", "2\n8 0 0 7 0\n8 0 0 8 0\n", "off the 8 × 8 board"),
        ("a.txt", "1\n8\n0 0\n7 x\n", "must be a whole number"),
    ],
)
def test_what_is_wrong_is_named_as_what_the_file_was_meant_to_be(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name)


@pytest.mark.parametrize(
    "text", ["1,8,0,0,7,0", "2\n8,0,0,7,0\n9,1,1,2,2", "1,,,,\n8,0,0,7,0\n", "1\n8\n0,0\n7,0"]
)
def test_a_judge_file_saved_as_csv_is_still_a_judge_file(text):
    assert isinstance(parse_document(text, Path("a.csv")), JudgeFile)


def test_a_csv_that_could_pass_for_a_judge_file_is_a_grid_of_costs():
    assert read("1,9,1\n1,1,1\n", "a.csv").scene.size == (3, 2)


def test_route_takes_a_maze_and_says_how_it_read_it(tmp_path, capsys):
    (path := tmp_path / "bits.txt").write_text("S10\n00E\n")
    assert main(["route", str(path)]) == 2 and "or --zero wall" in capsys.readouterr().err
    assert main(["route", str(path), "--zero", "floor", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["route"] == [[0, 1], [0, 0], [1, 0], [2, 0]] and "Walls: 1." in err


@pytest.mark.parametrize("width", [3, 4, 6, 7])
@pytest.mark.parametrize("cell", ["1000", "-2", "1.5"])
def test_a_bad_cost_in_a_small_pasted_grid_is_not_blamed_on_a_judge_file(width, cell):
    rows = [["1"] * width, ["1", cell, *["1"] * (width - 2)], ["7"] * width]
    with pytest.raises(InputError, match="line 2, column 2: a cost must be a whole number from 1 to 999"):
        parse_document("\n".join(map("\t".join, rows)))


def routed(tmp_path, capsys, name, text, *options):
    (tmp_path / name).write_text(text, encoding="utf-8")
    status = main(["route", str(tmp_path / name), "--json", *options])
    out, err = capsys.readouterr()
    return (json.loads(out)["cost"] if status == 0 else "refused"), err


@pytest.mark.parametrize(
    ("name", "text", "whole", "cropped"),
    [
        ("a.csv", "S,#,G\n,#,\n,,\n", 6, None),
        ("a.txt", "S\t#\tG\n\t#\t\n\t\t\n", 6, None),
        ("a.txt", "S#G\n # \n   \n", 6, None),
        ("a.txt", "S#G\n #\n\n", 6, None),  # as an editor trims it
        ("a.txt", "   \nS#G\n # \n", 4, None),
        ("a.txt", " S \n ##\n G \n", 4, None),
        ("a.csv", ",S,\n#,#,\n,G,\n", 4, None),
        ("a.csv", ",S,#,E,\n,#,#,#,\n,,,,\n", 10, None),
        ("a.txt", "S5#G\n  # \n    \n", 7, None),
    ],
)
def test_a_margin_that_may_be_floor_is_asked_about(tmp_path, capsys, name, text, whole, cropped):
    cost, said = routed(tmp_path, capsys, name, text)
    assert cost == "refused" and "--as maze" in said and "--as cropped" in said
    assert [routed(tmp_path, capsys, name, text, "--as", it)[0] for it in ("maze", "cropped")] == [
        whole,
        cropped,
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\n  #S###  \n  #   #\n  ###G#\n\n  \n",
        ",,,,,\n,#,S,#,#,#,\n,#,,,,#,\n,#,#,#,G,#,\n,,,,,\n",
        "\n  #S###\n  ....#\n  ###G.\n\n",
    ],
)
def test_a_margin_that_cannot_be_floor_is_left_out(text):
    assert read(text).scene.size == (5, 3)


def test_rows_of_digits_that_are_a_sound_judge_file_too_are_asked_about():
    with pytest.raises(InputError, match=r"--as judge .* or --as maze"):
        read("00001\n01101\n01001\n00010\n00001\n00111\n")


def test_a_size_above_the_maze_says_that_its_last_row_is_floor(tmp_path, capsys):
    assert routed(tmp_path, capsys, "a.txt", "3 3\nS#G\n #\n")[0] == 6


def test_a_grid_that_is_a_sound_judge_file_too_is_asked_about(tmp_path, capsys):
    text = "3 5 1 2\n1 2 4 1\n2 3 1 9\n1 4 2 5\n"
    cost, said = routed(tmp_path, capsys, "a.txt", text)
    assert cost == "refused" and "--as judge (a judge file) or --as maze (a grid of 4 × 4)" in said
    assert routed(tmp_path, capsys, "a.txt", text, "--as", "judge")[0] == 0
    assert routed(tmp_path, capsys, "a.txt", text, "--as", "maze", "--start", "a4", "--end", "b3")[0] == 3
    assert "the count must be" in routed(tmp_path, capsys, "a.txt", written(), "--as", "judge")[1]


@pytest.mark.parametrize(
    ("text", "cropped"),
    [
        ("0,1,2\n5,5,5\n5,9,5\n", (3, 2)),
        ("0,5,5\n1,5,9\n2,9,9\n", (2, 3)),
        (",west,east\n0,5,5\n1,5,9\n", (2, 2)),
        ("1,7,7\n2,7,7\n3,7,7\n", (2, 3)),
        ("3,7,7\n2,7,7\n1,7,7\n", (2, 3)),
        ("1,2,3,4\n5,5,5,5\n", (4, 1)),
        ("2,2\n5,5\n5,9\n", (2, 2)),
    ],
)
def test_a_heading_that_may_be_a_row_is_asked_about(text, cropped):
    with pytest.raises(InputError, match=r"--as maze .* or --as cropped"):
        read(text, "a.csv", "floor")
    assert read(text, "a.csv", read_as="cropped").scene.size == cropped


@pytest.mark.parametrize(
    ("name", "text", "options", "cost", "said"),
    [
        ("a.lay", "%%%%%%%\n%P o .%\n%%%%%%%\n", "", 4, "capsules (o) and ghosts (G) are floor"),
        ("a.lay", "%%%%%%%\n%P G .%\n%%%%%%%\n", "", 4, "The end is the only dot"),
        ("a.txt", "%%%%%%%\n%P G  %\n%%%%%%%\n", "", 2, "The end is G"),
        ("a.txt", "1 0 0\n5 5 0\n5 5 0\n", "--start a3 --end c1 --zero floor", 4, "Each 0 became a 1"),
        ("a.txt", "XXXXX\nXOXOX\nXOOOX\nXXXXX\n", "--start b3 --end d3", 4, "Walls: X. O is floor."),
        ("a.txt", "1 inf 1\n1 inf 1\n1 1 1\n", "--start a3 --end c3", 6, "inf counts as #"),
        ("a.csv", "2,INF,1\n1,∞,1\n1,1,3\n", "--start a3 --end c3", 8, "inf counts as #"),
        (
            "a.csv",
            "1;1.000;1\n9;9;9\n",
            "",
            "refused",
            "column 2: '1.000' could be a decimal or in the thousands",
        ),
        (
            "a.map",
            "type octile\nheight 1\nwidth 2\nmap\n..\n",
            "--start a1 --end b1",
            1,
            "lengths will not match",
        ),
        (
            "a.scen",
            "version 1\n0\ta.map\t3\t3\t2\t0\t0\t2\t4.0\n",
            "",
            "refused",
            "scenarios of a Moving AI map",
        ),
        (
            "a.txt",
            "2 5 1 2\n3 0 0 0 1\n0 2 0 0 4\n",
            "",
            "refused",
            "line 1 is neither a row like the others",
        ),
        (
            "a.txt",
            "4 5\n2 2\n2 4\n#####\n#.#.#\n#...#\n#####\n",
            "",
            "refused",
            "line 2 is neither a row like",
        ),
    ],
)
def test_signs_of_other_formats_are_read_rightly_or_refused_truly(
    tmp_path, capsys, name, text, options, cost, said
):
    found, err = routed(tmp_path, capsys, name, text, *options.split())
    assert found == cost and said in err


def test_the_window_asks_how_to_read_and_then_what_0_is(tmp_path):
    (tmp_path / "a.csv").write_text("0,1,2\n5,5,5\n5,9,5\n")
    user = User()
    user.drop(tmp_path / "a.csv")
    user.check_layout()
    assert user.scene.size == (8, 8)
    user.click("A grid of 3 × 3, with no heading", "Cancel")
    user.drop(tmp_path / "a.csv")
    user.click("A grid of 3 × 2")
    assert costs_of(user.scene)[1, 0] == 9 and user.scene.size == (3, 2)
