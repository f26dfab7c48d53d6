import pytest

from explorer.board.square import Size
from explorer.errors import InputError
from explorer.formats.scenes import parse_size, parse_square


@pytest.mark.parametrize(
    "text", ["e4", " E4\n", "e 4", "ｅ４", "4,3", "(4, 3)", "[4;3]", "4 3", "（４，３）", "4,\xa03"]
)
def test_ways_to_type_a_square(text):
    assert parse_square(text, Size(8, 8)) == (4, 3)


@pytest.mark.parametrize("text", ["", "e", "43", "4.3", "4,3,2", "e4 e5", "1²,3", "1_0,3"])
def test_what_is_not_a_square(text):
    with pytest.raises(InputError, match="is not a square"):
        parse_square(text, Size(100, 100))


@pytest.mark.parametrize("text", ["a0", "a9", "i1", "8,0", "-1,0", "−1,0"])
def test_a_square_off_the_board_names_the_range(text):
    with pytest.raises(InputError, match=r"from 0 to 7 \(a1 to h8\)"):
        parse_square(text, Size(8, 8))


@pytest.mark.parametrize("text", ["12", " 12 ", "12x12", "12 × 12", "１２"])
def test_ways_to_type_a_size(text):
    assert parse_size(text) == (12, 12)


@pytest.mark.parametrize("text", ["", "0", "-8", "2001", "8x0", "8x9x2", "3x2001", "8²", "8.5", "1,000"])
def test_what_is_not_a_size(text):
    with pytest.raises(InputError, match="from 1 to 2000"):
        parse_size(text)


def test_a_letter_that_only_looks_latin_is_told_so():
    with pytest.raises(InputError, match="must be a Latin one"):
        parse_square("\N{CYRILLIC SMALL LETTER ES}4", Size(8, 8))


@pytest.mark.parametrize("text", ["12x5", "12 × 5", "12X5", "12*5", "12 by 5"])
def test_a_rectangle_is_its_width_and_then_its_height(text):
    assert parse_square("l5", parse_size(text)) == (11, 4)
    with pytest.raises(InputError, match="off the 12 × 5 board: x runs from 0 to 11, and y from 0 to 4"):
        parse_square("a6", parse_size(text))
