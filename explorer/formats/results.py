"""The codes in which pages send results back, and finding them in a chat or a mail.

A code is KNX1- and then these bytes in Crockford's base 32, which no chat takes for markup:

    4  the CRC-32 of the body         2  the length of the body, which follows
    1  0 for a set, 1 for a lesson    5  its key           a text: its title
    1  how many puzzles or questions, and for a lesson the step of each
    2  the day, counted from 1970
    for each child: 2 that tell the device, a text for the name, and half a byte for each mark, plus one

A text is its length in a byte, and then UTF-8. assets/page/results.js writes all that follows `head_of`.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from enum import IntEnum
from html import unescape
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from explorer.errors import InputError
from explorer.formats.fields import one_line, within
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import check_plain_file
from explorer.formats.text import decode

VERSION, MAIL = 1, ".eml"
KEY_LENGTH, LONGEST_TITLE = 10, 30  # hex digits, and letters
MAX_CODES, MAX_BYTES = 5_000, 50 * MB
UNTRIED, MOST_STARS = -1, 3  # A puzzle's other marks are its stars: 0 if it was tried and not solved.

# What follows it tells a code from a coach's “send me the line that begins with KNX1- please”.
_START = re.compile(r"KNX([0-9]{1,3})[-‐-―−](?=[0-9A-Z]|\W{1,20}(?-i:[0-9A-Z]{8}))", re.IGNORECASE)
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_TO_PYTHONS = str.maketrans(_DIGITS + "OIL", "0123456789abcdefghijklmnopqrstuv011")
_SEAL = 6  # bytes before the body
_SEAL_DIGITS = 10  # that hold them


class FirstTry(IntEnum):
    """The mark of a lesson's question. The higher is the better."""

    SHOWN = 0
    LATE = 1  # tried after the answer was shown
    WRONG = 2
    CLOSE = 3
    RIGHT = 4


class Homework(NamedTuple):
    """What a code says of the set or the lesson that it answers."""

    is_lesson: bool
    key: str
    title: str
    numbers: tuple[int, ...]  # of the puzzles, or of the steps that ask a question


class SentResult(NamedTuple):
    homework: Homework
    name: str
    day: date
    marks: tuple[int, ...]
    device: str  # chosen at random by its browser, and anew for each student's go at a lesson


class Thread(NamedTuple):
    """All that a text brings. A result that it repeats is listed once."""

    results: list[SentResult]
    troubles: list[str]  # each names a code that cannot be read


class _Damaged(Exception):
    pass


def best_mark(is_lesson: bool) -> int:
    return FirstTry.RIGHT if is_lesson else MOST_STARS


def short_title(title: str) -> str:
    return title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"


def head_of(homework: Homework) -> bytes:
    """Return the bytes with which the body of every code for this homework begins."""
    is_lesson, key, title, numbers = homework
    text = short_title(title).encode(errors="replace")
    steps = numbers if is_lesson else ()
    return bytes([is_lesson, *bytes.fromhex(key), len(text), *text, len(numbers), *steps])


def has_codes(text: str) -> bool:
    return bool(_START.search(text))


def read_thread(path: Path) -> Thread:
    check_plain_file(path)
    data = read_bytes(path, MAX_BYTES)
    with within(path.name):
        return parse_thread(_text_of_mail(data) if path.suffix.lower() == MAIL else decode(data), path.name)


def _text_of_mail(data: bytes) -> str:
    """Return the text of an .eml file and of what is attached to it, however that was encoded."""
    from email import message_from_bytes  # only now, as it is slow to load

    texts = []
    for part in message_from_bytes(data).walk():
        if isinstance(payload := part.get_payload(decode=True), bytes):
            # Codes are ASCII, so neither the mail's character set nor the type of a file matters to them.
            text = payload.decode(errors="replace")
            is_html = part.get_content_subtype() == "html"
            texts.append(unescape(re.sub("<[^<>]*>", "", text)) if is_html else text)
    return "\n".join(texts)


