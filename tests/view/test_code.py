"""The code pane shows the source that runs, and lights the line that does the work."""

from string import digits

import pytest

from explorer.solver.listing import listing_of
from explorer.solver.searches import SEARCHES, scene_searches
from explorer.view.theme import LIGHT
from tests import eyes
from tests.user import User


def code_on_screen(user):
    """Each line's number, its text, and whether it is lit."""
    written, surface = user.written(), user.surface()
    first = next(n for n, line in enumerate(written) if line.text.endswith(".py")) + 1
    lines = []
    for number, text in zip(written[first::2], written[first + 1 :: 2], strict=False):
        if not number.text.isdecimal():
            break
        lit = eyes.colour_at(surface, text.pixels.move(-3, 0).midleft) == LIGHT.highlight
        lines.append((int(number.text), text.text, lit))
    return lines


def live_line(user):
    ((number, text),) = [(number, text) for number, text, lit in code_on_screen(user) if lit]
    return number, text


@pytest.mark.parametrize("name", scene_searches())
def test_the_code_is_the_whole_listing_and_its_lit_line_follows_the_snapshot(name):
    user, listing = User(size=5, start="a1", end="e5", search=name), listing_of(SEARCHES[name])
    user.press("S" if SEARCHES[name].has_layers else "Q")
    lines = [(number, text.strip()) for number, text in enumerate(listing.lines, 1)]
    assert [line[:2] for line in code_on_screen(user)] == lines
    assert listing.file in user.text and "graph.moves_from" in user.text
    for key in ("Right", "Right", "Right", "End"):
        user.press(key)
        assert live_line(user) == lines[user.solo.snapshot.line - 1]
    assert live_line(user)[1].startswith("return route_")


def test_the_live_line_is_the_one_that_adds_only_when_a_square_is_added():
    user = User(size=3, start="a1", end="b2", search="bfs")
    user.press("S", "Right")
    assert live_line(user)[1].startswith("frontier.append(")
    user.press(*["Right"] * 6)
    assert live_line(user)[1] == "node = frontier.popleft()"
    user.press("End")
    assert live_line(user)[1] == "return None"


def test_in_a_small_window_the_live_line_stays_in_view():
    user = User(window_size=(640, 480), start="a1", end="h8")
    user.press("S", "Right", "F5", "Esc")
    surface = user.surface()
    line = next(it for it in user.written() if it.text.startswith("frontier.append("))
    assert eyes.colour_at(surface, line.pixels.move(-3, 0).midleft) == LIGHT.highlight
    assert "def bidirectional" not in user.text


@pytest.mark.parametrize("name", scene_searches())
@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
def test_the_largest_text_never_shrinks_the_code_and_keeps_its_live_line_whole(name, size):
    def live_rows():
        surface = user.surface()
        rows = [it for it in user.written() if it.pixels.x > size[0] / 2 and it.text.strip(digits)]
        return [
            it for it in rows if eyes.colour_at(surface, it.pixels.move(-3, 0).midleft) == LIGHT.highlight
        ]

    user = User(window_size=size, start="a1", end="h8", search=name)
    user.press("Q", "Right")
    (before,) = live_rows()
    user.press("Ctrl+T", "Ctrl+T")
    after = live_rows()
    user.check_layout()
    assert " ".join(it.text for it in after) == before.text
    assert after[0].pixels.h >= max(before.pixels.h, eyes.line_height(17))
