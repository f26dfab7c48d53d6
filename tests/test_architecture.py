"""What docs/reference/architecture.md says, tried."""

import ast
import json
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from itertools import product
from types import ModuleType
from unittest.mock import patch

import pytest
from PIL import Image

from explorer.app.app import App
from explorer.app.documents import parse_document
from explorer.cli import main
from explorer.solver import searches
from explorer.trace.trace import Trace
from explorer.ui.widgets import Command
from tests import oracle
from tests.support import ROOT
from tests.user import GAMES, User
from tests.view.test_board import numbers_on
from tests.view.test_code import live_line

PAGE = (ROOT / "docs/reference/architecture.md").read_text(encoding="utf-8")
SEARCH_FILE, DECLARATION = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
SOURCES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "explorer").rglob("*.py")}


def places_of(is_found):
    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if is_found(node)
    ]


def test_the_table_of_packages_is_the_contract():
    rows = re.findall(r"(?m)^\| (`\w+`(?:, `\w+`)*) \|", PAGE)
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    assert [row.replace("`", "").replace(",", " |") for row in rows] == layers


def test_the_recipe_works_as_it_is_written(tmp_path):
    # Not the usual copy2, which Wine 8 lacks the call for.
    shutil.copytree(ROOT / "explorer", tmp_path / "explorer", copy_function=shutil.copyfile)
    shutil.copy(ROOT / "main.py", tmp_path)
    (tmp_path / "explorer/solver/textbook/marks_early.py").write_text(SEARCH_FILE, encoding="utf-8")
    with (tmp_path / "explorer/solver/searches.py").open("a", encoding="utf-8") as file:
        file.write(DECLARATION)
    command = [sys.executable, "main.py", "route", "--search=marks-early", "--start=a1", "--end=h8", "--json"]
    answer = json.loads(subprocess.check_output(command, cwd=tmp_path))
    route = [tuple(square) for square in answer["route"]]
    assert oracle.is_route(8, route) and (route[0], route[-1]) == ((0, 0), (7, 7))
    assert answer["moves"] == len(route) - 1 > 6


@pytest.fixture
def marks_early(tmp_path, monkeypatch):
    """The recipe's search, in this process."""
    (tmp_path / "marks_early.py").write_text(SEARCH_FILE, encoding="utf-8")
    module = ModuleType("marks_early")
    vars(module).update(runpy.run_path(str(tmp_path / "marks_early.py")))
    monkeypatch.setitem(sys.modules, "explorer.solver.textbook.marks_early", module)
    monkeypatch.setitem(searches.SEARCHES, "marks-early", None)  # so that it is taken out again
    exec(DECLARATION, dict(vars(searches)))
    return searches.SEARCHES["marks-early"]


def test_the_added_search_is_in_explore_with_rewind_code_stack_and_tree(marks_early):
    user = User(start="a1", end="e4")
    user.click("Which search", "Stack, marks early")
    user.press("Q", "Right", "Right", "Right", "Left")
    assert "Take c2 from the stack" in user.text and "Stack from a1" in user.text
    assert "top b4 2 a3 2 e1 2 e3 2 d4 2 b3 1 bottom" in user.text
    assert live_line(user) == (12, "frontier.append(child)")
    moves = int(re.search(r": (\d+) moves", user.result())[1])
    user.press("Q")
    user.wait(7)
    assert "does not always find the best route" in user.text and not user.widget("All routes").enabled
    assert sorted(numbers_on(user).values()) == list(range(1, moves))
    for key in "HHQH":
        user.press(key)
        user.check_layout()


def test_the_added_search_is_in_compare_lessons_and_exports_and_games_refuse_it_politely(
    marks_early, tmp_path
):
    user = User(start="a1", end="h8", search="marks-early")
    user.click(*GAMES, "Predict the layer", "Round", "The scene in Explore")
    assert "has no layers to predict" in user.text
    user.click("Compare")
    assert user.result() == "a1 → h8: 6 moves" and "“Stack, marks early”" in user.text
    step = 'text = "{other_moves} or {moves}"\nscene = { start = "a1", end = "h8" }\ncompare = "marks-early"'
    lesson = parse_document(f'version = 1\ntitle = "A stack"\n[[step]]\n{step}')
    assert f"{Trace(user.scene).finish().moves} or 6" in User(lesson).text
    for name in ("out.png", "out.gif"):
        assert not main(
            ["export", str(tmp_path / name), "--search=marks-early", "--start=a1", "--end=b1", "--width=200"]
        )
        with Image.open(tmp_path / name) as image:
            assert image.width == 200
    assert (
        "runs on boards up to 1024 × 1024"
        in User(size=1025, start="0,0", end="1,1", search="marks-early").text
    )


