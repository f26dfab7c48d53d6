"""The command line. Each command is a module with `run(arguments)`, imported only when it is used."""

import sys
from collections.abc import Sequence

from explorer.cli.loading import load
from explorer.cli.message_box import lacks_console, with_message_box
from explorer.cli.streams import ReaderGone, guarded_streams, tell
from explorer.errors import InputError

COMMANDS = {
    "solve": "answer a judge file",
    "route": "print one scene's answer and route",
    "export": "write a picture, a GIF or a page for any phone, with no window",
    "worksheet": "write exercises and their answer key as PDFs",
    "watch": "see your own program's search, and its first mistake",
    "check": "test a program against the right answers",
    "grade": "mark a whole class's programs",
    "assignment": "copy a ready assignment, to make it your own",
}
PRINTING = ("solve", "route", "check")  # their output is their result


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "window"
    if lacks_console(opens_window=command == "window" or (command == "watch" and "--json" not in arguments)):
        return with_message_box(lambda: _run(command, arguments))
    return _run(command, arguments)


def _run(command: str, arguments: list[str]) -> int:
    try:
        with guarded_streams():
            if sys.stdout is None and command in PRINTING:
                raise InputError("standard output is closed: send it to a file, as with > out.txt")
            status: int = load(f"explorer.cli.{command}").run(arguments)
    except InputError as error:
        tell(f"error: {error}\n")
        return 2
    except ModuleNotFoundError as error:
        advice = "use the Python in .venv, or run `pip install -r requirements.txt`"
        tell(f"error: {error.name} is missing: {advice}\n")
        return 2
    except ReaderGone:
        return 141 if command in ("check", "grade") else 0  # what was cut short has not passed
    except KeyboardInterrupt:
        return 130
    return status
