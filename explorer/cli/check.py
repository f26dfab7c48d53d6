"""`check`: test someone's own solver for judge files."""

import argparse
import math
from collections.abc import Sequence

from explorer.cli.parser import command_parser
from explorer.cli.program import program
from explorer.cli.signals import unwinding_on
from explorer.errors import quoted
from explorer.features.grading.cases import rounds
from explorer.features.grading.diagnosis import likely_cause
from explorer.features.grading.report import report
from explorer.features.grading.shrinking import shrink
from explorer.features.grading.verdict import Solver
from explorer.words import say

DEFAULT_TIMEOUT = 15.0


def run(arguments: Sequence[str]) -> int:
    solver = _parse(list(arguments))
    with unwinding_on("SIGTERM", "SIGHUP", "SIGQUIT"):  # so that the solver is ended too
        return _check(solver)


def _check(solver: Solver) -> int:
    times: list[float] = []
    total = 0
    for name, cases in rounds().items():
        for case in cases:
            verdict = solver.judge(case)
            if verdict.fault:
                print(f"FAIL  {name}; looking for the smallest input that fails\n")
                shrunk = shrink(solver, verdict, startup=min(times, default=solver.timeout))
                print(report(shrunk, likely_cause(solver, shrunk.verdict), solver.timeout, program()))
                return 1
            times.append(verdict.run.seconds)
        count = sum(map(len, cases))
        total += count
        print(say("ok    {name} ({count:# scenario|# scenarios})", name=name, count=count))
    print(f"\nPassed: all {total} answers are right. The slowest run took {max(times):.2f} s.")
    return 0


def _parse(arguments: list[str]) -> Solver:
    parser = command_parser(
        "check",
        "Test a solver, in any language, that reads a judge file on standard input\n"
        "and prints one answer a line. It runs with your rights, in no sandbox.",
        f"examples:\n  {program()} check -- python solver.py\n  {program()} check --timeout 2 -- ./solver",
    )
    parser.usage = "%(prog)s [-h] [--timeout S] -- COMMAND..."
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help="seconds that one run of the solver may take (default: %(default)g)",
    )
    # Split by hand: argparse would also drop a `--` that belongs to the command.
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options, unknown = parser.parse_known_args(arguments[:split])
    command = arguments[split + 1 :]
    if not command or not command[0]:
        parser.error("give the command that runs the solver after --, as in: check -- python solver.py")
    if unknown:
        parser.error(f"{quoted(unknown[0])} is not an option of check: the solver's command goes after --")
    return Solver(command, options.timeout)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {quoted(text)}")
    return seconds
