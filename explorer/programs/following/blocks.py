"""What could be a grid: rows of signs in a program's input, and the tables that it holds."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import groupby, product
from typing import Any, NamedTuple

from explorer.programs.following.notes import Item

MOST_HEADINGS = 3  # lines before or after a grid that happen to be as wide as it is

Rows = tuple[tuple[str, ...], ...]
Cells = dict[Item, str]  # by row and column


class Block(NamedTuple):
    rows: Rows
    is_whole: bool  # whether a line before it has its size, or else no line beside it could belong to it

    @property
    def is_a_picture(self) -> bool:
        signs = {sign for row in self.rows for sign in row if len(sign) == 1}
        return self.is_whole and any(not sign.isalnum() for sign in signs - {" ", ",", "-"})

    @property
    def has_few_signs(self) -> bool:
        """Whether they repeat as a maze's do. A list of edges has two or three numbers a line, and many."""
        signs, width = {sign for row in self.rows for sign in row}, len(self.rows[0])
        return (
            self.is_a_picture
            or signs <= {"0", "1"}
            or (width > 3 and len(self.rows) * width >= 3 * len(signs))
        )

    def sign(self, square: Item) -> str | None:
        row, column = square
        return (
            self.rows[row][column] if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]) else None
        )


def _sign(value: Any) -> str:
    return (
        ""
        if value is None or isinstance(value, list)
        else str(int(value) if value is True or value is False else value)
    )


def blocks_in(text: str, is_json: bool) -> list[Block]:
    """Returns each run of like lines, by letters and by words, and its parts. The larger come first."""
    if is_json:
        with suppress(ValueError, RecursionError):
            return [Block(rows, True) for rows in _json_rows(json.loads(text)["calls"][0])]
    lines, blocks = text.split("\n"), list[Block]()
    numbers = [bool(re.fullmatch(r"\s*-?\d+([\s,]+-?\d+)+[\s,]*", line)) for line in lines]
    by_letter = [() if spaced else tuple(line) for line, spaced in zip(lines, numbers, strict=True)]
    by_word = [tuple(words) if len(words := re.findall(r"[^\s,]+", line)) > 1 else () for line in lines]
    for rows in (by_letter, [tuple("".join(row).rstrip()) for row in by_letter], by_word):
        for width, run in groupby(range(len(rows)), key=lambda number: len(rows[number])):
            first, *_ = members = list(run)
            for top, bottom in product(range(MOST_HEADINGS + 1), repeat=2):
                part = tuple(rows[first + top : first + len(members) - bottom])
                before = [line.split() for line in lines[max(0, first + top - MOST_HEADINGS) : first + top]]
                sides = {str(len(part)), str(width)}
                is_announced = any(sides <= {*words} for words in before)
                if width and part and first + len(members) > bottom:
                    blocks.append(Block(part, is_announced or top == bottom == 0))
    return sorted(dict.fromkeys(blocks), key=lambda block: -len(block.rows) * len(block.rows[0]))


def _json_rows(arguments: list[Any]) -> Iterator[Rows]:
    for rows in arguments:
        if isinstance(rows, list) and all(isinstance(row, list | str) for row in rows):  # noqa: SIM102
            if len({len(row) for row in rows}) == 1 and rows[0]:
                yield tuple(tuple(map(_sign, row)) for row in rows)


def cells_of(table: list[Any]) -> Cells:
    """Returns a table that the probe has copied, whether it has rows or pairs for keys."""
    cells: Cells = {}
    for key, row in table:
        if not all(type(atom) is int for atom in key):
            return {}
        if len(key) == 2:
            cells[tuple(key)] = _sign(row)
        elif len(key) == 1 and isinstance(row, list | str):
            signs = row if isinstance(row, str) else map(_sign, row)
            cells.update(zip(product(key, range(len(row))), signs, strict=True))
    return cells


def likeness(cells: Cells, block: Block, swapped: bool, padding: int, starts: Collection[Item]) -> int:
    """Returns how surely a table holds a block, or 0. It may have other values, and its starts marked."""
    values, inside = dict[str, str](), set[Item]()
    for row, signs in enumerate(block.rows, padding):
        for column, sign in enumerate(signs, padding):
            inside.add(key := (column, row) if swapped else (row, column))
            if key not in starts and values.setdefault(sign, value := cells.get(key, "")) != value:
                return 0
    around = {value for key, value in cells.items() if key not in inside} - {"\n"}
    kinds = len(set(values.values()))
    unlike = [value for sign, value in values.items() if sign != value]
    is_the_same = unlike == [] or (unlike == [""] and kinds > 1)  # a dictionary may leave out the walls
    is_chance = len(inside) < 3 * len(values) and all(map(str.isdecimal, values))  # as with a list of pairs
    is_chance |= any(
        not value.isalnum() and value in values and sign != value for sign, value in values.items()
    )
    is_recoded = kinds > 1 and (kinds <= 3 or kinds >= len(values) - 2) and not is_chance
    is_padded = len(around) == 1 and block.is_whole
    fits = (is_padded or not around) and len(inside) > 1 and inside.issuperset(starts)
    if not (fits and (is_the_same or is_recoded)):
        return 0
    row, column = (along - padding for along in min(starts))
    start = block.sign((column, row) if swapped else (row, column)) or ""
    is_unmarked, is_its_own = cells.get(min(starts)) == start, start.isalpha() and start not in values
    return 1 + 2 * is_the_same + (is_unmarked or is_its_own)


def as_block(cells: Cells, squares: Collection[Item]) -> Block | None:
    """Returns the table itself, with room for these squares."""
    rows, columns = zip(*cells, *squares, strict=True)
    height, width = max(rows) + 1, max(columns) + 1
    if min(*rows, *columns) < 0 or height * width > 4 * (len(cells) + len(squares)) + 10_000:
        return None
    signs = tuple(tuple(cells.get((row, column), "") for column in range(width)) for row in range(height))
    return Block(tuple(row[:-1] for row in signs) if signs[0][-1] == "\n" else signs, True)
