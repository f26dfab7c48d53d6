"""The sheet of keys, made from the commands that are on offer."""

from collections.abc import Iterable
from math import ceil

from explorer.ui.dialogs import Dialog
from explorer.ui.widgets import Button, Command, Widget, card, label, prose, shown_key
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import NOTE, TITLE, Font, Paragraph, Style

ROW = 26
GENERAL = (
    "Tab moves the focus, and Enter presses. On the board, the arrows move a cursor and Enter chooses its "
    "square. The wheel zooms, and a drag pans. A clicker’s PageDown and PageUp step."
)


class KeySheet(Dialog):
    closes_on_click_outside = True

    def __init__(self, commands: Iterable[Command]) -> None:
        super().__init__()
        self.rows: dict[str, str] = {}
        for command in commands:
            if command.keys:
                self.rows.setdefault(shown_key(command.keys[0]), command.label)

    def widgets(self, page: Rect) -> list[Widget]:
        down = ceil(len(self.rows) / 3)
        rect = centred(page, min(page.w - 24, 1020), min(page.h - 16, down * ROW + 140))
        body = inset(rect, 24, 18)
        top = cut_top(body, 34, gap=10)
        close = Button(cut_right(top, 90), Command("close", "Close", self.close, ("Esc", "?", "F1", "Enter")))
        widgets = [card(rect, 14), label(top, "Keys", TITLE), close]
        widgets.append(prose(cut_bottom(body, 46, gap=12), [Paragraph(GENERAL, NOTE)]))
        parts, height = columns(body, 3, gap=12), body.h / down
        for number, (key, text) in enumerate(self.rows.items()):
            row = cut_top(parts[number // down], height)
            widgets.append(label(cut_left(row, 70, gap=4), key, Style(15, Font.BOLD)))
            widgets.append(label(row, text, Style(15)))
        return widgets
