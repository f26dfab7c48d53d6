"""Every shipped lesson, played to its end through real events and held against the plain BFS."""

import re
from dataclasses import replace
from functools import cache

import pytest

from explorer.app.documents import open_document, parse_document
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import PLACEHOLDER
from explorer.features.lessons.text import without_code
from explorer.view.theme import LIGHT
from tests import eyes, graph_oracle, oracle
from tests.features.lessons.truth import truth_of
from tests.formats.samples import lesson_text
from tests.support import ROOT
from tests.user import User
from tests.view.test_board import numbers_on

PATHS = sorted((ROOT / "assets" / "lessons").glob("*.toml"), key=lambda path: int(path.name.split("-")[0]))
opened = cache(open_document)  # its checks search every scene
every_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def let_pass(user, seconds):
    """Like `wait`, but only the last frame is drawn."""
    for _ in range(round(10 * seconds)):
        user.app.tick(0.1)
    user.frame()


def answer(user, step, rightly):
    truth = truth_of(step)
    if step.ask == "route":
        route = truth.route()
        user.click(*(f"{x},{y}" for x, y in (route[1:] if rightly else [route[1], *route])))
    elif step.ask == "choice":
        user.click(f"Answer {step.right if rightly else step.right % len(step.choices) + 1}")
    elif step.ask == "click_next_square":
        user.click(user.view.centre(truth.next_square() if rightly else step.scene.start), "Check")
    elif step.ask.startswith("click"):
        squares = truth.squares(step.ask)
        user.click(*(f"{x},{y}" for x, y in (squares if rightly else squares ^ {step.scene.start})), "Check")
    else:
        user.type(str(truth.number(step.ask) if rightly else truth.number(step.ask) * 2 + 1))
        user.press("Enter")


def test_twelve_lessons_are_on_the_shelf():
    user = User()
    user.click("Lessons")
    assert len(PATHS) == 12
    assert all(opened(path).title in user.text for path in PATHS)
    for keys in ([], ["Ctrl+T"] * 2):
        user.press(*keys)
        user.check_layout()


@every_lesson
@pytest.mark.parametrize("rightly", [True, False])
def test_a_lesson_is_played_to_its_end(path, rightly):
    user = User(window_size=(1024, 768))
    user.press("4", *["Ctrl+T"] * 2 * (not rightly))
    user.click(f"Begin lesson {PATHS.index(path) + 1}")
    steps = opened(path).steps
    for number, step in enumerate(steps, 1):
        user.wait_for(lambda: "Searching…" not in user.text)
        assert f"{number} of {len(steps)}" in user.text
        user.check_layout()
        if step.ask:
            answer(user, step, rightly)
            assert ("Right!" in user.text, "Not quite." in user.text) == (rightly, not rightly)
        let_pass(user, 0.5)
        user.check_layout()
        user.press("PageDown")
    asked = sum(bool(step.ask) for step in steps)
    assert f"{asked * rightly} of the {asked} you answered" in user.text


@every_lesson
def test_a_clicker_alone_gets_through_and_back(path):
    lesson = opened(path)
    user = User(lesson)
    for _ in range(sum(1 + bool(step.ask) for step in lesson.steps)):
        user.press("PageDown")
        let_pass(user, 0.3)
    assert "That’s the lesson" in user.text
    for _ in lesson.steps:
        user.press("PageUp")
        let_pass(user, 0.3)
    assert f"1 of {len(lesson.steps)}" in user.text
    user.press("Ctrl+Home", "PageDown")
    assert opened(PATHS[(PATHS.index(path) + 1) % len(PATHS)]).title in user.text


@every_lesson
def test_every_figure_in_the_text_comes_from_the_solver_and_is_right(path):
    for step in opened(path).steps:
        text, truth = f"{step.title} {step.text} {step.question} {step.after}", truth_of(step)
        text = without_code(text, step.has_markup)
        assert step.scene.own_graph or not re.search(r"\b[0-9]", text)  # a graph's sums have a test below
        for fact in set(PLACEHOLDER.findall(text)) - {"start", "end"}:
            assert Facts(step).number(fact) == truth.number(fact), (step.title, fact)


