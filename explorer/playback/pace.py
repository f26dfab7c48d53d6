"""How fast a search plays, and how much work one frame may do."""

from dataclasses import dataclass

from explorer.board.scene import Scene
from explorer.trace.routes import Task

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0)
BEAT = 0.7  # seconds for a layer of a short search, or for a square, at 1×
STEADY = 6.3  # seconds before a search starts to hurry; the hurrying adds at most half as much again

# Work is counted in squares, not seconds, so that the model needs no clock. This is a few milliseconds.
FRAME_WORK = 24_000
LEAST_WORK = 300  # what even a layer of one square costs


@dataclass
class Pace:
    speed: float = 1.0
    by_square: bool = False


def expected_layers(scene: Scene) -> int:
    """A guess from the distance alone, so that neither pace nor timeline gives the count away."""
    x, y = scene.start or (0, 0)
    far_corner = max(x, scene.size - 1 - x), max(y, scene.size - 1 - y)
    dx, dy = (abs(scene.end[0] - x), abs(scene.end[1] - y)) if scene.end else far_corner
    along = max(a for a, _ in scene.piece.jumps)
    diagonally = max(a + b for a, b in scene.piece.jumps)
    return max(1, max(dx, dy) // along, (dx + dy) // diagonally)


def layer_seconds(layer: int, expected: int) -> float:
    """Steady at first, then ever shorter, so that the sum is bounded however long the search runs."""
    beat = min(BEAT, STEADY / expected)
    return beat * min(1.0, STEADY / beat / max(1, layer)) ** 3


def work_on(task: Task, budget: int = FRAME_WORK) -> bool:
    """Do a frame's share of a task. True once it is complete."""
    for squares in task:
        budget -= max(squares, LEAST_WORK)
        if budget <= 0:
            return False
    return True
