"""The board under the user's hands: the camera, the keyboard's cursor, clicks, editing and answering."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import dist

from explorer.board.graph import Side
from explorer.board.graph_editor import GraphEditor
from explorer.board.scene import Scene
from explorer.board.square import Size, Square
from explorer.playback.picture import Picture
from explorer.playback.pointing import pointed
from explorer.ui.controls.graph_widget import GraphWidget, Hand
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import ARROWS, SLIP, Command, Group, State, Widget, in_group
from explorer.view.board import advise_zoom, draw_board, frame_square, label_square
from explorer.view.camera import Camera, SheetView, Viewport, view_of
from explorer.view.drawing import Drawing
from explorer.view.grips import Stroke, click, end_at
from explorer.view.rect import Point, Rect

CURSOR = Command("board", "Cursor on the board", keys=("Up", "Down"))


class BoardControl:
    """Outlives the board's widgets, and is shared by those that stand side by side."""

    single_clicks = False
    graph_editor: GraphEditor | None = None

    def __init__(self, workspace: Workspace, click: Callable[[Square], object]) -> None:
        self.workspace, self.click = workspace, click
        self.camera = Camera()
        self.cursor: Square = (0, 0)
        self.pressed: Square | None = None  # a click that waits to see whether it is a drag
        self.hand: Hand | None = None  # the same on a graph
        self._scene = Scene(Size(1, 1))
        self._grip: Point | None = None  # where the pointer holds the board

    def follow(self, scene: Scene) -> None:
        """A board of another size is shown whole, and the cursor goes to a new start."""
        if scene.size != self._scene.size:
            self.camera = Camera()
            self.cancel()
        if scene.start != self._scene.start:
            self.cursor = scene.start or self.cursor
        self._scene = scene

    @property
    def shows_a_graph(self) -> bool:
        return bool(self._scene.own_graph)

    def widget(
        self, rect: Rect, picture: Picture, cursor: Command = CURSOR, with_jumps: bool = False
    ) -> "BoardWidget | GraphWidget":
        view = view_of(picture.scene, rect, self.workspace.scale, self.camera)
        if isinstance(view, SheetView):
            cursor = cursor._replace(label=picture.scene.say(cursor.label))
            return GraphWidget(self, view, picture, cursor, self.graph_editor)
        return BoardWidget(self, view, picture, cursor, with_jumps)

    def commands(self) -> list[Command]:
        zoom = self._zoomed(1).zoom
        closer, further = self._zoomed(2).zoom > zoom, zoom > 1
        commands = [
            Command("zoom-in", "Zoom in", lambda: self.zoom(2), ("+", "="), closer, repeats=True),
            Command("zoom-out", "Zoom out", lambda: self.zoom(0.5), ("−",), further, repeats=True),
            Command("fit", self._scene.say("Fit the board"), self.fit, ("0",), further),
            *([] if self.shows_a_graph else [self.flip_command()]),
        ]
        return in_group(Group.VIEW, commands)

    def flip_command(self) -> Command:
        return Command("flip", "Flip the board", self.flip, ("Ctrl+B",), checked=self.camera.flipped)

    def flip(self) -> None:
        self.camera = self.camera._replace(flipped=not self.camera.flipped)

    def _zoomed(self, factor: float) -> Camera:
        view = view_of(self._scene, Rect(0, 0, 600, 600), 1, self.camera)  # any area has the same middle
        return view.zoomed(factor, view.rect.center)

    def fit(self) -> None:
        self.camera = Camera(flipped=self.camera.flipped)

    def zoom(self, factor: float) -> None:
        self.camera = self._zoomed(factor)

    def press(self, view: Viewport, pixel: Point, button: int) -> None:
        square = view.square_at(pixel)
        if button == 1 and square and view.zoom == 1:
            self.click(square)
        else:
            self.pressed, self._grip = square if button == 1 else None, pixel

    def drag(self, view: Viewport, pixel: Point) -> None:
        if self._grip and (self.pressed is None or dist(pixel, self._grip) > SLIP * view.scale):
            self.camera = view.panned(pixel[0] - self._grip[0], pixel[1] - self._grip[1])
            self.pressed, self._grip = None, pixel

    def release(self) -> None:
        pressed = self.pressed
        self.cancel()
        if pressed:
            self.click(pressed)

    def cancel(self) -> None:
        self.pressed = self._grip = self.hand = None

    def move_cursor(self, view: Viewport, dx: int, dy: int) -> None:
        x, y = self.cursor_in(view)
        dx, dy = (-dx, -dy) if view.flipped else (dx, dy)
        self.cursor = min(max(0, x + dx), view.size.width - 1), min(max(0, y + dy), view.size.height - 1)
        self.camera = view.including(self.cursor)

    def cursor_in(self, view: Viewport) -> Square:
        """Return the square of the cursor, which stays in view when the view moves away."""
        return view.nearest_square(view.centre(self.cursor))


