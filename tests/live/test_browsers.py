"""The main jobs in both browsers. Each way is tried in each, or with ALL_WAYS in every combination."""

import os
from contextlib import ExitStack
from itertools import product

import pytest

from tests.live.browsers import LAPTOP, PHONE, firefox, serving
from tests.live.scenes import check_caption, random_scene
from tests.programs.library import changed

WAYS = [
    ("chromium", "disk", PHONE, "pointer"),
    ("chromium", "server", LAPTOP, "keys"),
    ("firefox", "server", PHONE, "pointer"),
    ("firefox", "disk", LAPTOP, "keys"),
]
if os.environ.get("ALL_WAYS"):
    WAYS = list(product(("chromium", "firefox"), ("disk", "server"), (PHONE, LAPTOP), ("pointer", "keys")))
STACK = changed("popleft()", "pop()")


def use(student, way, *names):
    for name in names:
        if way == "keys":
            student.tab_to(name)
            student.press("Enter")
        else:
            student.tap(name)


@pytest.mark.parametrize(("name", "place", "size", "way"), WAYS)
def test_two_squares_a_faulty_program_and_random_scenes(name, place, size, way, live_page, request, tmp_path):
    with ExitStack() as cleanup:
        site, asked = cleanup.enter_context(serving(live_page.parent))
        if name == "firefox":
            student = cleanup.enter_context(firefox(size))
        else:
            student = request.getfixturevalue("newcomer")(size)
        student.has_touch = True
        student.open(live_page.as_uri() if place == "disk" else f"{site}/live.html")
        if way == "keys":
            student.tab_to("a1")
            student.press("ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowRight", "ArrowRight", "Enter")
            student.press(*["ArrowRight"] * 4, *["ArrowUp"] * 5, "Enter")
        else:
            student.tap("c2", "g7")
        assert "c2 → d4 → e6 → g7" in student.shows("3 moves The frontiers meet")

        use(student, way, "Your code")
        student.tab_to("editor") if way == "keys" else student.tap("editor")
        student.press("Control+a")
        student.insert(STACK)
        student.press("Control+Enter") if way == "keys" else student.tap("Run")
        student.shows("Line 9 takes the newest square")
        assert student.text(".faulty-line") == "x, y = queue.pop()"
        assert "first mistake" in student.text(".place")

        use(student, way, "Explore")
        first = 4 * WAYS.index((name, place, size, way))
        for scene in map(random_scene, range(first, first + 4)):
            use(student, way, "Paste a maze or a graph…")
            student.insert(scene)
            before = student.address
            use(student, way, "Show it")
            student.until(lambda: student.address != before and student.text(".place"))  # noqa: B023
            student.press("End") if way == "keys" else student.tap("Skip to the end")
            student.settle()
            check_caption(student.text(".caption"), scene, tmp_path)
        assert student.faults == [] and asked == ["/live.html"] * (place == "server")
