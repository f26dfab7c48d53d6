from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.board import generators
from explorer.board.square import Size
from tests import oracle

sizes = st.builds(Size, st.integers(1, 30), st.integers(1, 30))


def walls(generator, size, seed, ends=()):
    blocks = np.zeros(size[::-1], bool)
    list(generator(blocks, Random(seed)) or ())
    generators.dig_to(blocks, ends)
    return {(int(x), int(y)) for y, x in np.argwhere(blocks)}


@given(st.sampled_from([generators.corridors, generators.rooms]), sizes, st.integers(), st.data())
def test_one_step_reaches_every_open_square_and_both_ends(generator, size, seed, data):
    ends = data.draw(st.lists(st.tuples(*(st.integers(0, side - 1) for side in size)), max_size=2))
    blocks = walls(generator, size, seed, ends)
    assert len(oracle.distances(size, (0, 0), oracle.JUMPS["step"], blocks)) == size.area - len(blocks)
    assert not blocks & {*ends, size.last_square}


def test_corridors_have_no_loops_and_rooms_have_space():
    size, step = Size(31, 21), oracle.JUMPS["step"]
    blocks = walls(generators.corridors, size, 1)
    squares = oracle.distances(size, (0, 0), step, blocks)
    assert sum(len(list(oracle.neighbours(size, it, step, blocks))) for it in squares) == 2 * (
        len(squares) - 1
    )
    assert 0.1 < len(walls(generators.rooms, size, 1)) / size.area < 0.35
    assert blocks != walls(generators.corridors, size, 2)


def test_a_marsh_lies_in_patches():
    costs = generators.marsh(Size(90, 40), np.random.default_rng(1))
    assert costs.shape == (40, 90) and set(costs.ravel()) == {1, 3, 5, 9}
    assert (costs[:, 1:] == costs[:, :-1]).mean() > 0.75 and 0.4 < (costs == 1).mean() < 0.6
