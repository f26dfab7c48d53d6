"""The frontier on screen, held against a deque."""

from collections import deque

import pytest

from explorer.board.graph import Side
from explorer.playback.table import table_of
from explorer.solver.searches import SEARCHES
from explorer.trace.trace import Trace
from explorer.view.drawing import Drawing
from explorer.view.frontier import draw_frontiers, frontier_of
from explorer.view.rect import Rect
from explorer.view.table import TableLayout
from explorer.view.text import VECTOR_RULER
from explorer.view.theme import LIGHT
from explorer.view.tree import draw_tree
from tests import eyes, oracle
from tests.trace.test_graphs import written as written_graph
from tests.user import User


def chips(user, row=0):
    """From front to back: (name, depth, whether it is ringed as new), or the number left out."""
    written, surface = user.written(), user.surface()
    first = [n for n, line in enumerate(written) if line.text == "front"][row]
    lines = iter(
        written[first + 1 : next(n for n in range(first, len(written)) if written[n].text == "back")]
    )
    found = []
    for line in lines:
        depth = next(lines)
        if depth.text == "more":
            found.append(int(line.text))
            continue
        below = [
            eyes.colour_at(surface, (depth.pixels.centerx, depth.pixels.centery + dy)) for dy in range(18)
        ]
        found.append((line.text, int(depth.text), LIGHT.meeting in below))
    return found


@pytest.mark.parametrize(
    ("size", "start", "keys"),
    [(8, (3, 3), []), (8, (0, 0), ["F5"]), (100, (50, 50), []), (26, (12, 12), ["F5"])],
)
def test_both_ends_of_the_queue_show_with_their_depths_and_every_new_square_is_marked(size, start, keys):
    user = User(size=size, start=f"{start[0]},{start[1]}", end=f"{size - 1},{size - 1}", search="bfs")
    user.press("S", *keys)
    queue, depth, gaps = deque([start]), {start: 0}, 0

    def chip(square):
        return user.scene.name(square).strip("()").replace(" ", ""), depth[square], square in new

    for _ in range(25):
        square = queue.popleft()
        new = [to for to in oracle.neighbours(size, square) if to not in depth]
        depth |= dict.fromkeys(new, depth[square] + 1)
        queue.extend(new)
        user.press("Right")
        shown, truth = chips(user), [chip(it) for it in queue]
        for at, left_out in enumerate(shown):
            if isinstance(left_out, int):
                truth[at : at + left_out], gaps = [left_out], gaps + 1
        assert shown == truth and shown[0] == chip(queue[0])
        assert all(chip(it) in shown for it in new)
        assert f"{len(queue)} waiting" in user.text
    assert gaps


@pytest.mark.parametrize("keys", [[], ["F5"]])
def test_in_the_smallest_layout_all_that_one_step_adds_still_shows(keys):
    user = User(window_size=(1024, 768), start="a1", end="h8")
    user.press("Ctrl+T", "Ctrl+T", *["Right"] * 4, "S", "Right", *keys)
    assert [chip[0] for chip in chips(user)[-7:]] == ["d7", "e6", "e4", "d3", "a4", "a6", "b7"]


def test_each_side_has_its_own_queue_and_only_the_side_whose_turn_it_is_has_newcomers():
    user = User(start="a1", end="h8")
    user.press("Q", "Right", "Right")
    assert chips(user, 0) == [("b3", 1, False), ("c2", 1, False)]
    assert chips(user, 1) == [("g6", 1, True), ("f7", 1, True)]


def test_the_back_row_can_read_the_code_and_the_queue():
    user = User(start="a1", end="h8")
    user.press(*["Right"] * 4, "S", "Right", "Right", "F5")
    user.window.set_windowed()
    user.window.size = 1280, 800
    user.frame()
    least = eyes.line_height(18)
    must_read = [
        it for it in user.written() if it.text in ("f5", "front", "side, other = 0, 1") or "child" in it.text
    ]
    assert len(must_read) > 8 and all(line.pixels.h >= least for line in must_read)


def test_the_panes_need_only_a_graph():
    trace = Trace(written_graph("AB1 AC4 BC1 CD1", "D"), SEARCHES["dijkstra"])
    snapshot = trace.at(trace.pull_to(0, 2))
    frontier, tree, chart = (Drawing(LIGHT, VECTOR_RULER) for _ in range(3))
    draw_frontiers(frontier, Rect(0, 0, 500, 120), [frontier_of(snapshot, Side.START)])
    draw_tree(tree, Rect(0, 0, 500, 300), snapshot)
    TableLayout(Rect(0, 0, 500, 300), table_of(snapshot)).draw(chart)
    chips, nodes, figures = (
        [line.text for line in eyes.written(it.shapes)] for it in (frontier, tree, chart)
    )
    assert chips[:4] == ["C", "2", "C", "4"] and nodes == [*"012ABC"] and figures[-6:-1] == [*"C42AB"]
