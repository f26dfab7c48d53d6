"""The command with no name: it opens the window."""

import os
from difflib import get_close_matches

from explorer.cli import COMMANDS
from explorer.cli.parser import command_parser
from explorer.cli.scene_options import add_scene_options, given_document, given_fields
from explorer.formats.documents import scene_of
from explorer.formats.lessons import Lesson
from explorer.formats.scenes import scene_from
from explorer.solver.errors import InputError


def run(arguments: list[str]) -> int:
    commands = "\n".join(f"  {name:<11}{purpose}" for name, purpose in COMMANDS.items())
    parser = command_parser(
        "",
        "Open the explorer: click two squares, and watch the search find the knight's fewest moves.",
        f"other commands, each with its own --help:\n{commands}",
    )
    add_scene_options(parser, "a scene, lesson, FEN or judge file")
    options = parser.parse_intermixed_args(arguments)
    if options.file and not os.path.lexists(options.file):
        for command in get_close_matches(options.file.lower(), COMMANDS, 1, cutoff=0.75):
            raise InputError(
                f"there is no file {options.file}: did you mean the command {command}, which comes first?"
            )
    document = given_document(options)
    if fields := given_fields(options):
        if isinstance(document, Lesson):
            raise InputError("a lesson brings its own scenes: leave out the scene options")
        document = scene_from(fields, scene_of(document))

    from explorer.app.window import run_window  # only now, so that --help and errors need no pygame

    run_window(document)
    return 0