def parse_thread(text: str, file: str = "") -> Thread:
    results: list[SentResult] = []
    whole: set[str] = set()  # the first digits of the codes that could be read
    troubles: dict[str, str] = {}  # by the same
    for start, digits, line in _codes(text):
        seal = digits[:_SEAL_DIGITS]
        try:
            if int(start[1]) > VERSION:
                raise _Damaged("needs a newer Knight Explorer")
            results += _results_in(_body_of(digits))
            whole.add(seal)
        except _Damaged as why:
            place = f"line {line:,} of {file}" if file else f"line {line:,}"
            troubles.setdefault(seal, f"The code on {place}{_after_what(text, start.start())} {why}.")
    if not (results or troubles):
        raise InputError(f"there is no result code in it. A code begins with KNX{VERSION}-")
    # A reply often quotes only the beginning of a message.
    unread = [words for seal, words in troubles.items() if seal not in whole]
    return Thread(list(dict.fromkeys(results)), unread)


def _codes(text: str) -> Iterator[tuple[re.Match[str], str, int]]:
    """Yield each code's start, the digits from there to the next code, and the number of its line."""
    line, counted = 1, 0
    for count, (start, following) in enumerate(pairwise([*_START.finditer(text), None])):
        assert start
        if count == MAX_CODES:
            raise InputError(f"it has more than {MAX_CODES:,} codes: bring it in parts")
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        rest = text[start.end() : following.start() if following else None][:200_000]
        # Mail breaks lines and quotes them with >, so only letters and digits count.
        yield start, re.sub("[^0-9A-Za-z]", "", rest).upper().translate(_TO_PYTHONS), line


def _after_what(text: str, at: int) -> str:
    """Return the words before a code, which mostly name its sender."""
    lines = (one_line(line).strip("> ") for line in reversed(text[max(0, at - 300) : at].split("\n")))
    before = next(filter(None, lines), "")
    return (
        f", after “{before if len(before) <= 70 else before[:69] + '…'}”,"
        if before and not has_codes(before)
        else ""
    )


def _bytes_of(digits: str, count: int) -> bytes:
    needed = -(-8 * count // 5)
    with suppress(ValueError):
        if len(digits) >= needed:
            return (int(digits[:needed], 32) >> (5 * needed - 8 * count)).to_bytes(count)
    raise _Damaged("is cut short or changed")


def _body_of(digits: str) -> bytes:
    seal = _bytes_of(digits, _SEAL)
    body = _bytes_of(digits, _SEAL + int.from_bytes(seal[4:]))[_SEAL:]
    if zlib.crc32(body) != int.from_bytes(seal[:4]):
        raise _Damaged("is cut short or changed")
    return body


def _results_in(body: bytes) -> list[SentResult]:
    stream, nonsense = BytesIO(body), _Damaged("was not made by one of our pages")

    def take(count: int) -> bytes:
        if len(taken := stream.read(count)) < count:
            raise nonsense
        return taken

    def text() -> str:
        return one_line(take(take(1)[0]).decode(errors="replace"))

    kind, key, title, count = take(1)[0], take(KEY_LENGTH // 2).hex(), text(), take(1)[0]
    numbers = tuple(take(count) if kind else range(1, count + 1))
    homework = Homework(bool(kind), key, title, numbers)
    day, results = date(1970, 1, 1) + timedelta(int.from_bytes(take(2))), []
    while stream.tell() < len(body):
        device, name, halves = take(2).hex(), text(), take((count + 1) // 2).hex()[:count]
        marks = tuple(int(half, 16) - 1 for half in halves)
        if kind > 1 or not marks or max(marks) > best_mark(homework.is_lesson):
            raise nonsense
        if not name:
            raise _Damaged("has no name that can be shown")
        results.append(SentResult(homework, name, day, marks, device))
    if not results:
        raise nonsense
    return results
