"""Reading the TOML of a lesson or an assignment, with advice for the slips that people make in it."""

import re
import tomllib

from explorer.errors import InputError
from explorer.formats.fields import Fields

MAX_LENGTH = 500_000

_STRING_OR_COMMENT = re.compile(
    r"""
    "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5} | " (?: [^"\\\n]++ | \\. )*+ "?
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5} | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.DOTALL | re.VERBOSE,
)
# Advice by what tomllib says, or else by what the line holds.
_TOML_ADVICE = {
    r"[=,\[]\s*[“”„‘’«]|^\s*[“„]": 'use straight quotes ("), not curly ones',
    "Cannot overwrite|Cannot declare": "a key appears twice, or a line [[step]] is missing",
    "Invalid value": "put text in quotes, and write true and false in lower case",
    "Illegal character '.n'": 'close the quotes, or put text of several lines between """ and """',
    "Unescaped|Invalid hex": "write a backslash twice",
    r"inline table|[{,]\s*$": "keep { } on one line, with commas between its keys",
    "after a statement": 'write a quote inside text as \\"',
}


def plain_spaces(text: str) -> str:
    """Return the text without pasted spaces, which TOML refuses outside quotes."""
    return re.sub("[\xa0\u202f\u3000]", " ", text)


def without_strings(text: str) -> str:
    """Return a text as long, in which nothing within quotes can be taken for TOML's own signs."""
    return _STRING_OR_COMMENT.sub(lambda found: found[0][0] + "x" * (len(found[0]) - 1), plain_spaces(text))


def parse_toml(text: str) -> Fields:
    if len(text) > MAX_LENGTH:
        raise InputError(f"it can have up to {MAX_LENGTH:,} characters")
    text = plain_spaces(text)
    if re.search(r"(?:\.[ \t]*+[\w-]++[ \t]*+){4}", _STRING_OR_COMMENT.sub("x", text)):
        raise InputError("a key has too many dots in it")  # tomllib is quadratic in their number
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(str(error), text) from None
    except (ValueError, RecursionError):
        raise InputError("the TOML is nested too deeply, or has a number that is too long") from None


def _toml_error(message: str, text: str) -> InputError:
    where = re.search(r"at line (\d+), column \d+\)$", message)
    lines = text.rstrip().split("\n")[: int(where[1]) if where else None]
    step = sum(line.replace(" ", "").lstrip().startswith("[[step]]") for line in lines)
    clues = f"{message[:200]}\n{lines[-1][:200]}"
    advice = [advice for clue, advice in _TOML_ADVICE.items() if re.search(clue, clues, re.M)]
    place = [f"step {step}"] if step else []
    return InputError(": ".join([*place, "broken TOML", message[:200], *advice[:1]]))
