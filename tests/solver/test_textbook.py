"""Depth-first, greedy, Dijkstra and A*, on rectangles with costs, against references that share no code."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import Board, bfs, min_moves
from explorer.app.documents import open_document
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.scenes import scene_from
from explorer.solver.searches import (
    ASTAR,
    BFS,
    DFS,
    DIJKSTRA,
    GREEDY,
    MARK_WHEN_TAKEN,
    SEARCHES,
    TOO_HIGH,
    Promise,
)
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from tests import oracle
from tests.strategies import ALL_PIECES, costs_of, rules_of, scenes
from tests.support import CASES

any_scene = scenes(ALL_PIECES, largest=9, with_costs=True)


def solved(scene, search=None):
    return Routes(Trace(scene, search).finish()).finish()


def takes(scene, search):
    """The snapshot after each take."""
    trace = Trace(scene, search)
    return [trace.at(step) for step in range(1, trace.finish().taken + 1)]


@given(any_scene)
def test_every_search_finds_a_legal_route_if_there_is_one_and_keeps_its_promise(scene):
    rules, costs = rules_of(scene), costs_of(scene)
    fewest = oracle.moves(scene.size, scene.start, scene.end, *rules)
    least = oracle.least_costs(scene.size, scene.start, *rules, costs).get(scene.end)
    for search in SEARCHES.values():
        result = Trace(scene, search).finish()
        routes = Routes(result).finish()
        route = list(routes.route)
        assert (result.moves is None) == (fewest is None) == (not route)
        if route:
            assert (route[0], route[-1], len(route) - 1) == (scene.start, scene.end, result.moves)
            assert oracle.is_route(scene.size, route, *rules)
            assert routes.cost == sum(costs.get(square, 1) for square in route[1:])
            assert routes.best.moves == fewest and (routes.best.cost == least or not costs)
            assert search.promise is not Promise.LEAST_COST or routes.cost == least
            assert search.promise is not Promise.FEWEST_MOVES or result.moves == fewest


@given(any_scene)
def test_the_safe_estimate_is_never_too_high_and_no_move_lowers_it_by_more_than_it_costs(scene):
    board, rules, costs = scene.board, rules_of(scene), costs_of(scene)
    by_cell = board.estimates(board.cell(scene.end))
    assert by_cell[board.cell(scene.end)] == 0
    for square in set(product(*map(range, scene.size))) - rules[1]:
        for landing in oracle.neighbours(scene.size, square, *rules):
            assert by_cell[board.cell(square)] <= costs.get(landing, 1) + by_cell[board.cell(landing)]


@pytest.mark.parametrize("piece", ["step", "king", "sliding-rook", "queen"])
def test_on_open_ground_the_estimate_is_exact_whatever_the_squares_cost(piece):
    scene = scene_from({"size": "9x6", "piece": piece, "costs": ["777777777"] * 6})
    by_cell = scene.board.estimates(scene.board.cell((2, 1)))
    for square, moves in oracle.distances(scene.size, (2, 1), *rules_of(scene)).items():
        assert by_cell[scene.board.cell(square)] == 7 * moves


@pytest.mark.parametrize(("piece", "truth", "guess"), [("king", 7 * 4, 7 * 7), ("step", 7 * 7, 3 * 7 * 7)])
def test_the_faulty_estimate_is_too_high_on_dear_ground_too(piece, truth, guess):
    board = scene_from({"size": 5, "piece": piece, "costs": ["77777"] * 5}).board
    start, end = board.cell((0, 0)), board.cell((4, 3))
    assert (ASTAR.estimator(board, end)[start], TOO_HIGH.estimator(board, end)[start]) == (truth, guess)


@pytest.mark.parametrize("piece", ["step", "king"])
def test_a_star_does_not_flood_an_open_board(piece):
    result = Trace(
        scene_from({"size": 200, "piece": piece, "start": "0,0", "end": "199,150"}), ASTAR
    ).finish()
    assert result.taken == result.moves + 1


@given(any_scene, st.sampled_from([GREEDY, DIJKSTRA, ASTAR, TOO_HIGH]))
def test_a_priority_queue_gives_up_squares_in_the_order_of_a_plain_list(scene, search):
    board, costs = scene.board, costs_of(scene) if search.counts_costs else {}
    by_cell = search.estimator(board, board.cell(scene.end)) if search.estimator else 0 * board.costs

    def rank(so_far, square):
        cost = so_far * search.counts_costs
        return cost + by_cell[board.cell(square)], -cost

    taken, so_far, _ = oracle.best_first(
        scene.size, scene.start, scene.end, *rules_of(scene), costs, rank, search.counts_costs
    )
    snapshots = takes(scene, search)
    assert [it.current for it in snapshots] == taken
    assert {square: snapshots[-1].sides[Side.START].depth(square) for square in so_far} == so_far
    assert snapshots[-1].reached == len(so_far)


@given(any_scene)
def test_depth_first_goes_as_a_recursion_does(scene):
    ways = []
    for way in oracle.dive(scene.size, scene.start, *rules_of(scene)):
        ways.append(way)
        if way[-1] == scene.end:
            assert list(solved(scene, DFS).route) == way
            break
    assert [it.current for it in takes(scene, DFS) if not it.current_entry.is_stale] == [
        way[-1] for way in ways
    ]


@given(
    scenes(largest=6, with_costs=True),
    st.sampled_from([DFS, GREEDY, DIJKSTRA, ASTAR, TOO_HIGH, MARK_WHEN_TAKEN]),
)
def test_the_frontier_on_show_is_the_true_one_and_a_stale_entry_adds_nothing(scene, search):
    before = Trace(scene, search).at(0).sides[Side.START]
    for snapshot in takes(scene, search):
        reach, entry = snapshot.sides[Side.START], snapshot.current_entry
        assert before.waiting_at(0) == entry and not (entry.is_stale and snapshot.added)
        assert set(reach.waiting_entries()) == set(before.waiting_entries()) - {entry.number} | {
            it.number for it in snapshot.added_entries
        }
        cells = reach.added_after(0).cells
        assert set(reach.fringe) == set(cells[reach.waits(cells)])
        before = reach


@given(scenes(largest=7))
def test_without_costs_dijkstra_is_breadth_first_search(scene):
    plain = [it.current for it in takes(scene, BFS)]
    assert [it.current for it in takes(scene, DIJKSTRA)][: len(plain)] == plain


@given(any_scene)
def test_dijkstra_never_has_to_improve_a_square_as_it_costs_the_same_from_every_side(scene):
    reach = Trace(scene, DIJKSTRA).finish().sides[Side.START]
    assert reach.added == reach.reached


def test_a_price_differs_by_direction_as_the_start_is_free():
    board = {"size": "3x1", "piece": "step", "costs": ["2 30 999"], "search": "astar"}
    assert [
        solved(scene_from(board | ends)).cost
        for ends in ({"start": "a1", "end": "c1"}, {"start": "c1", "end": "a1"})
    ] == [1029, 32]


@pytest.mark.parametrize("search", [DFS, GREEDY, DIJKSTRA, ASTAR])
def test_the_limit_from_both_sides(search):
    assert Trace(Scene((1024, 3), start=(0, 0), end=(0, 0)), search).finish().moves == 0
    with pytest.raises(InputError, match="up to 1024 × 1024, not on 3 × 1025"):
        Trace(Scene((3, 1025), start=(0, 0), end=(0, 0)), search)


# Values computed with a plain BFS or Dijkstra.


@pytest.mark.parametrize(("size", "moves"), [((12, 5), 7), ((3, 4), 3), ((2, 9), None)])
def test_a_knight_from_corner_to_corner_of_a_rectangle(size, moves):
    assert min_moves(Board(size), (0, 0), (size[0] - 1, size[1] - 1)) == moves and Board(size).size == size


def test_sliders():
    assert min_moves(Board(8, "bishop"), (0, 0), (0, 2)) == 2
    assert min_moves(Board(8, "queen", [(3, 3)]), (0, 0), (7, 7)) == 2
    assert [min_moves(Board(8, name), (0, 0), (0, 3)) for name in ("sliding-rook", "rook", "step")] == [
        1,
        1,
        3,
    ]
    assert [len(layer.squares) for layer in bfs(Board(32, "queen"), (0, 0))] == [1, 93, 930]
    with pytest.raises(ValueError, match="can be used on boards up to 32 × 32"):
        Board((33, 4), "bishop")


def test_a_slider_passes_attacked_squares_but_no_man():
    def moves(fen, end):
        fields = {"fen": fen, "piece": "sliding-rook", "start": "a1", "end": end, "avoid_attacks": True}
        return {search: Trace(scene_from(fields), SEARCHES[search]).finish() for search in ("bfs", "astar")}

    assert {it.moves for it in moves("8/8/8/8/7r/8/8/R7", "a8").values()} == {1}
    assert {it.moves for it in moves("8/8/8/8/p7/8/8/R7", "a8").values()} == {3}
    assert moves("8/8/8/8/p7/8/8/R7", "a4")["bfs"].sides[Side.START].depth((0, 4)) is None


def test_across_plus_up_misleads_a_knight_on_60_pairs():
    squares, wrong = list(product(range(8), repeat=2)), {}
    for start in squares:
        for end, least in oracle.distances(8, start).items():
            if (moves := Trace(Scene(start=start, end=end), TOO_HIGH).finish().moves) != least:
                wrong[start, end] = moves, least
    assert len(wrong) == 60 and wrong[(0, 0), (6, 3)] == (5, 3)


def test_marking_when_taken_fails_a_king_and_never_a_knight():
    assert solved(scene_from({"piece": "king", "start": "a1", "end": "d1"}), MARK_WHEN_TAKEN).moves > 3
    for end, least in oracle.distances(8, (0, 0)).items():
        assert Trace(Scene(start=(0, 0), end=end), MARK_WHEN_TAKEN).finish().moves == least


def shared_map(name, **fields):
    if not (CASES / "maps" / name).exists():
        pytest.skip("the public maps are absent")
    return scene_from(fields, open_document(CASES / "maps" / name).scene)


def test_the_medium_maze_of_uc_berkeleys_pacman_projects():
    assert {
        solved(shared_map("mediumMaze.lay"), search).moves for search in (None, BFS, DIJKSTRA, ASTAR)
    } == {68}


@pytest.mark.parametrize(("piece", "moves"), [("step", 79), ("king", 46), ("knight", 27)])
def test_the_arena_of_nathan_sturtevants_moving_ai_benchmarks(piece, moves):
    scene = shared_map("arena.map", piece=piece, start="1,37", end="47,4")
    assert {solved(scene, search).moves for search in (None, ASTAR)} == {moves}


@pytest.mark.parametrize(("piece", "cost", "moves"), [("step", 20, 18), ("king", 14, 13), ("knight", 8, 8)])
def test_the_marsh(piece, cost, moves):
    scene = shared_map("marsh.txt", piece=piece, start="b5", end="n5")
    assert (solved(scene, DIJKSTRA).cost, solved(scene, ASTAR).cost, solved(scene, BFS).moves) == (
        cost,
        cost,
        moves,
    )
