from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.ui import fonts
from explorer.ui.fonts import RULER, visual_order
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


@pytest.mark.parametrize("letters", ["骑士", "שם", "سل"])
def test_a_script_that_our_font_lacks_comes_from_the_system(letters):
    if not any(fonts._has(path, letters[0]) for path in fonts._system_fonts()):
        pytest.skip("this system has no font for the script")
    shapes = {pygame.image.tobytes(fonts.render(it, 20, Font.BOLD, LIGHT.ink), "RGBA") for it in letters}
    assert len(shapes) == 2  # boxes for missing letters would all look alike
    assert Path(fonts._stand_in(letters[0])[0]).is_file()


def test_a_line_never_breaks_inside_a_square_and_loses_nothing():
    text = "The frontiers meet on 21 squares: 14 from (0, 0) + 14 from (30, 50)."
    for width in range(200, 600, 7):
        lines = RULER.wrap(text, 18, Font.REGULAR, width)
        assert " ".join(lines) == text
        assert all(line.count("(") == line.count(")") for line in lines)


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("6 מהלכים", ["מהלכים"[::-1], " 6"]),
        ("מהלך 12", ["12 ", "מהלך"[::-1]]),
        ("骑士 אב גד.", ["骑士 ", "אב גד"[::-1], "."]),
        ("אב e4 גד.", [".", "גד"[::-1], " e4 ", "אב"[::-1]]),
        ("אב (גד)", ["(", "גד"[::-1], ") ", "אב"[::-1]]),
        ("f((x)) אב", ["f((x)) ", "אב"[::-1]]),
    ],
)
def test_text_that_reads_leftwards_is_seen_in_the_right_order(text, from_the_left):
    assert visual_order(text) == "".join(from_the_left)


def test_the_number_in_a_hebrew_phrase_is_drawn_on_the_right():
    line, six = (fonts.render(text, 40, Font.BOLD, LIGHT.ink) for text in ("6 מהלכים", "6"))
    page = pygame.Surface((line.width + 40, 80), depth=32)
    page.fill(LIGHT.card)
    page.blit(line, (0, 40 - line.height // 2))
    page.fill(LIGHT.card, (0, 0, line.width - six.width, 80))
    assert eyes.number_at(page, (line.width - six.width / 2, 40), 20) == 6
