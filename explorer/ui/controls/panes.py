"""The panes that explain a picture, as widgets."""

from collections.abc import Callable
from functools import partial

import pygame

from explorer.errors import InputError
from explorer.formats.quoting import as_text
from explorer.playback.picture import OwnCode, Picture
from explorer.playback.table import plain_rows
from explorer.solver.listing import copyable
from explorer.solver.searches import Search
from explorer.trace.snapshot import Snapshot
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.widgets import Command, Figure, State, Widget, card
from explorer.view.code import CodeLayout
from explorer.view.drawing import Drawing
from explorer.view.panes import (
    BACK_ROW,
    code_of,
    cut_frontier_card,
    draw_frontier_pane,
    draw_layers_pane,
    draw_table_pane,
    table_layout,
)
from explorer.view.rect import Point, Rect, inset
from explorer.view.table import TableLayout

LINES_A_TURN = 3  # of the wheel
MOST_COPIED = 10_000  # rows: more would hold up the window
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


class TablePane(Widget):
    """The wheel and the arrow keys scroll a table that is too long."""

    repeating_keys = ("Up", "Down")
    stays_clear = True
    has_tip = False

    def __init__(self, layout: TableLayout, scroll_to: Callable[[int], None]) -> None:
        is_long = len(layout.shown) < layout.table.size
        super().__init__(layout.rect, Command("table", "Scroll the table") if is_long else None)
        self.layout, self._scroll_to = layout, scroll_to

    def wheel(self, point: Point, turns: float) -> None:
        self._scroll_to(self.layout.shown.start - round(turns * LINES_A_TURN))

    def key(self, key: str) -> bool:
        if key in self.repeating_keys:
            self._scroll_to(self.layout.shown.start + (1 if key == "Down" else -1))
        return key in self.repeating_keys

    def draw(self, drawing: Drawing, state: State) -> None:
        self.layout.draw(drawing)
        super().draw(drawing, state)


class TableScroll:
    """Where the user has scrolled a table to. At the next step it follows the search again."""

    def __init__(self) -> None:
        self._first: dict[object, int] = {}

    def pane(self, rect: Rect, picture: Picture) -> Widget:
        moment = picture.snapshot and (picture.snapshot.search, picture.snapshot.step)

        def scroll_to(first: int) -> None:
            self._first = {moment: first}

        if layout := table_layout(rect, picture, self._first.get(moment)):
            return TablePane(layout, scroll_to)
        return Figure(rect, lambda drawing: draw_table_pane(drawing, rect, picture))


def code_card(rect: Rect, picture: Picture, smallest: float = BACK_ROW) -> list[Widget]:
    return [card(rect), CodePane(inset(rect, 18, 12), code_of(picture), smallest)]


def frontier_pane(rect: Rect, picture: Picture) -> Widget:
    pane = Figure(rect, lambda drawing: draw_frontier_pane(drawing, rect, picture))
    pane.stays_clear = True
    return pane


def frontier_card(area: Rect, picture: Picture, size: float) -> list[Widget]:
    """Cut it from the bottom of the area."""
    rect = cut_frontier_card(area, picture, size)
    return [card(rect), frontier_pane(inset(rect, 16, 12), picture)]


def layers_pane(rect: Rect, picture: Picture) -> Widget:
    return Figure(rect, lambda drawing: draw_layers_pane(drawing, rect, picture))


def _copy(workspace: Workspace, text: str, advice: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise InputError(f"it could not be copied: {error}") from None
    workspace.notice = Notice(advice)


def copy_command(workspace: Workspace, search: Search) -> Command:
    advice = "Copied. Paste it into a new Python file, and it will run just as it is."
    return Command(
        "copy-code", "Copy this code", lambda: _copy(workspace, copyable(search), advice), ("Ctrl+C",)
    )


def copy_table_command(workspace: Workspace, snapshot: Snapshot | None) -> Command:
    def copy(snapshot: Snapshot) -> None:
        if snapshot.reached > MOST_COPIED:
            raise InputError(
                f"a table of up to {MOST_COPIED:,} rows can be copied: for more, use route --table"
            )
        advice = "Copied. Paste it into a spreadsheet, or into a slide’s table."
        _copy(workspace, as_text(plain_rows(snapshot), "\t"), advice)

    run = partial(copy, snapshot) if snapshot else None
    return Command("copy-table", "Copy this table", run, ("Ctrl+C",), enabled=bool(snapshot))
