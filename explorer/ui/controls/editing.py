"""A board on which the scene is edited: ends are clicked and dragged, and blocks and costs are painted."""

from math import dist

from explorer.board.editor import Tool
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.ui.controls.board_control import SLIP, BoardControl
from explorer.ui.controls.workspace import Workspace
from explorer.view.camera import Viewport
from explorer.view.rect import Point

PIN = 10  # layout units: how near to an end is near enough, where squares are tiny
COST_BRUSH = 8  # layout units from its middle to its edge, where squares are smaller than that


class EditingControl(BoardControl):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self._choose)
        self.editor = workspace.editor
        workspace.on_new_scene.append(self.fit)
        self._end: tuple[Side, Point] | None = None  # the end being dragged, and where it was picked up
        self._brush: tuple[Square, bool] | None = None  # the last square painted, and whether it adds

    def _choose(self, square: Square) -> None:
        if self.editor.painting:
            self._paint(square, square, self._adds(square))
        else:
            self.editor.choose(square)

    def _adds(self, square: Square) -> bool:
        """A stroke that begins on what it would paint erases."""
        editor = self.editor
        if editor.tool is Tool.COSTS:
            return editor.scene.board.cost_at(square) != editor.brush
        return not editor.scene.has_block(square)

    def _paint(self, first: Square, last: Square, adds: bool, spread: int = 0) -> None:
        if self.editor.tool is Tool.COSTS:
            self.editor.paint_cost(first, last, self.editor.brush if adds else 1, spread)
        else:
            self.editor.paint(first, last, adds)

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
            self._brush = square, self._adds(square)
            self.drag(view, pixel)
        else:
            self.editor.begin_drag()
            self.pressed, self._end = square, (held[0], pixel)

    def drag(self, view: Viewport, pixel: Point) -> None:
        square = view.nearest_square(pixel)
        if self._brush:
            last, adds = self._brush
            self._paint(last, square, adds, spread=int(COST_BRUSH * view.scale / view.cell))
            self._brush = square, adds
        elif not self._end:
            super().drag(view, pixel)
        elif not self.pressed or (square != self.pressed and dist(pixel, self._end[1]) > SLIP * view.scale):
            self.pressed = None
            self.editor.drag(self._end[0], square)

    def cancel(self) -> None:
        super().cancel()
        self._end = self._brush = None
        self.editor.dragging = False
