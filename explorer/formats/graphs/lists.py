"""Lists of edges or of neighbours, and tables of edges under a heading."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from explorer.board.own_graph import check_counts
from explorer.errors import InputError, quoted
from explorer.formats.fields import within
from explorer.formats.graphs.said import (
    MAX_LINES,
    NO_EDGE,
    NUMBER,
    Mention,
    Said,
    is_number,
    parse_name,
    parse_weight,
    row_of,
)

_ARROW = re.compile(r"\s*(<-+>|↔|-+>|–>|=>|[→⟶➔]|<-+|←|--+|(?<![\s:,(=])[–—−]|[–—−](?!\d)|(?<=\s)-(?=\s))\s*")
_HEADINGS = (  # of the columns of a table of edges
    re.compile(r"(?i)from\b.*|source|src|start|origin|(?:node|vertex|city|town)[ _]?[1a]"),
    re.compile(r"(?i)to\b.*|target|dst|dest|destination|end|(?:node|vertex|city|town)[ _]?[2b]"),
    re.compile(r"(?i)(?:weight|cost|dist|length|time|km|miles|minutes|price).*"),
)
_COUNTERS = ("", "#", "id", "no", "no.", "edge")  # head a column that is no weight
_TWO_LETTERS = re.compile("[A-Z]{2}")  # an edge, as in AB = 7
_ESTIMATE = re.compile(r"h ?\( ?(.+?) ?\) ?[=:] ?(\S+)")
_FORMS = "write an edge as A B 7, A-B: 7, A,B,7 or A -> B, or a node’s neighbours as A: B, C"


def heading_of(line: str) -> list[int] | None:
    """Return the columns of the ends and of any weight, if the line is the heading of a table of edges."""
    cells = _cells(line.strip(" ").strip("|"))
    first, second, weights = (
        [at for at, cell in enumerate(cells) if name.fullmatch(cell)] for name in _HEADINGS
    )
    if len(first) != 1 or len(second) != 1 or any(map(is_number, cells)) or re.search(r"[:>→]| - ", line):
        return None
    others = [
        at for at, cell in enumerate(cells) if at not in first + second and cell.lower() not in _COUNTERS
    ]
    return [*first, *second, *(weights or others or [len(cells)])]  # a weight needs no heading


def read_columns(lines: dict[int, str]) -> Said | None:
    """Return nothing unless one of the first lines is a heading such as from,to,weight."""
    top = next((number for number in list(lines)[:3] if heading_of(lines[number])), None)
    if top is None or not (columns := heading_of(lines[top])):
        return None
    if len(columns) > 3:
        raise InputError(
            f"line {top}: more than one column may hold the weights: keep one, or head it weight"
        )
    said = Said("a table", is_marked=True, remarks=[f"Line {top} was taken as its heading."])
    separator = next((sign for sign in "\t;|," if sign in lines[top]), "")
    for number in [number for number in lines if number > top]:
        with within(f"line {number}"):
            row = row_of(lines[number], separator) + [""] * max(columns)
            cells = [row[column] for column in columns]
            _read_cells(said, number, cells if cells[-1] else cells[:-1])
    return said


def read_list(lines: dict[int, str]) -> Said:
    """Its first line may be a title or, as in a contest, count the nodes and the edges."""
    (top, first), *rest = lines.items()
    counts, words = re.fullmatch(r"\s*(\d{1,4})[\s,;]+(\d{1,4})[\s,;]*", first), first.strip(" \t,;")
    may_count = counts and int(counts[2]) == len(rest)
    if may_count or _may_be_a_title(words):
        said = _read_entries(dict(rest))
        names = {name for mention in said.mentions for name in (mention.first, mention.second)}
        is_weighted = said.mentions and all(mention.weight is not None for mention in said.mentions)
        is_an_entry = len(words.split()) <= 2 and names & set(words.strip(":").split())
        if is_weighted if may_count else (is_weighted or said.is_marked) and not is_an_entry:
            said.remarks.append(f"Line {top} was left out, as it is no edge like the others.")
            return said
        if counts and len(names) <= int(counts[1]):
            raise InputError(
                f"line {top} may be an edge, or may count the nodes and edges: "
                f"write it as {counts[1]} - {counts[2]}, or delete it"
            )
    return _read_entries(lines)


def _may_be_a_title(words: str) -> bool:
    """Return whether it is several words, or one with a colon, and has none of an edge's signs."""
    is_prose = re.search(r"[^\W\d]{3}", words) and (" " in words or words.endswith(":"))
    is_entry = re.search(r"[-–—→:,;\t]\s*\S", words) or re.fullmatch(rf"\S+ .+ {NUMBER}", words)
    return bool(is_prose and not is_entry)


