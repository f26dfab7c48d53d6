import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.formats.text import decode

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("mark", ["", "\ufeff", "\ufeff\ufeff"], ids=["no mark", "mark", "two marks"])
@pytest.mark.parametrize("text", ["3", "Łódź ♞\n8\n", "骑士\n８\u3000０，０\n", '{"size": 8}'])
def test_unicode_with_or_without_a_mark(text, mark, encoding):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["gbk", "cp932", "cp950"])
@pytest.mark.parametrize("text", ["中文\n８\n０ ０\n", "0，0\n", "7\u30000\n", "（1 2）\n"])
def test_east_asian_code_pages_are_known_by_their_numbers(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["Größe “8” – 5 €", "0\xa00", "¡¡Hola!! £5", "élève 3"])
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"a\r\nb\rc\n", "a\nb\nc\n"),
        (b"1\r\n\x1a", "1\n"),
        (b"1\x1a\x1a\r\n", "1"),
        (b"1\x1a2", "1\x1a2"),
        (codecs.BOM_UTF8 + "Łódź".encode() + b"\xa08", "Łódź\xa08"),
        (b"caf\xe9\n" + "８，０".encode(), "café\n８，０"),
        ("8\n".encode("utf-16") + b"\x1a", "8\n"),
        ("8".encode("utf-16") + b"\n", "8"),
        (codecs.BOM_UTF16_LE + b"1\x002", "1\ufffd"),  # cut short: the 2 must not vanish
        (b"a long line with one \0 in it", "a long line with one \0 in it"),
        (b"\x81", "\ufffd"),
    ],
)
def test_line_ends_and_stray_bytes(data, text):
    assert decode(data) == text


@given(st.sampled_from([b"", *("\ufeff".encode(name) for name in ["utf-8", *WIDE])]), st.binary())
def test_any_bytes_give_text_that_can_be_printed(mark, data):
    text = decode(mark + data)
    assert "\r" not in text
    assert text.encode().decode() == text  # no lone surrogates
