"""The puzzles, as a child plays them."""

import csv
import re
from dataclasses import replace

import pytest

from explorer.cli import main
from explorer.features.club.attempt import CELEBRATION, SHAKE, ParAttempt
from explorer.formats.settings import Settings, save_settings
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.par import Par
from explorer.puzzles.progress import format_progress, read_progress
from explorer.puzzles.puzzle import Goal, PuzzleSet
from explorer.puzzles.records import Child, Progress, Result, puzzle_key
from explorer.puzzles.set_files import format_set, puzzle_from
from explorer.trace.work import complete
from explorer.view import symbols
from explorer.view.puzzle import marks_for
from explorer.view.puzzle_pictures import numbered
from explorer.view.shapes import Line, Text
from explorer.view.theme import LIGHT
from tests.eyes import colour_at, numbers_on, stamped
from tests.formats.samples import VERSION_1
from tests.user import User

NEXT_DOOR = {"start": "a1", "end": "b1"}
GUARDED = {"goal": "capture-all", "fen": "8/8/2p5/3p4/8/8/8/3R4", "avoid_attacks": True}


def playing(*puzzles, **options):
    user = User(PuzzleSet("Mine", tuple(map(puzzle_from, puzzles))), **options)
    user.wait(0.1)
    return user


def move(user, *squares):
    user.click(*squares)
    for seconds in SHAKE, CELEBRATION:
        user.app.tick(seconds)
    user.frame()


def squares_with(user, symbol):
    view = user.view
    squares = (view.square_at(place) for found, place in stamped(user.shapes()) if found == symbol)
    return {"abcdefgh"[x] + str(y + 1) for x, y in squares}


def marked(user, mark):
    return squares_with(user, getattr(marks_for(round(user.view.cell), LIGHT), mark))


def red_arrows(user):
    """Each as the squares under its two ends."""
    shafts = (
        shape.runs[0] for shape in user.shapes() if isinstance(shape, Line) and shape.colour == LIGHT.bad
    )
    return [(user.view.square_at(shaft[0]), user.view.square_at(shaft[-1])) for shaft in shafts]


def large_stars(user):
    return sum(
        symbol.w > 90 and symbol == symbols.star(symbol.w, LIGHT) for symbol, _ in stamped(user.shapes())
    )


def leading(user):
    return [it.text for it in user.app.layout()[0] if getattr(it, "kind", "") == "primary"]


def test_the_first_puzzle_is_one_click_and_the_square_colours_show():
    user = User()
    user.click("Play")
    for x, y in (1, 0), (2, 2):  # under the knight, and under the flag
        corner = user.view.centre((x - 0.36, y + 0.36))
        assert colour_at(user.surface(), corner) in (LIGHT.light_square, LIGHT.dark_square)
    move(user, "c3")
    assert "Perfect! 1 move." in user.text and large_stars(user) == 3 and leading(user) == ["Next"]
    user.press("Space")
    assert user.app.screen.tab.scene == ready_sets()[0].puzzles[1].scene


def test_dots_come_when_the_piece_is_picked_up_and_give_no_attack_away():
    user = playing(GUARDED)
    moves = {"a1", "b1", "c1", "e1", "f1", "g1", "h1", "d2", "d3", "d4"}
    assert marked(user, "landing") == marked(user, "attacked") == set()
    user.down("d1")
    assert [marked(user, mark) for mark in ("landing", "capture", "attacked")] == [moves, {"d5"}, set()]
    user.up()
    user.click("d4")
    user.wait(0.5)
    assert {"c4", "e4"} <= marked(user, "landing") and "attacked" not in user.text


def test_a_wrong_move_shakes_back_and_shows_the_attackers_line():
    user = playing(GUARDED)
    user.click("d5")
    rook = symbols.piece("rook", round(user.view.cell * 0.9), True, False)
    user.wait(0.3)
    assert squares_with(user, rook) == {"d5"}
    user.wait(0.6)
    assert squares_with(user, rook) == {"d1"} and "The pawn can take you there! 0 moves" in user.text
    assert red_arrows(user) == [((2, 5), (3, 4))]
    assert marked(user, "attacked") == {"b5", "d5", "c4", "e4"}
    move(user, "c1")
    assert marked(user, "attacked") == set()


