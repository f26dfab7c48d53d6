"""A puzzle set as a page, in a real browser."""

import json
from random import Random

import pytest

from explorer.features.club.attempt import UNSURE
from explorer.features.club.playing import _attempt_at
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.puzzle import Goal, PuzzleSet
from explorer.puzzles.set_files import format_set, puzzle_from
from explorer.trace.work import complete
from explorer.view.theme import LIGHT
from tests.browser import LAPTOP, ON_ITS_SIDE, PHONE, PROJECTOR, SMALL_PHONE, export
from tests.formats.samples import sample
from tests.puzzles.test_par import FORK

STORE = "knight-explorer stars"
STARS = {"size": 5, "start": "a1", "stars": ["b3", "c5"]}
SAFE = {"fen": "4r3/8/8/8/8/8/8/2N5 w", "end": "f4", "avoid_attacks": True, "flipped": True}
LARGE = {"size": 26, "start": "c3", "end": "x24"}
ODD = [
    {"size": "9x4", "piece": "queen", "start": "a1", "stars": ["c1", "e1", "c3"], "blocks": ["g1", "b2"]},
    {"goal": "check", "start": "e2", "fen": "4k3/8/8/8/8/8/4N3/K3R3"},
    {"goal": "check", "start": "e2", "fen": "k3r3/8/8/8/8/8/4R3/4K3"},
    {"goal": "capture-all", "start": "h4", "fen": "k3r3/8/8/4p3/7R/8/8/4K3"},
    {"goal": "check", "start": "b4", "fen": FORK, "avoid_attacks": True},
    {"fen": "4k3/8/8/r1p1p3/8/8/8/R1B5 w", "start": "a1", "goal": "capture-all", "avoid_attacks": True},
]
# Drives the page's own classes, as ten thousand real taps would take minutes.
PLAY = """(games) => games.map(([number, actions]) => {
  const attempt = new Attempt(page.puzzles[number]);
  return actions.map((action) => {
    if (action === "hint") attempt.nextHint();
    else if (action === "undo") attempt.undo();
    else attempt.choose(action);
    const marks = attempt.picture()[1].filter(([, kind]) => kind.startsWith("landing"));
    const dots = attempt.hint ? [] : marks.map(([square]) => square).sort();
    const { state, stars, refusals } = attempt;
    return [state.square, [...state.left].sort(), stars, refusals[0]?.crossed ?? null, attempt.words(), dots];
  });
})"""


def page_of(folder, *puzzles, title="Week 1"):
    puzzles = tuple(puzzle_from(it) if isinstance(it, dict) else it for it in puzzles)
    (folder / "set.json").write_text(format_set(PuzzleSet(title, puzzles)), encoding="utf-8")
    return export(folder / f"{len(list(folder.iterdir()))}.html", folder / "set.json")


def has_colour(it, square, colour):
    return colour in dict(map(reversed, it.seen(it.square(square)).getcolors(99_999)))


def give_name(it, name, *answer):
    it.page.get_by_label("Your name").fill(name)
    it.press("Enter")
    it.click(*answer)


def stored_stars(it):
    children = json.loads(it.page.evaluate("(key) => localStorage.getItem(key)", STORE))["children"]
    return {name: sorted(stars.values()) for name, stars in children.items() if stars}


def random_game(puzzle, random):
    """What is done, and what the window makes of each action."""
    attempt, name, actions, states = _attempt_at(puzzle), puzzle.scene.name, [], []
    while len(actions) < 60 and not attempt.is_done:
        attempt.tick(1)
        good, legal = attempt.par.good_moves(attempt.state), attempt.rules.reach(attempt.state)
        squares = random.choices([[it.square for it in good], legal, puzzle.squares], [4, 3, 3])[0]
        action = random.choices(["hint", "undo", random.choice(squares or puzzle.squares)], [1, 1, 16])[0]
        if action == "hint" and not attempt.has_hint:
            continue
        {"hint": attempt.next_hint, "undo": attempt.undo}.get(action, lambda: attempt.click(action))()  # noqa: B023
        (square, left), (headline, lines, _) = attempt.state, attempt.caption()
        crossed = attempt.refusal and name(attempt.refusal.crossed)
        has_dots = attempt.is_picked_up and not (attempt.hint or attempt.is_done)
        dots = sorted(map(name, attempt.rules.landings(attempt.state))) if has_dots else []
        actions.append(action if isinstance(action, str) else name(action))
        states.append(
            [name(square), sorted(map(name, left)), attempt.stars, crossed, [headline, *lines], dots]
        )
    return actions, states


def test_the_tables_answer_every_click_as_the_window_does(student, tmp_path):
    puzzles = [it for ready in ready_sets() for it in ready.puzzles if it.goal is not Goal.TOUR]
    puzzles += map(puzzle_from, ODD)
    random = Random(1)
    games = [(number, *random_game(it, random)) for _ in range(2) for number, it in enumerate(puzzles)]
    played = student(page_of(tmp_path, *puzzles)).page.evaluate(PLAY, [game[:2] for game in games])
    assert played == [states for _, _, states in games]
    assert {states[-1][2] for _, _, states in games} == {0, 1, 2, 3}


