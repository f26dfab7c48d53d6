"""`solve` and the generator, beside C++, a deque, NetworkX and SciPy."""

import subprocess
import sys
from collections import deque
from functools import partial
from pathlib import Path
from random import Random

import networkx
import numpy as np
from scipy.sparse import csgraph, csr_array

from explorer import Board, bidirectional
from tests.benchmarks.timing import growth, least_times, median_times, versus
from tests.oracle import KNIGHT
from tests.support import ROOT

SIZE = 300


def judge_file(folder, count):
    random, lines = Random(1915), [str(count)]
    for _ in range(count):
        size = random.randint(4, 300)
        lines += [str(size), *(f"{random.randrange(size)} {random.randrange(size)}" for _ in range(2))]
    path = folder / f"{count}.in"
    path.write_text("\n".join(lines) + "\n")
    return path


def output(command, path):
    with path.open("rb") as file:
        return subprocess.run(command, stdin=file, capture_output=True, check=True).stdout


def generator(size=SIZE):
    return sum(1 for _ in bidirectional(Board(size), (0, 0), (size - 1, size - 1))) - 2


def deque_bfs():
    depth = [[-1] * SIZE for _ in range(SIZE)]
    depth[0][0], queue = 0, deque([(0, 0)])
    while True:
        x, y = queue.popleft()
        for dx, dy in KNIGHT:
            a, b = x + dx, y + dy
            if 0 <= a < SIZE and 0 <= b < SIZE and depth[a][b] < 0:
                depth[a][b] = depth[x][y] + 1
                if a == b == SIZE - 1:
                    return depth[a][b]
                queue.append((a, b))


def sparse_graph():
    ys, xs = np.divmod(np.arange(SIZE * SIZE), SIZE)
    sources, targets = [], []
    for dx, dy in KNIGHT:
        inside = np.flatnonzero((xs + dx >= 0) & (xs + dx < SIZE) & (ys + dy >= 0) & (ys + dy < SIZE))
        sources.append(inside)
        targets.append(inside + dy * SIZE + dx)
    edges = np.concatenate(sources), np.concatenate(targets)
    return csr_array((np.ones(len(edges[0])), edges))


def scipy_bfs(graph=None):
    parents = csgraph.breadth_first_order(sparse_graph() if graph is None else graph, 0)[1]
    square, moves = SIZE * SIZE - 1, 0
    while square:
        square, moves = parents[square], moves + 1
    return moves


def run(folder):
    contest = folder / "contest"
    subprocess.run(["g++", "-O2", "-o", contest, Path(__file__).with_name("contest.cpp")], check=True)
    solve, path = [sys.executable, ROOT / "main.py", "solve"], judge_file(folder, 10_000)
    assert output(solve, path).split() == output([contest], path).split()
    ours, theirs = median_times(5, partial(output, solve, path), partial(output, [contest], path))
    versus(
        "`solve` by its formula, 10,000 scenarios, whole process",
        ours,
        "the contest’s search in C++",
        theirs,
        20,
    )
    searching, path = [*solve, "--method", "bidirectional"], judge_file(folder, 2000)
    assert output(searching, path).split() == output([contest], path).split()
    ours, theirs = median_times(3, partial(output, searching, path), partial(output, [contest], path))
    versus("`solve` by a search, 2,000 scenarios, whole process", ours, "the contest’s search in C++", theirs)

    work, ours, theirs = "the generator, 300 × 300", [], []
    for _ in range(40):
        ours += least_times(10, generator)
        theirs.append(float(subprocess.check_output([contest, "10"])))
    versus(work, min(ours), "that C++ search", min(theirs), 1 / 5)
    graph = sparse_graph()
    network = networkx.from_scipy_sparse_array(graph)
    peers = {
        "a `deque` BFS in Python": (deque_bfs, 20),
        "NetworkX, both ends, graph ready": (
            lambda: len(networkx.bidirectional_shortest_path(network, 0, SIZE * SIZE - 1)) - 1,
            10,
        ),
        "SciPy, building its graph": (scipy_bfs, 5),
        "SciPy, graph ready": (partial(scipy_bfs, graph), None),
    }
    for name, (peer, needed) in peers.items():
        assert peer() == generator() == 200
        _, ours, theirs = median_times(40, generator, generator, peer)  # the first refills the cache
        versus(work, ours, name, theirs, needed)

    large, small = median_times(
        3, *(partial(output, solve, judge_file(folder, n)) for n in (1_000_000, 100_000))
    )
    growth("`solve`, 1,000,000 scenarios", large, "100,000 scenarios", small)
    large, small = median_times(7, partial(generator, 2000), partial(generator, 632))
    growth("the generator, 2000 × 2000", large, "632 × 632", small)
