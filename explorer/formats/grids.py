"""Text to a grid of signs and numbers, however people lay one out. `mazes` says what the grid means."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.board.costs import MAX_COST
from explorer.board.square import MAX_SIZE, Size
from explorer.errors import InputError, quoted
from explorer.words import say

WALLS, STARTS, ENDS = "#%*X@TO", "SAPK", "GEBH"
SIGNS = f"{WALLS}{STARTS}{ENDS}. "
MOST_LINES = 2 * MAX_SIZE + 100  # room for a blank line after every row, and for a title
LONGEST_LINE = 8 * MAX_SIZE
BLANK, DOT, _UNKNOWN = -ord(" "), -ord("."), -1

Codes = NDArray[np.int16]  # a number is itself, and a sign is what `code` gives

_PACKAGING = str.maketrans("\xa0\u3000", "  ", "[]{}\"'“”\u200b")  # of a program's list, or a CSV's cells
_CODE_AROUND = re.compile(
    r"^(?:[\w\[\] ]{1,80}= *+)?(?:new \w++[\[\] ]++|[\w.]{1,20}\()?(?=[\[{])"
    r"|(?<=[\]}])(?:, *+dtype=.*+|\)?;? *+(?://.*+)?$)|(?<=,) *+//.*+"
)
_STRING = re.compile(r"""^[\s\[{]*+["']([^"']*+)["'][\s\]},;]*+$""")  # a row, whose spaces are all its own
_HEADER = re.compile(r" *+[0-9]{1,9}(?:[ \t,;x×]++[0-9]{1,9})*+[\s,;]*+")
_EXPONENT = re.compile(r"(?i)[0-9](?:[.,][0-9]*+)?e\+[0-9]{1,3}")  # as NumPy saves every number
_NUMBER = re.compile(r"[1-9][0-9]*+|[0-9]++[.,][0-9]++")  # "010" is a row of a maze
_SPACES = " +"  # as a separator
_TOO_LARGE = f"a maze can have up to {MAX_SIZE} rows of up to {MAX_SIZE} squares"


class Line(NamedTuple):
    number: int
    text: str

    @property
    def bare(self) -> str:
        return self.text.strip(" \t,;")


class Grid(NamedTuple):
    codes: Codes  # the top row first
    lines: NDArray[np.intp]  # each row's, in the file
    remarks: list[str]  # what was left out or filled in

    @property
    def size(self) -> Size:
        return Size(*self.codes.shape[::-1])

    def part(self, rows: slice | NDArray[np.intp], columns: slice) -> "Grid":
        return Grid(self.codes[rows, columns], self.lines[rows], self.remarks.copy())


def code(sign: str) -> int:
    return -ord(sign)


def _is_title(text: str) -> bool:
    """Return whether the line is words, or a rule under them, rather than signs."""
    text = re.sub(r"[\s,;|]+", " ", text[:300]).strip()
    letters = re.findall(r"[^\W\d_]", text)
    foreign = sum(letter.upper() not in SIGNS for letter in letters)
    has_word = re.search(r"[A-Z](?![xo]{2})[a-z]{2}", text) or (foreign and re.search(r"[^\W\d_]{3}", text))
    is_words = (has_word or foreign > 1) and 4 * len(letters) >= len(text.replace(" ", ""))
    return bool(is_words) or text.lower().startswith(("//", "sep=", "===", "---"))


def _is_row_of_numbers(line: Line, neighbour: Line) -> bool:
    """Return whether it has the shape of the row beside it. Then a word in it, such as NaN, is a mistake."""
    for separator in (r"[\t;|,] *", r"\s+"):
        rows = [re.split(separator, text.strip()) for text in (line.text, neighbour.text)]
        numbers = [sum(cell[:1].isdecimal() for cell in row) for row in rows]
        if 2 * min(numbers) >= len(rows[0]) == len(rows[1]) > 1:
            return True
    return False


def _a_row_to_a_line(text: str) -> str:
    """Return a program's list that is written on one line, with each row on a line of its own."""
    text = re.sub(r"[\]}] *, *[\[{]", "]\n[", text)
    strings = re.findall(r"""["']([^"']*+)["']""", text)
    are_rows = all(len(string) > 1 for string in strings) and not all(map(_NUMBER.fullmatch, strings))
    return re.sub(r"""(?<=["']) *+, *+(?=["'])""", "\n", text) if are_rows else text


