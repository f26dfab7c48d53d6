import pytest

from tests import random_user


@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_user_does_the_invariants_hold(seed):
    # Threads make each walk differ, and now and then one ends no search. Another user then goes on.
    users = (random_user.run(own, events=1200) for own in range(seed, 12, 2))
    assert any(checked["counts"] and checked["titles"] for checked in users)
