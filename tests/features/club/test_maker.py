"""The maker, and a coach's whole way from a game to the table."""

import pypdfium2 as pdfium
import pytest

from explorer.app.documents import open_document, parse_document
from explorer.features.club.kept_drafts import parse_draft, read_drafts
from explorer.formats.settings import Settings, save_settings
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.set_files import fields_of
from tests.features.club.test_puzzles import join
from tests.formats.samples import GAME, GAME_FILE, sample
from tests.puzzle_oracle import Reference
from tests.user import User


def making(**options):
    user = User(**options)
    user.click("Play", "Make puzzles", "Make your own set")
    return user


def place(user, **things):
    for square, thing in things.items():
        user.drag(thing, square)
    user.frame()


def puzzles_of(user):
    return list(map(fields_of, user.app.screen.maker.puzzle_set.puzzles))


def test_the_par_follows_each_change():
    user = making()
    assert "Drag a knight" in user.text and not user.widget("Add to the set").enabled
    place(user, d1="White rook", d5="Black pawn", c6="Black pawn")
    user.click("The goal", "Capture them all")
    assert "Par: 3 moves" in user.text
    user.click("Avoid attacked squares")
    routes = Reference(
        {"goal": "capture-all", "start": "d1", "fen": "8/8/2p5/3p4/8/8/8/3R4", "avoid_attacks": True}
    )
    assert f"Par: 4 moves There are {routes.solve()[1]} best routes." in user.text
    place(user, c1="Block", e1="Block", d2="Block")
    assert "Impossible" in user.text and not user.widget("Add to the set").enabled
    user.click("Undo")
    assert "Par: " in user.text


def test_things_are_moved_removed_and_painted_and_a_click_chooses_the_mover():
    user = making()
    place(user, a1="White knight", h8="Black bishop", e5="Star")
    user.drag("a1", "b1")
    user.drag("e5", (5, 400))
    user.click("Star", "c3", "d4", "e4", "e4", "Eraser", "Eraser", "h8", "Flip the board", "Add to the set")
    assert puzzles_of(user) == [
        {
            "goal": "stars",
            "piece": "bishop",
            "start": "h8",
            "stars": ["c3", "d4"],
            "fen": "7b/8/8/8/8/8/8/1N6 b",
            "flipped": True,
        }
    ]
    user.down("b1", button=3)
    user.click("Eraser", "c3", "Replace puzzle 1")
    assert [(it["fen"], it["stars"]) for it in puzzles_of(user)] == [("7b/8/8/8/8/8/8/8 b", ["d4"])]


def test_a_set_is_reordered_renamed_kept_unsaved_saved_and_deleted(settings_folder):
    user = making()
    place(user, a1="White knight")
    for end in ("b3", "c2", "d4"):
        place(user, **{end: "Flag"})
        user.click("Add to the set")
    user.click("Earlier", "Earlier", "Puzzle 2", "Remove")
    user.fill("The set’s title", "Week 3 / “hard”")
    user.click("Puzzle 1")
    made = user.app.screen.maker.puzzle_set
    assert [it["end"] for it in puzzles_of(user)] == ["d4", "c2"] and made.title == "Week 3 / “hard”"
    assert [open_document(path) for path in settings_folder.glob("sets/*")] == [made]
    user = User()
    user.click("Open a file", "Recent work 1", "Save the set", "Save")
    assert user.app.screen.tab.puzzle_set == made == open_document(settings_folder / "week-3-hard.json")
    user.click("Make puzzles", "Change this set", "More options", "Delete this set", "Delete")
    user.click("Back to the puzzles")
    assert not list(settings_folder.glob("sets/*")) and user.app.screen.tab.puzzle_set == ready_sets()[0]


def test_every_ready_puzzle_comes_through_the_maker_unchanged():
    state = making().app.screen.maker.state
    for puzzle_set in ready_sets():
        state.begin_copy(puzzle_set, 0)
        for number, puzzle in enumerate(puzzle_set.puzzles):
            state.choose(number)
            assert state.draft.puzzle() == puzzle


def test_a_scene_of_explore_becomes_a_puzzle():
    user = User(start="a1", end="h8", blocks=["b3"])
    user.click("More options", "Make a puzzle of this scene")
    assert "Par: 6 moves There are 54 best routes." in user.text


def test_explore_steps_to_any_move_of_any_game():
    user = User(parse_document(GAME))
    assert "21… Kxf7" in user.text
    user.click("A move back", "A move back", "Choose a move of the game", "Go to 3. Bc4")
    assert "The bishop eyes f7." in user.text and user.scene.position.man_at((6, 5)) == "p"
    user.click("Go to 5… Nxd5")
    user.press("Right", "Right", "Enter")
    assert "6. Nxf7" in user.text and user.scene.position.man_at((5, 6)) == "N"
    user.press("Ctrl+G")
    user.press("W", "Down", "Enter")
    user.click("To the start", "Use this position", "e5")
    assert user.result() == "b8 → e5: 2 moves"


