"""Every shipped lesson, played to its end through real events and held against the plain BFS."""

import re

import pytest

from explorer.documents import open_document
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import PLACEHOLDER
from explorer.ui.theme import LIGHT
from tests import eyes, oracle
from tests.strategies import blocked
from tests.support import ROOT
from tests.user import User
from tests.view.test_board import numbers_on

PATHS = sorted((ROOT / "assets" / "lessons").glob("*.toml"))
every_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


class Truth:
    """A step's facts, from the plain BFS alone."""

    def __init__(self, step):
        self.step, self.scene = step, step.scene
        self.rules = self.scene.piece.jumps, blocked(self.scene)
        self.depth, _, self.counts = oracle.flood(self.scene.size, self.scene.start, *self.rules)
        self.back = oracle.distances(self.scene.size, self.scene.end, *self.rules) if self.scene.end else {}
        self.moves = self.depth.get(self.scene.end)

    def layer(self, side, depth):
        return {square for square, found in (self.depth, self.back)[side].items() if found == depth}

    def turns(self, search):
        """The depths of the two sides after each layer."""
        depths = [0, 0]
        while sum(depths) != self.moves and (self.layer(0, depths[0])):
            sizes = [len(self.layer(side, depths[side])) for side in (0, 1)]
            side = {"bidirectional": depths[0] > depths[1], "smaller-first": sizes[0] > sizes[1]}.get(
                search, 0
            )
            depths[side if self.back else 0] += 1
            yield side if self.back else 0, tuple(depths)

    def reached(self, search):
        *_, (_, (near, far)) = self.turns(search)
        back = {it for it, depth in self.back.items() if depth <= far and search != "bfs"}
        return len({it for it, depth in self.depth.items() if depth <= near} | back)

    def squares(self, ask):
        if ask == "click_jumps":
            return self.layer(0, 1)
        turns = list(self.turns(self.scene.search))
        if ask == "click_meeting":
            return self.layer(0, turns[-1][1][0]) & self.layer(1, turns[-1][1][1])
        side, depths = turns[self.step.layer]
        return self.layer(side, depths[side])

    def route(self):
        parent, route = oracle.flood(self.scene.size, self.scene.end, *self.rules)[1], [self.scene.start]
        while route[-1] != self.scene.end:
            route.append(parent[route[-1]])
        return route

    def number(self, fact):
        scene, other = self.scene, self.step.compare and self.step.compare.name
        if other == "faulty" and fact.startswith("other"):
            return oracle.first_contact(scene.size, scene.start, scene.end, *self.rules)[
                fact != "other_moves"
            ]
        return {
            "size": lambda: scene.size,
            "squares": lambda: scene.size**2 - len(self.rules[1]),
            "jumps": lambda: len(self.layer(0, 1)),
            "farthest": lambda: max(self.depth.values()),
            "next_layer": lambda: len(self.squares("click_next_layer")),
            "meeting": lambda: len(self.squares("click_meeting")),
            "routes": lambda: self.counts[scene.end],
            "moves": lambda: self.moves,
            "from_start": lambda: (self.moves + 1) // 2,
            "from_end": lambda: self.moves // 2,
            "reached": lambda: self.reached(scene.search),
            "other_reached": lambda: self.reached(other),
            "percent": lambda: round(100 * self.reached(scene.search) / self.reached(other)),
        }[fact]()


def answer(user, step, rightly):
    truth = Truth(step)
    if step.ask == "route":
        route = truth.route()
        user.click(*(f"{x},{y}" for x, y in (route[1:] if rightly else [route[1], *route])))
    elif step.ask.startswith("click"):
        squares = truth.squares(step.ask)
        user.click(*(f"{x},{y}" for x, y in (squares if rightly else squares ^ {step.scene.start})), "Check")
    else:
        user.type(str(truth.number(step.ask) if rightly else truth.number(step.ask) * 2 + 1))
        user.press("Enter")


def test_six_lessons_are_on_the_shelf():
    user = User()
    user.click("Lessons")
    assert len(PATHS) == 6
    assert all(open_document(path).title in user.text for path in PATHS)


@every_lesson
@pytest.mark.parametrize("rightly", [True, False])
def test_a_lesson_is_played_to_its_end(path, rightly):
    user = User(window_size=(1024, 768))
    user.press("4", *["Ctrl+T"] * 2 * (not rightly))
    user.click(f"Begin lesson {path.name[0]}")
    steps = open_document(path).steps
    for number, step in enumerate(steps, 1):
        assert f"{number} of {len(steps)}" in user.text
        user.check_layout()
        if step.ask:
            answer(user, step, rightly)
            assert ("Right!" in user.text, "Not quite." in user.text) == (rightly, not rightly)
        user.wait(0.5)
        user.check_layout()
        user.press("PageDown")
    asked = sum(bool(step.ask) for step in steps)
    assert f"{asked * rightly} of the {asked} you answered" in user.text


