"""Matrices with the nodes' names as headings."""

from explorer.board.own_graph import MAX_NODES, ONE, check_counts
from explorer.errors import InputError, quoted
from explorer.formats.fields import within
from explorer.formats.graphs.said import (
    NO_EDGE,
    Mention,
    Said,
    is_number,
    parse_name,
    parse_weight,
    row_of,
    separator_of,
)


def read_matrix(lines: dict[int, str]) -> Said | None:
    """Return nothing unless one of the first two lines names the columns, and rows of such names follow."""
    numbers = list(lines)
    for skipped in range(min(2, len(lines) - 2)):
        separator = separator_of(lines[numbers[skipped]])
        head, *rows = (row_of(lines[number], separator) for number in numbers[skipped:][: MAX_NODES + 3])
        if len(rows) == len(head) and not any(map(is_number, head)) and all(_is_cell(row[0]) for row in rows):
            named = [[name, *row] for name, row in zip(head, rows, strict=True)]
            rows = named if _has_no_loops(named) else rows  # or it is a grid of costs under a title
        has_corner = head[0] not in [row[0] for row in rows] or head[0] in head[1:]
        names = head[has_corner:]
        if _is_a_matrix(names, rows):
            said = _matrix(names, dict(zip(numbers[skipped + 1 :], rows, strict=False)), bool(separator))
            said.remarks += [f"Line {numbers[0]} was left out, as it looks like a title."] * skipped
            return said
    return None


def _is_a_matrix(names: list[str], rows: list[list[str]]) -> bool:
    """Where the names are numbers it must be flawless, as a list of numbered edges can come close."""
    labels, cells = [row[0] for row in rows], [cell for row in rows for cell in row[1:]]
    if len(set(names)) < max(2, len(names)) or 4 * sum(map(_is_cell, cells)) < 3 * len(cells):
        return False
    if all(map(is_number, names)):
        return labels == names and _has_no_loops(rows)
    return 2 * len(set(names) & set(labels)) > max(len(names), len(labels))


def _has_no_loops(rows: list[list[str]]) -> bool:
    diagonal = ("".join(row[at : at + 1]) for at, row in enumerate(rows, 1))
    return all(cell == "0" or NO_EDGE.fullmatch(cell) for cell in diagonal)


def _is_cell(text: str) -> bool:
    return bool(is_number(text) or NO_EDGE.fullmatch(text))


def _matrix(names: list[str], rows: dict[int, list[str]], may_be_short: bool) -> Said:
    check_counts(len(names), 0)
    said = Said("a matrix", set() if all(map(is_number, names)) else set(rows), list(map(parse_name, names)))
    unread = set(names)
    for line, (name, *cells) in rows.items():
        if name not in unread:
            raise InputError(f"line {line}: {quoted(name)} is not a column heading, or already has a row")
        if len(cells) > len(names) or (len(cells) < len(names) and not may_be_short):
            raise InputError(
                f"line {line} has {len(cells)} cells for {len(names)} nodes: write - for no edge"
            )
        unread.remove(name)
        for second, cell in zip(said.nodes, cells, strict=False):
            with within(f"line {line}, column {second}"):
                if not NO_EDGE.fullmatch(cell) and (weight := parse_weight(cell)):
                    said.mentions.append(Mention(line, parse_name(name), second, weight, True))
    if all(mention.weight == ONE for mention in said.mentions):
        said.mentions = [mention._replace(weight=None) for mention in said.mentions]
    return said
