"""Published values, with their sources, and values from a plain queue BFS."""

from itertools import product
from math import gcd

import pytest

from explorer import Board, bfs, min_moves
from explorer.board.chess import Position
from explorer.board.pieces import piece_from
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import checked_size
from explorer.formats.scenes import parse_square
from explorer.solver.searches import SEARCHES
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from tests.strategies import LAYERED


def scene(size, start, end, piece="knight", blocks=""):
    size = checked_size(size)
    blocked = pack_blocks([parse_square(name, size) for name in blocks.split()], size)
    return Scene(size, piece_from(piece), blocked, parse_square(start, size), parse_square(end, size))


def answer(scene, search=None):
    result = Trace(scene, SEARCHES.get(search)).finish()
    return result.moves, Routes(result).finish().count


def sizes(board, start):
    return [len(layer.squares) for layer in bfs(board, start)]


def test_sample_of_poj_1915():
    cases = [(8, (0, 0), (7, 0)), (100, (0, 0), (30, 50)), (10, (1, 1), (1, 1))]
    assert [min_moves(Board(size), start, end) for size, start, end in cases] == [5, 28, 0]


def test_knight_layers_oeis_a018842():
    assert sizes(Board(41), (20, 20))[:8] == [1, 8, 32, 68, 96, 120, 148, 176]


def test_zebra_layers_oeis_a018839():
    assert sizes(Board(41, "zebra"), (20, 20))[:5] == [1, 8, 32, 88, 192]


def test_corner_to_corner_routes_oeis_a120399():
    counts = [answer(Scene(n, start=(0, 0), end=(n - 1, n - 1)))[1] for n in range(1, 11)]
    assert counts == [1, 0, 2, 2, 8, 4, 6, 108, 40, 20]


def test_greatest_distance_oeis_a232007():
    greatest = [max(len(sizes(Board(n), s)) - 1 for s in product(range(n), repeat=2)) for n in range(4, 9)]
    assert greatest == [5, 4, 4, 5, 6]


def test_which_leapers_connect_a_board_knuth_leaper_graphs():
    for n, s in product(range(2, 13), range(1, 7)):
        for r in range(s + 1):
            connected = sum(sizes(Board(n, (r, s)), (0, 0))) == n * n
            assert connected == (gcd(r + s, s - r) == 1 and n >= 2 * s)


@pytest.mark.parametrize("search", LAYERED)
@pytest.mark.parametrize(
    ("question", "moves", "routes"),
    [
        (scene(8, "a1", "h8"), 6, 108),
        (scene(8, "a1", "h1"), 5, 18),
        (scene(8, "a1", "b2"), 4, 10),
        (scene(8, "a1", "b1"), 3, 2),
        (scene(8, "d4", "e5"), 2, 2),
        (scene(8, "d4", "f6"), 4, 54),
        (scene(4, "a1", "d1"), 5, 8),
        (scene(3, "a1", "c3"), 4, 2),
        (scene(3, "a1", "b2"), None, 0),
        (scene(83, "0,0", "82,82"), 56, 9961870432209101896),
        (scene(100, "0,0", "30,50"), 28, 84582562),
        (scene(8, "a3", "d1", "king"), 3, 3),
        (scene(8, "a1", "h8", "camel"), 5, 26),
        (scene(8, "a1", "b1", "camel"), None, 0),
        (scene(8, "a1", "h8", blocks="b3"), 6, 54),
        (scene(8, "a1", "h8", blocks="b3 c2"), None, 0),
        (
            Scene(
                start=(7, 7), end=(0, 0), position=Position(frozenset({((3, 4), "q")})), avoid_attacks=True
            ),
            8,
            4,
        ),
        *((scene(8, "d4", end), 1, 1) for end in ["e6", "f5", "f3", "e2", "c2", "b3", "b5", "c6"]),
    ],
)
def test_moves_and_routes(question, search, moves, routes):
    assert answer(question, search) == (moves, routes)
    assert min_moves(question.board, question.start, question.end) == moves


def test_corner_to_corner_on_8_and_300():
    assert sizes(Board(8), (0, 0)) == [1, 2, 9, 20, 21, 10, 1]
    assert len(Trace(scene(8, "a1", "h8")).finish().meeting) == 14
    assert len(str(answer(scene(300, "0,0", "299,299"))[1])) == 62


@pytest.mark.parametrize(
    ("question", "one_side", "both_sides"),
    [
        (scene(8, "a1", "h8"), 64, 50),
        (scene(300, "120,150", "180,150"), 12_425, 6_114),
        (scene(300, "0,0", "299,299"), 90_000, 69_900),
        (scene(100, "0,0", "30,50"), 2_759, 3_338),
    ],
)
def test_squares_reached(question, one_side, both_sides):
    reached = [Trace(question, SEARCHES[search]).finish().reached for search in ("bfs", "bidirectional")]
    assert reached == [one_side, both_sides]
