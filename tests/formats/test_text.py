import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import open_document
from explorer.formats.text import decode
from tests.formats.samples import lesson_text

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
# The library's own first choice is wrong for each of these.
UNLIKE_PROSE = ["S█G\n █ \n", "1. e4 ♞f6 ± ½-½", "!?", '{"title": "ÇÖZÜM"}', '{"title": "Jäävät"}']


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("mark", ["\ufeff", "\ufeff\ufeff"], ids=["mark", "two marks"])
@pytest.mark.parametrize("text", ["3", "Łódź ♞\n8\n", "骑士\n８\u3000０，０\n", '{"size": 8}'])
def test_unicode_with_a_mark(text, mark, encoding):
    assert decode((mark + text).encode(encoding)) == text


@given(
    st.sampled_from(UNLIKE_PROSE)
    | st.text("#.@T █\xa0\n")
    | st.text(st.characters(categories=("L", "N", "P", "S")))
)
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("encoding", "title", "text"),
    [
        ("cp1251", "Ход коня", "Конь стоит в углу доски. Сколько ходов ему нужно?"),
        ("gbk", "骑士的走法", "骑士站在棋盘的角落。它需要走几步？"),
        ("gbk", "第一课", "骑士"),
        ("cp1252", "Lição", "O cavalo não está na posição. Quantas opções há?"),
        ("cp1252", "Springaren", "Hur många drag behövs för att nå målet? The prize is £5."),
        ("cp932", "ナイト", "ナイトは盤の隅にいます。何手必要ですか。"),
        ("cp1256", "الحصان", "يقف الحصان في الزاوية. كم نقلة يحتاج؟"),
        ("cp1252", "Größe", "Der Springer steht in der Ecke. Wie viele Züge braucht er für den Weg?"),
        ("cp1252", "Le cavalier", "Le cavalier est à côté de l’arrivée. Où va-t-il après ça ?"),
    ],
)
def test_a_lesson_in_an_old_code_page_opens(tmp_path, encoding, title, text):
    (tmp_path / "a.toml").write_text(lesson_text({"text": text}, title=title), encoding=encoding)
    lesson = open_document(tmp_path / "a.toml")
    assert (lesson.title, lesson.steps[0].text) == (title, text)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"a\r\nb\rc\n", "a\nb\nc\n"),
        (b"1\r\n\x1a", "1\n"),
        (b"1\x1a\r\n", "1"),
        (b"1\x1a2", "1\x1a2"),
        (b"a long line with one \0 in it", "a long line with one \0 in it"),
    ],
)
def test_line_ends_and_stray_bytes(data, text):
    assert decode(data) == text


@given(st.sampled_from([b"", *("\ufeff".encode(name) for name in ["utf-8", *WIDE])]), st.binary())
def test_any_bytes_give_text_that_can_be_printed(mark, data):
    text = decode(mark + data)
    assert "\r" not in text
    assert text.encode().decode() == text  # no lone surrogates
