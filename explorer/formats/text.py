"""Bytes to text, however an editor saved them."""

import codecs
import re
from itertools import islice

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_WIDE = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
_EAST_ASIAN = ("gb18030", "cp932", "cp950")  # GBK, Shift-JIS and Big5


def decode(data: bytes) -> str:
    """The text, with LF line ends and without a byte-order mark or a final Ctrl-Z. Never raises.

    >>> decode("8\\r\\n".encode("utf-16")), decode(b"caf\\xe9")
    ('8\\n', 'café')
    """
    encoding = _wide_encoding(data)
    text = _decode_wide(data, encoding) if encoding else _decode_narrow(data)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1a" in text and text.rstrip().endswith("\x1a"):
        return text.rstrip().rstrip("\x1a")
    return text


def has_unknown_words(data: bytes) -> bool:
    """Whether whole words are in an old code page, such as GBK, which `decode` cannot tell from others."""
    words = () if _wide_encoding(data) else re.findall(rb"[\x80-\xff]{4,}", data)
    return any("\ufffd" in word.decode("utf-8", "replace") for word in words)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark, or else by reading as plain characters where NULs stand."""
    for encoding, mark in _WIDE.items():
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    if b"\0" not in head:
        return None

    def plain_share(encoding: str) -> float:
        sample = head.decode(encoding, "ignore")
        if not sample or "\0" in sample:
            return 0
        return len(re.findall("[\t\n\r -~！-～]", sample)) / len(head.decode(encoding, "replace"))

    best = max(_WIDE, key=plain_share)
    return best if plain_share(best) >= 0.25 else None


def _decode_wide(data: bytes, encoding: str) -> str:
    if len(data) % 2 and data.endswith((b"\n", b"\x1a")):
        data = data[:-1]  # added by a tool that thinks in single bytes
    return data.decode(encoding, "replace")


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
    if b"\0" in data:
        return data.decode("latin-1")  # not text at all, so take the quickest way
    if encoding := _east_asian_encoding(data):
        return data.decode(encoding, "replace")
    # Keep what is UTF-8 and read each other byte as Windows-1252. That serves a whole Western
    # file, and also a UTF-8 file with a title or a no-break space pasted in from elsewhere.
    strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
    ascii_as_it_is = {code: chr(code) for code in range(128)}  # translate() is slow on a missing key
    return data.decode("utf-8", "surrogateescape").translate(ascii_as_it_is | strays)


def _east_asian_encoding(data: bytes) -> str | None:
    """The code page in which the bytes spell full-width digits, or full-width punctuation by a digit.

    Words alone cannot tell these code pages from each other or from a Western one.
    """
    runs = islice(re.finditer(rb"[\x80-\xff][^\r\n]{0,200}", data), 1000)
    sample = b"\n".join(data[max(0, run.start() - 1) : run.end()] for run in runs)

    def evidence(encoding: str) -> int:
        return len(re.findall(r"[０-９]|\d[，、；）\u3000]|[（\u3000]\d", sample.decode(encoding, "replace")))

    best = max(("utf-8", *_EAST_ASIAN), key=evidence)  # the first wins a tie
    return best if best in _EAST_ASIAN else None
