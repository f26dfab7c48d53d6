"""A* and Dijkstra beside python-pathfinding and NetworkX, and `route` on one long corridor."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import networkx
import numpy as np
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.dijkstra import DijkstraFinder

from explorer.board import scene as scenes
from explorer.board.costs import pack_costs
from explorer.board.pieces import STEP
from explorer.solver.searches import ASTAR, DIJKSTRA
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from tests.benchmarks.timing import median_times, versus
from tests.formats.samples import winding
from tests.support import ROOT

SIZE, START, END = 300, (0, 0), (299, 299)
COSTS = np.random.default_rng(1915).integers(1, 10, (SIZE, SIZE)).astype(np.int16)


def recorded(search):
    scenes._board.cache_clear()  # so that making the board counts
    scene = scenes.Scene(SIZE, STEP, start=START, end=END, costs=pack_costs(COSTS))
    return Routes(Trace(scene, search).finish(), with_best=False).finish().cost


def cost_of(route):
    return sum(int(COSTS[y, x]) for x, y in route[1:])


def with_pathfinding(finder, matrix):
    grid = Grid(matrix=matrix)
    return cost_of([(it.x, it.y) for it in finder().find_path(grid.node(*START), grid.node(*END), grid)[0]])


def across_plus_up(first, second):
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def run(folder):
    graph = networkx.grid_2d_graph(SIZE, SIZE).to_directed()
    for _, (x, y), edge in graph.edges(data=True):
        edge["weight"] = int(COSTS[y, x])
    for search, finder, path in (
        (ASTAR, AStarFinder, partial(networkx.astar_path, heuristic=across_plus_up)),
        (DIJKSTRA, DijkstraFinder, networkx.dijkstra_path),
    ):
        works = [
            partial(recorded, search),
            partial(with_pathfinding, finder, COSTS.tolist()),
            lambda path=path: cost_of(path(graph, START, END)),
        ]
        assert len({work() for work in works}) == 1
        ours, pathfinding, network = median_times(9, *works)
        work = f"a recorded {search.label}, 300 × 300, one step, costs 1 to 9"
        versus(work, ours, "python-pathfinding with its grid", pathfinding, 1.5)
        versus(work, ours, "NetworkX, graph ready", network, 1 / 1.3)

    rows = winding(632)["map"]
    rows[0], rows[-1] = "E" + rows[0][1:], "S" + rows[-1][1:]
    (maze := folder / "winding.txt").write_text("\n".join(rows))
    commands = [ROOT / "main.py", "route", maze, "--json"], [Path(__file__).with_name("plain_maze.py"), maze]
    works = [
        partial(subprocess.check_output, [sys.executable, *it], stderr=subprocess.DEVNULL) for it in commands
    ]
    answer = json.loads(works[0]())
    assert works[1]().decode().split() == [str(answer["moves"]), str(answer["routes"])]
    ours, theirs = median_times(7, *works)
    versus(
        "`route --json`, a winding maze of 632 × 632, whole process",
        ours,
        "a `deque` BFS that counts routes",
        theirs,
        1 / 2,
    )