def _read_entries(lines: dict[int, str]) -> Said:
    said = Said("a list")
    for number, line in lines.items():
        line = line.strip(" \t,;|")
        parts = re.split(r"\s*;\s*|,\s+|,(?=\D)", line)
        has_several = all(re.search(r"\w\s*(?:[-–—→]|<-)", part) for part in parts) and ":" not in line[:2]
        if line.count(";") and all(re.fullmatch(rf"\S+ \S+ {NUMBER}", part) for part in parts):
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
    is_weight = is_number(tail) and (re.search(r"[-\s,]", head) or _TWO_LETTERS.fullmatch(head))
    is_a_row = re.fullmatch(r"\d+(?::\d+){2,}", text)  # of a grid, perhaps
    if colon and not (_ARROW.search(head) or is_weight or is_a_row):
        said.is_marked = True
        said.nodes.append(first := parse_name(head))
        said.mentions += (Mention(line, first, *pair, True) for pair in _neighbours(tail, first))
    elif _ARROW.search(text := re.sub(r"^(\w{1,3})-(\w{1,3})-(?=\w{1,3}\b)", r"\1 - \2 - ", text)):
        said.is_marked = True
        said.mentions += _linked(line, _ARROW.split(text))
    else:
        _read_cells(said, line, _cells(text))


def _cells(text: str) -> list[str]:
    """Return the parts of a line, which the first of these separators parts."""
    for separator in "\t;|,":
        is_decimal = separator == "," and re.fullmatch(r"[^,]*[\s:=(]-?\d+,\d+\)?", text)
        if separator in text and not is_decimal:
            return row_of(text, separator)
    return re.sub(r"[:=()]", " ", text).split()


def _read_cells(said: Said, line: int, cells: list[str]) -> None:
    if cells and len(ends := cells[0].split("-")) == 2 and all(map(is_number, cells[1:])):
        said.is_marked, cells = True, [*ends, *cells[1:]]
    if len(cells) == 2 and _TWO_LETTERS.fullmatch(cells[0]) and is_number(cells[1]):
        said.is_marked, cells = True, [*cells[0], cells[1]]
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
    if match := re.fullmatch(r"\(?(.+?)\s*(?:[:=,(\[]| [-–] )\s*(\S+?)\s*[)\]]?", text) or re.fullmatch(
        rf"(.+?)\s+({NUMBER})", text
    ):
        return parse_name(match[1]), parse_weight(match[2])
    return parse_name(text), None


def _neighbours(text: str, node: str) -> list[tuple[str, Decimal | None]]:
    text = re.sub(r"^[\[{](.*)[\]}]$", r"\1", text).strip()
    if NO_EDGE.fullmatch(text) or text.lower() == "none":
        return []
    if not re.search(r"[,;](?![^(]*\))", text):  # only spaces part them. Among letters, a number is a weight
        number = "" if node.isdecimal() else rf"|\s+{NUMBER}(?!\S)"
        items = re.findall(rf"\([^)]*\)|[^\s(:=]+(?:\s*\([^)]*\)|\s*[:=]\s*\S+{number})?", text)
    else:
        items = re.split(r";" if ";" in text else r",(?![^(]*\))", text)
    return [_weighted(item) for item in items if item.strip()]


def _linked(line: int, parts: list[str]) -> Iterator[Mention]:
    """Yield the edges of A -> B 7, of a chain A -> B -> C, or of a fan A -> B, C."""
    *names, last = parts[::2]
    if not last:
        raise InputError(f"a node is missing after {parts[-2]}")
    if len(names) == 2 and is_number(last) and parts[-2] in "-–—":  # as in A - B - 7
        if is_number(names[0]):
            raise InputError(
                f"{last} may be a node or a weight: write a weight after a colon, as in 1 - 2: 7"
            )
        yield from _linked(line, [*parts[:2], f"{names[1]}: {last}"])
        return
    if re.fullmatch(r"\d+, *\d+", last):
        raise InputError(
            f"{quoted(last)} may be two nodes, or a node and a weight: write 1: 2, 7 or 1 -> 2: 7"
        )
    names = list(map(parse_name, names))
    is_one = re.fullmatch(rf"[^,]+[\s:=(,]\s*{NUMBER}\)?", last) and not last.split(",")[0].isdecimal()
    targets = _neighbours(last, names[-1]) if "," in last and not is_one else [_weighted(last)]
    if len(names) > 1 and (targets[0][1] is not None or any(map(is_number, names[1:])) > is_number(names[0])):
        raise InputError(f"it has more than one edge, so its weight has no clear place: {_FORMS}")
    for (first, second), arrow in zip(pairwise([*names, ""]), parts[1::2], strict=True):
        forwards, backwards = arrow[-1] in ">→⟶➔", arrow[0] in "<←"
        for name, weight in [(second, None)] if second else targets:
            ends = (name, first) if backwards else (first, name)
            yield Mention(line, *ends, weight, forwards != backwards)