def test_the_sums_in_the_lessons_on_graphs():
    table, misled = ([truth_of(step) for step in opened(path).steps] for path in PATHS[10:])
    assert [table[1].run("dijkstra", most=steps)[1][node] for steps, node in enumerate("ABBDFF")] == [
        0,
        6,
        5,
        7,
        14,
        12,
    ]
    assert table[1].run("dijkstra")[:2] == ([*"ACBDEF"], {"A": 0, "B": 5, "C": 2, "D": 7, "E": 9, "F": 12})
    assert [misled[step].run("astar")[0] for step in (0, 3, 6)] == [[*"ACEF"], [*"ABDF"], [*"ABCEF"]]
    truths = graph_oracle.best_first(misled[0].edges, "F", None)[1]
    assert truths["C"] == 5 and all(
        it.estimate <= truths[it.name] for it in misled[0].step.scene.own_graph.vertices
    )


@pytest.mark.parametrize(
    "word", ["vertex", "adjacency", "visited", "enqueue", "dequeue", "heuristic", "admissible"]
)
def test_each_exam_word_is_taught(word):
    assert any(word in step.text for path in PATHS[:10] for step in opened(path).steps)


def test_the_claims_that_the_lessons_spell_out_in_words():
    def moves(start, end, size=8):
        return oracle.moves(size, start, end)

    def jumps(square, size=8):
        return set(oracle.neighbours(size, square))

    assert not jumps((3, 3)) & jumps((5, 5)) and moves((3, 3), (5, 5)) == 4
    assert jumps((1, 2)) & jumps((2, 1)) == {(0, 0), (3, 3)}  # b3 and c2 both reach a1 and d4
    assert jumps((3, 3)) & jumps((4, 4)) == {(2, 5), (5, 2)}  # by way of c6 or of f3
    assert moves((0, 0), (3, 0)) == 3 and moves((3, 3), (3, 4)) == 3
    assert max(max(oracle.distances(4, (x, y)).values()) for x in range(4) for y in range(4)) == 5
    assert {len(jumps((x, y), 3)) for x in range(3) for y in range(3) if (x, y) != (1, 1)} == {2}
    depths = list(oracle.distances(201, (100, 100)).values())
    assert 3.7 < sum(depth <= 40 for depth in depths) / sum(depth <= 20 for depth in depths) < 4.3
    shares = [truth_of(step).number("percent") for step in opened(PATHS[3]).steps[3:8]]
    assert all(45 < share < 55 for share in shares[:2]) and 70 < shares[2] < 100 < shares[3] > 100 > shares[4]


def test_the_faulty_search_is_at_most_one_over_and_never_wrong_for_a_knight():
    squares = [(x, y) for x in range(5) for y in range(5)]
    for jumps, excesses in ((oracle.KNIGHT, {0}), (oracle.KING, {0, 1})):
        pairs = [(a, b) for a in squares for b in squares if a != b]
        found = {oracle.first_contact(5, a, b, jumps)[0] - oracle.moves(5, a, b, jumps) for a, b in pairs}
        assert found == excesses
    caught = truth_of(opened(PATHS[5]).steps[5])
    assert caught.number("other_moves") == caught.moves + 1
    assert (caught.depth[1, 0], caught.back[2, 0], caught.depth[2, 2], caught.back[2, 2]) == (1, 1, 2, 2)


def test_a_good_estimate_is_called_close():
    user = User(opened(PATHS[3]))
    user.press("PageDown")
    user.type("30")
    user.press("Enter")
    assert "Close, but not right. The answer is 32, not 30." in user.text


