"""Standard output and standard error, which may be closed, full, absent or in an old code page."""

import codecs
import errno
import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from explorer.errors import InputError, cause

_PLAIN = {"→": "->", "×": "x", "−": "-", "·": "-", "…": "...", "‘": "'", "’": "'", "“": '"', "”": '"'}


class ReaderGone(Exception):
    """The reader of standard output has left, as `head` does. It is no OSError, which argparse would hide."""


class _Output:
    """Stands in for standard output, and turns each way that a write can fail into one of our two."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            _abandon(self._stream)
            if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL
                raise ReaderGone from None
            raise InputError(f"cannot write to standard output: {cause(error)}") from None
        return len(text)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Let a command simply print, whatever the state of its streams."""
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    output = sys.stdout
    sys.stdout = output and _Output(output)
    try:
        yield
    finally:
        sys.stdout = output


def tell(text: str) -> None:
    """Write to standard error. If nobody listens there, the work still matters."""
    if sys.stderr and not sys.stderr.closed:
        try:
            print(text, end="", file=sys.stderr, flush=True)
        except OSError:
            _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Close it, or Python would try the failed write again as it exits, and change the exit status."""
    with suppress(OSError):
        stream.close()


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """Return a plain spelling for one of our signs, or an escape for any other letter."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return _PLAIN.get(letter) or ascii(letter)[1:-1], error.start + 1


class Progress:
    """One line on a terminal's standard error, written over as the work goes on."""

    QUIET_SECONDS = 0.5  # a short run shows nothing
    REDRAW_SECONDS = 0.1

    def __init__(self) -> None:
        self._on_terminal = bool(sys.stderr) and sys.stderr.isatty()
        self._due = time.monotonic() + self.QUIET_SECONDS
        self._started = False
        self._shown = ""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def update(self, text: str) -> None:
        if time.monotonic() >= self._due or (self._started and not self._shown):
            self._due, self._started = time.monotonic() + self.REDRAW_SECONDS, True
            self.show(text)

    def show(self, text: str) -> None:
        if self._on_terminal:
            self._shown = text
            tell(f"\r{text}")

    def clear(self) -> None:
        if self._shown:
            tell(f"\r{' ' * len(self._shown)}\r")  # spaces, because an old Windows console has no escapes
            self._shown = ""
