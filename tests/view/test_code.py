from explorer.ui.theme import LIGHT
from tests import eyes
from tests.user import User


def live_lines(user):
    surface = user.surface()
    lit = [
        it
        for it in user.written()
        if eyes.colour_at(surface, it.pixels.move(-2, 0).midleft) == LIGHT.highlight
    ]
    return [line.text for line in lit]


def test_the_live_line_is_the_one_that_adds_only_when_a_square_is_added():
    user = User(size=3, start="a1", end="b2", search="bfs")
    user.press("S", "Right")
    assert live_lines(user) == ["mark it and add it to the queue"]
    user.press(*["Right"] * 6)
    assert live_lines(user) == ["if the search has not reached it:"]
