"""Judge files: a count, then for each scenario the side of its board, its start and its end."""

import re
from array import array
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from explorer.board.square import Square
from explorer.errors import InputError, quoted
from explorer.words import say

MAX_BYTES = 100_000_000
MAX_SIDE = 10**9

_FIELDS = ("the side", "the start's x", "the start's y", "the end's x", "the end's y")
_USUAL_LINES = (("the side", 1), ("the start", 2), ("the end", 2))
# One character stands for one, so that a place in the plain text is the same place in the file.
# NFKC would turn 10² into 102, and int() reads full-width digits as they are.
_PLAIN = {
    **dict.fromkeys(',;()[]{}"，；、､（）［］｛｝【】\u200b\u2060\ufeff', " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("−－", "-"),
    "_": "?",  # int() would take 1_0 for ten
}
_PIECE = re.compile(r"(?s).{1,65536}+\S*+")  # whole words, and few enough to hold as a list
_FIRST_LINE = re.compile(r"\s*+(.{1,65535}+)(?!.)")

Row = tuple[int, int, int, int, int]


class Scenario(NamedTuple):
    size: int
    start: Square
    end: Square


class JudgeFile:
    """The scenarios of a file, all valid. `warning` says which boards were widened, if any."""

    def __init__(self, values: "array[int]", warning: str | None = None) -> None:
        self._values = values  # the count, then five numbers a scenario
        self.warning = warning

    def __len__(self) -> int:
        return len(self._values) // 5

    def __getitem__(self, index: int) -> Scenario:
        first = 1 + 5 * range(len(self))[index]
        size, x1, y1, x2, y2 = self._values[first : first + 5]
        return Scenario(size, (x1, y1), (x2, y2))

    def rows(self) -> Iterator[Row]:
        """Yield each scenario as (size, x1, y1, x2, y2), which is far quicker than making a Scenario."""
        return _rows(self._values, 1)


class _Numbers:
    """The whole numbers of a text, up to the first word that is not one or that needs over 32 bits.

    A first line with other words in it is the `title`, unless it is mostly numbers: then it is
    more likely to be data with a slip in it, and skipping it would lose scenarios.
    """

    def __init__(self, text: str) -> None:
        self.text = self._plain = text
        for sign, meaning in _PLAIN.items():
            self._plain = self._plain.replace(sign, meaning)
        self.title, self._title_end = "", 0
        if line := _FIRST_LINE.match(self._plain):
            words = line[1].split()
            whole = sum(map(_is_whole, words))
            if whole < len(words) and (whole < 5 or 2 * whole <= len(words)):
                self.title, self._title_end = text[: line.end()].rpartition("\n")[2].strip(), line.end()
        self.title_line = self._line_at(self._title_end)
        self.values = array("i")  # a list would take up to ten times the memory
        self.bad_word = ""
        try:
            for piece in _PIECE.finditer(self._plain, self._title_end):
                self.values.extend(map(int, piece[0].split()))  # it keeps the numbers before a fault
        except (ValueError, OverflowError):
            self.bad_word = text[slice(*self._span_of(len(self.values)))]

    def line_of(self, index: int) -> int:
        """Return the line of the word with this index. It reads the text again, so it is for messages."""
        return self._line_at(self._span_of(index)[0])

    def lines(self) -> Iterator[tuple[int, int]]:
        """Yield each line with words below the title: its number, and its count of words."""
        lines = re.compile(r"(?m)^.*").finditer(self._plain, self._title_end)
        for number, line in enumerate(lines, self.title_line + bool(self.title)):
            if width := sum(len(piece.split()) for piece in _PIECE.findall(line[0])):
                yield number, width

    def _span_of(self, index: int) -> tuple[int, int]:
        word = re.compile(rf"(?:\s*+\S++){{{index}}}+\s*+(\S*+)").match(self._plain, self._title_end)
        assert word
        return word.span(1)

    def _line_at(self, position: int) -> int:
        return self._plain.count("\n", 0, position) + 1


def _is_whole(word: str) -> bool:
    return word[word.startswith(("+", "-", "−", "－")) :].isdecimal()


def parse_judge(text: str, lenient: bool = False, max_side: int = MAX_SIDE) -> JudgeFile:
    """Return the scenarios. With `lenient`, a coordinate equal to the side widens that board by one.

    >>> parse_judge("Knight Moves\\n1\\n8\\n(0, 0)\\n(7, 0)")[0]
    Scenario(size=8, start=(0, 0), end=(7, 0))
    """
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"line {line}: a NUL byte, so this is not a text file; save it as plain text")
    numbers = _Numbers(text)
    values = numbers.values
    if numbers.bad_word:
        raise _word_error(numbers)
    # The count guards the rest: a number that was split, lost or taken for a title upsets the total.
    if not values or len(values) != 1 + 5 * values[0]:
        raise _count_error(numbers)

    warning, widened = None, 0
    for scenario in _misfits(_rows(values, 1), max_side):
        first = 1 + 5 * scenario
        size, *coordinates = values[first : first + 5]
        if not (lenient and 1 <= size < max_side and min(coordinates) >= 0 and max(coordinates) == size):
            raise _range_error(numbers, first, max_side)
        values[first] += 1
        widened += 1
        if not warning:
            place = _place(numbers, first + 1 + coordinates.index(size))
            warning = f"{place}: a coordinate equals the side, {size}, so the board is widened to {size + 1}"
    if widened > 1:
        warning = f"{warning} ({widened:,} boards are widened in all)"
    return JudgeFile(values, warning)


