"""Positions as sites give them. Games are held against python-chess."""

import io
import json
import re
import subprocess
import sys
from random import Random
from urllib.parse import quote

import chess
import chess.pgn
import chess.variant
import pytest

from explorer.app.documents import open_document, parse_document
from explorer.cli import main
from explorer.errors import InputError
from explorer.formats.fen import format_fen, parse_fen
from explorer.formats.games import MAX_GAMES, GameFile
from explorer.formats.pgn import MAX_PLIES
from tests.formats.samples import GAME, GAME_FILE
from tests.support import ROOT
from tests.user import User

KNIGHTS = "1n2k3/8/8/8/8/8/8/1N2K3"
ROW = (
    f"Ab3xZ,{KNIGHTS} w - - 0 30,e1d1 b8c6 b1c3,1500,80,90,321,endgame short,https://lichess.org/abcdEFGH#59,"
)


def fen_of(board):
    return f"{board.board_fen()} {'w' if board.turn else 'b'}".replace("~", "")


def last_fen(text):
    return format_fen(parse_document(text).reading("choose")[0])


def random_game(seed):
    """It likes castling, captures in passing and promotions, and has comments and nested variations."""
    random = Random(seed)
    board = [chess.Board(), chess.Board.from_chess960_pos(seed * 7 % 960), chess.variant.CrazyhouseBoard()][
        seed % 3
    ]
    game = chess.pgn.Game.from_board(board)

    def grow(node, board, length, depth):
        for _ in range(length):
            if not (moves := list(board.legal_moves)):
                return
            rare = [it for it in moves if board.is_castling(it) or board.is_en_passant(it) or it.promotion]
            move = random.choice(rare or moves)
            following = node.add_variation(
                move, comment=random.choice(["", "", "", "(1-0) e4; [%clk 0:01:00]"])
            )
            following.nags = set(random.choices([1, 14], k=random.random() < 0.1))
            if depth < 3 and random.random() < 0.08:
                grow(node, board.copy(), 6, depth + 1)
            board.push(move)
            node = following

    grow(game, board.copy(), 140, 0)
    return game


def boards_in_text_order(node, board):
    boards = []
    while node.variations:
        main_line, *others = node.variations
        after = board.copy(stack=False)
        after.push(main_line.move)
        boards.append(after)
        for other in others:
            aside = board.copy(stack=False)
            aside.push(other.move)
            boards += [aside, *boards_in_text_order(other, aside)]
        node, board = main_line, after
    return boards


def test_every_position_of_random_games_is_python_chesss():
    games = [random_game(seed) for seed in range(24)]
    text = "\n\n".join(game.accept(chess.pgn.StringExporter(columns=60)) for game in games)
    assert all(sign in text for sign in ("O-O-O", "=N", "@", "( "))
    for ours, theirs in zip(parse_document(text).games, games, strict=True):
        plies = ours.moves.plies
        assert not (ours.moves.fault or ours.moves.lost)
        expected = [theirs.board(), *boards_in_text_order(theirs, theirs.board())]
        assert [format_fen(ply.position) for ply in plies] == list(map(fen_of, expected))
        assert format_fen(plies[ours.moves.last].position) == fen_of(theirs.end().board())


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. Nf3 Be7 5. dxc7 O-O 6. cxb8=Q",
        "1.e4 Nf6!? 2.e5 $1 2...d5 3.exd6 e.p. e6 4.Nf3 Be7 +- 5.dxc7 0-0 6.cxb8Q 1-0",
        "e4 Nf6 e5 d5 exd6 e6 Nf3 Be7 dxc7 o-o cxb8=Q",
        "1. e2-e4 Ng8-f6 2. e4-e5 d7-d5 3. e5xd6 e7-e6 4. Ng1-f3 Bf8-e7 5. d6xc7 O–O 6. c7xb8=Q",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 g1f3 f8e7 d6c7 e8g8 c7b8q",
        "{An opening} 1. e4 ♞f6 2. e5 ; on\n2… d5 3. exd6 e6 ± 4. ♘f3 ♝e7 5. dxc7 O-O 6. cxb8=♕ ½-½",
        "Ours:\n[White “A”]\n1.\xa0e4 Nf6 2. e5 (2. d3 1-0) d5 3. exd6 e6 4. Nf3 Be7 5. dxc7 O-O 6. cxb8=Q",
        "https://lichess.org/analysis/pgn/e4_Nf6_e5_d5_exd6_e6_Nf3_Be7_dxc7_O-O_cxb8=Q?color=black",
        "https://lichess.org/analysis/pgn/"
        + quote("1.e4 Nf6 2.e5 d5 3.exd6 e6 4.Nf3 Be7 5.dxc7 O-O 6.cxb8=Q Rxb8")
        + "#11",
    ],
)
def test_ways_to_write_a_game(text):
    assert last_fen(text) == "rQbq1rk1/pp2bppp/4pn2/8/8/5N2/PPPP1PPP/RNBQKB1R b"


