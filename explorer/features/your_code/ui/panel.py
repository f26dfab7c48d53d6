"""The cards beside the board: the report, and the program's code with its frontier."""

from collections.abc import Callable

from pygame import FRect

from explorer.features.your_code.words import Report, Tone
from explorer.playback.picture import OwnCode
from explorer.ui.canvas import BODY, HEADLINE, NOTE, Paragraph, prose_height, text_width
from explorer.ui.controls.code_pane import CodePane
from explorer.ui.layout import GAP, cut_bottom, cut_left, cut_top, inset
from explorer.ui.widgets import Drawing, Widget, card, label, prose
from explorer.view.own_frontier import own_frontiers_height
from explorer.view.panes import own_frontiers_pane

LEAST_WORDS = 76  # of height, so that the code stays put from step to step
LEAST_BELOW = 230
ROOM_FOR_BOTH = 340  # the height of the card


def report_card(panel: FRect, report: Report, footer: Callable[[FRect], list[Widget]] | None) -> list[Widget]:
    """Cut from the top of the panel."""
    (headline, lines, _), inner = report.caption, inset(panel, 20, 10)
    style = HEADLINE._replace(role="good" if report.tone is Tone.GOOD else "bad")
    top, widgets = cut_top(inner, 40), list[Widget]()
    if report.tone is Tone.PLAIN:
        style = HEADLINE
    else:
        icon, place = "tick" if report.tone is Tone.GOOD else "cross", cut_left(top, 24, gap=8)
        widgets.append(
            Drawing(place, lambda it: it.icon(icon, place.center, 28, getattr(it.theme, style.role)))
        )
    size = min(style.size, style.size * 0.97 * top.w / max(1, text_width(headline, style)))
    widgets.append(label(top, headline, style._replace(size=max(20, size))))
    paragraphs = [Paragraph(line, BODY._replace(role="muted") if n else BODY) for n, line in enumerate(lines)]
    least, most = LEAST_WORDS - 40 * bool(footer), max(LEAST_WORDS, inner.h - LEAST_BELOW - 40 * bool(footer))
    widgets.append(
        prose(cut_top(inner, min(max(least, prose_height(paragraphs, inner.w)), most)), paragraphs)
    )
    if footer:
        cut_top(inner, 6)
        widgets += footer(cut_top(inner, 34))
    return [card(cut_top(panel, inner.top + 12 - panel.top, GAP)), *widgets]


def code_card(
    rect: FRect, below_board: FRect, own: OwnCode, first: int | None, scroll_to: Callable[[int], None]
) -> list[Widget]:
    """The frontier is under the code or, where that would leave few lines, under the board if it fits."""
    inner, widgets, spare = inset(rect, 20, 12), [card(rect)], inset(below_board, 8, 6)
    needed = own_frontiers_height(own, min(18, spare.w / 24))
    if own.frontiers and rect.h < ROOM_FOR_BOTH and 0 < needed <= spare.h:
        widgets.append(own_frontiers_pane(cut_top(spare, needed), own))
    elif own.frontiers:
        height = min(own_frontiers_height(own, min(18, inner.w / 26)), inner.h * 0.45)
        widgets.append(own_frontiers_pane(cut_bottom(inner, height, gap=10), own))
        rule = cut_bottom(inner, 1, gap=6)
        widgets.append(Drawing(rule, lambda canvas: canvas.box(rule, canvas.theme.border)))
    if not own.listing.lines:
        return [*widgets, label(inner, "A command has no source to show.", NOTE, "centre")]
    return [*widgets, CodePane(inner, own, first, scroll_to)]
