"""What all dialogs share, and the simplest of them: questions, menus and long work."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path

from explorer.ui.fonts import prose_height, text_width
from explorer.ui.groups import Row, in_columns
from explorer.ui.widgets import (
    Button,
    Command,
    Figure,
    Group,
    Widget,
    card,
    label,
    progress,
    prose,
    shown_key,
)
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from explorer.view.text import BODY, CONTROL, TITLE, Font, Paragraph, Style

ROW, LOWEST_ROW, WIDEST = 34, 24, 420  # of a menu
LONG_MENU = 14  # rows and headings: any more take two columns
HEADING = Style(14.5, Font.BOLD, "muted")


class Dialog(ABC):
    """While a dialog is on top, only its widgets answer."""

    dims = True  # the screen behind it
    shows_errors = False
    closes_on_click_outside = False

    def __init__(self) -> None:
        self.closed = False
        self.error = ""
        self.first_focus = ""  # a widget's id

    @abstractmethod
    def widgets(self, page: Rect) -> list[Widget]:
        """Return the widgets, of which the first is the dialog's backing."""

    def close(self) -> None:
        self.closed = True

    def closing(self, command: Command) -> Command:
        """Return the command, changed so that it first closes this dialog."""

        def run() -> None:
            self.close()
            if command.run:
                command.run()

        return command._replace(run=run)

    def tick(self) -> bool:
        """Work for one frame, and return whether the dialog looks different."""
        return False

    def takes_file(self, path: Path) -> bool:
        """Use a file that is dropped, or return False for it to be opened as usual."""
        return False

    def wheel(self, turns: float) -> None:  # noqa: B027
        """Most dialogs have nothing to scroll."""

    def frame(
        self,
        page: Rect,
        title: str,
        size: tuple[float, float],
        action: Command | None = None,
        leave: str = "Cancel",
    ) -> tuple[Rect, list[Widget], list[Widget]]:
        """Return room of this size for the content, the widgets that come before it, and those after it."""
        error = [Paragraph(self.error, Style(16, role="bad"))] if self.error else []
        error_height = min(88, prose_height(error, size[0]))
        rect = centred(page, size[0] + 48, size[1] + 148)
        # Downwards, so that nothing moves from under the pointer.
        rect.h = min(rect.h + error_height, page.h)
        rect = rect.clamp(page)
        body = inset(rect, 24, 20)
        before = [card(rect, 14), label(cut_top(body, 34, gap=14), title, TITLE)]
        buttons = cut_bottom(body, 38, gap=12)
        after = [prose(cut_bottom(body, error_height, gap=10), error)]
        if action:
            after.append(Button(cut_right(buttons, 150, gap=10), action, kind="primary"))
        after.append(Button(cut_right(buttons, 100), Command("cancel", leave, self.close, ("Esc",))))
        return body, before, after


class Confirmation(Dialog):
    """Asks before something that cannot be undone. The focus starts on the safe answer."""

    def __init__(self, title: str, text: str, action: str, run: Callable[[], object]) -> None:
        super().__init__()
        self.title, self.text, self.first_focus = title, [Paragraph(text, BODY)], "cancel"
        self._agree = self.closing(Command("agree", action, run))

    def widgets(self, page: Rect) -> list[Widget]:
        size = 440, min(300, prose_height(self.text, 440))
        body, before, after = self.frame(page, self.title, size, self._agree)
        return [*before, prose(body, self.text), *after]


class Question(Dialog):
    """Asks which of a few things was meant."""

    def __init__(self, title: str, text: str, answers: Sequence[Command]) -> None:
        super().__init__()
        self.title, self.text, self.answers = title, [Paragraph(text, BODY)], answers
        self.first_focus = answers[0].id

    def widgets(self, page: Rect) -> list[Widget]:
        words = prose_height(self.text, 480)
        body, widgets, after = self.frame(page, self.title, (480, words + 8 + 50 * len(self.answers)))
        widgets.append(prose(cut_top(body, words, gap=14), self.text))
        for answer in self.answers:
            button = Button(cut_top(body, 42, gap=8), self.closing(answer))
            button.has_tip = False  # it would cover the next answer with this one's words
            widgets.append(button)
        return widgets + after


