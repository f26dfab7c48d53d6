"""The error that bad input raises, and parts of its messages."""

import os
import sys


class InputError(ValueError):
    """Bad input, with a message that can be shown to the user as it is."""


class NotMarked(InputError):
    """A program cannot be judged, for a reason that may be ours and not its author's."""


def quoted(value: object) -> str:
    """Return the user's value for a message: short, on one line, with invisible characters spelled out."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() refuses very long integers
    if isinstance(value, str):
        return repr(value if len(value) <= 30 else value[:27] + "...")
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "that value"
    return text if len(text) <= 32 else text[:29] + "..."


def cause(error: OSError | ValueError) -> str:
    """Return why the system refused, in its own words."""
    return str(getattr(error, "strerror", None) or error).lower()


def read_cause(error: OSError | ValueError) -> str:
    """Return why a read failed. Windows says only "permission denied" of a folder or a file in use."""
    name = getattr(error, "filename", None)
    if sys.platform == "win32" and isinstance(error, PermissionError) and name:
        if os.path.isdir(name):  # noqa: PTH112  (pathlib would slow `solve`)
            return "is a directory"
        return f"{cause(error)}; if another program has it open, close it there and try again"
    return cause(error)
