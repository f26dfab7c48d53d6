"""A live page's board under the student's hands: the camera, the cursor, taps and drags."""

from collections.abc import Callable
from contextlib import suppress
from math import dist

from explorer.board.editor import Editor
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square, has_names
from explorer.errors import InputError
from explorer.formats.scenes import parse_end
from explorer.live.controls import Control, button
from explorer.view.camera import Camera, SheetView, Viewport
from explorer.view.graph import legible_view, plan_for
from explorer.view.grips import Stroke, click, end_at
from explorer.view.pages.pictures import EDGE
from explorer.view.pen import MARKS_FROM
from explorer.view.rect import Point, Rect
from explorer.view.text import Ruler

FIRST_ROOM = 420, 420  # CSS pixels, until the page has said what it has
FINER = 1.5  # a small board keeps its marks on squares that are so much too small for them
GRAPH_SHAPE = 0.8  # its height, in widths
GRAPH_SCALE, FINEST = 2.0, 1.2  # a crowded graph gets smaller type, and then needs the zoom


class Stage:
    """The page gives a place as two shares of the board in view, from its top left."""

    def __init__(self, editor: Editor, ruler: Ruler) -> None:
        self.editor, self.ruler = editor, ruler
        self.scene, self.is_editable = editor.scene, True  # what is shown may be a program's own
        self.camera, self.room = Camera(), FIRST_ROOM
        self.cursor: Square = (0, 0)
        self.pointing = ""  # "keys" or "mouse", while the cursor shows
        self._on_drag: Callable[[Point], object] | None = None

    def follow(self, scene: Scene, is_editable: bool) -> None:
        """A board of another size is shown whole, and the cursor goes to a new start."""
        if scene.size != self.scene.size or (scene.own_graph and not scene.graph.is_open(self.cursor)):
            nodes = scene.own_graph.vertices if scene.own_graph else ()
            self.camera, self.pointing, self._on_drag = Camera(), "", None
            self.cursor = scene.start or (nodes[0].place if nodes else (0, 0))
        elif scene.start and scene.start != self.scene.start and not self.pointing:
            self.cursor = scene.start
        self.scene, self.is_editable = scene, is_editable

    @property
    def view(self) -> Viewport:
        width, height = self.room
        if graph := self.scene.own_graph:
            area = Rect(0, 0, width, min(height, GRAPH_SHAPE * width))
            return legible_view(SheetView(area, GRAPH_SCALE, graph, self.camera), self.ruler, FINEST)
        area, size = Rect(0, 0, width - EDGE, height - EDGE), self.scene.size
        view = Viewport(area, 1, size, self.camera)
        is_cramped = has_names(size) and MARKS_FROM / FINER <= view.cell < MARKS_FROM
        return Viewport(area, FINER + 0.2, size, self.camera) if is_cramped else view

    def _pixel(self, x: float, y: float) -> Point:
        rect = self.view.rect
        return rect.x + x * rect.w, rect.y + y * rect.h

    def _square_near(self, pixel: Point) -> Square:
        view = self.view
        if isinstance(view, SheetView):
            places = (vertex.place for vertex in view.graph.vertices)
            return min(places, key=lambda place: dist(view.centre(place), pixel), default=self.cursor)
        return view.nearest_square(pixel)

    def resize(self, width: int, height: int) -> None:
        self.room = max(120, width), max(120, height)

    def choose(self, name: str | None = None) -> None:
        """A tap on the square of this name, or Enter on the cursor."""
        self.cursor = self.cursor if name is None else parse_end(name, self.scene)
        self.pointing = self.pointing.replace("mouse", "")  # or its label would cover the search
        if self.is_editable:
            click(self.editor, self.cursor)

    def tap(self, x: float, y: float) -> None:
        """Where the squares are too small to be buttons."""
        if not self.scene.own_graph:
            self.cursor = self._square_near(self._pixel(x, y))
            self.choose()

    def hover(self, x: float, y: float) -> None:
        if not self.scene.own_graph and (square := self._square_near(self._pixel(x, y))) != self.cursor:
            self.cursor, self.pointing = square, "mouse"

    def point(self, name: str | None) -> None:
        """The keys have come to the square of this name, or have left the board."""
        self.pointing = "keys" if name else ""
        with suppress(InputError):  # the page may still have had the board before this one
            self.cursor = parse_end(name, self.scene) if name else self.cursor

    def move_cursor(self, dx: int, dy: int, is_far: bool) -> None:
        view, (x, y), self.pointing = self.view, self.cursor, "keys"
        if isinstance(view, SheetView) and (nodes := view.graph.vertices):
            self.cursor = nodes[min(max(0, view.graph.node_at(self.cursor) + dx - dy), len(nodes) - 1)].place
            self.camera = view.including(self.cursor, margin=2 * plan_for(view, self.ruler).radius)
        elif not isinstance(view, SheetView):
            (width, height), by = view.size, max(2, len(view.columns) // 10) if is_far else 1
            self.cursor = min(max(0, x + dx * by), width - 1), min(max(0, y + dy * by), height - 1)
            self.camera = view.including(self.cursor)

    def _end_at(self, pixel: Point) -> Side | None:
        view, scene = self.view, self.scene
        if not isinstance(view, SheetView):
            return end_at(scene, view, pixel)
        node = plan_for(view, self.ruler).node_at(complex(*pixel) - view.corner, slack=8 * view.scale)
        ends = {scene.start: Side.START, scene.end: Side.END}
        return None if node is None else ends.get(view.graph.place(node))

    def grab(self, x: float, y: float) -> None:
        """A drag begins. It paints, carries an end, or else moves the board."""
        editor, held = self.editor, self._pixel(x, y)
        side, self.pointing = self._end_at(held), ""

        def pan(pixel: Point) -> None:
            nonlocal held
            self.camera, held = self.view.panned(pixel[0] - held[0], pixel[1] - held[1]), pixel

        self._on_drag = pan
        editor.begin_drag()
        if self.is_editable and editor.painting:
            stroke = Stroke(editor, self._square_near(held))
            self._on_drag = lambda pixel: stroke.paint_to(self._square_near(pixel), self.view)
        elif self.is_editable and side:
            self._on_drag = lambda pixel: editor.drag(side, self._square_near(pixel))

    def drag(self, x: float, y: float) -> None:
        if self._on_drag:
            self._on_drag(self._pixel(x, y))

    def release(self) -> None:
        self._on_drag, self.editor.dragging = None, False

    def pinch(self, factor: float, x: float, y: float, dx: float, dy: float) -> None:
        rect = self.view.rect
        self.camera = self.view.panned(dx * rect.w, dy * rect.h)
        self.camera = self.view.zoomed(factor, self._pixel(x, y))

    def zoom(self, factor: float) -> None:
        """Towards the cursor, which stands on the last square that was chosen."""
        view = self.view
        is_in_view = view.rect.holds(view.centre(self.cursor)) and (self.pointing or self.scene.start)
        self.camera = view.zoomed(factor, view.rect.center)
        if is_in_view and factor > 1:
            x, y = ((along + 0.5) / side for along, side in zip(self.cursor, view.size, strict=True))
            self.camera = self.camera._replace(x=x, y=y)

    def zoom_buttons(self) -> list[Control]:
        view = self.view
        return [
            button("Zoom out", lambda: self.zoom(0.5), view.zoom > 1, "−"),
            button("Zoom in", lambda: self.zoom(2), view.zoomed(2, view.rect.center).zoom > view.zoom, "+"),
        ]