def wandering(puzzle, random):
    """Moves up to a dead end, and for each the window's words, and the squares that it rings or crosses."""
    attempt, name, moves = _attempt_at(puzzle), puzzle.scene.name, []
    while not (attempt.is_done or attempt.dead_end):
        attempt.click(random.choice(list(attempt.tour.onward())))
        attempt.put_down()
        complete(attempt.tour.task)
        if attempt.has_hint:
            attempt.next_hint()
        figures, (headline, lines, _) = attempt.picture().puzzle, attempt.caption()
        marked = sorted(map(name, [*figures.hints, *figures.crosses]))
        moves.append([name(attempt.state.square), [headline, *lines], marked])
    return moves


WANDER = """(games) => games.map((moves) => {
  const attempt = new Attempt(page.puzzles[0]);
  return moves.map(([square]) => {
    attempt.choose(square);
    if (!attempt.isStuck) attempt.nextHint();
    const marks = attempt.picture()[1].filter(([, kind]) => ["ways.hint", "cross"].includes(kind));
    return [square, attempt.words(), marks.map(([at]) => at).sort()];
  });
})"""
# After some poor moves, a child does what each hint says. The search has few tries, so that it also gives up.
OBEY = """() => [0, 1, 2, 3, 4, 5].flatMap((way) => page.puzzles.map((puzzle) => {
  page.mostTries = 300;
  const [attempt, told] = [new Attempt(puzzle), []];
  while (attempt.moves < 30 && attempt.landings().length)
    attempt.choose(attempt.landings()[way % attempt.landings().length]);
  while (!attempt.isDone && told.length < 200) {
    if (!attempt.isStuck && !attempt.hint) attempt.nextHint();
    const ring = attempt.picture()[1].find(([, kind]) => kind === "ways.hint");
    told.push(ring ? "Go." : attempt.words().at(-1));
    if (ring) attempt.choose(ring[0]);
    else attempt.undo();
  }
  return [new Set(attempt.route.map((state) => state.square)).size, told];
}))"""


def test_a_tour_is_judged_as_in_the_window_and_its_hints_lead_to_the_end_from_anywhere(student, tmp_path):
    tours, random = ready_sets()[-1].puzzles, Random(1)
    it, games = student(page_of(tmp_path, *tours)), [wandering(tours[0], random) for _ in range(8)]
    assert it.page.evaluate(WANDER, games) == games
    sizes, told = zip(*it.page.evaluate(OBEY), strict=True)
    assert sizes == (25, 25, 36, 49, 64) * 6 and any(UNSURE[-1] in words for words in told)
    assert all(set(words[words.index("Go.") :]) == {"Go."} for words in told)
    start = it.page.get_attribute(".holds-mover", "data-square")
    it.click("Hint")
    it.hit(it.page.get_by_role("button", name="a good move"))
    it.choose(start)
    assert "You have been there." in it.text() and "2 of 25 squares" in it.text()


def test_a_child_plays_by_touch_and_the_browser_remembers_the_stars_for_the_coach(student, tmp_path):
    path = page_of(tmp_path, STARS, SAFE)
    it = student(path, PHONE)
    assert has_colour(it, "b3", LIGHT.star[0]) and not has_colour(it, "b2", LIGHT.star[0])
    it.choose("a1", "b3")
    assert (
        not has_colour(it, "b3", LIGHT.star[0])
        and it.square("b3").get_attribute("aria-label") == "b3, white knight"
    )
    it.choose("c5")
    assert it.text(".words") == "Perfect! 2 moves. No way is shorter."
    it.page.get_by_label("Your name").fill("Zoë <b>")
    it.press("Enter")
    it.click("Yes, that was me")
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
    it.hit(it.page.get_by_label("Your name"))
    it.press(*"Ada", "Enter")
    it.click("Yes, that was me")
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
    it.press("PageUp")
    for square, key in (("a2", "ArrowLeft"), ("e2", "ArrowRight"), ("c5", "ArrowUp"), ("c1", "ArrowDown")):
        it.square(square).press(key)
        assert it.page.get_attribute(":focus", "data-square") == square  # the edge stops it


def test_children_who_share_a_tablet_keep_their_own_stars_in_every_page(student, tmp_path):
    it = student(page_of(tmp_path, STARS))

    def stars_of(name, *answer):
        give_name(it, name, *answer)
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
    it.page.evaluate("(text) => localStorage.setItem('knight-explorer goes', text)", sample("page-goes.json"))
    it.page.evaluate("sessionStorage.clear()")  # as in a new tab
    assert it.open(path).text(".count") == "1 move"
    it.click("Show my result")
    assert "Blue team Week 1 2 of 6 stars" in it.text("main")


