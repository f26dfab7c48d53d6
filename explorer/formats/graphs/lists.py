"""Lists of edges or of neighbours, and tables of edges under a heading."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from explorer.board.own_graph import check_counts
from explorer.errors import InputError, quoted
from explorer.formats.fields import within
from explorer.formats.graphs.said import (
    MAX_LINES,
    NO_EDGE,
    NUMBER,
    SEPARATORS,
    Mention,
    Said,
    ends_of,
    is_number,
    parse_name,
    parse_weight,
    row_of,
    separator_of,
)

_ARROW = re.compile(r"\s*(<-+>|↔|-+>|–>|=>|[→⟶➔]|<-+|←|--+|(?<![\s:,(=])[–—−]|[–—−](?!\d)|(?<=\s)-(?=\s))\s*")
_HEADINGS = (  # of the columns of a table of edges
    re.compile(r"(?i)from\b.*|source|src|start|origin|(?:node|vertex|city|town)[ _]?[1a]"),
    re.compile(r"(?i)to\b.*|target|dst|dest|destination|end|(?:node|vertex|city|town)[ _]?[2b]"),
    re.compile(r"(?i)(?:weight|cost|dist|length|time|km|miles|minutes|price).*"),
)
_COUNTERS = ("", "#", "id", "no", "no.", "edge")  # head a column that is no weight
_TWO_LETTERS = re.compile("[A-Z]{2}")  # an edge, as in AB = 7
_DIRECTED = re.compile(r"(?i)(?<![\w-])(?<!not )directed\b")
_ESTIMATE = re.compile(r"h ?\( ?([^()]+?) ?\) ?[=:] ?(\S+)")
_LABEL = re.compile(r"(?i)(?:(nodes|vertices)|edges|arcs) ?[:=] *(.*)")
_ROLES = {"start": "start", "source": "start", "end": "end", "goal": "end", "target": "end"}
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
    below = {cell for number, line in lines.items() if number > top for cell in _cells(line)}
    if below & set(_cells(lines[top])) - {""}:  # then those are the names of nodes
        return None
    if len(columns) > 3:
        raise InputError(
            f"line {top}: several columns could be the weights: keep just one, or name one “weight”"
        )
    said = Said("a table", marked_lines={top}, remarks=[f"Line {top} was read as the heading."])
    separator = separator_of(lines[top])
    for number in [number for number in lines if number > top]:
        with within(f"line {number}"):
            row = row_of(lines[number], separator) + [""] * max(columns)
            cells = [row[column] for column in columns]
            _read_cells(said, number, cells if cells[-1] else cells[:-1])
            if said.mentions and any(map(_DIRECTED.fullmatch, row)):  # as Gephi has it
                said.mentions[-1] = said.mentions[-1]._replace(is_one_way=True)
    return said


def read_list(lines: dict[int, str]) -> Said:
    """Its first line may be a title or, as in a contest, count the nodes and the edges."""
    (top, first), *rest = lines.items()
    counts, words = re.fullmatch(r"\s*(\d{1,4})[\s,;]+(\d{1,4})[\s,;]*", first), first.strip(" \t,;")
    may_count = counts and int(counts[2]) == len(rest)
    if words.isdecimal() and not (said := _read_entries(dict(rest))).nodes:
        names = ends_of(said.mentions)
        if words in (str(len(names)), str(len(rest))) and not any(map(is_number, names)):
            return replace(said, remarks=[f"Line {top} was left out, as it looks like a count."])
    if may_count or _may_be_a_title(words):
        said = _read_entries(dict(rest))
        names = ends_of(said.mentions)
        is_weighted = said.mentions and all(mention.weight is not None for mention in said.mentions)
        is_an_entry = len(words.split()) <= 2 and names & set(words.strip(":").split())
        has_letters = may_count and not any(map(is_number, names))
        if (
            (is_weighted or has_letters)
            if may_count
            else (is_weighted or said.is_marked or _DIRECTED.search(words)) and not is_an_entry
        ):
            said.remarks.append(f"Line {top} was left out, as it does not look like the edges below it.")
            return said.with_arrows() if _DIRECTED.search(words) else said
        if counts and len(names) <= int(counts[1]):
            raise InputError(
                f"line {top} could be an edge, or the number of nodes and edges: "
                f"write it as {counts[1]} - {counts[2]}, or delete it"
            )
    return _without_a_heading(_read_entries(lines), top)


def _without_a_heading(said: Said, top: int) -> Said:
    """Two bare words that occur nowhere else, above a list with no weights, may be its heading."""
    if said.is_marked or len(said.mentions) < 3 or said.mentions[0].weight is not None:
        return said
    (line, first, second, _, _), *rest = said.mentions
    names = ends_of(rest)
    if line != top or names & {first, second} or len(first) < 3:
        return said
    if max(map(len, names)) > 2:
        raise InputError(f"line {top} could be a heading or an edge: delete it, or write {first} - {second}")
    return replace(said, mentions=rest, remarks=[f"Line {top} was left out, as it looks like a heading."])


def _may_be_a_title(words: str) -> bool:
    """Return whether it is several words, or one with a colon, and has none of an edge's signs."""
    is_prose = re.search(r"[^\W\d]{3}", words) and (" " in words or words.endswith(":"))
    is_entry = re.search(r"[-–—→:,;\t]\s*\S", words) or re.fullmatch(rf"\S+ .+ {NUMBER}", words)
    return bool((is_prose and not is_entry) or re.fullmatch(r"(?i)(?:un)?directed|edges?\W+[^\W\d]+", words))


