from collections import deque
from dataclasses import replace
from itertools import product
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.board.generators import corridors
from explorer.board.graph import Side
from explorer.board.pieces import PIECES
from explorer.board.scene import Scene, pack_blocks
from explorer.solver.searches import FAULTY, SEARCHES
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from explorer.trace.work import complete
from tests import oracle
from tests.oracle import JUMPS
from tests.strategies import LAYERED, blocked, scenes


@given(scenes())
def test_every_search_agrees_with_a_plain_queue(scene):
    rules = JUMPS[scene.piece.name], blocked(scene)
    depth, _, counts = oracle.flood(scene.size, scene.start, *rules)
    for search in map(SEARCHES.get, LAYERED):
        result = Trace(scene, search).finish()
        routes = Routes(result).finish()
        assert (result.moves, routes.count) == (depth.get(scene.end), counts.get(scene.end, 0))
        assert (result.ran_out is None) == (scene.end in depth)
        for route in (list(routes.route), list(result.route_by_parents())) if routes.count else ():
            assert (route[0], route[-1], len(route) - 1) == (scene.start, scene.end, result.moves)
            assert oracle.is_route(scene.size, route, *rules)


def facts(snapshot):
    """All that a snapshot can tell, as plain values."""
    board, told = snapshot.board, dict(vars(snapshot), sides=None, ending=None, at=None)
    cells = board.grid(np.arange(board.node_limit)).ravel()
    for side, reach in snapshot.sides.items():
        held = cells[reach.holds(cells)]
        reached, depths = reach.area(slice(None), slice(None, None, 2))
        told[side] = {
            "counts": (
                reach.origin,
                reach.taken,
                reach.added,
                reach.reached,
                reach.deepest,
                reach.last_entry,
                [*map(reach.reached_node, range(reach.reached))],
                reach.taken_nodes.tolist(),
                [
                    (it, reach.take_number(it), reach.parent_of(it))
                    for node in reach.reached_nodes[::5].tolist()
                    for it in reach.history(node)
                ],
                sorted(reach.fringe),
                reach.layer_sizes().tolist(),
            ),
            "frontier": (reach.frontier, [reach.waiting_at(place) for place in range(len(reach.frontier))]),
            "order": (reach.added_after(0), reach.added_after(2)),
            "layers": [
                (reach.layer(it), reach.layer_size(it), reach.layer_waits(it))
                for it in range(reach.deepest + 2)
            ],
            "by cell": [
                it.tolist() for it in (reach.depths_of(cells), reach.waits(held), reach.parents_of(held))
            ],
            "area": (reached.tolist(), depths[reached].tolist()),
            "way back": reach.way_back(reach.added_after(0)[-1]),
        }
    derived = {name: getattr(snapshot, name) for name in ("reached", "done", "moves", "ran_out", "line")}
    return told | derived | {"route": snapshot.route_by_parents()}


@given(scenes(largest=7), st.booleans())
def test_a_textbook_search_and_its_layered_twin_give_the_same_snapshot_at_every_step(scene, floods):
    scene = replace(scene, end=None, search="bfs") if floods else scene
    fast, plain = Trace(scene, is_shown=False), Trace(scene)
    while not fast.finished:
        assert fast.pull_to(fast.turns + 1) == plain.pull_to(plain.turns + 1)
        assert (fast.turn_ends, fast.finished) == (plain.turn_ends, plain.finished)
    assert type(fast.latest.sides[Side.START]) is not type(plain.latest.sides[Side.START])
    for step in range(fast.last_step + 1):
        assert facts(fast.at(step)) == facts(plain.at(step))


@given(scenes(largest=7))
def test_a_snapshot_does_not_change_as_the_search_goes_on(scene):
    for trace in (Trace(scene, is_shown=False), Trace(scene), Trace(scene, FAULTY)):
        step = trace.pull_to(1, steps=1)
        early, then = trace.at(step), facts(trace.at(step))
        trace.finish()
        assert facts(early) == facts(trace.at(step)) == then


