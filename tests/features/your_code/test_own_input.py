"""Your code on a program's own input, through real events."""

import pytest

from explorer.formats.files import asset
from explorer.view.theme import LIGHT
from tests.eyes import colour_at, numbers_on
from tests.features.your_code.test_tab import marked_line, opened  # noqa: F401
from tests.programs.library import BFS, MAZE, OTHERS, changed, saved
from tests.programs.own_programs import ANY_PROBLEM

WALLED = "3 5\nS.#.E\n..#..\n.....\n"
NO_LOWER_BOUND = changed("0 <= r < rows and 0 <= c < columns", "r < rows and c < columns", MAZE)


@pytest.fixture
def given(opened):  # noqa: F811
    def open_(text, input=None):
        user = opened(text, "maze.py")
        if input:
            user.paste(input)
            user.settle()
        return user

    return open_


def sample(words):
    return next(each for name, each in ANY_PROBLEM.items() if words in name)


def test_from_a_dropped_maze_program_with_a_missing_bound_to_its_line(given, real_starts, tmp_path):
    user = given(NO_LOWER_BOUND)
    assert "This program needs input" in user.text and "crash" not in user.text
    user.drop(saved(tmp_path, WALLED, "maze.txt"))
    user.settle()
    user.wait(2)
    assert user.title == "maze.py: (-1, 0) is off the grid · Knight Explorer" and marked_line(user)[0] == 15


def test_the_grid_is_the_inputs_own_with_row_0_at_the_top(given):
    user = given(MAZE, "3 4\nS.#E\n#...\n....\n")
    user.press("End")
    surface, view = user.surface(), user.view
    walls = {
        (x, y) for x in range(4) for y in range(3) if colour_at(surface, view.centre((x, y))) == LIGHT.block
    }
    assert walls == {(2, 2), (0, 1)}
    depths = numbers_on(user.shapes(), view)
    assert [depths[square] for square in ((0, 2), (1, 2), (1, 1), (3, 2))] == [0, 1, 2, 5]
    assert "It prints 5" in user.title and "it is not checked" in user.text
    user.press("Home", "Right", "Right")
    assert "Line 10 takes (0, 1), at depth 1. Line 17 adds (1, 1)." in user.text
    user.wait(1)
    assert "1,1 2 Your queue 1 waiting" in user.text and marked_line(user)[0] == 17


def test_typing_or_saving_the_input_runs_it_again(given, tmp_path):
    user = given(MAZE)
    for line in ("1 3", "S.E"):
        user.type(line)
        user.press("Enter")
    user.wait(1)
    user.settle()
    assert "It prints 2" in user.title
    user.press("Up", "Right", "Delete")
    user.type("#")
    user.wait(1)
    user.settle()
    assert "It prints -1" in user.title
    user.drop(saved(tmp_path, WALLED, "maze.txt"))
    user.settle()
    saved(tmp_path, "1 2\nSE", "maze.txt")
    user.settle()
    assert "It prints 1" in user.title
    saved(tmp_path, changed("print(answer)", "print(10 * answer)", MAZE), "maze.py")
    user.settle()
    assert "It prints 10" in user.title


def test_an_assignment_shows_its_smallest_failing_case_and_offers_the_others(given):
    user = given(changed("popleft", "pop", MAZE))
    user.click("Choose input", "Assignment: maze")
    user.settle()
    user.press("J")
    assert "takes the newest square" in user.text and marked_line(user)[0] == 10
    user.click("Case", "Case sample/2.in")
    user.settle()
    user.press("End")
    assert "It prints -1: right" in user.title
    user.click("Find a failure")
    user.settle()
    assert "takes the newest square" in user.text


def test_a_typed_input_comes_back_after_a_case(given):
    user = given(MAZE, "1 4\nS..E\n")
    for row in ("Assignment: maze", "What you last typed"):
        user.click("Choose input", row)
        user.settle()
    user.press("End")
    assert "It prints 3: right" in user.title


