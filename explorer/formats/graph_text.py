"""The ways in which people write a graph: lists of edges or of neighbours, dictionaries, and matrices.

Each reader only collects what the text says. `graphs` makes a graph of that.
"""

import ast
import csv
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from explorer.board.own_graph import MAX_NAME, MAX_NODES, ONE, check_counts
from explorer.errors import InputError, quoted
from explorer.formats.fields import one_line, tidy, within

MAX_LENGTH, MAX_LINES = 500_000, 5000
MAX_DIGITS, MAX_DECIMALS = 9, 6
_NUMBER = r"[-+−–]?(?:\d+(?:[.,]\d+)*\.?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_NO_EDGE = re.compile(r"(?i)|[-–—−.∞]+|\+?inf(?:inity)?")
_NAME = re.compile(r"\w[\w .'’&+\u0300-\u036f\u0900-\u0dff\u200c\u200d-]*")
_ARROW = re.compile(r"\s*(<-+>|↔|-+>|–>|=>|[→⟶➔]|<-+|←|--+|(?<![\s:,(=])[–—−]|[–—−](?!\d)|(?<=\s)-(?=\s))\s*")
_HEADING = re.compile(
    r"(?i)(?:from|source|src|start|origin|(?:node|vertex|city|town) ?[1a]?)\W+"
    r"(?:to|target|dst|dest|destination|end|neighbou?rs|(?:node|vertex|city|town) ?[2b])(?:\W+[^\W\d].*)?"
)
_ESTIMATE = re.compile(r"h ?\( ?(.+?) ?\) ?[=:] ?(\S+)")
_FORMS = "write an edge as A B 7, A-B: 7, A,B,7 or A -> B, or a node’s neighbours as A: B, C"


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
    is_marked: bool = False  # whether it has a graph's own signs, which no maze has
    nodes: list[str] = field(default_factory=list)  # that have a line or a row of their own
    mentions: list[Mention] = field(default_factory=list)
    estimates: dict[str, Decimal] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(_NUMBER, text))


def parse_weight(text: str, what: str = "a weight") -> Decimal:
    """Return a weight or an estimate. A comma may be its decimal point.

    >>> parse_weight("2,5"), parse_weight(" 0.10 ")
    (Decimal('2.5'), Decimal('0.10'))
    """
    written = tidy(text).replace("−", "-").replace("–", "-")
    if not is_number(written):
        raise InputError(f"{what} is a number, such as 7 or 2.5, not {quoted(text)}")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", written) or len(re.findall("[.,]", written)) > 1:
        raise InputError(f"{quoted(text)} may be in ones or in thousands: use no mark for thousands")
    number = Decimal(written.replace(",", "."))
    if number < 0:
        raise InputError(
            f"{what} cannot be negative, and {written} is. Dijkstra and A* take a node’s distance "
            "as final, which holds only if going further never costs less"
        )
    if number >= 10**MAX_DIGITS or number != round(number, MAX_DECIMALS):
        raise InputError(f"{what} has up to {MAX_DIGITS} digits and {MAX_DECIMALS} decimals, not {written}")
    return abs(number)  # or -0 would keep its sign


def parse_name(text: str) -> str:
    name = one_line(text[: 10 * MAX_NAME]).strip("\"'“”‘’")
    if not _NAME.fullmatch(name):
        raise InputError(f"{quoted(text.strip())} is no name for a node: use letters and digits")
    if len(name) > MAX_NAME:
        raise InputError(f"a node’s name has up to {MAX_NAME} characters, and {quoted(name)} has more")
    return name


