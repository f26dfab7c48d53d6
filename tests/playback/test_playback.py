from hypothesis import given
from hypothesis import strategies as st

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.playback.pace import Pace, layer_seconds
from explorer.playback.race import Race
from explorer.playback.solo import Solo
from explorer.solver.searches import SEARCHES
from explorer.words import shortened
from tests import oracle
from tests.strategies import blocked, scenes

searches = st.sampled_from(list(SEARCHES))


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
        finishes = {n: race.clock for n, snapshot in enumerate(race.snapshots) if snapshot.done} | finishes
        if race.at_end:
            break
    assert least(scene) in race.title()
    assert all(finishes[n] <= max(3, race.snapshots[n].reached) for n in (0, 1))
    while not race.at_start:
        clock = race.clock
        race.back()
        assert race.clock < clock


@given(st.integers(1, 5000))
def test_however_long_a_search_is_it_plays_in_about_ten_seconds(expected):
    assert sum(layer_seconds(layer, expected) for layer in range(1, 10_000)) < 10


squares = st.tuples(st.integers(0, 7), st.integers(0, 7))
edits = st.one_of(
    st.tuples(st.just("choose"), squares),
    st.tuples(st.just("paint"), squares, squares, st.booleans()),
    st.tuples(st.just("resize"), st.integers(8, 12)),
    st.tuples(st.just("clear_blocks")),
)


@given(st.lists(edits, max_size=15))
def test_every_edit_can_be_undone_and_redone(edits):
    editor, history = Editor(Scene()), [Scene()]
    for name, *arguments in edits:
        getattr(editor, name)(*arguments)
        history += [editor.scene] * (editor.scene != history[-1])
    for scene in history[-2::-1]:
        editor.undo()
        assert editor.scene == scene
    for scene in history[1:]:
        editor.redo()
        assert editor.scene == scene


def test_long_numbers_are_shortened_without_rounding_up():
    assert [shortened(it) for it in (10**12 - 1, 10**12, 10**62 - 1)] == [
        "999,999,999,999",
        "1.00 × 10¹²",
        "9.99 × 10⁶¹",
    ]