def test_a_tab_keeps_its_child_and_the_name_stays_in_view(student, tmp_path):
    it = student(path := page_of(tmp_path, *[STARS] * 20), PHONE)
    give_name(it, "Ada")
    other = it.context.new_page()
    other.goto(path.as_uri())
    other.get_by_label("Your name").fill("Ben")
    other.keyboard.press("Enter")
    it.page.wait_for_function("(key) => localStorage.getItem(key).includes('Ben')", arg=STORE)
    it.reload()
    it.choose("b3", "c5")
    assert stored_stars(it) == {"Ada": [3]}
    expect = pytest.importorskip("playwright.sync_api").expect
    for size in ({"width": 360, "height": 640}, {"width": 640, "height": 360}):
        it.page.set_viewport_size(size)
        it.page.evaluate("scrollTo(0, 9999)")
        expect(it.page.get_by_label("Your name")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("answer", "owner"), [("Yes", "Ada"), ("No", ""), ("Cancel", "")])
def test_nameless_stars_go_to_a_name_only_after_a_question(student, tmp_path, answer, owner):
    it = student(page_of(tmp_path, STARS), PHONE)
    it.choose("b3", "c5")
    give_name(it, "Ada")
    assert stored_stars(it) == {"": [3]}
    it.check_layout()
    it.click(answer)
    assert stored_stars(it) == {owner: [3]}


def test_a_name_is_corrected_with_its_stars(student, tmp_path):
    it = student(page_of(tmp_path, STARS, SAFE), PHONE)
    give_name(it, "Adda")
    it.choose("b3", "c5")
    it.click("Correct my name")
    it.page.get_by_label("The right name").fill("Ada")
    it.click("Correct it")
    assert stored_stars(it) == {"Ada": [3]}
    give_name(it, "Aad", "Puzzle 2")
    it.choose("d3", "f4")
    it.click("Correct my name")
    it.page.get_by_label("The right name").fill("ada")
    it.click("Correct it", "Yes, join them")
    assert stored_stars(it) == {"Ada": [3, 3]} and it.page.get_by_label("Your name").input_value() == "Ada"


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_first_tap_after_typing_a_name_counts(student, tmp_path, size):
    it = student(page_of(tmp_path, STARS, SAFE), size)
    it.page.get_by_label("Your name").fill("Ada")
    it.click("Puzzle 2")
    assert "Go to the flag" in it.text()
    it.page.get_by_label("Your name").fill("Ben")
    it.choose("d3", "f4")
    assert stored_stars(it) == {"Ben": [3]}


def test_a_move_that_comes_with_a_new_name_waits_for_the_question(student, tmp_path):
    it = student(page_of(tmp_path, STARS, {"start": "a1", "end": "b3"}), PHONE)
    it.choose("b3", "c5")
    it.click("Next")
    it.page.get_by_label("Your name").fill("Ben")
    it.choose("b3")
    it.click("somebody else")
    assert stored_stars(it) == {"": [3], "Ben": [3]}


def test_a_go_outlasts_a_reload_and_its_hint_outlasts_start_over(student, tmp_path):
    it = student(page_of(tmp_path, SAFE, STARS), PHONE)
    it.click("Puzzle 2", "Hint")
    it.choose("b3")
    it.reload()
    assert it.text(".count") == "1 move" and "2 of 2" in it.text("header")
    it.click("Start over")
    it.reload()
    it.choose("b3", "c5")
    assert stored_stars(it) == {"": [2]}
    it.click("Try again")
    it.choose("b3", "c5")
    assert stored_stars(it) == {"": [3]}


def test_a_double_tap_on_next_spends_no_hint(student, tmp_path):
    it = student(page_of(tmp_path, STARS, STARS | {"stars": ["c2"]}), PHONE)
    it.choose("b3", "c5")
    it.tap_twice_slowly(it.page.get_by_role("button", name="Next"), 0.1)
    it.choose("c2")
    assert stored_stars(it) == {"": [3, 3]}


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


@pytest.mark.parametrize("size", [SMALL_PHONE, ON_ITS_SIDE, LAPTOP, PROJECTOR])
def test_the_board_its_buttons_and_the_coachs_words_fit_and_a_large_board_zooms(student, tmp_path, size):
    arabic = f"a1 <b> {'عدّ القفزات في رأسك ' * 6}"[:120].strip()
    it = student(page_of(tmp_path, SAFE | {"instruction": arabic}, LARGE), size)
    board = it.page.locator(".squares").bounding_box()
    assert it.text(".instruction [dir=rtl]") == arabic and board["width"] > 0.55 * min(size)
    for square in ("e2", "d3", "f4"):  # a refusal, a move and the praise
        it.choose(square)
        it.check_layout()
        assert it.sees(".words", ".picture", ".answer button")
        assert it.page.locator(".squares").bounding_box() == board
    if size == SMALL_PHONE:
        it.turn()
        it.check_layout()
        assert (
            it.sees(".words", ".picture", ".answer button") and it.square("d3").bounding_box()["width"] > 28
        )
    it.click("Next", "Zoom")
    assert it.square("c3").bounding_box()["width"] > 28 and not it.text(".instruction")
    for square in ("d5", "e7", "f9", "g11", "h13"):
        assert it.sees(f"[data-square={square}]", ".answer button")
        it.choose(square)
    it.click("Zoom")
    assert it.sees(".picture") and it.text(".count") == "5 moves"
