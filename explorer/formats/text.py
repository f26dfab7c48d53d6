"""Bytes to text, however an editor saved them."""

from math import inf

# One code page for each script. Of two, such as cp1250 and cp1252, the wrong one wins as often as not.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("cp1251", "cp1252", "cp1253", "cp1256", "gb18030", "cp932"),
]


def decode(data: bytes) -> str:
    """Return the text, with LF line ends and without a byte-order mark or a final Ctrl-Z.

    >>> decode("8\\r\\n".encode("utf-16")), decode("S█G".encode())
    ('8\\n', 'S█G')
    """
    from charset_normalizer import from_bytes  # only now, to keep the start quick

    matches = from_bytes(
        data, chunk_size=2048, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    # The library ranks by how much a text looks like prose, and a maze does not. So UTF-8 goes first.
    in_utf_8 = [match for match in matches if match.encoding in ("ascii", "utf_8") and "\0" not in str(match)]
    best = next(iter(in_utf_8 or matches), None)
    text = str(best).lstrip("\ufeff") if best else "\0"  # as every reader knows what is not text
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a\n").removesuffix("\x1a")


def is_plain(text: str) -> bool:
    """Return whether it is neither binary nor rich text."""
    return "\0" not in text and not text.startswith("{\\rtf")
