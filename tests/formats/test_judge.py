import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.errors import InputError
from explorer.formats.judge import Scenario, parse_judge
from explorer.formats.text import decode

SAMPLE = "3\n8\n0 0\n7 0\n100\n0 0\n30 50\n10\n1 1\n1 1\n"
SCENARIOS = [(8, (0, 0), (7, 0)), (100, (0, 0), (30, 50)), (10, (1, 1), (1, 1))]
FULL_WIDTH = SAMPLE.translate(str.maketrans("0123456789 ", "０１２３４５６７８９，"))


def refusal(text, **options):
    with pytest.raises(InputError) as caught:
        parse_judge(text, **options)
    return str(caught.value)


def test_a_judge_file_is_a_sequence_of_scenarios():
    judge = parse_judge(SAMPLE)
    assert (len(judge), list(judge), judge.warning) == (3, SCENARIOS, None)
    assert judge[-2] == Scenario(size=100, start=(0, 0), end=(30, 50))
    assert next(judge.rows()) == (8, 0, 0, 7, 0)
    assert len(parse_judge("0\n")) == 0


@pytest.mark.parametrize(
    "data",
    [
        *(SAMPLE.replace("\n", end).encode() for end in ["\r\n", "\r", "\r\r\n", "\n\n", " ", ",", "\u2028"]),
        *(SAMPLE.replace(" ", gap).encode() for gap in ["\t", ", ", ";", "\xa0", "\u3000", "、", "\u200b "]),
        *(SAMPLE.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
        *(FULL_WIDTH.encode(name) for name in ["utf-8", "utf-16", "utf-16-le", "gbk", "cp932"]),
        SAMPLE.replace(" ", "\xa0").encode("cp1252"),
        SAMPLE.encode() + b"\x1a",
        b'[3, [8, (0,0), (7,0)], {100, "0,0", "30,50"}, [010, +1, 1, 1, 1]]',
    ],
)
def test_files_as_people_save_them(data):
    assert list(parse_judge(decode(data))) == SCENARIOS


@pytest.mark.parametrize(
    "title",
    [
        *(title.encode() for title in ["POJ 1915", "Test 3", "3 cases", "\n\n# 1.4", "2024-12-25", "====="]),
        b"size,x1,y1,x2,y2",
        "骑士 第１题".encode("gbk"),
        "ナイトの表 3".encode("cp932"),
        "Größe… 3".encode("cp1252"),
        "Ход коня".encode("cp1251"),
        "나이트".encode("euc-kr"),
    ],
)
def test_a_title_in_any_encoding(title):
    assert list(parse_judge(decode(title + b"\r\n" + SAMPLE.encode()))) == SCENARIOS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" /", "line 1: the input is empty"),
        ("Knights", "line 1: the count must be a whole number, not 'Knights'"),
        ("one/8/0 0/7 0", "line 1: the count must be a whole number, not 'one'"),
        ("/1.0/8/0 0/7 0", "line 2: the count must be a whole number, not '1.0'"),
        ("Test 1/8/0 0/7 0", "line 1: the count must be a whole number, not 'Test 1'"),
        ("Test 1 8 0 0 7 0", "line 1: the count must be a whole number, not 'Test'; a title takes one line"),
        ("Test/Two/1/8/0 0/7 0", "line 2: the count must be a whole number, not 'Two'; a title takes one"),
        ("1 8 0 0 7 O/1 8 0 0 7 0", "line 1, scenario 1: the end's y must be a whole number, not 'O'"),
        ("8/0 0/7 0", "line 1: the count is missing; it should be 1"),
        ("-1/8/0 0/7 0", "line 1: the count must be 0 or more, not -1"),
        ("2/8/0 0/7 0", "line 1: the count is 2, but scenario 2 is missing"),
        ("2/8/0 0/7 0/8/0 0", "line 6, scenario 2: the count is 2, but the input ends after 3 of its 5"),
        ("1/8/0 0/7 0/8/0 0/7 0", "line 5, scenario 2: the count is 1, but more numbers follow"),
        ("2/8/0/7 0/8/0 0/7 0", "line 3, scenario 1: the start takes 2 numbers, not 1"),
        ("2/8/0 0/7,5 0/8/0 0/7 0", "line 4, scenario 1: the end takes 2 numbers, not 3"),
        ("2/8 0 0 7/8 0 0 7 0/8 0 0 7 0", "line 2, scenario 1: a scenario takes 5 numbers, not 4"),
        ("1/1,000/0 0/7 0", "line 2, scenario 1: the side takes 1 number, not 2; if '1,000' is one number"),
        ("1,000/8/0 0/7 0", "line 1: the count takes 1 number, not 2; if '1,000' is one number"),
        ("1/8/0 0/7 0/END", "line 5: 'END' comes after the last scenario"),
        ("Test//1/8/a1/h1", "line 5, scenario 1: the start's x must be a whole number, not 'a1'"),
        *(
            (f"1/{word}/0 0/7 0", f"line 2, scenario 1: the side must be a whole number, not {word!r}")
            for word in ["8.0", "1e3", "1_0", "10²", "8x8", "8-", "--8", "8\x1a"]
        ),
        ("1/0/0 0/0 0", "line 2, scenario 1: the side must be from 1 to 1,000,000,000, not 0"),
        ("1/-8/0 0/0 0", "line 2, scenario 1: the side must be from 1 to 1,000,000,000, not -8"),
        ("1/8/0 −1/7 0", "line 3, scenario 1: the start (0, -1) is off the 8 × 8 board"),
        ("1/8/8 0/0 9", "line 4, scenario 1: the end (0, 9) is off the 8 × 8 board"),
        ("1/8/0 0/0 99999999999", "line 4, scenario 1: the end's y, '99999999999', is out of range"),
        ("2000000000/8/0 0/7 0", "line 1: the count is 2000000000, but scenario 2 is missing"),
        ("1/8/0 0/7 −99999999999", "line 4, scenario 1: the end's y, '−99999999999', is out of range"),
        ("1/8\0", "line 2: a NUL byte"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    assert refusal(text.replace("/", "\n")).startswith(message)


@pytest.mark.parametrize("text", ["9" * 10**6, "1\n" + "9" * 10**6, "x" * 10**6], ids=["count", "side", "x"])
def test_a_huge_word_gets_a_short_message(text):
    assert len(refusal(text)) < 160


@pytest.mark.parametrize("limit", [2000, 10**9])
def test_the_side_limit_from_both_sides(limit):
    assert parse_judge(f"1 {limit} 0 0 0 {limit - 1}", max_side=limit)[0].size == limit
    assert f"from 1 to {limit:,}" in refusal(f"1 {limit + 1} 0 0 0 0", max_side=limit)
    assert "--lenient" not in refusal(f"1 {limit} 0 0 0 {limit}", lenient=True, max_side=limit)


def test_lenient_widens_only_the_boards_that_need_it():
    text = "3\n8\n0 0\n7 7\n8\n0 0\n8 0\n5\n5 5\n0 0\n"
    assert "--lenient" in refusal(text)
    judge = parse_judge(text, lenient=True)
    assert [scenario.size for scenario in judge] == [8, 9, 6]
    assert judge.warning.startswith("line 7, scenario 2: ")
    assert "2 boards" in judge.warning


@pytest.mark.parametrize("text", ["1 8 0 0 9 0", "1 8 8 0 -1 0", "1 0 0 0 0 0"])
def test_lenient_forgives_nothing_else(text):
    assert refusal(text, lenient=True) == refusal(text)


@pytest.mark.parametrize("gap", ["\n", "，"])
def test_a_long_file_keeps_its_numbers_and_lines_whole(gap):
    count = 9000
    scenarios = [(10**6, (i, 7 * i), (11 * i, 3)) for i in range(count)]
    body = "".join(f"{size}{gap}{start}{gap}{end}{gap}" for size, start, end in scenarios)
    assert list(parse_judge(f"Long\n{count}\n{body}")) == scenarios
    place = f"line {3 + body.count(chr(10))}, scenario {count + 1}: "
    for last in ["8 0 0 0 x", "8 0 0 0 9", "8 0 0 0"]:
        assert refusal(f"Long\n{count + 1}\n{body}{last}").startswith(place)


ROWS = st.integers(1, 10**9).flatmap(lambda size: st.tuples(st.just(size), *[st.integers(0, size - 1)] * 4))
GAPS = st.text(" \t\n,;()[]\xa0，", min_size=1, max_size=3)
WORDS = st.sampled_from(["0", "1", "2", "8", "-1", "８", "x", "1.5", "1,000", "9" * 12, "_", "\ufeff", "0 0"])


@given(st.lists(ROWS, max_size=3), st.data())
def test_any_separators_give_the_same_scenarios(rows, data):
    numbers = [len(rows), *(number for row in rows for number in row)]
    assert list(parse_judge("".join(f"{number}{data.draw(GAPS)}" for number in numbers)).rows()) == rows


@given(st.lists(ROWS, min_size=1, max_size=3), st.data())
def test_a_lost_or_doubled_number_is_never_answered(rows, data):
    numbers = [len(rows), *(number for row in rows for number in row)]
    index = data.draw(st.integers(0, len(numbers) - 1))
    numbers[index : index + 1] = [numbers[index]] * data.draw(st.sampled_from([0, 2]))
    assert refusal(data.draw(GAPS).join(map(str, numbers))).startswith("line ")


@given(
    st.text() | st.binary().map(decode) | st.lists(WORDS | GAPS, max_size=20).map("\n".join),
    st.booleans(),
)
def test_any_text_gives_valid_scenarios_or_a_placed_error(text, lenient):
    try:
        judge = parse_judge(text, lenient)
    except InputError as error:
        assert str(error).startswith("line ")
        assert "\n" not in str(error)
    else:
        assert all(0 <= value < size for size, *values in judge.rows() for value in values)
