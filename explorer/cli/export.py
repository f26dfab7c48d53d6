"""`export`: a PNG or a GIF of one scene, with no window."""

from dataclasses import replace
from pathlib import Path

import explorer.ui  # noqa: F401  (it must be the first to import pygame)
from explorer.board.puzzle import Puzzle
from explorer.board.scene import Scene
from explorer.cli.parser import command_parser
from explorer.cli.scene_options import (
    add_puzzle_options,
    add_scene_options,
    given_document,
    given_puzzle,
    given_scene,
)
from explorer.errors import InputError
from explorer.features.sharing.images import WIDTHS, Look, render, write_frames, write_gif, write_png
from explorer.playback.picture import Caption, Picture
from explorer.playback.puzzle_pictures import film_of, solved
from explorer.playback.puzzle_words import answer_caption
from explorer.playback.results import with_route
from explorer.playback.solo import Solo
from explorer.solver.answer import answer_to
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
    add_puzzle_options(parser)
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
    document, kind = given_document(options), options.out.suffix.lower()
    subject = given_puzzle(options, document) or given_scene(options, document)
    look = Look(options.width, options.theme == "dark", not options.no_caption)
    if kind not in (".png", ".gif"):
        raise InputError(f"cannot write {options.out}: the name must end in .png or .gif")
    if options.layer is not None and isinstance(subject, Puzzle):
        raise InputError("--layer is for a search: a puzzle has no layers")
    if isinstance(subject, Puzzle):
        _export_puzzle(options.out, subject, replace(look, flipped=subject.flipped))
    elif kind == ".png":
        picture, caption = _position(subject, options.layer)
        write_png(options.out, render([picture], caption, look, Camera()))
    elif options.layer is not None:
        raise InputError("--layer is for a PNG: a GIF shows every layer")
    elif subject.start is None:
        raise InputError("a GIF needs a search: add --start and --end")
    else:
        for _ in write_gif(options.out, subject, look):
            pass
    print(f"Wrote {options.out}")
    return 0


def _export_puzzle(path: Path, puzzle: Puzzle, look: Look) -> None:
    answer = answer_to(puzzle)
    if path.suffix.lower() == ".png":
        write_png(path, render([solved(answer)], answer_caption(answer), look, Camera(flipped=look.flipped)))
    else:
        for _ in write_frames(path, film_of(answer), look):
            pass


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
