import pytest

from explorer.errors import InputError
from explorer.formats.fen import looks_like_fen, parse_fen
from tests.formats.samples import FEN

PLACEMENT = FEN.split()[0]


def test_the_placement_alone_is_enough():
    position = parse_fen(PLACEMENT)
    assert (position.men, position.white_to_move) == (parse_fen(FEN).men, True)


@pytest.mark.parametrize(
    "text",
    [
        f"  {FEN}\n\n",
        f"“{FEN}”",
        f"FEN:{FEN}",
        f"Position 3: {FEN}",
        f"\u200b{FEN}",
        FEN.replace(" ", "\xa0"),
        FEN.replace("/", "／"),
        f"{PLACEMENT}/ B",
        f"{PLACEMENT} b; a comment",
        f'[Site "https://example.org/a/b/c/d/e"]\n[FEN "{FEN}"]\n\n1. e4 1/2-1/2',
    ],
)
def test_ways_to_paste_a_fen(text):
    assert looks_like_fen(text)
    assert parse_fen(text) == parse_fen(FEN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8/8/8/3x4/8/8/8/8", r"rank 5 \('3x4'\): 'x' is neither a piece"),
        ("9/8/8/8/8/8/8/8", "rank 8 .*'9' is neither"),
        ("8/8/8/8/8/8/8/7", "rank 1 .*covers 7 squares"),
        ("8/8/8/8/8/8/8p/8", "rank 2 .*covers 9 squares"),
        ("8//8/8/8/8/8/8", "rank 7 .*covers 0 squares"),
        ("8/8/8/8/8/8/8", "8 ranks.*has 7"),
        ("8/8/8/8/ 8/8/8/8", "no spaces"),
        (f"{PLACEMENT} x", "w or b, not 'x'"),
        (f"{FEN}\n{FEN}", "2 FENs"),
        (" ", "empty"),
    ],
)
def test_a_bad_fen_names_the_rank_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_fen(text)


@pytest.mark.parametrize("text", ["/home/ann/class/7b/week/scene", "Test of 12/12/2024", "////", "8\n0 0"])
def test_paths_and_dates_are_not_taken_for_fens(text):
    assert not looks_like_fen(text)