def _lines(text: str) -> list[Line]:
    """Return the lines, without the name, brackets, quotes and comments of a program's list."""
    if text.count("\n", 0, -1) == 0 and len(text) < 10**6:
        text = _a_row_to_a_line(text)
    lines = []
    for number, written in enumerate(text.removesuffix("\n").split("\n", MOST_LINES), 1):
        is_code = any(sign in written for sign in "=(]}/")
        line = written[: LONGEST_LINE + 1]
        line = _STRING.sub(r"\1", _CODE_AROUND.sub("", line) if is_code else line)
        if (line := line.translate(_PACKAGING)) or not written:
            lines.append(Line(number, line))  # a bracket alone is no row
    return lines


def _body(text: str) -> tuple[list[Line], list[Line]]:
    """Return the grid's lines, with the blank ones around it that may be floor, and the lines of words."""
    lines = _lines(text)
    first, stop = 0, len(lines)
    while first < stop and (not lines[first].bare or _is_title(lines[first].text)):
        first += 1
    if first == stop:
        return [], lines
    while not lines[stop - 1].bare or _is_title(lines[stop - 1].text):
        stop -= 1
    while first and _is_row_of_numbers(lines[first - 1], lines[first]):
        first -= 1
    while stop < len(lines) and _is_row_of_numbers(lines[stop], lines[stop - 1]):
        stop += 1
    while first and not lines[first - 1].bare:
        first -= 1
    while stop < len(lines) and not lines[stop].bare:
        stop += 1
    return lines[first:stop], [line for line in (*lines[:first], *lines[stop:]) if line.bare]


