"""`route`: one scene's answer and route, as text or as JSON."""

import json
import sys

from explorer.cli.parser import command_parser
from explorer.cli.scene_options import add_scene_options, given_scene
from explorer.errors import InputError
from explorer.playback.captions import result_caption, result_title, route_text
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace


def run(arguments: list[str]) -> int:
    parser = command_parser("route", "Print the least number of moves and a shortest route for one scene.")
    add_scene_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)
    scene = given_scene(options)
    missing = [f"--{key}" for key in ("start", "end") if getattr(scene, key) is None]
    if missing:
        raise InputError(f"a route needs a start and an end: add {' and '.join(missing)}")
    routes = Routes(Trace(scene).finish()).finish()
    digit_limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # a maze can have more routes than Python prints by default
    try:
        print(json.dumps(as_object(routes)) if options.json else as_text(routes))
    finally:
        sys.set_int_max_str_digits(digit_limit)
    return 0


def as_object(routes: Routes) -> dict[str, object]:
    trace = routes.trace
    depths = dict.fromkeys(trace.logs, 0)
    layers = []
    for turn in range(1, trace.turns + 1):
        side = trace.side_of(turn)
        depths[side] += 1
        if size := len(trace.logs[side].layer(depths[side])):
            layers.append({"side": side, "depth": depths[side], "size": size})
    return {
        "moves": trace.moves,
        "route": list(routes.route),
        "routes": routes.count,
        "reached": trace.latest.reached,
        "meeting": sorted(map(trace.board.square, trace.meeting.tolist())),
        "layers": layers,
    }


def as_text(routes: Routes) -> str:
    trace = routes.trace
    lines = [result_title(trace), *result_caption(trace).lines]
    if routes.count:
        lines += [f"Route: {route_text(trace.scene, routes.route)}", f"Shortest routes: {routes.count}"]
    return "\n".join([*lines, f"Squares reached: {trace.latest.reached}"])
