"""Following programs for any problem, on an input of their own."""

import json
import os
import sys
from random import Random

import pytest

from explorer.cli import main
from explorer.formats.files import asset
from tests.programs.library import BFS, MAZE, OPEN_ROOM, all_saved, changed, give_up_early, needs, saved
from tests.programs.own_programs import ANY_PROBLEM, HELD_OUT, Sample

BOUNDS = "0 <= r < rows and 0 <= c < columns"
WRAPS = changed(BOUNDS, "r < rows and c < columns", MAZE)
WALLED = "3 5\nS.#.E\n..#..\n.....\n"
ISLANDS = """rows, columns = map(int, input().split())
chart = [list(input()) for _ in range(rows)]
def sink(r, c):
    if r < 0 or c < 0 or r >= rows or c >= columns or chart[r][c] != "#":
        return
    chart[r][c] = "."
    for down, right in (1, 0), (0, 1), (-1, 0), (0, -1):
        sink(r + down, c + right)
count = 0
for r in range(rows):
    for c in range(columns):
        if chart[r][c] == "#":
            count += 1
            sink(r, c)
print(count)
"""
LINE = """from collections import deque
start, end = map(int, input().split())
far = [-1] * 21
far[start], queue = 0, deque([start])
while queue:
    x = queue.popleft()
    for to in x - 1, x + 1, 2 * x:
        if 0 <= to <= 20 and far[to] < 0:
            far[to] = far[x] + 1
            queue.append(to)
print(far[end])
"""
SOLUTION = """class Solution:
    def reach(self, rooms: List[List[int]], first: int) -> int:
        seen, queue = {first}, deque([first])
        while queue:
            for key in rooms[queue.popleft()]:
                if key not in seen:
                    seen.add(key)
                    queue.append(key)
        return len(seen)
"""


@pytest.fixture
def watch(capsys, tmp_path):
    """Runs `watch --json`. Gives the object, or the message if it is refused."""

    def run(text, given=None, *options, name="solver.py", as_command=False):
        words = ["--input", str(saved(tmp_path, given, "given.txt"))] if given is not None else []
        program = ["--", sys.executable, "-c", text] if as_command else [str(saved(tmp_path, text, name))]
        status = main(["watch", "--json", *words, *options, *program])
        printed, run.errors = capsys.readouterr()
        return json.loads(printed) if status == 0 else run.errors

    return run


@pytest.mark.parametrize("name", ANY_PROBLEM)
def test_a_right_program_is_followed_take_for_take_and_not_accused(name, tmp_path):
    assert ANY_PROBLEM[name].outcome(tmp_path) == "followed"


def test_of_the_held_out_programs_nine_in_ten_are_followed_and_none_falsely(tmp_path):
    outcomes = [sample.outcome(tmp_path / str(number)) for number, sample in enumerate(HELD_OUT.values())]
    assert set(outcomes) <= {"followed", "plain graph", "not followed"}
    assert outcomes.count("followed") >= 0.9 * len(outcomes) >= 18


@pytest.mark.usefixtures("real_starts")
def test_the_json_is_as_the_manual_says(watch):
    assert watch(MAZE, "2 3\nS#E\n...\n") == {
        "output": "4\n",
        "world": "grid",
        "taken": [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]],
        "mistake": None,
        "searches": 1,
        "case": None,
    }
    said = watch(LINE, "5 17")
    assert (said["output"], said["world"], said["taken"][:4]) == ("4\n", "graph", [5, 4, 6, 10])


@pytest.mark.parametrize(
    "given", ["[[[1], [2], [], [0]], 0]", "[[1], [2], [], [0]]\n0", "rooms = [[1],[2],[],[0]], first = 0"]
)
def test_a_solution_class_takes_its_arguments_as_json(watch, given):
    said = watch(SOLUTION, given)
    assert (said["output"], said["world"], said["taken"]) == ("3\n", "graph", [0, 1, 2])


def test_arguments_that_are_no_json_are_refused(watch):
    assert "that number of arguments: give the arguments of reach as a JSON list" in watch(
        SOLUTION, "1 2\n3 4"
    )
    assert "line 2 of the input is not JSON" in watch(SOLUTION, "[[[1], []],\n 0,]")
    assert "give the arguments" in watch(SOLUTION, "")


