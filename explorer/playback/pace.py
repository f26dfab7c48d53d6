"""How fast a search plays."""

from dataclasses import dataclass
from math import cbrt

from explorer.board.scene import Scene

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0)
BEAT = 0.7  # seconds for a layer of a short search, or for a square, at 1×
QUICKEST_FLIGHT = 0.08  # seconds; a step that passes sooner would only flicker
STEADY = 6.3  # seconds before a search starts to hurry; the hurrying adds at most half as much again

WHOLE_BOARD = 8.0  # seconds in which a search that goes a square at a time would cover the board


@dataclass
class Pace:
    speed: float = 1.0
    by_square: bool = False


def expected_layers(scene: Scene) -> int:
    """Return a guess from the distance alone, so that neither pace nor timeline gives the count away."""
    if scene.piece.slides or scene.own_graph:
        return 2
    x, y = scene.start or (0, 0)
    far_corner = max(x, scene.size.width - 1 - x), max(y, scene.size.height - 1 - y)
    dx, dy = (abs(scene.end[0] - x), abs(scene.end[1] - y)) if scene.end else far_corner
    along = max(a for a, _ in scene.piece.jumps)
    diagonally = max(a + b for a, b in scene.piece.jumps)
    return max(1, max(dx, dy) // along, (dx + dy) // diagonally)


def layer_seconds(layer: int, expected: int) -> float:
    """Return a layer's time: steady at first, then ever shorter, so that any search's sum is bounded."""
    beat = min(BEAT, STEADY / expected)
    return beat * min(1.0, STEADY / beat / max(1, layer)) ** 3


def squares_a_second(done: int, squares: int) -> float:
    """Return a pace that can be followed at first. Then the squares grow with the cube of the time."""
    return max(1 / BEAT, 3 * cbrt(squares * done**2) / WHOLE_BOARD)
