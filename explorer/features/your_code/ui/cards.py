"""The cards beside the picture: what the program does, and its source with its frontier."""

from collections.abc import Callable

from explorer.features.your_code.words import Report
from explorer.playback.picture import OwnCode
from explorer.solver.searches import Frontier
from explorer.ui.controls.panes import CodePane
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.widgets import Figure, Widget, card, label, prose
from explorer.view.drawing import Drawing
from explorer.view.frontier import draw_frontiers, frontiers_height, own_frontier
from explorer.view.rect import GAP, Rect, cut_bottom, cut_left, cut_top, inset
from explorer.view.text import BODY, HEADLINE, NOTE, Paragraph

LEAST_WORDS = 76  # the height of the report, so that the code stays put from step to step
LEAST_BELOW = 230  # the height that the report leaves to the code
ROOM_FOR_BOTH = 340  # the height of a card that holds the code and the frontier


def report_card(panel: Rect, report: Report, footer: Callable[[Rect], list[Widget]] | None) -> list[Widget]:
    """Return the report, cut from the top of the panel."""
    (headline, lines, _), inner = report.caption, inset(panel, 20, 10)
    style, top, widgets = HEADLINE._replace(role=report.tone), cut_top(inner, 40), list[Widget]()
    if icon := {"good": "tick", "bad": "cross"}.get(report.tone):
        place = cut_left(top, 24, gap=8)

        def paint(drawing: Drawing) -> None:
            drawing.icon(icon, place.center, 28, getattr(drawing.theme, report.tone))

        widgets.append(Figure(place, paint))
    size = min(style.size, style.size * 0.97 * top.w / max(1, text_width(headline, style)))
    widgets.append(label(top, headline, style._replace(size=max(20, size))))
    paragraphs = [Paragraph(line, BODY._replace(role="muted") if n else BODY) for n, line in enumerate(lines)]
    least, most = LEAST_WORDS - 40 * bool(footer), max(LEAST_WORDS, inner.h - LEAST_BELOW - 40 * bool(footer))
    height = min(max(least, prose_height(paragraphs, inner.w)), most)
    widgets.append(prose(cut_top(inner, height), paragraphs))
    if footer:
        cut_top(inner, 6)
        widgets += footer(cut_top(inner, 34))
    return [card(cut_top(panel, inner.y + 12 - panel.y, GAP)), *widgets]


def code_card(
    rect: Rect, below_board: Rect, own: OwnCode, first: int | None, scroll_to: Callable[[int], None]
) -> list[Widget]:
    """The frontier is under the code or, where that would leave few lines, under the board if it fits."""
    inner, widgets, spare = inset(rect, 20, 12), [card(rect)], inset(below_board, 8, 6)
    kinds = [Frontier.QUEUE] * len(own.frontiers)
    needed = frontiers_height(kinds, min(18, spare.w / 24))
    if own.frontiers and rect.h < ROOM_FOR_BOTH and 0 < needed <= spare.h:
        widgets.append(_frontiers(cut_top(spare, needed), own))
    elif own.frontiers:
        height = min(frontiers_height(kinds, min(18, inner.w / 26)), inner.h * 0.45)
        widgets.append(_frontiers(cut_bottom(inner, height, gap=10), own))
        rule = cut_bottom(inner, 1, gap=6)
        widgets.append(Figure(rule, lambda drawing: drawing.box(rule, drawing.theme.border)))
    if not own.listing.lines:
        return [*widgets, label(inner, "A command has no source to show.", NOTE, "centre")]
    return [*widgets, CodePane(inner, own, first=first, scroll_to=scroll_to)]


def _frontiers(rect: Rect, own: OwnCode) -> Widget:
    pane = Figure(rect, lambda drawing: draw_frontiers(drawing, rect, list(map(own_frontier, own.frontiers))))
    pane.stays_clear = True
    return pane
