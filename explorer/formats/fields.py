"""Checked reading of the tables that JSON and TOML files give."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

from explorer.errors import InputError, quoted
from explorer.words import run_together

Fields = Mapping[str, object]
Value = TypeVar("Value")

_TYPE_NAMES: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table in { }",
}
_MAX_WORD = 100
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in Indian scripts
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # not NFKC, which reads 8² as 82
# Strings are matched so that what stands in them is left alone.
_JSON_SLIP = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|//.*|,(?=(?:\s++|//.*+)*+[\]}])')


def parse_json(text: str, table: Callable[[list[tuple[str, object]]], Fields] = dict) -> object:
    """Return the value of JSON as people edit it: with // comments, no-break spaces and spare commas."""
    text = _JSON_SLIP.sub(lambda match: match[1] or " ", text.replace("\xa0", " "))
    try:
        return json.loads(text, object_pairs_hook=table)
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}, column {error.colno}: broken JSON ({error.msg.removesuffix(' at')})"
        is_curly = text.startswith(tuple("“”„‘’«'"), error.pos)
        raise InputError(f'{fault}: use straight double quotes (")' if is_curly else fault) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or has a number that is too long") from None


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Return a table for `parse_json`. Of a key that is written twice, JSON itself would drop the first."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError(f"the key {quoted(key)} appears twice")
        fields[key] = value
    return fields


def tidy(word: str) -> str:
    """Return a short typed value in plain lower case, with single spaces, and 6 for ٦."""
    if len(word) > _MAX_WORD:
        raise InputError(f"{quoted(word)} is too long")
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), word.translate(_FULL_WIDTH))
    return " ".join(plain.lower().split())


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def field(fields: Fields, key: str, kind: type[Value], default: Value) -> Value:
    """Return the value of a key, which must be of this kind, or the default if it is absent or null."""
    value = fields.get(key)
    if value is None:
        return default
    if type(value) is not kind:  # exactly, since True is an int
        if isinstance(value, str) and kind in (int, bool):
            raise InputError(f"{key} must be {_TYPE_NAMES[kind]}, without quotes, not {quoted(value)}")
        raise InputError(f"{key} must be {_TYPE_NAMES[kind]}, not {quoted(value)}")
    return value


def word_field(fields: Fields, key: str, default: str) -> str:
    written = field(fields, key, str, default)
    with within(key):
        return tidy(written)


def one_line(text: str) -> str:
    """Return a typed name or title, with single spaces and nothing invisible."""
    shown = "".join(
        sign for sign in " ".join(run_together(text).split()) if sign.isprintable() or sign in _JOINERS
    )
    return unicodedata.normalize("NFC", " ".join(shown.split())).strip(_JOINERS)


def check_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        close = get_close_matches(word[:40].lower(), list(known), 1)
        advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
        raise InputError(f"{quoted(word)} is not a known {what}: {advice}")


def check_keys(fields: Fields, known: Collection[str]) -> None:
    for key in fields:
        check_known(key, known, "key")


def checked_version(fields: Fields, newest: int) -> int:
    if fields.get("version") is None:
        raise InputError(f"the format version is missing: give the key version the value {newest}")
    version = field(fields, "version", int, 0)
    if version > newest:
        raise InputError(
            f"it has format version {quoted(version)}, and this program reads up to {newest}: "
            "open it with a newer Knight Explorer"
        )
    if version < 1:
        raise InputError(f"there is no format version {quoted(version)}")
    return version
