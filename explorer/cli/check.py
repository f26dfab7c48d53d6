"""`check`: test someone's own solver."""

import argparse
import json
from pathlib import Path

from explorer.cli.parser import command_parser
from explorer.cli.program import program
from explorer.cli.program_options import ENDING_SIGNALS, NO_SANDBOX, add_timeout, split_off_command
from explorer.cli.signals import unwinding_on
from explorer.errors import quoted
from explorer.features.grading.gradescope import results
from explorer.features.grading.marks import Marks, mark, uncompiled
from explorer.features.grading.report import WatchCommand, compiler_report, report
from explorer.programs.building import CompileError, built
from explorer.programs.checking.finding import examine
from explorer.programs.checking.rounds import rounds
from explorer.programs.solver import Solver
from explorer.programs.source import Invocation, Source, read_source
from explorer.words import say


def run(arguments: list[str]) -> int:
    options, command = _parse(arguments)
    given = Invocation(command) if command else read_source(Path(options.file))

    def watch(scene: list[str]) -> str:
        return program("watch", *scene, "--", *command) if command else program("watch", options.file, *scene)

    def print_marks(marks: Marks) -> int:
        print(json.dumps(results(marks, options.timeout, watch), indent=2))
        return int(bool(marks.flaws))

    try:
        with unwinding_on(*ENDING_SIGNALS), built(given, options.timeout) as solver:
            return print_marks(mark(solver)) if options.json else _check(solver, watch)
    except CompileError as error:
        if options.json:
            return print_marks(uncompiled(given if isinstance(given, Source) else None, error))
        print(compiler_report(str(error)))
        return 1


def _check(solver: Solver, watch: WatchCommand) -> int:
    """It stops at the first fault."""
    times: list[float] = []
    for round_ in rounds(solver.task):
        for case in round_.cases:
            verdict = solver.judge(case)
            if verdict.fault:
                print(f"FAIL  {round_.name}; looking for the smallest input that fails\n")
                finding = examine(solver, verdict, startup=min(times, default=solver.timeout))
                print(report(finding, solver.timeout, watch))
                return 1
            times.append(verdict.run.seconds)
        print(say("ok    {name} ({count:# scenario|# scenarios})", name=round_.name, count=round_.scenarios))
    total = sum(it.scenarios for it in rounds(solver.task))
    print(f"\nPassed: all {total} answers are right. The slowest run took {max(times):.2f} s.")
    return 0


def _parse(arguments: list[str]) -> tuple[argparse.Namespace, tuple[str, ...]]:
    parser = command_parser(
        "check",
        "Test a solver that reads a judge file on standard input and prints one answer a line,\n"
        f"or a Python function search(start, end, neighbours). {NO_SANDBOX}",
        f"examples:\n  {program()} check solver.py\n  {program()} check --timeout 2 -- ./solver",
    )
    parser.usage = "%(prog)s [-h] [--timeout S] [--json] FILE | -- COMMAND..."
    parser.add_argument("file", nargs="?", metavar="FILE", help="a Python, C, C++ or Java source file")
    add_timeout(parser)
    parser.add_argument("--json", action="store_true", help="run every round, and print marks for Gradescope")
    ours, command = split_off_command(arguments)
    options, unknown = parser.parse_known_args(ours)
    if not (command or options.file) or (unknown and not command and not unknown[0].startswith("-")):
        parser.error(
            "give a source file, or the command that runs the solver after --, as in: check solver.py"
        )
    if unknown or (command and options.file):
        word = quoted([*unknown, options.file][0])
        parser.error(f"{word} is not an option of check: the solver's command goes after --")
    return options, command
