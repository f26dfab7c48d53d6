"""The FILE argument and the scene options, which the window, `route` and `export` share."""

import argparse
import os
from pathlib import Path

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE
from explorer.documents import Document, open_document, scene_of
from explorer.formats.fen import looks_like_fen
from explorer.formats.scenes import KEYS, scene_from
from explorer.solver.searches import scene_searches


def add_scene_options(parser: argparse.ArgumentParser, opens: str = "a scene, FEN or judge file") -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"{opens}, or a FEN itself")
    group = parser.add_argument_group("scene options", "A square is e4 or 4,3. These override FILE.")
    group.add_argument("--size", metavar="N", help=f"the board's side, 1 to {MAX_SIZE} (default 8)")
    group.add_argument("--start", metavar="SQ")
    group.add_argument("--end", metavar="SQ")
    group.add_argument("--search", choices=list(scene_searches()), help="default bidirectional")
    group.add_argument("--piece", metavar="NAME|A,B", help=f"{', '.join(PIECES)}, or any leap")
    group.add_argument(
        "--block", dest="blocks", metavar="SQ", nargs="+", action="extend", help="squares to block"
    )
    group.add_argument("--fen", help="a chess position; its men block their squares")
    group.add_argument(
        "--avoid-attacks", action="store_true", default=None, help="bar what the enemy attacks"
    )


def given_document(options: argparse.Namespace) -> Document:
    if options.file is None:
        return Scene()
    if looks_like_fen(options.file) and not Path(options.file).suffix and not os.path.lexists(options.file):
        return scene_from({"fen": options.file})
    return open_document(Path(options.file))


def given_fields(options: argparse.Namespace) -> dict[str, object]:
    return {key: value for key, value in vars(options).items() if key in KEYS and value is not None}


def given_scene(options: argparse.Namespace) -> Scene:
    return scene_from(given_fields(options), scene_of(given_document(options)))