def read_graph(text: str) -> Said:
    if len(text) > MAX_LENGTH or text.count("\n") > MAX_LINES:
        raise InputError(f"a graph’s text can have up to {MAX_LINES:,} lines and {MAX_LENGTH:,} characters")
    lines = dict(_lines(text))
    if not lines:
        raise InputError("it has no nodes")
    if re.match(r"(?:[^=:{\[\n]{1,60}(?::[^={\n]{1,60})?=\s*)?[{\[]", "\n".join(lines.values()).lstrip()):
        return _read_code(text)
    return _read_matrix(lines) or _read_list(lines)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that says something, with its number, and without its bullet or comment."""
    for number, line in enumerate(re.sub("[\xa0\u202f\u3000]", " ", text).split("\n"), 1):
        line = re.sub(r"(?:^|\s)(?:#(?=[ \w])|//).*|^ *[-*•] (?=\w)|\u200b", "", line).rstrip()
        if line.strip(" \t,;|") and not re.fullmatch(r"sep=.|[|:+ ]*[-=]{2}[-=|:+ ]*", line):
            yield number, line


# Lists of edges, and of neighbours.


def _read_list(lines: dict[int, str]) -> Said:
    said, (top, title), entries = Said("a list"), next(iter(lines.items())), dict(lines)
    counts = re.fullmatch(r"\s*(\d{1,4})[\s,;]+(\d{1,4})[\s,;]*", title)
    del entries[top]
    if _HEADING.fullmatch(title.strip(' "|')) and entries:
        said.remarks.append(f"Line {top} was left out as a heading.")
        return _read_entries(said, entries)
    if (counts and int(counts[2]) == len(entries)) or _may_be_a_title(title):
        rest = _read_entries(Said(said.form), entries)
        weighted = rest.mentions and all(mention.weight is not None for mention in rest.mentions)
        names = {name for mention in rest.mentions for name in (mention.first, mention.second)}
        is_used = names & set(title.replace(":", " ").split()) if not counts else ()
        if weighted or (rest.is_marked and not is_used and not counts):
            rest.remarks.append(f"Line {top} was left out, as it is no edge like the others.")
            return rest
        if counts and len(names) <= int(counts[1]):
            raise InputError(
                f"line {top} may be an edge, or may count the nodes and edges: "
                f"write it as {counts[1]} - {counts[2]}, or delete it"
            )
    return _read_entries(said, lines)


def _may_be_a_title(line: str) -> bool:
    """Return whether it is several words, or one with a colon, and has none of an edge's signs."""
    words = line.strip(" \t,;")
    is_prose = re.search(r"[^\W\d]{3}", words) and (" " in words or words.endswith(":"))
    is_entry = re.search(r"[-–—→:,;\t]\s*\S", words) or re.fullmatch(rf"\S+ +\S+ +{_NUMBER}", words)
    return bool(is_prose and not is_entry)


def _read_entries(said: Said, lines: dict[int, str]) -> Said:
    for number, line in lines.items():
        line = line.strip(" \t,;|")
        parts = re.split(r"\s*;\s*|,\s+|,(?=\D)", line)
        has_several = all(re.search(r"\w\s*(?:[-–—→]|<-)", part) for part in parts) and ":" not in line[:2]
        if line.count(";") and all(re.fullmatch(rf"\S+ \S+ {_NUMBER}", part) for part in parts):
            has_several = True
        with within(f"line {number}"):
            for part in parts if has_several else [line]:
                _read_entry(said, number, part)
        if len(said.mentions) > MAX_LINES:
            check_counts(0, len(said.mentions))
    return said


def _read_entry(said: Said, line: int, text: str) -> None:
    if estimate := _ESTIMATE.fullmatch(text):
        said.estimates[parse_name(estimate[1])] = parse_weight(estimate[2], "an estimate")
        return
    text = re.sub(r"^\((.*,.*)\)$", r"\1", text)
    head, colon, tail = map(str.strip, text.partition(":"))
    is_weight = bool(colon) and is_number(tail) and len(re.split(r"[-\s,]+", head)) > 1
    is_a_row = re.fullmatch(r"\d+(?::\d+){2,}", text)  # of a grid, perhaps
    if colon and not (_ARROW.search(head) or is_weight or is_a_row):
        said.is_marked = True
        said.nodes.append(first := parse_name(head))
        said.mentions += (Mention(line, first, *pair, True) for pair in _neighbours(tail, first))
    elif _ARROW.search(text):
        said.is_marked = True
        said.mentions += _linked(line, _ARROW.split(text))
    else:
        _read_cells(said, line, _cells(text))


def _cells(text: str) -> list[str]:
    """Return the parts of a line, which the first of these separators parts."""
    for separator in "\t;|,":
        is_decimal = separator == "," and re.fullmatch(r"[^,]*[\s:=(]-?\d+,\d+\)?", text)
        if separator in text and not is_decimal:
            return [
                cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            ]
    return re.sub(r"[:=()]", " ", text).split()