@pytest.mark.parametrize("opening", ["open('data/day 12.txt')", "open(sys.argv[1])"])
@pytest.mark.usefixtures("real_starts")
def test_a_program_that_opens_a_file_finds_its_input_there(watch, opening):
    assert watch(f"import sys; sys.stdin = {opening}\n{MAZE}", WALLED) == watch(MAZE, WALLED)


def test_each_of_several_cases_can_be_chosen_and_has_its_own_grid(watch):
    text = "for _ in range(int(input())):\n    " + MAZE.replace("\n", "\n    ")
    given = f"2\n{WALLED}2 2\nE.\n#S\n"
    assert watch(text, given)["searches"] == 2
    assert watch(text, given, "--number", "2")["taken"] == [[1, 1], [0, 1], [0, 0]]
    assert "the run has 2" in watch(text, given, "--number", "3")


@pytest.mark.parametrize(
    "text",
    [
        "print(sum(map(int, open(0).read().split())))",
        "words = open(0).read().split()\nwhile words: print(words.pop())",
        "best = [0] * 9\nfor i, x in enumerate(open(0).read().split()): best[i] = best[i - 1] + int(x)",
        "stack = []\nfor x in open(0).read().split(): stack.append(x)\nwhile stack: print(stack.pop())",
    ],
)
def test_what_is_no_search_is_not_drawn(watch, text):
    said = watch(text, "3 1\n2 0 1\n1 2 2\n")
    assert (said["world"], said["taken"], said["mistake"]) == (None, [], None)
    assert "could not be followed" in watch.errors


def test_a_matrix_of_edges_is_no_maze(watch):
    text = """n = int(input())
linked = [list(map(int, input().split())) for _ in range(n)]
queue, seen = [(0, 0)], {0}
while queue:
    node, depth = queue.pop(0)
    for to in range(n):
        if linked[node][to] and to not in seen:
            seen.add(to)
            queue.append((to, depth + 1))
"""
    said = watch(text, "4\n0 1 1 0\n1 0 0 1\n1 0 0 0\n0 1 0 0\n")
    assert (said["world"], said["taken"]) == ("graph", [0, 1, 2, 3])


def test_adds_that_pass_us_by_give_no_picture(watch):
    text = changed(
        "queue.append((r, c))", "(queue.append((r, c)) if c < 2 else getattr(queue, 'append')((r, c)))", MAZE
    )
    said = watch(text, OPEN_ROOM)
    assert said["world"] is None or said["taken"] == watch(MAZE, OPEN_ROOM)["taken"]


def test_a_program_for_another_problem_is_asked_for_its_input(watch, tmp_path, capsys):
    for options in ((), ("--start", "a1", "--end", "h8")):
        said = watch(MAZE, None, *options)
        assert "--input FILE" in said and "crash" not in said
    assert main(["check", str(saved(tmp_path, MAZE))]) == 2
    said = "".join(capsys.readouterr())
    assert "another problem" in said and "Crash" not in said


def test_a_knight_program_runs_on_an_input_of_its_own_too(watch):
    said = watch(BFS, "1\n5\n0 0\n1 2\n")
    assert (said["output"], said["mistake"], len(said["taken"])) == ("1\n", None, 2)


TELLING = changed(
    "queue.append((r, c))",
    'queue.append((r, c)); print("add", r, c, file=sys.stderr)',
    "import sys\n" + changed("popleft()\n", 'popleft(); print("take", row, column, file=sys.stderr)\n', MAZE),
)


def test_any_language_takes_part_by_printing(watch):
    assert watch(TELLING, WALLED, as_command=True) == watch(MAZE, WALLED)
    lines = ["take York", "add Leeds", "add Hull", "take Leeds", "add Bath", "take Hull", "take Bath"]
    said = watch(f"import sys; print(*{lines}, sep='\\n', file=sys.stderr)", "x", as_command=True)
    assert (said["world"], said["taken"]) == ("graph", ["York", "Leeds", "Hull", "Bath"])


def test_printed_squares_that_the_input_does_not_bear_out_are_a_plain_graph(watch):
    through_walls = changed(' and maze[r][c] != "#"', " and (r, c) != (1, 1)", TELLING)
    assert watch(through_walls, WALLED, as_command=True)["world"] == "graph"


