"""What a screen reader says of a board: all that the picture shows on each square, and no more."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from explorer.board.graph import Side
from explorer.board.own_graph import OwnGraph, plain
from explorer.board.scene import Obstacle, Scene
from explorer.board.square import Square
from explorer.playback.picture import Landing, Picture, search_of
from explorer.trace.snapshot import Snapshot
from explorer.view.camera import SheetView, Viewport
from explorer.words import say, shortened

MOST_SQUARES = 41 * 41  # in view. More are too small for a finger, and too many to listen to


def rows_in(view: Viewport) -> list[list[Square]]:
    """Return the squares in view from the top left, unless there are too many. A graph has a node a row."""
    if isinstance(view, SheetView):
        return [[vertex.place] for vertex in view.graph.vertices]
    if len(view.columns) * len(view.rows) > MOST_SQUARES:
        return []
    way = -1 if view.flipped else 1
    return [[(x, y) for x in view.columns[::way]] for y in view.rows[::-way]]


def described(picture: Picture, squares: tuple[Square, ...]) -> list[str]:
    """Return for each square such as "b3, depth 1 from a1, in the frontier"."""
    scene, snapshot, fan = picture.scene, picture.snapshot, picture.fan
    ground = _ground(scene, squares, bool(picture.signs), bool(search_of(picture).estimator))
    notes = {square: [words] for square, words in zip(squares, ground, strict=True)}
    marks = list(_search_marks(picture, snapshot, squares)) if snapshot and squares else []
    if fan and not snapshot:
        marks += [(square, "one move away") for square, kind in fan.landings.items() if kind is Landing.NEW]
    if routes := picture.routes:
        for square in squares:
            if tally := routes.tallies.get(scene.graph.node_at(square)):
                sentence = "{count} shortest {tally:route leads|routes lead} here"
                marks.append((square, say(sentence, count=shortened(tally), tally=tally)))
    marks += [(square, "on the route") for square in notes.keys() & (picture.route or ())]
    for square, words in marks:
        notes.get(square, []).append(words)
    return [", ".join(notes[square]) for square in squares]


@lru_cache(maxsize=4)
def _ground(scene: Scene, squares: tuple[Square, ...], is_own_grid: bool, with_estimates: bool) -> list[str]:
    """Return each square's name, with all that no step of a search changes."""

    def notes(square: Square) -> Iterator[str]:
        row = scene.size.height - 1 - square[1]
        yield f"row {row}, column {square[0]}" if is_own_grid else scene.name(square)
        yield from (name for name, end in (("start", scene.start), ("end", scene.end)) if square == end)
        if graph := scene.own_graph:
            yield from _node_notes(graph, square, with_estimates)
        elif obstacle := scene.obstacle(square):
            yield {Obstacle.BLOCK: "block", Obstacle.ATTACK: "attacked"}.get(obstacle) or scene.man_name(
                square
            )
        elif scene.costs and (cost := scene.board.cost_at(square)) != 1:
            yield f"costs {cost}"

    return [", ".join(notes(square)) for square in squares]


def _node_notes(graph: OwnGraph, place: Square, with_estimates: bool) -> Iterator[str]:
    node = graph.node_at(place)
    for other in graph.moves_from(node):
        weight = f" of weight {graph.written(graph.cost(node, other))}" if graph.has_costs else ""
        yield f"edge{weight} to {graph.name(other)}"
    if with_estimates:
        yield f"estimate {plain(graph.vertices[node].estimate)}"


def _figure(picture: Picture, snapshot: Snapshot, side: Side, depth: int) -> str:
    if snapshot.shows_costs:
        cost = snapshot.graph.written(depth)
        return f"distance {cost}" if picture.scene.own_graph else f"cost so far {cost}"
    return f"depth {depth} from {snapshot.origin_name(side)}" if snapshot.two_sided else f"depth {depth}"


def _search_marks(
    picture: Picture, snapshot: Snapshot, squares: tuple[Square, ...]
) -> Iterator[tuple[Square, str]]:
    graph = snapshot.graph
    nodes = np.array([graph.node_at(square) for square in squares])
    for side, searched in snapshot.sides.items():
        places = np.flatnonzero(searched.holds(nodes))
        held = nodes[places]
        entries = Counter(() if picture.own_code else searched.frontier.cells.tolist())
        states = zip(
            held.tolist(), searched.depths_of(held).tolist(), searched.waits(held).tolist(), strict=True
        )
        for place, (node, depth, waits) in zip(places.tolist(), states, strict=True):
            yield squares[place], _figure(picture, snapshot, side, depth)
            is_current = side is snapshot.side and picture.fan and picture.fan.square == squares[place]
            taken = "taken in this step" if is_current else "taken"
            yield squares[place], "in the frontier" if waits else taken
            if entries[node] > waits:
                yield squares[place], "has a stale entry"
    if snapshot.two_sided:
        yield from ((square, "the sides meet here") for square in snapshot.meeting)
