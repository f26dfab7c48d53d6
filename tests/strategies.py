"""Hypothesis strategies that several test files share."""

from hypothesis import strategies as st

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene, pack_blocks
from explorer.solver.searches import scene_searches


@st.composite
def scenes(draw, pieces=("knight", "king"), largest=10):
    """A scene with both ends and some blocks."""
    size = draw(st.integers(1, largest))
    squares = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    start, end = draw(squares), draw(squares)
    blocks = draw(st.sets(squares, max_size=size * size // 2)) - {start, end}
    piece, search = draw(st.sampled_from(pieces)), draw(st.sampled_from(list(scene_searches())))
    return Scene(size, PIECES[piece], pack_blocks(blocks, size), start, end, search)


def blocked(scene):
    return {(int(x), int(y)) for y, x in zip(*scene.block_mask().nonzero(), strict=True)}