class Job(Dialog):
    """Long work, done a piece on each frame so that the window keeps answering."""

    def __init__(
        self, title: str, work: Iterator[float], done: Callable[[], object], asker: Dialog | None = None
    ) -> None:
        """A dialog that asked for it waits beneath. If the work fails it shows why, for another try."""
        super().__init__()
        self.title, self._work, self._done, self._asker = title, work, done, asker
        self.share = 0.0

    def close(self) -> None:
        super().close()
        if self._asker:
            self._asker.close()

    def tick(self) -> bool:
        self.closed = True  # stays so if the work fails
        self.share = next(self._work, 1.0)
        self.closed = False
        if self.share >= 1:
            self.close()
            self._done()
        return True

    def widgets(self, page: Rect) -> list[Widget]:
        body, before, after = self.frame(page, self.title, (400, 12))
        return [*before, progress(body, self.share), *after]


class Menu(Dialog):
    """Commands that hang from a button. Those of several groups stand under their headings."""

    dims = False
    closes_on_click_outside = True

    def __init__(self, anchor: Rect, items: list[Command]) -> None:
        super().__init__()
        self.anchor, self.items, self._page = anchor, list(map(self.closing, items)), 0
        chosen = [item.id for item in items if item.checked and not item.keys]
        groups = {item.group for item in items}
        self._grouped = (
            in_columns(self.items, 1 + (len(items) + len(groups) > LONG_MENU)) if len(groups) > 1 else []
        )
        in_order = [row for column in self._grouped for row in column if isinstance(row, Command)] or items
        self.first_focus = chosen[0] if chosen else next(item.id for item in in_order if item.enabled)

    def _turn(self) -> None:
        self._page += 1

    def _shown(self, room: int) -> list[Command]:
        """Return the items that fit. Where not all do, the last row turns to the others."""
        if len(self.items) <= room:
            return self.items
        first = self._page % ceil(len(self.items) / (room - 1)) * (room - 1)
        return [*self.items[first:][: room - 1], Command("more-items", "More…", self._turn)]

    def _columns(self, page: Rect, width: float) -> Sequence[Sequence[Row]]:
        if self._grouped:
            return self._grouped
        most_down, most_across = max(2, int((page.h - 82) / LOWEST_ROW)), max(1, int((page.w - 12) / width))
        items = self._shown(most_down * most_across)
        down = ceil(len(items) / ceil(len(items) / most_down))
        return [items[first : first + down] for first in range(0, len(items), down)]

    def widgets(self, page: Rect) -> list[Widget]:
        keyed = any(item.keys for item in self.items)
        width = min(WIDEST, max(text_width(item.label, CONTROL) for item in self.items)) + 68 + 64 * keyed
        lists = self._columns(page, width)
        down = max(map(len, lists))
        size = min(max(width * len(lists), self.anchor.w), page.w - 12), min(ROW * down + 12, page.h - 70)
        rect = Rect(self.anchor.x, self.anchor.bottom + 4, *size)
        if rect.bottom > page.bottom and rect.h < self.anchor.y:
            rect.y = self.anchor.y - 4 - rect.h
        rect = rect.clamp(inset(page, 6, 6))
        widgets: list[Widget] = [
            Figure(rect, lambda drawing: drawing.box(rect, drawing.theme.card, 10, drawing.theme.muted))
        ]
        for column, rows in zip(columns(inset(rect, 6, 6), len(lists)), lists, strict=True):
            widgets += map(_menu_row, grid(column, 1, down), rows)
        return widgets


def _menu_row(rect: Rect, row: Row) -> Widget:
    if isinstance(row, Group):
        return heading(inset(rect, 10, 0), row)
    button = Button(rect, row._replace(short=""), kind="row")
    button.aside = shown_key(row.keys[0]) if row.keys else ""
    return button


def heading(rect: Rect, group: Group) -> Widget:
    """Return the group's name, with a rule after it."""

    def paint(drawing: Drawing) -> None:
        rest = rect.move(0, rect.h * 0.1)
        drawing.text(group.value, cut_left(rest, text_width(group.value, HEADING) + 8), HEADING)
        drawing.box(centred(rest, rest.w, 1), drawing.theme.border)

    return Figure(rect, paint)
