"""The FILE argument and the scene options, which the window, `route` and `export` share."""

import argparse
import os
import sys
from pathlib import Path

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE
from explorer.documents import Document, open_document
from explorer.errors import InputError
from explorer.features.lessons.format import Lesson
from explorer.formats.fen import looks_like_fen
from explorer.formats.fields import within
from explorer.formats.mazes import Maze, Zero
from explorer.formats.scenes import KEYS, scenario_scene, scene_from
from explorer.programs.source import Source
from explorer.solver.searches import scene_searches


def add_scene_options(
    parser: argparse.ArgumentParser, opens: str = "a scene, maze, grid of costs, FEN or judge file"
) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"{opens}, or a FEN itself")
    group = parser.add_argument_group("scene options", "A square is e4 or 4,3. These override FILE.")
    group.add_argument(
        "--size", metavar="N|WxH", help=f"the side, or width x height: 1 to {MAX_SIZE} (default 8)"
    )
    group.add_argument("--start", metavar="SQ")
    group.add_argument("--end", metavar="SQ")
    group.add_argument("--search", choices=list(scene_searches()), help="default bidirectional")
    group.add_argument(
        "--piece", metavar="NAME|A,B", help=f"{', '.join(PIECES)}, or any leap; rook means step"
    )
    group.add_argument(
        "--block", dest="blocks", metavar="SQ", nargs="+", action="extend", help="squares to block"
    )
    group.add_argument("--fen", help="a chess position; its men block their squares")
    group.add_argument(
        "--avoid-attacks", action="store_true", default=None, help="bar what the enemy attacks"
    )
    group.add_argument("--zero", type=Zero, choices=list(Zero), help="what a 0 in a maze stands for")


def given_document(options: argparse.Namespace) -> Document:
    if options.file is None:
        return Scene()
    if looks_like_fen(options.file) and not Path(options.file).suffix and not os.path.lexists(options.file):
        return scene_from({"fen": options.file})
    return open_document(Path(options.file))


def given_fields(options: argparse.Namespace) -> dict[str, object]:
    return {key: value for key, value in vars(options).items() if key in KEYS and value is not None}


def given_scene(options: argparse.Namespace, document: Document | None = None) -> Scene:
    """Of a judge file, its first scenario. How a maze was read goes to standard error."""
    document = given_document(options) if document is None else document
    if isinstance(document, Lesson):
        raise InputError("a lesson opens only in the window")
    if isinstance(document, Source):
        raise InputError(f"{document.name} is a program: give it to watch, or to check")
    if isinstance(document, Maze):
        with within(name := Path(options.file).name):
            scene, account = document.reading(options.zero, "add --zero wall or --zero floor")
        print(f"{name}: {account}", file=sys.stderr)
    else:
        scene = document if isinstance(document, Scene) else scenario_scene(document, 0)
    return scene_from(given_fields(options), scene)
