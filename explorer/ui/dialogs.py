"""What all dialogs share, and the simplest of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from explorer.ui.fonts import prose_height
from explorer.ui.widgets import Button, Command, State, Widget, card, label, progress, prose
from explorer.view.rect import Rect, centred, cut_bottom, cut_right, cut_top, inset
from explorer.view.text import BODY, TITLE, Paragraph, Style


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
        """The first of them is the dialog's backing."""

    def close(self) -> None:
        self.closed = True

    def tick(self) -> bool:
        return False

    def wheel(self, turns: float) -> None:  # noqa: B027
        """Most dialogs have nothing to scroll."""

    def frame(
        self, page: Rect, title: str, size: tuple[float, float], action: Command | None = None
    ) -> tuple[Rect, list[Widget], list[Widget]]:
        """Room of this size for the content, the widgets that come before it, and those that come after."""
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
        after.append(Button(cut_right(buttons, 100), Command("cancel", "Cancel", self.close, ("Esc",))))
        return body, before, after


class Confirmation(Dialog):
    """Asks before something that cannot be undone. The focus starts on the safe answer."""

    def __init__(self, title: str, text: str, action: str, run: Callable[[], object]) -> None:
        super().__init__()
        self.title, self.text, self.action, self._run = title, [Paragraph(text, BODY)], action, run
        self.first_focus = "cancel"

    def _agree(self) -> None:
        self.close()
        self._run()

    def widgets(self, page: Rect) -> list[Widget]:
        size = 440, min(300, prose_height(self.text, 440))
        body, before, after = self.frame(page, self.title, size, Command("agree", self.action, self._agree))
        return [*before, prose(body, self.text), *after]


class Answer(Button):
    def tip(self, state: State) -> str:
        return ""  # it would cover the next answer with this one's words


class Question(Dialog):
    """Asks which of a few things was meant."""

    def __init__(self, title: str, text: str, answers: Sequence[Command]) -> None:
        super().__init__()
        self.title, self.text, self.answers = title, [Paragraph(text, BODY)], answers
        self.first_focus = answers[0].id

    def _choose(self, answer: Command) -> None:
        self.close()
        if answer.run:
            answer.run()

    def widgets(self, page: Rect) -> list[Widget]:
        words = prose_height(self.text, 480)
        body, widgets, after = self.frame(page, self.title, (480, words + 8 + 50 * len(self.answers)))
        widgets.append(prose(cut_top(body, words, gap=14), self.text))
        for answer in self.answers:
            widgets.append(
                Answer(cut_top(body, 42, gap=8), answer._replace(run=partial(self._choose, answer)))
            )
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
