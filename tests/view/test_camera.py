"""Squares and pixels, at any zoom and from either side."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.board.square import Size
from explorer.view.camera import Camera, Viewport
from explorer.view.rect import Rect

cameras = st.builds(Camera, st.floats(1, 4), st.floats(0, 1), st.floats(0, 1), st.booleans())


@given(cameras, st.integers(0, 11), st.integers(0, 6))
def test_marks_that_are_drawn_together_stand_where_each_would_alone(camera, x, y):
    view = Viewport(Rect(10, 20, 600, 500), 1.5, Size(12, 7), camera)
    (across,), (down,) = view.centres(np.array([x]), np.array([y]))
    assert (across, down) == pytest.approx(view.centre((x, y)))
