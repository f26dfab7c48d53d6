"""The window beside reference pictures, at half size and with a tolerance.

After a deliberate change of look, run `python -m tests.test_pictures`, and look at each picture that changed.
"""

import os
import tempfile

import pytest
from PIL import Image, ImageChops
from pygame import Rect

from tests.eyes import difference
from tests.graph_oracle import TOWN
from tests.support import ROOT
from tests.user import User

FOLDER = ROOT / "tests" / "pictures"
SIZE = (1280, 800)
TOLERANCE = 28  # other smoothing stays below this, and one wrong digit is well above it
CORNERS = {"start": "a1", "end": "h8"}
MARSH = {
    "size": "7x5",
    "piece": "step",
    "start": "a3",
    "end": "g3",
    "map": [".......", ".33#.9.", ".33#.9.", "...#...", "......."],
}
SCREENS = {
    "first-screen": ({}, ""),
    "two-frontiers": (CORNERS, "Right Right Right Right Right"),
    "result": (CORNERS, "End"),
    "result-dark-l": ({"start": "a1", "end": "b2"}, "Ctrl+D L End"),
    "all-routes": (CORNERS, "End A"),
    "tree": (CORNERS, "End H H"),
    "square-step": (CORNERS | {"search": "bfs", "blocks": ["c5"]}, "S Right Right"),
    "presenting-code": (CORNERS, "Right Right Right Right S Right F5"),
    "no-route": ({"size": 3, "start": "a1", "end": "b2"}, "End"),
    "large-board": ({"size": 100, "start": "0,0", "end": "30,50"}, "End"),
    "chess": ({"fen": "7N/8/8/3q4/8/8/8/8", "end": "a1", "avoid_attacks": True}, "End"),
    "race": (CORNERS, "2 End"),
    "game-hint": ({}, "3 Ctrl+G Enter Right Right Right Right Right H H"),
    "puzzle-hint": ({}, "3 W Down Down Down Down Down Down Enter Right Right Right Right H H"),
    "maker": ({}, "3 W Down Enter Ctrl+K"),
    "lesson": ({}, "4 PageDown"),
    "your-code": ({}, "5"),
    "a-star": (MARSH | {"search": "astar"}, "Right Right Right"),
    "costs-dark": (MARSH | {"search": "dijkstra"}, "Ctrl+D End"),
    "graph": ({"graph": TOWN, "start": "A", "end": "F"}, "Home Right Right Right Right Right"),
    "graph-dark": (
        {"graph": TOWN, "start": "A", "end": "F", "search": "astar", "estimates": {"B": 20, "D": 3}},
        "Ctrl+D End",
    ),
    "stack": (
        {"piece": "queen", "size": "6x5", "start": "a1", "end": "f4", "search": "dfs"},
        "Q Right Right",
    ),
}


def screen(name):
    """The picture, and where its words are at half size. Each system shapes letters in its own way."""
    scene, keys = SCREENS[name]
    user = User(**scene)
    user.press(*keys.split())
    if user.app.screen.tab is user.app.screen.your_code:
        user.click("It takes the long way round")
        user.settle()
        user.press("J")
    user.window.set_windowed()  # the full screen is as large as the display
    user.window.size = SIZE
    user.wait(8)
    return Image.frombytes("RGB", SIZE, user.pixels()), [
        Rect([n // 2 for n in it.pixels.inflate(4, 4)]) for it in user.written()
    ]


def reference(name):
    with Image.open(FOLDER / f"{name}.png") as picture:
        return picture.convert("RGB")


@pytest.mark.parametrize("name", SCREENS)
def test_the_window_looks_like_its_reference(name, tmp_path):
    picture, words = screen(name)
    picture.save(tmp_path / "seen.png")
    assert difference(picture.reduce(2), reference(name), words) < TOLERANCE, (
        f"look at {tmp_path / 'seen.png'}"
    )


def test_the_tolerance_forgives_other_smoothing_but_not_one_wrong_digit():
    picture, words = screen("two-frontiers")
    smoother = Image.blend(picture, ImageChops.offset(picture, 1, 0), 0.3)
    assert difference(smoother.reduce(2), reference("two-frontiers"), words) < TOLERANCE
    picture.paste(picture.crop((82, 336, 108, 362)), (161, 493))  # the 2 of a5 over the 1 of b3
    assert difference(picture.reduce(2), reference("two-frontiers"), words) > TOLERANCE


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for name in SCREENS:
        with tempfile.TemporaryDirectory() as os.environ["KNIGHT_EXPLORER_HOME"]:
            picture = screen(name)[0].reduce(2)
        if not (FOLDER / f"{name}.png").exists() or difference(picture, reference(name)) > TOLERANCE / 2:
            picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(FOLDER / f"{name}.png", optimize=True)
            print(f"wrote {name}.png")
