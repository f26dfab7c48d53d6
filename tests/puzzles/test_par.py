"""Pars, hints and tours, against known values and a reference built on python-chess."""

import json
from itertools import pairwise
from random import Random

import chess
import pytest

from explorer.cli import main
from explorer.errors import InputError
from explorer.puzzles import tour as tours
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal
from explorer.puzzles.rules import Rules
from explorer.puzzles.set_files import puzzle_from
from explorer.puzzles.tour import Cause, Tour
from explorer.trace.work import FRAME_WORK, complete
from tests import oracle
from tests.puzzle_oracle import KINDS, Reference
from tests.support import ROOT

SET_FILES = sorted((ROOT / "assets" / "puzzles").glob("*.json"))
TWELVE = ["a3", "b7", "c2", "c5", "d8", "e4", "f1", "f6", "g3", "g7", "h2", "h5"]


def route(capsys, *arguments):
    assert main(["route", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


# Computed with python-chess. For the first, lichess Learn's knight level 2 sets its par at 8.
@pytest.mark.parametrize(
    ("options", "fen", "moves"),
    [
        ("--start b1 --stars c3 d4 e2 f3 f7 g5 h8", "", [7]),
        ("--start a1 --piece rook --stars a4 a8 h8", "", [3]),
        ("--start c1 --piece bishop --stars h6 a7", "", [3]),
        ("--start a1 --goal check", "6k1/5ppp/8/8/8/8/8/N7", [4, 4]),
        ("--start c1 --goal check", "4k3/8/8/8/8/8/8/2B5", [None, None]),
        ("--start d1 --goal capture-all", "8/1p6/2p5/3p4/8/8/8/3R4", [5, 6]),
        ("--piece rook --goal capture-all", "8/8/2p5/3p4/8/8/8/3R4", [3, 4]),
    ],
)
def test_known_values(capsys, options, fen, moves):
    for least, safety in zip(moves, ([], ["--avoid-attacks"]), strict=False):
        answer = route(capsys, *options.split(), *(["--fen", fen] if fen else []), *safety)
        assert answer["moves"] == least and len(answer["route"]) == (least + 1 if least else 0)


FORK = "r1bq1b1r/ppp3pp/4k3/3np3/1nB5/P1N2Q2/1PPP1PPP/R1B1K2R b"


# Computed with python-chess.
@pytest.mark.parametrize(
    ("fen", "options", "moves"),
    [
        ("8/8/4p3/2p5/5n2/3p4/8/4K3", "--start e1 --goal capture-all", 9),  # and 8 through check
        ("k3r3/8/8/8/8/8/4N3/4K3", "--start e2 --goal check", None),  # pinned
        ("4k3/8/8/8/8/8/4N3/K3R3", "--start e2 --goal check", 1),  # discovered
        ("4k3/8/8/8/8/8/8/4K3", "--start e1 --goal check", None),
        (FORK, "--start b4 --goal check --avoid-attacks", 1),  # Nxc2+
        (FORK, "--start d5 --goal check", None),  # pinned
        ("k3r3/8/8/8/8/8/4R3/4K3", "--start e2 --goal capture-all", 1),  # along its line
        ("k7/8/8/8/8/8/8/1R5K", "--start b1 --goal flag --end a8", None),  # no king is captured
    ],
)
def test_every_move_is_legal_chess(capsys, fen, options, moves):
    assert route(capsys, fen, *options.split())["moves"] == moves


def legal_fields(seed):
    """A legal position with both kings, in which the mover often stands on a line to one of them."""
    random = Random(seed)
    while True:
        board, men = (
            chess.Board(None),
            ["K", "k", *random.choices("NBRQP", k=3), *random.choices("nbrqrbp", k=4)],
        )
        board.set_piece_map(
            dict(zip(random.sample(chess.SQUARES, 9), map(chess.Piece.from_symbol, men), strict=True))
        )
        board = board.mirror() if seed % 2 else board
        movers = list(chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns))
        start = random.choice(movers)
        lifted = board.copy()
        lifted.remove_piece_at(start)
        is_sharp = lifted.was_into_check() or (seed % 3 == 1 and lifted.is_check())
        is_wanted = board.is_check() == (seed % 10 == 0) and (is_sharp or random.random() < 0.1)
        if board.is_valid() and is_wanted:
            break
    goal = random.choice(["flag", "stars", "capture-all", "check", "check"])
    fields = {
        "goal": goal,
        "start": chess.square_name(start),
        "fen": board.fen(),
        "avoid_attacks": seed % 3 == 0,
    }
    empty = [chess.square_name(it) for it in chess.SquareSet(~board.occupied & chess.BB_ALL)]
    enemies = [chess.square_name(it) for it in chess.SquareSet(board.occupied_co[not board.turn])]
    if goal == "flag":
        fields["end"] = random.choice(random.choice((empty, enemies)))
    return fields | ({"stars": random.sample(empty, 2)} if goal == "stars" else {})


def random_fields(seed):
    random = Random(seed)
    names, board = random.sample(chess.SQUARE_NAMES, 20), chess.BaseBoard(None)
    goal, piece = random.choice(["flag", "stars", "capture-all", "check"]), random.choice(list(KINDS))
    men = [KINDS[piece], *random.choices("ppppnbrq", k=random.randint(1, 4)), *random.choices("PNB", k=2)]
    men += ["k"] * (goal == "check" or random.random() < 0.3)
    is_black = random.random() < 0.3
    for name, man in zip(names, men, strict=False):
        board.set_piece_at(
            chess.parse_square(name), chess.Piece.from_symbol(man.swapcase() if is_black else man)
        )
    fields = {
        "goal": goal,
        "start": names[0],
        "fen": board.board_fen(),
        "avoid_attacks": random.random() < 0.6,
    }
    fields["blocks"] = names[10 : 10 + random.choice((0, 0, 4))]
    if goal == "stars":
        fields["stars"] = names[-random.randint(1, 4) :]
    if goal == "flag":
        fields["end"] = random.choice((names[1], names[-1]))
    return fields


@pytest.mark.parametrize("fields_of", [random_fields, legal_fields])
def test_random_puzzles_agree_with_python_chess(fields_of):
    possible = 0
    for seed in range(100):
        fields = fields_of(seed)
        reference, par = Reference(fields), Par(puzzle_from(fields))
        complete(par.count_routes())
        assert bool(par.rules.flaw) == reference.begins_in_check, fields
        assert (par.moves, par.routes) == ((None, 0) if par.rules.flaw else reference.solve()), fields
        if par.moves:
            assert reference.is_done(reference.after([state.square for state in par.best_route()]))
            walk = [par.rules.start]
            while (
                len(walk) < 4
                and not par.rules.is_done(walk[-1])
                and (moves := par.rules.next_states(walk[-1]))
            ):
                walk.append(Random(seed).choice(moves))
            state = reference.after([it.square for it in walk])
            assert par.to_go(walk[-1]) == reference.solve(state)[0], fields
            legal = {chess.square(*it.square) for it in par.rules.next_states(walk[-1])}
            assert par.rules.is_done(walk[-1]) or legal == {it for it, _ in reference.following(state)}
            possible += 1
    assert 25 < possible < 95


@pytest.mark.parametrize("path", SET_FILES, ids=lambda path: path.stem)
def test_each_ready_puzzle_has_the_par_that_python_chess_finds_and_they_rise(path):
    pars = []
    for fields in json.loads(path.read_text(encoding="utf-8"))["puzzles"]:
        answer = answer_to(puzzle_from(fields))
        if fields["goal"] == "tour":
            size = fields.get("size", 8)
            assert len(set(answer.squares)) == size**2 and oracle.is_route(size, answer.squares)
        else:
            assert (answer.moves, answer.routes) == Reference(fields).solve(), fields
        pars.append(answer.moves)
    if path.stem == "5-capture":  # the king's way round the checks is a move longer than the last puzzle
        assert pars.pop(6) == 9
    assert pars == sorted(pars) and pars[0] > 0


def test_the_ready_sets_have_enough_of_everything():
    puzzles = [puzzle for it in ready_sets() for puzzle in it.puzzles]
    assert len(set(puzzles)) == len(puzzles) >= 60 and answer_to(puzzles[0]).moves == 1
    assert {puzzle.goal for puzzle in puzzles} == set(Goal)
    assert {puzzle.scene.piece.name for puzzle in puzzles if puzzle.scene.avoid_attacks} == set(KINDS)
    assert {puzzle.scene.size.width for puzzle in puzzles if puzzle.goal is Goal.TOUR} == {5, 6, 7, 8}


def test_the_queen_drill_is_the_sum_of_its_legs():
    barred = {(x, y) for x in range(8) for y in range(8) if x == 3 or y == 4 or abs(x - 3) == abs(y - 4)}
    safe = [(x, y) for y in range(7, -1, -1) for x in range(7, -1, -1) if (x, y) not in barred]
    (drill,) = (it for each in ready_sets() for it in each.puzzles if it.goal is Goal.IN_ORDER)
    assert [drill.start, *drill.stars] == safe
    assert (
        answer_to(drill).moves == sum(oracle.moves(8, a, b, blocked=barred) for a, b in pairwise(safe)) == 158
    )


def test_twelve_targets_come_in_pieces_smaller_than_a_frame_and_thirteen_are_refused():
    fields = {"goal": "stars", "start": "a1", "piece": "queen", "stars": TWELVE}
    par = Par(puzzle_from(fields))
    assert max(par.task) < 4 * FRAME_WORK and par.moves == 13
    assert Reference(fields).is_done(Reference(fields).after([it.square for it in par.best_route()]))
    with pytest.raises(InputError, match="up to 12 stars, not 13"):
        puzzle_from(fields | {"stars": [*TWELVE, "h8"]})
    assert len(puzzle_from({"goal": "capture-all", "fen": "kpppp3/pppppppp/8/8/8/8/8/R7"}).targets) == 12
    with pytest.raises(InputError, match="up to 12 pieces to capture, not 13"):
        puzzle_from({"goal": "capture-all", "fen": "kppppp2/pppppppp/8/8/8/8/8/R7"})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--stars c3", "needs a start"),
        ("--start a1 --stars a1", "lies on the start"),
        ("--start a1 --stars c3 --block c3", "under a block"),
        ("--start a1 --stars i9", "the stars: i9 is off"),
        ("--start a1 --stars c3 --end h8", "replace --end"),
        ("--start a1 --stars c3 --search dfs", "leave out --search"),
        ("--start a1 --stars c3 --size 27", "up to 26 × 26"),
        ("--start a1 --stars c3 --puzzle 2", "FILE is not one"),
        ("--start a1 --goal check", "enemy king"),
        ("--start a1 --goal capture-all", "enemy pieces"),
        ("--start a1 --goal tour --size 4", "from 5 × 5 to 8 × 8"),
        (
            "--piece step --goal check --fen k7/8/8/8/8/8/8/1R6",
            "is a rook, and moves as one: leave out",
        ),
        ("--goal check --fen k7/8/8/8/8/8/8/R7", "does not work: the enemy king is in check already"),
        (
            "--start h1 --stars g3 --fen k7/8/8/8/8/8/8/R6N",
            "does not work: the enemy king is in check already",
        ),
        ("--goal capture-all --fen k7/8/8/8/8/8/8/1R6", "does not work: there is nothing left to capture"),
        ("--start a2 --goal check --fen k7/8/8/8/8/8/P7/8", "a pawn cannot be the piece that moves"),
    ],
)
def test_what_is_no_puzzle(capsys, options, cause):
    assert main(["route", *options.split()]) == 2
    assert cause in capsys.readouterr().err