@pytest.mark.parametrize("name", ["bfs", "bidirectional"])
def test_a_search_under_another_name_is_the_same_search(name, monkeypatch):
    monkeypatch.setitem(searches.SEARCHES, "bfs2", replace(searches.SEARCHES[name], name="bfs2"))
    seen = []
    for search in (name, "bfs2"):
        user = User(start="a1", end="h8", search=search)
        seen.append([])
        for key in ("Right", "S", "Right", "End", "A", "H", "H", "H"):
            user.press(key)
            user.wait(1)
            seen[-1].append(user.pixels())
    assert seen[0] == seen[1]


TOUR = [
    *["Right", "S", "Right", "End", "H", "H", "A", "N", "Q", "K", "Down", "Enter", "Z", "9", "Enter"],
    *[
        "2",
        "U",
        "Down",
        "Down",
        "Enter",
        "End",
        "I",
        "3",
        "H",
        "Right",
        "Ctrl+K",
        "]",
        "V",
        "Q",
        "Ctrl+G",
        "Up",
        "Enter",
        "Space",
        "W",
        "Down",
        "Enter",
        "O",
    ],
    *["4", *["PageDown"] * 6, "Ctrl+E", "Enter", "Tab", "Tab", "Enter", "Esc", "Tab", "Tab", "Tab", "Enter"],
]


def test_nothing_depends_on_a_label(monkeypatch):
    def tour():
        user = User(start="a1", end="h8")
        for key in TOUR:
            user.press(key)
            user.wait(0.2)
            chosen = [it.id for it in user.app.layout()[-1] if it.command and it.command.checked]
            yield user.app.screen.tab.scene, user.app.input.focus, user.title, chosen

    labelled = list(tour())
    for words in ("label", "short", "tip"):
        monkeypatch.setattr(Command, words, "?")
    assert list(tour()) == labelled and len({scene for scene, *_ in labelled}) > 4


def state_of(thing, seen):
    """Every plain value that can be reached from one of the program's objects."""
    if isinstance(thing, dict):
        return [state_of(it, seen) for it in thing.items()]
    if isinstance(thing, list | tuple):
        return [state_of(it, seen) for it in thing]
    if type(thing).__module__.startswith("explorer") and hasattr(thing, "__dict__") and id(thing) not in seen:
        seen.add(id(thing))
        if type(thing).__name__ not in (
            "RecentWriter",
            "EventSide",
            "Squares",
            "Board",
        ):  # a thread, and caches
            return {name: state_of(it, seen) for name, it in vars(thing).items()}
    return thing if isinstance(thing, int | float | str | None) else id(thing)


def test_layout_and_drawing_change_no_state():
    user = User(start="a1", end="h8")
    for key in TOUR:
        with patch.object(App, "draw"):
            user.press(key)
        before = state_of(user.app.screen, set())
        user.app.invalidate()
        user.written()
        user.app.screen.commands(), user.app.screen.tab.slide(), user.app.title
        assert state_of(user.app.screen, set()) == before, key


def test_no_sentence_is_spliced_and_no_conditional_is_nested():
    def is_words(node):
        return (
            isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and re.search("[a-z]{2}", node.value)
        )

    def is_spliced(node):
        inside = ast.walk(node.value) if isinstance(node, ast.FormattedValue) else ()
        return any(
            isinstance(it, ast.IfExp | ast.BinOp) and any(map(is_words, ast.iter_child_nodes(it)))
            for it in inside
        )

    def is_nested(node):
        return isinstance(node, ast.IfExp) and any(
            isinstance(it, ast.IfExp) for it in ast.iter_child_nodes(node)
        )

    assert places_of(is_spliced) == places_of(is_nested) == []


def test_no_code_tests_the_name_of_a_search():
    def tests_a_name(node):
        parts = ast.walk(node) if isinstance(node, ast.Compare) else ()
        return any(getattr(it, "value", None) == name for it, name in product(parts, searches.SEARCHES))

    assert places_of(tests_a_name) == []
