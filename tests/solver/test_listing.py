"""The code on the projector is the code that runs, and a copy of it runs alone."""

import ast
import inspect
import subprocess
import sys

import pytest

from explorer.formats.scenes import scene_from
from explorer.solver.listing import copyable, listing_of
from explorer.solver.searches import SEARCHES
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace

each_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
MARSH = {"size": "6x4", "piece": "king", "start": "a1", "end": "f3", "blocks": ["c2", "c3"]}
MARSH |= {"costs": ["119111", "151121", "111713", "119111"]}


def live_text(snapshot):
    listing = listing_of(snapshot.search)
    return listing.lines[snapshot.line - 1].strip()


@each_search
def test_the_listing_is_the_function_less_its_yields_and_annotations(search):
    class Plain(ast.NodeTransformer):
        def visit_Expr(self, node):
            return None if isinstance(node.value, ast.Yield) else node

        def visit_AnnAssign(self, node):
            return ast.Assign([node.target], node.value, lineno=0)

        def visit_arg(self, node):
            return ast.arg(node.arg)

    source = inspect.getsource(search.textbook)
    expected = Plain().visit(ast.parse(source))
    expected.body[0].returns = None
    shown = "\n".join(listing_of(search).lines)
    assert ast.unparse(ast.parse(shown)) == ast.unparse(expected) and shown.count("#") == source.count("#")


@each_search
def test_the_listing_fits_a_narrow_pane(search):
    lines = listing_of(search).lines
    assert max(map(len, lines)) <= (52 if search.name in ("bfs", "bidirectional") else 56)
    assert len(lines) <= 22


@each_search
@pytest.mark.parametrize(
    "fields", [MARSH, {"size": 3, "start": "a1", "end": "b2"}, {"start": "a1", "end": "a1"}]
)
def test_the_live_line_does_the_work_of_the_step(search, fields):
    trace = Trace(scene_from(fields), search)
    result = trace.finish()
    assert live_text(trace.at(0)).startswith("def ")
    for step in map(trace.at, range(1, result.step)):
        work = ("frontier.append(", "frontier.push(") if step.added else ("frontier.pop",)
        assert any(call in live_text(step) for call in work)
    assert live_text(result).startswith("return ")
    assert (live_text(result) == "return None") == (result.moves is None)
    assert live_text(result) != "return [start]" or result.moves == 0


@each_search
def test_a_copy_gives_the_route_that_the_window_gives(search):
    copy = {"__name__": "copy"}
    exec(copyable(search), copy)
    for fields in (MARSH, {"start": "a1", "end": "h8"}, {"start": "a1", "end": "g4"}):
        scene = scene_from(fields)
        board, start, end = scene.board, scene.board.cell(scene.start), scene.board.cell(scene.end)
        estimate = [search.estimator(board, end).item] if search.estimator else []
        route = [board.square(cell) for cell in copy[search.textbook.__name__](board, start, end, *estimate)]
        result = Trace(scene, search).finish()
        routes = Routes(result).finish()
        # The window begins at the first of all shortest routes. Two sides may meet on another of them.
        while routes.are_all and result.two_sided and routes.route != route and routes.number < routes.count:
            routes.choose(1)
            routes.finish()
        assert route == result.route_by_parents() == routes.route


def test_each_copy_prints_a_route_with_only_the_standard_library(tmp_path):
    for name, search in SEARCHES.items():
        (tmp_path / f"{name}.py").write_text(copyable(search), encoding="utf-8")
    run_all = "import runpy, sys\nfor name in sys.argv[1:]: runpy.run_path(name + '.py', run_name='__main__')"
    printed = subprocess.check_output([sys.executable, "-I", "-S", "-c", run_all, *SEARCHES], cwd=tmp_path)
    routes = dict(zip(SEARCHES, map(ast.literal_eval, printed.decode().splitlines()), strict=True))
    assert routes["bfs"] == routes["bidirectional"] == list("ACD")
    assert routes["dijkstra"] == routes["astar"] == list("ABCD")
    assert all(route in (list("ACD"), list("ABCD")) for route in routes.values())


def test_a_copy_of_a_star_takes_fractions_and_a_dead_end_with_no_entry():
    copy = {"__name__": "copy"}
    exec(copyable(SEARCHES["astar"]), copy)
    graph = copy["Graph"]({"S": {"A": 1.2, "D": 0.1}, "A": {"G": 2.5}})
    assert copy["astar"](graph, "S", "G", {"S": 3.1, "A": 2.2, "D": 0, "G": 0}.get) == list("SAG")
