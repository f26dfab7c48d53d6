"""A menu of commands that hangs from a button."""

from functools import partial

from pygame import FRect

from explorer.ui.canvas import CONTROL, text_width
from explorer.ui.dialogs import Dialog
from explorer.ui.layout import grid, inset
from explorer.ui.widgets import Button, Command, Widget, popup, shown_key

ROW = 34


class Menu(Dialog):
    dims = False
    closes_on_click_outside = True

    def __init__(self, anchor: FRect, items: list[Command]) -> None:
        super().__init__()
        self.anchor, self.items = anchor, items
        chosen = [item.id for item in items if item.checked and not item.keys]
        self.first_focus = chosen[0] if chosen else next(item.id for item in items if item.enabled)

    def _choose(self, item: Command) -> None:
        self.close()
        if item.run:
            item.run()

    def widgets(self, page: FRect) -> list[Widget]:
        keyed = any(item.keys for item in self.items)
        width = max(text_width(item.label, CONTROL) for item in self.items) + 70 + 70 * keyed
        rect = FRect(0, 0, max(width, self.anchor.w), min(ROW * len(self.items) + 12, page.h - 70))
        rect.topleft = self.anchor.move(0, 4).bottomleft
        if rect.bottom > page.bottom:
            rect.bottom = self.anchor.top - 4
        rect.clamp_ip(inset(page, 6, 6))
        widgets = [popup(rect)]
        for row, item in zip(grid(inset(rect, 6, 6), 1, len(self.items)), self.items, strict=True):
            button = Button(row, item._replace(run=partial(self._choose, item), short=""), kind="row")
            button.aside = shown_key(item.keys[0]) if item.keys else ""
            widgets.append(button)
        return widgets
