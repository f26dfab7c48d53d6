"""Hypothesis strategies that several test files share, and a scene in the oracle's terms."""

import numpy as np
from hypothesis import strategies as st

from explorer.board.costs import pack_costs
from explorer.board.pieces import piece_from
from explorer.board.scene import Scene, pack_blocks
from tests import oracle

LAYERED = ("bidirectional", "smaller-first", "bfs")
ALL_PIECES = (*oracle.JUMPS, "camel", "zebra", "giraffe", "0,2", "2,2")
COSTS = st.integers(1, 9) | st.sampled_from([2, 3, 50, 999])


@st.composite
def scenes(draw, pieces=tuple(oracle.JUMPS), largest=10, searches=LAYERED, with_costs=False):
    """A rectangle with both ends and some blocks."""
    size = width, height = draw(
        st.tuples(*[st.integers(1, largest) | st.integers(largest // 2, largest)] * 2)
    )
    squares = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    start, end = draw(squares), draw(squares)
    blocks = draw(st.sets(squares, max_size=width * height // 2)) - {start, end}
    piece, search = draw(st.sampled_from(pieces)), draw(st.sampled_from(searches))
    grid = np.ones((height, width), np.int16)
    if with_costs and draw(st.integers(0, 4)):
        choices = draw(st.lists(COSTS, min_size=1, max_size=4))
        grid[:] = np.random.default_rng(draw(st.integers(0, 999))).choice(choices, grid.shape)
    return Scene(
        size, piece_from(piece), pack_blocks(blocks, size), start, end, search, costs=pack_costs(grid)
    )


def blocked(scene):
    return {(int(x), int(y)) for y, x in zip(*scene.block_mask().nonzero(), strict=True)}


def rules_of(scene):
    return oracle.JUMPS.get(scene.piece.name, scene.piece.jumps), blocked(scene)


def costs_of(scene):
    grid = scene.cost_grid()
    return {(int(x), int(y)): int(grid[y, x]) for y, x in np.argwhere(grid > 1)} if scene.costs else {}
