"""Cards that lessons share with other tabs: one lane of a race, and the code with its queues."""

from pygame import FRect

from explorer.controls.board_control import BoardControl
from explorer.controls.scene_controls import ROW
from explorer.playback.picture import Picture
from explorer.solver.searches import FAULTY
from explorer.ui.canvas import TITLE, Style
from explorer.ui.fonts import Weight
from explorer.ui.layout import cut_left, cut_top, inset
from explorer.ui.widgets import Drawing, Widget, card, label
from explorer.view.code import draw_code_and_queues

SCORE = Style(17, Weight.SEMIBOLD)


def lane(
    rect: FRect, board: BoardControl, picture: Picture, score: str, which: int
) -> tuple[FRect, list[Widget]]:
    """One search's card: the room for its name, and its widgets."""
    inner = inset(rect, 16, 10)
    head = cut_top(inner, ROW, gap=8)
    name = cut_left(head, 232, gap=8)
    beside = head.w > 262
    score_rect = head if beside else cut_top(inner, 22, gap=10).move(2, -2)
    inner.h += 6
    return name, [
        card(rect),
        label(score_rect, score, SCORE, "right" if beside else "left"),
        board.widget(
            inner.move(-8, 0), picture, ("Cursor on the left board", "Cursor on the right board")[which]
        ),
    ]


def name_style(search: str) -> Style:
    return TITLE._replace(size=19, role="bad" if search == FAULTY else "ink")


def code_card(rect: FRect, picture: Picture) -> list[Widget]:
    inner = inset(rect, 20, 12)
    return [card(rect), Drawing(inner, lambda canvas: draw_code_and_queues(canvas, inner, picture))]
