"""The panes that explain a picture, as widgets."""

from collections.abc import Callable

import pygame

from explorer.errors import InputError
from explorer.playback.picture import OwnCode, Picture
from explorer.solver.listing import copyable
from explorer.solver.searches import Search
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.widgets import Command, Figure, State, Widget, card
from explorer.view.code import CodeLayout
from explorer.view.drawing import Drawing
from explorer.view.panes import BACK_ROW, code_of, cut_frontier_card, draw_frontier_pane, draw_layers_pane
from explorer.view.rect import Point, Rect, inset

LINES_A_TURN = 3  # of the wheel
OWN_CODE = 16  # the smallest type for a user's program, which may be long


class CodePane(Widget):
    """Where it is given a way to scroll, the wheel and the arrow keys do that."""

    repeating_keys = ("Up", "Down")
    takes_focus = True
    stays_clear = True

    def __init__(
        self,
        rect: Rect,
        code: OwnCode,
        smallest: float = OWN_CODE,
        first: int | None = None,
        scroll_to: Callable[[int], None] | None = None,
    ) -> None:
        super().__init__(rect, Command("own-code", "Scroll the code", keys=("C",)) if scroll_to else None)
        self.layout, self._scroll_to = CodeLayout(rect, code, smallest, first), scroll_to

    def tip(self, state: State) -> str:
        return ""

    def _scroll(self, lines: int) -> None:
        if self._scroll_to:
            self._scroll_to(self.layout.shown.start + lines)

    def wheel(self, point: Point, turns: float) -> None:
        self._scroll(-round(turns * LINES_A_TURN))

    def key(self, key: str) -> bool:
        if key in self.repeating_keys:
            self._scroll(1 if key == "Down" else -1)
        return key in self.repeating_keys

    def draw(self, drawing: Drawing, state: State) -> None:
        self.layout.draw(drawing)
        super().draw(drawing, state)


def code_card(rect: Rect, picture: Picture, smallest: float = BACK_ROW) -> list[Widget]:
    return [card(rect), CodePane(inset(rect, 18, 12), code_of(picture), smallest)]


def frontier_pane(rect: Rect, picture: Picture) -> Widget:
    return Figure(rect, lambda drawing: draw_frontier_pane(drawing, rect, picture))


def frontier_card(area: Rect, picture: Picture, size: float) -> list[Widget]:
    """Cut it from the bottom of the area."""
    rect = cut_frontier_card(area, picture, size)
    return [card(rect), frontier_pane(inset(rect, 16, 12), picture)]


def layers_pane(rect: Rect, picture: Picture) -> Widget:
    return Figure(rect, lambda drawing: draw_layers_pane(drawing, rect, picture))


def copy_command(workspace: Workspace, search: Search) -> Command:
    def copy() -> None:
        try:
            pygame.scrap.put_text(copyable(search))
        except pygame.error as error:
            raise InputError(f"the code could not be copied: {error}") from None
        workspace.notice = Notice("Copied. Paste it into a new Python file, and it will run just as it is.")

    return Command("copy-code", "Copy this code", copy, ("Ctrl+C",))
