"""The list of recent work, which the chooser shows under Open."""

from collections.abc import Callable
from functools import partial

from explorer.app.recent.tile import RecentTile
from explorer.app.recent.work import Recent, RecentWork
from explorer.ui.widgets import Button, Command, Widget, card, label, prose
from explorer.view.rect import Rect, cut_right, grid, inset
from explorer.view.text import NOTE, Paragraph

ACROSS, DOWN = 4, 5
LISTED = ACROSS * DOWN
SQUARES_A_FRAME = 250_000


class RecentList:
    def __init__(self, recent: RecentWork, chosen: Callable[[Recent], object]) -> None:
        self._recent, self._chosen, self._reading = recent, chosen, recent.listed()
        self.scenes: list[Recent] = []
        self._first = 0  # of those on show
        self.read_on()

    @property
    def _has_older(self) -> bool:
        return len(self.scenes) > self._first + LISTED

    def read_on(self) -> bool:
        """Small scenes come all at once, and large ones a frame each. True if there were more."""
        squares = 0
        while squares < SQUARES_A_FRAME and not self._has_older and (recent := next(self._reading, None)):
            self.scenes.append(recent)
            squares += recent.scene.size.area
        return squares > 0

    def turn(self, pages: int) -> None:
        if pages < 0 or self._has_older:
            self._first = max(0, self._first + pages * LISTED)
            self.read_on()

    def widgets(self, top: Rect, body: Rect) -> list[Widget]:
        widgets = [card(body, 8)]
        if self._first or self._has_older:
            older = Command(
                "older", "Older", partial(self.turn, 1), ("PageDown",), self._has_older, repeats=True
            )
            newer = Command(
                "newer", "Newer", partial(self.turn, -1), ("PageUp",), self._first > 0, repeats=True
            )
            right = Button(cut_right(top, 76, gap=6), older)
            widgets += [Button(cut_right(top, 76, gap=10), newer), right]
        if trouble := self._recent.trouble:
            warning = Paragraph(f"New work is not kept: {trouble}", NOTE._replace(role="bad"))
            widgets.append(prose(top, [warning]))
        else:
            widgets.append(label(top, "What you made last, saved or not. Click one to open it.", NOTE))
        if not self.scenes:
            widgets.append(label(body, "Nothing yet", NOTE, "centre"))
        shown = zip(grid(inset(body, 5, 5), ACROSS, DOWN), self.scenes[self._first :], strict=False)
        for number, (rect, recent) in enumerate(shown, self._first + 1):
            command = Command(f"recent-{number}", f"Recent work {number}", partial(self._chosen, recent))
            widgets.append(RecentTile(rect, command, recent))
        return widgets
