"""A lesson's words: paragraphs and, from version 2 of the format, lists and code."""

import re
from collections.abc import Callable
from enum import Enum, auto
from textwrap import dedent
from typing import NamedTuple

from explorer.errors import InputError

FENCE = "```"
_CODE = re.compile(r"(?ms)(^```$.*?^```$|`[^`\n]++`)")
_ITEM = re.compile(r"(?:[-*•]|([0-9]{1,2})[.)]) +(?=\S)")
_BLANK_LINE, _BEFORE_ITEM = r"\n[^\S\n]*\n", r"\n[^\S\n]*+(?=(?:[-*•]|[0-9]{1,2}[.)]) +\S)"


class Layout(Enum):
    PARAGRAPH = auto()
    ITEM = auto()
    CODE = auto()  # one line of it


class Block(NamedTuple):
    kind: Layout
    text: str
    bullet: str = ""


def tidied(text: str, has_markup: bool) -> str:
    """A line for each block. Lines run together until a blank one, an item of a list, or code."""
    parts = re.split(r"(?m)^[^\S\n]*+```\w*+[^\S\n]*+$", text) if has_markup else [text]
    if len(parts) % 2 == 0:
        raise InputError(f"code that begins with a line {FENCE} must end with one")
    lines = []
    for number, part in enumerate(parts):
        if number % 2:
            lines += [FENCE, *map(str.rstrip, dedent(part.expandtabs(4)).strip("\n").split("\n")), FENCE]
        else:
            breaks = f"{_BLANK_LINE}|{_BEFORE_ITEM}" if has_markup else _BLANK_LINE
            lines += filter(None, (" ".join(paragraph.split()) for paragraph in re.split(breaks, part)))
    return "\n".join(lines)


def outside_code(text: str, has_markup: bool, change: Callable[[str], str]) -> str:
    """Code stays as it is: its braces are Python's."""
    parts = _CODE.split(text) if has_markup else [text]
    return "".join(part if number % 2 else change(part) for number, part in enumerate(parts))


def without_code(text: str, has_markup: bool) -> str:
    return _CODE.sub(" ", text) if has_markup else text


def blocks(text: str, has_markup: bool) -> list[Block]:
    """Of a tidied text."""
    found, in_code = [], False
    for line in text.split("\n") if text else ():
        if has_markup and line == FENCE:
            in_code = not in_code
        elif in_code:
            found.append(Block(Layout.CODE, line))
        elif has_markup and (item := _ITEM.match(line)):
            found.append(Block(Layout.ITEM, line[item.end() :], f"{item[1]}." if item[1] else "•"))
        else:
            found.append(Block(Layout.PARAGRAPH, line))
    return found
