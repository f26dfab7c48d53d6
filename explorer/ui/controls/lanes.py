"""One search of a race as a card, in Compare and in lessons."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.playback.picture import Picture
from explorer.playback.race import Lane
from explorer.solver.searches import Search
from explorer.ui.controls.board_control import CURSOR, BoardControl
from explorer.ui.controls.scene_controls import ROW
from explorer.ui.widgets import Button, Command, Widget, card, label
from explorer.view.rect import Rect, cut_left, cut_right, cut_top, inset
from explorer.view.text import TITLE, Font, Style

SCORE = Style(17, Font.SEMIBOLD)
LOW = 420  # the height of a card whose rows close up, to leave its board room


class Place(NamedTuple):
    """The commands of the left lane or of the right one."""

    cursor: Command
    explore: Command


def _place(side: str, key: str) -> Place:
    cursor = CURSOR._replace(id=f"{side}-board", label=f"Cursor on the {side} board")
    explore = Command(f"explore-{side}", f"Explore the {side} position", keys=(key,), short="Explore this")
    return Place(cursor, explore)


PLACES = _place("left", "I"), _place("right", "O")


def name_style(search: Search) -> Style:
    return TITLE._replace(size=19, role="bad" if search.is_faulty else "ink")


def lane_card(
    rect: Rect,
    place: Place,
    name: Callable[[Rect], Widget],
    board: BoardControl,
    picture: Picture,
    lane: Lane | None,
    explore: Callable[[Lane], None],
    with_verdict: bool,
) -> list[Widget]:
    inner = inset(rect, 16, 10)
    space = 8 if rect.h > LOW else 3
    head = cut_top(inner, ROW, gap=space)
    widgets = [card(rect), name(cut_left(head, min(270, head.w - 112) if with_verdict else 224, gap=8))]
    button = cut_right(head, 104, gap=8)
    beside = head.w > 215 and not with_verdict
    score = head if beside else cut_top(inner, 22, gap=0 if with_verdict else space + 2).move(2, -2)
    verdict = cut_top(inner, 22, gap=space).move(2, -2) if with_verdict else None
    if lane:
        command = place.explore._replace(run=lambda: explore(lane))
        widgets += [label(score, lane.score(), SCORE, "right" if beside else "left"), Button(button, command)]
    if lane and verdict:
        widgets.append(label(verdict, lane.verdict(), SCORE._replace(role="good" if lane.is_best else "bad")))
    if not picture.scene.own_graph:  # a board has its coordinates on the left and below
        inner = Rect(inner.x - 8, inner.y, inner.w, inner.h + 6)
    return [*widgets, board.widget(inner, picture, place.cursor)]
