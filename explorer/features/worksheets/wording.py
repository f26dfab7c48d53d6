"""What each kind of exercise asks, and what the key answers."""

from typing import NamedTuple

from explorer.board.side import Side
from explorer.features.worksheets.exercises import Exercise, Kind
from explorer.trace.routes import Routes

RULE = "A knight jumps two squares in a straight line and one to the side."
BLOCK_RULE = "It may jump over a block, but not land on one."


class Blank(NamedTuple):
    """A short line for a number or, with `lines`, room for a longer answer."""

    label: str
    answer: str
    lines: int = 0  # the same whatever the answer, so that the room left is no hint


class Wording(NamedTuple):
    heading: str
    steps: list[str]
    blanks: list[Blank]
    note: str = ""  # for the teacher, in the key only


def wording(exercise: Exercise) -> Wording:
    names = map(exercise.snapshot.origin_name, exercise.snapshot.sides)
    match exercise.kind:
        case Kind.LAYERS:
            return _layers(exercise, *names)
        case Kind.ROUTE:
            return _route(exercise, *names)
        case Kind.MEETING:
            return _meeting(exercise, *names)


def _layers(exercise: Exercise, start: str) -> Wording:
    layers = exercise.layers()
    return Wording(
        "Number the layers",
        [
            f"The knight starts on {start}. Write 1 on every square it can reach in one move.",
            "Write 2 on every empty square that is one move from a 1.",
            *([f"Go on like this, and stop after the {len(layers)}s."] if len(layers) > 2 else []),
            "Squares with the same number make a layer. Count them.",
        ],
        [Blank(f"Squares in layer {depth}", str(len(layer))) for depth, layer in enumerate(layers, 1)],
    )


def _route(exercise: Exercise, start: str, end: str) -> Wording:
    routes = Routes(exercise.snapshot).finish()
    return Wording(
        "Find a shortest route",
        [
            f"Take the knight from {start} to {end} in as few moves as you can.",
            "Draw your route on the board. Then write down its squares.",
        ],
        [
            Blank("Route", " → ".join(map(exercise.scene.name, routes.route)), lines=3),
            Blank("Moves", str(routes.moves)),
        ],
        "This is the only shortest route."
        if routes.count == 1
        else f"Any of the {routes.count} shortest routes is right. Each one jumps through the numbered"
        " squares in order.",
    )


def _meeting(exercise: Exercise, start: str, end: str) -> Wording:
    return Wording(
        "Mark where the frontiers meet",
        [
            f"Write 1 in a circle on every square one move from {start}. Then write 1 in a box on every"
            f" square one move from {end}.",
            "Take turns: all the 2s in circles, all the 2s in boxes, and so on. Each side skips the squares"
            " it has reached before.",
            "When a square has both a circle and a box, finish that turn and stop. Tick every such square.",
        ],
        [
            Blank("Squares with both", str(len(exercise.meeting))),
            Blank("Last number in a circle", str(len(exercise.layers(Side.START)))),
            Blank("Last number in a box", str(len(exercise.layers(Side.END)))),
            Blank("Moves from start to end", str(exercise.snapshot.moves)),
        ],
    )
