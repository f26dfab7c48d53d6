import pytest

from tests import random_user


@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_user_does_the_invariants_hold(seed):
    checked = random_user.run(seed, events=1200)
    assert checked["counts"] and checked["titles"]
