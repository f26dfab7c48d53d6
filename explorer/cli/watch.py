"""`watch`: a user's own program, searching on the board."""

import json
import sys
from pathlib import Path

from explorer.board.scene import Scene
from explorer.cli.command import command_parser, program, unwinding_on
from explorer.cli.program_options import CONFINED, ENDING_SIGNALS, split_off_command, warn_if_unconfined
from explorer.cli.scene_options import add_scene_options, given_scene
from explorer.cli.streams import tell
from explorer.cli.window import open_window
from explorer.errors import InputError
from explorer.features.marking.report import COMPILER_LINES
from explorer.programs.choosing import built
from explorer.programs.compiling import CompileError
from explorer.programs.following.follower import (
    HOW_TO_BE_FOLLOWED,
    Follower,
    Following,
    check_suits,
    scenario_for,
)
from explorer.programs.output import first_lines
from explorer.programs.room import Terms
from explorer.programs.source import Invocation, Program, Source, Task, read_source


def run(arguments: list[str]) -> int:
    parser = command_parser(
        "watch",
        f"See your own program's search on the board, and its first mistake.\n{CONFINED}",
        "A Python program is followed as it is.\nAny other prints "
        "'take X Y' and 'add X Y' on standard error.\n\n"
        f"examples:\n  {program()} watch solver.py\n  {program()} watch --start a1 --end h8 -- ./solver",
    )
    parser.usage = "%(prog)s [-h] [PROGRAM] [FILE] [scene options] [--json] [-- COMMAND...]"
    ours, command = split_off_command(arguments)
    if not command:
        parser.add_argument(
            "program", nargs="?", metavar="PROGRAM", help="a Python, C, C++ or Java source file"
        )
    add_scene_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object, and open no window")
    options = parser.parse_intermixed_args(ours)
    watched: Program | None = Invocation(command) if command else None
    if not command and options.program:
        watched = read_source(Path(options.program))
        warn_if_unconfined(Terms())
    scene = given_scene(options)
    if scene.own_graph:
        raise InputError("a program is watched on a board, and this scene is a graph")
    if watched:  # which task a Python file is for shows only when it runs
        check_suits(scene, Task.FUNCTION if isinstance(watched, Source) and watched.tree else Task.JUDGE)
    if not options.json:
        open_window(scene, watching=True, program=watched)
    elif not watched:
        raise InputError("--json needs a program: name its file, or give its command after --")
    elif not (scene.start and scene.end):
        raise InputError("--json needs a start and an end: add --start and --end")
    elif sys.stdout is None:
        raise InputError("standard output is closed: send it to a file, as with > out.txt")
    else:
        print(json.dumps(as_object(_follow(watched, scene))))
    return 0


def _follow(watched: Program, scene: Scene) -> Following:
    try:
        with unwinding_on(*ENDING_SIGNALS), built(watched) as solver:
            following = Follower(solver).follow(scenario_for(scene, solver.task))
    except CompileError as error:
        said = first_lines(str(error).split("\n"), COMPILER_LINES)
        raise InputError("\n".join((f"{watched.name} does not compile:", *said))) from None
    if not (following.is_followed or following.mistake):
        tell(f"{watched.name} could not be followed, so only its answer is checked. {HOW_TO_BE_FOLLOWED}\n")
    return following


def as_object(following: Following) -> dict[str, object]:
    mistake = following.mistake
    return {
        "answer": following.verdict.answer,
        "expected": following.scenario.moves,
        "taken": [step.taken.square for step in following.search.steps],
        "mistake": mistake and {"square": mistake.square, "line": mistake.line or None, "text": mistake.text},
    }
