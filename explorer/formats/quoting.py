"""Text for other programs, quoted so that a shell or a spreadsheet reads back what was meant."""

import csv
import re
import shlex
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from io import StringIO


class Shell(Enum):
    POSIX = auto()
    CMD = auto()
    POWERSHELL = auto()


def is_plain(word: str) -> bool:
    """Return whether both of Windows' shells take the word as it is."""
    return bool(re.fullmatch(r"[\w.:\\/+~-]+", word))


def command_line(words: Sequence[str], shell: Shell) -> str:
    if shell is Shell.POSIX:
        return shlex.join(words)
    quote = _for_cmd if shell is Shell.CMD else _for_powershell
    line = " ".join(word if is_plain(word) else quote(word) for word in words)
    if shell is Shell.POWERSHELL and not is_plain(words[0]):
        return f"& {line}"  # or it takes the quoted program for a string to print
    return line


def _for_cmd(word: str) -> str:
    # A backslash before a quote is doubled, and a % stands outside the quotes, where ^ can disarm it.
    parts = (re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", part) for part in word.split("%"))
    return "^%".join(f'"{part}"' for part in parts)


def _for_powershell(word: str) -> str:
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"  # it takes curly quotes for straight ones


def as_csv(rows: Iterable[Iterable[str | int]]) -> bytes:
    """Return a table for Excel, which needs the byte-order mark to tell that it is UTF-8."""
    return as_text(rows, line_end="\r\n").encode("utf-8-sig", "replace")


def as_text(rows: Iterable[Iterable[str | int]], separator: str = ",", line_end: str = "\n") -> str:
    text = StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: str | int) -> str | int:
    """Return the cell so that it is neither run as a formula nor, in some countries, split at a semicolon."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace(";", ",")
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
