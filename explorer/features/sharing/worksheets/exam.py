"""Exercises on a teacher's own scenes."""

from dataclasses import replace

from explorer.board.scene import Scene
from explorer.board.square import FILES, has_names
from explorer.errors import InputError
from explorer.features.sharing.worksheets.exercises import LEVELS, Exercise, tracing
from explorer.features.sharing.worksheets.graph_page import MOST_NODES
from explorer.features.sharing.worksheets.options import ExerciseKind, Options
from explorer.solver.searches import BIDIRECTIONAL, DIJKSTRA, SEARCHES
from explorer.trace.trace import Trace
from explorer.view.text import Font, check_letters

LONGEST_ROUTE = 60  # moves, as the key has room for no more


def exercises_on(scene: Scene, options: Options) -> list[Exercise]:
    """One of each kind that was asked for and suits it. If none does, the error says why not."""
    if scene.own_graph:
        return [_on_a_graph(scene, options)]
    if not has_names(scene.size):
        raise InputError(f"a board on paper can be up to {len(FILES)} × {len(FILES)}, not {scene.size}")
    if scene.start is None:
        raise InputError("an exercise needs a start")
    if not scene.board.open_landings(scene.start):
        raise InputError(f"the {scene.piece.noun} has no move from {scene.name(scene.start)}")
    exercises, refusals = [], []
    for kind in options.kinds or ExerciseKind:
        try:
            exercises.append(_exercise(scene, kind, options))
        except InputError as error:
            refusals.append(f"the kind {kind} {error}")
    if not exercises:
        raise InputError(refusals[0])
    return exercises


def _on_a_graph(scene: Scene, options: Options) -> Exercise:
    if options.kinds and ExerciseKind.GRAPH not in options.kinds:
        raise InputError(
            f"the kind {options.kinds[0]} needs a board: a graph has the kind {ExerciseKind.GRAPH}"
        )
    if scene.graph.open_count > MOST_NODES:
        raise InputError(f"a graph on paper can have up to {MOST_NODES} nodes, not {scene.graph.open_count}")
    if scene.start is None:
        raise InputError("an exercise needs a start")
    for node in scene.graph.nodes().tolist():
        check_letters(scene.graph.name(node), Font.BOLD)
    search, result = SEARCHES[scene.search], Trace(scene).finish()
    if result.search is not search:
        raise InputError(f"the search “{search.label}” needs an end")
    return Exercise(ExerciseKind.GRAPH, result)


def _exercise(scene: Scene, kind: ExerciseKind, options: Options) -> Exercise:
    if kind is ExerciseKind.GRAPH:
        raise InputError("needs a graph, and this scene is a board")
    if kind is ExerciseKind.QUEUE:
        return tracing(scene)
    if scene.costs and kind is not ExerciseKind.ROUTE:
        raise InputError("needs a board without costs")
    if kind is ExerciseKind.LAYERS:
        trace = Trace(replace(scene, end=None), BIDIRECTIONAL)
        return Exercise(kind, trace.at(trace.pull_to(LEVELS[options.level].depth)))
    if scene.end in (None, scene.start):
        raise InputError("needs an end that is not the start")
    result = Trace(scene, DIJKSTRA if scene.costs else BIDIRECTIONAL).finish()
    if result.moves is None or result.moves > LONGEST_ROUTE:
        raise InputError(f"needs a route, of up to {LONGEST_ROUTE} moves")
    return Exercise(kind, result)
