"""A board on which the scene is edited: ends are clicked and dragged, and blocks are painted."""

from math import dist

from explorer.board.side import Side
from explorer.board.square import Square
from explorer.controls.board_control import SLIP, BoardControl
from explorer.controls.workspace import Workspace
from explorer.ui.canvas import Point
from explorer.view.camera import Viewport

PIN = 10  # layout units: how near to an end is near enough, where squares are tiny


class EditingControl(BoardControl):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self._choose)
        self.editor = workspace.editor
        workspace.on_new_scene.append(self.fit)
        self._end: tuple[Side, Point] | None = None  # the end being dragged, and where it was picked up
        self._brush: tuple[Square, bool] | None = None  # the last square painted, and whether with a block

    def _choose(self, square: Square) -> None:
        if self.editor.painting:
            self.editor.paint(square, square, not self.editor.scene.has_block(square))
        else:
            self.editor.choose(square)

    def press(self, view: Viewport, pixel: Point, button: int) -> None:
        scene, square = self.editor.scene, view.square_at(pixel)
        held = [
            side
            for side, at in ((Side.END, scene.end), (Side.START, scene.start))
            if at and (at == square or dist(view.centre(at), pixel) < PIN * view.scale > view.cell)
        ]
        if button != 1 or square is None or not (self.editor.painting or held):
            super().press(view, pixel, button)
        elif self.editor.painting:
            self.editor.begin_drag()
            self._brush = square, not scene.has_block(square)
            self.drag(view, pixel)
        else:
            self.editor.begin_drag()
            self.pressed, self._end = square, (held[0], pixel)

    def drag(self, view: Viewport, pixel: Point) -> None:
        square = view.nearest_square(pixel)
        if self._brush:
            last, blocked = self._brush
            self.editor.paint(last, square, blocked)
            self._brush = square, blocked
        elif not self._end:
            super().drag(view, pixel)
        elif not self.pressed or (square != self.pressed and dist(pixel, self._end[1]) > SLIP * view.scale):
            self.pressed = None
            self.editor.drag(self._end[0], square)

    def cancel(self) -> None:
        super().cancel()
        self._end = self._brush = None
        self.editor.dragging = False
