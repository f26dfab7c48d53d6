"""A lesson as a page, in a real browser."""

import re

import pytest

from explorer.app.documents import open_document
from explorer.features.lessons.run import StepRun
from explorer.formats.scenes import parse_end
from explorer.view.theme import LIGHT
from tests.browser import LAPTOP, ON_ITS_SIDE, PHONE, SMALL_PHONE, export
from tests.features.lessons.truth import truth_of
from tests.formats.samples import VERSION_1, lesson_text, sample
from tests.support import ROOT
from tests.user import User

LESSONS = sorted((ROOT / "assets/lessons").glob("*.toml"))
CORNERS = {"start": "a1", "end": "h8"}


@pytest.fixture
def lesson(student, tmp_path):
    def open_lesson(*steps, size=PHONE, **head):
        (path := tmp_path / "own.toml").write_text(lesson_text(*steps, version=2, **head), encoding="utf-8")
        return student(export(tmp_path / "own.html", path), size)

    return open_lesson


def answer(it, step):
    """Rightly, by the tests' own searches."""
    truth, name = truth_of(step), step.scene.name
    if step.choices:
        it.hit(it.page.locator(".choice").nth(step.right - 1))
    elif step.ask == "route":
        it.choose(*map(name, truth.route()[1:]))
    elif step.ask.startswith("click"):
        it.choose(
            *map(name, [truth.next_square()] if step.ask == "click_next_square" else truth.squares(step.ask))
        )
        it.click("Check")
    else:
        it.press(*str(truth.number(step.ask)), "Enter")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_built_in_lesson_is_small_fits_a_phone_and_shows_and_marks_what_the_window_does(
    student, tmp_path, path
):
    page, steps = export(tmp_path / "lesson.html", path), open_document(path).steps
    it = student(page, PHONE)
    assert page.stat().st_size < 3_000_000
    user = User(open_document(path))
    user.wait_for(lambda: user.app.screen.lessons.state.run)
    for number, step in enumerate(steps):
        it.check_layout()
        if step.ask:
            while (run := user.app.screen.lessons.state.run).index < number:
                user.frame() if run.coming else user.press("PageDown")
            check_against_the_window(it, user, number)
            answer(it, step)
            assert it.text(".answer [role=status]").startswith("Right!"), step.question
        it.press("PageDown")
    questions = sum(bool(step.ask) for step in steps)
    assert f"Right at the first try: {questions} of the {questions} you answered." in it.text()


def chips_in_window(user):
    """The squares in its frontier, in the order of reading."""
    board, names = user.view.rect, [it for it in user.written() if re.fullmatch(r"[a-z]\d+|[A-F]", it.text)]
    return [
        it.text
        for it in names
        if it.pixels.y > board.bottom and it.pixels.x < board.right + 100 * (len(it.text) > 1)
    ]


def attempts(step, run):
    """Right and wrong answers, as the page keeps them."""
    name = step.scene.name
    if step.choices:
        return list(range(1, len(step.choices) + 1))
    if step.ask == "route":
        route = list(map(name, truth_of(step).route()))
        return [route[1:], [route[1], *route]]
    if step.ask == "click_next_square":
        return [[name(it)] for it in {step.scene.start, *run.marking._searched.frontier}]
    if run.marking:
        squares = list(map(name, sorted(truth_of(step).squares(step.ask))))
        return [squares, [*squares[1:], name(step.scene.start)]]
    truth = truth_of(step).number(step.ask)
    return [str(it) for it in (truth, truth + 1, 2 * truth + 1)]


def mark_in_window(facts, given):
    run = StepRun(facts)
    if isinstance(given, int):
        run.choose(given)
    elif isinstance(given, str):
        run.type(given)
    for name in given if isinstance(given, list) else ():
        run.click(parse_end(name, run.step.scene))
    if run.asking:
        run.check()
    return run.outcome.name


# Marks answers with the page's own questions, and leaves the lesson as it is.
MARK = """([number, answers]) => answers.map((given) => {
  const { question } = page.steps[number];
  let mark;
  const lesson = { picture: new Picture(""), conclude: (outcome) => (mark = outcome) };
  QUESTIONS[question.kind](question, lesson, given).check();
  return mark;
})"""


def check_against_the_window(it, user, number):
    run = user.app.screen.lessons.state.run.current
    on_page = [text.split()[0] for text in it.texts(".chips li:not(.gap)")]
    in_window = chips_in_window(user) if run.with_frontier else []
    shared = set(on_page) & set(in_window)  # each leaves out what it has no room for
    assert [name for name in on_page if name in shared] == [name for name in in_window if name in shared]
    assert on_page[:1] == in_window[:1] and bool(on_page) == run.with_frontier
    answers = attempts(run.step, run)
    assert it.page.evaluate(MARK, [number, answers]) == [
        mark_in_window(run.facts, given) for given in answers
    ]