@every_lesson
def test_a_clicker_alone_gets_through_and_back(path):
    lesson = open_document(path)
    user = User(lesson)
    user.press(*["PageDown"] * sum(1 + bool(step.ask) for step in lesson.steps))
    assert "That’s the lesson" in user.text
    user.press(*["PageUp"] * len(lesson.steps))
    assert f"1 of {len(lesson.steps)}" in user.text
    user.press("Ctrl+Home", "PageDown")
    assert open_document(PATHS[(PATHS.index(path) + 1) % len(PATHS)]).title in user.text


@every_lesson
def test_every_figure_in_the_text_comes_from_the_solver_and_is_right(path):
    for step in open_document(path).steps:
        text, truth = f"{step.title} {step.text} {step.question} {step.after}", Truth(step)
        assert not re.search(r"\b[0-9]", text)
        for fact in set(PLACEHOLDER.findall(text)) - {"start", "end"}:
            assert Facts(step).number(fact) == truth.number(fact), (step.title, fact)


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
    shares = [Truth(step).number("percent") for step in open_document(PATHS[3]).steps[3:8]]
    assert all(45 < share < 55 for share in shares[:2]) and 70 < shares[2] < 100 < shares[3] > 100 > shares[4]


def test_the_faulty_search_is_at_most_one_over_and_never_wrong_for_a_knight():
    squares = [(x, y) for x in range(5) for y in range(5)]
    for jumps, excesses in ((oracle.KNIGHT, {0}), (oracle.KING, {0, 1})):
        pairs = [(a, b) for a in squares for b in squares if a != b]
        found = {oracle.first_contact(5, a, b, jumps)[0] - oracle.moves(5, a, b, jumps) for a, b in pairs}
        assert found == excesses
    caught = Truth(open_document(PATHS[5]).steps[4])
    assert caught.number("other_moves") == caught.moves + 1
    assert (caught.depth[1, 0], caught.back[2, 0], caught.depth[2, 2], caught.back[2, 2]) == (1, 1, 2, 2)


def test_a_good_estimate_is_called_close():
    user = User(open_document(PATHS[3]))
    user.press("PageDown")
    user.type("30")
    user.press("Enter")
    assert "Close! The answer is 32, not 30." in user.text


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
    path.write_text(text.replace(" שלום", "").replace("“", "").replace("”", ""), encoding="gb18030")
    user.drop(path)
    assert "choose UTF-8" in user.app.workspace.notice.text


@pytest.mark.parametrize("first_try", [True, False])
@pytest.mark.parametrize("way_back", [["R"], ["PageUp", "PageDown"], ["PageDown", "PageUp"]])
def test_only_the_first_try_at_a_question_is_scored(first_try, way_back):
    lesson = open_document(PATHS[3])
    user = User(lesson)
    user.press("PageDown")
    answer(user, lesson.steps[1], first_try)
    user.press(*way_back)
    answer(user, lesson.steps[1], not first_try)
    while "That’s the lesson" not in user.text:
        user.press("PageDown")
    assert f"Right at the first try: {int(first_try)} of the 1 you answered." in user.text


def test_the_lesson_on_counting_routes_shows_the_sums_that_it_describes():
    lesson = open_document(PATHS[2])
    user = User(lesson)
    while "All of them at once" not in user.text:
        user.press("PageDown")
    user.wait(3)
    numbers, counts = numbers_on(user), oracle.flood(8, (0, 0))[2]
    assert all(numbers[square] == counts[square] for square in ((6, 5), (5, 6), (4, 4), (3, 5)))
    user.click("Search")
    assert numbers_on(user)[6, 5] == 1


def test_a_question_keeps_the_show_switch_away_and_a_verdict_has_its_colour():
    lesson = open_document(PATHS[3])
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


def test_the_step_after_a_race_shows_the_depths_that_its_words_are_about():
    user = User(open_document(PATHS[5]))
    for _ in range(6):
        user.press("PageDown")
        user.wait(0.1)
    user.wait(9)
    assert "Caught" in user.text and (1, 0) not in numbers_on(user, view=user.views[0])
    user.press("PageDown")
    user.wait(1)
    assert "b1 was still" in user.text and numbers_on(user, view=user.views[0])[1, 0] == 1


@pytest.mark.parametrize("keys", [[], ["F5"]])
@pytest.mark.parametrize("lesson", [1, 5])
def test_the_back_row_can_read_a_lessons_code(lesson, keys):
    user = User(open_document(PATHS[lesson]))
    user.press(*keys)
    user.window.set_windowed()
    user.window.size = 1280, 800
    user.frame()
    while "yield Add" not in user.text:
        user.press("PageDown")
        user.wait(3)
    line = next(it for it in user.written() if it.text.startswith("yield Add"))
    assert line.pixels.h >= eyes.line_height(18)
