"""The command line. Each command is a module with `run(arguments)`, imported only when it is used."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from explorer.solver.errors import InputError

COMMANDS = {
    "solve": "answer a judge file",
    "route": "print one scene's answer and route",
    "export": "write a PNG or a GIF, with no window",
    "worksheet": "write exercises and their answer key as PDFs",
    "check": "test someone's own solver",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "window"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old Windows code page has no arrows
    try:
        status: int = import_module(f"explorer.cli.{command}").run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        print(f"error: {error.name} is missing: run `pip install -r requirements.txt`", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141 if command == "check" else 0  # a check that was cut short has not passed
    except KeyboardInterrupt:
        return 130
    return status
