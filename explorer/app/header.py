"""What surrounds every tab: the top bar, the notice and the tooltip."""

from collections.abc import Sequence

from pygame import FRect

from explorer.ui.canvas import BODY, TITLE, Canvas, Paragraph, Style, prose_height, text_width
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.layout import centred, cut_left, cut_right, inset
from explorer.ui.widgets import Button, Command, Drawing, State, Widget, bar, label, prose, segments
from explorer.view.men import man_sprite

TOP_BAR = 56
NAME = "Knight Explorer"


def top_bar(rect: FRect, tabs: Sequence[Command], buttons: Sequence[Command]) -> list[Widget]:
    row = inset(rect, 20, 11)
    logo = cut_left(row, 34, gap=6)

    def paint(canvas: Canvas) -> None:
        canvas.stamp(man_sprite("knight", canvas.px(36)), logo.center)

    widgets = [bar(rect), Drawing(logo, paint)]
    right = []
    for command in reversed(buttons):
        right.append(Button(cut_right(row, 76 if len(command.short) > 1 else 40, gap=8), command))
    if row.w > 170 + 88 * len(tabs):
        widgets.append(label(cut_left(row, 160, gap=10), NAME, TITLE._replace(size=20)))
    widgets += segments(cut_left(row, min(row.w, 96 * len(tabs))), tabs)
    return widgets + right[::-1]


class _NoticeCard(Widget):
    """It takes the clicks on it, so that none falls through to what it covers."""

    def __init__(self, rect: FRect, command: Command, is_error: bool) -> None:
        super().__init__(rect, command)
        self.is_error = is_error

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        canvas.box(self.rect, theme.bad if self.is_error else theme.ink, 11)
        canvas.box(inset(self.rect, 2, 2), theme.card, 9)
        canvas.icon("cross", (self.rect.right - 24, self.rect.centery), 20, theme.muted)
        super().draw(canvas, state)


def notice_widgets(page: FRect, workspace: Workspace, notice: Notice, foot: float) -> list[Widget]:
    """Above the bottom bar and on the right, clear of the board."""

    def dismiss() -> None:
        workspace.notice = None

    text = [Paragraph(notice.text, BODY._replace(size=17, role="bad" if notice.is_error else "ink"))]
    width = 450 - 64
    rect = FRect(0, 0, 450, min(260, max(34, prose_height(text, width))) + 24)
    rect.bottomright = page.right - 28, page.bottom - foot
    inner = inset(rect, 18, 12)
    widgets: list[Widget] = [
        _NoticeCard(rect, Command("dismiss", "Dismiss", dismiss, ("Esc",)), notice.is_error)
    ]
    words = cut_left(inner, width, gap=6)
    widgets.append(prose(centred(words, width, min(words.h, prose_height(text, width))), text))
    return widgets


def draw_tip(canvas: Canvas, page: FRect, anchor: FRect, text: str) -> None:
    style = Style(14.5)
    rect = FRect(0, anchor.bottom + 8, min(page.w, text_width(text, style) + 24), 28)
    rect.centerx = anchor.centerx
    if rect.bottom > page.bottom - 4:
        rect.bottom = anchor.top - 8
    rect.clamp_ip(inset(page, 4, 4))
    canvas.box(rect, canvas.theme.ink, 7)
    canvas.text(text, rect, style, "centre", canvas.theme.card)
