"""How a lesson's question looks in the window."""

import pytest

from explorer.app.documents import parse_document
from explorer.view.shapes import Text
from explorer.view.theme import LIGHT
from tests.formats.samples import lesson_text
from tests.user import User
from tests.view.test_board import numbers_on


def asked(kind):
    step = {"scene": {"start": "a1", "end": "h8"}, "ask": kind, "question": "Well?"}
    return User(parse_document(lesson_text(step)))


@pytest.mark.parametrize(
    ("answer", "verdict", "colour"),
    [("108", "Right", LIGHT.good), ("105", "Close", LIGHT.ink), ("5", "Not quite", LIGHT.bad)],
)
def test_only_a_right_answer_is_green(answer, verdict, colour):
    user = asked("routes")
    user.type(answer)
    user.press("Enter")
    assert [it.colour for it in user.shapes() if isinstance(it, Text) and it.text.startswith(verdict)] == [
        colour
    ]


def test_a_learners_route_is_numbered_and_a_wrong_move_is_explained():
    user = asked("route")
    user.click("c3")
    assert "c3 is 2 across and 2 up from a1" in user.text
    user.click("b3", "d4", "f3", "g5")
    user.wait(1)
    assert [numbers_on(user)[square] for square in ((1, 2), (3, 3), (5, 2))] == [1, 2, 3]
