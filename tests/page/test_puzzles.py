"""A puzzle set as a page, in a real browser."""

import json
from random import Random

import pytest

from explorer.board.puzzle import Goal, PuzzleSet
from explorer.features.puzzles.playing import _attempt_at
from explorer.formats.kept_sets import ready_sets
from explorer.formats.puzzles import format_set, puzzle_from
from explorer.ui.theme import LIGHT
from explorer.view.tokens import GOLD
from tests.browser import LAPTOP, PHONE, PROJECTOR, export
from tests.formats.samples import sample

STORE = "knight-explorer stars"
STARS = {"size": 5, "start": "a1", "stars": ["b3", "c5"]}
SAFE = {"fen": "4r3/8/8/8/8/8/8/2N5 w", "end": "f4", "avoid_attacks": True, "flipped": True}
ODD = [
    {"size": "9x4", "piece": "queen", "start": "a1", "stars": ["c1", "e1", "c3"], "blocks": ["g1", "b2"]},
    {"size": 3, "start": "a1", "end": "b2"},
    {"fen": "4k3/8/8/r1p1p3/8/8/8/R1B5 w", "start": "a1", "goal": "capture-all", "avoid_attacks": True},
]
# Drives the page's own classes, as ten thousand real taps would take minutes.
PLAY = """(games) => games.map(([number, actions]) => {
  const attempt = new Attempt(page.puzzles[number]);
  return actions.map((action) => {
    if (action === "hint") attempt.nextHint();
    else if (action === "undo") attempt.undo();
    else attempt.choose(action);
    attempt.picture();
    const { state, stars, refusals } = attempt;
    return [state.square, [...state.left].sort(), stars, refusals[0]?.crossed ?? null, attempt.words()];
  });
})"""


def page_of(folder, *puzzles, title="Week 1"):
    puzzles = tuple(puzzle_from(it) if isinstance(it, dict) else it for it in puzzles)
    (folder / "set.json").write_text(format_set(PuzzleSet(title, puzzles)), encoding="utf-8")
    return export(folder / f"{len(list(folder.iterdir()))}.html", folder / "set.json")


def has_colour(it, square, colour):
    return colour in dict(map(reversed, it.seen(it.square(square)).getcolors(99_999)))


def random_game(puzzle, random):
    """What is done, and what the window makes of each action."""
    attempt, name, actions, states = _attempt_at(puzzle), puzzle.scene.name, [], []
    while len(actions) < 60 and not attempt.is_done:
        attempt.tick(1)
        good, legal = attempt.par.good_moves(attempt.state), attempt.rules.landings(attempt.state)
        squares = random.choices([[it.square for it in good], legal, puzzle.squares], [4, 3, 3])[0]
        action = random.choices(["hint", "undo", random.choice(squares or puzzle.squares)], [1, 1, 16])[0]
        if action == "hint" and not attempt.has_hint:
            continue
        {"hint": attempt.next_hint, "undo": attempt.undo}.get(action, lambda: attempt.click(action))()  # noqa: B023
        (square, left), (headline, lines, _) = attempt.state, attempt.caption()
        crossed = attempt.refusal and name(attempt.refusal.crossed)
        actions.append(action if isinstance(action, str) else name(action))
        states.append([name(square), sorted(map(name, left)), attempt.stars, crossed, [headline, *lines]])
    return actions, states


def test_the_tables_answer_every_click_as_the_window_does(student, tmp_path):
    puzzles = [it for ready in ready_sets() for it in ready.puzzles if it.goal is not Goal.TOUR]
    puzzles += map(puzzle_from, ODD)
    random = Random(1)
    games = [(number, *random_game(it, random)) for _ in range(3) for number, it in enumerate(puzzles)]
    played = student(page_of(tmp_path, *puzzles)).page.evaluate(PLAY, [game[:2] for game in games])
    assert played == [states for _, _, states in games]
    assert {states[-1][2] for _, _, states in games} == {0, 1, 2, 3}


def test_the_hints_lead_through_every_tour_and_a_square_counts_once(student, tmp_path):
    it = student(page_of(tmp_path, *ready_sets()[-1].puzzles))
    follow = """page.puzzles.map((puzzle) => {
      const attempt = new Attempt(puzzle);
      while (!attempt.isDone) attempt.choose(attempt.waysOn()[0][0]);
      return new Set(attempt.route.map((state) => state.square)).size;
    })"""
    assert it.page.evaluate(follow) == [25, 25, 36, 49, 64]
    start = it.page.get_attribute(".holds-mover", "data-square")
    it.click("Hint")
    it.page.get_by_role("button", name="a good move").click()
    it.choose(start)
    assert "You have been there." in it.text() and "2 of 25 squares" in it.text()


def test_a_child_plays_by_touch_and_the_browser_remembers_the_stars_for_the_coach(student, tmp_path):
    path = page_of(tmp_path, STARS, SAFE)
    it = student(path, PHONE)
    assert has_colour(it, "b3", GOLD) and not has_colour(it, "b2", GOLD)
    it.choose("a1", "b3")
    assert (
        not has_colour(it, "b3", GOLD) and it.square("b3").get_attribute("aria-label") == "b3, white knight"
    )
    it.choose("c5")
    assert it.text(".words") == "Perfect! 2 moves. No way is shorter."
    it.page.get_by_label("Your name").fill("Zoë <b>")
    it.press("Enter")
    it.open(path)
    assert "Go to the flag" in it.text() and it.page.get_by_label("Puzzle 1, 3 of 3 stars").count()
    it.choose("e2")
    assert "The rook can take you there!" in it.text() and has_colour(it, "e5", LIGHT.bad)
    it.click("Hint", "Hint")
    assert has_colour(it, "d3", LIGHT.good) and not has_colour(it, "b3", LIGHT.good)
    assert it.square("a1").bounding_box()["y"] < it.square("a8").bounding_box()["y"]
    it.choose("d3", "f4")
    it.click("My result")
    assert "Zoë <b> Week 1 5 of 6 stars Solved: 2 of 2." in it.text("main")
    it.check_layout()


