"""The arguments of the command with no name."""

import os
from difflib import get_close_matches
from pathlib import Path

from explorer.app.documents import Document
from explorer.cli import COMMANDS
from explorer.cli.command import command_parser
from explorer.cli.scene_options import (
    add_puzzle_options,
    add_scene_options,
    given_document,
    given_puzzle,
    given_scene,
    has_options,
)
from explorer.errors import InputError
from explorer.features.lessons.format import Lesson
from explorer.formats.folders import is_folder_or_zip
from explorer.puzzles.puzzle import PuzzleSet


def what_to_open(arguments: list[str]) -> Document | Path:
    """Return the document that the arguments describe, or the path of a class to mark."""
    commands = "\n".join(f"  {name:<12}{purpose}" for name, purpose in COMMANDS.items())
    parser = command_parser(
        "",
        "Open the explorer: click two squares, and watch the search find the knight's fewest moves.",
        f"other commands, each with its own --help:\n{commands}",
    )
    add_scene_options(
        parser, "a scene, graph, lesson, puzzle set, PGN, FEN, maze, judge file, program or class"
    )
    add_puzzle_options(parser)
    options = parser.parse_intermixed_args(arguments)
    if options.file and not os.path.lexists(options.file):
        for command in get_close_matches(options.file.lower(), COMMANDS, 1, cutoff=0.75):
            advice = f"did you mean the command {command}, which comes first?"
            raise InputError(f"there is no file {options.file}: {advice}")
    if options.file and is_folder_or_zip(Path(options.file)):
        return Path(options.file)
    document = given_document(options)
    if has_options(options):
        if isinstance(document, Lesson):
            raise InputError("a lesson brings its own scenes: leave out the scene options")
        puzzle = given_puzzle(options, document)
        document = PuzzleSet("One puzzle", (puzzle,)) if puzzle else given_scene(options, document)
    return document
