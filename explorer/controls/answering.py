"""A board on which a learner answers: by clicking squares, or by carrying the piece to one."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from explorer.board.square import Square
from explorer.controls.board_control import BoardControl
from explorer.controls.workspace import Workspace
from explorer.playback.picture import Picture
from explorer.ui.canvas import Point
from explorer.ui.widgets import Widget
from explorer.view.camera import Viewport


class AnsweringControl(BoardControl):
    single_clicks = True  # children double-click, which would take a mark straight off again

    def __init__(self, workspace: Workspace, click: Callable[[Square], object]) -> None:
        super().__init__(workspace, click)
        self._piece: Square | None = None  # where it stands, if it can be moved
        self._carrying = False

    def answer_board(self, rect: FRect, picture: Picture, walking: bool) -> Widget:
        self._piece = picture.route[-1] if walking and picture.route else None
        return self.widget(rect, replace(picture, carried=self.pressed) if self._carrying else picture)

    def press(self, view: Viewport, pixel: Point, button: int) -> None:
        if button == 1 and self._piece and view.square_at(pixel) == self._piece:
            self.pressed, self._carrying = self._piece, True
        else:
            super().press(view, pixel, button)

    def drag(self, view: Viewport, pixel: Point) -> None:
        if self._carrying:
            self.pressed = view.square_at(pixel)
        else:
            super().drag(view, pixel)

    def cancel(self) -> None:
        super().cancel()
        self._carrying = False
