import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.formats.scenes import scene_from
from explorer.playback.pace import Pace, layer_seconds
from explorer.playback.race import Race
from explorer.playback.solo import Solo
from explorer.solver.searches import Promise, scene_searches
from explorer.trace.trace import Trace
from explorer.trace.work import FRAME_WORK, LAYER_EVENT, PIECE, PLAIN_JUMP
from tests import oracle
from tests.formats.samples import winding
from tests.strategies import rules_of, scenes

searches = st.sampled_from(list(scene_searches().values()))


def least(scene):
    moves = oracle.moves(scene.size, scene.start, scene.end, *rules_of(scene))
    return "no route" if moves is None else f": {moves} move"


@given(scenes(), st.booleans())
def test_stepping_back_retraces_stepping_forward_and_only_the_end_has_a_title(scene, by_square):
    playback, steps = Solo(Trace(scene), Pace(by_square=by_square)), []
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
    assert race.at_end
    assert least(scene) in race.title() or (
        left.promise is right.promise is Promise.A_ROUTE and not race.title()
    )
    assert all(finishes[n] <= max(3, race.lanes[n].snapshot.reached) for n in (0, 1))
    while not race.at_start:
        clock = race.clock
        race.back()
        assert race.clock < clock


@given(st.integers(1, 5000))
def test_however_long_a_search_is_it_plays_in_about_ten_seconds(expected):
    assert sum(layer_seconds(layer, expected) for layer in range(1, 10_000)) < 10


@pytest.mark.parametrize(
    "scene",
    [
        winding(632),
        winding(300) | {"search": "dfs"},
        {"size": 300, "start": "0,0", "end": "299,299", "search": "dijkstra"},
    ],
    ids=["maze", "stack", "heap"],
)
def test_a_long_search_plays_in_about_ten_seconds_at_sixty_frames_and_no_frame_works_more_than_its_share(
    scene,
):
    solo, frames, most = Solo(Trace(scene_from(scene))), 0, 0
    solo.play()
    while not solo.at_end:
        before = solo.trace.turns
        solo.tick(1 / 60)
        frames, most = frames + 1, max(most, solo.trace.turns - before)
    assert 4 * 60 < frames < 11 * 60 and most < 1500
    while solo.tick(1 / 60) and (not solo.routes or solo.routes.task):
        frames += 1
    assert frames < 16 * 60


@given(scenes(largest=6, searches=list(scene_searches()), with_costs=True))
def test_skipping_and_playing_end_where_stepping_does(scene):
    skipped, played = Solo(Trace(scene)), Solo(Trace(scene))
    last = Trace(scene).finish().step
    skipped.begin(at_once=True)
    played.play()
    while played.tick(0.5) | skipped.tick(0.5):
        assert played.step <= last
    assert played.at_end and (played.step, played.caption()) == (skipped.step, skipped.caption())


@pytest.mark.parametrize(("piece", "size"), [("knight", 100), ("queen", 32)])
def test_a_wide_layer_of_a_textbook_search_is_shared_out_over_frames(piece, size, monkeypatch):
    """The queen slides on boards up to 32 a side, and her last layer is 930 squares."""
    scene, asked = scene_from({"size": size, "piece": piece, "start": f"{size // 2},{size // 2}"}), []
    moves_from = scene.board.moves_from
    monkeypatch.setattr(scene.board, "moves_from", lambda node: asked.append(node) or moves_from(node))
    solo, most = Solo(Trace(scene), Pace(speed=16)), 0
    solo.play()
    while not solo.at_end:
        before = len(asked)
        solo.tick(1 / 60)
        most = max(most, len(asked) - before)
    assert len(asked) == size**2
    assert most * (scene.board.most_moves * PLAIN_JUMP + LAYER_EVENT) <= FRAME_WORK + PIECE