def test_a_teacher_copies_a_lesson_edits_it_and_drops_it_on_the_window(tmp_path):
    user = User()
    user.click("Lessons", "Copy one to edit", "Edges and dead ends")
    user.fill("File name", str(tmp_path / "mine"))
    user.press("Enter")
    path = tmp_path / "mine.toml"
    text = path.read_text(encoding="utf-8").replace("In the open", "骑士 שלום")
    path.write_text(text, encoding="utf-16", newline="\r\n")
    user.drop(path)
    assert "骑士 שלום" in user.text
    path.write_text(text.replace('end = "b2"', 'end = "b9"'), encoding="utf-8")
    user.drop(path)
    assert user.app.workspace.notice.text.startswith("mine.toml: step 2: scene: the end: b9 is off")


@pytest.mark.parametrize("first_try", [True, False])
@pytest.mark.parametrize("way_back", [["R"], ["PageUp", "PageDown"], ["PageDown", "PageUp"]])
def test_only_the_first_try_at_a_question_is_scored(first_try, way_back):
    lesson = opened(PATHS[3])
    lesson = replace(lesson, steps=lesson.steps[:3])
    user = User(lesson)
    user.press("PageDown")
    answer(user, lesson.steps[1], first_try)
    user.press(*way_back)
    answer(user, lesson.steps[1], not first_try)
    while "That’s the lesson" not in user.text:
        user.press("PageDown")
    assert f"Right at the first try: {int(first_try)} of the 1 you answered." in user.text


def test_the_lesson_on_counting_routes_shows_the_sums_that_it_describes():
    lesson = opened(PATHS[2])
    user = User(lesson)
    while "All of them at once" not in user.text:
        user.press("PageDown")
    let_pass(user, 3)
    numbers, counts = numbers_on(user), oracle.flood(8, (0, 0))[2]
    assert all(numbers[square] == counts[square] for square in ((6, 5), (5, 6), (4, 4), (3, 5)))
    user.click("Search")
    assert numbers_on(user)[6, 5] == 1


def test_a_question_keeps_the_show_switch_away_and_a_verdict_has_its_colour():
    lesson = opened(PATHS[3])
    for rightly, colour in ((True, LIGHT.good), (False, LIGHT.bad)):
        user = User(lesson)
        user.press("PageDown")
        before = user.pixels()
        user.press("H")
        assert "Tree" not in user.text and user.pixels() == before
        answer(user, lesson.steps[1], rightly)
        line = next(it for it in user.written() if "The answer is" in it.text)
        assert (eyes.colours(user.surface().subsurface(line.pixels)) == colour).all(axis=2).any()
        assert "Tree" in user.text


def go_to(user, title):
    while title not in user.text:
        assert not user.app.screen.lessons.state.run.finished, title
        user.press("PageDown")
        let_pass(user, 0.1)
    let_pass(user, 9)


def test_lesson_6_shows_the_faulty_code_and_the_queue_that_it_talks_about():
    user = User(opened(PATHS[5]))
    go_to(user, "One loop is gone")
    assert "# the bug" in user.text
    go_to(user, "b1 never had its turn")
    assert "front b1 1" in user.text and "return route_via(child, *parents)" in user.text
    assert max(len(step.text) for step in opened(PATHS[5]).steps if "How wrong" in step.title) < 140


def test_lesson_4_gives_no_race_away_before_its_vote():
    lesson = opened(PATHS[3])
    races = [step for step in lesson.steps if step.compare and step.ask]
    assert len(races) == 4
    for text in (lesson.summary, *(f"{step.title} {step.text}" for step in races)):
        assert not re.search(r"(?i)half|quarter|lose|\{reached|\{percent", text)
    assert {step.layer for step in races} == {0}
    shares = [truth_of(step).number("percent") for step in races]
    assert [step.choices[step.right - 1] for step in races if step.choices] == [
        "Half",
        "Half",
        "BFS from the start",
    ]
    assert 45 < shares[0] < 55 and 45 < shares[1] < 55 and shares[3] > 100