def _read_cells(said: Said, line: int, cells: list[str]) -> None:
    if cells and len(ends := cells[0].split("-")) == 2 and all(map(is_number, cells[1:])):
        said.is_marked, cells = True, [*ends, *cells[1:]]
    if len(cells) == 1:
        said.nodes.append(parse_name(cells[0]))
    elif len(cells) in (2, 3):
        weight = parse_weight(cells[2]) if len(cells) == 3 else None
        said.mentions.append(Mention(line, parse_name(cells[0]), parse_name(cells[1]), weight, False))
    else:
        raise InputError(f"it has {len(cells)} parts: {_FORMS}. Put commas around a name with a space")


def _weighted(text: str) -> tuple[str, Decimal | None]:
    """Return the name and the weight of B, B 7, B: 7, B=7, B(7) or (B, 7)."""
    text = text.strip()
    if match := re.fullmatch(r"\(?(.+?)\s*[:=,(\[]\s*(\S+?)\s*[)\]]?", text) or re.fullmatch(
        rf"(.+?)\s+({_NUMBER})", text
    ):
        return parse_name(match[1]), parse_weight(match[2])
    return parse_name(text), None


def _neighbours(text: str, node: str) -> list[tuple[str, Decimal | None]]:
    text = re.sub(r"^[\[{](.*)[\]}]$", r"\1", text).strip()
    if _NO_EDGE.fullmatch(text) or text.lower() == "none":
        return []
    if not re.search(r"[,;](?![^(]*\))", text):  # only spaces part them. Among letters, a number is a weight
        number = "" if node.isdecimal() else rf"|\s+{_NUMBER}(?!\S)"
        items = re.findall(rf"\([^)]*\)|[^\s(:=]+(?:\s*\([^)]*\)|\s*[:=]\s*\S+{number})?", text)
    else:
        items = re.split(r";" if ";" in text else r",(?![^(]*\))", text)
    return [_weighted(item) for item in items if item.strip()]


def _linked(line: int, parts: list[str]) -> Iterator[Mention]:
    """Yield the edges of A -> B 7, of a chain A -> B -> C, or of a fan A -> B, C."""
    *names, last = parts[::2]
    if not last:
        raise InputError(f"a node is missing after {parts[-2]}")
    names = list(map(parse_name, names))
    is_one = re.fullmatch(rf"[^,]+[\s:=(,]\s*{_NUMBER}\)?", last) and not last.split(",")[0].isdecimal()
    targets = _neighbours(last, names[-1]) if "," in last and not is_one else [_weighted(last)]
    if len(names) > 1 and (targets[0][1] is not None or any(map(is_number, names[1:])) > is_number(names[0])):
        raise InputError(f"it has more than one edge, so its weight has no clear place: {_FORMS}")
    for (first, second), arrow in zip(pairwise([*names, ""]), parts[1::2], strict=True):
        forwards, backwards = arrow[-1] in ">→⟶➔", arrow[0] in "<←"
        for name, weight in [(second, None)] if second else targets:
            ends = (name, first) if backwards else (first, name)
            yield Mention(line, *ends, weight, forwards != backwards)


# Matrices.


def _read_matrix(lines: dict[int, str]) -> Said | None:
    """Return nothing unless one of the first two lines names the columns, and rows of such names follow."""
    numbers = list(lines)
    for skipped in range(min(2, len(lines) - 2)):
        separator = next((sign for sign in "\t;|," if sign in lines[numbers[skipped]]), "")
        head, *rows = (_row(lines[number], separator) for number in numbers[skipped:][: MAX_NODES + 3])
        labels = [row[0] for row in rows]
        names = head[1:] if head[0] not in labels or (len(head) > len(rows) and head[0] in head[1:]) else head
        is_labelled = 2 * len(set(names) & set(labels)) > max(len(names), len(labels))
        cells = [cell for row in rows for cell in row[1:]]
        if len(rows) == len(head) and not any(map(is_number, head)) and all(map(_is_cell, labels)):
            names, is_labelled = head, True
            rows = [[name, *row] for name, row in zip(head, rows, strict=True)]
        if (
            is_labelled
            and len(set(names)) == len(names) > 1
            and 4 * sum(map(_is_cell, cells)) >= 3 * len(cells)
        ):
            if all(map(is_number, names)) and (len(names) != len(rows) or (names is head and separator)):
                continue
            if names is head and all(map(is_number, names)) and any(len(row) <= len(names) for row in rows):
                continue
            said = _matrix(names, dict(zip(numbers[skipped + 1 :], rows, strict=False)), bool(separator))
            said.remarks += [f"Line {numbers[0]} was left out as a title."] * skipped
            return said
    return None