class BoardWidget(Widget):
    takes_focus = True
    has_tip = False  # the square's own label says more
    repeating_keys = (*ARROWS, *(f"Shift+{arrow}" for arrow in ARROWS))

    def __init__(
        self, control: BoardControl, view: Viewport, picture: Picture, cursor: Command, with_jumps: bool
    ) -> None:
        super().__init__(view.area, cursor)
        self.control, self.view, self.picture, self.with_jumps = control, view, picture, with_jumps
        self.single_clicks, self.covers = control.single_clicks, self.rect

    def part_at(self, point: Point) -> Square | None:
        return self.view.square_at(self.view.pixel_at(point))

    def press(self, point: Point, button: int) -> None:
        self.control.press(self.view, self.view.pixel_at(point), button)

    def drag(self, point: Point) -> None:
        self.control.drag(self.view, self.view.pixel_at(point))

    def release(self) -> None:
        self.control.release()

    def wheel(self, point: Point, turns: float) -> None:
        self.control.camera = self.view.zoomed(1.25 ** max(-20, min(turns, 20)), self.view.pixel_at(point))

    def key(self, key: str) -> bool:
        if key == "Enter":
            self.control.click(self.control.cursor_in(self.view))
        elif arrow := ARROWS.get(key.removeprefix("Shift+")):
            in_view = len(self.view.columns if arrow[0] else self.view.rows)
            squares = max(2, in_view // 10) if key.startswith("Shift+") else 1
            self.control.move_cursor(self.view, arrow[0] * squares, arrow[1] * squares)
        else:
            return False
        return True

    def draw(self, drawing: Drawing, state: State) -> None:
        view, picture, text = self.view, self.picture, ""
        square = state.pointer and self.part_at(state.pointer)
        if state.focused:
            square = self.control.cursor_in(view)
        if square and not picture.puzzle:
            picture, text = pointed(picture, square, self.with_jumps)
        draw_board(drawing, view, picture, self.control.workspace.extras)
        advise_zoom(drawing, view, picture)
        if square and not picture.carried:
            colour, thickness = (drawing.theme.focus, 5) if state.focused else (drawing.theme.ink, 2)
            frame_square(drawing, view, square, colour, thickness)
            # After the click that ends a scene, the pointer rests where its tag would hide the last arrow.
            is_arrival = picture.route and square == picture.route[-1] and not state.focused
            if text and not is_arrival:
                label_square(drawing, view, square, text)


class EditingControl(BoardControl):
    """A board on which ends are clicked and dragged, and blocks and costs are painted."""

    graph_editor: GraphEditor

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, partial(click, workspace.editor))
        self.editor, self.graph_editor = workspace.editor, GraphEditor(workspace.editor)
        workspace.on_new_scene.append(self.graph_editor.choose)
        workspace.on_new_scene.append(self.fit)
        self._end: tuple[Side, Point] | None = None  # the end being dragged, and where it was picked up
        self._stroke: Stroke | None = None

    def press(self, view: Viewport, pixel: Point, button: int) -> None:
        square, side = view.square_at(pixel), end_at(self.editor.scene, view, pixel)
        if button == 1 and square and self.editor.painting:
            self.editor.begin_drag()
            self._stroke = Stroke(self.editor, square)
            self.drag(view, pixel)
        elif button == 1 and square and side:
            self.editor.begin_drag()
            self.pressed, self._end = square, (side, pixel)
        else:
            super().press(view, pixel, button)

    def drag(self, view: Viewport, pixel: Point) -> None:
        square = view.nearest_square(pixel)
        if self._stroke:
            self._stroke.paint_to(square, view)
        elif not self._end:
            super().drag(view, pixel)
        elif not self.pressed or (square != self.pressed and dist(pixel, self._end[1]) > SLIP * view.scale):
            self.pressed = None
            self.editor.drag(self._end[0], square)

    def cancel(self) -> None:
        super().cancel()
        self._end = self._stroke = None
        self.editor.dragging = False


class AnsweringControl(BoardControl):
    """A board on which a learner answers: by clicking squares, or by carrying the piece to one."""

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
