"""What a press on a board takes hold of, in the window and in a live page: a brush, or an end."""

from dataclasses import dataclass
from math import dist

from explorer.board.editor import Editor, Tool
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.view.camera import Viewport
from explorer.view.rect import Point

PIN = 10  # layout units: how near to an end is near enough, where squares are tiny
COST_BRUSH = 8  # layout units from its middle to its edge, where squares are smaller than that


@dataclass
class Stroke:
    """It paints blocks or costs. One that begins on what it would paint erases."""

    editor: Editor
    last: Square

    def __post_init__(self) -> None:
        editor, scene = self.editor, self.editor.scene
        if editor.tool is Tool.COSTS:
            self._adds = scene.board.cost_at(self.last) != editor.brush
        else:
            self._adds = not scene.has_block(self.last)

    def paint_to(self, square: Square, view: Viewport | None = None) -> None:
        """In a view of tiny squares, costs get a wide brush."""
        editor, spread = self.editor, int(COST_BRUSH * view.scale / view.cell) if view else 0
        if editor.tool is Tool.COSTS:
            editor.paint_cost(self.last, square, editor.brush if self._adds else 1, spread)
        else:
            editor.paint(self.last, square, self._adds)
        self.last = square


def click(editor: Editor, square: Square) -> None:
    if editor.painting:
        Stroke(editor, square).paint_to(square)
    else:
        editor.choose(square)


def end_at(scene: Scene, view: Viewport, pixel: Point) -> Side | None:
    for side, at in ((Side.END, scene.end), (Side.START, scene.start)):
        if at and (
            at == view.square_at(pixel) or dist(view.centre(at), pixel) < PIN * view.scale > view.cell
        ):
            return side
    return None
