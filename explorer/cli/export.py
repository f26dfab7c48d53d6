"""`export`: a PNG or a GIF of one scene, with no window."""

from pathlib import Path

import explorer.ui  # noqa: F401  (it must be the first to import pygame)
from explorer.board.scene import Scene
from explorer.cli.parser import command_parser
from explorer.cli.scene_options import add_scene_options, given_scene
from explorer.errors import InputError
from explorer.features.sharing.images import WIDTHS, Look, render, write_gif, write_png
from explorer.playback.picture import Caption, Picture
from explorer.playback.results import with_route
from explorer.playback.solo import Solo
from explorer.trace.trace import Trace
from explorer.view.camera import Camera


def run(arguments: list[str]) -> int:
    parser = command_parser(
        "export",
        "Write a PNG of one position or a GIF of the whole search, replacing a file of that name.",
        "With a start and no end, the search is a distance map.",
    )
    parser.add_argument("out", type=Path, metavar="OUT.png|OUT.gif")
    add_scene_options(parser)
    widths = f"in pixels, {WIDTHS[0]} to {WIDTHS[-1]} (default: %(default)s)"
    parser.add_argument("--width", type=int, default=Look.width, metavar="N", help=widths)
    parser.add_argument("--theme", choices=("light", "dark"), default="light", help="(default: %(default)s)")
    parser.add_argument("--no-caption", action="store_true", help="draw the board alone")
    parser.add_argument(
        "--layer",
        type=int,
        metavar="N",
        help="for a PNG: stop after N layers, or N squares in a search without layers",
    )
    options = parser.parse_intermixed_args(arguments)
    scene, kind = given_scene(options), options.out.suffix.lower()
    look = Look(options.width, options.theme == "dark", not options.no_caption)
    if kind == ".png":
        picture, caption = _position(scene, options.layer)
        write_png(options.out, render([picture], caption, look, Camera()))
    elif kind != ".gif":
        raise InputError(f"cannot write {options.out}: the name must end in .png or .gif")
    elif options.layer is not None:
        raise InputError("--layer is for a PNG: a GIF shows every layer")
    elif scene.start is None:
        raise InputError("a GIF needs a search: add --start and --end")
    else:
        for _ in write_gif(options.out, scene, look):
            pass
    print(f"Wrote {options.out}")
    return 0


def _position(scene: Scene, layer: int | None) -> tuple[Picture, Caption]:
    if scene.start is None and layer is None:
        return Picture(scene), Caption(str(scene.size))
    solo = Solo(Trace(scene))
    step = solo.trace.pull_to(None if layer is None or layer < 0 else layer)
    if layer is not None and not 0 <= layer <= solo.trace.turns:
        raise InputError(f"--layer must be from 0 to {solo.trace.turns} for this search, not {layer}")
    solo.go_to(step)
    if solo.routes:
        solo.routes.finish()
    picture = solo.picture()
    return picture, with_route(solo.caption(), scene, picture.route)
