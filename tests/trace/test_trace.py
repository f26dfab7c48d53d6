from collections import deque
from itertools import product

from hypothesis import given

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.solver.layer import Side
from explorer.solver.searches import FAULTY, SEARCHES
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from tests import oracle
from tests.strategies import blocked, scenes

JUMPS = {"knight": oracle.KNIGHT, "king": oracle.KING}


@given(scenes())
def test_every_search_agrees_with_a_plain_queue(scene):
    rules = JUMPS[scene.piece.name], blocked(scene)
    depth, _, counts = oracle.flood(scene.size, scene.start, *rules)
    for search in SEARCHES:
        trace = Trace(scene, search).finish()
        routes = Routes(trace).finish()
        assert (trace.moves, routes.count) == (depth.get(scene.end), counts.get(scene.end, 0))
        assert (trace.ran_out is None) == (scene.end in depth)
        for route in (list(routes.route), trace.found_route()) if routes.count else ():
            assert (route[0], route[-1], len(route) - 1) == (scene.start, scene.end, trace.moves)
            assert oracle.is_route(scene.size, route, *rules)


@given(scenes())
def test_the_queues_at_every_step_are_what_deques_hold(scene):
    trace = Trace(scene).finish()
    queues = {side: deque([origin]) for side, origin in trace.origins.items()}
    seen = {side: {origin} for side, origin in trace.origins.items()}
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
        assert {which: deque(snapshot.queue(which)) for which in queues} == queues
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
            routes.turn(direction)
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