def test_a_lesson_of_release_1_is_walked_with_a_clicker(student, tmp_path):
    it = student(export(tmp_path / "old.html", VERSION_1 / "lesson.toml"), LAPTOP)
    for step in open_document(VERSION_1 / "lesson.toml").steps:
        it.check_layout()
        it.press(*["PageDown"] * (1 + bool(step.ask)))
    assert "That’s the lesson" in it.text() and "first try" not in it.text()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (" １０８ ", "Right! The answer is 108."),
        ("١٠٨", "Right! The answer is 108."),
        ("۱٬۰۰۰", "Not quite. The answer is 108, not 1,000."),
        ("98", "Close, but not right. The answer is 108, not 98."),
        ("97", "Not quite. The answer is 108, not 97."),
        ("1.000", "Not quite. The answer is 108, not 1,000."),
        ("ten", "Type a whole number."),
    ],
)
def test_a_number_is_marked(lesson, typed, said):
    it = lesson({"scene": CORNERS, "ask": "routes", "question": "How many?"})
    it.page.get_by_label("Your answer").fill(typed)
    it.click("Check")
    assert it.text(".answer [role=status]") == said
    assert it.page.locator(".answer .good").count() == said.startswith("Right!")


def test_a_graphs_number_with_a_comma_that_may_mark_thousands_is_asked_about(lesson):
    scene = {"graph": "A B 1200", "start": "A", "end": "B"}
    it = lesson({"scene": scene, "ask": "cost", "question": "How much?"})
    for typed, said in ("1,200", "Use a point for a decimal"), ("1200,0", "Right!"):
        it.page.get_by_label("Your answer").fill(typed)
        it.click("Check")
        assert said in it.text(".answer [role=status]")


@pytest.mark.parametrize("size", [PHONE, (640, 360), LAPTOP])
def test_the_number_box_is_in_view_takes_real_keys_and_lets_them_go(lesson, size):
    it = lesson(
        {"scene": CORNERS, "ask": "routes", "text": "Words. " * 30, "question": "How many?"}, size=size
    )
    field = it.page.get_by_label("Your answer")
    box = field.bounding_box()
    assert box["y"] + box["height"] <= it.page.locator("nav").bounding_box()["y"]
    field.click()
    it.press("1", "9", "Backspace", "8", "ArrowLeft", "0", "Tab")
    assert field.input_value() == "108" and not it.page.locator("input:focus").count()


@pytest.mark.parametrize(("scene", "name"), [({"start": "a1"}, "bfs"), (CORNERS, "bidirectional")])
def test_the_code_is_that_of_the_search_on_the_board(lesson, scene, name):
    it = lesson({"scene": scene, "layer": 1, "square": 1, "show": "queue", "text": "Look."})
    assert f"def {name}(" in it.text(".code") and ".append(" in it.text(".code [aria-current=true]")


def test_a_reload_stays_at_the_step(lesson):
    it = lesson({"scene": CORNERS, "text": "First."}, {"text": "Second."})
    it.click("Next")
    it.page.reload()
    assert it.text(".words") == "Second."


def test_nothing_gives_the_answer_away_and_only_the_first_try_counts(lesson):
    it = lesson(
        {"scene": CORNERS, "layer": 2, "ask": "moves", "question": "How far?", "after": "It is {moves}."}
    )
    before = it.board()
    it.press("ArrowRight", "ArrowRight")
    assert it.board() == before and not re.search(
        r"\b6\b", " ".join([it.text(".words"), *(name for name in it.hears() if len(name) > 1)])
    )
    for guess in "56":
        it.click("This step again")
        it.page.get_by_label("Your answer").fill(guess)
        it.press("Enter")
    assert "It is 6." in it.text() and it.board() != before
    it.click("Finish")
    assert "0 of the 1 you answered." in it.text()


def test_marked_squares_are_told_right_missed_and_wrong_on_the_board_and_in_words(lesson):
    it = lesson({"scene": {"start": "a1", "blocks": ["d4"]}, "ask": "click_jumps", "question": "Where?"})
    it.choose("b3", "e5", "e5", "d4", "h1")
    it.click("Check")
    assert it.text(".answer [role=status]") == (
        "Not quite. You found 1 of 2. You missed c2 (+). No move leads to h1 (×). "
        "The way is blocked at d4 (×)."
    )
    assert it.texts(".answer .bad") == ["Not quite."]
    for square, word, colour in (
        ("b3", "right", LIGHT.good),
        ("h1", "wrong", LIGHT.bad),
        ("c2", "missed", LIGHT.ink),
    ):
        assert it.square(square).get_attribute("aria-label") == f"{square}, {word}"
        assert colour in dict(map(reversed, it.seen(it.square(square)).getcolors(9999)))
    it.click("This step again", "Show the answer")
    assert it.text(".answer") == "The answer is b3 and c2."


