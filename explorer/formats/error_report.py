"""The report of an unexpected error: a file for the user to send, in place of a traceback."""

import platform
import sys
import traceback
from contextlib import suppress

from explorer.formats.settings import write_home_file


def report_error(circumstances: object) -> str:
    """Write down the exception that is being handled. Return a sentence that says where."""
    pygame = getattr(sys.modules.get("pygame"), "__version__", "not loaded")
    versions = f"Python {platform.python_version()}, pygame-ce {pygame}, {platform.platform()}"
    report = f"{versions}\n{circumstances}\n\n{traceback.format_exc()}"
    if path := write_home_file("error-report.txt", report):
        return f"The report is in {path}"
    with suppress(OSError, ValueError):
        print(report, file=sys.stderr)
    return "No report could be saved, so it was printed."
