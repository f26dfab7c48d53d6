"""The FILE argument and the scene options, which the window, `route` and `export` share."""

import argparse
import os
import sys
from pathlib import Path

from explorer.app.documents import Document, open_document, parse_document
from explorer.board.chess import Position
from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE
from explorer.errors import InputError, quoted
from explorer.features.lessons.format import Lesson
from explorer.formats.doubts import Doubt
from explorer.formats.fen import format_fen, looks_like_fen
from explorer.formats.fields import within
from explorer.formats.games import GameFile, parse_games, scene_of
from explorer.formats.kinds import READINGS
from explorer.formats.links import is_link
from explorer.formats.mazes import ZEROS, Maze
from explorer.formats.ready import ready_file
from explorer.formats.scenes import KEYS, scenario_scene, scene_from
from explorer.programs.source import Source
from explorer.puzzles.puzzle import Goal, Puzzle, PuzzleSet
from explorer.puzzles.set_files import puzzle_from
from explorer.solver.searches import scene_searches


def add_scene_options(
    parser: argparse.ArgumentParser, opens: str = "a scene, puzzle set, PGN, FEN, maze or judge file"
) -> None:
    others = "a ready one, such as lesson-2 or puzzles-5; or a FEN or a link itself"
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"{opens}; {others}")
    group = parser.add_argument_group("scene options", "A square is e4 or 4,3. These override FILE.")
    group.add_argument(
        "--size", metavar="N|WxH", help=f"the side, or width x height: 1 to {MAX_SIZE} (default 8)"
    )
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
    group.add_argument(
        "--allow-protected",
        action="store_true",
        default=None,
        help="but not what the mover's own men protect",
    )
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file", "For one that can be read in more than one way.")
    group.add_argument(
        "--as",
        dest="read_as",
        choices=READINGS,
        help="a judge file, a grid with all that is written, or a grid without its margin or heading",
    )
    group.add_argument("--zero", choices=ZEROS, help="what a 0 in a maze stands for")
    group.add_argument(
        "--game", type=int, metavar="N", help="which game of a PGN, or line of an EPD (default 1)"
    )


def add_puzzle_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("puzzles", "A goal in place of --end. The man on the start moves.")
    group.add_argument("--stars", metavar="SQ", nargs="+", action="extend", help="squares to land on")
    group.add_argument("--goal", type=str.lower, choices=[goal.value for goal in Goal])
    group.add_argument("--puzzle", type=int, metavar="N", help="which puzzle of a set (default 1)")


def given_document(options: argparse.Namespace) -> Document:
    if options.file is not None:
        return document_named(options.file, options)
    if options.read_as or (options.game is not None and not options.fen):
        raise InputError("--as and --game say how FILE is read, and there is none")
    return Scene()


def document_named(name: str, options: argparse.Namespace) -> Document:
    """A file, a ready lesson or set, or a position itself."""
    if os.path.lexists(name):
        document = open_document(Path(name), read_as=options.read_as)
    elif (looks_like_fen(name) and not Path(name).suffix) or is_link(name) or parse_games(name):
        document = parse_document(name)
    else:
        document = open_document(ready_file(name) or Path(name))
    if options.game is None:
        return document
    if not isinstance(document, GameFile):
        raise InputError(f"--game chooses from a PGN or an EPD, and {_short(name)} is none")
    with within(_short(name)):
        return document.choosing(options.game)


def _short(name: str | None) -> str:
    return Path(name).name if name and os.path.lexists(name) else "the text"


def has_options(options: argparse.Namespace) -> bool:
    """Besides those that are spent on opening the file."""
    return any(
        value is not None for key, value in vars(options).items() if key not in ("file", "read_as", "game")
    )


def given_fields(options: argparse.Namespace) -> dict[str, object]:
    fields = {key: value for key, value in vars(options).items() if key in KEYS and value is not None}
    if options.fen and (games := parse_games(options.fen)):
        fields["fen"] = format_fen(
            _position_of(games if options.game is None else games.choosing(options.game), "--fen")
        )
    return fields


def _position_of(games: GameFile, name: str) -> Position:
    with within(name):
        position, note = games.reading("--game N chooses another")
    print(f"{name}: {note}", file=sys.stderr)
    return position


def _base_scene(options: argparse.Namespace, document: Document) -> Scene:
    return scene_in(document, _short(options.file), options.zero)


def scene_in(document: Document, name: str, zero: str | None) -> Scene:
    """Of a judge file, its first scenario. How a maze or a game was read goes to standard error."""
    while isinstance(document, Doubt):
        with within(name):
            document = document.settled({"zero": zero}, "--{} {}")
    if isinstance(document, Lesson):
        raise InputError("a lesson opens only in the window, or is exported as a page (.html)")
    if isinstance(document, Source):
        raise InputError(f"{document.name} is a program: give it to watch, or to check")
    if isinstance(document, PuzzleSet):
        raise InputError(f"{name} is a puzzle set, and this needs a scene")
    if isinstance(document, GameFile):
        return scene_of(_position_of(document, name))
    if isinstance(document, Maze):
        print(f"{name}: {document.account}", file=sys.stderr)
        return document.scene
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
