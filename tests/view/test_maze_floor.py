"""A maze's floor at a phone's size."""

import pytest

from explorer.formats.scenes import scene_from
from explorer.playback.picture import Picture
from explorer.view.camera import Camera, Viewport
from explorer.view.cells import mosaic
from explorer.view.pages.pictures import AREA, palette_of
from explorer.view.theme import LIGHT


@pytest.mark.parametrize(("side", "is_checkered"), [(12, True), (26, True), (30, False)])
def test_the_squares_of_a_small_maze_can_be_counted(side, is_checkered):
    scene = scene_from({"size": side, "piece": "step", "map": ["#" * side, "." * side] * (side // 2)})
    floor = mosaic(Viewport(AREA, 1, scene.size, Camera()), Picture(scene), LIGHT, with_search=True)
    assert (LIGHT.dark_square in palette_of(floor).values()) == is_checkered