def test_a_game_with_a_bad_move_opens_as_far_as_it_goes():
    user = User(parse_document("1. e4 e5 2. Nf3 Ke6"))
    assert "2. Nf3" in user.text and "The game stops early: move 2, 'Ke6'" in user.text


def test_safe_can_allow_what_own_men_protect():
    user = User(fen="2r5/8/8/8/8/8/7R/N7", end="c2", avoid_attacks=True)
    assert user.result() == "a1 → c2: no route"
    user.click("Allow squares that your pieces protect")
    assert user.result() == "a1 → c2: 1 move"
    assert user.scene == open_document(GAME_FILE.with_name("version-2") / "protected.json")
    user.click("Avoid attacked squares")
    assert not user.scene.allow_protected


@pytest.mark.parametrize(("size", "text_size"), [((1024, 700), "largest"), ((1280, 800), "normal")])
def test_every_screen_fits(size, text_size):
    save_settings(Settings(text_size=text_size))
    user = User(parse_document(GAME), window_size=size)
    tour = "V Ctrl+P W Up Enter Ctrl+G Esc Ctrl+E Up Esc Ctrl+M P Home Enter W Down Enter V ? Esc"
    for key in f"{tour} Q Up Up Enter Ctrl+K Ctrl+P Esc Q Ctrl+L Esc N Enter Esc M Esc ? Esc Ctrl+E".split():
        user.press(key)
        user.check_layout()


def test_a_set_of_five_from_a_game_with_the_mouse_alone(settings_folder):
    (settings_folder / "club.pgn").write_text(GAME, encoding="utf-8")
    user = making()
    user.click("From a game…", "Choose club.pgn")
    for move, flag in (
        ("2. Nf3", "d5"),
        ("3. Bc4", "g5"),
        ("8. Nbxd2", "f5"),
        ("13. Ne4", "a4"),
        ("16. Nc5", "h3"),
    ):
        user.click(f"Go to {move}", "Use this position")
        place(user, **{flag: "Flag"})
        user.click("Add to the set", "From a game…")
    user.click("Cancel", "Print the set")
    user.wait(1)
    user.click("Save as", "Save")
    user.wait_for(lambda: "Saved" in user.text)
    sheet, key = (
        pdfium.PdfDocument(settings_folder / name) for name in ("my-puzzles.pdf", "my-puzzles-key.pdf")
    )
    asked = " ".join(sheet[0].get_textpage().get_text_range().split())
    assert asked.count("Go to the flag on") == asked.count("Do not capture") == 5
    for fields in puzzles_of(user):
        assert f"{Reference(fields).solve()[0]} move" in key[0].get_textpage().get_text_range()
    puzzles = user.app.screen.maker.puzzle_set.puzzles
    user.click("Play this set")
    for name, count in (("Fox", 5), ("Owl", 2)):
        join(user, name)
        for puzzle in puzzles[:count]:
            user.click(*(f"{x},{y}" for x, y in answer_to(puzzle).squares[1:]))
            user.wait(0.3)
            user.click("Next")
        user.click("Choose the puzzles", "My puzzles")
    user.close()
    user = User()
    user.click("Play", "Results")
    assert "Fox 15 / 15" in user.text and "Owl 6 / 15" in user.text


def test_a_puzzle_that_was_not_added_is_asked_about_and_is_not_lost(settings_folder):
    user = making()
    place(user, a1="White knight", b3="Flag")
    user.click("Back to the puzzles", "Add it to the set", "Make puzzles", "Change this set")
    place(user, c2="Flag")
    user.click("Save the set as a file", "Replace puzzle 1 with it", "Save")
    assert open_document(settings_folder / "my-puzzles.json").puzzles[0].scene.end == (2, 1)
    place(user, d4="Flag")
    user = User()  # with no closing, as when the program is killed
    user.click(
        "Play", "Choose the puzzles", "My puzzles", "Make puzzles", "Change this set", "Add to the set"
    )
    assert [it["end"] for it in puzzles_of(user)] == ["c2", "d4"] and not list(
        settings_folder.glob("drafts/*")
    )


