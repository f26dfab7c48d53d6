"""What each kind of exercise asks, and what the key answers."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.features.sharing.worksheets.exercises import Exercise, lines_for_a_step
from explorer.features.sharing.worksheets.options import ExerciseKind
from explorer.playback.walk import rule_of
from explorer.solver.searches import Frontier
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Entry, Snapshot
from explorer.words import say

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
    scene = exercise.scene
    kinds: dict[ExerciseKind, Callable[..., Wording]] = {
        ExerciseKind.LAYERS: _layers,
        ExerciseKind.MEETING: _meeting,
        ExerciseKind.QUEUE: _queue,
    }
    kinds[ExerciseKind.ROUTE] = _cheapest_route if scene.costs else _route
    return kinds[exercise.kind](exercise, *(scene.name(end) for end in (scene.start, scene.end) if end))


def rules_of(scene: Scene) -> str:
    """For a teacher's own scene, which may have anything on it."""
    rules = [rule_of(scene.piece)]
    if scene.blocks:
        rules.append(BLOCK_RULE if scene.piece.leaps else "It may not land on a block.")
    if scene.position:
        rules.append(
            "It may capture only on the end square."
            if scene.end and scene.man_name(scene.end)
            else "It may not capture."
        )
    if scene.attacked:
        rules.append("It may not land on a striped square.")
    if scene.costs:
        rules.append("A move costs the number on the square where it lands, or 1 if there is no number.")
    return " ".join(rules)


def _layers(exercise: Exercise, start: str) -> Wording:
    layers, piece = exercise.layers(), exercise.scene.piece.noun
    return Wording(
        "Number the layers",
        [
            f"The {piece} starts on {start}. Write 1 on every square it can reach in one move.",
            "Write 2 on every empty square that is one move from a 1.",
            *([f"Keep going, and stop after the {len(layers)}s."] if len(layers) > 2 else []),
            "Squares with the same number make a layer. Count the squares in each layer.",
        ],
        [Blank(f"Squares in layer {depth}", str(len(layer))) for depth, layer in enumerate(layers, 1)],
    )


def _route(exercise: Exercise, start: str, end: str) -> Wording:
    routes = Routes(exercise.snapshot).finish()
    return Wording(
        "Find a shortest route",
        [
            f"Take the {exercise.scene.piece.noun} from {start} to {end} in as few moves as you can.",
            "Draw your route on the board. Then write down its squares.",
        ],
        [
            Blank("Route", " → ".join(map(exercise.scene.name, routes.route)), lines=3),
            Blank("Moves", str(routes.moves)),
        ],
        "This is the only shortest route."
        if routes.count == 1
        else f"Any of the {routes.count} shortest routes is right. The numbers show where the others can"
        " land, and on which move.",
    )


def _meeting(exercise: Exercise, start: str, end: str) -> Wording:
    return Wording(
        "Mark where the frontiers meet",
        [
            f"Write 1 in a circle on every square one move from {start}. Then write 1 in a box on every"
            f" square one move from {end}.",
            "Take turns: 2s in circles, one move from a circled 1, then 2s in boxes, and so on. Never give a"
            " square two circles or two boxes. The start has a circle, and the end a box.",
            "When a square gets both a circle and a box, finish that turn and stop. Tick every square that"
            " has both.",
        ],
        [
            Blank("Squares with both", str(len(exercise.meeting))),
            Blank("Last number in a circle", str(len(exercise.layers(Side.START)))),
            Blank("Last number in a box", str(len(exercise.layers(Side.END)))),
            Blank("Moves from start to end", str(exercise.snapshot.moves)),
        ],
    )


def _cheapest_route(exercise: Exercise, start: str, end: str) -> Wording:
    routes = Routes(exercise.snapshot).finish()
    return Wording(
        "Find a cheapest route",
        [
            f"Take the {exercise.scene.piece.noun} from {start} to {end} as cheaply as you can.",
            "Draw your route on the board. Then write down its squares.",
        ],
        [
            Blank("Route", " → ".join(map(exercise.scene.name, routes.route)), lines=3),
            Blank("Cost", str(routes.cost)),
        ],
        "Any route with this cost is right.",
    )


_TRACING = {
    Frontier.QUEUE: (
        "Trace the queue",
        "The queue starts with {start}. At each step, take the square at the front. Add every square one "
        "move from it that has not been in the queue yet.",
    ),
    Frontier.STACK: (
        "Trace the stack",
        "The stack starts with {start}. At each step, take the top square. If you have taken it before, add "
        "nothing. Otherwise, put on top every square one move from it that you have not taken yet, even if "
        "it is on the stack.",
    ),
    Frontier.PRIORITY_QUEUE: (
        "Trace the priority queue",
        "The queue starts with {start}. At each step, take the cheapest square. In a tie, take the one that "
        "was added first. Add every new square one move from it, with its cost so far.",
    ),
}


_ESTIMATES = (
    "The number at a square’s lower right estimates the way to {end}. The queue starts with {start}. "
)
_AT_THE_END = "If you take {end}, add nothing and stop."
_ESTIMATING = {  # by whether the search counts costs
    True: (
        "Trace A*",
        _ESTIMATES + "At each step, take the square with the lowest cost plus estimate. In a tie, take the "
        "lower estimate, then the one added first. Add every square one move away that is new or now "
        "cheaper, and write its cost + estimate. Old entries stay in the queue. " + _AT_THE_END,
    ),
    False: (
        "Trace greedy search",
        _ESTIMATES + "At each step, take the square with the lowest estimate. In a tie, take the one that "
        "was added first. Add every new square one move from it. " + _AT_THE_END,
    ),
}


def _queue(exercise: Exercise, start: str, end: str = "") -> Wording:
    scene, last, search = exercise.scene, exercise.snapshot, exercise.snapshot.search
    heading, rule = _ESTIMATING[search.counts_costs] if search.estimator else _TRACING[search.frontier]
    order = "Add squares clockwise from straight up" + (", nearest first." if scene.piece.slides else ".")

    def written(entry: Entry) -> str:
        if search.estimator and search.counts_costs:
            return f"{scene.name(entry.square)}:{entry.depth}+{entry.estimate}"
        return f"{scene.name(entry.square)}:{entry.depth}" if last.shows_costs else scene.name(entry.square)

    def row(step: Snapshot) -> str:
        added = map(written, step.added_entries)
        taken, squares = scene.name(step.current or (0, 0)), " ".join(added) or "nothing"
        return f"{taken}  adds  {squares}"

    waiting = last.sides[Side.START]
    following = (
        scene.name(waiting.waiting_at(0).square) if waiting.waiting and last.current != scene.end else "none"
    )
    return Wording(
        heading,
        [
            " ".join((say(rule, start=start, end=end), order)),
            "Write down what you take and what you add.",
        ],
        [
            *(
                Blank(f"{number}.", row(step), lines_for_a_step(scene))
                for number, step in enumerate(exercise.steps, 1)
            ),
            Blank("Next square to take", following),
        ],
    )
