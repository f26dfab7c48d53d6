"""What `watch`, `check` and `grade` share: the program after --, and its time limit."""

import argparse
import math

from explorer.errors import quoted
from explorer.programs.solver import DEFAULT_TIMEOUT

NO_SANDBOX = "It runs with your rights, in no sandbox."
ENDING_SIGNALS = "SIGTERM", "SIGHUP", "SIGQUIT"  # on which the user's program must be ended too


def split_off_command(arguments: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """By hand, as argparse would also drop a `--` that belongs to the command."""
    split = arguments.index("--") if "--" in arguments else len(arguments)
    command = tuple(arguments[split + 1 :])
    return arguments[:split], command if command and command[0] else ()


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help="seconds that one run of a solver may take (default: %(default)g)",
    )


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {quoted(text)}")
    return seconds