def test_route_answers_a_set_and_the_largest_board_and_export_draws_a_puzzle(capsys, tmp_path):
    stars = ROOT / "assets/puzzles/2-collect-the-stars.json"
    assert route(capsys, stars)["route"] == [[1, 0], [2, 2], [3, 4]]
    assert route(capsys, stars, "--puzzle", 8)["moves"] == 12
    assert route(capsys, "--size", 26, "--start", "a1", "--stars", "z26")["moves"] == oracle.moves(
        26, (0, 0), (25, 25)
    )
    assert main(["route", str(stars), "--puzzle", "9"]) == 2 and "from 1 to 8" in capsys.readouterr().err
    for name in ("a.png", "a.gif"):
        assert main(["export", str(tmp_path / name), str(stars), "--width", "200"]) == 0
        assert (tmp_path / name).stat().st_size > 2000


def can_be_finished(size, square, left):
    return not left or any(
        can_be_finished(size, it, left - {it}) for it in oracle.neighbours(size, square) if it in left
    )


def test_a_tour_is_called_lost_exactly_when_it_is():
    causes = set()
    for seed in range(150):
        random = Random(seed)
        rules = Rules(puzzle_from({"goal": "tour", "size": 5, "start": [seed % 5, seed // 5 % 5]}))
        guide, state = Tour(rules), rules.start
        complete(guide.task)
        for square in guide.route[1 : random.randint(4, 12)]:
            state = rules.after(state.left, square)
        while len(state.left) > 15 - seed % 6 and (moves := rules.next_states(state)):
            state = random.choice(moves)
        complete((tour := Tour(rules, state)).task)
        assert bool(tour.route) == (not tour.proof) == can_be_finished(5, *state)
        causes.add(tour.proof and tour.proof.cause)
    assert causes >= {None, Cause.STUCK, Cause.CUT_OFF, Cause.DEAD_ENDS}


@pytest.mark.parametrize("size", range(5, 9))
def test_following_the_hints_finishes_a_tour_from_every_square_that_has_one(size):
    for x in range((size + 1) // 2):
        for y in range(x + 1):
            rules = Rules(puzzle_from({"goal": "tour", "size": size, "start": [x, y]}))
            complete((tour := Tour(rules)).task)
            if size % 2 and (x + y) % 2:
                assert tour.proof.cause is Cause.COLOURS
            while tour.state.left and not tour.proof:
                complete((tour := Tour(rules, rules.after(tour.state.left, tour.route[1]))).task)
            assert bool(tour.state.left) == bool(size % 2 and (x + y) % 2)


def test_a_search_that_gives_up_claims_nothing(monkeypatch):
    monkeypatch.setattr(tours, "MOST_TRIES", 5)
    tour = Tour(Rules(puzzle_from({"goal": "tour", "start": "b1"})))
    complete(tour.task)
    assert (tour.route, tour.proof, tour.onward()) == ([], None, {(0, 2): 3, (3, 1): 5, (2, 2): 7})
