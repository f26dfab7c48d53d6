import pytest

from explorer.app.documents import open_document
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.lessons.format import parse_lesson
from explorer.solver.searches import FAULTY
from explorer.trace.trace import Trace
from tests import oracle
from tests.formats.samples import CORNERS, lesson_text

NO_ROUTE = {"size": 3, "start": "a1", "end": "b2"}
ATTACKED_END = {"fen": "7N/8/8/3q4/8/8/8/8", "end": "d1", "avoid_attacks": True}


def asking(kind, **more):
    return {"ask": kind, "question": "Well?"} | more


def only_step(step):
    return parse_lesson(lesson_text(step)).steps[0]


def test_a_scene_lasts_until_the_next_one_replaces_it_whole():
    steps = parse_lesson(lesson_text({}, {"scene": NO_ROUTE}, {}, {"scene": {"start": "b1"}})).steps
    small = Scene(3, start=(0, 0), end=(1, 1))
    assert [step.scene for step in steps] == [Scene(), small, small, Scene(start=(1, 0))]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (" One\n  line.\n \n\nNext.\n", "One line.\nNext."),
        ("骑士\n  跳到\ne4，\n“好”。\nナイト\nです", "骑士跳到 e4，“好”。ナイトです"),
        ("나이트\n이동", "나이트 이동"),
        ("Zoe\u0308\0\u200b\x1b", "Zoë"),
        ("{ Size } {Next layer} {1, 2} {A}", "{size} {next_layer} {1, 2} {A}"),
        ("a.b.c.d.e.f # = “x”", "a.b.c.d.e.f # = “x”"),
    ],
)
def test_text_is_tidied(written, shown):
    assert only_step({"scene": CORNERS, "text": written}).text == shown


def test_chosen_words_ignore_case():
    step = only_step({"scene": CORNERS | {"search": "BFS"}, "layer": "End", "show": " ｒoutes "})
    assert (step.scene.search, step.layer, step.show) == ("bfs", None, "routes")


def test_a_counterexample_is_one():
    scene = only_step({"scene": {"size": 5, "piece": "king"}, "find": "counterexample"}).scene
    assert Trace(scene, FAULTY).finish().moves > oracle.moves(5, scene.start, scene.end, oracle.KING)


def test_the_last_layer_can_be_asked_for():
    assert only_step(asking("next_layer", scene=CORNERS, layer=5)).layer == 5


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"text": " "}, "text is missing"),
        ({"text": 3}, "text must be text in quotes"),
        ({"qestion": "?"}, "did you mean question"),
        ({"answer": 6}, "'answer' is not a known key"),
        ({"scene": "a1"}, "scene must be a table"),
        ({"scene": {"start": "z9"}}, "scene: the start: z9 is off"),
        ({"scene": {"fen": "8/8/8/8/8/8/8/7"}}, "scene: FEN rank 1"),
        ({"scene": {"search": "faulty"}}, "not a search"),
        ({"text": "{move}"}, "did you mean moves"),
        ({"text": "{start}"}, "{start} needs a start"),
        ({"text": "{moves}", "scene": NO_ROUTE}, "{moves} needs a route"),
        ({"text": "{moves}", "scene": ATTACKED_END}, "{moves} needs a route"),
        ({"text": "{percent}", "scene": CORNERS}, "needs a compare key"),
        ({"text": "{next_layer}", "scene": CORNERS, "layer": "end"}, "no next layer"),
        ({"layer": 1}, "needs a start"),
        ({"layer": -1}, "layer must be 0 or more"),
        ({"layer": "3"}, "a number without quotes"),
        ({"show": "all"}, "not a known value of show"),
        ({"compare": "bfs", "scene": {"start": "a1"}}, "compare needs a start and an end"),
        ({"compare": "bfs", "scene": CORNERS, "show": "queue"}, "has no show or square"),
        ({"question": "Well?"}, "need an ask key"),
        ({"ask": "moves", "scene": CORNERS}, "question is missing"),
        (asking("route", scene=NO_ROUTE), "needs a route"),
        (asking("route", scene={"start": "a1", "end": "a1"}), "an end that is not the start"),
        (asking("next_layer", scene=CORNERS, square=1), "leave out square"),
        (asking("click_next_layer", scene=CORNERS, layer=6), "ends at layer = 6"),
        ({"find": "counterexample", "scene": {"size": 4}}, "always right for the knight"),
        ('[step.scene]\nsize = 8\ntext = "Look."', "text belongs to the step"),
        ("text = “One. Two. Three.”", "line 6.*straight quotes"),
        ("text = Look", "put text in quotes"),
        ('text = "Look\nhere"', "close the quotes"),
        ('text = "Say "hello" now"', "a quote inside text"),
        ('text = "C:\\Lessons"', "backslash twice"),
        ('text = "A"\ntext = "B"', "a key appears twice"),
        ('text = "A"\nscene = { size = 8 start = "a1" }', "commas between"),
        ('text = """Look', "Unterminated string"),
    ],
)
def test_a_mistake_names_the_file_the_step_and_the_cause(tmp_path, step, cause):
    (tmp_path / "mine.toml").write_text(lesson_text({}, step), encoding="utf-8")
    with pytest.raises(InputError, match=f"^mine.toml: step 2: .*{cause}"):
        open_document(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lesson_text({"new": 1}, version=4), "newer Knight Explorer"),
        (lesson_text({}, title=""), "title is missing"),
        (lesson_text(), "1 to 100 steps"),
        (lesson_text({}).replace("[[step]]", "[step]"), r"a line \[\[step\]\]"),
        (lesson_text(step=[1]), r"a line \[\[step\]\]"),
        (lesson_text({}).replace("version = 1", ""), "version is missing"),
    ],
)
def test_mistakes_outside_the_steps(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_lesson(text)