@needs("g++")
def test_cpp_floods_islands_and_prints_an_add_for_each_start(watch):
    text = r"""#include <bits/stdc++.h>
using namespace std;
int main() {
    int rows, columns, count = 0;
    cin >> rows >> columns;
    vector<string> chart(rows);
    for (auto &row : chart) cin >> row;
    queue<pair<int, int>> waiting;
    auto add = [&](int r, int c) {
        if (r < 0 || c < 0 || r >= rows || c >= columns || chart[r][c] != '#') return false;
        chart[r][c] = '.', waiting.push({r, c}), fprintf(stderr, "add %d %d\n", r, c);
        return true;
    };
    for (int i = 0; i < rows * columns; i++)
        for (count += add(i / columns, i % columns); !waiting.empty(); waiting.pop()) {
            int r = waiting.front().first, c = waiting.front().second;
            fprintf(stderr, "take %d %d\n", r, c);
            add(r + 1, c), add(r, c + 1), add(r - 1, c), add(r, c - 1);
        }
    cout << count;
}"""
    said = watch(text, "3 5\n##..#\n#..#.\n...##\n", name="islands.cpp")
    assert (said["output"], said["world"], said["searches"], len(said["taken"])) == ("3", "grid", 1, 7)


def test_an_index_that_wraps_is_a_mistake_only_where_it_does_harm(watch):
    mistake = watch(WRAPS, WALLED)["mistake"]
    assert (mistake["square"], mistake["line"]) == ([-1, 0], 15) and "counts from the far side" in mistake[
        "text"
    ]
    assert watch(WRAPS, "3 3\nSE.\n...\n...\n")["mistake"] is None
    assert watch(WRAPS, "3 4\n####\n#SE#\n####\n")["mistake"] is None
    assert watch(changed("r < 0 or c < 0 or ", "", ISLANDS), "2 4\n#..#\n....\n")["mistake"]["line"] == 4


def test_a_number_line_wraps_too_unless_it_is_meant_to(watch):
    mistake = watch(changed("0 <= to <= 20", "to <= 20", LINE), "1 20")["mistake"]
    assert (mistake["square"], mistake["line"]) == (-1, 8)
    assert watch(changed("0 <= to <= 20", "-10 <= to <= 10", LINE), "1 -7")["mistake"] is None


def test_a_missing_upper_bound_crashes_at_its_line(watch):
    said = watch(changed(BOUNDS, "0 <= r and 0 <= c < columns", MAZE), WALLED)
    assert (said["world"], said["mistake"]["line"]) == ("grid", 15) and "on the edge" in said["mistake"][
        "text"
    ]


@pytest.mark.parametrize(
    ("text", "given", "line"),
    [
        (changed(" and (r, c) not in steps", "", MAZE), "2 4\nS.#E\n..#.\n", 17),
        (changed('    chart[r][c] = "."\n', "", ISLANDS), "2 3\n##.\n#..\n", 7),
    ],
    ids=["queue", "recursion"],
)
def test_a_square_that_is_added_without_end_is_named(watch, monkeypatch, text, given, line):
    give_up_early(monkeypatch)
    mistake = watch(text, given)["mistake"]
    assert "is added again and again" in mistake["text"] and mistake["line"] == line


DIJKSTRA = asset("assignments/cheapest-route/solution.py").read_text("utf-8")
FOUR = "(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)"
BESIDE_THE_SOLUTION = {
    "a stack": ("maze", changed("popleft", "pop", MAZE), 10, "takes the newest square"),
    "a missing step": ("maze", changed(", (0, -1)]", "]", MAZE), 3, "(0, -1) is missing from line 3"),
    "a mistyped step": ("maze", changed("(0, 1),", "(1, 1),", MAZE), 3, "mistyped step on line 3"),
    "a tight bound": ("maze", changed("0 <= r", "0 < r", MAZE), 15, "on the edge"),
    "through walls": ("maze", changed(' and maze[r][c] != "#"', "", MAZE), 15, "must not step on"),
    "only dots": (
        "maze",
        changed('!= "#"', '== "."', MAZE),
        15,
        "The input has “E” there, but line 15 accepts only “.”",
    ),
    "adds itself": (
        "maze",
        changed("append((r, c))", "append((row, column))", MAZE),
        17,
        "instead of its neighbour",
    ),
    "two steps": (
        "cheapest-route",
        changed(FOUR, "(row + 1, column), (row, column + 1)", DIJKSTRA),
        16,
        "the step (-1, 0)",
    ),
    "pays on leaving": (
        "cheapest-route",
        DIJKSTRA.replace("costs[neighbour]", "costs[square]"),
        19,
        "(0, 1) costs 2, not 5",
    ),
    "wraps": ("maze", WRAPS, 15, "lets an index be negative"),
    "counts from 1": ("maze", changed("{start: 0}", "{start: 1}", MAZE), 19, "shows no wrong step"),
    "a list for a tuple": (
        "maze",
        changed("(row, column) == end", "[row, column] == end", MAZE),
        11,
        "a list with a tuple",
    ),
    "diagonals": (
        "islands",
        changed("(0, -1):", "(0, -1), (1, 1), (-1, 1), (1, -1):", ISLANDS),
        7,
        "never goes from",
    ),
    "never up": ("islands", changed(" (-1, 0),", "", ISLANDS), 7, "is never tried"),
    "counts squares": (
        "islands",
        changed("count += 1", "count += 2", ISLANDS),
        15,
        "shows no wrong step",
    ),
}