def _is_cell(text: str) -> bool:
    return bool(is_number(text) or _NO_EDGE.fullmatch(text))


def _row(line: str, separator: str) -> list[str]:
    if not separator:
        return line.replace(":", " ").split() or [""]
    line = line.strip().removeprefix("|") if separator == "|" else line
    cells = [cell.strip(" *") for cell in next(csv.reader([line], delimiter=separator))] or [""]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _matrix(names: list[str], rows: dict[int, list[str]], may_be_short: bool) -> Said:
    check_counts(len(names), 0)
    said = Said("a matrix", not all(map(is_number, names)), list(map(parse_name, names)))
    unread = set(names)
    for line, (name, *cells) in rows.items():
        if name not in unread:
            raise InputError(f"line {line}: {quoted(name)} heads no column, or has a row already")
        if len(cells) > len(names) or (len(cells) < len(names) and not may_be_short):
            raise InputError(
                f"line {line} has {len(cells)} cells for {len(names)} nodes: write - for no edge"
            )
        unread.remove(name)
        for second, cell in zip(said.nodes, cells, strict=False):
            with within(f"line {line}, column {second}"):
                if not _NO_EDGE.fullmatch(cell) and (weight := parse_weight(cell)):
                    said.mentions.append(Mention(line, parse_name(name), second, weight, True))
    if all(mention.weight == ONE for mention in said.mentions):
        said.mentions = [mention._replace(weight=None) for mention in said.mentions]
    return said


# Dictionaries and lists, in JSON or Python. They are parsed, and never run.


def _read_code(text: str) -> Said:
    source = re.sub(
        r"(?m)^[^\S\n]+|(?:^|(?<=\s))//.*", "", text.translate(str.maketrans("“”‘’\xa0", "\"\"'' "))
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            statement, *more = ast.parse(source).body
    except SyntaxError as error:
        why = "it is nested too deeply" if "nested" in error.msg else error.msg
        raise InputError(f"line {error.lineno}: the dictionary is broken ({why})") from None
    except (ValueError, RecursionError, MemoryError):
        raise InputError("the dictionary is nested too deeply, or holds an absurd number") from None
    if more:
        raise InputError(f"line {more[0].lineno}: more follows the graph: give the graph alone")
    value = getattr(statement, "value", statement)
    said = Said("a dictionary" if isinstance(value, ast.Dict) else "a list", isinstance(value, ast.Dict))
    for key, *rest in _items(value):
        with within(f"line {key.lineno}"):
            first = _coded_name(key)
            if isinstance(value, ast.Dict):
                said.nodes.append(first)
                said.mentions += (_coded_edge(first, item, True) for item in _items(rest[0]))
            else:
                said.mentions.append(_coded_edge(first, rest or [key, key, key], False))
    said.mentions = [
        mention for mention in said.mentions if mention.weight is None or mention.weight.is_finite()
    ]
    return said


def _items(value: ast.AST) -> list[list[ast.expr]]:
    """Return a dictionary's keys with their values, or a list's items, each as a list of its parts."""
    if isinstance(value, ast.Dict):
        return [[key or item, item] for key, item in zip(value.keys, value.values, strict=True)]
    if isinstance(value, ast.List | ast.Tuple | ast.Set):
        return [getattr(item, "elts", None) or [item] for item in value.elts]
    if _coded(value) in ("None", "null", "set()"):
        return []
    raise InputError(f"{quoted(_coded(value))} is no list or dictionary of neighbours")


def _coded(value: ast.AST) -> str:
    try:
        return str(value.value) if isinstance(value, ast.Constant) else ast.unparse(value)
    except (ValueError, RecursionError):
        raise InputError("the dictionary is nested too deeply, or holds an absurd number") from None


def _coded_name(value: ast.expr) -> str:
    return parse_name(_coded(value))


def _coded_edge(first: str, parts: list[ast.expr], is_one_way: bool) -> Mention:
    second, *weights = parts
    if len(weights) > 1:
        raise InputError("an edge has two nodes, and perhaps a weight")
    weight = None
    for written in map(_coded, weights):
        is_endless = re.fullmatch(r"(?i)(?:\w+\.)?inf(?:inity)?|float\(.inf.\)", written)
        weight = Decimal("inf") if is_endless else parse_weight(written)
    return Mention(second.lineno, first, _coded_name(second), weight, is_one_way)
