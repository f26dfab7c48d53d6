"""Exercises from a seed: random scenes are solved, and the ones worth asking are kept."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from explorer.board.board import Board
from explorer.board.graph import Side
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square
from explorer.errors import InputError
from explorer.features.sharing.worksheets.made_up_graphs import made_up_graphs
from explorer.features.sharing.worksheets.options import ExerciseKind, Options
from explorer.solver.layered import min_moves
from explorer.solver.searches import BFS, DIJKSTRA, SEARCHES, Frontier
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace


class Level(NamedTuple):
    blocks: int  # per cent of the squares
    depth: int  # of the last layer to number
    moves: range  # of a shortest route
    detour: bool  # whether the blocks must make the route longer


LEVELS = {
    1: Level(blocks=0, depth=2, moves=range(3, 5), detour=False),
    2: Level(blocks=10, depth=3, moves=range(4, 6), detour=False),
    3: Level(blocks=22, depth=4, moves=range(5, 8), detour=True),
}
USUAL_KINDS = ExerciseKind.LAYERS, ExerciseKind.ROUTE, ExerciseKind.MEETING
TRACED_LINES = 6
MOST_ESTIMATED = 16  # squares a side, which have room for their estimates
TRIES = 200  # before a board gets one more block


@dataclass(frozen=True)
class Exercise:
    """A question, and the search that answers it, pulled as far as the pupil has to go."""

    kind: ExerciseKind
    snapshot: Snapshot
    steps: tuple[Snapshot, ...] = ()  # that are to be traced

    @property
    def scene(self) -> Scene:
        has_no_end = self.kind is ExerciseKind.QUEUE and not self.snapshot.search.estimator
        return replace(self.snapshot.scene, end=None) if has_no_end else self.snapshot.scene

    def layers(self, side: Side = Side.START) -> list[list[Square]]:
        """The side's layers from depth 1 on."""
        searched = self.snapshot.sides[side]
        return [list(searched.layer(depth)) for depth in range(1, searched.deepest + 1)]

    @property
    def meeting(self) -> list[Square]:
        return sorted(self.snapshot.meeting)

    @property
    def ends(self) -> frozenset[Square]:
        return frozenset(searched.origin for searched in self.snapshot.sides.values())

    @property
    def essence(self) -> Hashable:
        """What no two exercises may share. A block out of the knight's way makes no new exercise."""
        if graph := self.scene.own_graph:
            return graph.edges
        if self.kind is ExerciseKind.LAYERS:
            return tuple(map(frozenset, self.layers()))
        if self.kind is ExerciseKind.QUEUE:
            return tuple(step.current for step in self.steps), tuple(self.snapshot.sides[Side.START].frontier)
        return self.kind, self.ends


def versions(options: Options) -> Iterator[list[Exercise]]:
    """The exercises of each version. Asking for more versions leaves the earlier ones as they were."""
    random = Random(options.seed)
    used: set[Hashable] = set()
    for _ in range(options.versions):
        version: list[Exercise] = []
        for kind in islice(cycle(options.kinds or USUAL_KINDS), options.count):
            candidates: Iterator[Exercise]
            if kind is ExerciseKind.GRAPH:
                candidates = map(partial(Exercise, kind), made_up_graphs(random, options.level))
            else:
                candidates = _candidates(random, kind, options.shape, LEVELS[options.level])
            exercise = next(
                candidate
                for candidate in candidates
                if candidate.essence not in used and all(candidate.ends != other.ends for other in version)
            )
            used.add(exercise.essence)
            version.append(exercise)
        yield version


def _candidates(random: Random, kind: ExerciseKind, size: Size, level: Level) -> Iterator[Exercise]:
    """Exercises that suit the level. A small board soon runs out of new ones: then it gets more blocks."""
    for block_count in range(size.area * level.blocks // 100, size.area // 2):
        for _ in range(TRIES):
            start, end, *blocks = _sample(random, size, 2 + block_count)
            scene = Scene(
                size,
                blocks=pack_blocks(blocks, size),
                start=start,
                end=None if kind is ExerciseKind.LAYERS else end,
            )
            if kind is ExerciseKind.QUEUE:
                if len((exercise := tracing(scene)).steps) == TRACED_LINES and not exercise.snapshot.done:
                    yield exercise
                continue
            trace = Trace(scene)
            snapshot = trace.at(trace.pull_to(level.depth if kind is ExerciseKind.LAYERS else None))
            if kind is ExerciseKind.LAYERS:
                # A knight that is walled in, or nearly, leaves too little to number.
                suits = not snapshot.done and snapshot.reached > 3 * level.depth
            else:
                suits = snapshot.moves in level.moves
                if suits and level.detour:
                    suits = snapshot.moves != min_moves(Board(size), start, end)
            if suits:
                yield Exercise(kind, snapshot)
    raise InputError(f"the {size} board has too few different exercises: ask for fewer versions")


def lines_for_a_step(scene: Scene) -> int:
    """A slider can add many squares at once."""
    return 3 if scene.piece.slides else 1


def tracing(scene: Scene) -> Exercise:
    """The first steps of a search. One with estimates keeps its end, and the others have none."""
    count, search = TRACED_LINES // lines_for_a_step(scene), SEARCHES[scene.search]
    if search.estimator and not (scene.end and scene.board.is_open(scene.end)):
        raise InputError("needs an end, as estimates are guesses at the way there")
    if search.estimator and scene.size.longest > MOST_ESTIMATED:
        raise InputError(f"needs a board of up to {MOST_ESTIMATED} a side, to print its estimates")
    if search.estimator:
        trace = Trace(scene)
        count = min(count, trace.finish().taken)
    else:
        scene = replace(scene, end=None)
        trace = Trace(scene, DIJKSTRA if scene.costs else BFS)
    if search.frontier is Frontier.STACK:
        # It runs only towards an end, so it gets one that it does not reach.
        ends = (scene.board.square(cell) for cell in scene.board.open.nonzero()[0][: count + 2])
        dives = (Trace(replace(scene, end=end), search) for end in ends)
        trace = next((dive for dive in dives if dive.at(dive.pull_to(0, count + 1)).moves is None), trace)
    steps = tuple(trace.at(step) for step in range(1, trace.pull_to(0, count) + 1))
    return Exercise(ExerciseKind.QUEUE, steps[-1], steps)


def _sample(random: Random, size: Size, count: int) -> list[Square]:
    """Different squares. Of Random's methods, only random() is promised to stay the same in every Python."""
    squares = [(x, y) for y in range(size.height) for x in range(size.width)]
    return [squares.pop(int(random.random() * len(squares))) for _ in range(count)]
