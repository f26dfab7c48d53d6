import inspect
import random
import subprocess
import sys
from itertools import product

import pytest

from explorer import Board, bfs, bidirectional, min_moves
from explorer.solver.formula import knight_moves
from explorer.solver.layered import moves_found, smaller_first
from tests import oracle
from tests.support import ROOT

SEARCHES = [bfs, bidirectional, smaller_first]


def squares(size):
    return list(product(range(size), repeat=2))


@pytest.mark.parametrize("size", range(1, 9))
@pytest.mark.parametrize(("piece", "jumps"), [("knight", oracle.KNIGHT), ("king", oracle.KING)])
def test_all_pairs_of_small_boards(size, piece, jumps):
    board = Board(size, piece)
    for start in squares(size):
        truth = oracle.distances(size, start, jumps)
        for end in squares(size):
            answers = {moves_found(search(board, start, end)) for search in SEARCHES}
            assert answers | {min_moves(board, start, end)} == {truth.get(end)}


@pytest.mark.parametrize("size", range(4, 17))
def test_formula_on_all_pairs(size):
    for start in squares(size):
        for end, moves in oracle.distances(size, start).items():
            assert knight_moves(size, *start, *end) == moves


@pytest.mark.parametrize("size", [17, 40, 99, 200, 300])
def test_seeded_samples_of_large_boards(size):
    rng = random.Random(size)
    for start in [(0, 0), (rng.randrange(size), rng.randrange(size))]:
        truth = oracle.distances(size, start)
        assert all(knight_moves(size, *start, *end) == moves for end, moves in truth.items())
        for end in rng.sample(sorted(truth), 8):
            assert {moves_found(search(Board(size), start, end)) for search in SEARCHES} == {truth[end]}


@pytest.mark.parametrize(("size", "start"), [(8, (0, 0)), (9, (4, 3)), (120, (50, 70))])
def test_layers_are_in_queue_order_with_their_parents(size, start):
    depth, parent, _ = oracle.flood(size, start)
    found = [
        (square, source, layer.depth)
        for layer in bfs(Board(size), start)
        for square, source in zip(layer.squares, layer.parents, strict=True)
    ]
    assert found == [(square, parent[square], depth[square]) for square in depth]


def test_searches_are_lazy_generators():
    search = bidirectional(Board(2000), (0, 0), (1999, 1999))
    assert inspect.isgenerator(search)
    assert [next(search).squares for _ in range(3)] == [[(0, 0)], [(1999, 1999)], [(1, 2), (2, 1)]]


@pytest.mark.parametrize("search", [*SEARCHES, min_moves])
@pytest.mark.parametrize(
    "square", [(8, 0), (-1, 0), (1, 2), (1.5, 0), "a1", (1, 2, 3), 5, (10**5000, 0)], ids=type
)
def test_bad_squares_raise_at_the_call(search, square):
    board = Board(8, blocked=[(1, 2)])
    with pytest.raises(ValueError, match="the start"):
        search(board, square, (0, 0))
    with pytest.raises(ValueError, match="the end"):
        search(board, (0, 0), square)


@pytest.mark.parametrize(
    "arguments",
    [
        (0,),
        (2001,),
        (8.0,),
        ("8",),
        (True,),
        (8, "dragon"),
        (8, (0, 0)),
        (8, (1, 2000)),
        (8, "knight", [(8, 8)]),
    ],
)
def test_bad_boards_raise(arguments):
    with pytest.raises(ValueError, match=r"size|piece|leap|off the"):
        Board(*arguments)


def test_a_leap_longer_than_the_board_goes_nowhere():
    assert min_moves(Board(8, (1, 1999)), (0, 0), (1, 1)) is None
    assert min_moves(Board(2000, (0, 1999)), (0, 0), (1999, 1999)) == 2


def test_the_python_interface_needs_no_pygame():
    code = "import sys; from explorer import *; list(bfs(Board(3), (0, 0))); print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"
