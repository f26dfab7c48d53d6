"""What all dialogs share, and the simplest of them: questions, menus and long work."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path

from explorer.ui.fonts import prose_height, text_width
from explorer.ui.widgets import (
    Button,
    Command,
    Figure,
    Widget,
    card,
    label,
    progress,
    prose,
    shown_key,
)
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_right, cut_top, grid, inset
from explorer.view.text import BODY, CONTROL, TITLE, Paragraph, Style

ROW, LOWEST_ROW, WIDEST = 34, 24, 420  # of a menu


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
    """Commands that hang from a button."""

    dims = False
    closes_on_click_outside = True

    def __init__(self, anchor: Rect, items: list[Command]) -> None:
        super().__init__()
        self.anchor, self.items, self._page = anchor, list(map(self.closing, items)), 0
        chosen = [item.id for item in items if item.checked and not item.keys]
        self.first_focus = chosen[0] if chosen else next(item.id for item in items if item.enabled)

    def _turn(self) -> None:
        self._page += 1

    def _shown(self, room: int) -> list[Command]:
        """Return the items that fit. Where not all do, the last row turns to the others."""
        if len(self.items) <= room:
            return self.items
        first = self._page % ceil(len(self.items) / (room - 1)) * (room - 1)
        return [*self.items[first:][: room - 1], Command("more-items", "More…", self._turn)]

    def widgets(self, page: Rect) -> list[Widget]:
        keyed = any(item.keys for item in self.items)
        width = min(WIDEST, max(text_width(item.label, CONTROL) for item in self.items)) + 70 + 70 * keyed
        most_down, most_across = max(2, int((page.h - 82) / LOWEST_ROW)), max(1, int((page.w - 12) / width))
        items = self._shown(most_down * most_across)
        across = ceil(len(items) / most_down)
        down = ceil(len(items) / across)
        size = max(width * across, self.anchor.w), min(ROW * down + 12, page.h - 70)
        rect = Rect(self.anchor.x, self.anchor.bottom + 4, *size)
        if rect.bottom > page.bottom and rect.h < self.anchor.y:
            rect.y = self.anchor.y - 4 - rect.h
        rect = rect.clamp(inset(page, 6, 6))
        widgets: list[Widget] = [
            Figure(rect, lambda drawing: drawing.box(rect, drawing.theme.card, 10, drawing.theme.muted))
        ]
        rows = (row for column in columns(inset(rect, 6, 6), across) for row in grid(column, 1, down))
        for row, item in zip(rows, items, strict=False):
            button = Button(row, item._replace(short=""), kind="row")
            button.aside = shown_key(item.keys[0]) if item.keys else ""
            widgets.append(button)
        return widgets