@pytest.mark.parametrize(
    "text",
    [
        f"https://lichess.org/editor/{KNIGHTS}_b_-_-_0_1",  # lila 926
        f"{KNIGHTS}[Qn] b",  # lila 2972
        f"{KNIGHTS}[B] b",
        f"{KNIGHTS}/Qn b - - 0 1",
        "1n~2k3/8/8/8/8/8/8/1N~2K3[] b",
        f"lichess.org/analysis/standard/{KNIGHTS}_b_-_-_0_1?color=black",
        f"<https://lichess.org/analysis/crazyhouse/{KNIGHTS}%5BQn%5D%20b>",
        f"https://lichess.org/editor?fen={quote(KNIGHTS, safe='')}+b+-+-+0+1&variant=standard",
        f"[InternetShortcut]\nURL=https://lichess.org/editor/{KNIGHTS}_b_-_-_0_1\n",
        f'[Variant "Crazyhouse"]\n[FEN "{KNIGHTS}[Qn] b - - 0 1"]\n\n*',
    ],
)
def test_a_link_or_a_pocket_as_a_file_and_on_the_command_line(text, capsys):
    assert parse_document(text).position == parse_fen(f"{KNIGHTS} b")
    for arguments in ([text], ["--fen", text]):
        assert main(["route", *arguments, "--end", "e5"]) == 0
        assert capsys.readouterr().out.startswith("b8 → e5: 2 moves")


@pytest.mark.parametrize(
    "text",
    [
        ROW,
        f"PuzzleId,FEN,Moves\n{ROW}\n{ROW}\n",
        *(f"{ROW}\n{ROW}".replace(",", it) for it in ";\t"),
        f"7,{ROW}",
    ],
)
def test_a_row_of_puzzles_opens_after_the_opponents_move(text):
    assert last_fen(text) == "1n2k3/8/8/8/8/8/8/1N1K4 b"
    assert parse_document(text).games[0].title == "Puzzle Ab3xZ"


def routed(tmp_path, capsys, text, *options):
    (tmp_path / "a.pgn").write_text(text, encoding="utf-8")
    assert main(["route", str(tmp_path / "a.pgn"), "--json", *options]) == 0
    out, err = capsys.readouterr()
    return json.loads(out)["route"][0], err


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f'[FEN "{KNIGHTS} w - - 0 1"]\n\n1. Nc3 Kd7 2. Ne4 Kc6 *\n', [4, 3]),
        (f'[Event "a"]\n\n1. Nf3 Nf6 *\n\n[Event "b"]\n[FEN "{KNIGHTS} w - - 0 1"]\n\n1. Nc3 *\n', [5, 2]),
        (f'[Event "a"]\n\n1. Nf3 Nf6 {{compare {KNIGHTS} w - - 0 1}} *\n', [5, 2]),
    ],
)
def test_route_takes_the_first_games_last_position_and_no_fen_that_the_text_holds(
    tmp_path, capsys, text, start
):
    assert routed(tmp_path, capsys, text, "--end", "e5")[0] == start


BAD_GAMES = [
    '[Event "a"]\n\n1. e4 e5 2. Ke3 *',
    '[Event "a"]\n[FEN "8/8/9 w"]\n\n1. e4 *',
    '[Event "a"]\n[Variant "Bughouse"]\n\n1. e4 *',
    '[Event "a"]\n\n1. e4 {never closed 1-0',
    '[Event "a"]\n\n1. e4 (1. d4 *',
    '[Event "a"]\n\n1. e4 {' + "long " * 70_000 + "} *",
]


@pytest.mark.parametrize("bad", BAD_GAMES, ids=range(len(BAD_GAMES)))
def test_a_bad_game_spoils_only_itself(tmp_path, capsys, bad):
    text = f'{bad}\n\n[Event "b"]\n\n1. Nf3 {{fine}} Nf6 *\n'
    assert routed(tmp_path, capsys, text, "--end", "e5", "--game", "2") == (
        [5, 2],
        "a.pgn: game 2 of 2, after 1… Nf6\n",
    )
    assert main(["route", str(tmp_path / "a.pgn"), "--end", "e5"]) == 2
    assert re.search("game 1: .*--game N chooses another", capsys.readouterr().err)
    user = User()
    user.drop(tmp_path / "a.pgn")
    assert user.scene.position and user.app.workspace.notice.is_error
    user.press("Ctrl+G", "W")
    user.click(tuple(map(int, user.widget("2. b").rect.center)), "Use this position")
    assert user.scene.start == (5, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([GAME_FILE, "--game", "3"], "there is no game 3: it has 2 games"),
        ([GAME_FILE, "--game", "0"], "there is no game 0"),
        ([KNIGHTS, "--game", "1"], "--game chooses from a PGN or an EPD"),
        (["--game", "1"], "how FILE is read, but no FILE was given"),
    ],
)
def test_a_game_that_is_not_there(capsys, arguments, cause):
    assert main(["route", *map(str, arguments)]) == 2 and cause in capsys.readouterr().err


