import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.ui import fonts
from explorer.ui.fonts import RULER
from explorer.ui.painter import paint
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect
from explorer.view.text import BODY, Font
from explorer.view.theme import LIGHT
from tests import eyes


@given(st.text(st.characters(max_codepoint=0x2FFF) | st.sampled_from("\0\ud800\u200b骑🐴"), max_size=6))
def test_any_text_can_be_drawn(text):
    drawing = Drawing(LIGHT, RULER)
    drawing.text(text, Rect(0, 0, 200, 30), BODY)
    paint(pygame.Surface((200, 30), depth=32), drawing.shapes)
    assert [shape.text for shape in drawing.shapes] == [text]


@pytest.mark.parametrize("letters", ["骑士", "나이", "שם", "سل", "कग"])
def test_other_scripts_need_no_font_of_the_system(letters, monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", pytest.fail)
    shapes = {pygame.image.tobytes(fonts.render(it, 20, Font.BOLD, LIGHT.ink), "RGBA") for it in letters}
    assert len(shapes) == 2  # boxes for missing letters would all look alike


def test_a_script_that_our_fonts_lack_comes_from_the_system():
    if not fonts._system_font("Ա"):
        pytest.skip("this system has no Armenian font")
    shapes = {pygame.image.tobytes(fonts.render(it, 20, Font.BOLD, LIGHT.ink), "RGBA") for it in "ԱԲ"}
    assert len(shapes) == 2


def test_a_line_never_breaks_inside_a_square_and_loses_nothing():
    text = "The frontiers meet on 21 squares: 14 from (0, 0) + 14 from (30, 50)."
    for width in range(200, 600, 7):
        lines = RULER.wrap(text, 18, Font.REGULAR, width)
        assert " ".join(lines) == text
        assert all(line.count("(") == line.count(")") for line in lines)


def test_the_number_in_a_hebrew_phrase_is_drawn_on_the_right():
    line, six = (fonts.render(text, 40, Font.BOLD, LIGHT.ink) for text in ("6 מהלכים", "6"))
    width = RULER.measure("6 מהלכים", 40, Font.BOLD)
    page = pygame.Surface((line.width + 40, 80), depth=32)
    page.fill(LIGHT.card)
    page.blit(line, (0, 40 - line.height // 2))
    page.fill(LIGHT.card, (0, 0, width - six.width, 80))
    assert eyes.number_at(page, (width - six.width / 2, 40), 20) == 6
