"""Text to a grid of signs and numbers, however people lay one out. `mazes` says what the grid means."""

import re
from collections import Counter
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

Codes = NDArray[np.int16]  # a number is itself, and a sign is what `code` gives

_SEPARATORS = "\t;|,:"  # the first that occurs: a comma beside the others may be a decimal one
_PACKAGING = str.maketrans("\xa0\u3000█", "  #", "[]{}\"'“”\u200b")  # of a program's list, or a CSV's cells
_CODE_AROUND = re.compile(r"^[\w\[\] ]{1,80}= *+(?:[\w.]{1,20}\()?(?=[\[{])|(?<=[\]}])\)?;? *+$")
_MOVING_AI = re.compile(r"(?i)\s*+type +\S+\s++height +(\d{1,9})\s++width +(\d{1,9})\s++map[ \t]*+\n")
_HEADER = re.compile(r"\s*+([0-9]{1,9})(?:[ \t,;x×]++([0-9]{1,9}))?[\s,;]*+")
_EXPONENT = re.compile(r"(?i)[0-9](?:[.,][0-9]*+)?e\+[0-9]{1,3}")  # as NumPy saves every number
_TOO_LARGE = f"a maze can have up to {MAX_SIZE} rows of up to {MAX_SIZE} squares"


class Line(NamedTuple):
    number: int
    text: str


class Grid(NamedTuple):
    codes: Codes  # the top row first
    lines: list[int]  # each row's, in the file
    is_table: bool  # whether separators stand between its cells
    is_moving_ai: bool
    remarks: list[str]  # what was left out or filled in


def code(sign: str) -> int:
    return -ord(sign)


def _is_title(text: str) -> bool:
    text = re.sub(r"[\s,;|]+", " ", text[:300]).strip()
    letters = re.findall(r"[^\W\d_]", text)
    foreign = sum(letter.upper() not in SIGNS for letter in letters)
    has_word = re.search(r"[A-Z](?![xo]{2})[a-z]{2}", text) or (foreign and re.search(r"[^\W\d_]{3}", text))
    return bool(
        (has_word or foreign > 1) and 4 * len(letters) >= len(text.replace(" ", ""))
    ) or text.lower().startswith(("//", "sep="))


def _is_row_of_numbers(text: str, neighbour: str) -> bool:
    """Whether it has the shape of the row beside it. Then a word in it, such as NaN, is a mistake."""
    for separator in (r"[\t;|,] *", r"\s+"):
        rows = [re.split(separator, it[:LONGEST_LINE].strip()) for it in (text, neighbour)]
        numbers = [sum(cell[:1].isdecimal() for cell in row) for row in rows]
        if 2 * min(numbers) >= len(rows[0]) == len(rows[1]) > 1:
            return True
    return False


def _is_blank(line: Line) -> bool:
    return not line.text.strip(" \t,;")


def _without_packaging(text: str) -> str:
    is_code = "=" in text[:81] or text.rstrip().endswith((")", ";"))
    return (_CODE_AROUND.sub("", text) if is_code else text).translate(_PACKAGING)


def _lines(text: str, first: int) -> list[Line]:
    if text.count("\n", 0, -1) == 0 and len(text) < 10**6:
        text = re.sub(r"[\]}] *, *[\[{]", "]\n[", text)
    texts = text.rstrip("\n").split("\n", MOST_LINES)
    return [
        Line(number, _without_packaging(line[: LONGEST_LINE + 1])) for number, line in enumerate(texts, first)
    ]