def _read_entries(lines: dict[int, str]) -> Said:
    said = Said("a list")
    for number, line in lines.items():
        with within(f"line {number}"):
            line = re.sub(r"(?<=\b\w)\.$", "", line.strip(" \t,;|"))
            if (label := _LABEL.fullmatch(line)) and label[1]:
                said.nodes += (name for name, _ in _neighbours(label[2], "0"))
            else:
                for entry in _entries(label[2] if label else line):
                    _read_entry(said, number, entry)
        if len(said.mentions) > MAX_LINES:
            check_counts(0, len(said.mentions))
    return _with_ends(said)


def _entries(line: str) -> list[str]:
    """Return the line's edges or estimates, of which it may have several."""
    parts = re.split(r"\s*;\s*|,\s+|,(?=\D)", line)
    whole = r"\w\s*(?:[-–—→]|<-)|^h ?\(|^[A-Z]{2} ?[=: ] ?\d" + rf"|^\S+ \S+ {NUMBER}$" * (";" in line)
    has_several = all(re.search(whole, part) for part in parts) and ":" not in parts[0].partition("-")[0]
    return parts if has_several else [line] * bool(line)


def _with_ends(said: Said) -> Said:
    """A line such as Start: A names an end, and no node's neighbours."""
    neighbours = {mention.second for mention in said.mentions}
    heads = {name for name in said.nodes if name.lower() in _ROLES and name not in neighbours}
    roles = [mention for mention in said.mentions if mention.first in heads and mention.weight is None]
    rest = [mention for mention in said.mentions if mention not in roles]
    ends = {_ROLES[mention.first.lower()]: mention.second for mention in roles}
    is_all_neighbours = all(mention.first in said.nodes and mention.is_one_way for mention in rest)
    if len(roles) != len(heads) or (is_all_neighbours and "end" not in ends):  # Start may be a node
        return said
    return replace(said, mentions=rest, nodes=[name for name in said.nodes if name not in heads], ends=ends)


def _read_entry(said: Said, line: int, text: str) -> None:
    if estimate := _ESTIMATE.fullmatch(text):
        said.estimates[parse_name(estimate[1])] = parse_weight(estimate[2], "an estimate")
        return
    text = re.sub(r"^\((.*,.*)\)$", r"\1", text)
    head, colon, tail = map(str.strip, text.partition(":"))
    is_weight = is_number(tail) and (re.search(r"[-\s,]", head) or _TWO_LETTERS.fullmatch(head))
    is_a_row = re.fullmatch(r"\d+(?::\d+){2,}", text)  # of a grid, perhaps
    if colon and not (_ARROW.search(head) or is_weight or is_a_row):
        said.marked_lines.add(line)
        said.nodes.append(first := parse_name(head))
        said.mentions += (Mention(line, first, *pair, True) for pair in _neighbours(tail, first))
    elif _ARROW.search(text := re.sub(r"^(\w{1,3})-(\w{1,3})-(?=\w{1,3}\b)", r"\1 - \2 - ", text)):
        said.marked_lines.add(line)
        said.mentions += _linked(line, _ARROW.split(text))
    else:
        _read_cells(said, line, _cells(text))


