"""The FILE argument and the scene options, which the window, `route`, `export` and `watch` share.

Lessons, puzzle sets and programs take long to load, so they are imported only for a file that may be one.
"""

from __future__ import annotations

import argparse
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.board.chess import Position
from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE
from explorer.cli.streams import tell
from explorer.errors import InputError, quoted
from explorer.formats.doubts import Doubt, ReadScene
from explorer.formats.fen import format_fen, is_link, looks_like_fen
from explorer.formats.fields import within, without_repeats
from explorer.formats.files import read_bytes
from explorer.formats.games import GameFile, parse_games, scene_of
from explorer.formats.graphs.reading import DIRECTIONS
from explorer.formats.judge import JudgeFile
from explorer.formats.kinds import READINGS, is_lesson, parse_board, plain_text
from explorer.formats.mazes import ZEROS
from explorer.formats.results import Thread, has_codes
from explorer.formats.scenes import KEYS, MAX_BYTES, scenario_scene, scene_from
from explorer.formats.text import decode
from explorer.puzzles.puzzle import Goal, Puzzle, PuzzleSet
from explorer.solver.searches import scene_searches

if TYPE_CHECKING:
    from explorer.app.documents import Document

BOARD_SUFFIXES = (".json", ".fen", ".pgn", ".epd", ".in", ".txt", ".csv", ".tsv", ".map", ".lay", ".maze")


def add_scene_options(
    parser: argparse.ArgumentParser, opens: str = "a scene, graph, puzzle set, PGN, FEN, maze or judge file"
) -> None:
    others = "a ready one, such as lesson-2 or puzzles-5; or a FEN or a link itself"
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"{opens}; {others}")
    group = parser.add_argument_group(
        "scene options", "A square is e4 or 4,3, and a node is its name. These override FILE."
    )
    add = group.add_argument
    add("--size", metavar="N|WxH", help=f"the side, or width x height: 1 to {MAX_SIZE} (default 8)")
    add_search_options(group)
    add("--piece", metavar="NAME|A,B", help=f"{', '.join(PIECES)}, or any leap")
    add("--block", dest="blocks", metavar="SQ", nargs="+", action="extend", help="squares to block")
    add("--fen", help="a chess position; its pieces block their squares")
    add("--avoid-attacks", action="store_const", const=True, help="keep off squares that the enemy attacks")
    add(
        "--allow-protected",
        action="store_const",
        const=True,
        help="with --avoid-attacks: allow squares that your own pieces protect",
    )
    add_reading_options(parser)


def add_search_options(group: argparse._ArgumentGroup) -> None:
    add = group.add_argument
    add("--start", metavar="SQ", help="the square or node to start from")
    add("--end", metavar="SQ", help="the square or node to reach")
    add("--search", choices=list(scene_searches()), help="default bidirectional; on a graph dijkstra or bfs")
    guesses = "a graph's estimates, for greedy and astar; the others are 0"
    add("--estimate", dest="estimates", metavar="NODE=N", nargs="+", action="extend", help=guesses)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file", "For a file that can be read in more than one way.")
    readings = "read it as a judge file, a maze, a maze without its margin or heading, or a graph"
    group.add_argument("--as", dest="read_as", choices=READINGS, help=readings)
    group.add_argument("--zero", choices=ZEROS, help="what a 0 in a maze stands for")
    group.add_argument("--edges", choices=DIRECTIONS, help="how to read a graph that lists both A B and B A")
    group.add_argument(
        "--game", type=int, metavar="N", help="which game of a PGN, or line of an EPD (default 1)"
    )


def add_puzzle_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "puzzles", "A goal in place of --end. The piece on the start square moves."
    )
    group.add_argument("--stars", metavar="SQ", nargs="+", action="extend", help="squares to land on")
    group.add_argument("--goal", type=str.lower, choices=[goal.value for goal in Goal])
    group.add_argument("--puzzle", type=int, metavar="N", help="which puzzle of a set (default 1)")


def given_document(options: argparse.Namespace) -> Document:
    if options.file is not None:
        return document_named(options.file, options)
    if options.read_as or (options.game is not None and not options.fen):
        raise InputError("--as and --game say how FILE is read, but no FILE was given")
    return Scene()


def document_named(name: str, options: argparse.Namespace) -> Document:
    """Return what a name stands for: a file, a ready lesson or set, or a position itself."""
    document = _board_file(Path(name), options.read_as) if os.path.lexists(name) else None
    if document is None:
        document = _any_document(name, options.read_as)
    if options.game is None:
        return document
    if not isinstance(document, GameFile):
        raise InputError(f"--game chooses from a PGN or an EPD, but {_short(name)} is neither")
    with within(_short(name)):
        return document.choosing(options.game)


def _board_file(path: Path, read_as: str | None) -> Document | None:
    """Return the board that a file holds, or None if it may hold something else."""
    if (suffix := path.suffix.lower()) not in BOARD_SUFFIXES or not os.path.isfile(path):  # noqa: PTH113
        return None
    data = read_bytes(path, MAX_BYTES)
    with within(path.name):
        text = plain_text(decode(data))
        may_be_more = is_lesson(text, suffix) or "puzzles" in text or has_codes(text)
        return None if may_be_more else parse_board(text, suffix, read_as)