def _body(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines from the first of the grid to its last, and the lines of words around them."""
    inside = [not (_is_blank(line) or _is_title(line.text)) for line in lines]
    if True not in inside:
        return [], lines
    first, stop = inside.index(True), len(lines) - inside[::-1].index(True)
    while first and _is_row_of_numbers(lines[first - 1].text, lines[first].text):
        first -= 1
    while stop < len(lines) and _is_row_of_numbers(lines[stop].text, lines[stop - 1].text):
        stop += 1
    return lines[first:stop], [line for line in (*lines[:first], *lines[stop:]) if not _is_blank(line)]


def looks_like_a_grid(text: str) -> bool:
    """Whether the text is meant as one, right or wrong."""
    if _MOVING_AI.match(text):
        return True
    body, words = _body(_lines(text[:50_000], 1)[:200])
    sample = re.sub(r"[\s,;|:]", "", "".join(line.text for line in body)).upper()
    strange = len(re.sub(f"[0-9{re.escape(SIGNS)}]", "", sample))
    return (
        len(sample) > 1
        and strange <= max(1, len(sample) // 8) < len(sample) / 2
        and len(words) <= len(body) + 3
    )


def read_grid(text: str, is_csv: bool) -> Grid:
    words: list[Line]
    if moving_ai := _MOVING_AI.match(text):
        lines = _lines(text[moving_ai.end() :], moving_ai[0].count("\n") + 1)
        body, words, header = (
            [it for it in lines if not _is_blank(it)],
            [],
            [int(moving_ai[1]), int(moving_ai[2])],
        )
    else:
        lines = _lines(text, 1)
        (body, words), header = _body(lines), []
    if len(lines) > MOST_LINES or any(len(line.text) > LONGEST_LINE for line in body):
        raise InputError(_TOO_LARGE)
    if not body:
        raise InputError("it has no rows of squares")
    remarks = [
        f"Line {line.number} was left out as a title." for line in words[:1] if line.text[:4] != "sep="
    ]
    if len(words) > 1:
        remarks = [f"{len(words)} lines of words around it were left out."]
    if "█" in text:
        remarks.append("█ counts as #.")
    if not moving_ai:
        header, body = _split_off_header(body, is_csv)
    separator = _separator([line.text for line in body], is_csv)
    body = _table_lines(body) if separator else _maze_lines(body, header)
    if len(body) > MAX_SIZE + 1:
        raise InputError(_TOO_LARGE)
    rows = [
        _read_cells(line, separator) if separator else _read_signs(line, bool(moving_ai)) for line in body
    ]
    if separator:
        rows, body = _without_margins(rows, body, remarks)
    codes = _filled(rows, _size_of(rows, header), remarks)
    numbers = [line.number for line in body]
    numbers += range(numbers[-1] + 1, numbers[-1] + 1 + len(codes) - len(numbers))
    return Grid(codes, numbers, bool(separator), bool(moving_ai), remarks)


def _split_off_header(body: list[Line], is_csv: bool) -> tuple[list[int], list[Line]]:
    """One or two numbers, unless they are as long as a row and so may be one."""
    header: list[int] = []
    last = body[-1].text.strip()
    while len(header) < 2 and len(body) > 1 and (match := _HEADER.fullmatch(body[0].text)):
        numbers = [int(number) for number in match.groups() if number]
        cells = len(re.findall(r"[^\s,;|]+", last))
        is_row = len(numbers) == cells > 1 or (
            len(numbers) == cells and (is_csv or len(match[1]) == len(last))
        )
        fits = not (header or is_csv) and sorted(numbers) == sorted([len(body) - 1, cells])
        if (
            (is_row and not fits)
            or len(header + numbers) > 2
            or max(numbers) > 10 * MAX_SIZE
            or match[1][0] == "0"
        ):
            break
        header, body = header + numbers, body[1:]
    return header, body


def _separator(texts: list[str], is_csv: bool) -> str:
    """A pattern, or nothing where each character is a square."""
    inner = [text.strip(" \t,;") for text in texts[:50] if text.strip(" \t,;")]
    for separator in _SEPARATORS:
        if 2 * sum(separator in text for text in inner) >= len(inner) or (
            is_csv and separator in "".join(inner)
        ):
            return re.escape(separator)
    cells = [text.split() for text in inner]
    if all(_EXPONENT.fullmatch(row[0]) for row in cells if row):
        return " +"
    if all(re.fullmatch(r"[0-9 ]+", text) for text in inner):
        return " +" if min(map(len, cells)) > 1 or (is_csv and max(map(len, inner)) <= 3) else ""
    one_each = all(len(cell) == 1 or cell.isdecimal() for row in cells for cell in row)
    has_floor = len(re.findall("[.0-9]", "".join(inner))) > 1
    return " +" if one_each and has_floor and len(set(map(len, cells))) == 1 < len(cells[0]) else ""


def _table_lines(body: list[Line]) -> list[Line]:
    """In a table of numbers an empty row is only a gap. Between walls, a row of empty cells is floor."""
    has_walls = any(sign in line.text.upper() for line in body for sign in WALLS)
    return [line for line in body if line.text.strip(" ") and (has_walls or not _is_blank(line))]


def _maze_lines(body: list[Line], header: list[int]) -> list[Line]:
    """Spaces and blank lines are floor only in a maze that has no other."""
    body = [Line(number, text.rstrip(",;\t").lstrip("\t")) for number, text in body]
    full = [line for line in body if line.text.strip()]
    has_spaces = any(" " in line.text.strip() for line in full)
    sample = "".join(line.text for line in full[:100])
    has_other_floor = not has_spaces and (sample.count(".") > 1 or bool(re.search("[0-9]", sample)))
    is_double_spaced = len(full) > 2 and not any(line.text.strip() for line in body[1::2])
    if has_other_floor:
        return [Line(number, text.strip()) for number, text in full]
    if is_double_spaced or len(full) in header:
        body = full
    # What lies outside a straight outer wall is margin.
    indents = {len(line.text) - len(line.text.lstrip()) for line in full}
    if len(indents) == 1 and all(line.text.lstrip()[0].upper() in WALLS for line in full) and not header:
        body = [Line(number, text.lstrip()) for number, text in body]
    if len({len(line.text.rstrip()) for line in full}) == 1 and all(
        line.text.rstrip()[-1].upper() in WALLS for line in full
    ):
        body = [Line(number, text.rstrip()) for number, text in body]
    return body


def _strange(line: Line, column: int, written: str) -> InputError:
    place = f"line {line.number}, column {column}"
    if re.fullmatch(r"[-+−]?[0-9][0-9., ]*+(?:[eE][-+][0-9]+)?", written):
        return InputError(f"{place}: a cost is a whole number from 1 to {MAX_COST}, not {quoted(written)}")
    return InputError(
        f"{place}: {quoted(written)} is no wall ({' '.join(WALLS)}), floor (. or a space), "
        f"start ({' '.join(STARTS)}), end ({' '.join(ENDS)}) or cost"
    )


_UNKNOWN = -1
_BY_BYTE = np.full(256, _UNKNOWN, np.int16)
_BY_BYTE[[ord(sign) for sign in SIGNS + SIGNS.lower()]] = [code(sign) for sign in SIGNS * 2]
_BY_BYTE[ord("0") : ord("9") + 1] = range(10)


def _read_signs(line: Line, is_moving_ai: bool) -> Codes:
    if len(line.text) > MAX_SIZE:
        raise InputError(_TOO_LARGE)
    # There G is ground, S is swamp that can be crossed, and W is water that cannot.
    text = line.text.translate(str.maketrans("GSW", "..@")) if is_moving_ai else line.text
    row: Codes = _BY_BYTE[np.frombuffer(text.encode("ascii", "replace"), np.uint8)]
    for column in np.flatnonzero(row == _UNKNOWN)[:1].tolist():
        raise _strange(line, column + 1, line.text[column])
    return row


class _Cells(dict[str, int]):
    """The code of each way of writing a cell, worked out when it is first met."""

    def __missing__(self, written: str) -> int:
        text = written.strip().upper() or " "
        if _EXPONENT.fullmatch(text):
            text = str(float(text.replace(",", ".")))
        if number := re.fullmatch(r"\+?0*(\d{1,3})(?:[.,]0*)?", text):
            self[written] = int(number[1])
        else:
            self[written] = code(text) if len(text) == 1 and text in SIGNS else _UNKNOWN
        return self[written]


def _read_cells(line: Line, separator: str) -> Codes:
    cells = line.text.split() if separator == " +" else re.split(separator, line.text)
    row = np.fromiter(map(_Cells().__getitem__, cells), np.int16, len(cells))
    for column in np.flatnonzero(row == _UNKNOWN)[:1].tolist():
        raise _strange(line, column + 1, cells[column].strip())
    return row


def _without_margins(
    rows: list[Codes], body: list[Line], remarks: list[str]
) -> tuple[list[Codes], list[Line]]:
    """A spreadsheet pads its rows with empty cells, and a program may number the rows and columns."""
    used = [np.flatnonzero(row != code(" ")) for row in rows]
    if not any(map(len, used)):
        raise InputError("all its cells are empty")
    first, last = min(it[0] for it in used if len(it)), max(it[-1] for it in used if len(it))
    rows = [row[first : last + 1] for row in rows]
    across, down = rows[0][1:].tolist(), [int(row[0]) for row in rows[1:] if len(row)]
    if rows[0][:1].tolist() == [code(" ")] and _counts_up(across) and _counts_up(down):
        rows, body = [row[1:] for row in rows[1:]], body[1:]
        remarks.append("The first row and column were left out, as they number the others.")
    if all(row.min(initial=0) >= 0 or set(row[row < 0].tolist()) == {code(" ")} for row in rows):
        _check_whole(rows, body)
    return rows, body


def _counts_up(numbers: list[int]) -> bool:
    return (
        bool(numbers)
        and numbers[0] in (0, 1)
        and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    )


def _check_whole(rows: list[Codes], body: list[Line]) -> None:
    """No editor trims a number away, so in a table of nothing else a gap is a mistake."""
    counts = [int(np.count_nonzero(row >= 0)) for row in rows]
    usual = Counter(counts).most_common(1)[0][0]
    for line, row, count in zip(body, rows, counts, strict=True):
        if count != usual:
            sentence = "line {line} has {count:# number|# numbers}, where most rows have {usual}"
            raise InputError(say(sentence, line=line.number, count=count, usual=usual))
        for column in np.flatnonzero(row[:count] < 0)[:1].tolist():
            raise InputError(f"line {line.number}, column {column + 1}: the cell is empty")


def _size_of(rows: list[Codes], header: list[int]) -> Size:
    """A header may give the rows or the columns first."""
    found = Size(max(map(len, rows)), len(rows))
    sizes = [Size(*header[::-1]), Size(*header)] if len(header) == 2 else [Size(it, it) for it in header]
    if header == [found.height] and (found.width > found.height or not _may_be_trimmed(rows)):
        sizes = []  # the one number counts the rows, and the maze is no square
    fitting = [it for it in sizes if it == found]
    if _may_be_trimmed(rows):
        roomy = (it for it in sizes if it.width >= found.width and it.height >= found.height)
        fitting = sorted(roomy, key=lambda it: it.height != found.height)
    if sizes and not fitting:
        said = " and ".join(map(str, header))
        raise InputError(
            f"its header says {said}, but it has {found.height} rows of up to {found.width} squares"
        )
    size = fitting[0] if fitting else found
    if size.longest > MAX_SIZE:
        raise InputError(_TOO_LARGE)
    return size


def _may_be_trimmed(rows: list[Codes]) -> bool:
    """Whether its floor is spaces, so that some of it can have gone."""
    return (
        any(code(" ") in row for row in rows)
        or sum(int(np.count_nonzero((row >= 0) | (row == code(".")))) for row in rows) <= 1
    )


def _filled(rows: list[Codes], size: Size, remarks: list[str]) -> Codes:
    codes = np.full((size.height, size.width), code(" "), np.int16)
    for number, row in enumerate(rows):
        codes[number, : len(row)] = row
    if short := size.height - sum(len(row) == size.width for row in rows):
        remarks.append(say("{short:# short row was|# short rows were} filled with floor.", short=short))
    return codes
