"""What `watch`, `check` and `grade` share: the program after --, the assignment, and the terms of a run."""

import argparse
import math
import os
import sys
from functools import partial

from explorer.cli.streams import tell
from explorer.errors import InputError, quoted
from explorer.formats.files import MB
from explorer.programs.room import Terms
from explorer.programs.run import Limits
from explorer.programs.sandbox import why_unconfined

CONFINED = (
    "A file runs in a sandbox where the system has one. A command runs as given, with your permissions."
)
ENDING_SIGNALS = "SIGTERM", "SIGHUP", "SIGQUIT"  # on which the user's program must be ended too


def split_off_command(arguments: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """Returns our words and the command's. argparse would also drop a `--` that belongs to the command."""
    split = arguments.index("--") if "--" in arguments else len(arguments)
    command = tuple(arguments[split + 1 :])
    return arguments[:split], command if command and command[0] else ()


def add_terms(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assignment",
        metavar="DIR",
        help="your own folder of cases, or the name of a ready assignment (default: Knight Moves)",
    )
    parser.add_argument(
        "--timeout",
        type=partial(_above_0, "seconds"),
        metavar="S",
        help=f"seconds of CPU time for one run (default: the assignment's, or {Limits().seconds:g})",
    )
    parser.add_argument(
        "--memory",
        type=partial(_above_0, "megabytes"),
        default=Limits().memory / MB,
        metavar="MB",
        help="megabytes of memory that one run may use (default: %(default)g)",
    )
    parser.add_argument(
        "--no-sandbox", action="store_true", help="run the programs with no sandbox, with your permissions"
    )
    parser.add_argument("--user", default="", metavar="NAME", help="for root: run the programs as this user")


def given_terms(options: argparse.Namespace) -> Terms:
    if options.user:
        if sys.platform == "win32" or os.geteuid() != 0:
            raise InputError("only root can run programs as another user: leave out --user")
        import pwd

        if options.user not in (account.pw_name for account in pwd.getpwall()):
            raise InputError(f"there is no user {quoted(options.user)}")
    return Terms(Limits(memory=max(1, int(options.memory * MB))), not options.no_sandbox, options.user)


def warn_if_unconfined(terms: Terms) -> None:
    if terms.wants_sandbox and not terms.is_confined:
        tell(f"The program runs without a sandbox: {why_unconfined()}.\n")


def _above_0(unit: str, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < 1e9:
        raise argparse.ArgumentTypeError(f"must be a number of {unit} above 0, not {quoted(text)}")
    return number