def test_the_hinted_route_stays_while_it_is_followed(student, tmp_path):
    it = student(page_of(tmp_path, {"start": "a1", "end": "d7"}, STARS))
    it.click("Hint", "Hint")
    it.choose("b3")
    assert "Follow the green dots. 2 moves to go." in it.text() and "1 of 2" in it.text("header")
    it.choose("c1")
    assert "green dots" not in it.text()


def test_a_result_without_a_name_asks_for_one(student, tmp_path):
    it = student(page_of(tmp_path, STARS))
    it.choose("b3", "c5")
    it.click("My result")
    it.page.get_by_label("Your name").click()
    it.press(*"Ada", "Enter")
    it.page.get_by_role("heading", name="Ada").wait_for()
    assert "3 of 3 stars" in " ".join(it.text().split())
    it.press("Escape")
    assert it.page.get_by_label("Your name").input_value() == "Ada"


def test_dragging_with_a_mouse_and_with_a_finger(student, tmp_path):
    path = page_of(tmp_path, STARS)
    it = student(path)
    it.square("a1").drag_to(it.square("a2"))
    assert "jumps like an L" in it.text()
    it.square("a1").drag_to(it.square("b3"))
    assert it.text(".count") == "1 move"
    it = student(path, PHONE)
    screen = it.context.new_cdp_session(it.page)
    for kind, square in (("touchStart", "a1"), ("touchMove", "b2"), ("touchMove", "b3"), ("touchEnd", "")):
        boxes = [it.square(square).bounding_box()] if square else []
        points = [{"x": box["x"] + 20, "y": box["y"] + 20} for box in boxes]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert it.text(".count") == "1 move"


def test_by_keyboard_alone(student, tmp_path):
    it = student(page_of(tmp_path, STARS, SAFE))
    while not it.page.locator(".squares :focus").count():
        it.press("Tab")
    jump = "ArrowUp", "ArrowUp", "ArrowRight", "Enter"
    it.press(*jump, "Backspace")
    assert it.text(".count") == "0 moves"
    it.press("Enter", *jump, "Enter")
    assert it.page.locator(":focus").get_attribute("aria-label") == "c1, white knight"


def test_children_who_share_a_tablet_keep_their_own_stars_in_every_page(student, tmp_path):
    it = student(page_of(tmp_path, STARS))

    def stars_of(name):
        it.page.get_by_label("Your name").fill(name)
        it.press("Enter")
        return it.page.get_attribute(".numbers button", "aria-label")

    stars_of("__proto__")
    it.choose("b3", "c5")
    assert "0 of 3" in stars_of("constructor") and it.text(".count") == "0 moves"
    assert it.page.locator("#names option").all_text_contents() == ["__proto__"]
    it.open(page_of(tmp_path, STARS, SAFE, title="Week 2"))
    assert "3 of 3" in stars_of(" __PROTO__ ")


def test_version_1_of_the_stored_stars(student, tmp_path):
    it = student(path := page_of(tmp_path, STARS, SAFE))
    it.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORE, sample("page-stars.json")])
    it.open(path).click("Show my result")
    assert "Blue team Week 1 2 of 6 stars" in it.text("main")


@pytest.mark.parametrize(
    "stored", ['{"version": 2, "name": "", "children": {}}', "{broken", "7", '{"version": 1}']
)
def test_what_cannot_be_read_is_left_alone_and_the_child_is_told(student, tmp_path, stored):
    it = student(path := page_of(tmp_path, STARS))
    it.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORE, stored])
    it.open(path).choose("b3", "c5")
    assert "cannot keep your stars" in it.text() and it.page.get_by_label("Puzzle 1, 3 of 3 stars").count()
    assert it.page.evaluate("(key) => localStorage.getItem(key)", STORE) == stored


def test_two_tabs_do_not_undo_each_other(student, tmp_path):
    it = student(path := page_of(tmp_path, STARS, SAFE))
    other = it.context.new_page()
    other.goto(path.as_uri())
    other.get_by_label("Puzzle 2").click()
    for square in ("d3", "f4"):
        other.click(f"[data-square={square}]")
    it.page.wait_for_function("(key) => localStorage.getItem(key).includes(':3')", arg=STORE)
    it.choose("b3", "c5")
    assert len(json.loads(it.page.evaluate("(key) => localStorage.getItem(key)", STORE))["children"][""]) == 2


@pytest.mark.parametrize("size", [PHONE, (640, 360), LAPTOP, PROJECTOR])
def test_the_board_and_its_buttons_fit(student, tmp_path, size):
    it = student(page_of(tmp_path, SAFE, *ODD), size)
    it.check_layout()
    board, hint = (part.bounding_box() for part in (it.page.locator(".squares"), it.page.get_by_text("Hint")))
    assert (
        board["width"] > 0.75 * min(size)
        and max(box["y"] + box["height"] for box in (board, hint)) <= size[1]
    )
