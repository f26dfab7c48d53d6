"""The command with no name: it opens the window."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli.command import unwinding_on
from explorer.cli.loading import load
from explorer.errors import InputError

if TYPE_CHECKING:
    from explorer.app.documents import Document
    from explorer.features.your_code.given import Given
    from explorer.programs.source import Program


def run(arguments: list[str]) -> int:
    # Arguments need every kind of file. A plain start needs none.
    open_window(load("explorer.cli.window_options").what_to_open(arguments) if arguments else None)
    return 0


def open_window(
    document: "Document | Path | None",
    watching: bool = False,
    program: "Program | None" = None,
    given: "Given | None" = None,
) -> None:
    try:
        with unwinding_on("SIGHUP"):  # a closed terminal; SDL itself turns SIGTERM into closing the window
            # Only now, so that --help and errors need no pygame.
            load("numpy")  # with nothing installed, the advice must not be about pygame alone
            load("explorer.ui")  # it checks pygame
            load("explorer.app.window").run_window(document, watching, program, given)
    except (InputError, ModuleNotFoundError):
        raise
    except Exception as error:
        report = load("explorer.formats.settings").report_error(sys.argv)
        raise InputError(f"the window could not start ({error}). {report}") from None
