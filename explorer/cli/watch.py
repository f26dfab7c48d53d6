"""`watch`: a user's own program, searching on the board or on an input of its own."""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path

from explorer.board.scene import Scene
from explorer.cli.command import command_parser, program, unwinding_on
from explorer.cli.program_options import CONFINED, ENDING_SIGNALS, split_off_command, warn_if_unconfined
from explorer.cli.scene_options import add_scene_options, given_scene
from explorer.cli.streams import tell
from explorer.cli.window import open_window
from explorer.errors import InputError
from explorer.features.marking.report import COMPILER_LINES
from explorer.features.your_code.given import Given, read_given
from explorer.programs.assignments.opening import KNIGHT_NAMES, folder_of
from explorer.programs.choosing import built, chosen_for, wants_its_own_input
from explorer.programs.compiling import CompileError
from explorer.programs.diagnosis.diagnoser import Diagnoser, Diagnosis
from explorer.programs.exercise import diagnosed, open_exercise
from explorer.programs.following.follower import HOW_TO_BE_FOLLOWED
from explorer.programs.output import first_lines
from explorer.programs.room import Terms
from explorer.programs.scenario import check_suits, scenario_for
from explorer.programs.solver import Solver
from explorer.programs.source import Invocation, Program, Source, Task, read_source
from explorer.programs.verdict import Verdict


def run(arguments: list[str]) -> int:
    ours, command = split_off_command(arguments)
    options = _parse(ours, has_a_command=bool(command))
    watched: Program | None = Invocation(command) if command else None
    if not command and options.program:
        watched = read_source(Path(options.program))
        warn_if_unconfined(Terms())
    scene, given = given_scene(options), _given(options)
    if given and scene != Scene():
        raise InputError(
            "--input and --assignment take the place of a board: leave out FILE and the scene options"
        )
    if scene.own_graph:
        raise InputError("to watch a program on a graph, give it its own input with --input")
    if watched and not given:  # which task a Python file is for shows only when it runs
        check_suits(scene, Task.FUNCTION if isinstance(watched, Source) and watched.tree else Task.JUDGE)
    if not watched and (options.json or given):
        raise InputError("that needs a program: name its file, or give its command after --")
    if not (options.json and watched):
        open_window(scene, watching=True, program=watched, given=given)
    elif sys.stdout is None:
        raise InputError("standard output is closed: send it to a file, as with > out.txt")
    else:
        print(json.dumps(_as_object(_diagnose(watched, scene, given), options.number)))
    return 0


def _parse(arguments: list[str], has_a_command: bool) -> argparse.Namespace:
    parser = command_parser(
        "watch",
        f"See your own program's search, and its first mistake.\n{CONFINED}",
        "A Python program is followed as it is.\n"
        "Any other prints 'take X Y' and 'add X Y' on standard error.\n\n"
        f"examples:\n  {program()} watch maze.py --input maze.txt\n"
        f"  {program()} watch maze.py --assignment maze\n"
        f"  {program()} watch --start a1 --end h8 -- ./solver",
    )
    parser.usage = "%(prog)s [-h] [PROGRAM] [--input FILE | FILE | scene options] [--json] [-- COMMAND...]"
    add = parser.add_argument
    if not has_a_command:
        add("program", nargs="?", metavar="PROGRAM", help="a Python, C, C++ or Java source file")
    add(
        "--input",
        metavar="FILE",
        help="what the program reads, for any problem; or a function's arguments as JSON",
    )
    add(
        "--assignment",
        metavar="DIR",
        help="compare with its solution, on --input or the smallest failing case",
    )
    add("--json", action="store_true", help="print one JSON object, and open no window")
    add("--number", type=int, metavar="N", help="for --json: which of several searches, from 1")
    add_scene_options(parser)
    return parser.parse_intermixed_args(arguments)


def _given(options: argparse.Namespace) -> Given | None:
    given = read_given(Path(options.input)) if options.input is not None else None
    if options.assignment is None or options.assignment in KNIGHT_NAMES:
        return given
    folder_of(options.assignment)
    return (given or Given(None))._replace(assignment=options.assignment)


def _diagnose(watched: Program, scene: Scene, given: Given | None) -> Diagnosis:
    try:
        with unwinding_on(*ENDING_SIGNALS), built(watched) as solver, ExitStack() as cleanup:
            if given:
                exercise = open_exercise(given.assignment, cleanup) if given.assignment else None
                diagnosis = diagnosed(solver, given.text, exercise)
            else:
                diagnosis = _on_the_board(chosen_for(solver), scene)
    except CompileError as error:
        said = first_lines(str(error).split("\n"), COMPILER_LINES)
        raise InputError("\n".join((f"{watched.name} does not compile:", *said))) from None
    if not diagnosis.following.is_followed and diagnosis.verdict.run.status == 0:
        tell(f"The search of {watched.name} could not be followed. {HOW_TO_BE_FOLLOWED}\n")
    elif any(followed.search.is_cut for followed in diagnosis.following.searches):
        tell(f"The search of {watched.name} is too long to record, so only its first part is shown.\n")
    return diagnosis


def _on_the_board(solver: Solver, scene: Scene) -> Diagnosis:
    diagnosis = (
        Diagnoser(solver).on_board(scenario_for(scene, solver.task)) if scene.start and scene.end else None
    )
    if not (diagnosis and diagnosis.followed) and wants_its_own_input(solver, may_be_wrong=True):
        raise InputError(
            f"{solver.name} does not seem to solve Knight Moves: give it its own input with --input FILE"
        )
    if not diagnosis:
        raise InputError("--json needs a start and an end: add --start and --end, or else --input FILE")
    return diagnosis


def _as_object(diagnosis: Diagnosis, number: int | None) -> dict[str, object]:
    verdict, searches, mistake = diagnosis.verdict, diagnosis.following.searches, diagnosis.mistake
    if number is not None and not 1 <= number <= len(searches):
        raise InputError(f"there is no search {number}: the run has {len(searches)}")
    followed, faulty = searches[number - 1] if number else diagnosis.followed, diagnosis.followed
    square = (
        mistake and mistake.square and (faulty.world.spelled(mistake.square) if faulty else mistake.square)
    )
    told = mistake and {"square": square, "line": mistake.line or None, "text": mistake.text}
    if isinstance(verdict, Verdict):
        taken = [step.taken.square for step in followed.search.steps] if followed else []
        return {"answer": verdict.answer, "expected": verdict.expected[0], "taken": taken, "mistake": told}
    return {
        "output": verdict.run.output,
        "world": followed and followed.world.kind,
        "taken": list(map(followed.world.spelled, followed.taken)) if followed else [],
        "mistake": told,
        "searches": len(searches),
        "case": diagnosis.case.name or None if diagnosis.case else None,
    }
