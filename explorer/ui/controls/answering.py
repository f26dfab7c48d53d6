"""A board on which a learner answers: by clicking squares, or by carrying the piece to one."""

from collections.abc import Callable
from dataclasses import replace

from explorer.board.square import Square
from explorer.playback.picture import Picture
from explorer.ui.controls.board_control import BoardControl
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Widget
from explorer.view.camera import Viewport
from explorer.view.rect import Point, Rect


class AnsweringControl(BoardControl):
    single_clicks = True  # children double-click, which would take a mark straight off again

    def __init__(
        self, workspace: Workspace, click: Callable[[Square], object], piece: Callable[[], Square | None]
    ) -> None:
        """`piece` tells where the piece stands, if it can be moved."""
        super().__init__(workspace, click)
        self._piece = piece
        self.is_carrying = False

    def answer_board(self, rect: Rect, picture: Picture) -> Widget:
        return self.widget(rect, replace(picture, carried=self.pressed) if self.is_carrying else picture)

    def press(self, view: Viewport, pixel: Point, button: int) -> None:
        piece = self._piece()
        if button == 1 and piece and view.square_at(pixel) == piece:
            self.pressed, self.is_carrying = piece, True
        else:
            super().press(view, pixel, button)

    def drag(self, view: Viewport, pixel: Point) -> None:
        if self.is_carrying:
            self.pressed = view.square_at(pixel)
        else:
            super().drag(view, pixel)

    def cancel(self) -> None:
        super().cancel()
        self.is_carrying = False