@given(scenes(largest=7))
def test_the_tally_on_each_square_is_the_number_of_shortest_routes_to_it(scene):
    rules = JUMPS[scene.piece.name], blocked(scene)
    (depth, _, counts), back = (
        oracle.flood(scene.size, scene.start, *rules),
        oracle.distances(scene.size, scene.end, *rules),
    )
    routes = Routes(Trace(scene).finish()).finish()
    on_route = [it for it in depth if it in back and depth[it] + back[it] == depth[scene.end]]
    assert {scene.board.square(cell): n for cell, n in routes.tallies.items()} == {
        it: counts[it] for it in on_route
    }


@given(scenes())
def test_the_queues_at_every_step_are_what_deques_hold(scene):
    trace = Trace(scene)
    origins = {side: reach.origin for side, reach in trace.finish().sides.items()}
    queues = {side: deque([origin]) for side, origin in origins.items()}
    seen = {side: {origin} for side, origin in origins.items()}
    side, left = Side.END, 0
    for step in range(1, trace.last_step):
        if not left:
            if scene.search == "bfs":
                side = Side.START
            elif scene.search == "bidirectional":
                side = side.other
            else:
                side = min(queues, key=lambda which: len(queues[which]))
            left = len(queues[side])
        square, left = queues[side].popleft(), left - 1
        for landing in oracle.neighbours(scene.size, square, JUMPS[scene.piece.name], blocked(scene)):
            if landing not in seen[side]:
                seen[side].add(landing)
                queues[side].append(landing)
        snapshot = trace.at(step)
        assert (snapshot.side, snapshot.current, snapshot.done) == (side, square, False)
        assert {which: deque(snapshot.sides[which].frontier) for which in queues} == queues
        assert snapshot.reached == len(set().union(*seen.values()))
    assert left == 0 and trace.latest.done


@given(scenes(largest=7))
def test_stepping_visits_every_route_once_in_both_directions(scene):
    routes = Routes(Trace(scene).finish()).finish()
    laps = []
    for direction in (1, -1):
        laps.append([])
        for _ in range(routes.count):
            assert oracle.is_route(scene.size, list(routes.route), JUMPS[scene.piece.name], blocked(scene))
            laps[-1].append((routes.number, tuple(routes.route)))
            routes.choose(direction)
            routes.finish()
    assert len({route for _, route in laps[0]}) == routes.count
    assert sorted(laps[1]) == laps[0]


def errors_of_the_faulty_search(piece):
    errors = set()
    for start in product(range(3), repeat=2):
        for end, moves in oracle.distances(6, start, JUMPS[piece]).items():
            errors.add(Trace(Scene(6, PIECES[piece], start=start, end=end), FAULTY).finish().moves - moves)
    return errors


def test_the_faulty_search_fails_a_king_by_one_move_and_never_a_knight():
    assert errors_of_the_faulty_search("king") == {0, 1}
    assert errors_of_the_faulty_search("knight") == {0}


@given(scenes(("knight", "king", "step"), largest=14), st.sampled_from([0, 16]))
def test_plain_python_and_numpy_give_the_same_layers_and_routes(scene, few):
    def told():
        result = Trace(scene, is_shown=False).finish()
        routes = Routes(result).finish()
        return facts(result), routes.count, routes.tallies, routes.route, routes.stages.tolist()

    with patch("explorer.solver.waves.FEW_JUMPS", 10**6):
        plain = told()
    with patch("explorer.solver.waves.FEW_JUMPS", few):
        assert told() == plain


@pytest.mark.parametrize("piece", ["step", "king"])
@pytest.mark.parametrize("search", LAYERED)
def test_a_maze_of_long_corridors_and_a_few_loops_has_its_routes_counted(piece, search):
    blocks = np.zeros((21, 111), np.bool_)
    complete(corridors(blocks, Random(3)))
    blocks[1::6, 1::9] = blocks[::7, 5::22] = False
    scene = Scene((111, 21), PIECES[piece], pack_blocks(blocks, (111, 21)), (0, 0), (110, 20), search)
    depth, _, counts = oracle.flood(scene.size, scene.start, JUMPS[piece], blocked(scene))
    routes = Routes(Trace(scene).finish()).finish()
    assert (routes.moves, routes.count) == (depth[scene.end], counts[scene.end]) and routes.count > 1
    assert all(counts[scene.board.square(cell)] == count for cell, count in routes.tallies.items())
    assert oracle.is_route(scene.size, list(routes.route), JUMPS[piece], blocked(scene))