def test_a_draft_that_is_no_puzzle_yet_outlasts_a_kill_until_it_is_cleared(settings_folder):
    user = making()
    place(
        user, a1="White rook", b2="White pawn", c3="Black king", d4="Black pawn", e5="Black queen", f6="Block"
    )
    user.fill("The set’s title", "Week 9")
    user.press("Enter")
    draft = user.app.screen.maker.state.draft
    assert making().app.screen.maker.state.draft == draft and len(draft.men) == 5
    user = User()
    user.click("Open a file")
    assert "Unfinished puzzle Week 9" in user.text
    user.click("Recent work 1")
    assert user.app.screen.tab.state.draft == draft and user.app.screen.tab.puzzle_set.title == "Week 9"
    user.click("Clear the board")
    assert not list(settings_folder.glob("drafts/*"))


def test_a_draft_stays_when_another_takes_its_place_and_two_windows_keep_their_own():
    one = making()
    place(one, a1="White rook")
    other = making()
    place(other, b2="White pawn")
    place(one, c3="Black pawn")
    one.app.screen.paste("8/8/8/8/8/8/8/7N")
    assert sorted(len(it.draft.men) for it in read_drafts()) == [1, 2, 2]


def test_a_pin_is_named_as_the_cause():
    user = making()
    place(user, e2="White knight", e1="White king", e8="Black rook", h5="Flag")
    assert "Impossible This piece cannot move, or its king would be in check." in user.text


def test_a_draft_of_version_1_opens_whole():
    draft, title = parse_draft(sample("draft.json"))
    assert title == "Zoë’s week 4" and draft.flag == (7, 7)
    assert fields_of(draft.puzzle()) == {
        **{"goal": "in-order", "piece": "rook", "start": "a1", "stars": ["c3", "b2"], "blocks": ["d4"]},
        **{"fen": "4k3/8/8/8/8/8/8/R3K3 w", "avoid_attacks": True, "flipped": True},
    }


@pytest.mark.parametrize("is_safe", [False, True])
def test_a_position_from_a_game_leaves_the_rule_for_safety_as_it_was(is_safe):
    user = making()
    user.click(*["Avoid attacked squares"] * is_safe)
    user.drop(GAME_FILE)
    user.press("Enter")
    draft = user.app.screen.tab.state.draft
    assert draft.men and draft.is_safe == is_safe


def test_a_smaller_board_drops_what_is_beyond_it_and_stays_for_the_next_puzzle():
    user = making()
    place(user, a1="White knight", b3="Star", h8="Star", e5="Black pawn")
    user.click("The board’s size")
    user.click(user.widget("5 × 5").rect.center)
    assert "just one white piece" in user.text
    user.drag("e5", (5, 400))
    user.click("Add to the set", "Clear the board")
    assert puzzles_of(user) == [{"goal": "stars", "size": 5, "start": "a1", "stars": ["b3"]}]
    assert user.app.screen.maker.state.draft.size == (5, 5)


def test_the_stars_that_cannot_be_reached_are_named_and_crossed():
    user = making()
    place(user, a1="White bishop", c3="Star", a2="Star", h8="Star", g7="Block")
    assert "Impossible The bishop can never reach a2, h8." in user.text
    assert user.app.screen.maker.state.verdict.picture().puzzle.crosses == [(0, 1), (7, 7)]


def test_a_set_is_changed_at_the_puzzle_on_show_and_a_copy_leaves_it_alone(settings_folder):
    user = making()
    place(user, a1="White knight")
    for end in ("b3", "c2", "d4"):
        place(user, **{end: "Flag"})
        user.click("Add to the set")
    user.click("Play this set", "Puzzle 2", "Make puzzles", "Change this set")
    assert user.app.screen.maker.state.draft.flag == (2, 1)
    user.click("Play this set", "Puzzle 1", "Make puzzles", "Change a copy of this set", "Remove")
    kept = {it.title: len(it.puzzles) for it in map(open_document, settings_folder.glob("sets/*"))}
    assert kept == {"My puzzles": 3, "My puzzles, copy": 2}


def test_an_emoji_is_refused_before_a_file_is_chosen():
    user = making()
    place(user, a1="White knight", b3="Flag")
    user.app.screen.maker.state.type_instruction("Feed the 🐴")
    user.click("Add to the set", "Print the set")
    assert "its instruction has" in user.text and "On a page" not in user.text


def test_an_older_file_of_a_set_gets_a_title_of_its_own_once(settings_folder):
    user = making()
    place(user, a1="White knight", b3="Flag")
    user.click("Add to the set", "Save the set as a file", "Save")
    place(user, c2="Flag")
    user.click("Add to the set")
    for _ in range(2):
        user.drop(settings_folder / "my-puzzles.json")
        assert sorted(it.title for it in user.app.workspace.sets.own) == ["My puzzles", "My puzzles 2"]
