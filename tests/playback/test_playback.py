from hypothesis import given
from hypothesis import strategies as st

from explorer.playback.pace import Pace, layer_seconds
from explorer.playback.race import Race
from explorer.playback.solo import Solo
from explorer.solver.searches import scene_searches
from tests import oracle
from tests.strategies import blocked, scenes

searches = st.sampled_from(list(scene_searches().values()))


def least(scene):
    moves = oracle.moves(scene.size, scene.start, scene.end, scene.piece.jumps, blocked(scene))
    return "no route" if moves is None else f": {moves} move"


@given(scenes(), st.booleans())
def test_stepping_back_retraces_stepping_forward_and_only_the_end_has_a_title(scene, by_square):
    playback, steps = Solo(scene, Pace(by_square=by_square)), []
    while not playback.at_end:
        assert not playback.title() and playback.timeline().knob < 1
        steps.append(playback.step)
        playback.forward()
    playback.tick(9)
    playback.tick(9)
    assert least(scene) in playback.title()
    for step in reversed(steps):
        playback.back()
        assert playback.step == step


@given(scenes(), searches, searches, st.booleans())
def test_in_a_race_the_search_with_less_work_finishes_first(scene, left, right, by_square):
    race, finishes = Race(scene, (left, right), Pace(by_square=by_square)), {}
    for _ in range(500):
        race.forward()
        finishes = {n: race.clock for n, lane in enumerate(race.lanes) if lane.snapshot.done} | finishes
        if race.at_end:
            break
    assert least(scene) in race.title()
    assert all(finishes[n] <= max(3, race.lanes[n].snapshot.reached) for n in (0, 1))
    while not race.at_start:
        clock = race.clock
        race.back()
        assert race.clock < clock


@given(st.integers(1, 5000))
def test_however_long_a_search_is_it_plays_in_about_ten_seconds(expected):
    assert sum(layer_seconds(layer, expected) for layer in range(1, 10_000)) < 10
