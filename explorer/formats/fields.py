"""Checked reading of the tables that JSON and TOML files give."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

from explorer.solver.errors import InputError, quoted

Fields = Mapping[str, object]
Value = TypeVar("Value")

_KINDS: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table in { }",
}


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def field(fields: Fields, key: str, kind: type[Value], default: Value) -> Value:
    value = fields.get(key)
    if value is None:
        return default
    if type(value) is not kind:  # exactly, since True is an int
        raise InputError(f"{key} must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def check_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        close = get_close_matches(word[:40].lower(), list(known), 1)
        advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
        raise InputError(f"{quoted(word)} is not a known {what}: {advice}")


def check_keys(fields: Fields, known: Collection[str]) -> None:
    for key in fields:
        check_known(key, known, "key")


def check_version(fields: Fields, newest: int) -> None:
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