@pytest.mark.parametrize(
    ("fields", "square", "words"),
    [
        (NEXT_DOOR, "b2", "The knight jumps like an L."),
        (NEXT_DOOR | {"blocks": ["b3"]}, "b3", "That square is not free."),
        ({"start": "a1", "piece": "rook", "stars": ["a3", "a6"]}, "a6", "The star stops you."),
        (GUARDED, "d7", "Something is in the way."),
        ({"goal": "check", "fen": "7k/8/8/8/p7/8/8/R5P1"}, "a4", "That capture does not give check."),
        ({"end": "h7", "fen": "8/8/8/8/p7/8/8/R5P1"}, "a4", "Do not capture on the way!"),
        ({"end": "h7", "fen": "k3r3/8/8/8/8/8/4N3/4K3"}, "c3", "The rook could take your king!"),
        ({"end": "h7", "fen": "k2r4/8/8/8/8/8/8/4K3"}, "d1", "A king may not step into check."),
        ({"goal": "capture-all", "fen": "k6p/8/8/8/8/8/8/1R6"}, "b8 a8", "The king cannot be captured."),
    ],
)
def test_each_kind_of_wrong_move_has_its_words(fields, square, words):
    user = playing(fields)
    move(user, *square.split())
    assert f"{words} {square.count(' ')} move" in user.text


def test_a_long_route_earns_fewer_stars_shows_its_first_waste_and_try_again_leads():
    user = playing(NEXT_DOOR)
    move(user, "b3", "c5", "e4", "c3", "b1")
    assert "5 moves. It can be done in 3. Look again at move 2." in user.text
    assert large_stars(user) == 2 and leading(user) == ["Try again"]
    assert red_arrows(user) == [((1, 2), (2, 4))] and numbers_on(user.shapes(), user.view)[3, 1] == 2
    user.press("Space")
    move(user, "b3", "a1", "b3", "a1", "b3", "d2", "b1")
    assert large_stars(user) == 1 and "again at move 2" in user.text


@pytest.mark.parametrize(("par", "most"), [(3, 5), (11, 13), (12, 15), (20, 25)])
def test_two_stars_allow_two_moves_over_par_or_a_quarter_over(par, most):
    puzzle = puzzle_from({"size": f"{par + 1}x3", "piece": "king", "start": [0, 0], "end": [par, 0]})
    for moves, stars in (par, 3), (par + 1, 2), (most, 2), (most + 1, 1):
        attempt = ParAttempt(Par(puzzle))
        for square in [(0, 1 + number % 2) for number in range(moves - par)]:
            attempt.click(square)
        for x in range(1, par + 1):
            attempt.click((x, int(x == 1)))
        assert (attempt.par.moves, attempt.moves, attempt.stars) == (par, moves, stars)


def test_hints_come_in_steps_and_cost_the_third_star():
    user = playing(GUARDED)
    user.click("Hint")
    assert (
        marked(user, "attacked") == {"b5", "d5", "c4", "e4"}
        and not marked(user, "hint")
        and "4 moves to go" in user.text
    )
    user.click("Hint")
    assert "c1" in marked(user, "hint") and "d4" not in marked(user, "hint")
    user.click("Hint")
    assert "Follow the green dots" in user.text and not user.widget("Hint").enabled
    move(user, *(f"{x},{y}" for x, y in answer_to(puzzle_from(GUARDED)).squares[1:]))
    assert (
        "Try it with no hint for 3 stars." in user.text
        and large_stars(user) == 2
        and leading(user) == ["Next set"]
    )


def test_the_hinted_route_stays_only_while_it_is_followed():
    user = playing({"start": "a1", "end": "d7"})
    user.click("Hint", "Hint", "b3")
    user.wait(1)
    assert "Follow the green dots" in user.text
    user.click("c1")
    user.wait(1)
    assert "green dots" not in user.text


def test_a_hint_rings_every_good_move_and_no_other():
    user = playing({"start": "d4", "end": "e5"})
    user.click("Hint")
    assert marked(user, "hint") == {"c6", "f3"}


