"""Other scripts than the Latin: their order, their shapes and their breaks, in the window and in a PDF."""

from unicodedata import normalize

import numpy as np
import pygame
import pypdfium2 as pdfium
import pytest

from explorer.errors import InputError
from explorer.ui.fonts import RULER
from explorer.ui.painter import paint
from explorer.view.pdf import Pdf
from explorer.view.scripts import directed, reads_leftwards
from explorer.view.shapes import Text
from explorer.view.svg import to_svg
from explorer.view.text import VECTOR_RULER, Font

SIZE, PAGE, LEFT = 60, (900, 140), 20


def line(text, font=Font.REGULAR):
    return Text(text, LEFT, PAGE[1] / 2, VECTOR_RULER.measure(text, SIZE, font), SIZE, font, (0, 0, 0))


def pdf_of(*pages):
    pdf = Pdf(PAGE, 1, "Title")
    for text in pages:
        pdf.add_page([line(text)])
    return pdf.finish()


def on_paper(text):
    return pdfium.PdfDocument(pdf_of(text))[0].render(1, grayscale=True).to_numpy().squeeze() < 128


def in_the_window(text):
    surface = pygame.Surface(PAGE, depth=32)
    surface.fill("white")
    paint(surface, [line(text)])
    return pygame.surfarray.array_red(surface).T < 128


def stretches(ink):
    """The first column and the one after the last, of each stretch that has ink."""
    return np.flatnonzero(np.diff(ink.any(axis=0), prepend=False)).reshape(-1, 2) if ink.any() else []


def shapes_in(ink):
    return [ink[:, first:stop] for first, stop in stretches(ink)]


def is_like(shape, other):
    """Their ink lies within two pixels of each other's."""
    width = max(shape.shape[1], other.shape[1]) + 2
    one, two = (np.pad(it, ((0, 0), (2, width - it.shape[1]))) for it in (shape, other))

    def around(ink):
        return np.any([np.roll(ink, (y, x), (0, 1)) for y in range(-2, 3) for x in range(-2, 3)], axis=0)

    return not (one & ~around(two)).any() and not (two & ~around(one)).any()


everywhere = pytest.mark.parametrize("ink_of", [on_paper, in_the_window])


@everywhere
def test_arabic_letters_join(ink_of):
    assert len(stretches(ink_of("تسليم"))) == 1
    assert len(stretches(ink_of("\u200c".join("تسليم")))) == 5


@everywhere
def test_hindi_has_its_conjuncts_and_the_short_i_comes_first(ink_of):
    def width(text):
        return np.ptp(stretches(ink_of(text)))

    assert width("क्ष") < 0.7 * width("क्\u200cष")
    ink = ink_of("कि")
    ((first, stop),) = stretches(ink)
    top = np.flatnonzero(ink.any(axis=1))[0]
    assert np.flatnonzero(ink[top + 10])[0] < first + (stop - first) / 4  # its hook rises from the left
    assert stop - first < 1.2 * SIZE  # and there is no dotted circle


@everywhere
def test_a_painter_puts_hebrew_in_order_with_its_squares_numbers_and_brackets(ink_of):
    seen = shapes_in(ink_of("ש e4 ( ם 1 2 ) ס"))
    expected = [shape for sign in "ס(21ם)e4ש" for shape in shapes_in(ink_of(sign))]
    assert len(seen) == len(expected) and all(map(is_like, seen, expected))
    assert not is_like(*shapes_in(ink_of("( )")))


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("6 מהלכים", ["מהלכים"[::-1], " 6"]),
        ("מהלך 12", ["12 ", "מהלך"[::-1]]),
        ("אב e4 גד.", [".", "גד"[::-1], " e4 ", "אב"[::-1]]),
        ("e4 אב.", [".", "אב"[::-1], " e4"]),
        ("אב is taken.", ["אב"[::-1], " is taken."]),
        ("אב \xa0pop()\xa0 גד", ["גד"[::-1], " \xa0pop()\xa0 ", "אב"[::-1]]),
        ("A → אב → גד → B", ["A → ", "אב"[::-1], " → ", "גד"[::-1], " → B"]),
        ("אב → A → B → גד", ["גד"[::-1], " ← B ← A ← ", "אב"[::-1]]),
        (directed("BFS.", is_leftward=True), [".BFS"]),
        (directed("אב.", is_leftward=False), ["אב"[::-1], "."]),
    ],
)
def test_a_line_is_seen_in_the_right_order(text, from_the_left):
    assert "".join(cluster.letters for cluster in Font.REGULAR.shaped(text)) == "".join(from_the_left)


TEXTS = ["骑士跳到 e4。", "ナイトの動き", "나이트 이동", "السَّلَامُ والله", "הפָּרָשׁ קופץ", "क्षत्रिय की शक्ति"]


@everywhere
@pytest.mark.parametrize("text", TEXTS[1:])
def test_a_line_is_as_wide_as_it_was_measured(ink_of, text):
    ends, right = stretches(ink_of(text)), LEFT + line(text).width
    assert LEFT - 3 <= ends.min() < LEFT + SIZE / 4 and right - SIZE / 4 < ends.max() <= right + 3
    assert RULER.measure(text, SIZE, Font.REGULAR) == pytest.approx(line(text).width, abs=1)


def test_a_pdf_stays_small_and_the_same_and_its_text_can_be_copied():
    data = pdf_of(*TEXTS, *TEXTS)
    for page, text in zip(pdfium.PdfDocument(data), 2 * TEXTS, strict=True):
        assert normalize("NFC", page.get_textpage().get_text_range()) == normalize("NFC", text)
    assert len(data) < 40_000 and data == pdf_of(*TEXTS, *TEXTS)


def test_japanese_and_chinese_have_their_own_forms_of_a_sign():
    chinese, japanese = (shapes_in(on_paper(text))[0] for text in ("直 角", "直 に"))
    assert not is_like(chinese, japanese)


def test_a_letter_that_no_font_has_is_named():
    with pytest.raises(InputError, match=r"骑士 🐴.* has .*U\+1F434"):
        pdf_of("骑士 🐴")


def test_an_svg_says_which_way_a_line_runs():
    assert ["direction='rtl'" in to_svg([line(text)], PAGE, "") for text in ("e4 אב.", "At אב.")] == [1, 0]
    assert not reads_leftwards("")


@pytest.mark.parametrize("ruler", [RULER, VECTOR_RULER])
def test_lines_break_where_their_script_allows(ruler):
    chinese, korean, hindi = (
        "把马跳到（中心）的e4格，再回到“起点”。好吗？",
        "나이트를 가장 적은 수로 옮기세요",
        "क्षत्रि" * 9,
    )
    for width in range(85, 200, 6):
        lines = ruler.wrap(chinese, 20, Font.REGULAR, width)
        assert "".join(lines) == chinese
        assert not [it for it in lines if it[0] in "），。？”4" or it[-1] in "（“"]
        assert all(ruler.measure(it, 20, Font.REGULAR) <= width for it in lines)
        assert " ".join(ruler.wrap(korean, 20, Font.REGULAR, width)) == korean
        assert all(it.startswith(("क्ष", "त्रि")) for it in ruler.wrap(hindi, 20, Font.REGULAR, width))