def test_a_dropped_assignment_passes_a_right_program(given):
    user = given(MAZE)
    user.drop(asset("assignments/maze"))
    user.settle()
    assert "No failure found" in user.text


def test_each_search_can_be_chosen(given):
    user = given(*sample("several mazes")[1:])
    first = user.view.size
    user.click("Next search")
    user.settle()
    assert "Search 2 of 3" in user.text and user.view.size != first


def test_a_solution_class_is_asked_for_its_arguments(given):
    each = sample("islands by a nested")
    assert "This program needs input" in given(each.text).text
    assert given(each.text, each.given).view.size


def test_a_maze_in_the_source_needs_no_input(given):
    assert given(sample("maze typed into the source").text).app.screen.your_code.state.replay.steps


def test_a_graph_has_the_programs_own_nodes_and_weights(given):
    user = given(*sample("dictionary of places")[1:])
    user.press("Right")
    graph = user.view.graph
    assert "Take gate" in user.text and graph.cost(graph.named("gym"), graph.named("pool")) == 7


def test_a_search_that_keeps_its_costs_in_a_table_shows_those_and_not_depths(given):
    text = """rows = open(0).read().split()
best, queue = {(0, 0): 0}, [(0, 0)]
for row, column in queue:
    for r, c in (row, column + 1), (row + 1, column), (row - 1, column):
        if 0 <= r < 2 and c < 3 and best[row, column] + int(rows[r][c]) < best.get((r, c), 99):
            best[r, c] = best[row, column] + int(rows[r][c])
            queue.append((r, c))
"""
    user = given(
        text.replace("for row, column in queue:", "while queue:\n    row, column = queue.pop(0)"),
        "191\n112\n",
    )
    user.press("End")
    assert numbers_on(user.shapes(), user.view)[2, 1] == 5


def test_a_knight_program_that_cannot_read_can_be_put_on_the_board_all_the_same(given):
    user = given(changed("size = int(input())", "size = int(input().split())", BFS))
    user.click("No, it is for the knight", "a1", "h8")
    user.settle()
    assert "Line 20 crashes" in user.title


def test_a_mistyped_name_is_no_sign_of_another_problem(given):
    user = given(changed("size = int(input())", "size = int(inptu())", BFS))
    user.click("a1", "h8")
    user.settle()
    assert "Line 20 crashes" in user.title


def test_costs_that_a_function_ignores_are_not_shown(opened):  # noqa: F811
    user = opened(OTHERS["function"], start="a1", end="h8", costs=["9 1 1 1 1 1 1 1"] * 8)
    assert user.scene.costs and not user.app.screen.your_code.state.picture().scene.costs


@pytest.mark.parametrize("size", [(1280, 800), (1024, 768), (640, 480)])
@pytest.mark.parametrize(
    "words", ["several mazes", "number line with", "one wall may be broken", "counting lakes"]
)
def test_every_screen_fits(given, words, size):
    user = given(*sample(words)[1:])
    user.window.size = size
    for key in ("Home", "Right", "Right", "End", "F5"):
        user.press(key)
        user.check_layout()


def test_every_step_of_every_kind_of_program_can_be_drawn_and_exported(given, settings_folder):
    for each in list(ANY_PROBLEM.values())[::3]:
        user = given(each.text, each.given)
        for key in ("Home", *["Right"] * 6, "End"):
            user.press(key)
            assert user.shapes()
    user.press("Ctrl+E")
    user.click("Animation", "Save as")
    user.press("Enter")
    user.wait_for(lambda: "Saved" in user.text)


def test_a_function_returns_none_and_not_null(given):
    user = given("def find(grid, goal):\n    pass\n")
    user.paste("[[[0, 1]], 2]")
    user.wait(1)
    user.settle()
    assert "It returns None" in user.title and "null" not in user.text
