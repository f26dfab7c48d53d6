"""Whatever opens becomes a page, or is refused with a cause. To run longer: --hypothesis-profile=long."""

from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.cli import main
from tests.formats.samples import lesson_text, sample, scene_text
from tests.formats.test_fuzz import SCENE_FIELDS, STEPS, mutated

few = settings(max_examples=settings().max_examples // 20)  # each draws many pictures


def check(folder, text, *options):
    (folder / "in.txt").write_text(text, encoding="utf-8", errors="replace")
    page = folder / "out.html"
    page.unlink(missing_ok=True)
    status = main(["export", str(page), str(folder / "in.txt"), *options])
    assert (status, page.exists()) in ((0, True), (2, False))


@few
@given(step=STEPS)
def test_a_lesson(tmp_path, step):
    check(tmp_path, lesson_text(step, version=2))


@few
@given(fields=SCENE_FIELDS, options=st.sampled_from([[], ["--compare=dfs"], ["--stars", "b2", "c1"]]))
def test_a_scene(tmp_path, fields, options):
    check(tmp_path, scene_text(version=2, **fields), *options)


@few
@given(text=mutated([sample("puzzles.json")], st.sampled_from("12345678abcdefghnNqQ")))
def test_a_set(tmp_path, text):
    check(tmp_path, text)
