"""Sentences with named values. A sentence is one string, so that it can be translated as a whole."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log10
from string import Formatter

NAME = "Knight Explorer"
_ON_A_GRAPH = {"square": "node", "Square": "Node", "jump": "edge", "board": "graph"}
# The first and the last of: punctuation and kana, the Chinese signs, the full-width forms, and rare signs.
_UNSPACED = ("\u3001\u312f", "\u3400\u9fff", "\uf900\ufaff", "\uff01\uff9f", "\U00020000\U0003ffff")
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _WithPlurals(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        one, bar, many = format_spec.partition("|")
        if not bar:
            return format(value, format_spec)
        form = one if value == 1 else many
        return form.replace("#", f"{value:,}") if "#" in form else form


def say(sentence: str, /, **values: object) -> str:
    """Return the sentence as `str.format` would, but a number can choose a word's form. # is the number.

    >>> [say("{n:# jump lands|# jumps land} on {square}.", n=n, square="b3") for n in (1, 1200)]
    ['1 jump lands on b3.', '1,200 jumps land on b3.']
    """
    return _WithPlurals().format(sentence, **values)


def about_nodes(sentence: str) -> str:
    """Return a sentence about a board as one about a graph. The names of its values stay.

    >>> about_nodes("No jump from {square} finds {n:a square|# squares} on the board.")
    'No edge from {square} finds {n:a node|# nodes} on the graph.'
    """
    return re.sub(r"(?<![{\w])([Ss]quare|jump|board)(?=s?\b)", lambda word: _ON_A_GRAPH[word[1]], sentence)


def is_unspaced(letter: str) -> bool:
    """Return whether it is Chinese or Japanese. Korean's letters are as wide, but its words have spaces."""
    return any(ends[0] <= letter <= ends[1] for ends in _UNSPACED)


def run_together(text: str) -> str:
    """Return its lines as one. A break becomes a space, in the scripts that have spaces.

    >>> [run_together(text) for text in ("one\\n  two", "骑士\\n跳。\\ne4", "나이트\\n이동")]
    ['one two', '骑士跳。e4', '나이트 이동']
    """
    if len(lines := text.splitlines()) == 1:
        return lines[0]
    lines = [line for line in map(str.strip, lines) if line]
    gaps = [_gap(before[-1], after[0]) for before, after in pairwise(lines)]
    return "".join(line + gap for line, gap in zip(lines, [*gaps, ""], strict=False))


def _gap(*sides: str) -> str:
    """Wide punctuation has its own room. Beside a Latin word or a number, a sign keeps the space."""
    unspaced = [letter for letter in sides if is_unspaced(letter)]
    is_closed = len(unspaced) == 2 or not "".join(unspaced).isalpha() or any(it in "“”‘’…—·" for it in sides)
    return "" if unspaced and is_closed else " "


def in_words(names: Sequence[str], most: int = 6) -> str:
    """Return the names as a sentence has them: "A, B and C"."""
    if not 1 < len(names) <= most:
        return listed(names, most)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (1, 2, 3, 11, 22, 113)]
    ['1st', '2nd', '3rd', '11th', '22nd', '113th']
    """
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def scientific(number: int, decimals: int) -> tuple[str, str]:
    """Return the first digits, never rounded up, and the power of ten."""
    power = int(log10(number)) - 3  # the logarithm may be rounded, so the digits settle the power
    digits = str(number // 10**power)
    first = f"{digits[0]}.{digits[1 : 1 + decimals]}".rstrip(".")
    return first, "10" + str(power + len(digits) - 1).translate(_SUPERSCRIPT)


def shortened(number: int) -> str:
    """Return a number in full if it can be read at a glance, and else with a power of ten."""
    return f"{number:,}" if number < 10**12 else " × ".join(scientific(number, decimals=2))


def listed(names: Sequence[str], most: int = 8) -> str:
    """Return the names with commas between them. Of too many, the last are only counted."""
    if len(names) <= most:
        return ", ".join(names)
    first, rest = ", ".join(names[: most - 1]), len(names) - most + 1
    return f"{first} and {rest:,} more"


def capitalised(message: str) -> str:
    """Return the message with a capital, unless it begins with a name such as a1, or a file's."""
    return message[0].upper() + message[1:] if message.split(" ", 1)[0].isalpha() else message


def as_sentence(message: str) -> str:
    """Return an error's message, which is written to follow a colon, as a sentence of its own."""
    return f"{capitalised(message)}."