def _any_document(name: str, read_as: str | None) -> Document:
    from explorer.app.documents import open_document, parse_document
    from explorer.formats.folders import ready_file

    if os.path.lexists(name):
        return open_document(Path(name), read_as=read_as)
    if (looks_like_fen(name) and not Path(name).suffix) or is_link(name) or parse_games(name):
        return parse_document(name)
    return open_document(ready_file(name) or Path(name))


def _short(name: str | None) -> str:
    return Path(name).name if name and os.path.lexists(name) else "the text"


def has_options(options: argparse.Namespace) -> bool:
    """Return whether any option was given, besides those that are spent on opening the file."""
    given = {key for key, value in vars(options).items() if value is not None}
    return bool(given - {"file", "read_as", "game"})


def _estimates(words: list[str]) -> dict[str, object]:
    pairs = [re.fullmatch(r"\s*(.+?)\s*[=:]\s*(\S+?),?", word) for word in words]
    for word, pair in zip(words, pairs, strict=True):
        if not pair:
            raise InputError(f"--estimate takes a node and a number, as in A=7, not {quoted(word)}")
    with within("--estimate"):
        return without_repeats([(pair[1], pair[2]) for pair in pairs if pair])


def given_fields(options: argparse.Namespace) -> dict[str, object]:
    fields = {key: value for key, value in vars(options).items() if key in KEYS and value is not None}
    if options.estimates:
        fields["estimates"] = _estimates(options.estimates)
    if getattr(options, "fen", None) and (games := parse_games(options.fen)):
        chosen = games if options.game is None else games.choosing(options.game)
        fields["fen"] = format_fen(_position_of(chosen, "--fen"))
    return fields


def _position_of(games: GameFile, name: str) -> Position:
    with within(name):
        position, note = games.reading("--game N chooses another")
    tell(f"{name}: {note}\n")
    return position


def _base_scene(options: argparse.Namespace, document: Document) -> Scene:
    return scene_in(document, _short(options.file), options)


def _reading_with_squares(doubt: Doubt[object], options: argparse.Namespace) -> str | None:
    """Return the one reading that is no graph, if the ends are given as squares, which no such graph has."""
    others = [name for name in doubt.readings if name != "graph"]
    has_square = any(
        re.fullmatch(r"(?i)[a-z]\d+|\(?\d+, ?\d+\)?", end or "") for end in (options.start, options.end)
    )
    return others[0] if (has_square or options.zero) and len(others) == 1 else None


def scene_in(document: Document, name: str, options: argparse.Namespace) -> Scene:
    """Return its scene, or its first. How a maze or a game was read goes to standard error."""
    while isinstance(document, Doubt):
        with within(name):
            stated = {
                "zero": options.zero,
                "edges": options.edges,
                "as": _reading_with_squares(document, options),
            }
            document = document.settled(stated, "--{} {}")
    match document:
        case Scene():
            return document
        case JudgeFile():
            return scenario_scene(document, 0)
        case GameFile():
            return scene_of(_position_of(document, name))
        case ReadScene():
            tell(f"{name}: {document.account}\n")
            return document.scene
        case Thread():
            raise InputError(f"{name} holds result codes: open it in the window, with no command or option")
        case PuzzleSet():
            raise InputError(f"{name} is a puzzle set, but this command needs a scene")
    from explorer.programs.source import Source

    if isinstance(document, Source):
        raise InputError(f"{document.name} is a program: give it to watch, or to check")
    raise InputError("a lesson opens only in the window, or is exported as a page (.html)")


def given_scene(options: argparse.Namespace, document: Document | None = None) -> Scene:
    document = given_document(options) if document is None else document
    return scene_from(given_fields(options), _base_scene(options, document))


def given_puzzle(options: argparse.Namespace, document: Document) -> Puzzle | None:
    """Return the puzzle, or None if what is asked for is a plain search."""
    own = {key: value for key in ("stars", "goal") if (value := getattr(options, key))}
    if options.puzzle is not None and not isinstance(document, PuzzleSet):
        raise InputError("--puzzle chooses from a puzzle set, but FILE is not one")
    if not (own or isinstance(document, PuzzleSet)):
        return None
    from explorer.puzzles.set_files import puzzle_from

    if options.search or options.allow_protected:
        raise InputError("a puzzle has its own search and rules: leave out --search and --allow-protected")
    if options.end and own and options.goal != Goal.FLAG:
        raise InputError("--stars and --goal replace --end: leave out one or the other")
    fields = given_fields(options) | own
    if not isinstance(document, PuzzleSet):
        if (scene := _base_scene(options, document)).own_graph:
            raise InputError("--stars and --goal make a puzzle, which needs a board, not a graph")
        return puzzle_from(fields, scene)
    number, puzzles = 1 if options.puzzle is None else options.puzzle, document.puzzles
    if not 1 <= number <= len(puzzles):
        raise InputError(f"--puzzle must be from 1 to {len(puzzles)} for this set, not {quoted(number)}")
    puzzle = puzzles[number - 1]
    goal = {} if own or options.end else {"goal": puzzle.goal.value, "stars": list(puzzle.stars)}
    return puzzle_from({"flipped": puzzle.flipped} | goal | fields, puzzle.scene)
