"""What surrounds every tab: the top bar, the notice, the tooltip and the sheet of keys."""

from collections.abc import Iterable, Sequence

from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Dialog, heading
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.groups import in_columns
from explorer.ui.widgets import (
    Button,
    Command,
    Figure,
    Group,
    State,
    Widget,
    bar,
    card,
    label,
    prose,
    segments,
    shown_key,
)
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, around, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CONTROL, NOTE, TITLE, Font, Paragraph, Style
from explorer.words import NAME

TOP_BAR = 56
KEY_ROW = 26
GENERAL_KEYS = (
    "1 to 5 choose a tab. Tab goes from button to button, and Enter presses one. On the board, the arrows "
    "move a cursor and Enter chooses its square. The wheel zooms, and dragging moves the view."
)


def top_bar(rect: Rect, tabs: Sequence[Command], buttons: Sequence[Command]) -> list[Widget]:
    row = inset(rect, 20, 11)
    logo = cut_left(row, 34, gap=6)

    def paint(drawing: Drawing) -> None:
        drawing.stamp(symbols.piece("knight", drawing.px(36)), logo.center)

    widgets = [bar(rect), Figure(logo, paint)]
    right, margins = [], 34 if row.w > 1100 else 22
    for command in reversed(buttons):
        right.append(Button(cut_right(row, text_width(command.short, CONTROL) + margins, gap=8), command))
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


def _covers_work(rect: Rect, screen: Sequence[Widget]) -> bool:
    return any(widget.stays_clear and widget.rect.overlaps(rect) for widget in screen)


def notice_widgets(
    page: Rect, workspace: Workspace, notice: Notice, foot: float, screen: Sequence[Widget]
) -> list[Widget]:
    """Return the notice in the first place that is clear of code, tables, frontiers and the main button."""

    def dismiss() -> None:
        workspace.notice = None

    text = [Paragraph(notice.text, BODY._replace(size=17, role="bad" if notice.is_error else "ink"))]

    def sized(width: float) -> Rect:
        return Rect(0, 0, width, min(260, max(30, prose_height(text, width - 64))) + 24)

    usual, wide, beside = sized(450), sized(min(660, page.w - 300)), sized(min(450, page.w * 0.45))
    top = 8 if workspace.presenting else TOP_BAR + 8
    places = [
        usual.move(page.right - 28 - usual.w, page.bottom - foot - usual.h),
        wide.move(page.right - 8 - wide.w, page.bottom - 4 - wide.h),  # on the bar, beside its buttons
        usual.move(page.right - 28 - usual.w, top),
        beside.move(8, top),
    ]
    onward = [widget.rect for widget in screen if isinstance(widget, Button) and widget.kind == "primary"]
    rect = min(places, key=lambda place: (_covers_work(place, screen), any(map(place.overlaps, onward))))
    inner, width = inset(rect, 18, 12), rect.w - 64
    words = centred(cut_left(inner, width), width, min(inner.h, prose_height(text, width)))
    backing = _NoticeCard(rect, Command("dismiss", "Dismiss", dismiss, ("Esc",)), notice.is_error)
    return [backing, prose(words, text)]


def draw_tip(drawing: Drawing, page: Rect, anchor: Rect, text: str, screen: Sequence[Widget]) -> None:
    style = Style(14.5)
    rect = around((anchor.centerx, anchor.bottom + 22), min(page.w, text_width(text, style) + 24), 28)
    if rect.bottom > page.bottom - 4 or _covers_work(rect, screen):
        rect.y = anchor.y - 8 - rect.h
    rect = rect.clamp(inset(page, 4, 4))
    drawing.box(rect, drawing.theme.ink, 7)
    drawing.text(text, rect, style, "centre", drawing.theme.card)


class KeySheet(Dialog):
    """The keys of the commands that are on offer."""

    closes_on_click_outside = True

    def __init__(self, commands: Iterable[Command]) -> None:
        super().__init__()
        by_key: dict[str, Command] = {}
        for command in commands:
            if command.keys:
                by_key.setdefault(command.keys[0], command)
        self._columns = in_columns(list(by_key.values()), 3)

    def widgets(self, page: Rect) -> list[Widget]:
        down = max(map(len, self._columns))
        rect = centred(page, min(page.w - 24, 1020), min(page.h - 16, down * KEY_ROW + 140))
        body = inset(rect, 24, 18)
        top = cut_top(body, 34, gap=10)
        close = Button(cut_right(top, 90), Command("close", "Close", self.close, ("Esc", "?", "F1", "Enter")))
        widgets = [card(rect, 14), label(top, "Keys", TITLE), close]
        widgets.append(prose(cut_bottom(body, 46, gap=12), [Paragraph(GENERAL_KEYS, NOTE)]))
        height = body.h / down
        for part, rows in zip(columns(body, 3, gap=18), self._columns, strict=False):
            for row in rows:
                place = cut_top(part, height)
                if isinstance(row, Group):
                    widgets.append(heading(place, row))
                else:
                    widgets.append(
                        label(cut_left(place, 66, gap=4), shown_key(row.keys[0]), Style(15, Font.BOLD))
                    )
                    widgets.append(label(place, row.label, Style(15)))
        return widgets
