from hypothesis import given
from hypothesis import strategies as st

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.board.square import Size
from tests.strategies import costs_of

squares = st.tuples(st.integers(0, 7), st.integers(0, 7))
edits = st.one_of(
    st.tuples(st.just("choose"), squares),
    st.tuples(st.just("paint"), squares, squares, st.booleans()),
    st.tuples(st.just("resize"), st.builds(Size, st.integers(8, 12), st.integers(8, 12))),
    st.tuples(st.just("paint_cost"), squares, squares, st.sampled_from([1, 5, 256, 257, 999])),
    st.tuples(st.just("clear_costs")),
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


def test_costs_keep_their_squares_when_the_board_is_resized_and_are_gone_when_erased():
    editor = Editor(Scene())
    editor.paint_cost((1, 2), (3, 2), 257)
    editor.resize(Size(3, 12))
    assert costs_of(editor.scene) == {(1, 2): 257, (2, 2): 257}
    editor.paint_cost((0, 2), (2, 2), 1)
    assert editor.scene == Scene(Size(3, 12))


def test_a_stroke_keeps_no_second_copy_of_the_rows_that_it_leaves_alone():
    editor = Editor(Scene(300))
    editor.paint_cost((0, 0), (0, 299), 7, spread=50)
    before = editor.scene.costs
    editor.paint_cost((5, 5), (5, 5), 3)
    assert len({*map(id, editor.scene.costs)} - {*map(id, before)}) == 1
