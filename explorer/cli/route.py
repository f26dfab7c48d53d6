"""`route`: one scene's answer and route, as text or as JSON."""

import json
import sys

from explorer.cli.parser import command_parser
from explorer.cli.scene_options import add_scene_options, given_scene
from explorer.errors import InputError
from explorer.playback.captions import result_caption, result_title, route_text
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace


def run(arguments: list[str]) -> int:
    parser = command_parser("route", "Print the least number of moves and a shortest route for one scene.")
    add_scene_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)
    scene = given_scene(options)
    if scene.start is None and scene.end is None:
        raise InputError("a route needs a start and an end: add --start and --end")
    if scene.start is None or scene.end is None:
        option = "--end" if scene.start else "--start"
        raise InputError(f"a route needs a start and an end: add {option}")
    trace = Trace(scene)
    routes = Routes(trace.finish()).finish()
    digit_limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # a maze can have more routes than Python prints by default
    try:
        print(json.dumps(as_object(trace, routes)) if options.json else as_text(trace.latest, routes))
    finally:
        sys.set_int_max_str_digits(digit_limit)
    return 0


def as_object(trace: Trace, routes: Routes) -> dict[str, object]:
    result = trace.latest
    depths = dict.fromkeys(result.sides, 0)
    layers = []
    for turn in range(1, trace.turns + 1) if result.search.has_layers else ():
        side = trace.side_of(turn)
        depths[side] += 1
        if size := result.sides[side].layer_size(depths[side]):
            layers.append({"side": side, "depth": depths[side], "size": size})
    return {
        "moves": result.moves,
        "route": list(routes.route),
        "routes": routes.count,
        "reached": result.reached,
        "meeting": sorted(result.meeting),
        "layers": layers,
    }


def as_text(result: Snapshot, routes: Routes) -> str:
    lines = [result_title(result), *result_caption(result).lines]
    if route := route_text(result.scene, routes.route):
        lines.append(f"Route: {route}")
    if routes.count:
        lines.append(f"Shortest routes: {routes.count}")
    return "\n".join([*lines, f"Squares reached: {result.reached}"])
