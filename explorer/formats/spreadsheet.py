"""Tables as Excel opens them."""

import csv
from collections.abc import Iterable
from io import StringIO


def as_csv(rows: Iterable[Iterable[str | int]]) -> bytes:
    """Numbers are whole, so no decimal sign is misread. The byte-order mark tells Excel that it is UTF-8."""
    text = StringIO()
    csv.writer(text).writerows([_as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _as_text(value: str) -> str:
    """A spreadsheet runs what begins like a formula. In some countries, a semicolon begins a new cell."""
    value = value.replace("; ", ", ").replace(";", ",")
    return f"'{value}" if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
