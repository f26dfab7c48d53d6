"""Chess positions, held against python-chess."""

import random

import chess
import pytest

from explorer.errors import InputError
from explorer.formats.fen import format_fen, parse_fen
from explorer.formats.scenes import scene_from
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from tests import oracle


def xy(square):
    return chess.square_file(square), chess.square_rank(square)


def random_board(rng):
    """Any men anywhere, with a knight for the side to move."""
    board = chess.Board(None)
    board.turn = rng.random() < 0.5
    knight, *others = rng.sample(chess.SQUARES, rng.randint(1, 24))
    board.set_piece_at(knight, chess.Piece(chess.KNIGHT, board.turn))
    for square in others:
        board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("KQRBNPPPkqrbnppp")))
    return board


def test_attacks_and_routes_on_seeded_positions():
    rng = random.Random(1)
    for _ in range(400):
        board = random_board(rng)
        fen = board.fen()
        assert format_fen(parse_fen(fen)).split() == fen.split()[:2]
        start = rng.choice([square for square, man in board.piece_map().items() if man.symbol() in "nN"])
        colour = board.remove_piece_at(start).color
        end = rng.choice([square for square in chess.SQUARES if board.color_at(square) != colour])
        attacked = {xy(square) for square in chess.SQUARES if board.is_attacked_by(not colour, square)}
        men = {xy(square) for square in board.piece_map()} - {xy(end)}
        for avoid in (False, True):
            scene = scene_from({"fen": fen, "start": xy(start), "end": xy(end), "avoid_attacks": avoid})
            assert scene.position.attacked(scene.start) == attacked, fen
            depth, _, count = oracle.flood(8, xy(start), blocked=men | attacked if avoid else men)
            routes = Routes(Trace(scene).finish()).finish()
            assert (routes.moves if routes.count else None) == depth.get(xy(end)), fen
            assert routes.count == count.get(xy(end), 0), fen


def test_the_moving_knight_shields_nothing():
    scene = scene_from({"fen": "r7/8/8/8/N7/8/8/8", "avoid_attacks": True})
    assert (0, 0) in scene.attacked
    assert scene.board.is_open(scene.start)


def test_an_enemy_is_captured_unless_it_is_guarded():
    def moves(fen, avoid):
        return Trace(scene_from({"fen": fen, "end": "b3", "avoid_attacks": avoid})).finish().moves

    alone, guarded = "8/8/8/8/8/1r6/8/N7", "8/8/8/8/p7/1r6/8/N7"
    assert (moves(alone, True), moves(guarded, False), moves(guarded, True)) == (1, 1, None)


def test_round_the_queen():
    """Computed with a plain queue BFS: 36 safe squares, 8 moves, 4 routes."""
    scene = scene_from({"fen": "7N/8/8/3q4/8/8/8/8", "end": "a1", "avoid_attacks": True})
    routes = Routes(Trace(scene).finish()).finish()
    assert (scene.board.open_count, routes.moves, routes.count) == (36, 8, 4)


@pytest.mark.parametrize(
    ("fen", "start"),
    [(chess.STARTING_FEN, (1, 0)), ("6n1/n7/8/8/8/8/8/N7 b", (6, 7)), ("n7/8/8/8/8/8/8/8 w", None)],
)
def test_the_start_is_the_first_knight_of_the_side_to_move(fen, start):
    assert scene_from({"fen": fen}).start == start


@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        ({"start": "a1"}, "a white rook, not a knight"),
        ({"end": "d2"}, "a white pawn of the knight’s own side"),
    ],
)
def test_ends_that_the_men_rule_out(ends, cause):
    with pytest.raises(InputError, match=cause):
        scene_from({"fen": chess.STARTING_FEN} | ends)
