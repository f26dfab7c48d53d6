"""A lesson's words: paragraphs and, from version 2 of the format, lists and code.

It is not Markdown: in stored lessons an item keeps its number, • begins one, and an indent nests nothing.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from textwrap import dedent
from typing import NamedTuple

from explorer.errors import InputError
from explorer.words import run_together

FENCE = "```"
_CODE = re.compile(r"(?ms)(^```$.*?^```$|`[^`\n]++`)")
_BULLET = r"(?:[-*•]|[0-9]{1,2}[.)])"
_BLANK_LINE, _BEFORE_ITEM = r"\n[^\S\n]*\n", rf"\n[^\S\n]*+(?={_BULLET} +\S)"


class Layout(Enum):
    PARAGRAPH = auto()
    ITEM = auto()
    CODE = auto()  # one line of it


class Block(NamedTuple):
    layout: Layout
    spans: list[str]  # words and code in turn, beginning with words
    bullet: str = ""


def tidied(text: str, has_markup: bool) -> str:
    """Return the text with a line for each block. Lines run together until a blank one, an item, or code."""
    parts = re.split(r"(?m)^[^\S\n]*+```\w*+[^\S\n]*+$", text) if has_markup else [text]
    if len(parts) % 2 == 0:
        raise InputError(f"code that begins with a line {FENCE} must end with one")
    lines = []
    for number, part in enumerate(parts):
        if number % 2:
            lines += [FENCE, *map(str.rstrip, dedent(part.expandtabs(4)).strip("\n").split("\n")), FENCE]
        else:
            breaks = f"{_BLANK_LINE}|{_BEFORE_ITEM}" if has_markup else _BLANK_LINE
            lines += filter(None, (" ".join(run_together(it).split()) for it in re.split(breaks, part)))
    return "\n".join(lines)


def outside_code(text: str, has_markup: bool, change: Callable[[str], str]) -> str:
    """Return the text with all but its code changed. The braces in code are Python's."""
    parts = _CODE.split(text) if has_markup else [text]
    return "".join(part if number % 2 else change(part) for number, part in enumerate(parts))


def without_code(text: str, has_markup: bool) -> str:
    return _CODE.sub(" ", text) if has_markup else text


def spans(line: str, has_markup: bool) -> list[str]:
    """Return the line's words and its code in turn, beginning with words."""
    return re.split("`([^`]+)`", line) if has_markup else [line]


def blocks(text: str, has_markup: bool) -> Iterator[Block]:
    """Yield the blocks of a text that has been tidied."""
    in_code = False
    for line in text.split("\n") if text else ():
        if has_markup and line == FENCE:
            in_code = not in_code
        elif in_code:
            yield Block(Layout.CODE, [line])
        elif has_markup and (item := re.match(rf"({_BULLET}) +(\S.*)", line)):
            bullet = f"{item[1][:-1]}." if item[1][0].isdigit() else "•"
            yield Block(Layout.ITEM, spans(item[2], has_markup), bullet)
        else:
            yield Block(Layout.PARAGRAPH, spans(line, has_markup))
