import quopri
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import open_document, parse_document
from explorer.cli import main
from explorer.errors import InputError
from explorer.formats.results import Homework, SentResult, parse_thread
from tests.codes import DAY, code, sealed

WEEK = Homework(False, "0123456789", "Week 3: forks, pins and ñ", (1, 2, 3, 4, 5))
LESSON = Homework(True, "abcdef0123", "层与队列", (2, 5, 100))
MAYA = SentResult(WEEK, "Maya", DAY, (3, 2, 1, 0, -1), "0001")
CODE = code(WEEK, {"Maya": MAYA.marks})


def wrapped(width, quote=""):
    return textwrap.indent("\n".join(CODE[at : at + width] for at in range(0, len(CODE), width)), quote)


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        f"[08/01/2027, 18:02] Maya’s mum: Ke1-e2!? here:{CODE}thanks 1234\n",
        f"成绩{CODE}。",
        CODE.lower(),
        f"Send the line that begins with KNX1- please!\nKNX1-\n> {CODE[5:]}",
        CODE.replace("-", "–"),
        CODE.replace("-", "-\u200b"),
        f"*{CODE}*",
        "KNX1-" + CODE[5:].replace("0", "O").replace("1", "l").replace("-", " "),
        wrapped(30),
        wrapped(30, "> > ").replace("\n", "\r\n"),
        quopri.encodestring(f"Grüße {CODE}".encode()).decode(),
        f"{CODE}\nYou replied to “{CODE[:30]}…”\n> {CODE}",
        f'{{"messages": [{{"text": "Maya\\n{CODE}"}}]}}',
    ],
)
def test_a_code_is_found_however_a_chat_or_a_mail_passes_it_on(text):
    assert parse_document(text) == ([MAYA], [])


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_a_saved_mail_gives_its_own_codes_and_those_attached(tmp_path, encoding):
    mail = EmailMessage()
    mail.set_content(f"<div>Grüße! {CODE[:30]}<wbr>{CODE[30:40]}&shy;{CODE[40:]}</div>", "html", cte=encoding)
    attached = code(LESSON, {"李雷": (4, 0, 2)}).encode()
    mail.add_attachment(attached, maintype="application", subtype="octet-stream", filename="result.txt")
    mail.add_attachment(b"\xff\xd8", maintype="image", subtype="jpeg")
    (path := tmp_path / "Homework.eml").write_bytes(bytes(mail))
    assert open_document(path) == ([MAYA, SentResult(LESSON, "李雷", DAY, (4, 0, 2), "0001")], [])


def test_no_changed_or_missing_letter_gives_a_wrong_result():
    for at in range(5, len(CODE) - 1):  # the last letter has bits to spare
        if CODE[at] != "-":
            for other in ("", "7" if CODE[at] != "7" else "8"):
                results, troubles = parse_thread(f"Hi\nMaya: 6 stars\n{CODE[:at]}{other}{CODE[at + 1 :]}")
                assert not results
                assert troubles == ["The code on line 3, after “Maya: 6 stars”, is cut short or changed."]


def test_a_code_that_is_cut_short_does_not_swallow_the_next():
    results, troubles = parse_thread(f"{code(WEEK, {'Ben': MAYA.marks})[:40]}\n{CODE}\nKNX2-ABC", "chat.txt")
    assert results == [MAYA]
    assert troubles == [
        "The code on line 1 of chat.txt is cut short or changed.",
        "The code on line 3 of chat.txt needs a newer Knight Explorer.",
    ]


@pytest.mark.parametrize("children", [{}, {"Ben": (4, 0, 0, 0, 0)}, {"\u200b": MAYA.marks}, {"Ben": (1,)}])
def test_a_code_that_no_page_would_make_is_named(children):
    results, troubles = parse_thread(code(WEEK, children))
    assert not results and len(troubles) == 1


@given(st.binary(max_size=40))
def test_any_sealed_bytes_are_a_result_or_a_trouble(body):
    results, troubles = parse_thread(sealed(b"\0" * 6 + body))
    assert bool(results) != bool(troubles)


def test_too_many_codes_are_refused():
    with pytest.raises(InputError, match="more than 5,000 codes"):
        parse_thread("KNX1-" * 2_000_000)


def test_a_command_says_where_codes_belong(tmp_path, capsys):
    (path := tmp_path / "chat.txt").write_text(CODE)
    assert main(["route", str(path)]) == 2 and "holds result codes" in capsys.readouterr().err
