"""`route`: one scene's answer and route, as text or as JSON.

What only puzzles or sentences need is imported where it is used, so that `--json` starts quickly.
"""

import json
import sys

import numpy as np
from numpy.typing import NDArray

from explorer.board.graph import Side
from explorer.cli.command import command_parser
from explorer.cli.scene_options import (
    add_puzzle_options,
    add_scene_options,
    given_document,
    given_puzzle,
    given_scene,
)
from explorer.errors import InputError
from explorer.puzzles.puzzle import Puzzle
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace


def run(arguments: list[str]) -> int:
    parser = command_parser("route", "Print the moves and the route that one scene's search finds.")
    add_scene_options(parser)
    add_puzzle_options(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object")
    form.add_argument("--table", action="store_true", help="print the final trace table as CSV; needs no end")
    options = parser.parse_intermixed_args(arguments)
    document = given_document(options)
    if puzzle := given_puzzle(options, document):
        if options.table:
            raise InputError("--table is for a search: a puzzle has no table")
        print(_puzzle_answer(puzzle, options.json))
        return 0
    scene = given_scene(options, document)
    if scene.start is None and scene.position:
        raise InputError("the side to move has no knight: add --start")
    if scene.start is None and scene.end is None:
        raise InputError("a route needs a start and an end: add --start and --end")
    if scene.start is None or (scene.end is None and not options.table):
        option = "--end" if scene.start else "--start"
        raise InputError(f"a route needs a start and an end: add {option}")
    trace = Trace(scene)
    if fault := trace.finish().fault:
        raise InputError(f"the search stopped in {fault}")
    if options.table:
        _print_table(trace.latest)
        return 0
    routes = Routes(trace.latest, with_best=not options.json).finish()
    digit_limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # a maze can have more routes than Python prints by default
    try:
        print(_as_json(trace, routes) if options.json else _as_text(trace.latest, routes))
    finally:
        sys.set_int_max_str_digits(digit_limit)
    return 0


def _print_table(result: Snapshot) -> None:
    from explorer.formats.quoting import as_text
    from explorer.playback.table import plain_rows

    print(as_text(plain_rows(result)), end="")


def _graph_json(result: Snapshot, routes: Routes) -> str:
    """The cost is written digit for digit, which a float could not promise."""
    graph, steps = result.graph, (result.at(step).current_entry for step in range(1, result.taken + 1))
    taken = [graph.name(entry.node) for entry in steps if entry and not entry.is_stale]
    route, cost = list(map(graph.name, routes.route.cells.tolist())), graph.written(routes.cost)
    members = json.dumps({"route": route, "taken": taken, "routes": routes.count, "reached": result.reached})
    return (
        f'{{"moves": {json.dumps(result.moves)}, "cost": {cost if route else json.dumps(None)}, {members[1:]}'
    )


def _as_json(trace: Trace, routes: Routes) -> str:
    """Return one object. Its two long lists are formatted in bulk, as a maze can have a million layers."""
    result = trace.latest
    if result.scene.own_graph:
        return _graph_json(result, routes)
    members = {
        "moves": json.dumps(result.moves),
        "route": _json_list(["[%d, %d]"] * len(routes.route), *routes.route.coordinates),
        "routes": json.dumps(routes.count),
        "reached": json.dumps(result.reached),
        "meeting": json.dumps(sorted(result.meeting)),
        "layers": _json_layers(trace) if result.search.has_layers else "[]",
        "cost": json.dumps(routes.cost if routes.route else None),
    }
    return "{" + ", ".join(f'"{key}": {value}' for key, value in members.items()) + "}"


def _json_layers(trace: Trace) -> str:
    """Return the layers of both sides, in the order in which they were found."""
    is_start = trace.turn_sides()
    depths, sizes = np.zeros((2, len(is_start)), np.intp)
    for side, searched in trace.latest.sides.items():
        by_depth = searched.layer_sizes()
        found = np.flatnonzero(by_depth)[1:]  # a textbook search that someone has changed may skip depths
        turns = np.flatnonzero(is_start == (side is Side.START))[: len(found)]
        depths[turns], sizes[turns] = found, by_depth[found]
    has_layer = depths > 0  # the last turn of a search that ran out has found none
    end, start = (f'{{"side": "{side}", "depth": %d, "size": %d}}' for side in (Side.END, Side.START))
    forms = [start if from_start else end for from_start in is_start[has_layer].tolist()]
    return _json_list(forms, depths[has_layer], sizes[has_layer])


def _json_list(forms: list[str], *columns: NDArray[np.integer]) -> str:
    """Return a list with an item for each form, whose %d marks are filled from a row of the columns."""
    return f"[{', '.join(forms)}]" % tuple(np.column_stack(columns).ravel().tolist())


def _as_text(result: Snapshot, routes: Routes) -> str:
    from explorer.playback.results import result_caption, result_title, route_text

    lines = [result_title(result, routes), *result_caption(result, routes).lines]
    if route := route_text(result.scene, routes.route):
        lines.append(f"Route: {route}")
    if routes.count:
        lines.append(f"Shortest routes: {routes.count}")
    return "\n".join([*lines, result.scene.say("Squares reached: {reached}", reached=result.reached)])


def _puzzle_answer(puzzle: Puzzle, as_json: bool) -> str:
    from explorer.puzzles.answer import answer_to
    from explorer.view.puzzle_pictures import answer_caption

    answer = answer_to(puzzle)
    if as_json:
        return json.dumps({"moves": answer.moves, "route": answer.squares, "routes": answer.routes})
    caption = answer_caption(answer)
    return "\n".join((caption.headline, *caption.lines))