def test_a_dead_end_and_an_impossible_puzzle_say_so():
    attacked_start = {"start": "a1", "end": "c2", "fen": "r7/8/8/8/8/8/8/N7", "avoid_attacks": True}
    user = playing(
        attacked_start | {"blocks": ["c5", "d4", "d2", "c1"]}, {"goal": "check", "fen": "4k3/8/8/8/8/8/8/2B5"}
    )
    move(user, "b3")
    assert "There is no way on from here. Press Undo." in user.text and not user.widget("Hint").enabled
    user.click("Undo", "Hint", "Puzzle 2")
    user.wait(0.2)
    assert "This puzzle cannot be done." in user.text


def test_a_puzzle_of_twelve_stars_can_be_played_while_its_par_is_being_found():
    stars = ["a3", "b7", "c2", "c5", "d8", "e4", "f1", "f6", "g3", "g7", "h2", "h5"]
    user = playing({"start": "a1", "piece": "queen", "stars": stars})
    user.click("a3")
    assert "1 move" in user.text and not user.widget("Hint").enabled
    user.wait_for(lambda: user.widget("Hint").enabled)


def test_the_tour_counts_onward_moves_and_says_when_it_is_lost():
    user = playing({"goal": "tour", "size": 6, "start": "a1"})
    move(user, "b3", "a5", "c6", "a5")
    assert "You have been there. 4 of 36 squares" in user.text
    user.click("Hint")
    assert numbers_on(user.shapes(), user.view).items() >= {(4, 4): 3, (1, 3): 5, (3, 3): 6}.items()
    assert marked(user, "hint") == {"e5"}
    user = playing({"goal": "tour", "size": 5, "start": "c3"})
    move(user, "a2", "c1", "b3", "d4", "c2", "e3")
    assert "You can never reach the × now. Press Undo." in user.text
    assert marked(user, "cross") == {"a1", "e2"}


@pytest.mark.parametrize("puzzle_set", ready_sets(), ids=lambda it: it.title)
def test_each_set_is_played_to_its_end_in_a_childs_words(puzzle_set):
    save_settings(Settings(text_size="largest"))
    user, words = User(puzzle_set, window_size=(1024, 700)), []
    state = user.app.screen.puzzles.state
    for puzzle in puzzle_set.puzzles:
        search = state.attempt.tour if puzzle.goal is Goal.TOUR else state.attempt.par
        complete(search.task)
        *route, last = (stop.square for stop in search.best_route()[1:])
        for square in route:
            state.click(square)
        words.append(user.text)
        user.check_layout()
        user.click("{},{}".format(*last))
        user.wait_for(lambda: "Perfect!" in user.text)
        words.append(user.text)
        user.press("Enter")
    user.click("Choose the puzzles")
    assert state.puzzle_set != puzzle_set and not re.search(
        "(?i)seed|solver|layer", " ".join([*words, user.text])
    )


def join(user, name):
    user.click("Who is playing?", "New name")
    user.type(name)
    user.click("That’s me")


def test_a_guests_last_result_goes_to_the_name_and_the_next_child_starts_afresh():
    user = playing(NEXT_DOOR, {"start": "a1", "end": "b3"})
    move(user, "b3", "d2", "b1")
    assert "Pick your name" in user.text
    join(user, "Fox")
    join(user, "Owl")
    assert "0 moves" in user.text and user.app.screen.puzzles.state.stars == [0, 0]
    user.click("Who is playing?", "Fox")
    state = user.app.screen.puzzles.state
    assert (state.stars, state.number) == ([3, 0], 1)


def stored_stars(folder):
    children = read_progress(folder).children.items()
    return {name: sorted(result.mark for result in child.results.values()) for name, child in children}


def test_all_that_a_guest_has_won_goes_to_a_name_that_claims_it(settings_folder):
    user = playing({"start": "a1", "end": "b3"}, {"start": "a1", "end": "c2"})
    move(user, "b3", "Next", "c2")
    user.click("Who is playing?", "New name")
    user.type("Fox")
    assert "6 stars were won before anyone picked a name" in user.text
    user.check_layout()
    user.click("That’s me")
    assert stored_stars(settings_folder) == {"Fox": [3, 3]}


