from hypothesis import given
from hypothesis import strategies as st

from explorer.board.editor import Editor
from explorer.board.scene import Scene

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
