"""Finding the answers in an output that has prompts or labels around them."""

import re
from collections.abc import Sequence

_NUMBER = re.compile(r"(?<![0-9A-Za-z.])(?:(?<!\S)-|(?<=[:=\[])-)?[0-9]{1,40}(?=(?:\.0+)?(?![0-9]|\.[0-9]))")
_ORDINAL = re.compile(r"(?i)\b(?:case|test|testcase|scenario|query|problem)\s*#?\s*[0-9]+|#\s*[0-9]+")


def without_labels(lines: Sequence[str], expected: Sequence[int | None]) -> list[int] | None:
    """One number for each scenario, by whichever rule suits the whole output best. None if none does."""
    rows = [numbers for line in lines if (numbers := _numbers(line))]
    readings = (
        [row[-1] for row in rows],  # Case 1: 5
        [row[0] for row in rows],  # 5 moves from (0, 0)
        [int(line) for line in lines if re.fullmatch(r"-?[0-9]{1,40}", line)],  # labels on lines of their own
        [number for line in lines for number in _numbers(_ORDINAL.sub("", line))],  # several on a line
    )
    whole = [reading for reading in readings if len(reading) == len(expected)]
    return max(whole, key=lambda it: sum(a == b for a, b in zip(it, expected, strict=True)), default=None)


def _numbers(line: str) -> list[int]:
    return [int(number) for number in _NUMBER.findall(line)]
