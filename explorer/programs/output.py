"""What a program has printed, and how it has ended, made fit to show."""

import re
import signal
from contextlib import suppress

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
SYNTAX_ERROR = re.compile(r"(?m)^(?:Syntax|Indentation|Tab)Error")
STACK_OVERFLOW = re.compile(
    r"RecursionError|StackOverflowError|stack[ -]overflow|Maximum call stack|stack level too"
)
EVENT_LINE = re.compile(r"(?im)^[ \t]*(take|add)[ \t:(]+([^\s,():=][^\n]*)\n?")


def printable(line: str, most: int = 200) -> str:
    """Returns one line, cut short, without the characters that command a terminal."""
    text = "".join(filter(str.isprintable, _ESCAPE_SEQUENCE.sub("", line[: 50 * most].expandtabs(4))))
    return text if len(text) <= most else text[:most] + "..."


def how_it_ended(status: int) -> str:
    if status < 0:
        with suppress(ValueError):
            return f"the program was ended by {signal.Signals(-status).name} ({signal.strsignal(-status)})"
    # Windows reports a crash as a large status, which is known by its hexadecimal form.
    number = status if status < 256 else hex(status)
    return f"the program exited with status {number}, not 0"


def first_lines(lines: list[str], most: int) -> list[str]:
    return [printable(line) for line in lines[:most]] + (["..."] if len(lines) > most else [])


def shown_lines(text: str, most: int) -> list[str]:
    """Returns the beginning and the end of a long text. Python names an error last, and Java first."""
    lines = text.rstrip().split("\n") if text.strip() else []
    if len(lines) > most:
        lines[most // 2 : -(most // 2)] = ["..."]
    return list(map(printable, lines))


def crash_line(errors: str, file: str) -> int:
    """Returns this file's line in Python's or Java's account of a crash, or 0."""
    lines = re.findall(rf'File "(?:[^"\n]*[/\\])?(?:my_)?{re.escape(file)}", line (\d{{1,9}})', errors)[-1:]
    lines += re.findall(r"\tat (?!java)[^(\n]+\([^():\n]+\.java:(\d{1,9})\)", errors)[:1]
    return int(lines[0]) if lines else 0


def without_events(errors: str) -> str:
    return EVENT_LINE.sub("", errors)
