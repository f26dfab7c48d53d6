"""What surrounds every tab: the top bar, the notice and the tooltip."""

from collections.abc import Sequence

from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.widgets import Button, Command, Figure, State, Widget, bar, label, prose, segments
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, around, centred, cut_left, cut_right, inset
from explorer.view.text import BODY, TITLE, Paragraph, Style

TOP_BAR = 56
NAME = "Knight Explorer"


def top_bar(rect: Rect, tabs: Sequence[Command], buttons: Sequence[Command]) -> list[Widget]:
    row = inset(rect, 20, 11)
    logo = cut_left(row, 34, gap=6)

    def paint(drawing: Drawing) -> None:
        drawing.stamp(symbols.piece("knight", drawing.px(36)), logo.center)

    widgets = [bar(rect), Figure(logo, paint)]
    right = []
    for command in reversed(buttons):
        right.append(Button(cut_right(row, 76 if len(command.short) > 1 else 40, gap=8), command))
    if row.w > 170 + 88 * len(tabs):
        widgets.append(label(cut_left(row, 160, gap=10), NAME, TITLE._replace(size=20)))
    widgets += segments(cut_left(row, min(row.w, 96 * len(tabs))), tabs)
    return widgets + right[::-1]


class _NoticeCard(Widget):
    """It takes the clicks on it, so that none falls through to what it covers."""

    def __init__(self, rect: Rect, command: Command, is_error: bool) -> None:
        super().__init__(rect, command)
        self.is_error = is_error

    def draw(self, drawing: Drawing, state: State) -> None:
        theme = drawing.theme
        drawing.box(self.rect, theme.bad if self.is_error else theme.ink, 11)
        drawing.box(inset(self.rect, 2, 2), theme.card, 9)
        drawing.icon("cross", (self.rect.right - 24, self.rect.centery), 20, theme.muted)
        super().draw(drawing, state)


def _covers_code(rect: Rect, screen: Sequence[Widget]) -> bool:
    return any(widget.stays_clear and widget.rect.overlaps(rect) for widget in screen)


def notice_widgets(
    page: Rect, workspace: Workspace, notice: Notice, foot: float, screen: Sequence[Widget]
) -> list[Widget]:
    """It stands above the bottom bar: on the right, clear of the board, unless code is there."""

    def dismiss() -> None:
        workspace.notice = None

    text = [Paragraph(notice.text, BODY._replace(size=17, role="bad" if notice.is_error else "ink"))]
    width = 450 - 64
    height = min(260, max(34, prose_height(text, width))) + 24
    rect = Rect(page.right - 28 - 450, page.bottom - foot - height, 450, height)
    if _covers_code(rect, screen):
        rect.x = 8
    inner = inset(rect, 18, 12)
    widgets: list[Widget] = [
        _NoticeCard(rect, Command("dismiss", "Dismiss", dismiss, ("Esc",)), notice.is_error)
    ]
    words = cut_left(inner, width, gap=6)
    widgets.append(prose(centred(words, width, min(words.h, prose_height(text, width))), text))
    return widgets


def draw_tip(drawing: Drawing, page: Rect, anchor: Rect, text: str, screen: Sequence[Widget]) -> None:
    style = Style(14.5)
    rect = around((anchor.centerx, anchor.bottom + 22), min(page.w, text_width(text, style) + 24), 28)
    if rect.bottom > page.bottom - 4 or _covers_code(rect, screen):
        rect.y = anchor.y - 8 - rect.h
    rect = rect.clamp(inset(page, 4, 4))
    drawing.box(rect, drawing.theme.ink, 7)
    drawing.text(text, rect, style, "centre", drawing.theme.card)
