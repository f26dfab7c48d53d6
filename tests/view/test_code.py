"""The code pane shows the source that runs, and lights the line that does the work."""

import subprocess
import sys

import pygame
import pytest

from explorer.playback.picture import OwnCode
from explorer.solver.listing import Listing, listing_of
from explorer.solver.searches import SEARCHES, scene_searches
from explorer.view.code import CodeLayout, highlighted
from explorer.view.rect import Rect
from explorer.view.shapes import Box, Text
from explorer.view.text import Font
from explorer.view.theme import LIGHT
from tests import eyes
from tests.user import User


def rows_of_code(user):
    """Each row that is drawn, and whether it is lit."""
    shapes = user.shapes()
    lit = [shape for shape in shapes if isinstance(shape, Box) and shape.fill == LIGHT.highlight]
    rows = eyes.written(shape for shape in shapes if isinstance(shape, Text) and shape.font is Font.CODE)
    return [(row, any(box.y < row.pixels.centery < box.y + box.h for box in lit)) for row in rows]


def code_on_screen(user):
    """Each line's number, its text, and whether it is lit."""
    numbers = {line.pixels.centery: line.text for line in user.written() if line.text.isdecimal()}
    return [(int(numbers[row.pixels.centery]), row.text.strip(), lit) for row, lit in rows_of_code(user)]


def live_line(user):
    ((number, text),) = [(number, text) for number, text, lit in code_on_screen(user) if lit]
    return number, text


@pytest.mark.parametrize("name", scene_searches())
def test_the_code_is_the_whole_listing_and_its_lit_line_follows_the_snapshot(name):
    user, listing = User(size=5, start="a1", end="e5", search=name), listing_of(SEARCHES[name])
    user.press("S" if SEARCHES[name].has_layers else "Q")
    lines = [(number, text.strip()) for number, text in enumerate(listing.lines, 1)]
    assert [line[:2] for line in code_on_screen(user)] == lines
    assert listing.file in user.text and "graph.moves_from" in user.text
    for key in ("Right", "Right", "Right", "End"):
        user.press(key)
        assert live_line(user) == lines[user.solo.snapshot.line - 1]
    assert live_line(user)[1].startswith("return route_")


def test_the_live_line_is_the_one_that_adds_only_when_a_square_is_added():
    user = User(size=3, start="a1", end="b2", search="bfs")
    user.press("S", "Right")
    assert live_line(user)[1].startswith("frontier.append(")
    user.press(*["Right"] * 6)
    assert live_line(user)[1] == "node = frontier.popleft()"
    user.press("End")
    assert live_line(user)[1] == "return None"


def test_in_a_small_window_the_live_line_stays_in_view():
    user = User(window_size=(640, 480), start="a1", end="h8")
    user.press("S", "Right", "F5", "Esc")
    assert live_line(user)[1].startswith("frontier.append(") and "def bidirectional" not in user.text


@pytest.mark.parametrize("name", scene_searches())
@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
def test_the_largest_text_never_shrinks_the_code_and_keeps_its_live_line_whole(name, size):
    def live_rows():
        return [row for row, lit in rows_of_code(user) if lit]

    user = User(window_size=size, start="a1", end="h8", search=name)
    user.press("Q", "Right")
    (before,) = live_rows()
    user.press("Ctrl+T", "Ctrl+T")
    after = live_rows()
    user.check_layout()
    assert " ".join(it.text for it in after) == before.text
    assert after[0].pixels.h >= max(before.pixels.h, eyes.line_height(17))


@pytest.mark.parametrize("keys", [["Q"], ["Q", "F5"]])
@pytest.mark.parametrize("name", ["bidirectional", "bfs"])
def test_the_main_searches_fit_a_small_projector_in_a_fixed_width_and_nothing_covers_them(name, keys):
    user, lines = User(start="a1", end="h8", search=name), listing_of(SEARCHES[name]).lines
    user.press("Right", *keys)
    user.window.set_windowed()
    user.window.size = 1024, 768
    user.press("Ctrl+C")  # which brings up a notice
    rows = [row for row, _ in rows_of_code(user)]
    assert [row.text for row in rows] == [line.strip() for line in lines] and "Copied" in user.text
    assert "yield" not in user.text and "->" not in user.text
    letter = rows[0].pixels.w / len(lines[0])
    assert letter >= 7
    for row, line in zip(rows, lines, strict=True):
        assert row.pixels.right == pytest.approx(rows[0].pixels.left + letter * len(line), abs=2)
    notice = user.widget("Dismiss").rect.scaled(user.app.workspace.scale)
    assert notice.bottom < rows[0].pixels.top or notice.y > rows[-1].pixels.bottom


def test_the_copied_code_runs_alone_and_finds_a_route(tmp_path):
    user = User(start="a1", end="h8", search="dijkstra")
    user.press("Q")
    user.click("Copy this code")
    (tmp_path / "dijkstra.py").write_text(pygame.scrap.get_text(), encoding="utf-8")
    said = subprocess.check_output([sys.executable, "-IS", tmp_path / "dijkstra.py"], text=True)
    assert said == "['A', 'B', 'C', 'D']\n"


def test_a_users_code_is_coloured_by_its_language_even_with_an_error_in_it():
    def roles(file, *lines):
        return [highlighted(Listing(file, lines), number) for number in range(1, len(lines) + 1)]

    assert roles("a.py", '"""if', 'x"""', "if 'if' # if", "for (") == [
        [('"""if', "muted")],
        [('x"""', "muted")],
        [("if", "focus"), (" 'if' ", "ink"), ("# if", "muted")],
        [("for", "focus"), (" (", "ink")],
    ]
    assert roles("A.java", "int a; // #", "\t@") == [
        [("int", "focus"), (" a; ", "ink"), ("// #", "muted")],
        [("    @", "ink")],
    ]


@pytest.mark.parametrize("live", [1, 48, 100])
def test_the_code_moves_from_its_loop_only_to_keep_the_lit_line_in_view(live):
    listing = Listing("long.py", tuple(f"x = {number}" for number in range(100)))
    before, shown = (
        CodeLayout(Rect(0, 0, 500, 300), OwnCode(listing, line, anchor=50), 16).shown for line in (50, live)
    )
    assert live in shown and (shown == before) == (live == 48)