@pytest.mark.parametrize(("answer", "stars"), [("Yes, that was me", [3]), ("No, that was", [])])
def test_a_known_name_is_asked_whether_the_guests_stars_are_its_own(settings_folder, answer, stars):
    (settings_folder / "progress.json").write_text(format_progress(Progress({"Owl": Child()})))
    user = playing({"start": "a1", "end": "b3"})
    move(user, "b3", "Who is playing?", "Owl", answer)
    assert stored_stars(settings_folder) == {"Owl": stars} and user.app.workspace.club.name == "Owl"


def test_a_name_is_corrected_with_its_stars_and_joins_another_only_after_a_question(settings_folder):
    user = playing({"start": "a1", "end": "b3"}, {"start": "a1", "end": "c2"})
    join(user, "Zoë")
    move(user, "b3")
    join(user, "Zoo")
    move(user, "Puzzle 2", "c2", "Who is playing?", "Correct this name")
    user.type("Zoe")
    user.press("Enter")
    assert stored_stars(settings_folder) == {"Zoë": [3], "Zoe": [3]} and "Perfect!" in user.text
    user.click("Results", "Zoe", "Correct the spelling")
    user.type("zoë")
    user.press("Enter")
    assert len(stored_stars(settings_folder)) == 2
    user.click("Join them")
    assert stored_stars(settings_folder) == {"Zoë": [3, 3]} and user.app.workspace.club.name == "Zoë"


@pytest.mark.parametrize("detour", [["Start over"], ["Puzzle 2", "Puzzle 1"]])
def test_a_hint_counts_until_the_puzzle_is_solved(detour):
    user = playing({"start": "a1", "end": "b3"}, NEXT_DOOR)
    move(user, "Hint", *detour, "b3")
    assert user.app.screen.puzzles.state.stars == [2, 0]
    move(user, "Try again", "b3")
    assert user.app.screen.puzzles.state.stars == [3, 0]


def test_a_pinned_man_has_dots_only_on_its_line_and_a_capture_can_give_check():
    user = playing({"goal": "check", "start": "e2", "fen": "k3r3/8/8/8/8/8/4R3/4K3"})
    move(user, "e2")
    figures = lambda: user.app.screen.tab.slide().pictures[0].puzzle  # noqa: E731
    assert figures().landings == [(4, y) for y in range(2, 8)]
    move(user, "e8")
    assert (
        "Perfect!" in user.text and (4, 7) not in figures().men and figures().red_arrows == [((4, 7), (0, 7))]
    )


IN_CHECK = {"goal": "check", "fen": "k7/8/8/8/8/8/8/R7"}


def test_a_stored_puzzle_that_begins_in_check_opens_and_gives_no_stars():
    user = playing(IN_CHECK)
    move(user, "a2")
    assert "This puzzle does not work" in user.text and user.app.screen.puzzles.state.stars == [0]


@pytest.mark.parametrize("row", ["This set, to print", "This set, for any phone"])
def test_what_cannot_be_solved_is_named_before_it_is_handed_out(row):
    user = playing(NEXT_DOOR, {"size": 3, "start": "a1", "end": "b2"}, IN_CHECK)
    user.click("Export a picture", row)
    user.wait(1)
    assert "Puzzle 2 is impossible; puzzle 3 does not work" in user.text
    user.click("Go on")
    assert user.widget("Save as")