def test_a_route_by_keyboard_with_a_refusal_and_a_wasted_move(lesson):
    it = lesson(
        {
            "scene": {"size": 5, "start": "a1", "end": "b3", "blocks": ["a3"]},
            "ask": "route",
            "question": "Go!",
        },
        size=LAPTOP,
    )
    it.press("Tab", "Tab")
    assert it.page.locator(":focus").get_attribute("aria-label") == "a1, start, black knight"
    it.press("ArrowRight", "Enter")
    assert "jumps like an L" in it.text(".answer")
    it.press("ArrowRight", "ArrowUp", "Enter", "ArrowUp", "ArrowLeft", "ArrowLeft", "Space")
    assert "a3 is blocked" in it.text(".answer")
    it.choose("d4", "b3")
    assert it.text(".answer") == (
        "Not quite. Move 1, a1 → c2, took you no closer. The dotted route gets from a1 to b3 in 1 move."
    )


def test_users_text_stays_text(lesson):
    evil = "</script><img src=x onerror=alert(1)><!--<script> $title &amp; $& שלום \U0001f40e"
    step = {"title": evil, "text": f"- {evil}\n\n`<b>`\n\n```\n<i>\n```", "ask": "choice", "question": evil}
    it = lesson(step | {"choices": [evil, "W" * 80], "right": 1, "after": evil}, title=evil, summary=evil)
    it.check_layout()
    it.hit(it.page.locator(".choice").nth(1))
    assert (
        it.page.title() == evil
        and it.text().count(evil) == 6
        and it.texts("main code, pre") == ["<b>", "<i>"]
    )
    it.click("Finish")
    assert it.text().count(evil) == 4 and not it.page.locator("img").count()


def test_a_digit_chooses_and_one_press_too_many_keeps_the_score(lesson):
    step = {"scene": CORNERS, "ask": "choice", "question": "Which?", "choices": ["No", "Yes"], "right": 2}
    it = lesson(step)
    it.press("3", "2", *["PageDown"] * 3, "Enter")
    assert "1 of the 1 you answered" in it.text()
    it.click("Begin again", "Those are my answers", "Show the answer", "Finish")
    assert "1 of the 1 you answered" in it.text()
    it.click("I am somebody else", "Start afresh", "Show the answer", "Finish")
    assert "The answer was shown" in it.text() and "first try" not in it.text()


QUESTIONS = [
    {"scene": CORNERS, "ask": "moves", "question": "How far?"},
    {"ask": "choice", "question": "Which?", "choices": ["No", "Yes"], "right": 2},
    {"ask": "click_jumps", "question": "Where?"},
    {"scene": {"size": 5, "start": "a1", "end": "c5"}, "ask": "route", "question": "Go!"},
    {"ask": "jumps", "question": "How many?"},
]


def test_answers_marks_and_the_score_outlast_a_reload_back_and_a_closed_tab(lesson, tmp_path):
    it, said = lesson(*QUESTIONS), []
    halves = [("6", "Check"), ("", "No"), ("b3", "c2 Check"), ("b3", "c5"), ("3", "Check")]
    for half, rest in halves:
        if half.isdecimal():
            it.page.get_by_label("Your answer").fill(half)
        elif half:
            it.choose(half)
        it.reload()
        for word in rest.split():
            (it.click if word.istitle() else it.choose)(word)
        it.reload()
        said.append(it.text(".answer"))
        it.press("PageDown")
    assert [text.split()[0] for text in said] == ["Right!", "Not", "Right!", "Right!", "Not"]
    assert said[1] == "Not quite. You chose “No”. The answer is “Yes”."
    it.page.go_back()
    it.page.get_by_text("How many?").and_(it.page.locator(".asking p")).wait_for()
    for text in reversed(said):
        assert it.text(".answer") == text
        it.press("PageUp")
    it.open(tmp_path / "own.html")  # with no step in its address
    it.click("Those are my answers")
    assert it.text(".answer") == said[0]
    it.press(*["PageDown"] * 5)
    assert "Right at the first try: 3 of the 5 you answered." in it.text()
    assert it.texts(".questions li")[:2] == [
        "Step 1 How far? ✓ Right at the first try",
        "Step 2 Which? × Not right at the first try",
    ]
    it.check_layout()