def looks_like_a_grid(text: str) -> bool:
    """Return whether the text is meant as a grid, right or wrong."""
    lines, words = _body("\n".join(text[:50_000].lstrip("\n").split("\n")[:200]))
    sample = re.sub(r"[\s,;|:]", "", "".join(line.text for line in lines)).upper()
    strange = len(re.sub(f"[0-9{re.escape(SIGNS)}]", "", sample))
    is_plain = len(sample) > 1 and strange <= max(1, len(sample) // 8) < len(sample) / 2
    return is_plain and len(words) <= sum(bool(line.bare) for line in lines) + 3


def read_grid(text: str, is_csv: bool) -> tuple[Grid, Grid]:
    """Return all that may be the grid, and all that surely is. They differ by a margin or a heading."""
    lines, words = _body(text)
    if not lines:
        raise InputError("it has no rows of squares")
    if lines[-1].number > MOST_LINES or any(len(line.text) > LONGEST_LINE for line in lines):
        raise InputError(_TOO_LARGE)
    remarks = []
    if len(words) > 1:
        remarks.append(f"{len(words)} lines of text around it were left out.")
    elif words and not words[0].text.startswith("sep="):
        remarks.append(f"Line {words[0].number} was left out, as it looks like a title.")
    full = [line for line in lines if line.bare]
    numeric = sum(1 for _ in takewhile(lambda line: _HEADER.fullmatch(line.text), full))
    sample = full[min(numeric, len(full) // 2) :][:50]  # below any header
    separator = _separator(sample, is_csv)
    header, lines = _split_off_header(lines, sample, separator)
    lines = [line for line in lines if line.text.strip(" ")] if separator else _maze_lines(lines)
    rows = [_read_cells(line, separator) if separator else _read_signs(line) for line in lines]
    codes = np.full((len(rows), max(map(len, rows))), BLANK, np.int16)
    for number, row in enumerate(rows):
        codes[number, : len(row)] = row
    width = int(np.flatnonzero((codes != BLANK).any(0)).max(initial=-1)) + 1
    if short := sum(len(row) < width for row, line in zip(rows, lines, strict=True) if line.bare):
        remarks.append(say("{short:# short row was|# short rows were} filled with floor.", short=short))
    whole, inner = _without_margins(Grid(codes, np.array([line.number for line in lines]), remarks))
    if header:
        whole = inner = _of_size(header, codes, inner, is_ragged=bool(short))
    elif separator:
        whole, inner = _without_headings(whole, inner)
    is_numbers = inner.codes[inner.codes != BLANK].min(initial=0) >= 0
    if BLANK in inner.codes and (separator == _SPACES or (separator and is_numbers)):
        raise _gap_error(inner)
    if whole.size.longest > MAX_SIZE:
        raise InputError(_TOO_LARGE)
    return whole, inner


def _separator(lines: list[Line], is_csv: bool) -> str:
    """Return the pattern between cells, or nothing where each character is a square."""
    bare = [line.bare for line in lines]
    for separator in "\t;|,:":  # the first that occurs: a comma beside the others may be a decimal one
        is_inside = separator in "".join(bare) or max(map(len, bare)) == 1
        if is_inside and 2 * sum(separator in line.text for line in lines) >= (1 if is_csv else len(lines)):
            return re.escape(separator)
    cells = [text.split() for text in bare]
    if all(_EXPONENT.fullmatch(row[0]) for row in cells if row):
        return _SPACES
    numbers = [row for row in cells if all(re.fullmatch(r"[-−]?\d+\.?\d*", cell) for cell in row)]
    if len(numbers) == len(cells) and is_csv and max(map(len, bare)) <= 3:
        return _SPACES
    if 2 * sum(len(row) > 1 for row in numbers) > len(cells):
        return _SPACES
    is_spaced_out = all(len(cell) == 1 or cell.isdecimal() for row in cells for cell in row)
    is_rectangle = len(set(map(len, cells))) == 1 < len(cells[0])
    return _SPACES if is_spaced_out and is_rectangle and re.search("[.0-9]", "".join(bare)) else ""


def _split_off_header(lines: list[Line], sample: list[Line], separator: str) -> tuple[list[int], list[Line]]:
    """Return the numbers above the rows, which can only give the size, and the other lines."""

    def width(line: Line) -> int:
        return len(re.split(separator, line.text.strip(" ").rstrip(" \t,;")) if separator else line.bare)

    header, widths = list[int](), set(map(width, sample))
    for line in [above for above in lines if above.bare and above.number < sample[0].number]:
        numbers = list(map(int, re.findall(r"\d+", line.text)))
        is_padded = len(widths) > 1 and separator and line.text.rstrip(" ").endswith(tuple("\t,;"))
        if (width(line) == max(widths) or is_padded) and (separator or line.bare.isdecimal()):
            break
        header, lines = header + numbers, lines[lines.index(line) + 1 :]
        if len(header) > 2:
            raise InputError(
                f"line {line.number} is neither a row like the others nor the grid’s size. If it "
                "is a heading, or gives the ends or a move, delete it. Mark the start S and the end E in the "
                "grid. A number in the grid is read as that square’s cost"
            )
    return header, lines


def _maze_lines(lines: list[Line]) -> list[Line]:
    """Return the rows of a maze whose every character is a square."""
    full = [Line(line.number, line.bare) for line in lines if line.bare]
    signs = "".join(line.text for line in full[:100])
    if len({len(line.text) for line in full}) == 1 and " " not in signs and signs.count(".") > 1:
        return full  # its floor is dots, so spaces are only indents
    if len(full) > 2 and len({line.number % 2 for line in full}) == 1:  # double spaced
        lines = [line for line in lines if line.text or line.number % 2 == full[0].number % 2]
    return [Line(number, text.rstrip(",;\t").lstrip("\t")) for number, text in lines]


def _cell_error(line: Line, column: int, written: str) -> InputError:
    place = f"line {line.number}, column {column}"
    if re.fullmatch(r"\d{1,3}[.,]000", written):
        return InputError(
            f"{place}: {quoted(written)} could be a decimal or in the thousands: write it with digits only"
        )
    if re.fullmatch(r"[-+−]?[0-9][0-9., ]*+(?:[eE][-+][0-9]+)?", written):
        return InputError(
            f"{place}: a cost must be a whole number from 1 to {MAX_COST}, not {quoted(written)}"
        )
    return InputError(
        f"{place}: {quoted(written)} is not a wall ({' '.join(WALLS)}), floor (. or a space), "
        f"start ({' '.join(STARTS)}), end ({' '.join(ENDS)}) or cost"
    )


_BY_BYTE = np.full(256, _UNKNOWN, np.int16)
_BY_BYTE[[ord(sign) for sign in SIGNS + SIGNS.lower()]] = [code(sign) for sign in SIGNS * 2]
_BY_BYTE[ord("0") : ord("9") + 1] = range(10)


def _read_signs(line: Line) -> Codes:
    row: Codes = _BY_BYTE[np.frombuffer(line.text.encode("ascii", "replace"), np.uint8)]
    for column in np.flatnonzero(row == _UNKNOWN)[:1].tolist():
        raise _cell_error(line, column + 1, line.text[column])
    return row


class _Cells(dict[str, int]):
    """The code of each way of writing a cell, worked out when it is first met."""

    def __missing__(self, written: str) -> int:
        text = written.strip().upper() or " "
        if _EXPONENT.fullmatch(text):
            text = str(float(text.replace(",", ".")))
        if number := re.fullmatch(r"\+?0*(\d{1,3})(?:[.,](?!000$)0*)?", text):
            self[written] = int(number[1])
        else:
            self[written] = code(text) if len(text) == 1 and text in SIGNS else _UNKNOWN
        return self[written]


def _read_cells(line: Line, separator: str) -> Codes:
    cells = line.text.split() if separator == _SPACES else re.split(separator, line.text)
    row = np.fromiter(map(_Cells().__getitem__, cells), np.int16, len(cells))
    for column in np.flatnonzero(row == _UNKNOWN)[:1].tolist():
        raise _cell_error(line, column + 1, cells[column].strip())
    return row


def _without_margins(grid: Grid) -> tuple[Grid, Grid]:
    """Return the grid with the blank margins that may be floor, and the grid without them.

    A margin may be floor where the floor is blank, unless it lies behind a wall with at most one door.
    """
    rows, columns = (np.flatnonzero((grid.codes != BLANK).any(axis)) for axis in (1, 0))
    if not len(rows):
        raise InputError("all its cells are empty")
    top, bottom, left, right = rows[0], rows[-1] + 1, columns[0], columns[-1] + 1
    packed, inner = grid.part(rows, slice(left, right)), grid.part(slice(top, bottom), slice(left, right))
    has_floor = np.count_nonzero((packed.codes >= 0) | (packed.codes == DOT)) > 1
    if (has_floor and BLANK not in packed.codes) or packed.codes[packed.codes != BLANK].min() >= 0:
        return packed, packed
    edges = inner.codes[0], inner.codes[-1], inner.codes[:, 0], inner.codes[:, -1]
    margins = top, grid.size.height - bottom, left, grid.size.width - right
    for edge, margin in zip(edges, margins, strict=True):
        gaps = ~np.isin(edge, list(map(code, WALLS)))
        if margin and (gaps.sum() > 1 or gaps[0] or gaps[-1]):
            return grid, inner
    return inner, inner


def _without_headings(whole: Grid, inner: Grid) -> tuple[Grid, Grid]:
    """Return the grid with a first row or column that may be a heading, and the grid without.

    A program may number a table's columns and rows, or write its size. Only an empty corner proves it.
    """

    def counts_up(cells: Codes) -> bool:
        first = int(cells[0]) if len(cells) else -1
        return first in (0, 1) and cells.tolist() == list(range(first, first + len(cells)))

    across, down, (width, height) = inner.codes[0], inner.codes[:, 0], inner.size
    if across[0] == BLANK and counts_up(across[1:]) and counts_up(down[1:]):
        inner.remarks.append("The first row and column were left out, as they number the others.")
        return (inner.part(slice(1, None), slice(1, None)),) * 2
    top = counts_up(across) and (across[0] == 0 or width > 3)  # a first row of 1 2 3 is too usual
    left = (counts_up(down) or counts_up(down[::-1])) and (down[0] == 0 or height > 2)
    is_size = sorted(across.tolist()) == sorted([height - 1, width])
    if min(inner.size) == 1:
        return whole, inner
    return whole, inner.part(slice(int(top or is_size), None), slice(int(left), None))


def _gap_error(grid: Grid) -> InputError:
    """Return the error for a blank that cannot be floor: no editor trims a number away."""
    counts = np.count_nonzero(grid.codes != BLANK, axis=1).tolist()
    usual = Counter(counts).most_common(1)[0][0]
    for line, count in zip(grid.lines, counts, strict=True):
        if count != usual:
            sentence = "line {line} has {count:# number|# numbers}, where most rows have {usual}"
            return InputError(say(sentence, line=line, count=count, usual=usual))
    row, column = np.argwhere(grid.codes == BLANK)[0]
    return InputError(f"line {grid.lines[row]}, column {column + 1}: the cell is empty")


def _of_size(header: list[int], written: Codes, inner: Grid, is_ragged: bool) -> Grid:
    """Return the grid at the size that its header gives, with the floor that an editor trimmed.

    Two numbers give the rows or the columns first. One is the side of a square, or counts the rows.
    """
    first, last, found = header[0], header[-1], inner.size
    sizes = [Size(last, first), Size(first, last)]
    if len(header) == 1:
        square = [Size(first, first)] if is_ragged else []
        sizes = [*square, Size(written.shape[1], first), Size(found.width, first)]
    bottom, right = (int(indices.max()) + 1 for indices in np.nonzero(written != BLANK))
    may_be_trimmed = BLANK in inner.codes or np.count_nonzero((written >= 0) | (written == DOT)) < 2
    for size in sorted(sizes, key=lambda size: size.height != found.height):
        if size == found:
            return inner
        if may_be_trimmed and right <= size.width <= MAX_SIZE and bottom <= size.height <= MAX_SIZE:
            room = (0, size.height - bottom), (0, size.width - right)
            codes = np.pad(written[:bottom, :right], room, constant_values=BLANK)
            return Grid(codes, inner.lines[-1] + 1 - bottom + np.arange(size.height), inner.remarks)
    said = " and ".join(map(str, header))
    raise InputError(f"its header says {said}, but it has {found.height} rows of up to {found.width} squares")