def test_each_line_of_an_epd_is_a_position():
    text = f'{KNIGHTS} w - - bm Nc3 Na3; id "One"; c0 "Out!";\n8/8/8/8/8/8/8/9 w - -\n\n{KNIGHTS} b - - 3 9\n'
    first, broken, last = parse_document(text).games
    assert (first.title, first.moves.plies[0].comment) == ("One", "Best: Nc3, Na3. Out!")
    assert last.moves.plies[0].position == parse_fen(f"{KNIGHTS} b")
    with pytest.raises(InputError, match="its position cannot be read"):
        assert broken.moves


def test_python_chess_is_loaded_only_for_a_game():
    script = f"""
import sys, explorer.app.window, explorer.cli
for file in ("{KNIGHTS}", "1. e4 e5"):
    assert explorer.cli.main(["route", file, "--end", "d4"]) == 0
    print("loaded:", "chess" in sys.modules)
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert re.findall(r"loaded: (\w+)", said) == ["False", "True"]


def test_a_blank_line_ends_no_game_and_atomic_chess_is_followed():
    assert last_fen('[Event "a"]\n\n\n\n1. e4 e5\n\n2. Nf3 *') == last_fen("e4 e5 Nf3")
    assert last_fen('[Variant "Atomic"]\n1. Nf3 a6 2. Ng5 a5 3. Nxh7').startswith(
        "rnbqkb2/1pppppp1/8/p7/8/8/"
    )


def test_games_chapters_and_comments():
    games = parse_document(GAME).games
    assert [game.title for game in games] == ["Fox – Owl", "A fork"]
    assert [ply.comment for ply in games[0].moves.plies if ply.comment] == [
        "A short game.",
        "The bishop eyes f7.",
    ]
    assert [ply.label for ply in games[1].moves.plies] == ["Start", "30… Kd7", "31. Nc3"]
    theirs = chess.pgn.read_game(io.StringIO(GAME))
    assert last_fen(GAME) == fen_of(theirs.end().board())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5 2. Nf4", "game 1: move 2, 'Nf4': it is not a legal move there"),
        ("1. e4 e5 2. Sf3", "move 2, 'Sf3': it is not a move; the piece letters must be the English"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", "more than one piece can go there"),
        ("1. d4 e5 2. c4 Bb4+ 3. Nf3", "move 3, 'Nf3': it is not a legal move"),
        ("1. e4 e5 2. O-O", "move 2, 'O-O': it is not a legal move"),
        ("1. e4 d5 2. e5 a6 3. exd6", "move 3, 'exd6': it is not a legal move"),
        ("1. e4 e5 (1... c5 2. Nf3", "a variation begins with"),
        ("1. e4 e5 {oh 2. Nf3", "a comment begins with"),
        ("1. e4 e5 2. nf3", "move 2, 'nf3': it is not a move"),
        ("1. e4 e5 2. Nf9 Nc6", "move 2, 'Nf9': it is not a move"),
        ('[Variant "Bughouse"]\n1. e4', "unsupported variant: Bughouse"),
        ("https://lichess.org/abcdEFGH", "contains no position, and Knight Explorer does not go online"),
        ("https://lichess.org/study/abcdEFGH/ijklMNOP", "contains no position"),
    ],
)
def test_a_fault_names_its_move_and_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        last_fen(text)


def test_a_pinned_twin_does_not_count_and_a_bad_variation_spoils_only_itself():
    assert last_fen("1. d4 e5 2. Nc3 Bb4 3. e3 a6 4. Ne2").startswith(
        "rnbqk1nr/1ppp1ppp/p7/4p3/1b1P4/2N1P3/PPP1NPPP"
    )
    moves = parse_document("1. e4 e5 (1... Ke6 2. d4) 2. Nf3").games[0].moves
    assert [ply.text for ply in moves.plies[1:]] == ["e4", "e5", "Nf3"] and "Ke6" in moves.lost


def test_the_limits_from_both_sides(tmp_path):
    for count, has_more in ((MAX_GAMES, False), (MAX_GAMES + 1, True), (400_000, True)):
        (tmp_path / "a.pgn").write_text('[Event "?"]\n\n1. e4 *\n\n' * count)
        games = open_document(tmp_path / "a.pgn")
        assert isinstance(games, GameFile) and (len(games.games), games.has_more) == (MAX_GAMES, has_more)
    shuffle = "Nf3 Nf6 Ng1 Ng8 " * (MAX_PLIES // 4)
    assert last_fen(shuffle) == fen_of(chess.Board())
    with pytest.raises(InputError, match="up to 3,000 moves"):
        last_fen(shuffle + "e4")


def test_a_judge_file_is_no_game_whatever_its_title():
    assert len(parse_document('[Set "A"]\n1\n8 0 0 7 7')) == 1
    for title in ('[Set "A"]b', "1. e4 e5 {from class}", f"https://lichess.org/editor/{KNIGHTS}_b"):
        assert len(parse_document(f"{title}\n1\n8 0 0 7 7")) == 1
    assert parse_document(f"{KNIGHTS}[]b").position == parse_fen(f"{KNIGHTS} b")