def test_the_claims_of_the_lessons_on_stacks_graphs_costs_and_estimates():
    stack, graph, costs, aiming = (
        {it.title: truth_of(it) for it in opened(path).steps} for path in PATHS[6:10]
    )
    maze = stack["Where a stack does well"]
    assert maze.number("edges") == maze.number("squares") - 1 == len(maze.depth) - 1
    assert (
        graph["A graph in two parts"].number("reached") == 8 and graph["Dots and lines"].number("edges") == 8
    )
    assert costs["A marsh"].number("cost") > costs["A marsh"].number("least_cost")
    greedy = aiming["Head straight for it"]
    assert greedy.number("reached") < greedy.number("other_reached") and greedy.number(
        "cost"
    ) > greedy.number("other_cost")
    taken = aiming["A stale entry"].run("astar").taken
    assert taken[7] == (1, 1) and taken[:7].count((1, 1)) == 1  # b2 leaves a second time
    user = User(opened(PATHS[9]))
    go_to(user, "a cheaper way to b4")
    assert "b4 4 + 6" in user.text and "b4 6 + 6" in user.text


def test_a_step_after_a_race_of_the_same_searches_shows_their_depths():
    race = {
        "scene": {"size": 5, "piece": "king", "start": "a1", "end": "d1"},
        "compare": "faulty",
        "layer": "end",
    }
    user = User(parse_document(lesson_text(race, race)))
    let_pass(user, 12)
    assert (1, 0) not in numbers_on(user, view=user.views[0])
    user.press("PageDown")
    let_pass(user, 1)
    assert numbers_on(user, view=user.views[0])[1, 0] == 1


@pytest.mark.parametrize("keys", [[], ["F5"]])
@pytest.mark.parametrize("lesson", [1, 5, 6, 7])
def test_the_back_row_can_read_a_lessons_code(lesson, keys):
    user = User(opened(PATHS[lesson]))
    user.press(*keys)
    user.window.set_windowed()
    user.window.size = 1280, 800
    user.frame()
    while "parent[child] = node" not in user.text:
        user.press("PageDown")
        let_pass(user, 3)
    line = next(it for it in user.written() if it.text.startswith("parent[child] = node"))
    assert line.pixels.h >= eyes.line_height(18)


@pytest.mark.parametrize(("name", "steps"), [("1-how-the-knight-moves", 10), ("5-edges-and-dead-ends", 3)])
def test_childrens_steps_show_plain_routes_in_their_words(name, steps):
    user, routes = User(opened(ROOT / "assets" / "lessons" / f"{name}.toml")), 0
    run = user.app.screen.lessons.state.run
    while run.index < steps and not run.finished:
        let_pass(user, 0.2)
        (picture,) = run.current.pictures()
        assert picture.snapshot is None and not re.search(r"(?i)\b(seed|solver|layer|search)", user.text)
        if run.current.step.show == "route":
            let_pass(user, 3)
            ends = picture.scene.start, picture.scene.end
            stops = sorted(number for square, number in numbers_on(user).items() if square not in ends)
            assert stops == ([] if run.current.asking else [1, 2, 3])
            routes += not run.current.asking
        user.press("PageDown")
    assert routes == 1


def test_an_answer_that_was_shown_is_not_right_at_the_first_try_and_any_digits_will_do():
    user = User(
        parse_document(
            lesson_text({"scene": {"start": "a1", "end": "h8"}, "ask": "moves", "question": "Far?"})
        )
    )
    user.press("PageDown", "PageDown", "PageUp")
    user.app.screen.lessons.state.run.again()
    user.app.invalidate()
    user.fill("Your answer", "٦")
    user.press("Enter")
    assert "Right!" in user.text
    user.press("PageDown")
    assert "0 of the 1 you answered" in user.text