@pytest.mark.parametrize("name", BESIDE_THE_SOLUTION)
def test_with_an_assignment_the_first_difference_from_the_solution_is_named(watch, name):
    assignment, text, line, words = BESIDE_THE_SOLUTION[name]
    said = watch(text, None, "--assignment", assignment)
    assert said["case"].endswith(".in") and said["world"] == "grid"
    assert words in said["mistake"]["text"] and said["mistake"]["line"] == line, said["mistake"]


ROADS = """n, m = map(int, input().split())
roads = [[] for _ in range(n)]
for _ in range(m):
    a, b = map(int, input().split())
    roads[a].append(b); roads[b].append(a)
far, queue = {0: 0}, [0]
while queue:
    town = queue.pop(0)
    for to in roads[town]:
        if to not in far:
            far[to] = far[town] + 1
            queue.append(to)
print(far.get(n - 1, -1))
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("; roads[b].append(a)", "", 5, "table has no edge from 0 to 1"),
        ("[[] for _ in range(n)]", "[[]] * n", 2, "every row of roads the same list"),
        ("pop(0)", "pop()", 8, "takes the newest node"),
    ],
)
def test_on_a_graph_a_wrong_table_is_told_from_a_wrong_search(watch, tmp_path, old, new, line, words):
    task = all_saved(tmp_path / "task", {"solution.py": ROADS, "1.in": "5 5\n1 0\n2 0\n1 4\n3 2\n3 4\n"})
    mistake = watch(changed(old, new, ROADS), None, "--assignment", str(task))["mistake"]
    assert mistake["line"] == line and words in mistake["text"], mistake


@pytest.mark.parametrize(("rows", "columns"), [(1, 12), (12, 1), (2, 3), (50, 50), (90, 140)])
def test_a_recursive_flood_fill_takes_just_the_land_at_any_size(watch, rows, columns):
    chance = Random(rows)
    chart = ["".join(chance.choices("#.", k=columns)) for _ in range(rows)]
    said = watch(ISLANDS, "\n".join([f"{rows} {columns}", *chart]))
    land = [[r, c] for r in range(rows) for c in range(columns) if chart[r][c] == "#"]
    assert (said["world"], said["searches"], sorted(said["taken"])) == ("grid", 1, land)


TINY = """rows = open(0).read().split()
high, wide = len(rows), len(rows[0])
x, y = next((x, y) for y in range(high) for x in range(wide) if rows[y][x] == "S")
walls = {(x, y) for y in range(high) for x in range(wide) if rows[y][x] == "#"}
padded = ["#" * (wide + 2), *(f"#{row}#" for row in rows), "#" * (wide + 2)]
d, seen = 0, {(x, y)}
queue = [ITEM]
while queue:
    ITEM = queue.pop(END)
    #take y, x
    d, around = d + 1, [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    for x, y in around:
        if 0 <= x < wide and 0 <= y < high and TEST and (x, y) not in seen:
            seen.add((x, y))
            queue.append(ITEM)
"""


@pytest.mark.parametrize("item", ["(x, y)", "(y, x)", "(d, y, x)", "(x, y, d)"])
@pytest.mark.parametrize("test", ['rows[y][x] != "#"', "(x, y) not in walls", 'padded[y + 1][x + 1] != "#"'])
def test_on_a_tiny_maze_no_number_is_taken_for_another(item, test, tmp_path):
    chance, outcomes = Random(item + test), []
    for number in range(8):
        high, wide = chance.randint(1, 3), chance.randint(2, 4)
        signs = chance.sample(["S", *chance.choices("...#", k=high * wide - 1)], high * wide)
        given = "".join("".join(signs[row * wide :][:wide]) + "\n" for row in range(high))
        text = TINY.replace("ITEM", item).replace("TEST", test).replace("END", chance.choice(["0", "-1"]))
        if given.split() == list(map("".join, zip(*given.split(), strict=True))):
            continue  # nothing can tell its rows from its columns
        outcomes.append((Sample("grid", text, given).outcome(tmp_path / str(number)), given))
    assert [each for each in outcomes if each[0] not in ("followed", "plain graph")] == []
    assert sum(outcome == "followed" for outcome, _ in outcomes) >= 4


def test_a_maze_that_is_held_upside_down_is_not_drawn_as_the_input(watch):
    text = changed(
        "maze = [input() for _ in range(rows)]", "maze = [input() for _ in range(rows)][::-1]", MAZE
    )
    assert watch(text, "3 3\nS..\n##.\n..E\n")["world"] == "graph"


def test_a_start_that_is_listed_twice_begins_no_new_search(watch):
    text = changed(
        "deque([start])", "deque([end, end, start])", changed("{start: 0}", "{start: 0, end: 0}", MAZE)
    )
    said = watch(changed("(row, column) == end", "False", text), "1 4\nS.#E\n")
    assert (said["searches"], said["taken"]) == (1, [[0, 3], [0, 0], [0, 1]])


def test_costs_that_happen_to_equal_the_nodes_are_not_taken_for_them(watch):
    text = """import heapq
edges, best, heap = [[(1, 2)], [(2, 1)], [], []], [0, 9, 9, 9], [(0, 0)]
while heap:
    cost, node = heapq.heappop(heap)
    for to, weight in edges[node]:
        if cost + weight < best[to]:
            best[to] = cost + weight
            heapq.heappush(heap, (best[to], to))
"""
    assert watch(text, "")["taken"] == [0, 1, 2]
    packed = changed("(best[to], to)", "best[to] * 4 + to", text).replace("[(0, 0)]", "[0]")
    assert (
        watch(changed("heapq.heappop(heap)", "divmod(heapq.heappop(heap), 4)", packed), "")["world"] is None
    )


def test_an_input_keeps_its_blank_lines(watch):
    given = "\n a \r\n\n\n".replace(os.linesep, "\n")  # saving it brings back the system's own line ends
    assert watch("print(repr(open(0).read()))", given)["output"] == "'\\n a \\n\\n\\n'\n"


def test_breadth_first_on_costs_takes_a_dearer_way(watch):
    text = """rows, columns = map(int, input().split())
field, cost, queue = [input() for _ in range(rows)], {(0, 0): 0}, [(0, 0)]
for row, column in queue:
    for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if 0 <= r < rows and 0 <= c < columns and field[r][c] != "#" and (r, c) not in cost:
            cost[r, c] = cost[row, column] + int(field[r][c])
            queue.append((r, c))
print(cost.get((rows - 1, columns - 1), -1))
"""
    said = watch(text, "2 2\n11\n91\n", "--assignment", "cheapest-route")
    assert said["mistake"]["text"].startswith("Its route to (1, 1) costs 10, but 2 will do")


def test_a_right_program_is_right_beside_the_solution_whatever_its_order(watch):
    assert (
        watch(f"import sys; sys.setrecursionlimit(10**6)\n{ISLANDS}", None, "--assignment", "islands")[
            "mistake"
        ]
        is None
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--input", "missing.txt"], "cannot read missing.txt"),
        (["--assignment", "nowhere"], "there is no folder nowhere"),
        (["--assignment", "maze", "--start", "a1"], "leave out FILE and the scene options"),
    ],
)
def test_bad_usage_is_explained(watch, options, message):
    assert message in watch(MAZE, None, *options)


def test_notes_that_a_program_has_spoilt_cost_only_the_picture(watch, real_starts):
    spoil = "import builtins\nif hasattr(builtins, '__one__'): __one__.__self__._notes.append((0, 0, [{}]))\n"
    assert watch(spoil + MAZE, WALLED)["output"] == "8\n"
