"""Errors for a program that was started by a double click, and so has no console to print them on."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, suppress

from explorer.cli.streams import tell
from explorer.words import NAME


def lacks_console(opens_window: bool) -> bool:
    if sys.platform == "win32":
        return sys.stderr is None
    # Other desktops hand a program a standard error that nobody reads.
    return opens_window and hasattr(sys, "frozen") and not (sys.stderr and sys.stderr.isatty())


def with_message_box(run: Callable[[], int]) -> int:
    """Gather standard error, and show it unless the run succeeds. A library's warnings are no reason to."""
    errors, status = io.StringIO(), None
    try:
        with redirect_stderr(errors):
            status = run()  # argparse leaves by SystemExit, with its help or its complaint
    finally:
        tell(errors.getvalue())
        if status != 0 and (text := errors.getvalue().removeprefix("error: ").strip()):
            show(text)
    return status


def show(text: str) -> None:
    if sys.platform == "win32":
        import ctypes  # not pygame, which may be the very thing that failed

        warning_icon, in_front = 0x30, 0x10000
        ctypes.windll.user32.MessageBoxW(None, text, NAME, warning_icon | in_front)
    else:
        with suppress(Exception):  # there may be no display, or no pygame
            import explorer.ui  # noqa: F401, I001  (it must be the first to import pygame)
            import pygame

            pygame.display.message_box(NAME, text, "warn")
