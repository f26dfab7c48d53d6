"""A menu of commands that hangs from a button."""

from functools import partial
from math import ceil

from explorer.ui.dialogs import Dialog
from explorer.ui.fonts import text_width
from explorer.ui.widgets import Button, Command, Widget, popup, shown_key
from explorer.view.rect import Rect, columns, grid, inset
from explorer.view.text import CONTROL

ROW, LOWEST_ROW, WIDEST = 34, 24, 420


class Menu(Dialog):
    dims = False
    closes_on_click_outside = True

    def __init__(self, anchor: Rect, items: list[Command]) -> None:
        super().__init__()
        self.anchor, self.items, self._page = anchor, items, 0
        chosen = [item.id for item in items if item.checked and not item.keys]
        self.first_focus = chosen[0] if chosen else next(item.id for item in items if item.enabled)

    def _choose(self, item: Command) -> None:
        self.close()
        if item.run:
            item.run()

    def _turn(self) -> None:
        self._page += 1

    def _shown(self, room: int) -> list[Command]:
        """Where not all fit, the last row turns to the others."""
        if len(self.items) <= room:
            return [item._replace(run=partial(self._choose, item)) for item in self.items]
        first = self._page % ceil(len(self.items) / (room - 1)) * (room - 1)
        items = (item._replace(run=partial(self._choose, item)) for item in self.items[first:][: room - 1])
        return [*items, Command("more-items", "More…", self._turn)]

    def widgets(self, page: Rect) -> list[Widget]:
        keyed = any(item.keys for item in self.items)
        width = min(WIDEST, max(text_width(item.label, CONTROL) for item in self.items)) + 70 + 70 * keyed
        most_down, most_across = max(2, int((page.h - 82) / LOWEST_ROW)), max(1, int((page.w - 12) / width))
        items = self._shown(most_down * most_across)
        across = ceil(len(items) / most_down)
        down = ceil(len(items) / across)
        rect = Rect(
            self.anchor.x,
            self.anchor.bottom + 4,
            max(width * across, self.anchor.w),
            min(ROW * down + 12, page.h - 70),
        )
        if rect.bottom > page.bottom and rect.h < self.anchor.y:
            rect.y = self.anchor.y - 4 - rect.h
        rect = rect.clamp(inset(page, 6, 6))
        widgets = [popup(rect)]
        rows = (row for column in columns(inset(rect, 6, 6), across) for row in grid(column, 1, down))
        for row, item in zip(rows, items, strict=False):
            button = Button(row, item._replace(short=""), kind="row")
            button.aside = shown_key(item.keys[0]) if item.keys else ""
            widgets.append(button)
        return widgets
