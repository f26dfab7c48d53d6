"""The FILE argument and the scene options, which the window, `route` and `export` share."""

import argparse
import os
import sys
from pathlib import Path

from explorer.board.chess import Position
from explorer.board.pieces import PIECES
from explorer.board.puzzle import Goal, Puzzle, PuzzleSet
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE
from explorer.documents import Document, open_document, parse_document
from explorer.errors import InputError, quoted
from explorer.features.lessons.format import Lesson
from explorer.formats.fen import format_fen, looks_like_fen
from explorer.formats.fields import within
from explorer.formats.games import GameFile, parse_games, scene_of
from explorer.formats.links import is_link
from explorer.formats.mazes import Maze, Zero
from explorer.formats.puzzles import puzzle_from
from explorer.formats.scenes import KEYS, scenario_scene, scene_from
from explorer.programs.source import Source
from explorer.solver.searches import scene_searches


def add_scene_options(
    parser: argparse.ArgumentParser, opens: str = "a scene, puzzle set, PGN, FEN, maze or judge file"
) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"{opens}, or a FEN or a link itself")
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
    group.add_argument(
        "--allow-protected",
        action="store_true",
        default=None,
        help="but not what the mover's own men protect",
    )
    group.add_argument("--zero", type=Zero, choices=list(Zero), help="what a 0 in a maze stands for")


def add_puzzle_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("puzzles", "A goal in place of --end. The man on the start moves.")
    group.add_argument("--stars", metavar="SQ", nargs="+", action="extend", help="squares to land on")
    group.add_argument("--goal", type=str.lower, choices=[goal.value for goal in Goal])
    group.add_argument("--puzzle", type=int, metavar="N", help="which puzzle of a set (default 1)")


def given_document(options: argparse.Namespace) -> Document:
    if options.file is None:
        return Scene()
    if not os.path.lexists(options.file):
        is_fen = looks_like_fen(options.file) and not Path(options.file).suffix
        if is_fen or is_link(options.file) or parse_games(options.file):
            return parse_document(options.file)
    return open_document(Path(options.file))


def has_options(options: argparse.Namespace) -> bool:
    return any(value is not None for key, value in vars(options).items() if key != "file")


def given_fields(options: argparse.Namespace) -> dict[str, object]:
    fields = {key: value for key, value in vars(options).items() if key in KEYS and value is not None}
    if options.fen and (games := parse_games(options.fen)):
        fields["fen"] = format_fen(_position_of(games, "--fen"))
    return fields


def _position_of(games: GameFile, name: str) -> Position:
    with within(name):
        position, note = games.reading()
    print(f"{name}: {note}", file=sys.stderr)
    return position


def _base_scene(options: argparse.Namespace, document: Document) -> Scene:
    name = Path(options.file).name if options.file and os.path.lexists(options.file) else "the game"
    return scene_in(document, name, options.zero)


def scene_in(document: Document, name: str, zero: Zero | None) -> Scene:
    """Of a judge file, its first scenario. How a maze or a game was read goes to standard error."""
    if isinstance(document, Lesson):
        raise InputError("a lesson opens only in the window, or is exported as a page (.html)")
    if isinstance(document, Source):
        raise InputError(f"{document.name} is a program: give it to watch, or to check")
    if isinstance(document, PuzzleSet):
        raise InputError(f"{name} is a puzzle set, and this needs a scene")
    if isinstance(document, GameFile):
        return scene_of(_position_of(document, name))
    if isinstance(document, Maze):
        with within(name):
            scene, account = document.reading(zero, "add --zero wall or --zero floor")
        print(f"{name}: {account}", file=sys.stderr)
        return scene
    return document if isinstance(document, Scene) else scenario_scene(document, 0)


def given_scene(options: argparse.Namespace, document: Document | None = None) -> Scene:
    document = given_document(options) if document is None else document
    return scene_from(given_fields(options), _base_scene(options, document))


def given_puzzle(options: argparse.Namespace, document: Document) -> Puzzle | None:
    """None if what is asked for is a plain search."""
    own = {key: value for key in ("stars", "goal") if (value := getattr(options, key))}
    if options.puzzle is not None and not isinstance(document, PuzzleSet):
        raise InputError("--puzzle chooses from a puzzle set, and FILE is none")
    if not (own or isinstance(document, PuzzleSet)):
        return None
    if options.search or options.allow_protected:
        raise InputError("a puzzle has its own search and rules: leave out --search and --allow-protected")
    if options.end and own and options.goal != Goal.FLAG:
        raise InputError("--stars and --goal stand in place of --end: give only one")
    fields = given_fields(options) | own
    if not isinstance(document, PuzzleSet):
        return puzzle_from(fields, _base_scene(options, document))
    number, puzzles = 1 if options.puzzle is None else options.puzzle, document.puzzles
    if not 1 <= number <= len(puzzles):
        raise InputError(f"--puzzle must be from 1 to {len(puzzles)} for this set, not {quoted(number)}")
    puzzle = puzzles[number - 1]
    goal = {} if own or options.end else {"goal": puzzle.goal.value, "stars": list(puzzle.stars)}
    return puzzle_from({"flipped": puzzle.flipped} | goal | fields, puzzle.scene)