@pytest.mark.parametrize("first", ["Show the answer", "No"])
def test_a_second_try_is_never_a_first(lesson, first):
    it = lesson(QUESTIONS[1])
    it.click(first)
    it.reload()
    it.click("This step again")
    it.reload()
    it.click("Yes", "Finish")
    assert "0 of the 1 you answered" in it.text()


def test_the_score_counts_the_questions_that_were_not_tried(lesson):
    it = lesson(*QUESTIONS)
    it.press("6", "Enter", *["PageDown"] * 9)
    assert "Right at the first try: 1 of the 5 questions." in it.text()


def test_version_1_of_the_stored_answers(lesson):
    it = lesson(*QUESTIONS)
    it.page.evaluate(
        "(text) => localStorage.setItem('knight-explorer lessons', text)", sample("page-answers.json")
    )
    it.reload()
    assert it.text(".answer") == "Right! The answer is 6."
    it.press(*["PageDown"] * 2)
    assert it.square("b3").get_attribute("aria-label") == "b3, marked"


def test_a_double_tap_is_one_tap(lesson):
    it = lesson({"text": "First."}, QUESTIONS[0], QUESTIONS[2])
    onward = it.page.locator("nav button").last
    it.tap_twice_slowly(onward)
    it.press("Enter")
    assert it.texts("nav button")[-1] == "Show the answer and give up the mark" and not it.texts(".primary")
    it.page.get_by_label("Your answer").fill("5")
    it.double_tap(onward)
    assert it.text(".answer") == "Not quite. The answer is 6, not 5."
    it.click("Next")
    it.double_tap(it.square("b3"))
    assert onward.inner_text() == "Check"


def test_dijkstras_table_is_on_a_small_phone_with_its_graph_either_way_up(student, tmp_path):
    it = student(export(tmp_path / "table.html", "lesson-11"), SMALL_PHONE)
    it.click("Show the answer")
    for _ in range(8):
        it.click("Next")
        for _ in range(2):
            it.turn()
            it.check_layout()
            assert it.sees(".picture", ".table tr"), it.text("h2")
        if "Show the answer" in it.text("nav"):
            it.click("Show the answer")


def test_arabic_runs_from_right_to_left(lesson):
    route = "من a1 إلى h8"
    it = lesson(
        {
            "text": f"- {route}",
            "ask": "choice",
            "question": route,
            "choices": [route, "a1 إلى h8"],
            "right": 1,
        }
    )
    # Of each text, whether its a1 stands to the right of its h8.
    leftward = """(selector) => [...document.querySelectorAll(selector)].map((it) => {
      const wanted = (text) => (text.data.includes("a1") ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP);
      const node = document.createTreeWalker(it, NodeFilter.SHOW_TEXT, wanted).nextNode();
      const left = (word) => {
        const range = new Range();
        range.setStart(node, node.data.indexOf(word));
        range.setEnd(node, node.data.indexOf(word) + 2);
        return range.getBoundingClientRect().left;
      };
      return left("a1") > left("h8");
    })"""
    assert it.page.evaluate(leftward, ".words li, .asking p, .choice") == [True] * 4
    bullet, words = (part.bounding_box()["x"] for part in it.page.locator(".words li span").all())
    assert bullet > words
    it.press("2")
    assert it.page.evaluate(leftward, ".answer bdi[dir=rtl]") == [True] * 2


@pytest.mark.parametrize("size", [SMALL_PHONE, ON_ITS_SIDE])
def test_a_small_phone_shows_the_board_with_its_queue_and_says_tap(lesson, size):
    it = lesson(
        {"scene": {"start": "a1"}, "layer": 2, "show": "queue", "text": "Look."},
        {"layer": 1, "ask": "click_next_layer", "question": "Click the next layer, not `click`."},
        {"ask": "choice", "question": "Which?", "choices": ["Because " * 10, "No"], "right": 1},
        {"scene": CORNERS, "layer": "end", "ask": "moves", "question": "How far?"},
        {"compare": "bfs", "layer": "end", "text": "A race."},
        size=size,
    )
    assert it.sees(".picture", ".toggle", ".chips", "nav")
    it.click("Next")
    assert it.text(".asking") == "Tap the next layer, not click."
    assert {"b3, depth 1, in the frontier", "a1, start, depth 0, taken", "d4"} <= set(it.hears())
    it.choose("d4")
    assert "d4, marked" in it.hears()
    it.click("Check", "Next")
    it.check_layout()
    it.click("No", "Next")
    assert "h8, end, on the route" in it.hears() and not any("depth" in name for name in it.hears())
    it.click("Show the answer", "Next")
    assert "From both ends: 6 moves · 50 squares reached." in it.text("[role=status]")