def _rows(values: "array[int]", first: int) -> Iterator[Row]:
    rest = islice(values, first, None)
    return zip(rest, rest, rest, rest, rest, strict=True)


def _misfits(rows: Iterator[Row], max_side: int) -> Iterator[int]:
    """Yield the index of each scenario whose side is out of range or whose squares are off its board."""
    for index, (size, x1, y1, x2, y2) in enumerate(rows):
        if not (0 <= x1 < size <= max_side and 0 <= y1 < size and 0 <= x2 < size and 0 <= y2 < size):
            yield index


# Only a faulty file gets below here, so these may read the text again to name the place.


def _place(numbers: _Numbers, index: int) -> str:
    line = f"line {numbers.line_of(index)}"
    return f"{line}, scenario {(index + 4) // 5}" if index else line


def _word_error(numbers: _Numbers) -> InputError:
    index, word = len(numbers.values), numbers.bad_word
    field = _FIELDS[(index - 1) % 5] if index else "the count"
    if index and index == 1 + 5 * numbers.values[0]:
        return InputError(f"line {numbers.line_of(index)}: {quoted(word)} comes after the last scenario")
    if _is_whole(word):
        cause = f"{field}, {quoted(word)}, is out of range: numbers run from 0 to {MAX_SIDE:,}"
    else:
        cause = f"{field} must be a whole number, not {quoted(word)}"
        if not index and re.search(r"[^\W\d]", word):
            cause += "; a title takes one line, with the count below it"
    return InputError(f"{_place(numbers, index)}: {cause}")


def _range_error(numbers: _Numbers, first: int, max_side: int) -> InputError:
    size, *coordinates = numbers.values[first : first + 5]
    if not 1 <= size <= max_side:
        cause = f"the side must be from 1 to {max_side:,}, not {size}"
        if max_side < size <= MAX_SIDE:
            cause += f"; --method formula takes sides up to {MAX_SIDE:,}"
        return InputError(f"{_place(numbers, first)}: {cause}")
    # Name first a coordinate that widening would not mend.
    hopeless = [index for index, value in enumerate(coordinates) if not 0 <= value <= size]
    wrong = hopeless[0] if hopeless else coordinates.index(size)
    name, square = ("start", coordinates[:2]) if wrong < 2 else ("end", coordinates[2:])
    cause = f"the {name} {tuple(square)} is off the {size} × {size} board: x and y run from 0 to {size - 1}"
    if not hopeless and size < max_side:
        cause += "; solve --lenient widens such a board by one"
    return InputError(f"{_place(numbers, first + 1 + wrong)}: {cause}")


def _count_error(numbers: _Numbers) -> InputError:
    values, title = numbers.values, quoted(numbers.title)
    if not values and not numbers.title:
        return InputError("line 1: the input is empty; it should start with the number of scenarios")
    if len(values) % 5 == 0 and next(_misfits(_rows(values, 0), MAX_SIDE), None) is None:
        if numbers.title:
            return InputError(
                f"line {numbers.title_line}: the count must be a whole number, not {title}; "
                "if that is a title, put the count on the line below it"
            )
        return InputError(f"{_place(numbers, 0)}: the count is missing; it should be {len(values) // 5}")
    count, (found, spare) = values[0], divmod(len(values) - 1, 5)
    if count < 0:
        return InputError(f"{_place(numbers, 0)}: the count must be 0 or more, not {count}")
    if error := _layout_error(numbers):
        return error
    if found >= count:
        index, fault = 1 + 5 * count, "more numbers follow"
    elif spare:
        index, fault = len(values) - 1, f"the input ends after {spare} of its 5 numbers"
    else:
        index, fault = 0, f"scenario {found + 1} is missing"
    message = f"{_place(numbers, index)}: the count is {count}, but {fault}; whole scenarios found: {found}"
    return InputError(_with_advice(message, numbers))


def _layout_error(numbers: _Numbers) -> InputError | None:
    """Return the error for the first line of a wrong length, if the file has one of the two usual layouts."""
    widths = [width for _, width in islice(numbers.lines(), 31)]
    if widths[0] == 1 and 2 * widths.count(5) >= len(widths):
        layout: tuple[tuple[str, int], ...] = (("a scenario", 5),)
    elif 2 * widths.count(2) >= len(widths) - 1 > 1 and max(widths) < 5:
        layout = _USUAL_LINES
    else:
        return None
    lines = numbers.lines()
    line, width = next(lines)
    if width != 1:
        return InputError(_with_advice(f"line {line}: the count takes 1 number, not {width}", numbers))
    counted = islice(lines, len(layout) * numbers.values[0])
    for index, ((line, width), (name, usual)) in enumerate(zip(counted, cycle(layout))):
        if width != usual:
            cause = say("{name} takes {usual:# number|# numbers}", name=name, usual=usual)
            message = f"line {line}, scenario {index // len(layout) + 1}: {cause}, not {width}"
            return InputError(_with_advice(message, numbers) if width > usual else message)
    return None


def _with_advice(message: str, numbers: _Numbers) -> str:
    """Return the message, with advice if the file has a line such as 1,000, which reads as two numbers."""
    grouped = re.search(r"(?m)^[ \t]*(\d{1,3}(?:[,，\xa0\u202f]\d{3}){1,3})[ \t]*$", numbers.text)
    if grouped:
        return "; ".join((message, f"if {quoted(grouped[1])} is one number, write it with digits only"))
    return message