@pytest.mark.parametrize("command", ["export a.html", "export a.png --puzzle 2", "worksheet a.pdf --from"])
def test_a_command_writes_no_impossible_puzzle(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pinned = {"goal": "check", "start": "e2", "fen": "k3r3/8/8/8/8/8/4N3/4K3"}
    (tmp_path / "set.json").write_text(
        format_set(PuzzleSet("A", tuple(map(puzzle_from, (NEXT_DOOR, pinned)))))
    )
    assert main([*command.split(), "set.json"]) == 2 and "puzzle 2 is impossible" in capsys.readouterr().err
    assert [it.name for it in tmp_path.iterdir()] == ["set.json"]


def test_a_finished_lesson_is_ticked_next_week():
    user = User()
    user.click("Lessons")
    join(user, "Fox")
    while "That’s the lesson" not in user.text:
        user.press("PageDown")
    user = User()
    user.click("Lessons")
    tick = symbols.sign("tick", LIGHT.good, LIGHT, 26)
    assert tick not in dict(stamped(user.shapes()))
    user.click("Who is playing?", "Fox")
    assert [symbol for symbol, _ in stamped(user.shapes())].count(tick) == 1


def test_the_table_pages_exports_names_as_text_and_deletes_one(settings_folder):
    names, key = (
        ["=1+1", "a;b", *(f"Child {n}" for n in range(1, 200))],
        puzzle_key(ready_sets()[0].puzzles[0]),
    )
    children = {name: Child({key: Result(1 + number % 3)}) for number, name in enumerate(names)}
    (settings_folder / "progress.json").write_text(format_progress(Progress(children)))
    user = User(window_size=(1024, 700))
    user.click("Play", "Who is playing?", "More…", "Child 199", "Results")
    user.check_layout()
    user.click("Names: the next page")
    assert "Child 20 " in user.text and "Child 1 " not in user.text
    user.click("Child 20", "Delete…", "Delete", "Export as CSV", "Save")
    with (settings_folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)
    assert head[:3] == ["name", "First jumps: stars (of 24)", "First jumps: solved (of 8)"]
    assert [row[:3] for row in rows[:3]] == [["'=1+1", "1", "1"], ["a,b", "2", "1"], ["Child 1", "3", "1"]]
    assert len(rows) == 200 and '"Child 20"' not in (settings_folder / "progress.json").read_text()


def test_with_nowhere_to_write_it_plays_and_says_so(settings_folder, monkeypatch):
    (settings_folder / "file").write_text("")
    monkeypatch.setenv("KNIGHT_EXPLORER_HOME", str(settings_folder / "file" / "below"))
    user = User(replace(ready_sets()[0], title="Mine", path=settings_folder / "mine.json"))
    assert "lasts only until the window closes" in user.text
    join(user, "Fox")
    move(user, "c3")
    assert "The stars last only until this window closes" in user.text
    assert user.app.screen.puzzles.state.stars[0] == 3


def test_a_flipped_puzzle_is_drawn_and_clicked_from_blacks_side():
    user = playing(NEXT_DOOR | {"flipped": True})
    board = user.view.rect
    cell = board.w // 8
    frame = dict(stamped(user.shapes()))[marks_for(cell, LIGHT).mover]
    assert frame == pytest.approx((board.right - cell / 2, board.y + cell / 2))
    user.click((board.right - cell * 3 // 2, board.y + cell * 5 // 2))
    user.press("Up", "Down", "Left", "Left", "Left", "Enter")
    assert [it.square for it in user.app.screen.puzzles.state.attempt.route] == [(0, 0), (1, 2), (3, 1)]


def test_names_stay_on_top_of_everything():
    save_settings(Settings(names=True))

    user = playing(GUARDED | {"blocks": ["a8"]})
    user.click("Hint", "Hint")
    view, shapes = user.view, user.shapes()
    for square, name in ((3, 0), "d1"), ((3, 4), "d5"), ((0, 7), "a8"), ((2, 3), "c4"):
        *below, top = (symbol for symbol, place in stamped(shapes) if view.square_at(place) == square)
        assert below and [part.text for part in top.parts if isinstance(part, Text)] == [name]


def test_the_command_line_opens_a_puzzle_and_keeps_only_a_set_from_a_file(settings_folder, monkeypatch):
    users = []
    monkeypatch.setattr("explorer.cli.window.open_window", lambda document: users.append(User(document)))
    assert main(["--start", "a1", "--stars", "b3", "d4"]) == 0
    assert "Collect every star" in users[0].text and not list(settings_folder.glob("sets/*"))
    assert main([str(VERSION_1 / "puzzles.json")]) == 0
    assert "Zoë’s week 3" in users[1].text and len(list(settings_folder.glob("sets/*"))) == 1


def test_a_square_that_a_route_comes_back_to_has_both_its_numbers():
    user = playing({"start": "c2", "stars": ["a1", "a5", "c1"]})
    user.click("Hint", "Hint")
    advice = user.app.screen.tab.slide().pictures[0].puzzle.advice
    assert numbered(advice[1:], 1)[1, 2] == "2,4"