def _cells(text: str) -> list[str]:
    """Return the parts of a line, which the first of these separators parts."""
    for separator in SEPARATORS:
        is_decimal = separator == "," and re.fullmatch(r"[^,]*[\s:=(]-?\d+,\d+\)?", text)
        if separator in text and not is_decimal:
            return row_of(text, separator)
    return re.sub(r"[:=()]", " ", text).split()


def _read_cells(said: Said, line: int, cells: list[str]) -> None:
    if cells and len(ends := cells[0].split("-")) == 2 and all(map(is_number, cells[1:])):
        said.marked_lines.add(line)
        cells = [*ends, *cells[1:]]
    if len(cells) == 2 and _TWO_LETTERS.fullmatch(cells[0]) and is_number(cells[1]):
        said.marked_lines.add(line)
        cells = [*cells[0], cells[1]]
    if len(cells) == 1:
        said.nodes.append(parse_name(cells[0]))
    elif len(cells) in (2, 3):
        weight = parse_weight(cells[2]) if len(cells) == 3 else None
        said.mentions.append(Mention(line, parse_name(cells[0]), parse_name(cells[1]), weight, False))
    else:
        raise InputError(
            f"it has {len(cells)} parts: {_FORMS}. If a name has a space, separate the parts with commas"
        )


def _weighted(text: str, other: str) -> tuple[str, Decimal | None]:
    """Return the name and weight of B, B 7, B: 7, B=7, B(7) or (B, 7). Beside Room 1, Room 2 is a name."""
    text = text.strip()
    spaced = re.fullmatch(rf"([^:=,(\[]*[^-–:=,(\[\s])\s+({NUMBER})", text)
    if spaced and spaced[1] == other.rpartition(" ")[0]:
        return parse_name(text), None
    if match := spaced or re.fullmatch(r"\(?(.+?)\s*(?:[:=,(\[]| [-–] )\s*(\S+?)\s*[)\]]?", text):
        return parse_name(match[1]), parse_weight(match[2])
    return parse_name(text), None


def _neighbours(text: str, node: str) -> list[tuple[str, Decimal | None]]:
    text = re.sub(r"^[\[{](.*)[\]}]$", r"\1", text).strip()
    if NO_EDGE.fullmatch(text) or text.lower() == "none":
        return []
    if (
        not re.search(r"[,;](?![^(]*\))", text) and " " not in node
    ):  # only spaces part them. Among letters, a number is a weight
        number = "" if node.isdecimal() else rf"|\s+{NUMBER}(?!\S)"
        items = re.findall(rf"\([^)]*\)|[^\s(:=]+(?:\s*\([^)]*\)|\s*[:=]\s*\S+{number})?", text)
    else:
        items = re.split(r";" if ";" in text else r",(?![^(]*\))", text)
    return [_weighted(item, node) for item in items if item.strip()]


def _linked(line: int, parts: list[str]) -> Iterator[Mention]:
    """Yield the edges of A -> B 7, of a chain A -> B -> C, or of a fan A -> B, C."""
    *names, last = parts[::2]
    if not last:
        raise InputError(f"a node is missing after {parts[-2]}")
    if len(names) == 2 and is_number(last) and parts[-2] in "-–—":  # as in A - B - 7
        if is_number(names[0]):
            raise InputError(
                f"{last} could be a node or a weight: write a weight after a colon, as in 1 - 2: 7"
            )
        yield from _linked(line, [*parts[:2], f"{names[1]}: {last}"])
        return
    if re.fullmatch(r"\d+, *\d+", last):
        raise InputError(
            f"{quoted(last)} could be two nodes, or a node and a weight: write 1: 2, 7 or 1 -> 2: 7"
        )
    names = list(map(parse_name, names))
    is_one = re.fullmatch(rf"[^,]+[\s:=(,]\s*{NUMBER}\)?", last) and not last.split(",")[0].isdecimal()
    targets = _neighbours(last, names[-1]) if "," in last and not is_one else [_weighted(last, names[-1])]
    if len(names) > 1 and (targets[0][1] is not None or any(map(is_number, names[1:])) > is_number(names[0])):
        raise InputError(f"it has more than one edge, so it is not clear which one has the weight: {_FORMS}")
    for (first, second), arrow in zip(pairwise([*names, ""]), parts[1::2], strict=True):
        forwards, backwards = arrow[-1] in ">→⟶➔", arrow[0] in "<←"
        for name, weight in [(second, None)] if second else targets:
            ends = (name, first) if backwards else (first, name)
            yield Mention(line, *ends, weight, forwards != backwards)
