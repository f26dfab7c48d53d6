"""Tables as Excel opens them."""

import csv
from collections.abc import Iterable
from io import StringIO


def as_csv(rows: Iterable[Iterable[str | int]]) -> bytes:
    """Return a table for Excel, which needs the byte-order mark to tell that it is UTF-8."""
    text = StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: str | int) -> str | int:
    """Return the cell so that it is neither run as a formula nor, in some countries, split at a semicolon."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace(";", ",")
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
