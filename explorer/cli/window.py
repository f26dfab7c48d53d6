"""The command with no name: it opens the window."""

import os
import sys
from difflib import get_close_matches
from pathlib import Path

from explorer.app.documents import Document
from explorer.cli import COMMANDS
from explorer.cli.loading import load
from explorer.cli.parser import command_parser
from explorer.cli.scene_options import (
    add_puzzle_options,
    add_scene_options,
    given_document,
    given_puzzle,
    given_scene,
    has_options,
)
from explorer.cli.signals import unwinding_on
from explorer.errors import InputError
from explorer.features.lessons.format import Lesson
from explorer.formats.error_report import report_error
from explorer.formats.folders import is_folder_or_zip
from explorer.programs.source import Program
from explorer.puzzles.puzzle import PuzzleSet


def run(arguments: list[str]) -> int:
    commands = "\n".join(f"  {name:<12}{purpose}" for name, purpose in COMMANDS.items())
    parser = command_parser(
        "",
        "Open the explorer: click two squares, and watch the search find the knight's fewest moves.",
        f"other commands, each with its own --help:\n{commands}",
    )
    add_scene_options(parser, "a scene, lesson, puzzle set, PGN, FEN, maze, judge file, program or class")
    add_puzzle_options(parser)
    options = parser.parse_intermixed_args(arguments)
    if options.file and not os.path.lexists(options.file):
        for command in get_close_matches(options.file.lower(), COMMANDS, 1, cutoff=0.75):
            raise InputError(
                f"there is no file {options.file}: did you mean the command {command}, which comes first?"
            )
    if options.file and is_folder_or_zip(Path(options.file)):
        open_window(Path(options.file))  # a class to mark
        return 0
    document = given_document(options)
    if has_options(options):
        if isinstance(document, Lesson):
            raise InputError("a lesson brings its own scenes: leave out the scene options")
        puzzle = given_puzzle(options, document)
        document = PuzzleSet("One puzzle", (puzzle,)) if puzzle else given_scene(options, document)
    open_window(document)
    return 0


def open_window(document: Document | Path, watching: bool = False, program: Program | None = None) -> None:
    try:
        with unwinding_on("SIGHUP"):  # a closed terminal; SDL itself turns SIGTERM into closing the window
            # Only now, so that --help and errors need no pygame.
            load("explorer.ui")  # first, as it checks pygame
            load("explorer.app.window").run_window(document, watching, program)
    except (InputError, ModuleNotFoundError):
        raise
    except Exception as error:
        raise InputError(f"the window could not start ({error}). {report_error(sys.argv)}") from None
