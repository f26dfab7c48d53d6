"""`route`: one scene's answer and route, as text or as JSON."""

import json
import sys

from explorer.board.side import Side
from explorer.cli.parser import command_parser
from explorer.cli.scene_options import (
    add_puzzle_options,
    add_scene_options,
    given_document,
    given_puzzle,
    given_scene,
)
from explorer.errors import InputError
from explorer.playback.results import result_caption, result_title, route_text
from explorer.puzzles.answer import Answer, answer_to
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace
from explorer.view.puzzle_pictures import answer_caption


def run(arguments: list[str]) -> int:
    parser = command_parser("route", "Print the moves and the route that one scene's search finds.")
    add_scene_options(parser)
    add_puzzle_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)
    document = given_document(options)
    if puzzle := given_puzzle(options, document):
        answer = answer_to(puzzle)
        print(json.dumps(puzzle_object(answer)) if options.json else puzzle_text(answer))
        return 0
    scene = given_scene(options, document)
    if scene.start is None and scene.position:
        raise InputError("the side to move has no knight: add --start")
    if scene.start is None and scene.end is None:
        raise InputError("a route needs a start and an end: add --start and --end")
    if scene.start is None or scene.end is None:
        option = "--end" if scene.start else "--start"
        raise InputError(f"a route needs a start and an end: add {option}")
    trace = Trace(scene)
    routes = Routes(trace.finish(), with_best=not options.json).finish()
    digit_limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # a maze can have more routes than Python prints by default
    try:
        print(json.dumps(as_object(trace, routes)) if options.json else as_text(trace.latest, routes))
    finally:
        sys.set_int_max_str_digits(digit_limit)
    return 0


def as_object(trace: Trace, routes: Routes) -> dict[str, object]:
    result = trace.latest
    return {
        "moves": result.moves,
        "route": list(routes.route),
        "routes": routes.count,
        "reached": result.reached,
        "meeting": sorted(result.meeting),
        "layers": _layers(trace) if result.search.has_layers else [],
        "cost": routes.cost if routes.route else None,
    }


def _layers(trace: Trace) -> list[dict[str, object]]:
    sizes = {
        side: enumerate(reach.layer_sizes()[1:].tolist(), 1) for side, reach in trace.latest.sides.items()
    }
    sides = [Side.START if is_start else Side.END for is_start in trace.turn_sides().tolist()]
    # The last turn of a search that ran out has found no layer.
    found = ((side, layer) for side in sides if (layer := next(sizes[side], None)))
    return [{"side": side, "depth": depth, "size": size} for side, (depth, size) in found]


def as_text(result: Snapshot, routes: Routes) -> str:
    lines = [result_title(result, routes), *result_caption(result, routes).lines]
    if route := route_text(result.scene, routes.route):
        lines.append(f"Route: {route}")
    if routes.count:
        lines.append(f"Shortest routes: {routes.count}")
    return "\n".join([*lines, f"Squares reached: {result.reached}"])


def puzzle_object(answer: Answer) -> dict[str, object]:
    return {"moves": answer.moves, "route": answer.squares, "routes": answer.routes}


def puzzle_text(answer: Answer) -> str:
    caption = answer_caption(answer)
    return "\n".join((caption.headline, *caption.lines))
