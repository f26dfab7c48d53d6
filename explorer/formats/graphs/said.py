"""What a text says of a graph, and its smallest parts: names, weights and rows of cells."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from explorer.board.own_graph import MAX_NAME
from explorer.errors import InputError, quoted
from explorer.formats.fields import one_line, tidy

MAX_LENGTH, MAX_LINES = 500_000, 5000
MAX_DIGITS, MAX_DECIMALS = 9, 6
SEPARATORS = "\t;|,"  # of cells. The first that a line has counts
NUMBER = r"[-+−–]?(?:\d+(?:[.,]\d+)*\.?|\.\d+)(?:[eE][-+]?\d{1,3})?"
IN_THOUSANDS = r"[1-9]\d{0,2},\d{3}"  # or with a decimal comma: there is no telling
NO_EDGE = re.compile(r"(?i)|[-–—−.∞]+|\+?inf(?:inity)?")
_NAME = re.compile(r"\w[\w .'’&+\u0300-\u036f\u0900-\u0dff\u200c\u200d-]*")


class Mention(NamedTuple):
    """An edge as one line of the text has it."""

    line: int
    first: str
    second: str
    weight: Decimal | None
    is_one_way: bool


@dataclass
class Said:
    """All that a text says of a graph."""

    form: str  # for the user
    marked_lines: set[int] = field(default_factory=set)  # that have signs which no row of a maze has
    nodes: list[str] = field(default_factory=list)  # that have a line or a row of their own
    mentions: list[Mention] = field(default_factory=list)
    estimates: dict[str, Decimal] = field(default_factory=dict)
    ends: dict[str, str] = field(default_factory=dict)  # by "start" and "end"
    remarks: list[str] = field(default_factory=list)

    @property
    def is_marked(self) -> bool:
        return bool(self.marked_lines)

    def with_arrows(self) -> "Said":
        return replace(self, mentions=[mention._replace(is_one_way=True) for mention in self.mentions])


def ends_of(mentions: Iterable[Mention]) -> set[str]:
    return {name for mention in mentions for name in (mention.first, mention.second)}


def is_number(text: str) -> bool:
    return bool(re.fullmatch(NUMBER, text))


def parse_weight(text: str, what: str = "a weight") -> Decimal:
    """Return a weight or an estimate. A comma may be its decimal point.

    >>> parse_weight("2,5"), parse_weight(" 0.10 ")
    (Decimal('2.5'), Decimal('0.10'))
    """
    written = tidy(text).replace("−", "-").replace("–", "-")
    if not is_number(written):
        raise InputError(f"{what} must be a number, such as 7 or 2.5, not {quoted(text)}")
    if re.fullmatch(IN_THOUSANDS, written) or len(re.findall("[.,]", written)) > 1:
        raise InputError(
            f"{quoted(text)} could be a decimal or in the thousands: write it with no thousands separator"
        )
    number = Decimal(written.replace(",", "."))
    if number < 0:
        raise InputError(
            f"{what} cannot be negative, but {written} is. Dijkstra and A* treat a node’s distance "
            "as final, which works only if going further never costs less"
        )
    if number >= 10**MAX_DIGITS or number != round(number, MAX_DECIMALS):
        raise InputError(
            f"{what} can have up to {MAX_DIGITS} digits and {MAX_DECIMALS} decimals, not {written}"
        )
    return abs(number)  # or -0 would keep its sign


def parse_name(text: str) -> str:
    name = one_line(text[: 10 * MAX_NAME]).strip("\"'“”‘’")
    if not _NAME.fullmatch(name) or " -" in name:
        raise InputError(f"{quoted(text.strip())} cannot be a node’s name: use letters and digits")
    if len(name) > MAX_NAME:
        raise InputError(f"a node’s name can have up to {MAX_NAME} characters, and {quoted(name)} is longer")
    return name


def separator_of(heading: str) -> str:
    """Return what parts a table's cells, or nothing if spaces do."""
    return next((sign for sign in SEPARATORS if sign in heading), "")


def row_of(line: str, separator: str) -> list[str]:
    if not separator:
        return line.replace(":", " ").split() or [""]
    line = line.strip().removeprefix("|") if separator == "|" else line
    cells = [
        cell.strip(" *") for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ] or [""]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells
