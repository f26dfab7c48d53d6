"""Long work, in pieces that each say what they cost. So a frame can do its share, and needs no clock.

The unit is what one jump costs NumPy in a wide layer. The other prices are measured against that.
"""

from collections.abc import Iterator

Task = Iterator[int]

FRAME_WORK = 360_000  # a frame's share: a few milliseconds
PIECE = 50_000  # the most that a task does before it yields
ARRAYS = 3000  # to begin one layer with NumPy, however small
LOOP = 300  # to begin one layer in plain Python
PLAIN_JUMP = 20  # each jump of such a layer
LOGGING = 4  # each square of a wide layer, beside its jumps
EVENT = 400  # a take or an add of a textbook search, with its record
LAYER_EVENT = 150  # the same in a search with layers, whose plain queue is cheaper


def work_on(task: Task, budget: int) -> bool:
    """Do so much of a task, and return whether it is complete."""
    for work in task:
        budget -= work
        if budget <= 0:
            return False
    return True


def complete(task: Iterator[object]) -> None:
    for _ in task:
        pass
